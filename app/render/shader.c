/* Assembles shader variants from the embedded sources. */
#include "render/shader.h"

#include <inkfield/gl.h>

extern const char render_frame_glsl[], render_light_glsl[], render_heights_glsl[];
extern const char render_level_vert[], render_terrain_vert[], render_plant_vert[];
extern const char render_prop_vert[], render_screen_vert[];
extern const char render_level_frag[], render_object_frag[], render_depth_frag[];
extern const char render_sky_frag[], render_occlusion_frag[], render_blur_frag[];
extern const char render_compose_frag[], render_particle_vert[], render_particle_frag[];
extern const char render_decals_glsl[], render_canvas_glsl[];

static const struct shader_recipe {
    const char *prelude; /* for both stages */
    const char *vertex;
    const char *fragment;
    bool painted;
} recipes[SHADER_KIND_COUNT] = {
    [SHADER_LEVEL] = {"", render_level_vert, render_level_frag, true},
    [SHADER_TERRAIN] = {render_heights_glsl, render_terrain_vert, render_level_frag, true},
    [SHADER_PLANT] = {"", render_plant_vert, render_object_frag, false},
    [SHADER_PROP] = {"", render_prop_vert, render_object_frag, false},
    [SHADER_PARTICLE] = {"", render_particle_vert, render_particle_frag, false},
    [SHADER_SKY] = {"", render_screen_vert, render_sky_frag, false},
    [SHADER_OCCLUSION] = {"", render_screen_vert, render_occlusion_frag, false},
    [SHADER_BLUR] = {"", render_screen_vert, render_blur_frag, false},
    [SHADER_COMPOSE] = {"", render_screen_vert, render_compose_frag, false},
};

static const char *const feature_defines[SHADER_FEATURE_COUNT] = {
    "#define DEPTH_ONLY\n", "#define TEXTURED\n",   "#define CUTOUT\n", "#define PANELS\n",
    "#define CELL_STRIP\n", "#define FAST\n",       "#define DECALS\n", "#define COATED\n",
    "#define HOLES\n",      "#define OWN_CANVAS\n", "#define SKINNED\n"};

static const char *const uniform_names[UNIFORM_COUNT] = {
    [UNIFORM_VIEW_PROJECTION] = "view_projection",
    [UNIFORM_ORIGIN] = "origin",
    [UNIFORM_COLOR] = "base_color",
    [UNIFORM_MATERIAL] = "material",
    [UNIFORM_LAYER_MASKS] = "layer_masks",
    [UNIFORM_PATCH] = "patch_place",
    [UNIFORM_TERRAIN] = "terrain",
    [UNIFORM_RIM] = "rim",
    [UNIFORM_GROWTH] = "growth",
    [UNIFORM_DISTANCES] = "distances",
    [UNIFORM_COAT] = "coat",
    [UNIFORM_SMOOTH_EDGES] = "smooth_edges",
    [UNIFORM_PLACEMENT] = "placement",
    [UNIFORM_CANVAS_CELL] = "canvas.cell",
    [UNIFORM_CANVAS_OFFSET] = "canvas.offset",
    [UNIFORM_REST_ORIGIN] = "rest_origin",
    [UNIFORM_CARRIER] = "carrier",
    [UNIFORM_MARKS] = "marks",
    [UNIFORM_LAYER_COLORS] = "layer_colors",
};

static const char *const sampler_names[UNIT_PAINT] = {
    [UNIT_BASE] = "base_texture",
    [UNIT_NOISE] = "noise_texture",
    [UNIT_SHADOWS] = "shadow_maps",
    [UNIT_DEPTH] = "depth_texture",
    [UNIT_OCCLUSION] = "occlusion_texture",
    [UNIT_LOOKS] = "look_textures",
    [UNIT_DECALS] = "decals",
    [UNIT_DECAL_LISTS] = "decal_lists",
    [UNIT_DECAL_PICTURES] = "decal_pictures",
    [UNIT_HOLES] = "holes",
    [UNIT_GROUND_MAP] = "ground_map",
    [UNIT_JOINTS] = "joints",
};

static void connect_inputs(render_shader *shader) {
    glUseProgram(shader->program);
    for (int uniform = 0; uniform < UNIFORM_COUNT; uniform++) {
        shader->uniforms[uniform] = glGetUniformLocation(shader->program, uniform_names[uniform]);
    }
    for (int unit = 0; unit < UNIT_PAINT; unit++) {
        glUniform1i(glGetUniformLocation(shader->program, sampler_names[unit]), unit);
    }
    GLuint block = glGetUniformBlockIndex(shader->program, "Frame");
    if (block != GL_INVALID_INDEX) {
        glUniformBlockBinding(shader->program, block, FRAME_BLOCK_BINDING);
    }
}

static const char *sampler_for(uint32_t features) {
    if (!(features & SHADER_CELL_STRIP)) {
        return ink_gl_paint_shader();
    }
    return features & SHADER_OWN_CANVAS ? ink_gl_primitive_data_shader()
                                        : ink_gl_cell_strip_shader();
}

static ink_status build(render_shader *shader, const struct shader_recipe *recipe,
                        uint32_t features, ink_error *error) {
    enum { MAX_PIECES = SHADER_FEATURE_COUNT + 10 };
    const char *vertex[MAX_PIECES] = {"#version 330 core\n"};
    const char *fragment[MAX_PIECES] = {vertex[0]};
    int count = 1;
    for (int feature = 0; feature < SHADER_FEATURE_COUNT; feature++, count++) {
        vertex[count] = fragment[count] = features >> feature & 1 ? feature_defines[feature] : "";
    }
    vertex[count] = fragment[count] = render_frame_glsl;
    count++;
    vertex[count] = fragment[count] = recipe->prelude;
    count++;
    vertex[count] = recipe->vertex;
    if (features & SHADER_DEPTH_ONLY) {
        fragment[count] = render_depth_frag;
    } else {
        if (recipe->painted) {
            fragment[count++] = sampler_for(features);
        }
        fragment[count++] = render_light_glsl;
        fragment[count++] = features & SHADER_OWN_CANVAS ? render_canvas_glsl : "";
        fragment[count++] = features & SHADER_DECALS ? render_decals_glsl : "";
        fragment[count] = recipe->fragment;
    }
    ink_status status = ink_gl_program_create(vertex, fragment, &shader->program, error);
    if (status == INK_OK) {
        connect_inputs(shader);
    }
    return status;
}

render_shader *shader_use(shader_library *library, shader_kind kind, uint32_t features) {
    render_shader *shader = &library->variants[kind][features];
    if (library->error.status != INK_OK ||
        (!shader->program && build(shader, &recipes[kind], features, &library->error) != INK_OK)) {
        return NULL;
    }
    glUseProgram(shader->program);
    return shader;
}

void shader_library_free(shader_library *library) {
    for (int kind = 0; kind < SHADER_KIND_COUNT; kind++) {
        for (int features = 0; features < 1 << SHADER_FEATURE_COUNT; features++) {
            glDeleteProgram(library->variants[kind][features].program);
        }
    }
}

void bind_texture(GLuint unit, GLenum target, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
}

GLuint create_texture(GLenum target, GLint filter, GLint wrap) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    bind_texture(UNIT_BASE, target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, wrap);
    return texture;
}

void set_attribute(GLuint location, GLint floats, size_t stride, size_t offset, GLuint divisor) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                          buffer_offset(offset));
    glVertexAttribDivisor(location, divisor);
}
