/* Keeps outlines in slots under a hierarchy, which is rebuilt when enough have changed. */
#include "instance/outlines.h"

void ink_outlines_init(ink_outlines *outlines, ink_memory *memory) {
    *outlines = (ink_outlines){.memory = memory, .keys = INK_TABLE(ink_keyed_slot)};
}

void ink_outline_free(ink_outline_entry *entry, ink_memory *memory) {
    INK_FREE(memory, &entry->corners);
    INK_FREE(memory, &entry->tags);
    INK_FREE(memory, &entry->absent);
    entry->indexed = false;
}

void ink_outlines_free(ink_outlines *outlines) {
    for (size_t slot = 0; slot < outlines->slots.count; slot++) {
        ink_outline_free(&outlines->slots.items[slot], outlines->memory);
    }
    INK_FREE(outlines->memory, &outlines->slots);
    INK_FREE(outlines->memory, &outlines->free_slots);
    INK_FREE(outlines->memory, &outlines->loose);
    ink_table_free(&outlines->keys, outlines->memory);
    ink_bvh_free(&outlines->index, outlines->memory);
}

static ink_vector flattened(ink_vector point) {
    point.at[2] = 0;
    return point;
}

/* With no area, the middle of its box. */
static ink_vector centroid_of(const ink_outline_entry *entry) {
    const ink_vector *corners = entry->corners.items;
    ink_vector sum = {{0, 0, 0}};
    double area = 0;
    for (size_t index = 2; index < entry->corners.count; index++) {
        const ink_vector first = ink_subtract(corners[index - 1], corners[0]);
        const ink_vector second = ink_subtract(corners[index], corners[0]);
        area += ink_cross(first, second).at[2];
        sum = ink_along(sum, ink_add(first, second), ink_cross(first, second).at[2] / 3);
    }
    return area != 0 ? ink_along(corners[0], sum, 1 / area) : ink_bounds_center(&entry->bounds);
}

bool ink_outline_make(ink_outline_entry *entry, ink_memory *memory, const ink_space *space,
                      const ink_outline *outline) {
    if (!INK_RESERVE(memory, &entry->corners, outline->corner_count)) {
        return false;
    }
    entry->radius = outline->radius + 0.0;
    entry->bounds = ink_bounds_empty();
    for (size_t index = 0; index < outline->corner_count; index++) {
        const ink_vector corner =
            flattened(ink_to_plan(ink_vector_from(outline->corners[index]), space->up_axis));
        entry->corners.items[entry->corners.count++] = ink_vector_from(ink_vec3_from(corner));
        entry->bounds = ink_bounds_join(entry->bounds, ink_bounds_at(corner));
    }
    entry->centroid = centroid_of(entry);
    entry->bounds = ink_bounds_tall(ink_bounds_grow(entry->bounds, entry->radius));
    return true;
}

ink_outline_entry *ink_outlines_find(const ink_outlines *outlines, uint64_t key) {
    const ink_keyed_slot *found = ink_table_find(&outlines->keys, ink_key_of_number(key));
    return found ? &outlines->slots.items[found->slot] : NULL;
}

bool ink_outlines_reserve(ink_outlines *outlines, size_t count) {
    return INK_RESERVE(outlines->memory, &outlines->slots, count) &&
           INK_RESERVE(outlines->memory, &outlines->loose, count) &&
           INK_RESERVE(outlines->memory, &outlines->free_slots, outlines->keys.count + count) &&
           ink_table_reserve(&outlines->keys, outlines->memory, count);
}

static bool flat_bounds(const void *context, uint32_t slot, ink_bounds *bounds) {
    const ink_outline_entry *entry = &((const ink_outlines *)context)->slots.items[slot];
    *bounds = (ink_bounds){flattened(entry->bounds.min), flattened(entry->bounds.max)};
    return entry->corners.count > 0;
}

/* One that is moved each frame stays loose, and costs no rebuilding. Searches work either way. */
static void tidy(ink_outlines *outlines, ink_vector center) {
    enum { TOLERATED_LOOSE = 16 };
    ink_bvh index;
    if (outlines->loose.count <= TOLERATED_LOOSE ||
        outlines->loose.count * outlines->loose.count <= outlines->keys.count ||
        !ink_bvh_build(&index, outlines->memory, NULL, center, (uint32_t)outlines->slots.count, 2,
                       flat_bounds, outlines)) {
        return;
    }
    ink_bvh_free(&outlines->index, outlines->memory);
    outlines->index = index;
    while (outlines->loose.count > 0) {
        outlines->slots.items[outlines->loose.items[--outlines->loose.count]].indexed = true;
    }
}

