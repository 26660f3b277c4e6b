/* Allocation through the host's allocator, counted against the world's cap. */
#ifndef INK_BASE_MEMORY_H
#define INK_BASE_MEMORY_H

#include <stdbool.h>

#include "inkfield/world.h"

/* An account. A child counts what one part uses, and passes each request on to its parent. */
typedef struct ink_memory {
    struct ink_memory *parent;
    ink_allocate_function allocate;
    ink_release_function release;
    void *user;
    uint64_t cap;
    uint64_t used;
    bool emptying; /* an edit that removes paint may use the part of the cap that others may not */
} ink_memory;

ink_memory ink_memory_root(const ink_world_desc *desc);

/* An account that grants nothing, for arrays that lie in borrowed room. Releasing does nothing. */
ink_memory ink_memory_none(void);

/* NULL if the cap or the allocator refuses. */
void *ink_allocate(ink_memory *memory, size_t size);
void *ink_allocate_zeroed(ink_memory *memory, size_t count, size_t size);
void ink_release(ink_memory *memory, void *block, size_t size);

/* Blocks of whole, aligned cache lines. */
enum { INK_LINE = 64 };
uint8_t *ink_allocate_lines(ink_memory *memory, size_t lines);
void ink_release_lines(ink_memory *memory, uint8_t *block, size_t lines);

char *ink_copy_text(ink_memory *memory, const char *text);
void ink_release_text(ink_memory *memory, char *text);

#endif
