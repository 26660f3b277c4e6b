/* Follows instance events. Beds and plants are kept sorted, so that the picture does not depend on
 * the order in which they came. */
#include "render/garden.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define ORDER(first, second) (((first) > (second)) - ((first) < (second)))

typedef int (*item_order)(const void *first, const void *second);

static int order_beds(const void *first, const void *second) {
    const int64_t *one = ((const garden_bed *)first)->key;
    const int64_t *other = ((const garden_bed *)second)->key;
    int order = 0;
    for (int index = 0; index < 4 && order == 0; index++) {
        order = ORDER(one[index], other[index]);
    }
    return order;
}

static int order_plants(const void *first, const void *second) {
    const garden_plant *one = first;
    const garden_plant *other = second;
    int order = ORDER(one->rank, other->rank);
    order = order ? order : ORDER(one->id.high, other->id.high);
    return order ? order : ORDER(one->id.low, other->id.low);
}

/* The index of the first item that is not below the key. */
static uint32_t lower_bound(const void *items, uint32_t count, size_t size, const void *key,
                            item_order order) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (order((const char *)items + middle * size, key) < 0) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

/* Returns the array, which may have moved, or NULL with nothing changed. */
static void *insert(void *items, uint32_t *count, uint32_t *capacity, size_t size, uint32_t index,
                    const void *item) {
    if (*count == *capacity) {
        items = realloc(items, (2 * (size_t)*capacity + 4) * size);
        if (!items) {
            return NULL;
        }
        *capacity = 2 * *capacity + 4;
    }
    char *place = (char *)items + index * size;
    memmove(place + size, place, (*count - index) * size);
    memcpy(place, item, size);
    ++*count;
    return items;
}

static garden_bed *find_bed(render_garden *garden, int32_t mesh, ink_vec3 position) {
    ink_vec3 cube = {floor(position.x / GARDEN_BED_SIDE), floor(position.y / GARDEN_BED_SIDE),
                     floor(position.z / GARDEN_BED_SIDE)};
    garden_bed bed = {.key = {mesh, (int64_t)cube.x, (int64_t)cube.y, (int64_t)cube.z},
                      .corner = vec3_scaled(cube, GARDEN_BED_SIDE),
                      .roots = {position, position},
                      .weed_at = FLT_MAX};
    uint32_t index = lower_bound(garden->beds, garden->count, sizeof bed, &bed, order_beds);
    if (index == garden->count || order_beds(&garden->beds[index], &bed) != 0) {
        garden_bed *beds =
            insert(garden->beds, &garden->count, &garden->capacity, sizeof bed, index, &bed);
        if (!beds) {
            return NULL;
        }
        garden->beds = beds;
    }
    return &garden->beds[index];
}

static garden_plant describe(const ink_event *event, const garden_bed *bed, float now) {
    uint64_t hash = XXH3_64bits(&event->id, sizeof event->id);
    vec3s local = to_floats(vec3_between(bed->corner, event->position));
    return (garden_plant){.position = {local.x, local.y, local.z},
                          .scale = event->scale,
                          .normal = {event->normal[0], event->normal[1], event->normal[2]},
                          .yaw = glm_rad(event->yaw),
                          .planted = now,
                          .removed = FLT_MAX,
                          .rank = (float)(hash & UINT16_MAX) / (UINT16_MAX + 1),
                          .tint = (float)(hash >> 16 & UINT16_MAX) / UINT16_MAX,
                          .id = event->id};
}

static bool apply(render_garden *garden, const ink_event *event, float now) {
    garden_bed *bed = find_bed(garden, event->mesh, event->position);
    if (!bed) {
        return false;
    }
    garden_plant plant = describe(event, bed, now);
    uint32_t index = lower_bound(bed->plants, bed->count, sizeof plant, &plant, order_plants);
    bool known = index < bed->count && order_plants(&bed->plants[index], &plant) == 0;
    bed->changed = true;
    if (event->type == INK_EVENT_INSTANCE_REMOVED) {
        if (known) {
            bed->plants[index].removed = now;
            bed->weed_at = fminf(bed->weed_at, now + GARDEN_WILT_SECONDS);
        }
        return true;
    }
    bed->roots = box_including(bed->roots, event->position);
    bed->largest_scale = fmaxf(bed->largest_scale, event->scale);
    if (known) {
        bed->plants[index] = plant;
        return true;
    }
    garden_plant *plants =
        insert(bed->plants, &bed->count, &bed->capacity, sizeof plant, index, &plant);
    bed->plants = plants ? plants : bed->plants;
    return plants != NULL;
}

void garden_apply(render_garden *garden, const ink_event *events, uint32_t count, float now) {
    for (const ink_event *event = events; !garden->stale && event < events + count; event++) {
        if (event->type == INK_EVENT_INSTANCE_ADDED || event->type == INK_EVENT_INSTANCE_REMOVED) {
            garden->stale = !apply(garden, event, now);
        } else {
            garden->stale = event->type == INK_EVENT_OVERFLOW;
        }
    }
}

bool garden_reload(render_garden *garden, const ink_world *world) {
    for (uint32_t index = 0; index < garden->count; index++) {
        garden->beds[index].count = 0;
        garden->beds[index].changed = true;
    }
    uint64_t count = ink_instances_get(world, NULL, 0, sizeof(ink_instance));
    ink_instance *instances = calloc(count + 1, sizeof *instances);
    if (!instances) {
        return false;
    }
    ink_instances_get(world, instances, count, sizeof *instances);
    garden->stale = false;
    for (const ink_instance *instance = instances; instance < instances + count; instance++) {
        ink_event event = {.type = INK_EVENT_INSTANCE_ADDED,
                           .id = instance->id,
                           .position = instance->position,
                           .yaw = instance->yaw,
                           .scale = instance->scale,
                           .mesh = instance->mesh};
        memcpy(event.normal, instance->normal, sizeof event.normal);
        garden_apply(garden, &event, 1, GARDEN_LONG_AGO);
    }
    free(instances);
    return !garden->stale;
}

void garden_weed(garden_bed *bed, float now) {
    if (now < bed->weed_at) {
        return;
    }
    uint32_t kept = 0;
    bed->weed_at = FLT_MAX;
    for (uint32_t index = 0; index < bed->count; index++) {
        float gone_at = bed->plants[index].removed + GARDEN_WILT_SECONDS;
        if (now < gone_at) {
            bed->weed_at = fminf(bed->weed_at, gone_at);
            bed->plants[kept++] = bed->plants[index];
        }
    }
    bed->count = kept;
    bed->changed = true;
}

uint32_t garden_count_below(const garden_bed *bed, float rank) {
    garden_plant key = {.rank = rank};
    return lower_bound(bed->plants, bed->count, sizeof key, &key, order_plants);
}

void garden_free(render_garden *garden) {
    for (uint32_t index = 0; index < garden->count; index++) {
        free(garden->beds[index].plants);
    }
    free(garden->beds);
    *garden = (render_garden){0};
}
