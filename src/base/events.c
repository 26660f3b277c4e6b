/* A first-in, first-out array. */
#include "base/events.h"

#include <string.h>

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

bool ink_events_bound(ink_events *events) {
    if (events->queue.count - events->head <= events->limit) {
        return false;
    }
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
