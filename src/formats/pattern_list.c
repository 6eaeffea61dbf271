/* The text is taken a line at a time. An RLE starts at a header, or at a line of runs, and goes on
 * to its '!'. Any other line is a row of a table, whose fields may be apgcodes or short RLEs.
 *
 * Text that looks like a pattern is never passed over. Titles may come before the first
 * pattern, and remarks after an RLE that has a header, as that format allows. But in a list of
 * apgcodes or of bare runs, a line without a pattern is a mistake. */
#include "formats/pattern_list.h"

#include "base/runtime.h"
#include "base/text.h"
#include "formats/foreign.h"
#include "formats/rle/rle.h"
#include "grid/apgcode.h"

#include <inttypes.h>
#include <string.h>

#define SEPARATORS " \t\f\v,;|\"'`[](){}<>*"

typedef struct splitter {
    bg_source *source;
    const bg_runtime *runtime;
    bg_pattern_taker taker;
    bg_packer line;
    uint64_t line_number;
    /* The pattern so far, or the comments that come before the next; and their first line. */
    bg_packer piece;
    uint64_t piece_line, piece_lines;
    bool is_open, has_header; /* whether an RLE has begun, and with a header */
    bool allows_remarks;      /* whether the last pattern had a header */
    uint64_t count;
    bool has_title;         /* whether words stand before the first pattern */
    uint64_t doubtful_line; /* the last of them that could be a misspelt pattern, or 0 */
} splitter;

static bg_status add_bytes(const splitter *self, bg_packer *to, const void *bytes, size_t count,
                           bg_error *error)
{
    /* A line, its copy in the piece, and the room that both need to grow. */
    const bg_status status =
        bg_check_memory(self->runtime, 4 * (to->length + count), "the text of a pattern", error);
    if (status != BG_OK)
        bg_error_locate(error, self->source->name, self->line_number);
    BG_TRY(status);
    bg_pack_raw(to, bytes, count);
    return to->failed ? BG_FAIL_MEMORY(error) : BG_OK;
}

static bg_status read_line(splitter *self, bg_error *error)
{
    bg_source *source = self->source;
    const unsigned char *end = NULL;
    self->line.length = 0;
    self->line_number = source->line++;
    bg_skip_rle_margin(source);
    for (size_t ready; !end && (ready = bg_source_look(source, 1)) > 0;) {
        end = memchr(source->at, '\n', ready);
        const size_t length = end ? (size_t)(end - source->at) : ready;
        if (memchr(source->at, '\0', length))
            return BG_FAIL_AT(source, self->line_number, error,
                              "this is not text; a list has RLEs or apgcodes");
        BG_TRY(add_bytes(self, &self->line, source->at, length, error));
        source->at += length + (end != NULL);
    }
    return add_bytes(self, &self->line, "", 1, error);
}

/* Lines that were left out stay as empty ones, so that a reader counts as the file does. */
static bg_status add_to_piece(splitter *self, const char *text, size_t length, bg_error *error)
{
    if (self->piece.length == 0) {
        self->piece_line = self->line_number;
        self->piece_lines = 0;
    }
    for (; self->piece_line + self->piece_lines < self->line_number; self->piece_lines++)
        BG_TRY(add_bytes(self, &self->piece, "\n", 1, error));
    return add_bytes(self, &self->piece, text, length, error);
}

static bg_status blame_next_pattern(const splitter *self, bg_status status, bg_error *error)
{
    if (status != BG_OK && status != BG_CANCELLED)
        bg_error_append(error, " (pattern %" PRIu64 " of the file)", self->count + 1);
    return status;
}

static bg_status refuse(const splitter *self, uint64_t line, const char *cause, bg_error *error)
{
    return blame_next_pattern(self, BG_FAIL_AT(self->source, line, error, "%s", cause), error);
}

static void warn_of_titles(const splitter *self)
{
    if (self->count == 0 && !self->has_header && self->doubtful_line)
        bg_warn(self->runtime, "%s:%" PRIu64 ": this line has no pattern, and is taken for a title",
                self->source->name, self->doubtful_line);
}

