/* A checked scope: the faces that an edit or a measurement is about. */
#ifndef INK_SURFACE_SELECTION_H
#define INK_SURFACE_SELECTION_H

#include "surface/surfaces.h"

/* What a selection holds of one body with a berth. */
typedef struct ink_berth_share {
    uint64_t key;
    bool boxed;
    ink_bounds box;
} ink_berth_share;

typedef struct ink_selection {
    const ink_surface *surfaces;
    uint32_t surface_count;
    const char *tag;
    bool boxed;
    ink_bounds box; /* grid space; all of it unless `boxed` */
    int min_slope, max_slope;
    int up_axis;
    bool scoring_only;
    uint32_t showing; /* leaves out a body with a berth that hides any of these layers */
    /* Once it is `settled`, these are all its berths, wherever their bodies now stand. */
    bool settled, spares_shared;
    const ink_berth_share *shares;
    size_t share_count;
    const ink_body *berthed; /* the one that it is about, or NULL for the shared canvas */
    int axis;                /* to measure only the facings along it; or INK_NONE */
} ink_selection;

ink_selection ink_selection_of_all(const ink_space *space);

/* Steps through a selection's parts, one for each canvas, from a cursor that is zero. False after
 * the last. The functions below are about one part. */
bool ink_selection_next(const ink_selection *whole, const ink_surfaces *surfaces, size_t *cursor,
                        ink_selection *part);

bool ink_selection_names_bodies(const ink_selection *selection);
bool ink_selection_limits_slope(const ink_selection *selection);
static inline bool ink_selection_is_all(const ink_selection *selection) {
    return !selection->boxed && !selection->berthed && !selection->spares_shared &&
           !ink_selection_names_bodies(selection) && !ink_selection_limits_slope(selection);
}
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
