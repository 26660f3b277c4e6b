/* The instances that have been harvested. This is replicated state. */
#ifndef INK_INSTANCE_HARVESTS_H
#define INK_INSTANCE_HARVESTS_H

#include "base/table.h"
#include "inkfield/instance.h"

typedef struct ink_harvest_entry {
    ink_key key;             /* made of the id */
    ink_harvested harvested; /* a rider's position is in rest space */
    uint64_t surface_key;
} ink_harvest_entry;

/* The id must be one that a cell can have. */
ink_key ink_harvest_key(ink_instance_id id);

static inline ink_harvest_entry *ink_harvests_find(const ink_table *harvests, ink_instance_id id) {
    return harvests->count > 0 ? ink_table_find(harvests, ink_harvest_key(id)) : NULL;
}

/* How many harvests a cell has, while it has any. */
typedef struct ink_harvest_count {
    ink_key key;
    uint32_t count;
} ink_harvest_count;

/* Adds 1 or -1 to the count of an id's cell. Adding needs room in the table. */
void ink_harvests_count(ink_table *counts, ink_instance_id id, int change);

uint64_t ink_harvest_hash(const ink_harvest_entry *entry);

#endif
