/* Works out what grows in one cell. That is a pure function of the soil. */
#ifndef INK_SCATTER_GROW_H
#define INK_SCATTER_GROW_H

#include "scatter/crop.h"

/* Adds it to the crop: all of it, or only what derives from the cell's recent splats. */
void ink_grow_cell(const ink_soil *soil, ink_key key, bool only_recent, ink_crop *crop);

#endif
