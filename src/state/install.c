/* The edit that puts a parcel's state in place of some of the world's. What is alike already is
 * left untouched, and so are local layers. */
#include "state/apply.h"

typedef struct installing {
    ink_state *state;
    ink_parcel *parcel;
    const ink_extent *extent;
    INK_ARRAY(ink_key) cells;          /* that differ */
    INK_ARRAY(ink_instance_id) lifted; /* harvests that go */
    size_t growths;
    uint32_t recorded_layers;
    bool new_bans;
} installing;

static void view_incoming(const installing *work, ink_key key, ink_cell_view *view) {
    const ink_parcel_cell bare = {.key = key};
    const ink_parcel_cell *cell = ink_table_find(&work->parcel->cells, key);
    ink_parcel_view(work->parcel, cell ? cell : &bare, view);
}

static bool list_if_different(installing *work, ink_key key) {
    ink_state *state = work->state;
    ink_cell_view present;
    ink_cell_view incoming;
    ink_state_view_present(state, key, &present);
    view_incoming(work, key, &incoming);
    if (ink_cell_view_hash(state, &present) == ink_cell_view_hash(state, &incoming)) {
        return true;
    }
    if (!INK_RESERVE(state->memory, &work->cells, 1)) {
        return false;
    }
    work->cells.items[work->cells.count++] = key;
    work->growths += (size_t)ink_count_bits(incoming.layers & state->cells.styles->styled);
    return ink_ledger_note(&state->ledger, key, false);
}

static bool list_if_left_out(void *context, ink_key key) {
    installing *work = context;
    const ink_extent *extent = work->extent;
    return !ink_key_precedes(&extent->after, &key) ||
           (extent->until.kind != 0 && ink_key_precedes(&extent->until, &key)) ||
           ink_table_find(&work->parcel->cells, key) || list_if_different(work, key);
}

static bool lift_if_left_out(void *context, void *item) {
    installing *work = context;
    const ink_harvest_entry *entry = item;
    if (ink_table_find(&work->parcel->harvests, entry->key)) {
        return true;
    }
    if (!INK_RESERVE(work->state->memory, &work->lifted, 1)) {
        return false;
    }
    work->lifted.items[work->lifted.count++] = entry->harvested.id;
    return ink_ledger_note(&work->state->ledger, ink_harvest_cell(entry), true);
}

static bool survey_region(installing *work, const ink_key *region) {
    ink_state *state = work->state;
    if (!ink_state_visit_cells(state, region, list_if_left_out, work)) {
        return false;
    }
    if (work->extent->until.kind != 0) {
        return true;
    }
    if (!region || ink_key_equal(region, &INK_COMMON_REGION)) {
        work->new_bans =
            ink_state_hash_bans(state, work->parcel->bans.items, work->parcel->bans.count) !=
            ink_state_hash_bans(state, state->bans.slots.items, state->bans.slots.count);
    }
    return ink_state_visit_harvests(state, region, lift_if_left_out, work);
}

static bool is_in_place(const ink_state *state, const ink_harvest_entry *entry) {
    const ink_harvest_entry *present = ink_table_find(&state->harvests, entry->key);
    return present && ink_harvest_hash(present) == ink_harvest_hash(entry);
}

static bool survey(installing *work) {
    ink_state *state = work->state;
    bool roomy = !work->extent->whole || survey_region(work, NULL);
    for (size_t index = 0; roomy && !work->extent->whole && index < work->extent->region_count;
         index++) {
        roomy = survey_region(work, &work->extent->regions[index]);
    }
    size_t cursor = 0;
    for (const ink_key *key; roomy && (key = ink_table_next(&work->parcel->cells, &cursor));) {
        roomy = list_if_different(work, *key);
    }
    cursor = 0;
    for (const ink_harvest_entry *entry;
         roomy && (entry = ink_table_next(&work->parcel->harvests, &cursor));) {
        roomy = is_in_place(state, entry) ||
                ink_ledger_note(&state->ledger, ink_harvest_cell(entry), true);
    }
    ink_sort(work->cells.items, work->cells.count, sizeof(ink_key), ink_key_precedes);
    return roomy && (!work->new_bans || ink_ledger_note_common(&state->ledger));
}

static bool reserve(const installing *work) {
    ink_state *state = work->state;
    const size_t most = state->canvas.bricks.count + work->cells.count;
    const size_t marks =
        INK_NEIGHBORHOOD * work->cells.count + work->lifted.count + work->parcel->harvests.count;
    return ink_table_reserve(&state->canvas.bricks, state->canvas.memory, work->cells.count) &&
           ink_changes_reserve_known(&state->changes,
                                     work->new_bans || most < marks ? most : marks) &&
           ink_table_reserve(&state->cells.table, state->memory, work->growths) &&
           ink_state_reserve_harvests(state, work->parcel->harvests.count) &&
           ink_table_reserve(&state->grids, state->memory, work->parcel->grids.count) &&
           ink_outlines_reserve(&state->bans, work->parcel->bans.count);
}

static bool becomes_uniform(const ink_state *state, const ink_brick *brick,
                            const ink_cell_view *view) {
    return view->uniform && !(brick->layers & state->layers->local);
}

