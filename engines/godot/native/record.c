/* Structs to and from dictionaries, by tables of their members. */
#include "call.h"

#include <string.h>

static ink_status read_names(gd_call *call, const gd_value *array, ink_names *names) {
    const uint32_t count = gd_count(array);
    const char **texts = gd_borrow(call, count, sizeof *texts);
    bool roomy = texts != NULL;
    for (uint32_t index = 0; roomy && index < count; index++) {
        texts[index] = gd_borrow_text(call, gd_item(array, index));
        roomy = texts[index] != NULL;
    }
    *names = (ink_names){texts, count};
    return roomy ? INK_OK : GD_FAIL_MEMORY(call);
}

static ink_status read_whole(gd_call *call, const gd_member *member, int64_t number, void *target) {
    const bool fits = member->kind == GD_UINT32 ? number >= 0 && number <= UINT32_MAX
                                                : number >= INT32_MIN && number <= INT32_MAX;
    *(uint32_t *)target = (uint32_t)number;
    return fits ? INK_OK : GD_FAIL(call, INK_ERROR_ARGUMENT, "%s is out of range", member->name);
}

static ink_status read_member(gd_call *call, const gd_member *member, const gd_value *value,
                              void *target) {
    static const char letters[] = {
        [GD_FLAG] = 'b',  [GD_INT32] = 'i',  [GD_UINT32] = 'i', [GD_UINT64] = 'i',
        [GD_FLOAT] = 'f', [GD_DOUBLE] = 'f', [GD_VECTOR] = 'v', [GD_NAME] = 's',
        [GD_NAMES] = 'a', [GD_LAYER] = '*',  [GD_OTHER] = '*'};
    GD_TRY(gd_check_type(call, value, letters[member->kind], member->name));
    switch (member->kind) {
    case GD_FLAG:
    case GD_INT32:
    case GD_UINT32:
        return read_whole(call, member, gd_to_int(value), target);
    case GD_UINT64:
        *(uint64_t *)target = (uint64_t)gd_to_int(value);
        return INK_OK;
    case GD_FLOAT:
        *(float *)target = (float)gd_to_float(value);
        return INK_OK;
    case GD_DOUBLE:
        *(double *)target = gd_to_float(value);
        return INK_OK;
    case GD_VECTOR:
        *(ink_vec3 *)target = gd_to_vector(value);
        return INK_OK;
    case GD_NAME:
        *(const char **)target = gd_borrow_text(call, value);
        return *(const char **)target ? INK_OK : GD_FAIL_MEMORY(call);
    case GD_NAMES:
        return read_names(call, value, target);
    case GD_LAYER:
        return gd_read_layer(call, value, target);
    default:
        return INK_OK;
    }
}

static ink_status read_pair(gd_call *call, const gd_value *key, const gd_value *value,
                            const gd_member *members, void *desc) {
    const char *name = gd_borrow_text(call, key);
    if (!name) {
        return GD_FAIL_MEMORY(call);
    }
    for (const gd_member *member = members; member->name; member++) {
        if (strcmp(member->name, name) == 0) {
            return read_member(call, member, value, (char *)desc + member->offset);
        }
    }
    return GD_FAIL(call, INK_ERROR_ARGUMENT, "there is no option \"%.80s\"", name);
}

ink_status gd_read(gd_call *call, const gd_value *dictionary, const gd_member *members,
                   void *desc) {
    const gd_value keys = gd_invoke(dictionary, "keys", NULL);
    const gd_value values = gd_invoke(dictionary, "values", NULL);
    const uint32_t count = gd_count(&keys);
    ink_status status = INK_OK;
    for (uint32_t index = 0; status == INK_OK && index < count; index++) {
        status = read_pair(call, gd_item(&keys, index), gd_item(&values, index), members, desc);
    }
    gd_free(keys);
    gd_free(values);
    return status;
}

static gd_value value_of(gd_kind kind, const void *source) {
    switch (kind) {
    case GD_FLAG:
        return gd_bool(*(const int32_t *)source != 0);
    case GD_INT32:
        return gd_int(*(const int32_t *)source);
    case GD_UINT32:
        return gd_int(*(const uint32_t *)source);
    case GD_UINT64:
        return gd_int(*(const int64_t *)source);
    case GD_FLOAT:
        return gd_float(*(const float *)source);
    case GD_DOUBLE:
        return gd_float(*(const double *)source);
    case GD_VECTOR:
        return gd_vector(*(const ink_vec3 *)source);
    case GD_FLOATS3:
        return gd_wrap(GD_TYPE(VECTOR3), source);
    case GD_FLOATS4:
        return gd_wrap(GD_TYPE(VECTOR4), source);
    case GD_INTS4:
    case GD_ID:
        return gd_wrap(GD_TYPE(VECTOR4I), source);
    default:
        return gd_text(source);
    }
}

gd_value gd_record(const gd_member *members, const void *source) {
    gd_value record = gd_empty(GD_TYPE(DICTIONARY));
    for (const gd_member *member = members; member->name; member++) {
        gd_put(&record, member->name,
               value_of(member->kind, (const char *)source + member->offset));
    }
    return record;
}
