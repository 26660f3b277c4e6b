/* Keeps everything that derives from the surfaces in step as they come, go and are filtered. */
#include "base/error.h"
#include "state/apply.h"

/* The atlas holds paint alone, and needs only what `mark_fringe` tells it of new faces. */
enum { SURFACE_READERS = INK_EVERY_READER & ~(1 << INK_FOR_ATLAS) };

static void filter_body(const ink_state *state, ink_body *body) {
    body->layer_mask = ink_layers_mask(state->layers, body);
    body->owning_layers = body->layer_mask & ~state->layers->local;
}

static bool mark_brick(void *context, void *entry) {
    ((ink_brick *)entry)->barren = false;
    ink_changes_mark_brick(context, entry, SURFACE_READERS);
    return true;
}

static bool mark_for_scatter(void *changes, void *entry) {
    ink_changes_mark_brick(changes, entry, 1U << INK_FOR_SCATTER);
    return true;
}

static size_t count_bricks_in(const ink_state *state, const ink_bounds *bounds) {
    const ink_cubes cubes = ink_cubes_touching(*bounds);
    size_t count = 0;
    (void)ink_table_visit(&state->canvas.bricks, &cubes, ink_count_entry, &count);
    return count;
}

static size_t count_bricks_on(const ink_state *state, const ink_body *body) {
    return count_bricks_in(state, &body->geometry.bounds);
}

/* Tells all that derives from the faces within the bounds that they have changed. */
static void note_faces(ink_state *state, const ink_bounds *bounds) {
    const ink_cubes cubes = ink_cubes_touching(*bounds);
    const ink_body *berthed = ink_in_berths(bounds->min.at[0])
                                  ? ink_surfaces_berthed(state->surfaces, bounds->min)
                                  : NULL;
    const ink_bounds plan =
        ink_grid_to_plan(state->surfaces->space, berthed ? berthed->berth->bounds : *bounds);
    (void)ink_table_visit(&state->canvas.bricks, &cubes, mark_brick, &state->changes);
    ink_bins_forget(&state->bins, bounds);
    if (!berthed || !(berthed->flags & INK_SURFACE_MOVABLE)) {
        ink_tiles_touch(state->tiles, INK_TOUCH_SURFACES, &plan);
    }
}

/* The atlas leaves out the fringe of paint in cells that are near no face. These bricks may have a
 * fringe on faces within the bounds. */
static void visit_fringe(ink_state *state, const ink_bounds *bounds, ink_entry_visitor visitor,
                         void *context) {
    const double reach = ink_bin_reach(state->surfaces->space) + INK_CELL_SIDE;
    const ink_cubes cubes = ink_cubes_touching(ink_bounds_grow(*bounds, reach));
    if (state->changes.readers >> INK_FOR_ATLAS & 1) {
        (void)ink_table_visit(&state->canvas.bricks, &cubes, visitor, context);
    }
}

static bool reserve_fringe(ink_state *state, const ink_bounds *bounds) {
    size_t count = 0;
    visit_fringe(state, bounds, ink_count_entry, &count);
    return ink_changes_reserve_known(&state->changes, count);
}

static bool mark_fringe(void *changes, void *entry) {
    ink_changes_mark_brick(changes, entry, 1U << INK_FOR_ATLAS);
    return true;
}

bool ink_state_reshape(ink_state *state, ink_body *body, const ink_terrain_edit *edit) {
    ink_reshaping work;
    bool roomy = ink_reshaping_begin(&work, state->surfaces, body, edit);
    if (!roomy) {
        ink_reshaping_end(&work);
        return false;
    }
    ink_score_tally_body(&state->score, body, &work.column, UINT32_MAX, -1);
    ink_reshaping_swap(&work);
    if (!ink_bounds_is_empty(&work.changed)) {
        const ink_cubes cubes = ink_cubes_touching(work.changed);
        const ink_bounds spaced =
            ink_bounds_grow(work.changed, ink_styles_widest_spacing(state->cells.styles));
        const ink_cubes around = ink_cubes_touching(spaced);
        roomy = ink_changes_reserve_known(&state->changes, count_bricks_in(state, &spaced)) &&
                reserve_fringe(state, &work.changed) && ink_score_recut(&state->score, &cubes);
        if (roomy) {
            ink_reshaping_keep(&work);
            note_faces(state, &work.changed);
            visit_fringe(state, &work.changed, mark_fringe, &state->changes);
            (void)ink_table_visit(&state->canvas.bricks, &around, mark_for_scatter,
                                  &state->changes);
        } else {
            ink_reshaping_undo(&work);
        }
    }
    ink_score_tally_body(&state->score, body, &work.column, UINT32_MAX, 1);
    ink_reshaping_end(&work);
    return roomy;
}

