/* A soup's 16x16 cells are the 256 bits of the SHA-256 of the root followed by the soup's number. A
 * symmetric soup adds mirrored and rotated images of them, placed as apgsearch places them. The
 * oblong soups put the same bits into fewer and longer rows.
 *
 * apgsearch lays the bits out from right to left. That makes no difference in the rules that it
 * runs on the square grid, but it does on the hexagonal one, so there the soup is mirrored to
 * match. */
#include "census/soups/soup.h"

#include "base/finish_hash.h"
#include "base/memory.h"
#include "base/runtime.h"
#include "base/sized.h"
#include "base/text.h"
#include "census/objects/lattice.h"
#include "world/world.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* (x, y) goes to (xx * x + xy * y + x0, yx * x + yy * y + y0). All zeros ends a list. */
typedef struct map {
    int8_t xx, xy, x0, yx, yy, y0;
} map;

#define TURN(x0, y0) -1, 0, x0, 0, -1, y0
#define QUARTER(y0) 0, 1, 0, -1, 0, y0
#define FLIP_Y(y0) 1, 0, 0, 0, -1, y0
#define FLIP_X(x0) -1, 0, x0, 0, 1, 0
#define SWAP 0, 1, 0, 1, 0, 0
#define COUNTER_SWAP(both) 0, -1, both, -1, 0, both

struct bg_soup_symmetry {
    const char *name;
    map images[4]; /* each adds the image of all the cells so far */
    /* A diagonal mirror would overlap the square with itself, so only its half with x >= y is kept.
     * If `other_half` is a map, the half with x <= y is moved there. */
    bool is_halved;
    map other_half;
    unsigned row_doublings; /* an oblong soup's rows have 16 cells, doubled so many times */
};

static const bg_soup_symmetry symmetries[] = {
    {"C1", .is_halved = false},
    {"C2_1", .images = {{TURN(0, 0)}}},
    {"C2_2", .images = {{TURN(-1, 0)}}},
    {"C2_4", .images = {{TURN(-1, -1)}}},
    {"C4_1", .images = {{TURN(0, 0)}, {QUARTER(0)}}},
    {"C4_4", .images = {{TURN(-1, -1)}, {QUARTER(-1)}}},
    {"D2_+1", .images = {{FLIP_Y(0)}}},
    {"D2_+2", .images = {{FLIP_Y(-1)}}},
    {"D2_x", {{SWAP}}, .is_halved = true},
    {"D4_+1", .images = {{FLIP_Y(0)}, {FLIP_X(0)}}},
    {"D4_+2", .images = {{FLIP_Y(0)}, {FLIP_X(-1)}}},
    {"D4_+4", .images = {{FLIP_Y(-1)}, {FLIP_X(-1)}}},
    {"D4_x1", {{SWAP}, {COUNTER_SWAP(0)}}, true, .other_half = {QUARTER(0)}},
    {"D4_x4", {{SWAP}, {COUNTER_SWAP(-1)}}, true, .other_half = {QUARTER(-1)}},
    {"D8_1", {{SWAP}, {TURN(0, 0)}, {QUARTER(0)}}, .is_halved = true},
    {"D8_4", {{SWAP}, {TURN(-1, -1)}, {QUARTER(-1)}}, .is_halved = true},
    {"8x32", .row_doublings = 1},
    {"4x64", .row_doublings = 2},
    {"2x128", .row_doublings = 3},
    {"1x256", .row_doublings = 4},
};

static bool is_map(map image)
{
    return image.xx != 0 || image.xy != 0;
}

static bg_point apply(map image, bg_point cell)
{
    return (bg_point){image.xx * cell.x + image.xy * cell.y + image.x0,
                      image.yx * cell.x + image.yy * cell.y + image.y0};
}

static bg_status find_symmetry(bg_soup_setup *setup, const char *name, bg_error *error)
{
    for (size_t i = 0; i < BG_COUNT_OF(symmetries); i++) {
        setup->symmetry = &symmetries[i];
        setup->options.symmetry = symmetries[i].name;
        if (bg_text_equals(name, symmetries[i].name))
            return BG_OK;
    }
    bg_error_set(error, BG_ERROR_ARGUMENT, "unknown symmetry '%.60s'; the symmetries are", name);
    for (size_t i = 0; i < BG_COUNT_OF(symmetries); i++)
        bg_error_append(error, " %s", symmetries[i].name);
    return BG_ERROR_ARGUMENT;
}

static bg_orientation orientation_of(map image)
{
    return (image.xx ? 0U : BG_SWAP_AXES) | (image.xx + image.xy < 0 ? BG_FLIP_X : 0U) |
           (image.yx + image.yy < 0 ? BG_FLIP_Y : 0U);
}

static bool keeps_symmetry(const bg_rule *rule, const bg_soup_symmetry *symmetry)
{
    for (const map *image = symmetry->images; is_map(*image); image++)
        if (!bg_has_symmetry(rule, orientation_of(*image)))
            return false;
    return true;
}

