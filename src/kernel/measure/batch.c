/* Counting on all the boards of a batch at once.
 *
 * A board's cells are in the same few lanes of every vector. So each count is first kept for every
 * lane, as a binary number with a vector for each digit, and a board's lanes are added up at the
 * end. Sixteen vectors go through a tree of full adders, which leaves one carry for the higher
 * digits (the method of Harley and Seal): about five operations for each vector. */
#include "kernel/vector/adders.h"
#include "kernel/vector/entries.h"

enum { CHUNK_LOG = 4, CHUNK = 1 << CHUNK_LOG, MOST_DIGITS = BG_LARGEST_BATCHED_LOG + 1 };
enum { LIVE = 16, CHANGED, DAMAGED, COUNTERS }; /* after those of the blocks */

typedef struct counting {
    const bg_batch_shape *shape;
    const bg_tally_input *input;
    size_t vectors, stride, plane; /* in a row; with its halos; in a plane */
    unsigned digits;
    vector counters[COUNTERS][MOST_DIGITS];
} counting;

/* Some vectors of cells: where they are, where the cells below them are, and which of their lanes
 * are cells, and the top-left corners of blocks. */
typedef struct chunk {
    size_t at[CHUNK], below[CHUNK];
    uint64_t cells[CHUNK], corners[CHUNK];
} chunk;

/* Counts the bits that are in both. */
static void count_both(counting *work, size_t counter, const vector one[CHUNK],
                       const vector other[CHUNK])
{
    vector *digits = work->counters[counter], carries[CHUNK];
    UNROLLED
    for (size_t i = 0; i < CHUNK; i++)
        carries[i] = one[i] & other[i];
    UNROLLED
    for (size_t digit = 0; digit < CHUNK_LOG; digit++) {
        const size_t pairs = (size_t)CHUNK / 2 >> digit;
        UNROLLED
        for (size_t i = 0; i < pairs; i++) {
            const two_bits sum = full_add(digits[digit], carries[2 * i], carries[2 * i + 1]);
            digits[digit] = sum.ones;
            carries[i] = sum.twos;
        }
    }
    for (size_t digit = CHUNK_LOG; digit < work->digits; digit++) {
        const two_bits sum = half_add(digits[digit], carries[0]);
        digits[digit] = sum.ones;
        carries[0] = sum.twos;
    }
}

/* With NULL for `other`, counts plane 0. */
static void count_cells(counting *work, size_t counter, const chunk *part, const uint64_t *other)
{
    const vector *now = (const vector *)work->input->now, *then = (const vector *)other;
    vector found[CHUNK], cells[CHUNK];
    for (size_t i = 0; i < CHUNK; i++) {
        found[i] = then ? now[part->at[i]] ^ then[part->at[i]] : now[part->at[i]];
        cells[i] = broadcast(part->cells[i]);
    }
    for (size_t p = 1; then && p <= work->shape->extra_planes; p++)
        for (size_t i = 0; i < CHUNK; i++)
            found[i] |= now[p * work->plane + part->at[i]] ^ then[p * work->plane + part->at[i]];
    count_both(work, counter, found, cells);
}

/* Sorts the lanes in `wanted` by what two cells side by side hold. */
INLINE void sort_pairs(const vector *cells, vector wanted, vector pairs[4][CHUNK], size_t i)
{
    const vector live = wanted & cells[0], dead = wanted ^ live;
    pairs[0][i] = and_not(dead, cells[1]);
    pairs[1][i] = and_not(live, cells[1]);
    pairs[2][i] = dead & cells[1];
    pairs[3][i] = live & cells[1];
}

static void count_blocks(counting *work, const chunk *part)
{
    const vector *now = (const vector *)work->input->now;
    vector upper[4][CHUNK], lower[4][CHUNK];
    for (size_t i = 0; i < CHUNK; i++) {
        sort_pairs(now + part->at[i], broadcast(part->corners[i]), upper, i);
        sort_pairs(now + part->below[i], broadcast(UINT64_MAX), lower, i);
    }
    for (size_t block = 0; block < 16; block++)
        count_both(work, block, upper[block % 4], lower[block / 4]);
}

static void count_chunk(counting *work, const chunk *part)
{
    const bg_tally_input *input = work->input;
    if (input->wanted & BG_TALLY_LIVE)
        count_cells(work, LIVE, part, NULL);
    if (input->wanted & BG_TALLY_CHANGED)
        count_cells(work, CHANGED, part, input->before);
    if (input->wanted & BG_TALLY_DAMAGED)
        count_cells(work, DAMAGED, part, input->twin);
    if (input->wanted & BG_TALLY_BLOCKS)
        count_blocks(work, part);
}

