/* Copies a cell's voxels and its neighbours' borders into one array. */
#include "paint/apron.h"

/* What one step along an axis takes from that neighbour, and where it goes. */
typedef struct span {
    int from, to, count;
} span;

static const span SPANS[3] = {{INK_CELL_SIDE - 1, 0, 1}, {0, 1, INK_CELL_SIDE}, {0, 9, 1}};

static void copy_square(uint8_t square[INK_APRON_SIDE][INK_APRON_SIDE], const uint8_t *slice,
                        span u, span v) {
    uint8_t *to = (uint8_t *)square + v.to * INK_APRON_SIDE + u.to;
    const uint8_t *from = slice + v.from * INK_CELL_SIDE + u.from;
    if (v.count == 1 && u.count == 1) {
        *to = *from;
    } else if (v.count == 1) {
        memcpy(to, from, INK_CELL_SIDE);
    } else if (u.count == 1) {
        for (size_t row = 0; row < INK_CELL_SIDE; row++) {
            to[row * INK_APRON_SIDE] = from[row * INK_CELL_SIDE];
        }
    } else {
        for (size_t row = 0; row < INK_CELL_SIDE; row++) {
            memcpy(to + row * INK_APRON_SIDE, from + row * INK_CELL_SIDE, INK_CELL_SIDE);
        }
    }
}

static void copy_brick(ink_apron *apron, const ink_brick *brick, uint32_t wanted, uint32_t depths,
                       span u, span v, span depth) {
    depths &= brick->depths;
    if (depths == 0) {
        return;
    }
    for (uint32_t fresh = brick->layers & wanted & ~apron->layers; fresh;) {
        const int layer = ink_take_bit(&fresh);
        const int first = ink_lowest_bit(apron->read);
        memset(apron->voxels[layer][first], 0,
               (size_t)(ink_highest_bit(apron->read) + 1 - first) * sizeof apron->voxels[0][0]);
    }
    apron->layers |= brick->layers & wanted;
    while (depths) {
        const int from = ink_take_bit(&depths);
        const int to = from - depth.from + depth.to;
        const uint8_t *slice = ink_brick_slices(brick, from);
        apron->depths |= 1U << to;
        for (uint32_t layers = brick->layers; layers; slice += INK_SLICE) {
            const int layer = ink_take_bit(&layers);
            if (wanted >> layer & 1) {
                copy_square(apron->voxels[layer][to], slice, u, v);
            }
        }
    }
}

/* Nine bricks at one depth. Each pass asks for the memory that the next will read. */
static void read_storey(const ink_canvas *canvas, ink_key middle, uint32_t layers, uint32_t depths,
                        span deep, ink_apron *apron) {
    enum { BRICKS = 9 };
    ink_key keys[BRICKS];
    const ink_brick *bricks[BRICKS];
    for (int index = 0; index < BRICKS; index++) {
        keys[index] = ink_key_step(middle, index % 3 - 1, index / 3 - 1, 0);
        ink_table_prefetch(&canvas->bricks, keys[index]);
    }
    for (int index = 0; index < BRICKS; index++) {
        const ink_brick *brick = ink_canvas_find(canvas, keys[index]);
        bricks[index] = brick;
        for (uint32_t left = brick ? brick->depths & depths : 0; left;) {
            const uint8_t *slices = ink_brick_slices(brick, ink_take_bit(&left));
            for (size_t layer = 0; layer < brick->layer_count; layer++) {
                INK_PREFETCH(slices + layer * INK_SLICE);
            }
        }
    }
    for (int index = 0; index < BRICKS; index++) {
        if (bricks[index]) {
            copy_brick(apron, bricks[index], layers, depths, SPANS[index % 3], SPANS[index / 3],
                       deep);
        }
    }
}

void ink_apron_read(const ink_canvas *canvas, ink_key key, uint32_t layers, uint32_t depths,
                    ink_apron *apron) {
    apron->layers = 0;
    apron->depths = 0;
    apron->read = depths & ((1U << INK_APRON_SIDE) - 1);
    for (int depth = 0; depth < 3; depth++) {
        const span deep = SPANS[depth];
        const uint32_t own = (depths >> deep.to & ((1U << deep.count) - 1)) << deep.from;
        if (own) {
            read_storey(canvas, ink_key_step(key, 0, 0, depth - 1), layers, own, deep, apron);
        }
    }
}
