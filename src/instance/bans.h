/* What bans do to an instance. Those that are not local are replicated state. */
#ifndef INK_INSTANCE_BANS_H
#define INK_INSTANCE_BANS_H

#include "inkfield/ban.h"
#include "inkfield/instance.h"
#include "inkfield/tile.h"
#include "instance/catalog.h"
#include "instance/outlines.h"

/* In rising order of strength. */
enum { INK_FREE_TO_GROW, INK_BANNED_TO_GHOST, INK_BANNED_OUTRIGHT };

/* False for NULL, a free slot and a local ban. */
static inline bool ink_ban_is_shared(const ink_outline_entry *ban) {
    return ban && ban->corners.count > 0 && !(ban->flags & INK_BAN_LOCAL);
}

/* `group` is the hash of its tile layer's group, or 0. */
int ink_bans_judge(const ink_outlines *bans, const ink_instance *instance, uint64_t group,
                   int up_axis);

/* The same with local bans left aside, for what decides an edit. */
bool ink_shared_bans_hide(const ink_outlines *bans, const ink_instance *instance, uint64_t group,
                          int up_axis);

/* Whether any comes near these bounds, which are seen from above. */
bool ink_bans_touch(const ink_outlines *bans, const ink_bounds *bounds);

/* False if its variety has no ghost yet. */
bool ink_make_ghost(const ink_catalog *catalog, ink_instance *instance);

/* The low halves of tile layers' name hashes. The functions below take the whole ones by number,
 * with 0 for those that do not exist. */
typedef struct ink_tile_names {
    uint32_t items[INK_MAX_TILE_LAYERS];
    uint32_t count;
} ink_tile_names;

/* All that a narrowed mask names, in this world or absent from it, in rising order. */
ink_tile_names ink_ban_tile_names(const ink_outline_entry *ban, const uint64_t *tile_layer_names);

/* Moves those absent layers that now exist into the mask. */
void ink_ban_find_absent(ink_outline_entry *ban, const uint64_t *tile_layer_names);

/* Layers go in by the hashes of their names, which are 0 for those that do not exist. */
uint64_t ink_bans_hash(const ink_outline_entry *bans, size_t count, const uint64_t *layer_names,
                       const uint64_t *tile_layer_names);

#endif
