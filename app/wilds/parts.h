/* What the files of the wilds share. */
#ifndef APP_WILDS_PARTS_H
#define APP_WILDS_PARTS_H

#include "common/failure.h"
#include "common/vec3.h"
#include "wilds/wilds.h"

#define BUILDING_TAG "Building"
#define SITE_SPACING 192.0 /* metres */

enum { PATH_STRIPS = 5, SITE_SHAPES = 1 + 2 * PATH_STRIPS };

/* A clearing is a circle, with both ends the same, and a stretch of path is a strip. */
typedef struct site_shape {
    ink_vec3 ends[2];
    double radius;
    enum { SHAPE_PATH, SHAPE_GLADE, SHAPE_RUIN } kind;
} site_shape;

static inline wilds_square square_at(ink_vec3 point, double side) {
    return (wilds_square){(int32_t)floor(point.x / side), (int32_t)floor(point.z / side)};
}

/* sites.c: each square of SITE_SPACING has a clearing, which comes first, and then paths to the
 * next along +X and +Z. Returns how many shapes that makes. */
uint32_t site_shapes(const scene_wilds *wilds, wilds_square site, site_shape shapes[SITE_SHAPES]);
ink_status sites_stream(scene *stage, ink_error *error);

/* building.c: adds the object, and no ban. */
ink_status cabin_add(scene *stage, const wilds_plot *plot, ink_error *error);

/* saving.c: adds those of a file that was opened before the wilds began. */
ink_status cabins_stand_waiting(scene *stage, ink_error *error);

/* blocks.c and map.c. With `afresh`, they keep nothing of the last configuration's. */
ink_status blocks_stream(scene *stage, bool afresh, ink_error *error);
void map_stream(scene *stage, bool afresh);

#endif
