#include "rule/topology.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* In the order of bg_surface. */
static const char surface_letters[] = "PTKCS";

static bool scan_side(const char **text, uint64_t *length, bool *mirrors, int64_t *shift)
{
    if (!bg_scan_unsigned(text, length))
        return false;
    *mirrors = bg_scan_word(text, "*");
    const char sign = *bg_skip_blanks(*text);
    return (sign != '+' && sign != '-') || bg_scan_signed(text, shift);
}

static const char *scan_topology(const char *text, bg_topology *shape)
{
    text = bg_skip_blanks(text);
    while (bg_lower(surface_letters[shape->surface]) != bg_lower(*text))
        if (shape->surface++ == BG_SPHERE)
            return "it must start with P, T, K, C or S, as in :T64,64";
    text++;
    bool valid = scan_side(&text, &shape->width, &shape->mirrors_x, &shape->shift_x);
    shape->height = shape->width;
    if (valid && bg_scan_word(&text, ",") && *bg_skip_blanks(text)) {
        if (shape->surface == BG_SPHERE)
            return "a sphere has one side, as in :S64";
        valid = scan_side(&text, &shape->height, &shape->mirrors_y, &shape->shift_y);
    }
    return valid && !*bg_skip_blanks(text) ? NULL : "write its size as in :T64,64";
}

static const char *find_fault(const bg_topology *shape)
{
    const bool shifted = shape->shift_x || shape->shift_y,
               klein = shape->surface == BG_KLEIN_BOTTLE;
    if (shape->width > BG_LONGEST_SIDE || shape->height > BG_LONGEST_SIDE)
        return "a side can be at most 2,000,000,000";
    if (!bg_is_finite(shape) && !bg_is_plain(shape))
        return "only a plane or an unshifted torus can have an infinite side (0)";
    if ((shape->mirrors_x || shape->mirrors_y) && !klein)
        return "only a Klein bottle (K) has a twisted side (*)";
    if (shape->mirrors_x && shape->mirrors_y)
        return "a Klein bottle has one twisted side (*); for two, use a cross-surface (C)";
    if (shifted && !klein && shape->surface != BG_TORUS)
        return "only a torus or a Klein bottle can have a shift";
    if (shape->shift_x && shape->shift_y)
        return "only one side can have a shift";
    if (klein && (shape->mirrors_x ? shape->shift_y : shape->shift_x))
        return "a Klein bottle's shift belongs on its twisted side (*)";
    return NULL;
}

static void normalize(bg_topology *shape)
{
    if (bg_is_unbounded(shape)) {
        *shape = (bg_topology){0};
    } else if (shape->surface == BG_KLEIN_BOTTLE) {
        /* As in Golly, any shift acts as 1, and as none on an odd side. */
        shape->mirrors_y = !shape->mirrors_x;
        shape->shift_x = shape->shift_x && shape->width % 2 == 0;
        shape->shift_y = shape->shift_y && shape->height % 2 == 0;
    } else if (shape->surface == BG_CROSS_SURFACE) {
        shape->mirrors_x = shape->mirrors_y = true;
    } else if (bg_is_finite(shape)) {
        shape->shift_x %= (int64_t)shape->width;
        shape->shift_y %= (int64_t)shape->height;
    }
}

bg_status bg_topology_parse(const char *text, bg_topology *topology, bg_error *error)
{
    bg_topology shape = {0};
    const char *fault = scan_topology(text, &shape);
    if (!fault)
        fault = find_fault(&shape);
    if (fault)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "bad board ':%.60s' after the rule: %s", text,
                       fault);
    normalize(&shape);
    *topology = shape;
    return BG_OK;
}

static void append_side(bg_topology_name *name, char lead, uint64_t length, bool starred,
                        int64_t shift)
{
    size_t used = strlen(name->text);
    used += (size_t)snprintf(name->text + used, sizeof name->text - used, "%c%" PRIu64 "%s", lead,
                             length, starred ? "*" : "");
    if (shift)
        snprintf(name->text + used, sizeof name->text - used, "%+" PRId64, shift);
}

bg_topology_name bg_topology_format(const bg_topology *topology)
{
    bg_topology_name name = {""};
    const bool klein = topology->surface == BG_KLEIN_BOTTLE;
    if (bg_is_unbounded(topology))
        return name;
    append_side(&name, surface_letters[topology->surface], topology->width,
                klein && topology->mirrors_x, topology->shift_x);
    if (topology->surface != BG_SPHERE)
        append_side(&name, ',', topology->height, klein && topology->mirrors_y, topology->shift_y);
    return name;
}

bg_rect bg_topology_area(const bg_topology *topology)
{
    const bg_rect all = bg_everywhere();
    return bg_centred(topology->width ? topology->width : all.width,
                      topology->height ? topology->height : all.height);
}
