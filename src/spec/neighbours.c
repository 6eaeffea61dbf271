#include "spec/neighbours.h"

#include "base/geometry.h"
#include "base/memory.h"
#include "base/runtime.h"

#include <bitgrid/files.h>
#include <bitgrid/neighbours.h>

#include <inttypes.h>
#include <stdio.h>

typedef struct matrix {
    uint64_t width, height;
    uint8_t *values;
} matrix;

static int label_length(uint64_t number)
{
    return snprintf(NULL, 0, "[,%" PRIu64 "]", number);
}

static bg_status print_matrix(const matrix *table, bool aligned, printout *output, bg_error *error)
{
    /* R leaves room for the label of one more row, so 9 rows have the margin of 10. */
    const int margin = aligned ? label_length(table->height + 1) : 0;
    print_format(output, "%*s", margin, "");
    for (uint64_t x = 1; x <= table->width; x++)
        print_format(output, "%s[,%" PRIu64 "]", x > 1 || aligned ? " " : "", x);
    for (uint64_t y = 1; y <= table->height; y++) {
        print_format(output, "\n%*s[%" PRIu64 ",]", aligned ? margin - label_length(y) : 0, "", y);
        for (uint64_t x = 1; x <= table->width; x++) {
            const char cell[] = {' ', (char)('0' + table->values[(y - 1) * table->width + x - 1])};
            if (aligned)
                print_format(output, "%*s", label_length(x) - 1, "");
            print_bytes(output, cell, sizeof cell);
        }
        BG_TRY(printout_status(output, error));
    }
    print_string(output, "\n");
    return BG_OK;
}

static bg_status find_values(bg_world *world, bool state, const bg_runtime *runtime,
                             uint64_t *words, const matrix *table, bg_error *error)
{
    const uint64_t width = table->width, height = table->height, stride = bg_divide_up(width, 64);
    const bg_rect whole = bg_centred(width, height);
    BG_TRY(bg_world_get_cells(world, &whole, words, stride, error));
    if (!state)
        return bg_count_neighbours(words, stride, width, height, false, runtime, table->values,
                                   error);
    for (uint64_t y = 0; y < height; y++)
        for (uint64_t x = 0; x < width; x++)
            table->values[y * width + x] = words[y * stride + x / 64] >> x % 64 & 1;
    return BG_OK;
}

static bg_status print_values(bg_world *world, const neighbours_request *request,
                              const bg_runtime *runtime, printout *output, bg_error *error)
{
    bg_world_info info = {.struct_size = sizeof info};
    bg_world_describe(world, &info);
    const matrix table = {info.width, info.height, bg_allocate_aligned(info.width, info.height)};
    uint64_t *words =
        bg_allocate_aligned(bg_divide_up(info.width, 64) * info.height, sizeof *words);
    bg_status status = table.values && words
                           ? find_values(world, request->state, runtime, words, &table, error)
                           : BG_FAIL_MEMORY(error);
    if (status == BG_OK)
        status = print_matrix(&table, request->aligned, output, error);
    free(words);
    free(table.values);
    return status;
}

static bg_status print_world(bg_world *world, const neighbours_request *request,
                             const bg_runtime *given, printout *output, bg_error *error)
{
    static const neighbours_request state = {.state = true};
    bg_runtime runtime;
    bg_world_info info = {.struct_size = sizeof info};
    bg_world_describe(world, &info);
    BG_TRY(bg_runtime_resolve(&runtime, given, error));
    BG_TRY(bg_check_memory(&runtime, info.width * info.height / 4 * 5, "the matrix", error));
    BG_TRY(bg_world_step(world, request->generations, error));
    if (request->state_copy)
        BG_TRY(print_values(world, &state, &runtime, request->state_copy, error));
    return print_values(world, request, &runtime, output, error);
}

static bg_status load_matrix(const neighbours_request *request, const bg_runtime *runtime,
                             bg_world **world, bg_error *error)
{
    enum { TUTORIAL_SIDE = 11 };
    static const char tutorial[] = "x = 11, y = 11\n$4b6o$4b6o$4b6o$4b6o$4b6o!";
    bg_world_options options = {
        .struct_size = sizeof options, .rule = "B3/S23", .edges = BG_EDGES_DEAD};
    if (request->is_random) {
        const bg_random_fill fill = {
            .struct_size = sizeof fill, .density = request->density, .seed = request->seed};
        options.width = options.height = TUTORIAL_SIDE;
        return bg_world_create_random(&fill, &options, runtime, world, error);
    }
    const bg_pattern pattern = {.struct_size = sizeof pattern,
                                .name = request->path,
                                .bytes = request->path ? NULL : tutorial,
                                .byte_count = sizeof tutorial - 1,
                                .own_size = 1};
    return bg_world_load(&pattern, &options, runtime, world, error);
}

bg_status print_neighbours(const neighbours_request *request, const bg_runtime *runtime,
                           printout *output, bg_error *error)
{
    bg_world *world;
    BG_TRY(load_matrix(request, runtime, &world, error));
    const bg_status status = print_world(world, request, runtime, output, error);
    bg_world_free(world);
    return status;
}
