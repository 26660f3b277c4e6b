/* Gives a configuration to a world, new or live. */
#include "reader.h"

#include <stdio.h>
#include <string.h>

static ink_status blame(const char *place, const ink_error *fault, ink_error *error) {
    if (error != NULL) {
        int room = (int)(sizeof error->message - sizeof ": " - strlen(place));
        snprintf(error->message, sizeof error->message, "%s: %.*s", place, room, fault->message);
        error->status = fault->status;
    }
    return fault->status;
}

/* A copy of the layers, in which brushes have the world's numbers for their stamps. */
typedef struct renumbering {
    config_reader reader; /* for its storage, and to note that memory ran out */
    const int32_t *stamps;
} renumbering;

static void *copy_of(renumbering *work, const void *items, size_t count, size_t size) {
    void *copy = items != NULL ? ink_config_allocate(&work->reader, count, size) : NULL;
    return copy != NULL ? memcpy(copy, items, count * size) : NULL;
}

static const ink_brush *renumber_brush(renumbering *work, const ink_brush *brush) {
    ink_brush *copy = copy_of(work, brush, 1, sizeof *brush);
    if (copy != NULL && copy->stamp != INK_NONE) {
        copy->stamp = work->stamps[copy->stamp];
    }
    return copy;
}

static void renumber_layer(renumbering *work, ink_layer_desc *layer) {
    ink_style_desc *styles = copy_of(work, layer->styles, layer->style_count, sizeof *styles);
    layer->styles = styles;
    layer->brush = renumber_brush(work, layer->brush);
    for (uint32_t index = 0; styles != NULL && index < layer->style_count; index++) {
        ink_style_desc *style = &styles[index];
        ink_tier_desc *tiers = copy_of(work, style->tiers, style->tier_count, sizeof *tiers);
        style->tiers = tiers;
        for (uint32_t tier = 0; tiers != NULL && tier < style->tier_count; tier++) {
            tiers[tier].brush = renumber_brush(work, tiers[tier].brush);
        }
    }
}

static bool lists_layer(const ink_config *config, const char *name) {
    for (uint32_t index = 0; index < config->layer_count; index++) {
        if (strcmp(config->layers[index].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A layer that is left out keeps its look, but the textures are numbered anew. */
static void drop_stale_textures(const ink_config *config, ink_world *world) {
    for (int32_t layer = 0; layer < ink_layer_count(world); layer++) {
        ink_look look;
        ink_look_init(&look, sizeof look);
        if (!lists_layer(config, ink_layer_name(world, layer)) &&
            ink_layer_get_look(world, layer, &look, NULL) == INK_OK && look.texture != INK_NONE) {
            look.texture = INK_NONE;
            ink_layer_set_look(world, layer, &look, NULL);
        }
    }
}

static const char *place_of(const ink_config *config, int32_t culprit) {
    if (culprit == INK_NONE) {
        return config->place;
    }
    const uint32_t index = (uint32_t)culprit;
    return index < config->layer_count ? config->layer_places[index]
                                       : config->tile_layer_places[index - config->layer_count];
}

static ink_status define_layers(renumbering *work, const ink_config *config,
                                ink_stamp_loader load_stamp, void *user, ink_world *world,
                                ink_error *error) {
    ink_error fault = {INK_ERROR_UNSUPPORTED, "this host cannot load stamps"};
    int32_t *stamps = ink_config_allocate(&work->reader, config->stamps.count, sizeof *stamps);
    for (uint32_t index = 0; stamps != NULL && index < config->stamps.count; index++) {
        const ink_config_file *file = &config->stamps.files[index];
        if (load_stamp == NULL ||
            load_stamp(user, world, file->path, &stamps[index], &fault) != INK_OK) {
            return blame(file->place, &fault, error);
        }
    }
    work->stamps = stamps;
    ink_layer_desc *layers = copy_of(work, config->layers, config->layer_count, sizeof *layers);
    for (uint32_t index = 0; stamps != NULL && layers != NULL && index < config->layer_count;
         index++) {
        renumber_layer(work, &layers[index]);
    }
    if (work->reader.error.status != INK_OK) {
        return blame(config->place, &(ink_error){INK_ERROR_MEMORY, "out of memory"}, error);
    }
    int32_t culprit = INK_NONE;
    if (ink_layers_define_with_tiles(world, layers, config->layer_count, config->world->filter,
                                     config->tile_layers, config->tile_layer_count, &culprit,
                                     &fault) != INK_OK) {
        return blame(place_of(config, culprit), &fault, error);
    }
    drop_stale_textures(config, world);
    return ink_terrain_set(world, config->terrain, error);
}

static ink_status refuse_other_world(const ink_config *config, const ink_world *world,
                                     ink_error *error) {
    ink_world_desc live;
    ink_world_desc_init(&live, sizeof live);
    const ink_status status = ink_world_get_desc(world, &live, error);
    const ink_field *field = NULL;
    for (uint32_t index = 0; status == INK_OK && (field = ink_field_get(INK_SECTION_WORLD, index));
         index++) {
        if (!ink_config_fields_equal(field, &live, config->world)) {
            const ink_error fault = {INK_ERROR_ARGUMENT,
                                     "it cannot change while the world is running"};
            return blame(config->world_places[index], &fault, error);
        }
    }
    return status;
}

static ink_status refuse_arguments(ink_error *error) {
    if (error != NULL) {
        *error =
            (ink_error){INK_ERROR_ARGUMENT, "the configuration is NULL or empty, or world is NULL"};
    }
    return INK_ERROR_ARGUMENT;
}

ink_status ink_config_apply(const ink_config *config, ink_stamp_loader load_stamp, void *user,
                            ink_world *world, ink_error *error) {
    if (config == NULL || config->world == NULL || world == NULL) {
        return refuse_arguments(error);
    }
    ink_settings before;
    ink_settings_init(&before, sizeof before);
    ink_settings_get(world, &before, NULL);
    ink_status status = refuse_other_world(config, world, error);
    status = status == INK_OK ? ink_settings_set(world, config->settings, error) : status;
    if (status != INK_OK) {
        return status;
    }
    ink_config scratch = {0};
    renumbering work = {.reader = {.path = "", .config = &scratch}};
    status = define_layers(&work, config, load_stamp, user, world, error);
    ink_config_free(&scratch);
    if (status != INK_OK) {
        ink_settings_set(world, &before, NULL);
    }
    return status;
}

ink_status ink_config_create_world(const ink_config *config, ink_stamp_loader load_stamp,
                                   void *user, ink_world **world, ink_error *error) {
    if (config == NULL || config->world == NULL || world == NULL) {
        return refuse_arguments(error);
    }
    ink_world *created = NULL;
    ink_status status = ink_world_create(config->world, &created, error);
    status = status == INK_OK ? ink_config_apply(config, load_stamp, user, created, error) : status;
    if (status != INK_OK) {
        ink_world_destroy(created);
        return status;
    }
    *world = created;
    return INK_OK;
}
