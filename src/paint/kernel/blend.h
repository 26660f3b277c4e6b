/* The blend kernel: applies weights to a brick's layers. See bodies.h. */

KERNEL bytes blended(const ink_blend *blend, uint32_t layer_bit, bytes value, bytes weight) {
    if (blend->raised & layer_bit) {
        return bytes_max(value, weight);
    }
    if (blend->capped & layer_bit) {
        return bytes_min(value, bytes_subtract(bytes_all(INK_FULL), weight));
    }
    if (blend->added & layer_bit) {
        return bytes_add(value, weight);
    }
    return bytes_subtract(value, bytes_scale(weight, blend->rate));
}

KERNEL uint8_t blend_layer(const ink_brick *brick, const ink_blend *blend, int layer,
                           uint32_t depths, const uint8_t *weights) {
    const size_t pitch = (size_t)brick->layer_count * INK_SLICE;
    uint8_t *slice = brick->voxels + (size_t)ink_bit_rank(brick->layers, layer) * INK_SLICE;
    bytes peak = bytes_all(0);
    for (uint32_t stored = brick->depths; stored; stored &= stored - 1, slice += pitch) {
        const bool weighted = depths & stored & (0U - stored);
        for (int place = 0; place < INK_SLICE; place += BYTE_LANES) {
            bytes value = bytes_load(slice + place);
            if (weighted) {
                value = blended(blend, 1U << layer, value, bytes_load(weights + place));
                bytes_store(slice + place, value);
            }
            peak = bytes_max(peak, value);
        }
        weights += weighted * INK_SLICE;
    }
    return bytes_greatest(peak);
}

KERNEL void blend_brick(const ink_brick *brick, const ink_blend *blend, uint32_t depths,
                        const uint8_t *weights, uint8_t peaks[INK_MAX_LAYERS]) {
    /* Copies tell the compiler that writing voxels cannot change these. */
    const ink_brick shape = *brick;
    const ink_blend actions = *blend;
    uint32_t layers =
        shape.layers & (actions.raised | actions.added | actions.capped | actions.lowered);
    while (layers) {
        const int layer = ink_take_bit(&layers);
        peaks[layer] = blend_layer(&shape, &actions, layer, depths, weights);
    }
}
