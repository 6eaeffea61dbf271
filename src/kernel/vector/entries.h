/* The functions behind this instruction set's table; kernel.h says what they do. */
#ifndef BG_KERNEL_VECTOR_ENTRIES_H
#define BG_KERNEL_VECTOR_ENTRIES_H

#include "kernel/vector/vector.h"

/* clang-format off */
#define FOR_EACH_ENTRY(X) \
    X(pack_row) X(unpack_row) X(mend_rows) X(count_rows) X(run_pass) X(step_row_pair) X(run_folded) \
    X(step_tiles) X(step_edge_tile) X(list_marked) X(occupied_rows) \
    X(step_strips) X(list_quads) X(step_squares) \
    X(step_batch) X(match_batch) X(set_batch_rule) X(put_board) X(count_differing) X(copy_boards) \
    X(decide_block) X(commit_block) X(pack_states) X(unpack_states) X(draw_cells) X(draw_events) \
    X(tally_batch) X(tally_board) X(count_neighbours) X(count_bits) \
    X(read_letters) X(scatter_mines) X(number_cells) X(deduce) X(measure_narrow) X(spin)
/* clang-format on */

/* Each has the type of its field. */
#define DECLARE_ENTRY(name) __typeof__(*((bg_kernel *)0)->name) KERNEL(name);
FOR_EACH_ENTRY(DECLARE_ENTRY)

/* Only other kernels call these. */
void KERNEL(interpret_rows)(const bg_program *program, const bg_circuit_call *call);
void KERNEL(interpret_windows)(const bg_program *program, const bg_circuit_call *call);
void KERNEL(step_tiles_with_states)(const bg_tile_round *round, const uint32_t *list, size_t count,
                                    const bg_tile_edge *edge, uint8_t *changes);
void KERNEL(mark_tiles)(const bg_tile_round *round, const uint32_t *list, size_t count,
                        uint8_t *changes);
void KERNEL(set_batch_halos)(const bg_batch_shape *shape, uint64_t *state);

#endif
