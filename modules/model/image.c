/* Decodes images, for textures and stamps. */
#include "import.h"

#include <inkfield/brush.h>
#include <stb_image.h>
#include <stdlib.h>

enum { LONGEST_IMAGE_SIDE = 16384, CHANNELS = 4, ALPHA = 3 };

ink_status model_image_decode(const model_file *file, const char *path, ink_image *image,
                              ink_error *error) {
    *image = (ink_image){0};
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(file->bytes, (int)file->size, &width, &height, NULL)) {
        return model_fail(error, path, "this is not a PNG, JPEG, TGA or BMP image");
    }
    if (width > LONGEST_IMAGE_SIDE || height > LONGEST_IMAGE_SIDE) {
        return model_fail(error, path, "%d x %d pixels is past the limit of %d a side", width,
                          height, LONGEST_IMAGE_SIDE);
    }
    uint8_t *pixels =
        stbi_load_from_memory(file->bytes, (int)file->size, &width, &height, NULL, CHANNELS);
    if (pixels == NULL) {
        return model_fail(error, path, "the image is truncated or corrupt");
    }
    *image = (ink_image){pixels, width, height};
    return INK_OK;
}

ink_status ink_image_load(const char *path, ink_image *image, ink_error *error) {
    *image = (ink_image){0};
    model_file file;
    ink_status status = model_file_read(path, &file, error);
    if (status == INK_OK) {
        status = model_image_decode(&file, path, image, error);
    }
    free(file.bytes);
    return status;
}

void ink_image_free(ink_image *image) {
    free(image->pixels);
    *image = (ink_image){0};
}

/* Packs one byte a pixel into the start of the image's own buffer. */
static void reduce_to_mask(ink_image *image) {
    size_t count = (size_t)image->width * image->height;
    bool translucent = false;
    for (size_t index = 0; index < count; index++) {
        translucent = translucent || image->pixels[CHANNELS * index + ALPHA] != UINT8_MAX;
    }
    for (size_t index = 0; index < count; index++) {
        const uint8_t *pixel = &image->pixels[CHANNELS * index];
        image->pixels[index] = translucent ? pixel[ALPHA] : (pixel[0] + pixel[1] + pixel[2]) / 3;
    }
}

ink_status ink_stamp_load(ink_world *world, const char *path, int32_t *stamp, ink_error *error) {
    ink_image image;
    ink_status status = ink_image_load(path, &image, error);
    if (status != INK_OK) {
        return status;
    }
    reduce_to_mask(&image);
    int32_t number = INK_NONE;
    status = ink_stamp_add(world, image.pixels, image.width, image.height, &number, error);
    if (status == INK_OK && stamp != NULL) {
        *stamp = number;
    }
    ink_image_free(&image);
    return status;
}
