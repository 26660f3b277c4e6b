/* Reads a glTF file's JSON. */
#include "gltf.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { GLB_VERSION_AT = 4, GLB_LENGTH_AT = 8, GLB_JSON_LENGTH_AT = 12, GLB_JSON_AT = 20 };
enum { GLB_CHUNK_HEADER = 8 };

json_t *ink_model_gltf_item(const json_t *document, const char *list, const json_t *index) {
    if (!json_is_integer(index)) {
        return NULL;
    }
    return json_array_get(json_object_get(document, list), json_integer_value(index));
}

json_t *ink_model_gltf_roots(const json_t *document) {
    size_t scene = ink_model_gltf_integer(document, "scene");
    return json_object_get(json_array_get(json_object_get(document, "scenes"), scene), "nodes");
}

json_t *ink_model_gltf_attribute(const json_t *document, const json_t *primitive,
                                 const char *name) {
    const json_t *index = json_object_get(json_object_get(primitive, "attributes"), name);
    return ink_model_gltf_item(document, "accessors", index);
}

bool ink_model_gltf_has_text(const json_t *object, const char *key, const char *text) {
    const char *found = json_string_value(json_object_get(object, key));
    return found != NULL && strcmp(found, text) == 0;
}

bool ink_model_gltf_is_float(const json_t *accessor) {
    return ink_model_gltf_integer(accessor, "componentType") == GLTF_FLOAT;
}

bool ink_model_gltf_numbers(const json_t *object, const char *key, double *numbers, size_t count) {
    const json_t *list = json_object_get(object, key);
    if (json_array_size(list) != count) {
        return false;
    }
    for (size_t index = 0; index < count; index++) {
        numbers[index] = json_number_value(json_array_get(list, index));
    }
    return true;
}

void ink_model_gltf_pieces(const json_t *node, double translation[3], double rotation[4],
                           double scale[3]) {
    for (int axis = 0; axis < 3; axis++) {
        translation[axis] = 0;
        rotation[axis] = 0;
        scale[axis] = 1;
    }
    rotation[3] = 1;
    ink_model_gltf_numbers(node, "translation", translation, 3);
    ink_model_gltf_numbers(node, "rotation", rotation, 4);
    ink_model_gltf_numbers(node, "scale", scale, 3);
}

ink_transform ink_model_gltf_transform(const json_t *node) {
    double columns[16];
    if (ink_model_gltf_numbers(node, "matrix", columns, 16)) {
        return ink_model_affine_from_columns(columns);
    }
    double translation[3];
    double rotation[4];
    double scale[3];
    ink_model_gltf_pieces(node, translation, rotation, scale);
    return ink_model_affine_compose(translation, rotation, scale);
}

