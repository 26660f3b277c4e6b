/* A slab is a line that describes it, and then its blocks. */
#include "paint/slabs.h"

#include "base/bits.h"

enum { BLOCKS = 1 << INK_SLAB_BITS, ALL_FREE = (1 << BLOCKS) - 1 };

typedef struct ink_slab {
    struct ink_slab *next;
    struct ink_slab **link; /* what points at it, while it has room */
    uint32_t free_blocks;
} ink_slab;

static void list_slab(ink_slab **first, ink_slab *slab) {
    slab->next = *first;
    slab->link = first;
    if (slab->next) {
        slab->next->link = &slab->next;
    }
    *first = slab;
}

static void unlist_slab(ink_slab *slab) {
    *slab->link = slab->next;
    if (slab->next) {
        slab->next->link = slab->link;
    }
}

static size_t lines_before(uint32_t place, uint32_t lines) {
    return 1 + (size_t)place * lines;
}

uint8_t *ink_slabs_take(ink_slabs *slabs, uint32_t lines, uint32_t *place) {
    ink_slab *slab = slabs->roomy[lines];
    if (!slab) {
        slab = (void *)ink_allocate_lines(slabs->memory, lines_before(BLOCKS, lines));
        if (!slab) {
            return NULL;
        }
        slab->free_blocks = ALL_FREE;
        list_slab(&slabs->roomy[lines], slab);
    }
    *place = (uint32_t)ink_take_bit(&slab->free_blocks);
    if (slab->free_blocks == 0) {
        unlist_slab(slab);
    }
    return (uint8_t *)slab + lines_before(*place, lines) * INK_LINE;
}

void ink_slabs_give(ink_slabs *slabs, uint8_t *block, uint32_t lines, uint32_t place) {
    ink_slab *slab = (void *)(block - lines_before(place, lines) * INK_LINE);
    if (slab->free_blocks == 0) {
        list_slab(&slabs->roomy[lines], slab);
    }
    slab->free_blocks |= 1U << place;
    if (slab->free_blocks == ALL_FREE) {
        unlist_slab(slab);
        ink_release_lines(slabs->memory, (uint8_t *)slab, lines_before(BLOCKS, lines));
    }
}
