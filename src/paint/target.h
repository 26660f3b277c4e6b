/* A cell that an edit writes, or whose apron it changes. */
#ifndef INK_PAINT_TARGET_H
#define INK_PAINT_TARGET_H

#include "paint/canvas.h"

typedef struct ink_target {
    ink_key key;
    ink_brick *entry;     /* in the canvas, with or without paint; or NULL */
    uint32_t first_slice; /* of its weights, of which there is a slice for each of `depths` */
    uint8_t depths;       /* with none, only the cell's apron changes */
    bool stacked;         /* it needs no preparing, and the plan's stacks blend it */
    bool whole;   /* every voxel at those depths has the plan's `amount`, and it has no slices */
    bool uniform; /* these three are filled in when the edit is prepared */
    uint8_t uniform_layer;
    uint8_t uniform_value;
} ink_target;

/* A bin within a splat's reach that has slices near a surface. */
typedef struct ink_near_bin {
    int32_t pair[3];
    uint32_t corners; /* a bit for each cube that may be listed; x runs fastest */
    uint64_t depths[INK_FACINGS];
} ink_near_bin;

/* Along one axis, from a splat's centre to the centre of a cube's first voxel. */
static inline float ink_first_voxel(int32_t cube, double center) {
    return (float)((double)cube * INK_CELL_SIDE + (0.5 - center));
}

/* A cube beside a splat's centre, from which others are measured. A fourth word, which means
 * nothing, makes each row one vector. */
enum { INK_ORIGIN_WORDS = 4 };
typedef struct ink_origin {
    int32_t cube[INK_ORIGIN_WORDS];
    float first[INK_ORIGIN_WORDS];
} ink_origin;

/* ink_first_voxel along x, y and z. */
static inline void ink_firsts_from(const ink_origin *origin, const int32_t cube[INK_ORIGIN_WORDS],
                                   float first[INK_ORIGIN_WORDS]) {
    for (int axis = 0; axis < INK_ORIGIN_WORDS; axis++) {
        first[axis] =
            (float)(cube[axis] - origin->cube[axis]) * INK_CELL_SIDE + origin->first[axis];
    }
}

/* The same along a cell's own u, v and depth. */
static inline void ink_first_voxels(const ink_key *key, const ink_vector *center, float first[3]) {
    const int facing = ink_key_facing(*key);
    const int axes[3] = {ink_u_axis(facing), ink_v_axis(facing), ink_depth_axis(facing)};
    for (int way = 0; way < 3; way++) {
        first[way] = ink_first_voxel(key->cube[axes[way]], center->at[axes[way]]);
    }
}

#endif
