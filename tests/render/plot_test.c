/* Axes, lines and maps of rules. With cat standing in for gnuplot, a figure is its own script. */
#include "render/plots/axes.h"
#include "render/plots/rule_map.h"
#include "support/program.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void release_plot(void *figure)
{
    free_plot(figure);
    free(figure);
}

static plot *new_plot(plot_axis axis)
{
    plot *figure = keep(calloc(1, sizeof *figure), release_plot);
    *figure = (plot){.title = "title", .x_label = "x", .y_label = "y", .axis = axis};
    return figure;
}

static void add(plot *figure, double x, double y, double error)
{
    add_to_plot(figure, "series", (plot_point){x, y, y - error, y + error, 0});
}

static char *svg_of(plot *panels, size_t count)
{
    bg_error error;
    expect_ok(write_plots(panels, count, "a.svg", &error), &error);
    return read_file("a.svg");
}

static char *script_of(plot *figure)
{
    const char *path = text_of("%s", getenv("PATH"));
    write_file("echoing/gnuplot", "#!/bin/sh\nexec cat\n");
    assert_int_equal(chmod("echoing/gnuplot", 0700), 0);
    setenv("PATH", text_of("echoing:%s", path), 1);
    char *script = svg_of(figure, 1);
    setenv("PATH", path, 1);
    return script;
}

static char *after(char *text, const char *part)
{
    expect_contains(text, part);
    return strstr(text, part) + strlen(part);
}

/* Returns false where the rows of data end. */
static bool read_row(char **text, double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *start = *text;
        values[i] = strtod(start, text);
        if (*text == start)
            return false;
    }
    return true;
}

static void y_starts_at_zero_only_if_the_values_come_near_it(void **state)
{
    (void)state;
    plot *figure = new_plot(LINEAR_AXIS);
    add(figure, 1, 0.95, 0.01);
    add(figure, 2, 0.99, NAN);
    axis_range y = fit_axes(figure).y;
    assert_true(y.from > 0.93 && y.from < 0.94 && y.to > 0.99 && y.to < 1);
    add(figure, 3, 0.1, 0.2);
    y = fit_axes(figure).y;
    assert_true(y.from == 0 && y.to > 0.99 && y.to < 1.1);
}

static void zero_stands_apart_on_a_log_axis(void **state)
{
    (void)state;
    plot *figure = new_plot(LOG_AXIS);
    figure->log_y = figure->has_bands = true;
    for (int x = 1000; x >= 0; x--)
        add(figure, x, x == 500 ? 0 : 1 / (1.0 + x * x), 1e-7);
    char *script = script_of(figure), *bars = after(script, "$bars0 << END");
    double row[4];
    assert_true(read_row(&bars, row, 4));
    assert_true(row[0] > fit_axes(figure).x.from && row[0] < 1 && row[1] == 1);
    assert_false(read_row(&bars, row, 4));
    for (char *line = after(script, "$line0 << END"); read_row(&line, row, 4);)
        assert_true(row[0] >= 1 && row[1] > 0 && row[2] > 0);
    require_tool("command -v gnuplot");
    static const char *const labels[] = {"0", "1000", "10\u207B\u2076",
                                         "values of 0 are not shown"};
    const char *svg = svg_of(figure, 1);
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        expect_contains(svg, text_of(">%s<", labels[i]));
}

static void a_long_line_is_thinned_but_keeps_its_peaks(void **state)
{
    (void)state;
    plot *figure = new_plot(LINEAR_AXIS);
    for (int x = 0; x < 200000; x++)
        add(figure, x, x == 77777 ? 9 : x == 123456 ? -9 : sin(x), x == 5000 ? 20 : 0.1);
    double row[4], last_x = -1, least = 0, most = 0, highest = 0;
    size_t rows = 0;
    for (char *line = after(script_of(figure), "$line0 << END"); read_row(&line, row, 4); rows++) {
        assert_true(row[0] > last_x);
        last_x = row[0];
        least = fmin(least, row[1]);
        most = fmax(most, row[1]);
        highest = fmax(highest, row[3]);
    }
    assert_in_range(rows, 1000, 2002);
    assert_true(least == -9 && most == 9 && highest > 19);
}

