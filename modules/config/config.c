/* Loads a configuration from a file or from text, and makes a world from it. */
#include "reader.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 20 };

static ink_status finish(config_reader *reader, bool succeeded, ink_error *error) {
    if (succeeded) {
        return INK_OK;
    }
    ink_config_free(reader->config);
    if (error != NULL) {
        *error = reader->error;
    }
    return reader->error.status;
}

ink_status ink_config_parse(const char *text, size_t length, const char *path,
                            const ink_config_options *options, ink_config *config,
                            ink_error *error) {
    *config = (ink_config){0};
    config_reader reader = {.path = path, .config = config};
    if (options != NULL) {
        reader.options = *options;
    }
    if (length > LARGEST_FILE) {
        return finish(&reader, config_fail(&reader, NULL, "the file is past the limit of 1 MiB"),
                      error);
    }
    bool succeeded = config_load_document(&reader, text, length) && config_read_root(&reader);
    yaml_document_delete(&reader.document);
    return finish(&reader, succeeded, error);
}

ink_status ink_config_load(const char *path, const ink_config_options *options, ink_config *config,
                           ink_error *error) {
    *config = (ink_config){0};
    char *text = malloc(LARGEST_FILE + 1);
    FILE *file = text != NULL ? fopen(path, "rb") : NULL;
    size_t length = file != NULL ? fread(text, 1, LARGEST_FILE + 1, file) : 0;
    ink_status status = INK_OK;
    if (file == NULL || ferror(file)) {
        config_reader reader = {.path = path, .config = config};
        status = finish(&reader, config_fail(&reader, NULL, "%s", strerror(errno)), error);
    } else {
        status = ink_config_parse(text, length, path, options, config, error);
    }
    if (file != NULL) {
        fclose(file);
    }
    free(text);
    return status;
}

static ink_status blame(const char *place, const ink_error *fault, ink_error *error) {
    if (error != NULL) {
        int room = (int)(sizeof error->message - sizeof ": " - strlen(place));
        snprintf(error->message, sizeof error->message, "%s: %.*s", place, room, fault->message);
        error->status = fault->status;
    }
    return fault->status;
}

static ink_status fill_world(const ink_config *config, ink_stamp_loader load_stamp,
                             ink_world *world, ink_error *error) {
    ink_error fault = {INK_ERROR_UNSUPPORTED, "this host cannot load stamps"};
    int32_t number = 0;
    for (uint32_t index = 0; index < config->stamps.count; index++) {
        const ink_config_file *file = &config->stamps.files[index];
        if (load_stamp == NULL || load_stamp(world, file->path, &number, &fault) != INK_OK) {
            return blame(file->place, &fault, error);
        }
    }
    for (uint32_t index = 0; index < config->layer_count; index++) {
        if (ink_layer_add(world, &config->layers[index], NULL, &fault) != INK_OK) {
            return blame(config->layer_places[index], &fault, error);
        }
    }
    return INK_OK;
}

ink_status ink_config_create_world(const ink_config *config, ink_stamp_loader load_stamp,
                                   ink_world **world, ink_error *error) {
    ink_world *created = NULL;
    ink_status status = ink_world_create(&config->world, &created, error);
    if (status != INK_OK) {
        return status;
    }
    status = fill_world(config, load_stamp, created, error);
    if (status != INK_OK) {
        ink_world_destroy(created);
        return status;
    }
    *world = created;
    return INK_OK;
}
