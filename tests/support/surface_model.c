#include "support/surface_model.h"

#include "support/test.h"

#include <string.h>

surface random_surface(rng *random, const char *letters, uint64_t shortest, uint64_t longest)
{
    surface shape = {.letter = letters[rng_next(random) % strlen(letters)]};
    shape.width = (int)rng_between(random, shortest, longest);
    shape.height = (int)rng_between(random, shortest, longest);
    const bool across = rng_next(random) % 2;
    int *shift = across ? &shape.shift_x : &shape.shift_y;
    const int side = across ? shape.width : shape.height;
    if (shape.letter == 'S')
        shape.height = shape.width;
    if (shape.letter == 'T')
        *shift = (int)rng_between(random, 0, 2 * (uint64_t)side - 2) - side + 1;
    if (shape.letter == 'K')
        *shift = side % 2 == 0 && rng_next(random) % 2;
    shape.mirrors_x = shape.letter == 'C' || (shape.letter == 'K' && across);
    shape.mirrors_y = shape.letter == 'C' || (shape.letter == 'K' && !across);
    return shape;
}

static const char *side_text(int length, bool starred, int shift)
{
    return text_of("%d%s%s", length, starred ? "*" : "", shift ? text_of("%+d", shift) : "");
}

const char *surface_suffix(const surface *shape)
{
    const bool klein = shape->letter == 'K';
    const char *height = side_text(shape->height, klein && shape->mirrors_y, shape->shift_y);
    return text_of(":%c%s%s", shape->letter,
                   side_text(shape->width, klein && shape->mirrors_x, shape->shift_x),
                   shape->letter == 'S' ? "" : text_of(",%s", height));
}

static int wrapped(int value, int length)
{
    while (value < 0)
        value += length;
    while (value >= length)
        value -= length;
    return value;
}

/* x and y count from the top-left cell. Only a plane or a plain torus is seen more than one cell
 * past its edge. */
static unsigned char state_on(const surface *shape, const model *cells, int x, int y)
{
    const int w = (int)cells->area.width, h = (int)cells->area.height;
    const int beside = (x >= w) - (x < 0), below = (y >= h) - (y < 0);
    if (!beside && !below)
        return *model_cell(cells, (uint64_t)x, (uint64_t)y);
    if (shape->letter == 'P' || (beside && !shape->width) || (below && !shape->height))
        return 0;
    if (beside && below && strchr("CS", shape->letter))
        return *model_cell(cells, (uint64_t)(x - beside), (uint64_t)(y - below));
    if (shape->letter == 'S')
        return *model_cell(cells, (uint64_t)(y - below), (uint64_t)(x - beside));
    if (below)
        x = shape->mirrors_x ? w - 1 - shape->shift_x - x : x + below * shape->shift_x;
    if (beside)
        y = shape->mirrors_y ? h - 1 - shape->shift_y - y : y + beside * shape->shift_y;
    return *model_cell(cells, (uint64_t)wrapped(x, w), (uint64_t)wrapped(y, h));
}

/* What becomes of a plane whose cells are all in one state. */
static unsigned char next_of_uniform(const model_rule *rule, unsigned char state)
{
    model one = model_create(1, 1, *rule, true);
    *one.cells = state;
    model_step(&one, 1);
    state = *one.cells;
    model_free(&one);
    return state;
}

static unsigned char background(const surface *shape, const model_rule *rule, uint64_t generation)
{
    if ((shape->width && shape->height) || !next_of_uniform(rule, 0))
        return 0;
    return next_of_uniform(rule, 1) || generation % 2;
}

/* Makes each infinite side just long enough for the next generation. */
static void make_room(const surface *shape, model *cells, int64_t range)
{
    const bg_rect box = model_bounding_box(cells);
    const int64_t right = box.x + (int64_t)box.width, bottom = box.y + (int64_t)box.height;
    const int64_t width = 2 * (range + (right > -box.x ? right : -box.x));
    const int64_t height = 2 * (range + (bottom > -box.y ? bottom : -box.y));
    model room =
        model_create((uint64_t)(shape->width ? shape->width : width),
                     (uint64_t)(shape->height ? shape->height : height), cells->rule, false);
    for (int64_t y = box.y; y < bottom; y++)
        memcpy(model_cell(&room, (uint64_t)(box.x - room.area.x), (uint64_t)(y - room.area.y)),
               model_cell(cells, (uint64_t)(box.x - cells->area.x), (uint64_t)(y - cells->area.y)),
               box.width);
    model_free(cells);
    *cells = room;
}

static void step_once(const surface *shape, model *cells, uint64_t generation)
{
    const unsigned range = cells->rule.range ? cells->rule.range : 1;
    if (!shape->width || !shape->height)
        make_room(shape, cells, range);
    const unsigned char before = background(shape, &cells->rule, generation),
                        after = background(shape, &cells->rule, generation + 1);
    const uint64_t width = cells->area.width, height = cells->area.height;
    model framed = model_create(width + 2 * range, height + 2 * range, cells->rule, false);
    for (uint64_t y = 0; y < framed.area.height; y++)
        for (uint64_t x = 0; x < framed.area.width; x++)
            *model_cell(&framed, x, y) =
                before ^ state_on(shape, cells, (int)x - (int)range, (int)y - (int)range);
    model_step(&framed, 1);
    for (uint64_t y = 0; y < height; y++)
        for (uint64_t x = 0; x < width; x++)
            *model_cell(cells, x, y) = after ^ *model_cell(&framed, x + range, y + range);
    model_free(&framed);
}

void model_step_on(const surface *shape, model *cells, uint64_t from, uint64_t generations)
{
    for (uint64_t generation = from; generation < from + generations; generation++)
        step_once(shape, cells, generation);
}
