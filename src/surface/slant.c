/* Tests and clips against a box that lies askew. */
#include "surface/slant.h"

ink_slant ink_slant_make(ink_vector origin, const ink_affine *map, const ink_bounds *box) {
    /* So that a face on the box's side is inside, however its turn was rounded. */
    const double rounding = 1e-6;
    return (ink_slant){origin, *map, ink_bounds_grow(*box, rounding)};
}

static ink_vector in_world(const ink_slant *slant, ink_vector point) {
    return ink_affine_apply(&slant->map, ink_subtract(point, slant->origin));
}

ink_slant ink_slant_in_cell(const ink_slant *slant, ink_key key) {
    ink_slant local = {.map.shift = in_world(slant, ink_cube_corner(key.cube)), .box = slant->box};
    for (int row = 0; row < 3; row++) {
        local.map.rows[row] = ink_to_facing(slant->map.rows[row], ink_key_facing(key));
    }
    return local;
}

bool ink_slant_holds(const ink_slant *slant, ink_vector point) {
    const ink_bounds place = ink_bounds_at(in_world(slant, point));
    return ink_bounds_contain(&slant->box, &place);
}

bool ink_slant_contains(const ink_slant *slant, const ink_bounds *bounds) {
    const ink_bounds local = ink_bounds_shift(*bounds, ink_scale(slant->origin, -1));
    const ink_bounds image = ink_affine_bounds(&slant->map, &local);
    return ink_bounds_contain(&slant->box, &image);
}

/* Keeps the part that is not beyond a side of the box. `outward` is 1 or -1. */
static void cut_at_side(const ink_slant *slant, int axis, double side, double outward,
                        ink_polygon *polygon) {
    const ink_polygon whole = *polygon;
    polygon->count = 0;
    for (int index = 0, last = whole.count - 1; index < whole.count; last = index++) {
        const ink_vector from = whole.corners[last];
        const ink_vector to = whole.corners[index];
        const double start = (in_world(slant, from).at[axis] - side) * outward;
        const double end = (in_world(slant, to).at[axis] - side) * outward;
        if (start * end < 0 && polygon->count < INK_POLYGON_CORNERS) {
            polygon->corners[polygon->count++] =
                ink_along(from, ink_subtract(to, from), start / (start - end));
        }
        if (end <= 0 && polygon->count < INK_POLYGON_CORNERS) {
            polygon->corners[polygon->count++] = to;
        }
    }
}

bool ink_slant_clip(const ink_slant *slant, ink_polygon *polygon) {
    for (int axis = 0; axis < 3; axis++) {
        cut_at_side(slant, axis, slant->box.min.at[axis], -1, polygon);
        cut_at_side(slant, axis, slant->box.max.at[axis], 1, polygon);
    }
    return polygon->count > 0;
}
