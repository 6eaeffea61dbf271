#include "world/save.h"

#include "base/runtime.h"
#include "base/text.h"
#include "formats/mcell/mcell.h"
#include "formats/raster/raster.h"
#include "io/target.h"
#include "world/counts.h"
#include "world/golly.h"

#include <bitgrid/files.h>

#include <inttypes.h>
#include <stdio.h>

typedef struct saver {
    bg_writing writing; /* first, so that `send_cells` can find the rest */
    bg_world *world;
    const char *path;
} saver;

/* Passes spans on, and reports progress now and then. */
typedef struct relay {
    const saver *save;
    bg_sink sink;
    size_t unreported_words;
} relay;

static bg_status relay_span(void *context, const bg_plane_span *span, bg_error *error)
{
    enum { WORDS_BETWEEN_REPORTS = 1 << 12 };
    relay *through = context;
    through->unreported_words += span->count;
    if (through->unreported_words >= WORDS_BETWEEN_REPORTS) {
        const bg_rect *box = &through->save->writing.box;
        const bg_progress progress = {"saving", "rows", (uint64_t)(span->y - box->y), box->height};
        through->unreported_words = 0;
        BG_TRY(bg_report(through->save->writing.runtime, progress, error));
    }
    return through->sink.take(through->sink.context, span, error);
}

static bg_status send_cells(const bg_writing *writing, bg_sink sink, bg_error *error)
{
    relay through = {.save = (const saver *)writing, .sink = sink};
    bg_board *board = through.save->world->board;
    return board->methods->send(board, &writing->box, (bg_sink){relay_span, &through}, error);
}

/* Other programs refuse a picture with no cells at all, so an empty plane is one dead cell. */
static bg_rect frame_around(const bg_rect *box, const bg_topology *board)
{
    const bg_rect area = bg_topology_area(board);
    return (bg_rect){board->width ? area.x : box->x, board->height ? area.y : box->y,
                     board->width ? area.width : bg_max(box->width, 1),
                     board->height ? area.height : bg_max(box->height, 1)};
}

/* An unbounded background that alternates is alive in odd generations. */
static bool has_flipped_background(const bg_world *world)
{
    return bg_background_alternates(&world->setup.rule) && !bg_is_finite(&world->setup.topology) &&
           world->generation % 2 == 1;
}

/* On a torus or the unbounded plane a pattern goes on alike from any place, but not between dead
 * edges. */
static bool is_moved_by_mcell(bg_world *world)
{
    const bg_topology *board = &world->setup.topology;
    bg_rect box;
    return bg_is_finite(board) && board->surface == BG_PLANE &&
           world->board->methods->bounds(world->board, &box, NULL) == BG_OK && !bg_is_empty(&box) &&
           (box.x != bg_mcell_start(board->width, box.width) ||
            box.y != bg_mcell_start(board->height, box.height));
}

static void warn_of_losses(bg_world *world, const bg_format *format, const char *path)
{
    const char *name = bg_is_standard_output(path) ? "standard output" : path;
    if (bg_is_run_by_golly(format))
        bg_warn_if_golly_differs(world, name);
    if (format == &bg_macrocell_format && bg_background_alternates(&world->setup.rule) &&
        bg_range_of(&world->setup.rule) == 1)
        bg_warn(&world->runtime,
                "%s: Golly cannot open a .mc file whose rule has B0 without S%u; it opens .rle",
                name, bg_count_bits(bg_neighbour_mask(bg_neighbourhood_of(&world->setup.rule))));
    if (format == &bg_macrocell_format && bg_range_of(&world->setup.rule) > 1)
        bg_warn(&world->runtime,
                "%s: Golly cannot open a .mc file with a Larger than Life rule; it opens .rle",
                name);
    if (format == &bg_mcell_format && is_moved_by_mcell(world))
        bg_warn(&world->runtime,
                "%s: a .mcl file cannot hold the position, so the pattern will be centred between "
                "the dead edges; .rle and .bgs keep it",
                name);
    if (!format->has_rule && !bg_is_life(&world->setup.rule))
        bg_warn(&world->runtime, "%s: a .%s file cannot hold the rule; give %s when loading it",
                name, format->extension, bg_shorten(world->rule_name.text).text);
    if (!format->has_generation && has_flipped_background(world))
        bg_warn(&world->runtime,
                "%s: a .%s file cannot hold the generation, and this B0 rule goes on differently "
                "from an odd one such as %" PRIu64 "; .rle and .bgs keep it",
                name, format->extension, world->generation);
}

