/* Works out which instances one cell has. That is a pure function of the state and the surfaces. */
#ifndef INK_SCATTER_GROW_H
#define INK_SCATTER_GROW_H

#include "paint/canvas.h"
#include "paint/layers.h"
#include "scatter/cells.h"
#include "surface/surfaces.h"

typedef struct ink_soil {
    const ink_surfaces *surfaces;
    const ink_canvas *canvas;
    const ink_cells *cells;
    const ink_layers *layers;
} ink_soil;

/* Returns how many there are. If that is more than `capacity`, the list is of no use. */
size_t ink_grow_cell(const ink_soil *soil, ink_key key, ink_instance *instances, size_t capacity);

#endif
