/* The instances that shaders place: the placer, and its list of indirect draws. */
#ifndef APP_RENDER_PLACED_H
#define APP_RENDER_PLACED_H

#include <inkfield/placer.h>

#include "render/mesh.h"
#include "scene/scene.h"

/* Start from zero. Until it is created, it has no draws and every call does nothing. */
typedef struct render_placed {
    const scene *source;
    ink_gl_placer *placer;
    ink_gl_draw *draws;
    uint32_t draw_count;
    bool any_shadows;
    double overhang;           /* metres beyond the level's box that its instances may reach */
    ink_gl_placer_stats stats; /* as of the last update */
} render_placed;

/* Whether the current context can place instances. */
bool placed_is_possible(void);

/* Both make the world forget its orders, which its next update writes again. */
ink_status placed_create(render_placed *placed, const scene *source, ink_gl *paint,
                         ink_error *error);
void placed_free(render_placed *placed);

ink_status placed_set_mesh(render_placed *placed, int32_t number, const render_mesh *mesh,
                           ink_error *error);

/* Once a frame, after the paint's upload. */
ink_status placed_update(render_placed *placed, ink_error *error);

/* Fills the instance buffer for a view, unless there is nothing to draw in it. */
ink_status placed_run(render_placed *placed, const ink_cull_desc *view, ink_error *error);

/* The draw's mesh must be bound, and `shader` be current and have SHADER_PLACED. */
void placed_draw(const render_placed *placed, const ink_gl_draw *draw, const render_shader *shader);

/* All zero while there are no draws. */
ink_gl_placer_stats placed_stats(render_placed *placed);

#endif
