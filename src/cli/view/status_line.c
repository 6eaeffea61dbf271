#include "cli/view/status_line.h"

#include "cli/output/figures.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct figure {
    char text[48];
} figure;

/* `exact`; or such as 1.10e12, if the value is large and `may_round` is set. */
static figure choose_figure(const char *exact, double value, bool may_round)
{
    figure chosen;
    if (may_round && value >= 1e8) {
        const int exponent = (int)log10(value / 0.9995); /* what rounds to 10.00 is the next 1.00 */
        snprintf(chosen.text, sizeof chosen.text, "%.2fe%d", value / pow(10, exponent), exponent);
    } else {
        snprintf(chosen.text, sizeof chosen.text, "%s", exact);
    }
    return chosen;
}

static bg_phrase describe_speed(uint64_t speed)
{
    bg_phrase phrase = describe_amount((double)speed);
    if (speed > LAST_ROUND_SPEED && bg_count_bits(speed) == 1)
        snprintf(phrase.text, sizeof phrase.text, "2^%u", bg_highest_bit(speed));
    return phrase;
}

static figure describe_pace(const view_status *status)
{
    figure pace;
    if (status->is_paused || status->timer->rate == 0)
        snprintf(pace.text, sizeof pace.text, "%s", status->is_paused ? "paused" : "running");
    else
        snprintf(pace.text, sizeof pace.text, "%s gen/s",
                 describe_amount(status->timer->rate).text);
    return pace;
}

/* Returns their length. */
static size_t write_figures(const view_status *status, bool may_round, status_line *line)
{
    const bg_full_count *count = &status->population;
    const uint64_t generation = status->info.generation;
    const bg_phrase grouped = bg_describe_count(count->low);
    const figure population =
        choose_figure(count->high ? count->text : grouped.text,
                      ldexp((double)count->high, 64) + (double)count->low, may_round);
    const bool is_reduced = status->scale.cells > 1;
    const figure scale = choose_figure(describe_scale(status->scale).text + (is_reduced ? 2 : 0),
                                       (double)status->scale.cells, may_round);
    snprintf(line->text, sizeof line->text, " gen %s  pop %s  %s (target %s)  scale %s%s%s",
             choose_figure(bg_describe_count(generation).text, (double)generation, may_round).text,
             population.text, describe_pace(status).text, describe_speed(status->timer->speed).text,
             is_reduced ? "1/" : "", scale.text, status->is_sampled ? " sampled" : "");
    return strlen(line->text);
}

status_line make_status_line(const view_status *status, uint64_t columns)
{
    status_line line;
    size_t length = write_figures(status, false, &line);
    if (length > columns)
        length = write_figures(status, true, &line);
    snprintf(line.text + length, sizeof line.text - length, "  %s  %.200s", status->info.rule,
             status->title);
    return line;
}
