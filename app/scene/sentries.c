/* Gives zone listeners names. */
#include "scene/parts.h"

#include <stdlib.h>
#include <string.h>

scene_sentry *scene_find_sentry(const scene *stage, const char *name) {
    for (uint32_t index = 0; index < stage->sentry_count; index++) {
        if (!stage->sentries[index].removed && strcmp(stage->sentries[index].name, name) == 0) {
            return &stage->sentries[index];
        }
    }
    return NULL;
}

const char *scene_sentry_name(const scene *stage, ink_listener listener) {
    for (uint32_t index = 0; index < stage->sentry_count; index++) {
        if (stage->sentries[index].listener == listener) {
            return stage->sentries[index].name;
        }
    }
    return NULL;
}

static ink_status add_sentry(scene *stage, const char *name, const ink_listener_desc *desc,
                             ink_error *error) {
    scene_sentry *sentries = realloc(stage->sentries, (stage->sentry_count + 1) * sizeof *sentries);
    if (sentries == NULL) {
        return app_out_of_memory(error);
    }
    stage->sentries = sentries;
    char *copy = strdup(name);
    ink_listener listener = 0;
    const ink_status status = copy != NULL ? ink_listener_add(stage->world, desc, &listener, error)
                                           : app_out_of_memory(error);
    if (status != INK_OK) {
        free(copy);
        return status;
    }
    sentries[stage->sentry_count++] = (scene_sentry){copy, listener, *desc, false};
    return INK_OK;
}

ink_status scene_listen(scene *stage, const char *name, const ink_listener_desc *desc,
                        ink_error *error) {
    scene_sentry *sentry = scene_find_sentry(stage, name);
    if (sentry == NULL) {
        return add_sentry(stage, name, desc, error);
    }
    const ink_status status = ink_listener_set(stage->world, sentry->listener, desc, error);
    if (status == INK_OK) {
        sentry->desc = *desc;
    }
    return status;
}

void scene_unlisten(scene *stage, scene_sentry *sentry) {
    ink_listener_remove(stage->world, sentry->listener, NULL);
    sentry->removed = true;
}

/* Not ink_listeners_remove_owner: the viewer's own listeners have no names, and must stay. */
uint32_t scene_unlisten_owner(scene *stage, uint64_t owner) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < stage->sentry_count; index++) {
        if (!stage->sentries[index].removed && stage->sentries[index].desc.owner == owner) {
            scene_unlisten(stage, &stage->sentries[index]);
            count++;
        }
    }
    return count;
}

void scene_forget_sentries(scene *stage, bool all) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < stage->sentry_count; index++) {
        if (all || stage->sentries[index].removed) {
            free(stage->sentries[index].name);
        } else {
            stage->sentries[count++] = stage->sentries[index];
        }
    }
    stage->sentry_count = count;
    if (count == 0) {
        free(stage->sentries);
        stage->sentries = NULL;
    }
}
