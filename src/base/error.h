/* Reporting why a call failed. */
#ifndef INK_BASE_ERROR_H
#define INK_BASE_ERROR_H

#include "inkfield/base.h"

/* Writes to `error`, which may be NULL. */
void ink_describe(ink_error *error, ink_status status, const char *format, ...);

/* Puts "context: " before the message of a failure that has been described. */
void ink_describe_context(ink_error *error, const char *format, ...);

/* Describes a failure, and is its status. */
#define INK_FAIL(error, status, ...) (ink_describe(error, status, __VA_ARGS__), (status))
#define INK_FAIL_MEMORY(error)                                                                     \
    INK_FAIL(error, INK_ERROR_MEMORY, "out of memory: the allocator or the memory cap refused")

/* Returns from the calling function if `call` fails. */
#define INK_TRY(call)                                                                              \
    do {                                                                                           \
        const ink_status tried = (call);                                                           \
        if (tried != INK_OK) {                                                                     \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

#define INK_REQUIRE(pointer, error)                                                                \
    do {                                                                                           \
        if ((pointer) == NULL) {                                                                   \
            return INK_FAIL(error, INK_ERROR_ARGUMENT, "%s is NULL", #pointer);                    \
        }                                                                                          \
    } while (0)

#endif
