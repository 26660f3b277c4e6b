/* Turns instances and decals into translations, rotations and scales. */
#include "export/growth.h"

#include <stdlib.h>
#include <string.h>

#include <cglm/struct.h>

#include "common/ids.h"
#include "common/vec3.h"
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

static void write_variety(glb_file *file, const scene *stage, const ink_instance *instances,
                          size_t count, bool instanced, json_t *nodes) {
    const char *name = ink_mesh_name(stage->world, instances->mesh);
    const ink_model *model = scene_mesh_model(stage, instances->mesh);
    ink_variety variety = {.material = INK_NONE};
    ink_variety_get(stage->world, instances->variety, &variety, sizeof variety, NULL);
    const model_manner manner = {.coat = scene_material(stage, variety.material)};
    const int mesh = model != NULL ? export_model(file, name, model, &manner) : INK_NONE;
    if (mesh == INK_NONE) {
        return;
    }
    json_t *node = glb_node(name, instanced ? instances->position : (ink_vec3){0, 0, 0});
    if (instanced) {
        json_object_set_new(node, "mesh", json_integer(mesh));
        fill_instanced(file, stage->world, instances, count, node);
    } else {
        json_t *children = json_array();
        for (size_t index = 0; index < count; index++) {
            const placement at = place(stage->world, &instances[index], (ink_vec3){0, 0, 0});
            json_array_append_new(children, add_placed(file, &at, mesh, instances[index].id));
        }
        json_object_set_new(node, "children", children);
    }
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
    qsort(instances, count, sizeof *instances, order_instances);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && instances[end].variety == instances[first].variety) {
            end++;
        }
        write_variety(file, stage, instances + first, end - first, instanced, nodes);
    }
    free(instances);
}

static int add_square(glb_file *file, const scene *stage, const ink_decal *decal) {
    const ink_color tint = scene_decal_tint(stage, decal);
    ink_model_part part = {
        .material = "decal",
        .vertex_count = 4,
        .triangle_count = 2,
        .positions = (double[]){-0.5, 0, -0.5, 0.5, 0, -0.5, -0.5, 0, 0.5, 0.5, 0, 0.5},
        .uvs = (float[]){0, 0, 1, 0, 0, 1, 1, 1},
        .indices = (uint32_t[]){0, 2, 1, 1, 2, 3},
        .color = {tint.r, tint.g, tint.b, 1},
        .roughness = 1,
        .alpha_mode = INK_ALPHA_MASK, /* so that it needs no sorting with paint */
        .alpha_cutoff = 0.5F};
    const ink_model model = {&part, 1, (ink_image *)scene_decal_image(stage, decal->asset), 1,
                             NULL};
    return model.textures != NULL ? export_model(file, ink_asset_name(stage->world, decal->asset),
                                                 &model, &(model_manner){.coat = NULL})
                                  : INK_NONE;
}

static int order_looks(const ink_decal *one, const ink_decal *other) {
    return one->asset != other->asset ? one->asset - other->asset : one->layer - other->layer;
}

static int order_decals(const void *first, const void *second) {
    return order_looks(first, second) != 0 ? order_looks(first, second) : order_ids(first, second);
}

void export_decals(glb_file *file, const scene *stage, double lift, json_t *nodes) {
    const size_t count = ink_decals_get(stage->world, NULL, 0, sizeof(ink_decal));
    ink_decal *decals = glb_allocate(file, count, sizeof *decals);
    if (decals == NULL) {
        return;
    }
    ink_decals_get(stage->world, decals, count, sizeof *decals);
    qsort(decals, count, sizeof *decals, order_decals);
    int mesh = INK_NONE;
    for (const ink_decal *decal = decals; decal < decals + count; decal++) {
        mesh = decal == decals || order_looks(decal - 1, decal) != 0
                   ? add_square(file, stage, decal)
                   : mesh;
        const vec3s normal = {{decal->normal[0], decal->normal[1], decal->normal[2]}};
        const versors turn = glms_quat_mul(glms_quat_from_vecs(GLMS_YUP, normal),
                                           glms_quatv(glm_rad(decal->yaw), GLMS_YUP));
        /* Each has a height of its own, so that those that overlap do not flicker. */
        const double height = lift * (1 + ink_instance_rank(&decal->id));
        const placement at = {
            vec3_along(decal->position, (ink_vec3){normal.x, normal.y, normal.z}, height),
            glms_quat_normalize(turn), decal->width};
        if (mesh != INK_NONE) {
            json_array_append_new(nodes, add_placed(file, &at, mesh, decal->id));
        }
    }
    free(decals);
}
