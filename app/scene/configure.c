/* Gives a scene a configuration: with a new world, or by reloading it into the one that it has. */
#include "scene/parts.h"

#include "builtin/builtin.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_LAYER_COUNT = 4 };

/* A configuration that has been read, with all that it names loaded. */
typedef struct candidate {
    ink_config config;
    scene_assets assets;
    char *path;

    /* What the world is given: the same, but for the usual layers and the settings that stay. */
    ink_config effective;
    ink_settings settings;
    ink_layer_desc usual_layers[USUAL_LAYER_COUNT];
    ink_look usual_looks[USUAL_LAYER_COUNT];
    const char *usual_places[USUAL_LAYER_COUNT];
} candidate;

static const struct {
    const char *name;
    const char *color;
} USUAL[USUAL_LAYER_COUNT] = {
    {"red", "#ff2a4d"}, {"blue", "#1f62ff"}, {"green", "#1cc452"}, {"yellow", "#ffc814"}};

bool scene_is_usual_layer(const char *name) {
    bool found = false;
    for (size_t index = 0; index < USUAL_LAYER_COUNT; index++) {
        found |= strcmp(USUAL[index].name, name) == 0;
    }
    return found;
}

static void use_usual_layers(candidate *next, const char *place) {
    const ink_field *color = ink_config_find_field(INK_SECTION_LOOK, "color");
    for (size_t index = 0; index < USUAL_LAYER_COUNT; index++) {
        ink_look *look = &next->usual_looks[index];
        ink_look_init(look, sizeof *look);
        ink_config_set_field(color, USUAL[index].color, look, NULL);
        ink_layer_desc *layer = &next->usual_layers[index];
        ink_layer_desc_init(layer, sizeof *layer);
        layer->name = USUAL[index].name;
        layer->blend = INK_BLEND_COVER;
        layer->look = look;
        next->usual_places[index] = place;
    }
    next->effective.layers = next->usual_layers;
    next->effective.layer_places = next->usual_places;
    next->effective.layer_count = USUAL_LAYER_COUNT;
}

/* Saving a file to try a colour must not undo the quality that was chosen in the viewer. */
static void keep_unchanged_settings(const scene *stage, ink_settings *settings) {
    const ink_settings live = scene_settings(stage);
    const ink_field *field = NULL;
    for (uint32_t index = 0; (field = ink_field_get(INK_SECTION_SETTINGS, index)); index++) {
        if (ink_config_fields_equal(field, settings, stage->config.settings)) {
            memcpy((char *)settings + field->offset, (const char *)&live + field->offset,
                   sizeof(uint32_t)); /* the size of every setting */
        }
    }
}

/* `text` is NULL to read the file. Discard the candidate also when this fails. */
static ink_status prepare(scene *stage, const char *text, const char *path, candidate *next,
                          ink_error *error) {
    const ink_config_options options = builtin_config_options();
    ink_config *config = &next->config;
    const ink_status status =
        text != NULL ? ink_config_parse(text, strlen(text), path, &options, config, error)
                     : ink_config_load(path, &options, config, error);
    if (status != INK_OK) {
        return status;
    }
    if (text == NULL && (next->path = strdup(path)) == NULL) {
        return app_out_of_memory(error);
    }
    config->world->parallel_for = scene_parallel_for;
    config->world->parallel_user = stage;
    config->world->log = scene_log;
    next->effective = *config;
    if (config->layer_count == 0) {
        use_usual_layers(next, path);
    }
    if (stage->world != NULL) {
        next->settings = *config->settings;
        next->effective.settings = &next->settings;
        keep_unchanged_settings(stage, &next->settings);
    }
    return scene_assets_load(&next->assets, config, &stage->assets, error);
}

static void discard(candidate *next) {
    scene_assets_free(&next->assets);
    ink_config_free(&next->config);
    free(next->path);
}

/* Leaves the scene's old configuration in the candidate. */
static void adopt(scene *stage, candidate *next) {
    const candidate old = {
        .config = stage->config, .assets = stage->assets, .path = stage->config_path};
    stage->config = next->config;
    stage->assets = next->assets;
    stage->config_path = next->path;
    stage->config_revision++;
    *next = old;
    scene_give_mesh_bounds(stage);
}

