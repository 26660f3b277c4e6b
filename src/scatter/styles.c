/* Checks and copies styles. */
#include "scatter/styles.h"

#include "base/desc.h"
#include "base/hash.h"
#include "paint/canvas.h"
#include "scatter/order.h"

/* Where a tier is being added. */
typedef struct placing {
    ink_styles *styles;
    const ink_style_scope *scope;
    ink_error *error;
    int32_t layer, style;
} placing;

/* Rounded down, so that hits that add up to a threshold reach it in spite of their own rounding. */
static uint8_t threshold(double intensity) {
    return (uint8_t)ink_clamp(intensity * INK_FULL + 1e-3, 1, INK_FULL);
}

static int32_t first_variety(const ink_tier *tier) {
    const ink_choices *choices = &tier->choices;
    for (size_t node = 0; choices->count == 0 && node < tier->graph.nodes.count; node++) {
        choices = &tier->graph.nodes.items[node].choices;
    }
    return choices->count > 0 ? choices->items->variety : INK_NONE;
}

static ink_status add_growth(const placing *place, ink_tier *tier, int32_t index,
                             const ink_tier_desc *desc) {
    ink_catalog *catalog = place->styles->catalog;
    ink_variety_entry variety = {.layer = place->layer,
                                 .style = place->style,
                                 .tier = index,
                                 .tile_layer = INK_NONE,
                                 INK_DRAWN_AS(desc)};
    INK_TRY(ink_choices_make(&tier->choices, catalog, &variety, desc->meshes, desc->mesh_count,
                             place->error));
    if (desc->graph) {
        const ink_graph_host host = {catalog,
                                     &variety,
                                     &tier->source,
                                     place->scope->layers,
                                     place->styles->voxel_size,
                                     desc->mesh_count > 0};
        INK_TRY(ink_graph_make(&tier->graph, desc->graph, &host, place->error));
    }
    tier->variety = first_variety(tier);
    tier->fallback = ink_tier_fallback(tier);
    if (desc->instant == 0) {
        return INK_OK;
    }
    if (desc->mesh_count == 0) {
        return INK_FAIL(place->error, INK_ERROR_ARGUMENT, "instant needs meshes to spawn");
    }
    variety.instant = 1;
    return ink_choices_make(&tier->instant_choices, catalog, &variety, desc->meshes,
                            desc->mesh_count, place->error);
}

static ink_status check_tier(const ink_style *style, const ink_tier *tier, ink_error *error) {
    if (tier->source.min_slope > tier->source.max_slope) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "min_slope is more than max_slope");
    }
    for (const ink_tier *below = style->tiers.items; below < tier; below++) {
        if (below->enter > tier->enter) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT,
                            "min_intensity is less than the tier before: tiers must ascend");
        }
        if (below->source.seed == tier->source.seed) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT, "another tier has the same name");
        }
    }
    return INK_OK;
}

/* With no name, a tier is known by how many unnamed ones are below it, so that adding a named tier
 * anywhere changes no id. */
static uint64_t seed_of(const ink_styles *styles, const ink_style *style, const char *name) {
    const uint64_t seed = ink_mix(style->name_hash, styles->seed);
    uint64_t unnamed = 0;
    for (size_t below = 0; below < style->tiers.count; below++) {
        unnamed += style->tiers.items[below].source.seed == ink_mix(seed, unnamed);
    }
    return name ? ink_hash_text(name, seed) : ink_mix(seed, unnamed);
}