static bg_status share_rows(const bg_writing *writing, bg_stored_rows rows, bool *shared,
                            bg_error *error)
{
    const saver *save = (const saver *)writing;
    rows.name = save->path;
    rows.runtime = writing->runtime;
    rows.path = bg_output_draft(writing->output);
    *shared = rows.path != NULL;
    if (!*shared)
        return BG_OK;
    BG_TRY(bg_output_sync(writing->output, error));
    return save->world->board->methods->move_rows(save->world->board, &rows, error);
}

/* Listed cells give the same bytes under every engine, and a snapshot that any version opens. So a
 * tree is written as one only where that matters: in a checkpoint, as a macrocell file unless it is
 * small, and if it cannot be listed or is too near the end of the plane for tiles. */
static bg_status choose_tree(bg_world *world, const bg_saving *how, bg_tree **tree, bg_error *error)
{
    enum { FEW_LEAVES = 1 << 15 };
    const uint64_t most =
        how->format == &bg_macrocell_format ? FEW_LEAVES : BG_QUICKLY_LISTED_LEAVES;
    bool lists = !how->format->has_tree;
    if (!lists && !how->state && !(world->board->tree && bg_is_far_out(world->board->tree)))
        BG_TRY(bg_can_list(world, most, &lists, error));
    *tree = lists ? NULL : world->board->tree;
    return BG_OK;
}

bg_status bg_write_world(bg_world *world, const bg_saving *how, bg_error *error)
{
    const bg_rule spelt =
        bg_is_run_by_golly(how->format) ? bg_rule_for_golly(&world->setup.rule) : world->setup.rule;
    char rule[sizeof world->rule_name + sizeof world->topology_name];
    snprintf(rule, sizeof rule, "%s%s%s", bg_rule_format(&spelt).text,
             world->topology_name.text[0] ? ":" : "", world->topology_name.text);
    const bg_topology *topology = &world->setup.topology;
    bg_board *board = world->board;
    bg_rect box = bg_topology_area(topology);
    uint64_t population = 0;
    bg_status status = board->methods->population(board, &population, error);
    if (status == BG_OK && !(how->format->ignores_box && bg_is_finite(topology)))
        status = board->methods->bounds(board, &box, error);
    const bg_rect frame = frame_around(&box, topology);
    if (status == BG_OK)
        status = bg_check_raster(how->format, &frame, population, how->runtime, error);
    bg_tree *tree = NULL;
    if (status == BG_OK)
        status = choose_tree(world, how, &tree, error);
    if (status != BG_OK)
        return bg_output_finish(how->output, status, error);
    const saver save = {
        .writing = {.output = how->output,
                    .runtime = how->runtime,
                    .rule = rule,
                    .states = bg_states_of(&spelt),
                    .extra_planes = bg_extra_planes_of(&spelt),
                    .generation = world->generation,
                    .population = population,
                    .notes = &world->notes,
                    .box = box,
                    .frame = frame,
                    .send = send_cells,
                    .tree = tree,
                    .state = how->state,
                    .share_rows = board->methods->move_rows ? share_rows : NULL},
        .world = world,
        .path = how->path,
    };
    return bg_output_finish(how->output, how->format->write(&save.writing, error), error);
}

/* Fails if the format could not hold the world after `generations` more. Any step can leave dying
 * cells; without one, it matters only whether there are some now. A pattern that is too large to
 * list is taken to stay so. */
