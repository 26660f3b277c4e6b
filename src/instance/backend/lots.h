/* A lot is a cell in which shaders place instances. This keeps where they are, which of them have
 * stand-ins, and the orders that the host has yet to poll. */
#ifndef INK_INSTANCE_BACKEND_LOTS_H
#define INK_INSTANCE_BACKEND_LOTS_H

#include "inkfield/placement.h"
#include "instance/backend/clusters.h"
#include "instance/order.h"

typedef struct ink_lot {
    ink_key key;
    uint64_t digest;  /* of its order, or 0 if the host has lost that */
    ink_bounds roots; /* in grid space */
    double reach;     /* in the world's units */
    uint32_t candidates;
    uint32_t slot;
    bool collides, solid, near; /* as in its order */
} ink_lot;

typedef struct ink_words {
    struct ink_words *next; /* among those that the host has been lent */
    uint32_t count, batches;
    uint32_t items[];
} ink_words;

typedef struct ink_lot_slot {
    ink_words *words; /* that wait; with none, a slot that waits is to be cleaned up */
    bool waiting;
} ink_lot_slot;

/* Stand-ins are near a post, which follows its viewer in steps. */
typedef struct ink_post {
    ink_vector position; /* in grid space */
    bool live;
} ink_post;

typedef struct ink_lots {
    ink_memory *memory;
    const ink_clusters *clusters;
    ink_table table;
    ink_tree tree; /* whose leaves are cubes, in the world's units */
    INK_ARRAY(ink_lot_slot) slots;
    INK_ARRAY(uint32_t) waiting, spare; /* slots; both have room for all */
    ink_words *lent;
    INK_ARRAY(ink_post) posts;
    double post_reach; /* voxels */
    uint64_t candidates;
    size_t solid;
    bool in_use;   /* some variety is placed by shaders */
    bool outdated; /* every cell and tile is to be grown again */
    bool cleanup_all;
} ink_lots;

void ink_lots_init(ink_lots *lots, const ink_clusters *clusters);
void ink_lots_free(ink_lots *lots);

/* Forgets every lot, tells the host so, and has them made again. */
void ink_lots_restart(ink_lots *lots);

/* The same for the host alone: the lots stay, so that their instances can still be looked up. */
void ink_lots_resend(ink_lots *lots);

/* Whether shaders place a variety. */
static inline bool ink_lots_place(const ink_lots *lots, int32_t variety) {
    return lots->in_use && (size_t)variety < lots->clusters->varieties.count &&
           lots->clusters->varieties.items[variety].placed;
}

/* Whether these bounds, in grid space, are near enough to a post for stand-ins. */
bool ink_lots_near(const ink_lots *lots, const ink_bounds *roots);

/* Whether cells have orders to write, if only to remove their lots. */
static inline bool ink_lots_matter(const ink_lots *lots) {
    return lots->in_use || lots->table.count > 0;
}

/* Finishes an order, and leaves of its cell's instances those that the CPU is to hold. */
size_t ink_lots_keep(const ink_lots *lots, ink_order *order, ink_instance *instances, size_t count);

/* Makes, changes or removes the lot of a finished order. If memory runs out, nothing changes. */
bool ink_lots_put(ink_lots *lots, const ink_order *order);

/* Frees the words of the requests that were taken before. */
void ink_lots_recall(ink_lots *lots);

/* False if none waits. */
bool ink_lots_take_request(ink_lots *lots, ink_placement_request *request);

/* As ink_tree_visit, with the key of each lot. */
void ink_lots_visit(const ink_lots *lots, const ink_tree_visitor *visitor);

#endif
