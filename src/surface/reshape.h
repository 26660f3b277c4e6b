/* Patches and holes in heightfields. */
#ifndef INK_SURFACE_RESHAPE_H
#define INK_SURFACE_RESHAPE_H

#include "surface/surfaces.h"

typedef struct ink_terrain_edit {
    ink_heightfield_block block;
    const void *values;
    bool holes; /* or else samples */
} ink_terrain_edit;

typedef struct ink_reshaping {
    ink_surfaces *surfaces;
    ink_body *body;
    const ink_terrain_edit *edit;
    INK_ARRAY(uint8_t) spare; /* the values that the heightfield does not have now */
    ink_bounds column;        /* round all that may change, with no limits of height */
    ink_bounds changed;       /* round the triangles before and after */
    ink_bounds bounds;        /* the body's, before */
} ink_reshaping;

ink_status ink_terrain_check_edit(const ink_terrain *terrain, const ink_terrain_edit *edit,
                                  ink_error *error);

/* False if memory ran out. Otherwise a swap carries the edit out, which is then either kept or
 * undone. */
bool ink_reshaping_begin(ink_reshaping *work, ink_surfaces *surfaces, ink_body *body,
                         const ink_terrain_edit *edit);
void ink_reshaping_swap(ink_reshaping *work);
void ink_reshaping_keep(ink_reshaping *work);
void ink_reshaping_undo(ink_reshaping *work);
void ink_reshaping_end(ink_reshaping *work);

/* Whether an edit may have moved a triangle out of these bounds, or cut one away. */
bool ink_body_was_reshaped(const ink_body *body, const ink_bounds *bounds);

#endif
