/* Node transforms in doubles: Assimp's floats are 6 cm apart at 1,000 km. */
#ifndef MODEL_AFFINE_H
#define MODEL_AFFINE_H

#include <assimp/types.h>
#include <inkfield/model.h>
#include <stdbool.h>

ink_transform ink_model_affine_identity(void);
ink_transform ink_model_affine_from_assimp(const struct aiMatrix4x4 *matrix);
ink_transform ink_model_affine_from_columns(const double columns[16]);

/* `rotation` is a quaternion x, y, z, w. */
ink_transform ink_model_affine_compose(const double translation[3], const double rotation[4],
                                       const double scale[3]);

/* The reverse, which loses any shear. */
void ink_model_affine_decompose(const ink_transform *affine, double translation[3],
                                double rotation[4], double scale[3]);

/* Stretches it about `pivot` until no axis is under a thousandth of the longest, nor that under a
 * ten-thousandth of its own size. One that needs no stretching stays exactly as it is. */
void ink_model_affine_thicken(ink_transform *affine, const double pivot[3]);

/* Negative for a mirror. */
double ink_model_affine_determinant(const ink_transform *affine);

/* Whether its determinant is zero, but for rounding. */
bool ink_model_affine_is_flat(const ink_transform *affine);

/* A flat one cannot tell, and gives `if_flat`. */
bool ink_model_affine_mirrors(const ink_transform *affine, bool if_flat);

void ink_model_affine_point(const ink_transform *affine, const double point[3], double result[3]);

/* The result is of unit length, or zero. */
void ink_model_affine_normal(const ink_transform *affine, bool mirrors,
                             const struct aiVector3D *normal, float result[3]);

#endif
