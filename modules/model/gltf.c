/* Reads and vets a glTF file's JSON. */
#include "gltf.h"

#include <stdlib.h>
#include <string.h>

enum { GLB_VERSION_AT = 4, GLB_LENGTH_AT = 8, GLB_JSON_LENGTH_AT = 12, GLB_JSON_AT = 20 };
enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6, COMPONENT_FLOAT = 5126 };

/* Assimp walks nodes by recursion. */
enum { DEEPEST_NODE = 256 };

static const char quantization[] = "KHR_mesh_quantization";
static const char instancing[] = "EXT_mesh_gpu_instancing";

json_t *model_gltf_item(const json_t *document, const char *list, const json_t *index) {
    if (!json_is_integer(index)) {
        return NULL;
    }
    return json_array_get(json_object_get(document, list), json_integer_value(index));
}

json_t *model_gltf_roots(const json_t *document) {
    size_t scene = json_integer_value(json_object_get(document, "scene"));
    return json_object_get(json_array_get(json_object_get(document, "scenes"), scene), "nodes");
}

json_t *model_gltf_attribute(const json_t *document, const json_t *primitive, const char *name) {
    const json_t *index = json_object_get(json_object_get(primitive, "attributes"), name);
    return model_gltf_item(document, "accessors", index);
}

bool model_gltf_is_float(const json_t *accessor) {
    return json_integer_value(json_object_get(accessor, "componentType")) == COMPONENT_FLOAT;
}

bool model_gltf_numbers(const json_t *object, const char *key, double *numbers, size_t count) {
    const json_t *list = json_object_get(object, key);
    if (json_array_size(list) != count) {
        return false;
    }
    for (size_t index = 0; index < count; index++) {
        numbers[index] = json_number_value(json_array_get(list, index));
    }
    return true;
}

model_affine model_gltf_transform(const json_t *node) {
    double columns[16];
    if (model_gltf_numbers(node, "matrix", columns, 16)) {
        model_affine affine;
        for (int row = 0; row < 3; row++) {
            for (int column = 0; column < 4; column++) {
                affine.rows[row][column] = columns[4 * column + row];
            }
        }
        return affine;
    }
    double translation[3] = {0, 0, 0};
    double rotation[4] = {0, 0, 0, 1};
    double scale[3] = {1, 1, 1};
    model_gltf_numbers(node, "translation", translation, 3);
    model_gltf_numbers(node, "rotation", rotation, 4);
    model_gltf_numbers(node, "scale", scale, 3);
    return model_affine_compose(translation, rotation, scale);
}

uint64_t model_gltf_triangle_count(const json_t *document, const json_t *primitive) {
    const json_t *positions = model_gltf_attribute(document, primitive, "POSITION");
    const json_t *indices =
        model_gltf_item(document, "accessors", json_object_get(primitive, "indices"));
    const json_t *corners = indices != NULL ? indices : positions;
    uint64_t count = json_integer_value(json_object_get(corners, "count"));
    const json_t *given_mode = json_object_get(primitive, "mode");
    json_int_t mode = given_mode != NULL ? json_integer_value(given_mode) : MODE_TRIANGLES;
    if (positions == NULL || count < 3) {
        return 0;
    }
    if (mode == MODE_STRIP || mode == MODE_FAN) {
        return count - 2;
    }
    return mode == MODE_TRIANGLES ? count / 3 : 0;
}

static ink_status refuse_extension(const char *path, const char *name, ink_error *error) {
    model_fail(error, path, "the glTF extension %s is not supported; export the model without it",
               name);
    if (error != NULL) {
        error->status = INK_ERROR_UNSUPPORTED;
    }
    return INK_ERROR_UNSUPPORTED;
}

static bool leaves_shape_alone(const char *extension) {
    static const char *const families[] = {"KHR_materials_", "KHR_texture_", "EXT_texture_",
                                           "KHR_lights_", "EXT_lights_"};
    for (size_t index = 0; index < sizeof families / sizeof *families; index++) {
        if (strncmp(extension, families[index], strlen(families[index])) == 0) {
            return true;
        }
    }
    return false;
}

/* Quantizing and instancing are found by their use, since exporters do not always declare them. */
static ink_status check_extensions(const json_t *document, const char *path, ink_error *error) {
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach(json_object_get(document, "extensionsRequired"), index, item) {
        if (json_is_string(item) && !leaves_shape_alone(json_string_value(item))) {
            return refuse_extension(path, json_string_value(item), error);
        }
    }
    json_array_foreach(json_object_get(document, "nodes"), index, item) {
        if (json_object_get(json_object_get(item, "extensions"), instancing) != NULL) {
            return refuse_extension(path, instancing, error);
        }
    }
    json_array_foreach(json_object_get(document, "meshes"), index, item) {
        size_t position = 0;
        const json_t *primitive = NULL;
        json_array_foreach(json_object_get(item, "primitives"), position, primitive) {
            const json_t *positions = model_gltf_attribute(document, primitive, "POSITION");
            if (positions != NULL && !model_gltf_is_float(positions)) {
                return refuse_extension(path, quantization, error);
            }
        }
    }
    return INK_OK;
}

