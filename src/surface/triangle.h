/* Measuring and clipping triangles. */
#ifndef INK_SURFACE_TRIANGLE_H
#define INK_SURFACE_TRIANGLE_H

#include "base/grid.h"
#include "surface/bvh.h"

/* In grid space. The cross product of its edges points out of its front. */
typedef struct ink_triangle {
    ink_vector corners[3];
} ink_triangle;

/* Along the normal, and twice as long as the area. */
static inline ink_vector ink_triangle_cross(const ink_triangle *triangle) {
    return ink_cross(ink_subtract(triangle->corners[1], triangle->corners[0]),
                     ink_subtract(triangle->corners[2], triangle->corners[0]));
}

static inline ink_bounds ink_triangle_bounds(const ink_triangle *triangle) {
    const ink_bounds edge =
        ink_bounds_join(ink_bounds_at(triangle->corners[0]), ink_bounds_at(triangle->corners[1]));
    return ink_bounds_join(edge, ink_bounds_at(triangle->corners[2]));
}

/* In a cell's own u, v and depth, measured from its corner. */
ink_triangle ink_triangle_in_cell(const ink_triangle *triangle, ink_key key);

/* How far along the line it is met, from either side; negative if it is not. */
double ink_triangle_distance_along(const ink_triangle *triangle, const ink_line *line);

ink_vector ink_triangle_closest(const ink_triangle *triangle, ink_vector point);

/* A convex part of a triangle. */
enum { INK_POLYGON_CORNERS = 16 };
typedef struct ink_polygon {
    int count;
    ink_vector corners[INK_POLYGON_CORNERS];
} ink_polygon;

/* The part within the bounds, their faces included. False if there is none. */
bool ink_triangle_clip(const ink_triangle *triangle, const ink_bounds *bounds, ink_polygon *part);

/* Cuts a polygon where an axis has this value. What lies on the cut belongs to both sides. */
void ink_polygon_split(const ink_polygon *whole, int axis, double value, ink_polygon *below,
                       ink_polygon *above);

ink_bounds ink_polygon_bounds(const ink_polygon *polygon);

/* Returns its area, given its unit normal, and finds its centre. */
double ink_polygon_measure(const ink_polygon *polygon, ink_vector normal, ink_vector *center);

#endif
