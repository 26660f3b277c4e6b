/* The flat backend: a dense array for each variety, and what its host has yet to be told. */
#ifndef INK_INSTANCE_BACKEND_FLAT_H
#define INK_INSTANCE_BACKEND_FLAT_H

#include "instance/backend/clusters.h"

/* A host that carries out the waiting removals has `mirrored` elements, which are right unless
 * they are marked. All from there on are marked. */
typedef struct ink_flat_array {
    INK_ARRAY(ink_instance) instances;
    INK_ARRAY(uint8_t) marks;
    INK_ARRAY(uint32_t) removals; /* with room for every element */
    size_t removals_sent;
    uint32_t mirrored;
    uint32_t first_marked; /* none before it is */
    uint32_t arrivals;     /* while a cell is being followed */
    bool cleared;
} ink_flat_array;

typedef struct ink_flat {
    ink_memory *memory;
    ink_table ledgers; /* where each cell's instances are */
    INK_ARRAY(ink_flat_array) arrays;
} ink_flat;

void ink_flat_init(ink_flat *flat, ink_memory *memory);
void ink_flat_free(ink_flat *flat);

/* Makes the arrays hold those of a plot's instances whose varieties are flat, and no others of its
 * cell. If memory runs out, it can be called again. */
bool ink_flat_follow(ink_flat *flat, const ink_plot *plot, const ink_variety_state *varieties);

/* False if none is waiting. */
bool ink_flat_take_notice(ink_flat *flat, int32_t variety, ink_flat_notice *notice);
void ink_flat_resend(ink_flat *flat);

int64_t ink_flat_find(const ink_flat *flat, int32_t variety, ink_instance_id id);

#endif
