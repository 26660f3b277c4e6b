/* Copies a scene's instances, and counts them. */
#include "app/grown.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

grown_list grown_get(void **state) {
    grown_list grown = {.world = dialogue_scene(state)->world};
    grown.count = ink_instances_get(grown.world, NULL, 0, sizeof *grown.items);
    grown.items = calloc(grown.count + 1, sizeof *grown.items);
    assert_non_null(grown.items);
    ink_instances_get(grown.world, grown.items, grown.count, sizeof *grown.items);
    return grown;
}

bool grown_is(const grown_list *grown, const ink_instance *instance, const char *mesh) {
    return strstr(ink_mesh_name(grown->world, instance->mesh), mesh) != NULL;
}

double grown_count_near(const grown_list *grown, const char *mesh, double x, double z,
                        double radius) {
    double count = 0;
    for (const ink_instance *plant = grown->items; plant < grown->items + grown->count; plant++) {
        count += grown_is(grown, plant, mesh) &&
                 hypot(plant->position.x - x, plant->position.z - z) < radius;
    }
    return count;
}
