/* What a part with a canvas of its own needs to be drawn: its place, its skin and its canvas. */
#ifndef APP_RENDER_RIG_H
#define APP_RENDER_RIG_H

#include "render/mesh.h"
#include "scene/scene.h"

/* An object's skins. Start from zero, which is right for an object with none. */
typedef struct render_rig {
    GLuint weight_buffer;
    GLuint joint_buffer;
    GLuint joint_texture;
    float (*joints)[3][4]; /* of all its parts */
    size_t joint_count;
} render_rig;

/* Adds joints and weights to the vertices of the object's mesh. Free it also if this fails. */
ink_status rig_create(render_rig *rig, const render_mesh *mesh, const scene_object *object,
                      ink_error *error);
void rig_free(render_rig *rig);

void rig_upload_pose(const render_rig *rig, const render_mesh *mesh, const scene_object *object);

/* For a shader with SHADER_OWN_CANVAS. */
void rig_set_uniforms(const render_rig *rig, const render_mesh *mesh, const scene *source,
                      const scene_object *object, uint32_t part, const render_pass *pass,
                      const render_shader *shader);

/* A surface's handle in floats that hold it exactly. */
vec3s rig_surface_code(ink_surface surface);

#endif
