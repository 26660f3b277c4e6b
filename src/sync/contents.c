/* Codes a region's cells, harvests and bans, in an order that depends on nothing but them. */
#include "sync/codec.h"

#include <stdio.h>

ink_key ink_code_cell(ink_coder *coder, ink_key region, ink_key before, ink_key cell) {
    const ink_cubes cubes = ink_region_cubes(region);
    const int32_t *from = before.kind != 0 ? before.cube : cubes.min;
    if (!ink_code_check(coder, ink_cubes_count(&cubes) > 0)) {
        return before;
    }
    cell.kind = (uint32_t)ink_code_unusual(coder, cell.kind, before.kind, 3);
    for (int axis = 0; axis < 3; axis++) {
        cell.cube[axis] = from[axis] + (int32_t)ink_code_signed(coder, cell.cube[axis] - from[axis],
                                                                0, INK_BERTH_CELLS);
        (void)ink_code_check(coder, cell.cube[axis] >= cubes.min[axis] &&
                                        cell.cube[axis] <= cubes.max[axis]);
    }
    return ink_code_check(coder, cell.kind >= 1 && cell.kind <= INK_FACINGS &&
                                     ink_key_precedes(&before, &cell))
               ? cell
               : before;
}

/* Returns the layer's slot. It is spelled out at its first use. */
static int code_slot(ink_contents_coder *work, int layer) {
    ink_coder *coder = work->coder;
    const ink_layers *layers = work->state->layers;
    int slot = 0;
    while (slot < work->layer_count && work->layers[slot] != layer) {
        slot++;
    }
    slot = (int)ink_code_number(coder, (uint64_t)slot, 1, (uint64_t)work->layer_count);
    if (slot < work->layer_count || !ink_code_check(coder, slot < INK_MAX_LAYERS)) {
        return coder->failed ? 0 : slot;
    }
    char name[INK_MAX_NAME + 1];
    ink_code_text(coder, coder->out ? layers->names[layer] : NULL, name, INK_MAX_NAME);
    const uint64_t hash = ink_hash_text(name, 0);
    for (layer = layers->count - 1; layer >= 0 && layers->shared_hashes[layer] != hash;) {
        layer--;
    }
    if (layer == INK_NONE) {
        snprintf(work->lost_layer, sizeof work->lost_layer, "%.40s", name);
    }
    work->layers[work->layer_count++] = layer;
    return slot;
}

static const ink_style *ladder_of(const ink_contents_coder *work, int slot, int32_t style) {
    return work->layers[slot] >= 0 && style >= 0
               ? &work->state->cells.styles->of_layer[work->layers[slot]].items[style]
               : NULL;
}

/* The highest tier goes by its name too, so that it is found again when others come or go. */
static ink_standing_entry spell_standing(const ink_contents_coder *work,
                                         ink_standing_entry standing) {
    ink_coder *coder = work->coder;
    const ink_style *given = coder->out ? ladder_of(work, standing.slot, standing.style) : NULL;
    if (!ink_code_flag(coder, given != NULL)) {
        return (ink_standing_entry){standing.slot, INK_NONE, 0};
    }
    const uint64_t name = ink_code_bits(coder, given ? given->name_hash : 0, 32);
    const uint32_t top =
        (uint32_t)ink_code_bits(coder, given ? ink_style_top_name(given, standing.reached) : 0, 32);
    const uint32_t reached = (uint32_t)ink_code_number(coder, standing.reached, 1, INK_MAX_TIERS);
    standing.reached = reached - (reached > 0);
    standing.style = INK_MISSING;
    const int layer = work->layers[standing.slot];
    for (size_t style = 0; layer >= 0 && style < work->state->cells.styles->of_layer[layer].count;
         style++) {
        const ink_style *ladder = ladder_of(work, standing.slot, (int32_t)style);
        if ((uint32_t)ladder->name_hash == name) {
            standing.style = (int32_t)style;
            standing.reached = ink_style_carry_over(ladder, top, reached);
        }
    }
    return standing;
}

/* A style with a number of tiers reached. Most are one that has come before. */
static ink_standing_entry code_standing(ink_contents_coder *work, ink_standing_entry standing) {
    uint32_t index = 0;
    while (work->coder->out && index < work->standing_count &&
           memcmp(&work->standings[index], &standing, sizeof standing) != 0) {
        index++;
    }
    index = (uint32_t)ink_code_number(work->coder, index, 1, work->standing_count);
    if (index == work->standing_count) {
        work->standings[index] = spell_standing(work, standing);
        work->standing_count += index < INK_KNOWN_STANDINGS;
    }
    return ink_code_check(work->coder, work->standings[index].slot == standing.slot)
               ? work->standings[index]
               : (ink_standing_entry){standing.slot, INK_NONE, 0};
}

