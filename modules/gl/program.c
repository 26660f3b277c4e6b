/* Hands out the shaders' text, and compiles programs. */
#include "private.h"

/* Leaves room in a message for what goes before the driver's log. */
enum { LOG_SIZE = INK_MESSAGE_SIZE - 48 };

extern const char ink_gl_paint_text[];
extern const char ink_gl_cell_strip_text[];
extern const char ink_gl_primitive_data_text[];

const char *ink_gl_paint_shader(void) {
    return ink_gl_paint_text;
}

const char *ink_gl_primitive_data_shader(void) {
    return ink_gl_primitive_data_text;
}

const char *ink_gl_cell_strip_shader(void) {
    return ink_gl_cell_strip_text;
}

static ink_status attach_stage(GLuint program, GLenum stage, const char *const *parts,
                               ink_error *error) {
    GLsizei count = 0;
    while (parts[count] != NULL) {
        count++;
    }
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        return INK_OK;
    }
    char log[LOG_SIZE] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    return INK_GL_FAIL(error, INK_ERROR_ARGUMENT, "the %s shader does not compile: %s",
                       stage == GL_VERTEX_SHADER     ? "vertex"
                       : stage == GL_FRAGMENT_SHADER ? "fragment"
                                                     : "compute",
                       log);
}

/* Links a program whose stages gave this status, and hands it over or deletes it. */
static ink_status finish(GLuint made, ink_status status, GLuint *program, ink_error *error) {
    GLint linked = GL_FALSE;
    if (status == INK_OK) {
        glLinkProgram(made);
        glGetProgramiv(made, GL_LINK_STATUS, &linked);
    }
    if (linked) {
        *program = made;
        return INK_OK;
    }
    char log[LOG_SIZE] = "";
    glGetProgramInfoLog(made, sizeof log, NULL, log);
    glDeleteProgram(made);
    return status != INK_OK
               ? status
               : INK_GL_FAIL(error, INK_ERROR_ARGUMENT, "the shaders do not link: %s", log);
}

ink_status ink_gl_compute_create(const char *const *parts, GLuint *program, ink_error *error) {
    const GLuint made = glCreateProgram();
    return finish(made, attach_stage(made, GL_COMPUTE_SHADER, parts, error), program, error);
}

ink_status ink_gl_program_create(const char *const *vertex, const char *const *fragment,
                                 uint32_t *program, ink_error *error) {
    if (vertex == NULL || fragment == NULL || program == NULL) {
        return INK_GL_FAIL(error, INK_ERROR_ARGUMENT, "vertex, fragment or program is NULL");
    }
    const GLuint made = glCreateProgram();
    ink_status status = attach_stage(made, GL_VERTEX_SHADER, vertex, error);
    if (status == INK_OK) {
        status = attach_stage(made, GL_FRAGMENT_SHADER, fragment, error);
    }
    return finish(made, status, program, error);
}
