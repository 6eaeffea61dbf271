#include "grid/notes.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

/* Writes at most two bytes for each that it reads, and returns the end. */
static char *copy_printable(char *out, const char *text)
{
    while (*text) {
        const size_t length = bg_utf8_length(text);
        const unsigned char byte = (unsigned char)*text;
        if (length == 0 && byte >= 0xA0) {
            *out++ = (char)(0xC0 | byte >> 6);
            *out++ = (char)(0x80 | (byte & 0x3F));
        } else if (length == 0 || bg_is_control(text)) {
            *out++ = ' ';
        } else {
            memcpy(out, text, length);
            out += length;
        }
        text += length ? length : 1;
    }
    return out;
}

bg_status bg_notes_add(bg_notes *notes, bg_note_kind kind, const char *text, bg_error *error)
{
    const size_t length = strlen(text);
    notes->overflowed |= notes->length + length + 2 > BG_MOST_NOTE_BYTES;
    if (notes->overflowed)
        return BG_OK;
    if (!BG_RESERVE(notes->bytes, notes->capacity, notes->length + 2 * length + 2))
        return BG_FAIL_MEMORY(error);
    notes->bytes[notes->length] = (char)kind;
    char *end = copy_printable(notes->bytes + notes->length + 1, text);
    *end++ = '\0';
    notes->length = (size_t)(end - notes->bytes);
    return BG_OK;
}

bg_status bg_notes_add_hash_line(bg_notes *notes, char *line, bg_error *error)
{
    char *text = bg_trim(line) + 1;
    bg_note_kind kind = BG_NOTE_COMMENT;
    if (*text && strchr("NOCcD", *text) && !bg_is_letter(text[1])) {
        if (*text == BG_NOTE_NAME || *text == BG_NOTE_AUTHOR)
            kind = (bg_note_kind)*text;
        text++;
    }
    /* Only one blank is the separator: comments may hold indented drawings. */
    return bg_notes_add(notes, kind, text + bg_is_blank(*text), error);
}

void bg_notes_write_hash_lines(const bg_notes *notes, bg_output *output)
{
    for (bg_note note = {0}; bg_notes_next(notes, &note);) {
        bg_output_format(output, "#%c%s", (char)note.kind, *note.text ? " " : "");
        bg_output_text(output, note.text);
        bg_output_text(output, "\n");
    }
}

bg_status bg_notes_add_labelled(bg_notes *notes, char *text, bg_error *error)
{
    const char *rest = bg_trim(text);
    if (bg_scan_word(&rest, "Name:"))
        return bg_notes_add(notes, BG_NOTE_NAME, bg_skip_blanks(rest), error);
    if (bg_scan_word(&rest, "Author:"))
        return bg_notes_add(notes, BG_NOTE_AUTHOR, bg_skip_blanks(rest), error);
    return bg_notes_add(notes, BG_NOTE_COMMENT, text + bg_is_blank(*text), error);
}

void bg_notes_write_labelled(const bg_notes *notes, const char *prefix, bg_output *output)
{
    for (bg_note note = {0}; bg_notes_next(notes, &note);) {
        bg_output_text(output, prefix);
        if (note.kind != BG_NOTE_COMMENT)
            bg_output_text(output, note.kind == BG_NOTE_NAME ? "Name: " : "Author: ");
        else if (bg_is_blank(*note.text) && !bg_text_ends_with(prefix, " "))
            bg_output_text(output, " "); /* Reading takes one blank for a separator. */
        bg_output_text(output, note.text);
        bg_output_text(output, "\n");
    }
}

bool bg_notes_next(const bg_notes *notes, bg_note *note)
{
    const size_t at = note->text ? (size_t)(note->text - notes->bytes) + strlen(note->text) + 1 : 0;
    if (at >= notes->length)
        return false;
    *note = (bg_note){(bg_note_kind)notes->bytes[at], notes->bytes + at + 1};
    return true;
}

void bg_notes_free(bg_notes *notes)
{
    free(notes->bytes);
    *notes = (bg_notes){0};
}
