/* Turns instances into translations, rotations and scales. */
#include "export/growth.h"

#include <stdlib.h>
#include <string.h>

#include <cglm/struct.h>

#include "common/ids.h"
#include "common/vec3.h"
#include "export/blocks.h"
#include "export/models.h"

typedef struct placement {
    ink_vec3 position;
    versors rotation;
    float scale;
} placement;

static versors rotation_of(const ink_instance_transform *transform, float scale) {
    mat3s turn;
    for (int entry = 0; entry < 9; entry++) {
        turn.raw[entry / 3][entry % 3] = transform->rows[entry % 3][entry / 3] / scale;
    }
    return glms_quat_normalize(glms_mat3_quat(turn));
}

static placement place(const ink_world *world, const ink_instance *instance, ink_vec3 origin) {
    ink_instance_transform transform = {0};
    ink_instance_transforms(world, instance, 1, sizeof *instance, &instance->position, &transform,
                            NULL);
    const ink_vec3 shift = {transform.rows[0][3], transform.rows[1][3], transform.rows[2][3]};
    return (placement){vec3_along(vec3_between(origin, instance->position), shift, 1),
                       rotation_of(&transform, instance->scale), instance->scale};
}

static json_t *add_placed(glb_file *file, const placement *at, int mesh, ink_instance_id id) {
    char name[2 * sizeof id + 1];
    snprintf(name, sizeof name, "%016llx%016llx", (unsigned long long)id.high,
             (unsigned long long)id.low);
    const float *turn = at->rotation.raw;
    json_t *node = glb_node(name, at->position);
    json_object_set_new(node, "rotation", json_pack("[ffff]", turn[0], turn[1], turn[2], turn[3]));
    json_object_set_new(node, "scale", json_pack("[fff]", at->scale, at->scale, at->scale));
    json_object_set_new(node, "mesh", json_integer(mesh));
    return json_integer(glb_add(file, "nodes", node));
}

static void fill_instanced(glb_file *file, const ink_world *world, const ink_instance *instances,
                           size_t count, json_t *node) {
    static const char extension[] = "EXT_mesh_gpu_instancing";
    float *translations = glb_allocate(file, count, (3 + 3 + 4) * sizeof(float));
    if (translations == NULL) {
        return;
    }
    float *scales = translations + 3 * count;
    float *rotations = scales + 3 * count;
    for (size_t index = 0; index < count; index++) {
        const placement at = place(world, &instances[index], instances->position);
        for (int axis = 0; axis < 3; axis++) {
            translations[3 * index + axis] = (float)vec3_part(at.position, axis);
            scales[3 * index + axis] = at.scale;
        }
        memcpy(&rotations[4 * index], at.rotation.raw, sizeof at.rotation.raw);
    }
    glb_use(file, extension, true);
    json_t *attributes =
        json_pack("{si}", "TRANSLATION", glb_add_values(file, translations, count, 3));
    json_object_set_new(attributes, "ROTATION",
                        json_integer(glb_add_values(file, rotations, count, 4)));
    json_object_set_new(attributes, "SCALE", json_integer(glb_add_values(file, scales, count, 3)));
    json_object_set_new(node, "extensions",
                        json_pack("{s{so}}", extension, "attributes", attributes));
    free(translations);
}

static int order_by_block(const void *first, const void *second) {
    const ink_instance *one = first;
    const ink_instance *other = second;
    const int order = order_blocks(one->position, other->position);
    return order != 0 ? order : order_ids(one, other);
}

static void write_instanced(glb_file *file, const ink_world *world, ink_instance *instances,
                            size_t count, int mesh, json_t *nodes) {
    qsort(instances, count, sizeof *instances, order_by_block);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const ink_vec3 origin = instances[first].position;
        while (end < count && order_blocks(origin, instances[end].position) == 0) {
            end++;
        }
        json_t *node = glb_node(ink_mesh_name(world, instances->mesh), origin);
        json_object_set_new(node, "mesh", json_integer(mesh));
        fill_instanced(file, world, instances + first, end - first, node);
        json_array_append_new(nodes, json_integer(glb_add(file, "nodes", node)));
    }
}

static void write_variety(glb_file *file, const scene *stage, ink_instance *instances, size_t count,
                          bool instanced, json_t *nodes) {
    const char *name = ink_mesh_name(stage->world, instances->mesh);
    const ink_model *model = scene_mesh_model(stage, instances->mesh);
    ink_variety variety = {.material = INK_NONE};
    ink_variety_get(stage->world, instances->variety, &variety, sizeof variety, NULL);
    const model_manner manner = {.coat = scene_material(stage, variety.material), .leafy = true};
    const int mesh = model != NULL ? export_model(file, name, model, &manner) : INK_NONE;
    if (mesh == INK_NONE) {
        return;
    }
    if (instanced) {
        write_instanced(file, stage->world, instances, count, mesh, nodes);
        return;
    }
    json_t *node = glb_node(name, (ink_vec3){0, 0, 0});
    json_t *children = json_array();
    for (size_t index = 0; index < count; index++) {
        const placement at = place(stage->world, &instances[index], (ink_vec3){0, 0, 0});
        json_array_append_new(children, add_placed(file, &at, mesh, instances[index].id));
    }
    json_object_set_new(node, "children", children);
    json_array_append_new(nodes, json_integer(glb_add(file, "nodes", node)));
}

static int order_instances(const void *first, const void *second) {
    const ink_instance *one = first;
    const ink_instance *other = second;
    return one->variety != other->variety ? one->variety - other->variety : order_ids(one, other);
}

void export_instances(glb_file *file, const scene *stage, bool instanced, json_t *nodes) {
    const size_t count = ink_instances_get(stage->world, NULL, 0, sizeof(ink_instance));
    ink_instance *instances = glb_allocate(file, count, sizeof *instances);
    if (instances == NULL) {
        return;
    }
    ink_instances_get(stage->world, instances, count, sizeof *instances);
    ink_instances_place(stage->world, instances, count, sizeof *instances, NULL);
    qsort(instances, count, sizeof *instances, order_instances);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && instances[end].variety == instances[first].variety) {
            end++;
        }
        if (!instances[first].ghost) {
            write_variety(file, stage, instances + first, end - first, instanced, nodes);
        }
    }
    free(instances);
}

uint64_t export_instance_count(const scene *stage) {
    uint64_t count = ink_instances_get(stage->world, NULL, 0, sizeof(ink_instance));
    ink_variety variety;
    for (int32_t number = 0;
         ink_variety_get(stage->world, number, &variety, sizeof variety, NULL) == INK_OK;
         number++) {
        count -= variety.ghost ? variety.instance_count : 0;
    }
    return count;
}
