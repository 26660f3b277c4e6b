/* The last few splats of each layer in each cell, for the styles that need them. Instant instances,
 * decals and some graphs derive from these. It is replicated state, and changes only in an edit. */
#ifndef INK_SCATTER_RECENT_H
#define INK_SCATTER_RECENT_H

#include "base/table.h"
#include "paint/splat.h"
#include "scatter/styles.h"

/* Lengths are in INK_LENGTH_ONE. */
typedef struct ink_record {
    int32_t center[3]; /* from the cell's corner */
    int32_t sweep[3];
    int32_t radius;
    uint32_t seed; /* alike in all its cells, and unlike an earlier splat's on the same spot */
    int16_t normal[3];
    uint8_t style;
    uint8_t intensity;
    uint8_t reached; /* by the cell, just after it */
} ink_record;

typedef struct ink_history {
    ink_key key;         /* its number is the layer */
    ink_record *records; /* room for INK_MAX_CELL_SPLATS, oldest first */
    uint32_t count;
} ink_history;

typedef struct ink_recent {
    ink_memory *memory;
    ink_table table;
    INK_ARRAY(ink_key) touched; /* the cells that remember the last splat */
} ink_recent;

static inline const ink_history *ink_recent_find(const ink_recent *recent, ink_key key, int layer) {
    return ink_table_find(&recent->table, ink_key_with(key, layer));
}

/* Makes room in a cell, and lists it as touched. Call ink_recent_settle after the edit, whether or
 * not that went well. */
bool ink_recent_prepare(ink_recent *recent, ink_key key, int layer);
void ink_recent_settle(ink_recent *recent, int layer);

/* The echo for a splat that is about to land. */
uint32_t ink_recent_seed(const ink_recent *recent, const ink_splat *splat, int up_axis);

void ink_recent_add(ink_recent *recent, ink_key key, const ink_splat *splat, int reached);
void ink_recent_forget(ink_recent *recent, ink_key key, int layer);

/* Renumbers styles by name, and forgets the splats that `fresh` has no use for. */
void ink_recent_restyle(ink_recent *recent, const ink_styles *old, const ink_styles *fresh);

/* Of all but its style. */
uint64_t ink_record_hash(uint64_t hash, const ink_record *record);

void ink_recent_free(ink_recent *recent);

/* A length or an offset in voxels. */
static inline ink_vector ink_record_vector(const int32_t steps[3]) {
    return ink_scale((ink_vector){{steps[0], steps[1], steps[2]}}, 1.0 / INK_LENGTH_ONE);
}

/* A burst counts as a hit on a floor. */
static inline ink_vector ink_landing_normal(const int16_t normal[3], int up_axis) {
    ink_vector unit = ink_direction_unpack(normal);
    unit.at[up_axis] += ink_largest_part(unit) == 0;
    return unit;
}

#endif
