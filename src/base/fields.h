/* The sections of the field table. */
#ifndef INK_BASE_FIELDS_H
#define INK_BASE_FIELDS_H

#include "inkfield/field.h"

typedef struct ink_section {
    const char *type;
    size_t size;
    const ink_field *fields;
    size_t field_count;
} ink_section;

/* NULL if there is no such section. */
const ink_section *ink_section_get(int32_t section);

#endif
