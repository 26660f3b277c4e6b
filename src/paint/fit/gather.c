/* Collects the faces round a splat, in an order that does not depend on how they were loaded. */
#include "paint/fit/fit.h"

typedef struct gathering {
    ink_fitter *fitter;
    ink_vector center;
    ink_bounds around; /* measured from the centre */
    ink_bounds far_around;
} gathering;

static bool add_body(void *context, const ink_body *body) {
    ink_fitter *fitter = context;
    if (!INK_RESERVE(fitter->memory, &fitter->bodies, 1)) {
        return false;
    }
    fitter->bodies.items[fitter->bodies.count++].body = body;
    return true;
}

static bool has_lower_key(const void *first, const void *second) {
    return ((const ink_body_reference *)first)->body->key <
           ((const ink_body_reference *)second)->body->key;
}

static bool add_triangle(ink_fitter *fitter, const ink_triangle *triangle, ink_vector normal) {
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
    const double area = ink_dot(ink_triangle_cross(triangle), normal) / 2;
    fitter->faces.items[fitter->faces.count++] = (ink_fit_face){*triangle, normal, area};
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

static bool add_face(void *context, const ink_face *face) {
    const gathering *gather = context;
    ink_triangle triangle;
    for (int corner = 0; corner < 3; corner++) {
        triangle.corners[corner] = ink_subtract(face->triangle.corners[corner], gather->center);
    }
    const ink_bounds extent = ink_triangle_bounds(&triangle);
    if (is_out_of_range(gather->fitter, &triangle, &extent, face->normal)) {
        return true;
    }
    if (ink_bounds_contain(&gather->far_around, &extent)) {
        return add_triangle(gather->fitter, &triangle, face->normal);
    }
    /* A vast triangle is cut down, or floats would lose where it passes the splat. */
    ink_polygon part;
    const int corners = ink_triangle_clip(&triangle, &gather->around, &part) ? part.count : 0;
    for (int corner = 2; corner < corners; corner++) {
        const ink_triangle piece = {
            {part.corners[0], part.corners[corner - 1], part.corners[corner]}};
        if (!add_triangle(gather->fitter, &piece, face->normal)) {
            return false;
        }
    }
    return true;
}

bool ink_fit_gather(ink_fitter *fitter, const ink_surfaces *surfaces, const ink_splat *splat) {
    const double vast = 256; /* voxels */
    const ink_bounds bounds = ink_splat_bounds(splat, fitter->horizon);
    gathering gather = {.fitter = fitter, .center = ink_splat_center(splat)};
    gather.around.min = ink_subtract(bounds.min, gather.center);
    gather.around.max = ink_subtract(bounds.max, gather.center);
    gather.far_around = ink_bounds_grow(gather.around, vast);
    if (!ink_surfaces_visit(surfaces, &bounds, add_body, fitter)) {
        return false;
    }
    ink_sort(fitter->bodies.items, fitter->bodies.count, sizeof(ink_body_reference), has_lower_key);
    for (size_t index = 0; index < fitter->bodies.count; index++) {
        if (!ink_body_visit_faces(fitter->bodies.items[index].body, &bounds, add_face, &gather)) {
            return false;
        }
    }
    return true;
}
