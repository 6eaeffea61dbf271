/* Reading an MCell file (see mcell.h).
 *
 * The pattern is centred on its board, so no cell can be placed until all are known. So the
 * text of the #L lines is kept, and read twice: to measure the cells, and to send them. */
#include "formats/mcell/mcell.h"

#include "base/memory.h"
#include "base/runtime.h"
#include "base/text.h"
#include "formats/rle/rle.h"
#include "formats/states.h"
#include "rule/topology.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct reader {
    bg_reading *reading;
    char game[64], rule[BG_LONGEST_TEXT_LINE];
    bg_rule_name golly_rule;
    uint64_t game_line, rule_line, golly_line;
    bg_topology board;
    uint64_t wraps, colours;
    /* With a line end for each line of the file, so that a fault can be given its line. */
    char *cells;
    size_t length, capacity;
    uint64_t first_line, last_line;
    bg_rect box; /* around the cells */
} reader;

static bool recognises(bg_source *source)
{
    bg_source ahead = bg_source_ahead(source);
    char line[16];
    /* Files that are made by hand may have comments first, or lack the signature. */
    while (bg_source_read_line(&ahead, line, sizeof line), line[0] == '#') {
        if (bg_text_starts_with(line, "#MCell") || strncmp(line, "#GAME ", strlen("#GAME ")) == 0)
            return true;
        bg_source_skip_space(&ahead);
    }
    return false;
}

static bg_status keep_character(reader *in, int c, bg_error *error)
{
    if (in->length == in->capacity) {
        BG_TRY(bg_check_memory(in->reading->runtime, in->length, "the pattern", error));
        if (!BG_RESERVE(in->cells, in->capacity, in->length + 1))
            return BG_FAIL_MEMORY(error);
    }
    in->cells[in->length++] = (char)c;
    return BG_OK;
}

static bg_status keep_cells(reader *in, bg_error *error)
{
    bg_source *source = in->reading->source;
    for (; in->last_line < source->line; in->last_line++)
        BG_TRY(keep_character(in, '\n', error));
    source->at += strlen("#L");
    for (int c; (c = bg_source_peek(source)) != BG_END && c != '\n'; source->at++)
        if (!bg_is_blank(c))
            BG_TRY(keep_character(in, c, error));
    return BG_OK;
}

static bool scan_keyword(const char **text, const char *keyword)
{
    const char *rest = *text;
    if (!bg_scan_word(&rest, keyword) || bg_is_letter(*rest))
        return false;
    *text = bg_skip_blanks(rest);
    return true;
}

static bool scan_board(const char *text, bg_topology *board)
{
    return bg_scan_unsigned(&text, &board->width) && bg_scan_word(&text, "x") &&
           bg_scan_unsigned(&text, &board->height) && !*text && board->width <= BG_LONGEST_SIDE &&
           board->height <= BG_LONGEST_SIDE && (board->width == 0) == (board->height == 0);
}

/* Settings that only concern MCell's window, such as #SPEED and #PALETTE, are passed over. */
static bg_status take_setting(reader *in, char *whole, uint64_t line, bg_error *error)
{
    const char *text = whole;
    if (scan_keyword(&text, "#D"))
        return bg_notes_add_labelled(&in->reading->notes, whole + strlen("#D"), error);
    if (scan_keyword(&text, "#GAME")) {
        snprintf(in->game, sizeof in->game, "%s", text);
        in->game_line = line;
    } else if (scan_keyword(&text, "#RULE")) {
        const size_t length = strlen(in->rule);
        if (length + strlen(text) >= sizeof in->rule)
            return BG_FAIL(error, BG_ERROR_INPUT, "the rule is too long");
        snprintf(in->rule + length, sizeof in->rule - length, "%s", text);
        in->rule_line = in->rule_line ? in->rule_line : line;
    } else if (scan_keyword(&text, "#GOLLY")) {
        snprintf(in->golly_rule.text, sizeof in->golly_rule.text, "%s", text);
        in->golly_line = line;
    } else if (scan_keyword(&text, "#BOARD")) {
        if (!scan_board(text, &in->board))
            return BG_FAIL(error, BG_ERROR_INPUT, "bad #BOARD line; write it as in #BOARD 80x60");
    } else if (scan_keyword(&text, "#WRAP")) {
        if (!bg_scan_unsigned(&text, &in->wraps) || *text)
            return BG_FAIL(error, BG_ERROR_INPUT, "bad #WRAP line; write #WRAP 1 or #WRAP 0");
    } else if (scan_keyword(&text, "#CCOLORS")) {
        bg_scan_unsigned(&text, &in->colours);
    } else if (scan_keyword(&text, "#DIV") && bg_text_starts_with(text, "#SYSTEM,act=1")) {
        bg_warn(in->reading->runtime,
                "%s:%" PRIu64 ": the #DIV lines, with which MCell changes cells during a run, are "
                "ignored, as in Golly",
                in->reading->source->name, line);
    } else if (scan_keyword(&text, "#MCell") && in->length > 0) {
        return BG_FAIL(error, BG_ERROR_INPUT, BG_SECOND_PATTERN);
    }
    return BG_OK;
}

