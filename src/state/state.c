/* Owns the state's parts, and turns each kind of edit into a plan and an operation. */
#include "state/state.h"

#include "state/apply.h"

static bool is_paged_out(const void *context, ink_key cell) {
    const ink_ledger *ledger = context;
    return !ledger->only_listed && !ink_ledger_holds(ledger, ink_region_of(cell));
}

void ink_state_init(ink_state *state, ink_memory *memory, ink_surfaces *surfaces, ink_tiles *tiles,
                    const ink_layers *layers, const ink_styles *styles, const ink_stamps *stamps) {
    state->canvas_memory = (ink_memory){.parent = memory};
    state->memory = memory;
    state->surfaces = surfaces;
    state->layers = layers;
    state->stamps = stamps;
    state->kernels = ink_kernels_for(INK_SIMD_AUTO);
    state->cells = (ink_cells){styles, INK_TABLE(ink_cell)};
    state->recent = (ink_recent){.memory = memory, .table = INK_TABLE(ink_history)};
    state->harvests = INK_TABLE(ink_harvest_entry);
    state->harvest_counts = INK_TABLE(ink_harvest_count);
    state->grids = INK_TABLE(ink_grid_entry);
    state->tiles = tiles;
    ink_outlines_init(&state->bans, memory);
    state->bins = (ink_bins){&state->canvas_memory, surfaces, INK_TABLE(ink_bin), 0};
    state->plan =
        (ink_plan){.memory = memory,
                   .traces = {&state->canvas, &state->bins, layers, is_paged_out, &state->ledger}};
    state->splats = 0;
    state->confirmed = ink_parcel_make(memory);
    ink_ledger_init(&state->ledger, memory);
    ink_canvas_init(&state->canvas, &state->canvas_memory);
    ink_changes_init(&state->changes, memory, &state->canvas);
    ink_score_init(&state->score, &state->canvas_memory, surfaces, &state->canvas, &state->changes,
                   &state->kernels);
}

void ink_state_free(ink_state *state) {
    ink_canvas_free(&state->canvas);
    ink_table_free(&state->cells.table, state->memory);
    ink_recent_free(&state->recent);
    ink_table_free(&state->harvests, state->memory);
    ink_table_free(&state->harvest_counts, state->memory);
    ink_table_free(&state->grids, state->memory);
    ink_table_free(&state->bins.table, state->bins.memory);
    ink_outlines_free(&state->bans);
    ink_parcel_free(&state->confirmed);
    ink_ledger_free(&state->ledger);
    ink_changes_free(&state->changes);
    ink_score_free(&state->score);
    INK_FREE(state->memory, &state->portions);
    ink_plan_free(&state->plan);
}

void ink_state_tidy(ink_state *state) {
    /* Bins are only a cache. They go when most of them are for paint that has gone. */
    enum { KEPT_BINS = 256, BINS_PER_BRICK = 8 };
    if (state->bins.table.count > KEPT_BINS + BINS_PER_BRICK * state->canvas.bricks.count) {
        ink_table_free(&state->bins.table, state->bins.memory);
    }
    if (state->canvas.painted == 0) {
        ink_plan_free(&state->plan);
        ink_table_free(&state->grids, state->memory);
    }
    ink_table_shrink(&state->grids, state->memory);
    ink_table_shrink(&state->canvas.bricks, state->canvas.memory);
    ink_table_shrink(&state->score.sites, state->score.memory);
    ink_table_shrink(&state->cells.table, state->memory);
    ink_table_shrink(&state->recent.table, state->memory);
    ink_table_shrink(&state->harvests, state->memory);
    ink_table_shrink(&state->harvest_counts, state->memory);
}

static ink_operation painting(const ink_layers *layers, int blend, int layer, int style) {
    ink_operation operation = {.layer = layer, .style = style, .from_layer = INK_NONE};
    if (blend == INK_BLEND_COVER) {
        operation.blend = (ink_blend){.raised = 1U << layer, .capped = layers->rivals[layer]};
    } else {
        const uint32_t rate = layers->subtract_rates[layer];
        operation.blend = (ink_blend){
            .added = 1U << layer, .lowered = rate ? layers->rivals[layer] : 0, .rate = rate};
    }
    return operation;
}

static bool prepare_to_remember(ink_state *state, const ink_splat *splat,
                                ink_operation *operation) {
    if (operation->style == INK_NONE ||
        !state->cells.styles->of_layer[splat->layer].items[splat->style].remembers) {
        return true;
    }
    operation->remembered = true;
    for (size_t index = 0; index < state->plan.targets.count; index++) {
        const ink_target *target = &state->plan.targets.items[index];
        if (target->depths != 0 && !ink_recent_prepare(&state->recent, target->key, splat->layer)) {
            return false;
        }
    }
    return true;
}

static bool plan_splats(ink_state *state, const ink_splat *splats, size_t count) {
    const ink_stamp *stamp =
        splats->stamp == INK_NONE ? NULL : &state->stamps->items[splats->stamp];
    const ink_brushing with = {&state->bins, &state->canvas, state->kernels, stamp,
                               (state->changes.readers & INK_APRON_READERS) != 0};
    state->portions.count = 0;
    bool roomy = INK_RESERVE(state->memory, &state->portions, count);
    for (const ink_splat *splat = splats; roomy && splat < splats + count; splat++) {
        roomy = ink_plan_splat(&state->plan, &with, splat);
        state->portions.items[state->portions.count++] =
            (ink_portion){splat, state->plan.targets.count};
    }
    return roomy;
}

bool ink_state_splat(ink_state *state, const ink_splat *splats, size_t count,
                     ink_turnover *turnover) {
    const ink_splat *splat = splats; /* all have its layer, blend and style */
    ink_operation operation =
        splat->blend == INK_BLEND_ERASE
            ? ink_erasure(state, splat->layer)
            : painting(state->layers, splat->blend, splat->layer, splat->style);
    INK_RESET(state->memory, &state->recent.touched);
    if (splat->stamp == INK_NONE) {
        state->plan.covering = (ink_covering){operation.blend.raised, operation.blend.capped};
    }
    const bool applied = plan_splats(state, splats, count) &&
                         prepare_to_remember(state, splat, &operation) &&
                         ink_apply(state, &operation, turnover);
    ink_plan_reset(&state->plan);
    ink_recent_settle(&state->recent, splat->layer);
    state->splats += applied && !state->predicting ? count : 0;
    return applied;
}

ink_status ink_state_fill(ink_state *state, const ink_selection *selection, int layer, int style,
                          ink_error *error) {
    const ink_operation operation = painting(state->layers, INK_BLEND_COVER, layer, style);
    return ink_apply_area(state, selection, INK_SWEEP_SURFACES, INK_FULL, &operation, error);
}

ink_status ink_state_fade(ink_state *state, const ink_selection *selection, int layer,
                          uint8_t amount, ink_error *error) {
    const ink_operation operation = ink_erasure(state, layer);
    return ink_apply_area(state, selection, INK_SWEEP_TRACES, amount, &operation, error);
}

ink_status ink_state_convert(ink_state *state, const ink_selection *selection, int from_layer,
                             int to_layer, ink_error *error) {
    const ink_operation operation = {.layer = to_layer,
                                     .style = state->cells.styles->defaults[to_layer],
                                     .from_layer = from_layer};
    return ink_apply_area(state, selection, INK_SWEEP_TRACES, INK_FULL, &operation, error);
}
