/* A collider lacks the skirting boards and pebbles of its render mesh, so a hit may land on one
 * surface a little inside another solid, from where it would see nothing. This finds the way out.
 */
#include "paint/fit/fit.h"

enum { MOST_SOLIDS = 3 };

/* In voxels. A point that is this near a face's plane may be seen from either side. */
static const double ON_PLANE = 1e-4;

/* Keeps lines off the edges of tidy geometry, where two triangles would count for one face. */
static const ink_vector NUDGE = {{3.14159e-6, 1.41421e-6, 2.23607e-6}};

typedef struct way_out {
    ink_vector direction;
    double length; /* to the face */
    bool enclosed;
} way_out;

/* Whether an endless line passes through a face, from either side. */
static bool passes_through(const ink_fit_face *face, ink_vector from, ink_vector direction) {
    int turns = 0;
    for (int corner = 0; corner < 3; corner++) {
        const ink_vector start = ink_subtract(face->triangle.corners[corner], from);
        const ink_vector end = ink_subtract(face->triangle.corners[(corner + 1) % 3], from);
        const double side = ink_dot(ink_cross(start, end), direction);
        turns += (side > 0) - (side < 0);
    }
    return turns == 3 || turns == -3;
}

static double depth_behind(const ink_fit_face *face, ink_vector point) {
    return ink_dot(ink_subtract(face->triangle.corners[0], point), face->normal);
}

/* Whether the first face that a line meets is a back. */
static bool meets_a_back(const ink_fitter *fitter, const ink_kernels *kernels, ink_vector from,
                         ink_vector direction) {
    const int32_t face =
        ink_fit_look_along(fitter, kernels, from, ink_scale(direction, fitter->horizon)).blocker;
    return face != INK_NONE && ink_dot(fitter->faces.items[face].normal, direction) > 0;
}

/* A way that passes a front leads through something else, such as a thin wall. That will do only
 * from within a solid, and if it leaves more solids than it enters. */
static bool leads_out(const ink_fitter *fitter, const ink_kernels *kernels, ink_vector from,
                      way_out *way) {
    int backs = 0;
    int fronts = 0;
    for (size_t index = 0; index < fitter->faces.count; index++) {
        const ink_fit_face *face = &fitter->faces.items[index];
        const double rate = ink_dot(face->normal, way->direction);
        const double length = rate == 0 ? INFINITY : depth_behind(face, from) / rate;
        if (length > -2 * ON_PLANE && length < way->length + INK_FIT_CLEARANCE &&
            passes_through(face, from, way->direction)) {
            backs += rate > 0;
            fronts += rate < 0;
        }
    }
    way->enclosed =
        backs > fronts && meets_a_back(fitter, kernels, from, ink_scale(way->direction, -1));
    return fronts == 0 || way->enclosed;
}

/* Its length is infinite if there is none. No way dips into the surface that the point is on. */
static way_out shortest_way(const ink_fitter *fitter, const ink_kernels *kernels,
                            ink_foothold start, double margin) {
    const double least_rate = 0.25;
    const ink_vector from =
        ink_add(ink_along(start.position, start.normal, INK_FIT_CLEARANCE), NUDGE);
    way_out best = {.length = INFINITY};
    for (size_t index = 0; index < fitter->faces.count; index++) {
        const ink_fit_face *face = &fitter->faces.items[index];
        const double depth = depth_behind(face, from);
        if (depth < -ON_PLANE || depth > margin) {
            continue;
        }
        const double dip = ink_min(ink_dot(face->normal, start.normal), 0);
        way_out way = {.direction = ink_unit(ink_along(face->normal, start.normal, -dip))};
        const double rate = ink_dot(way.direction, face->normal);
        way.length = rate < least_rate ? INFINITY : depth / rate;
        if (way.length < ink_min(best.length, margin) &&
            passes_through(face, from, way.direction) && leads_out(fitter, kernels, from, &way)) {
            best = way;
        }
    }
    return best;
}

ink_fit_exit ink_fit_emerge(const ink_fitter *fitter, const ink_fit_site *site,
                            ink_foothold start) {
    const double margin = site->surfaces->space->search_margin * ink_body_detail(site->body);
    bool doubtful = false;
    for (int solid = 0; solid < MOST_SOLIDS; solid++) {
        const way_out way = shortest_way(fitter, site->kernels, start, margin);
        if (way.length == INFINITY) {
            break;
        }
        start.position = ink_along(start.position, way.direction, way.length + INK_FIT_CLEARANCE);
        doubtful = doubtful || (!way.enclosed && way.length > INK_FIT_CLEARANCE);
    }
    return (ink_fit_exit){start.position, doubtful};
}
