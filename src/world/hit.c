/* Checks hits and turns them into splats. */
#include "world/hit.h"

#include "base/hash.h"
#include "world/argument.h"

static ink_status check_paint(const ink_world *world, ink_shot *shot, ink_error *error) {
    ink_hit *hit = &shot->hit;
    if (hit->blend < INK_NONE || hit->blend > INK_BLEND_ERASE) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "there is no blend %d", hit->blend);
    }
    if (!(hit->intensity >= 0 && hit->intensity <= 1)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "intensity must be from 0 to 1, not %g",
                        hit->intensity);
    }
    const bool erases = hit->blend == INK_BLEND_ERASE;
    INK_TRY(erases && hit->layer == INK_ALL_LAYERS ? INK_OK
                                                   : ink_check_layer(world, hit->layer, error));
    if (erases) {
        hit->style = INK_NONE;
        ink_brush_init(&shot->brush, sizeof shot->brush);
    } else {
        INK_TRY(ink_check_style(world, hit->layer, &hit->style, error));
        hit->blend = hit->blend == INK_NONE ? world->layers.blends[hit->layer] : hit->blend;
        shot->brush = world->layers.brushes[hit->layer];
    }
    return hit->brush ? ink_brush_read(&world->stamps, hit->brush, &shot->brush, error) : INK_OK;
}

static ink_status check_size(const ink_world *world, const ink_shot *shot, ink_error *error) {
    const double most_voxels = 8192;
    const ink_space *space = &world->space;
    const double radius = shot->hit.radius;
    const double limit =
        ink_min(INK_MAX_RADIUS_METERS / space->voxel_size, most_voxels) * space->units_per_voxel;
    const double rounding = 1 + 1e-12;
    if (!(radius > 0) || !isfinite(radius)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "radius must be finite and more than zero, not %g", radius);
    }
    if (radius > limit * rounding) {
        return INK_FAIL(error, INK_ERROR_LIMIT, "radius %g is past the limit of %g", radius, limit);
    }
    if (ink_length(ink_subtract(shot->end, shot->position)) * space->units_per_voxel >
        2 * limit * rounding) {
        return INK_FAIL(error, INK_ERROR_LIMIT, "the stroke's length is past the limit of %g",
                        2 * limit);
    }
    return INK_OK;
}

static ink_status check_place(const ink_world *world, ink_shot *shot, ink_error *error) {
    const ink_hit *hit = &shot->hit;
    INK_TRY(ink_check_position(world, hit->position, "position", &shot->position, error));
    shot->end = shot->position;
    if (hit->kind == INK_HIT_STROKE) {
        INK_TRY(ink_check_position(world, hit->end, "end", &shot->end, error));
    }
    if (hit->kind == INK_HIT_SURFACE || hit->kind == INK_HIT_STROKE) {
        INK_TRY(ink_check_direction(hit->normal, "normal", &shot->normal, error));
    }
    if (hit->kind == INK_HIT_RAY || hit->direction.x != 0 || hit->direction.y != 0 ||
        hit->direction.z != 0) {
        INK_TRY(ink_check_direction(hit->direction, "direction", &shot->direction, error));
    }
    INK_TRY(ink_check_distance(world, hit->max_distance, "max_distance", &shot->range, error));
    ink_body *body = NULL;
    return hit->surface ? ink_check_surface(world, hit->surface, &body, error) : INK_OK;
}

ink_status ink_hit_check(const ink_world *world, const ink_hit *hits, uint32_t index,
                         ink_shot *shot, ink_error *error) {
    INK_TRY(INK_DESC_READ(ink_hit, &shot->hit, hits, index, error));
    shot->normal = (ink_vector){{0, 0, 0}};
    shot->direction = shot->normal;
    if (shot->hit.kind < INK_HIT_SURFACE || shot->hit.kind > INK_HIT_STROKE) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "there is no kind of hit %d", shot->hit.kind);
    }
    if (shot->hit.flags & ~(uint32_t)(INK_HIT_NO_FIT | INK_HIT_NO_AREA | INK_HIT_PREDICT_ONLY)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "flags has a bit that is not a hit flag");
    }
    INK_TRY(check_paint(world, shot, error));
    INK_TRY(check_place(world, shot, error));
    return check_size(world, shot, error);
}

/* A collider may stand well off the mesh that it is named for, and a fine canvas stores little
 * depth. A surface that is named but not found is infinitely distant. */
