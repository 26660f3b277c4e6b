/* Finds faces by box, by ray and by distance. Ties never depend on the order of loading. */
#include "surface/surfaces.h"

/* Distances this close, in voxels, are a tie. */
static const double TIE = 1e-6;

bool ink_surfaces_visit(const ink_surfaces *surfaces, const ink_bounds *bounds,
                        ink_body_visitor visitor, void *context) {
    if (ink_in_berths(bounds->min.at[0])) {
        const ink_body *body = ink_surfaces_berthed(surfaces, ink_bounds_center(bounds));
        return !body || visitor(context, body);
    }
    ink_bvh_walk walk;
    ink_bvh_begin_box(&walk, &surfaces->index, bounds);
    for (uint32_t slot; ink_bvh_next_in_box(&walk, &slot);) {
        if (slot == INK_NO_SLOT) {
            continue;
        }
        /* The index rounds outward, by amounts that depend on how it came to be. */
        const ink_body *body = &surfaces->bodies.items[slot];
        if (ink_bounds_overlap(&body->geometry.bounds, bounds) && !visitor(context, body)) {
            return false;
        }
    }
    for (size_t index = 0; index < surfaces->loose.count; index++) {
        const ink_body *body = &surfaces->bodies.items[surfaces->loose.items[index]];
        if (ink_bounds_overlap(&body->geometry.bounds, bounds) && !visitor(context, body)) {
            return false;
        }
    }
    return true;
}

typedef struct body_search {
    const ink_surfaces *surfaces;
    ink_reach reach;
    ink_body_visitor visitor;
    void *context;
} body_search;

static bool visit_slot(void *context, uint32_t slot) {
    const body_search *search = context;
    const ink_body *body = &search->surfaces->bodies.items[slot];
    const ink_bounds bounds = ink_bounds_grow(body->berth->bounds, TIE);
    return !ink_reach_meets(search->reach, &bounds) || search->visitor(search->context, body);
}

static bool visit_posed(body_search search) {
    return ink_box_tree_visit(&search.surfaces->posed, search.reach, visit_slot, &search);
}

bool ink_surfaces_visit_posed(const ink_surfaces *surfaces, const ink_bounds *bounds,
                              ink_body_visitor visitor, void *context) {
    return visit_posed((body_search){surfaces, {.bounds = bounds}, visitor, context});
}

typedef struct face_search {
    const ink_body *body;
    const ink_bounds *bounds;
    ink_face_visitor visitor;
    void *context;
    uint32_t facings; /* faces whose dominant one has no bit here may be left out */
} face_search;

static bool visit_sides(void *context, const ink_triangle *triangle, uint32_t number) {
    const face_search *search = context;
    const ink_vector cross = ink_triangle_cross(triangle);
    ink_face face = {*triangle, ink_scale(cross, 1 / ink_length(cross)), search->body, number};
    if (!search->visitor(search->context, &face)) {
        return false;
    }
    if (!(search->body->flags & INK_SURFACE_TWO_SIDED)) {
        return true;
    }
    face.triangle.corners[1] = triangle->corners[2];
    face.triangle.corners[2] = triangle->corners[1];
    face.normal = ink_scale(face.normal, -1);
    return search->visitor(search->context, &face);
}

static bool visit_berthed_sides(void *context, const ink_triangle *triangle, uint32_t number) {
    const ink_vector center = ((const face_search *)context)->body->berth->center;
    const ink_vector *corners = triangle->corners;
    const ink_triangle shifted = {
        {ink_add(corners[0], center), ink_add(corners[1], center), ink_add(corners[2], center)}};
    return visit_sides(context, &shifted, number);
}

