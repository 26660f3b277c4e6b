/* Tests roots against bans. */
#include "instance/bans.h"

#include "base/bits.h"
#include "base/hash.h"

typedef struct trial {
    const ink_instance *instance;
    ink_vector root;
    uint64_t group;
    bool shared_only;
    int verdict;
} trial;

static bool try_ban(void *context, const ink_outline_entry *ban) {
    trial *accused = context;
    const ink_instance *instance = accused->instance;
    const bool holds = instance->tile_layer == INK_NONE
                           ? ban->layers >> instance->layer & 1
                           : (ban->tile_layers >> instance->tile_layer & 1) &&
                                 (!ban->group || ban->group == accused->group);
    if (holds && (!accused->shared_only || ink_ban_is_shared(ban)) &&
        ink_outline_distance(ban, accused->root) <= 0) {
        accused->verdict =
            ban->flags & INK_BAN_NO_GHOSTS ? INK_BANNED_OUTRIGHT : INK_BANNED_TO_GHOST;
    }
    return accused->verdict != INK_BANNED_OUTRIGHT;
}

static int judge(const ink_outlines *bans, const ink_instance *instance, uint64_t group,
                 int up_axis, bool shared_only) {
    trial accused = {instance, ink_to_plan(ink_vector_from(instance->position), up_axis), group,
                     shared_only, INK_FREE_TO_GROW};
    (void)ink_outlines_visit(bans, &(ink_bounds){accused.root, accused.root}, try_ban, &accused);
    return accused.verdict;
}

int ink_bans_judge(const ink_outlines *bans, const ink_instance *instance, uint64_t group,
                   int up_axis) {
    return judge(bans, instance, group, up_axis, false);
}

bool ink_shared_bans_hide(const ink_outlines *bans, const ink_instance *instance, uint64_t group,
                          int up_axis) {
    return judge(bans, instance, group, up_axis, true) != INK_FREE_TO_GROW;
}

static bool stop(void *context, const ink_outline_entry *ban) {
    (void)context;
    (void)ban;
    return false;
}

bool ink_bans_touch(const ink_outlines *bans, const ink_bounds *bounds) {
    return !ink_outlines_visit(bans, bounds, stop, NULL);
}

bool ink_make_ghost(const ink_catalog *catalog, ink_instance *instance) {
    if ((size_t)instance->variety >= catalog->ghosts.count) {
        return false;
    }
    instance->variety = catalog->ghosts.items[instance->variety];
    instance->ghost = 1;
    return true;
}

static void add_name(ink_tile_names *names, uint32_t name) {
    uint32_t place = 0;
    while (place < names->count && names->items[place] < name) {
        place++;
    }
    if (names->count < INK_MAX_TILE_LAYERS &&
        (place == names->count || names->items[place] != name)) {
        uint32_t *slot = &names->items[place];
        memmove(slot + 1, slot, (names->count++ - place) * sizeof *slot);
        *slot = name;
    }
}

ink_tile_names ink_ban_tile_names(const ink_outline_entry *ban, const uint64_t *tile_layer_names) {
    ink_tile_names names = {0};
    for (uint64_t mask = ban->tile_layers == UINT64_MAX ? 0 : ban->tile_layers; mask;) {
        const uint64_t name = tile_layer_names[ink_take_wide_bit(&mask)];
        if (name != 0) {
            add_name(&names, (uint32_t)name);
        }
    }
    for (size_t index = 0; index < ban->absent.count; index++) {
        add_name(&names, ban->absent.items[index]);
    }
    return names;
}

void ink_ban_find_absent(ink_outline_entry *ban, const uint64_t *tile_layer_names) {
    size_t left = 0;
    for (size_t index = 0; index < ban->absent.count; index++) {
        const uint32_t name = ban->absent.items[index];
        uint64_t found = 0;
        for (int layer = 0; layer < INK_MAX_TILE_LAYERS && tile_layer_names[layer] != 0; layer++) {
            found |= (uint64_t)((uint32_t)tile_layer_names[layer] == name) << layer;
        }
        ban->tile_layers |= found;
        ban->absent.items[left] = name;
        left += found == 0;
    }
    ban->absent.count = left;
}

static uint64_t hash_layers(uint32_t layers, const uint64_t *names) {
    uint64_t sum = layers == UINT32_MAX;
    for (layers = layers == UINT32_MAX ? 0 : layers; layers;) {
        sum += names[ink_take_bit(&layers)];
    }
    return sum;
}

static uint64_t hash_tile_layers(const ink_outline_entry *ban, const uint64_t *tile_layer_names) {
    const ink_tile_names names = ink_ban_tile_names(ban, tile_layer_names);
    uint64_t hash = ban->tile_layers == UINT64_MAX;
    for (uint32_t index = 0; index < names.count; index++) {
        hash = ink_mix(hash, names.items[index]);
    }
    return hash;
}

static uint64_t mix_number(uint64_t hash, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return ink_mix(hash, bits);
}

uint64_t ink_bans_hash(const ink_outline_entry *bans, size_t count, const uint64_t *layer_names,
                       const uint64_t *tile_layer_names) {
    uint64_t sum = 0;
    for (size_t slot = 0; slot < count; slot++) {
        const ink_outline_entry *ban = &bans[slot];
        uint64_t hash = ink_mix(ink_mix(ink_mix(0, ban->key), ban->flags), ban->group);
        hash = ink_mix(hash, hash_layers(ban->layers, layer_names));
        hash = ink_mix(hash, hash_tile_layers(ban, tile_layer_names));
        hash = mix_number(mix_number(mix_number(hash, ban->radius), ban->bounds.min.at[2]),
                          ban->bounds.max.at[2]);
        for (size_t index = 0; index < ban->corners.count; index++) {
            hash = mix_number(mix_number(hash, ban->corners.items[index].at[0]),
                              ban->corners.items[index].at[1]);
        }
        sum += ink_ban_is_shared(ban) ? hash : 0;
    }
    return sum;
}
