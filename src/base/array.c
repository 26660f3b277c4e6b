/* Grows and sorts arrays. */
#include "base/array.h"

#include <string.h>

bool ink_array_grow(ink_memory *memory, void *items, size_t *capacity, size_t needed, size_t size) {
    const size_t ample = *capacity + *capacity / 2 + 4;
    const size_t grown = needed > ample ? needed : ample;
    void *block = grown <= SIZE_MAX / size ? ink_allocate(memory, grown * size) : NULL;
    if (!block) {
        return false;
    }
    void *old = NULL;
    memcpy(&old, items, sizeof old);
    if (old) {
        memcpy(block, old, *capacity * size);
        ink_release(memory, old, *capacity * size);
    }
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}

/* Shell sort, because qsort may allocate behind the host's back. */
void ink_sort(void *items, size_t count, size_t size, ink_precedes precedes) {
    uint8_t *bytes = items;
    uint64_t held[INK_MAX_SORTED_SIZE / sizeof(uint64_t)];
    size_t gap = 1;
    while (gap < count / 3) {
        gap = 3 * gap + 1;
    }
    for (; gap > 0; gap /= 3) {
        for (size_t index = gap; index < count; index++) {
            memcpy(held, bytes + index * size, size);
            size_t place = index;
            for (; place >= gap && precedes(held, bytes + (place - gap) * size); place -= gap) {
                memcpy(bytes + place * size, bytes + (place - gap) * size, size);
            }
            memcpy(bytes + place * size, held, size);
        }
    }
}

bool ink_number_precedes(const void *first, const void *second) {
    return *(const uint64_t *)first < *(const uint64_t *)second;
}
