/* The brush kernel: a weight for each voxel of a splat's cells. It goes in passes, so that no
 * branch waits on a long calculation and memory is asked for well before it is read. See bodies.h.
 */
#include "base/prefetch.h"
#include "paint/kernel/shape.h"

#define ONE_ROW 0, 1, 2, 3, 4, 5, 6, 7
static const float VOXEL_U[INK_SLICE] = {EIGHT_OF(ONE_ROW)};
static const float VOXEL_V[INK_SLICE] = {EIGHT_OF(0), EIGHT_OF(1), EIGHT_OF(2), EIGHT_OF(3),
                                         EIGHT_OF(4), EIGHT_OF(5), EIGHT_OF(6), EIGHT_OF(7)};

enum { VECTORS = INK_SLICE / LANES };

typedef struct cell_view {
    float first[3];
    uint32_t hash;
    uint32_t cuts; /* those that pass through the cell */
} cell_view;

/* Returns the depths that are within the brush's reach, and not wholly behind a cut. */
KERNEL uint32_t view_cell(const ink_footprint *footprint, uint32_t depths, cell_view *view) {
    const float half_side = (INK_CELL_SIDE - 1) / 2.0F;
    const float middle[2] = {view->first[0] + half_side, view->first[1] + half_side};
    float room = footprint->reach_squared;
    for (int way = 0; way < 2; way++) {
        const float gap = fabsf(middle[way]) - half_side;
        room -= gap * (gap + fabsf(gap)) / 2;
    }
    uint32_t reached = 0;
    for (int depth = 0; depth < INK_CELL_SIDE; depth += LANES) {
        const floats height = floats_all(view->first[2]) + floats_load(VOXEL_U + depth);
        reached |= floats_at_least(floats_all(room), height * height) << depth;
    }
    const int lowest = ink_lowest_bit(depths);
    const float half_depth = (float)(ink_highest_bit(depths) - lowest) / 2;
    const triple center = {floats_all(middle[0]), floats_all(middle[1]),
                           floats_all(view->first[2] + (float)lowest + half_depth)};
    const ink_cuts *cuts = &footprint->cuts;
    uint32_t passing = 0;
    uint32_t clear = 0;
    int first = 0;
    do {
        const triple gradient = {floats_load(cuts->gradient[0] + first),
                                 floats_load(cuts->gradient[1] + first),
                                 floats_load(cuts->gradient[2] + first)};
        const floats cap = triple_dot(gradient, center) + floats_load(cuts->bias + first);
        const floats swing =
            (floats_abs(gradient.x) + floats_abs(gradient.y)) * floats_all(half_side) +
            floats_abs(gradient.z) * floats_all(half_depth);
        passing |= floats_at_least(cap + swing, floats_all(1)) << first;
        clear |= floats_at_least(cap - swing, floats_all(footprint->strength)) << first;
        first += LANES;
    } while (first < cuts->count);
    const uint32_t all = (1U << cuts->count) - 1;
    view->cuts = all & ~clear;
    return depths & reached & (0U - ((all & ~passing) == 0));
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

/* The same for a plain brush, where it is positive. The root is within 0.07%, from a guess made of
 * the float's bits and one tuned step of Newton's method: a true one would take most of the time.
 */
KERNEL floats plain_weight(const ink_footprint *footprint, floats square) {
    const float slope = footprint->falloff * footprint->strength;
    const floats guess = floats_root_guess(square);
    const floats root = square * guess;
    const floats drop = root * (floats_all(1.68191391F * slope) -
                                floats_all(0.703952253F * slope) * (root * guess));
    return floats_min(floats_all(footprint->outer * slope + 0.5F) - drop,
                      floats_all(footprint->strength + 0.5F));
}

KERNEL void prefetch_depth(const ink_brick *brick, int depth) {

    const uint8_t *slices = ink_brick_slices(brick, depth);
    const int last = brick->layer_count - 1;
    for (int layer = 0; layer < USUAL_LAYERS; layer++) {
        INK_PREFETCH(slices + (layer < last ? layer : last) * INK_SLICE);
    }
}

/* `plain` is a constant where this is inlined. */
KERNEL uint32_t weigh_cell(const ink_footprint *restrict footprint, const cell_view *restrict view,
                           const ink_target *restrict target, bool plain, uint8_t *restrict out) {
    const ink_brick brick = target->entry ? *target->entry : (ink_brick){0};
    const floats first[2] = {floats_all(view->first[0]), floats_all(view->first[1])};
    uint32_t written = 0;
    for (uint32_t depths = target->depths; depths;) {
        const int depth = ink_take_bit(&depths);
        const float height = view->first[2] + (float)depth;
        if (brick.depths >> depth & 1) {
            prefetch_depth(&brick, depth);
        }
        floats weights[VECTORS];
        triple voxels[VECTORS];
        for (int vector = 0; vector < VECTORS; vector++) {
            const triple voxel = {first[0] + floats_load(VOXEL_U + vector * LANES),
                                  first[1] + floats_load(VOXEL_V + vector * LANES),
                                  floats_all(height)};
            voxels[vector] = voxel;
            weights[vector] = plain ? plain_weight(footprint, triple_dot(voxel, voxel))
                                    : shaped_weight(footprint, voxel);
        }
        for (uint32_t cuts = view->cuts; cuts;) {
            const int cut = ink_take_bit(&cuts);
            const ink_cuts *all = &footprint->cuts;
            const floats rise = floats_all(all->gradient[2][cut] * height + all->bias[cut]);
            for (int vector = 0; vector < VECTORS; vector++) {
                const floats cap = voxels[vector].x * floats_all(all->gradient[0][cut]) + rise +
                                   voxels[vector].y * floats_all(all->gradient[1][cut]);
                weights[vector] = floats_min(weights[vector], cap);
            }
        }
        const uint32_t any = floats_store_slice(out, weights);
        written |= any << depth;
        out += any * INK_SLICE;
    }
    return written;
}

KERNEL size_t weigh(const ink_weighing *job, ink_target *targets, size_t count) {
    const ink_table bricks = job->canvas->bricks;
    cell_view views[INK_TARGETS_AT_ONCE];
    size_t kept = 0;
    for (size_t index = 0; index < count; index++) {
        const ink_key key = targets[index].key;
        ink_first_voxel(key, job->center, views[kept].first);
        const uint32_t depths =
            view_cell(&job->footprints[ink_key_facing(key)], targets[index].depths, &views[kept]);
        targets[kept] = (ink_target){.key = key, .depths = (uint8_t)depths};
        kept += (depths != 0) | job->aprons;
    }
    for (size_t index = 0; index < kept && bricks.count > 0; index++) {
        views[index].hash = ink_key_hash(targets[index].key);
        INK_PREFETCH(ink_table_slot(&bricks, views[index].hash));
    }
    for (size_t index = 0; index < kept && bricks.count > 0; index++) {
        ink_brick *slot = (void *)ink_table_probe(&bricks, &targets[index].key, views[index].hash);
        targets[index].entry = slot->key.kind != 0 ? slot : NULL;
        INK_PREFETCH(slot->voxels);
    }
    size_t slice = job->first_slice;
    for (size_t index = 0; index < kept; index++) {
        ink_target *target = &targets[index];
        const ink_footprint *footprint = &job->footprints[ink_key_facing(target->key)];
        uint8_t *out = job->weights + slice * INK_SLICE;
        target->first_slice = (uint32_t)slice;
        slice += (size_t)ink_count_bits(target->depths);
        target->depths =
            (uint8_t)(footprint->plain ? weigh_cell(footprint, &views[index], target, true, out)
                                       : weigh_cell(footprint, &views[index], target, false, out));
    }
    return kept;
}
