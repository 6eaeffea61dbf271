#include "census/identify/successors.h"

#include <stddef.h>

/* More generations make more patterns meet, but are also run for every one. */
enum { STRIDE = 8, SIDE = 32 };

/* Up to its last row, this is a successor's key. */
typedef struct picture {
    uint32_t height;
    uint32_t rows[SIDE];
} picture;

/* A lifespan of 0 stands for every fate that says nothing about the generations before: the
 * successor has settled already, or never does. */
typedef struct fate {
    uint64_t lifespan;
    uint32_t population, codes_start, codes_length;
} fate;

typedef struct search {
    bg_successors *known;
    bg_identifier *identifier;
    bg_identify_limits limits;
} search;

static size_t bytes_of(const picture *drawn)
{
    return offsetof(picture, rows) + drawn->height * sizeof *drawn->rows;
}

static void draw(bg_figure figure, bg_rect box, bg_orientation orientation, picture *drawn)
{
    const bool swaps = orientation & BG_SWAP_AXES;
    const uint64_t width = swaps ? box.height : box.width, height = swaps ? box.width : box.height;
    *drawn = (picture){.height = (uint32_t)height};
    for (size_t i = 0; i < figure.count; i++) {
        const uint64_t across = (uint64_t)(figure.at[i].x - box.x),
                       down = (uint64_t)(figure.at[i].y - box.y);
        const uint64_t x = swaps ? down : across, y = swaps ? across : down;
        drawn->rows[orientation & BG_FLIP_Y ? height - 1 - y : y] |=
            UINT32_C(1) << (orientation & BG_FLIP_X ? width - 1 - x : x);
    }
}

static bool precedes(const picture *one, const picture *other)
{
    if (one->height != other->height)
        return one->height < other->height;
    size_t y = 0;
    while (y + 1 < one->height && one->rows[y] == other->rows[y])
        y++;
    return one->rows[y] < other->rows[y];
}

/* Chooses among the orientations that the rule has. Returns false if the figure does not fit. */
static bool draw_canonically(bg_figure figure, const bg_rule *rule, picture *best)
{
    const bg_rect box = bg_figure_box(figure);
    if (figure.count == 0 || box.width > SIDE || box.height > SIDE)
        return false;
    draw(figure, box, 0, best);
    for (bg_orientation orientation = 1; orientation < BG_ORIENTATIONS; orientation++) {
        picture other;
        if (!bg_has_symmetry(rule, orientation))
            continue;
        draw(figure, box, orientation, &other);
        if (precedes(&other, best))
            *best = other;
    }
    return true;
}

static bg_status list_cells(const picture *drawn, size_t count, bg_points *cells, bg_error *error)
{
    cells->count = 0;
    if (!bg_points_reserve(cells, count, false))
        return BG_FAIL_MEMORY(error);
    for (int64_t y = 0; y < drawn->height; y++)
        for (uint32_t row = drawn->rows[y]; row; row &= row - 1)
            cells->at[cells->count++] = (bg_point){bg_lowest_bit(row), y};
    return BG_OK;
}

static bg_status run_in_full(const search *work, bg_figure figure, fate *end, bg_error *error)
{
    const bg_identifier *identifier = work->identifier;
    bg_packer *codes = &work->known->codes;
    BG_TRY(bg_identify_figure(work->identifier, figure, work->limits, error));
    *end = (fate){identifier->found.lifespan, (uint32_t)identifier->found.final_population,
                  (uint32_t)codes->length, (uint32_t)identifier->codes.length};
    bg_pack_raw(codes, identifier->codes.bytes, identifier->codes.length);
    return codes->failed ? BG_FAIL_MEMORY(error) : BG_OK;
}

static bg_status look_up(const search *work, const picture *key, size_t count, fate *end,
                         bg_error *error)
{
    bg_dictionary *fates = &work->known->fates;
    bg_points *cells = &work->known->cells;
    const size_t known = fates->count;
    size_t number;
    BG_TRY(bg_dictionary_find(fates, key, bytes_of(key), &number, error));
    fate *kept = bg_dictionary_value(fates, number);
    if (number == known) {
        BG_TRY(list_cells(key, count, cells, error));
        BG_TRY(run_in_full(work, bg_figure_of(cells), kept, error));
    }
    *end = *kept;
    return BG_OK;
}

/* Sets *end to the figure's fate, if its successor tells that. */
static bg_status follow(const search *work, bg_figure figure, fate *end, bg_error *error)
{
    bg_scratch_plane *plane = &work->identifier->ash.catalogue.plane;
    picture key;
    BG_TRY(bg_scratch_load(plane, figure, error));
    BG_TRY(bg_scratch_read_after(plane, STRIDE, error));
    if (!draw_canonically(bg_figure_of(&plane->cells), &plane->rule, &key))
        return BG_OK;
    BG_TRY(look_up(work, &key, plane->cells.count, end, error));
    end->lifespan += end->lifespan > 0 ? STRIDE : 0;
    return BG_OK;
}

/* Arrays grow by doubling, so they may take twice what they hold. */
static void forget_if_full(bg_successors *known)
{
    const bg_dictionary *fates = &known->fates;
    const size_t bytes_for_each = sizeof(fate) + sizeof *fates->entries + 2 * sizeof *fates->slots;
    if (2 * (fates->count * bytes_for_each + fates->key_bytes + known->codes.length) >
        BG_SUCCESSOR_BYTES) {
        bg_dictionary_clear(&known->fates);
        known->codes.length = 0;
    }
}

bg_status bg_identify_by_successors(bg_successors *known, bg_identifier *identifier,
                                    bg_figure start, bg_identify_limits limits, bg_error *error)
{
    const bg_rule *rule = &identifier->setup.rule;
    fate end = {0};
    known->fates.value_size = sizeof(fate);
    forget_if_full(known);
    if (bg_range_of(rule) == 1 && bg_states_of(rule) == 2)
        BG_TRY(follow(&(search){known, identifier, limits}, start, &end, error));
    if (end.lifespan == 0 || end.lifespan > limits.lifespan)
        return bg_identify_figure(identifier, start, limits, error);
    identifier->found = (bg_identity){.kind = end.population ? BG_KIND_SETTLES : BG_KIND_DIES,
                                      .lifespan = end.lifespan,
                                      .final_population = end.population};
    identifier->codes.length = 0;
    if (end.codes_length > 0)
        bg_pack_raw(&identifier->codes, known->codes.bytes + end.codes_start, end.codes_length);
    return identifier->codes.failed ? BG_FAIL_MEMORY(error) : BG_OK;
}

void bg_successors_free(bg_successors *known)
{
    bg_dictionary_free(&known->fates);
    bg_packer_free(&known->codes);
    bg_points_free(&known->cells);
}
