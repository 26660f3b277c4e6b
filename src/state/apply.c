/* An edit's two phases. Preparing gives each target the storage that it needs, which changes no
 * value and can be undone. Writing cannot fail. */
#include "state/apply.h"

#include "base/error.h"

enum { EVERY_READER = (1 << INK_READERS) - 1, NEIGHBORHOOD = 27 };

static uint32_t bit_of(int layer) {
    return layer == INK_NONE ? 0 : 1U << layer;
}

static uint32_t changed_layers(const ink_operation *operation) {
    const ink_blend *blend = &operation->blend;
    return bit_of(operation->layer) | bit_of(operation->from_layer) | blend->capped |
           blend->lowered;
}

static uint8_t peak_of(const ink_brick *brick, int layer) {
    uint8_t peak = 0;
    for (uint32_t depths = brick->depths; depths;) {
        const uint8_t *slice = ink_brick_slices(brick, ink_take_bit(&depths)) +
                               (size_t)ink_bit_rank(brick->layers, layer) * INK_SLICE;
        for (int place = 0; place < INK_SLICE; place++) {
            peak = slice[place] > peak ? slice[place] : peak;
        }
    }
    return peak;
}

/* An edit that treats all of a brick alike leaves it with one value, or none, in these cases. */
static bool becomes_uniform(const ink_plan *plan, const ink_operation *operation,
                            const ink_brick *brick, ink_target *target) {
    if (!target->whole || (brick && (brick->depths & ~target->depths))) {
        return false;
    }
    const uint32_t spared = brick ? brick->layers & ~changed_layers(operation) : 0;
    const bool uniform = brick && brick->capacity == 0;
    target->uniform_layer = (uint8_t)(operation->layer == INK_NONE ? 0 : operation->layer);
    if (operation->from_layer != INK_NONE) {
        target->uniform_value = uniform ? brick->voxels[0] : 0;
        return uniform;
    }
    if (plan->amount == INK_FULL) {
        target->uniform_value = operation->layer == INK_NONE ? 0 : INK_FULL;
        return spared == 0;
    }
    if (uniform) {
        target->uniform_layer = (uint8_t)ink_lowest_bit(brick->layers);
        target->uniform_value =
            brick->voxels[0] > plan->amount ? brick->voxels[0] - plan->amount : 0;
    }
    return uniform;
}

static bool prepare_target(ink_state *state, const ink_operation *operation, ink_target *target) {
    ink_brick *brick = ink_canvas_find(&state->canvas, target->key);
    const bool creates = operation->layer != INK_NONE && operation->from_layer == INK_NONE;
    const uint32_t needed = operation->from_layer != INK_NONE ? bit_of(operation->from_layer)
                                                              : changed_layers(operation);
    if (!creates && !(brick && (brick->layers & needed))) {
        target->depths = 0;
        return true;
    }
    target->uniform = becomes_uniform(&state->plan, operation, brick, target);
    /* A varied brick has had fine probes since it became so. */
    if (!ink_brick_is_varied(brick) &&
        !ink_score_prepare(&state->score, target->key, !target->uniform)) {
        return false;
    }
    if (target->uniform) {
        return target->uniform_value == 0 ||
               ink_canvas_prepare_uniform(&state->canvas, target->uniform_value);
    }
    ink_brick made = {.key = target->key};
    if (!ink_brick_widen(&state->canvas, brick ? brick : &made, target->depths,
                         bit_of(operation->layer))) {
        return false;
    }
    if (!brick) {
        *(ink_brick *)ink_table_insert(&state->canvas.bricks, target->key) = made;
    }
    return true;
}

/* Drops the empty layer that preparing gave to the first `count` targets. */
static void undo_preparation(ink_state *state, const ink_operation *operation, size_t count) {
    for (size_t index = 0; index < count && operation->layer != INK_NONE; index++) {
        ink_brick *brick = ink_canvas_find(&state->canvas, state->plan.targets.items[index].key);
        if (brick && (brick->layers >> operation->layer & 1) &&
            peak_of(brick, operation->layer) == 0) {
            ink_brick_narrow(&state->canvas, brick, brick->layers & ~bit_of(operation->layer));
        }
    }
}

static bool reserve_tables(ink_state *state, const ink_operation *operation) {
    const size_t count = state->plan.targets.count;
    const bool marks_neighbors = !state->plan.lists_aprons || state->cells.styles->styled != 0;
    const size_t most_bricks = state->canvas.bricks.count + count;
    size_t marks = marks_neighbors ? NEIGHBORHOOD * count : count;
    marks = (marks < most_bricks ? marks : most_bricks) + operation->later_marks;
    size_t new_bricks = operation->layer == INK_NONE ? 0 : count;
    for (size_t index = 0; new_bricks > 0 && !state->plan.lists_aprons && index < count; index++) {
        new_bricks -= ink_canvas_find(&state->canvas, state->plan.targets.items[index].key) != NULL;
    }
    return ink_changes_reserve(&state->changes, marks) &&
           ink_table_reserve(&state->canvas.bricks, state->canvas.memory, new_bricks) &&
           ink_table_reserve(&state->cells.table, state->memory,
                             operation->style == INK_NONE ? 0 : count);
}

static bool prepare(ink_state *state, const ink_operation *operation) {
    if (!reserve_tables(state, operation)) {
        return false;
    }
    for (size_t index = 0; index < state->plan.targets.count; index++) {
        ink_target *target = &state->plan.targets.items[index];
        if (target->depths != 0 && !prepare_target(state, operation, target)) {
            undo_preparation(state, operation, index);
            return false;
        }
    }
    return true;
}

