/* The queue of events that wait for the host. */
#ifndef INK_BASE_EVENTS_H
#define INK_BASE_EVENTS_H

#include "base/array.h"
#include "inkfield/event.h"

typedef struct ink_events {
    ink_memory *memory;
    INK_ARRAY(ink_event) queue;
    size_t head;
    size_t limit;
    uint32_t grace; /* runs down with updates; at 0 the host counts as one that does not poll */
} ink_events;

void ink_events_free(ink_events *events);
bool ink_events_reserve(ink_events *events, size_t count);

static inline void ink_events_push(ink_events *events, const ink_event *event) {
    events->queue.items[events->queue.count++] = *event;
}

/* Replaces a backlog that is too long with one overflow event, and says if it did. `updating` is
 * for the start of an update. */
bool ink_events_bound(ink_events *events, bool updating);

/* After a poll: a host that has taken them all is trusted to do so again after the next update. */
void ink_events_note_poll(ink_events *events);

/* False if none is waiting. */
bool ink_events_pop(ink_events *events, ink_event *event);

#endif
