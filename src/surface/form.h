/* A form is a mesh in rest space, on a grid of its own. Surfaces with equal meshes share one. */
#ifndef INK_SURFACE_FORM_H
#define INK_SURFACE_FORM_H

#include "base/affine.h"
#include "base/table.h"
#include "inkfield/movable.h"
#include "surface/geometry.h"

static inline ink_affine ink_affine_from(const ink_transform *transform) {
    ink_affine map;
    for (int row = 0; row < 3; row++) {
        const double *given = transform->rows[row];
        map.rows[row] = (ink_vector){{given[0], given[1], given[2]}};
        map.shift.at[row] = given[3];
    }
    return map;
}

typedef struct ink_influence {
    float weight;
    uint32_t joint;
} ink_influence;

typedef struct ink_slope_area {
    int slope;
    double area; /* square voxels */
} ink_slope_area;

typedef INK_ARRAY(ink_slope_area) ink_slope_areas;

/* In voxels: so coarse that a small change to a mesh hardly ever moves its grid. */
enum { INK_ANCHOR_STEP = 1024 };

/* All that decides where in rest space a canvas's voxels lie. */
typedef struct ink_own_grid {
    int32_t halvings; /* of the world's voxel size */
    float scale;
    int32_t anchor[3]; /* where its origin is, in those steps */
} ink_own_grid;

static inline bool ink_own_grids_equal(const ink_own_grid *one, const ink_own_grid *other) {
    return one->halvings == other->halvings && one->scale == other->scale &&
           memcmp(one->anchor, other->anchor, sizeof one->anchor) == 0;
}

typedef struct ink_form {
    ink_own_grid grid;
    ink_geometry geometry; /* near the origin of its grid */
    ink_affine from_rest, to_rest;
    double scale;  /* that it is usually drawn at */
    double detail; /* its voxels to one of the world's, at that scale */
    ink_slope_areas slopes;

    uint32_t influence_count; /* of each vertex, or 0 with no skin */
    INK_ARRAY(ink_influence) influences;
    INK_ARRAY(ink_bounds) joint_bounds; /* round the vertices that each moves; or empty ones */
    INK_ARRAY(uint64_t) node_joints;    /* for each node of the hierarchy: a bit per joint % 64 */

    uint64_t hash;
    uint64_t last_key; /* that was derived for a user, or 0 */
    uint32_t users;
} ink_form;

typedef struct ink_form_entry {
    ink_key key; /* of its hash */
    ink_form *form;
} ink_form_entry;

/* Finds the description's form in the table or makes it, and counts one more user. A new one has no
 * slopes yet. */
ink_status ink_form_take(ink_table *forms, ink_memory *memory, const ink_space *space,
                         const ink_surface_desc *desc, ink_form **form, ink_error *error);
void ink_form_give_back(ink_table *forms, ink_memory *memory, ink_form *form);

/* skin.c */
ink_status ink_skin_check(const ink_skin *skin, uint32_t vertex_count, ink_error *error);
bool ink_form_bind(ink_form *form, ink_memory *memory, const ink_skin *skin);

/* These take a matrix for each joint, from the form's grid to the same. All but the first
 * take NULL for a form with no skin. */
ink_affine ink_vertex_map(const ink_form *form, const ink_affine *joints, uint32_t vertex);
ink_vector ink_vertex_posed(const ink_form *form, const ink_affine *joints, uint32_t vertex);
ink_bounds ink_node_posed(const ink_form *form, const ink_affine *joints, uint32_t node);
ink_bounds ink_form_posed(const ink_form *form, const ink_affine *joints);

#endif
