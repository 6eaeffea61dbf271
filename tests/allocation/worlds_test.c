/* Worlds, when memory runs out. */
#include "allocation/trials.h"

#include "base/error.h"
#include "support/loading.h"

#include <string.h>

static const char *const formats[] = {"rle", "rle.gz", "cells", "lif", "mc", "pbm", "npy", "bgs"};

#define BOARD(...)                                                                                 \
    {                                                                                              \
        .struct_size = sizeof(bg_world_options), __VA_ARGS__                                       \
    }
static const bg_randomness chance = {sizeof chance, .synchrony = 0.9, .noise = 1e-3};
static const bg_world_options boards[] = {
    BOARD(.rule = "B3/S23"),
    BOARD(.rule = "B3/S23:T300,200", .engine = BG_ENGINE_DENSE),
    BOARD(.rule = "B3/S23:K300*,200", .engine = BG_ENGINE_DENSE),
    BOARD(.rule = "B1/S:T400+7,300", .engine = BG_ENGINE_TILES),
    BOARD(.rule = "B03/S23"),
    BOARD(.rule = "345/2/4"),
    BOARD(.rule = "345/2/20:T300,200", .engine = BG_ENGINE_DENSE),
    BOARD(.rule = "Bosco"),
    BOARD(.rule = "B3/S23:T300,200", .randomness = &chance),
    BOARD(.rule = "R2,C3,S5-9,B7-8:T300,200", .randomness = &chance),
    BOARD(.rule = "R2,C5,M0,S3..7,B3..4,NN:T300,200"),
};

static bg_status make_soup(trial *self)
{
    const bg_random_fill fill =
        SIZED(bg_random_fill, .density = 0.4, .seed = 1, .width = 260, .height = 130);
    const bg_status status =
        bg_world_create_random(&fill, self->subject, &self->runtime, &self->world, &self->error);
    return given_if_ok(status, self->world);
}

static void on_each_board(const char *name, trial plan)
{
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        plan.name = text_of("%s %s", name, boards[i].rule);
        plan.subject = &boards[i];
        fail_each_allocation(plan);
    }
}

static bg_status make_census_soup(trial *self)
{
    const bg_status status = bg_world_create_soup(&SIZED(bg_census_options, .symmetry = "D8_1"),
                                                  &self->runtime, &self->world, &self->error);
    return given_if_ok(status, self->world);
}

static void making_and_copying(void **state)
{
    (void)state;
    on_each_board("filling", (trial){.call = make_soup});
    on_each_board("copying", (trial){.prepare = make_soup, .call = copy_world});
    fail_each_allocation((trial){"a census's soup", .call = make_census_soup});
}

static bg_status step_to(trial *self, uint64_t generation)
{
    return bg_world_step(self->world, generation - info_of(self->world).generation, &self->error);
}

static bg_status step(trial *self)
{
    return step_to(self, 161);
}

static bg_status step_long(trial *self)
{
    return step_to(self, 400);
}

/* Only a long run is worth a move to tiles. */
static bg_status step_very_long(trial *self)
{
    return step_to(self, 4400);
}

static bg_status make_thin_soup(trial *self)
{
    return bg_world_create_random(&SIZED(bg_random_fill, .density = 0.03, .seed = 1),
                                  &SIZED(bg_world_options, .rule = "B3/S23:T1024,512"),
                                  &self->runtime, &self->world, &self->error);
}

static bg_status make_acorn(trial *self)
{
    return bg_world_load(&SIZED(bg_pattern, .name = "acorn"), self->subject, &self->runtime,
                         &self->world, &self->error);
}

