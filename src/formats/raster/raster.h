/* What the formats that spell out every cell of a rectangle have in common. */
#ifndef BG_FORMATS_RASTER_RASTER_H
#define BG_FORMATS_RASTER_RASTER_H

#include "formats/format.h"

/* Hands over the size that a file's header gives. Each cell takes `bits_per_cell` in the file,
 * which decides how far gzip may inflate. */
bg_status bg_begin_raster(bg_reading *reading, uint64_t width, uint64_t height,
                          uint64_t bits_per_cell, bg_error *error);

/* Fails if anything but white space follows the last cell, since ignoring it could lose cells. */
bg_status bg_end_raster(bg_source *source, bg_error *error);

/* A file that is huge must not be nearly all dead cells. This is how many have to live; it is 0 for
 * a file of a fair size, and for a format that is no raster. */
uint64_t bg_least_raster_population(const bg_format *format, const bg_rect *frame);

/* Fails if fewer live, or if one row does not fit into memory. Call it before writing anything. */
bg_status bg_check_raster(const bg_format *format, const bg_rect *frame, uint64_t population,
                          const bg_runtime *runtime, bg_error *error);

typedef void bg_row_writer(bg_output *output, const uint64_t *row, uint64_t width);

/* Writes each row of the frame, holding only one at a time. */
bg_status bg_write_raster(const bg_writing *writing, bg_row_writer *write_row, bg_error *error);

/* The same with a byte for each cell, which is its state. */
bg_status bg_write_state_raster(const bg_writing *writing, bg_error *error);

/* Writes a row with one byte, `dead` or `live`, for each cell. */
void bg_write_cell_bytes(bg_output *output, const uint64_t *row, uint64_t width, unsigned char dead,
                         unsigned char live);

#endif
