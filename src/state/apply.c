/* An edit's two phases. Preparing gives each target the storage that it needs, which changes no
 * value and can be undone. Writing cannot fail. */
#include "state/apply.h"

#include "base/error.h"

static uint32_t bit_of(int layer) {
    return layer == INK_NONE ? 0 : 1U << layer;
}

static uint32_t changed_layers(const ink_operation *operation) {
    const ink_blend *blend = &operation->blend;
    return bit_of(operation->layer) | bit_of(operation->from_layer) | blend->capped |
           blend->lowered;
}

static ink_brick *paint_of(const ink_target *target) {
    return target->entry && target->entry->layers ? target->entry : NULL;
}

/* An edit that treats all of a brick alike leaves it with one value, or none, in these cases. */
static bool becomes_uniform(const ink_plan *plan, const ink_operation *operation,
                            ink_target *target) {
    const ink_brick *brick = paint_of(target);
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

/* A `cover` hit leaves the layers that it wipes out in place, since in a contested cell they are
 * soon back. They give way when another layer needs their room. */
static void drop_empty_layers(ink_state *state, ink_brick *brick) {
    uint32_t kept = 0;
    for (uint32_t layers = brick->layers; layers;) {
        const int layer = ink_take_bit(&layers);
        kept |= (uint32_t)(state->kernels->peak(brick, layer) != 0) << layer;
    }
    ink_brick_narrow(&state->canvas, brick, kept ? kept : brick->layers);
}

static bool keeps_its_owner(const ink_target *target) {
    return target->entry->layers == 1U << target->uniform_layer &&
           target->entry->depths == target->depths && target->uniform_value >= INK_LEAST_OWNING &&
           !(target->entry->place & INK_TALLIED_BY_VALUE);
}

static inline bool can_change(const ink_state *state, const ink_operation *operation,
                              const ink_target *target) {
    const bool creates = operation->layer != INK_NONE && operation->from_layer == INK_NONE;
    const uint32_t needed = operation->from_layer != INK_NONE ? bit_of(operation->from_layer)
                                                              : changed_layers(operation);
    /* A layer that is held but empty is no part of the state, and must not restyle the cell. */
    return creates || (target->entry && (target->entry->layers & needed) &&
                       (operation->from_layer == INK_NONE ||
                        state->kernels->peak(target->entry, operation->from_layer) != 0));
}

static bool prepare_target(ink_state *state, const ink_operation *operation, ink_target *target) {
    if (!can_change(state, operation, target)) {
        target->depths = 0;
        return true;
    }
    if (!target->entry) {
        target->entry = ink_table_insert(&state->canvas.bricks, target->key);
    }
    target->uniform = becomes_uniform(&state->plan, operation, target);
    /* A varied brick has had probes since it became so. The mark sees to it that new probes,
     * and a new entry, are looked at even if the edit fails. */
    if (!ink_brick_is_varied(target->entry)) {
        ink_changes_mark_brick(&state->changes, target->entry, 1U << INK_FOR_SCORE);
        if (!target->uniform && !ink_score_prepare(&state->score, target->entry)) {
            return false;
        }
    }
    if (target->uniform) {
        if (!keeps_its_owner(target)) {
            ink_score_untally(&state->score, target->entry);
        }
        return target->uniform_value == 0 ||
               ink_canvas_prepare_uniform(&state->canvas, target->uniform_value);
    }
    if (ink_brick_is_full_without(target->entry, bit_of(operation->layer))) {
        drop_empty_layers(state, target->entry);
    }
    if (!ink_brick_widen(&state->canvas, target->entry, target->depths, bit_of(operation->layer))) {
        return false;
    }
    ink_plan_stack(&state->plan, target);
    return true;
}

/* Drops the empty layer that preparing gave to the first `count` targets. */
static void undo_preparation(ink_state *state, const ink_operation *operation, size_t count) {
    for (size_t index = 0; index < count; index++) {
        ink_brick *brick = state->plan.targets.items[index].entry;
        if (brick && (brick->layers & bit_of(operation->layer)) &&
            state->kernels->peak(brick, operation->layer) == 0) {
            ink_brick_narrow(&state->canvas, brick, brick->layers & ~bit_of(operation->layer));
        }
    }
}

static bool reserve_tables(ink_state *state, const ink_operation *operation) {
    ink_target *targets = state->plan.targets.items;
    const size_t count = state->plan.targets.count;
    size_t new_entries = 0;
    for (size_t index = 0; !state->plan.all_stacked && index < count; index++) {
        new_entries += !targets[index].entry & (targets[index].depths != 0);
    }
    ink_table *bricks = &state->canvas.bricks;
    const size_t capacity = bricks->capacity;
    if (!ink_table_reserve(bricks, state->canvas.memory, new_entries)) {
        return false;
    }
    for (size_t index = 0; bricks->capacity != capacity && index < count; index++) {
        targets[index].entry = ink_table_find(bricks, targets[index].key);
    }
    const bool marks_neighbors = !state->plan.lists_aprons || state->cells.styles->styled != 0;
    const size_t most = bricks->count + new_entries;
    const size_t marks = marks_neighbors ? INK_NEIGHBORHOOD * count : count;
    return ink_changes_reserve_known(&state->changes,
                                     (marks < most ? marks : most) + operation->later_marks + 1) &&
           ink_table_reserve(&state->cells.table, state->memory,
                             operation->style == INK_NONE ? 0 : count);
}

static bool keep_confirmed(ink_state *state, ink_key key) {
    if (ink_table_find(&state->confirmed.cells, key)) {
        return true;
    }
    ink_cell_view view;
    ink_state_view_present(state, key, &view);
    return ink_parcel_add(&state->confirmed, &view);
}

/* Leaves out the targets in regions that this world does not hold, and notes the rest. */
static bool mind_regions(ink_state *state, const ink_operation *operation) {
    ink_ledger *ledger = &state->ledger;
    if (!operation->adds_to_ledger) {
        ink_ledger_begin(ledger);
    }
    const bool minded = ledger->kept && (changed_layers(operation) & ~state->layers->local);
    for (size_t index = 0; minded && index < state->plan.targets.count; index++) {
        ink_target *target = &state->plan.targets.items[index];
        if (!state->predicting && !ink_ledger_holds_all(ledger) &&
            !ink_ledger_holds(ledger, ink_region_of(target->key))) {
            ink_plan_pass_over(&state->plan, target);
        }
        if (target->depths != 0 && (!ink_ledger_note(ledger, target->key, false) ||
                                    (state->predicting && !keep_confirmed(state, target->key)))) {
            return false;
        }
    }
    return true;
}

static bool prepare(ink_state *state, const ink_operation *operation) {
    if (!mind_regions(state, operation) || !reserve_tables(state, operation)) {
        return false;
    }
    for (size_t index = 0; !state->plan.all_stacked && index < state->plan.targets.count; index++) {
        ink_target *target = &state->plan.targets.items[index];
        if (!target->stacked & (target->depths != 0) && !prepare_target(state, operation, target)) {
            undo_preparation(state, operation, index);
            return false;
        }
    }
    return true;
}

/* Returns the layers that still hold paint. */
static uint32_t convert(const ink_kernels *kernels, const ink_brick *brick,
                        const ink_operation *operation, uint32_t depths, const uint8_t *weights) {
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
    uint32_t kept = brick->layers;
    for (uint32_t layers = changed_layers(operation); layers;) {
        const int layer = ink_take_bit(&layers);
        kept &= ~((uint32_t)(kernels->peak(brick, layer) == 0) << layer);
    }
    return kept;
}

static void write_brick(ink_state *state, const ink_operation *operation, ink_target *target) {
    ink_brick *brick = target->entry;
    if (target->uniform && target->uniform_value > 0) {
        ink_brick_make_uniform(&state->canvas, brick, target->depths, target->uniform_layer,
                               target->uniform_value);
        return;
    }
    uint32_t kept = 0;
    if (!target->uniform) {
        const uint8_t *weights = ink_target_weights(&state->plan, target);
        kept = operation->from_layer != INK_NONE
                   ? convert(state->kernels, brick, operation, target->depths, weights)
                   : state->kernels->blend(brick, &operation->blend, target->depths, weights);
    }
    ink_brick_narrow(&state->canvas, brick, kept);
}

void ink_mark_neighbors(ink_state *state, ink_key key, int depth_steps, uint32_t readers) {
    for (int depth = -depth_steps; depth <= depth_steps && (readers & state->changes.readers);
         depth++) {
        for (int v = -1; v <= 1; v++) {
            for (int u = -1; u <= 1; u++) {
                ink_brick *brick = ink_canvas_find(&state->canvas, ink_key_step(key, u, v, depth));
                if (brick) {
                    ink_changes_mark_brick(&state->changes, brick, readers);
                }
            }
        }
    }
}

static const ink_portion *portion_of(const ink_state *state, const ink_target *target) {
    const size_t index = (size_t)(target - state->plan.targets.items);
    size_t low = 0;
    for (size_t high = state->portions.count - 1; low < high;) {
        const size_t middle = (low + high) / 2;
        const bool later = index >= state->portions.items[middle].end;
        low = later ? middle + 1 : low;
        high = later ? high : middle;
    }
    return &state->portions.items[low];
}

/* Says if a neighbour's candidates, which may read this cell's style, could be affected. */
static bool follow_tiers(ink_state *state, const ink_operation *operation, const ink_target *target,
                         uint32_t layers) {
    const ink_brick *brick = target->entry;
    bool restyled = false;
    while (layers) {
        const int layer = ink_take_bit(&layers);
        const int style = layer == operation->layer ? operation->style : INK_SAME_STYLE;
        const uint8_t peak = brick->layers >> layer & 1 ? state->kernels->peak(brick, layer) : 0;
        const bool changed = ink_cells_follow(&state->cells, brick->key, layer, style, peak);
        if (peak == 0) {
            ink_recent_forget(&state->recent, brick->key, layer);
        } else if (operation->remembered && layer == operation->layer) {
            ink_recent_add(&state->recent, brick->key, portion_of(state, target)->splat,
                           ink_cells_find(&state->cells, brick->key, layer)->reached);
        }
        restyled = restyled || (changed && state->cells.styles->of_layer[layer].count > 1);
    }
    return restyled;
}

static void write_target(ink_state *state, const ink_operation *operation, ink_target *target) {
    const uint32_t styled = (target->entry->layers | bit_of(operation->layer)) &
                            changed_layers(operation) & state->cells.styles->styled;
    if (!target->stacked) {
        write_brick(state, operation, target);
    }
    const bool restyled = styled && follow_tiers(state, operation, target, styled);
    if (!state->plan.lists_aprons) {
        ink_mark_neighbors(state, target->key, 1, INK_APRON_READERS);
    } else if (restyled) {
        ink_mark_neighbors(state, target->key, 0, 1U << INK_FOR_SCATTER);
    }
}

/* Measuring an edit settles its own cells just before and just after it, and no others. */
static void settle_targets(ink_state *state, ink_turnover *turnover) {
    ink_key keys[INK_SETTLED_AT_ONCE];
    size_t count = 0;
    for (size_t index = 0; index < state->plan.targets.count; index++) {
        const ink_target *target = &state->plan.targets.items[index];
        if (target->depths != 0 && (target->entry->waiting >> INK_FOR_SCORE & 1)) {
            keys[count++] = target->key;
        }
        if (count == INK_SETTLED_AT_ONCE || index + 1 == state->plan.targets.count) {
            ink_score_settle(&state->score, keys, count, turnover);
            count = 0;
        }
    }
}

static void mark_for_score(ink_key_queue *queue, const ink_plan *plan) {
    ink_key *next = queue->keys.items + queue->keys.count;
    const ink_target *end = plan->targets.items + plan->targets.count;
    for (const ink_target *target = plan->targets.items; target < end; target++) {
        if (target->depths != 0) {
            ink_brick *brick = target->entry;
            const uint32_t fresh = ~(uint32_t)brick->waiting >> INK_FOR_SCORE & 1;
            brick->waiting |= 1U << INK_FOR_SCORE;
            *next = target->key;
            next += fresh;
        }
    }
    queue->keys.count = (size_t)(next - queue->keys.items);
}

/* With no branch on what it finds. Aprons count as well, if they are listed. */
static void mark_with_aprons(ink_key_queue *queue, const ink_plan *plan, int reader) {
    const uint32_t aprons = plan->lists_aprons;
    ink_key *next = queue->keys.items + queue->keys.count;
    const ink_target *end = plan->targets.items + plan->targets.count;
    for (const ink_target *target = plan->targets.items; target < end; target++) {
        ink_brick *brick = target->entry;
        if (brick) {
            const uint32_t changed = (target->depths != 0) | (aprons & (brick->layers != 0));
            const uint32_t fresh = changed & ~(ink_brick_skipped_readers(brick) >> reader);
            brick->waiting |= fresh << reader;
            *next = target->key;
            next += fresh;
        }
    }
    queue->keys.count = (size_t)(next - queue->keys.items);
}

static void mark_targets(ink_changes *changes, const ink_plan *plan) {
    if (changes->readers >> INK_FOR_SCORE & 1) {
        mark_for_score(&changes->queues[INK_FOR_SCORE], plan);
    }
    for (uint32_t readers = changes->readers & INK_APRON_READERS; readers;) {
        const int reader = ink_take_bit(&readers);
        mark_with_aprons(&changes->queues[reader], plan, reader);
    }
}

/* Tiers read all of a brick, and an entry for each of its layers. */
static void prefetch_ahead(const ink_state *state, size_t index) {
    enum { AHEAD = 6 };
    const ink_plan *plan = &state->plan;
    for (size_t later = index > 0 ? index + AHEAD : 0;
         later <= index + AHEAD && later < plan->targets.count; later++) {
        const ink_target *target = &plan->targets.items[later];
        if (target->depths != 0) {
            ink_state_prefetch_tiers(state, target->key, target->entry->layers);
            ink_brick_prefetch(target->entry);
        }
    }
}

static void write_targets(ink_state *state, const ink_operation *operation) {
    const ink_plan *plan = &state->plan;
    mark_targets(&state->changes, plan);
    if (plan->covering.raised) {
        state->kernels->cover(plan->stacks, plan->weights, plan->slice_count);
    }
    const bool styled = state->cells.styles->styled != 0;
    for (size_t index = 0; (styled || !plan->all_stacked) && index < plan->targets.count; index++) {
        ink_target *target = &plan->targets.items[index];
        if (styled) {
            prefetch_ahead(state, index);
        }
        if ((target->depths != 0) & (styled | !target->stacked)) {
            write_target(state, operation, target);
        }
    }
}

bool ink_apply(ink_state *state, const ink_operation *operation, ink_turnover *turnover) {
    const bool prepared = prepare(state, operation);
    if (prepared && turnover) {
        settle_targets(state, NULL);
    }
    if (prepared && state->plan.targets.count > 0) {
        write_targets(state, operation);
    }
    if (prepared && turnover) {
        settle_targets(state, turnover);
    }
    if (prepared) {
        ink_ledger_commit(&state->ledger);
    }
    ink_plan_reset(&state->plan);
    return prepared;
}

static void note_repainted(ink_state *state, const ink_operation *operation) {
    state->repainted = ink_bounds_empty();
    for (size_t index = 0; index < state->plan.targets.count; index++) {
        const ink_target *target = &state->plan.targets.items[index];
        if (target->depths != 0 && can_change(state, operation, target)) {
            ink_state_note_repainted(state, target->key);
        }
    }
}

ink_status ink_apply_area(ink_state *state, const ink_selection *selection, ink_sweep sweep,
                          uint8_t amount, const ink_operation *operation, ink_error *error) {
    state->memory->emptying = operation->layer == INK_NONE;
    ink_status status = ink_plan_area(&state->plan, state->surfaces, &state->canvas, selection,
                                      sweep, amount, error);
    if (status == INK_OK) {
        note_repainted(state, operation);
        status = ink_apply(state, operation, NULL) ? INK_OK : INK_FAIL_MEMORY(error);
    }
    ink_plan_reset(&state->plan);
    state->memory->emptying = false;
    return status;
}
