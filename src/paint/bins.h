/* Which slices of which cells lie near a surface, and so take paint. Cubes are binned when paint
 * first comes near them, so surfaces of any size cost nothing here until then. */
#ifndef INK_PAINT_BINS_H
#define INK_PAINT_BINS_H

#include "surface/selection.h"

enum { INK_BIN_CUBES = 8 };

/* Two cubes each way, in one cache line. Its key counts in such pairs. */
typedef struct ink_bin {
    ink_key key;
    uint64_t depths[INK_FACINGS]; /* a byte for each cube; depth runs fastest, then u, then v */
} ink_bin;

/* The first facing's depths in a bin that has been forgotten. Faces hardly ever give these lone
 * slices, and a bin whose faces do is merely made again each time. */
#define INK_UNBINNED 0x2A2A2A2A2A2A2A2AU

static inline int32_t ink_pair_of(int32_t cube) {
    return (cube - (cube & 1)) / 2;
}

static inline ink_cubes ink_pairs_of(const ink_cubes *cubes) {
    ink_cubes pairs;
    for (int axis = 0; axis < 3; axis++) {
        pairs.min[axis] = ink_pair_of(cubes->min[axis]);
        pairs.max[axis] = ink_pair_of(cubes->max[axis]);
    }
    return pairs;
}

typedef struct ink_bins {
    ink_memory *memory;
    const ink_surfaces *surfaces;
    ink_table table;
    uint64_t version; /* counts the changes of the surfaces */
} ink_bins;

/* How far from a surface, along each axis, the voxels lie that a query near it can read. */
static inline double ink_bin_reach(const ink_space *space) {
    return 1 + space->margin;
}

/* Bins a cube without keeping the answer. With a selection, only its faces count. */
void ink_bin_faces(const ink_surfaces *surfaces, const ink_selection *selection,
                   const int32_t cube[3], uint8_t depths[INK_FACINGS]);

/* Bins a pair's cubes. NULL if memory ran out. */
const ink_bin *ink_bins_make(ink_bins *bins, ink_key pair);

/* A cell's depths, whether or not its cube has been binned. */
uint32_t ink_bins_peek(const ink_bins *bins, ink_key key);

/* Call this when the surfaces within the bounds have changed. */
void ink_bins_forget(ink_bins *bins, const ink_bounds *bounds);

/* The depths whose voxel centres lie strictly between two values. */
static inline uint32_t ink_depths_between(double low, double high) {
    const int64_t first = ink_floor(ink_clamp(low + 0.5, 0, INK_CELL_SIDE));
    const int64_t end = -ink_floor(-ink_clamp(high - 0.5, 0, INK_CELL_SIDE));
    return ((1U << end) - 1) & ~((1U << first) - 1);
}

#endif
