#include "render/plots/plot.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/runtime.h"
#include "base/text.h"
#include "render/plots/canvas.h"
#include "render/plots/curves.h"
#include "render/plots/rule_map.h"

#include <string.h>

static void keep_text(char kept[LONGEST_PLOT_TEXT], const char *text)
{
    snprintf(kept, LONGEST_PLOT_TEXT, "%s", text);
    bg_make_printable(kept);
}

bg_status reserve_plot(plot *figure, uint64_t points, const bg_runtime *runtime, bg_error *error)
{
    const uint64_t bytes = bg_multiply_saturating(points, sizeof *figure->points);
    BG_TRY(bg_check_memory(runtime, bytes, "the plot", error));
    return BG_RESERVE(figure->points, figure->capacity, points) ? BG_OK : BG_FAIL_MEMORY(error);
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
    if (!BG_RESERVE(figure->points, figure->capacity, figure->count + 1))
        figure->failed = true;
    else
        figure->points[figure->count++] = point;
}

/* A long name would squeeze the plot out of the picture. The end of a path says the most. */
plot_name shorten_for_plot(const char *name)
{
    plot_name shown;
    const size_t room = sizeof shown.text - sizeof "...", length = strlen(name);
    const char *tail = length < sizeof shown.text ? name : name + length - room;
    while (tail > name && (*tail & 0xC0) == 0x80)
        tail++;
    snprintf(shown.text, sizeof shown.text, "%s%s", tail > name ? "..." : "", tail);
    return shown;
}

void name_place(plot *figure, size_t x, const char *name)
{
    if (x < MOST_PLOT_NAMES)
        keep_text(figure->names[x], shorten_for_plot(name).text);
    figure->name_count = bg_max(figure->name_count, x + 1);
}

void free_plot(plot *figure)
{
    free(figure->points);
}

bg_status check_plot(const char *path, bg_error *error)
{
    return check_figure("plot", path, error);
}

static int by_series_and_place(const void *first, const void *second)
{
    const plot_point *a = first, *b = second;
    if (a->series != b->series)
        return a->series < b->series ? -1 : 1;
    return (a->x > b->x) - (a->x < b->x);
}

bg_status write_plots(plot *panels, size_t count, const char *path, bg_error *error)
{
    for (plot *panel = panels; panel < panels + count; panel++) {
        if (panel->failed)
            return BG_FAIL_MEMORY(error);
        if (panel->count == 0)
            return BG_FAIL(error, BG_ERROR_INPUT, "there is nothing to plot");
        qsort(panel->points, panel->count, sizeof *panel->points, by_series_and_place);
    }
    return panels->axis == RULE_MAP_AXES ? draw_rule_maps(panels, count, path, error)
                                         : draw_curves(panels, count, path, error);
}
