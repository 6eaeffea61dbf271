/* Writing games and boards: the classroom format, MBF and .npy. */
#include "base/text.h"
#include "formats/raster/npy_array.h"
#include "mines/board/field.h"
#include "mines/board/pacer.h"

#include <bitgrid/mine_files.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FAIL(error, ...) BG_FAIL(error, BG_ERROR_ARGUMENT, __VA_ARGS__)

struct bg_game_writer {
    bg_output *output; /* NULL once it is finished */
    bg_game_format format;
    bg_runtime runtime;
    bg_pacer pacer;
    uint64_t count, written;
    uint64_t whole_bytes;   /* up to the end of the last game that was written whole */
    uint32_t width, height; /* of the last board */
    char path[];            /* a copy for the output to borrow */
};

bg_game_format bg_game_format_of(const char *path)
{
    if (bg_text_ends_with(path, ".mbf") || bg_text_ends_with(path, ".mbf.gz"))
        return BG_GAME_FORMAT_MBF;
    if (bg_text_ends_with(path, ".npy") || bg_text_ends_with(path, ".npy.gz"))
        return BG_GAME_FORMAT_NPY;
    return BG_GAME_FORMAT_CLASSROOM;
}

static const uint64_t *row_of(const bg_minefield *field, uint32_t row)
{
    return field->mines + row * bg_words_for(field->width);
}

static void write_letters(bg_output *output, const uint64_t *row, uint32_t width)
{
    for (uint32_t left = 0; left < width; left += 64) {
        const uint64_t word = row[left / 64], count = bg_min(width - left, 64);
        char text[2 * 64];
        for (uint64_t i = 0; i < count; i++) {
            text[2 * i] = "xb"[word >> i & 1];
            text[2 * i + 1] = left + i + 1 < width ? ' ' : '\n';
        }
        bg_output_write(output, text, 2 * count);
    }
}

static bg_status write_classroom(bg_game_writer *writer, const bg_game *game, bg_error *error)
{
    enum { STEPS_FOR_A_MOVE = 4 };
    bg_output *output = writer->output;
    const bg_minefield *field = &game->field;
    if (field->width != field->height)
        bg_output_count(output, field->width, 'x');
    bg_output_count(output, field->height, '\n');
    for (uint32_t row = 0; row < field->height; row++) {
        BG_TRY(bg_pace(&writer->pacer, field->width, error));
        write_letters(output, row_of(field, row), field->width);
    }
    bg_output_count(output, game->move_count, '\n');
    for (size_t i = 0; i < game->move_count; i++) {
        BG_TRY(bg_pace(&writer->pacer, STEPS_FOR_A_MOVE, error));
        bg_output_count(output, game->moves[i].row, ' ');
        bg_output_count(output, game->moves[i].column, '\n');
    }
    return BG_OK;
}

static void write_pair(bg_output *output, uint32_t first, uint32_t second)
{
    bg_output_write(output, (const uint8_t[]){(uint8_t)first, (uint8_t)second}, 2);
}

/* mbf.c describes the layout. */
static void write_mbf(bg_output *output, const bg_minefield *field)
{
    const uint32_t width = field->width, cells = width * field->height;
    uint32_t mines = 0;
    for (uint32_t i = 0; i < cells; i++)
        mines += bg_has_mine(field, (bg_move){i / width, i % width});
    write_pair(output, width, field->height);
    write_pair(output, mines / 256, mines % 256);
    for (uint32_t i = 0; i < cells; i++)
        if (bg_has_mine(field, (bg_move){i / width, i % width}))
            write_pair(output, i % width, i / width);
}

static bg_status write_npy(bg_game_writer *writer, const bg_minefield *field, bg_error *error)
{
    for (uint32_t row = 0; row < field->height; row++) {
        BG_TRY(bg_pace(&writer->pacer, field->width, error));
        bg_write_npy_row(writer->output, row_of(field, row), field->width);
    }
    return BG_OK;
}

/* Says that the file has `count` games, in as many bytes as the writer's full count takes, so that
 * the one can replace the other. Text is padded with blanks, and the header of an array of boards
 * always has 128 bytes. */
static void write_header(const bg_game_writer *writer, uint64_t count)
{
    const uint64_t shape[] = {count, writer->height, writer->width};
    const size_t left_out = writer->count == 1;
    if (writer->format == BG_GAME_FORMAT_NPY)
        bg_write_npy_header(writer->output, shape + left_out, BG_COUNT_OF(shape) - left_out);
    else if (writer->format == BG_GAME_FORMAT_CLASSROOM)
        bg_output_format(writer->output, "%-*" PRIu64 "\n",
                         snprintf(NULL, 0, "%" PRIu64, writer->count), count);
}

