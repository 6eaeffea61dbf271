#include "cli/census/rarest.h"

#include "base/numbers.h"
#include "base/text.h"
#include "cli/output/figures.h"
#include "render/plots/gallery.h"
#include "render/plots/plot.h"

#include <bitgrid/files.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FINDS = 20 };

/* From the least remarkable to the most. */
typedef enum find_kind { STILL_LIFE, OSCILLATOR, SPACESHIP, GROWTH } find_kind;

/* Only the codes that start with x hold cells. The others name a kind of growth. */
static find_kind kind_of(const char *code)
{
    return code[0] != 'x'   ? GROWTH
           : code[1] == 'q' ? SPACESHIP
           : code[1] == 'p' ? OSCILLATOR
                            : STILL_LIFE;
}

/* A still life's population, or else the period. */
static uint64_t number_in(const char *code)
{
    return strtoull(code + strcspn(code, "0123456789"), NULL, 10);
}

/* Most rare finds are seen just once, so ties matter. */
static bool is_rarer(const bg_object_count *one, const bg_object_count *other)
{
    if (one->count != other->count)
        return one->count < other->count;
    if (kind_of(one->code) != kind_of(other->code))
        return kind_of(one->code) > kind_of(other->code);
    return number_in(one->code) > number_in(other->code);
}

static size_t choose_rarest(const bg_census_result *result,
                            const bg_object_count *finds[MOST_FINDS + 1])
{
    size_t count = 0;
    for (size_t i = 0; i < result->object_count; i++) {
        size_t at = count;
        for (; at > 0 && is_rarer(&result->objects[i], finds[at - 1]); at--)
            finds[at] = finds[at - 1];
        finds[at] = &result->objects[i];
        count = bg_min(count + 1, MOST_FINDS);
    }
    return count;
}

static void write_heading(char *text, size_t size, const char *code, const char *rule)
{
    const char *name = bg_object_name(code, rule);
    const find_kind kind = kind_of(code);
    if (name)
        snprintf(text, size, "%s", name);
    else if (kind == GROWTH)
        snprintf(text, size, "%s growth", code[0] == 'y' ? "linear" : "endless");
    else if (kind == STILL_LIFE)
        snprintf(text, size, "%" PRIu64 "-cell still life", number_in(code));
    else
        snprintf(text, size, "period %" PRIu64 " %s", number_in(code),
                 kind == SPACESHIP ? "spaceship" : "oscillator");
}

/* The code has the last two lines, and is cut short if it needs more. */
static void write_caption(thumbnail *picture, const bg_object_count *find, const char *rule)
{
    const size_t size = sizeof picture->caption[0];
    const char *rest = find->code + bg_min(strlen(find->code), CAPTION_LETTERS);
    const bool is_cut = strlen(rest) > CAPTION_LETTERS;
    write_heading(picture->caption[0], size, find->code, rule);
    if (find->count == 1)
        snprintf(picture->caption[1], size, "once, in soup %" PRIu64, find->samples[0]);
    else
        snprintf(picture->caption[1], size, "%.30s times, first in soup %" PRIu64,
                 bg_describe_count(find->count).text, find->samples[0]);
    snprintf(picture->caption[2], size, "%.*s", CAPTION_LETTERS, find->code);
    snprintf(picture->caption[3], size, "%.*s%s", CAPTION_LETTERS - (is_cut ? 3 : 0), rest,
             is_cut ? "..." : "");
}

/* The object itself, or the first soup of something that grows. */
static bg_status make_world(const bg_census_result *result, const bg_object_count *find,
                            bg_world **world, bg_error *error)
{
    if (kind_of(find->code) == GROWTH) {
        const bg_census_options soup = {.struct_size = sizeof soup,
                                        .root = result->root,
                                        .symmetry = result->symmetry,
                                        .rule = result->rule,
                                        .first = find->samples[0]};
        return bg_world_create_soup(&soup, NULL, world, error);
    }
    const bg_pattern pattern = {
        .struct_size = sizeof pattern, .bytes = find->code, .byte_count = strlen(find->code)};
    const bg_world_options options = {.struct_size = sizeof options, .rule = result->rule};
    return bg_world_load(&pattern, &options, NULL, world, error);
}

static bg_status draw_find(const bg_census_result *result, const bg_object_count *find,
                           thumbnail *picture, bg_error *error)
{
    bg_world *world;
    write_caption(picture, find, result->rule);
    picture->note = kind_of(find->code) == GROWTH ? "its first soup" : NULL;
    BG_TRY(make_world(result, find, &world, error));
    const bg_status status = draw_thumbnail(world, picture, error);
    bg_world_free(world);
    return status;
}

static void write_title(char *text, size_t size, const census_report *report)
{
    const bg_census_result *result = report->result;
    snprintf(text, size, "%s in %.30s %s soup%s of %s from root \"%s\"%s",
             result->object_count ? "The rarest finds" : "No objects",
             bg_describe_count(result->soups).text, result->symmetry, plural(result->soups),
             shorten_for_plot(result->rule).text, shorten_for_plot(result->root).text,
             report->partial ? " (partial)" : "");
}

static bg_status draw_rarest_finds(const census_report *report, const char *path, bg_error *error)
{
    const bg_object_count *finds[MOST_FINDS + 1];
    const size_t count = choose_rarest(report->result, finds);
    char title[LONGEST_PLOT_TEXT];
    write_title(title, sizeof title, report);
    thumbnail *pictures = calloc(MOST_FINDS, sizeof *pictures);
    bg_status status = pictures ? BG_OK : BG_FAIL_MEMORY(error);
    for (size_t i = 0; i < count && status == BG_OK; i++)
        status = draw_find(report->result, finds[i], &pictures[i], error);
    if (status == BG_OK)
        status = write_gallery(&(gallery){title, pictures, count}, path,
                               report->partial ? ".partial" : "", error);
    free(pictures);
    return status;
}

void write_rarest_finds(ending *end, const census_report *report, const char *path)
{
    bg_error cause;
    if (note_outcome(end, draw_rarest_finds(report, path, &cause), &cause) && report->partial)
        note_partial_results(end, path);
}
