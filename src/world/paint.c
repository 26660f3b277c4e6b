/* The public calls that paint with hits. */
#include "world/argument.h"
#include "world/hit.h"

void ink_painter_apply(const ink_painter *painter, ink_hit *hit) {
    ink_painter preset;
    if (hit && INK_DESC_READ(ink_painter, &preset, painter, 0, NULL) == INK_OK) {
        hit->layer = preset.layer;
        hit->radius = preset.radius;
        hit->intensity = preset.intensity;
        hit->style = preset.style;
        hit->team = preset.team;
        hit->instigator = preset.instigator;
    }
}

static void announce(ink_world *world, const ink_hit *hit) {
    const ink_event event = {
        .type = INK_EVENT_SPLAT,
        .layer = hit->layer,
        .style = hit->style,
        .surface = hit->surface,
        .position = hit->position,
        .normal = {(float)hit->normal.x, (float)hit->normal.y, (float)hit->normal.z},
        .intensity = hit->intensity,
        .radius = hit->radius,
        .instigator = hit->instigator,
        .user = hit->user,
        .kind = hit->kind,
        .blend = hit->blend,
    };
    ink_events_push(&world->events, &event);
    ink_views_splat(&world->views, &event);
}

static bool apply_splats(ink_world *world, bool measured, ink_hit_result *result) {
    const double unit = world->space.voxel_size * world->space.voxel_size / INK_AREA_ONE;
    const ink_splat *splats = world->splats.items;
    const size_t count = world->splats.count;
    ink_turnover turnover;
    if (measured) {
        turnover = (ink_turnover){0};
    }
    if (!ink_primitive_data_reserve(&world->views.primitive_data, &world->memory, count) ||
        (count > 0 &&
         !ink_state_splat(&world->state, splats, count, measured ? &turnover : NULL))) {
        return false;
    }
    for (int layer = 0; measured && layer < world->layers.count; layer++) {
        result->gained[layer] = (float)(turnover.gained[layer] * unit);
        result->taken[layer] = (float)(turnover.taken[layer] * unit);
    }
    for (size_t index = 0; index < count; index++) {
        if (splats[index].key) {
            ink_primitive_data_splat(
                &world->views.primitive_data,
                ink_surfaces_berthed(&world->surfaces, ink_berth_center(splats[index].key)),
                &splats[index]);
        }
    }
    return true;
}

bool ink_hit_fire(ink_world *world, ink_shot *shot, bool measured, ink_hit_result *result) {
    if (!ink_hit_resolve(world, shot, result)) {
        return false;
    }
    if (!result->accepted) {
        return true;
    }
    if (!ink_world_add_riders(world) || !ink_events_reserve(&world->events, 1) ||
        !apply_splats(world, measured, result)) {
        return false;
    }
    announce(world, &shot->hit);
    const ink_soil soil = ink_world_soil(world);
    ink_scatter_spawn(&world->scatter, &soil);
    return true;
}

ink_status ink_paint_batch(ink_world *world, const ink_hit *hits, uint32_t count,
                           ink_hit_result *results, size_t stride, uint32_t *done,
                           ink_error *error) {
    uint32_t unwanted = 0;
    done = done ? done : &unwanted;
    *done = 0;
    INK_REQUIRE(world, error);
    INK_TRY(results ? ink_check_results(results, stride, error) : INK_OK);
    ink_shot shot;
    for (uint32_t index = 0; index < count; index++) {
        INK_TRY(ink_in_batch(ink_hit_check(world, hits, index, &shot, error), "hit", index, count,
                             error));
    }
    ink_world_bound_events(world);
    for (; *done < count; ++*done) {
        INK_TRY(count > 1 ? ink_hit_check(world, hits, *done, &shot, error) : INK_OK);
        ink_hit_result result;
        if (!ink_hit_fire(world, &shot, results && !(shot.hit.flags & INK_HIT_NO_AREA), &result)) {
            return ink_in_batch(INK_FAIL_MEMORY(error), "hit", *done, count, error);
        }
        if (results) {
            ink_result_write(results, *done, stride, &result, sizeof result);
        }
    }
    return INK_OK;
}

ink_status ink_paint(ink_world *world, const ink_hit *hit, ink_hit_result *result, size_t size,
                     ink_error *error) {
    return ink_paint_batch(world, hit, 1, result, size, NULL, error);
}
