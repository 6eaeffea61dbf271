#include "render/plots/axes.h"

#include "render/plots/canvas.h"

#include <math.h>
#include <stdlib.h>

static void include_value(axis_range *range, double value)
{
    if (isfinite(value) && (value > 0 || !range->is_log)) {
        range->least = fmin(range->least, value);
        range->most = fmax(range->most, value);
    }
}

/* Every range has a margin, since an error bar on the border of the plot cannot be seen. */
static void add_log_margins(axis_range *range, double least_factor)
{
    const double factor = fmax(least_factor, pow(range->most / range->least, 0.04));
    range->from = range->least / factor;
    range->to = range->most * factor;
}

static void fit_x(const plot *figure, plot_axes *axes)
{
    axis_range *x = &axes->x;
    if (x->is_log) {
        add_log_margins(x, figure->axis == DOUBLING_AXIS || x->least == x->most ? 1.2 : 1.001);
        if (x->has_zeros) {
            const double margin = x->least / x->from;
            axes->place_of_zero = x->from / margin;
            x->from = axes->place_of_zero / margin;
        }
        return;
    }
    const double span = x->most - x->least;
    const double margin =
        figure->axis <= LOG_AXIS ? span > 0 ? span / 30 : 0.1 : fmax(0.6, span / 100);
    x->from = x->least - margin;
    x->to = x->most + margin;
}

/* Errors that reach below 0, where no value is, are cut off there. */
static void fit_y(const plot *figure, bool is_ever_negative, axis_range *y)
{
    if (y->is_log) {
        add_log_margins(y, y->least == y->most ? 2 : 1.001);
        return;
    }
    if (y->least > y->most)
        y->least = y->most = 0;
    const bool from_zero = !is_ever_negative && (figure->axis == HISTOGRAM_AXIS ||
                                                 y->least < y->most / 3 || y->least == y->most);
    const double span = y->most - (from_zero ? 0 : y->least);
    y->from = from_zero ? 0 : y->least - span / 20;
    y->to = y->most + (span > 0 ? span / 20 : 1);
}

plot_axes fit_axes(const plot *figure)
{
    const plot_point *end = figure->points + figure->count;
    const axis_range empty = {.least = INFINITY, .most = -INFINITY};
    plot_axes axes = {.x = empty, .y = empty, .is_whole = true};
    bool is_ever_negative = false;
    for (const plot_point *point = figure->points; point < end; point++) {
        axes.x.is_log |=
            point->x > 0 && (figure->axis == LOG_AXIS || figure->axis == DOUBLING_AXIS);
        axes.y.is_log |= point->y > 0 && figure->log_y;
        axes.is_whole &= point->x == floor(point->x);
        is_ever_negative |= point->y < 0;
    }
    for (const plot_point *point = figure->points; point < end; point++) {
        axes.x.has_zeros |= axes.x.is_log && point->x <= 0;
        axes.y.has_zeros |= axes.y.is_log && point->y <= 0;
        include_value(&axes.x, point->x);
        include_value(&axes.y, point->y);
        include_value(&axes.y, point->high);
        /* An error that nearly reaches 0 would stretch a log axis over many empty decades. */
        if (!axes.y.is_log || point->low > point->y / 3)
            include_value(&axes.y, point->low);
    }
    fit_x(figure, &axes);
    fit_y(figure, is_ever_negative, &axes.y);
    return axes;
}

double share_of_axis(const axis_range *range, double value)
{
    return range->is_log ? log(value / range->from) / log(range->to / range->from)
                         : (value - range->from) / (range->to - range->from);
}

/* With Unicode's raised digits, since gnuplot's own markup is off to keep users' text as it is. */
static void write_power_of_ten(FILE *script, int digit, int exponent)
{
    static const char *const raised[] = {"\u2070", "\u00B9", "\u00B2", "\u00B3", "\u2074",
                                         "\u2075", "\u2076", "\u2077", "\u2078", "\u2079"};
    char digits[16];
    snprintf(digits, sizeof digits, "%d", exponent);
    if (digit > 1)
        fprintf(script, "%d\u00D7", digit);
    fputs("10", script);
    for (const char *c = digits; *c; c++)
        fputs(*c == '-' ? "\u207B" : raised[*c - '0'], script);
}