json_int_t ink_model_gltf_integer(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

json_int_t ink_model_gltf_mode(const json_t *primitive) {
    return json_object_get(primitive, "mode") != NULL ? ink_model_gltf_integer(primitive, "mode")
                                                      : GLTF_TRIANGLES;
}

uint64_t ink_model_gltf_corner_count(const json_t *document, const json_t *primitive) {
    const json_t *positions = ink_model_gltf_attribute(document, primitive, "POSITION");
    const json_t *indices =
        ink_model_gltf_item(document, "accessors", json_object_get(primitive, "indices"));
    return ink_model_gltf_integer(indices != NULL ? indices : positions, "count");
}

uint64_t ink_model_gltf_triangle_count(const json_t *document, const json_t *primitive) {
    uint64_t count = ink_model_gltf_corner_count(document, primitive);
    json_int_t mode = ink_model_gltf_mode(primitive);
    if (count >= 3 && (mode == GLTF_TRIANGLE_STRIP || mode == GLTF_TRIANGLE_FAN)) {
        return count - 2;
    }
    return mode == GLTF_TRIANGLES ? count / 3 : 0;
}

static uint32_t read_word(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static ink_status find_binary_json(const model_file *file, const char *path, model_file *json,
                                   ink_error *error) {
    if (file->size < GLB_JSON_AT) {
        return ink_model_fail(error, path, "the file is truncated: it ends inside its header");
    }
    if (memcmp(file->bytes, "glTF", 4) != 0 || read_word(file->bytes + GLB_VERSION_AT) != 2) {
        return ink_model_fail(error, path, "the file does not start as binary glTF 2 does");
    }
    uint32_t length = read_word(file->bytes + GLB_LENGTH_AT);
    if (length > file->size) {
        return ink_model_fail(error, path, "the file is truncated: it has %zu of its %u bytes",
                              file->size, length);
    }
    *json = (model_file){file->bytes + GLB_JSON_AT, read_word(file->bytes + GLB_JSON_LENGTH_AT)};
    if (json->size > file->size - GLB_JSON_AT) {
        return ink_model_fail(error, path, "the file is corrupt: its JSON runs past its end");
    }
    return INK_OK;
}

model_file ink_model_gltf_binary_buffer(const model_file *file) {
    if (file->size < GLB_JSON_AT || memcmp(file->bytes, "glTF", 4) != 0) {
        return (model_file){0};
    }
    uint64_t json_length = read_word(file->bytes + GLB_JSON_LENGTH_AT);
    uint64_t start = GLB_JSON_AT + (json_length + 3) / 4 * 4 + GLB_CHUNK_HEADER;
    return start <= file->size ? (model_file){file->bytes + start, file->size - start}
                               : (model_file){0};
}

/* Jansson refuses an integer past 63 bits, such as an id in `extras`, so its last digits become an
 * exponent. Jansson's option to read all as reals would let "1.0" by as an index, which Assimp
 * misreads. */
static void round_long_integers(model_file json) {
    enum { TOO_MANY_DIGITS = 19 };
    bool quoted = false;
    size_t before = 0; /* the last byte that is no digit of a number */
    for (size_t index = 0; index < json.size; index++) {
        const uint8_t letter = json.bytes[index];
        if (!quoted && isdigit(letter)) {
            continue;
        }
        if (index - before > TOO_MANY_DIGITS && json.bytes[before] != '.' && letter != '.' &&
            tolower(letter) != 'e') {
            json.bytes[index - 2] = 'e';
            json.bytes[index - 1] = '2';
        }
        quoted = quoted != (letter == '"');
        index += letter == '\\';
        before = index;
    }
}

static ink_status parse(const model_file *file, const char *path, json_t **document,
                        ink_error *error) {
    size_t mark = ink_model_mark_length(file->bytes, file->size);
    model_file json = {file->bytes + mark, file->size - mark};
    if (!ink_model_has_extension(path, ".gltf")) {
        ink_status status = find_binary_json(file, path, &json, error);
        if (status != INK_OK) {
            return status;
        }
    }
    round_long_integers(json);
    json_error_t fault;
    *document = json_loadb((const char *)json.bytes, json.size,
                           JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &fault);
    if (*document == NULL) {
        return ink_model_fail(error, path, "the JSON is truncated or corrupt at line %d: %s",
                              fault.line, fault.text);
    }
    ink_status status = ink_model_gltf_check_scene(*document, path, error);
    return status == INK_OK ? ink_model_gltf_check_data(*document, path, error) : status;
}

ink_status ink_model_gltf_open(const char *path, json_t **document, ink_error *error) {
    *document = NULL;
    model_file file;
    ink_status status = ink_model_file_read(path, &file, error);
    if (status == INK_OK &&
        (ink_model_has_extension(path, ".gltf") || ink_model_has_extension(path, ".glb") ||
         ink_model_has_extension(path, ".vrm"))) {
        status = parse(&file, path, document, error);
    }
    free(file.bytes);
    if (status != INK_OK) {
        json_decref(*document);
        *document = NULL;
    }
    return status;
}
