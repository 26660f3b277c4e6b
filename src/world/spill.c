/* Carries a hit into the canvas of each surface in reach that has one of its own. */
#include "world/hit.h"

typedef struct spilling {
    ink_world *world;
    const ink_shot *shot;
    const ink_spot *landing;
    double reach; /* in radii */
} spilling;

/* How the world looks from one point of a canvas. */
typedef struct outlook {
    const ink_body *body;
    ink_affine to_world, from_world; /* its form's grid */
    ink_stretch stretch;
    ink_vector normal; /* the shot's, in the canvas */
} outlook;

static bool are_one_object(const ink_body *one, const ink_body *other) {
    return one == other || (one && one->berth && other->berth && one->berth->group != 0 &&
                            one->berth->group == other->berth->group);
}

static bool is_movable(const ink_body *body) {
    return body && (body->flags & INK_SURFACE_MOVABLE);
}

bool ink_hit_spills(const ink_world *world, const ink_shot *shot, const ink_body *landing,
                    const ink_body *onto) {
    return world->settings.spill || shot->hit.kind == INK_HIT_BURST ||
           (!is_movable(landing) && !is_movable(onto)) || (onto && are_one_object(landing, onto));
}

static ink_vector nearest_on_stroke(const ink_shot *shot, ink_vector point) {
    const ink_vector sweep = ink_subtract(shot->end, shot->position);
    const double square = ink_dot(sweep, sweep);
    const double share =
        square > 0 ? ink_dot(ink_subtract(point, shot->position), sweep) / square : 0;
    return ink_along(shot->position, sweep, ink_clamp(share, 0, 1));
}

static ink_spot find_foothold(const spilling *work, const ink_body *body, double radius) {
    const ink_shot *shot = work->shot;
    if (work->landing->body == body && work->landing->distance < INFINITY) {
        return *work->landing;
    }
    const ink_bounds *bounds = &body->berth->bounds;
    const double extra =
        shot->hit.kind == INK_HIT_STROKE ? ink_length(ink_subtract(bounds->max, bounds->min)) : 0;
    return ink_surfaces_nearest(&work->world->surfaces, body,
                                nearest_on_stroke(shot, ink_bounds_center(bounds)),
                                (ink_vector){{0, 0, 0}}, radius * work->reach + extra);
}

static outlook outlook_from(const ink_shot *shot, const ink_spot *spot, double radius) {
    const double same_way = 0.999;
    const ink_spot rest = ink_spot_to_canvas(*spot);
    outlook view = {.body = spot->body,
                    .to_world =
                        ink_berth_map(spot->body->berth, spot->number, rest.position, radius)};
    view.from_world = ink_affine_invert(&view.to_world);
    view.stretch = ink_affine_stretch(&view.to_world);
    view.normal = ink_dot(shot->normal, spot->normal) > same_way
                      ? rest.normal
                      : ink_unit(ink_affine_pull(&view.to_world, shot->normal));
    return view;
}

/* Leaves out the ends of a stroke that are farther along it than this from the form's origin. */
static void trim_stroke(ink_vector *start, ink_vector *end, double range) {
    const ink_vector way = ink_unit(ink_subtract(*end, *start));
    const double first = ink_dot(*start, way);
    const double last = ink_dot(*end, way);
    *start = ink_along(*start, way, ink_clamp(first, -range, range) - first);
    *end = ink_along(*end, way, ink_clamp(last, -range, range) - last);
}

/* The shot, moved by `shift` and with this radius, both in the world's voxels. */
static ink_splat splat_in(const spilling *work, const outlook *view, ink_vector shift,
                          double radius) {
    const ink_vector center = view->body->berth->center;
    ink_shot local = *work->shot;
    local.position = ink_affine_apply(&view->from_world, ink_add(local.position, shift));
    local.end = ink_affine_apply(&view->from_world, ink_add(local.end, shift));
    trim_stroke(&local.position, &local.end,
                radius * work->reach / view->stretch.least + INK_BERTH_CELLS * INK_CELL_SIDE);
    local.position = ink_add(local.position, center);
    local.end = ink_add(local.end, center);
    local.normal = view->normal;
    ink_splat splat = ink_shot_quantize(&local, radius / view->stretch.most);
    splat.key = view->body->key;
    if (splat.shape != INK_SHAPE_SPHERE || !ink_stretch_is_even(view->stretch)) {
        ink_warp_pack(&view->to_world, view->stretch, splat.warp);
    }
    return splat;
}