static void stepping(void **state)
{
    (void)state;
    const trial plans[] = {
        {"growing tiles", make_acorn, step, .subject = &SIZED(bg_world_options, .rule = "B1/S")},
        {"tiles on a torus", make_acorn, step,
         .subject = &SIZED(bg_world_options, .rule = "B1/S:T400+7,400", .engine = BG_ENGINE_TILES)},
        {"tiles with B0", make_acorn, step,
         .subject = &SIZED(bg_world_options, .rule = "B012345678/S01234568")},
        {"tiles with dying cells", make_acorn, step,
         .subject = &SIZED(bg_world_options, .rule = "B1/S/5")},
        {"growing blocks", make_acorn, step,
         .subject = &SIZED(bg_world_options, .rule = "R2,C4,M0,S2..3,B1..1,NM")},
        {"blocks on a torus", make_acorn, step,
         .subject = &SIZED(bg_world_options, .rule = "R3,C0,M0,S2..3,B1..2,NC:T600,300")},
        {"from tiles to dense", make_acorn, step_long,
         .subject = &SIZED(bg_world_options, .rule = "B1/S:T1024,512")},
        {"from dense to tiles", make_thin_soup, .call = step_very_long},
    };
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        trial plan = plans[i];
        plan.keeps_progress = true;
        fail_each_allocation(plan);
    }
}

static bg_status make_and_step(trial *self)
{
    bg_world *world = NULL;
    BG_TRY(bg_world_create_random(&SIZED(bg_random_fill, .density = 0.4), self->subject,
                                  &self->runtime, &world, &self->error));
    const bg_status status = bg_world_step(world, 100, &self->error);
    if (status == BG_OK)
        note_world(self, world);
    bg_world_free(world);
    return status;
}

/* A narrow board is folded, and a low one is shared out in panels. */
static void boards_of_extreme_shapes(void **state)
{
    (void)state;
    static const bg_world_options shapes[] = {
        BOARD(.rule = "B3/S23:T40,600", .engine = BG_ENGINE_DENSE),
        BOARD(.rule = "B3/S23:T131072,8", .engine = BG_ENGINE_DENSE)};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        fail_each_allocation(
            (trial){shapes[i].rule, NULL, make_and_step, &shapes[i], .threads = 2});
}

static bool note_span(void *self, const bg_span *span)
{
    NOTE(self, (uint64_t)span->x, (uint64_t)span->y);
    note_bytes(self, span->words, span->count * sizeof *span->words);
    return true;
}

static bg_status read_cells(trial *self)
{
    enum { SIDE = 64 };
    uint64_t words[SIDE];
    uint8_t counts[SIDE * SIDE];
    BG_TRY(bg_world_visit(self->world, NULL, note_span, self, &self->error));
    BG_TRY(bg_world_get_cells(self->world, &(bg_rect){-9, -9, SIDE, SIDE}, words, 1, &self->error));
    BG_TRY(bg_count_neighbours(words, 1, SIDE, SIDE, true, &self->runtime, counts, &self->error));
    note_bytes(self, counts, sizeof counts);
    return BG_OK;
}

static bg_status add_cells(trial *self)
{
    static uint64_t column[3000];
    for (size_t i = 0; i < COUNT_OF(column); i++)
        column[i] = i;
    return bg_world_add_cells(self->world, &(bg_rect){5, 5, 64, COUNT_OF(column)}, column, 1,
                              &self->error);
}

static bg_status pass_states(trial *self)
{
    static const bg_rect column = {5, 5, 1, 9000};
    uint8_t states[9000];
    bg_full_count counts[3];
    for (size_t i = 0; i < sizeof states; i++)
        states[i] = i % 3;
    BG_TRY(bg_world_set_states(self->world, &column, states, 1, &self->error));
    BG_TRY(bg_world_get_states(self->world, &column, states, 1, &self->error));
    BG_TRY(bg_world_count_fully(self->world, counts, COUNT_OF(counts), &self->error));
    note_bytes(self, states, sizeof states);
    note_bytes(self, counts, sizeof counts);
    return BG_OK;
}

static bg_status draw(trial *self)
{
    uint8_t pixels[10 * 5];
    const bg_picture_options options =
        SIZED(bg_picture_options, .area = &(bg_rect){-50, -25, 100, 50}, .cells_per_square = 10,
              .pixels = pixels, .pixel_capacity = sizeof pixels);
    BG_TRY(bg_world_draw(self->world, &options, &self->runtime, NULL, &self->error));
    note_bytes(self, pixels, sizeof pixels);
    return BG_OK;
}