static bool visit_body(void *context, const ink_body *body) {
    face_search *search = context;
    search->body = body;
    const uint32_t upward = 0x15; /* the facings that point up their axes */
    const uint32_t opposite = (search->facings & upward) << 1 | (search->facings >> 1 & upward);
    const uint32_t facings = search->facings | (body->flags & INK_SURFACE_TWO_SIDED ? opposite : 0);
    if (!body->berth) {
        return ink_geometry_visit_toward(&body->geometry, search->bounds, facings, visit_sides,
                                         search);
    }
    const ink_bounds local = ink_bounds_shift(*search->bounds, ink_scale(body->berth->center, -1));
    return ink_geometry_visit_toward(&body->berth->form->geometry, &local, facings,
                                     visit_berthed_sides, search);
}

bool ink_body_visit_faces(const ink_body *body, const ink_bounds *bounds, ink_face_visitor visitor,
                          void *context) {
    return visit_body(&(face_search){body, bounds, visitor, context, INK_ALL_FACINGS}, body);
}

bool ink_body_visit_posed(const ink_body *body, const ink_bounds *bounds, ink_face_visitor visitor,
                          void *context) {
    face_search search = {body, bounds, visitor, context, INK_ALL_FACINGS};
    return body->berth ? ink_berth_visit_posed(body->berth, (ink_reach){.bounds = bounds},
                                               visit_sides, &search)
                       : visit_body(&search, body);
}

bool ink_surfaces_visit_toward(const ink_surfaces *surfaces, const ink_bounds *bounds,
                               uint32_t facings, ink_face_visitor visitor, void *context) {
    face_search search = {NULL, bounds, visitor, context, facings};
    return ink_surfaces_visit(surfaces, bounds, visit_body, &search);
}

bool ink_surfaces_visit_faces(const ink_surfaces *surfaces, const ink_bounds *bounds,
                              ink_face_visitor visitor, void *context) {
    return ink_surfaces_visit_toward(surfaces, bounds, INK_ALL_FACINGS, visitor, context);
}

static bool misses_bounds(void *context, const ink_face *face) {
    ink_polygon part;
    return !ink_triangle_clip(&face->triangle, context, &part);
}

bool ink_surfaces_touch(const ink_surfaces *surfaces, const ink_bounds *bounds) {
    ink_bounds copy = *bounds;
    return !ink_surfaces_visit_faces(surfaces, bounds, misses_bounds, &copy);
}

static bool is_better(const ink_spot *spot, const ink_spot *best) {
    if (!best->body || fabs(spot->distance - best->distance) > TIE) {
        return !best->body || spot->distance < best->distance;
    }
    if (spot->back != best->back) {
        return best->back;
    }
    return spot->body != best->body ? spot->body->key < best->body->key
                                    : spot->number < best->number;
}

typedef struct cast {
    ink_line line;
    bool back_faces;
    uint32_t passed; /* it passes through bodies with any of these flags */
    const ink_body *body;
    ink_spot best;
} cast;

static bool cast_at_triangle(void *context, const ink_triangle *triangle, uint32_t number) {
    cast *casting = context;
    const double distance = ink_triangle_distance_along(triangle, &casting->line);
    if (distance < 0 || distance > casting->line.limit) {
        return true;
    }
    const ink_vector cross = ink_triangle_cross(triangle);
    const bool behind = ink_dot(cross, casting->line.direction) > 0;
    const ink_spot spot = {
        .body = casting->body,
        .normal = ink_scale(cross, (behind ? -1 : 1) / ink_length(cross)),
        .distance = distance,
        .number = number,
        .back = behind && !(casting->body->flags & INK_SURFACE_TWO_SIDED),
    };
    if ((casting->back_faces || !spot.back) && is_better(&spot, &casting->best)) {
        casting->best = spot;
        casting->line.limit = distance + TIE;
    }
    return true;
}

static void cast_at_body(cast *casting, const ink_body *body) {
    casting->body = body;
    if (!(body->flags & casting->passed)) {
        ink_geometry_visit_line(&body->geometry, &casting->line, cast_at_triangle, casting);
    }
}

