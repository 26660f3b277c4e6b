/* The graphics card that the GPU rows run on, and its clock. */
#ifndef BENCH_GPU_CARD_H
#define BENCH_GPU_CARD_H

#include <epoxy/gl.h>
#include <inkfield/gl.h>

enum { SCREEN_WIDTH = 1920, SCREEN_HEIGHT = 1080 };

/* A current context. NULL if there is no card with OpenGL 4.3: the row is then reported skipped. */
ink_gl_context *card_open(const char *row);
const char *card_name(void);

/* Keeps it busy until its clock has risen. */
void card_warm(void (*issue)(void *context), void *context);

/* The median of many runs, by the card's own timer. */
double card_milliseconds(void (*issue)(void *context), void *context);

/* From positions less the eye to clip space, for the screen. Y is up. */
void card_look(ink_vec3 eye, ink_vec3 target, float view_projection[16]);

#endif
