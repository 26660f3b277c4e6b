/* Node transforms in doubles. */
#include "affine.h"

#include <math.h>

static const double thinnest_ratio = 1e-3;
static const double smallest_scale = 1e-4;
static const double flat_volume_ratio = 1e-12;

ink_transform ink_model_affine_identity(void) {
    return (ink_transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

ink_transform ink_model_affine_from_assimp(const struct aiMatrix4x4 *matrix) {
    return (ink_transform){{{matrix->a1, matrix->a2, matrix->a3, matrix->a4},
                            {matrix->b1, matrix->b2, matrix->b3, matrix->b4},
                            {matrix->c1, matrix->c2, matrix->c3, matrix->c4}}};
}

ink_transform ink_model_affine_from_columns(const double columns[16]) {
    ink_transform affine;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            affine.rows[row][column] = columns[4 * column + row];
        }
    }
    return affine;
}

ink_transform ink_model_affine_compose(const double translation[3], const double rotation[4],
                                       const double scale[3]) {
    double x = rotation[0];
    double y = rotation[1];
    double z = rotation[2];
    double w = rotation[3];
    double squared_length = x * x + y * y + z * z + w * w;
    double twice = squared_length > 0 ? 2 / squared_length : 0;
    ink_transform affine = {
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

ink_transform ink_model_multiply(const ink_transform *outer, const ink_transform *inner) {
    ink_transform product = {0};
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

static double cofactor(const ink_transform *affine, int row, int column) {
    const double *next = affine->rows[(row + 1) % 3];
    const double *last = affine->rows[(row + 2) % 3];
    return next[(column + 1) % 3] * last[(column + 2) % 3] -
           next[(column + 2) % 3] * last[(column + 1) % 3];
}

double ink_model_affine_determinant(const ink_transform *affine) {
    double sum = 0;
    for (int column = 0; column < 3; column++) {
        sum += affine->rows[0][column] * cofactor(affine, 0, column);
    }
    return sum;
}

bool ink_model_affine_is_flat(const ink_transform *affine) {
    double upright = 1; /* the squared volume, were its axes at right angles */
    for (int axis = 0; axis < 3; axis++) {
        const double x = affine->rows[0][axis];
        const double y = affine->rows[1][axis];
        const double z = affine->rows[2][axis];
        upright *= x * x + y * y + z * z;
    }
    const double determinant = ink_model_affine_determinant(affine);
    return !isnormal(determinant) || fabs(determinant) <= flat_volume_ratio * sqrt(upright);
}

bool ink_model_affine_mirrors(const ink_transform *affine, bool if_flat) {
    return ink_model_affine_is_flat(affine) ? if_flat : ink_model_affine_determinant(affine) < 0;
}

ink_transform ink_model_invert(const ink_transform *affine) {
    double determinant = ink_model_affine_determinant(affine);
    ink_transform inverse = {0};
    for (int row = 0; row < 3; row++) {
        for (int step = 0; step < 3; step++) {
            inverse.rows[row][step] = cofactor(affine, step, row) / determinant;
            inverse.rows[row][3] -= inverse.rows[row][step] * affine->rows[step][3];
        }
    }
    return inverse;
}

/* Each row of the products is the quaternion times one of its own components: the largest is the
 * one that rounding harms least. */
static void find_rotation(const ink_transform *turn, double rotation[4]) {
    const double *x = turn->rows[0];
    const double *y = turn->rows[1];
    const double *z = turn->rows[2];
    double products[4][4] = {{1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], z[1] - y[2]},
                             {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], x[2] - z[0]},
                             {x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], y[0] - x[1]},
                             {z[1] - y[2], x[2] - z[0], y[0] - x[1], 1 + x[0] + y[1] + z[2]}};
    int largest = 3;
    for (int row = 0; row < 3; row++) {
        largest = products[row][row] > products[largest][largest] ? row : largest;
    }
    for (int component = 0; component < 4; component++) {
        rotation[component] = products[largest][component] / (2 * sqrt(products[largest][largest]));
    }
}

