/* An object's model as it stands now. */
#ifndef APP_EXPORT_POSED_H
#define APP_EXPORT_POSED_H

#include "scene/scene.h"

/* The result borrows all but the positions, normals and indices of the parts that move. It keeps
 * their order, except that a mirrored triangle's last two corners change places. False if memory
 * runs out; free it then too. */
bool posed_model_create(const scene_object *object, ink_model *model);
void posed_model_free(const scene_object *object, ink_model *model);

#endif
