/* All that has grown in a test's scene. */
#ifndef TESTS_APP_GROWN_H
#define TESTS_APP_GROWN_H

#include "console/dialogue.h"

typedef struct grown_list {
    const ink_world *world;
    ink_instance *items; /* free these */
    size_t count;
} grown_list;

grown_list grown_get(void **state);

/* Whether the name of the instance's mesh contains `mesh`. */
bool grown_is(const grown_list *grown, const ink_instance *instance, const char *mesh);

/* Of such a mesh, within `radius` of (x, z) as seen from above. */
double grown_count_near(const grown_list *grown, const char *mesh, double x, double z,
                        double radius);

#endif
