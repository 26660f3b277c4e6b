/* The public calls for zone listeners. */
#include "world/argument.h"
#include "zone/poll.h"

static ink_status check_share(float share, const char *what, ink_error *error) {
    if (!(share >= 0 && share <= 1)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "%s must be from 0 to 1, not %g", what, share);
    }
    return INK_OK;
}

static ink_status read_desc(const ink_world *world, const ink_listener_desc *desc,
                            ink_listener_desc *copy, ink_error *error) {
    INK_REQUIRE(desc, error);
    INK_TRY(INK_DESC_READ(ink_listener_desc, copy, desc, 0, error));
    ink_vector grid;
    double voxels = 0;
    INK_TRY(ink_check_layer(world, copy->layer, error));
    INK_TRY(ink_check_position(world, copy->position, "position", &grid, error));
    INK_TRY(check_share(copy->min_intensity, "min_intensity", error));
    INK_TRY(check_share(copy->exit_margin, "exit_margin", error));
    INK_TRY(ink_check_distance(world, copy->max_drop, "max_drop", &voxels, error));
    INK_TRY(ink_check_distance(world, copy->slack, "slack", &voxels, error));
    return ink_check_distance(world, copy->hop, "hop", &voxels, error);
}

static ink_status check_listener(const ink_world *world, ink_listener listener,
                                 ink_listener_slot **slot, ink_error *error) {
    INK_REQUIRE(world, error);
    *slot = ink_listeners_find(&world->listeners, listener);
    if (!*slot) {
        return INK_FAIL(error, INK_ERROR_STALE,
                        "the listener handle is stale: it was removed or never added");
    }
    return INK_OK;
}

ink_status ink_listener_add(ink_world *world, const ink_listener_desc *desc, ink_listener *listener,
                            ink_error *error) {
    INK_REQUIRE(world, error);
    INK_REQUIRE(listener, error);
    *listener = 0;
    ink_listener_desc copy;
    INK_TRY(read_desc(world, desc, &copy, error));
    *listener = ink_listeners_add(&world->listeners, &copy);
    return *listener ? INK_OK : INK_FAIL_MEMORY(error);
}

ink_status ink_listener_set(ink_world *world, ink_listener listener, const ink_listener_desc *desc,
                            ink_error *error) {
    ink_listener_slot *slot = NULL;
    ink_listener_desc copy;
    INK_TRY(check_listener(world, listener, &slot, error));
    INK_TRY(read_desc(world, desc, &copy, error));
    if (copy.layer != slot->desc.layer) {
        ink_world_bound_events(world);
        if (!ink_listeners_expel(&world->listeners, slot, &world->events)) {
            return INK_FAIL_MEMORY(error);
        }
    }
    slot->desc = copy;
    return INK_OK;
}

static ink_status check_move(const ink_world *world, ink_listener listener, ink_vec3 position,
                             ink_error *error) {
    ink_listener_slot *slot = NULL;
    ink_vector grid;
    INK_TRY(check_listener(world, listener, &slot, error));
    return ink_check_position(world, position, "position", &grid, error);
}

ink_status ink_listeners_move(ink_world *world, const ink_listener *listeners,
                              const ink_vec3 *positions, uint32_t count, ink_error *error) {
    INK_REQUIRE(world, error);
    for (uint32_t index = 0; index < count; index++) {
        INK_REQUIRE(listeners, error);
        INK_REQUIRE(positions, error);
        INK_TRY(ink_in_batch(check_move(world, listeners[index], positions[index], error),
                             "listener", index, count, error));
    }
    for (uint32_t index = 0; index < count; index++) {
        ink_listeners_find(&world->listeners, listeners[index])->desc.position = positions[index];
    }
    return INK_OK;
}

ink_status ink_listener_get(const ink_world *world, ink_listener listener, ink_listener_info *info,
                            size_t size, ink_error *error) {
    ink_listener_slot *slot = NULL;
    INK_TRY(check_listener(world, listener, &slot, error));
    INK_TRY(ink_check_results(info, size, error));
    const ink_listener_info found = {.position = slot->desc.position,
                                     .owner = slot->desc.owner,
                                     .layer = slot->desc.layer,
                                     .inside = slot->standing.rank != INK_OUTSIDE,
                                     .tier = ink_standing_tier(&slot->standing),
                                     .intensity = slot->standing.intensity};
    ink_result_write(info, 0, size, &found, sizeof found);
    return INK_OK;
}

ink_status ink_listener_remove(ink_world *world, ink_listener listener, ink_error *error) {
    ink_listener_slot *slot = NULL;
    INK_TRY(check_listener(world, listener, &slot, error));
    ink_listeners_remove(&world->listeners, slot);
    return INK_OK;
}

ink_status ink_listeners_remove_owner(ink_world *world, uint64_t owner, uint32_t *count,
                                      ink_error *error) {
    INK_REQUIRE(world, error);
    uint32_t removed = 0;
    for (size_t index = 0; index < world->listeners.slots.count; index++) {
        ink_listener_slot *slot = &world->listeners.slots.items[index];
        if (slot->live && slot->desc.owner == owner) {
            ink_listeners_remove(&world->listeners, slot);
            removed++;
        }
    }
    if (count) {
        *count = removed;
    }
    return INK_OK;
}

/* Positions and distances were checked when they were given. */
static ink_sample read_ground(const void *world, ink_vec3 feet, double max_drop) {
    ink_sample sample = {0};
    ink_sample_underfoot(world, &feet, 1, max_drop, &sample, sizeof sample, NULL);
    return sample;
}

static ink_key cell_under(const void *world, const ink_point *point) {
    const ink_spot spot = ink_point_in_canvas(world, point);
    return ink_key_at(spot.position, ink_dominant_facing(spot.normal));
}

static ink_underfoot ground_of(const ink_world *world) {
    return (ink_underfoot){read_ground,   cell_under,       world,
                           &world->space, &world->surfaces, &world->state.cells};
}

ink_status ink_zones_advance(ink_world *world, double seconds, ink_error *error) {
    INK_REQUIRE(world, error);
    INK_TRY(ink_check_seconds(seconds, error));
    ink_world_bound_events(world);
    const ink_underfoot ground = ground_of(world);
    return ink_listeners_advance(&world->listeners, &ground, &world->events, seconds,
                                 1.0 / world->settings.zone_poll_rate)
               ? INK_OK
               : INK_FAIL_MEMORY(error);
}

ink_status ink_zones_poll(ink_world *world, ink_error *error) {
    INK_REQUIRE(world, error);
    ink_world_bound_events(world);
    const ink_underfoot ground = ground_of(world);
    return ink_listeners_poll(&world->listeners, &ground, &world->events) ? INK_OK
                                                                          : INK_FAIL_MEMORY(error);
}
