/* Searches a surface's triangles, whichever form they are kept in. */
#include "surface/geometry.h"

void ink_geometry_free(ink_geometry *geometry, ink_memory *memory) {
    INK_FREE(memory, &geometry->vertices);
    INK_FREE(memory, &geometry->indices);
    ink_release(memory, geometry->terrain.samples, ink_terrain_bytes(&geometry->terrain));
    ink_release(memory, geometry->terrain.holes, ink_terrain_hole_bytes(&geometry->terrain));
    geometry->terrain.samples = NULL;
    geometry->terrain.holes = NULL;
    ink_bvh_free(&geometry->bvh, memory);
}

bool ink_geometry_visit(const ink_geometry *geometry, const ink_bounds *bounds,
                        ink_triangle_visitor visitor, void *context) {
    ink_bvh_walk walk;
    ink_bvh_begin_box(&walk, &geometry->bvh, bounds);
    for (uint32_t item; ink_bvh_next_in_box(&walk, &item);) {
        if (geometry->terrain.samples) {
            if (!ink_terrain_visit(&geometry->terrain, item, bounds, visitor, context)) {
                return false;
            }
            continue;
        }
        const ink_triangle triangle = ink_mesh_triangle(geometry, item);
        const ink_bounds extent = ink_triangle_bounds(&triangle);
        if (ink_bounds_overlap(&extent, bounds) && !visitor(context, &triangle, item)) {
            return false;
        }
    }
    return true;
}

void ink_geometry_visit_line(const ink_geometry *geometry, const ink_line *line,
                             ink_triangle_visitor visitor, void *context) {
    ink_bvh_walk walk;
    ink_bvh_begin_line(&walk, &geometry->bvh, line);
    for (uint32_t item; ink_bvh_next_on_line(&walk, line->limit, &item);) {
        if (geometry->terrain.samples) {
            ink_terrain_visit_line(&geometry->terrain, item, line, visitor, context);
        } else {
            const ink_triangle triangle = ink_mesh_triangle(geometry, item);
            (void)visitor(context, &triangle, item);
        }
    }
}
