/* The rules of play: who starts where, and what a trigger does. */
#include "viewer/game.h"

#include <string.h>

#include "render/ray.h"
#include "viewer/figures.h"

#define RELOAD_SECONDS 0.09
#define MIN_BRUSH 0.1 /* metres */
#define MAX_BRUSH 16.0
#define FALL_LIMIT 30.0 /* metres below the level */
#define STAIN_INTENSITY 0.4F
#define STRIDES_A_SECOND 1.8

static bool in_arena(const game_state *game) {
    return game->stage->object_count == 1 && strcmp(game->stage->objects[0].name, "arena") == 0;
}

void game_respawn(game_state *game) {
    /* In the south-east of the arena, facing the hill and the gallery. */
    static const bot_pose arena_start = {{7, 0, 14.5}, {-0.28, 0, -0.96}, 1.8, 0, true};
    const ink_world *world = game->stage->world;
    bot_pose pose = {.heading = {0, 0, -1}, .height = arena_start.height};
    ink_contact ground =
        cast_ray(world, vec3_raised(arena_start.feet, 1), (ink_vec3){0, -1, 0}, 2, 0);
    if (game->seed == 0 && in_arena(game) &&
        ink_surface_has_tag(world, ground.surface, "Floor.Court")) {
        pose = arena_start;
    } else if (game->has_level &&
               bot_find_spawn(world, &game->bounds, game->seed, &pose, NULL) != INK_OK) {
        pose = (bot_pose){game->bounds.max, {0, 0, -1}, arena_start.height, 0, false};
    }
    game->player = player_create(&pose, &game->bounds);
}

render_camera game_vantage(const game_state *game) {
    const double full_height = 4.5;
    bool spacious = vec3_distance(game->bounds.min, game->bounds.max) > 10 * full_height;
    double highest = spacious ? full_height : 0.3 * game->player.scale;
    render_camera camera = game->player.camera;
    ink_contact ceiling = cast_ray(game->stage->world, camera.position, (ink_vec3){0, 1, 0},
                                   2 * highest, INK_RAY_BACK_FACES);
    double rise = ceiling.surface ? ceiling.distance / 3 : highest;
    camera.position.y += rise;
    camera.pitch -= 0.24 * rise / full_height;
    return camera;
}

static void follow_scene(game_state *game) {
    bool had_level = game->has_level;
    game->revision = game->stage->revision;
    game->swarm.count = 0;
    game->has_level = scene_bounds(game->stage, &game->bounds);
    game_end(game);
    bot_settings settings = {.bounds = game->bounds, .seed = game->seed};
    if (game->has_level) {
        bot_match_create(game->stage->world, &settings, &game->match, NULL);
    }
    if (!had_level) {
        game_respawn(game);
        game_choose_layer(game, 0);
        game->painter.radius = fmax(0.8 * game->player.scale, MIN_BRUSH);
    }
    game->player.flying |= !game->has_level;
}

void game_start(game_state *game, scene *stage, uint64_t seed, bool bots_on) {
    *game = (game_state){.stage = stage, .seed = seed, .bots_on = bots_on};
    ink_painter_init(&game->painter, sizeof game->painter);
    game->painter.instigator = BOT_COUNT;
    follow_scene(game);
}

void game_end(game_state *game) {
    if (game->match) {
        bot_match_destroy(game->match);
        game->match = NULL;
    }
}

void game_choose_layer(game_state *game, int32_t layer) {
    const ink_world *world = game->stage->world;
    int32_t count = ink_layer_count(world);
    game->painter.layer = count > 0 ? (layer + count) % count : 0;
    game->painter.style = INK_NONE;
    game->painter.intensity =
        ink_layer_blend(world, game->painter.layer) == INK_BLEND_ADD ? STAIN_INTENSITY : 1;
}

void game_next_style(game_state *game) {
    const ink_world *world = game->stage->world;
    ink_painter *painter = &game->painter;
    int32_t style =
        painter->style == INK_NONE ? ink_style_default(world, painter->layer) : painter->style;
    if (ink_style_name(world, painter->layer, 0)) {
        painter->style = ink_style_name(world, painter->layer, style + 1) ? style + 1 : 0;
    }
}

