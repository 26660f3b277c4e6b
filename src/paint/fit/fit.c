/* Places the sources that paint spreads from, and runs the steps of fitting. */
#include "paint/fit/fit.h"

void ink_fitter_free(ink_fitter *fitter) {
    INK_FREE(fitter->memory, &fitter->bodies);
    INK_FREE(fitter->memory, &fitter->faces);
    INK_FREE(fitter->memory, &fitter->blocks);
    INK_FREE(fitter->memory, &fitter->points);
}

/* Off the surface by half the radius, or by half the free distance if that is less. */
static ink_vector lifted(const ink_fitter *fitter, const ink_kernels *kernels, ink_vector base,
                         ink_vector normal, double radius) {
    const ink_vector start = ink_along(base, normal, INK_FIT_CLEARANCE);
    const double share = ink_fit_free_share(fitter, kernels, start, ink_scale(normal, radius));
    return ink_along(start, normal, share * radius / 2);
}

/* A grenade that lies on the floor, or a little inside it, bursts from just above. */
static ink_vector burst_source(const ink_fitter *fitter, const ink_surfaces *surfaces,
                               const ink_kernels *kernels, ink_vector center) {
    const ink_vector zero = {{0, 0, 0}};
    const ink_spot spot =
        ink_surfaces_nearest(surfaces, NULL, center, zero, surfaces->space->margin);
    if (!spot.body) {
        return zero;
    }
    return lifted(fitter, kernels, ink_subtract(spot.position, center), spot.normal,
                  fitter->radius);
}

/* A stroke has sources along it, about a radius apart, each over the surface that is there. */
static void place_sources(ink_fitter *fitter, const ink_surfaces *surfaces,
                          const ink_kernels *kernels, ink_vector anchor, const ink_splat *splat) {
    const ink_vector center = ink_splat_center(splat);
    const ink_vector normal = ink_direction_unpack(splat->normal);
    const double spans = ink_length(fitter->sweep) / fitter->radius;
    fitter->source_count = spans > 0 ? (int)ink_min(spans + 2, INK_FIT_SOURCES) : 1;
    fitter->sources[0] = ink_largest_part(normal) == 0
                             ? burst_source(fitter, surfaces, kernels, center)
                             : lifted(fitter, kernels, anchor, normal, fitter->radius);
    for (int source = 1; source < fitter->source_count; source++) {
        ink_vector base = ink_scale(fitter->sweep, (double)source / (fitter->source_count - 1));
        const ink_spot spot =
            ink_surfaces_nearest(surfaces, NULL, ink_add(center, base), normal, fitter->radius);
        base = spot.body ? ink_subtract(spot.position, center) : base;
        fitter->sources[source] = lifted(fitter, kernels, base, normal, fitter->radius);
    }
}

/* Nothing can hide anything where every face lies in the plane of the hit. */
static bool is_flat(const ink_fitter *fitter, const ink_splat *splat) {
    const double flatness = 0.9999;
    const double thickness = 0.05;
    const ink_vector normal = ink_direction_unpack(splat->normal);
    for (size_t index = 0; index < fitter->faces.count; index++) {
        const ink_fit_face *face = &fitter->faces.items[index];
        if (ink_dot(face->normal, normal) < flatness ||
            fabs(ink_dot(face->triangle.corners[0], face->normal)) > thickness) {
            return false;
        }
    }
    return true;
}

bool ink_fit(ink_fitter *fitter, const ink_surfaces *surfaces, const ink_kernels *kernels,
             ink_vector anchor, ink_splat *splat) {
    const double view_past_outline = 1.15;
    fitter->sweep = ink_splat_sweep(splat);
    fitter->radius = ink_splat_radius(splat);
    fitter->outline = ink_splat_outline(splat);
    fitter->horizon = fitter->outline * view_past_outline + surfaces->space->margin / 2;
    anchor = ink_subtract(anchor, ink_splat_center(splat));
    bool done = ink_fit_gather(fitter, surfaces, splat);
    if (done && !is_flat(fitter, splat)) {
        done = ink_fit_scatter_points(fitter, splat);
        if (done) {
            place_sources(fitter, surfaces, kernels, anchor, splat);
            ink_fit_find_access(fitter, kernels);
            ink_fit_choose_planes(fitter, anchor, splat);
        }
    }
    INK_RESET(fitter->memory, &fitter->bodies);
    INK_RESET(fitter->memory, &fitter->faces);
    INK_RESET(fitter->memory, &fitter->blocks);
    INK_RESET(fitter->memory, &fitter->points);
    return done;
}
