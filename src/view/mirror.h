/* The library's copy of a host's texture, which remembers the blocks that the host has not seen. */
#ifndef INK_VIEW_MIRROR_H
#define INK_VIEW_MIRROR_H

#include "inkfield/view.h"
#include "view/marks.h"

typedef struct ink_mirror_shape {
    int32_t format;
    uint32_t width, height;
    uint32_t pages; /* 0 for a plain 2D texture */
    uint32_t block_width, block_height;
} ink_mirror_shape;

typedef struct ink_mirror {
    ink_texture_info info;
    uint32_t block_width, block_height;
    uint32_t columns, rows; /* of blocks in a page */
    uint8_t **pages;
    uint32_t pages_made;
    ink_marks changed; /* blocks, by page, row and column */
} ink_mirror;

/* A plain mirror starts as zeros that are waiting for upload, and an array with no pages made.
 * Free it whether or not this succeeds. */
bool ink_mirror_init(ink_mirror *mirror, ink_memory *memory, ink_mirror_shape shape);
void ink_mirror_free(ink_mirror *mirror, ink_memory *memory);

bool ink_mirror_add_page(ink_mirror *mirror, ink_memory *memory);

static inline uint8_t *ink_mirror_texel(const ink_mirror *mirror, uint32_t page, uint32_t x,
                                        uint32_t y) {
    return mirror->pages[page] + ((size_t)y * mirror->info.width + x) * mirror->info.texel_bytes;
}

/* The first texel of a block, and the block of a texel on the first page. */
uint8_t *ink_mirror_block(const ink_mirror *mirror, size_t block);
static inline size_t ink_mirror_block_at(const ink_mirror *mirror, uint32_t x, uint32_t y) {
    return (size_t)(y / mirror->block_height) * mirror->columns + x / mirror->block_width;
}

/* Copies bytes into a block, and marks it only if they differ from what it held. */
static inline void ink_mirror_write(ink_mirror *mirror, size_t block, void *place,
                                    const void *bytes, size_t size) {
    if (memcmp(place, bytes, size) != 0) {
        memcpy(place, bytes, size);
        ink_marks_add(&mirror->changed, block);
    }
}

void ink_mirror_mark_all(ink_mirror *mirror);

/* Takes a rectangle of changed blocks, and fills all of `upload` but its texture. */
bool ink_mirror_next_upload(ink_mirror *mirror, ink_upload *upload);

#endif
