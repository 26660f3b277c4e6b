/* Adds and removes surfaces, and keeps them indexed. */
#include "surface/surfaces.h"

#include "base/angle.h"
#include "base/error.h"
#include "base/hash.h"

enum { TOLERATED_LOOSE = 8 };

/* The index is built anew before more than one in so many of its bodies are grafts. */
enum { BODIES_PER_GRAFT = 8 };

void ink_surfaces_init(ink_surfaces *surfaces, ink_memory *memory, const ink_space *space) {
    *surfaces = (ink_surfaces){.memory = memory,
                               .space = space,
                               .keys = INK_TABLE(ink_keyed_slot),
                               .forms = INK_TABLE(ink_form_entry),
                               .berths = INK_TABLE(ink_keyed_slot),
                               .groups = INK_TABLE(ink_keyed_slot)};
}

static void free_body(ink_surfaces *surfaces, ink_body *body) {
    ink_memory *memory = surfaces->memory;
    if (body->berth) {
        ink_berth_free(surfaces, body->berth);
        body->berth = NULL;
        body->slopes = (ink_slope_areas){0};
    }
    ink_geometry_free(&body->geometry, memory);
    INK_FREE(memory, &body->tags);
    INK_FREE(memory, &body->slopes);
    ink_table_free(&body->reshaped, memory);
}

void ink_surfaces_free(ink_surfaces *surfaces) {
    for (size_t slot = 0; slot < surfaces->bodies.count; slot++) {
        free_body(surfaces, &surfaces->bodies.items[slot]);
    }
    INK_FREE(surfaces->memory, &surfaces->bodies);
    INK_FREE(surfaces->memory, &surfaces->free_slots);
    INK_FREE(surfaces->memory, &surfaces->loose);
    ink_table_free(&surfaces->keys, surfaces->memory);
    ink_bvh_free(&surfaces->index, surfaces->memory);
    INK_FREE(surfaces->memory, &surfaces->heights);
    ink_table_free(&surfaces->forms, surfaces->memory);
    ink_table_free(&surfaces->berths, surfaces->memory);
    ink_table_free(&surfaces->groups, surfaces->memory);
    INK_FREE(surfaces->memory, &surfaces->posed.nodes);
    INK_FREE(surfaces->memory, &surfaces->moved);
}

static bool live_bounds(const void *context, uint32_t slot, ink_bounds *bounds) {
    const ink_surfaces *surfaces = context;
    *bounds = surfaces->bodies.items[slot].geometry.bounds;
    return surfaces->bodies.items[slot].live && !surfaces->bodies.items[slot].berth;
}

static void rebuild_index(ink_surfaces *surfaces) {
    const ink_bounds *any = &surfaces->bodies.items[surfaces->loose.items[0]].geometry.bounds;
    ink_bvh index;
    if (!ink_bvh_build(&index, surfaces->memory, surfaces->space, any->min,
                       (uint32_t)surfaces->bodies.count, 1, live_bounds, surfaces)) {
        return;
    }
    ink_bvh_free(&surfaces->index, surfaces->memory);
    surfaces->index = index;
    surfaces->heights.count = 0;
    surfaces->grafts = 0;
    surfaces->loose.count = 0;
    for (uint32_t entry = 0; entry < index.items.count; entry++) {
        ink_body *body = &surfaces->bodies.items[index.items.items[entry]];
        body->indexed = true;
        body->entry = entry;
    }
}

static bool graft_loose(ink_surfaces *surfaces) {
    for (; surfaces->loose.count > 0; surfaces->loose.count--) {
        ink_body *body = &surfaces->bodies.items[surfaces->loose.items[surfaces->loose.count - 1]];
        if (!ink_bvh_graft(&surfaces->index, &surfaces->heights, surfaces->memory, body->slot,
                           &body->geometry.bounds)) {
            return false;
        }
        body->indexed = true;
        body->entry = (uint32_t)surfaces->index.items.count - 1;
        surfaces->grafts++;
    }
    return true;
}

void ink_surfaces_tidy(ink_surfaces *surfaces) {
    if (surfaces->loose.count <= TOLERATED_LOOSE) {
        return;
    }
    const size_t shared = surfaces->keys.count - surfaces->berths.count;
    const bool worn = BODIES_PER_GRAFT * (surfaces->grafts + surfaces->loose.count) > shared ||
                      surfaces->index.items.count > 2 * shared;
    if (worn || !graft_loose(surfaces)) {
        rebuild_index(surfaces);
    }
}

typedef struct slope_survey {
    int up_axis;
    double areas[INK_SLOPES];
} slope_survey;

static bool survey_face(void *context, const ink_face *face) {
    slope_survey *survey = context;
    const double area = ink_face_area(face);
    survey->areas[ink_whole_slope(face->normal, survey->up_axis)] += area;
    return true;
}

static bool measure_slopes(const ink_surfaces *surfaces, const ink_body *body,
                           ink_slope_areas *slopes) {
    slope_survey survey = {.up_axis = surfaces->space->up_axis};
    (void)ink_body_visit_faces(body, &body->geometry.bounds, survey_face, &survey);
    for (int slope = 0; slope < INK_SLOPES; slope++) {
        if (survey.areas[slope] == 0) {
            continue;
        }
        if (!INK_RESERVE(surfaces->memory, slopes, 1)) {
            return false;
        }
        slopes->items[slopes->count++] = (ink_slope_area){slope, survey.areas[slope]};
    }
    return true;
}

