/* Tiles follow their viewers. */
#include "woods.h"

static int32_t rings_between(ink_tile a, ink_tile b) {
    return (abs(a.q - b.q) + abs(a.r - b.r) + abs(a.q + a.r - b.q - b.r)) / 2;
}

TEST(a_range_of_ten_is_331_tiles_in_every_quadrant) {
    const ink_tile_layer_desc forest = plain_forest();
    ink_world *world = make_flat_woods(&forest, 1);
    for (int quadrant = 0; quadrant < 8; quadrant++) {
        const int32_t far = quadrant < 4 ? 1 : 101;
        const ink_tile center = {quadrant % 2 ? far : -far, quadrant / 2 % 2 ? far : -far};
        look_from(world, 1, hex_center(center.q, center.r));
        const instance_list all = instances_of(world);
        assert_int_equal(all.count, 331);
        for (const ink_instance *one = all.items; one < all.items + all.count; one++) {
            const ink_tile tile = tile_of(world, one);
            assert_true(rings_between(tile, center) <= 10);
            assert_near(distance_between(one->position, hex_center(tile.q, tile.r)), 0, 1e-9);
        }
        free(all.items);
    }
    ink_world_destroy(world);
}

TEST(a_point_is_in_the_tile_with_the_nearest_centre_and_squares_fill_their_range) {
    ink_tile_layer_desc layers[] = {plain_forest(), plain_forest()};
    layers[1].name = "orchard";
    layers[1].pattern = INK_PATTERN_SQUARE;
    layers[1].range = 3;
    ink_world *world = make_flat_woods(layers, 2);
    dice random = {1};
    for (int round = 0; round < 2000; round++) {
        const double x = roll(&random, -1, 1) * (round % 4 < 2 ? 20 : 1e6);
        const ink_vec3 point = V(x, 0, roll(&random, -20, 20));
        ink_tile tile;
        assert_ok(ink_tile_at(world, round % 2, &point, &tile, NULL));
        const double own =
            distance_between(point, tile_info(world, round % 2, tile.q, tile.r).center);
        assert_true(own <= 1.5);
        for (int other = 0; other < 9; other++) {
            assert_true(own <=
                        distance_between(point, tile_info(world, round % 2, tile.q + other % 3 - 1,
                                                          tile.r + other / 3 - 1)
                                                    .center));
        }
    }
    look_from(world, 1, V(-30, 0, 7));
    assert_int_equal(count_grown(world, NULL), 331 + 7 * 7);
    ink_world_destroy(world);
}

TEST(a_step_of_one_tile_brings_21_and_takes_21_and_touches_nothing_else) {
    const ink_tile_layer_desc forest = plain_forest();
    ink_world *world = make_flat_woods(&forest, 1);
    static const ink_tile path[] = {{1, 0}, {1, 1}, {0, 2}, {-1, 2}, {-1, 1}, {0, 0}};
    look_from(world, 1, ORIGIN);
    settle(world);
    for (size_t step = 0; step < COUNT(path); step++) {
        const uint64_t evaluated = stats_of(world).tiles_evaluated;
        look_from(world, 1, hex_center(path[step].q, path[step].r));
        const event_tally events = tally_events(world);
        assert_int_equal(events.counts[INK_EVENT_INSTANCE_ADDED], 21);
        assert_int_equal(events.counts[INK_EVENT_INSTANCE_REMOVED], 21);
        assert_int_equal(events.last[INK_EVENT_TILES_ADDED].count, 21);
        assert_int_equal(events.last[INK_EVENT_TILES_REMOVED].count, 21);
        assert_int_equal(stats_of(world).tiles_evaluated - evaluated, 21);
    }
    ink_world_destroy(world);
}

TEST(a_viewer_that_rocks_across_a_border_raises_no_events_and_has_no_extra_ring) {
    const ink_tile_layer_desc forest = plain_forest();
    ink_world *world = make_flat_woods(&forest, 1);
    const double border = 1.5 * sqrt(3) / 2;
    look_from(world, 1, V(0, 0, border - 0.005));
    settle(world);
    for (int rock = 0; rock < 1000; rock++) {
        look_from(world, 1, V(0, 0, border + (rock % 2 ? -0.005 : 0.005)));
        assert_int_equal(stats_of(world).pending_work, 0);
    }
    look_from(world, 1, V(0, 0, border + 0.15 * 1.5 - 0.01));
    assert_int_equal(tally_events(world).counts[INK_EVENT_INSTANCE_ADDED], 0);
    look_from(world, 1, V(0, 0, border + 0.15 * 1.5 + 0.01));
    assert_int_equal(tally_events(world).counts[INK_EVENT_INSTANCE_ADDED], 21);
    assert_int_equal(stats_of(world).tiles, 331);
    ink_world_destroy(world);
}