/* False if this world's styles have no use for it. */
static bool code_record(ink_contents_coder *work, int slot, ink_record *record) {
    enum { LENGTH_BITS = 6, FARTHEST = 1 << 26 };
    ink_coder *coder = work->coder;
    const ink_standing_entry standing =
        code_standing(work, (ink_standing_entry){slot, record->style, record->reached});
    record->style = (uint8_t)standing.style;
    record->reached = (uint8_t)standing.reached;
    record->intensity = (uint8_t)ink_code_unusual(coder, record->intensity, INK_FULL, 8);
    record->seed = (uint32_t)ink_code_bits(coder, record->seed, 32);
    record->radius = INK_LENGTH_STEP *
                     (int32_t)ink_code_number(coder, (uint64_t)record->radius / INK_LENGTH_STEP,
                                              LENGTH_BITS, FARTHEST);
    (void)ink_code_check(coder, record->radius > 0);
    for (int axis = 0; axis < 3; axis++) {
        record->center[axis] = INK_LENGTH_STEP * (int32_t)ink_code_signed(
                                                     coder, record->center[axis] / INK_LENGTH_STEP,
                                                     LENGTH_BITS, FARTHEST);
        record->sweep[axis] =
            INK_LENGTH_STEP *
            (int32_t)ink_code_signed(coder, record->sweep[axis] / INK_LENGTH_STEP, 0, FARTHEST);
        record->normal[axis] =
            (int16_t)(ink_code_flag(coder, record->normal[axis] != 0)
                          ? ink_code_signed(coder, record->normal[axis], 15, INK_DIRECTION_ONE)
                          : 0);
    }
    const ink_style *ladder = ladder_of(work, slot, standing.style);
    return ladder && ladder->remembers;
}

static ink_growth code_growth(ink_contents_coder *work, int slot, ink_growth given,
                              ink_record *records) {
    const ink_standing_entry standing =
        code_standing(work, (ink_standing_entry){slot, given.style, given.reached});
    ink_growth growth = {standing.style, standing.reached, 0, records};
    const uint64_t count =
        standing.style == INK_NONE && !ink_code_rare(work->coder, given.record_count > 0)
            ? 0
            : ink_code_number(work->coder, given.record_count, 0, INK_MAX_CELL_SPLATS);
    for (uint32_t index = 0; index < count; index++) {
        records[growth.record_count] =
            index < given.record_count ? given.records[index] : (ink_record){0};
        growth.record_count += code_record(work, slot, &records[growth.record_count]);
    }
    return growth;
}

/* A cell as it is coded: with its layers in the order of their names' hashes. */
typedef struct coded_cell {
    int layer_count;
    uint32_t depths;
    int layers[INK_MAX_LAYERS];
    ink_growth growth[INK_MAX_LAYERS];
    ink_record records[INK_MAX_LAYERS][INK_MAX_CELL_SPLATS];
    ink_cell_voxels voxels;
} coded_cell;

static void code_paint(ink_contents_coder *work, coded_cell *cell) {
    ink_coder *coder = work->coder;
    cell->layer_count =
        1 + (int)ink_code_number(coder, (uint64_t)cell->layer_count - 1, 0, INK_MAX_LAYERS - 1);
    cell->depths = (uint32_t)ink_code_bits(coder, cell->depths, INK_CELL_SIDE);
    for (int index = 0; index < cell->layer_count && !coder->failed; index++) {
        const int slot = code_slot(work, coder->out ? cell->layers[index] : INK_MISSING);
        if (!coder->failed) {
            cell->layers[index] = work->layers[slot];
            cell->growth[index] =
                code_growth(work, slot, coder->out ? cell->growth[index] : (ink_growth){0},
                            cell->records[index]);
        }
    }
    ink_code_voxels(coder, &work->odds, cell->layer_count, ink_count_bits(cell->depths),
                    cell->voxels);
}

static void write_cell(ink_contents_coder *work, const ink_cell_view *view, coded_cell *cell) {
    const uint64_t *hashes = work->state->layers->name_hashes;
    cell->layer_count = ink_count_bits(view->layers);
    cell->depths = view->depths;
    for (uint32_t layers = view->layers; layers;) {
        const int layer = ink_take_bit(&layers);
        int place = 0;
        for (uint32_t others = view->layers; others;) {
            place += hashes[ink_take_bit(&others)] < hashes[layer];
        }
        cell->layers[place] = layer;
        cell->growth[place] = view->growth[layer];
        for (uint32_t depths = view->depths; depths;) {
            const int depth = ink_take_bit(&depths);
            memcpy(cell->voxels[place][ink_bit_rank(view->depths, depth)],
                   ink_cell_view_slice(view, layer, depth), INK_SLICE);
        }
    }
    code_paint(work, cell);
}

