/* Inserts a leaf beside the one that it enlarges least, and rotates to keep the heights even. */
#include "surface/box_tree.h"

/* A leaf is larger than its item by this share of the item's longest side, all round. */
static const double SPARE = 0.25;

bool ink_box_tree_reserve(ink_box_tree *tree, ink_memory *memory) {
    return INK_RESERVE(memory, &tree->nodes, 3);
}

static uint32_t take_node(ink_box_tree *tree) {
    const uint32_t node = tree->first_free;
    if (node) {
        tree->first_free = tree->nodes.items[node].parent;
        return node;
    }
    tree->nodes.count += tree->nodes.count == 0;
    return (uint32_t)tree->nodes.count++;
}

static void give_back_node(ink_box_tree *tree, uint32_t node) {
    tree->nodes.items[node].parent = tree->first_free;
    tree->first_free = node;
}

/* Hangs `fresh` where `old` hangs. */
static void replace(ink_box_tree *tree, uint32_t old, uint32_t fresh) {
    ink_box_node *nodes = tree->nodes.items;
    const uint32_t parent = nodes[old].parent;
    nodes[fresh].parent = parent;
    if (parent) {
        nodes[parent].children[nodes[parent].children[1] == old] = fresh;
    } else {
        tree->root = fresh;
    }
}

static void adopt(ink_box_node *nodes, uint32_t parent, uint32_t first, uint32_t second) {
    ink_box_node *node = &nodes[parent];
    node->children[0] = first;
    node->children[1] = second;
    node->bounds = ink_bounds_join(nodes[first].bounds, nodes[second].bounds);
    node->height =
        1 + (nodes[first].height > nodes[second].height ? nodes[first] : nodes[second]).height;
    nodes[first].parent = nodes[second].parent = parent;
}

static int taller_side(const ink_box_node *nodes, uint32_t node) {
    return nodes[nodes[node].children[1]].height > nodes[nodes[node].children[0]].height;
}

/* Where one child is much the taller, its taller half trades places with the other child. */
static void refit_upward(ink_box_tree *tree, uint32_t node) {
    ink_box_node *nodes = tree->nodes.items;
    for (; node; node = nodes[node].parent) {
        const uint32_t tall = nodes[node].children[taller_side(nodes, node)];
        uint32_t other = nodes[node].children[!taller_side(nodes, node)];
        if (nodes[tall].height > nodes[other].height + 1) {
            const int side = taller_side(nodes, tall);
            const uint32_t raised = nodes[tall].children[side];
            adopt(nodes, tall, nodes[tall].children[!side], other);
            other = raised;
        }
        adopt(nodes, node, tall, other);
    }
}

static double girth(ink_bounds bounds) {
    const ink_vector size = ink_subtract(bounds.max, bounds.min);
    return size.at[0] + size.at[1] + size.at[2];
}

static void insert(ink_box_tree *tree, uint32_t leaf, const ink_bounds *bounds) {
    ink_box_node *nodes = tree->nodes.items;
    nodes[leaf].bounds =
        ink_bounds_grow(*bounds, SPARE * ink_largest_part(ink_subtract(bounds->max, bounds->min)));
    nodes[leaf].parent = 0;
    if (!tree->root) {
        tree->root = leaf;
        return;
    }
    uint32_t sibling = tree->root;
    while (nodes[sibling].height > 0) {
        const double size_matters = 0.1; /* so that of two that hold it, the smaller wins */
        double costs[2];
        for (int side = 0; side < 2; side++) {
            const ink_bounds own = nodes[nodes[sibling].children[side]].bounds;
            costs[side] =
                girth(ink_bounds_join(own, nodes[leaf].bounds)) - (1 - size_matters) * girth(own);
        }
        sibling = nodes[sibling].children[costs[1] < costs[0]];
    }
    const uint32_t parent = take_node(tree);
    replace(tree, sibling, parent);
    adopt(nodes, parent, sibling, leaf);
    refit_upward(tree, nodes[parent].parent);
}

static void detach(ink_box_tree *tree, uint32_t leaf) {
    const ink_box_node *nodes = tree->nodes.items;
    const uint32_t parent = nodes[leaf].parent;
    if (!parent) {
        tree->root = 0;
        return;
    }
    const uint32_t sibling = nodes[parent].children[nodes[parent].children[0] == leaf];
    replace(tree, parent, sibling);
    give_back_node(tree, parent);
    refit_upward(tree, nodes[sibling].parent);
}

uint32_t ink_box_tree_add(ink_box_tree *tree, uint32_t item, const ink_bounds *bounds) {
    const uint32_t leaf = take_node(tree);
    tree->nodes.items[leaf] = (ink_box_node){.item = item};
    insert(tree, leaf, bounds);
    return leaf;
}

void ink_box_tree_move(ink_box_tree *tree, uint32_t leaf, const ink_bounds *bounds) {
    const double loosest = 4;
    const ink_bounds *room = &tree->nodes.items[leaf].bounds;
    if (!ink_bounds_contain(room, bounds) || girth(*room) > loosest * girth(*bounds)) {
        detach(tree, leaf);
        insert(tree, leaf, bounds);
    }
}

void ink_box_tree_remove(ink_box_tree *tree, uint32_t leaf) {
    detach(tree, leaf);
    give_back_node(tree, leaf);
}

static bool visit_node(const ink_box_tree *tree, uint32_t index, ink_reach reach,
                       bool (*visitor)(void *context, uint32_t item), void *context) {
    const ink_box_node *node = &tree->nodes.items[index];
    if (!ink_reach_meets(reach, &node->bounds)) {
        return true;
    }
    return node->height == 0 ? visitor(context, node->item)
                             : visit_node(tree, node->children[0], reach, visitor, context) &&
                                   visit_node(tree, node->children[1], reach, visitor, context);
}

bool ink_box_tree_visit(const ink_box_tree *tree, ink_reach reach,
                        bool (*visitor)(void *context, uint32_t item), void *context) {
    return !tree->root || visit_node(tree, tree->root, reach, visitor, context);
}
