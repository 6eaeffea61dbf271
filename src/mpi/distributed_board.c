/* Each method is an order, and beside it is what a rank does about that. */
#include "mpi/distributed_board.h"

#include "base/machine.h"
#include "formats/snapshot/snapshot.h"
#include "mpi/snapshot_rows.h"

#include <math.h>

#define ORDER_SECONDS 0.1

band own_band;

static uint64_t passes_in_an_order = 1;

/* Spans wait here until there are enough for an order, or another order must follow them. */
static uint64_t pending_words[MOST_ORDER_BYTES / sizeof(uint64_t)];
static bg_span_records pending = {.words = pending_words};

/* NULL if this rank lacks the piece. */
static bg_board *own_piece(size_t index)
{
    return own_band.pieces[index] ? bg_dense_board(own_band.pieces[index]) : NULL;
}

static bg_status add_if_own(void *context, const bg_plane_span *span, bg_error *error)
{
    (void)context;
    bg_dense *piece = piece_at(&own_band, span->y);
    return piece ? bg_board_take(bg_dense_board(piece), span, error) : BG_OK;
}

bg_status handle_add(const void *details, size_t bytes, answer *mine)
{
    return bg_send_records(details, bytes / sizeof(uint64_t), (bg_sink){add_if_own, NULL},
                           &mine->error);
}

/* A dense board has room for all its cells, so this cannot fail. */
static void send_pending(void)
{
    if (pending.used > 0)
        give_order(ORDER_ADD, pending.words, pending.used * sizeof(uint64_t), NULL);
    pending.used = 0;
}

static bg_status add(bg_board *board, const bg_plane_span *span, bg_error *error)
{
    enum { LONGEST = 1024 };
    (void)board, (void)error;
    for (size_t first = 0; first < span->count; first += LONGEST) {
        bg_plane_span part = *span;
        part.x += 64 * (int64_t)first;
        part.words += first;
        part.count = bg_min(span->count - first, LONGEST);
        if (pending.used + bg_record_words(&part) > BG_COUNT_OF(pending_words))
            send_pending();
        bg_put_record(&pending, &part);
    }
    return BG_OK;
}

static bg_status order_after_pending(order_kind kind, const void *details, size_t bytes,
                                     bg_error *error)
{
    send_pending();
    return give_order(kind, details, bytes, error);
}

bg_status handle_fill(const void *details, size_t bytes, answer *mine)
{
    (void)bytes;
    for (size_t i = 0; i < PIECES; i++)
        if (own_piece(i))
            BG_TRY(own_piece(i)->methods->fill(own_piece(i), details, &mine->error));
    return BG_OK;
}

static bg_status fill(bg_board *board, const bg_fill *random, bg_error *error)
{
    (void)board;
    return order_after_pending(ORDER_FILL, random, sizeof *random, error);
}

typedef struct step_order {
    uint64_t from, generations;
} step_order;

bg_status handle_step(const void *details, size_t bytes, answer *mine)
{
    (void)bytes, (void)mine;
    const step_order *asked = details;
    step_band(&own_band, asked->from, asked->generations);
    return BG_OK;
}

/* Signals and checkpoints wait for the end of an order, so one should take about ORDER_SECONDS. The
 * time of a pass depends on the network and on the slowest rank, so it is measured. No result
 * depends on how the generations are divided. */
static bg_status step(bg_board *board, uint64_t most, uint64_t *done, bg_error *error)
{
    enum { FASTEST_GROWTH = 8 };
    const double start = bg_seconds();
    *done = bg_min(most, passes_in_an_order * own_band.depth);
    const step_order asked = {board->generation, *done};
    BG_TRY(order_after_pending(ORDER_STEP, &asked, sizeof asked, error));
    const double growth = fmin(ORDER_SECONDS / (bg_seconds() - start), FASTEST_GROWTH);
    if (*done < most || growth < 1)
        passes_in_an_order = bg_max((uint64_t)(growth * (double)*done / (double)own_band.depth), 1);
    return BG_OK;
}

static bg_status sum_over_pieces(order_kind kind, answer *mine)
{
    for (size_t i = 0; i < PIECES; i++) {
        bg_board *piece = own_piece(i);
        uint64_t part = 0;
        if (piece)
            BG_TRY((kind == ORDER_COUNT ? piece->methods->population
                                        : piece->methods->digest)(piece, &part, &mine->error));
        mine->sum += part;
    }
    return BG_OK;
}

static bg_status sum_over_ranks(order_kind kind, uint64_t *sum, bg_error *error)
{
    BG_TRY(order_after_pending(kind, NULL, 0, error));
    *sum = 0;
    for (int rank = 0; rank < ranks.size; rank++)
        *sum += ranks.answers[rank].sum;
    return BG_OK;
}

