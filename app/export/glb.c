/* Gathers JSON and bytes, and writes the two chunks. */
#include "export/glb.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <stb_image_write.h>

#include "common/blob.h"
#include "common/failure.h"

/* glTF takes these numbers from OpenGL. */
enum {
    GLB_UNSIGNED_INT = 5125,
    GLB_FLOAT = 5126,
    GLB_LINEAR = 9729,
    GLB_TRILINEAR = 9987,
    GLB_REPEAT = 10497,
    GLB_CLAMP = 33071,
    GLB_VERTICES = 34962,
    GLB_INDICES = 34963
};

enum { RGBA = 4, WORD = 4, LARGEST_FILE = INT32_MAX };

void glb_begin(glb_file *file) {
    *file = (glb_file){.root = json_pack("{s{ss ss}}", "asset", "version", "2.0", "generator",
                                         "Inkfield " INK_VERSION)};
    file->binary = open_memstream(&file->bytes, &file->size);
    file->failed = file->root == NULL || file->binary == NULL;
}

void glb_free(glb_file *file) {
    if (file->binary != NULL) {
        fclose(file->binary);
    }
    free(file->bytes);
    json_decref(file->root);
}

void *glb_allocate(glb_file *file, size_t count, size_t size) {
    void *block = file->failed ? NULL : calloc(count + 1, size);
    file->failed = block == NULL;
    return block;
}

int glb_add(glb_file *file, const char *array, json_t *item) {
    if (json_object_get(file->root, array) == NULL) {
        json_object_set_new(file->root, array, json_array());
    }
    json_t *items = json_object_get(file->root, array);
    file->failed |= json_array_append_new(items, item) != 0;
    return (int)json_array_size(items) - 1;
}

void glb_use(glb_file *file, const char *extension, bool required) {
    const json_t *used = json_object_get(file->root, "extensionsUsed");
    for (size_t index = 0; index < json_array_size(used); index++) {
        if (strcmp(json_string_value(json_array_get(used, index)), extension) == 0) {
            return;
        }
    }
    glb_add(file, "extensionsUsed", json_string(extension));
    if (required) {
        glb_add(file, "extensionsRequired", json_string(extension));
    }
}

static size_t padding_after(size_t size) {
    return (WORD - size % WORD) % WORD;
}

static int add_view(glb_file *file, const void *bytes, size_t size, int target) {
    json_t *view = json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)file->size,
                             "byteLength", (json_int_t)size);
    if (target != 0) {
        json_object_set_new(view, "target", json_integer(target));
    }
    file->failed = file->failed || bytes == NULL || fwrite(bytes, 1, size, file->binary) != size ||
                   fwrite("\0\0\0", 1, padding_after(size), file->binary) != padding_after(size) ||
                   fflush(file->binary) != 0;
    return glb_add(file, "bufferViews", view);
}

static int add_floats(glb_file *file, const float *values, size_t count, int width, int target) {
    json_t *least = json_array();
    json_t *most = json_array();
    for (int column = 0; values != NULL && column < width; column++) {
        float range[2] = {INFINITY, -INFINITY};
        for (size_t index = 0; index < count; index++) {
            range[0] = fminf(range[0], values[index * width + column]);
            range[1] = fmaxf(range[1], values[index * width + column]);
        }
        json_array_append_new(least, json_real(range[0]));
        json_array_append_new(most, json_real(range[1]));
    }
    return glb_add(file, "accessors",
                   json_pack("{si si sI so so so}", "bufferView",
                             add_view(file, values, count * width * sizeof *values, target),
                             "componentType", GLB_FLOAT, "count", (json_int_t)count, "type",
                             json_sprintf("VEC%d", width), "min", least, "max", most));
}

int glb_add_attribute(glb_file *file, const float *values, size_t count, int width) {
    return add_floats(file, values, count, width, GLB_VERTICES);
}

int glb_add_values(glb_file *file, const float *values, size_t count, int width) {
    return add_floats(file, values, count, width, 0);
}

int glb_add_indices(glb_file *file, const uint32_t *indices, size_t count) {
    return glb_add(file, "accessors",
                   json_pack("{si si sI ss}", "bufferView",
                             add_view(file, indices, count * sizeof *indices, GLB_INDICES),
                             "componentType", GLB_UNSIGNED_INT, "count", (json_int_t)count, "type",
                             "SCALAR"));
}