static ink_status add_tier(const placing *place, ink_style *style, const ink_style_desc *desc) {
    ink_styles *styles = place->styles;
    ink_error *error = place->error;
    const uint32_t index = (uint32_t)style->tiers.count;
    ink_tier_desc given;
    INK_TRY(ink_section_read(INK_SECTION_TIER, &given, desc->tiers, index, error));
    ink_tier *tier = &style->tiers.items[index];
    *tier = (ink_tier){
        .source = {seed_of(styles, style, given.name), 0, place->layer, given.min_slope,
                   given.max_slope},
        .enter = threshold(given.min_intensity),
        .exit = threshold((double)given.min_intensity - desc->exit_margin),
        .replaces = given.replace,
        .cell_events = given.cell_events,
        .has_brush = given.brush != NULL,
        .quality = given.quality,
        .instant = given.instant,
        .instant_limit = given.instant_limit,
        .decal_scale = {given.decal_scale[0], given.decal_scale[1]},
    };
    style->tiers.count++;
    INK_TRY(check_tier(style, tier, error));
    INK_TRY(ink_source_set_density(&tier->source, given.density, styles->voxel_size, error));
    INK_TRY(ink_spacing_read(given.spacing, styles->voxel_size, "spacing", &tier->spacing, error));
    INK_TRY(given.brush ? ink_brush_read(place->scope->stamps, given.brush, &tier->brush, error)
                        : INK_OK);
    INK_TRY(ink_asset_read(styles->catalog, given.promote_effect, &tier->promote_effect, error));
    INK_TRY(ink_asset_read(styles->catalog, given.demote_effect, &tier->demote_effect, error));
    INK_TRY(ink_asset_read(styles->catalog, given.decal, &tier->decal, error));
    INK_TRY(add_growth(place, tier, (int32_t)index, &given));
    style->remembers =
        style->remembers || given.instant > 0 || given.decal || tier->graph.reads_splats;
    styles->graphed |= (uint32_t)(given.graph != NULL) << place->layer;
    return INK_OK;
}

static ink_status add_style(const placing *place, const ink_layer_desc *desc) {
    ink_styles *styles = place->styles;
    ink_memory *memory = styles->catalog->memory;
    ink_error *error = place->error;
    ink_style_desc given;
    INK_TRY(ink_section_read(INK_SECTION_STYLE, &given, desc->styles, (size_t)place->style, error));
    INK_TRY(ink_name_check(given.name, "a style's name", error));
    if (ink_styles_find(styles, place->layer, given.name) != INK_NONE) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "two styles are named \"%s\"", given.name);
    }
    if (given.tier_count > INK_MAX_TIERS) {
        return INK_FAIL(error, INK_ERROR_LIMIT, "style \"%s\" can have at most %d tiers",
                        given.name, INK_MAX_TIERS);
    }
    ink_style *style =
        &styles->of_layer[place->layer].items[styles->of_layer[place->layer].count++];
    *style = (ink_style){.name = ink_copy_text(memory, given.name),
                         .name_hash = ink_hash_text(given.name, ink_hash_text(desc->name, 0))};
    if (!style->name || !INK_RESERVE(memory, &style->tiers, given.tier_count)) {
        return INK_FAIL_MEMORY(error);
    }
    for (uint32_t tier = 0; tier < given.tier_count; tier++) {
        const ink_status status = add_tier(place, style, &given);
        if (status != INK_OK) {
            ink_describe_context(error, "style \"%s\", tier %u", given.name, tier);
            return status;
        }
    }
    return INK_OK;
}

static ink_status add_all(placing *place, const ink_layer_desc *desc) {
    ink_styles *styles = place->styles;
    if (desc->style_count > INK_MAX_STYLES) {
        return INK_FAIL(place->error, INK_ERROR_LIMIT, "a layer can have at most %d styles",
                        INK_MAX_STYLES);
    }
    if (!INK_RESERVE(styles->catalog->memory, &styles->of_layer[place->layer], desc->style_count)) {
        return INK_FAIL_MEMORY(place->error);
    }
    for (; (uint32_t)place->style < desc->style_count; place->style++) {
        INK_TRY(add_style(place, desc));
    }
    styles->defaults[place->layer] = ink_styles_find(styles, place->layer, desc->default_style);
    if (desc->default_style && styles->defaults[place->layer] == INK_NONE) {
        return INK_FAIL(place->error, INK_ERROR_UNKNOWN,
                        "default_style \"%s\" is not one of its styles", desc->default_style);
    }
    return INK_OK;
}