bg_status handle_count(const void *details, size_t bytes, answer *mine)
{
    (void)details, (void)bytes;
    return sum_over_pieces(ORDER_COUNT, mine);
}

static bg_status count(bg_board *board, uint64_t *population, bg_error *error)
{
    (void)board;
    return sum_over_ranks(ORDER_COUNT, population, error);
}

bg_status handle_digest(const void *details, size_t bytes, answer *mine)
{
    (void)details, (void)bytes;
    return sum_over_pieces(ORDER_DIGEST, mine);
}

static bg_status take_digest(bg_board *board, uint64_t *digest, bg_error *error)
{
    (void)board;
    return sum_over_ranks(ORDER_DIGEST, digest, error);
}

bg_status handle_bounds(const void *details, size_t bytes, answer *mine)
{
    (void)details, (void)bytes;
    for (size_t i = 0; i < PIECES; i++) {
        bg_rect part = {0};
        if (own_piece(i))
            BG_TRY(own_piece(i)->methods->bounds(own_piece(i), &part, &mine->error));
        mine->box = bg_enclose(&mine->box, &part);
    }
    return BG_OK;
}

static bg_status find_bounds(bg_board *board, bg_rect *box, bg_error *error)
{
    (void)board;
    BG_TRY(order_after_pending(ORDER_BOUNDS, NULL, 0, error));
    *box = (bg_rect){0};
    for (int rank = 0; rank < ranks.size; rank++)
        *box = bg_enclose(box, &ranks.answers[rank].box);
    return BG_OK;
}

typedef struct send_order {
    int64_t rank, top, count;
} send_order;

bg_status handle_send(const void *details, size_t bytes, answer *mine)
{
    (void)bytes, (void)mine;
    const send_order *asked = details;
    const int words = (int)((size_t)asked->count * own_band.words), rank = (int)asked->rank;
    MPI_Request request = MPI_REQUEST_NULL;
    if (ranks.rank == rank) {
        copy_to_block(&own_band, asked->top, asked->count);
        MPI_Isend(own_band.block, words, MPI_UINT64_T, LEADER, TAG_ROWS, MPI_COMM_WORLD, &request);
    } else if (ranks.rank == LEADER) {
        MPI_Irecv(own_band.block, words, MPI_UINT64_T, rank, TAG_ROWS, MPI_COMM_WORLD, &request);
    }
    wait_for(&request, 1);
    return BG_OK;
}

bg_status fetch_rows(int rank, int64_t top, int64_t count, bg_error *error)
{
    if (rank != ranks.rank)
        return give_order(ORDER_SEND, &(send_order){rank, top, count}, sizeof(send_order), error);
    copy_to_block(&own_band, top, count);
    return BG_OK;
}

static bg_status send_rows(int rank, int64_t top, int64_t count, bg_sink sink, bg_error *error)
{
    BG_TRY(fetch_rows(rank, top, count, error));
    for (int64_t i = 0; i < count; i++) {
        const bg_plane_span row =
            row_span(&own_band, top + i, own_band.block + (size_t)i * own_band.words);
        BG_TRY(bg_send_planes(sink, &row, own_band.whole.width, error));
    }
    return BG_OK;
}

static bg_status send_area(bg_board *board, const bg_rect *area, bg_sink sink, bg_error *error)
{
    (void)board;
    send_pending();
    const int64_t block_rows = (int64_t)bg_snapshot_block_rows(own_band.whole.width);
    for (int rank = 0; rank < ranks.size; rank++) {
        const bg_rect held = band_area(&own_band.whole, rank), part = bg_intersect(&held, area);
        for (int64_t y = part.y; y < bg_bottom(&part); y += block_rows)
            BG_TRY(
                send_rows(rank, y, bg_min_signed(block_rows, bg_bottom(&part) - y), sink, error));
    }
    return BG_OK;
}

bg_status handle_destroy(const void *details, size_t bytes, answer *mine)
{
    (void)details, (void)bytes, (void)mine;
    free_band(&own_band);
    return BG_OK;
}

static void destroy(bg_board *board)
{
    (void)board;
    pending.used = 0;
    passes_in_an_order = 1;
    give_order(ORDER_DESTROY, NULL, 0, NULL);
}

const bg_board_methods distributed_methods = {
    .destroy = destroy,
    .add = add,
    .fill = fill,
    .step = step,
    .population = count,
    .bounds = find_bounds,
    .digest = take_digest,
    .send = send_area,
    .move_rows = move_snapshot_rows,
};
