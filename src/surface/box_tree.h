/* A balanced hierarchy over boxes that move. Each leaf has room to spare, so that most moves cost
 * nothing, and the rest the tree's height. */
#ifndef INK_SURFACE_BOX_TREE_H
#define INK_SURFACE_BOX_TREE_H

#include "surface/bvh.h"

typedef struct ink_box_node {
    ink_bounds bounds;
    uint32_t parent; /* or the next free node. Node 0 stands for none */
    uint32_t children[2];
    uint32_t item;
    int height; /* 0 for a leaf */
} ink_box_node;

typedef struct ink_box_tree {
    INK_ARRAY(ink_box_node) nodes;
    uint32_t root;
    uint32_t first_free;
} ink_box_tree;

/* What a search is after: all that meets these bounds, or else this line, which may shorten. */
typedef struct ink_reach {
    const ink_bounds *bounds;
    const ink_line *line;
} ink_reach;

static inline bool ink_reach_meets(ink_reach reach, const ink_bounds *bounds) {
    if (reach.bounds) {
        return ink_bounds_overlap(reach.bounds, bounds);
    }
    const double distance = ink_ray_enters(bounds, reach.line->origin, reach.line->direction);
    return distance < INFINITY && distance <= reach.line->limit;
}

/* Makes room for one more leaf. Nothing else allocates. */
bool ink_box_tree_reserve(ink_box_tree *tree, ink_memory *memory);

/* Returns the leaf, which keeps its number until it is removed. */
uint32_t ink_box_tree_add(ink_box_tree *tree, uint32_t item, const ink_bounds *bounds);
void ink_box_tree_move(ink_box_tree *tree, uint32_t leaf, const ink_bounds *bounds);
void ink_box_tree_remove(ink_box_tree *tree, uint32_t leaf);

/* Visits the items that may be in reach, until the visitor returns false, as this then does. */
bool ink_box_tree_visit(const ink_box_tree *tree, ink_reach reach,
                        bool (*visitor)(void *context, uint32_t item), void *context);

#endif
