/* Names the colours in a saved picture. */
#ifndef TESTS_APP_PHOTO_H
#define TESTS_APP_PHOTO_H

#include <inkfield/model.h>

typedef enum photo_hue { HUE_GREY, HUE_RED, HUE_GREEN, HUE_BLUE } photo_hue;

/* Free it with ink_image_free. */
ink_image photo_load(const char *path);

/* The channel that clearly leads the other two, or grey. `x` and `y` run from 0 to 1. */
photo_hue photo_hue_at(const ink_image *photo, double x, double y);
double photo_brightness_at(const ink_image *photo, double x, double y);

/* The share of the pixels that have this hue, between two values of x. */
double photo_share(const ink_image *photo, photo_hue hue, double left, double right);

/* Of the rows from `top` to `bottom`. Below 1 for earth, and above it for grass, however dark. */
double photo_green_over_red(const ink_image *photo, double top, double bottom);

#endif
