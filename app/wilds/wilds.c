/* Chooses where the wilds begin, and streams them as the player moves. */
#include "wilds/parts.h"

#include <stdlib.h>

#include "common/box.h"
#include "common/ray.h"

#define STREAM_STEP 8.0      /* metres that the player goes between two looks at what to stream */
#define START_DISTANCE 34.0  /* from the first ruin's centre */
#define SURROUND_METRES 64.0 /* from the player, within which a camera sees no edge */

bool wilds_find_ground(const scene *stage, ink_vec3 *point) {
    const double step = 0.01;
    ink_box bounds;
    if (!scene_bounds(stage, &bounds)) {
        return false;
    }
    ink_contact ground = {.position = {point->x, bounds.max.y + 1, point->z}};
    do {
        ground = cast_ray(stage->world, vec3_raised(ground.position, -step), (ink_vec3){0, -1, 0},
                          ANY_DISTANCE, 0);
    } while (ink_surface_has_tag(stage->world, ground.surface, BUILDING_TAG));
    point->y = ground.surface ? ground.position.y : point->y;
    return ground.surface != 0;
}

static double distance_over(ink_vec3 from, ink_vec3 to) {
    return hypot(to.x - from.x, to.z - from.z);
}

bool wilds_surround(const scene_wilds *wilds, ink_vec3 point) {
    return distance_over(wilds->center, point) < SURROUND_METRES;
}

ink_box wilds_in_sight(const scene_wilds *wilds, ink_box bounds) {
    const double sight = 1.5 * WILDS_REACH;
    if (wilds->endless) {
        bounds.min.x = wilds->center.x - sight;
        bounds.min.z = wilds->center.z - sight;
        bounds.max.x = wilds->center.x + sight;
        bounds.max.z = wilds->center.z + sight;
    }
    return bounds;
}

static ink_status stream(scene *stage, ink_vec3 player, ink_error *error) {
    scene_wilds *wilds = stage->wilds;
    const bool afresh = !wilds->streamed || wilds->config_revision != stage->config_revision;
    if ((!afresh && distance_over(wilds->center, player) < STREAM_STEP) ||
        fmax(fabs(player.x), fabs(player.z)) > WILDS_LIMIT) {
        return INK_OK;
    }
    wilds->center = player;
    wilds->config_revision = stage->config_revision;
    ink_status status = wilds->endless ? blocks_stream(stage, afresh, error) : INK_OK;
    status = status == INK_OK ? sites_stream(stage, error) : status;
    map_stream(stage, afresh);
    wilds->streamed = status == INK_OK;
    return status;
}

ink_status wilds_follow(scene *stage, ink_vec3 player, ink_error *error) {
    const ink_status status = stage->wilds != NULL ? stream(stage, player, error) : INK_OK;
    return status == INK_OK ? ink_viewer_set(stage->world, scene_key("player"), &player, error)
                            : status;
}

/* Makes this site home, and starts on its path from +Z. Returns its clearing's centre. */
static ink_vec3 settle(scene_wilds *wilds, wilds_square site) {
    site_shape shapes[SITE_SHAPES];
    wilds->home = site;
    site_shapes(wilds, site, shapes);
    wilds->heading = vec3_unit(vec3_between(shapes[1].ends[1], shapes[1].ends[0]));
    wilds->start = vec3_along(shapes[0].ends[0], wilds->heading, -START_DISTANCE);
    return shapes[0].ends[0];
}

/* Takes the flattest of some sites in the level's +Z half, so that the rest of it lies ahead. A
 * level that is too small to hold one starts in its middle. */
