/* Each mover's route is a function of time. */
#include "viewer/traffic.h"

#include "builtin/builtin.h"
#include "builtin/movers.h"
#include "common/transform.h"

#define WALKER_ORBIT 8.9 /* metres from the hill's centre */

static const ink_vec3 unscaled = {1, 1, 1};
static const ink_vec3 hill_center = {0, 0, 2};

static ink_transform slide_south_of_the_hill(double seconds) {
    return transform_shift((ink_vec3){-2.5 + 3.5 * sin(0.45 * seconds), 0, 12.8});
}

static ink_transform spin_east_of_the_hill(double seconds) {
    return transform_make(unscaled, 0.5 * seconds,
                          (ink_vec3){11.2, 0, 1.5 + 2.5 * sin(0.35 * seconds)});
}

static ink_transform tumble_over_the_hill(double seconds) {
    const double roll = 0.37 * seconds + 0.6;
    const ink_transform centered = transform_shift((ink_vec3){0, -CRATE_SIDE / 2, 0});
    const ink_transform rolled = {
        {{cos(roll), -sin(roll), 0, 0}, {sin(roll), cos(roll), 0, 0}, {0, 0, 1, 0}}};
    const ink_transform placed = transform_make(
        unscaled, 0.6 * seconds, vec3_raised(hill_center, 5.5 + 0.2 * sin(1.3 * seconds)));
    const ink_transform tumbling = ink_model_multiply(&rolled, &centered);
    return ink_model_multiply(&placed, &tumbling);
}

static ink_transform walk_round_the_hill(double seconds) {
    const double angle = WALKER_SPEED * seconds / WALKER_ORBIT;
    return transform_make(
        unscaled, angle + GLM_PI_2,
        vec3_along(hill_center, (ink_vec3){sin(angle), 0, cos(angle)}, WALKER_ORBIT));
}

static const struct mover {
    const char *name;
    const char *model;
    ink_transform (*route)(double seconds); /* NULL for one that only plays its clip */
    ink_vec3 place;
} movers[] = {
    {"sliding-crate", BUILTIN_CRATE, slide_south_of_the_hill, {0, 0, 0}},
    {"spinning-crate", BUILTIN_CRATE, spin_east_of_the_hill, {0, 0, 0}},
    {"flying-crate", BUILTIN_CRATE, tumble_over_the_hill, {0, 0, 0}},
    {TRAFFIC_WALKER, BUILTIN_WALKER, walk_round_the_hill, {0, 0, 0}},
    {"lift", BUILTIN_LIFT, NULL, {4, 0, -12.53}},
};

enum { MOVER_COUNT = sizeof movers / sizeof *movers };

ink_status traffic_add(scene *stage, ink_error *error) {
    ink_status status = INK_OK;
    for (const struct mover *next = movers; status == INK_OK && next < movers + MOVER_COUNT;
         next++) {
        scene_object_options options = scene_object_defaults(next->name);
        options.flags = next->route ? INK_SURFACE_MOVABLE : 0;
        options.animated_parts = true;
        ink_model model;
        status = builtin_model(next->model, &model, error);
        if (status == INK_OK) {
            ink_model_place(&model, 1, &next->place);
            options.flags |= ink_model_is_skinned(&model) ? 0 : INK_SURFACE_SCATTER;
            status = scene_add_model(stage, &model, &options, error);
        }
    }
    traffic_move(stage, 0);
    return status;
}

void traffic_move(scene *stage, double seconds) {
    for (const struct mover *next = movers; next < movers + MOVER_COUNT; next++) {
        scene_object *object = scene_find(stage, next->name);
        if (next->route && object && object->loaded && object->flags & INK_SURFACE_MOVABLE) {
            scene_stance stance = object->stance;
            stance.transform = next->route(seconds);
            scene_set_stance(stage, object, &stance, NULL);
        }
    }
}
