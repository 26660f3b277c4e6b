/* The edits that harvest instances and restore them. */
#include "instance/store.h"
#include "state/state.h"

ink_harvest_entry ink_harvest_of(const ink_state *state, const ink_instance *instance,
                                 uint64_t value) {
    return (ink_harvest_entry){
        ink_harvest_key(instance->id),
        {instance->id, instance->position, value, instance->layer, instance->tile_layer},
        instance->tile_layer == INK_NONE
            ? ink_surfaces_find(state->surfaces, instance->surface)->key
            : 0};
}

bool ink_state_holds_harvest(const ink_state *state, const ink_harvest_entry *entry) {
    return ink_layer_is_local(state->layers, entry->harvested.layer) ||
           ink_ledger_holds(&state->ledger, ink_region_of(ink_harvest_cell(entry)));
}

bool ink_state_reserve_harvests(ink_state *state, size_t count) {
    return ink_table_reserve(&state->harvests, state->memory, count) &&
           ink_table_reserve(&state->harvest_counts, state->memory, count);
}

void ink_state_put_harvest(ink_state *state, const ink_harvest_entry *entry) {
    if (!ink_table_find(&state->harvests, entry->key)) {
        ink_harvests_count(&state->harvest_counts, entry->harvested.id, 1);
    }
    *(ink_harvest_entry *)ink_table_insert(&state->harvests, entry->key) = *entry;
}

bool ink_state_harvest(ink_state *state, const ink_harvest_entry *entries, size_t count) {
    ink_ledger_begin(&state->ledger);
    bool roomy = ink_state_reserve_harvests(state, count);
    for (size_t index = 0; roomy && index < count; index++) {
        roomy = ink_ledger_note(&state->ledger, ink_harvest_cell(&entries[index]), true);
    }
    if (!roomy) {
        return false;
    }
    for (size_t index = 0; index < count; index++) {
        if (ink_state_holds_harvest(state, &entries[index])) {
            ink_state_put_harvest(state, &entries[index]);
        }
    }
    ink_ledger_commit(&state->ledger);
    return true;
}

void ink_state_regrow_id(ink_state *state, ink_instance_id id) {
    ink_key key;
    ink_brick *brick = ink_instance_id_cell(id, &key) ? ink_canvas_find(&state->canvas, key) : NULL;
    ink_tiles_touch_id(state->tiles, id);
    if (brick) {
        ink_changes_mark_brick(&state->changes, brick, 1U << INK_FOR_SCATTER);
    }
}

void ink_state_lift_harvest(ink_state *state, ink_instance_id id) {
    ink_harvest_entry *entry = ink_harvests_find(&state->harvests, id);
    if (entry) {
        ink_table_remove(&state->harvests, entry);
        ink_harvests_count(&state->harvest_counts, id, -1);
        ink_state_regrow_id(state, id);
    }
}

bool ink_state_restore(ink_state *state, const ink_harvest_entry *entries, size_t count) {
    ink_ledger_begin(&state->ledger);
    bool roomy = ink_changes_reserve_known(&state->changes, count);
    for (size_t index = 0; roomy && index < count; index++) {
        roomy = ink_ledger_note(&state->ledger, ink_harvest_cell(&entries[index]), true);
    }
    if (!roomy) {
        return false;
    }
    for (size_t index = 0; index < count; index++) {
        ink_state_lift_harvest(state, entries[index].harvested.id);
    }
    ink_ledger_commit(&state->ledger);
    return true;
}
