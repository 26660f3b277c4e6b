/* Which slices of which cells lie near a surface, and so take paint. A cube is binned when paint
 * first comes near it, so surfaces of any size cost nothing here until then. */
#ifndef INK_PAINT_BINS_H
#define INK_PAINT_BINS_H

#include "surface/selection.h"

typedef struct ink_bin {
    ink_key key;
    uint8_t depths[INK_FACINGS];
    bool known;
} ink_bin;

typedef struct ink_bins {
    ink_memory *memory;
    const ink_surfaces *surfaces;
    ink_table cubes;
} ink_bins;

/* How far from a surface, along each axis, the voxels lie that a query near it can read. */
static inline double ink_bin_reach(const ink_space *space) {
    return 1 + space->margin;
}

/* Bins a cube without keeping the answer. With a selection, only its faces count. */
void ink_bin_faces(const ink_surfaces *surfaces, const ink_selection *selection,
                   const int32_t cube[3], uint8_t depths[INK_FACINGS]);

/* NULL if memory ran out. Valid until the next call. */
const ink_bin *ink_bins_get(ink_bins *bins, const int32_t cube[3]);

/* Call this when the surfaces within the bounds have changed. */
void ink_bins_forget(ink_bins *bins, const ink_bounds *bounds);

/* The depths whose voxel centres lie strictly between two values. */
static inline uint32_t ink_depths_between(double low, double high) {
    const int64_t first = ink_floor(ink_clamp(low + 0.5, 0, INK_CELL_SIDE));
    const int64_t end = -ink_floor(-ink_clamp(high - 0.5, 0, INK_CELL_SIDE));
    return ((1U << end) - 1) & ~((1U << first) - 1);
}

#endif
