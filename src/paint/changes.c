/* A cell's entry in the canvas says who is waiting for it, and a queue per reader keeps their
 * order. An entry with no paint lasts until its last reader has seen it. */
#include "paint/changes.h"

void ink_changes_init(ink_changes *changes, ink_memory *memory, ink_canvas *canvas) {
    *changes = (ink_changes){.memory = memory, .readers = 1U << INK_FOR_SCORE, .canvas = canvas};
}

void ink_changes_free(ink_changes *changes) {
    for (int reader = 0; reader < INK_READERS; reader++) {
        INK_FREE(changes->memory, &changes->queues[reader].keys);
    }
}

bool ink_changes_reserve_known(ink_changes *changes, size_t count) {
    for (uint32_t readers = changes->readers; readers;) {
        ink_key_queue *queue = &changes->queues[ink_take_bit(&readers)];
        if (!INK_RESERVE(changes->memory, &queue->keys, count)) {
            return false;
        }
    }
    return true;
}

bool ink_changes_reserve(ink_changes *changes, size_t count) {
    return ink_changes_reserve_known(changes, count) &&
           ink_table_reserve(&changes->canvas->bricks, changes->canvas->memory, count);
}

void ink_changes_mark(ink_changes *changes, ink_key key, uint32_t readers) {
    if (readers & changes->readers) {
        ink_changes_mark_brick(changes, ink_table_insert(&changes->canvas->bricks, key), readers);
    }
}

/* Splits by one bit of each axis in turn, from the highest that their spread needs. */
static void sort_keys(ink_key *keys, size_t count, int turn) {
    enum { FEW = 16 };
    for (; count > FEW && turn >= 0; turn--) {
        size_t low = 0;
        for (size_t index = 0; index < count; index++) {
            const ink_key key = keys[index];
            keys[index] = keys[low];
            keys[low] = key;
            low += ~((uint32_t)key.cube[turn % 3] >> turn / 3) & 1;
        }
        sort_keys(keys, low, turn - 1);
        keys += low;
        count -= low;
    }
}

void ink_changes_sort(ink_changes *changes, int reader) {
    const size_t count = ink_changes_count(changes, reader);
    if (count == 0) {
        return;
    }
    ink_key *keys = changes->queues[reader].keys.items + changes->queues[reader].head;
    uint32_t spread = 1;
    for (size_t index = 0; index < count; index++) {
        for (int axis = 0; axis < 3; axis++) {
            const int64_t gap = (int64_t)keys[index].cube[axis] - keys->cube[axis];
            spread |= (uint32_t)(gap < 0 ? -gap : gap);
        }
    }
    sort_keys(keys, count, 3 * (ink_highest_bit(spread) + 1) + 2);
}

bool ink_changes_has(const ink_changes *changes, int reader, ink_key key) {
    const ink_brick *brick = ink_table_find(&changes->canvas->bricks, key);
    return brick && (brick->waiting >> reader & 1);
}

void ink_changes_drop(ink_changes *changes, int reader, size_t count) {
    ink_key_queue *queue = &changes->queues[reader];
    for (size_t index = 0; index < count; index++) {
        ink_table_prefetch(&changes->canvas->bricks, queue->keys.items[queue->head + index]);
    }
    for (size_t index = 0; index < count; index++) {
        ink_brick *brick =
            ink_table_find(&changes->canvas->bricks, queue->keys.items[queue->head++]);
        brick->waiting &= ~(1U << reader);
        if (brick->waiting == 0 && brick->layers == 0) {
            ink_table_remove(&changes->canvas->bricks, brick);
        }
    }
    if (queue->head == queue->keys.count) {
        queue->head = 0;
        INK_RESET(changes->memory, &queue->keys);
    } else if (queue->head > queue->keys.count / 2) {
        queue->keys.count -= queue->head;
        memmove(queue->keys.items, queue->keys.items + queue->head,
                queue->keys.count * sizeof(ink_key));
        queue->head = 0;
    }
}
