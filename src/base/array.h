/* Growable arrays. Room is reserved first, so that the change itself cannot fail. */
#ifndef INK_BASE_ARRAY_H
#define INK_BASE_ARRAY_H

#include "base/memory.h"

#define INK_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* `items` is the address of the array's pointer. */
bool ink_array_grow(ink_memory *memory, void *items, size_t *capacity, size_t needed, size_t size);

/* Makes room for `extra` more items. False if memory ran out. */
#define INK_RESERVE(memory, array, extra)                                                          \
    ((array)->count + (extra) <= (array)->capacity ||                                              \
     ink_array_grow(memory, &(array)->items, &(array)->capacity, (array)->count + (extra),         \
                    sizeof((array)->items[0])))

#define INK_FREE(memory, array)                                                                    \
    do {                                                                                           \
        ink_release(memory, (array)->items, (array)->capacity * sizeof((array)->items[0]));        \
        (array)->items = NULL;                                                                     \
        (array)->count = 0;                                                                        \
        (array)->capacity = 0;                                                                     \
    } while (0)

/* Empties an array, and gives its memory back if one large job swelled it. */
enum { INK_KEPT_ARRAY_BYTES = 1 << 16 };
#define INK_RESET(memory, array)                                                                   \
    do {                                                                                           \
        (array)->count = 0;                                                                        \
        if ((array)->capacity * sizeof((array)->items[0]) > INK_KEPT_ARRAY_BYTES) {                \
            INK_FREE(memory, array);                                                               \
        }                                                                                          \
    } while (0)

enum { INK_MAX_SORTED_SIZE = 256 };
typedef bool (*ink_precedes)(const void *first, const void *second);
bool ink_number_precedes(const void *first, const void *second); /* by a leading uint64_t */
void ink_sort(void *items, size_t count, size_t size, ink_precedes precedes);

#define INK_COUNT_OF(items) (sizeof(items) / sizeof((items)[0]))

#endif
