/* A splat's brush, worked out in floats for the kernels. Lengths are voxels. */
#ifndef INK_PAINT_FOOTPRINT_H
#define INK_PAINT_FOOTPRINT_H

#include "paint/splat.h"

enum { INK_WAVES = 5 };

/* A voxel's weight is at most dot(gradient, voxel) + bias. */
typedef struct ink_cut {
    float gradient[3];
    float bias;
    float swing; /* of that, from the middle of a slice to its corners */
} ink_cut;

/* A hard sphere's ramp without a square root. At the squared distance s, the weight is the square
 * of max(vertex - scale * s, 0) / 256, less `drop`: exact at the ramp's middle and both ends. */
typedef struct ink_parabola {
    float vertex, scale;
    uint16_t drop;
    uint8_t most;
} ink_parabola;

/* Vectors are in one facing's u, v and depth. Voxels are measured from the splat's centre. */
typedef struct ink_footprint {
    int32_t shape;
    bool swept;
    bool soft;
    bool warped;

    float outer;    /* the distance at which the weight reaches zero */
    float falloff;  /* of the weight, per voxel */
    float strength; /* the greatest weight, up to 255 */

    float warp[3][3]; /* applied to a voxel before all but the cuts */
    float sweep[3];
    float sweep_share[3]; /* the sweep over its squared length */
    float axes[3][3];     /* right, up, and the normal or a cone's direction */
    float roughness;      /* how far each wave moves the edge */
    float waves[INK_WAVES][4];

    int cut_count;
    ink_cut cuts[1 + INK_MAX_PLANES];
} ink_footprint;

/* How many radii its brush can reach. */
double ink_splat_bulge(const ink_splat *splat);

/* How far from its centre, or its stroke, a splat's outline can reach, and its weights. */
double ink_splat_outline(const ink_splat *splat);
double ink_splat_reach(const ink_splat *splat);

/* The squared distance from a point, measured from the splat's centre, to its stroke. */
static inline double ink_sweep_distance_squared(ink_vector sweep, ink_vector point) {
    const double length_squared = ink_dot(sweep, sweep);
    if (length_squared > 0) {
        point = ink_along(point, sweep, -ink_clamp(ink_dot(point, sweep) / length_squared, 0, 1));
    }
    return ink_dot(point, point);
}

/* Round a stroke, or the centre, and this much more. */
static inline ink_bounds ink_splat_bounds(const ink_splat *splat, double margin) {
    const ink_vector start = ink_splat_center(splat);
    const ink_vector end = ink_add(start, ink_splat_sweep(splat));
    return ink_bounds_grow(ink_bounds_join(ink_bounds_at(start), ink_bounds_at(end)), margin);
}

/* False unless the brush is plain: a hard, smooth sphere of middling size. */
bool ink_parabola_make(ink_parabola *parabola, const ink_splat *splat);

/* For the facings in the mask. */
void ink_footprints_make(ink_footprint footprints[INK_FACINGS], uint32_t facings,
                         const ink_splat *splat, const ink_space *space);

#endif
