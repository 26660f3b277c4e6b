/* Finds faces by box, by ray and by distance. Ties never depend on the order of loading. */
#include "surface/surfaces.h"

bool ink_surfaces_visit(const ink_surfaces *surfaces, const ink_bounds *bounds,
                        ink_body_visitor visitor, void *context) {
    ink_bvh_walk walk;
    ink_bvh_begin_box(&walk, &surfaces->index, bounds);
    for (uint32_t slot; ink_bvh_next_in_box(&walk, &slot);) {
        const ink_body *body = &surfaces->bodies.items[slot];
        if (body->indexed && !visitor(context, body)) {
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

typedef struct face_search {
    const ink_body *body;
    const ink_bounds *bounds;
    ink_face_visitor visitor;
    void *context;
    int axis; /* if it is not INK_NONE, faces that plainly look along another are left out */
} face_search;

static bool visit_sides(void *context, const ink_triangle *triangle, uint32_t number) {
    const double plainly = 0.999;
    const face_search *search = context;
    const ink_vector cross = ink_triangle_cross(triangle);
    if (search->axis != INK_NONE &&
        fabs(cross.at[search->axis]) < plainly * ink_largest_part(cross)) {
        return true;
    }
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

bool ink_body_visit_faces(const ink_body *body, const ink_bounds *bounds, ink_face_visitor visitor,
                          void *context) {
    face_search search = {body, bounds, visitor, context, INK_NONE};
    return ink_geometry_visit(&body->geometry, bounds, visit_sides, &search);
}

static bool visit_body(void *context, const ink_body *body) {
    face_search *search = context;
    search->body = body;
    return ink_geometry_visit(&body->geometry, search->bounds, visit_sides, search);
}

bool ink_surfaces_visit_across(const ink_surfaces *surfaces, const ink_bounds *bounds, int axis,
                               ink_face_visitor visitor, void *context) {
    face_search search = {NULL, bounds, visitor, context, axis};
    return ink_surfaces_visit(surfaces, bounds, visit_body, &search);
}

bool ink_surfaces_visit_faces(const ink_surfaces *surfaces, const ink_bounds *bounds,
                              ink_face_visitor visitor, void *context) {
    return ink_surfaces_visit_across(surfaces, bounds, INK_NONE, visitor, context);
}

static bool misses_bounds(void *context, const ink_face *face) {
    ink_polygon part;
    return !ink_triangle_clip(&face->triangle, context, &part);
}

bool ink_surfaces_touch(const ink_surfaces *surfaces, const ink_bounds *bounds) {
    ink_bounds copy = *bounds;
    return !ink_surfaces_visit_faces(surfaces, bounds, misses_bounds, &copy);
}

/* Distances this close, in voxels, are a tie. */
static const double TIE = 1e-6;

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
    ink_geometry_visit_line(&body->geometry, &casting->line, cast_at_triangle, casting);
}

ink_spot ink_surfaces_cast(const ink_surfaces *surfaces, ink_line line, bool back_faces) {
    cast casting = {.line = line, .back_faces = back_faces};
    ink_bvh_walk walk;
    ink_bvh_begin_line(&walk, &surfaces->index, &line);
    for (uint32_t slot; ink_bvh_next_on_line(&walk, casting.line.limit, &slot);) {
        if (surfaces->bodies.items[slot].indexed) {
            cast_at_body(&casting, &surfaces->bodies.items[slot]);
        }
    }
    for (size_t index = 0; index < surfaces->loose.count; index++) {
        cast_at_body(&casting, &surfaces->bodies.items[surfaces->loose.items[index]]);
    }
    casting.best.position = ink_along(line.origin, line.direction, casting.best.distance);
    return casting.best;
}

typedef struct approach {
    ink_vector point;
    ink_vector normal;
    double reach;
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

ink_spot ink_surfaces_nearest(const ink_surfaces *surfaces, const ink_body *only, ink_vector point,
                              ink_vector normal, double reach) {
    const double first_reach = 1.0 / 16;
    const double growth = 16;
    const double rounding = 1e-4;
    reach = ink_min(reach + rounding, 4.0 * INK_GRID_LIMIT);
    approach search = {.point = point, .normal = normal, .reach = ink_min(reach, first_reach)};
    for (;;) {
        const ink_bounds bounds = ink_bounds_grow(ink_bounds_at(point), search.reach);
        (void)(only ? ink_body_visit_faces(only, &bounds, approach_face, &search)
                    : ink_surfaces_visit_faces(surfaces, &bounds, approach_face, &search));
        if (search.best.body || search.reach == reach) {
            break;
        }
        search.reach = ink_min(reach, search.reach * growth);
    }
    search.best.distance = ink_length(ink_subtract(search.best.position, point));
    return search.best;
}
