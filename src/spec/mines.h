/* Campo Minado: its verdicts, and a trace that shows how they came about. */
#ifndef BG_SPEC_MINES_H
#define BG_SPEC_MINES_H

#include <bitgrid/judge.h>

#include <stdio.h>

/* With its newline. */
const char *classroom_verdict(bg_verdict verdict);

void print_turn(const bg_turn *turn, FILE *to);

#endif
