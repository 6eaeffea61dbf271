#include "python/glue/files.h"

#include "io/output.h"

bg_status bg_python_write_file(const char *path, const char *bytes, size_t count, bg_error *error)
{
    bg_output *output;
    BG_TRY(bg_output_open_named(path, &output, error));
    bg_output_write(output, bytes, count);
    return bg_output_finish(output, BG_OK, error);
}
