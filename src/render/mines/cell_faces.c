/* A GIF has 256 colours, so smooth writing cannot blend any two. Each style is one ink on one
 * paper, and has a run of the palette for the shades from the one to the other. */
#include "render/mines/cell_faces.h"

#include "base/numbers.h"
#include "render/mines/lettering.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SHADES = 7 };

/* The faces before FACE_PER_CENT each have the style with their own number. */
enum { RISK_STYLES = 10, MARGIN_STYLE = FACE_PER_CENT + RISK_STYLES, MARKER_STYLE, STYLES };

enum { OPEN_PAPER = 0xF0F1F3, COVERED_PAPER = 0xB4BFCD, BLACK_INK = 0x1B1F24, WHITE = 0xFFFFFF };

static const struct {
    uint32_t paper, ink;
} styles[STYLES] = {
    /* The numbers have the colours that players know. */
    {OPEN_PAPER, OPEN_PAPER},
    {OPEN_PAPER, 0x1F55D6},
    {OPEN_PAPER, 0x1E8435},
    {OPEN_PAPER, 0xD62B2B},
    {OPEN_PAPER, 0x24218A},
    {OPEN_PAPER, 0x8A1F1F},
    {OPEN_PAPER, 0x0F8585},
    {OPEN_PAPER, BLACK_INK},
    {OPEN_PAPER, 0x70757C},
    {COVERED_PAPER, COVERED_PAPER},
    {COVERED_PAPER, 0x5675BC},
    {COVERED_PAPER, 0x4B8563},
    {COVERED_PAPER, 0xB05C63},
    {COVERED_PAPER, 0x575A9E},
    {COVERED_PAPER, 0x8F585E},
    {COVERED_PAPER, 0x488A91},
    {COVERED_PAPER, 0x535A63},
    {COVERED_PAPER, 0x747C86},
    [FACE_MINE] = {COVERED_PAPER, BLACK_INK},
    [FACE_HIT_MINE] = {0xE5322D, WHITE},
    [FACE_SAFE] = {0x3FA65B, WHITE},
    /* Each risk is darker than the one before, so the order shows without the hues too. */
    [FACE_PER_CENT] = {0xD9F0BE, BLACK_INK},
    {0xEAF0AC, BLACK_INK},
    {0xF7EB9C, BLACK_INK},
    {0xFBDF88, BLACK_INK},
    {0xFCD076, BLACK_INK},
    {0xFCBD68, BLACK_INK},
    {0xFAA75E, BLACK_INK},
    {0xF68F57, BLACK_INK},
    {0xEE7652, BLACK_INK},
    {0xE25F50, BLACK_INK},
    [MARGIN_STYLE] = {WHITE, 0x6A717A},
    [MARKER_STYLE] = {0x0A3DFF, 0x0A3DFF},
};

_Static_assert(STYLES *SHADES <= 256, "the palette is too large");

void set_face_palette(bg_picture_info *picture)
{
    picture->colour_count = (uint64_t)STYLES * SHADES;
    for (unsigned i = 0; i < picture->colour_count; i++) {
        for (unsigned part = 0, shade = i % SHADES; part < 3; part++) {
            const unsigned paper = styles[i / SHADES].paper >> (16 - 8 * part) & 255,
                           ink = styles[i / SHADES].ink >> (16 - 8 * part) & 255;
            picture->colours[i][part] =
                (uint8_t)((paper * (SHADES - 1 - shade) + ink * shade) / (SHADES - 1));
        }
    }
}

static uint8_t pixel_of(unsigned style, unsigned cover)
{
    return (uint8_t)(style * SHADES + (cover * (SHADES - 1) + 127) / 255);
}

uint8_t margin_pixel(uint8_t cover)
{
    return pixel_of(MARGIN_STYLE, cover);
}

uint8_t marker_pixel(void)
{
    return pixel_of(MARKER_STYLE, 0);
}

uint8_t face_of_chance(double chance)
{
    if (chance == 0 || chance == 1)
        return chance == 0 ? FACE_SAFE : FACE_MINE;
    return (uint8_t)(FACE_PER_CENT + lround(100 * chance));
}

/* Most guesses are between low risks, so the steps are finer there. */
static unsigned style_of(uint8_t face)
{
    static const uint8_t steps[RISK_STYLES - 1] = {5, 10, 15, 20, 27, 35, 45, 60, 80};
    unsigned style = (unsigned)bg_min(face, FACE_PER_CENT);
    for (size_t i = 0; i < BG_COUNT_OF(steps); i++)
        style += face >= FACE_PER_CENT + steps[i];
    return style;
}

typedef struct face_text {
    char text[8];
} face_text;

static face_text text_of_face(uint8_t face, uint32_t side)
{
    enum { ROOM_FOR_A_UNIT = 36 };
    const char *unit = side >= ROOM_FOR_A_UNIT ? "%" : "";
    const int per_cent = face - FACE_PER_CENT;
    face_text out = {""};
    if (per_cent == 0 || per_cent == 100)
        snprintf(out.text, sizeof out.text, "%s%s", per_cent ? ">99" : "<1", unit);
    else if (per_cent > 0)
        snprintf(out.text, sizeof out.text, "%d%s", per_cent, unit);
    else if (face >= FACE_MINE)
        snprintf(out.text, sizeof out.text, "%s", face == FACE_SAFE ? TICK_SIGN : MINE_SIGN);
    else if (face % 9 > 0)
        out.text[0] = (char)('0' + face % 9);
    return out;
}

/* A chance is written smaller than a number, so that the two are never confused. */
static void write_on_face(uint8_t face, const ink_layer *layer)
{
    const face_text shown = text_of_face(face, layer->width);
    const double room = layer->width - 1;
    const double usual = face < FACE_PER_CENT ? 0.5 : strchr(shown.text, '%') ? 0.29 : 0.4;
    const double size = room * fmin(usual, 0.76 / fmax(1, measure_lettering(shown.text)));
    draw_lettering(layer, shown.text, room / 2, room / 2, size);
}

void draw_face(uint8_t face, uint32_t side, uint8_t *pixels)
{
    enum { ROOM_FOR_A_GAP = 6, ROOM_FOR_A_DIGIT = 10, ROOM_FOR_TWO = 16, TINT = 43 };
    const size_t count = (size_t)side * side;
    const bool is_written = side >= (face < FACE_PER_CENT ? ROOM_FOR_A_DIGIT : ROOM_FOR_TWO);
    const int tint = face == FACE_MINE ? 255 : face < FACE_MINE ? TINT : 0;
    const unsigned style = style_of(face);
    memset(pixels, is_written ? 0 : tint, count);
    if (is_written)
        write_on_face(face, &(ink_layer){pixels, side, side});
    for (size_t i = 0; i < count; i++) {
        const bool is_gap = side >= ROOM_FOR_A_GAP && (i % side == side - 1 || i >= count - side);
        pixels[i] = is_gap ? margin_pixel(0) : pixel_of(style, pixels[i]);
    }
}
