/* Where candidates come from. */
#ifndef INK_SCATTER_SOURCE_H
#define INK_SCATTER_SOURCE_H

#include "base/error.h"
#include "base/grid.h"

typedef struct ink_source {
    uint64_t seed;
    double per_cell; /* on a flat cell of the shared canvas */
    int layer;       /* whose filters say which faces count */
    float min_slope, max_slope;
} ink_source;

static inline ink_status ink_source_set_density(ink_source *source, double density,
                                                double voxel_size, ink_error *error) {
    const double most_per_cell = 1 << 15;
    const double cell_area = voxel_size * voxel_size * INK_CELL_SIDE * INK_CELL_SIDE;
    source->per_cell = density * cell_area;
    return source->per_cell <= most_per_cell
               ? INK_OK
               : INK_FAIL(error, INK_ERROR_LIMIT, "density can be at most %g at this voxel_size",
                          most_per_cell / cell_area);
}

/* Gives a spacing in voxels. */
static inline ink_status ink_spacing_read(double meters, double voxel_size, const char *what,
                                          double *voxels, ink_error *error) {
    const double widest = 64;
    *voxels = meters / voxel_size;
    return *voxels <= widest * (1 + 1e-6)
               ? INK_OK
               : INK_FAIL(error, INK_ERROR_LIMIT, "%s can be at most %g at this voxel_size", what,
                          widest * voxel_size);
}

#endif
