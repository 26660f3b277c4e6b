/* A cell that an edit writes, or whose apron it changes. */
#ifndef INK_PAINT_TARGET_H
#define INK_PAINT_TARGET_H

#include "paint/canvas.h"

typedef struct ink_target {
    ink_key key;
    ink_brick *entry; /* in the canvas, with or without paint; or NULL */
    float first[3];   /* its first voxel's centre, from a splat's, in the cell's own axes */
    union {
        uint32_t first_slice; /* of its weights, of which there is a slice for each of `depths` */
        uint32_t kept;        /* once it is written: the layers that may still hold paint */
    };
    uint8_t depths; /* with none, only the cell's apron changes */
    uint8_t cuts;   /* those of its facing's footprint that pass through it */
    bool plain;     /* its weights are worked out from the parabola as it is blended: no slices */
    bool whole;     /* every voxel at those depths has the plan's `amount`: no slices either */
    bool uniform;   /* these three are filled in when the edit is prepared */
    uint8_t uniform_layer;
    uint8_t uniform_value;
} ink_target;

/* A cube within a splat's reach that has slices near a surface. */
typedef struct ink_near_cube {
    int32_t cube[3];
    uint64_t depths; /* a byte for each facing */
} ink_near_cube;

/* Along one axis, from a splat's centre to the centre of a cube's first voxel. */
static inline float ink_first_voxel(int32_t cube, double center) {
    return (float)((double)cube * INK_CELL_SIDE + (0.5 - center));
}

#endif