TEST(viewers_get_the_union_at_any_budget_and_events_add_up_to_it) {
    enum { VIEWERS = 6, REACH = 50 };
    ink_tile_layer_desc forest = plain_forest();
    forest.range = 6;
    forest.hysteresis = 0;
    ink_world *world = make_flat_woods(&forest, 1);
    ink_tile at[VIEWERS];
    bool present[VIEWERS] = {false};
    int64_t by_instance = 0;
    int64_t by_batch = 0;
    dice random = {7};
    for (int step = 1; step <= 600; step++) {
        const int viewer = (int)roll(&random, 0, VIEWERS);
        at[viewer].q = (int32_t)roll(&random, -20, 20);
        at[viewer].r = (int32_t)roll(&random, -20, 20);
        look_from(world, (uint64_t)viewer, hex_center(at[viewer].q, at[viewer].r));
        present[viewer] = roll(&random, 0, 1) < 0.8;
        assert_ok(present[viewer] ? INK_OK : ink_viewer_remove(world, (uint64_t)viewer, NULL));
        assert_ok(
            ink_world_update(world, step % 50 ? (uint32_t)roll(&random, 1, 30) : 0, NULL, NULL));
        for (ink_event event; ink_events_poll(world, &event, 1, sizeof event);) {
            by_instance += (event.type == INK_EVENT_INSTANCE_ADDED) -
                           (event.type == INK_EVENT_INSTANCE_REMOVED);
            by_batch += (int64_t)event.count * (event.type == INK_EVENT_TILES_ADDED ? 1 : -1);
        }
        assert_true(by_instance == by_batch && by_batch == (int64_t)stats_of(world).instances);
        int64_t wanted = 0;
        for (int index = 0; step % 50 == 0 && index < REACH * REACH * 4; index++) {
            const ink_tile tile = {index % (2 * REACH) - REACH, index / (2 * REACH) - REACH};
            bool in_range = false;
            for (int other = 0; other < VIEWERS; other++) {
                in_range = in_range || (present[other] && rings_between(tile, at[other]) <= 6);
            }
            assert_int_equal(tile_info(world, 0, tile.q, tile.r).loaded, in_range);
            wanted += in_range;
        }
        assert_true(step % 50 || wanted == by_instance);
    }
    ink_world_destroy(world);
}

TEST(the_nearest_come_first_and_tiles_that_were_left_meanwhile_never_do) {
    ink_tile_layer_desc forest = plain_forest();
    forest.range = 60;
    ink_world *world = make_flat_woods(&forest, 1);
    look_from(world, 1, V(-500, 0, 0));
    look_from(world, 1, V(500, 0, 0));
    double farthest = 0;
    for (int32_t caught_up = 0; !caught_up;) {
        assert_ok(ink_world_update(world, 10, &caught_up, NULL));
        const double reached = farthest;
        size_t count = 0;
        for (ink_event event; ink_events_poll(world, &event, 1, sizeof event);) {
            if (event.type == INK_EVENT_INSTANCE_ADDED) {
                const double distance = distance_between(event.position, V(500, 0, 0));
                assert_true(distance > reached - 14); /* the width of a chunk */
                farthest = fmax(farthest, distance);
                count++;
            }
        }
        assert_true(count <= 10 * 16);
    }
    assert_int_equal(stats_of(world).tiles_evaluated, 3 * 60 * 61 + 1);
    ink_world_destroy(world);
}

