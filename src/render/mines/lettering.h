/* The few characters that a picture of Minesweeper needs, drawn with a round pen at any size, so
 * that no font has to be installed. */
#ifndef BG_RENDER_MINES_LETTERING_H
#define BG_RENDER_MINES_LETTERING_H

#include <stdint.h>

/* For each pixel, how much of it is covered by ink, from 0 to 255. */
typedef struct ink_layer {
    uint8_t *cover;
    uint32_t width, height;
} ink_layer;

/* Texts are made of digits, '%', '<' and '>', and these two signs. */
#define MINE_SIGN "*"
#define TICK_SIGN "v"

/* The width of a text whose digits are 1 high. */
double measure_lettering(const char *text);

/* Adds a text with its middle at (x, y), and digits that are `size` pixels high. What falls outside
 * the layer is dropped. */
void draw_lettering(const ink_layer *layer, const char *text, double x, double y, double size);

#endif