static bool at_cells(bg_source *source)
{
    const size_t ready = bg_source_look(source, 3);
    return ready >= 2 && source->at[0] == '#' && bg_lower(source->at[1]) == 'l' &&
           (ready == 2 || bg_lower(source->at[2]) != 'i'); /* not #Life */
}

static bg_status read_line(reader *in, bg_error *error)
{
    bg_source *source = in->reading->source;
    const uint64_t line = source->line;
    if (at_cells(source))
        return bg_at_line(in->reading, line, keep_cells(in, error), error);
    char text[BG_LONGEST_TEXT_LINE];
    bg_source_read_line(source, text, sizeof text);
    if (text[0] != '#' && text[0] != '\x1A') /* DOS ended a text file with that. */
        return BG_FAIL_AT(source, line, error,
                          "each line of an MCell file starts with a keyword; put #L before cells, "
                          "and #D before a comment");
    return bg_at_line(in->reading, line, take_setting(in, bg_trim(text), line, error), error);
}

typedef struct run {
    int64_t x, y;
    uint64_t count, state;
    char letters[3];
} run;

typedef bg_status run_taker(reader *in, const run *cells, bg_error *error);

/* No board is so large, and so coordinates cannot overflow. */
static bg_status advance(int64_t *coordinate, uint64_t count, bg_error *error)
{
    if (count > (uint64_t)(BG_FARTHEST - *coordinate))
        return BG_FAIL(error, BG_ERROR_LIMIT, "the cells go past the limit, 2^61 to a side");
    *coordinate += (int64_t)count;
    return BG_OK;
}

/* Adds a character to the run that is being read, and passes that on when it is whole. */
static bg_status read_character(reader *in, run *next, char c, run_taker *take, bg_error *error)
{
    const bool has_prefix = next->letters[0];
    next->letters[has_prefix] = c;
    if (!has_prefix && c >= 'a' && c <= 'j') {
        next->state = BG_STATE_LETTERS * (uint64_t)(c - 'a' + 1);
        return BG_OK;
    }
    if (!has_prefix && bg_is_digit(c) && (c != '0' || next->count > 0)) {
        next->count = bg_append_digit(next->count, c);
        next->letters[0] = '\0';
        return BG_OK;
    }
    next->count = bg_max(next->count, 1);
    if (c >= 'A' && c <= 'X')
        next->state += (uint64_t)(c - 'A') + 1;
    else if (has_prefix || (c != '.' && c != '$'))
        return BG_FAIL(
            error, BG_ERROR_INPUT,
            "%s does not belong here; MCell's cells are ., A to X, aA to jO, $ and counts",
            bg_describe_character((unsigned char)c).text);
    run after = {.x = c == '$' ? 0 : next->x, .y = next->y};
    BG_TRY(advance(c == '$' ? &after.y : &after.x, next->count, error));
    BG_TRY(next->state ? take(in, next, error) : BG_OK);
    *next = after;
    return BG_OK;
}

