/* Shapes a mesh by its morph targets at their default weights: glTF's from the file itself. */
#include "import.h"

#include <stdlib.h>

static void add_vector(double position[3], const struct aiVector3D *vector, double weight) {
    position[0] += weight * vector->x;
    position[1] += weight * vector->y;
    position[2] += weight * vector->z;
}

/* A node's weights take the place of its mesh's. */
static ink_status add_gltf_targets(model_import *import, const model_placement *placement,
                                   double *positions) {
    const json_t *mesh =
        ink_model_gltf_item(import->document, "meshes", json_object_get(placement->node, "mesh"));
    const json_t *weights = json_object_get(placement->node, "weights");
    weights = weights != NULL ? weights : json_object_get(mesh, "weights");
    const json_t *targets = json_object_get(placement->primitive, "targets");
    const size_t count = placement->mesh->mNumVertices;
    ink_status status = INK_OK;
    for (size_t index = 0; index < json_array_size(targets) && status == INK_OK; index++) {
        const double weight = json_number_value(json_array_get(weights, index));
        const json_t *source = json_object_get(json_array_get(targets, index), "POSITION");
        if (weight == 0 || source == NULL) {
            continue;
        }
        double *steps = NULL;
        status =
            ink_model_gltf_read(import, ink_model_gltf_item(import->document, "accessors", source),
                                "VEC3", count, &steps);
        for (size_t number = 0; number < 3 * count && status == INK_OK; number++) {
            positions[number] += weight * steps[number];
        }
        free(steps);
    }
    return status;
}

ink_status ink_model_import_morphed(model_import *import, const model_placement *placement,
                                    double **positions) {
    const struct aiMesh *mesh = placement->mesh;
    *positions = calloc(mesh->mNumVertices, sizeof(double[3]));
    if (*positions == NULL) {
        return ink_model_out_of_memory(import->error);
    }
    for (size_t vertex = 0; vertex < mesh->mNumVertices; vertex++) {
        double *position = *positions + 3 * vertex;
        add_vector(position, &mesh->mVertices[vertex], 1);
        for (uint32_t index = 0; index < mesh->mNumAnimMeshes; index++) {
            const struct aiAnimMesh *target = mesh->mAnimMeshes[index];
            if (target->mVertices != NULL && vertex < target->mNumVertices &&
                target->mWeight != 0) {
                add_vector(position, &target->mVertices[vertex], target->mWeight);
                add_vector(position, &mesh->mVertices[vertex], -target->mWeight);
            }
        }
    }
    return add_gltf_targets(import, placement, *positions);
}
