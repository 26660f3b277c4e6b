/* Saves what has been drawn. */
#ifndef APP_RENDER_PICTURE_H
#define APP_RENDER_PICTURE_H

#include <inkfield/base.h>

/* Writes the framebuffer that is bound for reading: as a JPEG if the path ends in .jpg or .jpeg,
 * and otherwise as a PNG. */
ink_status picture_save(const char *path, int width, int height, ink_error *error);

#endif
