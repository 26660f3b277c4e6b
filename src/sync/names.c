/* Codes things by what they are called, so that no world's numbering shows. */
#include "sync/codec.h"

#include "instance/bans.h"
#include "instance/store.h"

ink_status ink_code_status(const ink_coder *coder, const char *what, ink_error *error) {
    if (coder->starved) {
        return INK_FAIL_MEMORY(error);
    }
    return coder->failed ? INK_FAIL(error, INK_ERROR_FORMAT, "%s is malformed", what) : INK_OK;
}

/* Hashes of 0 are no names. */
static int code_name(ink_coder *coder, const uint64_t *hashes, int count, bool agreed, int number) {
    const uint64_t own = coder->out ? hashes[number] : 0;
    if (!agreed) {
        const uint32_t hash = (uint32_t)ink_code_bits(coder, own, 32);
        for (number = 0; number < count && (!hashes[number] || (uint32_t)hashes[number] != hash);) {
            number++;
        }
        return number < count ? number : INK_MISSING;
    }
    int ranks[INK_MAX_STYLES] = {0};
    uint32_t named = 0;
    for (int index = 0; index < count; index++) {
        named += hashes[index] != 0;
        for (int other = 0; other < count; other++) {
            ranks[index] += hashes[other] != 0 && hashes[other] < hashes[index];
        }
    }
    const int rank = (int)ink_code_bits(coder, coder->out ? (uint64_t)ranks[number] : 0,
                                        named > 1 ? ink_highest_bit(named - 1) + 1 : 0);
    for (number = 0; number < count && (!hashes[number] || ranks[number] != rank);) {
        number++;
    }
    return ink_code_check(coder, number < count) ? number : INK_MISSING;
}

int ink_code_layer(ink_coder *coder, const ink_state *state, bool agreed, int layer) {
    return ink_code_rare(coder, layer == INK_ALL_LAYERS)
               ? INK_ALL_LAYERS
               : code_name(coder, state->layers->shared_hashes, state->layers->count, agreed,
                           layer);
}

int ink_code_style(ink_coder *coder, const ink_state *state, bool agreed, int layer, int style) {
    const ink_styles *styles = state->cells.styles;
    const int count = layer >= 0 ? (int)styles->of_layer[layer].count : 0;
    const int usual = layer >= 0 ? styles->defaults[layer] : INK_NONE;
    uint64_t hashes[INK_MAX_STYLES];
    for (int index = 0; index < count; index++) {
        hashes[index] = styles->of_layer[layer].items[index].name_hash;
    }
    if (agreed ? !ink_code_rare(coder, style != usual) : !ink_code_flag(coder, style != INK_NONE)) {
        return usual;
    }
    style = ink_code_check(coder, !coder->out || (style >= 0 && style < count))
                ? code_name(coder, hashes, count, agreed, style)
                : INK_MISSING;
    return style == INK_MISSING ? usual : style;
}

int ink_code_stamp(ink_coder *coder, const ink_state *state, int stamp) {
    if (!ink_code_rare(coder, stamp != INK_NONE)) {
        return INK_NONE;
    }
    const uint64_t hash =
        ink_code_bits(coder, coder->out ? state->stamps->items[stamp].hash : 0, 32);
    for (size_t index = 0; index < state->stamps->count; index++) {
        if ((uint32_t)state->stamps->items[index].hash == hash) {
            return (int)index;
        }
    }
    return INK_MISSING;
}

ink_key ink_code_region(ink_coder *coder, ink_key region) {
    region.kind = (uint32_t)ink_code_bits(coder, region.kind, 2);
    for (int axis = 0; axis < 3; axis++) {
        region.cube[axis] = (int32_t)ink_code_signed(coder, region.cube[axis], 2, INT32_MAX);
    }
    return ink_code_check(coder, ink_region_is_valid(region)) ? region : INK_COMMON_REGION;
}

ink_own_grid ink_code_own_grid(ink_coder *coder, ink_own_grid grid) {
    enum { MOST_HALVINGS = 31, FLOAT_ONE = 0x3F800000 };
    uint32_t bits = 0;
    memcpy(&bits, &grid.scale, sizeof bits);
    grid.halvings = (int32_t)ink_code_number(coder, (uint64_t)grid.halvings, 2, MOST_HALVINGS);
    bits = (uint32_t)ink_code_unusual(coder, bits, FLOAT_ONE, 32);
    memcpy(&grid.scale, &bits, sizeof bits);
    for (int axis = 0; axis < 3; axis++) {
        grid.anchor[axis] = (int32_t)ink_code_signed(coder, grid.anchor[axis], 0, INT32_MAX);
    }
    return ink_code_check(coder, grid.scale > 0 && isfinite(grid.scale))
               ? grid
               : (ink_own_grid){.scale = 1};
}

ink_instance_id ink_code_id(ink_coder *coder, ink_instance_id id) {
    ink_key cell;
    id.high = ink_code_bits(coder, id.high, 64);
    id.low = ink_code_bits(coder, id.low, 64);
    const bool valid = ink_instance_id_cell(id, &cell) && ink_harvest_key(id).kind != 0;
    return ink_code_check(coder, valid) ? id : (ink_instance_id){0, 0};
}

