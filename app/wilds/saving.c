/* Keeps the list of cabins beside a world file, which has their bans and their paint. */
#include "wilds/parts.h"

#include "common/blob.h"

#include <inkfield/store.h>

#include <errno.h>
#include <jansson.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LIST_SUFFIX ".cabins"

enum { LIST_PATH_BYTES = PATH_MAX + sizeof LIST_SUFFIX };

static bool list_cabin(json_t *cabins, const scene_cabin *cabin) {
    return json_array_append_new(cabins, json_pack("[ffff]", cabin->center.x, cabin->center.y,
                                                   cabin->center.z, cabin->yaw)) == 0;
}

/* Those that stand or wait, each as [x, y, z, yaw]. NULL if memory runs out. */
static json_t *list_cabins(const scene *stage) {
    json_t *cabins = json_array();
    bool roomy = true;
    for (uint32_t index = 0; roomy && index < stage->object_count; index++) {
        const scene_object *object = &stage->objects[index];
        roomy = !object->cabin.built || !object->loaded || list_cabin(cabins, &object->cabin);
    }
    for (uint32_t index = 0; roomy && index < stage->waiting_cabin_count; index++) {
        roomy = list_cabin(cabins, &stage->waiting_cabins[index]);
    }
    if (!roomy) {
        json_decref(cabins);
        return NULL;
    }
    return cabins;
}

static bool read_plot(json_t *cabin, wilds_plot *plot) {
    return json_unpack(cabin, "[FFFF!]", &plot->center.x, &plot->center.y, &plot->center.z,
                       &plot->yaw) == 0 &&
           vec3_length(plot->center) < 2 * WILDS_LIMIT;
}

/* Release `*cabins` also when this fails. It stays NULL if there is no list. */
static ink_status read_list(const char *list_path, json_t **cabins, ink_error *error) {
    if (access(list_path, F_OK) != 0) {
        return INK_OK;
    }
    ink_bytes text;
    const ink_status status = blob_read(list_path, &text, error);
    if (status != INK_OK) {
        return status;
    }
    json_t *list = json_loadb(text.data, text.size, 0, NULL);
    blob_free(&text);
    *cabins = json_incref(json_object_get(list, "cabins"));
    json_decref(list);
    bool sound = json_is_array(*cabins);
    for (size_t index = 0; sound && index < json_array_size(*cabins); index++) {
        wilds_plot plot;
        sound = read_plot(json_array_get(*cabins, index), &plot);
    }
    return sound ? INK_OK
                 : app_fail(error, INK_ERROR_FORMAT, "%.150s: not a list of cabins", list_path);
}

/* A file of another kind is left alone. */
static ink_status remove_list(const char *list_path, ink_error *error) {
    json_t *cabins = NULL;
    const bool is_list = read_list(list_path, &cabins, NULL) == INK_OK && cabins != NULL;
    json_decref(cabins);
    return is_list && unlink(list_path) != 0
               ? app_fail(error, INK_ERROR_FILE, "%.150s: %s", list_path, strerror(errno))
               : INK_OK;
}

ink_status wilds_save_cabins(const scene *stage, const char *path, ink_error *error) {
    char list_path[LIST_PATH_BYTES];
    snprintf(list_path, sizeof list_path, "%s" LIST_SUFFIX, path);
    json_t *cabins = list_cabins(stage);
    const size_t count = json_array_size(cabins);
    json_t *list = json_pack("{so}", "cabins", cabins);
    char *text = json_dumps(list, 0);
    json_decref(list);
    if (text == NULL) {
        return app_out_of_memory(error);
    }
    const ink_status status = count > 0
                                  ? blob_write(list_path, &(ink_bytes){text, strlen(text)}, error)
                                  : remove_list(list_path, error);
    free(text);
    return status;
}