/* Fills `parents` with each node's parent plus one. Returns what is wrong, or NULL. */
static const char *find_tree_fault(const json_t *nodes, size_t *parents) {
    size_t count = json_array_size(nodes);
    for (size_t node = 0; node < count; node++) {
        size_t position = 0;
        const json_t *entry = NULL;
        json_array_foreach(json_object_get(json_array_get(nodes, node), "children"), position,
                           entry) {
            size_t child = json_integer_value(entry);
            if (!json_is_integer(entry) || child >= count) {
                return "a node has a child that does not exist";
            }
            if (parents[child] != 0) {
                return "a node has two parents";
            }
            parents[child] = node + 1;
        }
    }
    for (size_t node = 0; node < count; node++) {
        int depth = 0;
        for (size_t above = parents[node]; above != 0; above = parents[above - 1]) {
            if (++depth > DEEPEST_NODE) {
                return "the nodes form a loop, or are nested past the limit of 256 levels";
            }
        }
    }
    return NULL;
}

static ink_status check_document(const json_t *document, const char *path, ink_error *error) {
    const json_t *version = json_object_get(json_object_get(document, "asset"), "version");
    if (!json_is_string(version) || json_string_value(version)[0] != '2') {
        return model_fail(error, path, "this is not glTF 2: asset.version is missing or older");
    }
    if (json_array_size(model_gltf_roots(document)) == 0) {
        return model_fail(error, path, "the default scene is missing or empty");
    }
    const json_t *nodes = json_object_get(document, "nodes");
    size_t *parents = calloc(json_array_size(nodes) + 1, sizeof *parents);
    if (parents == NULL) {
        return model_out_of_memory(error);
    }
    const char *fault = find_tree_fault(nodes, parents);
    free(parents);
    return fault != NULL ? model_fail(error, path, "%s", fault)
                         : check_extensions(document, path, error);
}

static uint32_t read_word(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static ink_status find_binary_json(const model_file *file, const char *path, model_file *json,
                                   ink_error *error) {
    if (file->size < GLB_JSON_AT) {
        return model_fail(error, path, "the file is truncated: it ends inside its header");
    }
    if (memcmp(file->bytes, "glTF", 4) != 0 || read_word(file->bytes + GLB_VERSION_AT) != 2) {
        return model_fail(error, path, "the file does not start as binary glTF 2 does");
    }
    uint32_t length = read_word(file->bytes + GLB_LENGTH_AT);
    if (length > file->size) {
        return model_fail(error, path, "the file is truncated: it has %zu of its %u bytes",
                          file->size, length);
    }
    *json = (model_file){file->bytes + GLB_JSON_AT, read_word(file->bytes + GLB_JSON_LENGTH_AT)};
    if (json->size > file->size - GLB_JSON_AT) {
        return model_fail(error, path, "the file is corrupt: its JSON runs past its end");
    }
    return INK_OK;
}

static ink_status parse(const model_file *file, const char *path, json_t **document,
                        ink_error *error) {
    size_t mark = model_mark_length(file->bytes, file->size);
    model_file json = {file->bytes + mark, file->size - mark};
    if (!model_has_extension(path, ".gltf")) {
        ink_status status = find_binary_json(file, path, &json, error);
        if (status != INK_OK) {
            return status;
        }
    }
    json_error_t fault;
    *document = json_loadb((const char *)json.bytes, json.size,
                           JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &fault);
    if (*document == NULL) {
        return model_fail(error, path, "the JSON is truncated or corrupt at line %d: %s",
                          fault.line, fault.text);
    }
    return check_document(*document, path, error);
}

ink_status model_gltf_open(const char *path, json_t **document, ink_error *error) {
    *document = NULL;
    model_file file;
    ink_status status = model_file_read(path, &file, error);
    if (status == INK_OK &&
        (model_has_extension(path, ".gltf") || model_has_extension(path, ".glb") ||
         model_has_extension(path, ".vrm"))) {
        status = parse(&file, path, document, error);
    }
    free(file.bytes);
    if (status != INK_OK) {
        json_decref(*document);
        *document = NULL;
    }
    return status;
}
