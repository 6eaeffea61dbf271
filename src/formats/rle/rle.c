/* Recognising RLE, and reading what comes before its cells. */
#include "formats/rle/rle.h"

#include "base/runtime.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct preamble {
    bg_pattern_header header;
    char rule[BG_LONGEST_TEXT_LINE];
    bool past_top; /* whether anything but #CXRLE has been seen */
} preamble;

/* Whether a file without a header starts with runs. Its first line must hold nothing else, and must
 * have a count, a $ or a ! to tell it from a drawing made of o. */
static bool at_bare_runs(bg_source *source)
{
    const size_t ready = bg_source_look(source, 256);
    bool has_tag = false, has_sign = false;
    for (size_t i = 0; i < ready && source->at[i] != '\n'; i++) {
        const unsigned char c = source->at[i];
        if (c == '!')
            return has_tag;
        if (!bg_is_digit(c) && !bg_is_blank(c) && c != 'b' && c != 'o' && c != '$')
            return false;
        has_tag |= c == 'b' || c == 'o' || c == '$';
        has_sign |= bg_is_digit(c) || c == '$';
    }
    return has_tag && has_sign;
}

/* The same for runs of states. Capitals could be a word, so a $ must be among them. */
static bool at_bare_states(bg_source *source)
{
    bg_source ahead = bg_source_ahead(source);
    char text[256];
    bg_source_read_line(&ahead, text, sizeof text);
    char *line = bg_trim(text);
    line[strcspn(line, "!")] = '\0';
    return !line[strspn(line, "0123456789$.pqrstuvwxy" BG_STATE_CAPITALS)] && strchr(line, '$') &&
           strpbrk(line, BG_STATE_CAPITALS);
}

/* Whether the # lines at the start are followed by RLE. A matrix may follow such lines too: NumPy
 * writes its header so, and a report puts ## before R's output. */
static bool at_comments(bg_source *source)
{
    bg_source ahead = bg_source_ahead(source);
    char line[128];
    while (bg_source_peek(&ahead) == '#') {
        bg_source_read_line(&ahead, line, sizeof line);
        if (bg_text_starts_with(line, "##") && strstr(line, "[,1]"))
            return false;
        bg_source_skip_space(&ahead);
    }
    const bool starts_with_digit = bg_is_digit(bg_source_peek(&ahead));
    bg_source_read_line(&ahead, line, sizeof line);
    if (!strpbrk(line, "=$!") && (strpbrk(line, ",;\"[") || strstr(line, "V1")))
        return false;
    return !starts_with_digit || line[strspn(line, "0123456789.,;e+ \t")] != '\0';
}

static bool recognises(bg_source *source)
{
    return bg_source_peek(source) == '#'
               ? at_comments(source)
               : bg_at_rle_header(source) || at_bare_runs(source) || at_bare_states(source);
}

static bool recognises_pasted(bg_source *source)
{
    return bg_find_pasted_rle(source).line != 0;
}

static void keep_rule(preamble *found, char *text, uint64_t line)
{
    char *rule = bg_trim(text);
    const size_t length = strlen(rule);
    if (length > 0 && rule[length - 1] == ',')
        rule[length - 1] = '\0';
    if (*rule) {
        snprintf(found->rule, sizeof found->rule, "%s", rule);
        found->header.rule = found->rule;
        found->header.rule_line = line;
    }
}

/* Reads what follows #CXRLE, such as "Pos=-3,2 Gen=10". Unknown words are skipped. */
static bool scan_extension(const char *text, bg_pattern_header *header)
{
    while (*(text = bg_skip_blanks(text))) {
        if (bg_scan_word(&text, "Pos")) {
            header->has_position = true;
            if (!bg_scan_word(&text, "=") || !bg_scan_signed(&text, &header->x) ||
                !bg_scan_word(&text, ",") || !bg_scan_signed(&text, &header->y))
                return false;
        } else if (bg_scan_word(&text, "Gen")) {
            if (!bg_scan_word(&text, "=") || !bg_scan_unsigned(&text, &header->generation))
                return false;
        } else {
            text += strcspn(text, " \t\f\v");
        }
    }
    return true;
}

static bg_status read_extension(bg_reading *reading, preamble *found, const char *text,
                                uint64_t line, bg_error *error)
{
    if (found->past_top)
        bg_warn(reading->runtime,
                "%s:%" PRIu64 ": #CXRLE is ignored, as in Golly, because it is not the first line",
                reading->source->name, line);
    else if (!scan_extension(text, &found->header))
        return BG_FAIL_AT(reading->source, line, error,
                          "bad #CXRLE line; write it as in #CXRLE Pos=-3,2 Gen=10");
    return BG_OK;
}

