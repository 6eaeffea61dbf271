/* A world: a board of cells, the rule it follows and the generation it has reached.
 *
 * A cell's state is 0 if it is dead and 1 if it is alive. Some rules have further states, for cells
 * that are dying. The calls that pass a bit for each cell see only state 1 as alive. */
#ifndef BITGRID_WORLD_H
#define BITGRID_WORLD_H

#include <bitgrid/cells.h>
#include <bitgrid/runtime.h>

typedef struct bg_world bg_world;

typedef enum bg_edges {
    BG_EDGES_DEFAULT = 0, /* as the rule's suffix says, or else wrapped */
    BG_EDGES_WRAP = 1,
    BG_EDGES_DEAD = 2
} bg_edges;

typedef enum bg_engine {
    BG_ENGINE_AUTO = 0,
    BG_ENGINE_DENSE = 1, /* steps every cell of a bounded board */
    BG_ENGINE_TILES = 2, /* steps only where something changes */
    BG_ENGINE_RANGE = 3, /* for Larger than Life, which the others do not run */
    BG_ENGINE_HASH = 4   /* HashLife: for patterns that repeat themselves, on the unbounded plane */
} bg_engine;

/* "auto", "dense", "tiles", "range" or "hash", as a static string; NULL past the last. Any thread
 * may call it. */
BG_API const char *bg_engine_name(bg_engine engine);

/* Chance in a world's steps. A cell's draws depend only on the seed, the generation and its place
 * on the board, and what they are never changes. A probability is 0, or from 1e-15 to 1. */
typedef struct bg_randomness {
    size_t struct_size;
    /* In each generation a cell follows the rule with this probability, and otherwise stays as it
     * is. It has no default, so give 1 for noise alone. */
    double synchrony;
    /* Then each cell flips with this probability: from state 0 to 1, and from any other to 0. */
    double noise;
    uint64_t seed;
} bg_randomness;

typedef struct bg_world_options {
    size_t struct_size;
    /* Such as "B36/S23" or "23/3:T64,64". Default: the file's, or "B3/S23". */
    const char *rule;
    /* A bounded board, up to 2,000,000,000 a side. Default: as the rule's suffix says. */
    uint64_t width, height;
    bg_edges edges;
    bg_engine engine;
    /* May be NULL. It needs a finite board, and the dense or the range engine. No file holds it. */
    const bg_randomness *randomness;
} bg_world_options;

typedef struct bg_random_fill {
    size_t struct_size;
    /* The chance that a cell lives. It is rounded to a multiple of 2^-16. */
    double density;
    uint64_t seed;
    /* The centred area to fill. Default: the whole of a bounded board. */
    uint64_t width, height;
} bg_random_fill;

typedef struct bg_world_info {
    size_t struct_size;
    /* Canonical, such as "B3/S23" and "T64,64" ("" if unbounded). They last as long as the world.
     */
    const char *rule, *topology;
    uint64_t width, height; /* 0 where unbounded */
    uint64_t generation;
    /* Generations that the dense engine has computed; each updated every cell of the board. */
    uint64_t dense_generations;
    /* The one that holds the cells now. If the caller's struct ends before `states`, as in the
     * first release, BG_ENGINE_TILES stands for the engines that came later too. */
    bg_engine engine;
    bg_isa isa;
    uint64_t threads; /* how many the engine has put to work */
    uint64_t states;  /* that a cell can have, counting 0: from 2 to 256 */
} bg_world_info;

typedef struct bg_world_summary {
    size_t struct_size;
    uint64_t population;  /* the cells in any state but 0, up to UINT64_MAX */
    bg_rect bounding_box; /* round those; all zero if there are none */
    /* The sum, modulo 2^64, of XXH3-64 over the 24 little-endian bytes (y, floor(x / 64), word) of
     * each word that has a live cell. Dying cells add the same for the words of bit n of their
     * states less 1, hashed with the seed n + 1. Equal boards have equal digests. */
    uint64_t digest;
    /* 1 if the hash engine holds far too many cells to go through, so that `digest` is just 0. */
    uint64_t lacks_digest;
} bg_world_summary;

/* A number of cells, which may be as large as 2^124: low + high * 2^64. This struct never grows. */
typedef struct bg_full_count {
    uint64_t low, high;
    char text[40]; /* in decimal */
} bg_full_count;

/* Makes an empty world, which the caller frees with bg_world_free. The world copies `runtime` and
 * uses it in every later call, so the callbacks' context must outlive the world. A board too large
 * for the memory allowed is refused before it is allocated. */