static bool fit_in(const spilling *work, const outlook *view, ink_splat *splat, bool *reached) {
    ink_world *world = work->world;
    const ink_vector center = ink_subtract(ink_splat_center(splat), view->body->berth->center);
    ink_fit_site site = {&world->surfaces, world->state.kernels, view->body, view->to_world};
    site.to_world.shift = ink_affine_apply(&view->to_world, center);
    const ink_vector anchor =
        work->shot->hit.kind == INK_HIT_STROKE ? site.to_world.shift : work->landing->position;
    return ink_fit(&world->fitter, &site, anchor, splat, reached);
}

static void take_planes(ink_splat *splat, const ink_splat *fitted) {
    const ink_vector shift = ink_subtract(ink_splat_center(splat), ink_splat_center(fitted));
    for (; splat->plane_count < fitted->plane_count; splat->plane_count++) {
        ink_plane plane = fitted->planes[splat->plane_count];
        plane.offset -=
            (int32_t)ink_round(ink_dot(shift, ink_direction_unpack(plane.normal)) * INK_LENGTH_ONE);
        splat->planes[splat->plane_count] = plane;
    }
}

static bool accepts(const ink_body *body, const ink_hit *hit) {
    return hit->blend == INK_BLEND_ERASE ? body->layer_mask != 0
                                         : body->layer_mask >> hit->layer & 1;
}

/* A mark that is clamped on another object than the one that was hit moves toward it, so that it
 * reaches in as deeply as the whole would have. The whole is what is fitted. */
static bool spill_onto(void *context, const ink_body *body) {
    const double largest = 1 << 19; /* voxels, so that a splat's integers hold it */
    const spilling *work = context;
    ink_world *world = work->world;
    const ink_shot *shot = work->shot;
    if (!accepts(body, &shot->hit) || !ink_hit_spills(world, shot, work->landing->body, body)) {
        return true;
    }
    const bool struck = are_one_object(work->landing->body, body);
    const double whole = shot->hit.radius * world->space.voxels_per_unit;
    double radius =
        body->berth->max_radius > 0
            ? ink_min(whole, body->berth->max_radius * ink_group_radius(&world->surfaces, body))
            : whole;
    const ink_spot spot = find_foothold(work, body, struck ? radius : whole);
    if (!spot.body) {
        return true;
    }
    const outlook view = outlook_from(shot, &spot, struck ? radius : whole);
    const bool vast = (struck ? radius : whole) > largest * view.stretch.least;
    radius = ink_min(radius, largest * view.stretch.least);
    const ink_vector gap = ink_subtract(spot.position, nearest_on_stroke(shot, spot.position));
    const double travel = struck && !vast ? 0 : ink_min(whole - radius, ink_length(gap));
    ink_splat splat = splat_in(work, &view, ink_scale(ink_unit(gap), travel), radius);
    bool reached = true;
    if (!vast && !(shot->hit.flags & INK_HIT_NO_FIT)) {
        ink_splat fitted = struck ? splat : splat_in(work, &view, (ink_vector){{0, 0, 0}}, whole);
        if (!fit_in(work, &view, &fitted, &reached)) {
            return false;
        }
        take_planes(&splat, &fitted);
    }
    return (!reached && work->landing->body != body) ||
           ink_hit_add_splat(world, splat, work->landing->body == body);
}

bool ink_hit_spill(ink_world *world, const ink_shot *shot, const ink_spot *landing,
                   const ink_splat *shared) {
    const double radius = shot->hit.radius * world->space.voxels_per_unit;
    const double ramp = 1.1; /* radii, which is all that matters of it on a fine canvas */
    spilling work = {world, shot, landing, ramp * ink_splat_bulge(shared)};
    const ink_bounds bounds = ink_splat_bounds(shared, radius * work.reach);
    return ink_surfaces_visit_posed(&world->surfaces, &bounds, spill_onto, &work);
}
