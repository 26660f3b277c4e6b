/* A splat's weights for the slices of one cell. See bodies.h. */
#ifndef INK_PAINT_KERNEL_BRUSH_H
#define INK_PAINT_KERNEL_BRUSH_H

#include "paint/kernel/shape.h"

#define ONE_ROW 0, 1, 2, 3, 4, 5, 6, 7
static const float VOXEL_U[INK_SLICE] = {EIGHT_OF(ONE_ROW)};
static const float VOXEL_V[INK_SLICE] = {EIGHT_OF(0), EIGHT_OF(1), EIGHT_OF(2), EIGHT_OF(3),
                                         EIGHT_OF(4), EIGHT_OF(5), EIGHT_OF(6), EIGHT_OF(7)};

static const float HALF_SIDE = (INK_CELL_SIDE - 1) / 2.0F; /* between voxel centres */

/* A slice as floats, and as bytes. */
enum { VECTORS = INK_SLICE / LANES, RUNS = INK_SLICE / BYTE_LANES };

/* The u and v of a slice's voxels, from the splat's centre. */
typedef struct slice_grid {
    floats u[VECTORS], v[VECTORS];
} slice_grid;

KERNEL void find_grid(const float first[3], slice_grid *grid) {
    for (int vector = 0; vector < VECTORS; vector++) {
        const int place = vector * LANES;
        grid->u[vector] = floats_all(first[0]) + floats_load(VOXEL_U + place % INK_CELL_SIDE);
        grid->v[vector] = floats_all(first[1]) + floats_load(VOXEL_V + place);
    }
}

/* What the parabola squares, but for the depth's part. */
KERNEL void find_sides(const ink_parabola *parabola, const float first[3], halves sides[RUNS]) {
    slice_grid grid;
    find_grid(first, &grid);
    floats values[VECTORS];
    for (int vector = 0; vector < VECTORS; vector++) {
        const floats square = grid.u[vector] * grid.u[vector] + grid.v[vector] * grid.v[vector];
        values[vector] = floats_all(parabola->vertex) - floats_all(parabola->scale) * square;
    }
    for (int run = 0; run < RUNS; run++) {
        sides[run] = halves_from(values + run * VECTORS / RUNS);
    }
}

/* That part, at each depth. It fits 16 bits at those that the brush reaches. */
KERNEL void find_depth_parts(const ink_parabola *parabola, float first,
                             int32_t parts[INK_CELL_SIDE]) {
    for (int depth = 0; depth < INK_CELL_SIDE; depth++) {
        const float height = first + VOXEL_U[depth];
        parts[depth] = (int32_t)(parabola->scale * height * height);
    }
}

KERNEL bytes plain_weights(const ink_parabola *parabola, halves sides, int32_t of_depth) {
    const halves side = halves_subtract(sides, (uint16_t)of_depth);
    const bytes weights = bytes_from(halves_subtract(halves_square(side), parabola->drop));
    return bytes_min(weights, bytes_all(parabola->most));
}

/* Half a step above the weight, so that dropping the fraction rounds it. */
KERNEL floats shaped_weight(const ink_footprint *footprint, triple voxel) {
    const floats inside = floats_all(footprint->outer) - brush_distance(footprint, voxel);
    floats weight = saturate(inside * floats_all(footprint->falloff));
    if (footprint->soft) {
        weight = weight * weight * (floats_all(3) - floats_all(2) * weight);
    }
    return weight * floats_all(footprint->strength) + floats_all(0.5F);
}

KERNEL void cut_slice(const ink_cut *cut, const slice_grid *grid, float height,
                      floats weights[VECTORS]) {
    const floats rise = floats_all(cut->gradient[2] * height + cut->bias);
    for (int vector = 0; vector < VECTORS; vector++) {
        const floats cap = grid->u[vector] * floats_all(cut->gradient[0]) + rise +
                           grid->v[vector] * floats_all(cut->gradient[1]);
        weights[vector] = floats_min(weights[vector], cap);
    }
}

typedef struct splat_cell {
    float first_twice[7]; /* x, y, z, x, y, z and a spare, so that each facing's order is a run */
    uint8_t facing;
    uint8_t depths;
    uint8_t cuts; /* those of its facing's footprint that pass through it */
} splat_cell;

/* Its first voxel's centre, from the splat's, along the cell's own u, v and depth. */
KERNEL const float *first_of(const splat_cell *cell) {
    return cell->first_twice + ink_depth_axis(cell->facing) + 1;
}

/* Writes a slice for each depth that gets any weight, and returns those depths. With a parabola,
 * which is there or not at compile time, the footprint gives only the cuts. */
KERNEL uint32_t weigh_cell(const ink_footprint *restrict footprint,
                           const ink_parabola *restrict parabola, const splat_cell *restrict cell,
                           uint8_t *restrict out) {
    slice_grid grid;
    halves sides[RUNS];
    int32_t parts[INK_CELL_SIDE];
    find_grid(first_of(cell), &grid);
    if (parabola) {
        find_depth_parts(parabola, first_of(cell)[2], parts);
        find_sides(parabola, first_of(cell), sides);
    }
    uint32_t written = 0;
    for (uint32_t depths = cell->depths; depths;) {
        const int depth = ink_take_bit(&depths);
        const float height = first_of(cell)[2] + VOXEL_U[depth];
        floats limits[VECTORS];
        for (int vector = 0; vector < VECTORS; vector++) {
            const triple voxel = {grid.u[vector], grid.v[vector], floats_all(height)};
            limits[vector] = parabola ? floats_all(INK_FULL) : shaped_weight(footprint, voxel);
        }
        for (uint32_t cuts = cell->cuts; cuts;) {
            cut_slice(&footprint->cuts[ink_take_bit(&cuts)], &grid, height, limits);
        }
        bytes peak = bytes_all(0);
        for (int run = 0; run < RUNS; run++) {
            bytes weights = bytes_from(halves_from(limits + run * VECTORS / RUNS));
            if (parabola) {
                weights = bytes_min(weights, plain_weights(parabola, sides[run], parts[depth]));
            }
            peak = bytes_max(peak, weights);
            bytes_store(out + run * BYTE_LANES, weights);
        }
        const uint32_t any = bytes_any(peak);
        written |= any << depth;
        out += any * INK_SLICE;
    }
    return written;
}

#endif
