/* Reads and hashes the replicated state: no local layer, and a predicted cell as it was confirmed.
 * Hashes are sums, so that no order or grouping shows in them. */
#include "state/state.h"

#include "base/hash.h"
#include "instance/store.h"

void ink_state_view_present(const ink_state *state, ink_key key, ink_cell_view *view) {
    const ink_brick *brick = ink_canvas_find(&state->canvas, key);
    const uint32_t held = brick ? brick->layers : 0;
    view->key = key;
    view->stored_depths = brick ? brick->depths : 0;
    view->stride = (size_t)ink_count_bits(held) * INK_SLICE;
    for (uint32_t layers = held; layers;) {
        const int layer = ink_take_bit(&layers);
        view->voxels[layer] = brick->voxels + (size_t)ink_bit_rank(held, layer) * INK_SLICE;
    }
    ink_cell_view_survey(view, held & ~state->layers->local);
    for (uint32_t layers = view->layers; layers;) {
        const int layer = ink_take_bit(&layers);
        const ink_cell *cell = ink_cells_find(&state->cells, key, layer);
        const ink_history *history = ink_recent_find(&state->recent, key, layer);
        view->growth[layer] =
            (ink_growth){cell ? cell->style : INK_NONE, cell ? cell->reached : 0,
                         history ? history->count : 0, history ? history->records : NULL};
    }
}

void ink_state_view(const ink_state *state, ink_key key, ink_cell_view *view) {
    const ink_parcel_cell *copy = ink_table_find(&state->confirmed.cells, key);
    if (copy) {
        ink_parcel_view(&state->confirmed, copy, view);
    } else {
        ink_state_view_present(state, key, view);
    }
}

uint64_t ink_cell_view_hash(const ink_state *state, const ink_cell_view *view) {
    uint64_t sum = 0;
    for (uint32_t layers = view->layers; layers;) {
        const int layer = ink_take_bit(&layers);
        const ink_growth *growth = &view->growth[layer];
        const ink_style *styles = state->cells.styles->of_layer[layer].items;
        uint64_t hash = ink_mix_cell(state->layers->name_hashes[layer], view->key);
        for (uint32_t depths = view->depths; depths;) {
            const int depth = ink_take_bit(&depths);
            hash = ink_hash_bytes(ink_cell_view_slice(view, layer, depth), INK_SLICE,
                                  hash + (uint64_t)depth);
        }
        if (growth->style != INK_NONE) {
            hash = ink_mix(ink_mix(hash, styles[growth->style].name_hash), growth->reached);
        }
        for (uint32_t index = 0; index < growth->record_count; index++) {
            const ink_record *record = &growth->records[index];
            hash = ink_record_hash(ink_mix(hash, styles[record->style].name_hash), record);
        }
        sum += hash;
    }
    return sum;
}

typedef struct cell_visit {
    const ink_state *state;
    ink_key_visitor visitor;
    void *context;
} cell_visit;

static bool visit_brick(void *context, void *entry) {
    const cell_visit *visit = context;
    const ink_brick *brick = entry;
    return !(brick->layers & ~visit->state->layers->local) ||
           ink_table_find(&visit->state->confirmed.cells, brick->key) ||
           visit->visitor(visit->context, brick->key);
}

static bool visit_copy(void *context, void *entry) {
    const cell_visit *visit = context;
    return visit->visitor(visit->context, *(const ink_key *)entry);
}

bool ink_state_visit_cells(const ink_state *state, const ink_key *region, ink_key_visitor visitor,
                           void *context) {
    const ink_region_entry *entry = region ? ink_table_find(&state->ledger.regions, *region) : NULL;
    const ink_cubes cubes = entry ? entry->cubes : ink_cubes_touching(ink_bounds_all());
    cell_visit visit = {state, visitor, context};
    return (region && !entry) ||
           (ink_table_visit(&state->canvas.bricks, &cubes, visit_brick, &visit) &&
            ink_table_visit(&state->confirmed.cells, &cubes, visit_copy, &visit));
}

ink_key ink_harvest_cell(const ink_harvest_entry *entry) {
    ink_key cell;
    (void)ink_instance_id_cell(entry->harvested.id, &cell);
    return cell;
}

bool ink_state_visit_harvests(const ink_state *state, const ink_key *region,
                              ink_entry_visitor visitor, void *context) {
    const ink_region_entry *known = region ? ink_table_find(&state->ledger.regions, *region) : NULL;
    size_t cursor = 0;
    for (ink_harvest_entry *entry; (!region || (known && known->harvested)) &&
                                   (entry = ink_table_next(&state->harvests, &cursor));) {
        const ink_key own = ink_region_of(ink_harvest_cell(entry));
        if (!ink_layer_is_local(state->layers, entry->harvested.layer) &&
            (!region || ink_key_equal(&own, region)) && !visitor(context, entry)) {
            return false;
        }
    }
    return true;
}

