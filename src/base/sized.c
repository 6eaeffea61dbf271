#include "base/sized.h"

#include "base/error.h"
#include "base/numbers.h"

#include <string.h>

/* No struct will grow this large, so a larger size is an uninitialised one. */
enum { LARGEST_STRUCT = 4096 };

static size_t declared_size(const void *sized)
{
    size_t size;
    memcpy(&size, sized, sizeof size);
    return size;
}

bg_status bg_sized_read(void *ours, size_t our_size, const void *theirs, bg_error *error)
{
    memset(ours, 0, our_size);
    if (theirs) {
        const size_t size = declared_size(theirs);
        if (size < sizeof size || size > LARGEST_STRUCT)
            return BG_FAIL(error, BG_ERROR_ARGUMENT, "set struct_size to the size of the struct");
        for (size_t i = our_size; i < size; i++)
            if (((const unsigned char *)theirs)[i] != 0)
                return BG_FAIL(error, BG_ERROR_UNSUPPORTED,
                               "an option is set that needs a newer bitgrid library");
        memcpy(ours, theirs, bg_min(size, our_size));
    }
    memcpy(ours, &our_size, sizeof our_size);
    return BG_OK;
}

void bg_sized_write(void *theirs, const void *ours, size_t our_size)
{
    const size_t size = declared_size(theirs);
    if (size < sizeof size || size > LARGEST_STRUCT)
        return;
    memset(theirs, 0, size);
    memcpy(theirs, ours, bg_min(size, our_size));
    memcpy(theirs, &size, sizeof size);
}
