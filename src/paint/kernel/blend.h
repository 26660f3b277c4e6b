/* The blend kernel: applies weights to a brick's layers. See bodies.h. */

enum { RAISE, CAP, ADD, LOWER };

/* Returns the greatest value that it wrote. `action` is a constant where this is inlined. */
KERNEL uint8_t blend_layer(uint8_t *slices, const uint16_t *offsets, int count,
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
    return bytes_greatest(peak);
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
    uint32_t kept = shape.layers;
    for (uint32_t layers = shape.layers & (actions.capped | actions.lowered); layers;) {
        const int layer = ink_take_bit(&layers);
        uint8_t *slices = shape.voxels + (size_t)ink_bit_rank(shape.layers, layer) * INK_SLICE;
        const uint8_t peak =
            actions.capped ? blend_layer(slices, offsets, count, weights, CAP, 0)
                           : blend_layer(slices, offsets, count, weights, LOWER, actions.rate);
        if (peak == 0 && peak_of(&shape, layer) == 0) {
            kept &= ~(1U << layer);
        }
    }
    return kept;
}
