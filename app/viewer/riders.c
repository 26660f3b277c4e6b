/* A rider's point goes into its carrier's rest space before the scene moves, and back after. */
#include "viewer/riders.h"

#include "common/transform.h"
#include "viewer/traffic.h"

static ink_vec3 to_rest(const scene_part_place *carrier, ink_vec3 point) {
    const ink_transform back = ink_model_invert(&carrier->transform);
    return transform_point(&back, point);
}

/* Limbs move within a skin, so ink lands on whatever part of it is nearest by then. */
static void aim_at_skin(const ink_world *world, ink_hit *hit) {
    ink_contact nearest = {0};
    ink_nearest(world, &hit->position, &hit->normal, hit->radius, &nearest, sizeof nearest, NULL);
    if (nearest.surface == hit->surface) {
        hit->position = nearest.position;
        hit->normal = nearest.normal;
    }
}

static void carry_blob(const ink_world *world, ink_blob *blob, const scene_part_place *carrier,
                       const ink_transform *back) {
    const ink_transform step = ink_model_multiply(&carrier->transform, back);
    blob->hit.position = transform_point(&step, blob->hit.position);
    blob->hit.normal = transform_normal(&step, blob->hit.normal);
    if (carrier->skinned && !blob->landed) {
        aim_at_skin(world, &blob->hit);
    }
}

void riders_step(game_state *game, double seconds) {
    scene *stage = game->stage;
    game_player *player = &game->player;
    const scene_part_place *floor =
        player->grounded ? scene_find_place(stage, player->ground) : NULL;
    const ink_vec3 feet = floor ? to_rest(floor, player->feet) : player->feet;
    const uint32_t count = game->swarm.count;
    const scene_part_place *targets[MAX_BLOBS];
    ink_transform backs[MAX_BLOBS];
    for (uint32_t index = 0; index < count; index++) {
        targets[index] = scene_find_place(stage, game->swarm.blobs[index].hit.surface);
        backs[index] =
            targets[index] ? ink_model_invert(&targets[index]->transform) : TRANSFORM_IDENTITY;
    }

    scene_play_clips(stage, seconds);
    if (game->traffic) {
        traffic_move(stage, game->seconds);
    }

    if (floor) {
        player_carry(player, transform_point(&floor->transform, feet));
    }
    for (uint32_t index = 0; index < count; index++) {
        if (targets[index]) {
            carry_blob(stage->world, &game->swarm.blobs[index], targets[index], &backs[index]);
        }
    }
}
