/* The table in docs/limits.md says which features work together, and this holds the programs to it.
 * Each cell of the table gets a random case, and further cases mix the features freely. A case that
 * meets a "no" must be refused, and any other must agree with the model.
 *
 * BITGRID_TEST_SEEDS=N runs N rounds in place of one, from BITGRID_TEST_FIRST_SEED (default 1). */
#ifndef TESTS_COMBINATIONS_CASES_H
#define TESTS_COMBINATIONS_CASES_H

#include <stdbool.h>

/* Runs the cases that have MPI, or the others. Returns the status to exit with. */
int test_combinations(bool with_mpi);

#endif
