/* Remembers which image files have become stamps, so that each is read once. */
#include "scene/parts.h"

#include <stdlib.h>
#include <string.h>

ink_status scene_stamp(scene *stage, const char *path, int32_t *stamp, ink_error *error) {
    for (uint32_t index = 0; index < stage->stamp_count; index++) {
        if (strcmp(stage->stamps[index].path, path) == 0) {
            *stamp = stage->stamps[index].stamp;
            return INK_OK;
        }
    }
    scene_stamp_file *stamps = realloc(stage->stamps, (stage->stamp_count + 1) * sizeof *stamps);
    if (stamps == NULL) {
        return app_out_of_memory(error);
    }
    stage->stamps = stamps;
    char *copy = strdup(path);
    const ink_status status =
        copy != NULL ? ink_stamp_load(stage->world, path, stamp, error) : app_out_of_memory(error);
    if (status != INK_OK) {
        free(copy);
        return status;
    }
    stamps[stage->stamp_count++] = (scene_stamp_file){copy, *stamp};
    return INK_OK;
}

void scene_forget_stamps(scene *stage) {
    for (uint32_t index = 0; index < stage->stamp_count; index++) {
        free(stage->stamps[index].path);
    }
    free(stage->stamps);
    stage->stamps = NULL;
    stage->stamp_count = 0;
}
