/* A ban keeps instances from standing in an area, be they tiles' or paint's. Paint still lands.
 *
 * In ghost mode, what a ban hides stays, with the same id and with `ghost` set. Ghosts have
 * varieties of their own, with no shadow or collision: draw them translucent. The `ghosts` setting
 * turns the mode on for every layer, and ink_group_show_ghosts for one group of tile layers. */
#ifndef INKFIELD_BAN_H
#define INKFIELD_BAN_H

#include "base.h"
#include "outline.h"

enum {
    INK_BAN_NO_GHOSTS = 1, /* it hides ghosts too, as a finished building should */
    INK_BAN_LOCAL = 2      /* it is no part of the state, as a preview should not be */
};

typedef struct ink_ban_desc {
    uint32_t size;
    uint32_t flags;
    ink_outline outline;
    double min_height; /* of an instance's root; no limits by default */
    double max_height;
    uint64_t tile_layers; /* a bit for each that it holds for; all by default */
    uint32_t layers;      /* likewise, for paint layers */
    const char *group;    /* if set, it holds for no tile layer of another group or of none */
} ink_ban_desc;

INK_API void ink_ban_desc_init(ink_ban_desc *desc, size_t size);

/* Adds the ban with this key of yours, or replaces it, as for a move. Updates carry it out, and
 * work only on the tiles and cells near its old and new outlines. A mask of all ones holds for
 * layers that are added later too. Any other is cut down to the layers that exist now. */
INK_API ink_status ink_ban_set(ink_world *world, uint64_t key, const ink_ban_desc *desc,
                               ink_error *error);
INK_API ink_status ink_ban_remove(ink_world *world, uint64_t key, ink_error *error);

/* Turns ghost mode on or off for the tile layers of one group. It is this machine's own. */
INK_API ink_status ink_group_show_ghosts(ink_world *world, const char *group, int32_t shown,
                                         ink_error *error);

#endif
