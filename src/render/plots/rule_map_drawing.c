/* Drawing maps of rules. In a panel's coordinates a rule is a square of side 1, the first has its
 * corner at (0, 0), and the rulers lie at negative x and y. */
#include "render/plots/rule_map.h"

#include "render/plots/canvas.h"
#include "render/plots/rule_axis.h"

#include <math.h>

/* A map with more rules than this is one embedded picture, not a rectangle for each. */
enum { MOST_RECTANGLES = 2048 };

/* In the units of the canvas. */
enum { RULER_WIDTH = 14, RULER_GAP = 4, KEY_GAP = 30, KEY_WIDTH = 20, KEY_TEXT = 120 };

typedef struct map_side {
    rule_axis axis;
    char letter, name; /* 'B' and 'y', or 'S' and 'x' */
    double cell;       /* the size of a rule, on the canvas */
    double rulers;     /* the room that the other axis's rulers take along this one */
    double labels;     /* the room that this axis's labels take across it */
} map_side;

typedef struct map_layout {
    map_side x, y;
} map_layout;

static double length_of(const map_side *side)
{
    return side->rulers + side->cell * (double)side->axis.length;
}

static void size_side(map_side *side, const map_side *other)
{
    const size_t blocks = side->axis.length / block_of(&side->axis);
    side->cell = fmin(48, fmax(24, floor(480 / (double)blocks))) / (double)block_of(&side->axis);
    side->rulers = other->axis.rulers ? other->axis.rulers * RULER_WIDTH + RULER_GAP : 0;
    for (size_t i = 0; i < side->axis.length; i += block_of(&side->axis))
        side->labels =
            fmax(side->labels, LETTER_WIDTH * (2 + __builtin_popcount(side->axis.sets[i])));
}

static void lay_out(const plot *plots, size_t count, map_layout *layout)
{
    bool has_births[COUNT_SETS] = {false}, has_survivals[COUNT_SETS] = {false};
    for (const plot *map = plots; map < plots + count; map++)
        for (size_t i = 0; i < map->count; i++) {
            has_births[(unsigned)map->points[i].x / COUNT_SETS] = true;
            has_survivals[(unsigned)map->points[i].x % COUNT_SETS] = true;
        }
    *layout = (map_layout){{.letter = 'S', .name = 'x'}, {.letter = 'B', .name = 'y'}};
    make_rule_axis(has_survivals, &layout->x.axis);
    make_rule_axis(has_births, &layout->y.axis);
    size_side(&layout->x, &layout->y);
    size_side(&layout->y, &layout->x);
}

/* A label is in the middle of its block, and the minor tics and their grid lines are between
 * blocks. */
static void write_side(const map_side *side, FILE *script)
{
    const size_t block = block_of(&side->axis);
    fprintf(script, "set %crange [%.9f:%zu]\n", side->name, -side->rulers / side->cell,
            side->axis.length);
    fprintf(script, "set %clabel '%s%s'\n", side->name,
            side->letter == 'B' ? "births" : "survivals",
            side->axis.rulers ? ": the label, and each count whose strip is dark" : "");
    fprintf(script, "set %ctics out nomirror scale 0,0.6 %s (", side->name,
            side->name == 'x' ? "rotate by 90 right" : "");
    for (size_t i = 0; i < side->axis.length; i += block)
        fprintf(script, "'' %zu 1, '%s' %.1f, ", i,
                label_counts(side->letter, side->axis.sets[i]).text, (double)i + (double)block / 2);
    fprintf(script, "'' %zu 1)\n", side->axis.length);
}

/* Where the middle of a ruler is, on the other axis. The finest is next to the map. */
static double place_of_ruler(const map_side *side, const map_side *other, int ruler)
{
    return -(RULER_GAP + RULER_WIDTH * (side->axis.rulers - ruler - 0.5)) / other->cell;
}

/* Each dark stretch is a row of data: its middle along and across the axis, and half its sizes. */
static void write_rulers(const map_side *side, const map_side *other, FILE *script)
{
    const rule_axis *axis = &side->axis;
    for (int ruler = 0; ruler < axis->rulers; ruler++)
        fprintf(script,
                side->name == 'x'
                    ? "set label '%d' at graph 1, first %.4f left offset 0.4,0 font ',10'\n"
                    : "set label '%d' at first %.4f, graph 1 center offset 0,0.5 font ',10'\n",
                axis->ruler_counts[ruler], place_of_ruler(side, other, ruler));
    fprintf(script, "$rulers_%c << END\n", side->name);
    for (int ruler = 0; ruler < axis->rulers; ruler++) {
        const size_t stretch = block_of(axis) >> (ruler + 1);
        for (size_t i = stretch; i < axis->length; i += 2 * stretch)
            fprintf(script, "%.1f %.4f %.1f %.4f\n", (double)i + (double)stretch / 2,
                    place_of_ruler(side, other, ruler), (double)stretch / 2,
                    (RULER_WIDTH / 2.0 - 1) / other->cell);
    }
    fputs("END\n", script);
}

/* The mean of a rule's values, or NaN. Moves *next past them. */
static double take_value(const plot *map, size_t series, unsigned rule, const plot_point **next)
{
    const plot_point *point = *next;
    double sum = 0, count = 0;
    for (; point < map->points + map->count && point->series == series && point->x == rule;
         point++) {
        sum += point->y;
        count++;
    }
    *next = point;
    return count > 0 ? sum / count : NAN;
}

