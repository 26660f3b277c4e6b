/* The brush kernel: a weight for each voxel of a cell. See bodies.h. */
#include "inkfield/brush.h"
#include "paint/kernel/triple.h"

#define EIGHT_OF(value) value, value, value, value, value, value, value, value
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

/* Half a step above the weight, so that dropping the fraction rounds it. */
KERNEL floats brush_weight(const ink_footprint *footprint, triple voxel) {
    const floats inside = floats_all(footprint->outer) - brush_distance(footprint, voxel);
    floats weight = saturate(inside * floats_all(footprint->falloff));
    if (footprint->soft) {
        weight = weight * weight * (floats_all(3) - floats_all(2) * weight);
    }
    weight = weight * floats_all(footprint->strength) + floats_all(0.5F);
    for (int index = 0; index < footprint->cut_count; index++) {
        const ink_cut *cut = &footprint->cuts[index];
        weight = floats_min(weight,
                            triple_dot(voxel, triple_all(cut->gradient)) + floats_all(cut->bias));
    }
    return floats_max(weight, floats_all(0));
}

KERNEL uint32_t weigh(const ink_footprint *restrict footprint, const float first[3],
                      uint32_t depths, uint8_t *restrict weights) {
    const triple corner = triple_all(first);
    uint32_t written = 0;
    while (depths) {
        const int depth = ink_take_bit(&depths);
        const floats height = corner.z + floats_all((float)depth);
        floats peak = floats_all(0);
        for (int place = 0; place < INK_SLICE; place += LANES) {
            const triple voxel = {corner.x + floats_load(VOXEL_U + place),
                                  corner.y + floats_load(VOXEL_V + place), height};
            const floats weight = brush_weight(footprint, voxel);
            peak = floats_max(peak, weight);
            floats_store_bytes(weights + place, weight);
        }
        const uint32_t any = floats_at_least(peak, floats_all(1)) != 0;
        written |= any << depth;
        weights += any * INK_SLICE;
    }
    return written;
}
