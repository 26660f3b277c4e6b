/* The public calls that add layers and define them anew. */
#include "world/argument.h"

/* A layer's description with its parts checked, and none of them NULL. */
typedef struct checked_layer {
    ink_layer_desc desc;
    ink_look look;
    ink_brush brush;
    ink_filter filter;
    ink_spread_desc spread;
} checked_layer;

static ink_status check_parts(const ink_world *world, checked_layer *layer, ink_error *error) {
    ink_layer_desc *desc = &layer->desc;
    ink_look_init(&layer->look, sizeof layer->look);
    ink_brush_init(&layer->brush, sizeof layer->brush);
    layer->spread = (ink_spread_desc){0};
    INK_TRY(desc->look ? ink_section_read(INK_SECTION_LOOK, &layer->look, desc->look, 0, error)
                       : INK_OK);
    INK_TRY(desc->brush ? ink_brush_read(&world->stamps, desc->brush, &layer->brush, error)
                        : INK_OK);
    INK_TRY(desc->spread
                ? ink_section_read(INK_SECTION_SPREAD, &layer->spread, desc->spread, 0, error)
                : INK_OK);
    INK_TRY(ink_check_filter(desc->filter, &layer->filter, error));
    desc->look = &layer->look;
    desc->brush = &layer->brush;
    desc->filter = &layer->filter;
    desc->spread = &layer->spread;
    return INK_OK;
}

/* Adds a layer to both, or to neither. */
static ink_status append(ink_world *world, ink_layers *layers, ink_styles *styles,
                         const ink_layer_desc *desc, ink_names known, ink_error *error) {
    checked_layer layer = {.desc = *desc};
    ink_status status = check_parts(world, &layer, error);
    if (status == INK_OK && !ink_layers_add(layers, &world->memory, &layer.desc)) {
        status = INK_FAIL_MEMORY(error);
    } else if (status == INK_OK) {
        status = ink_styles_add(styles, layers->count - 1, &layer.desc,
                                &(ink_style_scope){known, &world->stamps}, error);
        if (status != INK_OK) {
            ink_layers_remove_last(layers, &world->memory);
        }
    }
    if (status != INK_OK) {
        ink_describe_context(error, "layer \"%s\"", desc->name);
    }
    return status;
}

static ink_status read_layer(ink_layer_desc *copy, const ink_layer_desc *descs, uint32_t index,
                             ink_error *error) {
    INK_TRY(ink_section_read(INK_SECTION_LAYER, copy, descs, index, error));
    return ink_name_check(copy->name, "a layer's name", error);
}

static ink_status refuse_twin(const char *name, ink_error *error) {
    return INK_FAIL(error, INK_ERROR_ARGUMENT, "two layers are named \"%s\"", name);
}

static ink_status refuse_excess(ink_error *error) {
    return INK_FAIL(error, INK_ERROR_LIMIT, "a world can have at most %d layers", INK_MAX_LAYERS);
}

ink_status ink_layer_add(ink_world *world, const ink_layer_desc *desc, int32_t *layer,
                         ink_error *error) {
    INK_REQUIRE(world, error);
    ink_layer_desc given;
    INK_TRY(read_layer(&given, desc, 0, error));
    INK_TRY(ink_layer_find(world, given.name) != INK_NONE ? refuse_twin(given.name, error)
                                                          : INK_OK);
    INK_TRY(world->layers.count == INK_MAX_LAYERS ? refuse_excess(error) : INK_OK);
    if (!ink_state_reserve_refilter(&world->state)) {
        return INK_FAIL_MEMORY(error);
    }
    INK_TRY(append(world, &world->layers, &world->styles, &given, (ink_names){0}, error));
    ink_state_refilter(&world->state);
    if (layer) {
        *layer = world->layers.count - 1;
    }
    return INK_OK;
}

/* The layers that a world is to have, by number. */
typedef struct definition {
    ink_layer_desc descs[INK_MAX_LAYERS];
    const char *names[INK_MAX_LAYERS];
    int32_t indices[INK_MAX_LAYERS]; /* among those that were given, or INK_NONE if left out */
    uint32_t count;
    ink_layers layers;
    ink_styles styles;
    ink_tiling_change *tiling; /* NULL if the tile layers stay */
    int32_t first_tile_culprit;
} definition;

static void list_present(const ink_world *world, definition *made) {
    const ink_layers *layers = &world->layers;
    for (made->count = 0; made->count < (uint32_t)layers->count; made->count++) {
        const uint32_t layer = made->count;
        made->names[layer] = layers->names[layer];
        made->indices[layer] = INK_NONE;
        made->descs[layer] =
            (ink_layer_desc){.blend = layers->blends[layer],
                             .name = layers->names[layer],
                             .subtract_rate = (float)layers->subtract_rates[layer] / 256,
                             .team = INK_NONE,
                             .rival_group = layers->rival_groups[layer],
                             .look = &layers->looks[layer],
                             .brush = &layers->brushes[layer],
                             .local = ink_layer_is_local(layers, (int)layer),
                             .flush_rate = layers->flush_rates[layer]};
    }
}

