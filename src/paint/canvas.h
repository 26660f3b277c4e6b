/* The canvas: a sparse field of paint, one byte a voxel a layer. A cell's paint is a brick, which
 * stores only its slices near a surface, and only the layers that it holds. */
#ifndef INK_PAINT_CANVAS_H
#define INK_PAINT_CANVAS_H

#include "base/bits.h"
#include "base/table.h"
#include "paint/slabs.h"

/* A slice is the 8 x 8 voxels of one layer at one depth, with u running fastest: a cache line. */
enum { INK_SLICE = INK_CELL_SIDE * INK_CELL_SIDE, INK_FULL = 255, INK_USUAL_LAYERS = 4 };

typedef struct ink_brick {
    ink_key key;
    uint8_t *voxels;       /* by depth, then by layer */
    uint32_t layers;       /* a bit per layer held, which may be all zero since a `cover` hit */
    uint32_t depths : 8;   /* a bit per depth stored */
    uint32_t capacity : 9; /* slices allocated; zero for a uniform brick, whose voxels are shared */
    uint32_t place : INK_SLAB_BITS; /* in its slab. For a uniform brick, see INK_TALLIED */
    uint32_t waiting : 5; /* see changes.h; an entry with no layers is only there for this */
    uint32_t barren : 1;  /* scatter found no face here, and so ignores it until surfaces change */
    uint32_t layer_count : 6;
} ink_brick;

typedef struct ink_canvas {
    ink_memory *memory;
    ink_table bricks;
    ink_slabs slabs;
    int usual_layers;                      /* the world's, up to INK_USUAL_LAYERS */
    size_t painted;                        /* the entries that have layers */
    uint8_t *uniform_voxels[INK_FULL + 1]; /* by value, made when first needed */
} ink_canvas;

void ink_canvas_init(ink_canvas *canvas, ink_memory *memory);
void ink_canvas_free(ink_canvas *canvas);

static inline ink_brick *ink_canvas_find(const ink_canvas *canvas, ink_key key) {
    ink_brick *brick = ink_table_find(&canvas->bricks, key);
    return brick && brick->layers ? brick : NULL;
}

/* Whether it takes a probe per voxel to tell this brick's owners apart. */
static inline bool ink_brick_is_varied(const ink_brick *brick) {
    return brick && brick->capacity > 0;
}

static inline bool ink_brick_is_uniform(const ink_brick *brick) {
    return brick && brick->capacity == 0 && brick->layers != 0;
}

/* The bits of a uniform brick's `place`. The second says that a face reads past its depths, where
 * the owner depends on how strong the paint is. */
enum { INK_TALLIED = 1, INK_TALLIED_BY_VALUE = 2 };

/* Whether the score's totals hold a uniform brick's area. */
static inline bool ink_brick_is_tallied(const ink_brick *brick) {
    return ink_brick_is_uniform(brick) && brick->place != 0;
}

/* The first layer's slice at a depth that the brick stores. The other layers' slices follow. */
static inline uint8_t *ink_brick_slices(const ink_brick *brick, int depth) {
    return brick->voxels +
           (size_t)ink_bit_rank(brick->depths, depth) * brick->layer_count * INK_SLICE;
}

static inline void ink_brick_prefetch(const ink_brick *brick) {
    ink_prefetch_bytes(brick->voxels,
                       (size_t)ink_count_bits(brick->depths) * brick->layer_count * INK_SLICE);
}

/* Whether a brick of several layers would need a larger block to take one of these. */
static inline bool ink_brick_is_full_without(const ink_brick *brick, uint32_t layers) {
    return brick->layer_count > 1 && (layers & ~brick->layers) &&
           ink_count_bits(brick->depths) * (brick->layer_count + 1) > brick->capacity;
}

/* Gives a brick voxels of its own with at least these depths and layers. No value changes. */
bool ink_brick_widen(ink_canvas *canvas, ink_brick *brick, uint32_t depths, uint32_t layers);

/* Drops all layers but these. */
void ink_brick_narrow(ink_canvas *canvas, ink_brick *brick, uint32_t layers);

/* Makes sure that bricks can become uniform at this value. */
bool ink_canvas_prepare_uniform(ink_canvas *canvas, uint8_t value);

/* Replaces a brick's paint with one prepared value of one layer at these depths. */
void ink_brick_make_uniform(ink_canvas *canvas, ink_brick *brick, uint32_t depths, int layer,
                            uint8_t value);

#endif