BG_API bg_status bg_world_create(const bg_world_options *options, const bg_runtime *runtime,
                                 bg_world **world, bg_error *error);

/* The same, with random cells. What a seed gives never changes. */
BG_API bg_status bg_world_create_random(const bg_random_fill *fill, const bg_world_options *options,
                                        const bg_runtime *runtime, bg_world **world,
                                        bg_error *error);

/* Fails as bg_world_create would for wrong options or too little memory, but allocates nothing. Any
 * thread may call it. */
BG_API bg_status bg_world_check(const bg_world_options *options, const bg_runtime *runtime,
                                bg_error *error);

/* Makes a second world with the same cells, board, rule, generation and runtime, but without the
 * name and comments of the file that the first came from. Each may use the runtime's memory. */
BG_API bg_status bg_world_copy(bg_world *world, bg_world **copy, bg_error *error);

/* Accepts NULL. */
BG_API void bg_world_free(bg_world *world);

/* Brings to life the cells of `area` whose bits are set. Row r starts at words[r * stride]; bits
 * past the area's width are ignored. Fails with BG_ERROR_OUTSIDE unless the area is on the board.
 * A call that runs out of memory leaves part of the cells added. */
BG_API bg_status bg_world_add_cells(bg_world *world, const bg_rect *area, const uint64_t *words,
                                    size_t stride, bg_error *error);

/* Copies `area` into the caller's `words`, laid out as above. Cells off the board read as dead. */
BG_API bg_status bg_world_get_cells(bg_world *world, const bg_rect *area, uint64_t *words,
                                    size_t stride, bg_error *error);

/* Gives each cell of `area` the state in its byte, 0 included. Row r starts at states[r * stride].
 * Fails with BG_ERROR_OUTSIDE unless the area is on the board, and with BG_ERROR_ARGUMENT for a
 * state that the rule lacks. A call that runs out of memory leaves part of the cells changed. */
BG_API bg_status bg_world_set_states(bg_world *world, const bg_rect *area, const uint8_t *states,
                                     size_t stride, bg_error *error);

/* Gives one cell a state: 1 brings it to life, and 0 clears it. Fails as bg_world_set_states does.
 */
BG_API bg_status bg_world_set_cell(bg_world *world, int64_t x, int64_t y, uint8_t state,
                                   bg_error *error);

/* The same, with state 1 for a cell in state 0, and 0 for a cell in any other. */
BG_API bg_status bg_world_flip_cell(bg_world *world, int64_t x, int64_t y, bg_error *error);

/* Copies the states in `area` into the caller's bytes, laid out as for bg_world_set_states. Cells
 * off the board read as 0. */
BG_API bg_status bg_world_get_states(bg_world *world, const bg_rect *area, uint8_t *states,
                                     size_t stride, bg_error *error);

/* Hands `take` the live cells in `area`, or everywhere if that is NULL, from top to bottom and from
 * left to right, with no copy of the board. A span's x is a multiple of 64; it may reach outside
 * the area, and is borrowed for the length of the callback. Returning false ends the call with
 * BG_CANCELLED. */
BG_API bg_status bg_world_visit(bg_world *world, const bg_rect *area,
                                bool (*take)(void *context, const bg_span *span), void *context,
                                bg_error *error);

/* Advances the world. If the call is cancelled or fails, the world is whole and stands at the
 * generation that bg_world_describe gives. */
BG_API bg_status bg_world_step(bg_world *world, uint64_t generations, bg_error *error);

/* Counts the cells in any state but 0, up to UINT64_MAX: several times cheaper than
 * bg_world_summarize. */
BG_API uint64_t bg_world_population(bg_world *world);

/* Counts with no such limit, and by state. Of the caller's `length` counts, sets counts[0] to the
 * population, and each further counts[s] to the number of cells in state s. Fails with
 * BG_ERROR_ARGUMENT unless `length` is from 1 to 256, and with BG_ERROR_MEMORY. */
BG_API bg_status bg_world_count_fully(bg_world *world, bg_full_count *counts, size_t length,
                                      bg_error *error);

/* The summary's `bounding_box`, without the cost of its digest. */
BG_API bg_rect bg_world_bounds(bg_world *world);

/* These two fill in as much of the struct as the caller's `struct_size` covers, and cannot fail. */
BG_API void bg_world_describe(const bg_world *world, bg_world_info *info);
BG_API void bg_world_summarize(bg_world *world, bg_world_summary *summary);

#endif
