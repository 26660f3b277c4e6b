/* What helps to write a configuration: the checklist, and the schema for editors. */
#ifndef APP_CHECK_CHECK_H
#define APP_CHECK_CHECK_H

#include <stdbool.h>
#include <stdio.h>

/* Prints every finding, in order of line, and says if none is a failure. `level` may be NULL. */
bool check_configuration(const char *path, const char *level, FILE *stream);

/* False if it could not be written. */
bool print_schema(FILE *stream);

#endif
