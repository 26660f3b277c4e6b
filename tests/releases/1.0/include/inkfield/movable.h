/* A movable surface keeps its paint in its rest space: the coordinates that its mesh was added
 * with, `origin` included, which for a skin is the bind pose. Hits, rays and samples are always in
 * the world's space, and meet it where it is now. Where it is, is no part of the state. */
#ifndef INKFIELD_MOVABLE_H
#define INKFIELD_MOVABLE_H

#include "base.h"
#include "instance.h"

enum {
    INK_MAX_JOINTS = 4096,
    INK_MAX_INFLUENCES = 8,
    INK_MAX_CANVAS_SIDE = 7000 /* voxels along a surface that has a canvas of its own */
};

#define INK_FINEST_VOXEL_METERS 0.0019

/* Takes a point p to rows[i][0..2] . p + rows[i][3]. It may scale, shear and mirror, but not
 * flatten one axis to under 1/10,000 of another. This struct never grows. */
typedef struct ink_transform {
    double rows[3][4];
} ink_transform;

/* Weights are normalised. A vertex whose weights are all zero follows its first joint. */
typedef struct ink_skin {
    uint32_t size;
    uint32_t joint_count;
    uint32_t influences;    /* of each vertex; 4 by default */
    const uint16_t *joints; /* both have so many for each vertex of the mesh, packed */
    const float *weights;
} ink_skin;

INK_API void ink_skin_init(ink_skin *skin, size_t size);

/* Gives each movable its transform from rest space to the world. It allocates nothing. */
INK_API ink_status ink_surfaces_move(ink_world *world, const ink_surface *surfaces,
                                     const ink_transform *transforms, uint32_t count,
                                     ink_error *error);

/* Gives a skin a matrix for each of its joints: the joint's pose times its inverse bind matrix, as
 * a vertex shader takes it. The surface's transform comes after these. Its cost follows the joints:
 * only triangles that a ray or a hit comes near are ever skinned.
 *
 * Joints may mirror, and fronts stay fronts. If only some do, the canvas uniforms go by the first
 * joint that moves a vertex, so draw the parts that differ with `cell[3]` negated. */
INK_API ink_status ink_surface_pose(ink_world *world, ink_surface surface,
                                    const ink_transform *joints, uint32_t count, ink_error *error);

/* Turns each instance that `rides` into one that stands in the world, where its surface now has it,
 * and clears its `rides`, so that it is never placed twice. Others are left alone. One whose
 * surface has gone gets a scale of 0. */
INK_API ink_status ink_instances_place(const ink_world *world, ink_instance *instances,
                                       uint64_t count, size_t stride, ink_error *error);
INK_API ink_status ink_decals_place(const ink_world *world, ink_decal *decals, uint64_t count,
                                    size_t stride, ink_error *error);

#endif
