/* Loads a model: walks Assimp's nodes, and for glTF the file's own nodes in step with them. */
#include "import.h"
#include "rig.h"

#include <assimp/cimport.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void ink_model_import_warn(model_import *import, const char *format, ...) {
    if (import->model->warning != NULL) {
        return;
    }
    char text[2 * INK_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    import->model->warning = strdup(text);
    import->short_of_memory |= import->model->warning == NULL;
}

static ink_status refuse_mismatch(const model_import *import) {
    return ink_model_fail(import->error, import->path,
                          "the nodes refer to things that do not exist");
}

static ink_status import_meshes(model_import *import, const struct aiNode *node,
                                model_placement placement, const json_t *primitives) {
    ink_status status = INK_OK;
    for (uint32_t index = 0; index < node->mNumMeshes && status == INK_OK; index++) {
        if (node->mMeshes[index] >= import->scene->mNumMeshes) {
            return refuse_mismatch(import);
        }
        placement.mesh = import->scene->mMeshes[node->mMeshes[index]];
        placement.primitive = json_array_get(primitives, index);
        status = ink_model_import_part(import, &placement);
    }
    return status;
}

static ink_status import_gltf_nodes(model_import *import, struct aiNode *const *nodes,
                                    uint32_t count, const json_t *indices) {
    if (json_array_size(indices) != count) {
        return refuse_mismatch(import);
    }
    ink_status status = INK_OK;
    for (uint32_t position = 0; position < count && status == INK_OK; position++) {
        const struct aiNode *node = nodes[position];
        const json_t *index = json_array_get(indices, position);
        const json_t *source = ink_model_gltf_item(import->document, "nodes", index);
        const json_t *mesh =
            ink_model_gltf_item(import->document, "meshes", json_object_get(source, "mesh"));
        const json_t *primitives = json_object_get(mesh, "primitives");
        if (source == NULL || json_array_size(primitives) != node->mNumMeshes) {
            return refuse_mismatch(import);
        }
        model_placement placement = {.name = json_string_value(json_object_get(source, "name")),
                                     .node_number = ink_model_import_gltf_node(import, index),
                                     .node = source};
        status = import_meshes(import, node, placement, primitives);
        if (status == INK_OK) {
            status = import_gltf_nodes(import, node->mChildren, node->mNumChildren,
                                       json_object_get(source, "children"));
        }
    }
    return status;
}

static ink_status import_gltf(model_import *import) {
    const json_t *roots = ink_model_gltf_roots(import->document);

    /* Assimp puts a node of its own above several roots, but not above one. */
    struct aiNode *top = import->scene->mRootNode;
    return json_array_size(roots) == 1
               ? import_gltf_nodes(import, &top, 1, roots)
               : import_gltf_nodes(import, top->mChildren, top->mNumChildren, roots);
}

/* Visits nodes in the order in which they were numbered. */
static ink_status import_node(model_import *import, const struct aiNode *node, uint32_t *visited) {
    model_placement placement = {.name = node->mName.data, .node_number = (*visited)++};
    ink_status status = import_meshes(import, node, placement, NULL);
    for (uint32_t index = 0; index < node->mNumChildren && status == INK_OK; index++) {
        status = import_node(import, node->mChildren[index], visited);
    }
    return status;
}

static ink_status import_parts(model_import *import) {
    ink_status status = INK_OK;
    if (import->scene->mRootNode != NULL) {
        uint32_t visited = 0;
        status = import->document != NULL ? import_gltf(import)
                                          : import_node(import, import->scene->mRootNode, &visited);
    }
    if (status == INK_OK && import->model->part_count == 0) {
        return ink_model_fail(import->error, import->path, "the model has no triangles");
    }
    return status;
}

static ink_status import_model(model_import *import) {
    ink_model *model = import->model;
    import->color_range =
        import->plain_obj.bytes != NULL ? ink_model_obj_color_range(import->scene) : 1;
    ink_status status = ink_model_import_nodes(import);
    status = status == INK_OK ? import_parts(import) : status;
    status = status == INK_OK ? ink_model_import_clips(import) : status;
    if (model->clip_count == 0 && !ink_model_is_skinned(model)) {
        for (uint32_t index = 0; index < model->part_count; index++) {
            ink_model_binding_free(&model->parts[index].binding);
        }
        ink_model_rig_free(model);
    }
    return status;
}

ink_status ink_model_load(const char *path, ink_model *model, ink_error *error) {
    *model = (ink_model){0};
    model_import import = {.path = path, .model = model, .error = error};
    ink_status status = ink_model_has_extension(path, ".obj")
                            ? ink_model_obj_open(&import)
                            : ink_model_gltf_open(path, &import.document, error);
    if (status != INK_OK) {
        free(import.plain_obj.bytes);
        return status;
    }
    import.texture_numbers = json_object();
    import.scene = ink_model_import_scene(&import);
    status = import.scene != NULL ? import_model(&import) : INK_ERROR_FILE;
    status = import.short_of_memory ? ink_model_out_of_memory(error) : status;

    aiReleaseImport(import.scene);
    ink_model_gltf_free_buffers(&import);
    json_decref(import.document);
    json_decref(import.named_nodes);
    json_decref(import.texture_numbers);
    free(import.node_numbers);
    free(import.rest);
    free(import.plain_obj.bytes);
    if (status != INK_OK) {
        ink_model_free(model);
    }
    return status;
}