/* A soup would at once lose a symmetry that its rule lacks, and the census be wrongly labelled. */
static bg_status check_symmetry(const bg_soup_setup *setup, bg_error *error)
{
    const bg_rule before_mirroring =
        bg_orient_rule(&setup->rule, setup->is_mirrored ? BG_FLIP_X : 0);
    if (keeps_symmetry(&before_mirroring, setup->symmetry))
        return BG_OK;
    bg_error_set(error, BG_ERROR_ARGUMENT, "the rule does not keep the symmetry %s; it keeps only",
                 setup->symmetry->name);
    for (size_t i = 0; i < BG_COUNT_OF(symmetries); i++)
        if (keeps_symmetry(&before_mirroring, &symmetries[i]))
            bg_error_append(error, " %s", symmetries[i].name);
    return BG_ERROR_ARGUMENT;
}

bg_status bg_check_settling_rule(const bg_rule *rule, bg_error *error)
{
    if (bg_has_b0(rule))
        return BG_FAIL(
            error, BG_ERROR_ARGUMENT,
            "rule %s has B0, so the whole plane comes alive and leaves no separate objects; "
            "sweep its boards instead",
            bg_shorten(bg_rule_format(rule).text).text);
    return BG_OK;
}

bg_status bg_check_census_range(const bg_rule *rule, bg_error *error)
{
    if (bg_range_of(rule) > 1)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "a census needs a rule of range 1, and this one has range %u; identify its "
                       "patterns one at a time",
                       bg_range_of(rule));
    return BG_OK;
}

bg_status bg_read_soup_setup(bg_soup_setup *setup, const bg_census_options *given, bg_error *error)
{
    bg_census_options *options = &setup->options;
    BG_TRY(bg_sized_read(options, sizeof *options, given, error));
    options->root = options->root ? options->root : "bitgrid";
    BG_TRY(find_symmetry(setup, options->symmetry ? options->symmetry : "C1", error));
    BG_TRY(bg_rule_parse(options->rule ? options->rule : "B3/S23", &setup->rule, error));
    BG_TRY(bg_check_census_range(&setup->rule, error));
    BG_TRY(bg_check_settling_rule(&setup->rule, error));
    if (bg_rule_suffix(options->rule))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "soups run on the unbounded plane; leave out the rule's suffix");
    setup->is_mirrored = bg_lattice_of(&setup->rule).neighbourhood == BG_HEXAGONAL;
    BG_TRY(check_symmetry(setup, error));
    if (bg_add_saturating(options->first, options->soups) > INT64_MAX)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "the soups' numbers must be below 2^63");
    sha256_init(&setup->after_root);
    sha256_update(&setup->after_root, strlen(options->root), (const uint8_t *)options->root);
    return BG_OK;
}

bg_status bg_make_soup(const bg_soup_setup *setup, uint64_t number, bg_points *cells,
                       bg_error *error)
{
    enum { SIDE = 16, MOST_CELLS = 8 * SIDE * SIDE };
    const bg_soup_symmetry *symmetry = setup->symmetry;
    struct sha256_ctx hash = setup->after_root;
    uint8_t bits[SHA256_DIGEST_SIZE];
    char digits[24];
    sha256_update(&hash, (size_t)snprintf(digits, sizeof digits, "%" PRIu64, number),
                  (const uint8_t *)digits);
    BG_FINISH_HASH(sha256_digest, &hash, bits);
    if (!BG_RESERVE(cells->at, cells->capacity, MOST_CELLS))
        return BG_FAIL_MEMORY(error);
    const int width = SIDE << symmetry->row_doublings;
    size_t count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const bg_point cell = cells->at[count] =
            (bg_point){i & (width - 1), (i / SIDE) >> symmetry->row_doublings};
        const bool lives = bits[i / 8] >> (7 - i % 8) & 1;
        count += lives & (!symmetry->is_halved | (cell.x >= cell.y));
        if (is_map(symmetry->other_half) && lives && cell.x <= cell.y)
            cells->at[count++] = apply(symmetry->other_half, cell);
    }
    for (const map *image = symmetry->images; is_map(*image); image++, count *= 2)
        for (size_t i = 0; i < count; i++)
            cells->at[count + i] = apply(*image, cells->at[i]);
    cells->count = count;
    for (size_t i = 0; setup->is_mirrored && i < count; i++)
        cells->at[i].x = width - 1 - cells->at[i].x;
    if (is_map(symmetry->images[0]) || setup->is_mirrored)
        bg_points_sort(cells);
    return BG_OK;
}

bg_status bg_world_create_soup(const bg_census_options *options, const bg_runtime *runtime,
                               bg_world **made, bg_error *error)
{
    bg_soup_setup setup;
    bg_runtime resolved;
    bg_world *world;
    bg_points cells = {0};
    BG_TRY(bg_read_soup_setup(&setup, options, error));
    BG_TRY(bg_runtime_resolve(&resolved, runtime, error));
    bg_drop_extension(&resolved);
    BG_TRY(bg_world_make(&(bg_setup){.rule = setup.rule}, &resolved, &world, error));
    bg_status status = bg_make_soup(&setup, setup.options.first, &cells, error);
    if (status == BG_OK)
        status = bg_figure_send(bg_figure_of(&cells), bg_world_sink(world), error);
    bg_points_free(&cells);
    if (status == BG_OK)
        *made = world;
    else
        bg_world_free(world);
    return status;
}