void game_scale_brush(game_state *game, double factor) {
    game->painter.radius = fmin(fmax(game->painter.radius * factor, MIN_BRUSH), MAX_BRUSH);
}

static void fire(game_state *game, bool erase) {
    const double miss_distance = 25;
    const render_camera *camera = &game->player.camera;
    ink_vec3 aim = camera_forward(camera);
    ink_contact target = cast_ray(game->stage->world, camera->position, aim, ANY_DISTANCE, 0);
    ink_hit hit;
    ink_hit_init(&hit, sizeof hit);
    ink_painter_apply(&game->painter, &hit);
    hit.position =
        target.surface ? target.position : vec3_along(camera->position, aim, miss_distance);
    hit.normal = target.normal;
    hit.direction = aim;
    hit.surface = target.surface;
    hit.flags = INK_HIT_NO_AREA;
    if (erase) {
        hit.layer = INK_ALL_LAYERS;
        hit.blend = INK_BLEND_ERASE;
        hit.style = INK_NONE;
        hit.intensity = 1;
    }
    blobs_fire(&game->swarm, &hit, figure_muzzle(&game->player), !target.surface);
}

static void step_player(game_state *game, const player_controls *controls, double seconds) {
    player_step(&game->player, game->stage->world, controls, seconds);
    if (!game->player.flying && game->player.feet.y < game->bounds.min.y - FALL_LIMIT) {
        game_respawn(game);
    }
    game->reload = fmax(game->reload - seconds, 0);
    if ((controls->fire || controls->erase) && game->reload == 0) {
        fire(game, controls->erase);
        game->reload = RELOAD_SECONDS;
    }
}

ink_status game_step(game_state *game, const player_controls *controls, double seconds,
                     ink_error *error) {
    if (game->revision != game->stage->revision) {
        follow_scene(game);
    }
    seconds = fmin(seconds, GAME_LONGEST_STEP);
    game->seconds += seconds;
    ink_status status = blobs_step(&game->swarm, game->stage->world, seconds, error);
    if (controls) {
        step_player(game, controls, seconds);
    }
    if (game->match && game->bots_on) {
        bot_shot shots[4 * BOT_COUNT];
        uint32_t count = bot_match_step(game->match, seconds, shots, sizeof shots / sizeof *shots);
        for (uint32_t index = 0; index < count; index++) {
            blobs_fire(&game->swarm, &shots[index].hit, shots[index].muzzle, false);
        }
    }
    return status;
}

void game_show(const game_state *game, prop_list *list) {
    const ink_world *world = game->stage->world;
    for (int32_t bot = 0; game->match && game->bots_on && bot < BOT_COUNT; bot++) {
        bot_pose pose = bot_match_pose(game->match, bot);
        figure_show_bot(&pose, layer_color(world, pose.layer),
                        2 * GLM_PI * STRIDES_A_SECOND * game->seconds + bot, list);
    }
    blobs_show(&game->swarm, world, list);
}

void game_show_gun(const game_state *game, prop_list *list) {
    figure_show_gun(&game->player, layer_color(game->stage->world, game->painter.layer),
                    game->reload / RELOAD_SECONDS, list);
}

ink_status game_print_score(const game_state *game, FILE *stream, ink_error *error) {
    const ink_world *world = game->stage->world;
    ink_coverage score;
    ink_status status = ink_coverage_get(world, NULL, &score, sizeof score, error);
    if (status != INK_OK) {
        return status;
    }
    for (int32_t layer = 0; layer < ink_layer_count(world); layer++) {
        fprintf(stream, "%-12s %9.1f m² %5.1f%%\n", ink_layer_name(world, layer),
                score.owned[layer], score.area > 0 ? 100 * score.owned[layer] / score.area : 0);
    }
    ink_stats stats;
    ink_world_stats(world, &stats, sizeof stats);
    fprintf(stream, "%llu splats on %.1f m² grew %llu plants.\n", (unsigned long long)stats.splats,
            score.area, (unsigned long long)stats.instances);
    return INK_OK;
}