/* Between dead edges, no block starts in the last row or the last column. */
static void count_all(counting *work)
{
    const bg_batch_shape *shape = work->shape;
    const uint64_t last_column = shape->wraps ? UINT64_MAX : ~bg_top_lanes(shape->lanes);
    chunk part = {0};
    size_t used = 0;
    for (size_t y = 0; y < shape->height; y++) {
        const size_t next = y + 1 < shape->height ? y + 1 : 0;
        const uint64_t corners = next > 0 || shape->wraps ? UINT64_MAX : 0;
        for (size_t k = 1; k <= work->vectors; k++) {
            part.at[used] = y * work->stride + k;
            part.below[used] = next * work->stride + k;
            part.cells[used] = UINT64_MAX;
            part.corners[used] = k < work->vectors ? corners : corners & last_column;
            used = (used + 1) % CHUNK;
            if (used == 0)
                count_chunk(work, &part);
        }
    }
    for (size_t i = used; i < CHUNK; i++)
        part.cells[i] = part.corners[i] = 0;
    if (used > 0)
        count_chunk(work, &part);
}

static uint64_t add_lanes(const counting *work, size_t counter, size_t word, uint64_t lanes)
{
    const uint64_t *digits = (const uint64_t *)work->counters[counter] + word;
    uint64_t sum = 0;
    for (size_t digit = work->digits; digit-- > 0;)
        sum = 2 * sum + bg_count_bits(digits[digit * WORDS] & lanes);
    return sum;
}

/* Leaves in the scratch what is occupied in each row, and then in each column of vectors. */
static void project(const counting *work)
{
    const bg_batch_shape *shape = work->shape;
    const vector *cells = (const vector *)work->input->now + 1;
    vector *rows = (vector *)work->input->scratch, *columns = rows + shape->height;
    memset(rows, 0, (shape->height + work->vectors) * sizeof *rows);
    for (size_t p = 0; p <= shape->extra_planes; p++) {
        for (size_t y = 0; y < shape->height; y++, cells += work->stride) {
            vector row = rows[y];
            for (size_t k = 0; k < work->vectors; k++) {
                row |= cells[k];
                columns[k] |= cells[k];
            }
            rows[y] = row;
        }
    }
}

static void find_box(const counting *work, size_t word, uint64_t lanes, bg_tally *tally)
{
    const uint64_t *rows = work->input->scratch + word;
    const uint64_t *columns = rows + work->shape->height * WORDS;
    size_t top = 0, bottom = work->shape->height, left = SIZE_MAX, right = 0;
    while (top < bottom && !(rows[top * WORDS] & lanes))
        top++;
    while (top < bottom && !(rows[(bottom - 1) * WORDS] & lanes))
        bottom--;
    for (size_t k = 0; k < work->vectors; k++) {
        const uint64_t occupied = columns[k * WORDS] & lanes;
        if (occupied) {
            left = bg_min(left, bg_lowest_bit(occupied) * work->vectors + k);
            right = bg_max(right, bg_highest_bit(occupied) * work->vectors + k + 1);
        }
    }
    tally->box_width = right ? right - left : 0;
    tally->box_height = bottom - top;
}

static void read_tally(const counting *work, bg_batch_place place, bg_tally *tally)
{
    const unsigned wanted = work->input->wanted;
    const uint64_t lanes = bg_low_bits(work->shape->lanes) << place.lane;
    tally->live = wanted & BG_TALLY_LIVE ? add_lanes(work, LIVE, place.word, lanes) : 0;
    tally->changed = wanted & BG_TALLY_CHANGED ? add_lanes(work, CHANGED, place.word, lanes) : 0;
    tally->damaged = wanted & BG_TALLY_DAMAGED ? add_lanes(work, DAMAGED, place.word, lanes) : 0;
    for (size_t block = 0; wanted & BG_TALLY_BLOCKS && block < 16; block++)
        tally->blocks[block] = add_lanes(work, block, place.word, lanes);
    if (wanted & BG_TALLY_BOX)
        find_box(work, place.word, lanes, tally);
}

void KERNEL(tally_batch)(const bg_batch_shape *shape, const bg_tally_input *input, size_t boards,
                         bg_tally *tallies)
{
    if (input->wanted & BG_TALLY_BLOCKS)
        KERNEL(set_batch_halos)(shape, input->now);
    counting work;
    work.shape = shape;
    work.input = input;
    work.vectors = bg_batch_row_vectors(shape);
    work.stride = work.vectors + 2;
    work.plane = shape->height * work.stride;
    work.digits = (unsigned)bg_max(bg_bit_length(shape->height * work.vectors), CHUNK_LOG);
    for (size_t i = input->wanted & BG_TALLY_BLOCKS ? 0 : LIVE; i < COUNTERS; i++)
        memset(work.counters[i], 0, work.digits * sizeof(vector));
    count_all(&work);
    if (input->wanted & BG_TALLY_BOX)
        project(&work);
    for (size_t i = 0; i < boards; i++)
        read_tally(&work, bg_batch_place_of(shape, WORDS, i), &tallies[i]);
}
