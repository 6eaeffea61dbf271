#include "grid/canvas.h"

#include <string.h>

void bg_canvas_clear(const bg_canvas *canvas)
{
    for (uint64_t row = 0; row < canvas->area.height * (1 + canvas->extra_planes); row++)
        memset(canvas->words + row * canvas->stride, 0,
               bg_words_for(canvas->area.width) * sizeof *canvas->words);
}

static bg_status paint(void *context, const bg_plane_span *span, bg_error *error)
{
    (void)error;
    const bg_canvas *canvas = context;
    const uint64_t row = (uint64_t)(span->y - canvas->area.y);
    if (row < canvas->area.height)
        bg_span_paint_planes(span, canvas->words + row * canvas->stride, canvas->extra_planes,
                             canvas->area.height * canvas->stride, canvas->area.x,
                             canvas->area.width);
    return BG_OK;
}

bg_sink bg_canvas_sink(bg_canvas *canvas)
{
    return (bg_sink){paint, canvas};
}

bg_status bg_canvas_send(const bg_canvas *canvas, bg_sink sink, bg_error *error)
{
    const bg_rect *area = &canvas->area;
    for (uint64_t r = 0; r < area->height; r++) {
        const bg_plane_span row = {
            area->x, area->y + (int64_t)r, canvas->words + r * canvas->stride,
            .extra_planes = canvas->extra_planes, area->height * canvas->stride};
        BG_TRY(bg_send_planes(sink, &row, area->width, error));
    }
    return BG_OK;
}
