/* Searches a hierarchy by box, by line and by distance. */
#include "surface/bvh.h"

#include "base/prefetch.h"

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

/* The farthest that they are apart along any axis, which needs only one comparison. */
static bool boxes_overlap(const ink_bvh_box *a, const ink_bvh_box *b) {
    float gap = -1;
    for (int axis = 0; axis < 3; axis++) {
        const float below = b->min[axis] - a->max[axis];
        const float above = a->min[axis] - b->max[axis];
        const float wider = below > above ? below : above;
        gap = wider > gap ? wider : gap;
    }
    return gap <= 0;
}

static void begin(ink_bvh_walk *walk, const ink_bvh *bvh) {
    walk->bvh = bvh;
    walk->next = 0;
    walk->end = 0;
    walk->depth = 0;
}

void ink_bvh_begin_box(ink_bvh_walk *walk, const ink_bvh *bvh, const ink_bounds *bounds) {
    begin(walk, bvh);
    walk->box = ink_bvh_box_of(bvh, bounds);
    walk->stack[0] = 0;
    walk->depth = bvh->nodes.count > 0 && boxes_overlap(&bvh->nodes.items->box, &walk->box);
}

static void prefetch_below(const ink_bvh *bvh, const ink_bvh_node *node) {
    const ink_bvh_node *children = &bvh->nodes.items[node->count == 0 ? node->first : 0];
    INK_PREFETCH(children);
    INK_PREFETCH(&children[1].count);
}

/* Moves on until a leaf has items left. False at the end. */
static inline bool find_leaf_in_box(ink_bvh_walk *walk) {
    const ink_bvh_node *nodes = walk->bvh->nodes.items;
    while (walk->next == walk->end) {
        if (walk->depth == 0) {
            return false;
        }
        const ink_bvh_box box = walk->box;
        const ink_bvh_node *node = &nodes[walk->stack[--walk->depth]];
        while (node && node->count == 0) {
            const uint32_t first = node->first;
            const bool left = boxes_overlap(&nodes[first].box, &box);
            const bool right = boxes_overlap(&nodes[first + 1].box, &box);
            prefetch_below(walk->bvh, &nodes[first + 1]);
            walk->stack[walk->depth] = first + 1;
            walk->depth += left && right;
            node = left || right ? &nodes[first + !left] : NULL;
        }
        walk->next = node ? node->first : 0;
        walk->end = node ? node->first + node->count : 0;
    }
    return true;
}

bool ink_bvh_next_in_box(ink_bvh_walk *walk, uint32_t *item) {
    return ink_bvh_take_in_box(walk, item, 1) == 1;
}

size_t ink_bvh_take_in_box(ink_bvh_walk *walk, uint32_t *items, size_t capacity) {
    size_t count = 0;
    while (count < capacity && find_leaf_in_box(walk)) {
        items[count++] = walk->bvh->items.items[walk->next++];
    }
    return count;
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

typedef struct ball_walk {
    const ink_bvh *bvh;
    const ink_ball *ball;
    void (*visitor)(void *context, uint32_t item);
    void *context;
} ball_walk;

static double square_distance_to(const ball_walk *walk, uint32_t node) {
    const ink_bounds bounds = ink_bvh_node_bounds(walk->bvh, node);
    return ink_bounds_distance_squared(&bounds, walk->ball->center);
}

static void descend(const ball_walk *walk, uint32_t index, double square_distance) {
    if (square_distance > walk->ball->reach * walk->ball->reach) {
        return;
    }
    const ink_bvh_node *node = &walk->bvh->nodes.items[index];
    for (uint32_t item = node->first; item < node->first + node->count; item++) {
        walk->visitor(walk->context, walk->bvh->items.items[item]);
    }
    if (node->count == 0) {
        const double squares[2] = {square_distance_to(walk, node->first),
                                   square_distance_to(walk, node->first + 1)};
        const int nearer = squares[1] < squares[0];
        descend(walk, node->first + nearer, squares[nearer]);
        descend(walk, node->first + !nearer, squares[!nearer]);
    }
}

void ink_bvh_visit_ball(const ink_bvh *bvh, const ink_ball *ball,
                        void (*visitor)(void *context, uint32_t item), void *context) {
    const ball_walk walk = {bvh, ball, visitor, context};
    if (bvh->nodes.count > 0) {
        descend(&walk, 0, square_distance_to(&walk, 0));
    }
}
