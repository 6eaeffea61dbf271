#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

char *read_bytes(const char *path, size_t *count)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    if (!file)
        fail_test("cannot read %s", path);
    char *bytes = keep(calloc((size_t)status.st_size + 1, 1), free);
    *count = fread(bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    assert_int_equal(*count, status.st_size);
    return bytes;
}

char *read_file(const char *path)
{
    size_t count;
    return read_bytes(path, &count);
}

void write_bytes(const char *path, const void *bytes, size_t count)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(text_of("%.*s", (int)(slash - path), path), 0777);
    FILE *file = fopen(path, "wb");
    if (!file)
        fail_test("cannot write %s", path);
    assert_int_equal(fwrite(bytes, 1, count, file), count);
    assert_int_equal(fclose(file), 0);
}

void write_file(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

const char *data_path(const char *name)
{
    return text_of("%s/tests/data/%s", SOURCE_FOLDER, name);
}

const char *source_path(const char *name)
{
    return text_of("%s/%s", SOURCE_FOLDER, name);
}
