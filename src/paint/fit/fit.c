/* Places the sources that paint spreads from, and runs the steps of fitting. */
#include "paint/fit/fit.h"

void ink_fitter_free(ink_fitter *fitter) {
    INK_FREE(fitter->memory, &fitter->bodies);
    INK_FREE(fitter->memory, &fitter->faces);
    INK_FREE(fitter->memory, &fitter->blocks);
    INK_FREE(fitter->memory, &fitter->points);
}

enum { POINTS_A_FACE = 2 };

size_t ink_fitter_bytes(size_t faces) {
    return faces * (sizeof(ink_body_reference) + sizeof(ink_fit_face) +
                    POINTS_A_FACE * sizeof(ink_fit_point)) +
           faces / INK_BLOCK * sizeof(ink_blockers);
}

ink_fitter ink_fitter_within(ink_memory *none, uint8_t *block, size_t faces) {
    ink_fitter fitter = {.memory = none};
    fitter.bodies.items = (void *)block;
    fitter.bodies.capacity = faces;
    fitter.faces.items = (void *)(fitter.bodies.items + fitter.bodies.capacity);
    fitter.faces.capacity = faces;
    fitter.points.items = (void *)(fitter.faces.items + fitter.faces.capacity);
    fitter.points.capacity = POINTS_A_FACE * faces;
    fitter.blocks.items = (void *)(fitter.points.items + fitter.points.capacity);
    fitter.blocks.capacity = faces / INK_BLOCK;
    return fitter;
}

/* Off the surface by half the radius, or by half the free distance if that is less. */
static ink_vector lifted(const ink_fitter *fitter, const ink_kernels *kernels, ink_vector base,
                         ink_vector normal, double radius) {
    const ink_vector start = ink_along(base, normal, INK_FIT_CLEARANCE);
    const double share =
        ink_fit_look_along(fitter, kernels, start, ink_scale(normal, radius)).share;
    return ink_along(start, normal, share * radius / 2);
}

/* The nearest face to a point. What is near a skin is near it at rest. */
static ink_spot spot_near(const ink_fitter *fitter, const ink_fit_site *site, ink_vector center,
                          ink_foothold near, double reach) {
    if (site->body && site->body->berth && site->body->berth->joints) {
        ink_spot spot =
            ink_body_nearest(site->body, ink_add(center, near.position), near.normal, reach);
        spot.position = ink_subtract(spot.position, center);
        return spot;
    }
    ink_spot spot = ink_surfaces_nearest(
        site->surfaces, NULL, ink_affine_apply(&site->to_world, near.position),
        site->body ? ink_unit(ink_affine_normal(&site->to_world, near.normal)) : near.normal,
        reach * ink_affine_stretch(&site->to_world).most);
    spot.position = ink_affine_apply(&fitter->from_world, spot.position);
    spot.normal =
        site->body ? ink_unit(ink_affine_pull(&site->to_world, spot.normal)) : spot.normal;
    return spot;
}

/* Returns the point that the source stands over. */
static ink_vector place_source(ink_fitter *fitter, const ink_fit_site *site, int source,
                               ink_foothold base) {
    const ink_fit_exit out = ink_fit_emerge(fitter, site, base);
    fitter->sources[source] =
        lifted(fitter, site->kernels, out.position, base.normal, fitter->radius);
    if (!out.doubtful) {
        return out.position;
    }
    fitter->spares[source] =
        lifted(fitter, site->kernels, base.position, base.normal, fitter->radius);
    fitter->spared |= 1U << source;
    return base.position;
}

/* A grenade that lies on the floor, or a little inside it, bursts from just above. */
static void place_burst(ink_fitter *fitter, const ink_fit_site *site, ink_vector center) {
    const ink_foothold middle = {{{0, 0, 0}}, {{0, 0, 0}}};
    const double margin = site->surfaces->space->margin * ink_body_detail(site->body);
    const ink_spot spot = spot_near(fitter, site, center, middle, margin);
    fitter->sources[0] = middle.position;
    if (spot.body) {
        (void)place_source(fitter, site, 0, (ink_foothold){spot.position, spot.normal});
    }
}

/* A stroke has sources along it, about a radius apart, each over the surface that is there. Returns
 * the anchor, moved as the first source was. */
