/* A material that does nothing but write what the samplers return. */
#include "gl/camera.h"

#include <epoxy/gl.h>

static const char vertex_text[] =
    "uniform mat3 panel;\n"
    "out vec3 position;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;\n"
    "    position = panel * vec3(corner, 1.0);\n"
    "    gl_Position = vec4(corner, 0.0, 1.0);\n"
    "}\n";

/* `show` is numbered as in camera.h. */
static const char fragment_text[] =
    "uniform vec3 normal;\n"
    "uniform uint mask;\n"
    "uniform int show, first_layer;\n"
    "in vec3 position;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    InkMaterial bare = InkMaterial(vec3(0.0), 1.0, 0.0, vec3(0.0), normal, 0.0);\n"
    "    InkMaterial inked = bare;\n"
    "    INK_IF(show >= 2 && show <= 4) inked = ink_shade(bare, position, normal, mask);\n"
    "    InkPoint point = ink_find(position, normal, mask);\n"
    "    for (int channel = 0; channel < 4 && show == 0; channel++) {\n"
    "        color[channel] = ink_weight(point, first_layer + channel);\n"
    "    }\n"
    "    if (show == 1) color = vec4(float(ink_owner(point) + 1) / 255.0);\n"
    "    if (show == 2) color = vec4(inked.albedo, inked.coverage);\n"
    "    if (show == 3) color = vec4(inked.normal * 0.5 + 0.5, 1.0);\n"
    "    if (show == 4) color = vec4(inked.roughness, inked.metalness, inked.emission.rg);\n"
    "    if (show == 5) color = ink_cell_strip(position);\n"
    "    if (show == 6) color = ink_color(position, normal, mask);\n"
    "}\n";

/* These objects go with the context. */
static void make_target(void) {
    GLuint name = 0;
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, PICTURE_SIDE, PICTURE_SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, name);
    glViewport(0, 0, PICTURE_SIDE, PICTURE_SIDE);
    glDisable(GL_DITHER);
}

uint32_t camera_program(const camera *lens, const char *const *fragment) {
    uint32_t program = 0;
    const char *const vertex[] = {lens->version, vertex_text, NULL};
    EXPECT_OK(ink_gl_program_create(vertex, fragment, &program, &error));
    return program;
}

static int open_with(void **state, int32_t api) {
    camera *lens = calloc(1, sizeof *lens);
    *state = lens;
    EXPECT_OK(ink_gl_context_create(api, &lens->context, &error));
    assert_int_equal(epoxy_is_desktop_gl(), api == INK_GL_DESKTOP);
    const char *version = api == INK_GL_ES ? "#version 300 es\n" : "#version 330 core\n";
    lens->version = version;
    const char *const fragment[] = {version, ink_gl_paint_shader(), ink_gl_cell_strip_shader(),
                                    fragment_text, NULL};
    lens->program = camera_program(lens, fragment);
    make_target();
    return 0;
}

int camera_open_es(void **state) {
    return open_with(state, INK_GL_ES);
}

int camera_open_desktop(void **state) {
    return open_with(state, INK_GL_DESKTOP);
}

int camera_close(void **state) {
    camera *lens = *state;
    ink_gl_destroy(lens->gl);
    ink_world_destroy(lens->world);
    ink_gl_context_destroy(lens->context);
    free(lens);
    return 0;
}

ink_world *camera_watch(camera *lens, ink_world *world) {
    ink_gl_destroy(lens->gl);
    ink_world_destroy(lens->world);
    lens->world = world;
    lens->origin = (ink_vec3){0};
    lens->first_layer = 0;
    EXPECT_OK(ink_gl_create(world, &lens->gl, &error));
    stage_atlas(world, 8 << 20);
    return world;
}

