/* A checked scope: the faces that an edit or a measurement is about. */
#ifndef INK_SURFACE_SELECTION_H
#define INK_SURFACE_SELECTION_H

#include "surface/surfaces.h"

typedef struct ink_selection {
    const ink_surface *surfaces;
    uint32_t surface_count;
    const char *tag;
    bool boxed;
    ink_bounds box; /* grid space; all of it unless `boxed` */
    int min_slope, max_slope;
    int up_axis;
    bool scoring_only;
} ink_selection;

ink_selection ink_selection_of_all(const ink_space *space);

bool ink_selection_names_bodies(const ink_selection *selection);
bool ink_selection_limits_slope(const ink_selection *selection);
bool ink_selection_has_body(const ink_selection *selection, const ink_body *body);

static inline bool ink_selection_has_slope(const ink_selection *selection, int slope) {
    return slope >= selection->min_slope && slope <= selection->max_slope;
}

/* Takes no account of the box. */
bool ink_selection_has_face(const ink_selection *selection, const ink_face *face);

/* Round the selected bodies, within the box. */
ink_bounds ink_selection_bounds(const ink_selection *selection, const ink_surfaces *surfaces);

/* In square voxels. */
double ink_selection_area(const ink_selection *selection, const ink_surfaces *surfaces);

#endif
