#include "render/plot.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/target.h"
#include "base/text.h"
#include "render/gnuplot.h"

#include <math.h>
#include <string.h>

static void keep_text(char kept[LONGEST_PLOT_TEXT], const char *text)
{
    snprintf(kept, LONGEST_PLOT_TEXT, "%s", text);
    bg_make_printable(kept);
}

void add_to_plot(plot *figure, const char *series, plot_point point)
{
    char name[LONGEST_PLOT_TEXT];
    keep_text(name, series);
    point.series = 0;
    while (point.series < figure->series_count && strcmp(figure->series[point.series], name) != 0)
        point.series++;
    if (point.series == figure->series_count && point.series < MOST_PLOT_SERIES)
        memcpy(figure->series[figure->series_count++], name, sizeof name);
    plot_point *points =
        bg_grow(figure->points, &figure->capacity, figure->count + 1, sizeof point);
    figure->failed |= !points;
    if (points) {
        figure->points = points;
        points[figure->count++] = point;
    }
}

void name_place(plot *figure, size_t x, const char *name)
{
    if (x < MOST_PLOT_NAMES)
        keep_text(figure->names[x], name);
    figure->name_count = bg_max(figure->name_count, x + 1);
}

void free_plot(plot *figure)
{
    free(figure->points);
}

/* In single quotes gnuplot expands nothing, not even backquotes or macros. It cannot be trusted
 * with a doubled quote at the start of a string, so an apostrophe becomes the typographic one. */
static void write_quoted(FILE *script, const char *before, const char *text, const char *after)
{
    char printable[4 * LONGEST_PLOT_TEXT];
    snprintf(printable, sizeof printable, "%s", text);
    bg_make_printable(printable);
    fprintf(script, "%s'", before);
    for (const char *c = printable; *c; c++)
        fputs(*c == '\'' ? "\xE2\x80\x99" : (const char[]){*c, '\0'}, script);
    fprintf(script, "'%s", after);
}

/* The label of a tic is also a format, in which % would take a value. */
static void write_tic(FILE *script, const char *name, size_t place)
{
    char escaped[2 * LONGEST_PLOT_TEXT], *out = escaped;
    for (; *name; *out++ = *name++)
        if (*name == '%')
            *out++ = '%';
    *out = '\0';
    write_quoted(script, place ? ", " : "set xtics rotate by 45 right (", escaped, "");
    fprintf(script, " %zu", place);
}

static void write_axes(const plot *figure, FILE *script)
{
    write_quoted(script, "set title ", figure->title, "\n");
    write_quoted(script, "set xlabel ", figure->x_label, "\n");
    write_quoted(script, "set ylabel ", figure->y_label, "\n");
    fputs("set grid\nset key below Left reverse\nset yrange [0:*]\nset style fill solid 0.7 "
          "noborder\n"
          "set boxwidth 1\nset offsets graph 0.03, graph 0.03, graph 0.05, 0\n",
          script);
    if (figure->axis == DOUBLING_AXIS)
        fputs("unset offsets\nset logscale x 2\n", script);
    if (figure->axis != NAMED_AXIS)
        return;
    fprintf(script, "set xrange [-0.5:%zu.5]\n", bg_max(figure->name_count, 1) - 1);
    for (size_t i = 0; figure->name_count <= MOST_PLOT_NAMES && i < figure->name_count; i++) {
        write_tic(script, figure->names[i], i);
        fputs(i + 1 == figure->name_count ? ")\n" : "", script);
    }
}

static void write_series(const plot *figure, size_t series, FILE *script)
{
    fprintf(script, "$series%zu << END\n", series);
    for (const plot_point *point = figure->points; point < figure->points + figure->count; point++)
        if (point->series == series)
            fprintf(script, "%.15g %.9g %.9g %.9g\n", point->x, point->y,
                    isnan(point->low) ? point->y : point->low,
                    isnan(point->high) ? point->y : point->high);
    fputs("END\n", script);
}

static void write_curve(const plot *figure, size_t series, FILE *script)
{
    enum { TOO_MANY_FOR_BARS = 5000 };
    const bool crowded = figure->count >= TOO_MANY_FOR_BARS, pooled = series == MOST_PLOT_SERIES;
    const char *style = figure->axis == HISTOGRAM_AXIS ? "1:2 with boxes"
                        : crowded                      ? "1:2 with dots"
                                  : "1:2:3:4 with yerrorbars pointtype 7 pointsize 0.7";
    fprintf(script, "%s $series%zu using %s linecolor %zu", series ? "," : "plot", series, style,
            series + 1);
    write_quoted(script, " title ", pooled ? "others" : figure->series[series], "");
    if (figure->axis <= DOUBLING_AXIS && !pooled)
        fprintf(script, ", '' using 1:2 smooth unique with lines linecolor %zu notitle",
                series + 1);
}

static void write_script(const plot *figure, bool svg, FILE *script)
{
    fprintf(script,
            "set encoding utf8\nset terminal %s size 960,600 noenhanced background 'white'\n",
            svg ? "svg" : "pngcairo");
    write_axes(figure, script);
    size_t count = 0;
    for (size_t i = 0; i < figure->count; i++)
        count = bg_max(count, figure->points[i].series + 1);
    for (size_t i = 0; i < count; i++)
        write_series(figure, i, script);
    for (size_t i = 0; i < count; i++)
        write_curve(figure, i, script);
    fputs("\n", script);
}

bg_status check_plot(const char *path, bg_error *error)
{
    if (!bg_text_ends_with(path, ".png") && !bg_text_ends_with(path, ".svg"))
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "--plot takes a .png or .svg file, not '%.200s'",
                       path);
    BG_TRY(bg_target_check(path, error));
    return run_gnuplot(NULL, NULL, error);
}

bg_status write_plot(const plot *figure, const char *path, bg_error *error)
{
    if (figure->failed)
        return BG_FAIL_MEMORY(error);
    if (figure->count == 0)
        return BG_FAIL(error, BG_ERROR_INPUT, "there is nothing to plot");
    FILE *script = tmpfile();
    if (!script)
        return BG_FAIL_SYSTEM(error, "the plot's script", "write it");
    write_script(figure, bg_text_ends_with(path, ".svg"), script);
    const bg_status status = run_gnuplot(script, path, error);
    fclose(script);
    return status;
}
