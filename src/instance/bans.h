/* What bans do to an instance. Those that are not local are replicated state. */
#ifndef INK_INSTANCE_BANS_H
#define INK_INSTANCE_BANS_H

#include "inkfield/ban.h"
#include "inkfield/instance.h"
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

/* Layers go in by the hashes of their names, which are 0 for those that do not exist. */
uint64_t ink_bans_hash(const ink_outline_entry *bans, size_t count, const uint64_t *layer_names,
                       const uint64_t *tile_layer_names);

#endif
