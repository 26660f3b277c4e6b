/* The public calls that read instances and decals, and harvest them. */
#include "world/argument.h"
#include "world/placement.h"

static ink_decal decal_of(const ink_instance *stored) {
    const float *normal = stored->normal;
    return (ink_decal){.id = stored->id,
                       .position = stored->position,
                       .surface = stored->surface,
                       .normal = {normal[0], normal[1], normal[2]},
                       .yaw = stored->yaw,
                       .width = stored->scale,
                       .asset = stored->mesh,
                       .layer = stored->layer,
                       .style = stored->style,
                       .tier = stored->tier,
                       .rides = stored->rides,
                       .triangle = stored->triangle};
}

static uint64_t copy_store(const ink_store *store, void *results, uint64_t capacity,
                           size_t stride) {
    size_t count = 0;
    size_t cursor = 0;
    for (const ink_plot *plot;
         results && count < capacity && (plot = ink_table_next(&store->plots, &cursor));) {
        for (size_t index = 0; index < plot->count && count < capacity; index++, count++) {
            if (store->kind == INK_STORE_DECALS) {
                const ink_decal decal = decal_of(&plot->instances[index]);
                ink_result_write(results, count, stride, &decal, sizeof decal);
            } else {
                ink_result_write(results, count, stride, &plot->instances[index],
                                 sizeof(ink_instance));
            }
        }
    }
    return store->count;
}

typedef struct listing {
    ink_instance *instances;
    uint64_t capacity, count;
    size_t stride;
} listing;

static void list_one(void *context, const ink_instance *instance) {
    listing *list = context;
    if (list->count++ < list->capacity) {
        ink_result_write(list->instances, (size_t)list->count - 1, list->stride, instance,
                         sizeof *instance);
    }
}

uint64_t ink_instances_get(const ink_world *world, ink_instance *instances, uint64_t capacity,
                           size_t stride) {
    if (!world) {
        return 0;
    }
    listing list = {instances, instances ? capacity : 0,
                    copy_store(&world->store, instances, capacity, stride), stride};
    size_t cursor = 0;
    for (const ink_lot *lot; (lot = ink_table_next(&world->backends.lots.table, &cursor));) {
        ink_world_evaluate_lot(world, lot->key, list_one, &list);
    }
    return list.count;
}

uint64_t ink_decals_get(const ink_world *world, ink_decal *decals, uint64_t capacity,
                        size_t stride) {
    return world ? copy_store(&world->decals, decals, capacity, stride) : 0;
}

static bool is_harvested(const ink_world *world, ink_instance_id id) {
    ink_key key;
    return ink_instance_id_cell(id, &key) && ink_harvests_find(&world->state.harvests, id);
}

static ink_status check_instance(const ink_world *world, const ink_instance_id *id,
                                 const ink_instance *found, ink_error *error) {
    if (found->variety != INK_NONE) {
        return INK_OK;
    }
    return INK_FAIL(error, INK_ERROR_UNKNOWN,
                    is_harvested(world, *id) ? "that instance has been harvested"
                                             : "no instance has that id");
}

ink_status ink_instance_get(const ink_world *world, const ink_instance_id *id,
                            ink_instance *instance, size_t size, ink_error *error) {
    INK_REQUIRE(world, error);
    INK_REQUIRE(id, error);
    INK_TRY(ink_check_results(instance, size, error));
    ink_instance found;
    ink_world_look_up(world, id, 1, &found);
    INK_TRY(check_instance(world, id, &found, error));
    ink_result_write(instance, 0, size, &found, sizeof found);
    return INK_OK;
}

ink_box ink_world_cell_box(const ink_world *world, ink_key key) {
    const ink_tile_layer *layer = ink_world_tile_layer(world, key);
    if (layer) {
        const double margin = ink_max(layer->pattern.size, layer->tiling.jitter[1]);
        return ink_box_from(ink_bounds_from_plan(
            ink_bounds_grow(ink_chunk_bounds(&layer->pattern, key), margin), world->space.up_axis));
    }
    const ink_bounds bounds = ink_cube_bounds(key.cube);
    const ink_body *body = ink_surfaces_of_cell(&world->surfaces, key);
    return (ink_box){ink_body_to_rest(&world->space, body, bounds.min),
                     ink_body_to_rest(&world->space, body, bounds.max)};
}

