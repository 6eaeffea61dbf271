/* PNG pictures, written a row at a time. */
#ifndef BG_RENDER_PICTURES_PNG_FILE_H
#define BG_RENDER_PICTURES_PNG_FILE_H

#include "io/output.h"
#include "render/pictures/layout.h"

/* Fails if this build cannot write one. */
bg_status check_png(bg_error *error);

/* As on_row in bg_picture_options. If it returns false, the encoder knows why. */
typedef bool png_row_taker(void *taker, uint64_t row, const uint8_t *pixels, size_t count);

typedef struct png_content {
    const bg_picture_info *picture; /* its size and palette */
    char *comment;
    /* Hands each row to `take`, from the top. */
    bg_status (*draw)(const void *subject, png_row_taker *take, void *taker, bg_error *error);
    const void *subject;
} png_content;

bg_status write_png_rows(const png_content *content, bg_output *output, bg_error *error);

/* A picture of a world. */
bg_status write_png(bg_world *world, const picture_layout *layout, const bg_runtime *runtime,
                    bg_output *output, bg_error *error);

#endif
