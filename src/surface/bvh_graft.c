/* Adds an item to a hierarchy that is built: beside the node where it costs least area, and then
 * turning the nodes above it wherever that saves some. */
#include "surface/bvh.h"

enum { TALLEST = INK_BVH_DEPTH - 8 };

static ink_bvh_box joined(ink_bvh_box box, const ink_bvh_box *other) {
    ink_bvh_enclose(&box, other->min, other->max);
    return box;
}

static double area_of(ink_bvh_box box) {
    return ink_bvh_half_area(&box);
}

static double offset_between(const ink_bvh_box *one, const ink_bvh_box *other) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double part = one->min[axis] + one->max[axis] - other->min[axis] - other->max[axis];
        sum += part * part;
    }
    return sum;
}

static uint8_t height_over(uint8_t one, uint8_t other) {
    return (uint8_t)(1 + (one > other ? one : other));
}

static void refit(ink_bvh_node *nodes, uint8_t *heights, uint32_t node) {
    const uint32_t first = nodes[node].first;
    nodes[node].box = joined(nodes[first].box, &nodes[first + 1].box);
    heights[node] = height_over(heights[first], heights[first + 1]);
}

/* Of equally cheap ones the nearer, and then the lower, so that copies of one box make no chain. */
static uint32_t cheaper_child(const ink_bvh_node *nodes, const uint8_t *heights, uint32_t first,
                              const ink_bvh_box *box) {
    double costs[2];
    for (uint32_t side = 0; side < 2; side++) {
        const ink_bvh_node *child = &nodes[first + side];
        costs[side] = area_of(joined(child->box, box));
        costs[side] =
            child->count ? costs[side] : costs[side] - area_of(child->box) + area_of(*box);
    }
    if (costs[0] == costs[1]) {
        costs[0] = offset_between(&nodes[first].box, box);
        costs[1] = offset_between(&nodes[first + 1].box, box);
    }
    if (costs[0] == costs[1]) {
        return first + (heights[first + 1] < heights[first]);
    }
    return first + (costs[1] < costs[0]);
}

/* Fills in a path from the root, and returns the depth on it of the box's best neighbour. */
static int find_neighbor(const ink_bvh_node *nodes, const uint8_t *heights, const ink_bvh_box *box,
                         uint32_t path[INK_BVH_DEPTH]) {
    int best = 0;
    double least = INFINITY;
    double growth_above = 0;
    path[0] = 0;
    for (int depth = 0;; depth++) {
        const ink_bvh_node *node = &nodes[path[depth]];
        const double area = area_of(joined(node->box, box));
        if (growth_above + area <= least) {
            least = growth_above + area;
            best = depth;
        }
        if (node->count) {
            return best;
        }
        growth_above += area - area_of(node->box);
        path[depth + 1] = cheaper_child(nodes, heights, node->first, box);
    }
}

/* Swaps a child with a child of its sibling, if that shrinks the sibling and the height allows. */
static void turn(ink_bvh_node *nodes, uint8_t *heights, uint32_t first, int most_height) {
    double most_saved = 0;
    uint32_t lowered = 0;
    uint32_t raised = 0;
    for (uint32_t choice = 0; choice < 4; choice++) {
        const uint32_t child = first + choice / 2;
        const ink_bvh_node *sibling = &nodes[first + 1 - choice / 2];
        if (sibling->count || heights[child] + 2 > most_height) {
            continue;
        }
        const ink_bvh_box *kept = &nodes[sibling->first + 1 - choice % 2].box;
        const double saved = area_of(sibling->box) - area_of(joined(nodes[child].box, kept));
        if (saved > most_saved) {
            most_saved = saved;
            lowered = child;
            raised = sibling->first + choice % 2;
        }
    }
    if (most_saved > 0) {
        const ink_bvh_node node = nodes[lowered];
        const uint8_t height = heights[lowered];
        nodes[lowered] = nodes[raised];
        heights[lowered] = heights[raised];
        nodes[raised] = node;
        heights[raised] = height;
        refit(nodes, heights, lowered == first ? first + 1 : first);
    }
}

/* As it is built, children come after their parents. */
static void measure(const ink_bvh *bvh, uint8_t *heights) {
    for (size_t index = bvh->nodes.count; index-- > 0;) {
        const ink_bvh_node *node = &bvh->nodes.items[index];
        heights[index] =
            node->count ? 0 : height_over(heights[node->first], heights[node->first + 1]);
    }
}

bool ink_bvh_graft(ink_bvh *bvh, ink_bvh_heights *measured, ink_memory *memory, uint32_t item,
                   const ink_bounds *bounds) {
    if (bvh->nodes.count == 0 || !INK_RESERVE(memory, &bvh->nodes, 2) ||
        !INK_RESERVE(memory, &bvh->items, 1) ||
        !INK_RESERVE(memory, measured, bvh->nodes.count + 2 - measured->count)) {
        return false;
    }
    ink_bvh_node *nodes = bvh->nodes.items;
    uint8_t *heights = measured->items;
    if (measured->count == 0) {
        measure(bvh, heights);
    }
    if (heights[0] >= TALLEST) {
        return false;
    }
    const ink_bvh_box box = ink_bvh_box_of(bvh, bounds);
    uint32_t path[INK_BVH_DEPTH];
    int depth = find_neighbor(nodes, heights, &box, path);
    const uint32_t pair = (uint32_t)bvh->nodes.count;
    measured->count = bvh->nodes.count += 2;
    nodes[pair] = nodes[path[depth]];
    heights[pair] = heights[path[depth]];
    nodes[pair + 1] = (ink_bvh_node){box, (uint32_t)bvh->items.count, 1};
    heights[pair + 1] = 0;
    bvh->items.items[bvh->items.count++] = item;
    nodes[path[depth]] = (ink_bvh_node){.first = pair};
    for (; depth >= 0; depth--) {
        turn(nodes, heights, nodes[path[depth]].first, TALLEST - depth);
        refit(nodes, heights, path[depth]);
    }
    return true;
}
