/* A bounding volume hierarchy over numbered boxes: triangles, terrain tiles or whole surfaces. */
#ifndef INK_SURFACE_BVH_H
#define INK_SURFACE_BVH_H

#include "base/array.h"
#include "base/grid.h"

/* Relative to the hierarchy's centre, and rounded outward. */
typedef struct ink_bvh_box {
    float min[3], max[3];
} ink_bvh_box;

typedef struct ink_bvh_node {
    ink_bvh_box box;
    uint32_t first; /* of two children, or of a leaf's items */
    uint32_t count; /* zero unless it is a leaf */
} ink_bvh_node;

typedef struct ink_bvh {
    ink_vector center;
    INK_ARRAY(ink_bvh_node) nodes;
    INK_ARRAY(uint32_t) items;
} ink_bvh;

/* Gives an item's bounds, or returns false to leave it out. */
typedef bool (*ink_item_bounds)(const void *context, uint32_t item, ink_bounds *bounds);

/* With a `space`, searches meet the items in the same order in every engine's axes. It may be NULL.
 */
bool ink_bvh_build(ink_bvh *bvh, ink_memory *memory, const ink_space *space, ink_vector center,
                   uint32_t item_count, uint32_t leaf_size, ink_item_bounds bounds_of,
                   const void *context);
void ink_bvh_free(ink_bvh *bvh, ink_memory *memory);

static inline void ink_bvh_enclose(ink_bvh_box *box, const float min[3], const float max[3]) {
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = min[axis] < box->min[axis] ? min[axis] : box->min[axis];
        box->max[axis] = max[axis] > box->max[axis] ? max[axis] : box->max[axis];
    }
}

static inline float ink_bvh_half_area(const ink_bvh_box *box) {
    const float x = box->max[0] - box->min[0];
    const float y = box->max[1] - box->min[1];
    const float z = box->max[2] - box->min[2];
    return x * y + y * z + z * x;
}

/* Of each node, for grafting. Empty it whenever the hierarchy is built anew. */
typedef INK_ARRAY(uint8_t) ink_bvh_heights;

/* Appends an item, in a leaf of its own, at the cost of the hierarchy's height. False if that is
 * empty or too tall, or if memory runs out. */
bool ink_bvh_graft(ink_bvh *bvh, ink_bvh_heights *measured, ink_memory *memory, uint32_t item,
                   const ink_bounds *bounds);

ink_bvh_box ink_bvh_box_of(const ink_bvh *bvh, const ink_bounds *bounds);

static inline ink_bounds ink_bvh_node_bounds(const ink_bvh *bvh, uint32_t node) {
    const float *min = bvh->nodes.items[node].box.min;
    const float *max = bvh->nodes.items[node].box.max;
    return ink_bounds_shift((ink_bounds){{{min[0], min[1], min[2]}}, {{max[0], max[1], max[2]}}},
                            bvh->center);
}

/* A ray in grid space. Casting shortens `limit` as it finds things. */
typedef struct ink_line {
    ink_vector origin;
    ink_vector direction; /* unit */
    double limit;
} ink_line;

enum { INK_BVH_DEPTH = 72 };

/* A search in progress. */
typedef struct ink_bvh_walk {
    const ink_bvh *bvh;
    ink_bvh_box box;
    ink_vector origin, inverse;
    uint32_t next, end; /* the items left in the current leaf */
    int depth;
    uint32_t stack[INK_BVH_DEPTH];
    double entries[INK_BVH_DEPTH]; /* where the line enters each stacked node */
} ink_bvh_walk;

void ink_bvh_begin_box(ink_bvh_walk *walk, const ink_bvh *bvh, const ink_bounds *bounds);
bool ink_bvh_next_in_box(ink_bvh_walk *walk, uint32_t *item);

/* Takes the next items, up to `capacity`, and returns how many. */
size_t ink_bvh_take_in_box(ink_bvh_walk *walk, uint32_t *items, size_t capacity);

/* Nearer leaves come first. */
void ink_bvh_begin_line(ink_bvh_walk *walk, const ink_bvh *bvh, const ink_line *line);
bool ink_bvh_next_on_line(ink_bvh_walk *walk, double limit, uint32_t *item);

/* All within reach of a point. A search shortens `reach` as it finds things. */
typedef struct ink_ball {
    ink_vector center;
    double reach;
} ink_ball;

static inline ink_bounds ink_ball_bounds(const ink_ball *ball) {
    return ink_bounds_grow(ink_bounds_at(ball->center), ball->reach);
}

/* Visits the items that may be in the ball, the nearer half of each node first. */
void ink_bvh_visit_ball(const ink_bvh *bvh, const ink_ball *ball,
                        void (*visitor)(void *context, uint32_t item), void *context);

#endif
