/* Matches tags without regard to ASCII case or to the locale. */
#include "surface/tags.h"

#include <string.h>

bool ink_tags_copy(ink_tags *tags, ink_memory *memory, ink_names names) {
    *tags = (ink_tags){0};
    for (uint32_t index = 0; index < names.count; index++) {
        const size_t size = strlen(names.names[index]) + 1;
        if (!INK_RESERVE(memory, tags, size)) {
            INK_FREE(memory, tags);
            return false;
        }
        memcpy(tags->items + tags->count, names.names[index], size);
        tags->count += size;
    }
    return true;
}

static int folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool matches(const char *tag, const char *wanted) {
    for (; *wanted; tag++, wanted++) {
        if (folded(*tag) != folded(*wanted)) {
            return false;
        }
    }
    return *tag == '\0' || *tag == '.';
}

bool ink_tags_have(const ink_tags *tags, const char *wanted) {
    for (size_t start = 0; start < tags->count; start += strlen(tags->items + start) + 1) {
        if (matches(tags->items + start, wanted)) {
            return true;
        }
    }
    return false;
}

bool ink_tags_have_any(const ink_tags *tags, const ink_tags *wanted) {
    for (size_t start = 0; start < wanted->count; start += strlen(wanted->items + start) + 1) {
        if (ink_tags_have(tags, wanted->items + start)) {
            return true;
        }
    }
    return false;
}
