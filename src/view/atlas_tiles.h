/* The atlas's tiles. A tile is one depth of a cell's apron, for four of its layers, and a cell's
 * tiles lie side by side in one row. ink_paint.glsl repeats these sizes. */
#ifndef INK_VIEW_ATLAS_TILES_H
#define INK_VIEW_ATLAS_TILES_H

#include "paint/apron.h"
#include "view/mirror.h"

enum {
    INK_TILE_CHANNELS = 4,
    INK_TILE_BYTES = INK_APRON_SIDE * INK_APRON_SIDE * INK_TILE_CHANNELS,
    INK_TILES_PER_ROW = 128,
    INK_TILE_ROWS_PER_PAGE = 16,
    INK_TILES_PER_PAGE = INK_TILES_PER_ROW * INK_TILE_ROWS_PER_PAGE
};

typedef struct ink_atlas_tiles {
    ink_mirror mirror; /* a block is a tile */
    uint8_t *taken;    /* by tile */
    uint8_t *room;     /* by row: its longest run of free tiles */
    uint32_t rows;
    uint32_t used;
    bool refused; /* there was no memory for another page, so it makes do with those it has */
} ink_atlas_tiles;

static inline uint32_t ink_atlas_tiles_usable_rows(const ink_atlas_tiles *tiles) {
    return tiles->refused ? tiles->mirror.pages_made * INK_TILE_ROWS_PER_PAGE : tiles->rows;
}

static inline int ink_tile_groups(uint32_t layers) {
    return (ink_count_bits(layers) + INK_TILE_CHANNELS - 1) / INK_TILE_CHANNELS;
}

/* Pages are made as they fill. Free it whether or not this succeeds. */
bool ink_atlas_tiles_init(ink_atlas_tiles *tiles, ink_memory *memory, uint32_t pages);
void ink_atlas_tiles_free(ink_atlas_tiles *tiles, ink_memory *memory);

/* False if there is no room. */
bool ink_atlas_tiles_take(ink_atlas_tiles *tiles, ink_memory *memory, uint32_t count,
                          uint32_t *first);
void ink_atlas_tiles_give_back(ink_atlas_tiles *tiles, uint32_t first, uint32_t count);

void ink_atlas_tiles_write(ink_atlas_tiles *tiles, uint32_t tile,
                           const uint8_t texels[INK_TILE_BYTES]);

/* Asks early for a run of tiles that is about to be written. */
void ink_atlas_tiles_prefetch(const ink_atlas_tiles *tiles, uint32_t first, uint32_t count);

#endif
