/* The file is a plain list, or a table as a spreadsheet saves it. It is a table if a row near the
 * top has a cell that says "rule" or "rules". That row gives the separator and the column to read,
 * and whatever is above it is a title. */
#include "cli/sweep/rule_file.h"

#include "base/text.h"
#include "io/source.h"

#include <bitgrid/rule.h>

#include <stdio.h>
#include <string.h>

enum { MOST_RULES = 1 << 22, LONGEST_ROW = 8192, LONGEST_RULE = 2048, MOST_TITLE_LINES = 10 };

typedef struct rule_table {
    bg_source *source;
    /* 0 until a header is found. Without one a line is not split into columns, since its other
     * cells might be more rules, which would be dropped unseen. */
    char separator;
    size_t column;
    char row[LONGEST_ROW];
    uint64_t line; /* where the row starts */
    bool is_cut;
} rule_table;

/* Where a cell ends, or NULL if its quotes are still open at the end of the text. Only a cell that
 * starts with a quotation mark is quoted. */
static const char *end_of_cell(const char *cell, char separator)
{
    const bool has_quotes = cell[strspn(cell, " ")] == '"';
    bool quoted = false;
    for (; *cell && (quoted || *cell != separator); cell++)
        quoted ^= has_quotes && *cell == '"';
    return quoted ? NULL : cell;
}

/* NULL if `cell` is the last. */
static const char *next_cell(const char *cell, char separator)
{
    const char *end = end_of_cell(cell, separator);
    return end && *end ? end + 1 : NULL;
}

static bool ends_within_quotes(const char *row, char separator)
{
    for (const char *next; (next = next_cell(row, separator));)
        row = next;
    return !end_of_cell(row, separator);
}

static bool is_comment(const char *row)
{
    return row[strspn(row, "\" \t")] == '#';
}

/* A quoted cell of a table may hold line breaks. */
static bg_status read_row(rule_table *table, bg_error *error)
{
    bg_source *source = table->source;
    char *row = table->row;
    table->line = source->line;
    for (size_t used = 0;; row[used++] = ' ') {
        const size_t room = LONGEST_ROW - used;
        table->is_cut = bg_source_read_line(source, row + used, room) >= room;
        if (!table->separator || is_comment(row) || !ends_within_quotes(row, table->separator))
            return BG_OK;
        used = strlen(row);
        if (used + 1 == LONGEST_ROW || bg_source_peek(source) == BG_END)
            return BG_FAIL_AT(source, table->line, error, "a quotation mark is not closed");
    }
}

/* Copies a cell, less any comment and a spreadsheet's quotes and trailing separators. Returns
 * whether it fits. */
static bool copy_cell(const char *cell, char separator, char text[LONGEST_RULE])
{
    const char *next = next_cell(cell, separator), *end = cell + strcspn(cell, "#");
    end = next && next < end ? next : end;
    while (cell < end && strchr("\" \t", *cell))
        cell++;
    while (end > cell && strchr("\",; \t", end[-1]))
        end--;
    return snprintf(text, LONGEST_RULE, "%.*s", (int)(end - cell), cell) < LONGEST_RULE;
}

static bool take_header(rule_table *table)
{
    for (const char *separator = ",;\t"; *separator && !is_comment(table->row); separator++) {
        const char *cell = table->row;
        for (size_t column = 0; cell; cell = next_cell(cell, *separator), column++) {
            char name[LONGEST_RULE];
            copy_cell(cell, *separator, name);
            if (bg_text_equals(name, "rule") || bg_text_equals(name, "rules")) {
                if (strchr(table->row, *separator))
                    table->separator = *separator;
                table->column = column;
                return true;
            }
        }
    }
    return false;
}

static bg_status check_rule(const char *text, bg_error *error)
{
    if (strchr(text, ':'))
        return BG_FAIL(error, BG_ERROR_INPUT,
                       "rule '%.60s' has a suffix, but this command has its own sizes and edges; "
                       "leave the suffix out",
                       text);
    return bg_rule_describe(text, NULL, NULL, error);
}

/* Whether this is what a Larger than Life rule has before its first comma: "R5", or "5". */
static bool is_start_of_long_range(const char *cell)
{
    cell += bg_lower(*cell) == 'r';
    return *cell && !cell[strspn(cell, "0123456789")];
}

/* `rule` is left empty if the row has none. */
static bg_status find_rule(const rule_table *table, char rule[LONGEST_RULE], bg_error *error)
{
    const char *cell = table->row;
    rule[0] = '\0';
    if (is_comment(cell) || (!table->is_cut && !cell[strspn(cell, "\",; \t")]))
        return BG_OK;
    for (size_t i = 0; cell && i < table->column; i++)
        cell = next_cell(cell, table->separator);
    if (!cell)
        return BG_FAIL_AT(table->source, table->line, error, "the row ends before its rule");
    const bool is_whole = !table->is_cut || strchr(cell, '#') || next_cell(cell, table->separator);
    if (!copy_cell(cell, table->separator, rule) || !is_whole)
        return BG_FAIL_AT(table->source, table->line, error, "the line is too long for a rule");
    if (!*rule || check_rule(rule, error) == BG_OK)
        return BG_OK;
    if (table->separator == ',' && is_start_of_long_range(rule))
        bg_error_append(error, "; in a table, a rule with commas needs quotation marks round it");
    bg_error_locate(error, table->source->name, table->line);
    return error->status = BG_ERROR_INPUT;
}

/* A first line that is not a rule is a title if a header soon follows, and otherwise a mistake. */
static bool finds_header_below(rule_table *table)
{
    for (int i = 0; i < MOST_TITLE_LINES && read_row(table, NULL) == BG_OK; i++) {
        char rule[LONGEST_RULE];
        if (take_header(table))
            return true;
        if (copy_cell(table->row, '\0', rule) && *rule && check_rule(rule, NULL) == BG_OK)
            break;
    }
    return false;
}

static bg_status read_rules(bg_source *source, bg_packer *texts, bg_error *error)
{
    BG_TRY(bg_source_as_text(source, error));
    rule_table table = {.source = source};
    const size_t start = texts->length;
    size_t count = 0;
    for (bool on_top = true; bg_source_peek(source) != BG_END;) {
        char rule[LONGEST_RULE];
        BG_TRY(read_row(&table, error));
        const bool is_header = on_top && take_header(&table);
        const bg_status status = is_header ? BG_OK : find_rule(&table, rule, error);
        if (is_header || (status != BG_OK && on_top && finds_header_below(&table))) {
            on_top = false;
            texts->length = start;
            count = 0;
            continue;
        }
        BG_TRY(status);
        if (!*rule)
            continue;
        if (++count > MOST_RULES)
            return BG_FAIL_AT(source, table.line, error, "there are more than %d rules",
                              MOST_RULES);
        bg_pack_text(texts, rule);
        on_top &= count == 1 && !strchr(rule, '/'); /* A name such as Maze may yet be a title. */
    }
    return count ? BG_OK : BG_FAIL_AT(source, 0, error, "the file has no rules");
}

bg_status read_rule_file(const char *path, const bg_runtime *runtime, bg_packer *texts,
                         bg_error *error)
{
    bg_source *source;
    BG_TRY(bg_source_open(path, NULL, 0, runtime, &source, error));
    return bg_source_finish(source, read_rules(source, texts, error), error);
}