static ink_spot land_near(const ink_world *world, ink_shot *shot) {
    const ink_surfaces *surfaces = &world->surfaces;
    const ink_body *named = ink_surfaces_find(surfaces, shot->hit.surface);
    ink_spot spot = ink_surfaces_nearest(surfaces, named, shot->position, shot->normal,
                                         world->space.search_margin);
    if (!spot.body && named && named->berth) {
        spot = ink_surfaces_nearest(surfaces, named, shot->position, shot->normal,
                                    ink_berth_radius(named->berth));
    }
    if (!spot.body) {
        return (ink_spot){named, shot->position, shot->normal, .distance = INFINITY};
    }
    if (spot.body->berth) {
        shot->end = ink_add(spot.position, ink_subtract(shot->end, shot->position));
        shot->position = spot.position;
        shot->hit.position = ink_from_grid(&world->space, spot.position);
    }
    return spot;
}

/* Finds what the shot lands on, and moves a ray's shot there. */
static ink_spot land(const ink_world *world, ink_shot *shot) {
    ink_hit *hit = &shot->hit;
    ink_spot spot = {.position = shot->position};
    if (hit->kind == INK_HIT_RAY) {
        spot = ink_surfaces_cast(&world->surfaces,
                                 (ink_line){shot->position, shot->direction, shot->range}, 0);
        shot->position = spot.position;
        shot->end = spot.position;
        shot->normal = spot.normal;
        hit->position = ink_from_grid(&world->space, spot.position);
    } else if (hit->kind != INK_HIT_BURST) {
        spot = land_near(world, shot);
    }
    if (ink_largest_part(shot->direction) == 0) {
        shot->direction = ink_scale(shot->normal, -1);
        shot->direction.at[world->space.up_axis] -= hit->kind == INK_HIT_BURST;
    }
    hit->normal = ink_vec3_from(shot->normal);
    hit->surface = ink_body_handle(spot.body);
    return spot;
}

/* Erasing is not painting with a layer, so only the world's filter judges it. */
static void judge(const ink_world *world, const ink_hit *hit, const ink_body *body,
                  ink_hit_result *result) {
    const int up_axis = world->space.up_axis;
    result->refusal = ink_rule_judge_hit(&world->layers.world_rule, hit, body, up_axis);
    if (result->refusal == INK_REFUSAL_NONE && hit->blend != INK_BLEND_ERASE) {
        result->refusal = ink_rule_judge_hit(&world->layers.rules[hit->layer], hit, body, up_axis);
        result->refused_by = result->refusal == INK_REFUSAL_NONE ? INK_NONE : hit->layer;
    }
    if (result->refusal == INK_REFUSAL_NONE && hit->blend != INK_BLEND_ERASE && body &&
        !(body->accepted_layers >> hit->layer & 1)) {
        result->refusal = INK_REFUSAL_LAYER;
    }
    result->accepted = result->refusal == INK_REFUSAL_NONE;
}

static uint8_t steps_of(double share, int one) {
    return (uint8_t)ink_round(share * one);
}

ink_splat ink_shot_quantize(const ink_shot *shot, double radius) {
    const ink_hit *hit = &shot->hit;
    const ink_brush *brush = &shot->brush;
    const bool stamped = brush->stamp != INK_NONE;
    const double usual_hardness = hit->blend == INK_BLEND_COVER || stamped ? 1 : 0.5;
    ink_splat splat = {
        .radius =
            (int32_t)ink_length_steps(ink_max(radius, (double)INK_LENGTH_STEP / INK_LENGTH_ONE)),
        .stamp = brush->stamp,
        .rotation = (uint16_t)ink_round(brush->rotation / 360.0 * INK_TURN),
        .layer = (int8_t)hit->layer,
        .style = (int8_t)hit->style,
        .blend = (uint8_t)hit->blend,
        .shape = (uint8_t)(stamped ? INK_SHAPE_BOX : brush->shape),
        .intensity = steps_of(hit->intensity, INK_FULL),
        .hardness = steps_of(brush->hardness < 0 ? usual_hardness : brush->hardness, INK_SHARE_ONE),
        .roughness = steps_of(brush->roughness, INK_SHARE_ONE),
    };
    for (int axis = 0; axis < 3; axis++) {
        splat.center[axis] = ink_length_steps(shot->position.at[axis]);
        splat.sweep[axis] = (int32_t)(ink_length_steps(shot->end.at[axis]) - splat.center[axis]);
    }
    splat.seed = hit->seed ? hit->seed : ink_splat_place_seed(&splat);
    ink_direction_pack(shot->normal, splat.normal);
    if (splat.shape == INK_SHAPE_CONE) {
        ink_direction_pack(shot->direction, splat.direction);
    }
    return splat;
}

