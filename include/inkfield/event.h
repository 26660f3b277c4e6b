/* Events tell the host what has happened, in order. */
#ifndef INKFIELD_EVENT_H
#define INKFIELD_EVENT_H

#include "base.h"
#include "scatter.h"

/* Skip types that you do not know: later versions add more. */
enum {
    INK_EVENT_OVERFLOW = 0, /* earlier events were dropped: read the instances afresh */
    INK_EVENT_SPLAT = 1,
    INK_EVENT_INSTANCE_ADDED = 2,
    INK_EVENT_INSTANCE_REMOVED = 3
};

/* Fields that do not apply to the type are zero. */
typedef struct ink_event {
    int32_t type;
    int32_t layer;
    int32_t style;
    ink_surface surface;
    ink_vec3 position;
    float normal[3]; /* zero for a burst */

    /* Splats */
    float intensity;
    double radius;
    uint64_t instigator;
    uint64_t user;
    int32_t kind;
    int32_t blend;

    /* Instances, as in ink_instance */
    ink_instance_id id;
    float yaw;
    float scale;
    int32_t mesh;
    int32_t tier;
} ink_event;

/* Moves up to `capacity` of the oldest events into `events`, and returns how many. A call that
 * paints or updates, and finds more than the world's `max_events` waiting, replaces them with one
 * INK_EVENT_OVERFLOW. So a host that polls after each update loses none, and one that never polls
 * uses bounded memory. */
INK_API uint32_t ink_events_poll(ink_world *world, ink_event *events, uint32_t capacity,
                                 size_t stride);

#endif