void camera_draw(camera *lens, const panel *square, show what) {
    stage_update(lens->world);
    EXPECT_OK(ink_gl_upload(lens->gl, NULL, &error));
    EXPECT_OK(ink_gl_bind(lens->gl, lens->program, 2, &lens->origin, &error));
    ink_surface_info surface;
    EXPECT_OK(ink_surface_get(lens->world, square->surface, &surface, sizeof surface, &error));
    const ink_vec3 centre = stage_along(square->centre, lens->origin, -1);
    const float columns[] = {square->right.x, square->right.y, square->right.z,
                             square->up.x,    square->up.y,    square->up.z,
                             centre.x,        centre.y,        centre.z};
    const GLuint program = lens->program;
    glUniformMatrix3fv(glGetUniformLocation(program, "panel"), 1, GL_FALSE, columns);
    glUniform3f(glGetUniformLocation(program, "normal"), square->normal.x, square->normal.y,
                square->normal.z);
    glUniform1ui(glGetUniformLocation(program, "mask"), surface.layer_mask);
    glUniform1i(glGetUniformLocation(program, "show"), what);
    glUniform1i(glGetUniformLocation(program, "first_layer"), lens->first_layer);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glReadPixels(0, 0, PICTURE_SIDE, PICTURE_SIDE, GL_RGBA, GL_UNSIGNED_BYTE, lens->picture);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

ink_point camera_point(const panel *square, int pixel) {
    const int column = pixel % PICTURE_SIDE;
    const int row = pixel / PICTURE_SIDE;
    return panel_point(square, (2 * column + 1.0) / PICTURE_SIDE - 1,
                       (2 * row + 1.0) / PICTURE_SIDE - 1);
}

/* Queries round positions to 1/128 voxel, and filters and pictures have eight bits. */
static const double tolerance = 0.025;

/* How far the owner is from changing: by falling below a half, or behind the runner-up. */
static double owner_margin(const float *values, int count) {
    double first = 0;
    double second = 0;
    for (int layer = 0; layer < count; layer++) {
        second = fmax(second, fmin(first, values[layer]));
        first = fmax(first, values[layer]);
    }
    return first < 0.5 ? 0.5 - first : fmin(first - 0.5, first - second);
}

int camera_expect_agreement(camera *lens, const panel *square) {
    const int count = ink_layer_count(lens->world);
    float(*values)[INK_MAX_LAYERS] = calloc(PICTURE_PIXELS, sizeof *values);
    int owned = 0;
    camera_draw(lens, square, SHOW_OWNER);
    for (int pixel = 0; pixel < PICTURE_PIXELS; pixel++) {
        const ink_point point = camera_point(square, pixel);
        int32_t owner = INK_NONE;
        EXPECT_OK(ink_sample_batch(lens->world, &point, 1, 0, INK_ALL_LAYERS, values[pixel], &owner,
                                   &error));
        const int drawn = lens->picture[pixel][0] - 1;
        const double margin = owner_margin(values[pixel], count);
        if (drawn != owner && margin > tolerance) {
            fail_msg("%.4f, %.4f, %.4f is drawn as %d, and owned by %d with a margin of %.3f",
                     point.position.x, point.position.y, point.position.z, drawn, owner, margin);
        }
        owned += owner != INK_NONE;
    }
    for (lens->first_layer = 0; lens->first_layer < count; lens->first_layer += 4) {
        camera_draw(lens, square, SHOW_WEIGHTS);
        for (int pixel = 0; pixel < PICTURE_PIXELS; pixel++) {
            for (int channel = 0; channel < 4; channel++) {
                assert_float_equal(lens->picture[pixel][channel] / 255.0,
                                   values[pixel][lens->first_layer + channel], tolerance);
            }
        }
    }
    lens->first_layer = 0;
    free(values);
    return owned;
}

void camera_expect_picture(const camera *lens, const uint8_t (*expected)[4], int steps) {
    for (int index = 0; index < 4 * PICTURE_PIXELS; index++) {
        const int drawn = lens->picture[index / 4][index % 4];
        if (abs(drawn - expected[index / 4][index % 4]) > steps) {
            fail_msg("channel %d of pixel %d is %d, not %d", index % 4, index / 4, drawn,
                     expected[index / 4][index % 4]);
        }
    }
}
