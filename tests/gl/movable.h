/* Holds the samplers for a surface with its own canvas to queries. */
#ifndef TEST_GL_MOVABLE_H
#define TEST_GL_MOVABLE_H

#include "gl/camera.h"

/* `twin_fragment` may be NULL. Otherwise that shader is the one on trial, and must also draw what
 * the GLSL does. */
void movable_expect_agreement(camera *lens, const char *twin_fragment);

#endif
