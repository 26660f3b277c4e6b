/* Boxes and quads, as models of one part. */
#ifndef APP_SCENE_SHAPES_H
#define APP_SCENE_SHAPES_H

#include <inkfield/model.h>

/* It faces outward. */
ink_status scene_shape_box(const ink_box *box, ink_model *model, ink_error *error);

/* The corners run counter-clockwise from the front. It may be concave, but not cross itself. */
ink_status scene_shape_quad(const ink_vec3 corners[4], ink_model *model, ink_error *error);

#endif
