/* All that decides what grows. Growing only reads it, so any number of threads may. */
#ifndef INK_SCATTER_SOIL_H
#define INK_SCATTER_SOIL_H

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
    const ink_table *harvests;
    const ink_layers *layers;
    const ink_kernels *kernels;
    const ink_outlines *bans;
    int32_t quality;
    bool ghosts;
} ink_soil;

#endif
