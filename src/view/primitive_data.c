/* Keeps the marks nearest each surface's centre, and packs them. */
#include "view/primitive_data.h"

#include "inkfield/layer.h"

typedef struct mark {
    ink_vector center; /* in the berth */
    double radius;
    float intensity;
    int layer;
} mark;

typedef struct mark_list {
    ink_key key;
    uint32_t count;
    mark marks[INK_MAX_MARKS + 1]; /* oldest first */
} mark_list;

void ink_primitive_data_reset(ink_primitive_data *data, ink_memory *memory,
                              const ink_primitive_data_desc *desc) {
    ink_table_free(&data->lists, memory);
    *data = (ink_primitive_data){desc ? *desc : (ink_primitive_data_desc){0}, INK_TABLE(mark_list)};
}

bool ink_primitive_data_reserve(ink_primitive_data *data, ink_memory *memory, size_t surfaces) {
    return data->desc.marks == 0 || ink_table_reserve(&data->lists, memory, surfaces);
}

static void remove_mark(mark_list *list, uint32_t index) {
    memmove(&list->marks[index], &list->marks[index + 1], (--list->count - index) * sizeof(mark));
}

static void add_mark(ink_primitive_data *data, const ink_body *body, mark fresh) {
    mark_list *list = ink_table_insert(&data->lists, ink_key_of_number(body->key));
    list->marks[list->count++] = fresh;
    const ink_vector center = ink_bounds_center(&body->geometry.bounds);
    uint32_t farthest = 0;
    for (uint32_t index = 1; index < list->count; index++) {
        if (ink_length(ink_subtract(list->marks[index].center, center)) >
            ink_length(ink_subtract(list->marks[farthest].center, center))) {
            farthest = index;
        }
    }
    if (list->count > data->desc.marks) {
        remove_mark(list, farthest);
    }
}

/* Edits the marks whose centres lie within `radius` of the box, and in the slant if there is one.
 */
static void edit_marks(mark_list *list, const ink_bounds *box, double radius,
                       const ink_slant *slant, const ink_repainting *edit) {
    const float faintest = 0.5F / UINT8_MAX;
    for (uint32_t index = list ? list->count : 0; index-- > 0;) {
        mark *own = &list->marks[index];
        if (ink_bounds_distance_squared(box, own->center) > radius * radius ||
            (slant && !ink_slant_holds(slant, own->center)) ||
            (edit->from != INK_ALL_LAYERS && edit->from != own->layer)) {
            continue;
        }
        own->layer = edit->to != INK_NONE ? edit->to : own->layer;
        own->intensity -= edit->amount;
        if (own->intensity < faintest) {
            remove_mark(list, index);
        }
    }
}

void ink_primitive_data_splat(ink_primitive_data *data, const ink_body *body,
                              const ink_splat *splat) {
    if (data->desc.marks == 0 || !body) {
        return;
    }
    const ink_affine warp = ink_splat_warp(splat);
    const mark fresh = {ink_along(ink_splat_center(splat), ink_splat_sweep(splat), 0.5),
                        ink_splat_radius(splat) / cbrt(fabs(ink_affine_determinant(&warp))),
                        (float)splat->intensity / UINT8_MAX, splat->layer};
    const ink_bounds center = ink_bounds_at(fresh.center);
    if (splat->blend == INK_BLEND_ERASE) {
        edit_marks(ink_table_find(&data->lists, ink_key_of_number(body->key)), &center,
                   fresh.radius, NULL,
                   &(ink_repainting){false, splat->layer, INK_NONE, fresh.intensity});
    } else {
        add_mark(data, body, fresh);
    }
}

void ink_primitive_data_repaint(ink_primitive_data *data, const ink_surfaces *surfaces,
                                const ink_selection *selection, const ink_repainting *edit) {
    const ink_repainting clearing = {false, INK_ALL_LAYERS, INK_NONE, 1};
    if (data->desc.marks == 0) {
        return;
    }
    size_t cursor = 0;
    if (!edit->fills && ink_selection_is_all(selection)) {
        for (mark_list *list; (list = ink_table_next(&data->lists, &cursor));) {
            const ink_keyed_slot *found = ink_table_find(&surfaces->keys, list->key);
            if (!found || !ink_selection_spares(selection, &surfaces->bodies.items[found->slot])) {
                edit_marks(list, &selection->box, 0, NULL, edit);
            }
        }
        return;
    }
    for (ink_selection part; ink_selection_next(selection, surfaces, &cursor, &part);) {
        const ink_body *body = part.berthed;
        if (!body || (edit->fills && !(body->layer_mask >> edit->to & 1))) {
            continue;
        }
        const ink_slant slant = part.to_world ? ink_selection_slant(&part) : (ink_slant){0};
        edit_marks(ink_table_find(&data->lists, ink_key_of_number(body->key)), &part.box,
                   part.boxed ? 0 : INFINITY, part.to_world ? &slant : NULL,
                   edit->fills ? &clearing : edit);
        const ink_bounds box = ink_bounds_meet(part.box, ink_bounds_grow(body->geometry.bounds, 1));
        if (edit->fills) {
            add_mark(data, body,
                     (mark){ink_bounds_center(&box), ink_length(ink_subtract(box.max, box.min)) / 2,
                            1, edit->to});
        }
    }
}

void ink_primitive_data_forget(ink_primitive_data *data, uint64_t key) {
    ink_table_discard(&data->lists, ink_key_of_number(key));
}

static bool lies_in(void *berth, const void *entry) {
    const mark_list *list = entry;
    return list->count > 0 && ink_bounds_distance_squared(berth, list->marks[0].center) == 0;
}

void ink_primitive_data_forget_berth(ink_primitive_data *data, ink_bounds berth) {
    ink_table_remove_if(&data->lists, lies_in, &berth);
}

void ink_primitive_data_forget_all(ink_primitive_data *data, ink_memory *memory) {
    ink_table_free(&data->lists, memory);
}

void ink_primitive_data_write(const ink_primitive_data *data, const ink_body *body, float *floats) {
    const float strongest = 0.9999F;
    const mark_list *list = ink_table_find(&data->lists, ink_key_of_number(body->key));
    floats += data->desc.base_slot;
    memset(floats, 0, sizeof(float[INK_MARK_FLOATS]) * data->desc.marks);
    for (uint32_t index = 0; list && body->berth && index < list->count; index++) {
        const mark *own = &list->marks[index];
        const ink_vec3 center = ink_berth_to_rest(body->berth, own->center);
        const float packed[INK_MARK_FLOATS] = {
            (float)center.x, (float)center.y, (float)center.z,
            (float)(own->radius * body->berth->form->to_rest.rows[0].at[0]),
            (float)own->layer + fminf(own->intensity, strongest)};
        memcpy(floats + (size_t)index * INK_MARK_FLOATS, packed, sizeof packed);
    }
}
