/* A set of numbers below a bound, for work that waits. Marking cannot fail. */
#ifndef INK_VIEW_MARKS_H
#define INK_VIEW_MARKS_H

#include <string.h>

#include "base/memory.h"

typedef struct ink_marks {
    uint8_t *marked;
    size_t bound;
    size_t count;
    size_t first; /* nothing below it is marked */
} ink_marks;

static inline bool ink_marks_init(ink_marks *marks, ink_memory *memory, size_t bound) {
    *marks = (ink_marks){ink_allocate_zeroed(memory, bound, 1), bound, 0, 0};
    return marks->marked != NULL;
}

static inline void ink_marks_free(ink_marks *marks, ink_memory *memory) {
    ink_release(memory, marks->marked, marks->bound);
}

static inline void ink_marks_add(ink_marks *marks, size_t number) {
    if (marks->count == 0 || number < marks->first) {
        marks->first = number;
    }
    marks->count += !marks->marked[number];
    marks->marked[number] = 1;
}

/* Unmarks the lowest number and returns it. The set must not be empty. */
static inline size_t ink_marks_take(ink_marks *marks) {
    uint8_t *found = memchr(marks->marked + marks->first, 1, marks->bound - marks->first);
    *found = 0;
    marks->count--;
    marks->first = (size_t)(found - marks->marked);
    return marks->first;
}

/* The same, but the lowest from `start` on if there is one. */
static inline size_t ink_marks_take_from(ink_marks *marks, size_t start) {
    uint8_t *found =
        start > marks->first ? memchr(marks->marked + start, 1, marks->bound - start) : NULL;
    if (!found) {
        return ink_marks_take(marks);
    }
    *found = 0;
    marks->count--;
    return (size_t)(found - marks->marked);
}

/* Unmarks `count` numbers from `first` if all of them are marked. */
static inline bool ink_marks_take_run(ink_marks *marks, size_t first, size_t count) {
    if (memchr(marks->marked + first, 0, count)) {
        return false;
    }
    memset(marks->marked + first, 0, count);
    marks->count -= count;
    return true;
}

#endif