static void moving_cells(void **state)
{
    (void)state;
    on_each_board("reading", (trial){.prepare = make_soup, .call = read_cells});
    on_each_board("drawing", (trial){.prepare = make_soup, .call = draw});
    fail_each_allocation((trial){"adding", make_acorn, add_cells, .keeps_progress = true});
    static const bg_world_options decaying[] = {BOARD(.rule = "/2/3"),
                                                BOARD(.rule = "R2,C3,S2,B3")};
    for (size_t i = 0; i < COUNT_OF(decaying); i++)
        fail_each_allocation((trial){decaying[i].rule, make_acorn, pass_states, &decaying[i],
                                     .keeps_progress = true});
}

static bg_status load(trial *self)
{
    const bg_status status = bg_world_load(&SIZED(bg_pattern, .name = self->name), self->subject,
                                           &self->runtime, &self->world, &self->error);
    return given_if_ok(status, self->world);
}

static void loading(void **state)
{
    (void)state;
    static const char *const seeds[] = {"blocks.lif", "points.lif", "plain.pbm", "columns.npy",
                                        "matrix.csv", "matrix.txt", "wide.rle",  "glider.rle.gz"};
    const char *names[COUNT_OF(formats) + COUNT_OF(seeds) + 1] = {"xq4_153"};
    bg_world *world = world_from_file("gosper-gun", NULL);
    step_world(world, 300);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        save_world(world, names[1 + i] = text_of("in.%s", formats[i]));
    for (size_t i = 0; i < COUNT_OF(seeds); i++)
        names[1 + COUNT_OF(formats) + i] = data_path(text_of("seeds/pattern/%s", seeds[i]));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (size_t board = 0; board < 2; board++)
            fail_each_allocation((trial){names[i], .call = load, .subject = &boards[board]});
    write_file("long.rle", "x = 0, y = 0\n5000o$5000o!");
    fail_each_allocation((trial){"long.rle", .call = load});
}

/* Over a file that is there already, which a failure must leave alone. */
static bg_status make_world_and_file(trial *self)
{
    BG_TRY(make_acorn(self));
    BG_TRY(bg_world_save(self->world, self->name, "rle", &self->error));
    return step_to(self, 500);
}

static bg_status save(trial *self)
{
    BG_TRY(bg_world_check_save(self->name, NULL, &self->error));
    return bg_world_save(self->world, self->name, NULL, &self->error);
}

/* A macrocell writer that is short of memory may repeat nodes, so its file is known by its cells.
 */
static bg_status save_many_nodes(trial *self)
{
    bg_world *back;
    BG_TRY(save(self));
    BG_TRY(bg_world_load(&SIZED(bg_pattern, .name = self->name), NULL, &self->runtime, &back,
                         &self->error));
    note_world(self, back);
    bg_world_free(back);
    return BG_OK;
}

static bool note_piece(void *self, const void *bytes, size_t count)
{
    note_bytes(self, bytes, count);
    return true;
}

static bg_status write_to_memory(trial *self)
{
    return bg_world_write(self->world, self->name, note_piece, self, &self->error);
}

static void saving(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        for (size_t board = 0; board < 2; board++)
            fail_each_allocation((trial){text_of("out.%s", formats[i]), make_world_and_file, save,
                                         .subject = &boards[board]});
    fail_each_allocation((trial){"rle", make_acorn, .call = write_to_memory});
    fail_each_allocation((trial){"bgs", make_soup, write_to_memory, .subject = &boards[1]});
    fail_each_allocation((trial){"out.mc", make_soup, save_many_nodes, .keeps_progress = true});
}

static void files_with_dying_cells(void **state)
{
    (void)state;
    static const char *const kinds[] = {"rle", "mc", "mcl", "npy", "bgs"};
    static const bg_world_options board = BOARD(.rule = "12/2/5:T70,40");
    bg_world *world = world_from_file("acorn", &board);
    step_world(world, 30);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *name = text_of("in.%s", kinds[i]);
        save_world(world, name);
        fail_each_allocation((trial){name, .call = load, .subject = &board});
        const bool is_tree = strcmp(kinds[i], "mc") == 0;
        fail_each_allocation((trial){text_of("out.%s", kinds[i]), make_world_and_file,
                                     is_tree ? save_many_nodes : save, &board,
                                     .keeps_progress = is_tree});
    }
}