static bg_status hand_over(splitter *self, const bg_format *format, bg_error *error)
{
    bg_source text =
        bg_source_over(self->piece.bytes, self->piece.length, self->source->name, NULL);
    text.line = self->piece_line;
    BG_TRY(blame_next_pattern(self, self->taker.take(self->taker.context, &text, format, error),
                              error));
    warn_of_titles(self);
    self->count++;
    self->allows_remarks = self->has_header;
    self->is_open = self->has_header = false;
    self->piece.length = 0;
    return BG_OK;
}

/* Without a header, only the '!' tells wrapped lines from a pattern on each. */
static bg_status end_unfinished(splitter *self, bg_error *error)
{
    if (!self->is_open)
        return BG_OK;
    return self->has_header
               ? hand_over(self, &bg_rle_format, error)
               : refuse(self, self->piece_line, "these runs have no '!' at their end", error);
}

/* Of the comments between patterns, only those that give a position or a rule mean anything. */
static bg_status take_comment(splitter *self, const char *text, bg_error *error)
{
    if (bg_text_starts_with(text, "#CXRLE")) {
        BG_TRY(end_unfinished(self, error));
        self->piece.length = 0;
    } else if (bg_could_be_cells(text)) {
        return refuse(self, self->line_number,
                      "this comment starts or holds a pattern; a list has RLEs on lines of their "
                      "own, or apgcodes",
                      error);
    } else if (text[1] != 'r' || !bg_is_blank(text[2])) {
        return BG_OK;
    }
    return add_to_piece(self, text, strlen(text), error);
}

/* Adds the text to the open RLE, and moves *text to what follows its '!', or to the end. */
static bg_status take_runs(splitter *self, const char **text, bg_error *error)
{
    const size_t length = strcspn(*text, "!#");
    const bool is_last = (*text)[length] == '!';
    self->is_open = true;
    BG_TRY(add_to_piece(self, *text, length + is_last, error));
    *text += is_last ? length + 1 : strlen(*text);
    return is_last ? hand_over(self, &bg_rle_format, error) : BG_OK;
}

static size_t field_length(const char *text)
{
    return strcspn(text, SEPARATORS);
}

/* Whether a word is meant as runs, though it may have a wrong letter. A number or a word that
 * happens to be made of the right letters is not, unless it ends in '!'. */
static bool is_meant_as_runs(const char *word)
{
    const size_t length = strcspn(word, SEPARATORS "!"), tag = strspn(word, "0123456789");
    const bool is_whole = word[length] == '!', has_rows = memchr(word, '$', length) != NULL;
    if (tag >= length || !strchr(BG_ANY_RUNS, word[tag]))
        return false;
    if (has_rows)
        return is_whole || (strspn(word, BG_ANY_RUNS) == length && strcspn(word, "boA") < length);
    if (strspn(word, BG_PLAIN_RUNS) == length)
        return is_whole || strcspn(word, "123456789") < length;
    return is_whole && (tag > 0 || strspn(word, "0123456789." BG_STATE_CAPITALS) == length);
}

/* Such as "xs4_33" with a letter wrong or missing. */
static bool is_meant_as_code(const char *word)
{
    size_t letters = 0;
    while (bg_is_letter(word[letters]))
        letters++;
    const size_t digits = strspn(word + letters, "0123456789");
    return letters > 0 && letters <= 2 && digits > 0 && word[letters + digits] == '_';
}

/* The format of a field that is a whole pattern, or NULL. */
static const bg_format *format_of_field(const char *field)
{
    if (bg_is_apgcode(field))
        return &bg_apgcode_format;
    return is_meant_as_runs(field) && memchr(field, '!', field_length(field)) ? &bg_rle_format
                                                                              : NULL;
}

static const char *skip_separators(const char *text)
{
    return text + strspn(text, SEPARATORS);
}

/* A row may give one pattern in both forms, as a batch's own results do. So only the fields in the
 * form of its first are taken. Among remarks, which may name an object, that must lead the row. */
