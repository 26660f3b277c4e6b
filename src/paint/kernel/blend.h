/* The blend kernel: applies weights to a brick's layers. See bodies.h. */
#include "base/prefetch.h"
#include "paint/kernel/brush.h"

enum { RAISE, CAP, ADD, LOWER };

/* Returns 1 if it wrote anything but zeros. `action` is a constant where this is inlined. */
KERNEL uint32_t blend_layer(uint8_t *slices, const uint16_t *offsets, int count,
                            const uint8_t *weights, int action, uint32_t rate) {
    bytes peak = bytes_all(0);
    for (int index = 0; index < count; index++, weights += INK_SLICE) {
        for (int place = 0; place < INK_SLICE; place += BYTE_LANES) {
            const bytes weight = bytes_load(weights + place);
            bytes value = bytes_load(slices + offsets[index] + place);
            if (action == RAISE) {
                value = bytes_max(value, weight);
            } else if (action == CAP) {
                value = bytes_min(value, bytes_subtract(bytes_all(INK_FULL), weight));
            } else if (action == ADD) {
                value = bytes_add(value, weight);
            } else {
                value = bytes_subtract(value, bytes_scale(weight, rate));
            }
            bytes_store(slices + offsets[index] + place, value);
            peak = bytes_max(peak, value);
        }
    }
    return bytes_any(peak);
}

KERNEL uint8_t peak_of(const ink_brick *brick, int layer) {
    const size_t pitch = (size_t)brick->layer_count * INK_SLICE;
    const uint8_t *slice = brick->voxels + (size_t)ink_bit_rank(brick->layers, layer) * INK_SLICE;
    bytes peak = bytes_all(0);
    for (uint32_t stored = brick->depths; stored; stored &= stored - 1, slice += pitch) {
        for (int place = 0; place < INK_SLICE; place += BYTE_LANES) {
            peak = bytes_max(peak, bytes_load(slice + place));
        }
    }
    return bytes_greatest(peak);
}

/* The brick's layers, but for those of the doubtful ones that are all zero. */
KERNEL uint32_t without_empty(const ink_brick *brick, uint32_t doubtful) {
    uint32_t kept = brick->layers;
    while (doubtful) {
        const int layer = ink_take_bit(&doubtful);
        kept &= ~((uint32_t)(peak_of(brick, layer) == 0) << layer);
    }
    return kept;
}

/* Asks for a depth's slices. It may overshoot the brick, so it works on a number. */
KERNEL void prefetch_depth(uintptr_t slices) {
    for (size_t layer = 0; layer < INK_USUAL_LAYERS; layer++) {
        INK_PREFETCH(
            (const void *)(slices + layer * INK_SLICE)); // NOLINT(performance-no-int-to-ptr)
    }
}

/* The usual hit: `cover`, on a brick with a few layers that are all rivals. It always does four,
 * repeating the last, because a loop of uncertain length costs more. The weights come from the
 * parabola if there is one, which is known at compile time. */
KERNEL void cover_usual_brick(const ink_target *target, int layer, const ink_parabola *parabola,
                              const uint8_t *weights, const uintptr_t *ahead) {
    const ink_brick brick = *target->entry;
    const float first = target->first[2];
    const size_t own = (size_t)ink_bit_rank(brick.layers, layer) * INK_SLICE;
    size_t offsets[INK_USUAL_LAYERS];
    for (int rank = 0; rank < INK_USUAL_LAYERS; rank++) {
        offsets[rank] =
            (size_t)(rank < brick.layer_count ? rank : brick.layer_count - 1) * INK_SLICE;
    }
    halves sides[RUNS];
    if (parabola) {
        find_sides(parabola, target->first, sides);
    }
    for (uint32_t depths = target->depths, slice = 0; depths; slice++) {
        const int depth = ink_take_bit(&depths);
        uint8_t *slices = ink_brick_slices(&brick, depth);
        prefetch_depth(ahead[slice]);
        for (int place = 0; place < INK_SLICE; place += BYTE_LANES) {
            const bytes weight = parabola ? plain_weights(parabola, sides[place / BYTE_LANES],
                                                          first + VOXEL_U[depth])
                                          : bytes_load(weights + slice * INK_SLICE + place);
            const bytes cap = bytes_subtract(bytes_all(INK_FULL), weight);
            const bytes raised = bytes_max(bytes_load(slices + own + place), weight);
            bytes values[INK_USUAL_LAYERS];
            for (int rank = 0; rank < INK_USUAL_LAYERS; rank++) {
                values[rank] = bytes_min(bytes_load(slices + offsets[rank] + place), cap);
            }
            for (int rank = 0; rank < INK_USUAL_LAYERS; rank++) {
                bytes_store(slices + offsets[rank] + place, values[rank]);
            }
            bytes_store(slices + own + place, raised);
        }
    }
}