static ink_status list_given(definition *made, const ink_layer_desc *descs, int32_t index,
                             ink_error *error) {
    ink_layer_desc desc;
    INK_TRY(read_layer(&desc, descs, (uint32_t)index, error));
    uint32_t layer = 0;
    while (layer < made->count && strcmp(made->names[layer], desc.name) != 0) {
        layer++;
    }
    INK_TRY(layer == INK_MAX_LAYERS ? refuse_excess(error) : INK_OK);
    INK_TRY(layer < made->count && made->indices[layer] != INK_NONE ? refuse_twin(desc.name, error)
                                                                    : INK_OK);
    if (layer < made->count && !made->descs[layer].local != !desc.local) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "layer \"%s\": local cannot change once a layer exists", desc.name);
    }
    made->count += layer == made->count;
    made->descs[layer] = desc;
    made->names[layer] = desc.name;
    made->indices[layer] = index;
    return INK_OK;
}

static ink_status build(ink_world *world, definition *made, const ink_filter *given,
                        int32_t *culprit, ink_error *error) {
    for (uint32_t layer = 0; layer < made->count; layer++) {
        *culprit = made->indices[layer];
        INK_TRY(append(world, &made->layers, &made->styles, &made->descs[layer],
                       (ink_names){made->names, made->count}, error));
    }
    *culprit = INK_NONE;
    ink_filter filter;
    INK_TRY(ink_check_filter(given, &filter, error));
    const ink_status tiled =
        made->tiling ? ink_world_prepare_tiling(world, &made->layers, made->tiling, culprit, error)
                     : INK_OK;
    *culprit += *culprit == INK_NONE ? 0 : made->first_tile_culprit;
    INK_TRY(tiled);
    const bool roomy = ink_rule_make(&made->layers.world_rule, &world->memory, &filter) &&
                       ink_events_reserve(&world->events, 1) &&
                       ink_state_reserve_refilter(&world->state) &&
                       ink_state_restyle(&world->state, &made->styles);
    return roomy ? INK_OK : INK_FAIL_MEMORY(error);
}

/* Leaves the world's old layers and styles in the definition. */
static void exchange(ink_world *world, definition *made) {
    for (int layer = 0; layer < world->layers.count; layer++) {
        if (made->indices[layer] == INK_NONE) {
            const ink_rule open = made->layers.rules[layer];
            made->layers.rules[layer] = world->layers.rules[layer];
            world->layers.rules[layer] = open;
        }
    }
    const ink_layers layers = world->layers;
    const ink_styles styles = world->styles;
    world->layers = made->layers;
    world->styles = made->styles;
    made->layers = layers;
    made->styles = styles;
    if (world->client) {
        ink_client_restyle(world->client, &made->styles, &world->styles);
    }
    ink_state_refilter(&world->state);
    ink_world_announce_rules(world);
    if (layers.count > 0) {
        ink_world_clean_up_builds(world);
    }
}

static ink_status define(ink_world *world, const ink_layer_desc *layers, uint32_t count,
                         const ink_filter *filter, ink_tiling_change *tiling, int32_t *culprit,
                         ink_error *error) {
    int32_t unwanted = 0;
    culprit = culprit ? culprit : &unwanted;
    *culprit = INK_NONE;
    INK_REQUIRE(world, error);
    definition made = {.styles = {.catalog = &world->catalog,
                                  .seed = world->styles.seed,
                                  .voxel_size = world->styles.voxel_size},
                       .tiling = tiling,
                       .first_tile_culprit = (int32_t)count};
    list_present(world, &made);
    for (*culprit = 0; (uint32_t)*culprit < count; ++*culprit) {
        INK_TRY(list_given(&made, layers, *culprit, error));
    }
    *culprit = INK_NONE;
    if (world->client && !ink_client_roll_back(world->client)) {
        return INK_FAIL_MEMORY(error);
    }
    ink_world_bound_events(world);
    const ink_catalog before = world->catalog;
    const ink_status status = build(world, &made, filter, culprit, error);
    if (status == INK_OK) {
        exchange(world, &made);
    }
    if (tiling) {
        ink_world_finish_tiling(world, tiling, status);
    }
    if (status != INK_OK) {
        ink_catalog_revert(&world->catalog, &before);
    }
    ink_styles_free(&made.styles);
    ink_layers_free(&made.layers, &world->memory);
    if (world->client) {
        ink_client_predict_again(world->client);
    }
    return status;
}

ink_status ink_layers_define(ink_world *world, const ink_layer_desc *layers, uint32_t count,
                             const ink_filter *filter, int32_t *culprit, ink_error *error) {
    return define(world, layers, count, filter, NULL, culprit, error);
}

ink_status ink_layers_define_with_tiles(ink_world *world, const ink_layer_desc *layers,
                                        uint32_t count, const ink_filter *filter,
                                        const ink_tile_layer_desc *tile_layers, uint32_t tile_count,
                                        int32_t *culprit, ink_error *error) {
    ink_tiling_change tiling = {.descs = tile_layers, .count = tile_count};
    return define(world, layers, count, filter, &tiling, culprit, error);
}