/* As when the layers are defined anew: a cell with no style takes the default, and climbs again. */
static void fit_growth(ink_contents_coder *work, ink_cell_view *view, int layer) {
    const ink_styles *styles = work->state->cells.styles;
    ink_growth *growth = &view->growth[layer];
    work->report->cells_of_lost_styles += growth->style == INK_MISSING;
    growth->reached = growth->style >= 0 ? growth->reached : 0;
    growth->style = growth->style >= 0 ? growth->style : styles->defaults[layer];
    if (growth->style == INK_NONE) {
        return;
    }
    uint8_t peak = 0;
    for (size_t place = 0; place < (size_t)ink_count_bits(view->stored_depths) * INK_SLICE;
         place++) {
        peak = view->voxels[layer][place] > peak ? view->voxels[layer][place] : peak;
    }
    const ink_style *ladder = &styles->of_layer[layer].items[growth->style];
    growth->reached = (uint32_t)ink_style_climb(
        ladder, (int)ink_min(growth->reached, (double)ladder->tiers.count), peak);
}

static void read_cell(ink_contents_coder *work, ink_key key, coded_cell *cell) {
    ink_parcel *parcel = work->parcel;
    cell->layer_count = 1;
    cell->depths = 0;
    code_paint(work, cell);
    ink_cell_view view = {.key = key, .stored_depths = cell->depths, .stride = INK_SLICE};
    uint32_t layers = 0;
    for (int index = 0; index < cell->layer_count && !work->coder->failed; index++) {
        const int layer = cell->layers[index];
        if (layer != INK_NONE && ink_code_check(work->coder, !(layers >> layer & 1))) {
            layers |= 1U << layer;
            view.voxels[layer] = (const uint8_t *)cell->voxels[index];
            view.growth[layer] = cell->growth[index];
            fit_growth(work, &view, layer);
        }
    }
    work->oversized = parcel->voxels.count + parcel->records.count * sizeof(ink_record) +
                          (parcel->cells.count + parcel->growths.count) * INK_SLICE >
                      work->most_bytes;
    if (ink_code_check(work->coder, !work->oversized && !ink_table_find(&parcel->cells, key))) {
        work->report->cells++;
        work->report->cells_of_lost_layers += ink_count_bits(layers) < cell->layer_count;
        ink_cell_view_survey(&view, layers);
        (void)ink_code_room(work->coder, ink_parcel_add(parcel, &view));
    }
}

static void read_rules(ink_contents_coder *work, ink_key region) {
    ink_coder *coder = work->coder;
    ink_parcel *parcel = work->parcel;
    while (ink_code_flag(coder, false) &&
           ink_code_room(coder, ink_table_reserve(&parcel->harvests, parcel->memory, 1))) {
        ink_harvest_entry entry = {0};
        const bool known = ink_code_harvest(coder, work->state, &entry);
        const ink_key own = ink_region_of(ink_harvest_cell(&entry));
        work->report->lost_harvests += !known;
        if (ink_code_check(coder, ink_key_equal(&own, &region)) && known) {
            *(ink_harvest_entry *)ink_table_insert(&parcel->harvests, entry.key) = entry;
        }
    }
    while (ink_key_equal(&region, &INK_COMMON_REGION) && ink_code_flag(coder, false) &&
           ink_code_room(coder, INK_RESERVE(parcel->memory, &parcel->bans, 1))) {
        ink_outline_entry *ban = &parcel->bans.items[parcel->bans.count++];
        *ban = (ink_outline_entry){0};
        ink_code_ban(coder, work->state, NULL, ban);
        (void)ink_code_check(coder, parcel->bans.count == 1 || ban[-1].key < ban->key);
    }
}

static void read_grid(ink_contents_coder *work, ink_key region) {
    ink_coder *coder = work->coder;
    ink_parcel *parcel = work->parcel;
    if (ink_code_flag(coder, false) &&
        ink_code_room(coder, ink_table_reserve(&parcel->grids, parcel->memory, 1))) {
        ((ink_grid_entry *)ink_table_insert(&parcel->grids, region))->grid =
            ink_code_own_grid(coder, (ink_own_grid){0});
    }
}

static void write_grid(const ink_contents_coder *work, ink_key region) {
    const ink_own_grid *grid = ink_state_grid(work->state, region);
    if (ink_code_flag(work->coder, grid != NULL) && grid) {
        (void)ink_code_own_grid(work->coder, *grid);
    }
}

