/* The public calls that look single tiles up, and remove them. */
#include "world/argument.h"

const char *ink_tile_verdict_name(int32_t verdict) {
    static const char *const names[] = {"grows",     "disabled", "biome",    "chance",
                                        "no_ground", "banned",   "altitude", "slope",
                                        "room",      "paint",    "harvested"};
    return verdict >= 0 && (size_t)verdict < INK_COUNT_OF(names) ? names[verdict] : NULL;
}

static ink_status check_tile(const ink_tile *tile, ink_error *error) {
    INK_REQUIRE(tile, error);
    return ink_tile_exists(*tile)
               ? INK_OK
               : INK_FAIL(error, INK_ERROR_LIMIT, "there are no tiles beyond %d from the origin",
                          INK_MAX_TILE_COORDINATE);
}

ink_status ink_tile_at(const ink_world *world, int32_t layer, const ink_vec3 *position,
                       ink_tile *tile, ink_error *error) {
    ink_vector point;
    INK_TRY(ink_check_tile_layer(world, layer, error));
    INK_TRY(ink_check_plan_position(world, position, &point, error));
    INK_REQUIRE(tile, error);
    const ink_tile found = ink_tile_under(&world->tiles.layers.list.items[layer].pattern, point);
    INK_TRY(check_tile(&found, error));
    *tile = found;
    return INK_OK;
}

static ink_vec3 center_of(const ink_world *world, const ink_tile_layer *layer, ink_tile tile) {
    return ink_vec3_from(
        ink_from_plan(ink_tile_center(&layer->pattern, tile.q, tile.r), world->space.up_axis));
}

/* All but its slot. */
static ink_tile_info evaluate(const ink_world *world, const ink_outlines *bans,
                              const ink_tile_layer *own, ink_tile tile) {
    ink_land land = ink_world_land(world);
    land.bans = bans;
    ink_tile_layer layer = *own;
    layer.tiling.has_biome = true;
    ink_tile_batch batch;
    batch.count = 1;
    batch.draws.q[0] = tile.q;
    batch.draws.r[0] = tile.r;
    ink_tiles_evaluate(&land, &layer, &batch);
    const ink_chunk *chunk = ink_table_find(&world->tiles.chunks, ink_chunk_key(layer.code, tile));
    const ink_instance none = {.id = ink_tile_id(&layer, tile),
                               .mesh = INK_NONE,
                               .variety = INK_NONE,
                               .layer = INK_NONE,
                               .style = INK_NONE,
                               .tier = INK_NONE,
                               .tile_layer = layer.number};
    return (ink_tile_info){.center = center_of(world, own, tile),
                           .biome = batch.draws.biome[0],
                           .verdict = batch.verdicts[0],
                           .loaded = chunk && (chunk->loaded >> ink_chunk_bit(tile) & 1),
                           .instance = batch.standing ? batch.instances[0] : none,
                           .flat_index = INK_NONE,
                           .cluster_index = INK_NONE};
}

ink_status ink_tile_get(const ink_world *world, int32_t layer, const ink_tile *tile,
                        ink_tile_info *info, size_t size, ink_error *error) {
    INK_TRY(ink_check_tile_layer(world, layer, error));
    INK_TRY(check_tile(tile, error));
    INK_TRY(ink_check_results(info, size, error));
    ink_tile_info found =
        evaluate(world, &world->state.bans, &world->tiles.layers.list.items[layer], *tile);
    const ink_instance *held = ink_store_find(&world->store, found.instance.id);
    if (held) {
        found.flat_index = ink_flat_find(&world->backends.flat, held->variety, held->id);
        found.cluster = ink_clusters_locate(&world->backends.clusters, held, &found.cluster_index);
    }
    ink_result_write(info, 0, size, &found, sizeof found);
    return INK_OK;
}

