/* Keeps an own canvas's paint from being shown on any grid but the one that it was made on. */
#include "base/error.h"
#include "state/state.h"

#include <float.h>

const ink_own_grid *ink_state_grid(const ink_state *state, ink_key region) {
    const ink_body *body = ink_region_body(state->surfaces, region);
    const ink_grid_entry *kept = ink_table_find(&state->grids, region);
    return body ? &body->berth->form->grid : kept ? &kept->grid : NULL;
}

static double detail_of(const ink_own_grid *grid) {
    return (double)(1U << grid->halvings);
}

/* A host may work a scale out from a matrix, so a few steps of a float always pass. More passes if
 * it moves no paint by half a voxel. A scale acts about the origin of rest space. */
static bool are_as_fine(const ink_own_grid *one, const ink_own_grid *other) {
    const double most_shift = 0.4;
    const ink_vector anchor = {{one->anchor[0], one->anchor[1], one->anchor[2]}};
    const double farthest =
        ink_largest_part(anchor) * INK_ANCHOR_STEP + INK_BERTH_CELLS * INK_CELL_SIDE / 2.0;
    const double tolerance = ink_max(most_shift / farthest, 4 * FLT_EPSILON);
    return fabs(detail_of(one) * one->scale / (detail_of(other) * other->scale) - 1) <= tolerance;
}

static bool fits(const ink_own_grid *painted, const ink_body *body) {
    const ink_own_grid *own = &body->berth->form->grid;
    return are_as_fine(painted, own) &&
           memcmp(painted->anchor, own->anchor, sizeof own->anchor) == 0;
}

static ink_status refuse(const ink_state *state, const ink_own_grid *painted, const ink_body *body,
                         ink_error *error) {
    const ink_own_grid *own = &body->berth->form->grid;
    const double voxel_size = state->surfaces->space->voxel_size;
    if (are_as_fine(painted, own)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "the paint of key %llu was made with its mesh elsewhere in rest space: add "
                        "it where it was, or under another key to start bare",
                        (unsigned long long)body->key);
    }
    return INK_FAIL(error, INK_ERROR_ARGUMENT,
                    "the paint of key %llu was made with a voxel_size of %.9g and a scale of %.7g, "
                    "and the surface has %.9g and %.7g: add it as it was, or under another key to "
                    "start bare",
                    (unsigned long long)body->key, voxel_size / detail_of(painted),
                    (double)painted->scale, voxel_size / detail_of(own), (double)own->scale);
}

ink_status ink_state_check_grid(const ink_state *state, const ink_grid_entry *painted,
                                ink_error *error) {
    const ink_body *body = ink_region_body(state->surfaces, painted->key);
    return !body || fits(&painted->grid, body) ? INK_OK
                                               : refuse(state, &painted->grid, body, error);
}

static bool is_bare(void *context, void *entry) {
    ink_cell_view view;
    ink_state_view_present(context, ((const ink_brick *)entry)->key, &view);
    return view.layers == 0;
}

/* A grid may outlast its paint. */
const ink_own_grid *ink_state_misfit(const ink_state *state, const ink_body *body) {
    const ink_grid_entry *kept =
        body->berth ? ink_table_find(&state->grids, ink_region_of_body(body)) : NULL;
    if (!kept || fits(&kept->grid, body)) {
        return NULL;
    }
    const ink_cubes cubes = ink_region_cubes(kept->key);
    return ink_table_visit(&state->canvas.bricks, &cubes, is_bare, (void *)state) ? NULL
                                                                                  : &kept->grid;
}

/* A client's paint is the server's to put right. */
ink_status ink_state_check_arrival(const ink_state *state, const ink_body *body, ink_error *error) {
    const ink_own_grid *painted = state->ledger.only_listed ? NULL : ink_state_misfit(state, body);
    return painted ? refuse(state, painted, body, error) : INK_OK;
}

bool ink_state_keep_grid(ink_state *state, const ink_body *body, bool painted) {
    if (!body->berth || !(painted || ink_table_find(&state->grids, ink_region_of_body(body)))) {
        return true;
    }
    if (!ink_table_reserve(&state->grids, state->memory, 1)) {
        return false;
    }
    ((ink_grid_entry *)ink_table_insert(&state->grids, ink_region_of_body(body)))->grid =
        body->berth->form->grid;
    return true;
}

void ink_state_forget_grid(ink_state *state, const ink_body *body) {
    if (body->berth) {
        ink_table_discard(&state->grids, ink_region_of_body(body));
    }
}

static bool is_any(void *context, const void *entry) {
    (void)context;
    return entry != NULL;
}

void ink_state_install_grids(ink_state *state, const ink_parcel *parcel, const ink_extent *extent) {
    if (extent->whole) {
        ink_table_remove_if(&state->grids, is_any, NULL);
    }
    for (size_t index = 0; extent->after.kind == 0 && index < extent->region_count; index++) {
        ink_table_discard(&state->grids, extent->regions[index]);
    }
    size_t cursor = 0;
    for (const ink_grid_entry *entry; (entry = ink_table_next(&parcel->grids, &cursor));) {
        *(ink_grid_entry *)ink_table_insert(&state->grids, entry->key) = *entry;
    }
}
