/* A scene's life, its threads and its settings. */
#include "scene/parts.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/pool.h"

void scene_log(void *user, int32_t level, const char *message) {
    (void)user;
    fprintf(stderr, "%s: %s\n", level == INK_LOG_WARNING ? "warning" : "note", message);
}

/* Idle workers sleep: spinning would take processors from the renderer. */
void scene_parallel_for(void *user, ink_job_function job, void *context, uint32_t count) {
    const scene *owner = user;
    pool_run(owner->pool, job, context, count, PTHREADPOOL_FLAG_YIELD_WORKERS);
}

ink_status scene_set_threads(scene *stage, uint32_t count, ink_error *error) {
    if (count > SCENE_MAX_THREADS) {
        return app_fail(error, INK_ERROR_LIMIT, "%u threads are past the limit of %d", count,
                        SCENE_MAX_THREADS);
    }
    pthreadpool_t pool = pthreadpool_create(count);
    if (pool == NULL) {
        return app_out_of_memory(error);
    }
    pthreadpool_destroy(stage->pool);
    stage->pool = pool;
    return INK_OK;
}

uint32_t scene_threads(const scene *stage) {
    return pthreadpool_get_threads_count(stage->pool);
}

ink_status scene_set_simd(scene *stage, int32_t simd, ink_error *error) {
    ink_status status = ink_world_set_simd(stage->world, simd, error);
    if (status == INK_OK) {
        stage->simd = simd;
    }
    return status;
}

scene *scene_create(ink_error *error) {
    scene *created = calloc(1, sizeof *created);
    if (created == NULL) {
        app_out_of_memory(error);
        return NULL;
    }
    scene_event_log_init(&created->log);
    if (scene_set_threads(created, 0, error) != INK_OK ||
        scene_configure_text(created, "{}", "defaults", error) != INK_OK) {
        scene_destroy(created);
        return NULL;
    }
    return created;
}

void scene_destroy(scene *stage) {
    if (stage == NULL) {
        return;
    }
    if (stage->net != NULL) {
        stage->end_net(stage, NULL);
    }
    for (uint32_t index = 0; index < stage->object_count; index++) {
        scene_object_free(&stage->objects[index]);
    }
    free(stage->objects);
    free(stage->by_name);
    json_decref(stage->fixtures);
    free(stage->waiting_cabins);
    free(stage->pages);
    free(stage->wilds);
    free(stage->meadow);
    free(stage->log.events);
    scene_forget_departed(&stage->log, true);
    scene_tape_stop(stage);
    ink_world_destroy(stage->world);
    scene_assets_free(&stage->assets);
    scene_forget_stamps(stage);
    scene_forget_sentries(stage, true);
    ink_config_free(&stage->config);
    free(stage->config_path);
    pthreadpool_destroy(stage->pool);
    free(stage);
}
