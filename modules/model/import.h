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
    json_t *document;        /* NULL unless the file is glTF */
    model_file plain_obj;    /* what Assimp reads in place of an OBJ file */
    bool names_no_material;  /* it is an OBJ file with no `usemtl` */
    float color_range;       /* what stands for full brightness in vertex colours */
    model_file *buffers;     /* glTF's, each read when it is first needed */
    int32_t *node_numbers;   /* from a glTF node's index to the model's, or INK_NONE */
    json_t *named_nodes;     /* from a node's name to its index, in other formats */
    ink_transform *rest;     /* of each node, into the world */
    json_t *texture_numbers; /* from Assimp's name for a texture to its index, or INK_NONE */
    bool short_of_memory;    /* where a step had no status to say so with */
    ink_model *model;
    ink_error *error;
} model_import;

/* One mesh under one node. The JSON is NULL unless the file is glTF. */
typedef struct model_placement {
    const struct aiMesh *mesh;
    const char *name;
    uint32_t node_number;
    const json_t *node;
    const json_t *primitive;
} model_placement;

/* A mesh's skin as the file has it. A weight of zero is an empty place. */
typedef struct model_skin {
    ink_model_joint *joints; /* with room for one more */
    uint32_t joint_count;
    struct model_influence {
        uint32_t joint;
        float weight;
    } (*vertices)[INK_MAX_INFLUENCES];
} model_skin;

/* The path of a file that the model names: a URI in glTF, and a path in other formats. */
void ink_model_side_path(const model_import *import, const char *name, char path[PATH_MAX]);

/* Fills `plain_obj`, which must be freed also after a failure. */
ink_status ink_model_obj_open(model_import *import);
float ink_model_obj_color_range(const struct aiScene *scene);

/* Hands the file and its side files to Assimp. NULL on failure. */
const struct aiScene *ink_model_import_scene(model_import *import);

/* Keeps the first warning of an import. */
void ink_model_import_warn(model_import *import, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

const char *ink_model_placement_label(const model_placement *placement);

/* An accessor's numbers, which the caller frees. It must have at least `count` elements of `type`.
 * Integers come as they are, unless it says that they are normalised. */
ink_status ink_model_gltf_read(model_import *import, const json_t *accessor, const char *type,
                               size_t count, double **numbers);
void ink_model_gltf_free_buffers(model_import *import);

/* The model's index for the node that a glTF index or another format's name means, or INK_NONE. */
int32_t ink_model_import_gltf_node(const model_import *import, const json_t *index);
int32_t ink_model_import_named_node(const model_import *import, const struct aiString *name);

ink_status ink_model_import_nodes(model_import *import);
ink_status ink_model_import_clips(model_import *import);

/* Leaves it empty if the placement has no skin. Free both arrays, also after a failure. */
ink_status ink_model_import_skin(model_import *import, const model_placement *placement,
                                 model_skin *skin);

/* Ties a part to the placement's skin, or else to its node. The inverse bind matrices that it
 * leaves start from the mesh's own space. */
ink_status ink_model_import_binding(model_import *import, const model_placement *placement,
                                    ink_model_part *part);

/* The mesh's vertices in its own space, at their default morph weights. Free them, also after a
 * failure. */
ink_status ink_model_import_morphed(model_import *import, const model_placement *placement,
                                    double **positions);

/* Appends the placement's triangles as a part, if it has any. */
ink_status ink_model_import_part(model_import *import, const model_placement *placement);

/* Gives the part its material's name, look and texture, and its UVs if it has them. */
ink_status ink_model_import_material(model_import *import, const model_placement *placement,
                                     ink_model_part *part);

ink_status ink_model_image_decode(const model_file *file, const char *path, ink_image *image,
                                  ink_error *error);

#endif
