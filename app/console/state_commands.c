/* The commands that report on the whole world: instances, events, statistics and the hash. */
#include "console/answer.h"
#include "console/arguments.h"

#include <inttypes.h>
#include <stdlib.h>

static json_t *json_id(ink_instance_id id) {
    return json_sprintf("%016" PRIx64 "%016" PRIx64, id.high, id.low);
}

static json_t *json_style(const console_call *call, int32_t layer, int32_t style) {
    return console_json_text(ink_style_name(call->world, layer, style));
}

static json_t *json_instance(const console_call *call, const ink_instance *instance) {
    json_t *object = json_object();
    json_object_set_new(object, "id", json_id(instance->id));
    json_object_set_new(object, "layer", console_json_layer(call, instance->layer));
    json_object_set_new(object, "mesh",
                        console_json_text(ink_mesh_name(call->world, instance->mesh)));
    json_object_set_new(object, "position", console_json_vector(instance->position));
    json_object_set_new(object, "normal", console_json_normal(instance->normal));
    json_object_set_new(object, "ghost", json_false());
    json_object_set_new(object, "style", json_style(call, instance->layer, instance->style));
    json_object_set_new(object, "tier", json_integer(instance->tier));
    json_object_set_new(object, "yaw", console_json_number(instance->yaw));
    json_object_set_new(object, "scale", console_json_number(instance->scale));
    return object;
}

static int compare_ids(const void *left, const void *right) {
    const ink_instance_id *first = &((const ink_instance *)left)->id;
    const ink_instance_id *second = &((const ink_instance *)right)->id;
    if (first->high != second->high) {
        return first->high < second->high ? -1 : 1;
    }
    return (first->low > second->low) - (first->low < second->low);
}

/* Sorted, so that equal states give equal answers. */
static bool run_instances(console_call *call) {
    if (!console_check(call, console_update(call))) {
        return false;
    }
    uint64_t count = ink_instances_get(call->world, NULL, 0, sizeof(ink_instance));
    ink_instance *instances = calloc(count + 1, sizeof *instances);
    if (instances == NULL) {
        return console_fail(call, "out of memory");
    }
    ink_instances_get(call->world, instances, count, sizeof *instances);
    qsort(instances, count, sizeof *instances, compare_ids);
    bool succeeded = console_list_begin(call, "instances");
    for (uint64_t index = 0; succeeded && index < count; index++) {
        console_list_add(call, index, json_instance(call, &instances[index]));
    }
    free(instances);
    return succeeded;
}

static json_t *json_splat(const console_call *call, const ink_event *event) {
    static const char *const kinds[] = {[INK_HIT_SURFACE] = "surface",
                                        [INK_HIT_BURST] = "burst",
                                        [INK_HIT_RAY] = "ray",
                                        [INK_HIT_STROKE] = "stroke"};
    static const char *const blends[] = {
        [INK_BLEND_COVER] = "cover", [INK_BLEND_ADD] = "add", [INK_BLEND_ERASE] = "erase"};
    json_t *object =
        json_pack("{ss ss}", "kind", kinds[event->kind], "blend", blends[event->blend]);
    json_object_set_new(object, "layer", console_json_layer(call, event->layer));
    json_object_set_new(object, "style", json_style(call, event->layer, event->style));
    json_object_set_new(object, "position", console_json_vector(event->position));
    json_object_set_new(object, "normal", console_json_normal(event->normal));
    json_object_set_new(object, "surface", console_json_surface(call, event->surface));
    json_object_set_new(object, "radius", console_json_number(event->radius));
    json_object_set_new(object, "intensity", console_json_number(event->intensity));
    json_object_set_new(object, "instigator", json_sprintf("%" PRIu64, event->instigator));
    json_object_set_new(object, "user", json_sprintf("%" PRIu64, event->user));
    return object;
}

static json_t *json_instance_event(const console_call *call, const ink_event *event) {
    ink_instance instance = {.id = event->id,
                             .position = event->position,
                             .normal = {event->normal[0], event->normal[1], event->normal[2]},
                             .yaw = event->yaw,
                             .scale = event->scale,
                             .mesh = event->mesh,
                             .layer = event->layer,
                             .style = event->style,
                             .tier = event->tier};
    return json_instance(call, &instance);
}

static json_t *typed(const char *type, json_t *fields) {
    json_t *object = json_pack("{ss}", "type", type);
    json_object_update_new(object, fields);
    return object;
}

static json_t *json_event(const console_call *call, const ink_event *event) {
    switch (event->type) {
    case INK_EVENT_SPLAT:
        return typed("splat", json_splat(call, event));
    case INK_EVENT_INSTANCE_ADDED:
        return typed("instance_added", json_instance_event(call, event));
    case INK_EVENT_INSTANCE_REMOVED:
        return typed("instance_removed", json_instance_event(call, event));
    default:
        return typed("overflow", json_object());
    }
}

static bool run_events(console_call *call) {
    if (!console_check(call, console_update(call)) || !console_list_begin(call, "events")) {
        return false;
    }
    const scene_event_log *log = &call->scene->log;
    for (size_t index = 0; index < log->count; index++) {
        console_list_add(call, index, json_event(call, &log->events[index]));
    }
    if (log->splats.dropped > 0 || log->instances.dropped > 0) {
        console_put(call, "dropped",
                    json_pack("{sI sI}", "splats", (json_int_t)log->splats.dropped, "instances",
                              (json_int_t)log->instances.dropped));
    }
    scene_clear_events(call->scene);
    return true;
}

static void put_count(console_call *call, const char *key, uint64_t count) {
    console_put(call, key, json_integer((json_int_t)count));
}

static bool run_stats(console_call *call) {
    ink_stats stats;
    ink_world_stats(call->world, &stats, sizeof stats);
    put_count(call, "splats", stats.splats);
    put_count(call, "cells", stats.cells);
    put_count(call, "bytes", stats.bytes);
    console_put(
        call, "instances",
        json_pack("{sI si si}", "flat", (json_int_t)stats.instances, "clustered", 0, "gpu", 0));
    console_put(call, "simd", json_string(ink_simd_name(stats.simd)));
    put_count(call, "canvas_bytes", stats.canvas_bytes);
    put_count(call, "surfaces", stats.surfaces);
    put_count(call, "triangles", stats.triangles);
    return true;
}

static bool run_hash(console_call *call) {
    console_put(call, "hash", json_sprintf("%016" PRIx64, ink_world_hash(call->world)));
    return true;
}

const console_command console_state_commands[] = {
    {"instances", "", "Lists all that has grown", run_instances},
    {"events", "", "Lists what has happened since the last call", run_events},
    {"stats", "", "Counts splats, cells, bytes and instances", run_stats},
    {"hash", "", "Gives the hash of the paint, tiers and styles", run_hash},
    {0}};
