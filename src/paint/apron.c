/* Copies a cell's voxels and its neighbours' borders into one array. */
#include "paint/apron.h"

/* What one step along an axis takes from that neighbour, and where it goes. */
typedef struct span {
    int from, to, count;
} span;

static const span SPANS[3] = {{INK_CELL_SIDE - 1, 0, 1}, {0, 1, INK_CELL_SIDE}, {0, 9, 1}};

static void copy_square(uint8_t square[INK_APRON_SIDE][INK_APRON_SIDE], const uint8_t *slice,
                        span u, span v) {
    for (int row = 0; row < v.count; row++) {
        const uint8_t *from = slice + (v.from + row) * INK_CELL_SIDE + u.from;
        if (u.count == 1) {
            square[v.to + row][u.to] = *from;
        } else {
            memcpy(&square[v.to + row][u.to], from, INK_CELL_SIDE);
        }
    }
}

static void copy_brick(ink_apron *apron, const ink_brick *brick, uint32_t wanted, span u, span v,
                       span depth) {
    uint32_t depths = brick->depths & ((1U << depth.count) - 1) << depth.from;
    if (depths == 0) {
        return;
    }
    for (uint32_t fresh = brick->layers & wanted & ~apron->layers; fresh;) {
        memset(apron->voxels[ink_take_bit(&fresh)], 0, sizeof apron->voxels[0]);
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

void ink_apron_read(const ink_canvas *canvas, ink_key key, uint32_t layers, ink_apron *apron) {
    apron->layers = 0;
    apron->depths = 0;
    for (int depth = 0; depth < 3; depth++) {
        for (int v = 0; v < 3; v++) {
            for (int u = 0; u < 3; u++) {
                const ink_brick *brick =
                    ink_canvas_find(canvas, ink_key_step(key, u - 1, v - 1, depth - 1));
                if (brick) {
                    copy_brick(apron, brick, layers, SPANS[u], SPANS[v], SPANS[depth]);
                }
            }
        }
    }
}

static uint32_t between(uint32_t low, uint32_t high, uint32_t fraction) {
    return low * (INK_FRACTION_ONE - fraction) + high * fraction;
}

uint32_t ink_apron_level(const ink_apron *apron, int layer, const int32_t point[3]) {
    uint32_t voxel[3];
    uint32_t fraction[3];
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t from_first_center = (uint32_t)(point[axis] + INK_FRACTION_ONE / 2);
        voxel[axis] = from_first_center >> INK_FRACTION_BITS;
        fraction[axis] = from_first_center & (INK_FRACTION_ONE - 1);
    }
    uint32_t levels[2];
    for (uint32_t depth = 0; depth < 2; depth++) {
        const uint8_t *low = &apron->voxels[layer][voxel[2] + depth][voxel[1]][voxel[0]];
        const uint8_t *high = &apron->voxels[layer][voxel[2] + depth][voxel[1] + 1][voxel[0]];
        levels[depth] = between(between(low[0], low[1], fraction[0]),
                                between(high[0], high[1], fraction[0]), fraction[1]);
    }
    return between(levels[0], levels[1], fraction[2]);
}
