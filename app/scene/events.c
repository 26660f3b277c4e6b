/* Runs updates, lets time pass, and moves the world's events to the listener and into a bounded
 * log. */
#include "scene/parts.h"

#include <stdlib.h>

enum { EVENTS_PER_POLL = 256, MOST_SPLAT_EVENTS = 1 << 16, MOST_INSTANCE_EVENTS = 1 << 22 };
enum { FEWER_INSTANCE_EVENTS = 1 << 16 };

void scene_event_log_init(scene_event_log *log) {
    *log = (scene_event_log){.splats.limit = MOST_SPLAT_EVENTS,
                             .instances.limit = MOST_INSTANCE_EVENTS};
}

void scene_shorten_log(scene *stage) {
    size_t *limit = &stage->log.instances.limit;
    *limit = *limit < FEWER_INSTANCE_EVENTS ? *limit : FEWER_INSTANCE_EVENTS;
}

void scene_clear_events(scene *stage) {
    scene_forget_sentries(stage, false);
    free(stage->log.events);
    scene_forget_departed(&stage->log, true);
    stage->log = (scene_event_log){.splats.limit = stage->log.splats.limit,
                                   .instances.limit = stage->log.instances.limit};
}

static scene_event_tally *tally_of(scene_event_log *log, const ink_event *event) {
    return event->type == INK_EVENT_SPLAT ? &log->splats : &log->instances;
}

static void drop_older_half(scene_event_log *log, scene_event_tally *tally) {
    size_t count = 0;
    for (size_t index = 0; index < log->count; index++) {
        if (tally_of(log, &log->events[index]) == tally && tally->kept > tally->limit / 2) {
            tally->kept--;
            tally->dropped++;
        } else {
            log->events[count++] = log->events[index];
        }
    }
    log->count = count;
}

static bool make_room(scene_event_log *log) {
    if (log->count < log->capacity) {
        return true;
    }
    size_t capacity = log->capacity > 0 ? 2 * log->capacity : EVENTS_PER_POLL;
    ink_event *events = realloc(log->events, capacity * sizeof *events);
    if (events != NULL) {
        log->events = events;
        log->capacity = capacity;
    }
    return events != NULL;
}

static void keep(scene_event_log *log, const ink_event *event) {
    scene_event_tally *tally = tally_of(log, event);
    if (tally->kept >= tally->limit && tally->kept > 0) {
        drop_older_half(log, tally);
    }
    if (tally->limit > 0 && make_room(log)) {
        log->events[log->count] = *event;
        scene_place_departed(log, &log->events[log->count++]);
        tally->kept++;
    } else {
        tally->dropped++;
    }
}

void scene_drain_events(scene *stage) {
    ink_event events[EVENTS_PER_POLL];
    uint32_t count = 0;
    while ((count = ink_events_poll(stage->world, events, EVENTS_PER_POLL, sizeof *events)) > 0) {
        if (stage->listener.events != NULL) {
            stage->listener.events(stage->listener.user, events, count);
        }
        for (uint32_t index = 0; index < count; index++) {
            keep(&stage->log, &events[index]);
        }
    }
}

/* It drains first, since an update that finds too many events waiting discards them. */
ink_status scene_update(scene *stage, uint32_t budget, bool *caught_up, ink_error *error) {
    scene_drain_events(stage);
    int32_t finished = 0;
    ink_status status = scene_limit_quality(stage, error);
    status = status == INK_OK ? ink_world_update(stage->world, budget, &finished, error) : status;
    scene_drain_events(stage);
    if (finished) {
        scene_forget_departed(&stage->log, false);
    }
    if (caught_up != NULL) {
        *caught_up = finished;
    }
    return status;
}

ink_status scene_advance(scene *stage, double seconds, ink_error *error) {
    scene_drain_events(stage);
    ink_status status = ink_spread(stage->world, seconds, NULL, error);
    scene_drain_events(stage);
    if (status == INK_OK) {
        status = ink_zones_advance(stage->world, seconds, error);
        scene_drain_events(stage);
    }
    return status;
}
