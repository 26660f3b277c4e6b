/* Collects the faces round a splat, in an order that does not depend on how they were loaded. */
#include "paint/fit/fit.h"

typedef struct gathering {
    ink_fitter *fitter;
    const ink_fit_site *site;
    ink_vector center;
    ink_bounds around; /* measured from the centre */
    ink_bounds far_around;
} gathering;

static bool add_body(void *context, const ink_body *body) {
    ink_fitter *fitter = ((const gathering *)context)->fitter;
    if (!INK_RESERVE(fitter->memory, &fitter->bodies, 1)) {
        return false;
    }
    fitter->bodies.items[fitter->bodies.count++].body = body;
    return true;
}

/* Paint finds its way round a skin, and round the other parts of the object that it lands on. */
static bool add_if_in_the_way(void *context, const ink_body *body) {
    const ink_body *own = ((const gathering *)context)->site->body;
    const uint64_t group = body->berth->group;
    return body == own || body->berth->joints || (own && group && group == own->berth->group) ||
           add_body(context, body);
}

static bool has_lower_key(const void *first, const void *second) {
    return ((const ink_body_reference *)first)->body->key <
           ((const ink_body_reference *)second)->body->key;
}

static bool add_triangle(ink_fitter *fitter, const ink_triangle *triangle, const ink_face *face) {
    const size_t lane = fitter->faces.count % INK_BLOCK;
    if (!INK_RESERVE(fitter->memory, &fitter->faces, 1) ||
        !INK_RESERVE(fitter->memory, &fitter->blocks, 1)) {
        return false;
    }
    if (lane == 0) {
        memset(&fitter->blocks.items[fitter->blocks.count++], 0, sizeof(ink_blockers));
    }
    ink_blockers *block = &fitter->blocks.items[fitter->blocks.count - 1];
    for (int corner = 0; corner < 3; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            block->corners[corner][axis][lane] = (float)triangle->corners[corner].at[axis];
        }
    }
    const double area = ink_dot(ink_triangle_cross(triangle), face->normal) / 2;
    fitter->faces.items[fitter->faces.count++] =
        (ink_fit_face){*triangle, face->normal, area, face->number};
    return true;
}

static bool is_out_of_range(const ink_fitter *fitter, const ink_triangle *triangle,
                            const ink_bounds *extent, ink_vector normal) {
    if (ink_largest_part(fitter->sweep) == 0) {
        const ink_vector zero = {{0, 0, 0}};
        return fabs(ink_dot(triangle->corners[0], normal)) > fitter->horizon ||
               ink_bounds_distance_squared(extent, zero) > fitter->horizon * fitter->horizon;
    }
    const ink_vector middle = ink_bounds_center(extent);
    const double range = fitter->horizon + ink_length(ink_subtract(extent->max, middle));
    return ink_sweep_distance_squared(fitter->sweep, middle) > range * range;
}

/* The triangle is the face's, measured from the centre. */
static bool add_near_part(const gathering *gather, ink_triangle triangle, const ink_face *face) {
    const ink_bounds extent = ink_triangle_bounds(&triangle);
    if (is_out_of_range(gather->fitter, &triangle, &extent, face->normal)) {
        return true;
    }
    if (ink_bounds_contain(&gather->far_around, &extent)) {
        return add_triangle(gather->fitter, &triangle, face);
    }
    /* A vast triangle is cut down, or floats would lose where it passes the splat. */
    ink_polygon part;
    const int corners = ink_triangle_clip(&triangle, &gather->around, &part) ? part.count : 0;
    for (int corner = 2; corner < corners; corner++) {
        const ink_triangle piece = {
            {part.corners[0], part.corners[corner - 1], part.corners[corner]}};
        if (!add_triangle(gather->fitter, &piece, face)) {
            return false;
        }
    }
    return true;
}

static bool add_own_face(void *context, const ink_face *face) {
    const gathering *gather = context;
    ink_triangle triangle;
    for (int corner = 0; corner < 3; corner++) {
        triangle.corners[corner] = ink_subtract(face->triangle.corners[corner], gather->center);
    }
    return add_near_part(gather, triangle, face);
}

static bool add_other_face(void *context, const ink_face *face) {
    const gathering *gather = context;
    ink_face seen = *face;
    for (int corner = 0; corner < 3; corner++) {
        seen.triangle.corners[corner] =
            ink_affine_apply(&gather->fitter->from_world, face->triangle.corners[corner]);
    }
    seen.normal = ink_unit(ink_affine_pull(&gather->site->to_world, face->normal));
    return add_near_part(gather, seen.triangle, &seen);
}

static bool add_faces(gathering *gather, const ink_bounds *bounds, bool own) {
    ink_fitter *fitter = gather->fitter;
    bool roomy = true;
    ink_sort(fitter->bodies.items, fitter->bodies.count, sizeof(ink_body_reference), has_lower_key);
    for (size_t index = 0; roomy && index < fitter->bodies.count; index++) {
        const ink_body *body = fitter->bodies.items[index].body;
        roomy = own ? ink_body_visit_faces(body, bounds, add_own_face, gather)
                    : ink_body_visit_posed(body, bounds, add_other_face, gather);
    }
    fitter->bodies.count = 0;
    return roomy;
}

bool ink_fit_gather(ink_fitter *fitter, const ink_fit_site *site, const ink_splat *splat) {
    const double vast = 256; /* voxels */
    const ink_bounds bounds = ink_splat_bounds(splat, fitter->horizon);
    gathering gather = {.fitter = fitter, .site = site, .center = ink_splat_center(splat)};
    gather.around = ink_bounds_shift(bounds, ink_scale(gather.center, -1));
    gather.far_around = ink_bounds_grow(gather.around, vast);
    const bool roomy =
        (site->body ? add_body(&gather, site->body)
                    : ink_surfaces_visit(site->surfaces, &bounds, add_body, &gather)) &&
        add_faces(&gather, &bounds, true);
    fitter->own_faces = fitter->faces.count;
    if (!roomy || fitter->own_faces == 0 || site->surfaces->berths.count == 0) {
        return roomy;
    }
    const ink_bounds in_world = ink_affine_bounds(&site->to_world, &gather.around);
    return (!site->body || ink_surfaces_visit(site->surfaces, &in_world, add_body, &gather)) &&
           ink_surfaces_visit_posed(site->surfaces, &in_world, add_if_in_the_way, &gather) &&
           add_faces(&gather, &in_world, false);
}
