/* Grows each tier that a cell, or a neighbour of another style, has reached. */
#include "scatter/grow.h"

#include "scatter/order.h"
#include "scatter/spacing.h"

/* Whether a point's rank is below its share of the quota. A value of 255 counts as 256/256. */
static bool has_enough_paint(const ink_site_point *point) {
    const uint32_t share = point->value + (point->value >> 7);
    return point->rank < (uint64_t)point->quota * share >> 8;
}

static void plant_by_paint(void *context, const ink_site_point *points, uint32_t count) {
    const ink_sowing *sow = context;
    const ink_tier *tier = sow->tier;
    uint64_t alive = 0;
    for (uint32_t index = 0; index < count; index++) {
        alive |= (uint64_t)has_enough_paint(&points[index]) << index;
    }
    alive = ink_sowing_admit(sow, points, alive, NULL);
    alive = ink_space_out(sow->bed, &tier->source, tier->spacing, points, alive);
    ink_sowing_plant_points(sow, points, alive);
}

/* Marks the tier's presence at its strongest point. Sorting keeps the strongest of these. */
static void mark_strongest(void *context, const ink_site_point *points, uint32_t count) {
    const ink_sowing *sow = context;
    const ink_tier *tier = sow->tier;
    const ink_site_point *best = points;
    for (const ink_site_point *point = points; point < points + count; point++) {
        const bool stronger =
            point->value != best->value ? point->value > best->value : point->rank < best->rank;
        best = stronger ? point : best;
    }
    ink_root root = ink_sowing_root(sow, best, 0);
    root.hash = ink_mix_cell(tier->source.seed, sow->bed->key);
    const bool has_effect = (tier->promote_effect != INK_NONE || tier->demote_effect != INK_NONE) &&
                            ink_cell_stands_in(sow->bed->soil, sow->bed->key, tier->source.seed);
    for (int store = INK_STORE_EFFECTS; best->value >= tier->exit && store <= INK_STORE_BUILDS;
         store++) {
        const bool wanted = store == INK_STORE_EFFECTS ? has_effect : tier->cell_events;
        ink_instance *mark = wanted ? ink_sowing_place(sow, store, &root) : NULL;
        if (mark) {
            mark->scale = (float)best->value - (float)best->rank / (float)best->quota;
            mark->mesh = store == INK_STORE_EFFECTS ? tier->promote_effect : 0;
            mark->variety = tier->demote_effect;
        }
    }
}

typedef struct growing {
    ink_bed bed;
    ink_crop *crop;
    ink_order *order;
    bool only_placed;
    uint32_t layers;
    uint32_t graph_runs; /* on one bedful of faces */
} growing;

/* Says whether the CPU has to grow the tier too. */
static bool order_tier(growing *grow, const ink_sowing *sow) {
    const ink_lots *lots = grow->bed.soil->lots;
    const ink_tier *tier = sow->tier;
    if (!grow->order || !ink_lots_place(lots, tier->variety)) {
        return !grow->only_placed || ink_lots_place(lots, tier->variety);
    }
    if (tier->fallback || grow->crop->listed || grow->bed.crowded) {
        return true;
    }
    ink_order_tier(sow, grow->order);
    return ink_has_stand_ins(&grow->order->catalog->varieties.items[tier->variety]) &&
           ink_lots_near(lots, &grow->order->roots);
}

static void sow_tier(growing *grow, ink_sowing *sow) {
    const ink_tier *tier = sow->tier;
    const bool grows = order_tier(grow, sow);
    if (grows && tier->graph.nodes.count > 0) {
        grow->graph_runs++;
        ink_graph_run(sow);
    } else if (grows && tier->choices.count > 0) {
        ink_bed_sow(sow->bed, &tier->source, plant_by_paint, sow);
    }
    if (!grow->only_placed && sow->around[1][1]->style == sow->style_index &&
        (tier->cell_events || tier->promote_effect != INK_NONE ||
         tier->demote_effect != INK_NONE)) {
        ink_source probes = tier->source;
        probes.per_cell = ink_bed_voxels(sow->bed);
        ink_bed_sow(sow->bed, &probes, mark_strongest, sow);
    }
}

