/* Sets of a cell's voxels: which belong to a box, and which to some faces but not to others. */
#ifndef INK_PAINT_VOXEL_SET_H
#define INK_PAINT_VOXEL_SET_H

#include "paint/plan.h"

/* A bit per voxel of each slice. */
typedef struct ink_voxel_set {
    uint64_t slices[INK_CELL_SIDE];
} ink_voxel_set;

/* Also holds the voxels that a face on the box's top or bottom reads. */
ink_voxel_set ink_voxels_in_box(ink_key key, const ink_bounds *box);

/* The voxels that a sweep over the selected faces may write, leaving the other faces alone. */
ink_voxel_set ink_voxels_of_faces(const ink_traces *traces, const ink_selection *selection,
                                  ink_key key, ink_sweep sweep);

#endif
