/* Each turn of the loop draws the world if the screen is out of date, waits for keys until the next
 * generation is due, and steps. Everything runs on one thread, so each of these is kept short:
 * steps come in batches, a huge board is drawn from a sample of its rows, and a key cancels a slow
 * batch or drawing. */
#include "cli/run/viewer.h"

#include "render/terminal/screen.h"

#if BITGRID_HAS_VIEW

#include "base/machine.h"
#include "base/memory.h"
#include "cli/core/signals.h"
#include "cli/output/console.h"
#include "cli/run/status_line.h"

#include <math.h>

#define FRAME_SECONDS (1.0 / 30)
#define IDLE_SECONDS 0.2

/* How well the screen shows the world as it is now. */
typedef enum picture_state { STALE, SAMPLED, EXACT } picture_state;

typedef struct viewer {
    bg_world *world;
    const char *title;
    camera cam;
    glyph_set set;
    glyph *glyphs;
    size_t glyph_capacity;
    step_timer timer;
    bg_full_count population;
    picture_state shown;
    bool paused, quits;
    bool follows; /* the camera keeps the pattern in sight, until the user moves it */
    bool is_in_batch;
    bg_error limit; /* the one at which the world has just stopped, if its status is not BG_OK */
    double frame_start, next_follow;
} viewer;

/* A pattern on the plane gets room to grow, so that the camera seldom moves. */
static void fit_area(viewer *view, bg_rect area)
{
    const bg_world_info info = describe_world(view->world);
    const uint64_t across = info.width ? 0 : area.width / 8 + 4;
    const uint64_t down = info.height ? 0 : area.height / 8 + 4;
    fit_camera(&view->cam, &(bg_rect){area.x - (int64_t)across, area.y - (int64_t)down,
                                      area.width + 2 * across, area.height + 2 * down});
}

static void fit(viewer *view)
{
    fit_area(view, area_of_world(view->world));
    view->follows = true;
}

/* Finding a huge pattern's box takes a while, so it gets at most a tenth of the time. */
static void follow(viewer *view)
{
    const double start = bg_seconds();
    if (!view->follows || (start < view->next_follow && !view->paused))
        return;
    const bg_rect area = area_of_world(view->world);
    if (!camera_holds(&view->cam, &area))
        fit_area(view, area);
    view->next_follow = start + 10 * (bg_seconds() - start);
}

static void adopt_size(viewer *view)
{
    uint64_t columns, rows;
    measure_screen(&columns, &rows);
    resize_camera(&view->cam, columns, rows);
    if (view->follows)
        fit(view);
}

/* Returns whether the key is one of the camera's. */
static bool move_camera(camera *cam, int key)
{
    const int right = (key == PRESSED_RIGHT || key == 'l') - (key == PRESSED_LEFT || key == 'h');
    const int down = (key == PRESSED_DOWN || key == 'j') - (key == PRESSED_UP || key == 'k');
    if (key == 'i')
        zoom_in(cam);
    else if (key == 'o')
        zoom_out(cam);
    else if (right || down)
        pan_camera(cam, right, down);
    else
        return false;
    return true;
}

/* At a high speed the last generation or the end of the plane is only seconds away, and the user
 * will want to look at the pattern there. */
static bg_status pause_at_limit(viewer *view, bg_status stepped, const bg_error *error)
{
    if (stepped != BG_ERROR_LIMIT)
        return stepped;
    view->limit = *error;
    view->paused = true;
    view->shown = STALE;
    return BG_OK;
}

