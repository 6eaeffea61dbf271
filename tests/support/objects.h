/* Identities and censuses through the public interface. All are freed when the test ends. */
#ifndef TESTS_SUPPORT_OBJECTS_H
#define TESTS_SUPPORT_OBJECTS_H

#include "support/worlds.h"

const bg_identity *identity_of(bg_world *world, uint64_t limit);

/* Such as "2 xs4_33, 1 xp2_7". */
const char *list_objects(const bg_object_count *objects, size_t count);

/* The objects of a pattern that settles, or the apgcode of one that comes back as a whole. */
const char *objects_of(const bg_identity *found);

bg_world *soup_world(bg_census_options options, uint64_t number);
const bg_census_result *census_of(bg_census_options options);

#endif
