/* A box of the world, as it lies askew in the canvas of a movable that is turned. */
#ifndef INK_SURFACE_SLANT_H
#define INK_SURFACE_SLANT_H

#include "base/affine.h"
#include "surface/triangle.h"

/* It holds the points that the map, applied from the origin, takes into the box. */
typedef struct ink_slant {
    ink_vector origin;
    ink_affine map;
    ink_bounds box;
} ink_slant;

ink_slant ink_slant_make(ink_vector origin, const ink_affine *map, const ink_bounds *box);

/* The same, in a cell's own u, v and depth, measured from its corner. */
ink_slant ink_slant_in_cell(const ink_slant *slant, ink_key key);

bool ink_slant_holds(const ink_slant *slant, ink_vector point);
bool ink_slant_contains(const ink_slant *slant, const ink_bounds *bounds);

/* Keeps the part within. False if there is none. */
bool ink_slant_clip(const ink_slant *slant, ink_polygon *polygon);

#endif
