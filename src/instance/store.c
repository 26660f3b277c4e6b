/* Compares a cell's old and new instances. */
#include "instance/store.h"

void ink_store_init(ink_store *store, ink_memory *memory, ink_events *events) {
    *store = (ink_store){.memory = memory, .events = events, .plots = INK_TABLE(ink_plot)};
}

void ink_store_free(ink_store *store) {
    size_t cursor = 0;
    for (const ink_plot *plot; (plot = ink_table_next(&store->plots, &cursor));) {
        ink_release(store->memory, plot->instances, plot->count * sizeof(ink_instance));
    }
    ink_table_free(&store->plots, store->memory);
}

ink_instance_id ink_instance_id_make(ink_key key, uint64_t hash) {
    enum { AXIS_BITS = 25, HASH_BITS = 50, SPILLED_BITS = 3 * AXIS_BITS + 3 - 64 };
    const uint64_t mask = (1U << AXIS_BITS) - 1;
    const uint64_t x = (uint32_t)key.cube[0] & mask;
    const uint64_t y = (uint32_t)key.cube[1] & mask;
    const uint64_t z_and_facing =
        ((uint32_t)key.cube[2] & mask) << 3 | (uint64_t)ink_key_facing(key);
    return (ink_instance_id){
        x << (64 - AXIS_BITS) | y << (64 - 2 * AXIS_BITS) | z_and_facing >> SPILLED_BITS,
        z_and_facing << HASH_BITS | hash >> (64 - HASH_BITS),
    };
}

static bool has_lower_id(const void *first, const void *second) {
    return ((const ink_instance *)first)->id.low < ((const ink_instance *)second)->id.low;
}

size_t ink_instances_order(ink_instance *instances, size_t count) {
    ink_sort(instances, count, sizeof(ink_instance), has_lower_id);
    size_t kept = 0;
    for (size_t index = 0; index < count; index++) {
        if (kept == 0 || has_lower_id(&instances[kept - 1], &instances[index])) {
            instances[kept++] = instances[index];
        }
    }
    return kept;
}

static void announce(ink_events *events, int32_t type, const ink_instance *instance) {
    if (!events) {
        return;
    }
    const float *normal = instance->normal;
    ink_events_push(events, &(ink_event){.type = type,
                                         .layer = instance->layer,
                                         .style = instance->style,
                                         .surface = instance->surface,
                                         .position = instance->position,
                                         .normal = {normal[0], normal[1], normal[2]},
                                         .id = instance->id,
                                         .yaw = instance->yaw,
                                         .scale = instance->scale,
                                         .mesh = instance->mesh,
                                         .tier = instance->tier});
}

/* Counts the differences, and announces them if there is a queue. A surface that was unloaded and
 * added again has a new handle, so its instances go and come. */
static size_t compare(const ink_plot *old, const ink_instance *fresh, size_t count,
                      ink_events *events) {
    size_t differences = 0;
    size_t before = 0;
    size_t after = 0;
    while (before < old->count || after < count) {
        const bool gone = after == count || (before < old->count &&
                                             !has_lower_id(&fresh[after], &old->instances[before]));
        if (!gone) {
            announce(events, INK_EVENT_INSTANCE_ADDED, &fresh[after++]);
        } else if (after < count && fresh[after].id.low == old->instances[before].id.low &&
                   fresh[after].surface == old->instances[before].surface) {
            before++;
            after++;
            continue;
        } else {
            announce(events, INK_EVENT_INSTANCE_REMOVED, &old->instances[before++]);
        }
        differences++;
    }
    return differences;
}

bool ink_store_replace(ink_store *store, ink_key key, const ink_instance *instances, size_t count) {
    const ink_plot *found = ink_table_find(&store->plots, key);
    const ink_plot old = found ? *found : (ink_plot){.key = key};
    const size_t differences = compare(&old, instances, count, NULL);
    if (differences == 0) {
        return true;
    }
    if (!ink_events_reserve(store->events, differences) ||
        !ink_table_reserve(&store->plots, store->memory, found ? 0 : 1)) {
        return false;
    }
    ink_plot plot = {key, NULL, (uint32_t)count, false};
    if (count > 0) {
        plot.instances = ink_allocate(store->memory, count * sizeof(ink_instance));
        if (!plot.instances) {
            return false;
        }
        memcpy(plot.instances, instances, count * sizeof(ink_instance));
    }
    (void)compare(&old, instances, count, store->events);
    ink_release(store->memory, old.instances, old.count * sizeof(ink_instance));
    store->count = store->count - old.count + count;
    ink_plot *entry = ink_table_insert(&store->plots, key);
    *entry = plot;
    if (count == 0) {
        ink_table_remove(&store->plots, entry);
    }
    return true;
}
