/* Loads the textures, meshes and stamps that a scene's layers use. */
#include "scene/parts.h"

#include <stdlib.h>
#include <string.h>

static ink_status blame(const ink_config_file *file, const ink_error *fault, ink_error *error) {
    return scene_fail(error, fault->status, "%s: %s", file->place, fault->message);
}

static ink_status load_meshes(scene_assets *assets, const ink_config_files *files,
                              const ink_world *world, ink_error *error) {
    uint32_t count = 0;
    while (ink_mesh_name(world, (int32_t)count) != NULL) {
        count++;
    }
    assets->meshes = calloc(count + 1, sizeof *assets->meshes);
    if (assets->meshes == NULL) {
        return scene_out_of_memory(error);
    }
    assets->mesh_count = count;
    for (uint32_t mesh = 0; mesh < count; mesh++) {
        for (uint32_t index = 0; index < files->count; index++) {
            const ink_config_file *file = &files->files[index];
            ink_error fault;
            if (strcmp(file->name, ink_mesh_name(world, (int32_t)mesh)) == 0 &&
                ink_model_load(file->path, &assets->meshes[mesh], &fault) != INK_OK) {
                return blame(file, &fault, error);
            }
        }
        if (assets->meshes[mesh].warning != NULL) {
            scene_log(NULL, INK_LOG_WARNING, assets->meshes[mesh].warning);
        }
    }
    return INK_OK;
}

static ink_status load_textures(scene_assets *assets, const ink_config_files *files,
                                ink_error *error) {
    assets->textures = calloc(files->count + 1, sizeof *assets->textures);
    if (assets->textures == NULL) {
        return scene_out_of_memory(error);
    }
    assets->texture_count = files->count;
    for (uint32_t index = 0; index < files->count; index++) {
        ink_error fault;
        if (ink_image_load(files->files[index].path, &assets->textures[index], &fault) != INK_OK) {
            return blame(&files->files[index], &fault, error);
        }
    }
    return INK_OK;
}

static bool note_stamp(scene_assets *assets, const char *path) {
    char **paths = realloc(assets->stamp_paths, (assets->stamp_count + 1) * sizeof *paths);
    if (paths == NULL) {
        return false;
    }
    assets->stamp_paths = paths;
    paths[assets->stamp_count] = strdup(path);
    if (paths[assets->stamp_count] == NULL) {
        return false;
    }
    assets->stamp_count++;
    return true;
}

ink_status scene_assets_load(scene_assets *assets, const ink_config *config, const ink_world *world,
                             ink_error *error) {
    for (uint32_t index = 0; index < config->stamps.count; index++) {
        if (!note_stamp(assets, config->stamps.files[index].path)) {
            return scene_out_of_memory(error);
        }
    }
    ink_status status = load_textures(assets, &config->textures, error);
    return status == INK_OK ? load_meshes(assets, &config->meshes, world, error) : status;
}

void scene_assets_free(scene_assets *assets) {
    for (uint32_t index = 0; index < assets->texture_count; index++) {
        ink_image_free(&assets->textures[index]);
    }
    for (uint32_t index = 0; index < assets->mesh_count; index++) {
        ink_model_free(&assets->meshes[index]);
    }
    for (uint32_t index = 0; index < assets->stamp_count; index++) {
        free(assets->stamp_paths[index]);
    }
    free(assets->textures);
    free(assets->meshes);
    free(assets->stamp_paths);
    *assets = (scene_assets){0};
}

ink_status scene_stamp(scene *stage, const char *path, int32_t *stamp, ink_error *error) {
    scene_assets *assets = &stage->assets;
    for (uint32_t index = 0; index < assets->stamp_count; index++) {
        if (strcmp(assets->stamp_paths[index], path) == 0) {
            *stamp = (int32_t)index;
            return INK_OK;
        }
    }
    if (!note_stamp(assets, path)) {
        return scene_out_of_memory(error);
    }
    ink_status status = ink_stamp_load(stage->world, path, stamp, error);
    if (status != INK_OK) {
        free(assets->stamp_paths[--assets->stamp_count]);
    }
    return status;
}
