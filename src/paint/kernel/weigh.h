/* The brush kernel: a weight for each voxel of a cell. See bodies.h. */
#include "base/prefetch.h"
#include "inkfield/brush.h"
#include "paint/kernel/triple.h"

#define ONE_ROW 0, 1, 2, 3, 4, 5, 6, 7
static const float VOXEL_U[INK_SLICE] = {EIGHT_OF(ONE_ROW)};
static const float VOXEL_V[INK_SLICE] = {EIGHT_OF(0), EIGHT_OF(1), EIGHT_OF(2), EIGHT_OF(3),
                                         EIGHT_OF(4), EIGHT_OF(5), EIGHT_OF(6), EIGHT_OF(7)};

KERNEL floats saturate(floats value) {
    return floats_min(floats_max(value, floats_all(0)), floats_all(1));
}

/* Close to a sine, from -1 to 1, with a period of 1. */
KERNEL floats wave(floats phase) {
    const floats rounder = floats_all(12582912.0F); /* adding it leaves no fraction */
    const floats centered = phase - ((phase + rounder) - rounder);
    return centered * (floats_all(8) - floats_all(16) * floats_abs(centered));
}

/* The cone's apex is two radii before the hit, and its base one radius after. */
KERNEL floats cone_distance(const ink_footprint *footprint, triple voxel) {
    const triple direction = triple_all(footprint->axes[2]);
    const floats along = triple_dot(voxel, direction);
    const triple aside = triple_subtract(voxel, triple_scale(direction, along));
    return floats_max(floats_sqrt(triple_dot(aside, aside)) - floats_all(0.5F) * along, along);
}

/* Equals the radius on the brush's outline. */
KERNEL floats brush_distance(const ink_footprint *footprint, triple voxel) {
    triple offset = voxel;
    if (footprint->swept) {
        const floats share = saturate(triple_dot(voxel, triple_all(footprint->sweep_share)));
        offset = triple_subtract(voxel, triple_scale(triple_all(footprint->sweep), share));
    }
    floats distance = floats_all(0);
    if (footprint->shape == INK_SHAPE_SPHERE) {
        distance = floats_sqrt(triple_dot(offset, offset));
    } else if (footprint->shape == INK_SHAPE_CONE) {
        distance = cone_distance(footprint, offset);
    } else {
        for (int axis = 0; axis < 3; axis++) {
            const floats along = triple_dot(offset, triple_all(footprint->axes[axis]));
            distance = floats_max(distance, floats_abs(along));
        }
    }
    if (footprint->roughness > 0) {
        floats sum = floats_all(0);
        for (int index = 0; index < INK_WAVES; index++) {
            const float *heading = footprint->waves[index];
            sum = sum + wave(triple_dot(voxel, triple_all(heading)) + floats_all(heading[3]));
        }
        distance = distance + sum * floats_all(footprint->roughness);
    }
    return distance;
}

enum { VECTORS = INK_SLICE / LANES };

/* Within 0.07%, from a guess made of the float's bits and one tuned step of Newton's method. A
 * true square root would take most of a brush's time. */
KERNEL floats quick_root(floats square) {
    const floats guess = floats_root_guess(square);
    const floats root = square * guess;
    return root * (floats_all(1.68191391F) - floats_all(0.703952253F) * (root * guess));
}

/* What one cell's slices have in common. */
typedef struct cell_brush {
    floats u[VECTORS], v[VECTORS];
    floats caps[INK_MAX_PLANES + 1][VECTORS];
    float cap_slopes[INK_MAX_PLANES + 1];
    int cut_count;
} cell_brush;

/* Keeps the cuts that pass through the cell. False if one leaves nothing of it. */
KERNEL bool begin_cell(cell_brush *brush, const ink_footprint *footprint, const float first[3],
                       uint32_t depths) {
    for (int vector = 0; vector < VECTORS; vector++) {
        brush->u[vector] = floats_all(first[0]) + floats_load(VOXEL_U + vector * LANES);
        brush->v[vector] = floats_all(first[1]) + floats_load(VOXEL_V + vector * LANES);
    }
    const float middle = (INK_CELL_SIDE - 1) / 2.0F;
    const float half_depth = (float)(ink_highest_bit(depths) - ink_lowest_bit(depths)) / 2;
    const float middle_depth = first[2] + (float)ink_lowest_bit(depths) + half_depth;
    brush->cut_count = 0;
    for (const ink_cut *cut = footprint->cuts; cut < footprint->cuts + footprint->cut_count;
         cut++) {
        const float *gradient = cut->gradient;
        const float at_middle = gradient[0] * (first[0] + middle) +
                                gradient[1] * (first[1] + middle) + gradient[2] * middle_depth +
                                cut->bias;
        const float swing =
            (fabsf(gradient[0]) + fabsf(gradient[1])) * middle + fabsf(gradient[2]) * half_depth;
        if (at_middle + swing < 1) {
            return false;
        }
        for (int vector = 0; vector < VECTORS; vector++) {
            brush->caps[brush->cut_count][vector] = brush->u[vector] * floats_all(gradient[0]) +
                                                    brush->v[vector] * floats_all(gradient[1]) +
                                                    floats_all(cut->bias);
        }
        brush->cap_slopes[brush->cut_count] = gradient[2];
        brush->cut_count += at_middle - swing <= footprint->strength;
    }
    return true;
}

