/* Splits a line of a matrix into fields. Each line finds its own separator, since a title or a
 * header need not use that of the rows. Blanks and Python's brackets also part fields, and a line
 * of nothing but digits that are states has a field for each digit. */
#include "formats/matrix/line.h"

#include "base/memory.h"
#include "base/runtime.h"
#include "base/text.h"
#include "grid/bits.h"

#include <string.h>

/* A comma separates fields, unless the line has semicolons or tabs: then it is a decimal comma. */
static int find_separator(bg_source *source)
{
    const size_t ready = bg_source_look(source, 256);
    int separator = 0;
    for (size_t i = 0; i < bg_min(ready, 256) && source->at[i] != '\n'; i++) {
        const bool after_comma = i > 0 && source->at[i - 1] == ',';
        const bool in_label =
            (i > 0 && source->at[i - 1] == '[') || (i + 1 < ready && source->at[i + 1] == ']');
        if (source->at[i] == ',' && !separator && !in_label)
            separator = ',';
        if (source->at[i] == ';' && i + 1 < ready && source->at[i + 1] != '\n')
            return ';';
        if (source->at[i] == '\t' && i > 0 && !after_comma && i + 1 < ready &&
            source->at[i + 1] != '\n' && !bg_is_blank(source->at[i - 1]))
            separator = '\t';
    }
    return separator;
}

/* The length of the label of R's, such as [3,] or [,3], that starts at this bracket; or 0 if it is
 * another bracket, such as Python prints, which counts as a blank. */
static size_t label_length(bg_source *source)
{
    const size_t ready = bg_min(bg_source_look(source, 24), 24);
    size_t length = 1, commas = 0;
    for (; length < ready && (bg_is_digit(source->at[length]) || source->at[length] == ',');
         length++)
        commas += source->at[length] == ',';
    const bool closed = length < ready && source->at[length] == ']';
    const bool at_an_end = closed && (source->at[1] == ',' || source->at[length - 1] == ',');
    return at_an_end && commas == 1 && length > 2 ? length + 1 : 0;
}

/* Whether the text is a whole number below `states`. It decides without floating point, so that the
 * locale does not matter: 12, 12.0, 12,00 and 1.200e+01 are all 12. */
static bool scan_state(const char *text, unsigned states, uint8_t *state)
{
    size_t whole = 0;
    while (bg_is_digit(text[whole]))
        whole++;
    if (whole == 0 || (whole > 1 && text[0] == '0'))
        return false;
    const char *fraction = text + whole + (text[whole] == '.' || text[whole] == ','),
               *end = fraction;
    while (bg_is_digit(*end))
        end++;
    const char *rest = end;
    uint64_t exponent = 0, value = 0;
    if (bg_lower(*rest) == 'e') {
        const bool is_negative = *++rest == '-';
        rest += is_negative || *rest == '+';
        if (!bg_scan_unsigned(&rest, &exponent) || exponent > (is_negative ? 0 : 2))
            return false;
    }
    for (size_t i = 0; i < whole && value < states; i++)
        value = 10 * value + (uint64_t)(text[i] - '0');
    for (; exponent > 0; exponent--)
        value = 10 * value + (uint64_t)(fraction < end ? *fraction++ - '0' : 0);
    while (fraction < end && *fraction == '0')
        fraction++;
    *state = (uint8_t)value;
    return !*rest && fraction == end && value < states;
}

static bg_matrix_field_kind classify(bg_matrix_field *field, unsigned states)
{
    const char *text = field->text;
    if (scan_state(text, states, &field->state))
        return BG_FIELD_CELL;
    field->state = bg_text_equals(text, "true");
    if (field->state || bg_text_equals(text, "false"))
        return BG_FIELD_CELL;
    const bool numeric = strpbrk(text, "0123456789") && !text[strspn(text, "0123456789.,+-eE")];
    if (numeric || bg_text_equals(text, "na") || bg_text_equals(text, "nan"))
        return BG_FIELD_NUMBER;
    const bool word = field->quoted || bg_is_letter(text[0]) || (unsigned char)text[0] >= 0x80;
    return word ? BG_FIELD_WORD : BG_FIELD_OTHER;
}

static bool is_separator(int c, int separator)
{
    return c == ';' || c == (separator ? separator : ',');
}

static bool ends_field(int c, int separator)
{
    return is_separator(c, separator) || c == ']' || bg_is_blank(c);
}

