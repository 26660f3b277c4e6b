/* Hands events and instances to the host. */
#include "world/argument.h"

void ink_world_bound_events(ink_world *world) {
    if (ink_events_bound(&world->events) && world->log && !world->warned_of_overflow) {
        world->warned_of_overflow = true;
        world->log(world->log_user, INK_LOG_WARNING,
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

uint64_t ink_instances_get(const ink_world *world, ink_instance *instances, uint64_t capacity,
                           size_t stride) {
    if (!world) {
        return 0;
    }
    size_t count = 0;
    size_t cursor = 0;
    for (const ink_plot *plot;
         instances && count < capacity && (plot = ink_table_next(&world->store.plots, &cursor));) {
        for (size_t index = 0; index < plot->count && count < capacity; index++) {
            ink_result_write(instances, count++, stride, &plot->instances[index],
                             sizeof(ink_instance));
        }
    }
    return world->store.count;
}
