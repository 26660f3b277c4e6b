/* Lists of dotted tags. */
#ifndef INK_SURFACE_TAGS_H
#define INK_SURFACE_TAGS_H

#include "base/array.h"

/* One after another, each ending in a zero byte. */
typedef INK_ARRAY(char) ink_tags;

bool ink_tags_copy(ink_tags *tags, ink_memory *memory, ink_names names);

/* True if one of the tags is `wanted`, or lies below it. */
bool ink_tags_have(const ink_tags *tags, const char *wanted);
bool ink_tags_have_any(const ink_tags *tags, const ink_tags *wanted);

#endif
