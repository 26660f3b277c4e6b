/* What grows on surfaces that have canvases of their own. */
#include "nursery.h"
#include "props.h"

static ink_world *make_mossy(float density, float spacing) {
    const ink_tier_mesh mesh = plain_mesh("tuft", 1);
    ink_tier_desc tier = plain_tier(0.2F, density, &mesh, 1);
    tier.spacing = spacing;
    tier.backend = INK_BACKEND_FLAT;
    return make_nursery(&tier, 1);
}

static ink_surface add_planter(ink_world *world) {
    ink_surface_desc desc = movable_desc();
    desc.flags |= INK_SURFACE_SCATTER;
    return add_cube(world, &desc);
}

TEST(nothing_grows_on_a_movable_unless_it_asks) {
    ink_world *world = make_mossy(100, 0);
    add_cube(world, NULL);
    soak(world, 1);
    assert_int_equal(count_grown(world, NULL), 0);
    assert_int_equal(sample_at(world, V(0, 0.5, 0), UP).tier[MOSS], 0);
    const ink_surface planter = add_planter(world);
    soak(world, 1);
    assert_near((double)count_grown(world, NULL), 600, 45);
    assert_int_equal(stats_of(world).flat_instances, 0);
    const size_t count = count_grown(world, NULL);
    assert_ok(ink_surface_remove(world, planter, NULL));
    assert_int_equal(tally_events(world).counts[INK_EVENT_INSTANCE_REMOVED], count);
    ink_world_destroy(world);
}

TEST(spacing_is_in_metres_on_a_fine_canvas) {
    ink_world *world = make_mossy(100, 0.2F);
    add_planter(world);
    soak(world, 1);
    const instance_list list = instances_of(world);
    assert_true(list.count > 25 && least_gap(list) >= 0.2 - 1e-4);
    free(list.items);
    ink_world_destroy(world);
}

static ink_vec3 model_point(const ink_world *world, const ink_instance *instance, ink_vec3 point) {
    ink_instance_transform narrow;
    ink_transform wide;
    assert_ok(ink_instance_transforms(world, instance, 1, sizeof *instance, NULL, &narrow, NULL));
    for (int index = 0; index < 12; index++) {
        wide.rows[index / 4][index % 4] = narrow.rows[index / 4][index % 4];
    }
    return carried(&wide, point);
}

TEST(a_rider_moves_turns_and_scales_as_a_part_of_its_surface_with_no_event) {
    ink_world *world = make_mossy(10, 0);
    const ink_surface planter = add_planter(world);
    soak(world, 1);
    const instance_list list = instances_of(world);
    settle(world);
    const ink_transform away = placement(V(2, 2, 2), V(1, 2, 3), 130, V(40, 5, 0));
    const ink_vec3 tip = {0.1, 0.4, -0.2};
    for (size_t index = 0; index < list.count; index++) {
        move_to(world, planter, shifted_by(ORIGIN));
        const ink_vec3 at_rest = model_point(world, &list.items[index], tip);
        move_to(world, planter, away);
        assert_near(
            distance_between(model_point(world, &list.items[index], tip), carried(&away, at_rest)),
            0, 1e-3);
    }
    const event_tally tally = tally_events(world);
    assert_int_equal(
        tally.counts[INK_EVENT_INSTANCE_ADDED] + tally.counts[INK_EVENT_INSTANCE_REMOVED], 0);
    free(list.items);
    ink_world_destroy(world);
}

static uint32_t drawn_near(const ink_world *world, ink_vec3 eye, uint64_t *version) {
    ink_cull_desc desc;
    ink_cull_desc_init(&desc, sizeof desc);
    desc.eye = eye;
    desc.max_distance = 5;
    ink_draw draws[64];
    uint32_t count = 0;
    uint32_t total = 0;
    assert_ok(ink_clusters_cull(world, &desc, draws, COUNT(draws), sizeof *draws, &count, NULL));
    for (uint32_t index = 0; index < count; index++) {
        assert_true(draws[index].version > *version);
        total += draws[index].count;
    }
    for (uint32_t index = 0; index < count; index++) {
        *version = draws[index].version > *version ? draws[index].version : *version;
    }
    return total;
}

TEST(riders_are_drawn_found_and_harvested_where_they_are_now) {
    ink_world *world = make_mossy(20, 0);
    const ink_surface planter = add_planter(world);
    soak(world, 1);
    const size_t count = count_grown(world, NULL);
    uint64_t version = 0;
    assert_int_equal(drawn_near(world, ORIGIN, &version), count);
    const ink_vec3 away = {100, 0, 0};
    move_to(world, planter, shifted_by(away));
    settle(world);
    assert_int_equal(drawn_near(world, ORIGIN, &version), 0);
    assert_int_equal(drawn_near(world, away, &version), count);

    ink_instance one;
    uint64_t found = 0;
    assert_ok(ink_find_sphere(world, NULL, &ORIGIN, 3, &one, 1, sizeof one, &found, NULL));
    assert_int_equal(found, 0);
    assert_ok(ink_find_sphere(world, NULL, &away, 3, &one, 1, sizeof one, &found, NULL));
    assert_int_equal(found, count);
    assert_ok(ink_harvest(world, &one.id, 1, 0, NULL));
    soak(world, 1);
    assert_int_equal(count_grown(world, NULL), count - 1);
    assert_ok(ink_restore_box(world, &(ink_box){{99, -1, -1}, {101, 1, 1}}, NULL, NULL));
    assert_int_equal(count_grown(world, NULL), count);
    ink_world_destroy(world);
}

