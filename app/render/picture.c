/* Reads pixels back, and encodes them with stb. */
#include "render/picture.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <epoxy/gl.h>
#include <stb_image_write.h>

#include "common/blob.h"
#include "common/failure.h"

enum { CHANNELS = 3, JPEG_QUALITY = 88 };

static void write_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

static bool encode(FILE *file, const char *path, const uint8_t *pixels, int width, int height) {
    const char *extension = strrchr(path, '.');
    bool jpeg =
        extension && (strcasecmp(extension, ".jpg") == 0 || strcasecmp(extension, ".jpeg") == 0);
    stbi_flip_vertically_on_write(1);
    int encoded =
        jpeg ? stbi_write_jpg_to_func(write_bytes, file, width, height, CHANNELS, pixels,
                                      JPEG_QUALITY)
             : stbi_write_png_to_func(write_bytes, file, width, height, CHANNELS, pixels, 0);
    stbi_flip_vertically_on_write(0);
    return encoded && !ferror(file);
}

ink_status picture_save(const char *path, int width, int height, ink_error *error) {
    uint8_t *pixels = malloc((size_t)CHANNELS * width * height);
    if (!pixels) {
        return app_out_of_memory(error);
    }
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    char *bytes = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&bytes, &size);
    bool encoded = file && encode(file, path, pixels, width, height);
    encoded = file && fclose(file) == 0 && encoded;
    const ink_status status =
        encoded ? blob_send(path, &(ink_bytes){bytes, size}, error) : app_out_of_memory(error);
    free(bytes);
    free(pixels);
    return status;
}