static void free_layer(ink_styles *styles, int layer) {
    ink_memory *memory = styles->catalog->memory;
    for (size_t index = 0; index < styles->of_layer[layer].count; index++) {
        ink_style *style = &styles->of_layer[layer].items[index];
        for (size_t tier = 0; tier < style->tiers.count; tier++) {
            INK_FREE(memory, &style->tiers.items[tier].choices);
            INK_FREE(memory, &style->tiers.items[tier].instant_choices);
            ink_graph_free(&style->tiers.items[tier].graph, memory);
        }
        INK_FREE(memory, &style->tiers);
        ink_release_text(memory, style->name);
    }
    INK_FREE(memory, &styles->of_layer[layer]);
    styles->graphed &= ~(1U << layer);
}

ink_status ink_styles_add(ink_styles *styles, int layer, const ink_layer_desc *desc,
                          const ink_style_scope *scope, ink_error *error) {
    const ink_catalog before = *styles->catalog;
    placing place = {styles, scope, error, layer, 0};
    const ink_status status = add_all(&place, desc);
    if (status != INK_OK) {
        free_layer(styles, layer);
        ink_catalog_revert(styles->catalog, &before);
    } else if (desc->style_count > 0) {
        styles->styled |= 1U << layer;
    }
    return status;
}

void ink_styles_free(ink_styles *styles) {
    for (int layer = 0; layer < INK_MAX_LAYERS; layer++) {
        free_layer(styles, layer);
    }
}

int32_t ink_styles_find(const ink_styles *styles, int layer, const char *name) {
    for (size_t index = 0; name && index < styles->of_layer[layer].count; index++) {
        if (strcmp(styles->of_layer[layer].items[index].name, name) == 0) {
            return (int32_t)index;
        }
    }
    return INK_NONE;
}

const ink_tier *ink_styles_tier(const ink_styles *styles, int layer, int style, int tier) {
    const ink_style *ladder = (size_t)style < styles->of_layer[layer].count
                                  ? &styles->of_layer[layer].items[style]
                                  : NULL;
    return ladder && (size_t)tier < ladder->tiers.count ? &ladder->tiers.items[tier] : NULL;
}

static double spacing_of(const ink_tier *tier) {
    double widest = tier->spacing;
    for (size_t node = 0; node < tier->graph.nodes.count; node++) {
        widest = ink_max(widest, tier->graph.nodes.items[node].distance);
    }
    return widest;
}

uint32_t ink_style_top_name(const ink_style *style, uint32_t reached) {
    const bool topped = reached > 0 && reached <= style->tiers.count;
    return topped ? (uint32_t)style->tiers.items[reached - 1].source.seed : 0;
}

uint32_t ink_style_carry_over(const ink_style *fresh, uint32_t top_name, uint32_t reached) {
    for (uint32_t tier = 0; tier < fresh->tiers.count; tier++) {
        if (ink_style_top_name(fresh, tier + 1) == top_name) {
            return tier + 1;
        }
    }
    return reached - (reached > 0);
}

double ink_styles_widest_spacing(const ink_styles *styles) {
    double widest = 0;
    for (uint32_t layers = styles->styled; layers;) {
        const int layer = ink_take_bit(&layers);
        for (size_t style = 0; style < styles->of_layer[layer].count; style++) {
            const ink_style *ladder = &styles->of_layer[layer].items[style];
            for (size_t tier = 0; tier < ladder->tiers.count; tier++) {
                widest = ink_max(widest, spacing_of(&ladder->tiers.items[tier]));
            }
        }
    }
    return widest;
}

int ink_style_climb(const ink_style *style, int reached, uint8_t intensity) {
    while (reached > 0 && intensity < style->tiers.items[reached - 1].exit) {
        reached--;
    }
    while ((size_t)reached < style->tiers.count && intensity >= style->tiers.items[reached].enter) {
        reached++;
    }
    return reached;
}