/* Those that go are unloaded, and so leave the state as it is. */
static ink_status replace_cabins(scene *stage, const json_t *cabins, ink_error *error) {
    const uint64_t revision = stage->revision;
    ink_status status = INK_OK;
    for (uint32_t left = stage->object_count; left > 0 && status == INK_OK; left--) {
        scene_object *object = &stage->objects[left - 1];
        status = object->cabin.built ? scene_drop(stage, object, error) : INK_OK;
    }
    stage->streamed_revisions += stage->revision - revision;
    for (size_t index = 0; index < json_array_size(cabins) && status == INK_OK; index++) {
        wilds_plot plot;
        if (read_plot(json_array_get(cabins, index), &plot)) {
            status = cabin_add(stage, &plot, error);
        }
    }
    return status;
}

/* The cabins come first, or the paint on them would be reported as stranded. */
static ink_status load_among(scene *stage, const json_t *cabins, const char *path,
                             ink_read_report *report, ink_error *error) {
    json_t *before = list_cabins(stage);
    if (before == NULL) {
        return app_out_of_memory(error);
    }
    ink_status status = replace_cabins(stage, cabins, error);
    status = status == INK_OK ? ink_file_load(path, stage->world, report, sizeof *report, error)
                              : status;
    if (status != INK_OK) {
        replace_cabins(stage, before, NULL);
    }
    json_decref(before);
    return status;
}

static void warn_of_waiting(uint32_t count, ink_read_report *report) {
    const size_t length = strlen(report->message);
    snprintf(report->message + length, sizeof report->message - length,
             "%s%u cabin%s will stand once \"wilds\" begins", length > 0 ? "; " : "", count,
             count == 1 ? "" : "s");
}

/* A cabin that stood now would be taken for the level that the wilds lie on. */
static ink_status load_and_wait(scene *stage, const json_t *cabins, const char *path,
                                ink_read_report *report, ink_error *error) {
    scene_cabin *waiting = calloc(json_array_size(cabins) + 1, sizeof *waiting);
    if (waiting == NULL) {
        return app_out_of_memory(error);
    }
    const ink_status status = ink_file_load(path, stage->world, report, sizeof *report, error);
    if (status != INK_OK) {
        free(waiting);
        return status;
    }
    uint32_t count = 0;
    for (wilds_plot plot; read_plot(json_array_get(cabins, count), &plot); count++) {
        waiting[count] = (scene_cabin){true, plot.center, plot.yaw};
    }
    free(stage->waiting_cabins);
    stage->waiting_cabins = waiting;
    stage->waiting_cabin_count = count;
    if (count > 0 && report != NULL) {
        warn_of_waiting(count, report);
    }
    return INK_OK;
}

ink_status cabins_stand_waiting(scene *stage, ink_error *error) {
    ink_status status = INK_OK;
    uint32_t stood = 0;
    while (status == INK_OK && stood < stage->waiting_cabin_count) {
        const scene_cabin *cabin = &stage->waiting_cabins[stood];
        status = cabin_add(stage, &(wilds_plot){cabin->center, cabin->yaw}, error);
        stood += status == INK_OK;
    }
    stage->waiting_cabin_count -= stood;
    for (uint32_t index = 0; index < stage->waiting_cabin_count; index++) {
        stage->waiting_cabins[index] = stage->waiting_cabins[stood + index];
    }
    return status;
}

ink_status wilds_load(scene *stage, const char *path, ink_read_report *report, ink_error *error) {
    char list_path[LIST_PATH_BYTES];
    snprintf(list_path, sizeof list_path, "%s" LIST_SUFFIX, path);
    json_t *cabins = NULL;
    ink_status status = read_list(list_path, &cabins, error);
    if (stage->wilds == NULL) {
        /* What is no list is no concern of a scene without wilds, and a save leaves it alone. */
        status = load_and_wait(stage, status == INK_OK ? cabins : NULL, path, report, error);
    } else if (status == INK_OK) {
        status = load_among(stage, cabins, path, report, error);
        stage->waiting_cabin_count = status == INK_OK ? 0 : stage->waiting_cabin_count;
    }
    json_decref(cabins);
    return status;
}
