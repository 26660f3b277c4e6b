/* Writes failure messages. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void ink_describe(ink_error *error, ink_status status, const char *format, ...) {
    if (!error) {
        return;
    }
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void ink_describe_context(ink_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    const ink_error cause = *error;
    char context[INK_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    ink_describe(error, cause.status, "%s: %s", context, cause.message);
}
