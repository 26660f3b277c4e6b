/* Checks and copies tile layers. */
#include "tile/layers.h"

#include "base/angle.h"
#include "base/desc.h"
#include "inkfield/room.h"

enum { MAX_MESHES = 256, CODE_BITS = 22 };

static void free_layer(ink_tile_layer *layer, ink_memory *memory) {
    ink_release_text(memory, layer->name);
    ink_release_text(memory, layer->group);
    INK_FREE(memory, &layer->choices);
    INK_FREE(memory, &layer->allow_tags);
    INK_FREE(memory, &layer->deny_tags);
    INK_FREE(memory, &layer->room_tags);
}

void ink_tile_layers_free(ink_tile_layers *layers, ink_memory *memory) {
    for (size_t index = 0; index < layers->list.count; index++) {
        free_layer(&layers->list.items[index], memory);
    }
    INK_FREE(memory, &layers->list);
}

const ink_tile_layer *ink_tile_layers_named(const ink_tile_layers *layers, const char *name) {
    for (size_t index = 0; name && index < layers->list.count; index++) {
        if (strcmp(layers->list.items[index].name, name) == 0) {
            return &layers->list.items[index];
        }
    }
    return NULL;
}

const ink_tile_layer *ink_tile_layers_coded(const ink_tile_layers *layers, int32_t code) {
    for (size_t index = 0; index < layers->list.count; index++) {
        if (layers->list.items[index].code == code) {
            return &layers->list.items[index];
        }
    }
    return NULL;
}

static ink_status add_choice(ink_tile_layer *layer, ink_catalog *catalog, const ink_tile_mesh *mesh,
                             ink_error *error) {
    const ink_tile_layer_desc *desc = &layer->desc;
    const ink_variety_entry common = {.layer = INK_NONE,
                                      .style = INK_NONE,
                                      .tier = INK_NONE,
                                      .tile_layer = layer->number,
                                      .pivot = mesh->pivot,
                                      INK_DRAWN_AS(desc),
                                      .lod_distance = mesh->lod_distance};
    const bool swaps = mesh->swap || mesh->swap_material;
    if (swaps && (!desc->paint || desc->paint_rule != INK_PAINT_SWAP)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "meshes that swap need a paint, and a paint_rule of swap");
    }
    ink_tile_choice *choice = &layer->choices.items[layer->choices.count++];
    *choice = (ink_tile_choice){.chance = {mesh->chance[0], mesh->chance[1]}};
    INK_TRY(ink_name_check(mesh->mesh, "mesh", error));
    INK_TRY(ink_catalog_model(catalog, common, mesh->mesh, mesh->material, mesh->lods,
                              &choice->varieties[0], error));
    choice->varieties[1] = choice->varieties[0];
    return swaps ? ink_catalog_model(catalog, common, mesh->swap ? mesh->swap : mesh->mesh,
                                     mesh->swap_material, mesh->swap ? (ink_names){0} : mesh->lods,
                                     &choice->varieties[1], error)
                 : INK_OK;
}

static ink_status add_choices(ink_tile_layer *layer, ink_catalog *catalog, ink_error *error) {
    const ink_tile_layer_desc *desc = &layer->desc;
    if (desc->mesh_count > MAX_MESHES) {
        return INK_FAIL(error, INK_ERROR_LIMIT, "meshes can be %d at most", MAX_MESHES);
    }
    if (!INK_RESERVE(catalog->memory, &layer->choices, desc->mesh_count)) {
        return INK_FAIL_MEMORY(error);
    }
    for (uint32_t index = 0; index < desc->mesh_count; index++) {
        ink_tile_mesh mesh;
        INK_TRY(ink_section_read(INK_SECTION_TILE_MESH, &mesh, desc->meshes, index, error));
        INK_TRY(add_choice(layer, catalog, &mesh, error));
    }
    return INK_OK;
}

static ink_status check_rules(ink_tile_layer *layer, const ink_layers *paint_layers,
                              ink_error *error) {
    const ink_tile_layer_desc *desc = &layer->desc;
    if (desc->min_slope > desc->max_slope) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "min_slope is more than max_slope");
    }
    if (desc->rooms >> (INK_ROOM_WALL + 1)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "rooms may hold only room, corridor and wall");
    }
    layer->paint = INK_NONE;
    for (int32_t index = 0; desc->paint && index < paint_layers->count; index++) {
        layer->paint = strcmp(paint_layers->names[index], desc->paint) == 0 ? index : layer->paint;
    }
    return desc->paint && layer->paint == INK_NONE
               ? INK_FAIL(error, INK_ERROR_UNKNOWN, "paint \"%s\" is no layer's name", desc->paint)
               : INK_OK;
}

static void measure(ink_tile_layer *layer, uint32_t world_seed, double units) {
    const double rounding = 1e-7;
    const ink_tile_layer_desc *desc = &layer->desc;
    ink_tile_layer_desc open;
    ink_section_init(INK_SECTION_TILE_LAYER, &open, sizeof open);
    const ink_pattern pattern = layer->pattern =
        ink_pattern_make(desc->pattern, desc->tile_size * units);
    layer->tiling = (ink_tiling){.by_q = {pattern.by_q[0], pattern.by_q[1]},
                                 .by_r = pattern.by_r,
                                 .biome_scale = 1 / (desc->biome_wavelength * units),
                                 .seed = (uint32_t)(layer->seed >> 32),
                                 .biome_seed = ink_mix32(world_seed, desc->biome_seed),
                                 .has_biome = desc->biome[0] > 0 || desc->biome[1] < 1,
                                 .scale = {desc->scale[0], desc->scale[1]},
                                 .jitter = {(float)(desc->jitter[0] * pattern.size),
                                            (float)(desc->jitter[1] * pattern.size)},
                                 .turn = desc->rotate ? 360 : 0};
    layer->uprightness[0] =
        desc->max_slope < open.max_slope ? ink_cosine(desc->max_slope / 360.0) - rounding : -1;
    layer->uprightness[1] =
        desc->min_slope > 0 ? ink_cosine(desc->min_slope / 360.0) + rounding : 2;
    layer->least_paint = (uint32_t)ceil((double)desc->min_intensity * INK_LEVEL_FULL);
    layer->edge_reach = units * desc->edge_distance[desc->edge_distance[1] < open.edge_distance[1]];
    layer->minds_rooms = desc->rooms || desc->room_tags.count > 0 || desc->edge_distance[0] > 0 ||
                         desc->edge_distance[1] < open.edge_distance[1] ||
                         desc->center_distance[0] > 0 ||
                         desc->center_distance[1] < open.center_distance[1];
}

