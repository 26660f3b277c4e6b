/* Writes what has grown. */
#ifndef APP_EXPORT_GROWTH_H
#define APP_EXPORT_GROWTH_H

#include "export/glb.h"
#include "scene/scene.h"

/* Appends a node for each variety: with a child for each instance, or EXT_mesh_gpu_instancing. */
void export_instances(glb_file *file, const scene *stage, bool instanced, json_t *nodes);

/* How many that writes: all but the ghosts. */
uint64_t export_instance_count(const scene *stage);

#endif
