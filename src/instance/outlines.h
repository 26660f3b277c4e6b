/* Keyed outlines with a spatial index: what bans and rooms are both kept in. All is in the world's
 * units, and seen from above: a vector's parts are the first axis, the second, and the height. */
#ifndef INK_INSTANCE_OUTLINES_H
#define INK_INSTANCE_OUTLINES_H

#include "base/table.h"
#include "inkfield/outline.h"
#include "surface/bvh.h"
#include "surface/tags.h"

typedef struct ink_outline_entry {
    uint64_t key;
    INK_ARRAY(ink_vector) corners; /* none in a free slot */
    double radius;
    ink_vector centroid;
    ink_bounds bounds; /* with a ban's heights */
    bool indexed;

    /* Of a room */
    int32_t type;
    ink_tags tags;

    /* Of a ban */
    uint32_t flags, layers;
    uint64_t tile_layers, group;
    INK_ARRAY(uint32_t) absent; /* hashed names of more tile layers, which this world lacks */
} ink_outline_entry;

typedef struct ink_outlines {
    ink_memory *memory;
    INK_ARRAY(ink_outline_entry) slots;
    INK_ARRAY(uint32_t) free_slots;
    INK_ARRAY(uint32_t) loose; /* slots that were filled after the index was built */
    ink_table keys;
    ink_bvh index;
} ink_outlines;

void ink_outlines_init(ink_outlines *outlines, ink_memory *memory);
void ink_outlines_free(ink_outlines *outlines);

/* Gives an entry a checked outline, with no limits of height. Free it also if memory runs out. */
bool ink_outline_make(ink_outline_entry *entry, ink_memory *memory, const ink_space *space,
                      const ink_outline *outline);
void ink_outline_free(ink_outline_entry *entry, ink_memory *memory);

/* NULL if there is none. */
ink_outline_entry *ink_outlines_find(const ink_outlines *outlines, uint64_t key);

/* Putting takes the entry over, in place of any with its key. It needs room. */
bool ink_outlines_reserve(ink_outlines *outlines, size_t count);
void ink_outlines_put(ink_outlines *outlines, const ink_outline_entry *entry);
void ink_outlines_remove(ink_outlines *outlines, ink_outline_entry *entry);

/* Visits those whose boxes overlap the bounds. Stops and returns false if the visitor does. */
typedef bool (*ink_outline_visitor)(void *context, const ink_outline_entry *entry);
bool ink_outlines_visit(const ink_outlines *outlines, const ink_bounds *bounds,
                        ink_outline_visitor visitor, void *context);

/* To its edge: negative inside. */
double ink_outline_distance(const ink_outline_entry *entry, ink_vector point);
double ink_outline_center_distance(const ink_outline_entry *entry, ink_vector point);

#endif
