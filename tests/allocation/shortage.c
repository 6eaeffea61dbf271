#include "allocation/shortage.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <zlib.h>

static atomic_int_fast64_t left, live;
static bool is_short, is_lasting;

void begin_shortage(int64_t granted, bool lasts)
{
    left = granted;
    is_lasting = lasts;
    is_short = true;
}

bool end_shortage(void)
{
    is_short = false;
    return left < 0;
}

int64_t live_blocks(void)
{
    return live;
}

static bool refuses(void)
{
    const int64_t turn = is_short ? left-- : 1;
    if (turn > 0 || (turn < 0 && !is_lasting))
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block)
{
    live += block != NULL;
    return block;
}

static void *allocate_for_zlib(void *opaque, uInt count, uInt size)
{
    (void)opaque;
    return malloc((size_t)count * size);
}

static void free_for_zlib(void *opaque, void *block)
{
    (void)opaque;
    free(block);
}

static z_stream *with_our_allocator(z_stream *stream)
{
    stream->zalloc = allocate_for_zlib;
    stream->zfree = free_for_zlib;
    return stream;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
int __real_posix_memalign(void **block, size_t alignment, size_t size);
void __real_free(void *block);
int __real_inflateInit2_(z_stream *stream, int window, const char *version, int size);
int __real_deflateInit2_(z_stream *stream, int level, int method, int window, int memory,
                         int strategy, const char *version, int size);

void *__wrap_malloc(size_t size)
{
    return refuses() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return refuses() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    if (!block)
        return __wrap_malloc(size);
    return refuses() ? NULL : __real_realloc(block, size);
}

int __wrap_posix_memalign(void **block, size_t alignment, size_t size)
{
    const int failure = refuses() ? ENOMEM : __real_posix_memalign(block, alignment, size);
    live += failure == 0;
    return failure;
}

void __wrap_free(void *block)
{
    live -= block != NULL;
    __real_free(block);
}

int __wrap_inflateInit2_(z_stream *stream, int window, const char *version, int size)
{
    return __real_inflateInit2_(with_our_allocator(stream), window, version, size);
}

int __wrap_deflateInit2_(z_stream *stream, int level, int method, int window, int memory,
                         int strategy, const char *version, int size)
{
    return __real_deflateInit2_(with_our_allocator(stream), level, method, window, memory, strategy,
                                version, size);
}

/* Thousands of checkpoints are saved here, and none need outlast a power cut. */
int __wrap_fsync(int descriptor)
{
    (void)descriptor;
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier) */
