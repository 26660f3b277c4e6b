/* The render targets of a frame, and the passes that finish it: ambient occlusion and smoothing. */
#ifndef APP_RENDER_FILM_H
#define APP_RENDER_FILM_H

#include "render/pass.h"

enum {
    FILM_MULTISAMPLED,
    FILM_SCENE, /* its alpha is how much ambient occlusion may darken a pixel */
    FILM_RAW_OCCLUSION,
    FILM_OCCLUSION,
    FILM_FINISHED,
    FILM_STAGES
};

/* Start from zero. */
typedef struct render_film {
    int width;
    int height;
    int samples;
    GLuint framebuffers[FILM_STAGES];
    GLuint colors[FILM_STAGES];
    GLuint depth;
    GLuint multisampled[2]; /* colour and depth */
} render_film;

/* Does nothing if the film is already like this. */
ink_status film_resize(render_film *film, int width, int height, int samples, ink_error *error);
void film_free(render_film *film);

/* Makes the film the render target, and clears it. */
void film_begin(const render_film *film);

/* Leaves the picture in FILM_FINISHED, which stays bound. */
void film_finish(const render_film *film, const render_pass *pass);

#endif
