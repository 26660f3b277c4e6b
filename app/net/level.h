/* What a level is made of, so that a client can tell whether it has the server's. */
#ifndef APP_NET_LEVEL_H
#define APP_NET_LEVEL_H

#include "net/messages.h"
#include "scene/scene.h"

/* Start from zero, and free the marks. */
typedef struct net_level {
    net_mark *marks;
    uint32_t count;
    uint64_t revision; /* of the scene, when it was last noted */
} net_level;

/* Adds the objects that have come since the last call. Those that have gone stay on the list. */
ink_status net_level_note(net_level *level, const scene *stage, ink_error *error);

/* The scene may hold a part of the level, in any order, but nothing else. */
ink_status net_level_check(const net_level *level, const scene *stage, ink_error *error);

bool net_level_has(const net_level *level, const char *name);

#endif