static void replace_world(scene *stage, ink_world *world) {
    if (stage->listener.world_closing != NULL) {
        stage->listener.world_closing(stage->listener.user);
    }
    ink_world_destroy(stage->world);
    scene_forget_stamps(stage);
    scene_forget_sentries(stage, true);
    scene_clear_events(stage);
    free(stage->wilds);
    stage->wilds = NULL;
    free(stage->meadow);
    stage->meadow = NULL;
    stage->most_cpu_quality = INK_QUALITY_CINEMATIC;
    stage->world = world;
    stage->revision++;
    stage->world_revision++;
}

/* Bans and harvests need no surface, and nor does a file that was opened. */
static ink_status carry_state(ink_world *from, ink_world *to, ink_error *error) {
    if (from == NULL || ink_world_hash(from) == 0) {
        return INK_OK;
    }
    ink_bytes snapshot;
    ink_read_report report = {0};
    ink_status status = ink_snapshot_write(from, NULL, 0, &snapshot, error);
    if (status == INK_OK) {
        status = ink_snapshot_read(to, &snapshot, 1, NULL, &report, sizeof report, error);
    }
    ink_stats stats;
    ink_world_stats_get(from, &stats, sizeof stats);
    if (status == INK_ERROR_ARGUMENT && stats.cells == 0) {
        return INK_OK; /* the new world has another grid */
    }
    if (status == INK_OK && report.message[0] != '\0') {
        scene_log(NULL, INK_LOG_WARNING, report.message);
    }
    return status;
}

static ink_status configure(scene *stage, const char *text, const char *path, ink_error *error) {
    if (stage->net != NULL) {
        return app_fail(error, INK_ERROR_ARGUMENT,
                        "a configuration must come before serving or joining");
    }
    if (stage->tape != NULL) {
        return app_fail(error, INK_ERROR_ARGUMENT,
                        "a configuration must come before recording, or after its last frame");
    }
    if (stage->object_count > 0) {
        return app_fail(error, INK_ERROR_ARGUMENT,
                        "a configuration must come before any surface, and \"%.80s\" came first; "
                        "\"reload\" changes it later",
                        stage->objects[0].name);
    }
    candidate next = {0};
    ink_world *world = NULL;
    ink_status status = prepare(stage, text, path, &next, error);
    if (status == INK_OK) {
        status =
            ink_config_create_world(&next.effective, ink_model_stamp_loader, NULL, &world, error);
    }
    if (status == INK_OK) {
        status = ink_world_set_simd(world, stage->simd, error);
    }
    if (status == INK_OK) {
        status = ink_gpu_serve(world, stage->serving, error);
    }
    if (status == INK_OK) {
        status = carry_state(stage->world, world, error);
    }
    if (status == INK_OK) {
        replace_world(stage, world);
        adopt(stage, &next);
    } else {
        ink_world_destroy(world);
    }
    discard(&next);
    return status;
}

ink_status scene_configure(scene *stage, const char *path, ink_error *error) {
    return configure(stage, builtin_config(path), path, error);
}

ink_status scene_configure_text(scene *stage, const char *text, const char *name,
                                ink_error *error) {
    return configure(stage, text, name, error);
}

ink_status scene_reload(scene *stage, const char *path, ink_error *error) {
    path = path != NULL ? path : stage->config_path;
    if (path == NULL) {
        return app_fail(error, INK_ERROR_ARGUMENT,
                        "the configuration came from no file: name one to reload");
    }
    candidate next = {0};
    ink_status status = prepare(stage, builtin_config(path), path, &next, error);
    if (status == INK_OK) {
        scene_drain_events(stage);
        status =
            ink_config_apply(&next.effective, ink_model_stamp_loader, NULL, stage->world, error);
    }
    if (status == INK_OK) {
        scene_assets_inherit(&next.assets, &stage->assets);
        adopt(stage, &next);
    }
    discard(&next);
    return status;
}
