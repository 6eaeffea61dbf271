/* A census in the text layout of apgsearch's hauls. */
#include "base/md5.h"
#include "base/text.h"
#include "census/objects/lattice.h"
#include "census/soups/haul_rows.h"
#include "census/soups/soup.h"

#include <bitgrid/census.h>
#include <bitgrid/version.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* `length` goes on counting once the caller's buffer is full. */
typedef struct buffer {
    char *text;
    size_t capacity, length;
} buffer;

static void add_bytes(buffer *out, const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++, out->length++)
        if (out->length < out->capacity)
            out->text[out->length] = bytes[i];
}

static void add_text(buffer *out, const char *text)
{
    add_bytes(out, text, strlen(text));
}

static void add_number(buffer *out, const char *before, uint64_t number)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, number);
    add_text(out, before);
    add_text(out, digits);
}

/* Whatever some reader would take for the end of a line becomes '?', as does broken UTF-8. */
static void add_on_one_line(buffer *out, const char *text)
{
    for (size_t bytes; *text; text += bytes ? bytes : 1) {
        bytes = bg_utf8_length(text);
        if (bytes == 0 || bg_is_control(text))
            add_text(out, "?");
        else
            add_bytes(out, text, bytes);
    }
}

static bg_status respell_for_catagolue(const char *text, bg_rule *rule, bg_error *error)
{
    BG_TRY(bg_rule_parse(text, rule, error));
    BG_TRY(bg_check_census_range(rule, error));
    const bg_lattice lattice = bg_lattice_of(rule);
    if (!bg_has_all_symmetries(&lattice))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "a haul cannot name this rule, since Catagolue has no spelling for one that "
                       "changes when it is turned or mirrored");
    *rule = bg_rule_for_catagolue(rule);
    return BG_OK;
}

bg_status bg_census_check_haul(const char *rule, bg_error *error)
{
    return rule ? respell_for_catagolue(rule, &(bg_rule){0}, error) : BG_OK;
}

static void add_rule(buffer *out, const char *text)
{
    bg_rule rule;
    if (respell_for_catagolue(text, &rule, NULL) == BG_OK)
        add_text(out, bg_rule_format_catagolue(&rule).text);
    else
        add_text(out, text);
}

static uint64_t add_up(const bg_object_count *rows, size_t count)
{
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += rows[i].count;
    return total;
}

static void add_header(buffer *out, const bg_census_result *result)
{
    add_text(out, "@VERSION bitgrid-" BG_VERSION "\n@MD5 ");
    add_text(out, bg_md5_of(result->root).text);
    add_text(out, "\n@ROOT ");
    add_on_one_line(out, result->root);
    add_text(out, "\n@RULE ");
    add_rule(out, result->rule);
    add_text(out, "\n@SYMMETRY ");
    add_text(out, result->symmetry);
    add_number(out, "\n@NUM_SOUPS ", result->soups);
    add_number(out, "\n@NUM_OBJECTS ",
               add_up(result->objects, result->object_count) +
                   add_up(result->soup_entries, result->soup_entry_count));
}

static void add_count(void *out, const bg_object_count *row)
{
    add_text(out, row->code);
    add_number(out, " ", row->count);
    add_text(out, "\n");
}

static void add_samples(void *out, const bg_object_count *row)
{
    add_text(out, row->code);
    for (size_t i = 0; i < row->sample_count; i++)
        add_number(out, " ", row->samples[i]);
    add_text(out, "\n");
}

size_t bg_census_haul(const bg_census_result *result, char *text, size_t capacity)
{
    buffer out = {text, capacity, 0};
    add_header(&out, result);
    add_text(&out, "\n\n@CENSUS TABLE\n");
    bg_visit_haul_rows(result, add_count, &out);
    add_text(&out, "\n@SAMPLE_SOUPIDS\n");
    bg_visit_haul_rows(result, add_samples, &out);
    if (capacity > 0)
        text[out.length < capacity ? out.length : capacity - 1] = '\0';
    return out.length;
}
