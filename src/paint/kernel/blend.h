/* The blend kernel: applies weights to a brick's layers. See bodies.h. */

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

/* The usual hit: `cover`, on a brick with a few layers that are all rivals. It always does four,
 * repeating the last, because a loop of uncertain length costs more. */

KERNEL uint32_t cover_usual_brick(ink_brick brick, int layer, uint32_t depths,
                                  const uint8_t *weights) {
    const size_t own = (size_t)ink_bit_rank(brick.layers, layer) * INK_SLICE;
    size_t offsets[USUAL_LAYERS];
    bytes peaks[USUAL_LAYERS];
    for (int rank = 0; rank < USUAL_LAYERS; rank++) {
        offsets[rank] =
            (size_t)(rank < brick.layer_count ? rank : brick.layer_count - 1) * INK_SLICE;
        peaks[rank] = bytes_all(0);
    }
    for (; depths; weights += INK_SLICE) {
        uint8_t *slices = ink_brick_slices(&brick, ink_take_bit(&depths));
        for (int place = 0; place < INK_SLICE; place += BYTE_LANES) {
            const bytes weight = bytes_load(weights + place);
            const bytes cap = bytes_subtract(bytes_all(INK_FULL), weight);
            const bytes raised = bytes_max(bytes_load(slices + own + place), weight);
            bytes values[USUAL_LAYERS];
            for (int rank = 0; rank < USUAL_LAYERS; rank++) {
                values[rank] = bytes_min(bytes_load(slices + offsets[rank] + place), cap);
                peaks[rank] = bytes_max(peaks[rank], values[rank]);
            }
            for (int rank = 0; rank < USUAL_LAYERS; rank++) {
                bytes_store(slices + offsets[rank] + place, values[rank]);
            }
            bytes_store(slices + own + place, raised);
        }
    }
    uint32_t doubtful = 0;
    uint32_t layers = brick.layers;
    for (int rank = 0; rank < USUAL_LAYERS; rank++, layers &= layers - 1) {
        doubtful |= layers & (0U - layers) & (bytes_any(peaks[rank]) - 1);
    }
    return without_empty(&brick, doubtful & ~(1U << layer));
}

KERNEL uint32_t blend_brick(const ink_brick *brick, const ink_blend *blend, uint32_t depths,
                            const uint8_t *weights) {
    if (BYTE_LANES > 1 && blend->raised && brick->layer_count <= USUAL_LAYERS &&
        !(brick->layers & ~(blend->raised | blend->capped))) {
        return cover_usual_brick(*brick, ink_lowest_bit(blend->raised), depths, weights);
    }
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
    return without_empty(&shape, doubtful);
}
