/* A hierarchy of boxes over a sparse grid. Each node holds a block of 4 x 4 x 4 of those below. */
#ifndef INK_INSTANCE_BACKEND_TREE_H
#define INK_INSTANCE_BACKEND_TREE_H

#include "base/table.h"

enum { INK_TREE_LEVELS = 5, INK_BLOCK_SIDE = 4 };

typedef struct ink_tree {
    ink_table levels[INK_TREE_LEVELS]; /* leaves first */
} ink_tree;

/* The block that holds a key's cube, and the cube's bit in that block's mask. */
static inline int ink_block_bit(ink_key key) {
    const uint32_t last = INK_BLOCK_SIDE - 1;
    return (int)(((uint32_t)key.cube[0] & last) | ((uint32_t)key.cube[1] & last) << 2 |
                 ((uint32_t)key.cube[2] & last) << 4);
}

static inline int32_t ink_block_along(int32_t coordinate) {
    return (coordinate - (int32_t)((uint32_t)coordinate % INK_BLOCK_SIDE)) / INK_BLOCK_SIDE;
}

static inline ink_key ink_block_of(ink_key key) {
    return (ink_key){
        {ink_block_along(key.cube[0]), ink_block_along(key.cube[1]), ink_block_along(key.cube[2])},
        1};
}

static inline ink_key ink_block_member(ink_key block, int bit, int facing) {
    for (int axis = 0; axis < 3; axis++) {
        block.cube[axis] = block.cube[axis] * INK_BLOCK_SIDE + (bit >> 2 * axis) % INK_BLOCK_SIDE;
    }
    return ink_key_make(block.cube, facing);
}

void ink_tree_init(ink_tree *tree);
void ink_tree_free(ink_tree *tree, ink_memory *memory);
void ink_tree_shrink(ink_tree *tree, ink_memory *memory);

/* Gives a leaf its box, or removes it if that is NULL. A new leaf needs room. */
bool ink_tree_reserve_leaf(ink_tree *tree, ink_memory *memory);
void ink_tree_set(ink_tree *tree, ink_key leaf, const ink_bounds *bounds);

/* Visits each leaf whose box, and every box round it, passes the test. */
typedef struct ink_tree_visitor {
    bool (*test)(void *context, const ink_bounds *bounds);
    void (*visit)(void *context, ink_key leaf);
    void *context;
} ink_tree_visitor;
void ink_tree_visit(const ink_tree *tree, const ink_tree_visitor *visitor);

#endif
