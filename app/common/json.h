/* Text from users' files, as JSON. */
#ifndef APP_COMMON_JSON_H
#define APP_COMMON_JSON_H

#include <jansson.h>

/* Null for NULL. If the text is not UTF-8, all but ASCII becomes question marks. */
json_t *json_text(const char *text);

#endif
