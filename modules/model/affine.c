/* Node transforms in doubles. */
#include "affine.h"

#include <math.h>

model_affine model_affine_identity(void) {
    return (model_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

model_affine model_affine_from_assimp(const struct aiMatrix4x4 *matrix) {
    return (model_affine){{{matrix->a1, matrix->a2, matrix->a3, matrix->a4},
                           {matrix->b1, matrix->b2, matrix->b3, matrix->b4},
                           {matrix->c1, matrix->c2, matrix->c3, matrix->c4}}};
}

model_affine model_affine_compose(const double translation[3], const double rotation[4],
                                  const double scale[3]) {
    double x = rotation[0];
    double y = rotation[1];
    double z = rotation[2];
    double w = rotation[3];
    double squared_length = x * x + y * y + z * z + w * w;
    double twice = squared_length > 0 ? 2 / squared_length : 0;
    model_affine affine = {
        {{1 - twice * (y * y + z * z), twice * (x * y - z * w), twice * (x * z + y * w)},
         {twice * (x * y + z * w), 1 - twice * (x * x + z * z), twice * (y * z - x * w)},
         {twice * (x * z - y * w), twice * (y * z + x * w), 1 - twice * (x * x + y * y)}}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            affine.rows[row][column] *= scale[column];
        }
        affine.rows[row][3] = translation[row];
    }
    return affine;
}

model_affine model_affine_multiply(const model_affine *outer, const model_affine *inner) {
    model_affine product = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            for (int step = 0; step < 3; step++) {
                product.rows[row][column] += outer->rows[row][step] * inner->rows[step][column];
            }
        }
        product.rows[row][3] += outer->rows[row][3];
    }
    return product;
}

static double cofactor(const model_affine *affine, int row, int column) {
    const double *next = affine->rows[(row + 1) % 3];
    const double *last = affine->rows[(row + 2) % 3];
    return next[(column + 1) % 3] * last[(column + 2) % 3] -
           next[(column + 2) % 3] * last[(column + 1) % 3];
}

double model_affine_determinant(const model_affine *affine) {
    double sum = 0;
    for (int column = 0; column < 3; column++) {
        sum += affine->rows[0][column] * cofactor(affine, 0, column);
    }
    return sum;
}

void model_affine_point(const model_affine *affine, const double point[3], double result[3]) {
    for (int row = 0; row < 3; row++) {
        const double *factors = affine->rows[row];
        result[row] =
            factors[0] * point[0] + factors[1] * point[1] + factors[2] * point[2] + factors[3];
    }
}

void model_affine_normal(const model_affine *affine, const struct aiVector3D *normal,
                         float result[3]) {
    double turned[3];
    for (int row = 0; row < 3; row++) {
        turned[row] = cofactor(affine, row, 0) * normal->x + cofactor(affine, row, 1) * normal->y +
                      cofactor(affine, row, 2) * normal->z;
    }
    double length = sqrt(turned[0] * turned[0] + turned[1] * turned[1] + turned[2] * turned[2]);
    double divisor = copysign(length, model_affine_determinant(affine));
    for (int row = 0; row < 3; row++) {
        result[row] = length > 0 && isfinite(length) ? (float)(turned[row] / divisor) : 0;
    }
}