bool ink_hit_add_splat(ink_world *world, ink_splat splat, bool landed) {
    if (!INK_RESERVE(&world->memory, &world->splats, 1)) {
        return false;
    }
    ink_splat_round(&splat);
    if (splat.style != INK_NONE &&
        world->styles.of_layer[splat.layer].items[splat.style].remembers) {
        splat.echo = ink_recent_seed(&world->state.recent, &splat, world->space.up_axis);
    }
    splat.seed = splat.roughness > 0 ? splat.seed : 0;
    ink_splat *last = &world->splats.items[world->splats.count++];
    *last = splat;
    if (landed) {
        *last = world->splats.items[0];
        world->splats.items[0] = splat;
    }
    return true;
}

static bool is_on_earlier_canvas(const void *first, const void *second) {
    return ink_splat_canvas(first) < ink_splat_canvas(second);
}

static bool reaches_paged_out(const ink_world *world, const ink_splat *splat) {
    const ink_ledger *ledger = &world->state.ledger;
    const ink_bounds bounds = splat->key ? ink_bounds_at(ink_berth_center(splat->key))
                                         : ink_splat_bounds(splat, ink_splat_reach(splat));
    ink_cubes cubes = ink_cubes_touching(bounds);
    ink_key region = ink_region_of(ink_key_make(cubes.min, 0));
    memcpy(cubes.min, region.cube, sizeof cubes.min);
    memcpy(cubes.max, ink_region_of(ink_key_make(cubes.max, 0)).cube, sizeof cubes.max);
    bool reaches = false;
    do {
        reaches = !ink_ledger_holds(ledger, region);
    } while (!reaches && ink_cubes_next(&cubes, region.cube));
    return reaches;
}

static void mind_paging(const ink_world *world, ink_hit_result *result) {
    const ink_ledger *ledger = &world->state.ledger;
    for (size_t index = 0;
         !ledger->only_listed && ledger->listed.count > 0 && index < world->splats.count; index++) {
        const ink_splat *splat = &world->splats.items[index];
        if (result->accepted && !ink_layer_is_local(&world->layers, splat->layer) &&
            reaches_paged_out(world, splat)) {
            result->accepted = false;
            result->refusal = INK_REFUSAL_PAGED_OUT;
        }
    }
}

static bool add_shared_splat(ink_world *world, const ink_shot *shot, const ink_spot *spot,
                             ink_splat splat) {
    const ink_fit_site site = {&world->surfaces, world->state.kernels, NULL,
                               ink_affine_scaling(1, ink_splat_center(&splat))};
    bool reached = true;
    if (!(shot->hit.flags & INK_HIT_NO_FIT) &&
        !ink_fit(&world->fitter, &site, spot->position, &splat, &reached)) {
        return false;
    }
    return (!reached && spot->body && spot->body->berth) || ink_hit_add_splat(world, splat, false);
}

bool ink_hit_resolve(ink_world *world, ink_shot *shot, ink_hit_result *result) {
    world->splats.count = 0;
    const ink_hit *hit = &shot->hit;
    const ink_spot spot = land(world, shot);
    *result = (ink_hit_result){.refusal = INK_REFUSAL_MISSED, .refused_by = INK_NONE};
    if (hit->kind == INK_HIT_RAY && !spot.body) {
        return true;
    }
    result->surface = hit->surface;
    result->position = hit->position;
    result->normal = hit->normal;
    judge(world, hit, spot.body, result);
    if (!result->accepted) {
        return true;
    }
    const ink_spot home = spot.distance < INFINITY ? ink_spot_to_canvas(spot) : spot;
    const ink_key key = ink_key_at(home.position, ink_dominant_facing(home.normal));
    const ink_brush *of_tier =
        hit->brush || hit->kind == INK_HIT_BURST
            ? NULL
            : ink_cells_brush(&world->state.cells, key, hit->layer, hit->style);
    shot->brush = of_tier ? *of_tier : shot->brush;
    const ink_splat shared = ink_shot_quantize(shot, hit->radius * world->space.voxels_per_unit);
    const bool roomy =
        (!ink_hit_spills(world, shot, spot.body, NULL) ||
         add_shared_splat(world, shot, &spot, shared)) &&
        (world->surfaces.berths.count == 0 || ink_hit_spill(world, shot, &spot, &shared));
    if (world->splats.count > 2) {
        ink_sort(world->splats.items + 1, world->splats.count - 1, sizeof(ink_splat),
                 is_on_earlier_canvas);
    }
    mind_paging(world, result);
    return roomy;
}
