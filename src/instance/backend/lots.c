/* Keeps a digest of each lot's order, so that only those that differ are sent. */
#include "instance/backend/lots.h"

void ink_lots_init(ink_lots *lots, const ink_clusters *clusters) {
    *lots =
        (ink_lots){.memory = clusters->memory, .clusters = clusters, .table = INK_TABLE(ink_lot)};
    ink_tree_init(&lots->tree);
}

static size_t size_of_words(size_t count) {
    return sizeof(ink_words) + count * sizeof(uint32_t);
}

static void release_words(ink_lots *lots, ink_words *words) {
    if (words) {
        ink_release(lots->memory, words, size_of_words(words->count));
    }
}

void ink_lots_recall(ink_lots *lots) {
    while (lots->lent) {
        ink_words *words = lots->lent;
        lots->lent = words->next;
        release_words(lots, words);
    }
}

static void forget_all(ink_lots *lots) {
    for (size_t slot = 0; slot < lots->slots.count; slot++) {
        release_words(lots, lots->slots.items[slot].words);
    }
    ink_table_free(&lots->table, lots->memory);
    ink_tree_free(&lots->tree, lots->memory);
    INK_FREE(lots->memory, &lots->slots);
    INK_FREE(lots->memory, &lots->waiting);
    INK_FREE(lots->memory, &lots->spare);
    lots->candidates = 0;
    lots->solid = 0;
}

void ink_lots_free(ink_lots *lots) {
    forget_all(lots);
    ink_lots_recall(lots);
    INK_FREE(lots->memory, &lots->posts);
}

void ink_lots_restart(ink_lots *lots) {
    lots->cleanup_all = lots->cleanup_all || lots->slots.count > 0;
    lots->outdated = lots->outdated || lots->in_use;
    forget_all(lots);
}

void ink_lots_resend(ink_lots *lots) {
    for (; lots->waiting.count > 0; lots->waiting.count--) {
        ink_lot_slot *slot = &lots->slots.items[lots->waiting.items[lots->waiting.count - 1]];
        release_words(lots, slot->words);
        *slot = (ink_lot_slot){0};
    }
    size_t cursor = 0;
    for (ink_lot *lot; (lot = ink_table_next(&lots->table, &cursor));) {
        lot->digest = 0;
    }
    lots->cleanup_all = lots->cleanup_all || lots->slots.count > 0;
    lots->outdated = lots->outdated || lots->table.count > 0;
}

bool ink_lots_near(const ink_lots *lots, const ink_bounds *roots) {
    bool near = false;
    for (size_t index = 0; !near && index < lots->posts.count; index++) {
        const ink_post *post = &lots->posts.items[index];
        near = post->live && ink_bounds_distance_squared(roots, post->position) <=
                                 lots->post_reach * lots->post_reach;
    }
    return near;
}

size_t ink_lots_keep(const ink_lots *lots, ink_order *order, ink_instance *instances,
                     size_t count) {
    ink_order_finish(order);
    order->near = order->solid && ink_lots_near(lots, &order->roots);
    size_t kept = 0;
    for (const ink_instance *one = instances; one < instances + count; one++) {
        if (!ink_lots_place(lots, one->variety) ||
            (order->near && ink_has_stand_ins(&order->catalog->varieties.items[one->variety]))) {
            instances[kept++] = *one;
        }
    }
    return kept;
}

static ink_bounds bounds_of(const ink_lots *lots, const ink_lot *lot) {
    const ink_space *space = lots->clusters->catalog->space;
    const ink_bounds roots = ink_bounds_from_grid(space, lot->roots);
    const double rounding = space->units_per_voxel / 1024;
    return ink_bounds_grow(roots, lot->reach + rounding);
}

static void refit(ink_lots *lots, const int32_t cube[3]) {
    ink_bounds bounds = ink_bounds_empty();
    bool present = false;
    for (int facing = 0; facing < INK_GROVE_FACINGS; facing++) {
        const ink_lot *lot = ink_table_find(&lots->table, ink_key_make(cube, facing));
        bounds = lot ? ink_bounds_join(bounds, bounds_of(lots, lot)) : bounds;
        present = present || lot;
    }
    ink_tree_set(&lots->tree, ink_key_make(cube, 0), present ? &bounds : NULL);
}

static void send(ink_lots *lots, uint32_t number, ink_words *words) {
    ink_lot_slot *slot = &lots->slots.items[number];
    release_words(lots, slot->words);
    if (!slot->waiting) {
        lots->waiting.items[lots->waiting.count++] = number;
    }
    *slot = (ink_lot_slot){words, true};
}

