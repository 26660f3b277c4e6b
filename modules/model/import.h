/* The state of one model's import, shared by its steps. */
#ifndef MODEL_IMPORT_H
#define MODEL_IMPORT_H

#include "gltf.h"

#include <assimp/scene.h>
#include <inkfield/model.h>
#include <limits.h>

typedef struct model_import {
    const char *path;
    const struct aiScene *scene;
    json_t *document;         /* NULL unless the file is glTF */
    model_affine *transforms; /* into the world, by glTF node index */
    json_t *texture_numbers;  /* from Assimp's name for a texture to its index, or INK_NONE */
    ink_model *model;
    ink_error *error;
} model_import;

/* One mesh under one node. The JSON is NULL unless the file is glTF. */
typedef struct model_placement {
    const struct aiMesh *mesh;
    const char *name;
    model_affine transform;
    const json_t *node;
    const json_t *primitive;
} model_placement;

/* The path of a file that the model names: a URI in glTF, and a path in other formats. */
void model_side_path(const model_import *import, const char *name, char path[PATH_MAX]);

/* Hands the file and its side files to Assimp. NULL on failure. */
const struct aiScene *model_import_scene(model_import *import);

/* Keeps the first warning of an import. */
void model_import_warn(model_import *import, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Appends the placement's triangles as a part, if it has any. */
ink_status model_import_part(model_import *import, const model_placement *placement);

/* Gives the part its material's name, look and texture, and its UVs if it has them. */
ink_status model_import_material(model_import *import, const model_placement *placement,
                                 ink_model_part *part);

ink_status model_image_decode(const model_file *file, const char *path, ink_image *image,
                              ink_error *error);

#endif
