/* Decides where each listener stands, and raises an event when that changes. */
#ifndef INK_ZONE_POLL_H
#define INK_ZONE_POLL_H

#include "base/events.h"
#include "base/grid.h"
#include "inkfield/sample.h"
#include "scatter/cells.h"
#include "surface/surfaces.h"
#include "zone/listeners.h"

/* What listeners stand on. `read` is as ink_sample_underfoot, so that the two always agree. */
typedef struct ink_underfoot {
    ink_sample (*read)(const void *context, ink_vec3 feet, double max_drop);
    ink_key (*cell_under)(const void *context, const ink_point *point);
    const void *context;
    const ink_space *space;
    const ink_surfaces *surfaces;
    const ink_cells *cells;
} ink_underfoot;

/* These are false if memory ran out, and have then changed nothing. */
bool ink_listeners_poll(ink_listeners *listeners, const ink_underfoot *ground, ink_events *events);
bool ink_listeners_advance(ink_listeners *listeners, const ink_underfoot *ground,
                           ink_events *events, double seconds, double period);

/* Puts a listener outside, with an event if it was inside. */
bool ink_listeners_expel(ink_listeners *listeners, ink_listener_slot *slot, ink_events *events);

#endif