static bool find_slopes(const ink_surfaces *surfaces, ink_body *body) {
    if (!body->berth) {
        return measure_slopes(surfaces, body, &body->slopes);
    }
    ink_form *form = body->berth->form;
    const bool roomy = form->users > 1 || measure_slopes(surfaces, body, &form->slopes);
    body->slopes = form->slopes;
    return roomy;
}

/* Also reserves all that removing it will need. */
static bool reserve_body(ink_surfaces *surfaces) {
    ink_memory *memory = surfaces->memory;
    return INK_RESERVE(memory, &surfaces->bodies, 1) && INK_RESERVE(memory, &surfaces->loose, 1) &&
           INK_RESERVE(memory, &surfaces->free_slots, surfaces->keys.count + 1) &&
           ink_table_reserve(&surfaces->keys, memory, 1);
}

static bool is_taken(const ink_surfaces *surfaces, uint64_t key, bool berthed) {
    return ink_table_find(&surfaces->keys, ink_key_of_number(key)) ||
           (berthed && ink_surfaces_berthed(surfaces, ink_berth_center(key)));
}

/* Copies of one mesh take keys in a chain, which their form keeps its place in. */
static uint64_t derive_key(const ink_surfaces *surfaces, const ink_body *body) {
    uint64_t key = body->berth ? body->berth->form->last_key : 0;
    while (key == 0 || is_taken(surfaces, key, body->berth)) {
        key = ink_mix(body->geometry.hash, key);
    }
    if (body->berth) {
        body->berth->form->last_key = key;
    }
    return key;
}

/* Edits made on one grid cannot be played on another, so a key with a new one is a new surface. */
static uint64_t signature_of(const ink_body *body) {
    const uint64_t hash = ink_mix(0, body->key);
    return body->berth ? ink_hash_bytes(&body->berth->form->grid, sizeof(ink_own_grid), hash)
                       : hash;
}

static ink_body *install(ink_surfaces *surfaces, ink_body body) {
    if (surfaces->free_slots.count > 0) {
        body.slot = surfaces->free_slots.items[--surfaces->free_slots.count];
        body.generation = surfaces->bodies.items[body.slot].generation + 1;
    } else {
        body.slot = (uint32_t)surfaces->bodies.count++;
        body.generation = 1;
    }
    body.key = body.key ? body.key : derive_key(surfaces, &body);
    ink_table_put_slot(&surfaces->keys, ink_key_of_number(body.key), body.slot);
    surfaces->signature += signature_of(&body);
    surfaces->version++;
    surfaces->bodies.items[body.slot] = body;
    if (body.berth) {
        ink_berth_enter(surfaces, &surfaces->bodies.items[body.slot]);
        return &surfaces->bodies.items[body.slot];
    }
    surfaces->loose.items[surfaces->loose.count++] = body.slot;
    /* A host may search before its next update. */
    if (surfaces->loose.count * surfaces->loose.count >
        surfaces->keys.count - surfaces->berths.count) {
        ink_surfaces_tidy(surfaces);
    }
    return &surfaces->bodies.items[body.slot];
}

ink_status ink_surfaces_add(ink_surfaces *surfaces, const ink_surface_desc *desc, ink_body **body,
                            ink_error *error) {
    ink_memory *memory = surfaces->memory;
    const bool berthed = desc->flags & INK_SURFACE_OWN_CANVAS;
    if (desc->key != 0 && is_taken(surfaces, desc->key, berthed)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "key %llu, or its canvas, belongs to another surface",
                        (unsigned long long)desc->key);
    }
    ink_body made = {.key = desc->key,
                     .flags = desc->flags,
                     .accepted_layers = desc->layers,
                     .surface_class = desc->surface_class,
                     .live = true};
    if (made.surface_class == INK_NONE) {
        made.surface_class = desc->mesh ? INK_CLASS_MESH : INK_CLASS_HEIGHTFIELD;
    }
    INK_TRY(berthed      ? ink_berth_make(surfaces, desc, &made, error)
            : desc->mesh ? ink_geometry_from_mesh(&made.geometry, memory, surfaces->space,
                                                  desc->mesh, desc->origin, error)
                         : ink_geometry_from_heightfield(&made.geometry, memory, surfaces->space,
                                                         desc->heightfield, desc->origin, error));
    if (!ink_tags_copy(&made.tags, memory, desc->tags) || !find_slopes(surfaces, &made) ||
        !reserve_body(surfaces)) {
        free_body(surfaces, &made);
        return INK_FAIL_MEMORY(error);
    }
    *body = install(surfaces, made);
    return INK_OK;
}

void ink_surfaces_remove(ink_surfaces *surfaces, ink_body *body) {
    if (body->berth) {
        ink_berth_leave(surfaces, body);
    }
    for (size_t index = 0; index < surfaces->loose.count; index++) {
        if (surfaces->loose.items[index] == body->slot) {
            surfaces->loose.items[index] = surfaces->loose.items[--surfaces->loose.count];
            break;
        }
    }
    ink_table_discard(&surfaces->keys, ink_key_of_number(body->key));
    surfaces->free_slots.items[surfaces->free_slots.count++] = body->slot;
    surfaces->signature -= signature_of(body);
    surfaces->version++;
    free_body(surfaces, body);
    body->live = false;
    ink_surfaces_unindex(surfaces, body);
}