TEST(an_event_gives_the_whole_instance_that_it_is_about) {
    ink_tile_layer_desc layers[] = {plain_forest(), plain_forest()};
    layers[1].name = "bushes";
    ink_world *world = make_flat_woods(layers, 2);
    look_from(world, 1, ORIGIN);
    assert_ok(ink_world_update(world, 0, NULL, NULL));
    uint64_t count = 0;
    for (ink_event event; ink_events_poll(world, &event, 1, sizeof event);) {
        ink_instance told;
        const bool about_one = event.type == INK_EVENT_INSTANCE_ADDED;
        assert_int_equal(ink_event_instance(&event, &told, sizeof told), about_one);
        if (about_one) {
            ink_instance held;
            assert_ok(ink_instance_get(world, &event.id, &held, sizeof held, NULL));
            assert_memory_equal(&told, &held, sizeof held);
            count++;
        }
    }
    assert_true(count > 0 && count == stats_of(world).instances);
    ink_world_destroy(world);
}

TEST(a_walk_of_100_km_holds_memory_flat_even_if_updates_never_catch_up) {
    ink_tile_layer_desc forest = plain_forest();
    forest.ground = INK_GROUND_NOISE;
    for (uint32_t budget = 0; budget <= 3; budget += 3) {
        ink_world *world = make_woods(&forest, 1);
        uint64_t early = 0;
        for (int meters = 0; meters <= 100000; meters += 5) {
            look_from(world, 1, V(0.8 * meters, 0, -0.6 * meters));
            assert_ok(ink_world_update(world, budget, NULL, NULL));
            for (ink_event events[64]; ink_events_poll(world, events, 64, sizeof *events);) {
            }
            const uint64_t bytes = stats_of(world).bytes;
            early = meters < 10000 && bytes > early ? bytes : early;
            assert_true(bytes <= early + early / 10);
        }
        assert_int_equal(count_grown(world, NULL), 331);
        ink_world_destroy(world);
    }
}

TEST(a_removed_tile_stays_gone_and_the_other_ids_stay_the_same) {
    ink_tile_layer_desc layers[] = {plain_forest(), plain_forest()};
    layers[1].name = "bushes";
    ink_world *world = make_flat_woods(layers, 2);
    const uint64_t whole = ink_world_hash(world);
    const ink_vec3 spots[] = {hex_center(2, 2), hex_center(3, -3), hex_center(-4, 0)};
    uint32_t count = 0;
    assert_ok(ink_tiles_harvest(world, 0, &(ink_tile){1, 0}, 1, 5, NULL));
    look_from(world, 1, ORIGIN);
    settle(world);
    const ink_instance_id id = tile_info(world, 1, 0, 1).instance.id;
    assert_ok(ink_harvest(world, &id, 1, 0, NULL));
    assert_ok(ink_tiles_harvest_at(world, &spots[0], INK_ALL_LAYERS, INK_NONE, 0, &count, NULL));
    assert_int_equal(count, 2);
    assert_ok(ink_tiles_harvest_at(world, &spots[1], 1, tile_info(world, 1, 3, -3).instance.mesh, 0,
                                   &count, NULL));
    assert_int_equal(count, 1);
    assert_ok(
        ink_tiles_harvest_at(world, &spots[2], INK_ALL_LAYERS, 0, 0, &count, NULL)); /* ferns */
    assert_int_equal(count, 0);
    const instance_list left = instances_of(world);
    assert_int_equal(left.count, 2 * 331 - 5);
    look_from(world, 1, V(500, 0, 500));
    settle(world);
    look_from(world, 1, ORIGIN);
    assert_instances_are(world, left);
    assert_int_equal(tile_info(world, 0, 1, 0).verdict, INK_TILE_HARVESTED);
    assert_int_not_equal(ink_world_hash(world), whole);
    assert_ok(ink_restore_box(world, NULL, NULL, NULL));
    assert_int_equal(count_grown(world, NULL), 2 * 331);
    assert_int_equal(ink_world_hash(world), whole);
    ink_world_destroy(world);
}

TEST(look_ups_between_tiles_and_slots_stay_right_as_slots_are_relocated) {
    ink_tile_layer_desc forest = plain_forest();
    forest.backend = INK_BACKEND_FLAT;
    ink_world *world = make_flat_woods(&forest, 1);
    for (int step = 0; step < 12; step++) {
        look_from(world, 1, V(4 * step, 0, -3 * step));
        settle(world);
        const int32_t variety = tile_info(world, 0, 0, 0).instance.variety;
        ink_instance held[331];
        assert_int_equal(ink_flat_get(world, variety, 0, held, 331, sizeof *held), 331);
        for (int slot = 0; slot < 331; slot += 3) {
            const ink_tile tile = tile_of(world, &held[slot]);
            const ink_tile_info info = tile_info(world, 0, tile.q, tile.r);
            ink_instance clustered[256];
            assert_int_equal(info.flat_index, slot);
            assert_true(ink_cluster_instances(world, info.cluster, clustered, 256,
                                              sizeof *clustered) > info.cluster_index);
            assert_memory_equal(&clustered[info.cluster_index], &held[slot], sizeof *held);
        }
    }
    ink_world_destroy(world);
}

