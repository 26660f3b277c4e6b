/* The instances that exist, kept by cell. Replacing a cell's list raises an event per difference.
 */
#ifndef INK_INSTANCE_STORE_H
#define INK_INSTANCE_STORE_H

#include "base/events.h"
#include "base/table.h"

typedef struct ink_plot {
    ink_key key;
    ink_instance *instances; /* in order of id */
    uint32_t count;
    bool listed; /* in `changed` */
} ink_plot;

typedef struct ink_store {
    ink_memory *memory;
    ink_events *events;
    ink_table plots;
    uint64_t count;
    /* The cells whose lists have changed, for the backends, which take them off and clear `listed`.
     * A cell with no instances has no plot, and may be here twice. */
    INK_ARRAY(ink_key) changed;
} ink_store;

void ink_store_init(ink_store *store, ink_memory *memory, ink_events *events);
void ink_store_free(ink_store *store);

/* An id holds its cell in its upper 78 bits, and the rest of this hash below. */
ink_instance_id ink_instance_id_make(ink_key key, uint64_t hash);

/* Puts a list in order of id and drops repeats, which overlapping faces can make. Returns its new
 * length. */
size_t ink_instances_order(ink_instance *instances, size_t count);

/* The list must be in order. Changes nothing if memory runs out. */
bool ink_store_replace(ink_store *store, ink_key key, const ink_instance *instances, size_t count);

#endif
