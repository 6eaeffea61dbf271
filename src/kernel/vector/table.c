#include "kernel/vector/entries.h"

#define SET_ENTRY(name) .name = KERNEL(name),

const bg_kernel KERNEL(kernel) = {.isa = BG_KERNEL_ISA,
                                  .words = WORDS,
                                  .gates = HAS_TERNARY_LOGIC ? 8 : 19,
                                  FOR_EACH_ENTRY(SET_ENTRY)};
