/* Draws the level after the match, from where bots stood, with each sampler and with none. Depth
 * is laid down first, so each pixel is shaded once. */
#include "rows/rows.h"

#include "common/vec3.h"
#include "gpu/card.h"
#include "require.h"

enum { BARE, STRIP, COLOR, SHADE, SAMPLERS };
enum { VIEWS = 16 };

static const char VERTEX[] = "#version 330 core\n"
                             "uniform mat4 view_projection;\n"
                             "uniform vec3 eye;\n"
                             "layout(location = 0) in vec3 corner;\n"
                             "layout(location = 1) in vec3 face;\n"
                             "out vec3 position;\n"
                             "flat out vec3 normal;\n"
                             "invariant gl_Position;\n"
                             "void main() {\n"
                             "    position = corner - eye;\n"
                             "    normal = face;\n"
                             "    gl_Position = view_projection * vec4(position, 1.0);\n"
                             "}\n";

static const char BEFORE[] =
    "in vec3 position;\n"
    "flat in vec3 normal;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    InkMaterial m = InkMaterial(vec3(0.5), 0.8, 0.0, vec3(0.0), normal, 0.0);\n";

static const char *const SAMPLING[SAMPLERS] = {
    [BARE] = "",
    [STRIP] = "vec4 splat = ink_cell_strip(position);\n"
              "m.albedo = mix(m.albedo, splat.rgb, splat.a);\n",
    [COLOR] = "vec4 splat = ink_color(position, normal, INK_EVERY_LAYER);\n"
              "m.albedo = mix(m.albedo, splat.rgb, splat.a);\n",
    [SHADE] = "m = ink_shade(m, position, normal, INK_EVERY_LAYER);\n"};

/* It uses all of the material, so that no compiler leaves any of it out. */
static const char AFTER[] =
    "    float light = 0.6 + 0.4 * dot(m.normal, vec3(0.48, 0.8, 0.36));\n"
    "    color = vec4(m.albedo * light + m.emission, m.roughness + m.metalness);\n"
    "}\n";

typedef struct corner {
    float position[3], normal[3];
} corner;

/* These objects go with the context. */
static void prepare_screen(void) {
    static const GLenum attachments[][2] = {{GL_COLOR_ATTACHMENT0, GL_RGBA8},
                                            {GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24}};
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    for (int index = 0; index < 2; index++) {
        glGenRenderbuffers(1, &name);
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorage(GL_RENDERBUFFER, attachments[index][1], SCREEN_WIDTH, SCREEN_HEIGHT);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[index][0], GL_RENDERBUFFER, name);
    }
    glViewport(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDepthFunc(GL_LEQUAL);
}

static void prepare_level(const bench_level *level) {
    const size_t count = 3 * (size_t)level->triangle_count;
    corner *corners = require_array(count, sizeof *corners);
    for (size_t index = 0; index < count; index++) {
        const ink_vec3 *own = level->triangles[index / 3].corners;
        const ink_vec3 at = own[index % 3];
        const ink_vec3 normal =
            vec3_unit(vec3_cross(vec3_along(own[1], own[0], -1), vec3_along(own[2], own[0], -1)));
        corners[index] = (corner){{(float)at.x, (float)at.y, (float)at.z},
                                  {(float)normal.x, (float)normal.y, (float)normal.z}};
    }
    GLuint name = 0;
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *corners), corners, GL_STATIC_DRAW);
    glBindVertexBuffer(0, name, 0, sizeof *corners);
    for (GLuint attribute = 0; attribute < 2; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribFormat(attribute, 3, GL_FLOAT, GL_FALSE,
                             attribute * sizeof corners->position);
        glVertexAttribBinding(attribute, 0);
    }
    free(corners);
}

static GLuint compile(int sampler) {
    const char *const vertex[] = {VERTEX, NULL};
    const char *const fragment[] = {"#version 330 core\n",
                                    ink_gl_paint_shader(),
                                    ink_gl_cell_strip_shader(),
                                    BEFORE,
                                    SAMPLING[sampler],
                                    AFTER,
                                    NULL};
    GLuint program = 0;
    ink_error error;
    require_ok(ink_gl_program_create(vertex, fragment, &program, &error), &error);
    return program;
}

static void draw(void *corner_count) {
    glDrawArrays(GL_TRIANGLES, 0, *(const GLsizei *)corner_count);
}

/* The first sampler's first draw lays the depth down. */
static void time_view(const bench_level *level, const ink_gl *gl, const GLuint programs[SAMPLERS],
                      const bot_shot *shot, double milliseconds[SAMPLERS]) {
    GLsizei corners = 3 * (GLsizei)level->triangle_count;
    const ink_vec3 eye = shot->muzzle;
    float matrix[16];
    card_look(eye, shot->hit.position, matrix);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int sampler = 0; sampler < SAMPLERS; sampler++) {
        const GLuint program = programs[sampler];
        ink_error error;
        require_ok(ink_gl_bind(gl, program, 0, &eye, &error), &error);
        glUniformMatrix4fv(glGetUniformLocation(program, "view_projection"), 1, GL_FALSE, matrix);
        glUniform3f(glGetUniformLocation(program, "eye"), (float)eye.x, (float)eye.y, (float)eye.z);
        if (shot == level->shots) {
            card_warm(draw, &corners);
        }
        milliseconds[sampler] += card_milliseconds(draw, &corners) / VIEWS;
    }
}

void measure_shading(const bench_run *run) {
    ink_gl_context *context = card_open(run->rows[0]);
    if (!context) {
        return;
    }
    ink_error error;
    ink_gl *gl = NULL;
    ink_world *world = level_world(run->level);
    ink_atlas_desc atlas;
    ink_atlas_desc_init(&atlas, sizeof atlas);
    level_enable_cell_strip(run->level, world);
    level_paint(run->level, world, 0, run->shots, INK_HIT_NO_AREA);
    require_ok(ink_atlas_set(world, &atlas, &error), &error);
    require_ok(ink_gl_create(world, &gl, &error), &error);
    level_settle(world);
    require_ok(ink_gl_upload(gl, NULL, &error), &error);
    prepare_screen();
    prepare_level(run->level);
    const GLuint programs[SAMPLERS] = {compile(BARE), compile(STRIP), compile(COLOR),
                                       compile(SHADE)};
    double took[SAMPLERS] = {0};
    for (uint32_t view = 0; view < VIEWS; view++) {
        time_view(run->level, gl, programs, &run->level->shots[run->shots / VIEWS * view], took);
    }
    require(glGetError() == GL_NO_ERROR, "OpenGL reported an error");
    const double strip = took[STRIP] - took[BARE];
    report_row(run->report, run->rows[0], (took[COLOR] - took[BARE]) / strip,
               "ink_color adds %.2f ms to %.2f; the cell strip %.2f ms", took[COLOR] - took[BARE],
               took[BARE], strip);
    report_row(run->report, run->rows[1], (took[SHADE] - took[BARE]) / strip,
               "ink_shade, with smooth edges, rims and finishes, adds %.2f ms",
               took[SHADE] - took[BARE]);
    ink_gl_destroy(gl);
    ink_world_destroy(world);
    ink_gl_context_destroy(context);
}