void ink_model_affine_decompose(const ink_transform *affine, double translation[3],
                                double rotation[4], double scale[3]) {
    bool mirrored = ink_model_affine_determinant(affine) < 0;
    ink_transform turn = ink_model_affine_identity();
    for (int axis = 0; axis < 3; axis++) {
        translation[axis] = affine->rows[axis][3];
        double length =
            hypot(hypot(affine->rows[0][axis], affine->rows[1][axis]), affine->rows[2][axis]);
        scale[axis] = mirrored && axis == 0 ? -length : length;
        for (int row = 0; row < 3 && length > 0; row++) {
            turn.rows[row][axis] = affine->rows[row][axis] / scale[axis];
        }
    }
    find_rotation(&turn, rotation);
}

static double dot(const double first[3], const double second[3]) {
    return first[0] * second[0] + first[1] * second[1] + first[2] * second[2];
}

/* What is left of a vector at right angles to some unit axes. Returns its length. */
static double find_remainder(const double vector[3], double (*axes)[3], int count,
                             double remainder[3]) {
    for (int part = 0; part < 3; part++) {
        remainder[part] = vector[part];
        for (int axis = 0; axis < count; axis++) {
            remainder[part] -= dot(vector, axes[axis]) * axes[axis][part];
        }
    }
    return sqrt(dot(remainder, remainder));
}

/* Adds an axis at right angles to the others, along the row that has most left of it. */
static int add_axis(const ink_transform *affine, const bool taken[3], double (*axes)[3], int count,
                    double *length) {
    int chosen = INK_NONE;
    for (int row = 0; row < 3; row++) {
        double remainder[3];
        double left = find_remainder(affine->rows[row], axes, count, remainder);
        if (!taken[row] && (chosen == INK_NONE || left > *length)) {
            chosen = row;
            *length = left;
            for (int part = 0; part < 3; part++) {
                axes[count][part] = remainder[part] / left;
            }
        }
    }
    return chosen;
}

void ink_model_affine_thicken(ink_transform *affine, const double pivot[3]) {
    const ink_transform identity = ink_model_affine_identity();
    double axes[3][3];
    bool taken[3] = {false, false, false};
    double least = smallest_scale;
    for (int count = 0; count < 3; count++) {
        double length = 0;
        int row = add_axis(affine, taken, axes, count, &length);
        taken[row] = true;
        if (length < least * thinnest_ratio) {
            /* So little has no direction but rounding's. */
            double unused = 0;
            add_axis(&identity, (bool[3]){false}, axes, count, &unused);
        }
        for (int part = 0; part < 3 && length < least; part++) {
            double added = (least - length) * axes[count][part];
            affine->rows[row][part] += added;
            affine->rows[row][3] -= added * pivot[part];
        }
        least = count == 0 ? fmax(least, length * thinnest_ratio) : least;
    }
}

void ink_model_affine_point(const ink_transform *affine, const double point[3], double result[3]) {
    for (int row = 0; row < 3; row++) {
        const double *factors = affine->rows[row];
        result[row] =
            factors[0] * point[0] + factors[1] * point[1] + factors[2] * point[2] + factors[3];
    }
}

void ink_model_affine_normal(const ink_transform *affine, bool mirrors,
                             const struct aiVector3D *normal, float result[3]) {
    double turned[3];
    for (int row = 0; row < 3; row++) {
        turned[row] = cofactor(affine, row, 0) * normal->x + cofactor(affine, row, 1) * normal->y +
                      cofactor(affine, row, 2) * normal->z;
    }
    double length = sqrt(turned[0] * turned[0] + turned[1] * turned[1] + turned[2] * turned[2]);
    double divisor = mirrors ? -length : length;
    for (int row = 0; row < 3; row++) {
        result[row] = length > 0 && isfinite(length) ? (float)(turned[row] / divisor) : 0;
    }
}
