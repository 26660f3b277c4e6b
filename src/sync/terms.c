/* Hashes what decides the state and the instances, in a way that no order of listing shows in.
 * What only changes how an instance is drawn, such as its mesh's name, is left out. */
#include "inkfield/instance.h"
#include "sync/wire.h"

static uint64_t mix_numbers(uint64_t hash, const double *numbers, size_t count) {
    for (size_t index = 0; index < count; index++) {
        const double number = numbers[index] + 0.0; /* -0 becomes 0 */
        uint64_t bits = 0;
        memcpy(&bits, &number, sizeof bits);
        hash = ink_mix(hash, bits);
    }
    return hash;
}

static uint64_t mix_pair(uint64_t hash, const float pair[2]) {
    return mix_numbers(hash, (const double[]){pair[0], pair[1]}, 2);
}

static uint64_t mix_choices(uint64_t hash, const ink_choices *choices) {
    for (size_t index = 0; index < choices->count; index++) {
        const ink_choice *choice = &choices->items[index];
        const double numbers[] = {choice->last_draw, choice->sink, choice->rotate, choice->upright};
        hash = mix_numbers(mix_pair(hash, choice->scale), numbers, INK_COUNT_OF(numbers));
    }
    return ink_mix(hash, choices->count);
}

static uint64_t mix_node(uint64_t hash, const ink_node *node) {
    const ink_node_desc *desc = &node->desc;
    const uint64_t wiring[] = {node->outputs[0], node->outputs[1], node->layer_hash, node->seed};
    const double numbers[] = {desc->type,     node->read, node->write, node->source.per_cell,
                              node->distance, desc->min,  desc->max,   desc->wavelength,
                              desc->seed};
    const float *pairs[] = {desc->scale, desc->yaw, desc->tilt, desc->sink};
    hash = mix_numbers(ink_hash_bytes(wiring, sizeof wiring, hash), numbers, INK_COUNT_OF(numbers));
    for (size_t index = 0; index < INK_COUNT_OF(pairs); index++) {
        hash = mix_pair(hash, pairs[index]);
    }
    for (uint32_t index = 0; desc->type == INK_NODE_CURVE && index < desc->curve.count; index++) {
        hash = mix_pair(hash, node->curve[index]);
    }
    return mix_choices(hash, &node->choices);
}

static uint64_t mix_graph(uint64_t hash, const ink_graph *graph) {
    for (size_t index = 0; index < graph->nodes.count; index++) {
        hash = mix_node(hash, &graph->nodes.items[index]);
    }
    return graph->nodes.count > 0
               ? ink_hash_bytes(graph->attribute_layers, sizeof graph->attribute_layers, hash)
               : hash;
}

static uint64_t hash_tier(uint64_t hash, const ink_tier *tier) {
    const double numbers[] = {tier->enter,
                              tier->exit,
                              tier->replaces,
                              tier->source.per_cell,
                              tier->source.min_slope,
                              tier->source.max_slope,
                              tier->spacing,
                              tier->instant,
                              tier->instant_limit};
    hash = mix_numbers(ink_mix(hash, tier->source.seed), numbers, INK_COUNT_OF(numbers));
    return mix_graph(mix_choices(hash, &tier->choices), &tier->graph);
}

static uint64_t hash_styles(const ink_styles *styles, int layer, uint64_t name) {
    uint64_t sum = 0;
    for (size_t index = 0; index < styles->of_layer[layer].count; index++) {
        const ink_style *style = &styles->of_layer[layer].items[index];
        uint64_t hash =
            ink_mix(ink_mix(name, style->name_hash),
                    2U * style->remembers + (styles->defaults[layer] == (int32_t)index));
        for (size_t tier = 0; tier < style->tiers.count; tier++) {
            hash = hash_tier(hash, &style->tiers.items[tier]);
        }
        sum += hash;
    }
    return sum;
}

static uint64_t mix_tags(uint64_t hash, const ink_tags *tags) {
    uint64_t sum = 0;
    for (size_t start = 0; start < tags->count; start += strlen(tags->items + start) + 1) {
        sum += ink_hash_text(tags->items + start, 0);
    }
    return ink_mix(hash, sum);
}

/* Teams and predicates only refuse hits, which is the server's business. */
static uint64_t mix_rule(uint64_t hash, const ink_rule *rule) {
    const double numbers[] = {rule->filter.classes, rule->filter.min_slope, rule->filter.max_slope};
    hash = mix_numbers(hash, numbers, INK_COUNT_OF(numbers));
    return mix_tags(mix_tags(hash, &rule->allowed), &rule->denied);
}

