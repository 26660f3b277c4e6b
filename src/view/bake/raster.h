/* Finds the texels of a triangle, and those round it, and hands them to a shader. */
#ifndef INK_VIEW_BAKE_RASTER_H
#define INK_VIEW_BAKE_RASTER_H

#include "surface/triangle.h"
#include "view/bake/shade.h"

typedef struct ink_mapped_triangle {
    ink_triangle triangle; /* its front is the side to bake */
    double uvs[3][2];
    uint32_t number;
} ink_mapped_triangle;

/* Fills the texels whose centres it holds, and adds to the report. */
void ink_raster_fill(ink_shader *shader, const ink_mapped_triangle *mapped,
                     ink_bake_report *report);

/* Fills the free texels within the padding that it is nearest to so far. */
void ink_raster_pad(ink_shader *shader, const ink_mapped_triangle *mapped);

#endif
