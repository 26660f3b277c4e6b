/* The edits that harvest instances and restore them. */
#include "instance/riders.h"
#include "instance/store.h"
#include "state/state.h"

void ink_state_harvest(ink_state *state, const ink_instance *instance, uint64_t value) {
    ink_harvest_entry *entry = ink_table_insert(&state->harvests, ink_harvest_key(instance->id));
    ink_instance placed;
    entry->harvested =
        (ink_harvested){instance->id, ink_placed(state->surfaces, instance, &placed)->position,
                        value, instance->layer, instance->tile_layer};
    entry->surface_key = instance->tile_layer == INK_NONE
                             ? ink_surfaces_find(state->surfaces, instance->surface)->key
                             : 0;
}

static void mark_cell_of(ink_state *state, ink_instance_id id) {
    ink_key key;
    ink_brick *brick = ink_instance_id_cell(id, &key) ? ink_canvas_find(&state->canvas, key) : NULL;
    ink_tiles_touch_id(state->tiles, id);
    if (brick) {
        ink_changes_mark_brick(&state->changes, brick, 1U << INK_FOR_SCATTER);
    }
}

bool ink_state_restore(ink_state *state, const ink_instance_id *ids, size_t count) {
    if (!ink_changes_reserve_known(&state->changes, count)) {
        return false;
    }
    for (size_t index = 0; index < count; index++) {
        ink_harvest_entry *entry = ink_harvests_find(&state->harvests, ids[index]);
        if (entry) {
            ink_table_remove(&state->harvests, entry);
            mark_cell_of(state, ids[index]);
        }
    }
    return true;
}

typedef struct restoring {
    ink_state *state;
    const ink_bounds *bounds;
} restoring;

static bool restore_if_within(void *context, const void *item) {
    const restoring *restore = context;
    const ink_harvested *harvested = &((const ink_harvest_entry *)item)->harvested;
    const ink_bounds spot = ink_bounds_at(ink_vector_from(harvested->position));
    const bool within = ink_bounds_overlap(&spot, restore->bounds);
    if (within) {
        mark_cell_of(restore->state, harvested->id);
    }
    return within;
}

bool ink_state_restore_within(ink_state *state, const ink_bounds *bounds) {
    if (!ink_changes_reserve_known(&state->changes, state->harvests.count)) {
        return false;
    }
    ink_table_remove_if(&state->harvests, restore_if_within, &(restoring){state, bounds});
    return true;
}
