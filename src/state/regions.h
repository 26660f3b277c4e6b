/* Regions, as keys whose kind is an INK_REGION_ kind plus one; and the ledger of those that have
 * held anything. Edits keep it only once something has asked for it. */
#ifndef INK_STATE_REGIONS_H
#define INK_STATE_REGIONS_H

#include "inkfield/snapshot.h"
#include "surface/surfaces.h"

#define INK_COMMON_REGION ((ink_key){{0, 0, 0}, INK_REGION_COMMON + 1})

typedef struct ink_region_entry {
    ink_key key;
    ink_cubes cubes; /* round every cell that it has had */
    uint64_t hash;
    uint64_t signature, signed_version; /* of the surfaces, plus one */
    bool hashed;
    bool harvested; /* it has had a harvest */
    bool fresh;     /* among those that an edit touched: that is what brought it into the ledger */
} ink_region_entry;

typedef struct ink_ledger {
    ink_memory *memory;
    bool kept;
    bool may_be_spent; /* some canvas may have lost the last of its surface and its contents */
    ink_table regions;
    INK_ARRAY(ink_region_entry) touched; /* by the last edit, some of them twice */

    /* Edits pass these by or, for a client, all others. */
    ink_table listed;
    bool only_listed;
} ink_ledger;

/* The cell may be a chunk of tiles. */
ink_key ink_region_of(ink_key cell);
bool ink_region_is_valid(ink_key region);
ink_cubes ink_region_cubes(ink_key region);

static inline ink_key ink_region_key(ink_region region) {
    return (ink_key){{region.x, region.y, region.z}, (uint32_t)region.kind + 1};
}

static inline ink_region ink_region_from(ink_key key) {
    return (ink_region){(int32_t)key.kind - 1, key.cube[0], key.cube[1], key.cube[2]};
}

/* The order of regions, and of a region's cells. A key of zeros comes first. */
bool ink_key_precedes(const void *first, const void *second);

/* Where it is in the world's grid. Empty for the common one, and a canvas with no surface. */
ink_bounds ink_region_bounds(const ink_surfaces *surfaces, ink_key region);

/* The surface whose canvas it is, or NULL. */
const ink_body *ink_region_body(const ink_surfaces *surfaces, ink_key region);
ink_key ink_region_of_body(const ink_body *body); /* which has a canvas of its own */

/* Whether it is a canvas with no surface. */
bool ink_region_is_vacant(const ink_surfaces *surfaces, ink_key region);

/* Of the keys of the surfaces that decide which of its voxels an edit writes. */
uint64_t ink_region_signature(const ink_surfaces *surfaces, ink_key region);

void ink_ledger_init(ink_ledger *ledger, ink_memory *memory);
void ink_ledger_free(ink_ledger *ledger);

/* After an edit that can reach a canvas with no surface, which a hit cannot. */
void ink_ledger_mind_vacant(ink_ledger *ledger, const ink_surfaces *surfaces);

/* After the rules by which they are hashed have changed. */
void ink_ledger_forget_hashes(ink_ledger *ledger);

static inline bool ink_ledger_holds(const ink_ledger *ledger, ink_key region) {
    return (ink_table_find(&ledger->listed, region) != NULL) == ledger->only_listed;
}

static inline bool ink_ledger_holds_all(const ink_ledger *ledger) {
    return !ledger->only_listed && ledger->listed.count == 0;
}

/* An edit begins, notes each cell that it may change, and commits once it cannot fail. Only noting
 * allocates. */
static inline void ink_ledger_begin(ink_ledger *ledger) {
    INK_RESET(ledger->memory, &ledger->touched);
}
bool ink_ledger_note(ink_ledger *ledger, ink_key cell, bool harvest);
bool ink_ledger_note_common(ink_ledger *ledger);
void ink_ledger_commit(ink_ledger *ledger);

#endif