static void convert(const ink_brick *brick, const ink_operation *operation, uint32_t depths,
                    const uint8_t *weights, uint8_t peaks[INK_MAX_LAYERS]) {
    for (; depths; weights += INK_SLICE) {
        uint8_t *slices = ink_brick_slices(brick, ink_take_bit(&depths));
        uint8_t *from =
            slices + (size_t)ink_bit_rank(brick->layers, operation->from_layer) * INK_SLICE;
        uint8_t *to = slices + (size_t)ink_bit_rank(brick->layers, operation->layer) * INK_SLICE;
        for (int place = 0; place < INK_SLICE; place++) {
            const int moved = from[place] & weights[place];
            to[place] = (uint8_t)(to[place] + moved < INK_FULL ? to[place] + moved : INK_FULL);
            from[place] = (uint8_t)(from[place] - moved);
        }
    }
    peaks[operation->from_layer] = peak_of(brick, operation->from_layer);
    peaks[operation->layer] = peak_of(brick, operation->layer);
}

/* Returns the layers that it wrote, with their greatest values in `peaks`. */
static uint32_t write_voxels(ink_state *state, const ink_operation *operation,
                             const ink_target *target, uint8_t peaks[INK_MAX_LAYERS]) {
    ink_brick *brick = ink_table_insert(&state->canvas.bricks, target->key);
    const uint32_t written = (brick->layers | bit_of(operation->layer)) & changed_layers(operation);
    const uint8_t *weights = ink_target_weights(&state->plan, target);
    if (target->uniform) {
        peaks[target->uniform_layer] = target->uniform_value;
        if (target->uniform_value > 0) {
            ink_brick_make_uniform(&state->canvas, brick, target->depths, target->uniform_layer,
                                   target->uniform_value);
            return written;
        }
    } else if (operation->from_layer != INK_NONE) {
        convert(brick, operation, target->depths, weights, peaks);
    } else {
        state->kernels->blend(brick, &operation->blend, target->depths, weights, peaks);
    }
    uint32_t kept = brick->layers;
    for (uint32_t layers = written; layers;) {
        const int layer = ink_take_bit(&layers);
        kept &= ~((uint32_t)(peaks[layer] == 0) << layer);
    }
    ink_brick_narrow(&state->canvas, brick, kept);
    return written;
}

static void mark_if_painted(ink_state *state, ink_key key, uint32_t readers) {
    if (ink_canvas_find(&state->canvas, key)) {
        ink_changes_mark(&state->changes, key, readers);
    }
}

static void mark_neighbors(ink_state *state, ink_key key, int depth_steps, uint32_t readers) {
    for (int depth = -depth_steps; depth <= depth_steps; depth++) {
        for (int v = -1; v <= 1; v++) {
            for (int u = -1; u <= 1; u++) {
                mark_if_painted(state, ink_key_step(key, u, v, depth), readers);
            }
        }
    }
}

static void write_target(ink_state *state, const ink_operation *operation, const ink_target *target,
                         uint32_t readers) {
    const ink_styles *styles = state->cells.styles;
    uint8_t peaks[INK_MAX_LAYERS] = {0};
    const uint32_t written = write_voxels(state, operation, target, peaks);
    bool restyled = false;
    for (uint32_t layers = written & styles->styled; layers;) {
        const int layer = ink_take_bit(&layers);
        const int style = layer == operation->layer ? operation->style : INK_SAME_STYLE;
        const bool changed =
            ink_cells_follow(&state->cells, target->key, layer, style, peaks[layer]);
        restyled = restyled || (changed && styles->of_layer[layer].count > 1);
    }
    ink_changes_mark(&state->changes, target->key, readers);
    if (!state->plan.lists_aprons) {
        mark_neighbors(state, target->key, 1, readers);
    } else if (restyled) {
        mark_neighbors(state, target->key, 0, 1U << INK_FOR_SCATTER);
    }
}

/* Measuring an edit settles its own cells just before and just after it, and no others. */
static void settle_targets(ink_state *state, ink_turnover *turnover) {
    for (size_t index = 0; index < state->plan.targets.count; index++) {
        const ink_key key = state->plan.targets.items[index].key;
        if (turnover || ink_changes_has(&state->changes, INK_FOR_SCORE, key)) {
            ink_score_settle(&state->score, key, turnover);
        }
    }
}

bool ink_apply(ink_state *state, const ink_operation *operation, ink_turnover *turnover) {
    const bool prepared = prepare(state, operation);
    if (prepared && turnover) {
        settle_targets(state, NULL);
    }
    const uint32_t readers = turnover ? EVERY_READER & ~(1U << INK_FOR_SCORE) : EVERY_READER;
    for (size_t index = 0; prepared && index < state->plan.targets.count; index++) {
        const ink_target *target = &state->plan.targets.items[index];
        if (target->depths != 0) {
            write_target(state, operation, target, readers);
        } else if (state->plan.lists_aprons) {
            mark_if_painted(state, target->key, readers);
        }
    }
    if (prepared && turnover) {
        settle_targets(state, turnover);
    }
    ink_plan_reset(&state->plan);
    return prepared;
}

ink_status ink_apply_area(ink_state *state, const ink_selection *selection, ink_sweep sweep,
                          uint8_t amount, const ink_operation *operation, ink_error *error) {
    state->memory->emptying = operation->layer == INK_NONE;
    ink_status status = ink_plan_area(&state->plan, state->surfaces, &state->canvas, selection,
                                      sweep, amount, error);
    if (status == INK_OK && !ink_apply(state, operation, NULL)) {
        status = INK_FAIL_MEMORY(error);
    }
    ink_plan_reset(&state->plan);
    state->memory->emptying = false;
    return status;
}
