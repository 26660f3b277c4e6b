/* A first-in, first-out array. */
#include "base/events.h"

#include <string.h>

/* The ceiling, in limits, is for a host that has polled, and then neither polls nor updates. */
enum { FULL_GRACE = 2, CEILING = 64 };

void ink_events_free(ink_events *events) {
    INK_FREE(events->memory, &events->queue);
}

bool ink_events_reserve(ink_events *events, size_t count) {
    if (events->head > events->queue.count / 2) {
        events->queue.count -= events->head;
        memmove(events->queue.items, events->queue.items + events->head,
                events->queue.count * sizeof(ink_event));
        events->head = 0;
    }
    return INK_RESERVE(events->memory, &events->queue, count);
}

void ink_events_note_poll(ink_events *events) {
    events->grace = events->head == events->queue.count ? FULL_GRACE : events->grace;
}

bool ink_events_bound(ink_events *events, bool updating) {
    const uint64_t waiting = events->queue.count - events->head;
    events->grace -= updating && events->grace > 0;
    const bool trusted =
        events->grace > 0 && (updating || waiting <= (uint64_t)CEILING * events->limit);
    if (waiting <= events->limit || trusted) {
        return false;
    }
    events->grace = 0;
    events->head = 0;
    events->queue.count = 0;
    ink_events_push(events, &(ink_event){.type = INK_EVENT_OVERFLOW});
    return true;
}

bool ink_events_pop(ink_events *events, ink_event *event) {
    if (events->head == events->queue.count) {
        return false;
    }
    *event = events->queue.items[events->head++];
    if (events->head == events->queue.count) {
        events->head = 0;
        INK_RESET(events->memory, &events->queue);
    }
    return true;
}