static bool cast_at_posed(void *context, const ink_body *body) {
    cast *casting = context;
    casting->body = body;
    return (body->flags & casting->passed) ||
           ink_berth_visit_posed(body->berth, (ink_reach){.line = &casting->line}, cast_at_triangle,
                                 casting);
}

ink_spot ink_body_cast(const ink_body *body, ink_line line) {
    cast casting = {.line = line, .body = body};
    casting.line.origin = ink_subtract(line.origin, body->berth->center);
    ink_geometry_visit_line(&body->berth->form->geometry, &casting.line, cast_at_triangle,
                            &casting);
    casting.best.position = ink_along(line.origin, line.direction, casting.best.distance);
    return casting.best;
}

ink_spot ink_surfaces_cast(const ink_surfaces *surfaces, ink_line line, int flags) {
    cast casting = {.line = line,
                    .back_faces = flags & INK_CAST_BACK_FACES,
                    .passed = flags & INK_CAST_UNDERFOOT ? INK_SURFACE_NOT_UNDERFOOT : 0};
    ink_bvh_walk walk;
    ink_bvh_begin_line(&walk, &surfaces->index, &line);
    for (uint32_t slot; ink_bvh_next_on_line(&walk, casting.line.limit, &slot);) {
        if (slot != INK_NO_SLOT) {
            cast_at_body(&casting, &surfaces->bodies.items[slot]);
        }
    }
    for (size_t index = 0; index < surfaces->loose.count; index++) {
        cast_at_body(&casting, &surfaces->bodies.items[surfaces->loose.items[index]]);
    }
    if (!(flags & INK_CAST_SHARED_ONLY)) {
        (void)visit_posed(
            (body_search){surfaces, {.line = &casting.line}, cast_at_posed, &casting});
    }
    casting.best.position = ink_along(line.origin, line.direction, casting.best.distance);
    return casting.best;
}

typedef struct approach {
    ink_vector point;
    ink_vector normal;
    double reach;
    ink_bounds bounds;
    ink_spot best;
} approach;

static bool approach_face(void *context, const ink_face *face) {
    /* A face within about 78 degrees of the normal points roughly along it. */
    const double least_agreement = 0.2;
    /* At an edge, this many voxels of handicap let the face that agrees best win. */
    const double handicap = 0.01;
    approach *search = context;
    const bool directed = ink_largest_part(search->normal) > 0;
    const ink_vector offset = ink_subtract(search->point, face->triangle.corners[0]);
    const double height = ink_dot(offset, face->normal);
    const double agreement = directed ? ink_dot(face->normal, search->normal) : height >= 0;
    if (fabs(height) > search->reach || (directed && agreement < least_agreement)) {
        return true;
    }
    const ink_vector closest = ink_triangle_closest(&face->triangle, search->point);
    const double distance = ink_length(ink_subtract(closest, search->point));
    const ink_spot spot = {.body = face->body,
                           .position = closest,
                           .normal = face->normal,
                           .distance = distance + handicap * (1 - agreement),
                           .number = face->number};
    if (distance <= search->reach && is_better(&spot, &search->best)) {
        search->best = spot;
    }
    return true;
}

static bool approach_posed(void *context, const ink_body *body) {
    return ink_body_visit_posed(body, &((approach *)context)->bounds, approach_face, context);
}

/* In voxels. Boxes round the point grow from the first reach, which is quickest for what is near.
 */
static const double FIRST_REACH = 1.0 / 16;
static const double WIDEST_BOX = 16;
static const double GROWTH = 16;
static const double ROUNDING = 1e-4;

/* A search beyond the widest box, which closes in on the best face so far. */
typedef struct far_approach {
    approach *search;
    const ink_surfaces *surfaces;
    ink_ball ball; /* in the space of the geometry that is being searched */
} far_approach;

