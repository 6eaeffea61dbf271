#include "render/plots/curves.h"

#include "base/numbers.h"
#include "render/plots/axes.h"
#include "render/plots/canvas.h"

#include <math.h>
#include <string.h>

enum { COLOURS = 8 };

/* A line with a band has a mark at each of its points only if it has this few. */
enum { MOST_MARKS = 30 };

/* Points of a line that are closer in x than one part in so many cannot be told apart. */
enum { COLUMNS = 1000 };

/* The points of one series, in order of x. */
typedef struct curve {
    const plot *figure;
    const plot_axes *axes;
    size_t series;
    const plot_point *first, *end;
} curve;

static bool is_joined(const curve *line)
{
    return line->figure->axis <= DOUBLING_AXIS && line->series < MOST_PLOT_SERIES;
}

static bool has_band(const curve *line)
{
    return is_joined(line) && line->end - line->first > 1 &&
           (line->figure->has_bands || line->figure->count > MOST_PLOT_BARS);
}

static bool is_shown(const curve *line, const plot_point *point)
{
    return isfinite(point->y) && (point->y > 0 || !line->axes->y.is_log);
}

/* A 0 has no place on a log axis, so it is not joined to the points that do. */
static bool is_on_line(const curve *line, const plot_point *point)
{
    return point >= line->first && point < line->end && is_shown(line, point) &&
           (point->x > 0 || !line->axes->x.is_log);
}

/* At a named place the series stand side by side, so that none hides another. */
static double place_of(const curve *line, const plot_point *point)
{
    const plot *figure = line->figure;
    const size_t series_count = figure->points[figure->count - 1].series + 1;
    if (figure->axis == NAMED_AXIS)
        return point->x + (((double)line->series + 0.5) / (double)series_count - 0.5) / 2;
    return line->axes->x.is_log && point->x <= 0 ? line->axes->place_of_zero : point->x;
}

static void write_point(const curve *line, const plot_point *point, double low, double high,
                        FILE *script)
{
    fprintf(script, "%.15g %.9g %.9g %.9g\n", place_of(line, point), point->y,
            fmax(fmin(low, point->y), line->axes->y.from), fmax(high, point->y));
}

static long column_of(const curve *line, const plot_point *point)
{
    return lround(COLUMNS * share_of_axis(&line->axes->x, point->x));
}

/* The points in one column look the same as their lowest and their highest, with the widest of
 * their errors. Writes those two, and returns the first point after the column. */
static const plot_point *write_column(const curve *line, const plot_point *first, FILE *script)
{
    const plot_point *lowest = first, *highest = first, *point = first;
    const long column = column_of(line, first);
    double low = NAN, high = NAN;
    for (; is_on_line(line, point) && column_of(line, point) == column; point++) {
        lowest = point->y < lowest->y ? point : lowest;
        highest = point->y > highest->y ? point : highest;
        low = fmin(low, point->low);
        high = fmax(high, point->high);
    }
    write_point(line, lowest < highest ? lowest : highest, low, high, script);
    if (lowest != highest)
        write_point(line, lowest < highest ? highest : lowest, low, high, script);
    return point;
}

/* An empty row breaks the line. */
static void write_line(const curve *line, FILE *script)
{
    fprintf(script, "$line%zu << END\n", line->series);
    for (const plot_point *point = line->first; is_joined(line) && point < line->end;) {
        if (!is_on_line(line, point)) {
            point++;
            continue;
        }
        point = write_column(line, point, script);
        fputs(is_on_line(line, point) ? "" : "\n", script);
    }
    fputs("END\n", script);
}

/* Along a band, only a point that is joined to no other needs a bar. A long line may have very many
 * of those, so it keeps one to a column. */
static void write_bars(const curve *line, FILE *script)
{
    long last_column = -1;
    fprintf(script, "$bars%zu << END\n", line->series);
    for (const plot_point *point = line->first; point < line->end; point++) {
        if (!is_shown(line, point))
            continue;
        if (has_band(line) && is_on_line(line, point)) {
            if ((point > line->first && is_on_line(line, point - 1)) ||
                is_on_line(line, point + 1) || column_of(line, point) == last_column)
                continue;
            last_column = column_of(line, point);
        }
        write_point(line, point, point->low, point->high, script);
    }
    fputs("END\n", script);
}

static const char *colour_of(const curve *line)
{
    /* gnuplot's own colours include a yellow that is lost on white. */
    static const char *const colours[COLOURS] = {"#0072B2", "#D55E00", "#009E73", "#CC79A7",
                                                 "#E69F00", "#56B4E9", "#000000", "#8C510A"};
    return line->series == MOST_PLOT_SERIES ? "#BBBBBB" : colours[line->series % COLOURS];
}

/* The shapes differ as well as the colours, for print in grey. */
static int mark_of(const curve *line)
{
    static const int filled[] = {7, 5, 9, 13, 11};
    return filled[line->series % BG_COUNT_OF(filled)] - (line->series >= COLOURS);
}

static void plot_band(const curve *line, FILE *script)
{
    if (has_band(line))
        fprintf(script,
                "$line%zu using 1:3:4 with filledcurves fillcolor rgb '%s' "
                "fillstyle transparent solid 0.25 noborder notitle, ",
                line->series, colour_of(line));
}

