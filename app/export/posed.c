/* Skins and moves vertices as level.vert does. */
#include "export/posed.h"

#include <stdlib.h>

#include "common/transform.h"

static void find_vertex(const ink_model_part *rest, const scene_part_place *place, size_t vertex,
                        ink_vec3 *position, ink_vec3 *normal) {
    const ink_model_binding *binding = &rest->binding;
    ink_transform skin = place->skinned ? (ink_transform){0} : TRANSFORM_IDENTITY;
    const size_t first = vertex * binding->influences;
    double total = 0;
    for (size_t held = first; held < first + binding->influences; held++) {
        total += binding->vertex_weights[held];
    }
    for (size_t held = first; held < first + binding->influences; held++) {
        const ink_transform *joint = &place->joints[binding->vertex_joints[held]];
        for (int entry = 0; entry < 12; entry++) {
            skin.rows[entry / 4][entry % 4] +=
                joint->rows[entry / 4][entry % 4] * binding->vertex_weights[held] / total;
        }
    }
    const ink_transform whole = ink_model_multiply(&place->transform, &skin);
    const double *at = &rest->positions[3 * vertex];
    *position = transform_point(&whole, (ink_vec3){at[0], at[1], at[2]});
    if (rest->normals != NULL) {
        const float *given = &rest->normals[3 * vertex];
        *normal = transform_normal(&whole, (ink_vec3){given[0], given[1], given[2]});
    }
}

static bool pose_part(const ink_model_part *rest, const scene_part_place *place,
                      ink_model_part *part) {
    const size_t corners = 3 * (size_t)rest->triangle_count;
    part->positions = calloc(rest->vertex_count, sizeof(double[3]));
    part->normals = rest->normals != NULL ? calloc(rest->vertex_count, sizeof(float[3])) : NULL;
    part->indices = calloc(corners + 1, sizeof *part->indices);
    if (part->positions == NULL || part->indices == NULL ||
        (part->normals == NULL && rest->normals != NULL)) {
        return false;
    }
    for (size_t vertex = 0; vertex < rest->vertex_count; vertex++) {
        ink_vec3 position;
        ink_vec3 normal = {0, 0, 0};
        find_vertex(rest, place, vertex, &position, &normal);
        for (int axis = 0; axis < 3; axis++) {
            part->positions[3 * vertex + axis] = vec3_part(position, axis);
            if (part->normals != NULL) {
                part->normals[3 * vertex + axis] = (float)vec3_part(normal, axis);
            }
        }
    }
    const bool mirrored = transform_mirrors(&place->transform);
    for (size_t corner = 0; corner < corners; corner++) {
        const size_t own = corner % 3;
        part->indices[corner] = rest->indices[corner - own + (mirrored ? (3 - own) % 3 : own)];
    }
    return true;
}

bool posed_model_create(const scene_object *object, ink_model *model) {
    *model = object->model;
    model->parts = calloc(model->part_count + 1, sizeof *model->parts);
    bool made = model->parts != NULL;
    for (uint32_t index = 0; made && index < model->part_count; index++) {
        const ink_model_part rest = scene_rest_part(object, index);
        model->parts[index] = rest;
        made = !scene_part_moves(object, index) ||
               pose_part(&rest, &object->places[index], &model->parts[index]);
    }
    return made;
}

void posed_model_free(const scene_object *object, ink_model *model) {
    for (uint32_t index = 0; model->parts != NULL && index < model->part_count; index++) {
        if (scene_part_moves(object, index)) {
            free(model->parts[index].positions);
            free(model->parts[index].normals);
            free(model->parts[index].indices);
        }
    }
    free(model->parts);
    *model = (ink_model){0};
}
