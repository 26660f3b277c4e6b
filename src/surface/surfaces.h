/* The surfaces of a world, and searches across them. */
#ifndef INK_SURFACE_SURFACES_H
#define INK_SURFACE_SURFACES_H

#include "base/table.h"
#include "surface/geometry.h"
#include "surface/tags.h"

typedef struct ink_slope_area {
    int slope;
    double area; /* square voxels */
} ink_slope_area;

typedef struct ink_body {
    ink_geometry geometry;
    ink_tags tags;
    INK_ARRAY(ink_slope_area) slopes; /* of every paintable side */
    uint64_t key;
    uint32_t slot;
    uint32_t generation;
    uint32_t flags;
    uint32_t layer_mask;
    int32_t surface_class;
    bool live;
    bool indexed;
} ink_body;

/* Where an unloaded surface stood. */
typedef struct ink_vacancy {
    uint64_t key;
    ink_bounds bounds;
} ink_vacancy;

typedef struct ink_surfaces {
    ink_memory *memory;
    const ink_space *space;
    INK_ARRAY(ink_body) bodies;
    INK_ARRAY(uint32_t) free_slots;
    INK_ARRAY(uint32_t) loose; /* slots that were filled after the index was built */
    INK_ARRAY(ink_vacancy) vacancies;
    ink_table keys;
    ink_bvh index;
} ink_surfaces;

/* One paintable side of a triangle. */
typedef struct ink_face {
    ink_triangle triangle;
    ink_vector normal;
    const ink_body *body;
    uint32_t number;
} ink_face;

/* A point on a triangle, in grid space. */
typedef struct ink_spot {
    const ink_body *body; /* NULL if none was found */
    ink_vector position;
    ink_vector normal;
    double distance;
    uint32_t number;
    bool back;
} ink_spot;

void ink_surfaces_init(ink_surfaces *surfaces, ink_memory *memory, const ink_space *space);
void ink_surfaces_free(ink_surfaces *surfaces);

/* Adding moves the other bodies. */
ink_status ink_surfaces_add(ink_surfaces *surfaces, const ink_surface_desc *desc, ink_body **body,
                            ink_error *error);
void ink_surfaces_remove(ink_surfaces *surfaces, ink_body *body);

/* Remembers that a body's paint is to be kept, and forgets it. Neither can fail. */
void ink_surfaces_note_vacancy(ink_surfaces *surfaces, const ink_body *body);
void ink_surfaces_forget_vacancy(ink_surfaces *surfaces, uint64_t key);

/* Indexes loose surfaces if they are enough to slow searches. Searches work either way. */
void ink_surfaces_tidy(ink_surfaces *surfaces);

static inline ink_surface ink_body_handle(const ink_body *body) {
    return body ? (uint64_t)body->generation << 32 | body->slot : 0;
}

/* NULL if the handle is zero or stale. */
static inline ink_body *ink_surfaces_find(const ink_surfaces *surfaces, ink_surface handle) {
    const uint32_t slot = (uint32_t)handle;
    ink_body *body = slot < surfaces->bodies.count ? &surfaces->bodies.items[slot] : NULL;
    return body && body->live && body->generation == handle >> 32 ? body : NULL;
}

/* Visitors return false to stop a search, which then returns false too. The order of surfaces
 * depends on the order of loading; that of one surface's faces does not. */
typedef bool (*ink_body_visitor)(void *context, const ink_body *body);
typedef bool (*ink_face_visitor)(void *context, const ink_face *face);

bool ink_surfaces_visit(const ink_surfaces *surfaces, const ink_bounds *bounds,
                        ink_body_visitor visitor, void *context);
bool ink_body_visit_faces(const ink_body *body, const ink_bounds *bounds, ink_face_visitor visitor,
                          void *context);
bool ink_surfaces_visit_faces(const ink_surfaces *surfaces, const ink_bounds *bounds,
                              ink_face_visitor visitor, void *context);

/* The same, but it may leave out those whose normals are nearer to another axis than this one. */
bool ink_surfaces_visit_across(const ink_surfaces *surfaces, const ink_bounds *bounds, int axis,
                               ink_face_visitor visitor, void *context);

/* True if a triangle passes through the bounds. */
bool ink_surfaces_touch(const ink_surfaces *surfaces, const ink_bounds *bounds);

ink_spot ink_surfaces_cast(const ink_surfaces *surfaces, ink_line line, bool back_faces);

/* The nearest face that points roughly along `normal`, a unit vector; or any, if that is zero.
 * Searches one body if `only` is given. */
ink_spot ink_surfaces_nearest(const ink_surfaces *surfaces, const ink_body *only, ink_vector point,
                              ink_vector normal, double reach);

#endif