static bool close_in(void *context, const ink_face *face) {
    far_approach *far_off = context;
    approach *search = far_off->search;
    (void)approach_face(search, face);
    if (search->best.body && search->best.distance + ROUNDING < search->reach) {
        search->reach = far_off->ball.reach = search->best.distance + ROUNDING;
        search->bounds = ink_bounds_meet(
            search->bounds, ink_bounds_grow(ink_bounds_at(search->point), search->reach));
    }
    return true;
}

static void close_in_on_canvas(far_approach *far_off, const ink_body *body) {
    const ink_berth *berth = body->berth;
    const ink_vector point = far_off->search->point;
    face_search sides = {.body = body, .visitor = close_in, .context = far_off};
    far_off->ball.center = berth ? ink_subtract(point, berth->center) : point;
    ink_geometry_visit_ball(berth ? &berth->form->geometry : &body->geometry, &far_off->ball,
                            berth ? visit_berthed_sides : visit_sides, &sides);
}

static void close_in_on_indexed(void *context, uint32_t slot) {
    far_approach *far_off = context;
    if (slot != INK_NO_SLOT) {
        close_in_on_canvas(far_off, &far_off->surfaces->bodies.items[slot]);
    }
}

static bool close_in_on_posed(void *context, const ink_body *body) {
    return ink_body_visit_posed(body, &((far_approach *)context)->search->bounds, close_in,
                                context);
}

static void approach_from_afar(approach *search, const ink_surfaces *surfaces,
                               const ink_body *only) {
    far_approach far_off = {search, surfaces, {search->point, search->reach}};
    if (only && !(surfaces && only->berth)) {
        close_in_on_canvas(&far_off, only);
        return;
    }
    if (!only) {
        ink_bvh_visit_ball(&surfaces->index, &far_off.ball, close_in_on_indexed, &far_off);
        for (size_t index = 0; index < surfaces->loose.count; index++) {
            close_in_on_canvas(&far_off, &surfaces->bodies.items[surfaces->loose.items[index]]);
        }
    }
    /* What is posed can only be searched by box. */
    double box = WIDEST_BOX;
    while (box < search->reach) {
        box = ink_min(box * GROWTH, search->reach);
        search->bounds = ink_bounds_grow(ink_bounds_at(search->point), box);
        if (only) {
            (void)close_in_on_posed(&far_off, only);
        } else {
            (void)ink_surfaces_visit_posed(surfaces, &search->bounds, close_in_on_posed, &far_off);
        }
    }
}

/* With no surfaces, it searches the one body's canvas. */
static ink_spot find_nearest(const ink_surfaces *surfaces, const ink_body *only, ink_vector point,
                             ink_vector normal, double reach) {
    reach = ink_min(reach + ROUNDING, 4.0 * INK_GRID_LIMIT);
    approach search = {.point = point, .normal = normal, .reach = ink_min(reach, FIRST_REACH)};
    for (;;) {
        search.bounds = ink_bounds_grow(ink_bounds_at(point), search.reach);
        if (only) {
            (void)(surfaces ? ink_body_visit_posed : ink_body_visit_faces)(only, &search.bounds,
                                                                           approach_face, &search);
        } else {
            (void)ink_surfaces_visit_faces(surfaces, &search.bounds, approach_face, &search);
            (void)ink_surfaces_visit_posed(surfaces, &search.bounds, approach_posed, &search);
        }
        if (search.best.body || search.reach == reach) {
            break;
        }
        if (search.reach == WIDEST_BOX) {
            search.reach = reach;
            approach_from_afar(&search, surfaces, only);
            break;
        }
        search.reach = ink_min(reach, search.reach * GROWTH);
    }
    search.best.distance = ink_length(ink_subtract(search.best.position, point));
    return search.best;
}

ink_spot ink_body_nearest(const ink_body *body, ink_vector point, ink_vector normal, double reach) {
    return find_nearest(NULL, body, point, normal, reach);
}

ink_spot ink_surfaces_nearest(const ink_surfaces *surfaces, const ink_body *only, ink_vector point,
                              ink_vector normal, double reach) {
    return find_nearest(surfaces, only, point, normal, reach);
}
