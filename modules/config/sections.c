/* Reads the top level of a configuration, and its layers. */
#include "reader.h"

#include <string.h>

static bool read_filter(config_reader *reader, const config_entry *entry,
                        const ink_filter **result) {
    ink_filter *filter = config_allocate(reader, 1, sizeof *filter);
    if (filter == NULL) {
        return false;
    }
    ink_filter_init(filter, sizeof *filter);
    *result = filter;
    config_schema schema = {.section = INK_SECTION_FILTER, .desc = filter};
    if (!config_read_mapping(reader, entry, &schema)) {
        return false;
    }
    return filter->min_slope <= filter->max_slope ||
           config_fail(reader, entry, "min_slope is above max_slope");
}

static bool read_world_filter(config_reader *reader, const config_entry *entry, void *desc) {
    return read_filter(reader, entry, &((ink_world_desc *)desc)->filter);
}

static bool read_layer_filter(config_reader *reader, const config_entry *entry, void *desc) {
    return read_filter(reader, entry, &((ink_layer_desc *)desc)->filter);
}

static bool read_brush(config_reader *reader, const config_entry *entry, void *desc) {
    ink_brush *brush = config_allocate(reader, 1, sizeof *brush);
    if (brush == NULL) {
        return false;
    }
    ink_brush_init(brush, sizeof *brush);
    ((ink_layer_desc *)desc)->brush = brush;
    config_schema schema = {.section = INK_SECTION_BRUSH, .desc = brush};
    return config_read_mapping(reader, entry, &schema);
}

static bool check_default_style(config_reader *reader, const yaml_node_t *mapping,
                                const ink_layer_desc *layer) {
    if (layer->default_style == NULL) {
        return true;
    }
    ink_spelling spelling = {.typed = layer->default_style};
    for (uint32_t index = 0; index < layer->style_count; index++) {
        if (strcmp(layer->styles[index].name, layer->default_style) == 0) {
            return true;
        }
        ink_spelling_offer(&spelling, layer->styles[index].name);
    }
    config_entry entry = config_lookup(reader, mapping, "default_style");
    if (spelling.nearest != NULL) {
        return config_fail(reader, &entry, "unknown style \"%.40s\"; did you mean \"%s\"?",
                           layer->default_style, spelling.nearest);
    }
    return config_fail(reader, &entry, "the layer has no style \"%.40s\"", layer->default_style);
}

static bool read_layer(config_reader *reader, const config_entry *entry, ink_layer_desc *layer) {
    static const config_part parts[] = {
        {"brush", read_brush}, {"filter", read_layer_filter}, {"styles", config_read_styles}, {0}};
    ink_look *look = config_allocate(reader, 1, sizeof *look);
    if (look == NULL) {
        return false;
    }
    ink_layer_desc_init(layer, sizeof *layer);
    ink_look_init(look, sizeof *look);
    layer->look = look;
    config_schema schema = {INK_SECTION_LAYER, layer, look, parts, "name"};
    if (!config_read_mapping(reader, entry, &schema)) {
        return false;
    }
    for (const ink_layer_desc *other = reader->config->layers; other < layer; other++) {
        if (strcmp(other->name, layer->name) == 0) {
            config_entry name = config_lookup(reader, entry->value, "name");
            return config_fail(reader, &name, "an earlier layer is \"%.40s\" too", layer->name);
        }
    }
    return check_default_style(reader, entry->value, layer);
}

static bool read_layers(config_reader *reader, const config_entry *entry, void *desc) {
    (void)desc;
    ink_config *config = reader->config;
    size_t count = config_element_count(entry->value);
    config->layers = config_begin_list(reader, entry, INK_MAX_LAYERS, sizeof *config->layers);
    config->layer_places = config_allocate(reader, count, sizeof *config->layer_places);
    if (config->layers == NULL || config->layer_places == NULL) {
        return false;
    }
    for (size_t index = 0; index < count; index++) {
        config_entry element = config_element(reader, entry, index);
        config->layer_places[index] = config_place(reader, &(config_entry){.line = element.line});
        if (config->layer_places[index] == NULL ||
            !read_layer(reader, &element, &config->layers[index])) {
            return false;
        }
        config->layer_count++;
    }
    return true;
}

static bool skip_tiles(config_reader *reader, const config_entry *entry, void *desc) {
    (void)desc;
    const char *place = config_place(reader, entry);
    const char *warning =
        place != NULL ? config_keep(reader, "%s: tile layers are not grown in this version", place)
                      : NULL;
    if (warning != NULL && reader->options.log != NULL) {
        reader->options.log(reader->options.log_user, INK_LOG_WARNING, warning);
    }
    return warning != NULL;
}

static bool check_frame(config_reader *reader, const yaml_node_t *root) {
    const ink_world_desc *world = &reader->config->world;
    ink_world_desc usual;
    ink_world_desc_init(&usual, sizeof usual);
    const char *key = world->units_per_meter != usual.units_per_meter ? "units_per_meter"
                      : world->up_axis != usual.up_axis               ? "up_axis"
                      : world->handedness != usual.handedness         ? "handedness"
                      : world->winding != usual.winding               ? "winding"
                                                                      : NULL;
    if (key == NULL) {
        return true;
    }
    config_entry entry = config_lookup(reader, root, key);
    return config_fail(reader, &entry,
                       "this program is always in metres, +Y up, right-handed and "
                       "counter-clockwise; the key is for games that link the library");
}

bool config_read_root(config_reader *reader) {
    static const config_part parts[] = {
        {"filter", read_world_filter}, {"layers", read_layers}, {"tiles", skip_tiles}, {0}};
    const yaml_node_t *node = yaml_document_get_root_node(&reader->document);
    config_entry root = {NULL, node->start_mark.line + 1, node};
    ink_world_desc *world = &reader->config->world;
    ink_world_desc_init(world, sizeof *world);
    ink_settings_init(&reader->config->settings, sizeof reader->config->settings);
    config_schema schema = {.section = INK_SECTION_WORLD, .desc = world, .parts = parts};
    return config_read_mapping(reader, &root, &schema) &&
           (!reader->options.fixed_frame || check_frame(reader, node));
}