static void panels_with_little_to_show_are_still_drawn(void **state)
{
    (void)state;
    require_tool("command -v gnuplot");
    static const double points[][4] = {
        {0, 0, 0, 0}, {0, 1, 1, 0}, {5, NAN, 6, NAN}, {3, 0.5, 3, 0.5}, {1e-9, 1e-30, 1e15, 4}};
    plot *panels = keep(calloc(2 * COUNT_OF(points), sizeof *panels), free);
    for (size_t i = 0; i < 2 * COUNT_OF(points); i++) {
        panels[i] = (plot){.title = "title",
                           .x_label = "x",
                           .y_label = text_of("y%zu", i),
                           .axis = i % 2 ? LOG_AXIS : LINEAR_AXIS,
                           .log_y = i % 2,
                           .has_bands = true};
        add(&panels[i], points[i / 2][0], points[i / 2][1], NAN);
        add(&panels[i], points[i / 2][2], points[i / 2][3], 0);
        keep(panels[i].points, free);
    }
    const char *svg = svg_of(panels, 2 * COUNT_OF(points));
    for (size_t i = 0; i < 2 * COUNT_OF(points); i++)
        expect_contains(svg, text_of(">y%zu<", i));
}

/* Bit n is count n. */
static unsigned set_of_digits(const char *text)
{
    unsigned set = 0;
    for (; *text >= '0' && *text <= '8'; text++)
        set |= 1U << (*text - '0');
    return set;
}

/* Reads an axis as a person does: the label of the block, and the rulers that are dark. */
static void read_axis(char *script, char name, char letter, unsigned sets[512])
{
    char *tics = after(script, text_of("set %ctics out", name));
    const char *end = strchr(tics, '\n'), *label = text_of("1, '%c", letter);
    for (tics = after(tics, "'' "); strstr(tics, label) && strstr(tics, label) < end;) {
        const long from = strtol(tics, NULL, 10);
        const unsigned set = set_of_digits(after(tics, label));
        tics = after(tics, "'' ");
        for (long i = from; i < strtol(tics, NULL, 10); i++)
            sets[i] = set;
    }
    double box[4];
    for (char *rows = after(script, text_of("$rulers_%c << END", name)); read_row(&rows, box, 4);) {
        const char *place = name == 'x' ? text_of("' at graph 1, first %.4f", box[1])
                                        : text_of("' at first %.4f, graph 1", box[1]);
        const char count = *(after(script, place) - strlen(place) - 1);
        for (long i = lround(box[0] - box[2]); i < lround(box[0] + box[2]); i++)
            sets[i] |= 1U << (count - '0');
    }
}

static void expect_map_of(const char *range, uint64_t sample)
{
    bg_error error;
    bg_rule_list *list;
    const bg_rule_list_options options = {.struct_size = sizeof options, .sample = sample};
    expect_ok(bg_list_rules(range, &options, NULL, &list, &error), &error);
    assert_true(suits_rule_map(list->rules, list->count));
    plot *map = new_plot(LINEAR_AXIS);
    for (size_t i = 0; i < list->count; i++) {
        const char *rule = list->rules[i];
        const double value = 512 * set_of_digits(rule + 1) + set_of_digits(strchr(rule, 'S') + 1);
        add_to_rule_map(map, "", rule, i == 0 ? value - 1 : value);
        if (i == 0)
            add_to_rule_map(map, "", rule, value + 1);
    }
    size_t left = list->count;
    bg_rule_list_free(list);
    char *script = script_of(map);
    unsigned births[512] = {0}, survivals[512] = {0};
    read_axis(script, 'y', 'B', births);
    read_axis(script, 'x', 'S', survivals);
    const bool is_matrix = strstr(script, "$values matrix") != NULL;
    double cell[3] = {0};
    for (char *rows = after(script, "$values << END");
         is_matrix ? read_row(&rows, &cell[2], 1) : read_row(&rows, cell, 3);) {
        if (!isnan(cell[2])) {
            assert_int_equal(cell[2], 512 * births[(int)cell[1]] + survivals[(int)cell[0]]);
            left--;
        }
        cell[0] = *rows == '\n' ? 0 : cell[0] + 1;
        cell[1] += *rows == '\n';
    }
    assert_int_equal(left, 0);
}

static void every_rule_can_be_read_off_a_map(void **state)
{
    (void)state;
    expect_map_of("B3/S2..B367/S2345", 20);
    expect_map_of("B3/S28..B368/S012345678", 0);
    expect_map_of("B27/S5..B012345678/S1234578", 0);
    expect_map_of("all", 3000);
}

/* Some programs that start others leave it so. */
static void gnuplot_runs_though_sigchld_came_ignored(void **state)
{
    (void)state;
    plot *figure = new_plot(LINEAR_AXIS);
    add(figure, 1, 1, 0.1);
    signal(SIGCHLD, SIG_IGN);
    expect_contains(script_of(figure), "unset multiplot");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(y_starts_at_zero_only_if_the_values_come_near_it),
        TEST(zero_stands_apart_on_a_log_axis),
        TEST(a_long_line_is_thinned_but_keeps_its_peaks),
        TEST(panels_with_little_to_show_are_still_drawn),
        TEST(gnuplot_runs_though_sigchld_came_ignored),
        TEST(every_rule_can_be_read_off_a_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
