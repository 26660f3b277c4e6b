/* Builds worlds alike, and compares them. */
#include "twins.h"

ink_world *make_arena(const ink_world_desc *desc, int shift) {
    ink_world *world = NULL;
    assert_ok(ink_world_create(desc, &world, NULL));
    for (int step = 0; step < MATCH_SET_UP_STEPS; step++) {
        assert_ok(match_set_up(world, step, shift));
    }
    return world;
}

static void harvest_one(ink_world *world, uint64_t which) {
    const instance_list grown = instances_of(world);
    if (grown.count > 0 && !grown.items[which % grown.count].ghost) {
        assert_ok(ink_harvest(world, &grown.items[which % grown.count].id, 1, which, NULL));
    }
    free(grown.items);
}

void edit_arena(ink_world *world, uint64_t seed, int step) {
    if (step % 6 != 1 || step / 6 % 5 == 1) {
        assert_ok(match_edit(world, seed, step));
    } else if (step / 6 % 20 == 19) {
        assert_ok(ink_restore_box(world, &(ink_box){{0, -9, -9}, {9, 9, 9}}, NULL, NULL));
    } else {
        harvest_one(world, seed * 7919 + (uint64_t)step * 104729);
    }
}

ink_world *make_yard(void) {
    ink_world *world = make_world();
    add_garden(world);
    add_floor(world, -5, -5, 5, 5, 0, NULL);
    return world;
}

void append_bytes(ink_bytes *bytes, ink_bytes more) {
    if (more.size == 0) {
        return;
    }
    uint8_t *data = realloc((void *)bytes->data, bytes->size + more.size);
    if (!data) {
        abort();
    }
    memcpy(data + bytes->size, more.data, more.size);
    *bytes = (ink_bytes){data, bytes->size + more.size};
}

ink_bytes copy_bytes(ink_bytes bytes) {
    ink_bytes copy = {0};
    append_bytes(&copy, bytes);
    return copy;
}

ink_bytes snapshot_of(ink_world *world) {
    ink_bytes snapshot;
    assert_ok(ink_snapshot_write(world, NULL, 0, &snapshot, NULL));
    return copy_bytes(snapshot);
}

void free_bytes(ink_bytes bytes) {
    free((void *)bytes.data);
}

ink_read_report load(ink_world *world, ink_bytes snapshot) {
    ink_read_report report;
    ink_error error = {0};
    (void)ink_snapshot_read(world, &snapshot, 1, NULL, &report, sizeof report, &error);
    assert_string_equal(error.message, "");
    return report;
}

static void assert_same_instances(ink_world *first, ink_world *second) {
    const instance_list lists[] = {instances_of(first), instances_of(second)};
    assert_int_equal(lists[0].count, lists[1].count);
    for (size_t index = 0; index < lists[0].count; index++) {
        const ink_instance *one = &lists[0].items[index];
        const ink_instance *other = &lists[1].items[index];
        assert_memory_equal(one, other, offsetof(ink_instance, surface));
        assert_memory_equal(one->normal, other->normal,
                            offsetof(ink_instance, mesh) - offsetof(ink_instance, normal));
        assert_string_equal(ink_mesh_name(first, one->mesh), ink_mesh_name(second, other->mesh));
        assert_int_equal(one->tier, other->tier);
    }
    free(lists[0].items);
    free(lists[1].items);
}

void assert_twins(ink_world *first, ink_world *second) {
    assert_int_equal(ink_world_hash(first), ink_world_hash(second));
    const ink_bytes snapshots[] = {snapshot_of(first), snapshot_of(second)};
    assert_int_equal(snapshots[0].size, snapshots[1].size);
    assert_memory_equal(snapshots[0].data, snapshots[1].data, snapshots[0].size);
    free_bytes(snapshots[0]);
    free_bytes(snapshots[1]);
    assert_same_instances(first, second);
    assert_int_equal(ink_decals_get(first, NULL, 0, 0), ink_decals_get(second, NULL, 0, 0));
    ink_scope scope = whole_scope();
    scope.tag = "Block";
    const ink_coverage scores[] = {coverage_of(first, &scope), coverage_of(second, &scope)};
    for (int32_t layer = 0; layer < ink_layer_count(first); layer++) {
        const int32_t twin = ink_layer_find(second, ink_layer_name(first, layer));
        assert_near(scores[0].owned[layer], twin >= 0 ? scores[1].owned[twin] : 0, 1e-4);
    }
}
