#include "mines/analysis/strategies.h"

#include "base/numbers.h"
#include "job/key.h"

/* Stored files have the names, and the costs decide how shards divide a job, so neither changes. */
static const struct {
    const char *name;
    uint64_t cost;
} strategies[] = {
    [BG_STRATEGY_FAST] = {"fast", 64},
    [BG_STRATEGY_STRONG] = {"strong", 512},
    [BG_STRATEGY_BEST] = {"best", 1536},
    [BG_STRATEGY_LOGIC] = {"logic", 32},
};

bg_status bg_check_strategy(bg_strategy strategy, bg_error *error)
{
    if ((unsigned)strategy >= BG_COUNT_OF(strategies))
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "unknown strategy");
    return BG_OK;
}

void bg_key_add_strategy(bg_packer *key, bg_strategy strategy)
{
    bg_key_add_text(key, "strategy", strategies[strategy].name);
}

uint64_t bg_playing_bytes(uint64_t cells)
{
    enum { BYTES_FOR_A_CELL = 256, SEARCH_BYTES = 8 << 20 };
    return SEARCH_BYTES + BYTES_FOR_A_CELL * cells;
}

bg_job bg_playing_job(const bg_board_set *set, bg_strategy strategy)
{
    bg_job job = bg_board_set_job(set, strategies[strategy].cost);
    job.worker_bytes += bg_playing_bytes(set->largest_cells);
    job.task = "solving";
    job.unit = "games";
    return job;
}

bg_status bg_play_board(bg_board_generator *generator, uint64_t board, bg_simulator *simulator,
                        bg_strategy strategy, bg_game_record *record, bg_error *error)
{
    BG_TRY(bg_generate_board(generator, board, error));
    return bg_play_game(simulator, &generator->field, generator->first_click, strategy, record,
                        error);
}