ink_status ink_state_add_surface(ink_state *state, const ink_surface_desc *desc,
                                 ink_surface *surface, ink_error *error) {
    ink_body *body = NULL;
    INK_TRY(ink_surfaces_add(state->surfaces, desc, &body, error));
    const ink_status fits = desc->flags & INK_SURFACE_MATCH_PAINT
                                ? INK_OK
                                : ink_state_check_arrival(state, body, error);
    if (fits != INK_OK) {
        ink_surfaces_remove(state->surfaces, body);
        return fits;
    }
    filter_body(state, body);
    if (!ink_changes_reserve_known(&state->changes, count_bricks_on(state, body)) ||
        !reserve_fringe(state, &body->geometry.bounds) ||
        !ink_score_add_body(&state->score, body)) {
        ink_surfaces_remove(state->surfaces, body);
        return INK_FAIL_MEMORY(error);
    }
    note_faces(state, &body->geometry.bounds);
    visit_fringe(state, &body->geometry.bounds, mark_fringe, &state->changes);
    *surface = ink_body_handle(body);
    return INK_OK;
}

void ink_state_remove_surface(ink_state *state, ink_body *body) {
    note_faces(state, &body->geometry.bounds);
    state->ledger.may_be_spent |= body->berth != NULL;
    ink_score_remove_body(&state->score, body);
    ink_surfaces_remove(state->surfaces, body);
}

ink_status ink_state_unload_surface(ink_state *state, ink_body *body, ink_error *error) {
    const size_t painted = count_bricks_on(state, body);
    if (!ink_changes_reserve_known(&state->changes, painted) ||
        !ink_state_keep_grid(state, body, painted > 0)) {
        return INK_FAIL_MEMORY(error);
    }
    ink_state_remove_surface(state, body);
    return INK_OK;
}

static bool stood_on(void *body, const void *entry) {
    return ((const ink_harvest_entry *)entry)->surface_key == ((const ink_body *)body)->key;
}

/* Paint that was on an own canvas before its body came may lie anywhere in it, and nothing else
 * shares that. All other paint is by the faces, which is quicker to search. */
static ink_selection selection_to_strip(const ink_state *state, const ink_body *body,
                                        const ink_surface *handle) {
    ink_selection selection = ink_selection_of_all(state->surfaces->space);
    if (body->berth && ink_table_find(&state->grids, ink_region_of_body(body))) {
        const ink_cubes cubes = ink_region_cubes(ink_region_of_body(body));
        selection.berthed = body;
        selection.box = ink_cubes_bounds(&cubes);
    } else {
        selection.surfaces = handle;
        selection.surface_count = 1;
    }
    return selection;
}

ink_status ink_state_strip_surface(ink_state *state, ink_body *body, ink_error *error) {
    const ink_surface handle = ink_body_handle(body);
    const ink_selection selection = selection_to_strip(state, body, &handle);
    ink_operation operation = ink_erasure(state, INK_ALL_LAYERS);
    operation.later_marks = count_bricks_on(state, body);
    operation.adds_to_ledger = true;
    ink_ledger_begin(&state->ledger);
    size_t cursor = 0;
    for (const ink_harvest_entry *entry; (entry = ink_table_next(&state->harvests, &cursor));) {
        if (stood_on(body, entry) &&
            !ink_ledger_note(&state->ledger, ink_harvest_cell(entry), true)) {
            return INK_FAIL_MEMORY(error);
        }
    }
    INK_TRY(ink_apply_area(state, &selection, INK_SWEEP_UNSHARED, INK_FULL, &operation, error));
    cursor = 0;
    for (const ink_harvest_entry *entry; (entry = ink_table_next(&state->harvests, &cursor));) {
        if (stood_on(body, entry)) {
            ink_harvests_count(&state->harvest_counts, entry->harvested.id, -1);
        }
    }
    ink_table_remove_if(&state->harvests, stood_on, body);
    ink_state_forget_grid(state, body);
    return INK_OK;
}

