/* Keeps a texture's copy, and joins its changed blocks into rectangles. */
#include "view/image.h"

static uint32_t texel_bytes(int32_t format) {
    static const uint32_t sizes[] = {[INK_TEXEL_R8] = 1,
                                     [INK_TEXEL_RGBA8] = 4,
                                     [INK_TEXEL_RGBA32_UINT] = 16,
                                     [INK_TEXEL_RGBA32_FLOAT] = 16};
    return sizes[format];
}

static size_t page_limit(const ink_image *image) {
    return image->info.pages == 0 ? 1 : image->info.pages;
}

static size_t page_bytes(const ink_image *image) {
    return (size_t)image->info.width * image->info.height * image->info.texel_bytes;
}

static size_t page_blocks(const ink_image *image) {
    return (size_t)image->columns * image->rows;
}

bool ink_image_init(ink_image *image, ink_memory *memory, ink_image_shape shape) {
    *image = (ink_image){
        .info = {shape.format, texel_bytes(shape.format), shape.width, shape.height, shape.pages},
        .block_width = shape.block_width,
        .block_height = shape.block_height,
        .columns = (shape.width + shape.block_width - 1) / shape.block_width,
        .rows = (shape.height + shape.block_height - 1) / shape.block_height};
    image->pages = ink_allocate_zeroed(memory, page_limit(image), sizeof(uint8_t *));
    if (image->pages == NULL ||
        !ink_marks_init(&image->changed, memory, page_blocks(image) * page_limit(image))) {
        return false;
    }
    if (shape.pages == 0 && !ink_image_add_page(image, memory)) {
        return false;
    }
    ink_image_mark_all(image);
    return true;
}

void ink_image_free(ink_image *image, ink_memory *memory) {
    for (uint32_t page = 0; page < image->pages_made; page++) {
        ink_release(memory, image->pages[page], page_bytes(image));
    }
    ink_release(memory, image->pages, page_limit(image) * sizeof(uint8_t *));
    ink_marks_free(&image->changed, memory);
}

bool ink_image_add_page(ink_image *image, ink_memory *memory) {
    uint8_t *page = ink_allocate_zeroed(memory, page_bytes(image), 1);
    if (page == NULL) {
        return false;
    }
    image->pages[image->pages_made++] = page;
    return true;
}

static ink_upload block_corner(const ink_image *image, size_t block) {
    const uint32_t row = (uint32_t)block / image->columns;
    ink_upload corner = {.page = row / image->rows,
                         .x = (uint32_t)block % image->columns * image->block_width,
                         .y = row % image->rows * image->block_height,
                         .row_length = image->info.width};
    return corner;
}

uint8_t *ink_image_block(const ink_image *image, size_t block) {
    const ink_upload corner = block_corner(image, block);
    return ink_image_texel(image, corner.page, corner.x, corner.y);
}

void ink_image_mark_all(ink_image *image) {
    for (size_t block = 0; block < page_blocks(image) * image->pages_made; block++) {
        ink_marks_add(&image->changed, block);
    }
}

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

bool ink_image_next_upload(ink_image *image, ink_upload *upload) {
    if (image->changed.count == 0) {
        return false;
    }
    const size_t first = ink_marks_take(&image->changed);
    *upload = block_corner(image, first);
    const uint32_t room_right = image->info.width - upload->x;
    const uint32_t room_below = image->info.height - upload->y;
    uint32_t columns = 1;
    while (columns * image->block_width < room_right &&
           ink_marks_take_run(&image->changed, first + columns, 1)) {
        columns++;
    }
    uint32_t rows = 1;
    while (rows * image->block_height < room_below &&
           ink_marks_take_run(&image->changed, first + (size_t)rows * image->columns, columns)) {
        rows++;
    }
    upload->width = smaller(columns * image->block_width, room_right);
    upload->height = smaller(rows * image->block_height, room_below);
    upload->pixels = ink_image_texel(image, upload->page, upload->x, upload->y);
    return true;
}
