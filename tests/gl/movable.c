/* Paints a sheet with a canvas of its own, and draws it under transforms that shear and mirror. */
#include "gl/movable.h"

#include <epoxy/gl.h>

static const char vertex_text[] =
    "uniform mat3 at_rest, placed;\n"
    "out vec3 rest, position;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;\n"
    "    rest = at_rest * vec3(corner, 1.0);\n"
    "    position = placed * vec3(corner, 1.0);\n"
    "    gl_Position = vec4(corner, 0.0, 1.0);\n"
    "}\n";

/* Coverage, how the paint's normal agrees with the face's, the primitive data's layer, and a mix of
 * all that normal's parts. */
static const char fragment_text[] =
    "uniform InkCanvas canvas;\n"
    "uniform vec3 normal;\n"
    "uniform float data[36];\n"
    "in vec3 rest, position;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    InkMaterial bare = InkMaterial(vec3(0.0), 1.0, 0.0, vec3(0.0), normal, 0.0);\n"
    "    InkMaterial inked = ink_shade_on(canvas, rest, bare, position, normal, INK_EVERY_LAYER);\n"
    "    InkMark mark = ink_primitive_mark(data, 1, 7, rest);\n"
    "    color = vec4(inked.coverage, dot(inked.normal, normal), float(mark.layer + 1) / 255.0,\n"
    "                 0.5 + dot(inked.normal, vec3(0.2, 0.25, 0.35)));\n"
    "}\n";

static ink_vec3 turned_by(const ink_transform *transform, ink_vec3 value, double shift) {
    double result[3];
    for (int row = 0; row < 3; row++) {
        const double *factors = transform->rows[row];
        result[row] =
            factors[0] * value.x + factors[1] * value.y + factors[2] * value.z + factors[3] * shift;
    }
    return (ink_vec3){result[0], result[1], result[2]};
}

static panel placed(const panel *rest, const ink_transform *transform) {
    const ink_vec3 right = turned_by(transform, rest->right, 0);
    const ink_vec3 up = turned_by(transform, rest->up, 0);
    const ink_vec3 out = turned_by(transform, rest->normal, 0);
    const ink_vec3 across = {right.y * up.z - right.z * up.y, right.z * up.x - right.x * up.z,
                             right.x * up.y - right.y * up.x};
    const double length = copysign(hypot(hypot(across.x, across.y), across.z),
                                   across.x * out.x + across.y * out.y + across.z * out.z);
    return (panel){turned_by(transform, rest->centre, 1), right, up,
                   stage_along((ink_vec3){0}, across, 1 / length), rest->surface};
}

static void set_panel(GLuint program, const char *name, const panel *square) {
    const float columns[] = {square->right.x,  square->right.y,  square->right.z,
                             square->up.x,     square->up.y,     square->up.z,
                             square->centre.x, square->centre.y, square->centre.z};
    glUniformMatrix3fv(glGetUniformLocation(program, name), 1, GL_FALSE, columns);
}