/* stb hands a whole PNG over in one call. */
static void keep_png(void *context, void *bytes, int size) {
    glb_png *png = context;
    *png = (glb_png){malloc((size_t)size), (size_t)size};
    if (png->bytes != NULL) {
        memcpy(png->bytes, bytes, png->size);
    }
}

glb_png glb_encode(const ink_image *image) {
    glb_png png = {0};
    stbi_write_png_to_func(keep_png, &png, (int)image->width, (int)image->height, RGBA,
                           image->pixels, 0);
    return png;
}

int glb_add_texture(glb_file *file, glb_png png, bool is_atlas) {
    const int wrap = is_atlas ? GLB_CLAMP : GLB_REPEAT;
    const int shrinking = is_atlas ? GLB_LINEAR : GLB_TRILINEAR;
    const int view = add_view(file, png.bytes, png.size, 0);
    free(png.bytes);
    const int image =
        glb_add(file, "images", json_pack("{si ss}", "bufferView", view, "mimeType", "image/png"));
    const int sampler = glb_add(file, "samplers",
                                json_pack("{si si si si}", "magFilter", GLB_LINEAR, "minFilter",
                                          shrinking, "wrapS", wrap, "wrapT", wrap));
    return glb_add(file, "textures", json_pack("{si si}", "source", image, "sampler", sampler));
}

json_t *glb_node(const char *name, ink_vec3 position) {
    return json_pack("{so s[fff]}", "name", json_text(name), "translation", position.x, position.y,
                     position.z);
}

static void write_word(FILE *stream, size_t word) {
    for (int byte = 0; byte < WORD; byte++) {
        fputc((uint8_t)(word >> 8 * byte), stream);
    }
}

static bool write_chunks(FILE *stream, const glb_file *file, const char *text, size_t total) {
    const size_t length = strlen(text);
    fputs("glTF", stream);
    write_word(stream, 2);
    write_word(stream, total);
    write_word(stream, length + padding_after(length));
    fprintf(stream, "JSON%s%*s", text, (int)padding_after(length), "");
    write_word(stream, file->size);
    fwrite("BIN", 1, WORD, stream);
    fwrite(file->bytes, 1, file->size, stream);
    const bool written = !ferror(stream);
    return fclose(stream) == 0 && written;
}

/* Writes beside the path first, so that a failure spares the file that is there. */
static ink_status replace_file(const char *path, const glb_file *file, const char *text,
                               size_t total, ink_error *error) {
    static const char start[] = "glTF\2\0\0";
    const ink_status fits = blob_check_kind(path, &(ink_bytes){start, sizeof start}, error);
    if (fits != INK_OK) {
        return fits;
    }
    char draft[PATH_MAX + sizeof ".4294967295.part"];
    snprintf(draft, sizeof draft, "%s.%u.part", path, (unsigned)getpid());
    FILE *stream = access(path, W_OK) == 0 || errno == ENOENT ? fopen(draft, "wb") : NULL;
    if (stream != NULL && write_chunks(stream, file, text, total) && rename(draft, path) == 0) {
        return INK_OK;
    }
    const ink_status status =
        app_fail(error, INK_ERROR_FILE, "cannot write %.160s: %s", path, strerror(errno));
    if (stream != NULL) {
        remove(draft);
    }
    return status;
}

ink_status glb_save(glb_file *file, const char *path, uint64_t *size, ink_error *error) {
    enum { HEADERS = 7 * WORD };
    glb_add(file, "buffers", json_pack("{sI}", "byteLength", (json_int_t)file->size));
    char *text = file->failed ? NULL : json_dumps(file->root, JSON_COMPACT);
    if (text == NULL) {
        return app_out_of_memory(error);
    }
    *size = (uint64_t)HEADERS + strlen(text) + padding_after(strlen(text)) + file->size;
    const ink_status status =
        *size <= LARGEST_FILE
            ? replace_file(path, file, text, *size, error)
            : app_fail(error, INK_ERROR_LIMIT, "the file would be past the limit of 2 GiB");
    free(text);
    return status;
}
