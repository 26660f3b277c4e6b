/* Replaces a scene's world with one made from a configuration. */
#include "scene/parts.h"

#include "builtin/builtin.h"

#include <string.h>

static const struct {
    const char *name;
    const char *color;
} usual_layers[] = {
    {"red", "#ff2a4d"}, {"blue", "#1f62ff"}, {"green", "#1cc452"}, {"yellow", "#ffc814"}};

static ink_status add_usual_layers(ink_world *world, ink_error *error) {
    const ink_field *color = ink_config_find_field(INK_SECTION_LOOK, "color");
    ink_status status = INK_OK;
    for (size_t index = 0; index < sizeof usual_layers / sizeof *usual_layers && status == INK_OK;
         index++) {
        ink_look look;
        ink_look_init(&look, sizeof look);
        ink_layer_desc layer;
        ink_layer_desc_init(&layer, sizeof layer);
        layer.name = usual_layers[index].name;
        layer.blend = INK_BLEND_COVER;
        layer.look = &look;
        status = ink_config_set_field(color, usual_layers[index].color, &look, error);
        if (status == INK_OK) {
            status = ink_layer_add(world, &layer, NULL, error);
        }
    }
    return status;
}

static ink_status build_world(scene *stage, ink_config *config, ink_world **world,
                              ink_error *error) {
    config->world.parallel_for = scene_parallel_for;
    config->world.parallel_user = stage;
    config->world.log = scene_log;
    ink_status status = ink_config_create_world(config, ink_stamp_load, world, error);
    if (status == INK_OK && config->layer_count == 0) {
        status = add_usual_layers(*world, error);
    }
    return status == INK_OK ? ink_world_set_simd(*world, stage->simd, error) : status;
}

/* Takes over the configuration, also when it fails. */
static ink_status adopt(scene *stage, ink_config *config, ink_error *error) {
    ink_world *world = NULL;
    scene_assets assets = {0};
    ink_status status = build_world(stage, config, &world, error);
    if (status == INK_OK) {
        status = scene_assets_load(&assets, config, world, error);
    }
    if (status != INK_OK) {
        scene_assets_free(&assets);
        ink_world_destroy(world);
        ink_config_free(config);
        return status;
    }
    if (stage->listener.world_closing != NULL) {
        stage->listener.world_closing(stage->listener.user);
    }
    ink_world_destroy(stage->world);
    scene_assets_free(&stage->assets);
    ink_config_free(&stage->config);
    scene_clear_events(stage);
    stage->world = world;
    stage->assets = assets;
    stage->config = *config;
    stage->revision++;
    stage->world_revision++;
    return INK_OK;
}

/* `text` is NULL to read the file. */
static ink_status configure(scene *stage, const char *text, const char *path, ink_error *error) {
    if (stage->object_count > 0) {
        return scene_fail(error, INK_ERROR_ARGUMENT,
                          "a configuration must come before any surface, and \"%.80s\" came first",
                          stage->objects[0].name);
    }
    ink_config_options options = {
        .builtin_meshes = builtin_mesh_names(), .fixed_frame = true, .log = scene_log};
    ink_config config;
    ink_status status = text != NULL
                            ? ink_config_parse(text, strlen(text), path, &options, &config, error)
                            : ink_config_load(path, &options, &config, error);
    return status == INK_OK ? adopt(stage, &config, error) : status;
}

ink_status scene_configure(scene *stage, const char *path, ink_error *error) {
    return configure(stage, NULL, path, error);
}

ink_status scene_configure_text(scene *stage, const char *text, const char *name,
                                ink_error *error) {
    return configure(stage, text, name, error);
}
