/* What nodes put into a world: viewers, listeners and bans. */
#include "call.h"

static uint64_t key_of(const gd_call *call) {
    return (uint64_t)gd_to_int(call->arguments[0]);
}

static ink_status run_set_viewer(gd_call *call) {
    const ink_vec3 position = gd_to_vector(call->arguments[1]);
    return ink_viewer_set(call->world, key_of(call), &position, &call->error);
}

static ink_status run_remove_viewer(gd_call *call) {
    return ink_viewer_remove(call->world, key_of(call), &call->error);
}

/* Adds one if the handle is 0, and answers with the handle. */
static ink_status run_set_listener(gd_call *call) {
    static const gd_member members[] = {GD_MEMBER(ink_listener_desc, layer, LAYER),
                                        GD_MEMBER(ink_listener_desc, owner, UINT64),
                                        GD_MEMBER(ink_listener_desc, position, VECTOR),
                                        GD_MEMBER(ink_listener_desc, min_intensity, FLOAT),
                                        GD_MEMBER(ink_listener_desc, needs_tier, FLAG),
                                        GD_MEMBER(ink_listener_desc, max_drop, FLOAT),
                                        {0}};
    ink_listener listener = key_of(call);
    ink_listener_desc desc;
    ink_listener_desc_init(&desc, sizeof desc);
    GD_TRY(gd_read(call, call->arguments[1], members, &desc));
    GD_TRY(listener ? ink_listener_set(call->world, listener, &desc, &call->error)
                    : ink_listener_add(call->world, &desc, &listener, &call->error));
    return gd_answer(call, gd_int((int64_t)listener));
}

static ink_status run_move_listener(gd_call *call) {
    const ink_listener listener = key_of(call);
    const ink_vec3 position = gd_to_vector(call->arguments[1]);
    return ink_listeners_move(call->world, &listener, &position, 1, &call->error);
}

static ink_status run_remove_listener(gd_call *call) {
    return ink_listener_remove(call->world, key_of(call), &call->error);
}

/* Its key, its corners and the rest. */
static ink_status run_set_ban(gd_call *call) {
    static const gd_member members[] = {
        GD_MEMBER(ink_ban_desc, flags, UINT32),
        {"radius", GD_DOUBLE, offsetof(ink_ban_desc, outline.radius)},
        GD_MEMBER(ink_ban_desc, min_height, DOUBLE),
        GD_MEMBER(ink_ban_desc, max_height, DOUBLE),
        GD_MEMBER(ink_ban_desc, tile_layers, UINT64),
        GD_MEMBER(ink_ban_desc, layers, UINT32),
        GD_MEMBER(ink_ban_desc, group, NAME),
        {0}};
    ink_ban_desc desc;
    ink_ban_desc_init(&desc, sizeof desc);
    GD_TRY(gd_read(call, call->arguments[2], members, &desc));
    desc.outline.corner_count = gd_count(call->arguments[1]);
    ink_vec3 *corners = gd_borrow(call, desc.outline.corner_count, sizeof *corners);
    if (!corners) {
        return GD_FAIL_MEMORY(call);
    }
    for (uint32_t index = 0; index < desc.outline.corner_count; index++) {
        GD_TRY(gd_check_type(call, gd_item(call->arguments[1], index), 'v', "a corner"));
        corners[index] = gd_to_vector(gd_item(call->arguments[1], index));
    }
    desc.outline.corners = corners;
    return ink_ban_set(call->world, key_of(call), &desc, &call->error);
}

/* A reset or a load may have taken it already. */
static ink_status run_remove_ban(gd_call *call) {
    const ink_status status = ink_ban_remove(call->world, key_of(call), &call->error);
    return status == INK_ERROR_UNKNOWN ? INK_OK : status;
}

const gd_method gd_place_methods[] = {{"set_viewer", "iv", run_set_viewer, false},
                                      {"remove_viewer", "i", run_remove_viewer, false},
                                      {"set_listener", "id", run_set_listener, false},
                                      {"move_listener", "iv", run_move_listener, false},
                                      {"remove_listener", "i", run_remove_listener, false},
                                      {"set_ban", "iad", run_set_ban, false},
                                      {"remove_ban", "i", run_remove_ban, false},
                                      {0}};
