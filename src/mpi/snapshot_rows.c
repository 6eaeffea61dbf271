/* A block's checksum is the sum of its rows', so where ranks share a block each answers with its
 * part, and the leader adds them.
 *
 * Each rank opens the file by itself: a collective call would hang if only some could. So MPI-IO
 * would add nothing to pread and pwrite, and it mishandles ordinary names: Open MPI 4.1 those that
 * are long or of one letter, and ROMIO those with a colon. No two ranks write the same bytes, and
 * each has closed the file before the leader opens it, which is all that NFS asks.
 *
 * A rank on another machine may find no such file, or a different one of that name. That shows only
 * when the work is done and is to be saved, so the leader then moves that rank's rows for it. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for fallocate */

#include "mpi/snapshot_rows.h"

#include "base/runtime.h"
#include "cli/output/console.h"
#include "formats/snapshot/snapshot.h"
#include "formats/states.h"
#include "mpi/distributed_board.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct transfer {
    char path[PATH_MAX], name[PATH_MAX];
    uint64_t offset;
    bool writes;
    /* Of the file as the leader sees it. */
    uint64_t inode, bytes;
    struct timespec modified;
} transfer;

typedef struct open_transfer {
    const transfer *asked;
    int descriptor;
} open_transfer;

static uint64_t block_rows(void)
{
    return bg_snapshot_block_rows(own_band.whole.width);
}

static uint64_t block_end(uint64_t block)
{
    return bg_min((block + 1) * block_rows(), own_band.whole.height);
}

/* With the row after a block's last, this is where its checksum is. */
static uint64_t place_of(const transfer *asked, uint64_t block, uint64_t row)
{
    return asked->offset + (row * own_band.words + block) * sizeof(uint64_t);
}

static bg_status damaged(const transfer *asked, const char *how, bg_error *error)
{
    return BG_FAIL(error, BG_ERROR_INPUT, "%.300s: the snapshot is damaged: %s", asked->name, how);
}

static bg_status failed_call(const transfer *asked, bg_error *error)
{
    return BG_FAIL_SYSTEM(error, asked->name, asked->writes ? "write it" : "read it");
}

static bg_status open_file(open_transfer *io, bg_error *error)
{
    io->descriptor = open(io->asked->path, (io->asked->writes ? O_WRONLY : O_RDONLY) | O_CLOEXEC);
    return io->descriptor >= 0 ? BG_OK : failed_call(io->asked, error);
}

/* Devices are numbered by each machine, and the time changes as soon as any rank writes. */
static bool is_leaders_file(const open_transfer *io)
{
    const transfer *asked = io->asked;
    struct stat file;
    return fstat(io->descriptor, &file) == 0 && file.st_ino == asked->inode &&
           (uint64_t)file.st_size == asked->bytes &&
           (asked->writes || (file.st_mtim.tv_sec == asked->modified.tv_sec &&
                              file.st_mtim.tv_nsec == asked->modified.tv_nsec));
}

static bg_status close_file(open_transfer *io, bg_status status, bg_error *error)
{
    if (status == BG_OK && io->asked->writes && fsync(io->descriptor) != 0)
        status = failed_call(io->asked, error);
    if (close(io->descriptor) != 0 && status == BG_OK)
        status = failed_call(io->asked, error);
    return status;
}

static bg_status move_words(const open_transfer *io, uint64_t place, uint64_t *words, size_t count,
                            bg_error *error)
{
    for (size_t done = 0, bytes = count * sizeof *words; done < bytes;) {
        char *at = (char *)words + done;
        const off_t offset = (off_t)(place + done);
        const ssize_t moved = io->asked->writes ? pwrite(io->descriptor, at, bytes - done, offset)
                                                : pread(io->descriptor, at, bytes - done, offset);
        if (moved > 0)
            done += (size_t)moved;
        else if (moved == 0)
            return damaged(io->asked, "it ends early", error);
        else if (errno != EINTR)
            return failed_call(io->asked, error);
    }
    return BG_OK;
}