/* A long range has labels at powers of ten, and a shorter one also at 2 and 5 times those. */
static void write_decade_tics(FILE *script, char axis, double from, double to)
{
    const double decades = log10(to / from);
    const int stride = (int)ceil(decades / 8);
    const bool is_plain = from > 1e-4 && to < 1e5;
    for (int exponent = (int)floor(log10(from)); exponent <= (int)floor(log10(to)); exponent++)
        for (int digit = 1; digit <= (stride > 1 ? 1 : 9); digit++) {
            const double value = digit * pow(10, exponent);
            const bool is_labelled =
                digit == 1 ? exponent % stride == 0 : decades < 2.5 && (digit == 2 || digit == 5);
            if (value < from || value > to)
                continue;
            fprintf(script, "set %ctics add ('", axis);
            if (is_labelled && is_plain)
                fprintf(script, "%g", value);
            else if (is_labelled)
                write_power_of_ten(script, digit, exponent);
            fprintf(script, "' %.15g %d)\n", value, !is_labelled);
        }
}

/* Within a decade the tics are round numbers at equal steps, as on a linear axis. */
static void write_even_tics(FILE *script, char axis, double from, double to)
{
    const double least_step = (to - from) / 7, unit = pow(10, floor(log10(least_step)));
    const double step = unit * (least_step <= 2 * unit ? 2 : least_step <= 5 * unit ? 5 : 10);
    for (long i = lround(ceil(from / step)); (double)i * step <= to; i++)
        fprintf(script, "set %ctics add ('%g' %.15g)\n", axis, (double)i * step, (double)i * step);
}

/* gnuplot's own tics would leave a short log axis with one label, or none. */
static void write_log_tics(FILE *script, char axis, double from, double to)
{
    fprintf(script, "set logscale %c\nset %ctics ('' %.15g 1)\n", axis, axis, 2 * to);
    if (to < 10 * from)
        write_even_tics(script, axis, from, to);
    else
        write_decade_tics(script, axis, from, to);
}

/* The label of a tic is also a format, in which % would take a value. */
static void write_named_tic(FILE *script, const char *name, size_t place)
{
    char escaped[2 * LONGEST_PLOT_TEXT], *out = escaped;
    for (; *name; *out++ = *name++)
        if (*name == '%')
            *out++ = '%';
    *out = '\0';
    write_quoted(script, place ? ", " : "set xtics rotate by 45 right (", escaped, "");
    fprintf(script, " %zu", place);
}

static void write_linear_x_tics(const plot *figure, const plot_axes *axes, FILE *script)
{
    enum { FEW_TICS = 12 };
    if (axes->is_whole && axes->x.most - axes->x.least < FEW_TICS)
        fputs("set xtics 1\n", script);
    for (size_t i = 0; figure->name_count <= MOST_PLOT_NAMES && i < figure->name_count; i++) {
        write_named_tic(script, figure->names[i], i);
        fputs(i + 1 == figure->name_count ? ")\n" : "", script);
    }
}

static void write_x_tics(const plot *figure, const plot_axes *axes, FILE *script)
{
    const axis_range *x = &axes->x;
    if (figure->axis == DOUBLING_AXIS) {
        fputs("set logscale x 2\n", script);
        if (x->most < 4 * x->least) /* too few powers of two to read the axis by */
            fprintf(script, "set xtics add (%.0f, %.0f)\n", x->least, x->most);
    } else if (x->has_zeros) {
        const double border = sqrt(axes->place_of_zero * x->least);
        write_log_tics(script, 'x', x->least * 0.999, x->to);
        fprintf(script,
                "set xtics add ('0' %.15g)\n"
                "set arrow from %.15g, graph 0 to %.15g, graph 1 nohead dashtype 2\n",
                axes->place_of_zero, border, border);
    } else if (x->is_log) {
        write_log_tics(script, 'x', x->from, x->to);
    } else {
        write_linear_x_tics(figure, axes, script);
    }
}

void write_axes(const plot *figure, const plot_axes *axes, FILE *script)
{
    write_quoted(script, "set xlabel ", figure->x_label, "\n");
    write_quoted(script, "set ylabel ", figure->y_label, " offset -0.5,0\n");
    fprintf(script, "set xrange [%.15e:%.15e]\nset yrange [%.15e:%.15e]\n", axes->x.from,
            axes->x.to, axes->y.from, axes->y.to);
    fputs("set grid linetype 1 linewidth 0.6 linecolor rgb '#DDDDDD'\nset format '%.7g'\n", script);
    write_x_tics(figure, axes, script);
    if (axes->y.is_log)
        write_log_tics(script, 'y', axes->y.from, axes->y.to);
    if (axes->y.has_zeros)
        fputs("set label 'values of 0 are not shown' at graph 1,1 right offset 0,0.6 font ',9'\n",
              script);
}
