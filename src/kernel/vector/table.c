#include "kernel/vector/entries.h"

const bg_kernel KERNEL(kernel) = {
    .isa = BG_KERNEL_ISA,
    .words = WORDS,
    .gates = HAS_TERNARY_LOGIC ? 8 : 19,
    .pack_row = KERNEL(pack_row),
    .unpack_row = KERNEL(unpack_row),
    .count_rows = KERNEL(count_rows),
    .run_pass = KERNEL(run_pass),
    .mend_row = KERNEL(mend_row),
    .step_tiles = KERNEL(step_tiles),
    .step_edge_tile = KERNEL(step_edge_tile),
    .step_batch = KERNEL(step_batch),
    .set_batch_rule = KERNEL(set_batch_rule),
    .put_board = KERNEL(put_board),
    .count_differing = KERNEL(count_differing),
    .copy_boards = KERNEL(copy_boards),
    .make_noise = KERNEL(make_noise),
    .count_neighbours = KERNEL(count_neighbours),
    .count_bits = KERNEL(count_bits),
    .read_letters = KERNEL(read_letters),
    .spin = KERNEL(spin),
};
