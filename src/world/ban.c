/* The public calls about bans, ghosts and rooms. */
#include "world/argument.h"

static ink_status check_outline(const ink_world *world, const ink_outline *outline,
                                ink_error *error) {
    if (outline->corner_count == 0 || outline->corner_count > INK_MAX_CORNERS) {
        return INK_FAIL(error, INK_ERROR_LIMIT, "an outline has from 1 to %d corners, not %u",
                        INK_MAX_CORNERS, outline->corner_count);
    }
    INK_REQUIRE(outline->corners, error);
    for (uint32_t index = 0; index < outline->corner_count; index++) {
        ink_vector grid;
        INK_TRY(ink_check_position(world, outline->corners[index], "a corner", &grid, error));
    }
    double voxels = 0;
    INK_TRY(ink_check_distance(world, outline->radius, "radius", &voxels, error));
    if (voxels > INK_GRID_LIMIT) {
        return INK_FAIL(error, INK_ERROR_LIMIT, "radius is past the limit of %.0f",
                        INK_GRID_LIMIT * world->space.units_per_voxel);
    }
    return outline->corner_count < 3 && outline->radius == 0
               ? INK_FAIL(error, INK_ERROR_ARGUMENT,
                          "radius must be above zero, unless there are three corners")
               : INK_OK;
}

/* Saves and messages give layers by name, so they could not carry the bits of those to come. */
static uint64_t cut_to_layers(uint64_t mask, uint64_t all, size_t count) {
    return mask == all || count >= 64 ? mask : mask & (((uint64_t)1 << count) - 1);
}

ink_status ink_ban_set(ink_world *world, uint64_t key, const ink_ban_desc *desc, ink_error *error) {
    INK_REQUIRE(world, error);
    ink_ban_desc given;
    INK_TRY(INK_DESC_READ(ink_ban_desc, &given, desc, 0, error));
    INK_TRY(check_outline(world, &given.outline, error));
    INK_TRY(given.group ? ink_name_check(given.group, "group", error) : INK_OK);
    INK_TRY(ink_check_flags(given.flags, INK_BAN_NO_GHOSTS | INK_BAN_LOCAL, "ban", error));
    if (!(given.min_height <= given.max_height)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "min_height must be a number no more than max_height");
    }
    ink_outline_entry ban = {
        .key = key,
        .flags = given.flags,
        .layers = (uint32_t)cut_to_layers(given.layers, UINT32_MAX, (size_t)world->layers.count),
        .tile_layers = cut_to_layers(given.tile_layers, UINT64_MAX, world->tiles.layers.list.count),
        .group = given.group ? ink_hash_text(given.group, 0) : 0};
    const bool roomy = ink_outline_make(&ban, &world->memory, &world->space, &given.outline);
    ban.bounds.min.at[2] = given.min_height + 0.0;
    ban.bounds.max.at[2] = given.max_height + 0.0;
    const ink_status status =
        roomy ? ink_world_perform(world, &(ink_edit){.type = INK_EDIT_BAN, .key = key, .ban = &ban},
                                  0, error)
              : INK_FAIL_MEMORY(error);
    ink_outline_free(&ban, &world->memory);
    return status;
}

ink_status ink_ban_remove(ink_world *world, uint64_t key, ink_error *error) {
    INK_REQUIRE(world, error);
    if (!ink_outlines_find(&world->state.bans, key)) {
        return INK_FAIL(error, INK_ERROR_UNKNOWN, "no ban has that key");
    }
    return ink_world_perform(world, &(ink_edit){.type = INK_EDIT_BAN, .key = key}, 0, error);
}

ink_status ink_group_show_ghosts(ink_world *world, const char *group, int32_t shown,
                                 ink_error *error) {
    INK_REQUIRE(world, error);
    INK_TRY(ink_name_check(group, "group", error));
    bool known = false;
    for (size_t index = 0; index < world->tiles.layers.list.count; index++) {
        ink_tile_layer *layer = &world->tiles.layers.list.items[index];
        if (layer->group && strcmp(layer->group, group) == 0) {
            layer->group_ghosts = shown != 0;
            known = true;
        }
    }
    if (!known) {
        return INK_FAIL(error, INK_ERROR_UNKNOWN, "no tile layer is in the group \"%s\"", group);
    }
    ink_state_touch_banned_tiles(&world->state);
    return INK_OK;
}

static void touch_room(ink_world *world, const ink_outline_entry *room) {
    if (room) {
        ink_tiles_touch(&world->tiles, INK_TOUCH_ROOMS, &room->bounds);
    }
}

ink_status ink_room_set(ink_world *world, uint64_t key, const ink_room_desc *desc,
                        ink_error *error) {
    INK_REQUIRE(world, error);
    ink_room_desc given;
    INK_TRY(INK_DESC_READ(ink_room_desc, &given, desc, 0, error));
    INK_TRY(check_outline(world, &given.outline, error));
    INK_TRY(ink_names_check(given.tags, "a tag", error));
    if (given.type != INK_ROOM_ROOM && given.type != INK_ROOM_CORRIDOR) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "type must be a room or a corridor: wall is what is left");
    }
    ink_outline_entry room = {.key = key, .type = given.type};
    if (!ink_outline_make(&room, &world->memory, &world->space, &given.outline) ||
        !ink_tags_copy(&room.tags, &world->memory, given.tags) ||
        !ink_outlines_reserve(&world->tiles.rooms, 1)) {
        ink_outline_free(&room, &world->memory);
        return INK_FAIL_MEMORY(error);
    }
    touch_room(world, ink_outlines_find(&world->tiles.rooms, key));
    touch_room(world, &room);
    ink_outlines_put(&world->tiles.rooms, &room);
    return INK_OK;
}

ink_status ink_room_remove(ink_world *world, uint64_t key, ink_error *error) {
    INK_REQUIRE(world, error);
    ink_outline_entry *room = ink_outlines_find(&world->tiles.rooms, key);
    if (!room) {
        return INK_FAIL(error, INK_ERROR_UNKNOWN, "no room has that key");
    }
    touch_room(world, room);
    ink_outlines_remove(&world->tiles.rooms, room);
    return INK_OK;
}