static bg_status take_hash_line(bg_reading *reading, preamble *found, char *text, uint64_t line,
                                bg_error *error)
{
    if (bg_text_starts_with(text, "#CXRLE"))
        return read_extension(reading, found, text + strlen("#CXRLE"), line, error);
    found->past_top = true;
    const char letter = text[1];
    const bool tagged = letter && (!text[2] || bg_is_blank(text[2]));
    if (tagged && letter == 'r')
        keep_rule(found, text + 2, line);
    /* Golly ignores the position in #P and #R, and so its users' patterns do not depend on it. */
    if (tagged && strchr("rPR", letter))
        return BG_OK;
    return bg_notes_add_hash_line(&reading->notes, text, error);
}

static bool scan_field(const char **text, const char *name, uint64_t *value)
{
    int64_t number;
    if (!bg_scan_word(text, name) || !bg_scan_word(text, "=") || !bg_scan_signed(text, &number))
        return false;
    bg_scan_word(text, ",");
    *value = (uint64_t)bg_max_signed(number, 0);
    return true;
}

/* Where the rule ends. It may have blanks in it, and in a pasted line the cells follow it. */
static char *end_of_rule(char *rule)
{
    const char *word = bg_skip_blanks(rule);
    return rule + (bg_find_rle_runs(word + strcspn(word, " \t")) - rule);
}

/* Takes the header, and leaves any cells that share its line. */
static bg_status read_header(bg_source *source, preamble *found, bg_error *error)
{
    char text[BG_LONGEST_TEXT_LINE];
    bg_source ahead = bg_source_ahead(source);
    bg_source_read_line(&ahead, text, sizeof text);
    const char *at = text;
    const bool has_size =
        scan_field(&at, "x", &found->header.width) && scan_field(&at, "y", &found->header.height);
    if (has_size && bg_scan_word(&at, "rule") && bg_scan_word(&at, "=")) {
        char *rule = text + (at - text), *end = end_of_rule(rule);
        *end = '\0';
        if (strpbrk(rule, "$!"))
            return BG_FAIL_AT(source, source->line, error,
                              "the rule runs into the cells; put a line end between them");
        keep_rule(found, rule, source->line);
        at = end;
    } else if (!has_size || bg_find_rle_runs(at) != bg_skip_blanks(at) ||
               (*at && bg_is_digit(at[-1]) && !bg_is_blank(*at))) {
        return BG_FAIL_AT(source, source->line, error,
                          "bad RLE header; write it as in x = 3, y = 3, rule = B3/S23");
    }
    source->at += at - text;
    return BG_OK;
}

/* Takes what stands before pasted RLE. Comments count as they do in a file. */
static bg_status read_surroundings(bg_reading *reading, preamble *found, bg_error *error)
{
    bg_source *source = reading->source;
    const bg_rle_start start = bg_find_pasted_rle(source);
    bool has_warned = false;
    for (uint64_t line = source->line; line <= start.line; line++) {
        char text[BG_LONGEST_TEXT_LINE];
        bg_skip_rle_margin(source);
        if (line < start.line)
            bg_source_read_line(source, text, sizeof text);
        else
            text[bg_source_read(source, text, start.column)] = '\0';
        if (text[0] == '#')
            BG_TRY(take_hash_line(reading, found, text, line, error));
        else
            has_warned = has_warned || bg_warn_if_cells(reading, line, text);
    }
    return BG_OK;
}

static bg_status read_rle(bg_reading *reading, bg_error *error)
{
    bg_source *source = reading->source;
    preamble found = {0};
    bool has_header = false;
    BG_TRY(read_surroundings(reading, &found, error));
    for (;;) {
        bg_source_skip_space(source);
        if (bg_source_peek(source) == '#') {
            char text[BG_LONGEST_TEXT_LINE];
            const uint64_t line = source->line;
            bg_source_read_line(source, text, sizeof text);
            BG_TRY(take_hash_line(reading, &found, text, line, error));
        } else if (!has_header && bg_at_rle_header(source)) {
            BG_TRY(read_header(source, &found, error));
            has_header = found.past_top = true;
        } else {
            break;
        }
    }
    if (!has_header && bg_source_peek(source) == BG_END)
        return BG_FAIL_AT(source, 0, error, "the file has comments but no pattern");
    BG_TRY(reading->begin(reading, &found.header, error));
    return bg_rle_read_cells(reading, found.header.height, error);
}

const bg_format bg_rle_format = {
    .extension = "rle",
    .has_rule = true,
    .has_generation = true,
    .has_states = true,
    .recognises = recognises,
    .read = read_rle,
    .write = bg_rle_write,
};

const bg_format bg_pasted_rle_format = {
    .has_rule = true,
    .recognises = recognises_pasted,
    .read = read_rle,
};
