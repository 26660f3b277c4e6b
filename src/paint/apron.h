/* A cell's paint with one voxel more all round: all that any point in the cell can read. */
#ifndef INK_PAINT_APRON_H
#define INK_PAINT_APRON_H

#include "paint/canvas.h"

enum {
    INK_APRON_SIDE = INK_CELL_SIDE + 2,
    /* Positions between voxel centres are resolved to 1/128 of a voxel. */
    INK_FRACTION_BITS = 7,
    INK_FRACTION_ONE = 1 << INK_FRACTION_BITS,
    /* An interpolated level is a voxel's value shifted up by this much. */
    INK_LEVEL_SHIFT = 3 * INK_FRACTION_BITS,
    INK_LEVEL_FULL = INK_FULL << INK_LEVEL_SHIFT,
    INK_LEVEL_OWNED = INK_LEVEL_FULL / 2
};

typedef struct ink_apron {
    uint32_t layers; /* those found; the others' voxels are not written */
    uint32_t depths; /* a bit per apron depth at which any brick stores a slice */
    /* By layer, depth, v and u. The cell's own voxels are at 1 to 8. */
    uint8_t voxels[INK_MAX_LAYERS][INK_APRON_SIDE][INK_APRON_SIDE][INK_APRON_SIDE];
} ink_apron;

/* Reads the `layers` that the cell or its neighbours hold. */
void ink_apron_read(const ink_canvas *canvas, ink_key key, uint32_t layers, ink_apron *apron);

/* The level of a layer in `apron->layers`, at u, v and depth in 1/128 voxel from the cell's corner.
 * The point may lie up to half a voxel outside the cell, the far end excluded. */
uint32_t ink_apron_level(const ink_apron *apron, int layer, const int32_t point[3]);

#endif