TEST(a_static_with_its_own_canvas_bears_plain_instances_tiles_and_bans) {
    ink_world *world = make_mossy(50, 0);
    ink_surface_desc desc = movable_desc();
    desc.flags = INK_SURFACE_OWN_CANVAS;
    add_crate(world, V(9, 0, -1), V(11, 1, 1), &desc);
    add_crate(world, V(9, 5, -1), V(11, 6, 1), NULL);
    ink_tile_mesh mesh;
    ink_tile_mesh_init(&mesh, sizeof mesh);
    mesh.mesh = "pine";
    ink_tile_layer_desc layer;
    ink_tile_layer_desc_init(&layer, sizeof layer);
    layer.name = "pines";
    layer.tile_size = 10.0 / 3;
    layer.meshes = &mesh;
    layer.mesh_count = 1;
    layer.paint = "moss";
    assert_ok(ink_tile_layers_define(world, &layer, 1, NULL, NULL));
    assert_ok(ink_viewer_set(world, 1, &ORIGIN, NULL));
    assert_int_equal(count_grown(world, NULL), 0);

    water_at(world, V(10, 1, 0), 1, 0.9);
    const instance_list list = instances_of(world);
    assert_true(count_grown(world, "pine") == 1 && list.count > 40);
    for (size_t index = 0; index < list.count; index++) {
        assert_false(list.items[index].rides);
        assert_true(distance_between(list.items[index].position, V(10, 1, 0)) < 0.9);
    }
    ink_ban_desc ban;
    ink_ban_desc_init(&ban, sizeof ban);
    ban.outline = (ink_outline){&V(10, 0, 0), 1, 1};
    assert_ok(ink_ban_set(world, 1, &ban, NULL));
    assert_int_equal(count_grown(world, NULL), 0);
    free(list.items);
    ink_world_destroy(world);
}

TEST(a_hit_on_a_planter_spawns_stamps_and_raises_effects_where_it_stands) {
    ink_world *world = make_world();
    const int32_t garden = add_garden(world);
    const ink_transform away = placement(V(1, 1, 1), V(1, 0, 0), 90, V(30, 0, 0));
    move_to(world, add_planter(world), away);
    ink_hit hit = hit_at(garden, V(30, 0.5, 0), UP, 0.4);
    hit.style = THICKET;
    hit.intensity = 0.4F;
    fire(world, hit);
    assert_true(stats_of(world).instances > 0);
    ink_decal decal;
    assert_int_equal(ink_decals_get(world, &decal, 1, sizeof decal), 1);
    assert_true(decal.rides);
    assert_ok(ink_decals_place(world, &decal, 1, sizeof decal, NULL));
    assert_near(distance_between(decal.position, hit.position), 0, 1e-3);
    assert_near(decal.normal[1], 1, 1e-6);
    assert_ok(ink_fill(world, NULL, garden, THICKET, NULL));
    const event_tally tally = tally_events(world);
    assert_in_range(tally.counts[INK_EVENT_PROMOTE_EFFECT], 1, 40);
    assert_true(distance_between(tally.last[INK_EVENT_PROMOTE_EFFECT].position, V(30, 0, 0)) < 0.9);
    ink_world_destroy(world);
}

TEST(riders_are_found_after_a_move_as_they_are_after_the_next_update) {
    enum { PLACES = 40 };
    ink_world *world = make_mossy(10, 0);
    const ink_surface planter = add_planter(world);
    add_planter(world);
    soak(world, 1);
    settle(world);
    dice random = {5};
    uint64_t total = 0;
    for (int step = 0; step < 12; step++) {
        const double size = step % 2 ? 0.3 : 4;
        const ink_vec3 at = {step % 3, 0, 0};
        move_to(world, planter, placement(V(size, size, size), UP, 25 * step, at));
        uint64_t found[2][PLACES];
        const dice start = random;
        for (int updated = 0; updated < 2; updated++) {
            random = start;
            for (int place = 0; place < PLACES; place++) {
                const ink_vec3 center = {at.x + size * roll(&random, -0.5, 0.5),
                                         size * roll(&random, 0, 1.6), 0};
                assert_ok(ink_find_sphere(world, NULL, &center, 0.2, NULL, 0, 0,
                                          &found[updated][place], NULL));
                total += found[updated][place];
            }
            settle(world);
        }
        assert_memory_equal(found[0], found[1], sizeof found[0]);
    }
    assert_true(total > 1000);
    ink_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_grows_on_a_movable_unless_it_asks),
        cmocka_unit_test(spacing_is_in_metres_on_a_fine_canvas),
        cmocka_unit_test(a_rider_moves_turns_and_scales_as_a_part_of_its_surface_with_no_event),
        cmocka_unit_test(riders_are_drawn_found_and_harvested_where_they_are_now),
        cmocka_unit_test(a_static_with_its_own_canvas_bears_plain_instances_tiles_and_bans),
        cmocka_unit_test(a_hit_on_a_planter_spawns_stamps_and_raises_effects_where_it_stands),
        cmocka_unit_test(riders_are_found_after_a_move_as_they_are_after_the_next_update),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
