/* The table of docs/limits.md, from which alone the test knows what is refused. */
#ifndef TESTS_COMBINATIONS_TABLE_H
#define TESTS_COMBINATIONS_TABLE_H

#include "combinations/features.h"

typedef struct table_cell {
    features pair; /* those of its row and its column */
    bool works;
    char name[100];
} table_cell;

typedef struct table {
    table_cell cells[400];
    size_t count;
} table;

/* Fails unless it has each row and column, with a blank only where there is nothing to say. */
void read_table(table *found);

/* The features of all the cells that forbid `set`; 0 if it should work. */
features conflicts_of(const table *all, features set);

#endif
