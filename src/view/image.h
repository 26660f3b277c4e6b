/* The library's copy of a host's texture, which remembers the blocks that the host has not seen. */
#ifndef INK_VIEW_IMAGE_H
#define INK_VIEW_IMAGE_H

#include "inkfield/view.h"
#include "view/marks.h"

typedef struct ink_image_shape {
    int32_t format;
    uint32_t width, height;
    uint32_t pages; /* 0 for a plain 2D texture */
    uint32_t block_width, block_height;
} ink_image_shape;

typedef struct ink_image {
    ink_texture_info info;
    uint32_t block_width, block_height;
    uint32_t columns, rows; /* of blocks in a page */
    uint8_t **pages;
    uint32_t pages_made;
    ink_marks changed; /* blocks, by page, row and column */
} ink_image;

/* A plain image starts as zeros that are waiting for upload, and an array with no pages made.
 * Free it whether or not this succeeds. */
bool ink_image_init(ink_image *image, ink_memory *memory, ink_image_shape shape);
void ink_image_free(ink_image *image, ink_memory *memory);

bool ink_image_add_page(ink_image *image, ink_memory *memory);

static inline uint8_t *ink_image_texel(const ink_image *image, uint32_t page, uint32_t x,
                                       uint32_t y) {
    return image->pages[page] + ((size_t)y * image->info.width + x) * image->info.texel_bytes;
}

/* The first texel of a block, and the block of a texel on the first page. */
uint8_t *ink_image_block(const ink_image *image, size_t block);
static inline size_t ink_image_block_at(const ink_image *image, uint32_t x, uint32_t y) {
    return (size_t)(y / image->block_height) * image->columns + x / image->block_width;
}

/* Copies bytes into a block, and marks it only if they differ from what it held. */
static inline void ink_image_write(ink_image *image, size_t block, void *place, const void *bytes,
                                   size_t size) {
    if (memcmp(place, bytes, size) != 0) {
        memcpy(place, bytes, size);
        ink_marks_add(&image->changed, block);
    }
}

void ink_image_mark_all(ink_image *image);

/* Takes a rectangle of changed blocks, and fills all of `upload` but its texture. */
bool ink_image_next_upload(ink_image *image, ink_upload *upload);

#endif
