/* What the module's files share. */
#ifndef INK_GL_PRIVATE_H
#define INK_GL_PRIVATE_H

#include <epoxy/gl.h>

#include "failure.h"
#include "inkfield/gl.h"

ink_world *ink_gl_world(const ink_gl *gl);

/* Holds the active placer, or NULL. */
struct ink_gl_placer **ink_gl_serving_placer(ink_gl *gl);

/* As ink_gl_program_create. */
ink_status ink_gl_compute_create(const char *const *parts, GLuint *program, ink_error *error);

#endif
