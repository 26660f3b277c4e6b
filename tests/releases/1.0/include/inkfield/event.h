/* Events tell the host what has happened, in order. */
#ifndef INKFIELD_EVENT_H
#define INKFIELD_EVENT_H

#include "base.h"
#include "filter.h"
#include "instance.h"
#include "zone.h"

/* Skip types that you do not know: later versions add more. */
enum {
    INK_EVENT_OVERFLOW = 0, /* earlier events were dropped: read the instances afresh */
    INK_EVENT_SPLAT = 1,
    INK_EVENT_INSTANCE_ADDED = 2,
    INK_EVENT_INSTANCE_REMOVED = 3,
    INK_EVENT_DECAL_ADDED = 4, /* `scale` is its width */
    INK_EVENT_DECAL_REMOVED = 5,

    /* A tier with such an effect came to grow in a cell, or ceased to. The position is on the
     * surface, where the paint is strong. */
    INK_EVENT_PROMOTE_EFFECT = 6,
    INK_EVENT_DEMOTE_EFFECT = 7,

    /* For a tier with `cell_events`, so that a host can run a scatter system of its own. The id is
     * the same for all events of one tier in one cell: see ink_cell_box. */
    INK_EVENT_CELL_BUILD = 8,
    INK_EVENT_CELL_CHANGE = 9, /* its paint changed after it was built */
    INK_EVENT_CELL_CLEANUP = 10,
    INK_EVENT_CLEANUP_ALL = 11, /* in place of a clean-up for each cell */

    /* See zone.h. `instigator` is the listener's owner, and `intensity` the paint under it. */
    INK_EVENT_ZONE_ENTER = 12,
    INK_EVENT_ZONE_EXIT = 13,
    INK_EVENT_ZONE_TIER = 14,

    /* Each follows the instance events of one batch of an update, and sums them up for one
     * `tile_layer` in `count`. */
    INK_EVENT_TILES_ADDED = 15,
    INK_EVENT_TILES_REMOVED = 16,

    /* On a client: the server has refused a request, and any prediction of it is rolled back.
     * `reason` says why. A predicted hit gives its `layer`, `position` and `user` too. */
    INK_EVENT_REFUSED = 17,
    INK_EVENT_RESET = 18 /* a new round has begun */
};

/* Fields that do not apply to the type are zero. */
typedef struct ink_event {
    int32_t type;
    int32_t layer;
    int32_t style;
    ink_refusal reason; /* of a refusal */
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
    int32_t variety;
    float up[3];
    float sink;

    int32_t asset; /* of a decal or an effect: see ink_asset_name */

    /* Zones */
    ink_listener listener;
    int32_t previous_tier;

    /* Instances and batches of tiles */
    int32_t tile_layer;
    int32_t ghost;
    uint32_t count;

    /* Instances, decals and cell events, as in ink_instance. An effect is always in the world. */
    int32_t rides;
    uint32_t triangle;

    /* Nonzero if an instance is removed by being harvested just now. It is 0 for one that goes
     * because a save or a server says that it was harvested earlier, so drop loot by this. */
    int32_t harvested;
    uint32_t reserved;
} ink_event;

/* Moves up to `capacity` of the oldest events into `events`, and returns how many.
 *
 * A host that polls until none is left, between each update and the next, loses none from its first
 * poll on, up to 64 times the world's `max_events` between two polls. Before the first poll, or
 * once two updates have begun since the queue was last emptied, `max_events` itself is the limit. A
 * call that may raise events, and finds more than the limit waiting, replaces them with one
 * INK_EVENT_OVERFLOW. So memory is bounded for a host that never polls, or never updates. */
INK_API uint32_t ink_events_poll(ink_world *world, ink_event *events, uint32_t capacity,
                                 size_t stride);

/* The instance that an INK_EVENT_INSTANCE_ADDED or INK_EVENT_INSTANCE_REMOVED is about, which may
 * be gone by now. Returns 0, writing nothing, for any other event. */
INK_API int32_t ink_event_instance(const ink_event *event, ink_instance *instance, size_t size);

#endif
