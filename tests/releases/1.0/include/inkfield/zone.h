/* A listener stands on the ground and raises events as it enters and leaves a layer's paint.
 * Listeners are this machine's own, and no part of the state.
 *
 * It is inside where the paint under its feet reaches its minimum and meets a tier. On a layer that
 * has no tiers, the minimum alone decides. The quality setting plays no part.
 * - INK_EVENT_ZONE_ENTER carries the tier, or INK_NONE.
 * - INK_EVENT_ZONE_TIER comes only while it stays inside.
 * - INK_EVENT_ZONE_EXIT has the tier that it left as `previous_tier`. */
#ifndef INKFIELD_ZONE_H
#define INKFIELD_ZONE_H

#include "base.h"

/* An index and a generation. Zero is no listener. */
typedef uint64_t ink_listener;

typedef struct ink_listener_desc {
    uint32_t size;
    int32_t layer;
    uint64_t owner;      /* the host's, such as an actor's number */
    ink_vec3 position;   /* of its feet */
    float min_intensity; /* 0.1; at 0, any paint will do */
    int32_t needs_tier;  /* 1; at 0, the minimum alone decides on any layer */
    float max_drop;      /* 0.5 metres: it enters only if the ground is this near below */

    /* These keep it from chattering. It holds on to its zone and its tier until... */
    float exit_margin; /* 0.05: the paint is this far below their level, or half the minimum; */
    float slack;       /* 0.15 metres: it is this far from the ground where it last met them; */
    float hop;         /* 1 metre: or it is this much higher than `max_drop`. */
} ink_listener_desc;

/* As of the last poll, but for the position. */
typedef struct ink_listener_info {
    ink_vec3 position;
    uint64_t owner;
    int32_t layer;
    int32_t inside;
    int32_t tier;    /* INK_NONE when outside */
    float intensity; /* of the paint under it, inside or not */
} ink_listener_info;

INK_API void ink_listener_desc_init(ink_listener_desc *desc, size_t size);

/* It starts outside, so the next poll raises an event if it stands in paint. */
INK_API ink_status ink_listener_add(ink_world *world, const ink_listener_desc *desc,
                                    ink_listener *listener, ink_error *error);

/* Describes a listener anew. If that changes its layer, it leaves the old one's zone at once. */
INK_API ink_status ink_listener_set(ink_world *world, ink_listener listener,
                                    const ink_listener_desc *desc, ink_error *error);

/* Puts each listener's feet at its position, for the next poll. */
INK_API ink_status ink_listeners_move(ink_world *world, const ink_listener *listeners,
                                      const ink_vec3 *positions, uint32_t count, ink_error *error);

/* Fails with INK_ERROR_STALE once the listener is removed. */
INK_API ink_status ink_listener_get(const ink_world *world, ink_listener listener,
                                    ink_listener_info *info, size_t size, ink_error *error);

/* Removal raises no event. `count` may be NULL. */
INK_API ink_status ink_listener_remove(ink_world *world, ink_listener listener, ink_error *error);
INK_API ink_status ink_listeners_remove_owner(ink_world *world, uint64_t owner, uint32_t *count,
                                              ink_error *error);

/* Lets time pass, and polls once if that is due at the `zone_poll_rate` of the settings. Call it
 * once a frame. It needs no update. */
INK_API ink_status ink_zones_advance(ink_world *world, double seconds, ink_error *error);

/* Polls every listener now, and leaves the rhythm of ink_zones_advance alone. */
INK_API ink_status ink_zones_poll(ink_world *world, ink_error *error);

#endif
