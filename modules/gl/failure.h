/* Reporting why a call of this module failed. */
#ifndef INK_GL_FAILURE_H
#define INK_GL_FAILURE_H

#include <stdio.h>

#include "inkfield/base.h"

/* Describes a failure in `error`, which may be NULL, and is its status. */
#define INK_GL_FAIL(error, failure, ...)                                                           \
    ((error) != NULL ? ((error)->status = (failure),                                               \
                        (void)snprintf((error)->message, INK_MESSAGE_SIZE, __VA_ARGS__))           \
                     : (void)0,                                                                    \
     (failure))

#endif
