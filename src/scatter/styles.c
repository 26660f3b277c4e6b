/* Checks and copies styles. */
#include "scatter/styles.h"

#include "base/desc.h"
#include "base/hash.h"
#include "paint/canvas.h"

enum { MAX_PER_CELL = 1 << 15, MAX_TIER_MESHES = 256 };

static int32_t number_mesh(ink_styles *styles, const char *name) {
    for (size_t mesh = 0; mesh < styles->meshes.count; mesh++) {
        if (strcmp(styles->meshes.items[mesh].name, name) == 0) {
            return (int32_t)mesh;
        }
    }
    char *copy = INK_RESERVE(styles->memory, &styles->meshes, 1)
                     ? ink_copy_text(styles->memory, name)
                     : NULL;
    if (!copy) {
        return INK_NONE;
    }
    styles->meshes.items[styles->meshes.count].name = copy;
    return (int32_t)styles->meshes.count++;
}

static ink_status add_choices(ink_styles *styles, ink_tier *tier, const ink_tier_desc *desc,
                              ink_error *error) {
    if (desc->mesh_count > MAX_TIER_MESHES) {
        return INK_FAIL(error, INK_ERROR_LIMIT, "a tier can have at most %d meshes",
                        MAX_TIER_MESHES);
    }
    if (!INK_RESERVE(styles->memory, &tier->choices, desc->mesh_count)) {
        return INK_FAIL_MEMORY(error);
    }
    double sums[MAX_TIER_MESHES] = {0};
    double total = 0;
    for (uint32_t index = 0; index < desc->mesh_count; index++) {
        ink_tier_mesh mesh;
        INK_TRY(ink_section_read(INK_SECTION_TIER_MESH, &mesh, desc->meshes, index, error));
        INK_TRY(ink_name_check(mesh.mesh, "mesh", error));
        if (mesh.weight == 0) {
            continue;
        }
        const int32_t number = number_mesh(styles, mesh.mesh);
        if (number == INK_NONE) {
            return INK_FAIL_MEMORY(error);
        }
        total += mesh.weight;
        sums[tier->choices.count] = total;
        tier->choices.items[tier->choices.count++] =
            (ink_choice){number, 0, {mesh.scale[0], mesh.scale[1]}};
    }
    if (desc->mesh_count > 0 && total == 0) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "every mesh has a weight of 0");
    }
    for (size_t index = 0; index < tier->choices.count; index++) {
        tier->choices.items[index].last_draw = (uint32_t)(sums[index] / total * UINT32_MAX);
    }
    return INK_OK;
}

/* Rounded down, so that hits that add up to a threshold reach it in spite of their own rounding. */
static uint8_t threshold(double intensity) {
    return (uint8_t)ink_clamp(intensity * INK_FULL + 1e-3, 1, INK_FULL);
}

static ink_status add_tier(ink_styles *styles, ink_style *style, uint64_t style_seed,
                           const ink_style_desc *desc, ink_error *error) {
    const uint32_t index = (uint32_t)style->tiers.count;
    ink_tier_desc given;
    INK_TRY(ink_section_read(INK_SECTION_TIER, &given, desc->tiers, index, error));
    ink_tier *tier = &style->tiers.items[style->tiers.count++];
    *tier = (ink_tier){
        .seed = given.name ? ink_hash_text(given.name, style_seed) : ink_mix(style_seed, index),
        .per_cell = given.density * styles->cell_area,
        .enter = threshold(given.min_intensity),
        .exit = threshold((double)given.min_intensity - desc->exit_margin),
    };
    if (tier->per_cell > MAX_PER_CELL) {
        return INK_FAIL(error, INK_ERROR_LIMIT, "density can be at most %g at this voxel_size",
                        MAX_PER_CELL / styles->cell_area);
    }
    for (const ink_tier *below = style->tiers.items; below < tier; below++) {
        if (below->enter > tier->enter) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT,
                            "min_intensity is less than the tier before: tiers must ascend");
        }
        if (below->seed == tier->seed) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT, "another tier has the same name");
        }
    }
    return add_choices(styles, tier, &given, error);
}

