/* Feeds level.vert transforms that are relative to the mesh's origin and to the eye, so that floats
 * serve however far the object is from where it was added. */
#include "render/rig.h"

#include <stdlib.h>

#include "common/failure.h"
#include "common/transform.h"
#include "render/tint.h"

#define PANEL_PERIOD 2.0 /* metres */

enum { CODE_BITS = 22 };

typedef struct vertex_weights {
    float joints[INK_MAX_INFLUENCES];
    float weights[INK_MAX_INFLUENCES];
} vertex_weights;

vec3s rig_surface_code(ink_surface surface) {
    const uint64_t mask = (1U << CODE_BITS) - 1;
    return (vec3s){{(float)(surface & mask), (float)(surface >> CODE_BITS & mask),
                    (float)(surface >> 2 * CODE_BITS)}};
}

static void pack_weights(render_rig *rig, const ink_model *model, vertex_weights *next) {
    for (uint32_t index = 0; index < model->part_count; index++) {
        const ink_model_binding *binding = &model->parts[index].binding;
        for (size_t vertex = 0; vertex < model->parts[index].vertex_count; vertex++, next++) {
            for (size_t held = 0; held < binding->influences; held++) {
                const size_t place = vertex * binding->influences + held;
                next->joints[held] = (float)(rig->joint_count + binding->vertex_joints[place]);
                next->weights[held] = binding->vertex_weights[place];
            }
        }
        rig->joint_count += binding->joint_count;
    }
}

ink_status rig_create(render_rig *rig, const render_mesh *mesh, const scene_object *object,
                      ink_error *error) {
    const ink_model *model = &object->model;
    if (!object->places || !ink_model_is_skinned(model)) {
        return INK_OK;
    }
    size_t count = 1;
    for (uint32_t index = 0; index < model->part_count; index++) {
        count += model->parts[index].vertex_count;
    }
    vertex_weights *vertices = calloc(count, sizeof *vertices);
    if (!vertices) {
        return app_out_of_memory(error);
    }
    pack_weights(rig, model, vertices);
    glGenBuffers(1, &rig->weight_buffer);
    glGenBuffers(1, &rig->joint_buffer);
    glGenTextures(1, &rig->joint_texture);
    glBindVertexArray(mesh->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, rig->weight_buffer);
    glBufferData(GL_ARRAY_BUFFER, count * sizeof *vertices, vertices, GL_STATIC_DRAW);
    for (GLuint attribute = 0; attribute < sizeof *vertices / sizeof(vec4); attribute++) {
        set_attribute(MESH_ATTRIBUTE_COUNT + attribute, 4, sizeof *vertices,
                      attribute * sizeof(vec4), 0);
    }
    free(vertices);
    rig->joints = calloc(rig->joint_count + 1, sizeof *rig->joints);
    return rig->joints ? INK_OK : app_out_of_memory(error);
}

void rig_free(render_rig *rig) {
    glDeleteTextures(1, &rig->joint_texture);
    glDeleteBuffers(1, &rig->weight_buffer);
    glDeleteBuffers(1, &rig->joint_buffer);
    free(rig->joints);
    *rig = (render_rig){0};
}

/* For points that are relative to `from` before it, and to `to` after it. */
static void to_rows(const ink_transform *transform, ink_vec3 from, ink_vec3 to, float rows[3][4]) {
    const ink_vec3 shift = vec3_between(to, transform_point(transform, from));
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            rows[row][column] = (float)transform->rows[row][column];
        }
        rows[row][3] = (float)vec3_part(shift, row);
    }
}

void rig_upload_pose(const render_rig *rig, const render_mesh *mesh, const scene_object *object) {
    if (!rig->joints) {
        return;
    }
    size_t next = 0;
    for (uint32_t part = 0; part < object->model.part_count; part++) {
        for (uint32_t joint = 0; joint < object->model.parts[part].binding.joint_count; joint++) {
            to_rows(&object->places[part].joints[joint], mesh->origin, mesh->origin,
                    rig->joints[next++]);
        }
    }
    glBindBuffer(GL_TEXTURE_BUFFER, rig->joint_buffer);
    glBufferData(GL_TEXTURE_BUFFER, rig->joint_count * sizeof *rig->joints, rig->joints,
                 GL_STREAM_DRAW);
    bind_texture(UNIT_JOINTS, GL_TEXTURE_BUFFER, rig->joint_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, rig->joint_buffer);
}

static void set_marks(const scene *source, ink_surface surface, ink_vec3 origin,
                      const render_shader *shader) {
    float given[INK_PRIMITIVE_FLOATS] = {0};
    float shown[INK_PRIMITIVE_FLOATS] = {0};
    ink_color colors[INK_MAX_LAYERS] = {0};
    ink_primitive_data_get(source->world, surface, given, NULL);
    for (size_t index = 0; index < (size_t)INK_MARK_FLOATS * source->marks.marks; index++) {
        const int field = (int)(index % INK_MARK_FLOATS);
        shown[index] = (float)(given[source->marks.base_slot + index] -
                               (field < 3 ? vec3_part(origin, field) : 0));
    }
    for (int32_t layer = 0; layer < ink_layer_count(source->world); layer++) {
        colors[layer] = layer_color(source->world, layer);
    }
    glUniform1fv(shader->uniforms[UNIFORM_MARKS], INK_PRIMITIVE_FLOATS, shown);
    glUniform3fv(shader->uniforms[UNIFORM_LAYER_COLORS], INK_MAX_LAYERS, &colors[0].r);
}

void rig_set_uniforms(const render_rig *rig, const render_mesh *mesh, const scene *source,
                      const scene_object *object, uint32_t part, const render_pass *pass,
                      const render_shader *shader) {
    const GLint *uniforms = shader->uniforms;
    const ink_surface surface = object->surfaces[part];
    const bool moves = scene_part_moves(object, part);
    float rows[3][4];
    to_rows(moves ? &object->places[part].transform : &TRANSFORM_IDENTITY, mesh->origin, pass->eye,
            rows);
    glUniformMatrix3x4fv(uniforms[UNIFORM_PLACEMENT], 1, GL_FALSE, rows[0]);
    bind_texture(UNIT_JOINTS, GL_TEXTURE_BUFFER, rig->joint_texture);
    if (pass->purpose == PASS_SHADOW || pass->purpose == PASS_DEPTH) {
        return;
    }
    ink_canvas_uniforms canvas = {0};
    ink_canvas_uniforms_get(source->world, surface, &mesh->origin, &canvas, sizeof canvas, NULL);
    glUniform4iv(uniforms[UNIFORM_CANVAS_CELL], 1, canvas.cell);
    glUniform4fv(uniforms[UNIFORM_CANVAS_OFFSET], 1, canvas.offset);
    glUniform3f(uniforms[UNIFORM_REST_ORIGIN], (float)remainder(mesh->origin.x, PANEL_PERIOD),
                (float)remainder(mesh->origin.y, PANEL_PERIOD),
                (float)remainder(mesh->origin.z, PANEL_PERIOD));
    glUniform3fv(uniforms[UNIFORM_CARRIER], 1, rig_surface_code(moves ? surface : 0).raw);
    if (pass->cell_strip) {
        set_marks(source, surface, mesh->origin, shader);
    }
}