enum { CELLS_AHEAD = 4 };

/* A cell waits here while its voxels are fetched. */
typedef struct summing {
    const ink_state *state;
    uint64_t sum;
    ink_key waiting[CELLS_AHEAD];
    size_t turn;
} summing;

/* A key of zeros only takes a turn. */
static bool add_cell(void *context, ink_key key) {
    summing *work = context;
    const ink_state *state = work->state;
    const ink_brick *brick = key.kind != 0 ? ink_canvas_find(&state->canvas, key) : NULL;
    if (brick) {
        ink_brick_prefetch(brick);
        ink_state_prefetch_tiers(state, key, brick->layers);
    }
    ink_key *oldest = &work->waiting[work->turn++ % CELLS_AHEAD];
    if (oldest->kind != 0) {
        ink_cell_view view;
        ink_state_view(state, *oldest, &view);
        work->sum += ink_cell_view_hash(state, &view);
    }
    *oldest = key;
    return true;
}

static bool add_harvest(void *context, void *entry) {
    ((summing *)context)->sum += ink_harvest_hash(entry);
    return true;
}

uint64_t ink_state_hash_bans(const ink_state *state, const ink_outline_entry *bans, size_t count) {
    return ink_bans_hash(bans, count, state->layers->shared_hashes,
                         state->tiles->layers.name_hashes);
}

static uint64_t hash_of(const ink_state *state, const ink_key *region) {
    summing work = {.state = state};
    (void)ink_state_visit_cells(state, region, add_cell, &work);
    for (int turn = 0; turn < CELLS_AHEAD; turn++) {
        (void)add_cell(&work, (ink_key){{0, 0, 0}, 0});
    }
    (void)ink_state_visit_harvests(state, region, add_harvest, &work);
    const bool has_bans = !region || ink_key_equal(region, &INK_COMMON_REGION);
    return work.sum + ink_state_hash_bans(state, state->bans.slots.items,
                                          has_bans ? state->bans.slots.count : 0);
}

uint64_t ink_state_hash(const ink_state *state) {
    return hash_of(state, NULL);
}

uint64_t ink_state_region_hash(ink_state *state, ink_key region) {
    ink_region_entry *entry = ink_table_find(&state->ledger.regions, region);
    if (entry && !entry->hashed) {
        entry->hash = hash_of(state, &region);
        entry->hashed = true;
    }
    return entry ? entry->hash : 0;
}

static bool enter(ink_ledger *ledger, ink_key cell, bool harvest) {
    ink_ledger_begin(ledger);
    const bool roomy = ink_ledger_note(ledger, cell, harvest);
    ink_ledger_commit(ledger);
    return roomy;
}

static bool enter_cell(void *ledger, ink_key key) {
    return enter(ledger, key, false);
}

static bool enter_harvest(void *ledger, void *entry) {
    return enter(ledger, ink_harvest_cell(entry), true);
}

bool ink_state_keep_ledger(ink_state *state) {
    ink_ledger *ledger = &state->ledger;
    if (!ledger->kept) {
        ledger->kept = true;
        ledger->kept = enter(ledger, ink_key_make((int32_t[3]){0}, INK_TILE_FACING), true) &&
                       ink_state_visit_cells(state, NULL, enter_cell, ledger) &&
                       ink_state_visit_harvests(state, NULL, enter_harvest, ledger);
    }
    return ledger->kept;
}

bool ink_key_list_add(void *context, ink_key key) {
    ink_key_list *list = context;
    if (!INK_RESERVE(list->memory, &list->keys, 1)) {
        return false;
    }
    list->keys.items[list->keys.count++] = key;
    return true;
}

static bool sorted(ink_key_list *list, bool roomy) {
    ink_sort(list->keys.items, list->keys.count, sizeof(ink_key), ink_key_precedes);
    return roomy;
}

bool ink_state_list_cells(const ink_state *state, ink_key region, ink_key_list *list) {
    return sorted(list, ink_state_visit_cells(state, &region, ink_key_list_add, list));
}

bool ink_state_list_regions(ink_state *state, ink_key_list *list) {
    bool roomy = ink_state_keep_ledger(state);
    size_t cursor = 0;
    for (const ink_key *region;
         roomy && (region = ink_table_next(&state->ledger.regions, &cursor));) {
        roomy = ink_state_region_hash(state, *region) == 0 || ink_key_list_add(list, *region);
    }
    return sorted(list, roomy);
}
