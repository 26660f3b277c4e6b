/* Counts allocations and passes them to the host. */
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { HELD_BACK_SHARE = 8 };

static void *allocate_from_libc(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void release_to_libc(void *user, void *block, size_t size) {
    (void)user;
    (void)size;
    free(block);
}

ink_memory ink_memory_root(const ink_world_desc *desc) {
    return (ink_memory){
        .allocate = desc->allocate ? desc->allocate : allocate_from_libc,
        .release = desc->release ? desc->release : release_to_libc,
        .user = desc->allocator_user,
        .cap = desc->memory_cap ? desc->memory_cap : UINT64_MAX,
    };
}

static void *refuse(void *user, size_t size) {
    (void)user;
    (void)size;
    return NULL;
}

static void keep(void *user, void *block, size_t size) {
    (void)user;
    (void)block;
    (void)size;
}

ink_memory ink_memory_none(void) {
    return (ink_memory){.allocate = refuse, .release = keep};
}

static ink_memory *root_of(ink_memory *memory) {
    while (memory->parent) {
        memory = memory->parent;
    }
    return memory;
}

void *ink_allocate(ink_memory *memory, size_t size) {
    const ink_memory *root = root_of(memory);
    const uint64_t cap = root->emptying ? root->cap : root->cap - root->cap / HELD_BACK_SHARE;
    if (root->used > cap || size > cap - root->used) {
        return NULL;
    }
    void *block = root->allocate(root->user, size ? size : 1);
    for (; block && memory; memory = memory->parent) {
        memory->used += size;
    }
    return block;
}

void *ink_allocate_zeroed(ink_memory *memory, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / size) {
        return NULL;
    }
    void *block = ink_allocate(memory, count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void ink_release(ink_memory *memory, void *block, size_t size) {
    if (!block) {
        return;
    }
    const ink_memory *root = root_of(memory);
    for (; memory; memory = memory->parent) {
        memory->used -= size;
    }
    root->release(root->user, block, size ? size : 1);
}

/* The byte before an aligned block says how far back the host's block starts. */
uint8_t *ink_allocate_lines(ink_memory *memory, size_t lines) {
    uint8_t *block = ink_allocate(memory, (lines + 1) * INK_LINE);
    if (!block) {
        return NULL;
    }
    const size_t padding = INK_LINE - (uintptr_t)block % INK_LINE;
    block[padding - 1] = (uint8_t)padding;
    return block + padding;
}

void ink_release_lines(ink_memory *memory, uint8_t *block, size_t lines) {
    if (block) {
        ink_release(memory, block - block[-1], (lines + 1) * INK_LINE);
    }
}

char *ink_copy_text(ink_memory *memory, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = ink_allocate(memory, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void ink_release_text(ink_memory *memory, char *text) {
    if (text) {
        ink_release(memory, text, strlen(text) + 1);
    }
}
