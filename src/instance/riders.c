/* Carries a rider's root through its triangle, and turns and scales it with the surface there. */
#include "instance/riders.h"

#include "instance/shape.h"

/* Where things stand is no part of the state, so the C library's angles will do. */
static float yaw_toward(ink_vector ahead, ink_vector up, int up_axis) {
    const double degrees = 57.29577951308232;
    ink_vector axes[3];
    ink_shape_axes(up_axis, up, 0, axes);
    return (float)(degrees * atan2(ink_dot(ahead, axes[(up_axis + 2) % 3]),
                                   ink_dot(ahead, axes[(up_axis + 1) % 3])));
}

void ink_rider_place(const ink_surfaces *surfaces, ink_instance *rider) {
    const ink_space *space = surfaces->space;
    const ink_body *body = ink_surfaces_find(surfaces, rider->surface);
    rider->rides = 0;
    if (!body || !body->berth || rider->triangle >= body->geometry.triangle_count ||
        !isfinite(rider->yaw)) {
        rider->scale = 0;
        return;
    }
    const ink_berth *berth = body->berth;
    const ink_foothold rest = {ink_berth_from_rest(berth, rider->position),
                               ink_widen(rider->normal)};
    const ink_foothold posed = ink_berth_pose(berth, rider->triangle, rest);
    const ink_affine map = ink_berth_map(berth, rider->triangle, rest.position, 0);
    ink_vector axes[3];
    ink_shape_axes(space->up_axis, ink_unit(ink_widen(rider->up)), rider->yaw, axes);
    const ink_vector across = ink_affine_normal(&map, axes[space->up_axis]);
    const double rest_to_world = berth->form->from_rest.rows[0].at[0] * space->units_per_voxel;
    rider->position = ink_from_grid(space, posed.position);
    ink_narrow(rider->normal, posed.normal);
    ink_narrow(rider->up, ink_unit(across));
    rider->yaw = yaw_toward(ink_affine_turn(&map, axes[(space->up_axis + 1) % 3]), ink_unit(across),
                            space->up_axis);
    rider->scale *= (float)(sqrt(ink_length(across)) * rest_to_world);
}

/* The root of the sum of a map's squared factors is at least the most that it stretches a length.
 * Skin stretches unevenly, and gets an allowance. */
ink_bounds ink_riders_bounds(const ink_space *space, const ink_berth *berth, double reach) {
    const double skin_stretch = 3;
    const ink_vector *rows = berth->to_world.rows;
    const double stretch =
        sqrt(ink_dot(rows[0], rows[0]) + ink_dot(rows[1], rows[1]) + ink_dot(rows[2], rows[2]));
    const double voxels = reach * berth->form->from_rest.rows[0].at[0] * stretch;
    return ink_bounds_from_grid(
        space, ink_bounds_grow(berth->bounds, 1 + voxels * (berth->joints ? skin_stretch : 1)));
}
