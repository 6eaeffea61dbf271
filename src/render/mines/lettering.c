/* A character is a few lines and arcs. A pixel is inked by its distance from the nearest of them,
 * fading over the width of one pixel, which makes the edges smooth. */
#include "render/mines/lettering.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

typedef struct point {
    double x, y;
} point;

/* Lengths are in the height of a digit, from its top-left corner. An arc is part of an ellipse, and
 * its angles are in degrees, anticlockwise from the right. */
typedef struct stroke {
    char character;
    double pen;   /* its radius */
    point a, b;   /* a line's ends; or an arc's centre and its two radii */
    int from, to; /* equal for a line */
} stroke;

#define PEN 0.09
#define FINE_PEN 0.06

static const stroke strokes[] = {
    {'0', PEN, {0.29, 0.5}, {0.29, 0.5}, 0, 360},
    {'1', PEN, {0.08, 0.2}, {0.32, 0}, 0, 0},
    {'1', PEN, {0.32, 0}, {0.32, 1}, 0, 0},
    {'1', PEN, {0.06, 1}, {0.56, 1}, 0, 0},
    {'2', PEN, {0.28, 0.27}, {0.27, 0.27}, 155, -40},
    {'2', PEN, {0.487, 0.444}, {0.02, 1}, 0, 0},
    {'2', PEN, {0.02, 1}, {0.57, 1}, 0, 0},
    {'3', PEN, {0.27, 0.24}, {0.26, 0.24}, 150, -95},
    {'3', PEN, {0.27, 0.74}, {0.3, 0.26}, 95, -150},
    {'4', PEN, {0.44, 1}, {0.44, 0}, 0, 0},
    {'4', PEN, {0.44, 0}, {0, 0.7}, 0, 0},
    {'4', PEN, {0, 0.7}, {0.6, 0.7}, 0, 0},
    {'5', PEN, {0.53, 0}, {0.1, 0}, 0, 0},
    {'5', PEN, {0.1, 0}, {0.065, 0.46}, 0, 0},
    {'5', PEN, {0.27, 0.69}, {0.3, 0.31}, 133, -145},
    {'6', PEN, {0.29, 0.69}, {0.28, 0.31}, 0, 360},
    {'6', PEN, {0.42, 0.66}, {0.41, 0.66}, 82, 180},
    {'7', PEN, {0, 0}, {0.58, 0}, 0, 0},
    {'7', PEN, {0.58, 0}, {0.2, 1}, 0, 0},
    {'8', PEN, {0.29, 0.23}, {0.24, 0.23}, 0, 360},
    {'8', PEN, {0.29, 0.73}, {0.29, 0.27}, 0, 360},
    {'9', PEN, {0.29, 0.31}, {0.28, 0.31}, 0, 360},
    {'9', PEN, {0.16, 0.34}, {0.41, 0.66}, 0, -98},
    {'%', FINE_PEN, {0.11, 0.42}, {0.13, 0.14}, 0, 360},
    {'%', FINE_PEN, {0.53, 0.88}, {0.13, 0.14}, 0, 360},
    {'%', FINE_PEN, {0.58, 0.28}, {0.06, 1.02}, 0, 0},
    {'<', PEN, {0.55, 0.25}, {0.05, 0.55}, 0, 0},
    {'<', PEN, {0.05, 0.55}, {0.55, 0.85}, 0, 0},
    {'>', PEN, {0.05, 0.25}, {0.55, 0.55}, 0, 0},
    {'>', PEN, {0.55, 0.55}, {0.05, 0.85}, 0, 0},
    {'*', 0.47, {0.29, 0.5}, {0.29, 0.5}, 0, 0},
    {'*', 0.07, {0.29, -0.13}, {0.29, 1.13}, 0, 0},
    {'*', 0.07, {-0.34, 0.5}, {0.92, 0.5}, 0, 0},
    {'*', FINE_PEN, {-0.14, 0.07}, {0.72, 0.93}, 0, 0},
    {'*', FINE_PEN, {-0.14, 0.93}, {0.72, 0.07}, 0, 0},
    {'v', PEN, {-0.12, 0.56}, {0.16, 0.86}, 0, 0},
    {'v', PEN, {0.16, 0.86}, {0.72, 0.14}, 0, 0},
};

#define CHARACTER_WIDTH 0.58
#define CHARACTER_GAP 0.3

static double distance_to_line(point at, point a, point b)
{
    const point along = {b.x - a.x, b.y - a.y}, off = {at.x - a.x, at.y - a.y};
    const double square = along.x * along.x + along.y * along.y;
    const double share =
        square > 0 ? fmin(1, fmax(0, (off.x * along.x + off.y * along.y) / square)) : 0;
    return hypot(off.x - share * along.x, off.y - share * along.y);
}

static uint32_t pixel_at(double position, uint32_t limit)
{
    return (uint32_t)fmin(limit, fmax(0, position));
}

/* In pixels. */
static void draw_line(const ink_layer *layer, point a, point b, double pen)
{
    const double reach = pen + 1;
    const uint32_t left = pixel_at(fmin(a.x, b.x) - reach, layer->width),
                   right = pixel_at(fmax(a.x, b.x) + reach + 1, layer->width),
                   top = pixel_at(fmin(a.y, b.y) - reach, layer->height),
                   bottom = pixel_at(fmax(a.y, b.y) + reach + 1, layer->height);
    for (uint32_t y = top; y < bottom; y++) {
        for (uint32_t x = left; x < right; x++) {
            uint8_t *cover = &layer->cover[(size_t)y * layer->width + x];
            const double inside = pen + 0.5 - distance_to_line((point){x + 0.5, y + 0.5}, a, b);
            *cover = (uint8_t)fmax(*cover, 255 * fmin(1, inside));
        }
    }
}

/* `share` runs from 0 at the start of the stroke to 1 at its end. */
static point point_on(const stroke *path, double share, point corner, double size)
{
    const double degree = 0.017453292519943295;
    const double angle = degree * (path->from + share * (path->to - path->from));
    const point at = path->from != path->to ? (point){path->a.x + path->b.x * cos(angle),
                                                      path->a.y - path->b.y * sin(angle)}
                     : share == 0           ? path->a
                                            : path->b;
    return (point){corner.x + size * at.x, corner.y + size * at.y};
}

static void draw_stroke(const ink_layer *layer, const stroke *path, point corner, double size)
{
    enum { PIECES_IN_AN_ARC = 24 };
    const int pieces = path->from == path->to ? 1 : PIECES_IN_AN_ARC;
    for (int i = 0; i < pieces; i++)
        draw_line(layer, point_on(path, (double)i / pieces, corner, size),
                  point_on(path, (i + 1.0) / pieces, corner, size), path->pen * size);
}

double measure_lettering(const char *text)
{
    return (double)strlen(text) * (CHARACTER_WIDTH + CHARACTER_GAP) - CHARACTER_GAP;
}

void draw_lettering(const ink_layer *layer, const char *text, double x, double y, double size)
{
    point corner = {x - size * measure_lettering(text) / 2, y - size / 2};
    for (; *text; text++) {
        for (size_t i = 0; i < BG_COUNT_OF(strokes); i++)
            if (strokes[i].character == *text)
                draw_stroke(layer, &strokes[i], corner, size);
        corner.x += size * (CHARACTER_WIDTH + CHARACTER_GAP);
    }
}
