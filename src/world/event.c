/* Hands events to the host. */
#include "world/argument.h"

void ink_world_bound_events(ink_world *world) {
    if (ink_events_bound(&world->events) && !world->warned_of_overflow) {
        world->warned_of_overflow = true;
        ink_world_log(world, INK_LOG_WARNING,
                      "events were dropped: poll them after each update, or raise max_events");
    }
}

uint32_t ink_events_poll(ink_world *world, ink_event *events, uint32_t capacity, size_t stride) {
    if (!world || ink_check_results(events, stride, NULL) != INK_OK) {
        return 0;
    }
    uint32_t count = 0;
    for (ink_event event; count < capacity && ink_events_pop(&world->events, &event);) {
        ink_result_write(events, count++, stride, &event, sizeof event);
    }
    return count;
}
