/* Grows each tier that a cell, or a neighbour of another style, has reached. */
#include "scatter/grow.h"

#include "scatter/sowing.h"
#include "scatter/spacing.h"

/* Whether a point's rank is below its share of the quota. A value of 255 counts as 256/256. */
static bool has_enough_paint(const ink_site_point *point) {
    const uint32_t share = point->value + (point->value >> 7);
    return point->rank < (point->quota >> 8) * share + ((point->quota & 0xFF) * share >> 8);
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
    const uint64_t names = ink_mix_cell(tier->source.seed, sow->bed->key);
    while (alive) {
        const ink_root root = ink_sowing_root(sow, &points[ink_take_wide_bit(&alive)], names);
        (void)ink_sowing_plant(sow, &tier->choices, &root);
    }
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

static void sow_tier(ink_sowing *sow) {
    const ink_tier *tier = sow->tier;
    const ink_cell *own = sow->around[1][1];
    if (tier->graph.nodes.count > 0) {
        ink_graph_run(sow);
    } else if (tier->choices.count > 0) {
        ink_bed_sow(sow->bed, &tier->source, plant_by_paint, sow);
    }
    if (own->style == sow->style_index && (tier->cell_events || tier->promote_effect != INK_NONE ||
                                           tier->demote_effect != INK_NONE)) {
        ink_source probes = tier->source;
        probes.per_cell = ink_bed_voxels(sow->bed);
        ink_bed_sow(sow->bed, &probes, mark_strongest, sow);
    }
}

typedef struct growing {
    ink_bed bed;
    ink_crop *crop;
    uint32_t layers;
    uint32_t graph_runs; /* on one lot of faces */
} growing;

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
                grow->graph_runs += sow.tier->graph.nodes.count > 0;
                sow_tier(&sow);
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

/* What is needed once its faces have been found, which takes about as long as fetching this. */
static void prefetch_cell(const ink_soil *soil, ink_key key, uint32_t layers) {
    while (layers) {
        ink_table_prefetch(&soil->cells->table, ink_key_with(key, ink_take_bit(&layers)));
    }
    for (int around = 0; around < 9; around++) {
        ink_table_prefetch(&soil->canvas->bricks,
                           ink_key_step(key, around % 3 - 1, around / 3 - 1, 0));
    }
}

void ink_grow_cell(const ink_soil *soil, ink_key key, bool only_recent, ink_crop *crop) {
    const ink_styles *styles = soil->cells->styles;
    const ink_brick *brick = ink_canvas_find(soil->canvas, key);
    growing grow;
    grow.crop = crop;
    grow.layers = brick ? brick->layers & styles->styled : 0;
    grow.graph_runs = 0;
    ink_bed_init(&grow.bed, soil, key, grow.layers & styles->graphed ? UINT32_MAX : grow.layers);
    const uint32_t flags = grow.bed.berthed ? grow.bed.berthed->flags : 0;
    if (ink_key_is_berthed(key) &&
        (!flags || (flags & (INK_SURFACE_MOVABLE | INK_SURFACE_SCATTER)) == INK_SURFACE_MOVABLE)) {
        crop->barren = brick != NULL;
        return;
    }
    if (grow.layers && !only_recent) {
        prefetch_cell(soil, key, grow.layers);
        ink_bed_visit(&grow.bed, sow_layers, &grow);
        crop->barren = !grow.bed.has_faces;
    }
    for (uint32_t layers = soil->recent->table.count > 0 ? grow.layers : 0; layers;) {
        ink_sow_recent(&grow.bed, crop, ink_take_bit(&layers));
    }
    crop->graph_runs = grow.graph_runs;
    crop->candidates = grow.bed.candidates;
}
