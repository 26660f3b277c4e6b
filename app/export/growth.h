/* Writes what has grown. Both calls append their nodes to `nodes`. */
#ifndef APP_EXPORT_GROWTH_H
#define APP_EXPORT_GROWTH_H

#include "export/glb.h"
#include "scene/scene.h"

/* A node for each variety: with a child for each instance, or with EXT_mesh_gpu_instancing. */
void export_instances(glb_file *file, const scene *stage, bool instanced, json_t *nodes);

/* A flat square for each, so far above its surface. */
void export_decals(glb_file *file, const scene *stage, double lift, json_t *nodes);

#endif
