/* Turns one placed mesh into a part: morphed, skinned and moved into the world. */
#include "import.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float display_gamma = 2.2F;

/* From here on, floats are 2 mm apart or more. */
static const double coarse_coordinate = 16384;

static const char *label(const model_placement *placement) {
    return placement->name != NULL ? placement->name : placement->mesh->mName.data;
}

/* Assimp drops a glTF triangle whose index is out of range, and says nothing. */
static ink_status count_triangles(const model_import *import, const model_placement *placement,
                                  uint32_t *count) {
    const struct aiMesh *mesh = placement->mesh;
    bool in_range = true;
    for (uint32_t index = 0; index < mesh->mNumFaces && mesh->mVertices != NULL; index++) {
        const struct aiFace *face = &mesh->mFaces[index];
        for (uint32_t corner = 0; corner < face->mNumIndices; corner++) {
            in_range = in_range && face->mIndices[corner] < mesh->mNumVertices;
        }
        *count += face->mNumIndices == 3;
    }
    if (!in_range || *count < model_gltf_triangle_count(import->document, placement->primitive)) {
        return model_fail(import->error, import->path,
                          "\"%.60s\" has indices out of range of its %u vertices", label(placement),
                          mesh->mNumVertices);
    }
    return INK_OK;
}

static void copy_indices(const struct aiMesh *mesh, bool mirrored, uint32_t *indices) {
    for (uint32_t index = 0; index < mesh->mNumFaces; index++) {
        const struct aiFace *face = &mesh->mFaces[index];
        if (face->mNumIndices == 3) {
            *indices++ = face->mIndices[0];
            *indices++ = face->mIndices[mirrored ? 2 : 1];
            *indices++ = face->mIndices[mirrored ? 1 : 2];
        }
    }
}

static void morphed_position(const struct aiMesh *mesh, uint32_t vertex, double position[3]) {
    const struct aiVector3D *base = &mesh->mVertices[vertex];
    position[0] = base->x;
    position[1] = base->y;
    position[2] = base->z;
    for (uint32_t index = 0; index < mesh->mNumAnimMeshes; index++) {
        const struct aiAnimMesh *target = mesh->mAnimMeshes[index];
        if (target->mVertices != NULL && vertex < target->mNumVertices && target->mWeight != 0) {
            position[0] += target->mWeight * (target->mVertices[vertex].x - base->x);
            position[1] += target->mWeight * (target->mVertices[vertex].y - base->y);
            position[2] += target->mWeight * (target->mVertices[vertex].z - base->z);
        }
    }
}

/* The sum of a vertex's joint transforms, each times its weight. */
typedef struct skin_blend {
    model_affine sum;
    double weight;
} skin_blend;

static void add_scaled(model_affine *sum, const model_affine *term, double factor) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            sum->rows[row][column] += term->rows[row][column] * factor;
        }
    }
}

static void blend_joint(const struct aiBone *bone, const model_affine *joint, skin_blend *blends,
                        uint32_t vertex_count) {
    model_affine unbind = model_affine_from_assimp(&bone->mOffsetMatrix);
    model_affine transform = model_affine_multiply(joint, &unbind);
    for (uint32_t index = 0; index < bone->mNumWeights; index++) {
        const struct aiVertexWeight *weight = &bone->mWeights[index];
        if (weight->mVertexId < vertex_count) {
            add_scaled(&blends[weight->mVertexId].sum, &transform, weight->mWeight);
            blends[weight->mVertexId].weight += weight->mWeight;
        }
    }
}

static const json_t *skin_of(const model_import *import, const json_t *node) {
    return model_gltf_item(import->document, "skins", json_object_get(node, "skin"));
}

static bool agree_on(const char *key, const json_t *first, const json_t *second) {
    return first == second || json_equal(json_object_get(first, key), json_object_get(second, key));
}

/* Assimp keeps one bind pose per mesh, so it would bend the mesh of all but one of its skins. */
static bool has_rival_skin(const model_import *import, const json_t *node) {
    size_t index = 0;
    const json_t *other = NULL;
    json_array_foreach(json_object_get(import->document, "nodes"), index, other) {
        const json_t *skin = skin_of(import, other);
        if (skin != NULL && agree_on("mesh", node, other) &&
            !agree_on("inverseBindMatrices", skin, skin_of(import, node))) {
            return true;
        }
    }
    return false;
}

