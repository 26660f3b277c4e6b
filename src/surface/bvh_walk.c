/* Searches a hierarchy by box and by line. */
#include "surface/bvh.h"

#include <float.h>

ink_bvh_box ink_bvh_box_of(const ink_bvh *bvh, const ink_bounds *bounds) {
    const double farthest = 1e12;
    const double least_padding = 1e-4;
    ink_bvh_box box;
    for (int axis = 0; axis < 3; axis++) {
        const double center = bvh->center.at[axis];
        const double low = ink_clamp(bounds->min.at[axis] - center, -farthest, farthest);
        const double high = ink_clamp(bounds->max.at[axis] - center, -farthest, farthest);
        box.min[axis] = (float)(low - fabs(low) * FLT_EPSILON - least_padding);
        box.max[axis] = (float)(high + fabs(high) * FLT_EPSILON + least_padding);
    }
    return box;
}

static bool boxes_overlap(const ink_bvh_box *a, const ink_bvh_box *b) {
    return (a->min[0] <= b->max[0]) & (a->max[0] >= b->min[0]) & (a->min[1] <= b->max[1]) &
           (a->max[1] >= b->min[1]) & (a->min[2] <= b->max[2]) & (a->max[2] >= b->min[2]);
}

static void begin(ink_bvh_walk *walk, const ink_bvh *bvh) {
    walk->bvh = bvh;
    walk->next = 0;
    walk->end = 0;
    walk->depth = 0;
}

static void push_if_in_box(ink_bvh_walk *walk, uint32_t node) {
    walk->stack[walk->depth] = node;
    walk->depth += boxes_overlap(&walk->bvh->nodes.items[node].box, &walk->box);
}

void ink_bvh_begin_box(ink_bvh_walk *walk, const ink_bvh *bvh, const ink_bounds *bounds) {
    begin(walk, bvh);
    walk->box = ink_bvh_box_of(bvh, bounds);
    if (bvh->nodes.count > 0) {
        push_if_in_box(walk, 0);
    }
}

bool ink_bvh_next_in_box(ink_bvh_walk *walk, uint32_t *item) {
    while (walk->next == walk->end) {
        if (walk->depth == 0) {
            return false;
        }
        const ink_bvh_node *node = &walk->bvh->nodes.items[walk->stack[--walk->depth]];
        walk->next = node->first;
        walk->end = node->first + node->count;
        if (node->count == 0) {
            push_if_in_box(walk, node->first + 1);
            push_if_in_box(walk, node->first);
        }
    }
    *item = walk->bvh->items.items[walk->next++];
    return true;
}

/* Where the line enters a node, or infinity. */
static double entry_into(const ink_bvh_walk *walk, uint32_t node) {
    const ink_bvh_box *box = &walk->bvh->nodes.items[node].box;
    double entry = 0;
    double leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const double low = (box->min[axis] - walk->origin.at[axis]) * walk->inverse.at[axis];
        const double high = (box->max[axis] - walk->origin.at[axis]) * walk->inverse.at[axis];
        entry = ink_max(entry, ink_min(low, high));
        leave = ink_min(leave, ink_max(low, high));
    }
    return entry <= leave ? entry : INFINITY;
}

static void push_if_on_line(ink_bvh_walk *walk, uint32_t node, double entry) {
    walk->stack[walk->depth] = node;
    walk->entries[walk->depth] = entry;
    walk->depth += entry < INFINITY;
}

void ink_bvh_begin_line(ink_bvh_walk *walk, const ink_bvh *bvh, const ink_line *line) {
    const double tiny = 1e-30;
    begin(walk, bvh);
    walk->origin = ink_subtract(line->origin, bvh->center);
    for (int axis = 0; axis < 3; axis++) {
        const double part = line->direction.at[axis];
        walk->inverse.at[axis] = 1 / (fabs(part) > tiny ? part : tiny);
    }
    if (bvh->nodes.count > 0) {
        push_if_on_line(walk, 0, entry_into(walk, 0));
    }
}

bool ink_bvh_next_on_line(ink_bvh_walk *walk, double limit, uint32_t *item) {
    while (walk->next == walk->end) {
        if (walk->depth == 0) {
            return false;
        }
        if (walk->entries[--walk->depth] > limit) {
            continue;
        }
        const ink_bvh_node *node = &walk->bvh->nodes.items[walk->stack[walk->depth]];
        walk->next = node->first;
        walk->end = node->first + node->count;
        if (node->count == 0) {
            const double entries[2] = {entry_into(walk, node->first),
                                       entry_into(walk, node->first + 1)};
            const int nearer = entries[1] < entries[0];
            push_if_on_line(walk, node->first + !nearer, entries[!nearer]);
            push_if_on_line(walk, node->first + nearer, entries[nearer]);
        }
    }
    *item = walk->bvh->items.items[walk->next++];
    return true;
}