bool ink_code_harvest(ink_coder *coder, const ink_state *state, ink_harvest_entry *entry) {
    ink_harvested *harvested = &entry->harvested;
    harvested->id = ink_code_id(coder, harvested->id);
    harvested->value = ink_code_number(coder, harvested->value, 4, UINT64_MAX);
    const ink_vector position = ink_code_vector(coder, ink_vector_from(harvested->position));
    (void)ink_code_check(coder, isfinite(ink_dot(position, position)));
    harvested->position = ink_vec3_from(position);
    entry->key = ink_harvest_key(harvested->id);
    const ink_key cell = ink_harvest_cell(entry);
    if (ink_key_facing(cell) == INK_TILE_FACING) {
        /* Its id names its layer, so a world that lacks that can keep it all the same. */
        harvested->layer = harvested->tile_layer = INK_NONE;
        return true;
    }
    entry->surface_key = ink_code_bits(coder, entry->surface_key, 64);
    harvested->layer = ink_code_layer(coder, state, false, harvested->layer);
    harvested->tile_layer = INK_NONE;
    return harvested->layer >= 0;
}

/* The names go in the order of their hashes. */
static uint32_t code_mask(ink_coder *coder, const uint64_t *hashes, int count, uint32_t mask) {
    if (ink_code_flag(coder, mask == UINT32_MAX)) {
        return UINT32_MAX;
    }
    uint32_t coded = 0;
    for (int turn = 0; ink_code_check(coder, turn <= INK_MAX_LAYERS); turn++) {
        int next = INK_NONE;
        for (int index = 0; index < count; index++) {
            const bool waits = hashes[index] != 0 && ((mask & ~coded) >> index & 1);
            next = waits && (next == INK_NONE || hashes[index] < hashes[next]) ? index : next;
        }
        if (!ink_code_flag(coder, next != INK_NONE)) {
            break;
        }
        next = code_name(coder, hashes, count, false, next);
        coded |= next >= 0 ? 1U << next : 0;
    }
    return coded;
}

static void code_tile_names(ink_coder *coder, ink_tile_names *names) {
    uint32_t count = 0;
    while (ink_code_flag(coder, count < names->count) &&
           ink_code_check(coder, count < INK_MAX_TILE_LAYERS)) {
        names->items[count] = (uint32_t)ink_code_bits(coder, names->items[count], 32);
        count++;
    }
    names->count = count;
}

/* It keeps the names that the world lacks, so that its copy holds all that the writer's did. */
static bool take_tile_names(ink_outline_entry *ban, ink_memory *memory, const ink_tile_names *names,
                            const uint64_t *hashes) {
    if (!INK_RESERVE(memory, &ban->absent, names->count)) {
        return false;
    }
    for (uint32_t index = 0; index < names->count; index++) {
        ban->absent.items[ban->absent.count++] = names->items[index];
    }
    ink_ban_find_absent(ban, hashes);
    return true;
}

void ink_code_ban(ink_coder *coder, const ink_state *state, const ink_outline_entry *given,
                  ink_outline_entry *read) {
    const ink_space *space = state->surfaces->space;
    const double limit = (INK_GRID_LIMIT + INK_CELL_SIDE) * space->units_per_voxel;
    ink_outline_entry ban = given ? *given : (ink_outline_entry){0};
    ban.key = ink_code_number(coder, ban.key, 8, UINT64_MAX);
    ban.flags = ink_code_flag(coder, ban.flags & INK_BAN_NO_GHOSTS) ? INK_BAN_NO_GHOSTS : 0;
    ban.group = ink_code_unusual(coder, ban.group, 0, 64);
    ban.layers = code_mask(coder, state->layers->shared_hashes, state->layers->count, ban.layers);
    const uint64_t *tile_hashes = state->tiles->layers.name_hashes;
    ink_tile_names names = ink_ban_tile_names(&ban, tile_hashes);
    const bool on_all_tiles = ink_code_flag(coder, ban.tile_layers == UINT64_MAX);
    if (!on_all_tiles) {
        code_tile_names(coder, &names);
    }
    const double lowest = ink_code_real(coder, ban.bounds.min.at[2]);
    const double highest = ink_code_real(coder, ban.bounds.max.at[2]);
    ink_vec3 corners[INK_MAX_CORNERS];
    ink_outline outline = {.corners = corners, .radius = ink_code_real(coder, ban.radius)};
    outline.corner_count = (uint32_t)ink_code_number(coder, ban.corners.count, 2, INK_MAX_CORNERS);
    (void)ink_code_check(coder, outline.corner_count > 0 && outline.radius >= 0 &&
                                    outline.radius <= limit && lowest <= highest);
    for (uint32_t index = 0; index < outline.corner_count; index++) {
        const ink_vector corner =
            ink_code_vector(coder, given ? given->corners.items[index] : (ink_vector){0});
        (void)ink_code_check(coder, ink_largest_part(corner) <= limit);
        corners[index] = ink_vec3_from(ink_from_plan(corner, space->up_axis));
    }
    if (!given && !coder->failed) {
        *read = ban;
        read->tile_layers = on_all_tiles ? UINT64_MAX : 0;
        (void)ink_code_room(coder, ink_outline_make(read, coder->memory, space, &outline) &&
                                       take_tile_names(read, coder->memory, &names, tile_hashes));
        read->bounds.min.at[2] = lowest;
        read->bounds.max.at[2] = highest;
    }
}
