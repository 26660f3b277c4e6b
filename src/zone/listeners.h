/* The zone listeners that exist, by handle. */
#ifndef INK_ZONE_LISTENERS_H
#define INK_ZONE_LISTENERS_H

#include "base/array.h"
#include "base/vector.h"
#include "inkfield/zone.h"

/* Ranks rise from outside, through inside with no tier (INK_NONE), to each tier. */
enum { INK_OUTSIDE = INK_NONE - 1 };

/* A place, which rides along if it is on a movable. */
typedef struct ink_mooring {
    ink_vec3 position;   /* as of the last poll */
    ink_surface carrier; /* or zero */
    ink_vector at_rest;  /* in the grid of the carrier's form */
} ink_mooring;

/* What a poll found. */
typedef struct ink_standing {
    ink_mooring anchor; /* where the ground last bore its rank out */
    ink_surface surface;
    float intensity;
    int32_t style;
    int32_t rank;
    bool wary; /* it has just lost rank at the anchor, which stays put until it walks away */
} ink_standing;

typedef struct ink_listener_slot {
    ink_listener_desc desc;
    ink_standing standing;
    ink_standing next; /* during a poll, until there is room for the events */
    uint32_t generation;
    uint32_t next_free; /* counted from 1 */
    bool live;
} ink_listener_slot;

typedef struct ink_listeners {
    ink_memory *memory;
    INK_ARRAY(ink_listener_slot) slots;
    uint32_t first_free; /* counted from 1; 0 if none is */
    double waited;       /* seconds since a poll was last due */
} ink_listeners;

void ink_listeners_free(ink_listeners *listeners);

/* Zero if memory ran out. */
ink_listener ink_listeners_add(ink_listeners *listeners, const ink_listener_desc *desc);
void ink_listeners_remove(ink_listeners *listeners, ink_listener_slot *slot);

/* NULL if the handle is stale. */
ink_listener_slot *ink_listeners_find(const ink_listeners *listeners, ink_listener listener);
ink_listener ink_listeners_handle(const ink_listeners *listeners, const ink_listener_slot *slot);

static inline ink_standing ink_standing_outside(void) {
    return (ink_standing){.rank = INK_OUTSIDE, .style = INK_NONE};
}

static inline int32_t ink_standing_tier(const ink_standing *standing) {
    return standing->rank == INK_OUTSIDE ? INK_NONE : standing->rank;
}

#endif
