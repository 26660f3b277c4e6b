/* Props are ellipsoids that last one frame: the parts of characters, and ink in flight. */
#ifndef APP_RENDER_PROPS_H
#define APP_RENDER_PROPS_H

#include "render/pass.h"

typedef struct render_prop {
    ink_vec3 center;
    ink_vec3 forward; /* of unit length */
    vec3s radii;      /* sideways, upward and forward */
    ink_color color;
    float roughness;
} render_prop;

enum { MAX_PROPS = 1024 };

typedef struct prop_list {
    render_prop props[MAX_PROPS];
    uint32_t count;
} prop_list;

/* Props past the limit are left out. */
void prop_list_add(prop_list *list, render_prop prop);

typedef struct render_props {
    GLuint vertex_array;
    GLuint buffers[2];
    uint32_t count;
} render_props;

void props_create(render_props *props);
void props_free(render_props *props);

/* `list` may be NULL. */
void props_update(render_props *props, const prop_list *list, ink_vec3 eye);
void props_draw(const render_props *props, const render_pass *pass);

#endif
