/* Text and rounded boxes over the picture, in pixels from the top left corner. */
#ifndef APP_VIEWER_OVERLAY_H
#define APP_VIEWER_OVERLAY_H

#include <stdbool.h>

#include <inkfield/base.h>

typedef struct screen_overlay screen_overlay;

typedef struct overlay_box {
    float x, y, width, height;
} overlay_box;

/* sRGB, and opacity. */
typedef struct overlay_color {
    float r, g, b, a;
} overlay_color;

typedef enum overlay_font { FONT_LABEL, FONT_MONO, FONT_COUNT } overlay_font;

#define LINE_HEIGHT 19.0F

static const overlay_color COLOR_TEXT = {1, 1, 1, 1};
static const overlay_color COLOR_FAINT = {0.76F, 0.81F, 0.89F, 1};
static const overlay_color COLOR_PANEL = {0.05F, 0.07F, 0.13F, 0.72F};

overlay_color overlay_from_linear(ink_color color);

ink_status overlay_create(screen_overlay **overlay, ink_error *error);
void overlay_destroy(screen_overlay *overlay);

/* Draws into the bound framebuffer from here until overlay_flush. */
void overlay_begin(screen_overlay *overlay, int width, int height);
void overlay_flush(screen_overlay *overlay);

void overlay_fill(screen_overlay *overlay, overlay_box box, float radius, overlay_color color);

/* Draws UTF-8 with the top of its line at `y`, and returns its width. */
float overlay_text(screen_overlay *overlay, overlay_font font, float x, float y,
                   overlay_color color, const char *text);
float overlay_measure(screen_overlay *overlay, overlay_font font, const char *text);

#endif
