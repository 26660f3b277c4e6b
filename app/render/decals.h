/* The world's decals. The level's shader lays them on as it lays on paint, so they have no depth of
 * their own to fight with. */
#ifndef APP_RENDER_DECALS_H
#define APP_RENDER_DECALS_H

#include "render/decal_sheet.h"
#include "scene/scene.h"

typedef struct decal_mark decal_mark;

/* Start from zero. */
typedef struct render_decals {
    decal_mark *marks; /* by id */
    size_t count;
    bool current;      /* clear this when decals come or go */
    bool started;      /* those that are found from now on fade in */
    int32_t *pictures; /* each of the world's assets has a slice of the array, or INK_NONE */
    uint32_t picture_count;
    decal_sheet *sheet;
    GLuint picture_array;
} render_decals;

/* Uploads the pictures of the scene's configuration, in place of any earlier ones. */
ink_status decals_load(render_decals *decals, const scene *source, ink_error *error);
void decals_free(render_decals *decals);

/* Has each decal look for the walls round it again. */
void decals_forget_walls(render_decals *decals);

/* Reads the world's decals, unless they are current. */
ink_status decals_update(render_decals *decals, const ink_world *world, float now,
                         ink_error *error);

/* Uploads and binds those that the pass sees. False if there are none. */
bool decals_bind(render_decals *decals, const scene *source, render_pass *pass, float now);

#endif
