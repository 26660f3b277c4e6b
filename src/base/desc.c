/* Copies structs across the API's border. */
#include "base/desc.h"

void ink_desc_init(void *desc, size_t size, const void *defaults, size_t full_size) {
    const uint32_t stated = (uint32_t)size;
    if (desc && size >= sizeof stated) {
        memset(desc, 0, size);
        ink_result_write(desc, 0, size, defaults, full_size);
        memcpy(desc, &stated, sizeof stated);
    }
}

ink_status ink_desc_read(void *copy, size_t full_size, size_t least_size, const void *descs,
                         size_t index, const char *type, ink_error *error) {
    if (!descs) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "an %s is NULL", type);
    }
    uint32_t size = 0;
    memcpy(&size, descs, sizeof size);
    if (size < least_size || size > full_size) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "an %s has a size of %u: it has not been through %s_init, or is from a "
                        "newer Inkfield",
                        type, size, type);
    }
    memcpy((char *)copy + sizeof size, (const char *)descs + index * size + sizeof size,
           size - sizeof size);
    return INK_OK;
}

ink_status ink_name_check(const char *name, const char *what, ink_error *error) {
    if (!name || !*name) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "%s is missing or empty", what);
    }
    if (strlen(name) > INK_MAX_NAME) {
        return INK_FAIL(error, INK_ERROR_LIMIT, "%s is longer than %d bytes", what, INK_MAX_NAME);
    }
    return INK_OK;
}

ink_status ink_names_check(ink_names names, const char *what, ink_error *error) {
    for (uint32_t index = 0; index < names.count; index++) {
        INK_TRY(ink_name_check(names.names ? names.names[index] : NULL, what, error));
    }
    return INK_OK;
}

ink_status ink_desc_write(void *desc, const void *value, size_t size, ink_error *error) {
    INK_REQUIRE(desc, error);
    const uint32_t stated = *(const uint32_t *)desc;
    if (stated < sizeof stated || stated > size) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "the struct has not been through its _init function");
    }
    ink_desc_init(desc, stated, value, size);
    return INK_OK;
}
