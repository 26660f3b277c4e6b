/* The public calls about layers, their styles, filters and stamps. */
#include "world/argument.h"

static bool has_layer(const ink_world *world, int32_t layer) {
    return ink_check_layer(world, layer, NULL) == INK_OK;
}

int32_t ink_layer_count(const ink_world *world) {
    return world ? world->layers.count : 0;
}

int32_t ink_layer_find(const ink_world *world, const char *name) {
    for (int32_t layer = 0; name && layer < ink_layer_count(world); layer++) {
        if (strcmp(world->layers.names[layer], name) == 0) {
            return layer;
        }
    }
    return INK_NONE;
}

const char *ink_layer_name(const ink_world *world, int32_t layer) {
    return has_layer(world, layer) ? world->layers.names[layer] : NULL;
}

int32_t ink_layer_blend(const ink_world *world, int32_t layer) {
    return has_layer(world, layer) ? world->layers.blends[layer] : INK_NONE;
}

int32_t ink_team_layer(const ink_world *world, int32_t team) {
    bool any_named = false;
    for (int32_t layer = 0; team >= 0 && layer < ink_layer_count(world); layer++) {
        if (world->layers.teams[layer] == team) {
            return layer;
        }
        any_named = any_named || world->layers.teams[layer] != INK_NONE;
    }
    return !any_named && has_layer(world, team) ? team : INK_NONE;
}

ink_status ink_layer_get_look(const ink_world *world, int32_t layer, ink_look *look,
                              ink_error *error) {
    INK_TRY(ink_check_layer(world, layer, error));
    return ink_desc_write(look, &world->layers.looks[layer], sizeof(ink_look), error);
}

ink_status ink_layer_set_look(ink_world *world, int32_t layer, const ink_look *look,
                              ink_error *error) {
    INK_TRY(ink_check_layer(world, layer, error));
    ink_look checked;
    INK_TRY(ink_section_read(INK_SECTION_LOOK, &checked, look, 0, error));
    world->layers.looks[layer] = checked;
    return INK_OK;
}

ink_status ink_layer_get_brush(const ink_world *world, int32_t layer, ink_brush *brush,
                               ink_error *error) {
    INK_TRY(ink_check_layer(world, layer, error));
    return ink_desc_write(brush, &world->layers.brushes[layer], sizeof(ink_brush), error);
}

ink_status ink_layer_set_brush(ink_world *world, int32_t layer, const ink_brush *brush,
                               ink_error *error) {
    INK_TRY(ink_check_layer(world, layer, error));
    ink_brush checked;
    INK_TRY(ink_brush_read(&world->stamps, brush, &checked, error));
    world->layers.brushes[layer] = checked;
    return INK_OK;
}

static ink_status replace_rule(ink_world *world, ink_rule *rule, const ink_filter *given,
                               ink_error *error) {
    ink_filter filter;
    INK_TRY(ink_check_filter(given, &filter, error));
    ink_rule unused = *rule;
    if (!ink_rule_make(rule, &world->memory, &filter) ||
        !ink_state_reserve_refilter(&world->state)) {
        ink_rule_free(rule, &world->memory);
        *rule = unused;
        return INK_FAIL_MEMORY(error);
    }
    ink_rule_free(&unused, &world->memory);
    ink_state_refilter(&world->state);
    return INK_OK;
}

ink_status ink_layer_set_filter(ink_world *world, int32_t layer, const ink_filter *filter,
                                ink_error *error) {
    INK_TRY(ink_check_layer(world, layer, error));
    return replace_rule(world, &world->layers.rules[layer], filter, error);
}

ink_status ink_world_set_filter(ink_world *world, const ink_filter *filter, ink_error *error) {
    INK_REQUIRE(world, error);
    return replace_rule(world, &world->layers.world_rule, filter, error);
}

const char *ink_refusal_name(ink_refusal refusal) {
    static const char *const names[] = {"none",   "missed", "allow_tags", "deny_tags", "slope",
                                        "team",   "class",  "custom",     "layer",     "paged_out",
                                        "radius", "rate",   "permission", "invalid"};
    return refusal >= 0 && (size_t)refusal < INK_COUNT_OF(names) ? names[refusal] : "unknown";
}

int32_t ink_style_find(const ink_world *world, int32_t layer, const char *name) {
    return has_layer(world, layer) ? ink_styles_find(&world->styles, layer, name) : INK_NONE;
}

int32_t ink_style_default(const ink_world *world, int32_t layer) {
    return has_layer(world, layer) ? world->styles.defaults[layer] : INK_NONE;
}

const char *ink_style_name(const ink_world *world, int32_t layer, int32_t style) {
    const bool known = has_layer(world, layer) && style >= 0 &&
                       (size_t)style < world->styles.of_layer[layer].count;
    return known ? world->styles.of_layer[layer].items[style].name : NULL;
}

const char *ink_mesh_name(const ink_world *world, int32_t mesh) {
    return world ? ink_name_text(&world->catalog.meshes, mesh) : NULL;
}

const char *ink_asset_name(const ink_world *world, int32_t asset) {
    return world ? ink_name_text(&world->catalog.assets, asset) : NULL;
}

ink_status ink_stamp_add(ink_world *world, const uint8_t *pixels, uint32_t width, uint32_t height,
                         int32_t *stamp, ink_error *error) {
    INK_REQUIRE(world, error);
    INK_REQUIRE(pixels, error);
    if (width == 0 || height == 0 || width > INK_MAX_STAMP_SIDE || height > INK_MAX_STAMP_SIDE) {
        return INK_FAIL(error, INK_ERROR_LIMIT,
                        "a stamp has from 1 to %d pixels a side, not %u x %u", INK_MAX_STAMP_SIDE,
                        width, height);
    }
    const int32_t number = ink_stamps_add(&world->stamps, &world->memory, pixels, width, height);
    if (number == INK_NONE) {
        return INK_FAIL_MEMORY(error);
    }
    if (stamp) {
        *stamp = number;
    }
    return INK_OK;
}
