/* The commands that set bans and rooms, and show ghosts. */
#include "console/answer.h"
#include "console/arguments.h"

#include <string.h>

#define OUTLINE "NAME POINT RADIUS [corner=V]..."

/* `corners` has room for every word. */
static bool read_outline(console_call *call, ink_vec3 *corners, ink_outline *outline) {
    *outline = (ink_outline){.corners = corners};
    if (!console_vector(call, "POINT", corners) ||
        !console_number(call, "RADIUS", &outline->radius) ||
        !console_vectors(call, "corner", corners + 1, &outline->corner_count)) {
        return false;
    }
    outline->corner_count++;
    return true;
}

static const char *group_at(const void *world, uint32_t index) {
    for (int32_t layer = 0; layer < ink_tile_layer_count(world); layer++) {
        if (ink_tile_layer_group(world, layer) != NULL && index-- == 0) {
            return ink_tile_layer_group(world, layer);
        }
    }
    return NULL;
}

static bool check_group(console_call *call, const char *group) {
    for (uint32_t index = 0; group != NULL && group_at(call->world, index) != NULL; index++) {
        if (strcmp(group_at(call->world, index), group) == 0) {
            return true;
        }
    }
    return group == NULL || console_fail_unknown(call, "group", group, group_at, call->world);
}

/* A group alone means its tile layers, and no paint. */
static bool read_layers(console_call *call, ink_ban_desc *ban) {
    const char *names[CONSOLE_MAX_WORDS];
    const uint32_t count = console_texts(call, "layer", names);
    ban->group = console_text(call, "group");
    ban->layers = count > 0 || ban->group != NULL ? 0 : ban->layers;
    ban->tile_layers = count > 0 ? 0 : ban->tile_layers;
    for (uint32_t index = 0; index < count; index++) {
        int32_t layer = INK_NONE;
        int32_t tile_layer = INK_NONE;
        if (!console_find_any_layer(call, names[index], &layer, &tile_layer)) {
            return false;
        }
        ban->layers |= layer != INK_NONE ? 1U << layer : 0;
        ban->tile_layers |= tile_layer != INK_NONE ? (uint64_t)1 << tile_layer : 0;
    }
    return check_group(call, ban->group);
}

static bool run_ban(console_call *call) {
    ink_vec3 corners[CONSOLE_MAX_WORDS];
    ink_ban_desc ban;
    ink_ban_desc_init(&ban, sizeof ban);
    ban.flags = (console_has(call, "no-ghosts") ? INK_BAN_NO_GHOSTS : 0) |
                (console_has(call, "local") ? INK_BAN_LOCAL : 0);
    return read_outline(call, corners, &ban.outline) && read_layers(call, &ban) &&
           console_number(call, "min-height", &ban.min_height) &&
           console_number(call, "max-height", &ban.max_height) &&
           console_check(call,
                         ink_ban_set(call->world, console_key(call, "NAME"), &ban, &call->error));
}

static bool run_unban(console_call *call) {
    const ink_status status = ink_ban_remove(call->world, console_key(call, "NAME"), &call->error);
    return status == INK_ERROR_UNKNOWN
               ? console_fail(call, "there is no ban \"%.80s\"", console_text(call, "NAME"))
               : console_check(call, status);
}

static bool run_ghosts(console_call *call) {
    const char *group = console_text(call, "GROUP");
    return check_group(call, group) &&
           console_check(call, ink_group_show_ghosts(call->world, group, !console_has(call, "off"),
                                                     &call->error));
}

static bool run_room(console_call *call) {
    ink_vec3 corners[CONSOLE_MAX_WORDS];
    const char *tags[CONSOLE_MAX_WORDS];
    ink_room_desc room;
    ink_room_desc_init(&room, sizeof room);
    room.type = console_has(call, "corridor") ? INK_ROOM_CORRIDOR : INK_ROOM_ROOM;
    room.tags = (ink_names){tags, console_texts(call, "tag", tags)};
    return read_outline(call, corners, &room.outline) &&
           console_check(call,
                         ink_room_set(call->world, console_key(call, "NAME"), &room, &call->error));
}

static bool run_unroom(console_call *call) {
    return ink_room_remove(call->world, console_key(call, "NAME"), NULL) == INK_OK ||
           console_fail(call, "there is no room \"%.80s\"", console_text(call, "NAME"));
}

const console_command console_ban_commands[] = {
    {"ban", OUTLINE " [layer=L]... [group=G] [min-height=M] [max-height=M] [no-ghosts] [local]",
     "Adds or moves a circle, strip or polygon in which nothing stands", run_ban},
    {"unban", "NAME", "Removes a ban", run_unban},
    {"ghosts", "GROUP [off]", "Shows what bans hide in one group of tile layers", run_ghosts},
    {"room", OUTLINE " [tag=T]... [corridor]", "Adds or moves a room or a corridor", run_room},
    {"unroom", "NAME", "Removes one", run_unroom},
    {0}};