static bg_status read_runs(reader *in, run_taker *take, bg_error *error)
{
    run next = {0};
    uint64_t line = in->first_line;
    /* The ! of RLE does no harm at the very end. */
    const size_t length = in->length - (in->length > 0 && in->cells[in->length - 1] == '!');
    for (size_t i = 0; i < length; i++) {
        if (in->cells[i] == '\n')
            line++;
        else
            BG_TRY(bg_at_line(in->reading, line,
                              read_character(in, &next, in->cells[i], take, error), error));
    }
    if (next.count > 0 || next.state > 0)
        return BG_FAIL_AT(in->reading->source, line, error,
                          "the cells end inside a run; is the file cut short?");
    return BG_OK;
}

static bg_status measure_run(reader *in, const run *cells, bg_error *error)
{
    (void)error;
    in->box = bg_enclose(&in->box, &(bg_rect){cells->x, cells->y, cells->count, 1});
    return BG_OK;
}

static bg_status send_run(reader *in, const run *cells, bg_error *error)
{
    unsigned state = 1;
    if (cells->state >= in->colours)
        BG_TRY(bg_accept_state(in->reading, cells->state, cells->letters, &state, error));
    if (state == 0) /* a mark of a History rule */
        return BG_OK;
    return bg_builder_run_in_state(&in->reading->builder, cells->x, cells->y, cells->count, state,
                                   error);
}

/* Golly's own line wins. A rule that the caller overrides need not be one that bitgrid runs. */
static bg_status find_rule(const reader *in, bg_rule_name *name, bg_error *error)
{
    *name = in->golly_rule;
    if (name->text[0])
        return BG_OK;
    const bg_status status = bg_translate_mcell_rule(in->game, in->rule, name, error);
    return in->reading->is_rule_given ? BG_OK
                                      : bg_at_line(in->reading, in->game_line, status, error);
}

/* Under a rule with two states, MCell colours the live cells by their age, and saves the colours as
 * states. Only a file that says how many it has is taken to mean that. */
static bool has_colours(const bg_rule_name *name)
{
    bg_rule rule;
    return bg_rule_parse(name->text, &rule, NULL) == BG_OK && bg_states_of(&rule) == 2 &&
           !bg_is_history_rule(name->text);
}

/* Golly centres the size of the box, and so any dead margin before it moves the pattern. That is
 * followed unless it would push cells off the board. */
static int64_t origin_along(uint64_t side, int64_t margin, uint64_t length)
{
    const int64_t start = bg_mcell_start(side, length), end = (int64_t)(side - side / 2);
    return start + margin + (int64_t)length <= end ? start : start - margin;
}

static bg_status begin(reader *in, bg_error *error)
{
    bg_rule_name name;
    BG_TRY(find_rule(in, &name, error));
    if (!has_colours(&name))
        in->colours = 0;
    char rule[sizeof name + sizeof(bg_topology_name)];
    bg_pattern_header header = {.rule = name.text,
                                .rule_line = in->golly_line ? in->golly_line : in->rule_line,
                                .width = (uint64_t)bg_right(&in->box),
                                .height = (uint64_t)bg_bottom(&in->box)};
    if (bg_is_finite(&in->board) && !bg_rule_suffix(name.text)) {
        in->board.surface = in->wraps ? BG_TORUS : BG_PLANE;
        snprintf(rule, sizeof rule, "%s:%s", name.text, bg_topology_format(&in->board).text);
        header.rule = rule;
        header.has_position = true;
        header.x = origin_along(in->board.width, in->box.x, in->box.width);
        header.y = origin_along(in->board.height, in->box.y, in->box.height);
    }
    return in->reading->begin(in->reading, &header, error);
}

static bg_status read_file(reader *in, bg_error *error)
{
    bg_source *source = in->reading->source;
    in->first_line = in->last_line = source->line;
    while (bg_source_skip_space(source), bg_source_peek(source) != BG_END)
        BG_TRY(read_line(in, error));
    BG_TRY(read_runs(in, measure_run, error));
    BG_TRY(begin(in, error));
    return read_runs(in, send_run, error);
}

static bg_status read_mcell(bg_reading *reading, bg_error *error)
{
    reader in = {.reading = reading, .game = "Life"};
    const bg_status status = read_file(&in, error);
    free(in.cells);
    return status;
}

const bg_format bg_mcell_format = {
    .extension = "mcl",
    .has_rule = true,
    .has_states = true,
    .recognises = recognises,
    .read = read_mcell,
    .write = bg_mcell_write,
};