static void draw(camera *lens, GLuint program, const panel *rest, const panel *now) {
    ink_canvas_uniforms canvas;
    float data[INK_PRIMITIVE_FLOATS] = {0};
    stage_update(lens->world);
    EXPECT_OK(ink_gl_upload(lens->gl, NULL, &error));
    EXPECT_OK(ink_gl_bind(lens->gl, program, 2, NULL, &error));
    EXPECT_OK(
        ink_canvas_uniforms_get(lens->world, rest->surface, NULL, &canvas, sizeof canvas, &error));
    EXPECT_OK(ink_primitive_data_get(lens->world, rest->surface, data, &error));
    set_panel(program, "at_rest", rest);
    set_panel(program, "placed", now);
    glUniform3f(glGetUniformLocation(program, "normal"), now->normal.x, now->normal.y,
                now->normal.z);
    glUniform4iv(glGetUniformLocation(program, "canvas.cell"), 1, canvas.cell);
    glUniform4fv(glGetUniformLocation(program, "canvas.offset"), 1, canvas.offset);
    glUniform1fv(glGetUniformLocation(program, "data"), INK_PRIMITIVE_FLOATS, data);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glReadPixels(0, 0, PICTURE_SIDE, PICTURE_SIDE, GL_RGBA, GL_UNSIGNED_BYTE, lens->picture);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

/* Away from the edges of marks. Returns how many pixels are painted. */
static int expect_agreement(const camera *lens, const panel *now, bool with_marks) {
    int painted = 0;
    for (int pixel = 0; pixel < PICTURE_PIXELS; pixel++) {
        const ink_point point = camera_point(now, pixel);
        const uint8_t *drawn = lens->picture[pixel];
        float value = 0;
        EXPECT_OK(ink_sample_batch(lens->world, &point, 1, 0, 1, &value, NULL, &error));
        if (value < 0.1 || value > 0.95) {
            assert_int_equal(drawn[0], value > 0.5 ? UINT8_MAX : 0);
            assert_true(drawn[1] > 0.9 * UINT8_MAX);
            assert_true(!with_marks || drawn[2] == (value > 0.5 ? 2 : 0));
        }
        painted += value > 0.5;
    }
    return painted;
}

static GLuint program_of(const camera *lens, const char *const *fragment) {
    const char *const vertex[] = {lens->version, vertex_text, NULL};
    uint32_t program = 0;
    EXPECT_OK(ink_gl_program_create(vertex, fragment, &program, &error));
    return program;
}

static panel watch_painted_sheet(camera *lens) {
    ink_world *world = camera_watch(lens, stage_world(NULL, 2));
    const ink_primitive_data_desc marks = {sizeof marks, INK_MAX_MARKS, 1};
    EXPECT_OK(ink_primitive_data_set(world, &marks, &error));
    panel rest = {{3, 1, 2}, {0.5, 0, 0}, {0, 0.4, -0.3}, {0, 0.6, 0.8}, 0};
    const ink_vec3 corners[] = {
        panel_point(&rest, -1, -1).position, panel_point(&rest, 1, -1).position,
        panel_point(&rest, 1, 1).position, panel_point(&rest, -1, 1).position};
    const ink_mesh mesh = {sizeof mesh, INK_FLOAT64,
                           corners,     0,
                           4,           (const uint32_t[]){0, 1, 2, 0, 2, 3},
                           INK_UINT32,  2};
    ink_surface_desc desc;
    ink_surface_desc_init(&desc, sizeof desc);
    desc.mesh = &mesh;
    desc.flags = INK_SURFACE_MOVABLE | INK_SURFACE_TWO_SIDED;
    EXPECT_OK(ink_surface_add(world, &desc, &rest.surface, &error));
    for (int index = 0; index < 3; index++) {
        const ink_point point = panel_point(&rest, 0.6 * index - 0.6, 0.3 * index - 0.5);
        stage_paint(world, 1, point.position, point.normal, 0.12);
    }
    return rest;
}

void movable_expect_agreement(camera *lens, const char *twin_fragment) {
    const char *const fragment[] = {lens->version, ink_gl_paint_shader(),
                                    ink_gl_primitive_data_shader(), fragment_text, NULL};
    const GLuint own = program_of(lens, fragment);
    const GLuint twin = twin_fragment ? program_of(lens, (const char *[]){twin_fragment, NULL}) : 0;
    const GLuint program = twin ? twin : own;
    const panel rest = watch_painted_sheet(lens);
    uint64_t seed = 3;
    for (int round = 0; round < 6; round++) {
        ink_transform transform;
        for (int index = 0; index < 12; index++) {
            const double scale = index == 0 && round % 2 ? -2 : 2;
            transform.rows[index / 4][index % 4] =
                (index % 5 == 0) * scale + stage_random(&seed, -0.9, 0.9);
        }
        EXPECT_OK(ink_surfaces_move(lens->world, &rest.surface, &transform, 1, &error));
        const panel front = placed(&rest, &transform);
        panel back = front;
        back.normal = stage_along((ink_vec3){0}, front.normal, -1);
        draw(lens, program, &rest, &front);
        assert_true(expect_agreement(lens, &front, true) > PICTURE_PIXELS / 10);
        if (twin) {
            static uint8_t expected[PICTURE_PIXELS][4];
            memcpy(expected, lens->picture, sizeof expected);
            draw(lens, own, &rest, &front);
            camera_expect_picture(lens, expected, 1);
        }
        draw(lens, program, &rest, &back);
        assert_int_equal(expect_agreement(lens, &back, false), 0);
    }
}