static ink_status make_layer(ink_tile_layers *layers, const ink_tile_scope *scope,
                             const ink_tile_layer_desc *desc, ink_error *error) {
    ink_memory *memory = scope->catalog->memory;
    const uint64_t name_hash = ink_hash_text(desc->name, 0);
    /* A multiple of four, so that no two layers share a grove. */
    const int32_t code = INK_BLOCK_SIDE * (int32_t)(name_hash >> (64 - CODE_BITS));
    const ink_tile_layer *twin = ink_tile_layers_coded(layers, code);
    if (twin) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "name gives the same ids as \"%s\": choose another", twin->name);
    }
    const int32_t number = (int32_t)layers->list.count++;
    ink_tile_layer *layer = &layers->list.items[number];
    layers->name_hashes[number] = name_hash;
    *layer = (ink_tile_layer){.name = ink_copy_text(memory, desc->name),
                              .group = desc->group ? ink_copy_text(memory, desc->group) : NULL,
                              .seed = ink_mix(name_hash, scope->seed),
                              .group_hash = desc->group ? ink_hash_text(desc->group, 0) : 0,
                              .number = number,
                              .code = code,
                              .desc = *desc};
    if (!layer->name || (desc->group && !layer->group) ||
        !ink_tags_copy(&layer->allow_tags, memory, desc->allow_tags) ||
        !ink_tags_copy(&layer->deny_tags, memory, desc->deny_tags) ||
        !ink_tags_copy(&layer->room_tags, memory, desc->room_tags)) {
        return INK_FAIL_MEMORY(error);
    }
    measure(layer, scope->seed, ink_units_per_meter(scope->catalog->space));
    INK_TRY(check_rules(layer, scope->paint_layers, error));
    return add_choices(layer, scope->catalog, error);
}

/* Says which description each number takes, or INK_NONE if it is left out. */
static ink_status number_layers(const ink_tile_layers *old, const ink_tile_layer_desc *descs,
                                uint32_t count, int32_t indices[INK_MAX_TILE_LAYERS], size_t *total,
                                int32_t *culprit, ink_error *error) {
    for (*total = 0; *total < old->list.count; ++*total) {
        indices[*total] = INK_NONE;
    }
    for (*culprit = 0; (uint32_t)*culprit < count; ++*culprit) {
        ink_tile_layer_desc desc;
        INK_TRY(ink_section_read(INK_SECTION_TILE_LAYER, &desc, descs, (size_t)*culprit, error));
        INK_TRY(ink_name_check(desc.name, "a tile layer's name", error));
        const ink_tile_layer *known = ink_tile_layers_named(old, desc.name);
        if (known && indices[known->number] != INK_NONE) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT, "two tile layers are named \"%s\"",
                            desc.name);
        }
        if (!known && *total == INK_MAX_TILE_LAYERS) {
            return INK_FAIL(error, INK_ERROR_LIMIT, "a world can have at most %d tile layers",
                            INK_MAX_TILE_LAYERS);
        }
        indices[known ? (size_t)known->number : (*total)++] = *culprit;
    }
    return INK_OK;
}

ink_status ink_tile_layers_make(ink_tile_layers *layers, const ink_tile_layers *old,
                                const ink_tile_scope *scope, const ink_tile_layer_desc *descs,
                                uint32_t count, int32_t *culprit, ink_error *error) {
    int32_t indices[INK_MAX_TILE_LAYERS];
    size_t total = 0;
    INK_TRY(number_layers(old, descs, count, indices, &total, culprit, error));
    *culprit = INK_NONE;
    if (!INK_RESERVE(scope->catalog->memory, &layers->list, total)) {
        return INK_FAIL_MEMORY(error);
    }
    for (size_t number = 0; number < total; number++) {
        ink_tile_layer_desc desc;
        ink_section_init(INK_SECTION_TILE_LAYER, &desc, sizeof desc);
        *culprit = indices[number];
        if (*culprit == INK_NONE) {
            desc.name = old->list.items[number].name;
            desc.pattern = old->list.items[number].desc.pattern;
            desc.tile_size = old->list.items[number].desc.tile_size;
            desc.enabled = 0;
        } else {
            INK_TRY(
                ink_section_read(INK_SECTION_TILE_LAYER, &desc, descs, (size_t)*culprit, error));
        }
        const ink_status status = make_layer(layers, scope, &desc, error);
        if (status != INK_OK) {
            ink_describe_context(error, "tile layer \"%s\"", desc.name);
            return status;
        }
        ink_tile_layer *layer = &layers->list.items[number];
        layer->dropped = *culprit == INK_NONE;
        for (size_t index = 0; index < old->list.count; index++) {
            layer->group_ghosts |= old->list.items[index].group_ghosts &&
                                   old->list.items[index].group_hash == layer->group_hash;
        }
    }
    *culprit = INK_NONE;
    return INK_OK;
}