/* Half a step above each weight, so that dropping the fraction rounds it. */
KERNEL void shape_slice(const cell_brush *brush, const ink_footprint *footprint, float height,
                        floats weights[VECTORS]) {
    const floats most = floats_all(footprint->strength + 0.5F);
    if (footprint->plain) {
        const floats slope = floats_all(footprint->falloff * footprint->strength);
        const floats at_center = floats_all(footprint->outer) * slope + floats_all(0.5F);
        for (int vector = 0; vector < VECTORS; vector++) {
            const floats aside =
                brush->u[vector] * brush->u[vector] + brush->v[vector] * brush->v[vector];
            weights[vector] = floats_min(
                at_center - quick_root(aside + floats_all(height * height)) * slope, most);
        }
        return;
    }
    for (int vector = 0; vector < VECTORS; vector++) {
        const triple voxel = {brush->u[vector], brush->v[vector], floats_all(height)};
        const floats inside = floats_all(footprint->outer) - brush_distance(footprint, voxel);
        floats weight = saturate(inside * floats_all(footprint->falloff));
        if (footprint->soft) {
            weight = weight * weight * (floats_all(3) - floats_all(2) * weight);
        }
        weights[vector] = weight * floats_all(footprint->strength) + floats_all(0.5F);
    }
}

KERNEL uint32_t weigh_cell(const ink_footprint *restrict footprint, const float first[3],
                           uint32_t depths, uint8_t *restrict out) {
    cell_brush brush;
    if (!begin_cell(&brush, footprint, first, depths)) {
        return 0;
    }
    uint32_t written = 0;
    while (depths) {
        const int depth = ink_take_bit(&depths);
        const float height = first[2] + (float)depth;
        floats weights[VECTORS];
        shape_slice(&brush, footprint, height, weights);
        for (int cut = 0; cut < brush.cut_count; cut++) {
            const floats rise = floats_all(brush.cap_slopes[cut] * height);
            for (int vector = 0; vector < VECTORS; vector++) {
                weights[vector] = floats_min(weights[vector], brush.caps[cut][vector] + rise);
            }
        }
        const uint32_t any = floats_store_slice(out, weights);
        written |= any << depth;
        out += any * INK_SLICE;
    }
    return written;
}

KERNEL void prefetch_slices(const ink_brick *brick, uint32_t depths) {
    const uint8_t *slice = ink_brick_slices(brick, ink_lowest_bit(depths));
    const int count = ink_count_bits(brick->depths & depths) * brick->layer_count;
    for (int index = 0; index < count; index++) {
        INK_PREFETCH(slice + index * INK_SLICE);
    }
}

KERNEL void weigh(const ink_footprint footprints[INK_FACINGS], ink_vector center,
                  const ink_canvas *canvas, ink_target *targets, size_t count, uint8_t *weights,
                  size_t *used) {
    const ink_table *bricks = &canvas->bricks;
    uint32_t hashes[INK_TARGETS_AT_ONCE];
    for (ink_target *target = targets; target < targets + count; target++) {
        hashes[target - targets] = ink_key_hash(target->key);
        if (bricks->count > 0) {
            INK_PREFETCH(ink_table_slot(bricks, hashes[target - targets]));
        }
    }
    size_t slices = *used / INK_SLICE;
    for (ink_target *target = targets; target < targets + count; target++) {
        float first[3];
        ink_first_voxel(target->key, center, first);
        const uint32_t depths = weigh_cell(&footprints[ink_key_facing(target->key)], first,
                                           target->depths, weights + slices * INK_SLICE);
        ink_key *slot = bricks->count > 0
                            ? ink_table_probe(bricks, &target->key, hashes[target - targets])
                            : NULL;
        target->entry = slot && slot->kind != 0 ? (ink_brick *)(void *)slot : NULL;
        target->first_slice = (uint32_t)slices;
        target->depths = (uint8_t)depths;
        target->whole = false;
        slices += (size_t)ink_count_bits(depths);
        if (target->entry && (target->entry->depths & depths)) {
            prefetch_slices(target->entry, depths);
        }
    }
    *used = slices * INK_SLICE;
}
