/* libFuzzer's entry points. The first argument is --TARGET, which libFuzzer itself ignores. */
#include "fuzz/harness.h"

#include <string.h>

static fuzz_target *target;

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    REQUIRE(*count > 1 && strncmp((*arguments)[1], "--", 2) == 0);
    target = find_fuzz_target((*arguments)[1] + 2);
    REQUIRE(target);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    target((fuzz_input){bytes, count});
    return 0;
}
