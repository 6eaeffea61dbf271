#include "cli/output/table.h"

#include "base/text.h"
#include "cli/output/console.h"
#include "cli/output/destinations.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bg_status open_table(table *rows, const char *path, const char *columns, const char *json_name,
                     bg_error *error)
{
    path = path ? path : "-";
    *rows = (table){.path = path,
                    .columns = columns,
                    .json_name = json_name,
                    .on_terminal = is_standard_output(path) && isatty(STDOUT_FILENO)};
    return bg_output_open_named(path, &rows->output, error);
}

static void write_opening(table *rows)
{
    if (rows->json_name)
        bg_output_format(rows->output, "{\"%s\": [", rows->json_name);
    else
        bg_output_format(rows->output, "%s\n", rows->columns);
}

static void begin_field(table *rows)
{
    if (!rows->column) {
        if (rows->count == 0)
            write_opening(rows);
        if (rows->json_name)
            bg_output_text(rows->output, rows->count ? ", {" : "{");
        rows->count++;
        rows->column = rows->columns;
    }
    if (rows->json_name)
        bg_output_format(rows->output, "\"%.*s\": ", (int)strcspn(rows->column, ","), rows->column);
}

static void end_field(table *rows)
{
    const char *comma = strchr(rows->column, ',');
    rows->column = comma ? comma + 1 : NULL;
    if (rows->json_name)
        bg_output_text(rows->output, comma ? ", " : "}");
    else
        bg_output_write(rows->output, comma ? "," : "\n", 1);
    if (!comma && rows->on_terminal && !rows->json_name) {
        clear_progress();
        bg_output_flush(rows->output);
    }
}

/* Most cells are printable ASCII, which can be written in one piece. */
static size_t count_plain_bytes(const char *text)
{
    size_t count = 0;
    while (text[count] >= ' ' && text[count] <= '~' && text[count] != '"')
        count++;
    return count;
}

/* A spreadsheet would run a cell that starts as a formula does, even in quotes; after an apostrophe
 * it is text. Broken UTF-8, and control characters other than tabs and line feeds, become '?',
 * since the table may go to a terminal. */
static void write_csv_text(bg_output *output, const char *text)
{
    const char first = text[strspn(text, " \t\n")];
    const bool formula = first && strchr("=+-@", first);
    const bool quoted = formula || text[strcspn(text, ",\"; \t\n")] != '\0';
    bg_output_text(output, formula ? "\"'" : quoted ? "\"" : "");
    const size_t plain = count_plain_bytes(text);
    bg_output_write(output, text, plain);
    text += plain;
    for (size_t length; *text; text += length ? length : 1) {
        length = bg_utf8_length(text);
        if (length == 0 || (bg_is_control(text) && !strchr("\t\n", *text)))
            bg_output_text(output, "?");
        else if (*text == '"')
            bg_output_text(output, "\"\"");
        else
            bg_output_write(output, text, length);
    }
    bg_output_text(output, quoted ? "\"" : "");
}

void table_text(table *rows, const char *text)
{
    begin_field(rows);
    if (rows->json_name)
        rows->failed |= !dump_json(text ? json_text(text) : json_null(), 0, rows->output);
    else if (text)
        write_csv_text(rows->output, text);
    end_field(rows);
}

void table_count(table *rows, uint64_t count)
{
    begin_field(rows);
    bg_output_count(rows->output, count, '\0');
    end_field(rows);
}

void table_figure(table *rows, double figure, int digits)
{
    begin_field(rows);
    if (figure != rows->last_figure || figure == 0 || digits != rows->last_digits)
        snprintf(rows->last_text, sizeof rows->last_text, "%.*g", digits, figure);
    rows->last_figure = figure;
    rows->last_digits = digits;
    if (isfinite(figure))
        bg_output_text(rows->output, rows->last_text);
    else if (rows->json_name)
        bg_output_text(rows->output, "null");
    end_field(rows);
}

bool table_is_sound(const table *rows)
{
    return !rows->failed && bg_output_status(rows->output, NULL) == BG_OK;
}

void close_table(ending *end, table *rows, record *rest)
{
    if (end->has_results && rows->count == 0)
        write_opening(rows);
    if (end->is_partial)
        put(rest, "partial", json_true());
    json_t *fields = close_record(rest);
    if (end->has_results && rows->json_name) {
        bg_output_text(rows->output, json_object_size(fields) ? "], " : "]");
        rows->failed |= !dump_json(fields, JSON_EMBED, rows->output);
        bg_output_text(rows->output, "}\n");
    } else {
        json_decref(fields);
    }
    if (is_standard_output(rows->path) && !rows->json_name) /* The rows before a failure stand. */
        bg_output_flush(rows->output);
    bg_error cause;
    if (rows->failed)
        end->has_results = note_outcome(end, BG_FAIL_MEMORY(&cause), &cause);
    finish_results(end, rows->output, rows->path);
}
