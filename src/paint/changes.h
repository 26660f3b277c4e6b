/* The cells that read differently than they did, queued for each part that derives from them.
 * A cell is marked when its brick changes or goes, and when the paint in its apron changes. */
#ifndef INK_PAINT_CHANGES_H
#define INK_PAINT_CHANGES_H

#include "base/array.h"
#include "paint/canvas.h"

enum {
    INK_FOR_SCORE,
    INK_FOR_SCATTER,
    INK_FOR_ATLAS,
    INK_FOR_ZONE_MAPS,
    INK_FOR_TILES,
    INK_READERS
};

enum {
    INK_EVERY_READER = (1 << INK_READERS) - 1,
    INK_APRON_READERS = INK_EVERY_READER & ~(1 << INK_FOR_SCORE)
};

typedef struct ink_key_queue {
    INK_ARRAY(ink_key) keys;
    size_t head;
} ink_key_queue;

typedef struct ink_changes {
    ink_memory *memory;
    uint32_t readers; /* a bit per reader that edits mark cells for */
    ink_canvas *canvas;
    ink_key_queue queues[INK_READERS];
} ink_changes;

void ink_changes_init(ink_changes *changes, ink_memory *memory, ink_canvas *canvas);
void ink_changes_free(ink_changes *changes);

/* Makes room for `count` marks for every active reader: of any cells, which may move the canvas's
 * entries, or of cells that have an entry. */
bool ink_changes_reserve(ink_changes *changes, size_t count);
bool ink_changes_reserve_known(ink_changes *changes, size_t count);

/* Queues a cell for the active ones of these readers, unless it is waiting already. */
void ink_changes_mark(ink_changes *changes, ink_key key, uint32_t readers);

static inline uint32_t ink_brick_skipped_readers(const ink_brick *brick) {
    return brick->waiting | (uint32_t)brick->barren << INK_FOR_SCATTER;
}

static inline void ink_changes_mark_brick(ink_changes *changes, ink_brick *brick,
                                          uint32_t readers) {
    uint32_t fresh = readers & changes->readers & ~ink_brick_skipped_readers(brick);
    brick->waiting |= fresh;
    while (fresh) {
        ink_key_queue *queue = &changes->queues[ink_take_bit(&fresh)];
        queue->keys.items[queue->keys.count++] = brick->key;
    }
}

/* Puts a queue in an order that keeps neighbours together. */
void ink_changes_sort(ink_changes *changes, int reader);

bool ink_changes_has(const ink_changes *changes, int reader, ink_key key);

static inline size_t ink_changes_count(const ink_changes *changes, int reader) {
    return changes->queues[reader].keys.count - changes->queues[reader].head;
}

/* Oldest first. */
static inline ink_key ink_changes_peek(const ink_changes *changes, int reader, size_t index) {
    return changes->queues[reader].keys.items[changes->queues[reader].head + index];
}

/* Takes the oldest `count` cells off a reader's queue. It may move the canvas's entries. */
void ink_changes_drop(ink_changes *changes, int reader, size_t count);

#endif
