/* One table says who is waiting for each cell, and a queue per reader keeps their order. */
#include "paint/changes.h"

#include "base/bits.h"

typedef struct waiting_cell {
    ink_key key;
    uint32_t readers;
} waiting_cell;

void ink_changes_init(ink_changes *changes, ink_memory *memory) {
    *changes = (ink_changes){
        .memory = memory, .readers = 1U << INK_FOR_SCORE, .waiting = INK_TABLE(waiting_cell)};
}

void ink_changes_free(ink_changes *changes) {
    ink_table_free(&changes->waiting, changes->memory);
    for (int reader = 0; reader < INK_READERS; reader++) {
        INK_FREE(changes->memory, &changes->queues[reader].keys);
    }
}

bool ink_changes_reserve(ink_changes *changes, size_t count) {
    for (uint32_t readers = changes->readers; readers;) {
        ink_key_queue *queue = &changes->queues[ink_take_bit(&readers)];
        if (!INK_RESERVE(changes->memory, &queue->keys, count)) {
            return false;
        }
    }
    return ink_table_reserve(&changes->waiting, changes->memory, count);
}

void ink_changes_mark(ink_changes *changes, ink_key key, uint32_t readers) {
    readers &= changes->readers;
    if (readers == 0) {
        return;
    }
    waiting_cell *cell = ink_table_insert(&changes->waiting, key);
    for (uint32_t fresh = readers & ~cell->readers; fresh;) {
        ink_key_queue *queue = &changes->queues[ink_take_bit(&fresh)];
        queue->keys.items[queue->keys.count++] = key;
    }
    cell->readers |= readers;
}

bool ink_changes_has(const ink_changes *changes, int reader, ink_key key) {
    const waiting_cell *cell = ink_table_find(&changes->waiting, key);
    return cell && (cell->readers >> reader & 1);
}

void ink_changes_drop(ink_changes *changes, int reader, size_t count) {
    ink_key_queue *queue = &changes->queues[reader];
    for (size_t index = 0; index < count; index++) {
        waiting_cell *cell = ink_table_find(&changes->waiting, queue->keys.items[queue->head++]);
        cell->readers &= ~(1U << reader);
        if (cell->readers == 0) {
            ink_table_remove(&changes->waiting, cell);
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
