/* A cell that an edit writes, or whose apron it changes. */
#ifndef INK_PAINT_TARGET_H
#define INK_PAINT_TARGET_H

#include "paint/canvas.h"

typedef struct ink_target {
    ink_key key;
    ink_brick *entry;     /* in the canvas, with or without paint; or NULL */
    uint32_t first_slice; /* of its weights, of which there is a slice for each of `depths` */
    uint8_t depths;       /* with none, only the cell's apron changes */
    bool whole;           /* every voxel at those depths has the plan's `amount`, and no slices */
    bool uniform;         /* these three are filled in when the edit is prepared */
    uint8_t uniform_layer;
    uint8_t uniform_value;
} ink_target;

/* The centre of a cell's first voxel, from a splat's centre, in the cell's own axes. */
static inline void ink_first_voxel(ink_key key, ink_vector center, float first[3]) {
    const int facing = ink_key_facing(key);
    const int axes[3] = {ink_u_axis(facing), ink_v_axis(facing), ink_depth_axis(facing)};
    for (int way = 0; way < 3; way++) {
        first[way] =
            (float)((double)key.cube[axes[way]] * INK_CELL_SIDE + 0.5 - center.at[axes[way]]);
    }
}

#endif
