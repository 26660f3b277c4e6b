/* Builds a hierarchy top down, splitting where the boxes' surface area is least. */
#include "surface/bvh.h"

#include <float.h>

enum { BINS = 12, DEEPEST_CHOSEN_SPLIT = 36 };

typedef struct boxed_item {
    ink_bvh_box box;
    uint32_t item;
} boxed_item;

typedef struct builder {
    ink_memory *memory;
    const ink_space *space;
    ink_bvh *bvh;
    uint32_t leaf_size;
    INK_ARRAY(boxed_item) boxed;
} builder;

/* Sorts boxes into bins by their centres along one axis. */
typedef struct binning {
    int axis;
    float start;
    float scale;
} binning;

static const ink_bvh_box EMPTY_BOX = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

static int bin_of(const binning *bins, const ink_bvh_box *box) {
    const float center = box->min[bins->axis] + box->max[bins->axis];
    const int bin = (int)((center - bins->start) * bins->scale);
    return bin < BINS ? bin : BINS - 1;
}

/* The first bin of the upper side. The first and last bins are never empty. */
static int cheapest_split(const binning *bins, const boxed_item *items, uint32_t count) {
    ink_bvh_box boxes[BINS];
    uint32_t counts[BINS] = {0};
    for (int bin = 0; bin < BINS; bin++) {
        boxes[bin] = EMPTY_BOX;
    }
    for (uint32_t index = 0; index < count; index++) {
        const int bin = bin_of(bins, &items[index].box);
        ink_bvh_enclose(&boxes[bin], items[index].box.min, items[index].box.max);
        counts[bin]++;
    }
    float costs[BINS];
    ink_bvh_box side = EMPTY_BOX;
    uint32_t held = 0;
    for (int bin = 1; bin < BINS; bin++) {
        ink_bvh_enclose(&side, boxes[bin - 1].min, boxes[bin - 1].max);
        held += counts[bin - 1];
        costs[bin] = ink_bvh_half_area(&side) * (float)held;
    }
    side = EMPTY_BOX;
    held = 0;
    int best = BINS - 1;
    for (int bin = BINS - 1; bin > 0; bin--) {
        ink_bvh_enclose(&side, boxes[bin].min, boxes[bin].max);
        held += counts[bin];
        costs[bin] += ink_bvh_half_area(&side) * (float)held;
        best = costs[bin] < costs[best] ? bin : best;
    }
    return best;
}

/* Moves the lower side's items to the front, and returns how many they are. */
static uint32_t partition(const ink_space *space, boxed_item *items, uint32_t count,
                          const ink_bvh_box *centers) {
    const float least_spread = 1e-6F;
    binning bins = {0, 0, 0};
    float spread = 0;
    for (int turn = 0; turn < 3; turn++) {
        const int axis = (ink_side_axis(space) + turn) % 3;
        if (centers->max[axis] - centers->min[axis] > spread) {
            spread = centers->max[axis] - centers->min[axis];
            bins.axis = axis;
        }
    }
    if (spread < least_spread) {
        return count / 2;
    }
    const int sense = ink_axis_sense(space, bins.axis);
    bins.start = (sense > 0 ? centers->min : centers->max)[bins.axis];
    bins.scale = (float)(sense * BINS) / spread;
    const int split = cheapest_split(&bins, items, count);
    uint32_t lower = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (bin_of(&bins, &items[index].box) < split) {
            const boxed_item held = items[lower];
            items[lower++] = items[index];
            items[index] = held;
        }
    }
    return lower;
}

static bool build_node(builder *build, size_t node, uint32_t first, uint32_t count, int depth) {
    ink_bvh *bvh = build->bvh;
    boxed_item *items = build->boxed.items + first;
    ink_bvh_box box = EMPTY_BOX;
    ink_bvh_box centers = EMPTY_BOX;
    for (uint32_t index = 0; index < count; index++) {
        const ink_bvh_box *item = &items[index].box;
        const float center[3] = {item->min[0] + item->max[0], item->min[1] + item->max[1],
                                 item->min[2] + item->max[2]};
        ink_bvh_enclose(&box, item->min, item->max);
        ink_bvh_enclose(&centers, center, center);
    }
    if (count <= build->leaf_size) {
        bvh->nodes.items[node] = (ink_bvh_node){box, first, count};
        return true;
    }
    if (!INK_RESERVE(build->memory, &bvh->nodes, 2)) {
        return false;
    }
    const size_t child = bvh->nodes.count;
    bvh->nodes.count += 2;
    bvh->nodes.items[node] = (ink_bvh_node){box, (uint32_t)child, 0};
    /* Halving from some depth on keeps the tree within a walk's stack. */
    const uint32_t lower =
        depth < DEEPEST_CHOSEN_SPLIT ? partition(build->space, items, count, &centers) : count / 2;
    return build_node(build, child, first, lower, depth + 1) &&
           build_node(build, child + 1, first + lower, count - lower, depth + 1);
}

static bool build_from_boxes(builder *build) {
    ink_bvh *bvh = build->bvh;
    const size_t count = build->boxed.count;
    if (count == 0) {
        return true;
    }
    if (!INK_RESERVE(build->memory, &bvh->items, count) ||
        !INK_RESERVE(build->memory, &bvh->nodes, 1 + 2 * count / build->leaf_size)) {
        return false;
    }
    bvh->nodes.count = 1;
    if (!build_node(build, 0, 0, (uint32_t)count, 0)) {
        return false;
    }
    for (; bvh->items.count < count; bvh->items.count++) {
        bvh->items.items[bvh->items.count] = build->boxed.items[bvh->items.count].item;
    }
    return true;
}

bool ink_bvh_build(ink_bvh *bvh, ink_memory *memory, const ink_space *space, ink_vector center,
                   uint32_t item_count, uint32_t leaf_size, ink_item_bounds bounds_of,
                   const void *context) {
    *bvh = (ink_bvh){.center = center};
    const ink_space usual = {.up_axis = 1};
    builder build = {
        .memory = memory, .space = space ? space : &usual, .bvh = bvh, .leaf_size = leaf_size};
    if (!INK_RESERVE(memory, &build.boxed, item_count)) {
        return false;
    }
    for (uint32_t item = 0; item < item_count; item++) {
        ink_bounds bounds;
        if (bounds_of(context, item, &bounds)) {
            build.boxed.items[build.boxed.count++] =
                (boxed_item){ink_bvh_box_of(bvh, &bounds), item};
        }
    }
    const bool built = build_from_boxes(&build);
    INK_FREE(memory, &build.boxed);
    if (!built) {
        ink_bvh_free(bvh, memory);
    }
    return built;
}

void ink_bvh_free(ink_bvh *bvh, ink_memory *memory) {
    INK_FREE(memory, &bvh->nodes);
    INK_FREE(memory, &bvh->items);
}
