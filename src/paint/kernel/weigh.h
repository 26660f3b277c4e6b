/* The planning kernel: the cells that a splat writes, their entries and their weights. It takes one
 * facing at a time, so that its branches mostly go the way that they last did. See bodies.h. */
#include "base/prefetch.h"
#include "paint/kernel/brush.h"

static const float HALF_SIDE = (INK_CELL_SIDE - 1) / 2.0F; /* between voxel centres */

KERNEL floats heights_of(float first, int depth) {
    return floats_all(first) + floats_load(VOXEL_U + depth);
}

/* The depths of a cube that the brush reaches, a byte for each facing. */
KERNEL uint64_t reach_cube(const float first[3], float reach_squared) {
    float gaps[3];
    for (int axis = 0; axis < 3; axis++) {
        const float gap = fabsf(first[axis] + HALF_SIDE) - HALF_SIDE;
        gaps[axis] = gap * (gap + fabsf(gap));
    }
    const float room = 2 * reach_squared - (gaps[0] + gaps[1] + gaps[2]);
    uint64_t all = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t reached = 0;
        for (int depth = 0; depth < INK_CELL_SIDE; depth += LANES) {
            const floats height = heights_of(first[axis], depth);
            reached |= floats_at_least(floats_all(room + gaps[axis]), height * (height + height))
                       << depth;
        }
        all |= (uint64_t)(uint8_t)reached << 16 * axis;
    }
    return all | all << 8;
}

/* Takes away the depths that are wholly behind a cut, and notes if it passes through the rest. */
KERNEL void cut_cell(const ink_footprint *footprint, int index, ink_target *target) {
    const ink_cut *cut = &footprint->cuts[index];
    const float in_middle = cut->gradient[0] * (target->first[0] + HALF_SIDE) +
                            cut->gradient[1] * (target->first[1] + HALF_SIDE) + cut->bias;
    uint32_t passing = 0;
    uint32_t clear = 0;
    for (int depth = 0; depth < INK_CELL_SIDE; depth += LANES) {
        const floats cap = heights_of(target->first[2], depth) * floats_all(cut->gradient[2]) +
                           floats_all(in_middle);
        passing |= floats_at_least(cap, floats_all(1 - cut->swing)) << depth;
        clear |= floats_at_least(cap, floats_all(footprint->strength + 1 + cut->swing)) << depth;
    }
    target->depths &= (uint8_t)passing;
    target->cuts |= (uint8_t)(((target->depths & ~clear) != 0) << index);
}

typedef struct cube_view {
    float first[6]; /* x, y, z and again, so that any facing's u, v and depth are in a row */
    uint64_t reached;
    uint64_t listed;
} cube_view;

/* Lists one facing's cells that are within reach and not cut away. */
KERNEL size_t list_cells(const ink_weighing *job, int facing, const cube_view *views,
                         ink_target *targets) {
    uint8_t chosen[INK_CUBES_AT_ONCE];
    size_t count = 0;
    for (size_t index = 0; index < job->cube_count; index++) {
        chosen[count] = (uint8_t)index;
        count += (uint8_t)(views[index].listed >> 8 * facing) != 0;
    }
    for (size_t index = 0; index < count; index++) {
        const cube_view *view = &views[chosen[index]];
        const float *first = &view->first[ink_depth_axis(facing) + 1];
        targets[index] = (ink_target){.key = ink_key_make(job->cubes[chosen[index]].cube, facing),
                                      .first = {first[0], first[1], first[2]},
                                      .depths = (uint8_t)(view->reached >> 8 * facing)};
    }
    const ink_footprint *footprint = &job->footprints[facing];
    if (footprint->cut_count == 0) {
        return count;
    }
    size_t kept = 0;
    for (int cut = 0; cut < footprint->cut_count; cut++) {
        for (size_t index = 0; index < count; index++) {
            cut_cell(footprint, cut, &targets[index]);
        }
    }
    for (size_t index = 0; index < count; index++) {
        const bool wanted = targets[index].depths != 0 || job->aprons;
        targets[kept] = targets[index];
        kept += wanted;
    }
    return kept;
}

/* In short loops, each of which waits for many places in memory at once. */
KERNEL void find_entries(const ink_canvas *canvas, ink_target *targets, size_t count) {
    ink_table bricks = canvas->bricks;
    bricks.entry_size = sizeof(ink_brick);
    uint32_t homes[INK_CUBES_AT_ONCE * INK_FACINGS];
    const uint8_t *voxels[INK_CUBES_AT_ONCE * INK_FACINGS];
    for (size_t index = 0; index < count; index++) {
        homes[index] = (uint32_t)ink_table_home(&bricks, ink_key_hash(targets[index].key));
        INK_PREFETCH(ink_table_slot(&bricks, homes[index]));
    }
    for (size_t index = 0; index < count; index++) {
        ink_brick *slot = (void *)ink_table_probe(&bricks, &targets[index].key, homes[index]);
        targets[index].entry = slot->key.kind != 0 ? slot : NULL;
        voxels[index] = slot->voxels;
    }
    for (size_t index = 0; index < count; index++) {
        INK_PREFETCH(voxels[index]);
    }
}

KERNEL size_t weigh(const ink_weighing *job, ink_target *targets) {
    cube_view views[INK_CUBES_AT_ONCE];
    for (size_t index = 0; index < job->cube_count; index++) {
        const ink_near_cube *cube = &job->cubes[index];
        float first[3];
        for (int axis = 0; axis < 3; axis++) {
            first[axis] = ink_first_voxel(cube->cube[axis], job->center.at[axis]);
        }
        const uint64_t reached = reach_cube(first, job->reach_squared) & cube->depths;
        views[index] = (cube_view){{first[0], first[1], first[2], first[0], first[1], first[2]},
                                   reached,
                                   job->aprons ? cube->depths : reached};
    }
    size_t count = 0;
    for (uint32_t facings = job->facings; facings;) {
        count += list_cells(job, ink_take_bit(&facings), views, targets + count);
    }
    if (job->canvas->bricks.count > 0) {
        find_entries(job->canvas, targets, count);
    }
    size_t slice = job->first_slice;
    for (ink_target *target = targets; target < targets + count; target++) {
        target->plain = job->parabola && target->cuts == 0;
        if (!target->plain) {
            const ink_footprint *footprint = &job->footprints[ink_key_facing(target->key)];
            uint8_t *out = job->weights + slice * INK_SLICE;
            target->first_slice = (uint32_t)slice;
            slice += (size_t)ink_count_bits(target->depths);
            target->depths =
                (uint8_t)(job->parabola ? weigh_cell(footprint, job->parabola, target, out)
                                        : weigh_cell(footprint, NULL, target, out));
        }
    }
    return count;
}