/* Leaves `blends` NULL if the placement has no glTF skin. */
static ink_status blend_skin(const model_import *import, const model_placement *placement,
                             skin_blend **blends) {
    const struct aiMesh *mesh = placement->mesh;
    const json_t *skin = skin_of(import, placement->node);
    const json_t *joints = json_object_get(skin, "joints");
    if (skin == NULL || mesh->mNumBones == 0) {
        return INK_OK;
    }
    if (json_array_size(joints) != mesh->mNumBones || has_rival_skin(import, placement->node)) {
        return model_fail(import->error, import->path,
                          "\"%.60s\" shares its mesh with another skin; give each its own mesh",
                          label(placement));
    }
    *blends = calloc(mesh->mNumVertices, sizeof **blends);
    if (*blends == NULL) {
        return model_out_of_memory(import->error);
    }
    for (uint32_t bone = 0; bone < mesh->mNumBones; bone++) {
        const json_t *joint = json_array_get(joints, bone);
        if (model_gltf_item(import->document, "nodes", joint) != NULL) {
            blend_joint(mesh->mBones[bone], &import->transforms[json_integer_value(joint)], *blends,
                        mesh->mNumVertices);
        }
    }
    return INK_OK;
}

static model_affine vertex_transform(const model_placement *placement, const skin_blend *blends,
                                     uint32_t vertex) {
    if (blends == NULL || !(blends[vertex].weight > 0)) {
        return placement->transform;
    }
    model_affine mean = {0};
    add_scaled(&mean, &blends[vertex].sum, 1 / blends[vertex].weight);
    return mean;
}

static ink_status copy_shape(model_import *import, const model_placement *placement,
                             const skin_blend *blends, ink_model_part *part) {
    const struct aiMesh *mesh = placement->mesh;
    for (size_t vertex = 0; vertex < mesh->mNumVertices; vertex++) {
        model_affine transform = vertex_transform(placement, blends, vertex);
        double local[3];
        double *position = &part->positions[3 * vertex];
        morphed_position(mesh, vertex, local);
        model_affine_point(&transform, local, position);
        if (!isfinite(position[0] + position[1] + position[2])) {
            return model_fail(import->error, import->path, "vertex %zu of \"%.60s\" is not finite",
                              vertex, label(placement));
        }
        if (import->document == NULL &&
            fmax(fabs(local[0]), fmax(fabs(local[1]), fabs(local[2]))) > coarse_coordinate) {
            model_import_warn(import,
                              "coordinates beyond %g lose detail as 32-bit floats: export "
                              "the model nearer to the origin",
                              coarse_coordinate);
        }
        if (part->normals != NULL) {
            model_affine_normal(&transform, &mesh->mNormals[vertex], &part->normals[3 * vertex]);
        }
    }
    model_affine first = vertex_transform(placement, blends, 0);
    copy_indices(mesh, model_affine_determinant(&first) < 0, part->indices);
    return INK_OK;
}

/* glTF's colours are linear, and Assimp zeroes the alpha of those that have none. Other formats
 * hold colours as they are displayed. */
static void copy_colors(const model_import *import, const model_placement *placement,
                        ink_model_part *part) {
    const json_t *accessor =
        model_gltf_attribute(import->document, placement->primitive, "COLOR_0");
    const char *type = json_string_value(json_object_get(accessor, "type"));
    bool opaque = type != NULL && strcmp(type, "VEC3") == 0;
    float gamma = import->document != NULL ? 1 : display_gamma;
    for (size_t vertex = 0; vertex < part->vertex_count; vertex++) {
        const struct aiColor4D *source = &placement->mesh->mColors[0][vertex];
        float *color = &part->colors[4 * vertex];
        color[0] = powf(fmaxf(source->r, 0), gamma);
        color[1] = powf(fmaxf(source->g, 0), gamma);
        color[2] = powf(fmaxf(source->b, 0), gamma);
        color[3] = opaque ? 1 : source->a;
    }
}

ink_status model_import_part(model_import *import, const model_placement *placement) {
    const struct aiMesh *mesh = placement->mesh;
    uint32_t triangle_count = 0;
    ink_status status = count_triangles(import, placement, &triangle_count);
    if (status != INK_OK || triangle_count == 0) {
        return status;
    }
    uint32_t attributes = (mesh->mNormals != NULL ? INK_PART_NORMALS : 0) |
                          (mesh->mTextureCoords[0] != NULL ? INK_PART_UVS : 0) |
                          (mesh->mColors[0] != NULL ? INK_PART_COLORS : 0);
    ink_model_part *part = ink_model_add_part(import->model, placement->name, NULL,
                                              mesh->mNumVertices, triangle_count, attributes);
    if (part == NULL) {
        return model_out_of_memory(import->error);
    }
    if (mesh->mColors[0] != NULL) {
        copy_colors(import, placement, part);
    }
    skin_blend *blends = NULL;
    status = blend_skin(import, placement, &blends);
    if (status == INK_OK) {
        status = copy_shape(import, placement, blends, part);
    }
    free(blends);
    return status == INK_OK ? model_import_material(import, placement, part) : status;
}
