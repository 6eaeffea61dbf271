/* One kernel against the model, through the tile engine. As in kernel_checks.h, this needs no
 * cmocka.
 */
#ifndef TESTS_SUPPORT_TILE_CHECKS_H
#define TESTS_SUPPORT_TILE_CHECKS_H

#include "kernel/kernel.h"

/* Seeded random sizes, rules without B0, edges, and odd and even steps. */
bool kernel_steps_tiles_like_model(const bg_kernel *kernel);

#endif
