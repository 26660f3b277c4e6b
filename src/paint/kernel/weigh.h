/* The weighing kernel: the entries, weights and stacks of the cells that a splat writes. It goes in
 * passes, each of which asks for the memory that a later one needs. See bodies.h. */
#include "base/prefetch.h"
#include "paint/kernel/brush.h"

/* Takes away the depths that are wholly behind a cut, and notes if it passes through the rest. */
KERNEL void cut_cell(const ink_footprint *footprint, int index, splat_cell *cell) {
    const ink_cut *cut = &footprint->cuts[index];
    const float in_middle = cut->gradient[0] * (cell->first[0] + HALF_SIDE) +
                            cut->gradient[1] * (cell->first[1] + HALF_SIDE) + cut->bias;
    uint32_t passing = 0;
    uint32_t clear = 0;
    for (int depth = 0; depth < INK_CELL_SIDE; depth += LANES) {
        const floats heights = floats_all(cell->first[2]) + floats_load(VOXEL_U + depth);
        const floats cap = heights * floats_all(cut->gradient[2]) + floats_all(in_middle);
        passing |= floats_at_least(cap, floats_all(1 - cut->swing)) << depth;
        clear |= floats_at_least(cap, floats_all(footprint->strength + 1 + cut->swing)) << depth;
    }
    cell->depths &= passing;
    cell->cuts |= (uint32_t)((cell->depths & ~clear) != 0) << index;
}

KERNEL void cut_cells(const ink_weighing *job, const ink_target *targets, size_t count,
                      splat_cell *cells) {
    uint64_t near_cuts = 0;
    for (size_t index = 0; index < count; index++) {
        ink_first_voxels(&targets[index].key, &job->center, cells[index].first);
        cells[index].depths = targets[index].depths;
        cells[index].cuts = 0;
        near_cuts |= (uint64_t)(job->cut_facings >> ink_key_facing(targets[index].key) & 1)
                     << index;
    }
    while (near_cuts) {
        const int index = ink_take_wide_bit(&near_cuts);
        const ink_footprint *footprint = &job->footprints[ink_key_facing(targets[index].key)];
        for (int cut = 0; cut < footprint->cut_count; cut++) {
            cut_cell(footprint, cut, &cells[index]);
        }
    }
}

/* It may overshoot the brick, or have none, which is harmless. */
KERNEL void prefetch_stack(ink_stack stack) {
    for (size_t layer = 0; layer < INK_USUAL_LAYERS; layer++) {
        const uintptr_t slice = stack + layer * INK_SLICE;
        INK_PREFETCH((const void *)slice); // NOLINT(performance-no-int-to-ptr)
    }
}

KERNEL void weigh_plainly(const ink_parabola *parabola, const splat_cell *cell, ink_stacks stacks,
                          uint8_t *out, ink_stack *stack) {
    halves sides[RUNS];
    find_sides(parabola, cell->first, sides);
    const float first_height = cell->first[2];
    for (uint32_t depths = cell->depths; depths; stack++, out += INK_SLICE) {
        const int depth = ink_take_bit(&depths);
        const int32_t of_depth = depth_part(parabola, first_height + VOXEL_U[depth]);
        *stack = ink_stack_at(stacks, depth);
        prefetch_stack(*stack);
        for (int run = 0; run < RUNS; run++) {
            bytes_store(out + run * BYTE_LANES, plain_weights(parabola, sides[run], of_depth));
        }
    }
}

/* Returns the depths that get any weight. */
KERNEL uint32_t weigh_target(const ink_weighing *job, const splat_cell *cell, ink_stacks stacks,
                             ink_key key, size_t slice) {
    uint8_t *out = job->weights + slice * INK_SLICE;
    ink_stack *stack = job->stacks + slice;
    if (job->plain && !cell->cuts) {
        weigh_plainly(&job->parabola, cell, stacks, out, stack);
        return cell->depths;
    }
    const ink_footprint *footprint = &job->footprints[ink_key_facing(key)];
    const uint32_t depths = job->plain ? weigh_cell(footprint, &job->parabola, cell, out)
                                       : weigh_cell(footprint, NULL, cell, out);
    for (uint32_t left = depths; left; stack++) {
        *stack = ink_stack_at(stacks, ink_take_bit(&left));
        prefetch_stack(*stack);
    }
    return depths;
}

KERNEL void find_bricks(const ink_weighing *job, ink_target *targets, size_t count,
                        splat_cell *cells, ink_stacks *stacks) {
    ink_brick blank = {0};
    ink_table bricks = job->canvas->bricks.count > 0
                           ? job->canvas->bricks
                           : (ink_table){.slots = (uint8_t *)&blank, .capacity = 1};
    bricks.entry_size = sizeof(ink_brick);
    size_t homes[INK_TARGETS_AT_ONCE];
    for (size_t index = 0; index < count; index++) {
        homes[index] = ink_table_home(&bricks, ink_key_hash(targets[index].key));
        ink_table_prefetch_run(&bricks, homes[index]);
    }
    cut_cells(job, targets, count, cells);
    ink_stack firsts[INK_TARGETS_AT_ONCE];
    size_t wanted = 0;
    for (size_t index = 0; index < count; index++) {
        ink_brick *slot = (void *)ink_table_probe(&bricks, &targets[index].key, homes[index]);
        const uint32_t depths = cells[index].depths;
        stacks[index] = ink_stacks_of(slot, depths, job->covering);
        targets[index].entry = slot->key.kind != 0 ? slot : NULL;
        firsts[wanted] = ink_stack_at(stacks[index], ink_lowest_bit(depths | 1U << INK_CELL_SIDE));
        wanted += depths != 0;
    }
    /* In a loop this short, the processor looks up the pages of many bricks side by side. */
    for (size_t index = 0; index < wanted; index++) {
        prefetch_stack(firsts[index]);
    }
}

KERNEL void weigh(ink_weighing *given, ink_target *targets, size_t count) {
    /* A copy tells the compiler that writing weights cannot change it. */
    const ink_weighing job = *given;
    splat_cell cells[INK_TARGETS_AT_ONCE];
    ink_stacks stacks[INK_TARGETS_AT_ONCE];
    find_bricks(&job, targets, count, cells, stacks);
    size_t slice = job.free_slice;
    bool all_stacked = job.all_stacked;
    for (size_t index = 0; index < count; index++) {
        ink_target *target = &targets[index];
        const uint32_t depths =
            weigh_target(&job, &cells[index], stacks[index], target->key, slice);
        const bool usual = ink_stack_pattern(stacks[index].first) != 0;
        target->first_slice = (uint32_t)slice;
        target->depths = (uint8_t)depths;
        target->stacked = usual & (depths != 0);
        all_stacked &= usual | (depths == 0);
        slice += (size_t)ink_count_bits(depths);
    }
    given->free_slice = slice;
    given->all_stacked = all_stacked;
}
