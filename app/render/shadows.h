/* The sun's cascaded shadow maps. A cascade stays put while it still covers its part of the view.
 */
#ifndef APP_RENDER_SHADOWS_H
#define APP_RENDER_SHADOWS_H

#include <epoxy/gl.h>

#include "render/lens.h"

enum { MAX_CASCADES = 4 };

typedef struct shadow_cascade {
    ink_vec3 center;
    double radius;
    ink_box bounds; /* of the scene when it was placed, which gives its depth range */
    bool drawn;
} shadow_cascade;

typedef struct render_shadows {
    GLuint texture;
    GLuint framebuffer;
    int side;
    ink_vec3 sun; /* a unit vector toward it. After a change, call shadows_forget */
    shadow_cascade cascades[MAX_CASCADES];
    int count;
} render_shadows;

void shadows_create(render_shadows *shadows, int side);
void shadows_free(render_shadows *shadows);

/* Makes the next fit place every cascade anew. */
void shadows_forget(render_shadows *shadows);

/* Moves the cascades that no longer suit the view, and marks those as not drawn. */
void shadows_fit(render_shadows *shadows, const render_lens *lens);

/* From positions relative to the eye to the cascade's clip space. */
mat4s shadows_matrix(const render_shadows *shadows, int cascade, ink_vec3 eye);

/* Makes a cascade the render target, and clears it. */
void shadows_begin(render_shadows *shadows, int cascade);

#endif