static void sow_layer(growing *grow, int layer, const ink_cell *own) {
    const ink_soil *soil = grow->bed.soil;
    const size_t style_count = soil->cells->styles->of_layer[layer].count;
    ink_sowing sow = {.bed = &grow->bed, .crop = grow->crop, .layer = layer};
    uint8_t reached[INK_MAX_STYLES] = {0};
    for (int v = 0; v < 3; v++) {
        for (int u = 0; u < 3; u++) {
            const ink_key key = ink_key_step(grow->bed.key, u - 1, v - 1, 0);
            const ink_cell *cell = style_count > 1 ? ink_cells_find(soil->cells, key, layer) : NULL;
            cell = cell && cell->style != own->style && cell->reached > 0 ? cell : own;
            sow.around[v][u] = cell;
            sow.mixed = sow.mixed || cell != own;
            reached[cell->style] =
                cell->reached > reached[cell->style] ? cell->reached : reached[cell->style];
        }
    }
    for (sow.style_index = 0; (size_t)sow.style_index < style_count; sow.style_index++) {
        sow.style = &soil->cells->styles->of_layer[layer].items[sow.style_index];
        for (sow.tier_index = 0; sow.tier_index < reached[sow.style_index]; sow.tier_index++) {
            sow.tier = &sow.style->tiers.items[sow.tier_index];
            if (sow.tier->quality <= soil->quality) {
                sow_tier(grow, &sow);
            }
        }
    }
}

static void sow_layers(void *context) {
    growing *grow = context;
    grow->graph_runs = 0;
    for (uint32_t layers = grow->layers; layers;) {
        const int layer = ink_take_bit(&layers);
        const ink_cell *own = ink_cells_find(grow->bed.soil->cells, grow->bed.key, layer);
        if (own) {
            sow_layer(grow, layer, own);
        }
    }
}

void ink_grow_prefetch(const ink_soil *soil, const ink_key *keys, size_t count) {
    for (size_t index = 0; index < count; index++) {
        ink_table_prefetch(&soil->canvas->bricks, keys[index]);
    }
    for (size_t index = 0; index < count; index++) {
        const ink_brick *brick = ink_canvas_find(soil->canvas, keys[index]);
        for (uint32_t layers = brick ? brick->layers & soil->cells->styles->styled : 0; layers;) {
            ink_table_prefetch(&soil->cells->table,
                               ink_key_with(keys[index], ink_take_bit(&layers)));
        }
    }
}

/* What is needed once its faces have been found, which takes about as long as fetching this. */
static void prefetch_around(const ink_soil *soil, ink_key key) {
    for (int around = 0; around < 9; around++) {
        ink_table_prefetch(&soil->canvas->bricks,
                           ink_key_step(key, around % 3 - 1, around / 3 - 1, 0));
    }
}

/* False if nothing can grow there. */
static bool begin(growing *grow, const ink_soil *soil, ink_key key, ink_crop *crop) {
    const ink_styles *styles = soil->cells->styles;
    const ink_brick *brick = ink_canvas_find(soil->canvas, key);
    grow->crop = crop;
    grow->order = NULL;
    grow->only_placed = false;
    grow->layers = brick ? brick->layers & styles->styled : 0;
    grow->graph_runs = 0;
    ink_bed_init(&grow->bed, soil, key, grow->layers & styles->graphed ? UINT32_MAX : grow->layers);
    const uint32_t flags = grow->bed.berthed ? grow->bed.berthed->flags : 0;
    if (ink_key_is_berthed(key) &&
        (!flags || (flags & (INK_SURFACE_MOVABLE | INK_SURFACE_SCATTER)) == INK_SURFACE_MOVABLE)) {
        crop->barren = brick != NULL;
        return false;
    }
    return grow->layers != 0;
}

static void sow_recent(growing *grow) {
    for (uint32_t layers = grow->bed.soil->recent->table.count > 0 ? grow->layers : 0; layers;) {
        ink_sow_recent(&grow->bed, grow->crop, ink_take_bit(&layers));
    }
    grow->crop->candidates = grow->bed.candidates;
}

void ink_grow_recent(const ink_soil *soil, ink_key key, ink_crop *crop) {
    growing grow;
    if (begin(&grow, soil, key, crop)) {
        sow_recent(&grow);
    }
}

