/* Keeps everything that derives from the surfaces in step as they come, go and are filtered. */
#include "base/error.h"
#include "state/apply.h"

/* The atlas holds paint alone, so it does not care which surfaces there are. */
enum { SURFACE_READERS = INK_EVERY_READER & ~(1 << INK_FOR_ATLAS) };

static bool count_brick(void *context, void *entry) {
    (void)entry;
    ++*(size_t *)context;
    return true;
}

static bool mark_brick(void *context, void *entry) {
    ink_changes_mark_brick(context, entry, SURFACE_READERS);
    return true;
}

static size_t count_bricks_on(const ink_state *state, const ink_body *body) {
    const ink_cubes cubes = ink_cubes_touching(body->geometry.bounds);
    size_t count = 0;
    (void)ink_table_visit(&state->canvas.bricks, &cubes, count_brick, &count);
    return count;
}

static void mark_bricks_on(ink_state *state, const ink_body *body) {
    const ink_cubes cubes = ink_cubes_touching(body->geometry.bounds);
    (void)ink_table_visit(&state->canvas.bricks, &cubes, mark_brick, &state->changes);
}

ink_status ink_state_add_surface(ink_state *state, const ink_surface_desc *desc,
                                 ink_surface *surface, ink_error *error) {
    ink_body *body = NULL;
    INK_TRY(ink_surfaces_add(state->surfaces, desc, &body, error));
    body->layer_mask = ink_layers_mask(state->layers, body);
    if (!ink_changes_reserve_known(&state->changes, count_bricks_on(state, body)) ||
        !ink_score_add_body(&state->score, body)) {
        ink_surfaces_remove(state->surfaces, body);
        return INK_FAIL_MEMORY(error);
    }
    ink_surfaces_forget_vacancy(state->surfaces, body->key);
    ink_bins_forget(&state->bins, &body->geometry.bounds);
    mark_bricks_on(state, body);
    *surface = ink_body_handle(body);
    return INK_OK;
}

static void remove_body(ink_state *state, ink_body *body) {
    mark_bricks_on(state, body);
    ink_score_remove_body(&state->score, body);
    ink_bins_forget(&state->bins, &body->geometry.bounds);
    ink_surfaces_remove(state->surfaces, body);
}

ink_status ink_state_unload_surface(ink_state *state, ink_body *body, ink_error *error) {
    const size_t painted = count_bricks_on(state, body);
    if (!ink_changes_reserve_known(&state->changes, painted)) {
        return INK_FAIL_MEMORY(error);
    }
    if (painted > 0) {
        ink_surfaces_note_vacancy(state->surfaces, body);
    }
    remove_body(state, body);
    return INK_OK;
}

ink_status ink_state_destroy_surface(ink_state *state, ink_body *body, ink_error *error) {
    const ink_surface handle = ink_body_handle(body);
    ink_selection selection = ink_selection_of_all(state->surfaces->space);
    selection.surfaces = &handle;
    selection.surface_count = 1;
    ink_operation operation = ink_erasure(INK_ALL_LAYERS);
    operation.later_marks = count_bricks_on(state, body);
    INK_TRY(ink_apply_area(state, &selection, INK_SWEEP_UNSHARED, INK_FULL, &operation, error));
    remove_body(state, body);
    return INK_OK;
}

bool ink_state_refilter(ink_state *state) {
    state->canvas.usual_layers =
        state->layers->count < INK_USUAL_LAYERS ? state->layers->count : INK_USUAL_LAYERS;
    if (!ink_changes_reserve_known(&state->changes, state->canvas.bricks.count)) {
        return false;
    }
    for (size_t slot = 0; slot < state->surfaces->bodies.count; slot++) {
        ink_body *body = &state->surfaces->bodies.items[slot];
        body->layer_mask = ink_layers_mask(state->layers, body);
    }
    size_t cursor = 0;
    for (ink_brick *brick; (brick = ink_table_next(&state->canvas.bricks, &cursor));) {
        ink_changes_mark_brick(&state->changes, brick, SURFACE_READERS);
    }
    return true;
}
