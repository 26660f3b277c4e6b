/* What the wilds add to a frame: the map that colours their ground, and a building's ghost. */
#ifndef APP_RENDER_WILDS_H
#define APP_RENDER_WILDS_H

#include "render/mesh.h"
#include "wilds/wilds.h"

/* Start from zero. */
typedef struct render_wilds {
    GLuint map;
    uint64_t map_revision;
    render_mesh cabin;
    bool planning;
    wilds_plot plot;
} render_wilds;

ink_status render_wilds_upload(render_wilds *mirror, const scene_wilds *wilds, ink_error *error);
void render_wilds_free(render_wilds *mirror);

/* In PASS_GLASS, after all else that is translucent. */
void render_wilds_draw_plot(const render_wilds *mirror, const render_pass *pass);

#endif
