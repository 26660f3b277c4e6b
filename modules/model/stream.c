/* Feeds files to Assimp without their byte-order mark, which would cost an OBJ its first line. */
#include "import.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

typedef struct stream {
    struct aiFile interface; /* first, so that its address is the stream's */
    model_file file;
    size_t start;
    size_t position; /* from the start */
} stream;

static size_t stream_size(struct aiFile *file) {
    const stream *source = (const stream *)file;
    return source->file.size - source->start;
}

static size_t stream_tell(struct aiFile *file) {
    return ((const stream *)file)->position;
}

static size_t stream_read(struct aiFile *file, char *buffer, size_t size, size_t count) {
    stream *source = (stream *)file;
    size_t available = size > 0 ? (stream_size(file) - source->position) / size : 0;
    size_t taken = count < available ? count : available;
    if (taken > 0) {
        memcpy(buffer, source->file.bytes + source->start + source->position, taken * size);
    }
    source->position += taken * size;
    return taken;
}

static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    stream *source = (stream *)file;
    size_t size = stream_size(file);
    size_t base = origin == aiOrigin_CUR ? source->position : origin == aiOrigin_END ? size : 0;
    if (base + offset > size) {
        return aiReturn_FAILURE;
    }
    source->position = base + offset;
    return aiReturn_SUCCESS;
}

/* Assimp tries several spellings of a side file's path, so only the last try counts. */
typedef struct side_files {
    struct aiFileIO interface;
    ink_error missing_materials;
} side_files;

static struct aiFile *stream_open(struct aiFileIO *system, const char *path, const char *mode) {
    (void)mode;
    ink_error fault = {0};
    stream *source = calloc(1, sizeof *source);
    ink_status status =
        source != NULL ? model_file_read(path, &source->file, &fault) : INK_ERROR_MEMORY;
    ink_error *missing = &((side_files *)system)->missing_materials;
    if (model_has_extension(path, ".mtl") && (status == INK_OK || missing->status == INK_OK)) {
        *missing = fault;
    }
    if (status != INK_OK) {
        free(source);
        return NULL;
    }
    source->start = model_mark_length(source->file.bytes, source->file.size);
    source->interface = (struct aiFile){.ReadProc = stream_read,
                                        .TellProc = stream_tell,
                                        .FileSizeProc = stream_size,
                                        .SeekProc = stream_seek};
    return &source->interface;
}

static void stream_close(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    free(((stream *)file)->file.bytes);
    free(file);
}

const struct aiScene *model_import_scene(model_import *import) {
    side_files files = {.interface = {.OpenProc = stream_open, .CloseProc = stream_close}};
    const struct aiScene *scene =
        aiImportFileEx(import->path, aiProcess_Triangulate | aiProcess_FlipUVs, &files.interface);
    if (scene == NULL) {
        model_fail(import->error, import->path, "the model cannot be read: %s", aiGetErrorString());
    } else if (files.missing_materials.status != INK_OK) {
        model_import_warn(import, "materials are left out: %s", files.missing_materials.message);
    }
    return scene;
}