/* `key` is not PRESSED_NOTHING. */
static bg_status handle_key(viewer *view, int key, bg_error *error)
{
    view->shown = STALE;
    view->limit.status = BG_OK;
    if (move_camera(&view->cam, key)) {
        view->follows = false;
    } else if (key == ' ') {
        view->paused = !view->paused;
        restart_timer(&view->timer);
    } else if (key == 'n') {
        view->paused = true;
        return pause_at_limit(view, bg_world_step(view->world, 1, error), error);
    } else if (key == '+' || key == '=') {
        speed_up(&view->timer);
    } else if (key == '-' || key == '_') {
        slow_down(&view->timer);
    } else if (key == 'f') {
        fit(view);
    } else if (key == 'b' && view->set != GLYPHS_ASCII) {
        view->set = view->set == GLYPHS_BRAILLE ? GLYPHS_BLOCKS : GLYPHS_BRAILLE;
    } else if (key == SCREEN_CHANGED) {
        adopt_size(view);
        restart_timer(&view->timer);
    } else if (key == 'q' || key == 'Q' || key == SCREEN_GONE) {
        view->quits = true;
    }
    return BG_OK;
}

static const char *help_line(const viewer *view)
{
    if (view->limit.status != BG_OK)
        return view->limit.message;
    return view->set == GLYPHS_ASCII
               ? " q quit  space pause  n step  +/- speed  arrows pan  i/o zoom  f fit"
               : " q quit  space pause  n step  +/- speed  arrows pan  i/o zoom  f fit  b Braille";
}

static void show_status(const viewer *view)
{
    const view_status status = {.info = describe_world(view->world),
                                .population = view->population,
                                .timer = &view->timer,
                                .scale = layout_of_glyphs(&view->cam, view->set).scale,
                                .is_paused = view->paused,
                                .is_sampled = view->shown == SAMPLED,
                                .title = view->title};
    show_screen(make_status_line(&status, view->cam.columns).text, help_line(view));
}

/* How many rows of cells to count for each row of dots, or 0 for all of them. A crowded board that
 * is too large to count in a frame's time is estimated from a sample, which is quick because the
 * dense engine can go straight to any row. A sparse board is not, as its cells would flicker. For
 * a tree, any count but 0 asks for an estimate from its nodes, in which no cell is missed. */
static uint64_t rows_to_sample(const viewer *view)
{
    enum {
        CELLS_A_FRAME = 1 << 26,
        SPARSE = 1000,
        TREE_CELLS_A_FRAME = 1 << 20,
        ESTIMATED_SIDE = 64
    };
    const bg_world_info info = describe_world(view->world);
    const picture_layout layout = layout_of_glyphs(&view->cam, view->set);
    const uint64_t population = view->population.high ? UINT64_MAX : view->population.low;
    if (info.engine == BG_ENGINE_HASH)
        return population > TREE_CELLS_A_FRAME && layout.scale.cells >= ESTIMATED_SIDE;
    if (info.engine != BG_ENGINE_DENSE || population < info.width * info.height / SPARSE)
        return 0;
    const uint64_t side = layout.scale.cells, height = bg_min(layout.area.height, info.height);
    const uint64_t rows = bg_max(CELLS_A_FRAME / info.width / bg_divide_up(height, side), 1);
    /* Samples that are far apart could all miss the board. */
    const bool hits_board = side < info.height / 4;
    return rows < side && info.width * height > CELLS_A_FRAME && hits_board ? rows : 0;
}

/* A slow picture is dropped for a key, which would make it stale anyway. */
static bool keeps_drawing(void *context, const bg_progress *progress)
{
    (void)progress;
    const viewer *view = context;
    return bg_seconds() - view->frame_start < 3 * FRAME_SECONDS || !key_is_waiting();
}

/* So is a slow batch, of which the engine keeps what it can. The step that `n` asks for is not. */
static bool keeps_stepping(void *context, const bg_progress *progress)
{
    const viewer *view = context;
    return view->is_in_batch ? keeps_drawing(context, progress) : show_progress(NULL, progress);
}

