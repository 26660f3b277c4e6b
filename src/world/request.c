/* Checks a client's requests against what it may do, and then as any hit or harvest is checked. */
#include "world/request.h"

#include "scatter/grow.h"
#include "world/argument.h"
#include "world/hit.h"
#include "world/placement.h"

static ink_refusal judge_hit(const ink_server *server, const ink_peer_desc *peer,
                             const ink_hit *hit) {
    const ink_world *world = server->stage->world;
    const bool erases = hit->blend == INK_BLEND_ERASE;
    const uint32_t layers = hit->layer == INK_ALL_LAYERS
                                ? (uint32_t)(((uint64_t)1 << world->layers.count) - 1)
                                : 1U << hit->layer;
    const uint32_t needed =
        (erases ? INK_MAY_ERASE : 0) |
        (hit->brush || (!erases && hit->blend != world->layers.blends[hit->layer]) ? INK_MAY_SHAPE
                                                                                   : 0) |
        (hit->flags & INK_HIT_NO_FIT ? INK_MAY_SKIP_FITTING : 0);
    const int32_t team = erases ? INK_NONE : world->layers.teams[hit->layer];
    const int32_t own_layer = ink_team_layer(world, peer->team);
    if (layers & ~world->layers.local & ~peer->layers) {
        return INK_REFUSAL_LAYER;
    }
    /* Where no layer names a team, each is the team's of its number. */
    const bool by_number = own_layer != INK_NONE && world->layers.teams[own_layer] == INK_NONE;
    if (peer->team != INK_NONE && !erases &&
        (by_number ? hit->layer != own_layer : team != INK_NONE && team != peer->team)) {
        return INK_REFUSAL_TEAM;
    }
    if (hit->radius > server->desc.max_radius * world->desc.units_per_meter) {
        return INK_REFUSAL_RADIUS;
    }
    return needed & ~peer->permissions ? INK_REFUSAL_PERMISSION : INK_REFUSAL_NONE;
}

static bool is_granted(const ink_server *server, ink_request request) {
    return !server->desc.predicate || server->desc.predicate(server->desc.predicate_user, &request);
}

static ink_status grant_hit(const ink_server *server, const ink_peer_desc *peer, ink_peer handle,
                            ink_asking *asking, ink_refusal *refusal, ink_error *error) {
    ink_world *world = server->stage->world;
    ink_hit *hit = &asking->hit;
    hit->brush = asking->has_brush ? &asking->brush : NULL;
    hit->surface = ink_body_handle(ink_surfaces_keyed(&world->surfaces, asking->surface_key));
    hit->team = peer->team != INK_NONE ? peer->team : hit->team;
    hit->instigator = peer->instigator != 0 ? peer->instigator : hit->instigator;
    ink_shot shot;
    const bool lost = asking->anchored || (asking->surface_key != 0 && hit->surface == 0);
    if (lost || ink_hit_check(world, hit, 0, &shot, NULL) != INK_OK) {
        *refusal = INK_REFUSAL_INVALID;
        return INK_OK;
    }
    *refusal = judge_hit(server, peer, &shot.hit);
    if (*refusal == INK_REFUSAL_NONE &&
        !is_granted(server, (ink_request){handle, &shot.hit, NULL})) {
        *refusal = INK_REFUSAL_CUSTOM;
    }
    if (*refusal != INK_REFUSAL_NONE) {
        return INK_OK;
    }
    ink_hit_result result;
    const bool roomy = ink_hit_fire(world, &shot, false, &result);
    *refusal = roomy ? result.reason : INK_REFUSAL_INVALID;
    return roomy ? INK_OK : INK_FAIL_MEMORY(error);
}

/* A tile need not be loaded on the server, and the server's local bans hide nothing from a client.
 */
static bool find_asked(ink_world *world, ink_instance_id id, ink_instance *instance) {
    int32_t layer = INK_NONE;
    ink_tile tile;
    if (ink_tile_of(world, &id, &layer, &tile, NULL) == INK_OK) {
        return ink_world_tile_grows(world, &world->tiles.layers.list.items[layer], tile, instance);
    }
    ink_world_look_up(world, &id, 1, instance);
    const ink_soil soil = ink_world_soil(world);
    return (instance->variety != INK_NONE && !instance->ghost) ||
           ink_grow_locally_banned(&soil, &world->memory, id, instance);
}

static ink_status harvest(ink_world *world, const ink_asking *asking) {
    ink_instance instance;
    return find_asked(world, asking->instance, &instance) &&
                   !ink_layer_is_local(&world->layers, instance.layer)
               ? ink_world_harvest_instance(world, &instance, asking->value)
               : INK_ERROR_UNKNOWN;
}

static ink_refusal grant_harvest(const ink_server *server, const ink_peer_desc *peer,
                                 ink_peer handle, const ink_asking *asking) {
    if (!(peer->permissions & INK_MAY_HARVEST)) {
        return INK_REFUSAL_PERMISSION;
    }
    if (!is_granted(server, (ink_request){handle, NULL, &asking->instance})) {
        return INK_REFUSAL_CUSTOM;
    }
    return harvest(server->stage->world, asking) == INK_OK ? INK_REFUSAL_NONE : INK_REFUSAL_INVALID;
}

ink_status ink_request_carry_out(ink_server *server, ink_peer_state *peer, ink_peer handle,
                                 ink_asking *asking, ink_error *error) {
    ink_refusal refusal = INK_REFUSAL_INVALID;
    ink_status status = INK_OK;
    const bool current = asking->round == server->round || asking->round == INK_NO_ROUND;
    server->asker = peer;
    server->asked = asking->id;
    if (current && asking->harvests) {
        refusal = grant_harvest(server, &peer->desc, handle, asking);
    } else if (current) {
        status = grant_hit(server, &peer->desc, handle, asking, &refusal, error);
    }
    if (server->asker) {
        ink_peer_answer(server, peer, (ink_answer){asking->id, refusal, true, false}, 0);
        server->asker = NULL;
    }
    return status;
}
