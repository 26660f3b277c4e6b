/* What the world does for the instances that shaders place. */
#ifndef INK_WORLD_PLACEMENT_H
#define INK_WORLD_PLACEMENT_H

#include "world/world.h"

/* Before cells grow: settles which varieties shaders place and where stand-ins are, and queues
 * what that changes. False if memory ran out. */
bool ink_world_prepare_lots(ink_world *world);

/* An ink_lot_evaluator, whose user is the world. */
void ink_world_evaluate_lot(const void *user, ink_key key, ink_instance_visitor visitor,
                            void *context);

/* Finds instances, be they stored or placed by shaders. One that there is not has no variety. */
void ink_world_look_up(const ink_world *world, const ink_instance_id *ids, size_t count,
                       ink_instance *found);

#endif
