/* Triangle geometry, in doubles. */
#include "surface/triangle.h"

ink_triangle ink_triangle_in_cell(const ink_triangle *triangle, ink_key key) {
    const ink_vector origin = ink_cube_corner(key.cube);
    ink_triangle local;
    for (int corner = 0; corner < 3; corner++) {
        local.corners[corner] =
            ink_to_facing(ink_subtract(triangle->corners[corner], origin), ink_key_facing(key));
    }
    return local;
}

double ink_triangle_distance_along(const ink_triangle *triangle, const ink_line *line) {
    /* Neighbours overlap by this share, so that no ray slips between them. */
    const double overlap = 1e-9;
    /* A ray that starts on a surface meets it, whichever way its vertices were rounded. */
    const double behind = 1e-4;
    const ink_vector first = ink_subtract(triangle->corners[1], triangle->corners[0]);
    const ink_vector second = ink_subtract(triangle->corners[2], triangle->corners[0]);
    const ink_vector across = ink_cross(line->direction, second);
    const double determinant = ink_dot(first, across);
    if (determinant == 0) {
        return -1;
    }
    const double inverse = 1 / determinant;
    const ink_vector offset = ink_subtract(line->origin, triangle->corners[0]);
    const double u = ink_dot(offset, across) * inverse;
    if (!(u >= -overlap && u <= 1 + overlap)) {
        return -1;
    }
    const ink_vector turned = ink_cross(offset, first);
    const double v = ink_dot(line->direction, turned) * inverse;
    const double distance = ink_dot(second, turned) * inverse;
    const bool met = v >= -overlap && u + v <= 1 + overlap && distance >= -behind;
    return met ? ink_max(distance, 0) : -1;
}

ink_vector ink_triangle_closest(const ink_triangle *triangle, ink_vector point) {
    const ink_vector cross = ink_triangle_cross(triangle);
    const double height = ink_dot(ink_subtract(point, triangle->corners[0]), cross);
    ink_vector closest = ink_along(point, cross, -height / ink_dot(cross, cross));
    double least = INFINITY;
    for (int corner = 0; corner < 3; corner++) {
        const ink_vector start = triangle->corners[corner];
        const ink_vector edge = ink_subtract(triangle->corners[(corner + 1) % 3], start);
        const ink_vector offset = ink_subtract(point, start);
        if (ink_dot(ink_cross(edge, offset), cross) >= 0) {
            continue;
        }
        const double share = ink_clamp(ink_dot(offset, edge) / ink_dot(edge, edge), 0, 1);
        const ink_vector gap = ink_along(offset, edge, -share);
        if (ink_dot(gap, gap) < least) {
            least = ink_dot(gap, gap);
            closest = ink_along(start, edge, share);
        }
    }
    return closest;
}

static void append(ink_polygon *polygon, ink_vector corner) {
    if (polygon->count < INK_POLYGON_CORNERS) {
        polygon->corners[polygon->count++] = corner;
    }
}

void ink_polygon_split(const ink_polygon *whole, int axis, double value, ink_polygon *below,
                       ink_polygon *above) {
    below->count = 0;
    above->count = 0;
    for (int index = 0, last = whole->count - 1; index < whole->count; last = index++) {
        const ink_vector from = whole->corners[last];
        const ink_vector to = whole->corners[index];
        const double start = from.at[axis] - value;
        const double end = to.at[axis] - value;
        if (start * end < 0) {
            ink_vector crossing = ink_along(from, ink_subtract(to, from), start / (start - end));
            crossing.at[axis] = value;
            append(below, crossing);
            append(above, crossing);
        }
        if (end <= 0) {
            append(below, to);
        }
        if (end >= 0) {
            append(above, to);
        }
    }
}

bool ink_triangle_clip(const ink_triangle *triangle, const ink_bounds *bounds, ink_polygon *part) {
    const ink_bounds extent = ink_triangle_bounds(triangle);
    if (!ink_bounds_overlap(&extent, bounds)) {
        return false;
    }
    ink_polygon spare;
    ink_polygon dropped;
    ink_polygon *turns[2] = {part, &spare};
    int turn = 0;
    part->count = 0;
    for (int corner = 0; corner < 3; corner++) {
        append(part, triangle->corners[corner]);
    }
    for (int axis = 0; axis < 3; axis++) {
        if (extent.min.at[axis] < bounds->min.at[axis]) {
            ink_polygon_split(turns[turn], axis, bounds->min.at[axis], &dropped, turns[!turn]);
            turn = !turn;
        }
        if (extent.max.at[axis] > bounds->max.at[axis]) {
            ink_polygon_split(turns[turn], axis, bounds->max.at[axis], turns[!turn], &dropped);
            turn = !turn;
        }
    }
    if (turn) {
        part->count = 0;
        for (int corner = 0; corner < spare.count; corner++) {
            append(part, spare.corners[corner]);
        }
    }
    return part->count > 0;
}

ink_bounds ink_polygon_bounds(const ink_polygon *polygon) {
    ink_bounds bounds = ink_bounds_empty();
    for (int corner = 0; corner < polygon->count; corner++) {
        bounds = ink_bounds_join(bounds, ink_bounds_at(polygon->corners[corner]));
    }
    return bounds;
}

double ink_polygon_measure(const ink_polygon *polygon, ink_vector normal, ink_vector *center) {
    double doubled = 0;
    ink_vector moment = {{0, 0, 0}};
    for (int corner = 2; corner < polygon->count; corner++) {
        const ink_vector first = ink_subtract(polygon->corners[corner - 1], polygon->corners[0]);
        const ink_vector second = ink_subtract(polygon->corners[corner], polygon->corners[0]);
        const double part = fabs(ink_dot(ink_cross(first, second), normal));
        doubled += part;
        moment = ink_along(moment, ink_add(first, second), part);
    }
    *center = doubled > 0 ? ink_along(polygon->corners[0], moment, 1 / (3 * doubled)) : moment;
    return doubled / 2;
}