static void settle_on_level(scene *stage, const ink_box *bounds) {
    enum { TRIES_ACROSS = 7 };
    scene_wilds *wilds = stage->wilds;
    const ink_vec3 middle = box_center(bounds);
    const ink_vec3 size = vec3_between(bounds->min, bounds->max);
    wilds_square best = square_at(middle, SITE_SPACING);
    double least = INFINITY;
    for (int row = 0; row < TRIES_ACROSS; row++) {
        for (int column = 0; column < TRIES_ACROSS; column++) {
            const ink_vec3 offset = {size.x * ((column + 0.5) / TRIES_ACROSS - 0.5) / 3, 0,
                                     size.z * (1 + (row + 0.5) / TRIES_ACROSS) / 5};
            const wilds_square site = square_at(vec3_along(middle, offset, 1), SITE_SPACING);
            ink_vec3 ruin = settle(wilds, site);
            if (wilds_find_ground(stage, &ruin) && wilds_find_ground(stage, &wilds->start) &&
                fabs(ruin.y - wilds->start.y) < least) {
                least = fabs(ruin.y - wilds->start.y);
                best = site;
            }
        }
    }
    settle(wilds, best);
    wilds->start = isfinite(least) ? wilds->start : middle;
}

/* A ragged patch, so many metres ahead of the start and to its right. */
static ink_status stain(scene *stage, int32_t layer, double ahead, double right, double radius,
                        ink_error *error) {
    enum { BLOTS = 14 };
    const double golden_angle = 2.39996;
    const scene_wilds *wilds = stage->wilds;
    const ink_vec3 center = vec3_along(vec3_along(wilds->start, wilds->heading, ahead),
                                       vec3_cross(wilds->heading, (ink_vec3){0, 1, 0}), right);
    ink_status status = INK_OK;
    for (int blot = 0; status == INK_OK && blot < BLOTS; blot++) {
        const ink_vec3 out = {cos(golden_angle * blot), 0, sin(golden_angle * blot)};
        ink_hit hit;
        ink_hit_init(&hit, sizeof hit);
        hit.layer = layer;
        hit.position = vec3_along(center, out, 0.7 * radius * sqrt((double)blot / BLOTS));
        hit.normal = (ink_vec3){0, 1, 0};
        hit.radius = 0.45 * radius;
        hit.flags = INK_HIT_NO_AREA;
        if (layer < ink_layer_count(stage->world) && wilds_find_ground(stage, &hit.position)) {
            status = ink_paint_batch(stage->world, &hit, 1, NULL, 0, NULL, error);
        }
    }
    return status;
}

ink_status wilds_begin(scene *stage, uint32_t seed, ink_error *error) {
    if (stage->meadow != NULL) {
        return app_fail(error, INK_ERROR_ARGUMENT, "the wilds cannot lie on the meadow");
    }
    ink_box bounds;
    const bool has_level = scene_bounds(stage, &bounds);
    if (has_level &&
        fmax(vec3_length(bounds.min), vec3_length(bounds.max)) > WILDS_LIMIT - SITE_SPACING) {
        return app_fail(error, INK_ERROR_LIMIT, "the wilds end %g m from the origin", WILDS_LIMIT);
    }
    scene_wilds *wilds = stage->wilds = calloc(1, sizeof *wilds);
    if (wilds == NULL) {
        return app_out_of_memory(error);
    }
    wilds->endless = !has_level;
    wilds->seed = seed;
    stage->revision++;
    if (has_level) {
        settle_on_level(stage, &bounds);
    } else {
        settle(wilds, (wilds_square){0, 0});
    }
    ink_status status = wilds_follow(stage, wilds->start, error);
    if (status != INK_OK && !wilds->has_rooms) {
        free(wilds);
        stage->wilds = NULL;
        return status;
    }
    /* Every step brings events, so a long walk would fill the usual log. */
    scene_shorten_log(stage);
    wilds_find_ground(stage, &wilds->start);
    status = status == INK_OK ? cabins_stand_waiting(stage, error) : status;
    status = status == INK_OK ? stain(stage, 0, 42, 38, 22, error) : status;
    return status == INK_OK ? stain(stage, 1, 30, -25, 10, error) : status;
}
