/* The mistakes that beginners make in Campo Minado. */
#ifndef BG_SPEC_MISTAKES_H
#define BG_SPEC_MISTAKES_H

#include "spec/player.h"

typedef struct mistake {
    slip_set slips;
    /* How many games in a row a test needs to show it; 0 if no small game is aimed at it, since
     * it has tests of its own or those for other mistakes show it. */
    int games;
    const char *likeness; /* follows "behaves like" */
} mistake;

enum { MOST_MISTAKES = 72 };

/* Ended by one with no slips. The commonest come first. */
extern const mistake known_mistakes[MOST_MISTAKES];

#endif
