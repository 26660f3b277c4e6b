/* An instance as scripts see it. */
#ifndef GODOT_INSTANCE_H
#define GODOT_INSTANCE_H

#include "value.h"

/* A dictionary, with where it stands now. */
gd_value gd_instance(const ink_world *world, ink_instance instance);

#endif
