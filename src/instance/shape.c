/* Stands a model on its root, and tests the box that results. */
#include "instance/shape.h"

#include "base/angle.h"

/* Turns a vector as the shortest rotation from a coordinate axis onto a unit vector does. */
static ink_vector tilt(ink_vector value, int axis, ink_vector up) {
    const double least_sine_squared = 1e-20;
    ink_vector from = {{0, 0, 0}};
    from.at[axis] = 1;
    const ink_vector hinge = ink_cross(from, up);
    const double sine_squared = ink_dot(hinge, hinge);
    if (sine_squared < least_sine_squared) {
        const double sign = up.at[axis] < 0 ? -1 : 1;
        value.at[axis] *= sign;
        value.at[(axis + 1) % 3] *= sign;
        return value;
    }
    const ink_vector across = ink_cross(hinge, value);
    return ink_along(ink_add(value, across), ink_cross(hinge, across),
                     (1 - up.at[axis]) / sine_squared);
}

static ink_vector anchor_of(const ink_bounds *box, int32_t pivot, int up_axis, double sink) {
    ink_vector anchor = {{0, 0, 0}};
    if (pivot == INK_PIVOT_BASE) {
        anchor = ink_bounds_center(box);
        anchor.at[up_axis] = box->min.at[up_axis];
    }
    anchor.at[up_axis] += sink * (box->max.at[up_axis] - box->min.at[up_axis]);
    return anchor;
}

ink_shape ink_shape_of(const ink_catalog *catalog, const ink_instance *instance) {
    const ink_variety_entry *variety = &catalog->varieties.items[instance->variety];
    const ink_bounds box = ink_catalog_box(catalog, variety->mesh);
    const int up_axis = catalog->space->up_axis;
    const int first = (up_axis + 1) % 3;
    const int second = (up_axis + 2) % 3;
    ink_shape shape = {.root = ink_vector_from(instance->position),
                       .anchor = anchor_of(&box, variety->pivot, up_axis, instance->sink),
                       .scale = instance->scale};
    const double turns = fmod(instance->yaw, 360) / 360;
    shape.axes[up_axis].at[up_axis] = 1;
    shape.axes[first].at[first] = shape.axes[second].at[second] = ink_cosine(turns);
    shape.axes[first].at[second] = ink_sine(turns);
    shape.axes[second].at[first] = -shape.axes[first].at[second];
    const ink_vector up =
        ink_unit((ink_vector){{instance->up[0], instance->up[1], instance->up[2]}});
    for (int axis = 0; axis < 3; axis++) {
        shape.axes[axis] = tilt(shape.axes[axis], up_axis, up);
    }
    shape.box = (ink_bounds){ink_scale(ink_subtract(box.min, shape.anchor), shape.scale),
                             ink_scale(ink_subtract(box.max, shape.anchor), shape.scale)};
    return shape;
}

ink_instance_transform ink_shape_transform(const ink_shape *shape, ink_vector origin) {
    ink_instance_transform transform;
    for (int row = 0; row < 3; row++) {
        double shift = shape->root.at[row] - origin.at[row];
        for (int axis = 0; axis < 3; axis++) {
            const double factor = shape->scale * shape->axes[axis].at[row];
            transform.rows[row][axis] = (float)factor;
            shift -= factor * shape->anchor.at[axis];
        }
        transform.rows[row][3] = (float)shift;
    }
    return transform;
}

double ink_variety_reach(const ink_catalog *catalog, int32_t variety, double sink) {
    const ink_variety_entry *entry = &catalog->varieties.items[variety];
    const ink_bounds box = ink_catalog_box(catalog, entry->mesh);
    const int up_axis = catalog->space->up_axis;
    const ink_vector above = ink_subtract(box.max, anchor_of(&box, entry->pivot, up_axis, -sink));
    const ink_vector below = ink_subtract(anchor_of(&box, entry->pivot, up_axis, sink), box.min);
    ink_vector corner;
    for (int axis = 0; axis < 3; axis++) {
        corner.at[axis] = ink_max(above.at[axis], below.at[axis]);
    }
    return ink_length(corner);
}

static ink_vector along_axes(const ink_shape *shape, ink_vector value) {
    return (ink_vector){{ink_dot(value, shape->axes[0]), ink_dot(value, shape->axes[1]),
                         ink_dot(value, shape->axes[2])}};
}

double ink_ray_enters(const ink_bounds *box, ink_vector origin, ink_vector direction) {
    double enters = 0;
    double leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const double low = box->min.at[axis] - origin.at[axis];
        const double high = box->max.at[axis] - origin.at[axis];
        const double step = direction.at[axis];
        if (step != 0) {
            enters = ink_max(enters, (step > 0 ? low : high) / step);
            leaves = ink_min(leaves, (step > 0 ? high : low) / step);
        } else if (low > 0 || high < 0) {
            return INFINITY;
        }
    }
    return enters <= leaves ? enters : INFINITY;
}

double ink_shape_cast(const ink_shape *shape, ink_vector origin, ink_vector direction) {
    return ink_ray_enters(&shape->box, along_axes(shape, ink_subtract(origin, shape->root)),
                          along_axes(shape, direction));
}

bool ink_shape_meets_sphere(const ink_shape *shape, ink_vector center, double radius) {
    const ink_vector local = along_axes(shape, ink_subtract(center, shape->root));
    return ink_bounds_distance_squared(&shape->box, local) <= radius * radius;
}

static double farthest_along(const ink_bounds *box, ink_vector direction) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        sum += direction.at[axis] * (direction.at[axis] > 0 ? box->max : box->min).at[axis];
    }
    return sum;
}

static bool separates(const ink_shape *shape, const ink_bounds *box, ink_vector line) {
    const ink_vector back = ink_scale(line, -1);
    return farthest_along(box, line) + farthest_along(&shape->box, along_axes(shape, back)) < 0 ||
           farthest_along(box, back) + farthest_along(&shape->box, along_axes(shape, line)) < 0;
}

/* Two boxes are apart only if an axis of either, or a line across one of each, separates them. The
 * other box is first cut down to where the shape could be, since it may be infinite. */
bool ink_shape_meets_box(const ink_shape *shape, const ink_bounds *box) {
    const double reach = ink_length(shape->box.min) + ink_length(shape->box.max);
    const ink_bounds near = ink_bounds_meet(
        (ink_bounds){ink_subtract(box->min, shape->root), ink_subtract(box->max, shape->root)},
        ink_bounds_grow((ink_bounds){0}, 2 * reach));
    bool apart = !ink_bounds_overlap(&near, &near);
    for (int axis = 0; !apart && axis < 3; axis++) {
        ink_vector line = {{0, 0, 0}};
        line.at[axis] = 1;
        apart = separates(shape, &near, line) || separates(shape, &near, shape->axes[axis]);
        for (int own = 0; !apart && own < 3; own++) {
            apart = separates(shape, &near, ink_cross(line, shape->axes[own]));
        }
    }
    return !apart;
}
