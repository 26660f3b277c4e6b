/* The surfaces of a world, and searches across them. */
#ifndef INK_SURFACE_SURFACES_H
#define INK_SURFACE_SURFACES_H

#include "base/table.h"
#include "surface/berth.h"
#include "surface/tags.h"

typedef struct ink_body {
    ink_geometry geometry; /* with a berth, only its bounds there, its count and its hash */
    ink_berth *berth;      /* NULL on the shared canvas */
    ink_tags tags;
    ink_slope_areas slopes; /* of every paintable side; with a berth, its form's own */
    ink_table reshaped;     /* where a heightfield has changed: see reshape.c */
    uint64_t key;
    uint32_t slot;
    uint32_t generation;
    uint32_t flags;
    uint32_t accepted_layers;
    uint32_t layer_mask;
    uint32_t owning_layers; /* those of that mask that are not local */
    int32_t surface_class;
    uint32_t entry; /* its place among the index's items, if it is indexed */
    bool live;
    bool indexed;
} ink_body;

/* Stands in the index for a body that has left it, whose slot may be in it again elsewhere. */
#define INK_NO_SLOT UINT32_MAX

typedef struct ink_surfaces {
    ink_memory *memory;
    const ink_space *space;
    INK_ARRAY(ink_body) bodies;
    INK_ARRAY(uint32_t) free_slots;
    INK_ARRAY(uint32_t) loose; /* slots that were filled and are not in the index yet */
    ink_table keys;
    uint64_t signature; /* of them all */
    uint64_t version;   /* counts their comings and goings, and each growth of their bounds */
    ink_bvh index;      /* of those on the shared canvas */
    ink_bvh_heights heights;
    size_t grafts; /* since the index was built */

    ink_table forms;
    ink_table berths, groups; /* both give slots */
    ink_box_tree posed;
    uint64_t strays;           /* counts the times that one has gone beyond its tether */
    INK_ARRAY(uint32_t) moved; /* slots of those with scatter, for the backends, which empty it */
} ink_surfaces;

/* One paintable side of a triangle. */
typedef struct ink_face {
    ink_triangle triangle;
    ink_vector normal;
    const ink_body *body;
    uint32_t number;
} ink_face;

static inline double ink_face_area(const ink_face *face) {
    return ink_dot(ink_triangle_cross(&face->triangle), face->normal) / 2;
}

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

/* Indexes loose surfaces if they are enough to slow searches. Searches work either way. */
void ink_surfaces_tidy(ink_surfaces *surfaces);

static inline void ink_surfaces_unindex(ink_surfaces *surfaces, ink_body *body) {
    if (body->indexed) {
        surfaces->index.items.items[body->entry] = INK_NO_SLOT;
        body->indexed = false;
    }
}

static inline ink_surface ink_body_handle(const ink_body *body) {
    return body ? (uint64_t)body->generation << 32 | body->slot : 0;
}

/* NULL if the handle is zero or stale. */
static inline ink_body *ink_surfaces_find(const ink_surfaces *surfaces, ink_surface handle) {
    const uint32_t slot = (uint32_t)handle;
    ink_body *body = slot < surfaces->bodies.count ? &surfaces->bodies.items[slot] : NULL;
    return body && body->live && body->generation == handle >> 32 ? body : NULL;
}

static inline ink_body *ink_surfaces_keyed(const ink_surfaces *surfaces, uint64_t key) {
    const ink_keyed_slot *found = ink_table_find(&surfaces->keys, ink_key_of_number(key));
    return found ? &surfaces->bodies.items[found->slot] : NULL;
}

/* berths.c. A body that is made enters its berth once it has its key and slot. */
ink_status ink_berth_make(ink_surfaces *surfaces, const ink_surface_desc *desc, ink_body *body,
                          ink_error *error);
void ink_berth_enter(ink_surfaces *surfaces, ink_body *body);
void ink_berth_leave(ink_surfaces *surfaces, const ink_body *body);
void ink_berth_free(ink_surfaces *surfaces, ink_berth *berth);

/* The body whose berth holds a point, or a cell. NULL if there is none. */
ink_body *ink_surfaces_berthed(const ink_surfaces *surfaces, ink_vector point);
static inline ink_body *ink_surfaces_of_cell(const ink_surfaces *surfaces, ink_key key) {
    return ink_key_is_berthed(key) ? ink_surfaces_berthed(surfaces, ink_cube_corner(key.cube))
                                   : NULL;
}