static bg_status take_fields(splitter *self, const char *row, bg_error *error)
{
    const bg_format *chosen = NULL;
    for (const char *field = row; *(field = skip_separators(field)) && *field != '#';
         field += field_length(field)) {
        const bg_format *format = format_of_field(field);
        if (format && (!chosen || format == chosen)) {
            chosen = format;
            self->piece.length = format == &bg_rle_format ? self->piece.length : 0;
            BG_TRY(add_to_piece(self, field, field_length(field), error));
            BG_TRY(hand_over(self, format, error));
        } else if (!chosen && self->allows_remarks) {
            break;
        }
    }
    return BG_OK;
}

/* One line of words above a list is its header. But a second line may be the list's first entry,
 * misspelt, and so may one with a digit, a $ or a word such as "xs_bd". */
static void note_title(splitter *self, const char *row)
{
    bool is_doubtful = self->has_title || strpbrk(row, "0123456789$");
    for (const char *word = row; *(word = skip_separators(word)); word += field_length(word))
        is_doubtful |= bg_lower(word[0]) == 'x' && memchr(word, '_', field_length(word));
    self->has_title = true;
    self->doubtful_line = is_doubtful ? self->line_number : self->doubtful_line;
}

static bg_status take_row(splitter *self, const char *row, bg_error *error)
{
    const uint64_t before = self->count;
    const char *start = skip_separators(row);
    BG_TRY(take_fields(self, row, error));
    const bool may_be_words = self->count == 0 || self->allows_remarks;
    const bool is_ornament = !start[strspn(start, SEPARATORS "-=_~/")] ||
                             bg_text_starts_with(start, "/code]") || *start == '#';
    if (self->count == 0 && !is_ornament)
        note_title(self, row);
    if (self->count > before ||
        ((may_be_words || is_ornament) && !bg_could_be_cells(row) && !is_meant_as_code(start)))
        return BG_OK;
    return blame_next_pattern(self,
                              BG_FAIL_AT(self->source, self->line_number, error,
                                         "'%s' is neither RLE nor an apgcode",
                                         bg_shorten(row).text),
                              error);
}

/* A broken header counts too, so that its reader says what is wrong with it. */
static const char *find_header(const char *text)
{
    const bool is_at_one = bg_lower(*text) == 'x' && *bg_skip_blanks(text + 1) == '=';
    return is_at_one ? text : bg_find_rle_header(text);
}

/* A '!' may be followed by the next pattern, as when files without a last line end are joined. */
static bg_status take_line(splitter *self, const char *line, bg_error *error)
{
    for (const char *text = line; *text; text = skip_separators(text)) {
        if (*text == '#')
            return take_comment(self, text, error);
        const char *header = find_header(text);
        const bool is_in_runs = self->is_open || is_meant_as_runs(text);
        if (header && !(is_in_runs && memchr(text, '!', (size_t)(header - text)))) {
            BG_TRY(end_unfinished(self, error));
            self->has_header = true;
            text = header;
        } else if (!is_in_runs) {
            return text == line ? take_row(self, text, error) : BG_OK;
        } else if (!self->is_open && text != line && !format_of_field(text)) {
            return BG_OK;
        }
        BG_TRY(take_runs(self, &text, error));
    }
    return BG_OK;
}

static bg_status split(splitter *self, bg_error *error)
{
    bg_source *source = self->source;
    bg_source_limit_inflation(source, BG_FREE_INFLATION);
    BG_TRY(bg_source_as_text(source, error));
    BG_TRY(bg_refuse_foreign(source, error));
    while (bg_source_peek(source) != BG_END) {
        BG_TRY(read_line(self, error));
        BG_TRY(take_line(self, (const char *)self->line.bytes, error));
    }
    BG_TRY(end_unfinished(self, error));
    return self->count > 0 ? BG_OK : BG_FAIL_AT(source, 0, error, "it has no RLE and no apgcode");
}

bg_status bg_split_pattern_list(bg_source *source, const bg_runtime *runtime,
                                bg_pattern_taker taker, bg_error *error)
{
    splitter self = {.source = source, .runtime = runtime, .taker = taker};
    const bg_status status = split(&self, error);
    bg_packer_free(&self.line);
    bg_packer_free(&self.piece);
    return status;
}