static ink_status add_style(ink_styles *styles, int layer, const ink_layer_desc *desc,
                            uint32_t index, ink_error *error) {
    ink_style_desc given;
    INK_TRY(ink_section_read(INK_SECTION_STYLE, &given, desc->styles, index, error));
    INK_TRY(ink_name_check(given.name, "a style's name", error));
    if (ink_styles_find(styles, layer, given.name) != INK_NONE) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "two styles are named \"%s\"", given.name);
    }
    if (given.tier_count > INK_MAX_TIERS) {
        return INK_FAIL(error, INK_ERROR_LIMIT, "style \"%s\" can have at most %d tiers",
                        given.name, INK_MAX_TIERS);
    }
    ink_style *style = &styles->of_layer[layer].items[styles->of_layer[layer].count++];
    *style = (ink_style){.name = ink_copy_text(styles->memory, given.name),
                         .name_hash = ink_hash_text(given.name, ink_hash_text(desc->name, 0))};
    if (!style->name || !INK_RESERVE(styles->memory, &style->tiers, given.tier_count)) {
        return INK_FAIL_MEMORY(error);
    }
    for (uint32_t tier = 0; tier < given.tier_count; tier++) {
        const ink_status status =
            add_tier(styles, style, ink_mix(style->name_hash, styles->seed), &given, error);
        if (status != INK_OK) {
            ink_describe_context(error, "style \"%s\", tier %u", given.name, tier);
            return status;
        }
    }
    return INK_OK;
}

static ink_status add_all(ink_styles *styles, int layer, const ink_layer_desc *desc,
                          ink_error *error) {
    if (desc->style_count > INK_MAX_STYLES) {
        return INK_FAIL(error, INK_ERROR_LIMIT, "a layer can have at most %d styles",
                        INK_MAX_STYLES);
    }
    if (!INK_RESERVE(styles->memory, &styles->of_layer[layer], desc->style_count)) {
        return INK_FAIL_MEMORY(error);
    }
    for (uint32_t index = 0; index < desc->style_count; index++) {
        INK_TRY(add_style(styles, layer, desc, index, error));
    }
    styles->defaults[layer] = ink_styles_find(styles, layer, desc->default_style);
    if (desc->default_style && styles->defaults[layer] == INK_NONE) {
        return INK_FAIL(error, INK_ERROR_UNKNOWN, "default_style \"%s\" is not one of its styles",
                        desc->default_style);
    }
    return INK_OK;
}

static void free_layer(ink_styles *styles, int layer) {
    for (size_t index = 0; index < styles->of_layer[layer].count; index++) {
        ink_style *style = &styles->of_layer[layer].items[index];
        for (size_t tier = 0; tier < style->tiers.count; tier++) {
            INK_FREE(styles->memory, &style->tiers.items[tier].choices);
        }
        INK_FREE(styles->memory, &style->tiers);
        ink_release_text(styles->memory, style->name);
    }
    INK_FREE(styles->memory, &styles->of_layer[layer]);
}

static void keep_meshes(ink_styles *styles, size_t count) {
    while (styles->meshes.count > count) {
        ink_release_text(styles->memory, styles->meshes.items[--styles->meshes.count].name);
    }
}

ink_status ink_styles_add(ink_styles *styles, int layer, const ink_layer_desc *desc,
                          ink_error *error) {
    const size_t mesh_count = styles->meshes.count;
    const ink_status status = add_all(styles, layer, desc, error);
    if (status != INK_OK) {
        free_layer(styles, layer);
        keep_meshes(styles, mesh_count);
    } else if (desc->style_count > 0) {
        styles->styled |= 1U << layer;
    }
    return status;
}

void ink_styles_free(ink_styles *styles) {
    for (int layer = 0; layer < INK_MAX_LAYERS; layer++) {
        free_layer(styles, layer);
    }
    keep_meshes(styles, 0);
    INK_FREE(styles->memory, &styles->meshes);
}

int32_t ink_styles_find(const ink_styles *styles, int layer, const char *name) {
    for (size_t index = 0; name && index < styles->of_layer[layer].count; index++) {
        if (strcmp(styles->of_layer[layer].items[index].name, name) == 0) {
            return (int32_t)index;
        }
    }
    return INK_NONE;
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