/* Returns the layers that may still hold paint. */
KERNEL uint32_t blend_brick(const ink_brick *brick, const ink_blend *blend, uint32_t depths,
                            const uint8_t *weights) {
    /* Copies tell the compiler that writing voxels cannot change these. */
    const ink_brick shape = *brick;
    const ink_blend actions = *blend;
    uint16_t offsets[INK_CELL_SIDE];
    int count = 0;
    while (depths) {
        offsets[count++] =
            (uint16_t)(ink_brick_slices(&shape, ink_take_bit(&depths)) - shape.voxels);
    }
    for (uint32_t layers = shape.layers & (actions.raised | actions.added); layers;) {
        uint8_t *slices =
            shape.voxels + (size_t)ink_bit_rank(shape.layers, ink_take_bit(&layers)) * INK_SLICE;
        (void)(actions.raised ? blend_layer(slices, offsets, count, weights, RAISE, 0)
                              : blend_layer(slices, offsets, count, weights, ADD, 0));
    }
    uint32_t doubtful = 0;
    for (uint32_t layers = shape.layers & (actions.capped | actions.lowered); layers;) {
        const int layer = ink_take_bit(&layers);
        uint8_t *slices = shape.voxels + (size_t)ink_bit_rank(shape.layers, layer) * INK_SLICE;
        const uint32_t any =
            actions.capped ? blend_layer(slices, offsets, count, weights, CAP, 0)
                           : blend_layer(slices, offsets, count, weights, LOWER, actions.rate);
        doubtful |= (any ^ 1) << layer;
    }
    /* Before a brick can go, the layers that `cover` wiped out earlier must go too. */
    return without_empty(&shape, doubtful ? shape.layers : 0);
}

KERNEL uint32_t blend_target(const ink_target *target, const ink_blend *blend,
                             const ink_weights *weights) {
    const uint8_t *slices =
        target->whole ? weights->whole : weights->slices + (size_t)target->first_slice * INK_SLICE;
    uint8_t plain[INK_CELL_SIDE * INK_SLICE];
    uint32_t depths = target->depths;
    if (target->plain) {
        depths = weigh_cell(NULL, &weights->plain, target, plain);
        slices = plain;
    }
    return blend_brick(target->entry, blend, depths, slices);
}

/* Where each depth of each target is, about, and then LEAD more. */
enum { LEAD = 8 };
KERNEL void list_places(const ink_target *targets, size_t count, uintptr_t *places) {
    for (const ink_target *target = targets; target < targets + count; target++) {
        if (target->depths != 0 && !target->uniform) {
            const uint8_t *first = ink_brick_slices(target->entry, ink_lowest_bit(target->depths));
            const uint32_t pitch = target->entry->layer_count * INK_SLICE;
            for (uint32_t depth = 0; depth < INK_CELL_SIDE; depth++) {
                places[depth] = (uintptr_t)first + (uint32_t)(depth * pitch);
            }
            places += ink_count_bits(target->depths);
        }
    }
    for (size_t index = 0; index < LEAD; index++) {
        places[index] = (uintptr_t)places;
    }
}

KERNEL void blend_targets(ink_target *targets, size_t count, const ink_blend *blend,
                          const ink_weights *weights) {
    const ink_parabola parabola = weights->plain;
    const int raised = blend->raised ? ink_lowest_bit(blend->raised) : 0;
    const uint32_t unusual = blend->raised ? ~(blend->raised | blend->capped) : UINT32_MAX;
    uintptr_t places[INK_TARGETS_AT_ONCE * INK_CELL_SIDE + LEAD];
    list_places(targets, count, places);
    const uintptr_t *ahead = places;
    while (ahead < places + LEAD) {
        prefetch_depth(*ahead++);
    }
    for (ink_target *target = targets; target < targets + count; target++) {
        if (target->depths == 0 || target->uniform) {
            continue;
        }
        const int slices = ink_count_bits(target->depths);
        uint32_t kept = target->entry->layers;
        if (target->whole || target->entry->layer_count > INK_USUAL_LAYERS || (kept & unusual)) {
            for (int slice = 0; slice < slices; slice++) {
                prefetch_depth(ahead[slice]);
            }
            kept = blend_target(target, blend, weights);
        } else if (target->plain) {
            cover_usual_brick(target, raised, &parabola, NULL, ahead);
        } else {
            cover_usual_brick(target, raised, NULL,
                              weights->slices + (size_t)target->first_slice * INK_SLICE, ahead);
        }
        target->kept = kept;
        ahead += slices;
    }
}