/* Lists for the shaders what they could not decide, and takes from the crop all that they place. */
static void hand_to_shaders(const ink_soil *soil, ink_crop *crop, ink_order *order) {
    const size_t count = crop->ends[INK_STORE_INSTANCES];
    for (const ink_instance *one = crop->sorted; one < crop->sorted + count; one++) {
        if (ink_lots_place(soil->lots, one->variety) &&
            (crop->listed ||
             ink_styles_tier(soil->cells->styles, one->layer, one->style, one->tier)->fallback)) {
            ink_order_list(order, one);
        }
    }
    ink_crop_trim(crop, ink_lots_keep(soil->lots, order, crop->sorted, count));
}

void ink_grow_cell(const ink_soil *soil, ink_key key, ink_crop *crop, ink_order *order) {
    growing grow;
    if (begin(&grow, soil, key, crop)) {
        grow.order = order;
        crop->listed = order && (grow.bed.berthed || ink_table_find(soil->harvest_counts, key) ||
                                 ink_cell_is_banned(soil, key));
        prefetch_around(soil, key);
        ink_bed_visit(&grow.bed, sow_layers, &grow);
        sow_recent(&grow);
        crop->listed = crop->listed || grow.bed.crowded;
        crop->barren = !grow.bed.has_faces;
        crop->graph_runs = grow.graph_runs;
    }
    ink_crop_sort(crop, soil, key);
    if (order) {
        hand_to_shaders(soil, crop, order);
    }
}

/* Repeats of an id come from one candidate, so the candidates can be taken a few at a time. */
void ink_grow_lot(const ink_soil *soil, ink_key key, ink_instance_visitor visitor, void *context) {
    enum { ROOM = 128 };
    ink_instance instances[2][ROOM];
    ink_crop_entry entries[2 * ROOM];
    ink_crop crop = {
        .found = instances[0], .sorted = instances[1], .entries = entries, .capacity = ROOM};
    growing grow;
    bool more = begin(&grow, soil, key, &crop);
    grow.only_placed = true;
    for (uint32_t first = 0, width = INK_CANDIDATES; more;) {
        crop.count = 0;
        grow.bed.window[0] = first;
        grow.bed.window[1] = first + width;
        ink_bed_visit(&grow.bed, sow_layers, &grow);
        if (crop.count > ROOM && width > 1) {
            width /= 2;
            continue;
        }
        crop.count = crop.count < ROOM ? crop.count : ROOM;
        ink_crop_sort(&crop, soil, key);
        for (size_t index = 0; index < crop.ends[INK_STORE_INSTANCES]; index++) {
            visitor(context, &crop.sorted[index]);
        }
        first += width;
        width *= crop.count < ROOM / 4 ? 2 : 1;
        more = first * INK_RANK_ONE < grow.bed.most_quota;
    }
}

/* Gives the room that the cell needs. If that is more than it was given, nothing is found. */
static size_t grow_one(const ink_soil *soil, ink_memory *memory, ink_key key, size_t room,
                       ink_instance *wanted) {
    const size_t bytes = 2 * room * (sizeof(ink_instance) + sizeof(ink_crop_entry));
    ink_instance *block = ink_allocate(memory, bytes);
    if (!block) {
        return 0;
    }
    ink_crop crop = {.found = block,
                     .sorted = block + room,
                     .entries = (ink_crop_entry *)(block + 2 * room),
                     .capacity = room};
    ink_grow_cell(soil, key, &crop, NULL);
    const ink_instance *found =
        ink_instances_find(crop.sorted, crop.ends[INK_STORE_INSTANCES], wanted->id);
    *wanted = found ? *found : *wanted;
    ink_release(memory, block, bytes);
    return crop.count;
}

bool ink_grow_locally_banned(const ink_soil *soil, ink_memory *memory, ink_instance_id id,
                             ink_instance *instance) {
    enum { FIRST_ROOM = 128 };
    ink_key key;
    if (!ink_instance_id_cell(id, &key) || ink_key_facing(key) == INK_TILE_FACING ||
        !ink_cell_is_banned(soil, key)) {
        return false;
    }
    const ink_outlines no_bans = {0};
    ink_soil unbanned = *soil;
    unbanned.bans = &no_bans;
    *instance = (ink_instance){.id = id, .variety = INK_NONE};
    const size_t needed = grow_one(&unbanned, memory, key, FIRST_ROOM, instance);
    if (needed > FIRST_ROOM) {
        (void)grow_one(&unbanned, memory, key, needed, instance);
    }
    return instance->variety != INK_NONE && !instance->rides &&
           !ink_shared_bans_hide(soil->bans, instance, 0, soil->surfaces->space->up_axis);
}
