/* Files of many patterns or rules: whatever is accepted gives each pattern once, as plain text, and
 * only rules that are valid. */
#include "fuzz/harness.h"

#include "base/text.h"
#include "cli/sweep/rule_file.h"

#include <string.h>

static bool take_row(void *context, const bg_identify_row *row)
{
    REQUIRE(row->index == (*(uint64_t *)context)++);
    for (const char *at = row->pattern; *at; at++)
        REQUIRE(bg_is_letter(*at) || bg_is_digit(*at) || strchr(at[1] ? "$." : "!", *at));
    return true;
}

bg_status fuzz_list(fuzz_input input)
{
    const bg_pattern file = {sizeof file, "input", input.count ? (const void *)input.bytes : "",
                             .byte_count = input.count};
    uint64_t rows = 0;
    const bg_identify_options options = {sizeof options, &file, .limit = 100,
                                         .on_pattern = take_row, .context = &rows};
    bg_runtime runtime = *hasty_runtime();
    runtime.max_memory *= 2; /* The patterns need some, beside what a worker does. */
    bg_identify_result *result = NULL;
    bg_error error;
    const bg_status status =
        explained(bg_identify_many(&options, &runtime, &result, &error), &error);
    REQUIRE(status != BG_OK || (rows > 0 && result->patterns == rows));
    bg_identify_result_free(result);
    return status;
}

bg_status fuzz_rule_file(fuzz_input input)
{
    bg_packer texts = {0};
    bg_error error;
    put_file("input", input);
    const bg_status status =
        explained(read_rule_file("input", hasty_runtime(), &texts, &error), &error);
    REQUIRE(status != BG_OK || texts.length > 0);
    for (bg_unpacker rest = bg_unpack(&texts); bg_bytes_left(&rest) > 0;)
        REQUIRE(bg_rule_describe(bg_unpack_text(&rest), NULL, NULL, NULL) == BG_OK);
    bg_packer_free(&texts);
    return status;
}
