/* Feeds a model and its side files to Assimp, in the form that it reads correctly. */
#include "import.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct stream {
    struct aiFile interface; /* first, so that its address is the stream's */
    model_file file;
    size_t position;
} stream;

typedef struct file_system {
    struct aiFileIO interface; /* likewise */
    model_import *import;
    ink_error missing_materials; /* Assimp tries several names, and a later success clears this */
} file_system;

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? (size_t)(slash + 1 - path) : 0;
}

void ink_model_side_path(const model_import *import, const char *name, char path[PATH_MAX]) {
    size_t length = name[0] != '/' ? folder_length(import->path) : 0;
    snprintf(path, PATH_MAX, "%.*s", (int)length, import->path);
    for (length = strlen(path); *name != '\0' && length + 1 < PATH_MAX; name++) {
        if (import->document != NULL && name[0] == '%' &&
            strspn(name + 1, "0123456789abcdefABCDEF") >= 2) {
            path[length++] = (char)strtol((char[]){name[1], name[2], '\0'}, NULL, 16);
            name += 2;
        } else {
            path[length++] = *name == '\\' ? '/' : *name;
        }
    }
    path[length] = '\0';
}

static size_t stream_size(struct aiFile *file) {
    return ((const stream *)file)->file.size;
}

static size_t stream_tell(struct aiFile *file) {
    return ((const stream *)file)->position;
}

static size_t stream_read(struct aiFile *file, char *buffer, size_t size, size_t count) {
    stream *source = (stream *)file;
    size_t available = size > 0 ? (source->file.size - source->position) / size : 0;
    size_t taken = count < available ? count : available;
    if (taken > 0) {
        memcpy(buffer, source->file.bytes + source->position, taken * size);
    }
    source->position += taken * size;
    return taken;
}

static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    stream *source = (stream *)file;
    size_t size = source->file.size;
    size_t base = origin == aiOrigin_CUR ? source->position : origin == aiOrigin_END ? size : 0;
    if (base + offset > size) {
        return aiReturn_FAILURE;
    }
    source->position = base + offset;
    return aiReturn_SUCCESS;
}

/* Assimp silently skips a line that starts with a byte-order mark or a blank. */
static void trim_line_starts(model_file *file) {
    size_t size = 0;
    for (size_t index = ink_model_mark_length(file->bytes, file->size); index < file->size;
         index++) {
        uint8_t letter = file->bytes[index];
        bool at_start = size == 0 || file->bytes[size - 1] == '\n' || file->bytes[size - 1] == '\r';
        if (!at_start || (letter != ' ' && letter != '\t')) {
            file->bytes[size++] = letter;
        }
    }
    file->size = size;
}

/* Assimp leaks when two nodes skin one mesh, and refuses some valid clips, morph targets and
 * extras. None is needed from it, so their keys are spoilt. */
static void hide_key(model_file *file, const char *key) {
    const size_t length = strlen(key);
    const size_t end = file->size - ink_model_gltf_binary_buffer(file).size;
    for (size_t start = 0; start + length < end; start++) {
        if (file->bytes[start] != '"' || memcmp(file->bytes + start, key, length) != 0) {
            continue;
        }
        size_t next = start + length;
        while (next + 1 < end && isspace(file->bytes[next])) {
            next++;
        }
        if (file->bytes[next] == ':') {
            file->bytes[start + 1] = '_';
        }
    }
}

/* Assimp joins a glTF buffer's URI to the folder, and leaves its %20 and the like as they are. */
static ink_status read_file(const model_import *import, const char *path, model_file *file,
                            ink_error *error) {
    if (import->plain_obj.bytes != NULL && strcmp(path, import->path) == 0) {
        *file = import->plain_obj;
        return INK_OK;
    }
    size_t folder = folder_length(import->path);
    char side_path[PATH_MAX];
    if (strcmp(path, import->path) != 0 && strncmp(path, import->path, folder) == 0) {
        ink_model_side_path(import, path + folder, side_path);
        path = side_path;
    }
    ink_status status = ink_model_file_read(path, file, error);
    if (status == INK_OK && import->document != NULL && strcmp(path, import->path) == 0) {
        hide_key(file, "\"skin\"");
        hide_key(file, "\"animations\"");
        hide_key(file, "\"targets\"");
        hide_key(file, "\"extras\"");
    }
    if (status == INK_OK && ink_model_is_text(path)) {
        trim_line_starts(file);
    }
    return status;
}

static struct aiFile *stream_open(struct aiFileIO *interface, const char *path, const char *mode) {
    (void)mode;
    file_system *files = (file_system *)interface;
    stream *source = calloc(1, sizeof *source);
    if (source == NULL) {
        files->import->short_of_memory = true;
        return NULL;
    }
    ink_error fault = {0};
    bool found = read_file(files->import, path, &source->file, &fault) == INK_OK;
    files->import->short_of_memory |= fault.status == INK_ERROR_MEMORY;
    if (ink_model_has_extension(path, ".mtl") &&
        (found || files->missing_materials.status == INK_OK)) {
        files->missing_materials = fault;
    }
    if (!found) {
        free(source);
        return NULL;
    }
    source->interface = (struct aiFile){.ReadProc = stream_read,
                                        .TellProc = stream_tell,
                                        .FileSizeProc = stream_size,
                                        .SeekProc = stream_seek};
    return &source->interface;
}

static void stream_close(struct aiFileIO *interface, struct aiFile *file) {
    uint8_t *bytes = ((stream *)file)->file.bytes;
    if (bytes != ((file_system *)interface)->import->plain_obj.bytes) {
        free(bytes);
    }
    free(file);
}

/* Assimp would not name a truncated buffer file, and would leave it open. */
static bool buffers_are_whole(const model_import *import) {
    size_t index = 0;
    const json_t *buffer = NULL;
    json_array_foreach(json_object_get(import->document, "buffers"), index, buffer) {
        const char *uri = json_string_value(json_object_get(buffer, "uri"));
        char path[PATH_MAX];
        ink_model_side_path(import, uri != NULL ? uri : "", path);
        struct stat facts;
        json_int_t length = ink_model_gltf_integer(buffer, "byteLength");
        if (stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size < length) {
            ink_model_fail(import->error, path,
                           "the file is truncated: it has %lld of its %lld bytes",
                           (long long)facts.st_size, (long long)length);
            return false;
        }
    }
    return true;
}

/* One of Assimp's glTF messages gives the symptom and not the cause. */
static const char *explain(const model_import *import, const char *cause) {
    return import->document != NULL && strstr(cause, "has no faces") != NULL
               ? "a mesh's indices are too few, or out of range"
               : "the model cannot be read";
}

const struct aiScene *ink_model_import_scene(model_import *import) {
    if (!buffers_are_whole(import)) {
        return NULL;
    }
    file_system files = {.interface = {.OpenProc = stream_open, .CloseProc = stream_close},
                         .import = import};
    /* glTF has checks of its own. */
    const unsigned steps =
        aiProcess_FlipUVs | (import->document == NULL ? aiProcess_ValidateDataStructure : 0);
    const struct aiScene *scene = aiImportFileEx(import->path, steps, &files.interface);
    if (scene == NULL) {
        const char *cause = aiGetErrorString();
        ink_model_fail(import->error, import->path, "%s: %s", explain(import, cause), cause);
    } else if (files.missing_materials.status != INK_OK) {
        ink_model_import_warn(import, "materials are left out: %s",
                              files.missing_materials.message);
    }
    return scene;
}