static bg_status check_format(bg_world *world, const bg_format *format, uint64_t generations,
                              bg_error *error)
{
    const bg_topology *board = &world->setup.topology;
    if (format == &bg_mcell_format && !bg_is_unbounded(board) &&
        !(bg_is_finite(board) && bg_is_plain(board)))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "a .mcl file cannot hold the board ':%s'; save as .rle, .mc or .bgs",
                       world->topology_name.text);
    bool can_hold = true;
    if (!format->has_tree && world->board->tree)
        BG_TRY(bg_can_list(world, bg_most_listed_leaves(&world->runtime), &can_hold, error));
    if (!can_hold)
        return BG_FAIL(error, BG_ERROR_LIMIT,
                       "the pattern has too many cells to list in a .%s file; save as .mc or .bgs",
                       format->extension);
    if (format->has_states || bg_states_of(&world->setup.rule) == 2)
        return BG_OK;
    if (generations == 0) {
        bg_full_count counts[2]; /* of all the cells, and of the live ones */
        BG_TRY(bg_world_count_fully(world, counts, 2, error));
        if (counts[0].low == counts[1].low && counts[0].high == counts[1].high)
            return BG_OK;
    }
    return BG_FAIL(
        error, BG_ERROR_ARGUMENT,
        "a .%s file holds only dead and live cells, and the rule has %u states; save as one of "
        ".rle .mc .npy .bgs",
        format->extension, bg_states_of(&world->setup.rule));
}

bg_status bg_world_save(bg_world *world, const char *path, const char *format_name, bg_error *error)
{
    bg_saving how = {.path = path, .runtime = bg_world_runtime(world)};
    bool gzip;
    BG_TRY(bg_format_choose(path, format_name, &how.format, &gzip, error));
    BG_TRY(check_format(world, how.format, 0, error));
    BG_TRY(bg_output_open(path, gzip, &how.output, error));
    BG_TRY(bg_write_world(world, &how, error));
    warn_of_losses(world, how.format, path);
    return BG_OK;
}

bg_status bg_world_write(bg_world *world, const char *format_name,
                         bool (*take)(void *context, const void *bytes, size_t count),
                         void *context, bg_error *error)
{
    if (!take)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "there is no callback to take the bytes");
    bg_saving how = {.path = "the pattern", .runtime = bg_world_runtime(world)};
    bool gzip;
    BG_TRY(bg_format_choose("-", format_name, &how.format, &gzip, error));
    BG_TRY(check_format(world, how.format, 0, error));
    BG_TRY(bg_output_open_sink((bg_byte_sink){take, context}, gzip, &how.output, error));
    BG_TRY(bg_write_world(world, &how, error));
    warn_of_losses(world, how.format, how.path);
    return BG_OK;
}

/* Life spreads by at most the range in a generation, unless it comes from nothing as with B0. And a
 * board that is not held whole already has at best a bit of the memory for each live cell. */
static uint64_t largest_population(bg_world *world, uint64_t population, uint64_t generations)
{
    const uint64_t side = bg_add_saturating(
        bg_multiply_saturating(2 * bg_range_of(&world->setup.rule), generations), 1);
    const uint64_t reached =
        generations > 0 && bg_has_b0(&world->setup.rule)
            ? UINT64_MAX
            : bg_multiply_saturating(population, bg_multiply_saturating(side, side));
    if (world->board->engine->steps_every_cell)
        return reached;
    return bg_min(reached, bg_multiply_saturating(8, bg_world_runtime(world)->max_memory));
}

bg_status bg_foresee_save(bg_world *world, const char *format_name, uint64_t generations,
                          bg_error *error)
{
    const bg_format *format;
    bool gzip;
    BG_TRY(bg_format_choose("", format_name, &format, &gzip, error));
    BG_TRY(check_format(world, format, generations, error));
    const bg_rect least = frame_around(&(bg_rect){0}, &world->setup.topology);
    const uint64_t needed = bg_least_raster_population(format, &least);
    const uint64_t population = needed ? bg_world_population(world) : 0;
    const bool can_grow_enough = largest_population(world, population, generations) >= needed;
    BG_TRY(bg_check_raster(format, &least, can_grow_enough ? needed : population,
                           bg_world_runtime(world), error));
    if (population < needed)
        bg_warn(&world->runtime,
                "a .%s file of this board will be refused unless the pattern grows to %s cells; "
                ".rle, .lif and .mc have no such limit",
                format->extension, bg_describe_count(needed).text);
    return BG_OK;
}

bg_status bg_world_check_save(const char *path, const char *format_name, bg_error *error)
{
    const bg_format *format;
    bool gzip;
    BG_TRY(bg_format_choose(path, format_name, &format, &gzip, error));
    return bg_target_check(path, error);
}