static bg_status move_checksum(const open_transfer *io, partial_checksum whole, bg_error *error)
{
    uint64_t stored = bg_little_endian(whole.sum);
    BG_TRY(move_words(io, place_of(io->asked, whole.block, block_end(whole.block)), &stored, 1,
                      error));
    return stored == bg_little_endian(whole.sum) ? BG_OK
                                                 : damaged(io->asked, "a checksum is wrong", error);
}

static bg_status write_rows(const open_transfer *io, int rank, uint64_t first, uint64_t end,
                            partial_checksum *part, bg_error *error)
{
    BG_TRY(fetch_rows(rank, own_band.whole.y + (int64_t)first, (int64_t)(end - first), error));
    uint64_t *words = own_band.block;
    for (uint64_t row = first; row < end; row++, words += own_band.words) {
        bg_swap_words(words, own_band.words);
        part->sum += bg_checksum(words, own_band.words * sizeof *words, row);
    }
    return move_words(io, place_of(io->asked, part->block, first), own_band.block,
                      (end - first) * own_band.words, error);
}

/* Boards trust their cells, so a row is held to the width and to the rule's states. */
static bg_status check_row(const transfer *asked, const bg_plane_span *row, bg_error *error)
{
    const uint64_t padding = ~bg_last_word_mask(own_band.whole.width);
    if (bg_span_occupied(row, row->count - 1) & padding)
        return damaged(asked, "a row is too long", error);
    const bg_status status = bg_check_span_states(bg_states_of(&own_band.setup.rule), row, error);
    if (status != BG_OK)
        bg_error_locate(error, asked->name, 0);
    return status;
}

static bg_status read_rows(const open_transfer *io, int rank, uint64_t first, uint64_t end,
                           partial_checksum *part, bg_error *error)
{
    uint64_t *words = own_band.block;
    BG_TRY(move_words(io, place_of(io->asked, part->block, first), words,
                      (end - first) * own_band.words, error));
    for (uint64_t row = first; row < end; row++, words += own_band.words) {
        const bg_plane_span span = row_span(&own_band, own_band.whole.y + (int64_t)row, words);
        part->sum += bg_checksum(words, own_band.words * sizeof *words, row);
        bg_swap_words(words, own_band.words);
        BG_TRY(check_row(io->asked, &span, error));
        if (rank == ranks.rank)
            bg_dense_write_row(piece_at(&own_band, span.y), span.y, words);
        else
            BG_TRY(distributed_methods.add(NULL, &span, error));
    }
    return BG_OK;
}

/* The leader's, while it waits for an order to be carried out. Only the leader may give up, since a
 * checkpoint is written after a signal. */
static const bg_runtime *progress_runtime;

/* Moves the band of `rank`, which is the caller's own unless that is the leader. */
static bg_status move_band(const open_transfer *io, int rank, moved_rows *moved, bg_error *error)
{
    const bg_rect area = band_area(&own_band.whole, rank);
    const uint64_t top = (uint64_t)(area.y - own_band.whole.y), rows = area.height;
    for (uint64_t row = top, end; row < top + rows; row = end) {
        const bg_progress progress = {io->asked->writes ? "saving" : "loading", "rows",
                                      (row - top) * own_band.whole.height / rows,
                                      own_band.whole.height};
        BG_TRY(progress_runtime ? bg_report(progress_runtime, progress, error) : BG_OK);
        partial_checksum part = {row / block_rows(), 0};
        end = bg_min(block_end(part.block), top + rows);
        BG_TRY((io->asked->writes ? write_rows : read_rows)(io, rank, row, end, &part, error));
        if (row % block_rows() == 0 && end == block_end(part.block))
            BG_TRY(move_checksum(io, part, error));
        else
            moved->sums[moved->sum_count++] = part;
    }
    return BG_OK;
}

bg_status handle_move_rows(const void *details, size_t bytes, answer *mine)
{
    (void)bytes;
    open_transfer io = {details, -1};
    if (own_band.area.height == 0)
        return BG_OK;
    mine->moved.lacks_file = open_file(&io, NULL) != BG_OK || !is_leaders_file(&io);
    if (!mine->moved.lacks_file)
        return close_file(&io, move_band(&io, ranks.rank, &mine->moved, &mine->error),
                          &mine->error);
    if (io.descriptor >= 0)
        close(io.descriptor);
    return BG_OK;
}

