/* The public calls that define tile layers, and move their viewers. */
#include "world/argument.h"

ink_status ink_world_prepare_tiling(ink_world *world, const ink_layers *paint_layers,
                                    ink_tiling_change *change, int32_t *culprit, ink_error *error) {
    const ink_tile_scope scope = {&world->catalog, paint_layers, world->desc.seed};
    INK_TRY(ink_tile_layers_make(&change->made, &world->tiles.layers, &scope, change->descs,
                                 change->count, culprit, error));
    return ink_tiles_reserve_layers(&world->tiles, &change->made) ? INK_OK : INK_FAIL_MEMORY(error);
}

void ink_world_finish_tiling(ink_world *world, ink_tiling_change *change, ink_status status) {
    if (status == INK_OK) {
        ink_tiles_redefine(&world->tiles, &change->made);
        for (size_t slot = 0; slot < world->state.bans.slots.count; slot++) {
            ink_ban_find_absent(&world->state.bans.slots.items[slot],
                                world->tiles.layers.name_hashes);
        }
        ink_ledger_forget_hashes(&world->state.ledger);
    } else {
        ink_tiles_order(&world->tiles);
    }
    ink_tile_layers_free(&change->made, &world->memory);
    for (size_t index = 0; index < world->tiles.layers.list.count; index++) {
        world->state.changes.readers |=
            (uint32_t)(world->tiles.layers.list.items[index].paint != INK_NONE) << INK_FOR_TILES;
    }
}

ink_status ink_tile_layers_define(ink_world *world, const ink_tile_layer_desc *layers,
                                  uint32_t count, int32_t *culprit, ink_error *error) {
    int32_t unwanted = 0;
    culprit = culprit ? culprit : &unwanted;
    *culprit = INK_NONE;
    INK_REQUIRE(world, error);
    const ink_catalog before = world->catalog;
    ink_tiling_change change = {.descs = layers, .count = count};
    const ink_status status =
        ink_world_prepare_tiling(world, &world->layers, &change, culprit, error);
    ink_world_finish_tiling(world, &change, status);
    if (status != INK_OK) {
        ink_catalog_revert(&world->catalog, &before);
    }
    return status;
}

const ink_tile_layer *ink_world_tile_layer(const ink_world *world, ink_key key) {
    return ink_key_facing(key) == INK_TILE_FACING
               ? ink_tile_layers_coded(&world->tiles.layers, key.cube[2])
               : NULL;
}

int32_t ink_tile_layer_count(const ink_world *world) {
    return world ? (int32_t)world->tiles.layers.list.count : 0;
}

int32_t ink_tile_layer_find(const ink_world *world, const char *name) {
    const ink_tile_layer *layer = world ? ink_tile_layers_named(&world->tiles.layers, name) : NULL;
    return layer ? layer->number : INK_NONE;
}

const char *ink_tile_layer_name(const ink_world *world, int32_t layer) {
    return ink_check_tile_layer(world, layer, NULL) == INK_OK
               ? world->tiles.layers.list.items[layer].name
               : NULL;
}

const char *ink_tile_layer_group(const ink_world *world, int32_t layer) {
    return ink_check_tile_layer(world, layer, NULL) == INK_OK
               ? world->tiles.layers.list.items[layer].group
               : NULL;
}

ink_status ink_viewer_set(ink_world *world, uint64_t key, const ink_vec3 *position,
                          ink_error *error) {
    ink_vector point;
    INK_TRY(ink_check_plan_position(world, position, &point, error));
    if (world->tiles.viewer_keys.count == INK_MAX_VIEWERS &&
        !ink_viewers_find(&world->tiles, key)) {
        return INK_FAIL(error, INK_ERROR_LIMIT, "a world can have at most %d viewers",
                        INK_MAX_VIEWERS);
    }
    return ink_viewers_set(&world->tiles, key, point) ? INK_OK : INK_FAIL_MEMORY(error);
}

ink_status ink_viewer_remove(ink_world *world, uint64_t key, ink_error *error) {
    INK_REQUIRE(world, error);
    if (!ink_viewers_find(&world->tiles, key)) {
        return INK_FAIL(error, INK_ERROR_UNKNOWN, "no viewer has that key");
    }
    ink_viewers_remove(&world->tiles, key);
    return INK_OK;
}
