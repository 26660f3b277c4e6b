/* `events`, and the fields of each type. */
#include "console/answer.h"

#include <string.h>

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
    json_object_set_new(object, "style", console_json_style(call, event->layer, event->style));
    json_object_set_new(object, "position", console_json_vector(event->position));
    json_object_set_new(object, "normal", console_json_normal(event->normal));
    json_object_set_new(object, "surface", console_json_surface(call, event->surface));
    json_object_set_new(object, "radius", console_json_number(event->radius));
    json_object_set_new(object, "intensity", console_json_number(event->intensity));
    json_object_set_new(object, "instigator", console_json_whole(event->instigator));
    json_object_set_new(object, "user", console_json_whole(event->user));
    return object;
}

/* The rider of an object that has gone is placed already, and no longer says that it rides. */
static json_t *name_departed(const console_call *call, const ink_event *event, json_t *object) {
    const char *name = scene_departed_name(call->scene, event->surface);
    if (name != NULL) {
        json_object_set_new(object, "rides", json_text(name));
    }
    return object;
}

static json_t *json_instance_event(const console_call *call, const ink_event *event) {
    ink_instance instance;
    ink_event_instance(event, &instance, sizeof instance);
    return name_departed(call, event, console_json_instance(call, &instance));
}

static json_t *json_decal_event(const console_call *call, const ink_event *event) {
    ink_decal decal = {.id = event->id,
                       .position = event->position,
                       .yaw = event->yaw,
                       .width = event->scale,
                       .asset = event->asset,
                       .layer = event->layer,
                       .style = event->style,
                       .tier = event->tier,
                       .surface = event->surface,
                       .rides = event->rides,
                       .triangle = event->triangle};
    memcpy(decal.normal, event->normal, sizeof decal.normal);
    return name_departed(call, event, console_json_decal(call, &decal));
}

static json_t *json_effect(const console_call *call, const ink_event *event) {
    json_t *object = json_pack("{so}", "effect", console_json_asset(call, event->asset));
    console_set_tier(call, object, event->layer, event->style, event->tier);
    json_object_set_new(object, "position", console_json_vector(event->position));
    json_object_set_new(object, "normal", console_json_normal(event->normal));
    return object;
}

static json_t *json_cell_event(const console_call *call, const ink_event *event) {
    json_t *object = json_pack("{so}", "id", console_json_id(event->id));
    console_set_tier(call, object, event->layer, event->style, event->tier);
    if (event->rides) {
        json_object_set_new(object, "rides", console_json_surface(call, event->surface));
    }
    ink_box box;
    if (ink_cell_box(call->world, &event->id, &box, NULL) == INK_OK) {
        json_object_set_new(object, "min", console_json_vector(box.min));
        json_object_set_new(object, "max", console_json_vector(box.max));
    }
    return object;
}

static json_t *json_zone_event(const console_call *call, const ink_event *event) {
    json_t *object =
        json_pack("{so}", "listener", json_text(scene_sentry_name(call->scene, event->listener)));
    json_object_set_new(object, "owner", console_json_whole(event->instigator));
    console_set_tier(call, object, event->layer, event->style, event->tier);
    json_object_set_new(object, "previous_tier", console_json_tier(event->previous_tier));
    json_object_set_new(object, "intensity", console_json_number(event->intensity));
    json_object_set_new(object, "position", console_json_vector(event->position));
    return object;
}

static json_t *json_tiles_event(const console_call *call, const ink_event *event) {
    json_t *object = json_pack("{sI}", "count", (json_int_t)event->count);
    console_set_tile_layer(call, object, event->tile_layer);
    return object;
}

static json_t *json_refused(const console_call *call, const ink_event *event) {
    json_t *object = json_pack("{ss}", "reason", ink_refusal_name(event->reason));
    json_object_set_new(object, "layer", console_json_layer(call, event->layer));
    json_object_set_new(object, "position", console_json_vector(event->position));
    json_object_set_new(object, "user", console_json_whole(event->user));
    return object;
}

static const struct {
    const char *name;
    json_t *(*fields)(const console_call *call, const ink_event *event);
} event_types[] = {
    [INK_EVENT_OVERFLOW] = {"overflow", NULL},
    [INK_EVENT_SPLAT] = {"splat", json_splat},
    [INK_EVENT_INSTANCE_ADDED] = {"instance_added", json_instance_event},
    [INK_EVENT_INSTANCE_REMOVED] = {"instance_removed", json_instance_event},
    [INK_EVENT_DECAL_ADDED] = {"decal_added", json_decal_event},
    [INK_EVENT_DECAL_REMOVED] = {"decal_removed", json_decal_event},
    [INK_EVENT_PROMOTE_EFFECT] = {"promote_effect", json_effect},
    [INK_EVENT_DEMOTE_EFFECT] = {"demote_effect", json_effect},
    [INK_EVENT_CELL_BUILD] = {"cell_build", json_cell_event},
    [INK_EVENT_CELL_CHANGE] = {"cell_change", json_cell_event},
    [INK_EVENT_CELL_CLEANUP] = {"cell_cleanup", json_cell_event},
    [INK_EVENT_CLEANUP_ALL] = {"cleanup_all", NULL},
    [INK_EVENT_ZONE_ENTER] = {"zone_enter", json_zone_event},
    [INK_EVENT_ZONE_EXIT] = {"zone_exit", json_zone_event},
    [INK_EVENT_ZONE_TIER] = {"zone_tier", json_zone_event},
    [INK_EVENT_TILES_ADDED] = {"tiles_added", json_tiles_event},
    [INK_EVENT_TILES_REMOVED] = {"tiles_removed", json_tiles_event},
    [INK_EVENT_REFUSED] = {"refused", json_refused},
    [INK_EVENT_RESET] = {"reset", NULL},
};

static json_t *json_event(const console_call *call, const ink_event *event) {
    const bool known = (size_t)event->type < sizeof event_types / sizeof *event_types;
    json_t *object = json_pack("{ss}", "type", known ? event_types[event->type].name : "unknown");
    if (known && event_types[event->type].fields != NULL) {
        json_object_update_new(object, event_types[event->type].fields(call, event));
    }
    return object;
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

const console_command console_event_commands[] = {
    {"events", "", "Lists what has happened since the last call", run_events}, {0}};
