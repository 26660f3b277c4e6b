/* What every call needs: checks of its arguments, and memory that lasts as long as it does. */
#include "call.h"

#include <stdlib.h>
#include <string.h>

ink_status gd_answer(gd_call *call, gd_value result) {
    gd_free(call->result);
    call->result = result;
    return INK_OK;
}

void *gd_borrow(gd_call *call, size_t count, size_t size) {
    void **block = calloc(1, sizeof(max_align_t) + count * size);
    if (!block) {
        return NULL;
    }
    *block = call->scratch;
    call->scratch = block;
    return (char *)block + sizeof(max_align_t);
}

const char *gd_borrow_text(gd_call *call, const gd_value *value) {
    char *text = gd_to_text(value);
    char *copy = text ? gd_borrow(call, strlen(text) + 1, 1) : NULL;
    if (copy) {
        memcpy(copy, text, strlen(text) + 1);
    }
    free(text);
    return copy;
}

static const char *type_name(gd_call *call, GDExtensionVariantType type) {
    gd_handle string;
    godot.variant_get_type_name(type, &string);
    const gd_value value = gd_wrap(GD_TYPE(STRING), &string);
    const char *name = gd_borrow_text(call, &value);
    gd_free(value);
    gd_release(GD_TYPE(STRING), string);
    return name ? name : "another type";
}

ink_status gd_check_type(gd_call *call, const gd_value *value, char letter, const char *what) {
    static const GDExtensionVariantType types[] = {
        ['b'] = GD_TYPE(BOOL),   ['i'] = GD_TYPE(INT),       ['f'] = GD_TYPE(FLOAT),
        ['s'] = GD_TYPE(STRING), ['v'] = GD_TYPE(VECTOR3),   ['t'] = GD_TYPE(TRANSFORM3D),
        ['x'] = GD_TYPE(AABB),   ['n'] = GD_TYPE(VECTOR4I),  ['B'] = GD_TYPE(PACKED_BYTE_ARRAY),
        ['a'] = GD_TYPE(ARRAY),  ['d'] = GD_TYPE(DICTIONARY)};
    const GDExtensionVariantType given = gd_type(value);
    if (letter == '*' || given == types[(int)letter] || (letter == 'f' && given == GD_TYPE(INT)) ||
        (letter == 's' && given == GD_TYPE(STRING_NAME))) {
        return INK_OK;
    }
    return GD_FAIL(call, INK_ERROR_ARGUMENT, "%s must be of type %s, and not %s", what,
                   type_name(call, types[(int)letter]), type_name(call, given));
}

ink_status gd_read_layer(gd_call *call, const gd_value *value, int32_t *layer) {
    if (gd_type(value) == GD_TYPE(INT)) {
        const int64_t number = gd_to_int(value);
        *layer = (int32_t)number;
        return number >= 0 && number < ink_layer_count(call->world)
                   ? INK_OK
                   : GD_FAIL(call, INK_ERROR_UNKNOWN, "there is no layer %lld", (long long)number);
    }
    GD_TRY(gd_check_type(call, value, 's', "a layer that is no number"));
    const char *name = gd_borrow_text(call, value);
    if (!name) {
        return GD_FAIL_MEMORY(call);
    }
    *layer = *name ? ink_layer_find(call->world, name) : INK_ALL_LAYERS;
    return *layer != INK_NONE
               ? INK_OK
               : GD_FAIL(call, INK_ERROR_UNKNOWN, "there is no layer \"%.80s\"", name);
}