ink_status ink_cell_box(const ink_world *world, const ink_instance_id *id, ink_box *box,
                        ink_error *error) {
    INK_REQUIRE(world, error);
    INK_REQUIRE(id, error);
    INK_REQUIRE(box, error);
    ink_key key;
    if (!ink_instance_id_cell(*id, &key) ||
        (ink_key_is_berthed(key) && !ink_surfaces_of_cell(&world->surfaces, key)) ||
        (ink_key_facing(key) == INK_TILE_FACING && !ink_world_tile_layer(world, key))) {
        return INK_FAIL(error, INK_ERROR_UNKNOWN, "no cell has that id");
    }
    *box = ink_world_cell_box(world, key);
    return INK_OK;
}

static ink_status check_harvest(const ink_world *world, const ink_instance_id *id,
                                const ink_instance *instance, ink_error *error) {
    INK_TRY(check_instance(world, id, instance, error));
    if (instance->ghost) {
        return INK_FAIL(error, INK_ERROR_UNKNOWN, "that instance is a ghost");
    }
    ink_key cell;
    if (ink_instance_id_cell(*id, &cell) && !world->client &&
        !ink_layer_is_local(&world->layers, instance->layer) &&
        !ink_ledger_holds(&world->state.ledger, ink_region_of(cell))) {
        return INK_FAIL(error, INK_ERROR_UNKNOWN, "that instance's region is paged out");
    }
    return instance->tile_layer != INK_NONE ||
                   ink_surfaces_find(&world->surfaces, instance->surface)
               ? INK_OK
               : INK_FAIL(error, INK_ERROR_STALE, "that instance's surface has gone");
}

ink_status ink_world_harvest(ink_world *world, const ink_harvest_entry *entries, size_t count,
                             ink_error *error) {
    ink_world_bound_events(world);
    size_t local = 0;
    for (size_t index = 0; index < count; index++) {
        local += ink_layer_is_local(&world->layers, entries[index].harvested.layer);
    }
    if (!world->client || local > 0) {
        return ink_world_perform(
            world, &(ink_edit){.type = INK_EDIT_HARVEST, .harvests = entries, .count = count}, 0,
            error);
    }
    for (size_t index = 0; index < count; index++) {
        const ink_harvested *harvested = &entries[index].harvested;
        ink_client_ask(
            world->client,
            &(ink_asking){.harvests = true, .instance = harvested->id, .value = harvested->value});
    }
    return INK_OK;
}

ink_status ink_world_harvest_instance(ink_world *world, const ink_instance *instance,
                                      uint64_t value) {
    INK_TRY(check_harvest(world, &instance->id, instance, NULL));
    const ink_harvest_entry entry = ink_harvest_of(&world->state, instance, value);
    return ink_world_harvest(world, &entry, 1, NULL);
}

typedef INK_ARRAY(ink_harvest_entry) entry_list;

/* Ids are looked up a few at a time, so that neighbours share the work of their cell. */
static ink_status list_harvests(const ink_world *world, const ink_instance_id *ids, uint32_t count,
                                uint64_t value, ink_harvest_entry *entries, ink_error *error) {
    enum { IDS_AT_ONCE = 64 };
    ink_instance found[IDS_AT_ONCE];
    for (uint32_t index = 0; index < count; index++) {
        if (index % IDS_AT_ONCE == 0) {
            ink_world_look_up(world, ids + index, (size_t)ink_min(count - index, IDS_AT_ONCE),
                              found);
        }
        const ink_instance *instance = &found[index % IDS_AT_ONCE];
        INK_TRY(ink_in_batch(check_harvest(world, &ids[index], instance, error), "id", index, count,
                             error));
        entries[index] = ink_harvest_of(&world->state, instance, value);
    }
    return INK_OK;
}

ink_status ink_harvest(ink_world *world, const ink_instance_id *ids, uint32_t count, uint64_t value,
                       ink_error *error) {
    INK_REQUIRE(world, error);
    if (count > 0) {
        INK_REQUIRE(ids, error);
    }
    entry_list list = {0};
    if (!INK_RESERVE(&world->memory, &list, count)) {
        return INK_FAIL_MEMORY(error);
    }
    ink_status status = list_harvests(world, ids, count, value, list.items, error);
    status = status == INK_OK ? ink_world_harvest(world, list.items, count, error) : status;
    INK_FREE(&world->memory, &list);
    return status;
}

/* Frees the list. */
static ink_status restore(ink_world *world, entry_list *list, bool roomy, ink_error *error) {
    const ink_edit edit = {.type = INK_EDIT_RESTORE, .harvests = list->items, .count = list->count};
    const ink_status status =
        roomy ? ink_world_perform(world, &edit, 0, error) : INK_FAIL_MEMORY(error);
    INK_FREE(&world->memory, list);
    return status;
}

