/* A checked scope: the faces that an edit or a measurement is about. */
#ifndef INK_SURFACE_SELECTION_H
#define INK_SURFACE_SELECTION_H

#include "surface/slant.h"
#include "surface/surfaces.h"

/* What a selection holds of one body with a berth. */
typedef struct ink_berth_share {
    uint64_t key;
    bool boxed, turned;
    ink_bounds box;
    ink_affine to_world; /* if it is turned */
} ink_berth_share;

/* A bit for each slot that a selection lists. Higher slots are looked for in the list. */
enum { INK_ROLL_SLOTS = 1 << 16 };
typedef struct ink_roll {
    uint8_t bits[INK_ROLL_SLOTS / 8];
} ink_roll;

typedef struct ink_selection {
    const ink_surface *surfaces;
    uint32_t surface_count;
    const ink_roll *roll; /* or NULL */
    const char *tag;
    bool boxed;
    ink_bounds box; /* grid space; all of it unless `boxed` */
    int min_slope, max_slope;
    int up_axis;
    bool scoring_only;
    uint32_t showing_any;   /* unless it is 0, leaves out bodies that hide all these layers */
    const uint64_t *spared; /* the keys, rising, of bodies that an edit keeps off */
    size_t spared_count;
    /* Once it is `settled`, these are all its berths, wherever their bodies now stand. */
    bool settled, spares_shared;
    const ink_berth_share *shares;
    size_t share_count;
    const ink_body *berthed; /* the one that it is about, or NULL for the shared canvas */
    int axis;                /* to measure only the facings along it; or INK_NONE */
    /* On a rigid body that is turned, `box` is only round what this map takes into this box. */
    const ink_affine *to_world;
    const ink_bounds *world_box;
} ink_selection;

ink_selection ink_selection_of_all(const ink_space *space);

/* The same selection, which tells at once what it lists for as long as the roll lasts. */
ink_selection ink_selection_with_roll(const ink_selection *selection, const ink_surfaces *surfaces,
                                      ink_roll *roll);

/* Steps through a selection's parts, one for each canvas, from a cursor that is zero. False after
 * the last. The functions below are about one part. */
bool ink_selection_next(const ink_selection *whole, const ink_surfaces *surfaces, size_t *cursor,
                        ink_selection *part);

bool ink_selection_names_bodies(const ink_selection *selection);
bool ink_selection_limits_slope(const ink_selection *selection);
static inline bool ink_selection_picks_faces(const ink_selection *selection) {
    return ink_selection_names_bodies(selection) || ink_selection_limits_slope(selection);
}
static inline bool ink_selection_is_all(const ink_selection *selection) {
    return !selection->boxed && !selection->berthed && !selection->spares_shared &&
           !ink_selection_picks_faces(selection);
}
bool ink_selection_spares(const ink_selection *selection, const ink_body *body);
bool ink_selection_has_body(const ink_selection *selection, const ink_body *body);

static inline bool ink_selection_has_slope(const ink_selection *selection, int slope) {
    return slope >= selection->min_slope && slope <= selection->max_slope;
}

/* Takes no account of the box. */
bool ink_selection_has_face(const ink_selection *selection, const ink_face *face);

/* Whether one of its faces passes through the bounds, in the box or not. */
bool ink_selection_touches(const ink_selection *selection, const ink_surfaces *surfaces,
                           const ink_bounds *bounds);

/* These take account of the box alone. The first needs `to_world`. */
ink_slant ink_selection_slant(const ink_selection *selection);
bool ink_selection_contains(const ink_selection *selection, const ink_bounds *bounds);
bool ink_selection_clip(const ink_selection *selection, const ink_triangle *triangle,
                        ink_polygon *part);

/* Round the selected bodies, within the box. */
ink_bounds ink_selection_bounds(const ink_selection *selection, const ink_surfaces *surfaces);

/* In square voxels. */
double ink_selection_area(const ink_selection *selection, const ink_surfaces *surfaces);

#endif