void ink_outlines_put(ink_outlines *outlines, const ink_outline_entry *entry) {
    const ink_keyed_slot *old = ink_table_find(&outlines->keys, ink_key_of_number(entry->key));
    if (old) {
        ink_outlines_remove(outlines, &outlines->slots.items[old->slot]);
    }
    const uint32_t slot = outlines->free_slots.count > 0
                              ? outlines->free_slots.items[--outlines->free_slots.count]
                              : (uint32_t)outlines->slots.count++;
    outlines->slots.items[slot] = *entry;
    outlines->loose.items[outlines->loose.count++] = slot;
    ink_table_put_slot(&outlines->keys, ink_key_of_number(entry->key), slot);
    tidy(outlines, entry->corners.items[0]);
}

void ink_outlines_remove(ink_outlines *outlines, ink_outline_entry *entry) {
    const uint32_t slot = (uint32_t)(entry - outlines->slots.items);
    for (size_t index = 0; index < outlines->loose.count; index++) {
        if (outlines->loose.items[index] == slot) {
            outlines->loose.items[index] = outlines->loose.items[--outlines->loose.count];
        }
    }
    ink_table_discard(&outlines->keys, ink_key_of_number(entry->key));
    outlines->free_slots.items[outlines->free_slots.count++] = slot;
    ink_outline_free(entry, outlines->memory);
}

bool ink_outlines_visit(const ink_outlines *outlines, const ink_bounds *bounds,
                        ink_outline_visitor visitor, void *context) {
    ink_bvh_walk walk;
    ink_bvh_begin_box(&walk, &outlines->index,
                      &(ink_bounds){flattened(bounds->min), flattened(bounds->max)});
    for (uint32_t slot; ink_bvh_next_in_box(&walk, &slot);) {
        const ink_outline_entry *entry = &outlines->slots.items[slot];
        if (entry->indexed && ink_bounds_overlap(&entry->bounds, bounds) &&
            !visitor(context, entry)) {
            return false;
        }
    }
    for (size_t index = 0; index < outlines->loose.count; index++) {
        const ink_outline_entry *entry = &outlines->slots.items[outlines->loose.items[index]];
        if (ink_bounds_overlap(&entry->bounds, bounds) && !visitor(context, entry)) {
            return false;
        }
    }
    return true;
}

static double squared_distance_to_segment(ink_vector point, ink_vector from, ink_vector to) {
    const ink_vector edge = ink_subtract(to, from);
    const ink_vector offset = ink_subtract(point, from);
    const double length = ink_dot(edge, edge);
    const ink_vector gap =
        ink_along(offset, edge, length > 0 ? -ink_clamp(ink_dot(offset, edge) / length, 0, 1) : 0);
    return ink_dot(gap, gap);
}

double ink_outline_distance(const ink_outline_entry *entry, ink_vector point) {
    const size_t count = entry->corners.count;
    double least = INFINITY;
    bool inside = false;
    point = flattened(point);
    for (size_t index = 0; index < count; index++) {
        const ink_vector from = entry->corners.items[index];
        const ink_vector to = entry->corners.items[index + 1 < count ? index + 1 : 0];
        least = ink_min(least, squared_distance_to_segment(point, from, to));
        const bool rises = to.at[1] > point.at[1];
        const bool on_left = ink_cross(ink_subtract(to, from), ink_subtract(point, from)).at[2] > 0;
        inside ^= (from.at[1] > point.at[1]) != rises && on_left == rises;
    }
    return (inside && count > 2 ? -sqrt(least) : sqrt(least)) - entry->radius;
}

double ink_outline_center_distance(const ink_outline_entry *entry, ink_vector point) {
    const bool is_strip = entry->corners.count == 2;
    return sqrt(squared_distance_to_segment(flattened(point),
                                            is_strip ? entry->corners.items[0] : entry->centroid,
                                            is_strip ? entry->corners.items[1] : entry->centroid));
}
