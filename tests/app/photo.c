/* Reads pixels of saved pictures. */
#include "app/photo.h"

#include "model/scratch.h"

enum { CLEAR_LEAD = 40 };

ink_image photo_load(const char *path) {
    ink_image photo;
    assert_int_equal(ink_image_load(path, &photo, NULL), INK_OK);
    return photo;
}

static const uint8_t *pixel_at(const ink_image *photo, double x, double y) {
    return photo->pixels +
           4 * ((size_t)(y * photo->height) * photo->width + (size_t)(x * photo->width));
}

photo_hue photo_hue_at(const ink_image *photo, double x, double y) {
    const uint8_t *pixel = pixel_at(photo, x, y);
    for (int channel = 0; channel < 3; channel++) {
        if (pixel[channel] > pixel[(channel + 1) % 3] + CLEAR_LEAD &&
            pixel[channel] > pixel[(channel + 2) % 3] + CLEAR_LEAD) {
            return (photo_hue)(HUE_RED + channel);
        }
    }
    return HUE_GREY;
}

double photo_brightness_at(const ink_image *photo, double x, double y) {
    const uint8_t *pixel = pixel_at(photo, x, y);
    return (pixel[0] + pixel[1] + pixel[2]) / (3.0 * UINT8_MAX);
}

double photo_share(const ink_image *photo, photo_hue hue, double left, double right) {
    double matching = 0;
    double all = 0;
    for (uint32_t column = left * photo->width; column < right * photo->width; column++) {
        for (uint32_t row = 0; row < photo->height; row++) {
            matching += photo_hue_at(photo, (column + 0.5) / photo->width,
                                     (row + 0.5) / photo->height) == hue;
            all++;
        }
    }
    return matching / all;
}

double photo_green_over_red(const ink_image *photo, double top, double bottom) {
    double green = 0;
    double red = 1;
    for (uint32_t row = top * photo->height; row < bottom * photo->height; row++) {
        for (uint32_t column = 0; column < photo->width; column++) {
            const uint8_t *pixel =
                pixel_at(photo, (column + 0.5) / photo->width, (row + 0.5) / photo->height);
            red += pixel[0];
            green += pixel[1];
        }
    }
    return green / red;
}
