/* The atlas's index: a hash table in a texture, which ink_paint.glsl probes. */
#ifndef INK_VIEW_INDEX_H
#define INK_VIEW_INDEX_H

#include "base/grid.h"
#include "view/mirror.h"

/* The fields of an entry's `place`. */
enum { INK_PLACE_DEPTH_SHIFT = 22, INK_PLACE_SPAN_SHIFT = 26 };
#define INK_PLACE_HAS_TILES 0x80000000U

/* Two texels. A key of zeros is an empty slot. */
typedef struct ink_index_entry {
    ink_key key;
    uint32_t place;     /* first tile, first apron depth, number of depths, and whether tiled */
    uint32_t layers;    /* those in its tiles, lowest first */
    uint32_t coarse[2]; /* 16 bits a quarter of the cell: a value, and above it a layer */
} ink_index_entry;

typedef struct ink_index {
    ink_mirror mirror;
    uint32_t slots; /* a power of two */
    uint32_t cells;
    uint32_t blocks; /* entries whose keys carry a number: see distant.h */
} ink_index;

/* Takes as many slots as fit in `bytes`. Free it whether or not this succeeds. */
bool ink_index_init(ink_index *index, ink_memory *memory, uint64_t bytes);
void ink_index_free(ink_index *index, ink_memory *memory);

/* A quarter of the slots stay empty, so that probes are short and always end. */
static inline uint32_t ink_index_capacity(const ink_index *index) {
    return index->slots / 2;
}

static inline uint32_t ink_index_block_capacity(const ink_index *index) {
    return index->slots / 4;
}

/* Replaces the key's entry, or adds one, for which there must be capacity. */
void ink_index_put(ink_index *index, const ink_index_entry *entry);

/* All zero if there is none. */
ink_index_entry ink_index_get(const ink_index *index, ink_key key);

/* The key must be there. */
void ink_index_remove(ink_index *index, ink_key key);

void ink_index_prefetch(const ink_index *index, ink_key key);

#endif
