/* Pictures of Minesweeper, read back cell by cell. */
#include "support/pictures.h"
#include "support/program.h"

#include "render/mines/cell_faces.h"

#include <string.h>

/* For boards of up to ten rows, drawn with --scale 20. */
enum { SIDE = 20, LEFT = 25, TOP = 24, INSET = 2 };

/* Whether the cell has this face, but for its edge, where a frame may be. */
static bool has_face(const picture *found, size_t row, size_t column, uint8_t face)
{
    uint8_t tile[SIDE][SIDE];
    const uint8_t *corner =
        found->pixels + (TOP + row * SIDE) * found->width + LEFT + column * SIDE;
    draw_face(face, SIDE, tile[0]);
    for (size_t y = INSET; y < SIDE - INSET; y++)
        for (size_t x = INSET; x < SIDE - INSET; x++)
            if (memcmp(found->colours[corner[y * found->width + x]], found->colours[tile[y][x]],
                       3) != 0)
                return false;
    return true;
}

/* A digit is open, and a letter from a is a covered number from 0; ! is the mine that was hit, v is
 * safe and h is a half. `marked` is the index of the cell with a frame, or -1. */
static void expect_board(const picture *found, size_t width, const char *cells, int marked)
{
    assert_int_equal(found->width, LEFT + width * SIDE + TOP);
    assert_int_equal(found->height, TOP + strlen(cells) / width * SIDE + TOP);
    for (size_t i = 0; cells[i]; i++) {
        const char c = cells[i];
        const int face = c == '*'   ? FACE_MINE
                         : c == '!' ? FACE_HIT_MINE
                         : c == 'v' ? FACE_SAFE
                         : c == 'h' ? FACE_PER_CENT + 50
                         : c >= 'a' ? FACE_COVERED + c - 'a'
                                    : FACE_OPEN + c - '0';
        const size_t row = i / width, column = i % width;
        if (!has_face(found, row, column, (uint8_t)face))
            fail_test("cell %zu is not the %c of %s", i, c, cells);
        const size_t edge = (TOP + row * SIDE) * found->width + LEFT + column * SIDE + SIDE / 2;
        assert_int_equal(found->pixels[edge] == marker_pixel(), (int)i == marked);
    }
}

static void every_face_looks_different(void **state)
{
    (void)state;
    enum { SMALL = 16 };
    static uint8_t tiles[FACES][SMALL * SMALL];
    for (size_t face = 0; face < FACES; face++) {
        draw_face((uint8_t)face, SMALL, tiles[face]);
        for (size_t other = 0; other < face; other++)
            assert_memory_not_equal(tiles[face], tiles[other], sizeof tiles[0]);
    }
    assert_int_equal(face_of_chance(1e-9), FACE_PER_CENT);
    assert_int_equal(face_of_chance(1 - 1e-9), FACE_PER_CENT + 100);
}

#define BOARD "4x2\nx x x b\nx x x x\n"

/* A board alone, a lost game with a move after its end, and a won one. */
static void write_games(void)
{
    write_file("games", "3\n" BOARD "0\n" BOARD "3\n0 0\n0 3\n1 3\n" BOARD "2\n1 3\n0 0\n");
}

static picture drawn(const char *command)
{
    text_output(run_shell("bitgrid mines %s --scale 20 -o out.png", command));
    return read_png("out.png");
}

static void a_picture_shows_how_the_game_ended(void **state)
{
    (void)state;
    if (!BITGRID_HAS_PNG)
        skip();
    write_games();
    picture found = drawn("show games");
    expect_board(&found, 4, "001*0011", -1);
    found = drawn("show - --game 2 < games");
    expect_board(&found, 4, "001!001b", 3);
    found = drawn("show games --game 3");
    expect_board(&found, 4, "001*0011", 0);
    found = drawn("show games --game 3 --reveal ring");
    expect_board(&found, 4, "00b*00b1", 0);
    write_file("rows", "?1??1?\n");
    found = drawn("odds rows --mines 2");
    expect_board(&found, 6, "h1hh1h", 0);
    write_file("rows", "1??\n");
    found = drawn("odds rows --mines 1 --advise");
    expect_board(&found, 3, "1*v", 2);
}

static void an_animation_has_a_frame_for_each_move(void **state)
{
    (void)state;
    size_t count;
    if (!BITGRID_HAS_GIF)
        skip();
    write_games();
    text_output(run_shell("bitgrid mines show games --game 2 --scale 20 -o out.gif"));
    const picture *frames = read_gif("out.gif", &count);
    assert_int_equal(count, 3);
    expect_board(&frames[0], 4, "aaaaaaaa", -1);
    expect_board(&frames[1], 4, "001a001a", 0);
    expect_board(&frames[2], 4, "001!001b", 3);
}

static void a_large_board_gets_small_cells(void **state)
{
    (void)state;
    if (!BITGRID_HAS_PNG)
        skip();
    text_output(run_shell("bitgrid mines generate --size 4000x3 --mines 900 --play lost -o wide && "
                          "bitgrid mines show wide -o out.png"));
    assert_int_equal(read_png("out.png").width, LEFT + 4000 + TOP);
    expect_error_line(run_shell("bitgrid mines show wide --scale 99 -o out.png"), 1,
                      "smaller --scale");
}

static void the_text_is_a_grid_of_the_same_board(void **state)
{
    (void)state;
    write_games();
    assert_string_equal(text_output(run_shell("bitgrid mines show games")), "001*\n0011\n");
    assert_string_equal(
        text_output(
            run_shell("bitgrid mines generate | bitgrid mines show - | bitgrid mines stats -")),
        text_output(run_shell("bitgrid mines stats --count 1")));
    write_file("grids", "*.\n\n..*\n");
    assert_string_equal(text_output(run_shell("bitgrid mines show grids --game 2")), "01*\n");
    expect_error_line(run_shell("bitgrid mines show games --game 4"), 2,
                      "games: there is no game 4; the last is game 3");
    expect_error_line(run_shell("bitgrid mines show games --game 0"), 2, "board 0 is game 1");
    expect_error_line(run_shell("bitgrid mines show games --scale 9"), 2,
                      "--scale is for a picture");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_face_looks_different),
        TEST(a_picture_shows_how_the_game_ended),
        TEST(an_animation_has_a_frame_for_each_move),
        TEST(a_large_board_gets_small_cells),
        TEST(the_text_is_a_grid_of_the_same_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
