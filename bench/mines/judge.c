/* Judging files of games, beside a plain judge that reads with scanf into a byte array. */
#include "base/machine.h"
#include "base/philox.h"
#include "shell.h"
#include "suite.h"

#include <bitgrid/judge.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_SIDE = 100 };

static uint32_t draw(uint32_t *counter, uint32_t limit)
{
    return bg_philox(1, (bg_philox_block){{(*counter)++}}).x[0] % limit;
}

/* An eighth of the cells are mines, and every move is safe. */
static void write_game(FILE *file, uint32_t side, uint32_t moves, uint32_t *counter)
{
    static bool mines[LONGEST_SIDE * LONGEST_SIDE];
    memset(mines, 0, sizeof mines);
    for (uint32_t placed = 0; placed < side * side / 8;) {
        const uint32_t cell = draw(counter, side * side);
        placed += !mines[cell];
        mines[cell] = true;
    }
    fprintf(file, "%u\n", side);
    for (uint32_t cell = 0; cell < side * side; cell++) {
        putc(mines[cell] ? 'b' : 'x', file);
        putc((cell + 1) % side ? ' ' : '\n', file);
    }
    fprintf(file, "%u\n", moves);
    while (moves > 0) {
        const uint32_t cell = draw(counter, side * side);
        if (!mines[cell] && moves--)
            fprintf(file, "%u %u\n", cell / side, cell % side);
    }
}

static const char *write_games(uint32_t side, uint32_t moves, uint32_t games)
{
    const char *path = scratch_path(text_of("games-%u.txt", side));
    FILE *file = fopen(path, "w");
    if (!file)
        give_up("cannot write the games");
    fprintf(file, "%u\n", games);
    for (uint32_t game = 0, counter = 0; game < games; game++)
        write_game(file, side, moves, &counter);
    fclose(file);
    return path;
}

typedef struct plain_game {
    int side;
    /* With a border, so that no cell needs a check for the edge. */
    char cells[LONGEST_SIDE + 2][LONGEST_SIDE + 2], open[LONGEST_SIDE + 2][LONGEST_SIDE + 2];
} plain_game;

static void play_plainly(plain_game *game, int row, int column)
{
    int mines = 0;
    for (int i = 0; i < 9; i++)
        mines += game->cells[row + i / 3 - 1][column + i % 3 - 1] == 'b';
    game->open[row][column] = 1;
    for (int i = 0; i < 9 && mines == 0; i++)
        game->open[row + i / 3 - 1][column + i % 3 - 1] = 1;
}

/* Returns the empty cells that stay closed. */
static uint64_t judge_plainly(FILE *file, plain_game *game)
{
    int moves = 0, row = 0, column = 0, read = fscanf(file, "%d", &game->side);
    for (row = 1; row <= game->side; row++) {
        memset(game->open[row], 0, (size_t)game->side + 2);
        for (column = 1; column <= game->side; column++)
            read += fscanf(file, " %c", &game->cells[row][column]);
    }
    read += fscanf(file, "%d", &moves);
    for (bool lost = false; moves-- > 0 && fscanf(file, "%d %d", &row, &column) == 2;) {
        lost |= game->cells[row + 1][column + 1] == 'b';
        if (!lost && !game->open[row + 1][column + 1])
            play_plainly(game, row + 1, column + 1);
    }
    if (read != game->side * game->side + 2)
        give_up("the plain judge could not read a game");
    uint64_t remaining = 0;
    for (row = 1; row <= game->side; row++)
        for (column = 1; column <= game->side; column++)
            remaining += game->cells[row][column] == 'x' && !game->open[row][column];
    return remaining;
}

static bool add_remaining(void *sum, uint64_t first, const bg_outcome *outcomes, size_t count)
{
    (void)first;
    for (size_t i = 0; i < count; i++)
        *(uint64_t *)sum += outcomes[i].remaining;
    return true;
}

static uint64_t judge_file(const bench_case *self)
{
    uint64_t remaining = 0;
    const bg_runtime runtime = case_runtime(self);
    const bg_game_file file = {.struct_size = sizeof file,
                               .name = self->text,
                               .on_outcomes = add_remaining,
                               .context = &remaining};
    MUST(bg_mines_judge_file(&file, &runtime, &error));
    return remaining;
}

static double measure_judge(const bench_case *self, double *seconds)
{
    const double start = bg_seconds();
    judge_file(self);
    *seconds = bg_seconds() - start;
    return (double)self->count / *seconds / 1e3;
}

static double measure_plain(const bench_case *self, double *seconds)
{
    plain_game game = {0};
    const double start = bg_seconds();
    FILE *file = fopen(self->text, "r");
    uint64_t games = 0, remaining = 0;
    if (!file || fscanf(file, "%" SCNu64, &games) != 1)
        give_up("cannot read the games");
    while (games-- > 0)
        remaining += judge_plainly(file, &game);
    fclose(file);
    *seconds = bg_seconds() - start;
    if (remaining != judge_file(self))
        give_up("the two judges disagree");
    return (double)self->count / *seconds / 1e3;
}

static void add_workload(uint32_t side, uint32_t moves, uint32_t games)
{
    const char *ours = text_of("Judge %ux%u, %u moves", side, side, moves);
    const char *plain = text_of("scanf judge, %ux%u", side, side);
    bench_case judging = {plain,
                          "k games/s",
                          measure_plain,
                          .count = games,
                          .text = write_games(side, moves, games),
                          .compared = AS_SPEEDUP};
    add_case(judging);
    judging.name = ours;
    judging.measure = measure_judge;
    judging.against = plain;
    add_case(judging);
    judging.name = text_of("%s, 2 threads", ours);
    judging.threads = 2;
    judging.against = ours;
    add_case(judging);
}

void add_judge_cases(void)
{
    add_workload(100, 100, 5000);
    add_workload(10, 30, 200000);
}
