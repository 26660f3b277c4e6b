/* A storage buffer that grows, and an array in memory that does. */
#ifndef INK_GL_PLACER_BUFFER_H
#define INK_GL_PLACER_BUFFER_H

#include <stdbool.h>

#include "private.h"

typedef struct ink_gl_buffer {
    GLuint name;
    size_t size;
} ink_gl_buffer;

/* Makes it at least this large, and keeps its first `kept` bytes. `what` names it in an error. */
ink_status ink_gl_buffer_reserve(ink_gl_buffer *buffer, size_t size, size_t kept, const char *what,
                                 ink_error *error);
void ink_gl_buffer_write(const ink_gl_buffer *buffer, size_t offset, const void *bytes,
                         size_t size);
void ink_gl_buffer_clear(const ink_gl_buffer *buffer);
void ink_gl_buffer_free(ink_gl_buffer *buffer);

#define INK_GL_ARRAY(type)                                                                         \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for so many in all. What is new is zero. */
#define INK_GL_RESERVE(array, total)                                                               \
    ink_gl_array_reserve(&(array)->items, &(array)->capacity, sizeof *(array)->items, total)
bool ink_gl_array_reserve(void *items, size_t *capacity, size_t item_size, size_t total);

#define INK_GL_FAIL_MEMORY(error) INK_GL_FAIL(error, INK_ERROR_MEMORY, "out of memory")

#endif