static bg_status write_game(bg_game_writer *writer, const bg_game *game, bg_error *error)
{
    writer->width = game->field.width;
    writer->height = game->field.height;
    if (writer->written == 0)
        write_header(writer, writer->count);
    bg_restart_pacer(&writer->pacer);
    if (writer->format == BG_GAME_FORMAT_CLASSROOM)
        return write_classroom(writer, game, error);
    if (writer->format == BG_GAME_FORMAT_NPY)
        return write_npy(writer, &game->field, error);
    write_mbf(writer->output, &game->field);
    return BG_OK;
}

bg_status bg_game_writer_open(const char *path, bg_game_format format, uint64_t count,
                              const bg_runtime *given, bg_game_writer **opened, bg_error *error)
{
    if ((unsigned)format > BG_GAME_FORMAT_NPY)
        return FAIL(error, "unknown format for games");
    if (count == 0)
        return FAIL(error, "a file of games needs at least one");
    if (format == BG_GAME_FORMAT_MBF && count > 1)
        return FAIL(error, "MBF holds one board, not %" PRIu64, count);
    bg_runtime runtime;
    BG_TRY(bg_runtime_read(&runtime, given, error));
    const size_t path_bytes = strlen(path) + 1;
    bg_game_writer *writer = calloc(1, sizeof *writer + path_bytes);
    if (!writer)
        return BG_FAIL_MEMORY(error);
    writer->format = format;
    writer->runtime = runtime;
    writer->pacer = (bg_pacer){.runtime = &writer->runtime, .task = "writing"};
    writer->count = count;
    memcpy(writer->path, path, path_bytes);
    const bg_status status = bg_output_open_named(writer->path, &writer->output, error);
    if (status == BG_OK)
        *opened = writer;
    else
        free(writer);
    return status;
}

static bg_status check_usable(const bg_game_writer *writer, bg_error *error)
{
    return writer->output ? bg_output_status(writer->output, error)
                          : FAIL(error, "the writer is finished already");
}

static bg_status check_room(const bg_game_writer *writer, const bg_minefield *field,
                            bg_error *error)
{
    if (writer->written == writer->count)
        return FAIL(error, "the writer has all of its %" PRIu64 " games already", writer->count);
    if (writer->format == BG_GAME_FORMAT_MBF &&
        bg_max(field->width, field->height) > BG_LONGEST_MBF_SIDE)
        return FAIL(error, "the board is %ux%u, but MBF holds sides up to %d", field->width,
                    field->height, BG_LONGEST_MBF_SIDE);
    if (writer->format == BG_GAME_FORMAT_NPY && writer->written > 0 &&
        (field->width != writer->width || field->height != writer->height))
        return FAIL(error, "the board is %ux%u, but the others in the array are %ux%u",
                    field->width, field->height, writer->width, writer->height);
    return BG_OK;
}

bg_status bg_game_writer_add(bg_game_writer *writer, const bg_game *game, bg_error *error)
{
    BG_TRY(check_usable(writer, error));
    BG_TRY(bg_check_game(game, writer->written, error));
    BG_TRY(check_room(writer, &game->field, error));
    if (bg_output_length(writer->output) > writer->whole_bytes)
        return FAIL(error, "the writer was interrupted in the middle of a game");
    BG_TRY(write_game(writer, game, error));
    writer->written++;
    writer->whole_bytes = bg_output_length(writer->output);
    return bg_output_status(writer->output, error);
}

static bg_status commit(bg_game_writer *writer, bg_error *error)
{
    bg_output *output = writer->output;
    writer->output = NULL;
    return bg_output_finish(output, BG_OK, error);
}

bg_status bg_game_writer_finish(bg_game_writer *writer, bg_error *error)
{
    BG_TRY(check_usable(writer, error));
    if (writer->written < writer->count)
        return FAIL(error, "the writer has only %" PRIu64 " of its %" PRIu64 " games",
                    writer->written, writer->count);
    return commit(writer, error);
}

bg_status bg_game_writer_finish_partial(bg_game_writer *writer, bool *renamed, bg_error *error)
{
    BG_TRY(check_usable(writer, error));
    if (bg_output_rewind(writer->output, writer->whole_bytes) && writer->written > 0)
        write_header(writer, writer->written);
    const bool is_file = bg_output_divert(writer->output, ".partial");
    BG_TRY(commit(writer, error));
    if (renamed)
        *renamed = is_file;
    return BG_OK;
}

void bg_game_writer_free(bg_game_writer *writer)
{
    if (writer)
        bg_output_finish(writer->output, BG_CANCELLED, NULL);
    free(writer);
}
