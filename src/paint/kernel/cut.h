/* The first passes of the weighing kernel: where cells lie, and what the cuts leave of them. */
#ifndef INK_PAINT_KERNEL_CUT_H
#define INK_PAINT_KERNEL_CUT_H

#include "paint/kernel/brush.h"

/* What the passes learn about a cell. */
typedef struct cell_work {
    _Alignas(INK_LINE) splat_cell cell;
    ink_stacks stacks;
    size_t home; /* in the table of bricks */
} cell_work;

typedef struct cell_list {
    size_t count;
    uint8_t items[INK_TARGETS_AT_ONCE];
} cell_list;

KERNEL void place_cell(const ink_origin *origin, const ink_target *target, splat_cell *cell) {
    int32_t cube[INK_ORIGIN_WORDS];
    float first[INK_ORIGIN_WORDS];
    memcpy(cube, &target->key, sizeof cube);
    ink_firsts_from(origin, cube, first);
    memcpy(cell->first_twice, first, sizeof first);
    memcpy(cell->first_twice + 3, first, sizeof first);
    cell->facing = (uint8_t)ink_key_facing(target->key);
    cell->depths = target->depths;
    cell->cuts = 0;
}

/* Asks early for their entries, and lists those whose facings have cuts. */
KERNEL_PASS void place_cells(const ink_weighing *job, ink_table bricks, const ink_target *listed,
                             size_t count, cell_work *restrict cells, cell_list *restrict near) {
    bricks.entry_size = sizeof(ink_brick);
    const ink_origin origin = job->origin;
    const uint32_t cut_facings = job->cut_facings;
    size_t near_count = 0;
    for (size_t index = 0; index < count; index++) {
        cells[index].home = ink_table_home(&bricks, ink_key_hash(listed[index].key));
        ink_table_prefetch_run(&bricks, cells[index].home);
        place_cell(&origin, &listed[index], &cells[index].cell);
        near->items[near_count] = (uint8_t)index;
        near_count += cut_facings >> cells[index].cell.facing & 1;
    }
    near->count = near_count;
}

/* Returns the depths that are not wholly behind a cut, and notes if it passes through them. */
KERNEL uint32_t cut_cell(const ink_footprint *footprint, int index, const float first[3],
                         uint32_t depths, uint32_t *cuts) {
    const ink_cut *cut = &footprint->cuts[index];
    const float in_middle = cut->gradient[0] * (first[0] + HALF_SIDE) +
                            cut->gradient[1] * (first[1] + HALF_SIDE) + cut->bias;
    uint32_t passing = 0;
    uint32_t clear = 0;
    for (int depth = 0; depth < INK_CELL_SIDE; depth += LANES) {
        const floats heights = floats_all(first[2]) + floats_load(VOXEL_U + depth);
        const floats cap = heights * floats_all(cut->gradient[2]) + floats_all(in_middle);
        passing |= floats_at_least(cap, floats_all(1 - cut->swing)) << depth;
        clear |= floats_at_least(cap, floats_all(footprint->strength + 1 + cut->swing)) << depth;
    }
    *cuts |= (uint32_t)((depths & passing & ~clear) != 0) << index;
    return depths & passing;
}

KERNEL_PASS void cut_cells(const ink_footprint *footprints, const cell_list *near,
                           cell_work *restrict cells) {
    for (size_t index = 0, count = near->count; index < count; index++) {
        splat_cell *cell = &cells[near->items[index]].cell;
        const ink_footprint *footprint = &footprints[cell->facing];
        uint32_t depths = cell->depths;
        uint32_t cuts = 0;
        for (int cut = 0; cut < footprint->cut_count; cut++) {
            depths = cut_cell(footprint, cut, first_of(cell), depths, &cuts);
        }
        cell->depths = (uint8_t)depths;
        cell->cuts = (uint8_t)cuts;
    }
}

#endif
