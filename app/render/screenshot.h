/* Renders one view of a scene to a file, with no display. */
#ifndef APP_RENDER_SCREENSHOT_H
#define APP_RENDER_SCREENSHOT_H

#include "render/renderer.h"

enum { SCREENSHOT_MAX_SIDE = 8192, SCREENSHOT_MAX_PIXELS = 7680 * 4320 };

enum { SCREENSHOT_MAX_FRAMES = 100000, SCREENSHOT_NAME_BYTES = 128 };

typedef struct screenshot_report {
    char renderer[SCREENSHOT_NAME_BYTES]; /* OpenGL's name for it */
    render_tally plants;
    double frame_seconds; /* the median of the timed frames, each until the card has finished */
} screenshot_report;

typedef struct screenshot_options {
    const char *path; /* a JPEG if it ends in .jpg or .jpeg, and otherwise a PNG */
    ink_vec3 from;
    ink_vec3 at; /* when looking straight down, -Z is at the top of the picture */
    uint32_t width;
    uint32_t height;
    double field_of_view;       /* degrees from top to bottom */
    bool cell_strip;            /* show the cell strip's paint in place of the canvas's */
    bool effects;               /* show those in the scene's log of events, in full flight */
    const prop_list *props;     /* characters and ink in flight, or NULL */
    const render_tread *treads; /* as in render_frame */
    uint32_t frames;            /* to draw and time, after the one that builds the shaders */
    screenshot_report *report;  /* to fill, or NULL */
} screenshot_options;

/* 1280 x 720, with a field of view of 60 degrees. */
screenshot_options screenshot_defaults(void);

/* Checks the options, brings the world up to date, and draws it with its plants fully grown. Equal
 * scenes give equal pictures. It makes an OpenGL context of its own, and leaves none current. */
ink_status screenshot_save(scene *source, const screenshot_options *options, ink_error *error);

#endif
