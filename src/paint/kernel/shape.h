/* The shapes of brushes. See bodies.h. */
#include "inkfield/brush.h"
#include "paint/kernel/triple.h"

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
    if (footprint->warped) {
        voxel = (triple){triple_dot(voxel, triple_all(footprint->warp[0])),
                         triple_dot(voxel, triple_all(footprint->warp[1])),
                         triple_dot(voxel, triple_all(footprint->warp[2]))};
    }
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
