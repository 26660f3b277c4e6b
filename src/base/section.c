/* Fills and checks structs by the field table. */
#include "base/desc.h"
#include "base/fields.h"

#include "inkfield/graph.h"

#include <math.h>
#include <stdbool.h>

/* How many numbers a field holds. */
static int number_count(const ink_field *field) {
    switch (field->type) {
    case INK_FIELD_COLOR:
        return 3;
    case INK_FIELD_RANGE:
    case INK_FIELD_BOUNDS:
        return 2;
    case INK_FIELD_NAME:
    case INK_FIELD_NAMES:
    case INK_FIELD_BITS:
    case INK_FIELD_CURVE:
        return 0;
    default:
        return 1;
    }
}

static double get_number(const ink_field *field, const void *desc, int index) {
    const void *place = (const char *)desc + field->offset;
    switch (field->type) {
    case INK_FIELD_INT32:
    case INK_FIELD_CHOICE:
    case INK_FIELD_IMAGE:
    case INK_FIELD_FLAG:
        return *(const int32_t *)place;
    case INK_FIELD_UINT32:
        return *(const uint32_t *)place;
    case INK_FIELD_UINT64:
        return (double)*(const uint64_t *)place;
    case INK_FIELD_DOUBLE:
        return *(const double *)place;
    default:
        return ((const float *)place)[index];
    }
}

static void set_initial(const ink_field *field, void *desc, int index) {
    void *place = (char *)desc + field->offset;
    switch (field->type) {
    case INK_FIELD_INT32:
    case INK_FIELD_CHOICE:
    case INK_FIELD_IMAGE:
    case INK_FIELD_FLAG:
        *(int32_t *)place = (int32_t)field->initial;
        break;
    case INK_FIELD_UINT32:
        *(uint32_t *)place = (uint32_t)field->initial;
        break;
    case INK_FIELD_UINT64:
        *(uint64_t *)place = (uint64_t)field->initial;
        break;
    case INK_FIELD_DOUBLE:
        *(double *)place = field->initial;
        break;
    case INK_FIELD_BOUNDS:
        ((float *)place)[index] = (float)(index == 0 ? field->min : field->max);
        break;
    default:
        ((float *)place)[index] = (float)field->initial;
    }
}

void ink_section_init(int32_t section, void *desc, size_t size) {
    const ink_section *found = ink_section_get(section);
    const uint32_t stated = (uint32_t)size;
    if (!desc || size < sizeof stated) {
        return;
    }
    ink_desc_init(desc, size, &stated, sizeof stated);
    for (const ink_field *field = found->fields; field < found->fields + found->field_count;
         field++) {
        for (int index = 0; field->offset < size && index < number_count(field); index++) {
            set_initial(field, desc, index);
        }
    }
}

static ink_status check_number(const ink_field *field, double value, ink_error *error) {
    /* A float that was written as the limit may have been rounded to just past it. */
    const bool narrow = field->type == INK_FIELD_FLOAT || number_count(field) == 2;
    const double least = narrow ? (float)field->min : field->min;
    const double most = narrow ? (float)field->max : field->max;
    if (value == field->initial || (value >= least && value <= most)) {
        return INK_OK;
    }
    return INK_FAIL(error, INK_ERROR_ARGUMENT, "%s must be from %.10g to %.10g, not %.7g",
                    field->name, field->min, field->max, value);
}

static ink_status check_curve(const ink_field *field, ink_curve curve, ink_error *error) {
    if (curve.count > INK_MAX_CURVE_POINTS) {
        return INK_FAIL(error, INK_ERROR_LIMIT, "%s can have at most %d points", field->name,
                        INK_MAX_CURVE_POINTS);
    }
    for (size_t index = 0; index < curve.count; index++) {
        INK_REQUIRE(curve.points, error);
        const float *point = &curve.points[2 * index];
        if (!isfinite(point[0]) || (index > 0 && point[0] <= point[-2])) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT, "%s must have finite inputs that ascend",
                            field->name);
        }
        INK_TRY(check_number(field, point[1], error));
    }
    return INK_OK;
}

ink_status ink_field_check(const ink_field *field, const void *desc, ink_error *error) {
    INK_REQUIRE(field, error);
    INK_REQUIRE(desc, error);
    const void *place = (const char *)desc + field->offset;
    if (field->type == INK_FIELD_CURVE) {
        return check_curve(field, *(const ink_curve *)place, error);
    }
    if (field->type == INK_FIELD_NAMES) {
        return ink_names_check(*(const ink_names *)place, field->name, error);
    }
    if (field->type == INK_FIELD_NAME && *(const char *const *)place) {
        return ink_name_check(*(const char *const *)place, field->name, error);
    }
    for (int index = 0; index < number_count(field); index++) {
        INK_TRY(check_number(field, get_number(field, desc, index), error));
    }
    if (number_count(field) == 2 && get_number(field, desc, 0) > get_number(field, desc, 1)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "%s must give its least value first",
                        field->name);
    }
    return INK_OK;
}

ink_status ink_section_read(int32_t section, void *copy, const void *descs, size_t index,
                            ink_error *error) {
    const ink_section *found = ink_section_get(section);
    ink_section_init(section, copy, found->size);
    INK_TRY(ink_desc_read(copy, found->size, found->size, descs, index, found->type, error));
    for (size_t field = 0; field < found->field_count; field++) {
        INK_TRY(ink_field_check(&found->fields[field], copy, error));
    }
    return INK_OK;
}
