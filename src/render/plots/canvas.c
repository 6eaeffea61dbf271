#include "render/plots/canvas.h"

#include "base/text.h"
#include "io/target.h"
#include "render/plots/gnuplot.h"

#include <math.h>
#include <string.h>

static bool is_figure_path(const char *path)
{
    return bg_text_ends_with(path, ".png") || bg_text_ends_with(path, ".svg") ||
           bg_text_ends_with(path, ".pdf");
}

/* Each terminal has its own idea of a font's size and a line's width, which the scales undo. A PNG
 * has two pixels to a unit, which is enough for print. */
static void write_terminal(const canvas *page, const char *path)
{
    if (page->is_svg)
        fprintf(page->script, "set terminal svg size %.0f,%.0f dynamic fontscale 1.33", page->width,
                page->height);
    else if (bg_text_ends_with(path, ".pdf"))
        fprintf(page->script,
                "set terminal pdfcairo size %.4fin,%.4fin fontscale 0.5 pointscale 0.6",
                page->width / 144, page->height / 144);
    else
        fprintf(page->script,
                "set terminal pngcairo size %.0f,%.0f fontscale 2 linewidth 2 pointscale 2",
                2 * page->width, 2 * page->height);
    fputs(" font 'sans-serif,12' noenhanced background 'white'\n", page->script);
}

bg_status open_canvas(canvas *page, const char *path, double width, double height, bg_error *error)
{
    *page = (canvas){tmpfile(), ceil(width), ceil(height), bg_text_ends_with(path, ".svg")};
    if (!page->script)
        return BG_FAIL_SYSTEM(error, "the plot's script", "write it");
    fputs("set encoding utf8\n", page->script);
    write_terminal(page, path);
    fputs("set multiplot\n", page->script);
    return BG_OK;
}

void begin_panel(const canvas *page, canvas_area area)
{
    fprintf(page->script,
            "reset\nset lmargin at screen %.7f\nset rmargin at screen %.7f\n"
            "set tmargin at screen %.7f\nset bmargin at screen %.7f\n",
            area.left / page->width, (area.left + area.width) / page->width,
            1 - area.top / page->height, 1 - (area.top + area.height) / page->height);
}

/* The size of font in which `text` is as wide as the page. */
static double largest_font(const canvas *page, const char *text)
{
    return 13 * page->width / (LETTER_WIDTH * ((double)strlen(text) + 1));
}

void write_figure_title(const canvas *page, const char *title)
{
    write_quoted(page->script, "set label ", title, "");
    fprintf(page->script, " at screen 0.5,%.7f center font ',%.1f'\n",
            1 - TITLE_HEIGHT / 2.0 / page->height, fmin(13, largest_font(page, title)));
}

void write_figure_notes(const canvas *page, const char *const *notes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        write_quoted(page->script, "set label ", notes[i], "");
        fprintf(page->script, " at screen 0.02,%.7f left font ',%.1f'\n",
                (double)((count - i) * LINE_HEIGHT) / page->height,
                fmin(9, 0.9 * largest_font(page, notes[i])));
    }
}

/* In single quotes gnuplot expands nothing, not even backquotes or macros. It cannot be trusted
 * with a doubled quote at the start of a string, so an apostrophe becomes the typographic one. */
void write_quoted(FILE *script, const char *before, const char *text, const char *after)
{
    char printable[1024];
    snprintf(printable, sizeof printable, "%s", text);
    bg_make_printable(printable);
    fprintf(script, "%s'", before);
    for (const char *c = printable; *c; c++)
        fputs(*c == '\'' ? "\xE2\x80\x99" : (const char[]){*c, '\0'}, script);
    fprintf(script, "'%s", after);
}

bg_status finish_canvas(canvas *page, const char *path, bg_error *error)
{
    fputs("unset multiplot\n", page->script);
    const bg_status status = run_gnuplot(page->script, path, error);
    fclose(page->script);
    return status;
}

bg_status check_figure(const char *option, const char *path, bg_error *error)
{
    if (!is_figure_path(path))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "--%s takes a .png, .svg or .pdf file, not '%.200s'", option, path);
    BG_TRY(bg_target_check(path, error));
    canvas page;
    BG_TRY(open_canvas(&page, path, 100, 100, error));
    return finish_canvas(&page, NULL, error);
}
