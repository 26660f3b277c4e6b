/* Fills in the errors that drawing can meet. */
#ifndef APP_RENDER_FAILURE_H
#define APP_RENDER_FAILURE_H

#include <inkfield/base.h>

/* Returns `status`. `error` may be NULL. */
ink_status render_fail(ink_error *error, ink_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline ink_status render_out_of_memory(ink_error *error) {
    render_fail(error, INK_ERROR_MEMORY, "out of memory for drawing");
    return INK_ERROR_MEMORY;
}

#endif