static bg_status move_missing_bands(const open_transfer *io, moved_rows *all, bg_error *error)
{
    static bool has_remarked;
    for (int rank = 0; rank < ranks.size; rank++) {
        if (!all[rank].lacks_file)
            continue;
        if (!has_remarked)
            remark("rank %d does not share %s, so its rows pass through rank 0, which is slower",
                   rank, io->asked->name);
        has_remarked = true;
        BG_TRY(move_band(io, rank, &all[rank], error));
    }
    return BG_OK;
}

static bg_status move_shared_checksums(const open_transfer *io, const moved_rows *all,
                                       bg_error *error)
{
    partial_checksum whole = {UINT64_MAX, 0};
    for (const moved_rows *each = all; each < all + ranks.size; each++) {
        for (const partial_checksum *part = each->sums; part < each->sums + each->sum_count;
             part++) {
            if (part->block != whole.block && whole.block != UINT64_MAX)
                BG_TRY(move_checksum(io, whole, error));
            whole = (partial_checksum){part->block,
                                       part->sum + (part->block == whole.block ? whole.sum : 0)};
        }
    }
    return whole.block == UINT64_MAX ? BG_OK : move_checksum(io, whole, error);
}

/* The leader's part, once all have answered. Further orders overwrite the answers. */
static bg_status move_the_rest(const open_transfer *io, bg_error *error)
{
    moved_rows *all = calloc((size_t)ranks.size, sizeof *all);
    if (!all)
        return BG_FAIL_MEMORY(error);
    for (int rank = 0; rank < ranks.size; rank++)
        all[rank] = ranks.answers[rank].moved;
    bg_status status = move_missing_bands(io, all, error);
    if (status == BG_OK)
        status = move_shared_checksums(io, all, error);
    free(all);
    return status;
}

/* So that a full disk is found before any rank has written. */
static bg_status reserve_room(const transfer *asked, bg_error *error)
{
    const off_t bytes = (off_t)asked->bytes;
    const int descriptor = open(asked->path, O_WRONLY | O_CLOEXEC);
    const bool is_reserved =
        descriptor >= 0 && (fallocate(descriptor, 0, 0, bytes) == 0 ||
                            (errno == EOPNOTSUPP && ftruncate(descriptor, bytes) == 0));
    const bg_status status = is_reserved ? BG_OK : failed_call(asked, error);
    if (descriptor >= 0)
        close(descriptor);
    return status;
}

/* Checks the file's length, and notes what the other ranks will know it by. */
static bg_status examine_file(transfer *asked, bg_error *error)
{
    struct stat file;
    if (stat(asked->path, &file) != 0)
        return failed_call(asked, error);
    asked->inode = file.st_ino;
    asked->modified = file.st_mtim;
    if ((uint64_t)file.st_size == asked->bytes)
        return BG_OK;
    return damaged(asked,
                   (uint64_t)file.st_size < asked->bytes ? "it ends early"
                                                         : "there is more after its end",
                   error);
}

bg_status move_snapshot_rows(bg_board *board, const bg_stored_rows *rows, bg_error *error)
{
    (void)board;
    const uint64_t height = own_band.whole.height;
    transfer asked = {.offset = rows->offset, .writes = rows->writes};
    snprintf(asked.path, sizeof asked.path, "%s", rows->path);
    snprintf(asked.name, sizeof asked.name, "%s", rows->name);
    asked.bytes = place_of(&asked, bg_divide_up(height, block_rows()), height);
    if (rows->writes)
        BG_TRY(reserve_room(&asked, error));
    BG_TRY(examine_file(&asked, error));
    progress_runtime = rows->runtime;
    BG_TRY(give_order(ORDER_MOVE_ROWS, &asked, sizeof asked, error));
    open_transfer io = {&asked, -1};
    BG_TRY(open_file(&io, error));
    return close_file(&io, move_the_rest(&io, error), error);
}
