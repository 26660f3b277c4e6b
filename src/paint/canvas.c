/* Stores bricks, and reshapes them as layers and depths come and go. */
#include "paint/canvas.h"

void ink_canvas_init(ink_canvas *canvas, ink_memory *memory) {
    *canvas =
        (ink_canvas){.memory = memory, .bricks = INK_TABLE(ink_brick), .slabs.memory = memory};
}

static void release_voxels(ink_canvas *canvas, const ink_brick *brick) {
    if (brick->capacity > 0) {
        ink_slabs_give(&canvas->slabs, brick->voxels, brick->capacity, brick->place);
    }
}

void ink_canvas_free(ink_canvas *canvas) {
    size_t cursor = 0;
    for (const ink_brick *brick; (brick = ink_table_next(&canvas->bricks, &cursor));) {
        release_voxels(canvas, brick);
    }
    ink_table_free(&canvas->bricks, canvas->memory);
    for (int value = 0; value <= INK_FULL; value++) {
        ink_release_lines(canvas->memory, canvas->uniform_voxels[value], INK_CELL_SIDE);
    }
}

static int slice_count(const ink_brick *brick) {
    return ink_count_bits(brick->depths) * brick->layer_count;
}

/* One layer comes or goes, at this rank. The slices between its places move as whole runs. */
static void shift_runs(const ink_brick *from, const ink_brick *to, int rank) {
    const bool widens = to->layer_count > from->layer_count;
    const int depths = ink_count_bits(to->depths);
    const int others = widens ? from->layer_count : to->layer_count;
    for (int step = 0; step <= depths; step++) {
        const int run = widens ? depths - step : step;
        const int start = run == 0 ? 0 : (run - 1) * others + rank;
        const int end = run == depths ? depths * others : run * others + rank;
        memmove(to->voxels + (start + run * widens) * INK_SLICE,
                from->voxels + (start + run * !widens) * INK_SLICE,
                (size_t)(end - start) * INK_SLICE);
        if (widens && run < depths) {
            memset(to->voxels + (end + run) * INK_SLICE, 0, INK_SLICE);
        }
    }
}

/* Lays a brick out anew, in its own block or another. Going backwards to widen it and forwards to
 * narrow it never overwrites a slice that is still to be moved. */
static void relayout(const ink_brick *from, const ink_brick *to, bool backwards) {
    const uint32_t changed = from->layers ^ to->layers;
    if (from->depths == to->depths && changed != 0 && (changed & (changed - 1)) == 0) {
        shift_runs(from, to, ink_count_bits(from->layers & (changed - 1)));
        return;
    }
    uint16_t sources[INK_CELL_SIDE * INK_MAX_LAYERS]; /* one more than a slice's index, or zero */
    int count = 0;
    for (uint32_t depths = to->depths; depths;) {
        const int depth = ink_take_bit(&depths);
        const uint32_t held = from->depths >> depth & 1 ? from->layers : 0;
        const int first = ink_bit_rank(from->depths, depth) * from->layer_count;
        for (uint32_t layers = to->layers; layers;) {
            const int layer = ink_take_bit(&layers);
            sources[count++] = held >> layer & 1 ? first + ink_bit_rank(held, layer) + 1 : 0;
        }
    }
    for (int step = 0; step < count; step++) {
        const int index = backwards ? count - 1 - step : step;
        uint8_t slice[INK_SLICE] = {0};
        if (sources[index] != 0) {
            memcpy(slice, from->voxels + (sources[index] - 1) * INK_SLICE, INK_SLICE);
        }
        memcpy(to->voxels + index * INK_SLICE, slice, INK_SLICE);
    }
}

static ink_brick reshaped(const ink_brick *brick, uint32_t depths, uint32_t layers) {
    ink_brick result = *brick;
    result.depths = (uint8_t)depths;
    result.layers = layers;
    result.layer_count = (uint8_t)ink_count_bits(layers);
    return result;
}

static bool move_to_new_block(ink_canvas *canvas, ink_brick *brick, ink_brick shape) {
    /* A cell that two layers contest soon has more. */
    const bool contested = shape.layer_count > 1 && shape.layer_count < canvas->usual_layers;
    shape.capacity = (uint16_t)(ink_count_bits(shape.depths) *
                                (contested ? canvas->usual_layers : shape.layer_count));
    uint32_t place = 0;
    shape.voxels = ink_slabs_take(&canvas->slabs, shape.capacity, &place);
    shape.place = place;
    if (!shape.voxels) {
        return false;
    }
    relayout(brick, &shape, false);
    release_voxels(canvas, brick);
    canvas->painted += brick->layers == 0;
    *brick = shape;
    return true;
}

bool ink_brick_widen(ink_canvas *canvas, ink_brick *brick, uint32_t depths, uint32_t layers) {
    if (brick->capacity > 0 && !(depths & ~(uint32_t)brick->depths) && !(layers & ~brick->layers)) {
        return true;
    }
    const ink_brick wide = reshaped(brick, brick->depths | depths, brick->layers | layers);
    if (slice_count(&wide) > brick->capacity) {
        return move_to_new_block(canvas, brick, wide);
    }
    relayout(brick, &wide, true);
    *brick = wide;
    return true;
}

void ink_brick_narrow(ink_canvas *canvas, ink_brick *brick, uint32_t layers) {
    if (layers == 0) {
        release_voxels(canvas, brick);
        canvas->painted -= brick->layers != 0;
        *brick = (ink_brick){.key = brick->key, .waiting = brick->waiting};
        return;
    }
    if (layers == brick->layers) {
        return;
    }
    /* Room for two more layers is kept, since a contested cell soon needs them again. */
    const ink_brick narrow = reshaped(brick, brick->depths, layers);
    const bool roomy = brick->capacity > slice_count(&narrow) + 2 * ink_count_bits(brick->depths);
    if (!roomy || !move_to_new_block(canvas, brick, narrow)) {
        relayout(brick, &narrow, false);
        *brick = narrow;
    }
}

bool ink_canvas_prepare_uniform(ink_canvas *canvas, uint8_t value) {
    if (!canvas->uniform_voxels[value]) {
        uint8_t *voxels = ink_allocate_lines(canvas->memory, INK_CELL_SIDE);
        if (!voxels) {
            return false;
        }
        canvas->uniform_voxels[value] = memset(voxels, value, INK_CELL_SIDE * INK_SLICE);
    }
    return true;
}

void ink_brick_make_uniform(ink_canvas *canvas, ink_brick *brick, uint32_t depths, int layer,
                            uint8_t value) {
    release_voxels(canvas, brick);
    canvas->painted += brick->layers == 0;
    brick->place = ink_brick_is_uniform(brick) ? brick->place : 0;
    *brick = reshaped(brick, depths, 1U << layer);
    brick->capacity = 0;
    brick->voxels = canvas->uniform_voxels[value];
}
