/* One trip over the scene: for the camera's depth, for its colour, or for a shadow cascade. */
#ifndef APP_RENDER_PASS_H
#define APP_RENDER_PASS_H

#include <inkfield/gl.h>

#include "render/camera.h"
#include "render/quality.h"
#include "render/shader.h"

typedef enum pass_purpose { PASS_SHADOW, PASS_DEPTH, PASS_COLOR, PASS_GLASS } pass_purpose;

typedef struct render_pass {
    shader_library *shaders;
    const ink_gl *paint;
    const render_quality *quality;
    ink_vec3 eye; /* the camera, also in a shadow pass */
    bool cell_strip;
    bool meadow;
    bool decals; /* some are bound */

    /* Set by pass_begin. */
    pass_purpose purpose;
    uint64_t number;
    mat4s view_projection;
    vec4 planes[6];
} render_pass;

/* `view_projection` takes positions relative to the eye. */
void pass_begin(render_pass *pass, pass_purpose purpose, mat4s view_projection);

bool pass_sees(render_pass *pass, const ink_box *box);

/* Makes current the variant that suits the pass. NULL if it cannot be built. */
const render_shader *pass_use(const render_pass *pass, shader_kind kind, uint32_t features);

/* Sets where the vertices of the next draws are measured from. */
void pass_set_origin(const render_pass *pass, const render_shader *shader, ink_vec3 origin);

/* Back faces always cast shadows. */
void pass_set_two_sided(const render_pass *pass, bool two_sided);

/* Covers the viewport with one of the shaders that need no vertices. */
void pass_draw_screen(const render_pass *pass, shader_kind kind);

#endif
