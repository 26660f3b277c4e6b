/* Makes strings that Jansson accepts. */
#include "common/json.h"

#include <stdlib.h>
#include <string.h>

enum { LAST_ASCII = 127 };

json_t *json_text(const char *text) {
    if (text == NULL) {
        return json_null();
    }
    json_t *string = json_string(text);
    char *plain = string == NULL ? strdup(text) : NULL;
    if (plain != NULL) {
        for (char *letter = plain; *letter != '\0'; letter++) {
            *letter = (unsigned char)*letter > LAST_ASCII ? '?' : *letter;
        }
        string = json_string(plain);
        free(plain);
    }
    return string;
}
