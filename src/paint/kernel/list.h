/* The listing kernel: the cells and depths of some bins that a sphere reaches. See bodies.h. */
#include "paint/kernel/brush.h"

enum { PAIR_SIDE = 2 * INK_CELL_SIDE };
static const float PAIR_VOXELS[PAIR_SIDE] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

/* A bin's cells, in the order of its bytes, as keys from its first cube. */
#define ALONG_X(depth, u, v) depth, u, v
#define ALONG_Y(depth, u, v) v, depth, u
#define ALONG_Z(depth, u, v) u, v, depth
#define CELL_PAIR(along, u, v, kind)                                                               \
    {{along(0, u, v)}, kind}, {                                                                    \
        {along(1, u, v)}, kind                                                                     \
    }
#define CELLS(along, kind)                                                                         \
    CELL_PAIR(along, 0, 0, kind), CELL_PAIR(along, 1, 0, kind), CELL_PAIR(along, 0, 1, kind),      \
        CELL_PAIR(along, 1, 1, kind)
static const ink_key BIN_CELLS[INK_FACINGS * INK_BIN_CUBES] = {
    CELLS(ALONG_X, 1), CELLS(ALONG_X, 2), CELLS(ALONG_Y, 3),
    CELLS(ALONG_Y, 4), CELLS(ALONG_Z, 5), CELLS(ALONG_Z, 6)};

#ifndef KERNEL_HAS_BYTES_USED
/* A bit for each byte of a bin's depths that is not zero. */
KERNEL uint64_t bytes_used(const uint64_t depths[INK_FACINGS]) {
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7FU;
    uint64_t used = 0;
    for (int facing = 0; facing < INK_FACINGS; facing++) {
        const uint64_t word = depths[facing];
        const uint64_t tops = (((word & low_bits) + low_bits) | word) & ~low_bits;
        used |= tops * 0x0002040810204081U >> 56 << INK_BIN_CUBES * facing;
    }
    return used;
}
#endif

/* The depths within reach along each axis, in the order of a bin's. Squares are all doubled. */
KERNEL void reach_bin(const ink_reaching *job, const int32_t pair[3], uint64_t reached[3]) {
    const int32_t cube[INK_ORIGIN_WORDS] = {2 * pair[0], 2 * pair[1], 2 * pair[2]};
    float firsts[INK_ORIGIN_WORDS];
    ink_firsts_from(&job->origin, cube, firsts);
    float gaps[2][INK_ORIGIN_WORDS];
    for (int side = 0; side < 2; side++) {
        for (int axis = 0; axis < INK_ORIGIN_WORDS; axis++) {
            const float gap =
                fabsf(firsts[axis] + (HALF_SIDE + (float)(side * INK_CELL_SIDE))) - HALF_SIDE;
            gaps[side][axis] = gap * (gap + fabsf(gap));
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        reached[axis] = 0;
        for (int depth = 0; depth < PAIR_SIDE; depth += LANES) {
            const floats height = floats_all(firsts[axis]) + floats_load(PAIR_VOXELS + depth);
            const floats room = floats_all(2 * job->reach_squared) - height * (height + height);
            for (int column = 0; column < 4; column++) {
                const float aside =
                    gaps[column & 1][(axis + 1) % 3] + gaps[column >> 1][(axis + 2) % 3];
                reached[axis] |= (uint64_t)floats_at_least(room, floats_all(aside))
                                 << (column * PAIR_SIDE + depth);
            }
        }
    }
}

/* A bin's depths that are within reach, a byte for each cell. */
KERNEL void find_depths(const ink_reaching *job, const ink_near_bin *bin,
                        uint64_t depths[INK_FACINGS]) {
    uint64_t reached[3];
    reach_bin(job, bin->pair, reached);
    for (int facing = 0; facing < INK_FACINGS; facing++) {
        depths[facing] = bin->depths[facing] & reached[ink_depth_axis(facing)];
    }
}

/* With `aprons`, which is known at compile time, a bin's corners say which cells count. */
KERNEL size_t list_cells(const ink_reaching *job, bool aprons, ink_target *targets) {
    uint64_t found[INK_BINS_AT_ONCE][INK_FACINGS];
    const size_t count = job->bin_count;
    for (size_t index = 0; index < count; index++) {
        find_depths(job, &job->bins[index], found[index]);
    }
    ink_target *next = targets;
    for (size_t index = 0; index < count; index++) {
        const ink_near_bin *bin = &job->bins[index];
        const ink_key first = {{2 * bin->pair[0], 2 * bin->pair[1], 2 * bin->pair[2]}, 0};
        for (uint64_t cells = bytes_used(aprons ? bin->depths : found[index]); cells;) {
            const uint32_t cell = (uint32_t)ink_take_wide_bit(&cells);
            const ink_key step = BIN_CELLS[cell];
            next->key = (ink_key){{first.cube[0] + step.cube[0], first.cube[1] + step.cube[1],
                                   first.cube[2] + step.cube[2]},
                                  first.kind + step.kind};
            next->depths =
                (uint8_t)(found[index][cell / INK_BIN_CUBES] >> cell % INK_BIN_CUBES * 8);
            next->whole = next->uniform = false;
            next += aprons
                        ? bin->corners >> (step.cube[0] + 2 * step.cube[1] + 4 * step.cube[2]) & 1
                        : 1;
        }
    }
    return (size_t)(next - targets);
}

KERNEL size_t list(const ink_reaching *job, ink_target *targets) {
    return job->aprons ? list_cells(job, true, targets) : list_cells(job, false, targets);
}
