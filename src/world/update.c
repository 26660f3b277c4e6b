/* Shares an update's budget among the parts that have work waiting. */
#include "world/argument.h"
#include "world/placement.h"

uint64_t ink_world_pending(const ink_world *world) {
    return ink_changes_count(&world->state.changes, INK_FOR_SCORE) +
           ink_changes_count(&world->state.changes, INK_FOR_SCATTER) +
           ink_changes_count(&world->state.changes, INK_FOR_TILES) +
           ink_tiles_pending(&world->tiles) + ink_backends_pending(&world->backends) +
           ink_views_pending(&world->views) + world->surfaces.moved.count;
}

enum {
    UPDATE_VIEWS,
    UPDATE_SCATTER,
    UPDATE_PAINTED_TILES,
    UPDATE_TILES,
    UPDATE_BACKENDS,
    UPDATE_SCORE,
    UPDATE_PARTS
};

static bool follow_moves(ink_world *world) {
    ink_surfaces *surfaces = &world->surfaces;
    for (; surfaces->moved.count > 0; surfaces->moved.count--) {
        const ink_body *body =
            &surfaces->bodies.items[surfaces->moved.items[surfaces->moved.count - 1]];
        if (!ink_clusters_note_move(&world->backends.clusters, body)) {
            return false;
        }
        body->berth->moved = false;
    }
    return true;
}

static bool follow_instances(ink_world *world) {
    const bool had_fallen_back = world->backends.fell_back;
    const bool roomy = follow_moves(world) && ink_backends_follow(&world->backends, &world->jobs);
    if (world->backends.fell_back && !had_fallen_back) {
        ink_world_log(world, INK_LOG_INFO,
                      "nobody serves the gpu backend, so tiers that ask for it use clustered");
    }
    return roomy;
}

static bool shows_ghosts(const ink_world *world) {
    bool shown = world->settings.ghosts;
    for (size_t index = 0; index < world->tiles.layers.list.count; index++) {
        shown = shown || world->tiles.layers.list.items[index].group_ghosts;
    }
    return shown;
}

static bool update_part(ink_world *world, uint32_t part, uint32_t *budget) {
    ink_state *state = &world->state;
    const ink_soil soil = ink_world_soil(world);
    const ink_land land = ink_world_land(world);
    switch (part) {
    case UPDATE_VIEWS:
        return ink_views_update(&world->views, budget);
    case UPDATE_SCATTER:
        return ink_scatter_update(&world->scatter, &soil, &state->changes, &world->jobs, budget);
    case UPDATE_PAINTED_TILES:
        ink_tiles_follow_paint(&world->tiles, &world->surfaces, &state->changes, budget);
        return true;
    case UPDATE_TILES:
        return ink_tiles_update(&world->tiles, &land, &world->jobs, budget);
    case UPDATE_BACKENDS:
        return ink_backends_move(&world->backends, budget);
    default:
        ink_score_update(&state->score, budget);
        return true;
    }
}

/* Each part is first offered an equal share, so that none starves, and then whatever is left. */
static bool update_parts(ink_world *world, uint32_t *budget) {
    bool roomy = true;
    const uint32_t share = (*budget - 1) / UPDATE_PARTS + 1;
    world->update_turn = (world->update_turn + 1) % UPDATE_PARTS;
    for (uint32_t turn = 0; *budget > 0 && turn < 2 * UPDATE_PARTS; turn++) {
        const bool sharing = turn < UPDATE_PARTS;
        const uint32_t offered = sharing && share < *budget ? share : *budget;
        uint32_t left = offered;
        if (!update_part(world, (turn + (sharing ? world->update_turn : 0)) % UPDATE_PARTS,
                         &left)) {
            roomy = false;
        }
        *budget -= offered - left;
    }
    return roomy;
}

ink_status ink_world_update(ink_world *world, uint32_t budget, int32_t *caught_up,
                            ink_error *error) {
    INK_REQUIRE(world, error);
    ink_world_bound_events_of_update(world);
    if (!ink_world_add_riders(world) ||
        (shows_ghosts(world) && !ink_catalog_add_twins(&world->catalog, &world->catalog.ghosts))) {
        return INK_FAIL_MEMORY(error);
    }
    uint32_t left = budget == 0 ? UINT32_MAX : budget;
    bool roomy = true;
    do {
        roomy = ink_world_prepare_lots(world);
        roomy = update_parts(world, &left) && roomy;
        /* What has just grown may change a tier's backend. */
        roomy = follow_instances(world) && ink_backends_move(&world->backends, &left) && roomy;
    } while (roomy && left > 0 && world->backends.lots.outdated);
    ink_surfaces_tidy(&world->surfaces);
    ink_state_tidy(&world->state);
    ink_table_shrink(&world->scatter.hushed, &world->memory);
    INK_FREE(&world->memory, &world->snapshot);
    for (int kind = 0; kind < INK_STORES; kind++) {
        ink_table_shrink(&world->scatter.stores[kind]->plots, &world->memory);
    }
    if (caught_up) {
        *caught_up = ink_world_pending(world) == 0;
    }
    return roomy ? INK_OK : INK_FAIL_MEMORY(error);
}
