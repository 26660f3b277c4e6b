/* Grows buffers by half at least, within the driver's limit. */
#include "placer/buffer.h"

#include <stdlib.h>
#include <string.h>

ink_status ink_gl_buffer_reserve(ink_gl_buffer *buffer, size_t size, size_t kept, const char *what,
                                 ink_error *error) {
    enum { LEAST_SIZE = 256 };
    if (buffer->name != 0 && size <= buffer->size) {
        return INK_OK;
    }
    GLint64 limit = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &limit);
    if (size > (uint64_t)limit) {
        return INK_GL_FAIL(error, INK_ERROR_LIMIT,
                           "%s need a buffer of %zu bytes, and this driver allows %lld", what, size,
                           (long long)limit);
    }
    size_t roomy = (buffer->size / LEAST_SIZE * 3 / 2 + 1) * LEAST_SIZE;
    roomy = roomy < (uint64_t)limit ? roomy : (size_t)limit;
    ink_gl_buffer larger = {0, size < roomy ? roomy : size};
    GLint64 granted = 0;
    glGenBuffers(1, &larger.name);
    glBindBuffer(GL_COPY_WRITE_BUFFER, larger.name);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)larger.size, NULL, GL_DYNAMIC_COPY);
    glGetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &granted);
    if ((uint64_t)granted != larger.size) {
        ink_gl_buffer_free(&larger);
        return INK_GL_FAIL(error, INK_ERROR_MEMORY, "the GPU has no memory for %s", what);
    }
    if (kept > 0) {
        glBindBuffer(GL_COPY_READ_BUFFER, buffer->name);
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)kept);
        /* NVIDIA's driver may let the next write overtake a copy into a new buffer. */
        glFinish();
    }
    ink_gl_buffer_free(buffer);
    *buffer = larger;
    return INK_OK;
}

void ink_gl_buffer_write(const ink_gl_buffer *buffer, size_t offset, const void *bytes,
                         size_t size) {
    if (size > 0) {
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
        glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, bytes);
    }
}

void ink_gl_buffer_clear(const ink_gl_buffer *buffer) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    glClearBufferData(GL_COPY_WRITE_BUFFER, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
}

void ink_gl_buffer_free(ink_gl_buffer *buffer) {
    if (buffer->name != 0) {
        glDeleteBuffers(1, &buffer->name);
    }
    *buffer = (ink_gl_buffer){0};
}

bool ink_gl_array_reserve(void *items, size_t *capacity, size_t item_size, size_t total) {
    if (total <= *capacity) {
        return true;
    }
    char *larger = NULL;
    memcpy(&larger, items, sizeof larger);
    larger = realloc(larger, 2 * total * item_size);
    if (larger == NULL) {
        return false;
    }
    memset(larger + *capacity * item_size, 0, (2 * total - *capacity) * item_size);
    memcpy(items, &larger, sizeof larger);
    *capacity = 2 * total;
    return true;
}