static ink_vector place_sources(ink_fitter *fitter, const ink_fit_site *site, ink_vector anchor,
                                const ink_splat *splat) {
    const ink_vector center = ink_splat_center(splat);
    const ink_vector normal = ink_direction_unpack(splat->normal);
    const double spans = ink_length(fitter->sweep) / fitter->radius;
    fitter->source_count = spans > 0 ? (int)ink_min(spans + 2, INK_FIT_SOURCES) : 1;
    fitter->spared = 0;
    if (ink_largest_part(normal) == 0) {
        place_burst(fitter, site, center);
    } else {
        anchor = place_source(fitter, site, 0, (ink_foothold){anchor, normal});
    }
    for (int source = 1; source < fitter->source_count; source++) {
        const ink_vector base =
            ink_scale(fitter->sweep, (double)source / (fitter->source_count - 1));
        const ink_spot spot =
            spot_near(fitter, site, center, (ink_foothold){base, normal}, fitter->radius);
        (void)place_source(fitter, site, source,
                           (ink_foothold){spot.body ? spot.position : base, normal});
    }
    return anchor;
}

/* Skin stretches a little round any hit, so a point must also have moved by more than that. */
static void find_strays(ink_fitter *fitter, const ink_berth *berth, ink_vector center) {
    const double least_move = 0.25; /* of the outline */
    for (size_t index = 0; index < fitter->points.count; index++) {
        ink_fit_point *point = &fitter->points.items[index];
        const ink_foothold rest = {.position = ink_add(center, point->position)};
        const ink_vector now = ink_affine_apply(
            &fitter->from_world,
            ink_berth_pose(berth, fitter->faces.items[point->face].number, rest).position);
        if (ink_sweep_distance_squared(fitter->sweep, now) > fitter->outline * fitter->outline &&
            ink_length(ink_subtract(now, point->position)) > least_move * fitter->outline) {
            point->access = INK_ASTRAY;
        }
    }
}

static bool reaches_any(const ink_fitter *fitter) {
    bool any = fitter->points.count == 0;
    for (size_t index = 0; index < fitter->points.count; index++) {
        any = any || fitter->points.items[index].access >= INK_RELAYED;
    }
    return any;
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

bool ink_fit(ink_fitter *fitter, const ink_fit_site *site, ink_vector anchor, ink_splat *splat,
             bool *reached) {
    const double view_past_outline = 1.15;
    const ink_berth *berth = site->body ? site->body->berth : NULL;
    const bool skinned = berth && berth->joints;
    for (int axis = 0; axis < 3; axis++) {
        fitter->senses[axis] = ink_axis_sense(site->surfaces->space, axis);
    }
    fitter->sweep = ink_splat_sweep(splat);
    fitter->radius = ink_splat_radius(splat);
    /* Strays must not show even the faint fringe of a splat. */
    fitter->outline = fitter->extent = skinned ? ink_splat_reach(splat) : ink_splat_outline(splat);
    fitter->horizon = fitter->outline * view_past_outline + site->surfaces->space->margin / 2;
    fitter->from_world = ink_affine_invert(&site->to_world);
    if (berth) {
        const ink_bounds *bounds = &site->body->geometry.bounds;
        fitter->extent =
            ink_min(fitter->extent, ink_length(ink_subtract(bounds->max, bounds->min)) / 2);
    }
    anchor = ink_affine_apply(&fitter->from_world, anchor);
    bool done = ink_fit_gather(fitter, site, splat);
    if (done && fitter->own_faces > 0 && (skinned || !is_flat(fitter, splat))) {
        done = ink_fit_scatter_points(fitter, splat);
        if (done && skinned) {
            find_strays(fitter, berth, ink_splat_center(splat));
        }
        if (done) {
            anchor = place_sources(fitter, site, anchor, splat);
            ink_fit_find_access(fitter, site->kernels);
            ink_fit_choose_planes(fitter, anchor, splat);
        }
    }
    *reached = fitter->own_faces > 0 && reaches_any(fitter);
    INK_RESET(fitter->memory, &fitter->bodies);
    INK_RESET(fitter->memory, &fitter->faces);
    INK_RESET(fitter->memory, &fitter->blocks);
    INK_RESET(fitter->memory, &fitter->points);
    return done;
}
