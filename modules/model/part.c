/* Turns one placed mesh into a part: morphed, skinned and moved into the world. */
#include "import.h"
#include "polygon.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float display_gamma = 2.2F;

/* From here on, floats are 2 mm apart or more. */
static const double coarse_coordinate = 16384;

const char *ink_model_placement_label(const model_placement *placement) {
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
        *count += face->mNumIndices >= 3 ? face->mNumIndices - 2 : 0;
    }
    if (!in_range ||
        *count < ink_model_gltf_triangle_count(import->document, placement->primitive)) {
        return ink_model_fail(import->error, import->path,
                              "\"%.60s\" has indices out of range of its %u vertices",
                              ink_model_placement_label(placement), mesh->mNumVertices);
    }
    return INK_OK;
}

static void copy_indices(model_import *import, const model_placement *placement, bool mirrored,
                         ink_model_part *part) {
    uint32_t *indices = part->indices;
    for (uint32_t index = 0; index < placement->mesh->mNumFaces; index++) {
        const struct aiFace *face = &placement->mesh->mFaces[index];
        if (face->mNumIndices < 3) {
            continue;
        }
        if (!ink_model_polygon_cut(placement->mesh->mVertices, face, indices)) {
            ink_model_import_warn(import,
                                  "a face of \"%.60s\" crosses itself: export it as triangles",
                                  ink_model_placement_label(placement));
        }
        indices += 3 * ((size_t)face->mNumIndices - 2);
    }
    for (uint32_t *corners = part->indices; mirrored && corners < indices; corners += 3) {
        const uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
}

/* Where a transform is flat, only the scales of the nodes tell whether it mirrors. */
static bool scales_mirror(const ink_model *model, const ink_model_part *part) {
    bool mirrored = false;
    for (int32_t node = (int32_t)part->binding.joints[0].node; node != INK_NONE;
         node = model->nodes[node].parent) {
        for (int axis = 0; axis < 3; axis++) {
            mirrored = mirrored != (model->nodes[node].scale[axis] < 0);
        }
    }
    return mirrored;
}

/* The mean of the joints that hold a vertex. */
static ink_transform blend_joints(const ink_model_binding *binding, const ink_transform *joints,
                                  size_t vertex) {
    if (binding->influences == 0) {
        return joints[0];
    }
    const uint16_t *holders = &binding->vertex_joints[vertex * binding->influences];
    const float *weights = &binding->vertex_weights[vertex * binding->influences];
    /* As steps from the first, so that the rounding of weights does not grow with distance. */
    const ink_transform *first = &joints[holders[0]];
    ink_transform mean = *first;
    for (uint32_t index = 1; index < binding->influences; index++) {
        for (int row = 0; row < 3; row++) {
            for (int column = 0; column < 4; column++) {
                double step = joints[holders[index]].rows[row][column] - first->rows[row][column];
                mean.rows[row][column] += step * weights[index];
            }
        }
    }
    return mean;
}

static ink_status copy_shape(model_import *import, const model_placement *placement,
                             const double *morphed, const ink_transform *joints,
                             ink_model_part *part) {
    const struct aiMesh *mesh = placement->mesh;
    const bool if_flat = scales_mirror(import->model, part);
    for (size_t vertex = 0; vertex < mesh->mNumVertices; vertex++) {
        ink_transform transform = blend_joints(&part->binding, joints, vertex);
        const double *local = &morphed[3 * vertex];
        double *position = &part->positions[3 * vertex];
        ink_model_affine_point(&transform, local, position);
        if (!isfinite(position[0] + position[1] + position[2])) {
            return ink_model_fail(import->error, import->path,
                                  "vertex %zu of \"%.60s\" is not finite", vertex,
                                  ink_model_placement_label(placement));
        }
        if (import->document == NULL &&
            fmax(fabs(local[0]), fmax(fabs(local[1]), fabs(local[2]))) > coarse_coordinate) {
            ink_model_import_warn(import,
                                  "coordinates beyond %g lose detail as 32-bit floats: export "
                                  "the model nearer to the origin",
                                  coarse_coordinate);
        }
        if (part->normals != NULL) {
            ink_model_affine_normal(&transform, ink_model_affine_mirrors(&transform, if_flat),
                                    &mesh->mNormals[vertex], &part->normals[3 * vertex]);
        }
    }
    return INK_OK;
}

static bool all_agree(const ink_transform *joints, uint32_t count) {
    for (uint32_t joint = 1; joint < count; joint++) {
        for (int entry = 0; entry < 12; entry++) {
            if (joints[joint].rows[entry / 4][entry % 4] != joints[0].rows[entry / 4][entry % 4]) {
                return false;
            }
        }
    }
    return true;
}

static ink_status copy_bind_pose(const model_import *import, const struct aiMesh *mesh,
                                 const double *morphed, const ink_transform *frame,
                                 ink_model_part *part) {
    ink_model_binding *binding = &part->binding;
    binding->positions = calloc(part->vertex_count, sizeof(double[3]));
    binding->normals = part->normals != NULL ? calloc(part->vertex_count, sizeof(float[3])) : NULL;
    if (binding->positions == NULL || (binding->normals == NULL && part->normals != NULL)) {
        return ink_model_out_of_memory(import->error);
    }
    for (size_t vertex = 0; vertex < part->vertex_count; vertex++) {
        ink_model_affine_point(frame, &morphed[3 * vertex], &binding->positions[3 * vertex]);
        if (binding->normals != NULL) {
            ink_model_affine_normal(frame, ink_model_affine_determinant(frame) < 0,
                                    &mesh->mNormals[vertex], &binding->normals[3 * vertex]);
        }
    }
    return INK_OK;
}

/* The bind pose goes where the first joint has it at rest, so that it has the world's scale. If
 * that is scaled to nothing, as what is hidden until a clip shows it, it keeps the file's, but for
 * a mirror. */
static ink_status settle_binding(model_import *import, const model_placement *placement,
                                 const double *morphed, const ink_transform *joints,
                                 ink_model_part *part) {
    ink_model_binding *binding = &part->binding;
    ink_transform frame = joints[0];
    const bool mirrored = ink_model_affine_mirrors(&frame, scales_mirror(import->model, part));
    copy_indices(import, placement, mirrored, part);
    const bool flat = ink_model_affine_is_flat(&frame);
    if (flat) {
        frame = ink_model_affine_identity();
        frame.rows[0][0] = mirrored ? -1 : 1;
    }
    ink_transform back = ink_model_invert(&frame);
    for (uint32_t joint = 0; joint < binding->joint_count; joint++) {
        ink_transform *inverse_bind = &binding->joints[joint].inverse_bind;
        *inverse_bind = ink_model_multiply(inverse_bind, &back);
    }
    return flat || !all_agree(joints, binding->joint_count)
               ? copy_bind_pose(import, placement->mesh, morphed, &frame, part)
               : INK_OK;
}

static ink_status import_shape(model_import *import, const model_placement *placement,
                               ink_model_part *part) {
    const ink_model_binding *binding = &part->binding;
    ink_transform *joints = calloc(binding->joint_count, sizeof *joints);
    if (joints == NULL) {
        return ink_model_out_of_memory(import->error);
    }
    for (uint32_t index = 0; index < binding->joint_count; index++) {
        const ink_model_joint *joint = &binding->joints[index];
        joints[index] = ink_model_multiply(&import->rest[joint->node], &joint->inverse_bind);
    }
    double *morphed = NULL;
    ink_status status = ink_model_import_morphed(import, placement, &morphed);
    status = status == INK_OK ? copy_shape(import, placement, morphed, joints, part) : status;
    status = status == INK_OK ? settle_binding(import, placement, morphed, joints, part) : status;
    free(morphed);
    free(joints);
    return status;
}

/* In OBJ, a vertex with none has been given a negative one. */
static bool has_colors(const model_import *import, const struct aiMesh *mesh) {
    for (size_t vertex = 0; mesh->mColors[0] != NULL && vertex < mesh->mNumVertices; vertex++) {
        if (import->plain_obj.bytes == NULL || mesh->mColors[0][vertex].r != -1) {
            return true;
        }
    }
    return false;
}

/* glTF's colours are linear, and Assimp zeroes the alpha of those that have none. Other formats
 * hold colours as they are displayed. */
static void copy_colors(const model_import *import, const model_placement *placement,
                        ink_model_part *part) {
    const json_t *accessor =
        ink_model_gltf_attribute(import->document, placement->primitive, "COLOR_0");
    const char *type = json_string_value(json_object_get(accessor, "type"));
    bool opaque = type != NULL && strcmp(type, "VEC3") == 0;
    const float range = import->color_range;
    float gamma = import->document != NULL ? 1 : display_gamma;
    for (size_t vertex = 0; vertex < part->vertex_count; vertex++) {
        const struct aiColor4D *source = &placement->mesh->mColors[0][vertex];
        float *color = &part->colors[4 * vertex];
        const bool absent = import->plain_obj.bytes != NULL && source->r == -1;
        color[0] = absent ? 1 : powf(fmaxf(source->r, 0) / range, gamma);
        color[1] = absent ? 1 : powf(fmaxf(source->g, 0) / range, gamma);
        color[2] = absent ? 1 : powf(fmaxf(source->b, 0) / range, gamma);
        color[3] = opaque ? 1 : source->a;
    }
}

ink_status ink_model_import_part(model_import *import, const model_placement *placement) {
    const struct aiMesh *mesh = placement->mesh;
    uint32_t triangle_count = 0;
    ink_status status = count_triangles(import, placement, &triangle_count);
    if (status != INK_OK || triangle_count == 0) {
        return status;
    }
    const bool colored = has_colors(import, mesh);
    uint32_t attributes = (mesh->mNormals != NULL ? INK_PART_NORMALS : 0) |
                          (mesh->mTextureCoords[0] != NULL ? INK_PART_UVS : 0) |
                          (colored ? INK_PART_COLORS : 0);
    ink_model_part *part = ink_model_add_part(import->model, placement->name, NULL,
                                              mesh->mNumVertices, triangle_count, attributes);
    if (part == NULL) {
        return ink_model_out_of_memory(import->error);
    }
    if (colored) {
        copy_colors(import, placement, part);
    }
    status = ink_model_import_binding(import, placement, part);
    status = status == INK_OK ? import_shape(import, placement, part) : status;
    return status == INK_OK ? ink_model_import_material(import, placement, part) : status;
}
