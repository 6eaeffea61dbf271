#include "base/memory.h"

#include "base/numbers.h"

#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

void *bg_allocate_aligned(uint64_t count, uint64_t size)
{
    const uint64_t bytes = bg_max(bg_multiply_saturating(count, size), 1);
    const bool huge = bytes >= HUGE_PAGE;
    void *memory;
    if (bytes > PTRDIFF_MAX || posix_memalign(&memory, huge ? HUGE_PAGE : CACHE_LINE, bytes) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    if (huge) /* Only advice: small pages work too, a little more slowly. */
        madvise(memory, bytes - bytes % HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return memory;
}

void *bg_allocate_zeroed(uint64_t count, uint64_t size)
{
    void *memory = bg_allocate_aligned(count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *bg_grow(void *items, size_t *capacity, uint64_t needed, size_t size)
{
    const uint64_t count = bg_max(bg_max(needed, 16), *capacity + *capacity / 2);
    const uint64_t bytes = bg_multiply_saturating(count, size);
    void *grown = bytes > 0 && bytes <= PTRDIFF_MAX ? realloc(items, bytes) : NULL;
    if (!grown)
        return items;
    *capacity = count;
    return grown;
}
