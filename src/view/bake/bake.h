/* Bakes the triangles of a surface or of a host's mesh, and says where there is paint to bake. */
#ifndef INK_VIEW_BAKE_BAKE_H
#define INK_VIEW_BAKE_BAKE_H

#include "surface/geometry.h"
#include "view/bake/shade.h"

/* Checks the UVs and `mesh`, which is baked in place of the geometry unless it is NULL, before it
 * writes anything. */
ink_status ink_bake_triangles(ink_shader *shader, const ink_geometry *geometry,
                              const ink_mesh *mesh, ink_bake_report *report, ink_error *error);

/* In grid space, of the points that read any of the brick's paint. False if it has none. */
bool ink_brick_painted_bounds(const ink_brick *brick, ink_bounds *bounds);

#endif
