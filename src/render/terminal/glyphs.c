#include "render/terminal/glyphs.h"

#include <stdlib.h>

static bool uses_braille(const camera *cam, glyph_set set)
{
    return set == GLYPHS_BRAILLE && cam->scale.cells > 1;
}

picture_layout layout_of_glyphs(const camera *cam, glyph_set set)
{
    picture_layout layout = {camera_area(cam), .scale = cam->scale};
    layout.scale.cells /= uses_braille(cam, set) ? 2 : 1;
    return layout;
}

/* How the dots are to be read and drawn. */
typedef struct style {
    glyph_set set;
    bool has_colours;
    uint64_t states; /* if a dot is a cell's state; or 0, if it is a density level */
} style;

enum { LIVE_LEVEL = BG_DENSITY_LEVELS - 1 };

static uint8_t level_of(uint8_t dot, const style *look)
{
    if (look->states == 0 || dot == 0)
        return dot;
    if (dot == 1)
        return LIVE_LEVEL;
    return (uint8_t)(1 + (LIVE_LEVEL - 1) * (look->states - 1 - dot) / (look->states - 2));
}

/* `bits` has 1 for the top half and 2 for the bottom. */
static wchar_t half_block(unsigned bits, glyph_set set)
{
    return (set == GLYPHS_ASCII ? L" \"o8" : L" \u2580\u2584\u2588")[bits];
}

/* Makes a character of one colour from its dots. `dots` points at the top-left one, and rows are
 * `stride` apart. */
static glyph glyph_of(const uint8_t *dots, size_t stride, const style *look)
{
    static const uint8_t braille_bits[4][2] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    const size_t across = look->set == GLYPHS_BRAILLE ? 2 : 1;
    const bool hides_dying = look->states && !look->has_colours;
    unsigned bits = 0, lit = 0, sum = 0;
    for (size_t y = 0; y < 2 * across; y++) {
        for (size_t x = 0; x < across; x++) {
            const uint8_t dot = dots[y * stride + x];
            const uint8_t level = hides_dying && dot > 1 ? 0 : level_of(dot, look);
            bits |= level ? braille_bits[y][x] : 0;
            lit += level != 0;
            sum += level;
        }
    }
    if (lit == 0)
        return (glyph){L' ', 0, 0};
    const bool all_live = look->states && sum == lit * LIVE_LEVEL;
    return (glyph){look->set == GLYPHS_BRAILLE ? (wchar_t)(0x2800 + bits)
                                               : half_block(bits, look->set),
                   (uint8_t)(all_live ? 0 : sum / lit), 0};
}

/* Two cells, one above the other. A coloured half-block gives one of them the character's colour
 * and the other its background's. A live cell has to be the first, since the terminal's own text
 * colour cannot be a background. Otherwise dying cells get lighter characters, where none lives. */
static glyph glyph_of_cells(uint8_t top, uint8_t bottom, const style *look)
{
    const unsigned live = (top == 1) + 2U * (bottom == 1), dying = (top > 1) + 2U * (bottom > 1);
    const uint8_t upper = top > 1 ? level_of(top, look) : 0;
    const uint8_t lower = bottom > 1 ? level_of(bottom, look) : 0;
    const uint8_t younger = (uint8_t)bg_max(upper, lower);
    const bool has_two_colours = look->has_colours && look->set != GLYPHS_ASCII;
    if (live || !dying)
        return (glyph){half_block(live, look->set), 0, has_two_colours ? younger : 0};
    if (!has_two_colours)
        return (glyph){(look->set == GLYPHS_ASCII ? L" '.:" : L" '.\u2591")[dying], younger, 0};
    return upper ? (glyph){half_block(1, look->set), upper, lower}
                 : (glyph){half_block(2, look->set), lower, 0};
}

/* The characters just before and just after the board along one axis, on the screen or off it. */
typedef struct edges {
    int64_t before, after;
} edges;

static edges find_edges(uint64_t length, int64_t start, picture_scale scale, int64_t pixels_each)
{
    enum { FAR = 1 << 20 };
    if (length == 0)
        return (edges){-FAR, FAR};
    int64_t ends[2] = {-(int64_t)(length / 2), (int64_t)((length - 1) / 2)};
    for (size_t i = 0; i < 2; i++) {
        const int64_t square = bg_divide_down(ends[i] - start, (int64_t)scale.cells);
        const int64_t near = bg_max_signed(-FAR, bg_min_signed(square, FAR));
        const int64_t pixel = near * (int64_t)scale.pixels + (i ? (int64_t)scale.pixels - 1 : 0);
        ends[i] = bg_divide_down(pixel, pixels_each);
    }
    return (edges){ends[0] - 1, ends[1] + 1};
}

/* 0 on the edge before, 1 between the edges, 2 on the edge after, and -1 outside. */
static int place_among(edges axis, int64_t at)
{
    return at < axis.before || at > axis.after ? -1 : (at > axis.before) + (at == axis.after);
}

static void draw_border(const bg_world_info *info, const glyph_request *request, glyph *glyphs)
{
    const camera *cam = &request->cam;
    const bg_rect area = camera_area(cam);
    const edges across = find_edges(info->width, area.x, cam->scale, 1);
    const edges down = find_edges(info->height, area.y, cam->scale, 2);
    const wchar_t *box = request->set == GLYPHS_ASCII
                             ? L"+-+| |+-+"
                             : L"\u250C\u2500\u2510\u2502 \u2502\u2514\u2500\u2518";
    for (uint64_t i = 0; i < cam->columns * cam->rows; i++) {
        const int x = place_among(across, (int64_t)(i % cam->columns));
        const int y = place_among(down, (int64_t)(i / cam->columns));
        if (x >= 0 && y >= 0 && (x != 1 || y != 1))
            glyphs[i] = (glyph){box[3 * y + x], 0, 0};
    }
}

static void gather_dots(const glyph_request *request, const picture_layout *layout, uint64_t states,
                        const uint8_t *dots, glyph *glyphs)
{
    const camera *cam = &request->cam;
    const bool braille = uses_braille(cam, request->set);
    const style look = {request->set == GLYPHS_BRAILLE && !braille ? GLYPHS_BLOCKS : request->set,
                        request->has_colours, layout->scale.cells == 1 ? states : 0};
    const size_t across = braille ? 2 : 1, stride = layout_width(layout);
    for (uint64_t row = 0; row < cam->rows; row++) {
        for (uint64_t column = 0; column < cam->columns; column++) {
            const uint8_t *first = dots + (2 * row * stride + column) * across;
            *glyphs++ = look.states && !braille ? glyph_of_cells(first[0], first[stride], &look)
                                                : glyph_of(first, stride, &look);
        }
    }
}

bg_status draw_glyphs(bg_world *world, const glyph_request *request, glyph *glyphs, bg_error *error)
{
    const picture_layout layout = layout_of_glyphs(&request->cam, request->set);
    uint8_t *dots = calloc(layout_width(&layout), layout_height(&layout));
    if (!dots)
        return BG_FAIL_MEMORY(error);
    bg_picture_options options = options_for_layout(&layout);
    options.sampled_rows = request->sampled_rows;
    options.pixels = dots;
    options.pixel_capacity = layout_width(&layout) * layout_height(&layout);
    const bg_status status = bg_world_draw(world, &options, request->runtime, NULL, error);
    if (status == BG_OK) {
        const bg_world_info info = describe_world(world);
        gather_dots(request, &layout, info.states, dots, glyphs);
        draw_border(&info, request, glyphs);
    }
    free(dots);
    return status;
}