/* A sampled picture is made exact the next time, if the world has stood still. */
static bg_status draw(viewer *view, bg_error *error)
{
    if (view->shown == STALE) {
        follow(view);
        BG_TRY(bg_world_count_fully(view->world, &view->population, 1, error));
    }
    const bg_runtime runtime = {sizeof runtime, .progress = keeps_drawing, .context = view};
    const glyph_request request = {view->cam, view->set, screen_has_colours(),
                                   view->shown == STALE ? rows_to_sample(view) : 0, &runtime};
    if (!BG_RESERVE(view->glyphs, view->glyph_capacity, view->cam.columns * view->cam.rows))
        return BG_FAIL_MEMORY(error);
    const bg_status status = draw_glyphs(view->world, &request, view->glyphs, error);
    if (status == BG_OK) {
        put_picture(view->glyphs, view->cam.columns, view->cam.rows);
        view->shown = request.sampled_rows ? SAMPLED : EXACT;
    }
    show_status(view);
    return status == BG_CANCELLED ? BG_OK : status;
}

static bool needs_drawing(const viewer *view)
{
    return view->shown == STALE || (view->shown == SAMPLED && view->paused);
}

static double seconds_to_wait(const viewer *view)
{
    if (view->paused)
        return needs_drawing(view) ? 0 : IDLE_SECONDS;
    const double frame_left = view->frame_start + FRAME_SECONDS - bg_seconds();
    return fmin(fmax(seconds_to_next_step(&view->timer), frame_left), IDLE_SECONDS);
}

/* All the keys that have piled up are handled before the next picture, unless they are slow. */
static bg_status handle_keys(viewer *view, bg_error *error)
{
    int key = next_key(seconds_to_wait(view));
    const double deadline = bg_seconds() + IDLE_SECONDS;
    for (; key != PRESSED_NOTHING; key = next_key(0)) {
        BG_TRY(handle_key(view, key, error));
        if (view->quits || bg_seconds() > deadline)
            break;
    }
    return BG_OK;
}

static bg_status advance(viewer *view, bg_error *error)
{
    const uint64_t before = describe_world(view->world).generation;
    view->is_in_batch = true;
    const bg_status status = step_when_due(&view->timer, view->world, error);
    view->is_in_batch = false;
    if (describe_world(view->world).generation != before)
        view->shown = STALE;
    return pause_at_limit(view, status, error);
}

static bg_status watch(viewer *view, bg_error *error)
{
    adopt_size(view);
    restart_timer(&view->timer);
    for (view->frame_start = bg_seconds();;) {
        if (needs_drawing(view))
            BG_TRY(draw(view, error));
        BG_TRY(handle_keys(view, error));
        if (view->quits)
            return BG_OK;
        view->frame_start = bg_seconds();
        if (!view->paused)
            BG_TRY(advance(view, error));
    }
}

static bg_status watch_on_screen(viewer *view, bg_error *error)
{
    /* A progress bar would be drawn over the picture. */
    clear_progress();
    set_quiet(true);
    BG_TRY(open_screen(error));
    view->set = screen_has_unicode() ? GLYPHS_BRAILLE : GLYPHS_ASCII;
    /* From here on the screen answers signals, but one may have come just before. */
    const bg_status status =
        stop_signal() ? BG_FAIL(error, BG_CANCELLED, "interrupted") : watch(view, error);
    close_screen();
    return status;
}

bg_status watch_board(const board_request *board, bg_runtime runtime, const view_request *request,
                      bg_error *error)
{
    viewer view = {.title = request->title,
                   .timer.speed = request->speed,
                   .paused = request->paused,
                   .follows = true};
    runtime.progress = keeps_stepping;
    runtime.context = &view;
    BG_TRY(open_board(board, &runtime, &view.world, error));
    const bg_status status = watch_on_screen(&view, error);
    bg_world_free(view.world);
    free(view.glyphs);
    return status;
}

#else

bg_status watch_board(const board_request *board, bg_runtime runtime, const view_request *request,
                      bg_error *error)
{
    (void)board, (void)runtime, (void)request;
    return check_screen(error);
}

#endif
