/* The events of riders are in rest space, and the world cannot place them once their surface has
 * gone. So they are placed before it goes. */
#include "scene/parts.h"

#include "common/ids.h"

#include <stdlib.h>
#include <string.h>

typedef struct scene_departure {
    ink_surface surface;
    char *name;
} scene_departure;

/* As it last stood. A decal's width is its scale. */
typedef struct scene_rider {
    ink_instance placed;
    bool is_decal;
} scene_rider;

static int order_riders(const void *first, const void *second) {
    const scene_rider *one = first;
    const scene_rider *other = second;
    if (one->placed.surface != other->placed.surface) {
        return one->placed.surface < other->placed.surface ? -1 : 1;
    }
    return one->is_decal != other->is_decal ? one->is_decal - other->is_decal
                                            : order_ids(&one->placed.id, &other->placed.id);
}

static bool is_part_of(const scene_object *object, ink_surface surface) {
    for (uint32_t part = 0; part < object->surface_count; part++) {
        if (object->surfaces[part] == surface) {
            return true;
        }
    }
    return false;
}

/* False unless the event is of an instance or a decal that rides. */
static bool read_rider(const ink_event *event, scene_rider *rider) {
    const int32_t type = event->type;
    const bool is_decal = type == INK_EVENT_DECAL_ADDED || type == INK_EVENT_DECAL_REMOVED;
    if (!event->rides ||
        !(is_decal || type == INK_EVENT_INSTANCE_ADDED || type == INK_EVENT_INSTANCE_REMOVED)) {
        return false;
    }
    *rider = (scene_rider){{.id = event->id,
                            .position = event->position,
                            .surface = event->surface,
                            .yaw = event->yaw,
                            .scale = event->scale,
                            .sink = event->sink,
                            .rides = 1,
                            .triangle = event->triangle},
                           is_decal};
    memcpy(rider->placed.normal, event->normal, sizeof event->normal);
    memcpy(rider->placed.up, is_decal ? event->normal : event->up, sizeof event->up);
    return true;
}

static void write_place(const ink_instance *placed, ink_event *event) {
    event->position = placed->position;
    event->yaw = placed->yaw;
    event->scale = placed->scale;
    event->sink = placed->sink;
    event->rides = 0;
    memcpy(event->normal, placed->normal, sizeof event->normal);
    memcpy(event->up, placed->up, sizeof event->up);
}

static void note_rider(scene *stage, const scene_object *object, scene_rider rider) {
    const ink_surface surface = rider.placed.surface;
    if (rider.placed.rides && is_part_of(object, surface)) {
        ink_instances_place(stage->world, &rider.placed, 1, sizeof rider.placed, NULL);
        rider.placed.surface = surface;
        stage->log.riders[stage->log.rider_count++] = rider;
    }
}

static scene_rider rider_of_decal(const ink_decal *decal) {
    scene_rider rider = {{.id = decal->id,
                          .position = decal->position,
                          .surface = decal->surface,
                          .yaw = decal->yaw,
                          .scale = decal->width,
                          .rides = decal->rides,
                          .triangle = decal->triangle},
                         true};
    memcpy(rider.placed.normal, decal->normal, sizeof decal->normal);
    memcpy(rider.placed.up, decal->normal, sizeof decal->normal);
    return rider;
}

static bool note_riders(scene *stage, const scene_object *object) {
    scene_event_log *log = &stage->log;
    const size_t instance_count = ink_instances_get(stage->world, NULL, 0, sizeof(ink_instance));
    const size_t decal_count = ink_decals_get(stage->world, NULL, 0, sizeof(ink_decal));
    const size_t most = log->rider_count + instance_count + decal_count + 1;
    scene_rider *riders = realloc(log->riders, most * sizeof *riders);
    if (riders == NULL) {
        return false;
    }
    log->riders = riders;
    ink_instance *instances = calloc(instance_count + 1, sizeof *instances);
    ink_decal *decals = calloc(decal_count + 1, sizeof *decals);
    const bool roomy = instances != NULL && decals != NULL;
    if (roomy) {
        ink_instances_get(stage->world, instances, instance_count, sizeof *instances);
        ink_decals_get(stage->world, decals, decal_count, sizeof *decals);
        for (size_t index = 0; index < instance_count; index++) {
            note_rider(stage, object, (scene_rider){instances[index], false});
        }
        for (size_t index = 0; index < decal_count; index++) {
            note_rider(stage, object, rider_of_decal(&decals[index]));
        }
        qsort(riders, log->rider_count, sizeof *riders, order_riders);
    }
    free(instances);
    free(decals);
    return roomy;
}

static bool note_names(scene_event_log *log, const scene_object *object) {
    scene_departure *departures = realloc(
        log->departures, (log->departure_count + object->surface_count) * sizeof *departures);
    if (departures == NULL) {
        return false;
    }
    log->departures = departures;
    for (uint32_t part = 0; part < object->surface_count; part++) {
        char *name = strdup(object->name);
        if (name == NULL) {
            return false;
        }
        departures[log->departure_count++] = (scene_departure){object->surfaces[part], name};
    }
    return true;
}

bool scene_see_off(scene *stage, const scene_object *object) {
    if (object->places == NULL || object->surface_count == 0 ||
        !(object->flags & INK_SURFACE_SCATTER)) {
        return true;
    }
    scene_drain_events(stage);
    if (!note_names(&stage->log, object) || !note_riders(stage, object)) {
        return false;
    }
    for (size_t index = 0; index < stage->log.count; index++) {
        ink_event *event = &stage->log.events[index];
        scene_rider rider;
        if (read_rider(event, &rider) && is_part_of(object, event->surface)) {
            ink_instances_place(stage->world, &rider.placed, 1, sizeof rider.placed, NULL);
            write_place(&rider.placed, event);
        }
    }
    return true;
}

void scene_place_departed(const scene_event_log *log, ink_event *event) {
    scene_rider sought;
    const scene_rider *found =
        log->rider_count > 0 && read_rider(event, &sought)
            ? bsearch(&sought, log->riders, log->rider_count, sizeof sought, order_riders)
            : NULL;
    if (found != NULL) {
        write_place(&found->placed, event);
    }
}

const char *scene_departed_name(const scene *stage, ink_surface surface) {
    for (size_t index = 0; index < stage->log.departure_count; index++) {
        if (stage->log.departures[index].surface == surface) {
            return stage->log.departures[index].name;
        }
    }
    return NULL;
}

void scene_forget_departed(scene_event_log *log, bool names) {
    free(log->riders);
    log->riders = NULL;
    log->rider_count = 0;
    if (names) {
        while (log->departure_count > 0) {
            free(log->departures[--log->departure_count].name);
        }
        free(log->departures);
        log->departures = NULL;
    }
}
