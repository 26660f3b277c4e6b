/* A benchmark cannot go on after a failure, so these end the program with the cause. */
#ifndef BENCH_REQUIRE_H
#define BENCH_REQUIRE_H

#include <inkfield/base.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(bool holds, const char *cause) {
    if (!holds) {
        fprintf(stderr, "inkfield-bench: %s\n", cause);
        exit(EXIT_FAILURE);
    }
}

static inline void require_ok(ink_status status, const ink_error *error) {
    require(status == INK_OK, error->message);
}

/* A zeroed array. */
static inline void *require_array(size_t count, size_t size) {
    void *block = calloc(count > 0 ? count : 1, size);
    require(block != NULL, "out of memory");
    return block;
}

#endif
