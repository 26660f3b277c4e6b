/* Composes, inverts and measures affine maps. */
#include "base/affine.h"

ink_affine ink_affine_compose(const ink_affine *first, const ink_affine *second) {
    return (ink_affine){{ink_affine_pull(second, first->rows[0]),
                         ink_affine_pull(second, first->rows[1]),
                         ink_affine_pull(second, first->rows[2])},
                        ink_affine_apply(first, second->shift)};
}

ink_affine ink_affine_transpose(const ink_affine *map) {
    ink_affine result = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            result.rows[row].at[column] = map->rows[column].at[row];
        }
    }
    return result;
}

static ink_affine cofactors(const ink_affine *map, double factor) {
    const ink_vector *rows = map->rows;
    return (ink_affine){.rows = {ink_scale(ink_cross(rows[1], rows[2]), factor),
                                 ink_scale(ink_cross(rows[2], rows[0]), factor),
                                 ink_scale(ink_cross(rows[0], rows[1]), factor)}};
}

ink_affine ink_affine_invert(const ink_affine *map) {
    const ink_affine across = cofactors(map, 1 / ink_affine_determinant(map));
    ink_affine inverse = ink_affine_transpose(&across);
    inverse.shift = ink_scale(ink_affine_turn(&inverse, map->shift), -1);
    return inverse;
}

ink_vector ink_affine_normal(const ink_affine *map, ink_vector normal) {
    const ink_affine across = cofactors(map, ink_affine_determinant(map) < 0 ? -1 : 1);
    return ink_affine_turn(&across, normal);
}

static double sum_of_sizes(ink_vector weights, ink_vector values) {
    return fabs(weights.at[0]) * values.at[0] + fabs(weights.at[1]) * values.at[1] +
           fabs(weights.at[2]) * values.at[2];
}

ink_bounds ink_affine_bounds(const ink_affine *map, const ink_bounds *bounds) {
    const ink_vector half = ink_scale(ink_subtract(bounds->max, bounds->min), 0.5);
    const ink_vector center = ink_affine_apply(map, ink_bounds_center(bounds));
    const ink_vector reach = {{sum_of_sizes(map->rows[0], half), sum_of_sizes(map->rows[1], half),
                               sum_of_sizes(map->rows[2], half)}};
    return (ink_bounds){ink_subtract(center, reach), ink_add(center, reach)};
}

/* No eigenvalue exceeds the largest sum of a row, and a power of the matrix makes that tight. */
static double most_stretch(const ink_affine *map) {
    const double negligible = 1e-5;
    const ink_affine turned = ink_affine_transpose(map);
    ink_affine power = ink_affine_compose(&turned, map);
    const ink_vector squares = {{power.rows[0].at[0], power.rows[1].at[1], power.rows[2].at[2]}};
    const double shear =
        fabs(power.rows[0].at[1]) + fabs(power.rows[0].at[2]) + fabs(power.rows[1].at[2]);
    if (shear <= negligible * ink_largest_part(squares)) {
        return sqrt(ink_largest_part(squares) + shear);
    }
    power = ink_affine_compose(&power, &power);
    power = ink_affine_compose(&power, &power);
    const ink_vector ones = {{1, 1, 1}};
    const double sum =
        ink_max(sum_of_sizes(power.rows[0], ones),
                ink_max(sum_of_sizes(power.rows[1], ones), sum_of_sizes(power.rows[2], ones)));
    return sqrt(sqrt(sqrt(sum)));
}

ink_stretch ink_affine_stretch(const ink_affine *map) {
    const double volume = fabs(ink_affine_determinant(map));
    const ink_affine across = cofactors(map, 1);
    const double area = most_stretch(&across);
    return (ink_stretch){area > 0 ? volume / area : 0, most_stretch(map)};
}
