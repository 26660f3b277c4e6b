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

/* The apron's `depths`, as those of the bricks in one of the three storeys. */
static uint32_t storey_depths(uint32_t depths, int storey) {
    const span deep = SPANS[storey];
    return (depths >> deep.to & ((1U << deep.count) - 1)) << deep.from;
}

/* Each pass asks for the memory that the next will read. */
void ink_apron_read(const ink_canvas *canvas, ink_key key, uint32_t layers, uint32_t depths,
                    ink_apron *apron) {
    enum { STOREY = 9, CELLS = 3 * STOREY };
    const ink_table *table = &canvas->bricks;
    apron->layers = 0;
    apron->depths = 0;
    apron->painted = 0;
    apron->read = depths & ((1U << INK_APRON_SIDE) - 1);
    if (table->count == 0) {
        return;
    }
    ink_key keys[CELLS];
    size_t homes[CELLS];
    uint32_t wanted[3];
    uint32_t cells = 0;
    for (int storey = 0; storey < 3; storey++) {
        wanted[storey] = storey_depths(depths, storey);
        for (int place = 0; place < STOREY && wanted[storey]; place++) {
            const int cell = storey * STOREY + place;
            keys[cell] = ink_key_neighbor(key, cell);
            homes[cell] = ink_table_home(table, ink_key_hash(keys[cell]));
            ink_table_prefetch_run(table, homes[cell]);
            cells |= 1U << cell;
        }
    }
    const ink_brick *bricks[CELLS];
    uint32_t useful = 0;
    while (cells) {
        const int cell = ink_take_bit(&cells);
        /* An empty slot is a brick with no layers. */
        const ink_brick *brick = (void *)ink_table_probe(table, &keys[cell], homes[cell]);
        const uint32_t painted = brick->layers != 0;
        bricks[cell] = brick;
        apron->painted |= painted << cell;
        useful |= (painted & ((brick->depths & wanted[cell / STOREY]) != 0)) << cell;
    }
    for (uint32_t left = useful; left;) {
        const int cell = ink_take_bit(&left);
        const ink_brick *brick = bricks[cell];
        const uint32_t own = brick->depths & wanted[cell / STOREY];
        ink_prefetch_bytes(ink_brick_slices(brick, ink_lowest_bit(own)),
                           (size_t)ink_count_bits(own) * brick->layer_count * INK_SLICE);
    }
    while (useful) {
        const int cell = ink_take_bit(&useful);
        copy_brick(apron, bricks[cell], layers, wanted[cell / STOREY], SPANS[cell % 3],
                   SPANS[cell / 3 % 3], SPANS[cell / STOREY]);
    }
}
