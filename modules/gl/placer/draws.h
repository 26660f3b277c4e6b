/* The varieties that shaders place, and the draws of their meshes. */
#ifndef INK_GL_PLACER_DRAWS_H
#define INK_GL_PLACER_DRAWS_H

#include "inkfield/placer.h"
#include "placer/buffer.h"

typedef INK_GL_ARRAY(ink_gl_mesh_part) ink_gl_mesh;

/* As in the buffer `Tables` of shaders/place/order.glsl. */
typedef union ink_gl_row {
    uint32_t words[4];
    float floats[4];
} ink_gl_row;

typedef struct ink_gl_draws {
    INK_GL_ARRAY(ink_gl_mesh) meshes;
    INK_GL_ARRAY(ink_gl_draw) list;
    INK_GL_ARRAY(ink_gl_row) rows, sent_rows;
    ink_gl_buffer tables, commands;
    uint32_t varieties, buckets;
} ink_gl_draws;

ink_status ink_gl_draws_set_mesh(ink_gl_draws *draws, int32_t mesh, const ink_gl_mesh_part *parts,
                                 uint32_t count, ink_error *error);

/* After a failure there are none. */
ink_status ink_gl_draws_update(ink_gl_draws *draws, const ink_world *world, ink_error *error);
void ink_gl_draws_free(ink_gl_draws *draws);

#endif
