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

/* A bit for each byte that is not zero. */
KERNEL uint64_t used_bytes(uint64_t word) {
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7FU;
    return ((((word & low_bits) + low_bits) | word) & ~low_bits) * 0x0002040810204081U >> 56;
}

/* The depths within reach along each axis, in the order of a bin's. Squares are all doubled. */
KERNEL void reach_bin(const ink_reaching *job, const int32_t pair[3], uint64_t reached[3]) {
    float firsts[3];
    float gaps[3][2];
    for (int axis = 0; axis < 3; axis++) {
        firsts[axis] = ink_first_voxel(2 * pair[axis], job->center.at[axis]);
        for (int side = 0; side < 2; side++) {
            const float gap =
                fabsf(firsts[axis] + (HALF_SIDE + (float)(side * INK_CELL_SIDE))) - HALF_SIDE;
            gaps[axis][side] = gap * (gap + fabsf(gap));
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        reached[axis] = 0;
        for (int depth = 0; depth < PAIR_SIDE; depth += LANES) {
            const floats height = floats_all(firsts[axis]) + floats_load(PAIR_VOXELS + depth);
            const floats room = floats_all(2 * job->reach_squared) - height * (height + height);
            for (int column = 0; column < 4; column++) {
                const float aside =
                    gaps[(axis + 1) % 3][column & 1] + gaps[(axis + 2) % 3][column >> 1];
                reached[axis] |= (uint64_t)floats_at_least(room, floats_all(aside))
                                 << (column * PAIR_SIDE + depth);
            }
        }
    }
}

/* A bin's depths that are within reach, a byte for each cell, and the cells that are to be listed.
 */
typedef struct reached_bin {
    uint64_t depths[INK_FACINGS];
    uint64_t cells;
} reached_bin;

KERNEL void find_cells(const ink_reaching *job, const ink_near_bin *bin, bool aprons,
                       reached_bin *found) {
    uint64_t reached[3];
    reach_bin(job, bin->pair, reached);
    found->cells = 0;
    for (int facing = 0; facing < INK_FACINGS; facing++) {
        found->depths[facing] = bin->depths[facing] & reached[ink_depth_axis(facing)];
        found->cells |= used_bytes(aprons ? bin->depths[facing] : found->depths[facing])
                        << INK_BIN_CUBES * facing;
    }
}

/* With `aprons`, which is known at compile time, a bin's corners say which cells count. */
KERNEL size_t list_cells(const ink_reaching *job, bool aprons, ink_target *targets) {
    reached_bin found[INK_BINS_AT_ONCE];
    const size_t count = job->bin_count;
    for (size_t index = 0; index < count; index++) {
        find_cells(job, &job->bins[index], aprons, &found[index]);
    }
    ink_target *next = targets;
    for (size_t index = 0; index < count; index++) {
        const ink_near_bin *bin = &job->bins[index];
        const ink_key first = {{2 * bin->pair[0], 2 * bin->pair[1], 2 * bin->pair[2]}, 0};
        for (uint64_t cells = found[index].cells; cells;) {
            const uint32_t cell = (uint32_t)ink_take_wide_bit(&cells);
            const ink_key step = BIN_CELLS[cell];
            next->key = (ink_key){{first.cube[0] + step.cube[0], first.cube[1] + step.cube[1],
                                   first.cube[2] + step.cube[2]},
                                  first.kind + step.kind};
            next->depths =
                (uint8_t)(found[index].depths[cell / INK_BIN_CUBES] >> cell % INK_BIN_CUBES * 8);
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
