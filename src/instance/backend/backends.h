/* Chooses each variety's backend, and keeps all three in step with the store. */
#ifndef INK_INSTANCE_BACKEND_BACKENDS_H
#define INK_INSTANCE_BACKEND_BACKENDS_H

#include "inkfield/settings.h"
#include "instance/backend/flat.h"
#include "instance/backend/gpu.h"
#include "instance/backend/lots.h"

typedef struct ink_backends {
    ink_store *store;
    const ink_settings *settings;
    ink_clusters clusters;
    ink_flat flat;
    ink_gpu gpu;
    ink_lots lots;
    INK_ARRAY(ink_key) moving; /* groves with a variety whose backend has changed */
    int32_t serving;
    uint32_t dense_count; /* the gpu_min_count by which tiers were found dense */
    bool new_rules;       /* the next choice is made afresh, with no hysteresis */
    bool fell_back;       /* something has grown that asked for gpu, and nobody served it */
} ink_backends;

void ink_backends_init(ink_backends *backends, ink_store *store, const ink_catalog *catalog,
                       const ink_settings *settings);
void ink_backends_free(ink_backends *backends);

/* Gives every variety its backend, before anything grows. */
bool ink_backends_choose(ink_backends *backends);

/* Takes in every cell that has changed, which costs a small share of what growing it did. If
 * memory runs out, they wait. */
bool ink_backends_follow(ink_backends *backends, const ink_jobs *jobs);

/* Moves instances to their new backends, spending cells from the budget. */
bool ink_backends_move(ink_backends *backends, uint32_t *budget);

static inline uint64_t ink_backends_pending(const ink_backends *backends) {
    return backends->store->changed.count + backends->moving.count + backends->lots.outdated;
}

/* Also of a variety that no update has seen. */
ink_variety_state ink_backends_variety(const ink_backends *backends, int32_t variety);

#endif
