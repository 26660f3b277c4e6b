/* Decides who owns a probe. */
#include "paint/score/probe.h"

ink_probe ink_probe_for(const ink_piece *piece) {
    const double quarter_area = piece->area * INK_AREA_ONE / INK_QUARTERS;
    ink_probe probe = {.slot = piece->body->slot,
                       .quarter_area = (uint32_t)ink_round(ink_min(quarter_area, UINT32_MAX)),
                       .slope = (uint8_t)piece->slope};
    for (int axis = 0; axis < 3; axis++) {
        const double steps = piece->center.at[axis] * INK_PROBE_STEPS;
        probe.position[axis] = (uint8_t)ink_round(ink_clamp(steps, 0, UINT8_MAX));
    }
    memset(probe.owners, INK_NOBODY, sizeof probe.owners);
    return probe;
}

void ink_judge_begin(ink_judge *judge, const ink_canvas *canvas, ink_key key) {
    judge->brick = ink_canvas_find(canvas, key);
    if (ink_brick_is_varied(judge->brick)) {
        ink_apron_read(canvas, key, UINT32_MAX, &judge->apron);
    }
}

static uint8_t owner_at(const ink_apron *apron, uint32_t layers, const int32_t point[3]) {
    uint8_t owner = INK_NOBODY;
    uint32_t strongest = INK_LEVEL_OWNED - 1;
    while (layers) {
        const int layer = ink_take_bit(&layers);
        const uint32_t level = ink_apron_level(apron, layer, point);
        if (level > strongest) {
            strongest = level;
            owner = (uint8_t)layer;
        }
    }
    return owner;
}

static uint8_t uniform_owner(const ink_brick *brick, const ink_probe *probe, uint32_t layer_mask) {
    const bool owned = brick && (brick->layers & layer_mask) && brick->voxels[0] > INK_FULL / 2 &&
                       (brick->depths >> probe->position[2] / INK_PROBE_STEPS & 1);
    return owned ? (uint8_t)ink_lowest_bit(brick->layers) : INK_NOBODY;
}

void ink_judge_probe(const ink_judge *judge, const ink_probe *probe, uint32_t layer_mask,
                     uint8_t owners[INK_QUARTERS]) {
    enum {
        STEP = INK_FRACTION_ONE / INK_PROBE_STEPS,
        QUARTER = INK_FRACTION_ONE / 4,
        /* A quarter of a voxel away, a brush's edge cannot have changed a level by more. */
        DOUBT = 56 << INK_LEVEL_SHIFT
    };
    if (!ink_brick_is_varied(judge->brick)) {
        memset(owners, uniform_owner(judge->brick, probe, layer_mask), INK_QUARTERS);
        return;
    }
    const int32_t center[3] = {probe->position[0] * STEP, probe->position[1] * STEP,
                               probe->position[2] * STEP};
    uint32_t contenders = 0;
    uint32_t last_level = 0;
    for (uint32_t layers = judge->apron.layers & layer_mask; layers;) {
        const int layer = ink_take_bit(&layers);
        const uint32_t level = ink_apron_level(&judge->apron, layer, center);
        const bool contends = level > INK_LEVEL_OWNED - DOUBT;
        contenders |= (uint32_t)contends << layer;
        last_level = contends ? level : last_level;
    }
    if (contenders == 0 ||
        ((contenders & (contenders - 1)) == 0 && last_level > INK_LEVEL_OWNED + DOUBT)) {
        memset(owners, contenders ? ink_lowest_bit(contenders) : INK_NOBODY, INK_QUARTERS);
        return;
    }
    for (int quarter = 0; quarter < INK_QUARTERS; quarter++) {
        const int32_t point[3] = {center[0] + (quarter & 1 ? QUARTER : -QUARTER),
                                  center[1] + (quarter & 2 ? QUARTER : -QUARTER), center[2]};
        owners[quarter] = owner_at(&judge->apron, contenders, point);
    }
}
