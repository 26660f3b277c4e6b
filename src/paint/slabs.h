/* Blocks of whole cache lines, for bricks. They come eight of a size to a slab, which costs less
 * memory and time than asking the host for each. A slab goes back when its last block does. */
#ifndef INK_PAINT_SLABS_H
#define INK_PAINT_SLABS_H

#include "base/memory.h"

enum { INK_SLAB_BITS = 3, INK_LARGEST_BLOCK = 8 * INK_MAX_LAYERS };

typedef struct ink_slabs {
    ink_memory *memory;
    struct ink_slab *roomy[INK_LARGEST_BLOCK + 1]; /* those with a free block, by its lines */
} ink_slabs;

/* NULL if memory ran out. `place` takes INK_SLAB_BITS, and is needed to give the block back. */
uint8_t *ink_slabs_take(ink_slabs *slabs, uint32_t lines, uint32_t *place);
void ink_slabs_give(ink_slabs *slabs, uint8_t *block, uint32_t lines, uint32_t place);

#endif
