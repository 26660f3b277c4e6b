/* Reads a layer's styles, with their tiers and meshes. */
#include "reader.h"

#include <string.h>

/* A lone name is short for {mesh: NAME}. */
static bool read_mesh(config_reader *reader, const config_entry *entry, ink_tier_mesh *mesh) {
    ink_tier_mesh_init(mesh, sizeof *mesh);
    if (config_text(entry->value) != NULL) {
        const ink_field *field = ink_config_find_field(INK_SECTION_TIER_MESH, "mesh");
        return config_read_field(reader, field, entry, mesh) && config_add_mesh(reader, entry);
    }
    config_schema schema = {.section = INK_SECTION_TIER_MESH, .desc = mesh, .required = "mesh"};
    config_entry name = config_lookup(reader, entry->value, schema.required);
    return config_read_mapping(reader, entry, &schema) && config_add_mesh(reader, &name);
}

static bool read_meshes(config_reader *reader, const config_entry *entry, void *desc) {
    ink_tier_desc *tier = desc;
    ink_tier_mesh *meshes = config_begin_list(reader, entry, UINT32_MAX, sizeof *meshes);
    tier->meshes = meshes;
    while (meshes != NULL && tier->mesh_count < config_element_count(entry->value)) {
        config_entry element = config_element(reader, entry, tier->mesh_count);
        if (!read_mesh(reader, &element, &meshes[tier->mesh_count++])) {
            return false;
        }
    }
    return meshes != NULL;
}

static bool read_tiers(config_reader *reader, const config_entry *entry, void *desc) {
    static const config_part parts[] = {{"meshes", read_meshes}, {0}};
    ink_style_desc *style = desc;
    ink_tier_desc *tiers = config_begin_list(reader, entry, INK_MAX_TIERS, sizeof *tiers);
    style->tiers = tiers;
    while (tiers != NULL && style->tier_count < config_element_count(entry->value)) {
        config_entry element = config_element(reader, entry, style->tier_count);
        ink_tier_desc *tier = &tiers[style->tier_count++];
        ink_tier_desc_init(tier, sizeof *tier);
        config_schema schema = {INK_SECTION_TIER, tier, NULL, parts, "meshes"};
        if (!config_read_mapping(reader, &element, &schema)) {
            return false;
        }
        if (tier > tiers && tier->min_intensity < tier[-1].min_intensity) {
            config_entry level = config_lookup(reader, element.value, "min_intensity");
            return config_fail(reader, &level, "tiers must ascend, and %g follows %g",
                               tier->min_intensity, tier[-1].min_intensity);
        }
    }
    return tiers != NULL;
}

static bool refuse_name(config_reader *reader, const config_entry *entry, void *desc) {
    (void)desc;
    return config_fail(reader, entry, "a style is named by its key under \"styles\"");
}

static bool read_style(config_reader *reader, const config_entry *entry, ink_style_desc *style) {
    static const config_part parts[] = {{"tiers", read_tiers}, {"name", refuse_name}, {0}};
    ink_style_desc_init(style, sizeof *style);
    style->name = config_keep(reader, "%s", entry->key);
    config_schema schema = {INK_SECTION_STYLE, style, NULL, parts, "tiers"};
    return style->name != NULL && config_read_mapping(reader, entry, &schema);
}

bool config_read_styles(config_reader *reader, const config_entry *entry, void *desc) {
    ink_layer_desc *layer = desc;
    size_t count = config_pair_count(entry->value);
    if (entry->value->type != YAML_MAPPING_NODE && !config_is_blank(entry->value)) {
        return config_fail(reader, entry, "expected each style's name as a key, with no \"- \"");
    }
    ink_style_desc *styles = config_allocate(reader, count, sizeof *styles);
    layer->styles = styles;
    for (size_t index = 0; styles != NULL && index < count; index++) {
        config_entry pair = config_pair(reader, entry->value, index);
        if (strcmp(pair.key, CONFIG_MERGE_KEY) == 0) {
            continue;
        }
        if (layer->style_count == INK_MAX_STYLES) {
            return config_fail(reader, &pair, "styles are past the limit of %d", INK_MAX_STYLES);
        }
        if (!read_style(reader, &pair, &styles[layer->style_count++])) {
            return false;
        }
    }
    return styles != NULL;
}