static void plot_line_and_bars(const curve *line, FILE *script)
{
    const plot *figure = line->figure;
    const char *name = line->series == MOST_PLOT_SERIES ? "others" : figure->series[line->series];
    if (is_joined(line)) {
        const bool has_marks = has_band(line) && line->end - line->first <= MOST_MARKS;
        fprintf(script,
                "$line%zu using 1:2 with linespoints pointtype %d pointsize 0.9 linewidth 1.5 "
                "dashtype %d linecolor rgb '%s'",
                line->series, has_marks ? mark_of(line) : -1, line->series < COLOURS ? 1 : 2,
                colour_of(line));
        write_quoted(script, " title ", has_band(line) ? name : "", ", ");
    }
    fprintf(script, "$bars%zu using ", line->series);
    if (figure->axis == HISTOGRAM_AXIS)
        fputs("1:2:(1) with boxes fillstyle solid 0.7 noborder", script);
    else if (figure->count > MOST_PLOT_BARS && !is_joined(line))
        fputs("1:2 with dots", script);
    else
        fprintf(script, "1:2:3:4 with yerrorbars pointtype %d pointsize 0.9", mark_of(line));
    fprintf(script, " linecolor rgb '%s'", colour_of(line));
    write_quoted(script, " title ", has_band(line) ? "" : name, ", ");
}

static void write_rings(const plot *figure, FILE *script)
{
    for (size_t i = 0; i < figure->ring_count; i++)
        fprintf(script,
                "set label at %.15g,%.9g front point pointtype 6 pointsize 2.4 "
                "linecolor rgb '#CC0000'\n",
                figure->rings[i].x, figure->rings[i].y);
}

static void write_panel(const plot *figure, FILE *script)
{
    const plot_axes axes = fit_axes(figure);
    curve lines[MOST_PLOT_SERIES + 1];
    size_t count = 0;
    write_axes(figure, &axes, script);
    write_rings(figure, script);
    fputs("set pointintervalbox 0.01\n",
          script); /* or each mark cuts a hole in what is behind it */
    for (const plot_point *point = figure->points, *end = point + figure->count; point < end;) {
        curve *line = &lines[count++];
        *line = (curve){figure, &axes, point->series, point, point};
        while (point < end && point->series == line->series)
            line->end = ++point;
        write_line(line, script);
        write_bars(line, script);
    }
    /* The pooled series and the bands come first, to lie behind the rest. The last item draws
     * nothing, and keeps gnuplot from refusing a panel in which no point is shown. */
    fputs("plot ", script);
    if (count > MOST_PLOT_SERIES)
        plot_line_and_bars(&lines[--count], script);
    for (size_t i = 0; i < count; i++)
        plot_band(&lines[i], script);
    for (size_t i = 0; i < count; i++)
        plot_line_and_bars(&lines[i], script);
    fputs("NaN notitle\n", script);
}

static double width_of_longest(const char (*texts)[LONGEST_PLOT_TEXT], size_t count)
{
    size_t longest = 0;
    for (size_t i = 0; i < count; i++)
        longest = bg_max(longest, strlen(texts[i]));
    return (double)(longest * LETTER_WIDTH);
}

/* Panels are in one column, or in two if there are many. The key is to their right. */
typedef struct panel_grid {
    size_t columns;
    canvas_area first;   /* inside the axes of the first panel */
    double across, down; /* from one panel to the next */
    double key_left, width, height;
} panel_grid;

static panel_grid lay_out(const plot *panels, size_t count)
{
    const size_t columns = count > 3 ? 2 : 1, rows = (count + columns - 1) / columns;
    const size_t names = panels->name_count <= MOST_PLOT_NAMES ? panels->name_count : 0;
    const double slanted = 0.75 * width_of_longest(panels->names, names);
    const double key = width_of_longest(panels->series, panels->series_count);
    const double notes = panels->note_count ? (double)(panels->note_count + 1) * LINE_HEIGHT : 0;
    panel_grid grid = {.columns = columns};
    grid.first = (canvas_area){fmax(140, slanted), TITLE_HEIGHT + LINE_HEIGHT,
                               columns > 1 && names <= 20 ? 480 : 720, count > 1 ? 280 : 460};
    grid.across = grid.first.left + grid.first.width + 20;
    grid.down = grid.first.height + 4 * LINE_HEIGHT + slanted;
    grid.key_left = (double)columns * grid.across;
    grid.width = grid.key_left + (key > 0 ? key + 90 : 20);
    grid.height = TITLE_HEIGHT + (double)rows * grid.down + notes;
    return grid;
}

bg_status draw_curves(const plot *panels, size_t count, const char *path, bg_error *error)
{
    const panel_grid grid = lay_out(panels, count);
    canvas page;
    BG_TRY(open_canvas(&page, path, grid.width, grid.height, error));
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / grid.columns, column = i % grid.columns;
        canvas_area area = grid.first;
        area.left += (double)column * grid.across;
        area.top += (double)row * grid.down;
        begin_panel(&page, area);
        if (i == 0) {
            write_figure_title(&page, panels->title);
            write_figure_notes(&page, panels->notes, panels->note_count);
            fprintf(page.script, "set key at screen %.7f,%.7f left top Left reverse samplen 3\n",
                    grid.key_left / page.width, 1 - area.top / page.height);
        } else {
            fputs("unset key\n", page.script);
        }
        if (count > 1)
            fprintf(page.script, "set label '(%c)' at graph 0,1 offset 0,0.7\n", (int)('a' + i));
        write_panel(&panels[i], page.script);
    }
    return finish_canvas(&page, path, error);
}
