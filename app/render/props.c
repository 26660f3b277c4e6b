/* Draws all props as instances of one sphere. */
#include "render/props.h"

/* As in prop.vert, which places the sphere's vertices by their numbers. */
enum { SPHERE_SIDES = 12, SPHERE_BANDS = 8, SPHERE_INDICES = 6 * SPHERE_SIDES * SPHERE_BANDS };

typedef struct prop_instance {
    vec3s center;
    vec3s forward;
    vec3s radii;
    ink_color color;
    float roughness;
} prop_instance;

void prop_list_add(prop_list *list, render_prop prop) {
    if (list->count < MAX_PROPS) {
        list->props[list->count++] = prop;
    }
}

void props_create(render_props *props) {
    static const int across[] = {0, 0, 1, 1, 0, 1};
    static const int upward[] = {0, 1, 0, 0, 1, 1};
    uint16_t indices[SPHERE_INDICES];
    for (int index = 0; index < SPHERE_INDICES; index++) {
        int side = (index / 6 + across[index % 6]) % SPHERE_SIDES;
        indices[index] = (index / 6 / SPHERE_SIDES + upward[index % 6]) * SPHERE_SIDES + side;
    }
    glGenVertexArrays(1, &props->vertex_array);
    glGenBuffers(2, props->buffers);
    glBindVertexArray(props->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, props->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, props->buffers[0]);
    set_attribute(0, 3, sizeof(prop_instance), offsetof(prop_instance, center), 1);
    set_attribute(1, 3, sizeof(prop_instance), offsetof(prop_instance, forward), 1);
    set_attribute(2, 3, sizeof(prop_instance), offsetof(prop_instance, radii), 1);
    set_attribute(3, 4, sizeof(prop_instance), offsetof(prop_instance, color), 1);
}

void props_free(render_props *props) {
    glDeleteVertexArrays(1, &props->vertex_array);
    glDeleteBuffers(2, props->buffers);
}

void props_update(render_props *props, const prop_list *list, ink_vec3 eye) {
    prop_instance instances[MAX_PROPS];
    props->count = list ? list->count : 0;
    for (uint32_t index = 0; index < props->count; index++) {
        const render_prop *prop = &list->props[index];
        instances[index] =
            (prop_instance){to_floats(vec3_between(eye, prop->center)), to_floats(prop->forward),
                            prop->radii, prop->color, prop->roughness};
    }
    glBindBuffer(GL_ARRAY_BUFFER, props->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, props->count * sizeof *instances, props->count ? instances : NULL,
                 GL_STREAM_DRAW);
}

void props_draw(const render_props *props, const render_pass *pass) {
    if (props->count > 0 && pass_use(pass, SHADER_PROP, 0)) {
        pass_set_two_sided(pass, false);
        glBindVertexArray(props->vertex_array);
        glDrawElementsInstanced(GL_TRIANGLES, SPHERE_INDICES, GL_UNSIGNED_SHORT, NULL,
                                (GLsizei)props->count);
    }
}