/* A rider's is where its surface has it now. A tile's may be older than its layer. */
static ink_harvested placed_harvest(const ink_world *world, const ink_harvest_entry *entry) {
    const ink_body *body = ink_surfaces_keyed(&world->surfaces, entry->surface_key);
    const ink_tile_layer *layer = ink_world_tile_layer(world, ink_harvest_cell(entry));
    ink_harvested harvested = entry->harvested;
    harvested.tile_layer = layer ? layer->number : INK_NONE;
    if (body && body->berth && (body->flags & INK_SURFACE_MOVABLE)) {
        const ink_spot spot =
            ink_body_nearest(body, ink_berth_from_rest(body->berth, harvested.position),
                             (ink_vector){{0, 0, 0}}, INK_CELL_SIDE);
        harvested.position = spot.body
                                 ? ink_from_grid(&world->space, ink_spot_to_world(spot).position)
                                 : harvested.position;
    }
    return harvested;
}

ink_status ink_restore(ink_world *world, const ink_instance_id *ids, uint32_t count,
                       ink_error *error) {
    INK_REQUIRE(world, error);
    for (uint32_t index = 0; index < count; index++) {
        INK_REQUIRE(ids, error);
        if (!is_harvested(world, ids[index])) {
            return ink_in_batch(
                INK_FAIL(error, INK_ERROR_UNKNOWN, "no harvested instance has that id"), "id",
                index, count, error);
        }
    }
    entry_list list = {0};
    const bool roomy = INK_RESERVE(&world->memory, &list, count);
    for (; roomy && list.count < count; list.count++) {
        list.items[list.count] = *ink_harvests_find(&world->state.harvests, ids[list.count]);
    }
    return restore(world, &list, roomy, error);
}

static bool stood_within(const ink_world *world, const ink_harvest_entry *entry,
                         const ink_bounds *bounds) {
    const ink_bounds spot = ink_bounds_at(ink_vector_from(placed_harvest(world, entry).position));
    return ink_bounds_overlap(&spot, bounds);
}

/* Those whose value is at most `due`, and that stood within the bounds, if there are any. */
static ink_status restore_all(ink_world *world, const ink_bounds *bounds, uint64_t due,
                              uint64_t *count, ink_error *error) {
    entry_list list = {0};
    bool roomy = true;
    size_t cursor = 0;
    for (const ink_harvest_entry *entry;
         roomy && (entry = ink_table_next(&world->state.harvests, &cursor));) {
        if (entry->harvested.value > due || (bounds && !stood_within(world, entry, bounds))) {
            continue;
        }
        roomy = INK_RESERVE(&world->memory, &list, 1);
        if (roomy) {
            list.items[list.count++] = *entry;
        }
    }
    const size_t found = list.count;
    /* A game may ask each frame, and an empty edit would still be sent and recorded. */
    INK_TRY(found > 0 || !roomy ? restore(world, &list, roomy, error) : INK_OK);
    if (count) {
        *count = found;
    }
    return INK_OK;
}

ink_status ink_restore_box(ink_world *world, const ink_box *box, uint64_t *count,
                           ink_error *error) {
    INK_REQUIRE(world, error);
    ink_bounds bounds;
    INK_TRY(box ? ink_check_box(box, &bounds, error) : INK_OK);
    return restore_all(world, box ? &bounds : NULL, UINT64_MAX, count, error);
}

ink_status ink_restore_due(ink_world *world, uint64_t due, uint64_t *count, ink_error *error) {
    INK_REQUIRE(world, error);
    return restore_all(world, NULL, due, count, error);
}

int32_t ink_harvest_find(const ink_world *world, const ink_instance_id *id, ink_harvested *harvest,
                         size_t size) {
    const bool found = world && id && is_harvested(world, *id);
    if (found && harvest) {
        const ink_harvested placed =
            placed_harvest(world, ink_harvests_find(&world->state.harvests, *id));
        ink_result_write(harvest, 0, size, &placed, sizeof placed);
    }
    return found;
}

uint64_t ink_harvests_get(const ink_world *world, ink_harvested *harvests, uint64_t capacity,
                          size_t stride) {
    if (!world) {
        return 0;
    }
    size_t count = 0;
    size_t cursor = 0;
    for (const ink_harvest_entry *entry;
         harvests && count < capacity &&
         (entry = ink_table_next(&world->state.harvests, &cursor));) {
        const ink_harvested harvested = placed_harvest(world, entry);
        ink_result_write(harvests, count++, stride, &harvested, sizeof harvested);
    }
    return world->state.harvests.count;
}
