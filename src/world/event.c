/* Hands events to the host. */
#include "instance/riders.h"
#include "world/argument.h"

static void bound_events(ink_world *world, bool updating) {
    if (ink_events_bound(&world->events, updating) && !world->warned_of_overflow) {
        world->warned_of_overflow = true;
        ink_world_log(world, INK_LOG_WARNING,
                      "events were dropped: poll them after each update, or raise max_events");
    }
}

void ink_world_bound_events(ink_world *world) {
    bound_events(world, false);
}

void ink_world_bound_events_of_update(ink_world *world) {
    bound_events(world, true);
}

static ink_instance instance_of(const ink_event *event) {
    return (ink_instance){.id = event->id,
                          .position = event->position,
                          .normal = {event->normal[0], event->normal[1], event->normal[2]},
                          .up = {event->up[0], event->up[1], event->up[2]},
                          .yaw = event->yaw,
                          .scale = event->scale,
                          .sink = event->sink,
                          .mesh = event->mesh,
                          .variety = event->variety,
                          .layer = event->layer,
                          .style = event->style,
                          .tier = event->tier,
                          .tile_layer = event->tile_layer,
                          .ghost = event->ghost,
                          .surface = event->surface,
                          .rides = event->rides,
                          .triangle = event->triangle};
}

/* An effect happens once, where its surface is now. False if that has gone. */
static bool place_effect(const ink_world *world, ink_event *event) {
    if (!event->rides ||
        (event->type != INK_EVENT_PROMOTE_EFFECT && event->type != INK_EVENT_DEMOTE_EFFECT)) {
        return true;
    }
    ink_instance rider = instance_of(event);
    rider.scale = 1;
    ink_rider_place(&world->surfaces, &rider);
    memcpy(event->normal, rider.normal, sizeof event->normal);
    memcpy(event->up, rider.up, sizeof event->up);
    event->position = rider.position;
    event->rides = 0;
    return rider.scale > 0;
}

uint32_t ink_events_poll(ink_world *world, ink_event *events, uint32_t capacity, size_t stride) {
    if (!world || ink_room_for(events, capacity, stride) == 0) {
        return 0;
    }
    uint32_t count = 0;
    for (ink_event event; count < capacity && ink_events_pop(&world->events, &event);) {
        if (place_effect(world, &event)) {
            ink_result_write(events, count++, stride, &event, sizeof event);
        }
    }
    ink_events_note_poll(&world->events);
    return count;
}

int32_t ink_event_instance(const ink_event *event, ink_instance *instance, size_t size) {
    if (!event || ink_room_for(instance, 1, size) == 0 ||
        (event->type != INK_EVENT_INSTANCE_ADDED && event->type != INK_EVENT_INSTANCE_REMOVED)) {
        return 0;
    }
    const ink_instance told = instance_of(event);
    ink_result_write(instance, 0, size, &told, sizeof told);
    return 1;
}
