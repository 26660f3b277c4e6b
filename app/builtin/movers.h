/* The built-in models that move. Each stands on the origin. These return false if memory runs out,
 * and the model may then be partly filled. */
#ifndef APP_BUILTIN_MOVERS_H
#define APP_BUILTIN_MOVERS_H

#include "builtin/sketch.h"

#define CRATE_SIDE 1.2F
#define LIFT_RISE 3.85F  /* from the floor, to the arena's gallery */
#define WALKER_SPEED 1.2 /* metres a second, at which its feet do not slide */

bool crate_build(mesh_sketch *sketch, ink_model *model);

/* A platform, which the clip "Ride" takes up and down two rails. */
bool lift_build(mesh_sketch *sketch, ink_model *model);

/* A skinned figure that faces +Z, and walks on the spot in the clip "Walk". */
bool walker_build(mesh_sketch *sketch, ink_model *model);

#endif
