/* The functions behind this instruction set's table; kernel.h says what they do. */
#ifndef BG_KERNEL_VECTOR_ENTRIES_H
#define BG_KERNEL_VECTOR_ENTRIES_H

#include "kernel/vector/vector.h"

void KERNEL(pack_row)(const bg_row_shape *shape, const uint64_t *words, uint64_t *row,
                      uint64_t *scratch);
void KERNEL(unpack_row)(const bg_row_shape *shape, const uint64_t *row, uint64_t *words,
                        uint64_t *scratch);
uint64_t KERNEL(count_rows)(const bg_row_shape *shape, const uint64_t *rows, size_t count);
void KERNEL(run_pass)(const bg_stepper *stepper, const bg_row_shape *shape, const bg_pass *pass);
void KERNEL(interpret_rows)(const bg_program *program, const bg_circuit_call *call);
void KERNEL(interpret_windows)(const bg_program *program, const bg_circuit_call *call);
void KERNEL(mend_rows)(const bg_row_shape *shape, uint64_t *rows, size_t count);
void KERNEL(step_row_pair)(const bg_stepper *stepper, const bg_row_pair *pair);
void KERNEL(run_folded)(const bg_stepper *stepper, const bg_row_shape *shape,
                        const bg_folded_pass *pass);
void KERNEL(step_tiles)(const bg_tile_round *round, const uint32_t *list, size_t count,
                        uint8_t *changes);
void KERNEL(step_tiles_with_states)(const bg_tile_round *round, const uint32_t *list, size_t count,
                                    const bg_tile_edge *edge, uint8_t *changes);
void KERNEL(mark_tiles)(const bg_tile_round *round, const uint32_t *list, size_t count,
                        uint8_t *changes);
size_t KERNEL(list_marked)(const uint8_t *marks, size_t count, uint32_t *list);
unsigned KERNEL(step_edge_tile)(const bg_tile_round *round, bg_tile *tile,
                                const bg_tile_edge *edge);
uint32_t KERNEL(occupied_rows)(const bg_window *cells);
uint64_t KERNEL(step_strips)(const bg_stepper *stepper, bg_strip_planes *planes, size_t rounds);
size_t KERNEL(list_quads)(const bg_strip_planes *planes, size_t plane, bg_occupied_quad *quads);
void KERNEL(step_squares)(const bg_square_step *step, const bg_square *squares, size_t count,
                          bg_leaf *centres);
void KERNEL(step_batch)(const bg_stepper *stepper, const bg_batch_shape *shape,
                        const bg_batch_step *step);
void KERNEL(match_batch)(const bg_batch_shape *shape, const bg_batch_match *match);
void KERNEL(set_batch_rule)(const bg_batch_shape *shape, bg_batch_place place, bg_counts rule,
                            uint64_t *terms);
void KERNEL(put_board)(const bg_batch_shape *shape, bg_batch_place place, const uint64_t *words,
                       uint64_t *state);
void KERNEL(set_batch_halos)(const bg_batch_shape *shape, uint64_t *state);
uint64_t KERNEL(count_differing)(const bg_batch_shape *shape, bg_batch_place place,
                                 const uint64_t *state, const uint64_t *other);
void KERNEL(copy_boards)(const bg_batch_shape *shape, const uint64_t *lanes, const uint64_t *from,
                         uint64_t *to);
void KERNEL(decide_block)(const bg_range_plan *plan, const bg_range_block *block,
                          const bg_range_work *work);
bg_range_outcome KERNEL(commit_block)(const bg_range_plan *plan, const bg_range_block *block);
unsigned KERNEL(pack_states)(const uint8_t *states, size_t count, bg_bit_planes planes);
void KERNEL(unpack_states)(bg_bit_planes planes, size_t count, uint8_t *states);
void KERNEL(draw_cells)(bg_random_cells random, bg_word_block block, uint64_t wanted,
                        uint64_t *words);
void KERNEL(draw_events)(bg_event_odds odds, bg_word_block block, uint64_t *words);
void KERNEL(tally_batch)(const bg_batch_shape *shape, const bg_tally_input *input, size_t boards,
                         bg_tally *tallies);
void KERNEL(tally_board)(const bg_batch_shape *shape, const bg_tally_input *input, bg_tally *tally);
void KERNEL(count_neighbours)(const uint64_t *const rows[3], size_t words, uint64_t *planes);
uint64_t KERNEL(count_bits)(const uint64_t *words, size_t count);
const unsigned char *KERNEL(read_letters)(bg_letter_rows *rows, const unsigned char *at,
                                          const unsigned char *end);
uint32_t KERNEL(scatter_mines)(const bg_scatter *order, uint64_t *flats);
void KERNEL(number_cells)(const bg_planes *shape, const uint64_t *mines,
                          uint64_t *const numbers[4]);
unsigned KERNEL(deduce)(const bg_planes *shape, const bg_deduction *known);
bg_narrow_counts KERNEL(measure_narrow)(const uint64_t *mines, size_t width, size_t height,
                                        uint64_t *zeros, uint64_t *lone);
uint64_t KERNEL(spin)(uint64_t rounds);

#endif
