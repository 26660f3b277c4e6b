/* Grows cells in batches. Jobs cannot allocate, so each gets a fixed share of one buffer, and a
 * batch in which a cell overflows its share is run again with larger ones. */
#include "scatter/scatter.h"

enum { CELLS_AT_ONCE = 64, FIRST_SHARE = 96, BUFFERED_INSTANCES = 1 << 16 };

typedef struct batch {
    const ink_soil *soil;
    const ink_changes *changes;
    INK_ARRAY(ink_instance) buffer;
    size_t share;
    size_t counts[CELLS_AT_ONCE];
} batch;

static void grow_one(void *context, uint32_t index) {
    batch *growing = context;
    const ink_key key = ink_changes_peek(growing->changes, INK_FOR_SCATTER, index);
    growing->counts[index] = ink_grow_cell(
        growing->soil, key, growing->buffer.items + index * growing->share, growing->share);
}

/* Stores cells up to the first that overflowed, and counts them in `*stored`. */
static bool store_batch(batch *growing, ink_store *store, size_t count, size_t *stored) {
    const size_t share = growing->share;
    for (size_t index = 0; index < count; index++) {
        if (growing->counts[index] > growing->share) {
            growing->share = growing->counts[index] + growing->counts[index] / 2;
        }
    }
    for (; *stored < count && growing->counts[*stored] <= share; ++*stored) {
        const ink_key key = ink_changes_peek(growing->changes, INK_FOR_SCATTER, *stored);
        if (!ink_store_replace(store, key, growing->buffer.items + *stored * share,
                               growing->counts[*stored])) {
            return false;
        }
    }
    return true;
}

bool ink_scatter_update(const ink_soil *soil, ink_changes *changes, ink_store *store,
                        const ink_jobs *jobs, uint32_t *budget) {
    batch growing = {.soil = soil, .changes = changes, .share = FIRST_SHARE};
    bool roomy = true;
    while (roomy && *budget > 0 && ink_changes_count(changes, INK_FOR_SCATTER) > 0) {
        const size_t fitting = BUFFERED_INSTANCES / growing.share + 1;
        size_t count = ink_changes_count(changes, INK_FOR_SCATTER);
        count = count < CELLS_AT_ONCE ? count : CELLS_AT_ONCE;
        count = count < fitting ? count : fitting;
        count = count < *budget ? count : *budget;
        size_t stored = 0;
        roomy = INK_RESERVE(store->memory, &growing.buffer, count * growing.share);
        if (roomy) {
            ink_jobs_run(jobs, grow_one, &growing, (uint32_t)count);
            roomy = store_batch(&growing, store, count, &stored);
        }
        ink_changes_drop(changes, INK_FOR_SCATTER, stored);
        *budget -= (uint32_t)stored;
    }
    INK_FREE(store->memory, &growing.buffer);
    return roomy;
}
