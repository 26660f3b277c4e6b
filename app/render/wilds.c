/* Uploads the map of the wilds, and draws the cabin's ghost as one translucent instance. */
#include "render/wilds.h"

#include "builtin/builtin.h"
#include "render/garden.h"

#define PLOT_OPACITY 0.7F
#define PLOT_GLOW 0.35F

ink_status render_wilds_upload(render_wilds *mirror, const scene_wilds *wilds, ink_error *error) {
    if (mirror->map_revision != wilds->map_revision) {
        mirror->map_revision = wilds->map_revision;
        mirror->map =
            mirror->map ? mirror->map : create_texture(GL_TEXTURE_2D, GL_LINEAR, GL_REPEAT);
        bind_texture(UNIT_GROUND_MAP, GL_TEXTURE_2D, mirror->map);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, WILDS_MAP_SIDE, WILDS_MAP_SIDE, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, wilds->map);
    }
    ink_status status = INK_OK;
    if (wilds->planning && !mirror->cabin.parts) {
        ink_model model;
        status = builtin_model(BUILTIN_CABIN, &model, error);
        status = status == INK_OK ? mesh_create(&mirror->cabin, &model, (ink_vec3){0, 0, 0}, error)
                                  : status;
        ink_model_free(&model);
    }
    mirror->planning = wilds->planning && status == INK_OK;
    mirror->plot = wilds->plot;
    return status;
}

void render_wilds_free(render_wilds *mirror) {
    glDeleteTextures(1, &mirror->map);
    mesh_free(&mirror->cabin);
    *mirror = (render_wilds){0};
}

/* The attributes of plant.vert, as constants. */
static void set_instance(double yaw) {
    const float cosine = (float)cos(yaw);
    const float sine = (float)sin(yaw);
    const float attributes[][4] = {{cosine, 0, sine, 0},
                                   {0, 1, 0, 0},
                                   {-sine, 0, cosine, 0},
                                   {0, 0, 0, 1},
                                   {GARDEN_LONG_AGO, FLT_MAX, 0, 0.5F}};
    for (GLuint index = 0; index < sizeof attributes / sizeof *attributes; index++) {
        glVertexAttrib4fv(MESH_ATTRIBUTE_COUNT + index, attributes[index]);
    }
}

void render_wilds_draw_plot(const render_wilds *mirror, const render_pass *pass) {
    const mesh_part *part = mirror->cabin.parts;
    const render_shader *shader =
        mirror->planning ? mesh_use_part(&mirror->cabin, part, pass, SHADER_PLANT, SHADER_COATED)
                         : NULL;
    if (!shader) {
        return;
    }
    glUniform4f(shader->uniforms[UNIFORM_GROWTH], 0, 1, 0, 0);
    glUniform2f(shader->uniforms[UNIFORM_DISTANCES], FLT_MAX, FLT_MAX);
    glUniform4f(shader->uniforms[UNIFORM_COLOR], 0.9F, 0.95F, 1, 1);
    glUniform4f(shader->uniforms[UNIFORM_COAT], PLOT_GLOW, PLOT_OPACITY, INK_NONE, 1);
    pass_set_origin(pass, shader, mirror->plot.center);
    set_instance(mirror->plot.yaw);

    /* Depth comes first, so that only its outside shows. */
    glDepthMask(GL_TRUE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    mesh_draw_chunk(&part->whole, 1);
    glDepthMask(GL_FALSE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    mesh_draw_chunk(&part->whole, 1);
}
