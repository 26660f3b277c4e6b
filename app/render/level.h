/* Mirrors a scene's objects on the graphics card, and draws them with their paint. */
#ifndef APP_RENDER_LEVEL_H
#define APP_RENDER_LEVEL_H

#include "render/pass.h"
#include "scene/scene.h"

typedef struct level_object level_object;

/* Start from zero. */
typedef struct render_level {
    level_object *objects;
    uint32_t count;
} render_level;

/* Uploads the objects that are new, and frees those that are gone. */
ink_status level_mirror(render_level *level, const scene *source, ink_error *error);
void level_upload_poses(const render_level *level);
void level_free(render_level *level);

/* PASS_GLASS draws the translucent parts, and every other pass the rest. */
void level_draw(const render_level *level, const scene *source, render_pass *pass);

#endif