/* Between separators a name may have several words. */
static bool goes_past_blank(bg_matrix_field *field, int separator)
{
    return separator && !field->quoted && classify(field, 2) == BG_FIELD_WORD;
}

static bg_matrix_field read_field(bg_source *source, int separator, unsigned states)
{
    bg_matrix_field field = {.quoted = *source->at == '"'};
    const size_t label = *source->at == '[' ? label_length(source) : 0;
    if (label) {
        bg_source_read(source, field.text, label);
        field.kind = field.text[1] == ',' ? BG_FIELD_COLUMN_LABEL : BG_FIELD_ROW_LABEL;
        return field;
    }
    bool in_quotes = false;
    size_t length = 0;
    for (int c; (c = bg_source_peek(source)) != BG_END && c != '\n'; source->at++) {
        if (!in_quotes && ends_field(c, separator) &&
            !(c == ' ' && goes_past_blank(&field, separator)))
            break;
        in_quotes ^= c == '"';
        if (c != '"' && length + 1 < sizeof field.text)
            field.text[length++] = (char)(c ? c : '?');
    }
    field.kind = classify(&field, states);
    return field;
}

static bool is_default_name(const bg_matrix_field *field)
{
    const char *text = field->text;
    return field->kind == BG_FIELD_COLUMN_LABEL || ((text[0] == 'V' || text[0] == 'X') && text[1] &&
                                                    !text[1 + strspn(text + 1, "0123456789")]);
}

/* Stores the word of bits for the 64 fields that come next. */
static bg_status add_word(bg_matrix_line *line, uint64_t word, const bg_runtime *runtime,
                          bg_error *error)
{
    BG_TRY(bg_check_memory(runtime, line->fields / 8, "a row of the matrix", error));
    if (!BG_RESERVE(line->bits, line->capacity, line->fields / 64 + 1))
        return BG_FAIL_MEMORY(error);
    line->bits[line->fields / 64] = word;
    return BG_OK;
}

static bg_status keep_state(bg_matrix_line *line, uint8_t state, const bg_runtime *runtime,
                            bg_error *error)
{
    const uint64_t index = line->fields;
    if (line->states == 2) {
        if (index % 64 == 0)
            BG_TRY(add_word(line, 0, runtime, error));
        line->bits[index / 64] |= (uint64_t)state << index % 64;
        return BG_OK;
    }
    BG_TRY(bg_check_memory(runtime, index, "a row of the matrix", error));
    if (!BG_RESERVE(line->bytes, line->byte_capacity, index + 1))
        return BG_FAIL_MEMORY(error);
    line->bytes[index] = state;
    return BG_OK;
}

static bg_status add_field(bg_matrix_line *line, const bg_matrix_field *field,
                           const bg_runtime *runtime, bg_error *error)
{
    BG_TRY(keep_state(line, field->state, runtime, error));
    const uint64_t index = line->fields++;
    line->cells += field->kind == BG_FIELD_CELL;
    line->numbers += field->kind == BG_FIELD_NUMBER;
    line->quoted += field->quoted;
    line->words += field->kind == BG_FIELD_WORD || field->kind == BG_FIELD_COLUMN_LABEL;
    line->default_names += is_default_name(field);
    if (index == 0)
        line->first = *field;
    else if (field->kind != BG_FIELD_CELL && !line->stray.text[0])
        line->stray = *field;
    const char *text = field->text;
    uint64_t value;
    line->counts_up = line->counts_up && bg_scan_unsigned(&text, &value) && !*text &&
                      value == index + (line->first.text[0] == '1');
    return BG_OK;
}

static bool at_bare_digits(bg_source *source, unsigned states)
{
    const int last = states == 2 ? '1' : '9';
    const size_t ready = bg_source_look(source, 256);
    size_t i = 0;
    while (i < ready && source->at[i] >= '0' && source->at[i] <= last)
        i++;
    while (i > 0 && i < ready && bg_is_blank(source->at[i]))
        i++;
    return i == ready || source->at[i] == '\n';
}

static bg_matrix_field read_digit(bg_source *source, unsigned states)
{
    bg_matrix_field field = {.text = {(char)*source->at++}};
    field.kind = classify(&field, states);
    return field;
}

/* A fast path for long rows of bare digits, which takes 64 cells at a time. The first 64 go the
 * slow way, and settle everything about the line except its cells. */
