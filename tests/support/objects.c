#include "support/objects.h"

#include <inttypes.h>

static void release_identity(void *found)
{
    bg_identity_free(found);
}

static void release_census(void *result)
{
    bg_census_result_free(result);
}

const bg_identity *identity_of(bg_world *world, uint64_t limit)
{
    bg_error error;
    bg_identity *found = NULL;
    expect_ok(bg_identify_fully(world, limit, &found, &error), &error);
    return keep(found, release_identity);
}

const char *list_objects(const bg_object_count *objects, size_t count)
{
    const char *list = "";
    for (size_t i = 0; i < count; i++)
        list =
            text_of("%s%s%" PRIu64 " %s", list, i ? ", " : "", objects[i].count, objects[i].code);
    return list;
}

const char *objects_of(const bg_identity *found)
{
    return found->apgcode ? found->apgcode : list_objects(found->objects, found->object_count);
}

bg_world *soup_world(bg_census_options options, uint64_t number)
{
    bg_error error;
    bg_world *world = NULL;
    options.first = number;
    expect_ok(bg_world_create_soup(&options, &SIZED(bg_runtime, .threads = 1), &world, &error),
              &error);
    return keep_world(world);
}

const bg_census_result *census_of(bg_census_options options)
{
    bg_error error;
    bg_census_result *result = NULL;
    expect_ok(bg_census(&options, NULL, &result, &error), &error);
    return keep(result, release_census);
}