static void remove_lot(ink_lots *lots, ink_lot *lot) {
    const ink_key key = lot->key;
    send(lots, lot->slot, NULL);
    lots->spare.items[lots->spare.count++] = lot->slot;
    lots->candidates -= lot->candidates;
    lots->solid -= lot->solid;
    ink_table_remove(&lots->table, lot);
    refit(lots, key.cube);
    ink_table_shrink(&lots->table, lots->memory);
    ink_tree_shrink(&lots->tree, lots->memory);
}

static bool reserve_lot(ink_lots *lots) {
    const size_t slots = lots->slots.count + 1;
    return ink_table_reserve(&lots->table, lots->memory, 1) &&
           ink_tree_reserve_leaf(&lots->tree, lots->memory) &&
           INK_RESERVE(lots->memory, &lots->slots, 1) &&
           INK_RESERVE(lots->memory, &lots->waiting, slots - lots->waiting.count) &&
           INK_RESERVE(lots->memory, &lots->spare, slots - lots->spare.count);
}

static ink_lot *add_lot(ink_lots *lots, ink_key key) {
    ink_lot *lot = ink_table_insert(&lots->table, key);
    if (lots->spare.count > 0) {
        lot->slot = lots->spare.items[--lots->spare.count];
    } else {
        lot->slot = (uint32_t)lots->slots.count;
        lots->slots.items[lots->slots.count++] = (ink_lot_slot){0};
    }
    return lot;
}

static ink_lot *replace_order(ink_lots *lots, ink_lot *lot, const ink_order *order) {
    ink_words *words =
        lot || reserve_lot(lots) ? ink_allocate(lots->memory, size_of_words(order->count)) : NULL;
    if (!words) {
        return NULL;
    }
    *words = (ink_words){NULL, (uint32_t)order->count, order->batches};
    memcpy(words->items, order->words, order->count * sizeof *order->words);
    lot = lot ? lot : add_lot(lots, order->key);
    send(lots, lot->slot, words);
    lots->candidates = lots->candidates - lot->candidates + order->candidates;
    lot->candidates = order->candidates;
    lot->digest = order->digest;
    lot->roots = order->roots;
    lot->reach = order->reach;
    refit(lots, order->key.cube);
    return lot;
}

bool ink_lots_put(ink_lots *lots, const ink_order *order) {
    ink_lot *lot = ink_table_find(&lots->table, order->key);
    if (order->count == 0) {
        if (lot) {
            remove_lot(lots, lot);
        }
        return true;
    }
    lot = lot && lot->digest == order->digest ? lot : replace_order(lots, lot, order);
    if (lot) {
        lots->solid = lots->solid - lot->solid + order->solid;
        lot->collides = order->collides;
        lot->solid = order->solid;
        lot->near = order->near;
    }
    return lot != NULL;
}

bool ink_lots_take_request(ink_lots *lots, ink_placement_request *request) {
    *request = (ink_placement_request){.type = INK_GPU_CLEANUP_ALL};
    if (lots->cleanup_all) {
        lots->cleanup_all = false;
        return true;
    }
    if (lots->waiting.count == 0) {
        return false;
    }
    const uint32_t slot = lots->waiting.items[--lots->waiting.count];
    ink_words *words = lots->slots.items[slot].words;
    lots->slots.items[slot] = (ink_lot_slot){0};
    *request = (ink_placement_request){.type = INK_GPU_CLEANUP, .slot = slot};
    if (words) {
        words->next = lots->lent;
        lots->lent = words;
        *request = (ink_placement_request){INK_GPU_BUILD, slot, words->count, words->batches,
                                           words->items};
    }
    return true;
}

typedef struct visiting {
    const ink_lots *lots;
    const ink_tree_visitor *visitor;
} visiting;

static bool test_bounds(void *context, const ink_bounds *bounds) {
    const ink_tree_visitor *visitor = ((const visiting *)context)->visitor;
    return visitor->test(visitor->context, bounds);
}

static void visit_cube(void *context, ink_key leaf) {
    const visiting *visit = context;
    for (int facing = 0; facing < INK_GROVE_FACINGS; facing++) {
        const ink_lot *lot = ink_table_find(&visit->lots->table, ink_key_make(leaf.cube, facing));
        const ink_bounds bounds = lot ? bounds_of(visit->lots, lot) : ink_bounds_empty();
        if (lot && test_bounds(context, &bounds)) {
            visit->visitor->visit(visit->visitor->context, lot->key);
        }
    }
}

void ink_lots_visit(const ink_lots *lots, const ink_tree_visitor *visitor) {
    visiting visit = {lots, visitor};
    ink_tree_visit(&lots->tree, &(ink_tree_visitor){test_bounds, visit_cube, &visit});
}
