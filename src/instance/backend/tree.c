/* Keeps each level in a table, and refits the boxes above a leaf as far as they change. */
#include "instance/backend/tree.h"

#include "base/bits.h"

typedef struct node {
    ink_key key;
    uint64_t children;
    ink_bounds bounds;
} node;

void ink_tree_init(ink_tree *tree) {
    for (int level = 0; level < INK_TREE_LEVELS; level++) {
        tree->levels[level] = INK_TABLE(node);
    }
}

void ink_tree_free(ink_tree *tree, ink_memory *memory) {
    for (int level = 0; level < INK_TREE_LEVELS; level++) {
        ink_table_free(&tree->levels[level], memory);
    }
}

void ink_tree_shrink(ink_tree *tree, ink_memory *memory) {
    for (int level = 0; level < INK_TREE_LEVELS; level++) {
        ink_table_shrink(&tree->levels[level], memory);
    }
}

bool ink_tree_reserve_leaf(ink_tree *tree, ink_memory *memory) {
    bool roomy = true;
    for (int level = 0; roomy && level < INK_TREE_LEVELS; level++) {
        roomy = ink_table_reserve(&tree->levels[level], memory, 1);
    }
    return roomy;
}

static const node *take_child(const ink_tree *tree, int level, const node *parent,
                              uint64_t *children) {
    return ink_table_find(&tree->levels[level - 1],
                          ink_block_member(parent->key, ink_take_wide_bit(children), 0));
}

static ink_bounds measure(const ink_tree *tree, int level, const node *parent) {
    ink_bounds bounds = ink_bounds_empty();
    for (uint64_t children = parent->children; children;) {
        bounds = ink_bounds_join(bounds, take_child(tree, level, parent, &children)->bounds);
    }
    return bounds;
}

void ink_tree_set(ink_tree *tree, ink_key leaf, const ink_bounds *bounds) {
    ink_bounds now = bounds ? *bounds : ink_bounds_empty();
    bool present = bounds != NULL;
    bool shrank = false;
    uint64_t child = 0;
    ink_key key = leaf;
    for (int level = 0; level < INK_TREE_LEVELS; level++) {
        ink_table *table = &tree->levels[level];
        node *held = ink_table_find(table, key);
        if (!held && !present) {
            return;
        }
        const ink_bounds before = held ? held->bounds : ink_bounds_empty();
        held = held ? held : ink_table_insert(table, key);
        if (level > 0) {
            held->children = present ? held->children | child : held->children & ~child;
            present = held->children != 0;
            now = shrank ? measure(tree, level, held) : ink_bounds_join(before, now);
        }
        held->bounds = now;
        shrank = !present || !ink_bounds_contain(&now, &before);
        if (!present) {
            ink_table_remove(table, held);
        } else if (!shrank && ink_bounds_contain(&before, &now)) {
            return;
        }
        child = (uint64_t)1 << ink_block_bit(key);
        key = ink_block_of(key);
    }
}

static void descend(const ink_tree *tree, int level, const node *from,
                    const ink_tree_visitor *visitor) {
    if (!visitor->test(visitor->context, &from->bounds)) {
        return;
    }
    if (level == 0) {
        visitor->visit(visitor->context, from->key);
    }
    for (uint64_t children = from->children; children;) {
        descend(tree, level - 1, take_child(tree, level, from, &children), visitor);
    }
}

void ink_tree_visit(const ink_tree *tree, const ink_tree_visitor *visitor) {
    size_t cursor = 0;
    for (const node *top; (top = ink_table_next(&tree->levels[INK_TREE_LEVELS - 1], &cursor));) {
        descend(tree, INK_TREE_LEVELS - 1, top, visitor);
    }
}
