/* The public calls about regions, snapshots and rounds. */
#include "sync/snapshot.h"
#include "base/hash.h"
#include "world/argument.h"

ink_status ink_region_at(const ink_world *world, const ink_vec3 *position, ink_region *region,
                         ink_error *error) {
    ink_vector grid;
    INK_REQUIRE(world, error);
    INK_REQUIRE(position, error);
    INK_REQUIRE(region, error);
    INK_TRY(ink_check_position(world, *position, "position", &grid, error));
    *region = ink_region_from(ink_region_of(ink_key_at(grid, 0)));
    return INK_OK;
}

static bool is_paged_out(const ink_world *world, ink_key region) {
    return !world->state.ledger.only_listed && !ink_ledger_holds(&world->state.ledger, region);
}

static bool list_paged_out(const ink_ledger *ledger, ink_key_list *list) {
    size_t cursor = 0;
    for (const ink_key *region;
         !ledger->only_listed && (region = ink_table_next(&ledger->listed, &cursor));) {
        if (!ink_key_list_add(list, *region)) {
            return false;
        }
    }
    return true;
}

ink_status ink_regions_get(ink_world *world, ink_region_info *regions, uint32_t capacity,
                           size_t stride, uint32_t *count, ink_error *error) {
    INK_REQUIRE(world, error);
    INK_REQUIRE(count, error);
    INK_TRY(capacity > 0 ? ink_check_results(regions, stride, error) : INK_OK);
    ink_key_list list = {.memory = &world->memory};
    const bool roomy =
        list_paged_out(&world->state.ledger, &list) && ink_state_list_regions(&world->state, &list);
    for (size_t index = 0; roomy && index < list.keys.count && index < capacity; index++) {
        const ink_key key = list.keys.items[index];
        const ink_bounds bounds = ink_region_bounds(&world->surfaces, key);
        ink_region_info info = {.region = ink_region_from(key),
                                .hash = ink_state_region_hash(&world->state, key),
                                .paged_out = is_paged_out(world, key)};
        const ink_own_grid *grid = ink_state_grid(&world->state, key);
        info.grid = grid ? (uint32_t)ink_hash_bytes(grid, sizeof *grid, 0) : 0;
        if (!ink_bounds_is_empty(&bounds)) {
            info.box = ink_box_from(ink_bounds_from_grid(&world->space, bounds));
        }
        ink_result_write(regions, index, stride, &info, sizeof info);
    }
    *count = roomy ? (uint32_t)list.keys.count : 0;
    INK_FREE(list.memory, &list.keys);
    return roomy ? INK_OK : INK_FAIL_MEMORY(error);
}

static ink_status list_given(const ink_world *world, const ink_region *regions, uint32_t count,
                             ink_key_list *list, ink_error *error) {
    for (uint32_t index = 0; index < count; index++) {
        const ink_key key = ink_region_key(regions[index]);
        if (!ink_region_is_valid(key) || is_paged_out(world, key)) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT,
                            "region %u is paged out, or there is no such region", index);
        }
        if (!ink_key_list_add(list, key)) {
            return INK_FAIL_MEMORY(error);
        }
    }
    ink_sort(list->keys.items, count, sizeof(ink_key), ink_key_precedes);
    for (uint32_t index = 1; index < count; index++) {
        if (ink_key_equal(&list->keys.items[index - 1], &list->keys.items[index])) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT, "a region is listed twice");
        }
    }
    return INK_OK;
}

ink_status ink_snapshot_write(ink_world *world, const ink_region *regions, uint32_t count,
                              ink_bytes *snapshot, ink_error *error) {
    INK_REQUIRE(world, error);
    INK_REQUIRE(snapshot, error);
    const ink_ledger *ledger = &world->state.ledger;
    if (!regions && !ledger->only_listed && ledger->listed.count > 0) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "%zu regions are paged out: read them first, or name the others",
                        ledger->listed.count);
    }
    ink_key_list list = {.memory = &world->memory};
    INK_RESET(&world->memory, &world->snapshot);
    ink_status status = regions ? list_given(world, regions, count, &list, error) : INK_OK;
    status = status == INK_OK ? ink_snapshot_append(&world->state, regions ? &list : NULL, 0,
                                                    &world->snapshot, error)
                              : status;
    *snapshot = (ink_bytes){world->snapshot.items, world->snapshot.count};
    INK_FREE(list.memory, &list.keys);
    return status;
}

ink_status ink_snapshot_read(ink_world *world, const ink_bytes *snapshots, uint32_t count,
                             const ink_read_desc *desc, ink_read_report *report, size_t size,
                             ink_error *error) {
    INK_REQUIRE(world, error);
    if (count > 0) {
        INK_REQUIRE(snapshots, error);
    }
    ink_read_desc given;
    INK_TRY(INK_DESC_READ_OPTIONAL(ink_read_desc, &given, desc, error));
    INK_TRY(report ? ink_check_results(report, size, error) : INK_OK);
    INK_TRY(ink_check_flags(given.flags, INK_READ_WHOLE, "read", error));
    ink_read_report found;
    INK_TRY(ink_snapshots_install(&world->stage, snapshots, count, &given, &found, error));
    if (report) {
        ink_result_write(report, 0, size, &found, sizeof found);
    }
    return INK_OK;
}

ink_status ink_region_page_out(ink_world *world, const ink_region *region, ink_bytes *snapshot,
                               ink_error *error) {
    INK_REQUIRE(world, error);
    INK_REQUIRE(region, error);
    if (world->stage.taps || world->client || region->kind == INK_REGION_COMMON) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "the common region cannot be paged out, nor any while the world is served, "
                        "joined or recorded");
    }
    INK_TRY(ink_snapshot_write(world, region, 1, snapshot, error));
    ink_table *listed = &world->state.ledger.listed;
    if (!ink_table_reserve(listed, &world->memory, 1)) {
        return INK_FAIL_MEMORY(error);
    }
    const ink_key key = ink_region_key(*region);
    ink_parcel nothing = ink_parcel_make(&world->memory);
    const ink_extent extent = {.regions = &key, .region_count = 1};
    INK_TRY(ink_world_perform(
        world, &(ink_edit){.type = INK_EDIT_INSTALL, .parcel = &nothing, .extent = &extent},
        INK_WITHOUT_EFFECTS, error));
    (void)ink_table_insert(listed, key);
    return INK_OK;
}

ink_status ink_world_reset(ink_world *world, ink_error *error) {
    INK_REQUIRE(world, error);
    ink_world_bound_events(world);
    return ink_world_perform(world, &(ink_edit){.type = INK_EDIT_RESET}, 0, error);
}
