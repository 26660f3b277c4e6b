/* Fitting keeps paint out of the next room. It samples the surfaces round a splat, asks which
 * samples the paint could reach in one or two straight hops, and cuts off the rest with up to four
 * planes. All vectors here are measured from the splat's centre. */
#ifndef INK_PAINT_FIT_FIT_H
#define INK_PAINT_FIT_FIT_H

#include "paint/kernel/kernels.h"
#include "surface/surfaces.h"

enum { INK_FIT_POINTS = 128 };

typedef struct ink_fit_face {
    ink_triangle triangle;
    ink_vector normal;
    double area;
    uint32_t number;
} ink_fit_face;

/* A point is astray if a skin has it within the splat at rest, but elsewhere in its present pose.
 */
typedef enum ink_access { INK_UNREACHABLE, INK_ASTRAY, INK_RELAYED, INK_VISIBLE } ink_access;

/* The canvas that a splat is on, and the rest of the world as seen from there. */
typedef struct ink_fit_site {
    const ink_surfaces *surfaces;
    const ink_kernels *kernels;
    const ink_body *body; /* NULL for the shared canvas */
    ink_affine to_world;  /* of vectors from the splat's centre */
} ink_fit_site;

typedef struct ink_fit_point {
    ink_vector position;
    int32_t face;
    int32_t blocker; /* the first face between it and its source, or INK_NONE */
    int source;
    ink_access access;
} ink_fit_point;

enum { INK_FIT_SOURCES = 16 };

typedef struct ink_body_reference {
    const ink_body *body;
} ink_body_reference;

/* Scratch space, kept between hits. */
typedef struct ink_fitter {
    ink_memory *memory;
    INK_ARRAY(ink_body_reference) bodies;
    INK_ARRAY(ink_fit_face) faces;
    size_t own_faces; /* the first are the canvas's own. The rest only stand in the way */
    ink_affine from_world;
    INK_ARRAY(ink_blockers) blocks; /* the same faces, for the kernel */
    INK_ARRAY(ink_fit_point) points;
    double senses[3]; /* see ink_axis_sense */
    ink_vector sweep;
    double radius;
    double outline; /* points lie within this */
    double extent;  /* or this, if the canvas is smaller */
    double horizon; /* and faces are known within this */
    ink_vector sources[INK_FIT_SOURCES];
    int source_count;
    /* Where a source would be, had it not left what may be no solid but only the back of a sheet.
     */
    ink_vector spares[INK_FIT_SOURCES];
    uint32_t spared; /* a bit per source that has one */
} ink_fitter;

void ink_fitter_free(ink_fitter *fitter);

/* A fitter for one hit, in a block with room for so many faces: a multiple of INK_BLOCK. */
size_t ink_fitter_bytes(size_t faces);
ink_fitter ink_fitter_within(ink_memory *none, uint8_t *block, size_t faces);

/* Gives the splat its planes, and says if paint reaches its canvas at all. `anchor` is the point
 * that the hit landed on, in the world's grid. False if memory ran out. */
bool ink_fit(ink_fitter *fitter, const ink_fit_site *site, ink_vector anchor, ink_splat *splat,
             bool *reached);

/* Its steps, in order. */
bool ink_fit_gather(ink_fitter *fitter, const ink_fit_site *site, const ink_splat *splat);
bool ink_fit_scatter_points(ink_fitter *fitter, const ink_splat *splat);
void ink_fit_find_access(ink_fitter *fitter, const ink_kernels *kernels);
void ink_fit_choose_planes(const ink_fitter *fitter, ink_vector anchor, ink_splat *splat);

/* How much of a path from a point is free, and what ends it. */
ink_sight_line ink_fit_look_along(const ink_fitter *fitter, const ink_kernels *kernels,
                                  ink_vector from, ink_vector path);

/* A point on a surface, once it is out of the other solids that it lay in. */
typedef struct ink_fit_exit {
    ink_vector position;
    bool doubtful; /* it passed a face that has no solid in sight behind it */
} ink_fit_exit;

/* Each solid is left by the shortest way, if that is within the world's surface margin. */
ink_fit_exit ink_fit_emerge(const ink_fitter *fitter, const ink_fit_site *site, ink_foothold start);

/* Lines start and end this far off a surface, in voxels, so that it does not block them itself. */
#define INK_FIT_CLEARANCE 0.02

#endif
