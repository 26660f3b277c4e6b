/* Reads the numbers of a glTF accessor. Assimp drops a clip's tangents and interpolation, and
 * misreads weights and rotations that are stored as integers. */
#include "import.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static ink_status decode_base64(const model_import *import, const char *text, model_file *file) {
    const size_t length = strlen(text);
    *file = (model_file){.bytes = malloc(length + 1)};
    if (file->bytes == NULL) {
        return ink_model_out_of_memory(import->error);
    }
    return sodium_base642bin(file->bytes, length, text, length, ",= \r\n", &file->size, NULL,
                             sodium_base64_VARIANT_ORIGINAL_NO_PADDING) == 0
               ? INK_OK
               : ink_model_fail(import->error, import->path, "a buffer's base64 is damaged");
}

static ink_status read_buffer(const model_import *import, const json_t *buffer, model_file *file) {
    const char *uri = json_string_value(json_object_get(buffer, "uri"));
    if (uri != NULL && strncmp(uri, "data:", strlen("data:")) == 0) {
        return decode_base64(import, uri + strcspn(uri, ","), file);
    }
    if (uri != NULL) {
        char path[PATH_MAX];
        ink_model_side_path(import, uri, path);
        return ink_model_file_read(path, file, import->error);
    }
    ink_status status = ink_model_file_read(import->path, file, import->error);
    if (status == INK_OK) {
        model_file inner = ink_model_gltf_binary_buffer(file);
        if (inner.size > 0) {
            memmove(file->bytes, inner.bytes, inner.size);
        }
        file->size = inner.size;
    }
    return status;
}

void ink_model_gltf_free_buffers(model_import *import) {
    size_t count = json_array_size(json_object_get(import->document, "buffers"));
    for (size_t index = 0; index < count && import->buffers != NULL; index++) {
        free(import->buffers[index].bytes);
    }
    free(import->buffers);
}

/* Opening has checked that every view's buffer exists. */
static const model_file *find_buffer(model_import *import, const json_t *view, ink_status *status) {
    const json_t *buffers = json_object_get(import->document, "buffers");
    if (import->buffers == NULL) {
        import->buffers = calloc(json_array_size(buffers), sizeof *import->buffers);
    }
    if (import->buffers == NULL) {
        *status = ink_model_out_of_memory(import->error);
        return NULL;
    }
    size_t index = ink_model_gltf_integer(view, "buffer");
    if (import->buffers[index].bytes == NULL) {
        *status = read_buffer(import, json_array_get(buffers, index), &import->buffers[index]);
    }
    return *status == INK_OK ? &import->buffers[index] : NULL;
}

static double read_number(const uint8_t *bytes, json_int_t type, size_t size, bool normalized) {
    uint32_t bits = 0;
    for (size_t index = 0; index < size; index++) {
        bits |= (uint32_t)bytes[index] << (CHAR_BIT * index);
    }
    if (type == GLTF_FLOAT) {
        float number = 0;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    double range = ldexp(1, CHAR_BIT * (int)size);
    bool is_signed = type == GLTF_BYTE || type == GLTF_SHORT;
    double number = is_signed && bits >= range / 2 ? bits - range : bits;
    return normalized ? fmax(number / ((is_signed ? range / 2 : range) - 1), -1) : number;
}

/* `owner` says where the elements are, and `format` what their numbers are. */
static ink_status read_view(model_import *import, const json_t *owner, const json_t *format,
                            size_t count, size_t width, double *numbers) {
    const json_t *view =
        ink_model_gltf_item(import->document, "bufferViews", json_object_get(owner, "bufferView"));
    ink_status status = INK_OK;
    const model_file *buffer =
        view != NULL && count > 0 ? find_buffer(import, view, &status) : NULL;
    if (buffer == NULL) {
        return status;
    }
    size_t size = ink_model_gltf_component_bytes(format);
    json_int_t given_stride = ink_model_gltf_integer(view, "byteStride");
    size_t stride = given_stride > 0 ? (size_t)given_stride : width * size;
    size_t start = (size_t)ink_model_gltf_integer(view, "byteOffset") +
                   (size_t)ink_model_gltf_integer(owner, "byteOffset");
    if ((double)start + (double)(count - 1) * (double)stride + (double)(width * size) >
        (double)buffer->size) {
        return ink_model_fail(import->error, import->path, "a buffer is truncated");
    }
    json_int_t type = ink_model_gltf_integer(format, "componentType");
    bool normalized = json_is_true(json_object_get(format, "normalized"));
    for (size_t index = 0; index < count * width; index++) {
        const uint8_t *bytes =
            buffer->bytes + start + index / width * stride + index % width * size;
        numbers[index] = read_number(bytes, type, size, normalized);
    }
    return INK_OK;
}

static ink_status apply_sparse(model_import *import, const json_t *accessor, size_t count,
                               size_t width, double *numbers) {
    const json_t *sparse = json_object_get(accessor, "sparse");
    size_t changes = ink_model_gltf_integer(sparse, "count");
    if (changes == 0) {
        return INK_OK;
    }
    double *places = calloc(changes, (width + 1) * sizeof *places);
    if (places == NULL) {
        return ink_model_out_of_memory(import->error);
    }
    double *values = places + changes;
    const json_t *indices = json_object_get(sparse, "indices");
    ink_status status = read_view(import, indices, indices, changes, 1, places);
    if (status == INK_OK) {
        status =
            read_view(import, json_object_get(sparse, "values"), accessor, changes, width, values);
    }
    for (size_t index = 0; index < changes && status == INK_OK; index++) {
        if (places[index] >= 0 && places[index] < (double)count) {
            memcpy(&numbers[(size_t)places[index] * width], &values[index * width],
                   width * sizeof *numbers);
        }
    }
    free(places);
    return status;
}

ink_status ink_model_gltf_read(model_import *import, const json_t *accessor, const char *type,
                               size_t count, double **numbers) {
    *numbers = NULL;
    if (!ink_model_gltf_has_text(accessor, "type", type) ||
        (size_t)ink_model_gltf_integer(accessor, "count") < count) {
        return ink_model_fail(
            import->error, import->path,
            "the file is corrupt: a skin, clip or morph target lacks its %zu values of type %s",
            count, type);
    }
    size_t width = ink_model_gltf_components(accessor);
    *numbers = calloc(count + 1, width * sizeof **numbers);
    if (*numbers == NULL) {
        return ink_model_out_of_memory(import->error);
    }
    ink_status status = read_view(import, accessor, accessor, count, width, *numbers);
    return status == INK_OK ? apply_sparse(import, accessor, count, width, *numbers) : status;
}
