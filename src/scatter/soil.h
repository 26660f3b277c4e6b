/* All that decides what grows. Growing only reads it, so any number of threads may. */
#ifndef INK_SCATTER_SOIL_H
#define INK_SCATTER_SOIL_H

#include "base/hash.h"
#include "instance/backend/lots.h"
#include "instance/bans.h"
#include "paint/kernel/kernels.h"
#include "paint/layers.h"
#include "scatter/cells.h"
#include "scatter/recent.h"

typedef struct ink_soil {
    const ink_surfaces *surfaces;
    const ink_canvas *canvas;
    const ink_cells *cells;
    const ink_recent *recent;
    const ink_table *harvests, *harvest_counts;
    const ink_lots *lots;
    const ink_layers *layers;
    const ink_kernels *kernels;
    const ink_outlines *bans;
    int32_t quality;
    bool ghosts;
} ink_soil;

/* Picks a fine canvas's cells as sparsely as the shared one's lie, for what happens once a cell. */
static inline bool ink_cell_stands_in(const ink_soil *soil, ink_key key, uint64_t seed) {
    const double detail = ink_body_detail(ink_surfaces_of_cell(soil->surfaces, key));
    return detail == 1 || ink_hash_share((uint32_t)ink_mix_cell(seed, key)) * detail * detail < 1;
}

#endif