static bg_status read_digit_words(bg_source *source, const bg_runtime *runtime,
                                  bg_matrix_line *line, bg_error *error)
{
    while (line->fields % 64 == 0 && bg_source_look(source, 64) >= 64) {
        uint64_t word = 0;
        for (size_t i = 0; i < 64; i += 8) {
            uint64_t digits;
            memcpy(&digits, source->at + i, sizeof digits);
            digits = bg_little_endian(digits) ^ UINT64_C(0x3030303030303030);
            if (digits & ~UINT64_C(0x0101010101010101))
                return BG_OK;
            word |= bg_bytes_to_bits(digits) << i;
        }
        BG_TRY(add_word(line, word, runtime, error));
        line->fields += 64;
        line->cells += 64;
        source->at += 64;
    }
    return BG_OK;
}

/* Such as #N/A or #DIV/0!, which a spreadsheet writes in place of a value. */
static bool at_formula_error(bg_source *source)
{
    const size_t ready = bg_min(bg_source_look(source, 16), 16);
    size_t i = 1;
    while (i < ready && source->at[i] >= 'A' && source->at[i] <= 'Z')
        i++;
    return i > 1 && i < ready && source->at[i] && strchr("/!?", source->at[i]);
}

/* A report made with knitr puts ## before each line of R's output. Other # lines are comments, and
 * a line that starts with > is a command copied from R's console. */
static void skip_comment(bg_source *source)
{
    if (bg_source_starts_with(source, "## ") || bg_source_starts_with(source, "#> "))
        source->at += 3;
    else if ((bg_source_peek(source) == '#' && !at_formula_error(source)) ||
             bg_source_starts_with(source, "> ") || bg_source_starts_with(source, ">\n"))
        for (int c; (c = bg_source_peek(source)) != BG_END && c != '\n';)
            source->at++;
}

/* What lies before a field. */
typedef struct gap {
    uint64_t separators;
    bool closes_bracket;
} gap;

/* Tabs before the first field are indentation: if one stood for a cell, the row comes out short. */
static gap skip_gap(bg_source *source, const bg_matrix_line *line, gap found)
{
    for (int c; ends_field(c = bg_source_peek(source), line->separator) ||
                (c == '[' && !label_length(source));
         source->at++) {
        found.separators += is_separator(c, line->separator) && (c != '\t' || line->fields > 0);
        found.closes_bracket |= c == ']';
    }
    return found;
}

static void note_gap(bg_matrix_line *line, gap before)
{
    if (line->fields == 0) {
        line->leading_gaps = before.separators;
        return;
    }
    line->has_inner_gap |= before.separators > 1;
    line->has_inner_end |=
        before.closes_bracket || (line->separator == ';' && before.separators == 0);
}

static bg_status read_fields(bg_source *source, const bg_runtime *runtime, bg_matrix_line *line,
                             bg_error *error)
{
    line->separator = find_separator(source);
    line->packed = at_bare_digits(source, line->states);
    for (gap before = {0};;) {
        before = skip_gap(source, line, before);
        if (bg_source_peek(source) == BG_END || *source->at == '\n')
            return BG_OK;
        const bg_matrix_field field = line->packed
                                          ? read_digit(source, line->states)
                                          : read_field(source, line->separator, line->states);
        if (field.quoted && !field.text[0])
            continue;
        note_gap(line, before);
        before = (gap){0};
        BG_TRY(add_field(line, &field, runtime, error));
        if (line->packed && line->states == 2)
            BG_TRY(read_digit_words(source, runtime, line, error));
    }
}

bg_status bg_read_matrix_line(bg_source *source, const bg_runtime *runtime, bg_matrix_line *line,
                              bg_error *error)
{
    do {
        *line = (bg_matrix_line){.states = line->states,
                                 .number = source->line,
                                 .counts_up = true,
                                 .bits = line->bits,
                                 .capacity = line->capacity,
                                 .bytes = line->bytes,
                                 .byte_capacity = line->byte_capacity};
        bg_source_skip_blanks(source);
        skip_comment(source);
        BG_TRY(read_fields(source, runtime, line, error));
        char rest[1];
        bg_source_read_line(source, rest, sizeof rest);
    } while (line->fields == 0 && bg_source_peek(source) != BG_END);
    return BG_OK;
}

void bg_matrix_line_free(bg_matrix_line *line)
{
    free(line->bits);
    free(line->bytes);
}