TEST(new_layers_keep_the_ids_that_survive_and_a_refused_list_changes_nothing) {
    ink_tile_layer_desc layers[] = {plain_forest(), plain_forest()};
    ink_world *world = make_flat_woods(layers, 1);
    look_from(world, 1, ORIGIN);
    settle(world);
    const instance_list before = instances_of(world);
    layers[0].name = "rocks";
    layers[1].range = 11;
    assert_ok(ink_tile_layers_define(world, layers, 2, NULL, NULL));
    const event_tally events = tally_events(world);
    assert_int_equal(events.counts[INK_EVENT_INSTANCE_ADDED], 331 + 66);
    assert_int_equal(events.counts[INK_EVENT_INSTANCE_REMOVED], 0);
    int32_t culprit = INK_NONE;
    ink_error error;
    layers[0].paint = "lost";
    assert_int_equal(ink_tile_layers_define(world, layers, 2, &culprit, &error), INK_ERROR_UNKNOWN);
    assert_true(culprit == 0 && strstr(error.message, "lost") && stats_of(world).pending_work == 0);
    layers[1].range = 10;
    assert_ok(ink_tile_layers_define(world, &layers[1], 1, NULL, NULL));
    assert_instances_are(world, before);
    ink_world_destroy(world);
}

TEST(the_nearest_come_first_after_another_viewer_has_shared_the_place) {
    enum { REMOVED, TELEPORTED, WALKED_OFF, WAYS };
    ink_tile_layer_desc forest = plain_forest();
    forest.range = 30;
    for (int trial = 0; trial < 2 * WAYS; trial++) {
        const int way = trial / 2;
        const uint64_t leaver = (uint64_t)trial % 2;
        ink_world *world = make_flat_woods(&forest, 1);
        look_from(world, 0, ORIGIN);
        look_from(world, 1, ORIGIN);
        if (way == REMOVED) {
            assert_ok(ink_viewer_remove(world, leaver, NULL));
        } else if (way == TELEPORTED) {
            look_from(world, leaver, V(500, 0, 0));
        } else {
            settle(world);
            look_from(world, leaver, hex_center(20, 0));
            settle(world);
            ink_ban_desc ban = circle_ban(&ORIGIN, 500);
            assert_ok(ink_ban_set(world, 1, &ban, NULL));
        }
        assert_ok(ink_world_update(world, 24, NULL, NULL));
        const ink_tile_info underfoot = tile_info(world, 0, 0, 0);
        ink_instance held;
        assert_int_equal(ink_instance_get(world, &underfoot.instance.id, &held, sizeof held, NULL),
                         way == WALKED_OFF ? INK_ERROR_UNKNOWN : INK_OK);
        ink_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_of_ten_is_331_tiles_in_every_quadrant),
        cmocka_unit_test(
            a_point_is_in_the_tile_with_the_nearest_centre_and_squares_fill_their_range),
        cmocka_unit_test(a_step_of_one_tile_brings_21_and_takes_21_and_touches_nothing_else),
        cmocka_unit_test(
            a_viewer_that_rocks_across_a_border_raises_no_events_and_has_no_extra_ring),
        cmocka_unit_test(viewers_get_the_union_at_any_budget_and_events_add_up_to_it),
        cmocka_unit_test(the_nearest_come_first_and_tiles_that_were_left_meanwhile_never_do),
        cmocka_unit_test(an_event_gives_the_whole_instance_that_it_is_about),
        cmocka_unit_test(a_walk_of_100_km_holds_memory_flat_even_if_updates_never_catch_up),
        cmocka_unit_test(a_removed_tile_stays_gone_and_the_other_ids_stay_the_same),
        cmocka_unit_test(look_ups_between_tiles_and_slots_stay_right_as_slots_are_relocated),
        cmocka_unit_test(new_layers_keep_the_ids_that_survive_and_a_refused_list_changes_nothing),
        cmocka_unit_test(the_nearest_come_first_after_another_viewer_has_shared_the_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
