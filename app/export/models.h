/* Writes models as glTF meshes. */
#ifndef APP_EXPORT_MODELS_H
#define APP_EXPORT_MODELS_H

#include <inkfield/layer.h>

#include "export/glb.h"
#include "scene/scene.h"

typedef struct model_manner {
    ink_vec3 origin;      /* of its vertices */
    const ink_look *coat; /* in place of its own materials, or NULL */
    bool two_sided;
    bool leafy; /* both sides of its double-sided parts are lit alike */
} model_manner;

/* Returns the mesh, or INK_NONE if the model has no triangles. */
int export_model(glb_file *file, const char *name, const ink_model *model,
                 const model_manner *manner);

/* The material is an index into the file's. */
json_t *export_primitive(glb_file *file, const ink_model_part *part, ink_vec3 origin, int material);

/* A material with the part's values. Its texture is one of the file's. */
json_t *export_material(const ink_model_part *part, int texture);
void export_set_texture(json_t *owner, const char *key, int texture);
void export_set_emission(glb_file *file, json_t *material, ink_color color, float strength);

/* The triangles that the core makes of a heightfield. False if memory runs out. */
bool export_terrain_model(const scene_object *object, ink_model *model);

#endif
