/* Keeps the layers' settings. */
#include "paint/layers.h"

#include "base/hash.h"

static void find_rivals(ink_layers *layers) {
    for (int layer = 0; layer < layers->count; layer++) {
        layers->rivals[layer] = 0;
        for (int other = 0; other < layers->count; other++) {
            if (other != layer && layers->rival_groups[other] == layers->rival_groups[layer] &&
                ink_layer_is_local(layers, other) == ink_layer_is_local(layers, layer)) {
                layers->rivals[layer] |= 1U << other;
            }
        }
    }
}

bool ink_layers_add(ink_layers *layers, ink_memory *memory, const ink_layer_desc *desc) {
    char *name = ink_copy_text(memory, desc->name);
    if (!name || !ink_rule_make(&layers->rules[layers->count], memory, desc->filter)) {
        ink_release_text(memory, name);
        return false;
    }
    const int layer = layers->count++;
    layers->names[layer] = name;
    layers->name_hashes[layer] = ink_hash_text(name, 0);
    layers->shared_hashes[layer] = desc->local ? 0 : layers->name_hashes[layer];
    layers->local |= (uint32_t)(desc->local != 0) << layer;
    layers->flush_rates[layer] = desc->flush_rate;
    layers->blends[layer] = desc->blend;
    layers->teams[layer] = desc->team;
    layers->rival_groups[layer] = desc->rival_group;
    layers->subtract_rates[layer] = (uint16_t)ink_round(desc->subtract_rate * 256.0);
    layers->looks[layer] = *desc->look;
    layers->brushes[layer] = *desc->brush;
    layers->spreads[layer] = *desc->spread;
    find_rivals(layers);
    return true;
}

void ink_layers_remove_last(ink_layers *layers, ink_memory *memory) {
    layers->count--;
    layers->local &= ~(1U << layers->count);
    layers->shared_hashes[layers->count] = 0;
    ink_release_text(memory, layers->names[layers->count]);
    ink_rule_free(&layers->rules[layers->count], memory);
    find_rivals(layers);
}

void ink_layers_free(ink_layers *layers, ink_memory *memory) {
    while (layers->count > 0) {
        ink_layers_remove_last(layers, memory);
    }
    ink_rule_free(&layers->world_rule, memory);
}

uint32_t ink_layers_mask(const ink_layers *layers, const ink_body *body) {
    if (ink_rule_judge_body(&layers->world_rule, body) != INK_REFUSAL_NONE) {
        return 0;
    }
    uint32_t mask = 0;
    for (int layer = 0; layer < layers->count; layer++) {
        const bool shown = ink_rule_judge_body(&layers->rules[layer], body) == INK_REFUSAL_NONE;
        mask |= (uint32_t)shown << layer;
    }
    return mask & body->accepted_layers;
}
