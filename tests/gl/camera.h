/* Draws a panel so that it fills a small picture, through the GL module and its shaders. */
#ifndef TEST_GL_CAMERA_H
#define TEST_GL_CAMERA_H

#include "inkfield/gl.h"
#include "view/stage.h"

enum { PICTURE_SIDE = 128, PICTURE_PIXELS = PICTURE_SIDE * PICTURE_SIDE };

/* What the four channels of a picture hold. */
typedef enum {
    SHOW_WEIGHTS, /* of `first_layer` and the next three */
    SHOW_OWNER,   /* plus one */
    SHOW_ALBEDO,  /* on black, and the coverage */
    SHOW_NORMAL,  /* mapped from -1..1 */
    SHOW_FINISH,  /* roughness, metalness, and the emission's red and green */
    SHOW_STRIP,
    SHOW_COLOR /* of ink_color, and its opacity */
} show;

typedef struct camera {
    ink_gl_context *context;
    ink_world *world;
    ink_gl *gl;
    const char *version; /* the first line of its shaders */
    uint32_t program;
    ink_vec3 origin;
    int32_t first_layer;
    uint8_t picture[PICTURE_PIXELS][4];
} camera;

/* Set-up and tear-down for a group of tests, whose state is a camera. */
int camera_open_es(void **state);
int camera_open_desktop(void **state);
int camera_close(void **state);

/* Another program for it to draw with, whose fragment shader has the same inputs as its own. */
uint32_t camera_program(const camera *lens, const char *const *fragment);

/* Takes the world over, in place of the last one, and enables its atlas. */
ink_world *camera_watch(camera *lens, ink_world *world);

void camera_draw(camera *lens, const panel *square, show what);

/* The point that a pixel's centre shows. */
ink_point camera_point(const panel *square, int pixel);

/* Draws weights and owners, and holds them to queries. Returns how many pixels have an owner. */
int camera_expect_agreement(camera *lens, const panel *square);

/* No channel of its picture may differ by more than so many steps. */
void camera_expect_picture(const camera *lens, const uint8_t (*expected)[4], int steps);

#endif