/* A picture's values are a matrix, and otherwise each is a row of x, y and value. The axes have the
 * order of the points, so one pass over both finds every value. */
static void write_values(const map_layout *layout, const plot *map, size_t series, bool is_picture,
                         FILE *script)
{
    const rule_axis *rows = &layout->y.axis, *columns = &layout->x.axis;
    const plot_point *next = map->points;
    while (next->series != series)
        next++;
    fputs("$values << END\n", script);
    for (size_t y = 0; y < rows->length; y++)
        for (size_t x = 0; x < columns->length; x++) {
            const unsigned rule = rows->sets[y] * COUNT_SETS + columns->sets[x];
            const double value = take_value(map, series, rule, &next);
            if (is_picture)
                fprintf(script, "%.6g%c", value, x + 1 == columns->length ? '\n' : ' ');
            else if (isfinite(value))
                fprintf(script, "%zu %zu %.6g\n", x, y, value);
        }
    fputs("END\n", script);
}

static void plot_values_and_rulers(const map_layout *layout, bool is_picture, FILE *script)
{
    fputs(is_picture ? "plot $values matrix using ($1+0.5):($2+0.5):3 with image"
                     : "plot $values using ($1+0.5):($2+0.5):(0.5):(0.5):3 with boxxyerror "
                       "linecolor palette",
          script);
    if (layout->x.axis.rulers)
        fputs(", $rulers_x using 1:2:3:4 with boxxyerror linecolor rgb '#333333'", script);
    if (layout->y.axis.rulers)
        fputs(", $rulers_y using 2:1:4:3 with boxxyerror linecolor rgb '#333333'", script);
    fputs("\n", script);
}

/* The colours are those of viridis, which grow steadily lighter and so survive print in grey. */
static void write_colours(const canvas *page, canvas_area area, const plot *map)
{
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < map->count; i++) {
        least = fmin(least, map->points[i].y);
        most = fmax(most, map->points[i].y);
    }
    if (!(least < most)) {
        least = 0;
        most = most > 0 ? most : 1;
    }
    const double height = fmin(fmax(area.height, 160), 480);
    fprintf(page->script,
            "set palette defined (0 '#440154', 1 '#472D7B', 2 '#3B528B', 3 '#2C728E', "
            "4 '#21918C', 5 '#28AE80', 6 '#5EC962', 7 '#ADDC30', 8 '#FDE725')\n"
            "set cbrange [%.9e:%.9e]\nset colorbox user origin screen %.7f,%.7f size %.7f,%.7f\n",
            least, most, (area.left + area.width + KEY_GAP) / page->width,
            1 - (area.top + height) / page->height, KEY_WIDTH / page->width, height / page->height);
    write_quoted(page->script, "set cblabel ", map->y_label, "\n");
}

static void write_map(const canvas *page, canvas_area area, const map_layout *layout,
                      const plot *map, size_t series)
{
    FILE *script = page->script;
    /* gnuplot cannot tell the size of a picture's pixels from one row or column. */
    const bool is_picture = map->count / map->series_count > MOST_RECTANGLES &&
                            layout->x.axis.length > 1 && layout->y.axis.length > 1;
    write_quoted(script, "set label ", map->series[series],
                 " at graph 0.5,1 center offset 0,0.8\n");
    fputs("unset key\nset style fill solid noborder\n"
          "set grid front noxtics noytics mxtics mytics linetype 1, "
          "linetype 1 linewidth 0.5 linecolor rgb '#70BBBBBB'\n",
          script);
    write_colours(page, area, map);
    write_side(&layout->x, script);
    write_side(&layout->y, script);
    write_rulers(&layout->x, &layout->y, script);
    write_rulers(&layout->y, &layout->x, script);
    write_values(layout, map, series, is_picture, script);
    plot_values_and_rulers(layout, is_picture, script);
}

bg_status draw_rule_maps(const plot *plots, size_t count, const char *path, bg_error *error)
{
    map_layout layout;
    lay_out(plots, count, &layout);
    size_t panels = 0, drawn = 0;
    for (size_t i = 0; i < count; i++)
        panels += plots[i].series_count;
    const size_t columns = panels > 4 ? 3 : panels > 1 ? 2 : 1;
    const size_t rows = (panels + columns - 1) / columns;
    const canvas_area first = {layout.y.labels + 3 * LINE_HEIGHT, TITLE_HEIGHT + LINE_HEIGHT + 8,
                               length_of(&layout.x), length_of(&layout.y)};
    const double across = fmax(560, first.left + first.width + KEY_GAP + KEY_WIDTH + KEY_TEXT);
    const double down = fmax(first.height, 120) + layout.x.labels + 4 * LINE_HEIGHT;
    canvas page;
    BG_TRY(open_canvas(&page, path, (double)columns * across, TITLE_HEIGHT + (double)rows * down,
                       error));
    for (const plot *map = plots; map < plots + count; map++)
        for (size_t series = 0; series < map->series_count; series++, drawn++) {
            const size_t row = drawn / columns, column = drawn % columns;
            canvas_area area = first;
            area.left += (double)column * across;
            area.top += (double)row * down;
            begin_panel(&page, area);
            if (drawn == 0)
                write_figure_title(&page, plots->title);
            write_map(&page, area, &layout, map, series);
        }
    if (page.is_svg) /* A browser would blur the rules of an embedded picture into each other. */
        fputs("set print '-'\nprint '<style>image { image-rendering: pixelated }</style>'\n",
              page.script);
    return finish_canvas(&page, path, error);
}