ink_key ink_read_contents(ink_contents_coder *work, ink_key region, ink_key after) {
    ink_coder *coder = work->coder;
    coded_cell cell = {0};
    bool needs_grid = region.kind == INK_REGION_CANVAS + 1;
    while (!coder->failed && !ink_code_rare(coder, false)) {
        if (needs_grid) {
            read_grid(work, region);
            needs_grid = false;
        }
        after = ink_code_cell(coder, region, after, after);
        read_cell(work, after, &cell);
    }
    if (ink_code_flag(coder, false)) {
        (void)ink_code_check(coder, after.kind != 0);
        return after;
    }
    read_rules(work, region);
    return (ink_key){0};
}

ink_harvest_limit ink_code_harvest_limit(ink_coder *coder, ink_harvest_limit limit) {
    limit.set = ink_code_rare(coder, limit.set);
    limit.id = limit.set ? ink_code_id(coder, limit.id) : (ink_instance_id){0, 0};
    return limit;
}

bool ink_harvest_range_holds(const ink_harvest_range *range, ink_key harvest) {
    const ink_key after = ink_harvest_key(range->after.id);
    const ink_key until = ink_harvest_key(range->until.id);
    return (!range->after.set || ink_key_precedes(&after, &harvest)) &&
           (!range->until.set || !ink_key_precedes(&until, &harvest));
}

typedef struct harvest_listing {
    const ink_harvest_range *range;
    ink_key_list *list;
} harvest_listing;

static bool list_harvest(void *context, void *entry) {
    const harvest_listing *listing = context;
    const ink_key key = *(const ink_key *)entry;
    return !ink_harvest_range_holds(listing->range, key) || ink_key_list_add(listing->list, key);
}

static void write_rules(ink_contents_coder *work, ink_key region, ink_key_list *list) {
    ink_coder *coder = work->coder;
    const ink_state *state = work->state;
    list->keys.count = 0;
    harvest_listing listing = {&work->harvests, list};
    (void)ink_code_room(coder, ink_state_visit_harvests(state, &region, list_harvest, &listing));
    ink_sort(list->keys.items, list->keys.count, sizeof(ink_key), ink_key_precedes);
    if (work->most_harvests > 0 && list->keys.count > work->most_harvests) {
        list->keys.count = work->most_harvests;
        const ink_harvest_entry *last =
            ink_table_find(&state->harvests, list->keys.items[list->keys.count - 1]);
        work->harvests.until = (ink_harvest_limit){true, last->harvested.id};
    }
    for (size_t index = 0;
         ink_code_flag(coder, index < list->keys.count) && index < list->keys.count; index++) {
        ink_harvest_entry entry =
            *(const ink_harvest_entry *)ink_table_find(&state->harvests, list->keys.items[index]);
        (void)ink_code_harvest(coder, state, &entry);
    }
    if (!ink_key_equal(&region, &INK_COMMON_REGION)) {
        return;
    }
    INK_ARRAY(uint64_t) keys = {0};
    for (size_t slot = 0; slot < state->bans.slots.count; slot++) {
        if (ink_ban_is_shared(&state->bans.slots.items[slot]) &&
            ink_code_room(coder, INK_RESERVE(coder->memory, &keys, 1))) {
            keys.items[keys.count++] = state->bans.slots.items[slot].key;
        }
    }
    ink_sort(keys.items, keys.count, sizeof(uint64_t), ink_number_precedes);
    for (size_t index = 0; ink_code_flag(coder, index < keys.count) && index < keys.count;
         index++) {
        ink_code_ban(coder, state, ink_outlines_find(&state->bans, keys.items[index]), NULL);
    }
    INK_FREE(coder->memory, &keys);
}

ink_key ink_write_contents(ink_contents_coder *work, ink_key region, ink_key after,
                           size_t most_bytes) {
    ink_coder *coder = work->coder;
    ink_key_list list = {.memory = coder->memory};
    coded_cell cell;
    bool needs_grid = region.kind == INK_REGION_CANVAS + 1;
    bool full = false;
    size_t index = 0;
    for ((void)ink_code_room(coder, ink_state_list_cells(work->state, region, &list));
         index < list.keys.count && !full && !coder->failed; index++) {
        ink_cell_view view = {.layers = 0};
        if (ink_key_precedes(&after, &list.keys.items[index])) {
            ink_state_view(work->state, list.keys.items[index], &view);
        }
        if (view.layers != 0) {
            (void)ink_code_rare(coder, false);
            if (needs_grid) {
                write_grid(work, region);
                needs_grid = false;
            }
            after = ink_code_cell(coder, region, after, view.key);
            write_cell(work, &view, &cell);
            full = coder->out->count >= most_bytes;
        }
    }
    (void)ink_code_rare(coder, true);
    const bool goes_on = ink_code_flag(coder, full && index < list.keys.count);
    if (!goes_on) {
        write_rules(work, region, &list);
    }
    INK_FREE(list.memory, &list.keys);
    return goes_on ? after : (ink_key){0};
}