ink_status ink_tile_of(const ink_world *world, const ink_instance_id *id, int32_t *layer,
                       ink_tile *tile, ink_error *error) {
    INK_REQUIRE(world, error);
    INK_REQUIRE(id, error);
    INK_REQUIRE(layer, error);
    INK_REQUIRE(tile, error);
    ink_key key;
    const ink_tile_layer *own =
        ink_instance_id_cell(*id, &key) ? ink_world_tile_layer(world, key) : NULL;
    const ink_tile found = ink_chunk_tile(key, ink_id_chunk_bit(*id));
    if (!own || ink_tile_id(own, found).low != id->low) {
        return INK_FAIL(error, INK_ERROR_UNKNOWN, "no tile has that id");
    }
    *layer = own->number;
    *tile = found;
    return INK_OK;
}

bool ink_world_tile_grows(const ink_world *world, const ink_tile_layer *layer, ink_tile tile,
                          ink_instance *instance) {
    const ink_tile_info info = evaluate(world, &(ink_outlines){0}, layer, tile);
    *instance = info.instance;
    return info.verdict == INK_TILE_GROWS &&
           !ink_shared_bans_hide(&world->state.bans, instance, layer->group_hash,
                                 world->space.up_axis);
}

/* It is remembered at its root, whatever stands there now, or with no ground at its centre. */
static ink_harvest_entry removal_of(const ink_world *world, const ink_tile_layer *layer,
                                    ink_tile tile, uint64_t value) {
    const ink_land land = ink_world_land(world);
    ink_instance instance = {
        .id = ink_tile_id(layer, tile), .layer = INK_NONE, .tile_layer = layer->number};
    if (!ink_tile_find_root(&land, layer, tile, &instance.position)) {
        const ink_harvest_entry *earlier = ink_harvests_find(&world->state.harvests, instance.id);
        instance.position = earlier ? earlier->harvested.position : center_of(world, layer, tile);
    }
    return ink_harvest_of(&world->state, &instance, value);
}

ink_status ink_tiles_harvest(ink_world *world, int32_t layer, const ink_tile *tiles, uint32_t count,
                             uint64_t value, ink_error *error) {
    INK_TRY(ink_check_tile_layer(world, layer, error));
    for (uint32_t index = 0; index < count; index++) {
        INK_REQUIRE(tiles, error);
        INK_TRY(ink_in_batch(check_tile(&tiles[index], error), "tile", index, count, error));
    }
    INK_ARRAY(ink_harvest_entry) list = {0};
    if (!INK_RESERVE(&world->memory, &list, count)) {
        return INK_FAIL_MEMORY(error);
    }
    for (; list.count < count; list.count++) {
        list.items[list.count] =
            removal_of(world, &world->tiles.layers.list.items[layer], tiles[list.count], value);
    }
    const ink_status status = ink_world_harvest(world, list.items, count, error);
    INK_FREE(&world->memory, &list);
    return status;
}

ink_status ink_tiles_harvest_at(ink_world *world, const ink_vec3 *position, int32_t layer,
                                int32_t mesh, uint64_t value, uint32_t *count, ink_error *error) {
    ink_vector point;
    INK_TRY(ink_check_plan_position(world, position, &point, error));
    INK_TRY(layer == INK_ALL_LAYERS ? INK_OK : ink_check_tile_layer(world, layer, error));
    if (mesh != INK_NONE && !ink_mesh_name(world, mesh)) {
        return INK_FAIL(error, INK_ERROR_UNKNOWN, "there is no mesh %d", mesh);
    }
    ink_harvest_entry removals[INK_MAX_TILE_LAYERS];
    uint32_t removed = 0;
    for (size_t index = 0; index < world->tiles.layers.list.count; index++) {
        const ink_tile_layer *own = &world->tiles.layers.list.items[index];
        const ink_tile tile = ink_tile_under(&own->pattern, point);
        if ((layer != INK_ALL_LAYERS && layer != own->number) || !ink_tile_exists(tile)) {
            continue;
        }
        ink_instance instance;
        if (ink_world_tile_grows(world, own, tile, &instance) &&
            (mesh == INK_NONE || instance.mesh == mesh)) {
            removals[removed++] = ink_harvest_of(&world->state, &instance, value);
        }
    }
    INK_TRY(ink_world_harvest(world, removals, removed, error));
    if (count) {
        *count = removed;
    }
    return INK_OK;
}
