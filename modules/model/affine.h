/* Node transforms in doubles: Assimp's floats are 6 cm apart at 1,000 km. */
#ifndef MODEL_AFFINE_H
#define MODEL_AFFINE_H

#include <assimp/types.h>

/* The last column is the translation. */
typedef struct model_affine {
    double rows[3][4];
} model_affine;

model_affine model_affine_identity(void);
model_affine model_affine_from_assimp(const struct aiMatrix4x4 *matrix);

/* `rotation` is a quaternion x, y, z, w. */
model_affine model_affine_compose(const double translation[3], const double rotation[4],
                                  const double scale[3]);

/* Applies `inner` first. */
model_affine model_affine_multiply(const model_affine *outer, const model_affine *inner);

/* Negative for a mirror. */
double model_affine_determinant(const model_affine *affine);

void model_affine_point(const model_affine *affine, const double point[3], double result[3]);

/* The result is of unit length, or zero. */
void model_affine_normal(const model_affine *affine, const struct aiVector3D *normal,
                         float result[3]);

#endif