static uint64_t mix_relief(uint64_t hash, const ink_relief *relief) {
    const double numbers[] = {
        relief->samples_per_unit, relief->step, relief->fraction_bits, relief->seed,
        relief->octaves,          relief->base, relief->height,        relief->roughness};
    return mix_numbers(hash, numbers, INK_COUNT_OF(numbers));
}

static uint64_t hash_tile_layer(const ink_state *state, const ink_tile_layer *layer) {
    const ink_tile_layer_desc *desc = &layer->desc;
    const double numbers[] = {desc->enabled,
                              desc->pattern,
                              desc->tile_size,
                              desc->biome_wavelength,
                              desc->biome_seed,
                              desc->rotate,
                              desc->ground,
                              desc->footprint,
                              desc->footprint_radius,
                              desc->sink,
                              desc->min_slope,
                              desc->max_slope,
                              desc->align,
                              desc->rooms,
                              desc->paint_rule,
                              desc->min_intensity};
    const float *pairs[] = {desc->biome,    desc->scale,           desc->jitter,
                            desc->altitude, desc->center_distance, desc->edge_distance};
    uint64_t hash =
        mix_numbers(ink_mix(layer->seed, layer->group_hash), numbers, INK_COUNT_OF(numbers));
    for (size_t index = 0; index < INK_COUNT_OF(pairs); index++) {
        hash = mix_pair(hash, pairs[index]);
    }
    for (size_t index = 0; index < layer->choices.count; index++) {
        hash = mix_pair(hash, layer->choices.items[index].chance);
    }
    hash = mix_tags(mix_tags(mix_tags(hash, &layer->allow_tags), &layer->deny_tags),
                    &layer->room_tags);
    hash = ink_mix(hash, layer->paint != INK_NONE ? state->layers->name_hashes[layer->paint] : 0);
    return desc->ground == INK_GROUND_NOISE ? mix_relief(hash, &state->tiles->ground.relief) : hash;
}

uint64_t ink_level_hash(const char *level) {
    return ink_hash_text(level ? level : "", 0);
}

ink_terms ink_terms_of(const ink_state *state, uint64_t level) {
    const ink_space *space = state->surfaces->space;
    const ink_layers *layers = state->layers;
    const double world[] = {space->voxel_size, space->units_per_voxel, space->margin,
                            space->up_axis,    space->left_handed,     state->cells.styles->seed};
    ink_terms terms = {{[INK_TERM_PLACEMENT] = INK_PLACEMENT_VERSION,
                        [INK_TERM_LEVEL] = level,
                        [INK_TERM_WORLD] = mix_numbers(0, world, INK_COUNT_OF(world)),
                        [INK_TERM_FILTERS] = mix_rule(0, &layers->world_rule)}};
    for (int layer = 0; layer < layers->count; layer++) {
        const uint64_t name = layers->shared_hashes[layer];
        const double rules[] = {layers->blends[layer], layers->subtract_rates[layer],
                                layers->rival_groups[layer]};
        terms.hashes[INK_TERM_LAYERS] += name ? mix_numbers(name, rules, INK_COUNT_OF(rules)) : 0;
        terms.hashes[INK_TERM_STYLES] += name ? hash_styles(state->cells.styles, layer, name) : 0;
        terms.hashes[INK_TERM_FILTERS] += name ? mix_rule(name, &layers->rules[layer]) : 0;
    }
    for (size_t index = 0; index < state->tiles->layers.list.count; index++) {
        const ink_tile_layer *layer = &state->tiles->layers.list.items[index];
        terms.hashes[INK_TERM_TILES] += layer->dropped ? 0 : hash_tile_layer(state, layer);
    }
    return terms;
}

const char *ink_terms_difference(const ink_terms *terms, const ink_terms *other, bool joining) {
    static const char *const differences[INK_TERMS] = {
        "the placement version differs, so other instances would grow",
        "the level differs",
        "the configuration differs in voxel_size, surface_margin, seed, units or axes",
        "the configuration differs in its layers: their names, blends or rivals",
        "the configuration differs in its styles or their tiers",
        "the configuration differs in its tile layers or their terrain",
        "the configuration differs in its filters: their tags, classes or slopes"};
    for (int term = 0; term < INK_TERMS; term++) {
        if (terms->hashes[term] != other->hashes[term] && (joining || term != INK_TERM_FILTERS)) {
            return differences[term];
        }
    }
    return NULL;
}