static bool prepare_cell(installing *work, ink_key key) {
    ink_state *state = work->state;
    ink_cell_view view;
    view_incoming(work, key, &view);
    ink_brick *brick = ink_table_insert(&state->canvas.bricks, key);
    ink_changes_mark_brick(&state->changes, brick, 1U << INK_FOR_SCORE);
    ink_score_untally(&state->score, brick);
    if (view.layers == 0) {
        return true;
    }
    for (uint32_t layers = view.layers; layers;) {
        const int layer = ink_take_bit(&layers);
        work->recorded_layers |= (uint32_t)(view.growth[layer].record_count > 0) << layer;
        if (view.growth[layer].record_count > 0 &&
            !ink_recent_prepare(&state->recent, key, layer)) {
            return false;
        }
    }
    if (becomes_uniform(state, brick, &view)) {
        return ink_canvas_prepare_uniform(&state->canvas,
                                          view.voxels[ink_lowest_bit(view.layers)][0]);
    }
    return ink_score_prepare(&state->score, brick) &&
           ink_brick_widen(&state->canvas, brick, view.depths, view.layers);
}

static void undo_preparation(const installing *work, size_t count) {
    ink_state *state = work->state;
    for (size_t index = 0; index < count; index++) {
        ink_cell_view view;
        ink_state_view_present(state, work->cells.items[index], &view);
        ink_brick *brick = ink_table_find(&state->canvas.bricks, view.key);
        ink_brick_narrow(&state->canvas, brick,
                         view.layers | (brick->layers & state->layers->local));
    }
}

static void write_growth(ink_state *state, ink_key key, int layer, const ink_growth *growth) {
    (void)ink_cells_follow(&state->cells, key, layer, INK_NONE, 0);
    if (growth->style != INK_NONE) {
        ink_cell *cell = ink_table_insert(&state->cells.table, ink_key_with(key, layer));
        cell->style = (uint8_t)growth->style;
        cell->reached = (uint8_t)growth->reached;
    }
    if (growth->record_count == 0) {
        ink_recent_forget(&state->recent, key, layer);
        return;
    }
    ink_history *history = ink_table_find(&state->recent.table, ink_key_with(key, layer));
    history->count = growth->record_count;
    memcpy(history->records, growth->records, growth->record_count * sizeof(ink_record));
}

static void write_voxels(const ink_brick *brick, const ink_cell_view *view) {
    for (uint32_t depths = brick->depths; depths;) {
        const int depth = ink_take_bit(&depths);
        for (uint32_t layers = view->layers; layers;) {
            const int layer = ink_take_bit(&layers);
            uint8_t *slice = ink_brick_slices(brick, depth) +
                             (size_t)ink_bit_rank(brick->layers, layer) * INK_SLICE;
            if (view->depths >> depth & 1) {
                memcpy(slice, ink_cell_view_slice(view, layer, depth), INK_SLICE);
            } else {
                memset(slice, 0, INK_SLICE);
            }
        }
    }
}

static void write_cell(const installing *work, ink_key key) {
    const ink_growth nothing = {.style = INK_NONE};
    ink_state *state = work->state;
    ink_cell_view view;
    view_incoming(work, key, &view);
    ink_brick *brick = ink_table_find(&state->canvas.bricks, key);
    const uint32_t local = brick->layers & state->layers->local;
    for (uint32_t layers = (brick->layers & ~local) | view.layers; layers;) {
        const int layer = ink_take_bit(&layers);
        write_growth(state, key, layer, view.layers >> layer & 1 ? &view.growth[layer] : &nothing);
    }
    if (becomes_uniform(state, brick, &view)) {
        const int layer = ink_lowest_bit(view.layers);
        ink_brick_make_uniform(&state->canvas, brick, view.depths, layer, view.voxels[layer][0]);
    } else {
        write_voxels(brick, &view);
        ink_brick_narrow(&state->canvas, brick, view.layers | local);
    }
    ink_changes_mark_brick(&state->changes, brick, INK_EVERY_READER);
}

static void write_all(const installing *work) {
    ink_state *state = work->state;
    state->repainted = ink_bounds_empty();
    for (size_t index = 0; index < work->cells.count; index++) {
        write_cell(work, work->cells.items[index]);
        ink_state_note_repainted(state, work->cells.items[index]);
    }
    for (size_t index = 0; index < work->cells.count; index++) {
        ink_mark_neighbors(state, work->cells.items[index], 1, INK_APRON_READERS);
    }
    for (size_t index = 0; index < work->lifted.count; index++) {
        ink_state_lift_harvest(state, work->lifted.items[index]);
    }
    size_t cursor = 0;
    for (const ink_harvest_entry *entry;
         (entry = ink_table_next(&work->parcel->harvests, &cursor));) {
        if (!is_in_place(state, entry)) {
            ink_state_put_harvest(state, entry);
            ink_state_regrow_id(state, entry->harvested.id);
        }
    }
    if (work->new_bans) {
        ink_state_replace_bans(state, work->parcel->bans.items, work->parcel->bans.count);
        work->parcel->bans.count = 0;
    }
    ink_state_install_grids(state, work->parcel, work->extent);
    ink_ledger_commit(&state->ledger);
}

bool ink_state_install(ink_state *state, ink_parcel *parcel, const ink_extent *extent) {
    installing work = {.state = state, .parcel = parcel, .extent = extent};
    state->memory->emptying = parcel->cells.count == 0;
    bool roomy = ink_state_keep_ledger(state);
    ink_ledger_begin(&state->ledger);
    INK_RESET(state->memory, &state->recent.touched);
    roomy = roomy && survey(&work) && reserve(&work);
    size_t prepared = 0;
    while (roomy && prepared < work.cells.count) {
        roomy = prepare_cell(&work, work.cells.items[prepared++]);
    }
    if (roomy) {
        write_all(&work);
    } else {
        undo_preparation(&work, prepared);
        while (work.recorded_layers) {
            ink_recent_settle(&state->recent, ink_take_bit(&work.recorded_layers));
        }
    }
    INK_RESET(state->memory, &state->recent.touched);
    INK_FREE(state->memory, &work.cells);
    INK_FREE(state->memory, &work.lifted);
    state->memory->emptying = false;
    return roomy;
}
