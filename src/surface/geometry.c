/* Searches a surface's triangles, whichever form they are kept in. */
#include "surface/geometry.h"

#include "base/prefetch.h"

void ink_geometry_free(ink_geometry *geometry, ink_memory *memory) {
    INK_FREE(memory, &geometry->vertices);
    INK_FREE(memory, &geometry->indices);
    INK_FREE(memory, &geometry->facings);
    ink_release(memory, geometry->terrain.samples, ink_terrain_bytes(&geometry->terrain));
    ink_release(memory, geometry->terrain.holes, ink_terrain_hole_bytes(&geometry->terrain));
    geometry->terrain.samples = NULL;
    geometry->terrain.holes = NULL;
    ink_bvh_free(&geometry->bvh, memory);
}

/* With no branch, since the answers follow no pattern. */
static bool box_meets(const ink_triangle *triangle, const ink_bounds *bounds) {
    const ink_bounds extent = ink_triangle_bounds(triangle);
    double gap = -1;
    for (int axis = 0; axis < 3; axis++) {
        gap = ink_max(gap, ink_max(bounds->min.at[axis] - extent.max.at[axis],
                                   extent.min.at[axis] - bounds->max.at[axis]));
    }
    return gap <= 0;
}

static size_t keep_toward(const ink_geometry *geometry, uint32_t facings, uint32_t *numbers,
                          size_t count) {
    size_t kept = 0;
    for (size_t index = 0; index < count; index++) {
        const uint32_t number = numbers[index];
        numbers[kept] = number;
        kept += (geometry->facings.items[number] & facings) != 0;
    }
    return kept;
}

/* A few at a time, so that the reads of their indices overlap, and then those of their vertices. */
static bool visit_mesh(const ink_geometry *geometry, ink_bvh_walk *walk, const ink_bounds *bounds,
                       uint32_t facings, ink_triangle_visitor visitor, void *context) {
    enum { AT_ONCE = 64 };
    uint32_t numbers[AT_ONCE];
    for (size_t count; (count = ink_bvh_take_in_box(walk, numbers, AT_ONCE)) > 0;) {
        if (facings != INK_ALL_FACINGS) {
            count = keep_toward(geometry, facings, numbers, count);
        }
        for (size_t index = 0; index < count; index++) {
            INK_PREFETCH(geometry->indices.items + 3 * (size_t)numbers[index]);
        }
        size_t kept = 0;
        for (size_t index = 0; index < count; index++) {
            const ink_triangle triangle = ink_mesh_triangle(geometry, numbers[index]);
            numbers[kept] = numbers[index];
            kept += box_meets(&triangle, bounds);
        }
        for (size_t index = 0; index < kept; index++) {
            const ink_triangle triangle = ink_mesh_triangle(geometry, numbers[index]);
            if (!visitor(context, &triangle, numbers[index])) {
                return false;
            }
        }
    }
    return true;
}

bool ink_geometry_visit_toward(const ink_geometry *geometry, const ink_bounds *bounds,
                               uint32_t facings, ink_triangle_visitor visitor, void *context) {
    ink_bvh_walk walk;
    ink_bvh_begin_box(&walk, &geometry->bvh, bounds);
    if (!geometry->terrain.samples) {
        return visit_mesh(geometry, &walk, bounds, facings, visitor, context);
    }
    for (uint32_t tile; ink_bvh_next_in_box(&walk, &tile);) {
        if (!ink_terrain_visit(&geometry->terrain, tile, bounds, visitor, context)) {
            return false;
        }
    }
    return true;
}

bool ink_geometry_visit(const ink_geometry *geometry, const ink_bounds *bounds,
                        ink_triangle_visitor visitor, void *context) {
    return ink_geometry_visit_toward(geometry, bounds, INK_ALL_FACINGS, visitor, context);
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

typedef struct ball_search {
    const ink_geometry *geometry;
    const ink_ball *ball;
    ink_triangle_visitor visitor;
    void *context;
} ball_search;

static void visit_in_ball(void *context, uint32_t item) {
    const ball_search *search = context;
    if (search->geometry->terrain.samples) {
        const ink_bounds bounds = ink_ball_bounds(search->ball);
        (void)ink_terrain_visit(&search->geometry->terrain, item, &bounds, search->visitor,
                                search->context);
    } else {
        const ink_triangle triangle = ink_mesh_triangle(search->geometry, item);
        (void)search->visitor(search->context, &triangle, item);
    }
}

void ink_geometry_visit_ball(const ink_geometry *geometry, const ink_ball *ball,
                             ink_triangle_visitor visitor, void *context) {
    ink_bvh_visit_ball(&geometry->bvh, ball, visit_in_ball,
                       &(ball_search){geometry, ball, visitor, context});
}