static bg_status identify(trial *self)
{
    bg_identity *found = NULL;
    const bg_status status = bg_identify(self->world, 2000, &found, &self->error);
    BG_TRY(given_if_ok(status, found));
    NOTE(self, found->kind, found->period, found->lifespan, found->final_population);
    note_text(self, found->apgcode ? found->apgcode : "");
    for (size_t i = 0; i < found->object_count; i++) {
        note_text(self, found->objects[i].code);
        NOTE(self, found->objects[i].count);
    }
    bg_identity_free(found);
    return BG_OK;
}

static void identifying(void **state)
{
    (void)state;
    static const char *const names[] = {"lwss",      "pulsar.rle", "diehard",   "b.rle",   "xs8_rr",
                                        "brain.rle", "range.rle",  "torus.rle", "edge.rle"};
    /* With a lone cell, so that it is ash to be split, and not one object. */
    write_file("pulsar.rle", "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$"
                             "o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o9$o!");
    write_file("b.rle", "ob2o$3o$bo!"); /* It settles soon, and sends out gliders. */
    write_file("brain.rle", "x = 3, y = 2, rule = /2/3\nobo$o!");
    write_file("range.rle", "x = 2, y = 2, rule = R2,C3,S2-3,B3,NN\n2o$o9$o!");
    write_file("torus.rle", "x = 16, y = 16, rule = B3/S23:T16,16\nbo6b2o$2bo5b2o$3o!");
    write_file("edge.rle", "x = 9, y = 9, rule = B3/S23:P9,9\nb4ob2o$bo2bob2o!");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        fail_each_allocation((trial){names[i], load, .call = identify});
#ifndef SANITIZED /* It would take a minute there. */
    write_file("engine.rle", "6bo$4bob2o$4bobo$4bo$2bo$obo!");
    fail_each_allocation((trial){"engine.rle", load, .call = identify});
#endif
}

static bg_status describe_rule(trial *self)
{
    bg_rule_info *info = NULL;
    const bg_status status = bg_rule_describe("HighLife", &self->runtime, &info, &self->error);
    BG_TRY(given_if_ok(status, info));
    note_text(self, info->rule);
    bg_rule_info_free(info);
    return bg_census_check_haul("HighLife", &self->error);
}

static bg_status list_rules(trial *self)
{
    bg_rule_list *list = NULL;
    const bg_status status =
        bg_list_rules("B3/S..B345/S012345678", NULL, &self->runtime, &list, &self->error);
    BG_TRY(given_if_ok(status, list));
    note_text(self, list->rules[list->count - 1]);
    bg_rule_list_free(list);
    return BG_OK;
}

static void describing_and_listing_rules(void **state)
{
    (void)state;
    fail_each_allocation((trial){"describing a rule", .call = describe_rule});
    fail_each_allocation((trial){"listing rules", .call = list_rules});
}

static bg_status step_stack(trial *self)
{
    uint8_t cells[3 * 64] = {[9] = 1, [10] = 1, [11] = 1, [130] = 1};
    BG_TRY(bg_step_stack(&SIZED(bg_stack_options, 3, 8, 8, self->name, .generations = 3), cells,
                         &self->runtime, cells, &self->error));
    note_bytes(self, cells, sizeof cells);
    return BG_OK;
}

static void stepping_a_stack(void **state)
{
    (void)state;
    fail_each_allocation((trial){"B3/S2-i34q", .call = step_stack});
    fail_each_allocation((trial){"R2,C3,S2-3,B3,NN", .call = step_stack});
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(making_and_copying),
                                       TEST(stepping),
                                       TEST(boards_of_extreme_shapes),
                                       TEST(moving_cells),
                                       TEST(loading),
                                       TEST(saving),
                                       TEST(files_with_dying_cells),
                                       TEST(identifying),
                                       TEST(stepping_a_stack),
                                       TEST(describing_and_listing_rules)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
