/* Affine maps, in doubles. */
#ifndef INK_BASE_AFFINE_H
#define INK_BASE_AFFINE_H

#include "base/vector.h"

typedef struct ink_affine {
    ink_vector rows[3];
    ink_vector shift;
} ink_affine;

/* Scales about the origin, and then shifts. */
static inline ink_affine ink_affine_scaling(double scale, ink_vector shift) {
    return (ink_affine){{{{scale, 0, 0}}, {{0, scale, 0}}, {{0, 0, scale}}}, shift};
}

static inline ink_vector ink_affine_turn(const ink_affine *map, ink_vector direction) {
    return (ink_vector){{ink_dot(map->rows[0], direction), ink_dot(map->rows[1], direction),
                         ink_dot(map->rows[2], direction)}};
}

static inline ink_vector ink_affine_apply(const ink_affine *map, ink_vector point) {
    return ink_add(ink_affine_turn(map, point), map->shift);
}

/* By the transpose, which takes a normal the opposite way to the map. */
static inline ink_vector ink_affine_pull(const ink_affine *map, ink_vector normal) {
    return ink_along(ink_along(ink_scale(map->rows[0], normal.at[0]), map->rows[1], normal.at[1]),
                     map->rows[2], normal.at[2]);
}

static inline double ink_affine_determinant(const ink_affine *map) {
    return ink_dot(map->rows[0], ink_cross(map->rows[1], map->rows[2]));
}

/* Adds a share of a map to a blend. */
static inline void ink_affine_add(ink_affine *sum, const ink_affine *map, double share) {
    for (int row = 0; row < 3; row++) {
        sum->rows[row] = ink_along(sum->rows[row], map->rows[row], share);
    }
    sum->shift = ink_along(sum->shift, map->shift, share);
}

/* The first map after the second. */
ink_affine ink_affine_compose(const ink_affine *first, const ink_affine *second);
ink_affine ink_affine_invert(const ink_affine *map);
ink_affine ink_affine_transpose(const ink_affine *map); /* with no shift */

/* Round the image of some bounds. */
ink_bounds ink_affine_bounds(const ink_affine *map, const ink_bounds *bounds);

/* The image of a unit normal. Its length is the factor by which areas across it grow. */
ink_vector ink_affine_normal(const ink_affine *map, ink_vector normal);

/* The least and the most by which it stretches a length, each erring outward by under 5%, and exact
 * where it scales along axes and then turns. The least is 0 for a singular map. */
typedef struct ink_stretch {
    double least, most;
} ink_stretch;
ink_stretch ink_affine_stretch(const ink_affine *map);

/* Whether it keeps spheres round. */
static inline bool ink_stretch_is_even(ink_stretch stretch) {
    return stretch.most < stretch.least * 1.0001;
}

#endif