/* Round where a cell's faces are now. That of an empty berth stays far from everything. */
ink_bounds ink_cell_in_world(const ink_surfaces *surfaces, ink_key key);

/* The bounding radius of a body with a berth, and of all in its group, in the world's voxels. */
double ink_group_radius(const ink_surfaces *surfaces, const ink_body *body);

/* A move is from rest space to the host's. The first only says where it would put the body. */
ink_bounds ink_body_bounds_under(const ink_surfaces *surfaces, const ink_body *body,
                                 const ink_affine *move);
void ink_body_move(ink_surfaces *surfaces, const ink_body *body, const ink_affine *move);
void ink_body_pose(ink_surfaces *surfaces, const ink_body *body, const ink_transform *joints);

/* Counts a stray, once, when the berth has gone so many of the world's voxels from where it is. A
 * tether that it has already is only ever shortened. */
void ink_berth_tether(ink_berth *berth, double length);

/* Of every paintable side, at its present scale, in the world's square voxels. */
double ink_body_area(const ink_body *body);

/* Its voxels to one of the world's. */
static inline double ink_body_detail(const ink_body *body) {
    return body && body->berth ? body->berth->form->detail : 1;
}

/* From a body's canvas to the space that it was added in. The body may be NULL. */
static inline ink_vec3 ink_body_to_rest(const ink_space *space, const ink_body *body,
                                        ink_vector point) {
    return body && body->berth ? ink_berth_to_rest(body->berth, point)
                               : ink_from_grid(space, point);
}

/* These carry a spot from the world to its canvas, and back. */
ink_spot ink_spot_to_canvas(ink_spot spot);
ink_spot ink_spot_to_world(ink_spot spot);

/* search.c. Up to ink_body_nearest, these find faces where their paint is: a body with a berth is
 * found there, by bounds that lie within it, and not in the world.
 *
 * Visitors return false to stop a search, which then returns false too. The order of surfaces
 * depends on the order of loading; that of one surface's faces does not. */
typedef bool (*ink_body_visitor)(void *context, const ink_body *body);
typedef bool (*ink_face_visitor)(void *context, const ink_face *face);

bool ink_surfaces_visit(const ink_surfaces *surfaces, const ink_bounds *bounds,
                        ink_body_visitor visitor, void *context);
bool ink_body_visit_faces(const ink_body *body, const ink_bounds *bounds, ink_face_visitor visitor,
                          void *context);
bool ink_surfaces_visit_faces(const ink_surfaces *surfaces, const ink_bounds *bounds,
                              ink_face_visitor visitor, void *context);

/* The same, but it may leave out those whose dominant facing has no bit in `facings`. */
bool ink_surfaces_visit_toward(const ink_surfaces *surfaces, const ink_bounds *bounds,
                               uint32_t facings, ink_face_visitor visitor, void *context);

/* True if a triangle passes through the bounds. */
bool ink_surfaces_touch(const ink_surfaces *surfaces, const ink_bounds *bounds);

/* As the last two below, on one body. The first needs it to have a berth. */
ink_spot ink_body_cast(const ink_body *body, ink_line line);
ink_spot ink_body_nearest(const ink_body *body, ink_vector point, ink_vector normal, double reach);

/* The rest find them where they stand in the world. The first leaves out the shared canvas. */
bool ink_surfaces_visit_posed(const ink_surfaces *surfaces, const ink_bounds *bounds,
                              ink_body_visitor visitor, void *context);
bool ink_body_visit_posed(const ink_body *body, const ink_bounds *bounds, ink_face_visitor visitor,
                          void *context);

enum { INK_CAST_BACK_FACES = 1, INK_CAST_SHARED_ONLY = 2, INK_CAST_UNDERFOOT = 4 };
ink_spot ink_surfaces_cast(const ink_surfaces *surfaces, ink_line line, int flags);

/* The nearest face that points roughly along `normal`, a unit vector; or any, if that is zero.
 * Searches one body if `only` is given. */
ink_spot ink_surfaces_nearest(const ink_surfaces *surfaces, const ink_body *only, ink_vector point,
                              ink_vector normal, double reach);

#endif
