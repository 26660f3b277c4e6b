/* A face as one cell sees it, and the candidates that land on it. Whether one does is decided in
 * 32-bit integers, from the cell's corner, so that a shader can repeat it. */
#ifndef INK_SCATTER_SHEET_H
#define INK_SCATTER_SHEET_H

#include "scatter/soil.h"

typedef struct ink_sheet {
    ink_ramp
        tests[INK_SHEET_TESTS]; /* the edges, the depth, and what the depth leaves of the cell */
    int32_t min[2], max[2];
    double depth[3];   /* in voxels: by u, by v, and at the corner */
    double flatness;   /* the share of its area that its shadow has */
    ink_vector normal; /* in the host's axes */
    int slope;
    const ink_body *body;
    uint32_t number;
} ink_sheet;

/* A candidate that has landed. */
typedef struct ink_site_point {
    const ink_sheet *sheet;
    int32_t u, v;  /* in INK_LATTICE_ONE to a voxel */
    int32_t depth; /* in INK_DEPTH_ONE */
    uint32_t seed;
    uint32_t rank;  /* its place in its column's sequence, in INK_RANK_ONE */
    uint32_t quota; /* ranks below this make up its source's density on this sheet */
    uint32_t value; /* of its source's layer, once that is read */
} ink_site_point;

enum { INK_DEPTH_BITS = 25, INK_DEPTH_ONE = 1 << INK_DEPTH_BITS };

/* False if the face is not seen from the cell's facing, or misses the cell. */
bool ink_sheet_make(ink_sheet *sheet, const ink_face *face, ink_key key, int up_axis);

/* Paint may spill onto a slope that its filters refuse, but nothing grows there. */
bool ink_source_admits(const ink_source *source, const ink_soil *soil, const ink_body *body,
                       ink_vector normal, int slope);

/* The seed of the sequence of a column of cells. */
uint32_t ink_source_column(const ink_source *source, ink_key key);

static inline uint32_t ink_sheet_quota(const ink_sheet *sheet, double per_cell) {
    const double detail = ink_body_detail(sheet->body);
    return (uint32_t)ink_round(per_cell * INK_RANK_ONE / (sheet->flatness * detail * detail));
}

/* Lists those of the candidates that land on the sheet with a rank below `end`. */
uint32_t ink_sheet_land(const ink_sheet *sheet, const ink_kernels *kernels,
                        const ink_candidates *candidates, uint32_t quota, uint32_t end,
                        ink_site_point *points);

/* In voxels from its cell's corner, in the host's axes, exactly on its face. */
static inline ink_vector ink_point_offset(const ink_site_point *point, int facing) {
    const double u = (double)point->u / INK_LATTICE_ONE;
    const double v = (double)point->v / INK_LATTICE_ONE;
    const double *depth = point->sheet->depth;
    return ink_from_facing((ink_vector){{u, v, depth[0] * u + depth[1] * v + depth[2]}}, facing);
}

/* The same in INK_LATTICE_ONE to a voxel, as a shader has it. */
static inline void ink_point_place(const ink_site_point *point, int facing, int32_t place[3]) {
    const int32_t step = INK_DEPTH_ONE / INK_LATTICE_ONE;
    place[ink_u_axis(facing)] = point->u;
    place[ink_v_axis(facing)] = point->v;
    place[ink_depth_axis(facing)] = (point->depth + step / 2) / step;
}

#endif