static void mark_all(ink_state *state, uint32_t readers) {
    size_t cursor = 0;
    for (ink_brick *brick; (brick = ink_table_next(&state->canvas.bricks, &cursor));) {
        ink_changes_mark_brick(&state->changes, brick, readers);
    }
    ink_changes_sort(&state->changes, INK_FOR_SCATTER);
}

/* Scatter may be about to become a reader. */
bool ink_state_reserve_refilter(ink_state *state) {
    const size_t count = state->canvas.bricks.count;
    return ink_changes_reserve_known(&state->changes, count) &&
           INK_RESERVE(state->memory, &state->changes.queues[INK_FOR_SCATTER].keys, count);
}

static void refilter_body(ink_state *state, ink_body *body) {
    const uint32_t owning = ink_layers_mask(state->layers, body) & ~state->layers->local;
    const uint32_t changed = body->live ? owning ^ body->owning_layers : 0;
    ink_score_tally_body(&state->score, body, &body->geometry.bounds, changed, -1);
    filter_body(state, body);
    ink_score_tally_body(&state->score, body, &body->geometry.bounds, changed, 1);
}

void ink_state_refilter(ink_state *state) {
    state->changes.readers |= (uint32_t)(state->cells.styles->styled != 0) << INK_FOR_SCATTER;
    state->canvas.usual_layers =
        state->layers->count < INK_USUAL_LAYERS ? state->layers->count : INK_USUAL_LAYERS;
    for (size_t slot = 0; slot < state->surfaces->bodies.count; slot++) {
        refilter_body(state, &state->surfaces->bodies.items[slot]);
    }
    mark_all(state, SURFACE_READERS);
    ink_ledger_forget_hashes(&state->ledger);
}

bool ink_state_regrow(ink_state *state) {
    if (!ink_changes_reserve_known(&state->changes, state->canvas.bricks.count)) {
        return false;
    }
    mark_all(state, 1U << INK_FOR_SCATTER);
    return true;
}

static bool restyle_cell(const ink_state *state, ink_cells *fresh, const ink_brick *brick,
                         int layer) {
    const ink_cell *old = ink_cells_find(&state->cells, brick->key, layer);
    int32_t style =
        old ? ink_styles_find(fresh->styles, layer, ink_cell_style(&state->cells, old)->name)
            : INK_NONE;
    const bool stays = style != INK_NONE;
    style = stays ? style : fresh->styles->defaults[layer];
    const uint8_t peak = state->kernels->peak(brick, layer);
    if (style == INK_NONE || peak == 0) {
        return true;
    }
    if (!ink_table_reserve(&fresh->table, state->memory, 1)) {
        return false;
    }
    ink_cell *cell = ink_table_insert(&fresh->table, ink_key_with(brick->key, layer));
    cell->style = (uint8_t)style;
    const ink_style *ladder = ink_cell_style(fresh, cell);
    const uint32_t carried =
        stays ? ink_style_carry_over(
                    ladder, ink_style_top_name(ink_cell_style(&state->cells, old), old->reached),
                    old->reached)
              : 0;
    const int before = (int)ink_min(carried, (double)ladder->tiers.count);
    cell->reached = (uint8_t)ink_style_climb(ladder, before, peak);
    return true;
}

bool ink_state_restyle(ink_state *state, const ink_styles *fresh) {
    ink_cells cells = {fresh, INK_TABLE(ink_cell)};
    size_t cursor = 0;
    for (const ink_brick *brick; (brick = ink_table_next(&state->canvas.bricks, &cursor));) {
        for (uint32_t layers = brick->layers & fresh->styled; layers;) {
            if (!restyle_cell(state, &cells, brick, ink_take_bit(&layers))) {
                ink_table_free(&cells.table, state->memory);
                return false;
            }
        }
    }
    ink_recent_restyle(&state->recent, state->cells.styles, fresh);
    ink_table_free(&state->cells.table, state->memory);
    state->cells.table = cells.table;
    return true;
}
