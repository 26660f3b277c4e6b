/* A surface with its own canvas has two places. In its berth (see grid.h) it stands at rest, at its
 * own voxel size, and there it is painted, scored and grown on like any other. In the world it
 * stands posed, and there rays and hits meet it. */
#ifndef INK_SURFACE_BERTH_H
#define INK_SURFACE_BERTH_H

#include "surface/box_tree.h"
#include "surface/form.h"

typedef struct ink_berth {
    ink_form *form;
    ink_vector center;         /* where the origin of the form's grid lies */
    ink_affine *joints;        /* NULL with no skin */
    ink_affine to_world;       /* from the form's grid, after the joints, to the world's */
    ink_bounds posed;          /* after the joints */
    ink_bounds bounds;         /* in the world */
    ink_vector tethered_at[2]; /* where two opposite corners were */
    double tether;             /* how far they may go before it counts as a stray; or 0 */
    uint64_t group;
    uint32_t next_in_group; /* a slot, in a ring */
    uint32_t leaf;
    float max_radius;
    bool mirrored;     /* by the transform and the first joint that moves a vertex */
    bool skin_mirrors; /* that joint does */
    bool skin_differs; /* some other joint that moves a vertex does the opposite */
    bool moved;        /* it is in the list of those that have */
} ink_berth;

static inline ink_vector ink_berth_from_rest(const ink_berth *berth, ink_vec3 position) {
    return ink_add(berth->center,
                   ink_affine_apply(&berth->form->from_rest, ink_vector_from(position)));
}

static inline ink_vec3 ink_berth_to_rest(const ink_berth *berth, ink_vector point) {
    return ink_vec3_from(
        ink_affine_apply(&berth->form->to_rest, ink_subtract(point, berth->center)));
}

/* Works out the bounds, and what mirrors, from the joints and the transform. */
void ink_berth_refit(ink_berth *berth, bool joints_changed);

/* Of the box round it at rest, at its present scale, in the world's voxels. */
double ink_berth_radius(const ink_berth *berth);

/* Visits its triangles as they stand in the world, skinning only those near the reach. */
bool ink_berth_visit_posed(const ink_berth *berth, ink_reach reach, ink_triangle_visitor visitor,
                           void *context);

/* A point and a unit normal on one triangle. */
typedef struct ink_foothold {
    ink_vector position, normal;
} ink_foothold;

/* These carry one through its triangle, from the berth to the world and back. */
ink_foothold ink_berth_pose(const ink_berth *berth, uint32_t triangle, ink_foothold rest);
ink_foothold ink_berth_unpose(const ink_berth *berth, uint32_t triangle, ink_foothold posed);

/* From the form's grid to the world's, as it holds for so many of the world's voxels round a point
 * of a triangle in the berth. On a skin that is the triangle's own map or, farther out, a blend of
 * the joints there. It is never singular. */
ink_affine ink_berth_map(const ink_berth *berth, uint32_t triangle, ink_vector point, double reach);

#endif
