/* Hands out runs of tiles, first fit, so that the pages in use stay few. */
#include "view/atlas_tiles.h"

#include "base/prefetch.h"

_Static_assert(INK_APRON_SIDE *INK_MAX_LAYERS / INK_TILE_CHANNELS <= INK_TILES_PER_ROW,
               "a row must hold the fullest cell");

bool ink_atlas_tiles_init(ink_atlas_tiles *tiles, ink_memory *memory, uint32_t pages) {
    const ink_mirror_shape shape = {.format = INK_TEXEL_RGBA8,
                                    .width = INK_TILES_PER_ROW * INK_APRON_SIDE,
                                    .height = INK_TILE_ROWS_PER_PAGE * INK_APRON_SIDE,
                                    .pages = pages,
                                    .block_width = INK_APRON_SIDE,
                                    .block_height = INK_APRON_SIDE};
    *tiles = (ink_atlas_tiles){.rows = pages * INK_TILE_ROWS_PER_PAGE};
    tiles->taken = ink_allocate_zeroed(memory, tiles->rows, INK_TILES_PER_ROW);
    tiles->room = ink_allocate(memory, tiles->rows);
    if (!tiles->taken || !tiles->room) {
        return false;
    }
    memset(tiles->room, INK_TILES_PER_ROW, tiles->rows);
    return ink_mirror_init(&tiles->mirror, memory, shape);
}

void ink_atlas_tiles_free(ink_atlas_tiles *tiles, ink_memory *memory) {
    ink_mirror_free(&tiles->mirror, memory);
    ink_release(memory, tiles->taken, (size_t)tiles->rows * INK_TILES_PER_ROW);
    ink_release(memory, tiles->room, tiles->rows);
}

static void set_taken(ink_atlas_tiles *tiles, uint32_t first, uint32_t count, bool taken) {
    memset(tiles->taken + first, taken, count);
    const uint32_t row = first / INK_TILES_PER_ROW;
    const uint8_t *row_taken = tiles->taken + (size_t)row * INK_TILES_PER_ROW;
    uint32_t longest = 0;
    uint32_t run = 0;
    for (uint32_t column = 0; column < INK_TILES_PER_ROW; column++) {
        run = row_taken[column] ? 0 : run + 1;
        longest = run > longest ? run : longest;
    }
    tiles->room[row] = (uint8_t)longest;
}

/* Tests a page's rows together, in a loop that compilers vectorise. */
static bool page_has_room(const uint8_t room[INK_TILE_ROWS_PER_PAGE], uint8_t count) {
    uint8_t found = 0;
    for (int row = 0; row < INK_TILE_ROWS_PER_PAGE; row++) {
        found |= room[row] >= count;
    }
    return found != 0;
}

/* `tiles->rows` if none has room. */
static uint32_t first_row_with_room(const ink_atlas_tiles *tiles, uint32_t count) {
    uint32_t row = 0;
    while (row < tiles->rows && !page_has_room(tiles->room + row, (uint8_t)count)) {
        row += INK_TILE_ROWS_PER_PAGE;
    }
    while (row < tiles->rows && tiles->room[row] < count) {
        row++;
    }
    return row;
}

bool ink_atlas_tiles_take(ink_atlas_tiles *tiles, ink_memory *memory, uint32_t count,
                          uint32_t *first) {
    const uint32_t row = first_row_with_room(tiles, count);
    if (row >= ink_atlas_tiles_usable_rows(tiles)) {
        return false;
    }
    if (row / INK_TILE_ROWS_PER_PAGE == tiles->mirror.pages_made &&
        !ink_mirror_add_page(&tiles->mirror, memory)) {
        tiles->refused = true;
        return false;
    }
    uint32_t end = row * INK_TILES_PER_ROW;
    for (uint32_t run = 0; run < count; end++) {
        run = tiles->taken[end] ? 0 : run + 1;
    }
    *first = end - count;
    set_taken(tiles, *first, count, true);
    tiles->used += count;
    /* The host may never have been sent these, whatever our copy holds. */
    for (uint32_t tile = *first; tile < end; tile++) {
        ink_marks_add(&tiles->mirror.changed, tile);
    }
    return true;
}

void ink_atlas_tiles_give_back(ink_atlas_tiles *tiles, uint32_t first, uint32_t count) {
    set_taken(tiles, first, count, false);
    tiles->used -= count;
}

enum { LINE_BYTES = INK_APRON_SIDE * INK_TILE_CHANNELS, PITCH = INK_TILES_PER_ROW * LINE_BYTES };

void ink_atlas_tiles_prefetch(const ink_atlas_tiles *tiles, uint32_t first, uint32_t count) {
    const uint8_t *corner = ink_mirror_block(&tiles->mirror, first);
    for (size_t line = 0; line < INK_APRON_SIDE; line++) {
        ink_prefetch_bytes(corner + line * PITCH, (size_t)count * LINE_BYTES);
        INK_PREFETCH(corner + line * PITCH + (size_t)count * LINE_BYTES - 1);
    }
}

/* With no branch on what it finds there, so that the cache misses of its lines overlap. */
void ink_atlas_tiles_write(ink_atlas_tiles *tiles, uint32_t tile,
                           const uint8_t texels[INK_TILE_BYTES]) {
    uint8_t *corner = ink_mirror_block(&tiles->mirror, tile);
    uint64_t differences = 0;
    for (size_t line = 0; line < INK_APRON_SIDE; line++) {
        for (size_t at = 0; at < LINE_BYTES; at += sizeof differences) {
            uint64_t old = 0;
            uint64_t fresh = 0;
            memcpy(&old, corner + line * PITCH + at, sizeof old);
            memcpy(&fresh, texels + line * LINE_BYTES + at, sizeof fresh);
            memcpy(corner + line * PITCH + at, &fresh, sizeof fresh);
            differences |= old ^ fresh;
        }
    }
    if (differences != 0) {
        ink_marks_add(&tiles->mirror.changed, tile);
    }
}
