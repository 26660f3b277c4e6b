/* What the CPU does for instances that shaders place. tests/gl has the shaders' part. */
#include "ledger.h"
#include "pasture.h"

static void serve(ink_world *world) {
    assert_ok(ink_gpu_serve(world, INK_GPU_BY_SHADERS, NULL));
    settle(world);
}

/* Updates, and counts the requests of a type. */
static uint32_t requests_of(ink_world *world, int32_t type) {
    uint32_t count = 0;
    settle(world);
    for (ink_placement_request request; ink_placement_poll(world, &request, 1, sizeof request);) {
        count += request.type == type;
    }
    return count;
}

static ink_variety first_variety(const ink_world *world) {
    ink_variety variety;
    assert_ok(ink_variety_get(world, 0, &variety, sizeof variety, NULL));
    return variety;
}

TEST(the_cpu_holds_none_and_works_out_the_same_instances_on_demand) {
    ink_world *world = make_pasture(ORIGIN, NULL);
    const instance_list stored = instances_of(world);
    const uint64_t hash = ink_world_hash(world);
    serve(world);
    assert_true(stored.count > 3000);
    assert_int_equal(stats_of(world).instances, 0);
    assert_true(stats_of(world).gpu_candidates > stored.count / 2);
    for (size_t index = 0; index < stored.count; index += 17) {
        ink_instance found;
        assert_ok(ink_instance_get(world, &stored.items[index].id, &found, sizeof found, NULL));
        assert_memory_equal(&found, &stored.items[index], sizeof found);
    }
    assert_instances_are(world, stored);
    assert_int_equal(ink_world_hash(world), hash);
    ink_world_destroy(world);
}

TEST(a_cell_of_thousands_is_worked_out_whole) {
    const ink_tier_mesh grass = plain_mesh("grass", 1);
    ink_tier_desc tier = plain_tier(0.2F, 9000, &grass, 1);
    tier.backend = INK_BACKEND_GPU;
    ink_world *world = make_nursery_floor(&tier, 1);
    water_at(world, ORIGIN, 1, 0.5);
    const instance_list stored = instances_of(world);
    serve(world);
    assert_true(stored.count > 2000);
    assert_instances_are(world, stored);
    ink_world_destroy(world);
}

TEST(finding_gives_what_it_gives_of_stored_instances) {
    ink_world *worlds[] = {make_pasture(ORIGIN, NULL), make_pasture(ORIGIN, NULL)};
    settle(worlds[0]);
    serve(worlds[1]);
    dice random = {3};
    uint64_t total = 0;
    for (int turn = 0; turn < 20; turn++) {
        const ink_vec3 from = roll_within(&random, V(-4, 0, -4), V(4, 1, 4));
        const ink_vec3 down = roll_within(&random, V(-1, -1, -1), V(1, 0, 1));
        ink_instance_contact hits[2];
        uint64_t counts[2];
        for (int which = 0; which < 2; which++) {
            assert_ok(ink_find_ray(worlds[which], NULL, &from, &down, 9, &hits[which], sizeof *hits,
                                   NULL));
            assert_ok(
                ink_find_sphere(worlds[which], NULL, &from, 0.4, NULL, 0, 0, &counts[which], NULL));
        }
        assert_memory_equal(&hits[0].instance, &hits[1].instance, sizeof(ink_instance));
        assert_int_equal(counts[0], counts[1]);
        total += counts[0];
    }
    assert_true(total > 200);
    ink_world_destroy(worlds[0]);
    ink_world_destroy(worlds[1]);
}

TEST(a_harvest_and_its_undoing_each_send_one_cell) {
    ink_world *world = make_grass(30, NULL);
    serve(world);
    (void)requests_of(world, INK_GPU_BUILD);
    const instance_list before = instances_of(world);
    const ink_instance_id id = before.items[before.count / 2].id;
    ink_instance found;
    assert_ok(ink_harvest(world, &id, 1, 5, NULL));
    assert_int_equal(ink_instance_get(world, &id, &found, sizeof found, NULL), INK_ERROR_UNKNOWN);
    assert_int_equal(requests_of(world, INK_GPU_BUILD), 1);
    assert_int_equal(count_grown(world, NULL), before.count - 1);
    assert_ok(ink_restore(world, &id, 1, NULL));
    assert_int_equal(requests_of(world, INK_GPU_BUILD), 1);
    assert_instances_are(world, before);
    ink_world_destroy(world);
}

TEST(paint_that_changes_no_tier_sends_nothing_and_clearing_cleans_up_every_cell) {
    ink_world *world = make_grass(30, NULL);
    serve(world);
    const uint32_t cells = requests_of(world, INK_GPU_BUILD);
    const size_t count = count_grown(world, NULL);
    assert_ok(ink_fade(world, NULL, MOSS, 0.5F, NULL));
    assert_int_equal(requests_of(world, INK_GPU_BUILD), 0);
    assert_near((double)count_grown(world, NULL), (double)count / 2, (double)count / 20);
    assert_ok(ink_clear(world, NULL, NULL));
    assert_int_equal(requests_of(world, INK_GPU_CLEANUP), cells);
    assert_int_equal(stats_of(world).gpu_candidates, 0);
    ink_world_destroy(world);
}

TEST(memory_does_not_follow_density) {
    ink_world *worlds[] = {make_grass(10, NULL), make_grass(10000, NULL)};
    for (int which = 0; which < 2; which++) {
        serve(worlds[which]);
        (void)requests_of(worlds[which], INK_GPU_BUILD);
    }
    assert_true(stats_of(worlds[1]).gpu_candidates >= 1000000);
    assert_int_equal(stats_of(worlds[1]).bytes, stats_of(worlds[0]).bytes);
    ink_world_destroy(worlds[0]);
    ink_world_destroy(worlds[1]);
}

TEST(stand_ins_follow_the_viewer_with_events_and_are_not_drawn_twice) {
    const ink_tier_mesh rock = plain_mesh("rock", 1);
    ink_tier_desc tier = plain_tier(0.2F, 10, &rock, 1);
    tier.collision = tier.stand_ins = 1;
    ink_world *world = make_lawn(tier, NULL);
    ink_settings settings;
    ink_settings_init(&settings, sizeof settings);
    settings.stand_in_distance = 1;
    assert_ok(ink_settings_set(world, &settings, NULL));
    serve(world);
    const instance_list all = instances_of(world);
    assert_int_equal(stats_of(world).instances, 0);
    bool *held = calloc(all.count, sizeof *held);
    for (int step = 0; step < 40; step++) {
        const ink_vec3 viewer = V(-4 + 0.2 * step, 0.1, 0);
        look_from(world, 1, viewer);
        assert_ok(ink_world_update(world, 0, NULL, NULL));
        for (ink_event event; ink_events_poll(world, &event, 1, sizeof event);) {
            held[find_instance(all, event.id) - all.items] = event.type == INK_EVENT_INSTANCE_ADDED;
        }
        for (size_t index = 0; index < all.count; index++) {
            const double distance = distance_between(all.items[index].position, viewer);
            assert_true(held[index] ? distance < 3 : distance > 1);
        }
    }
    ink_cull_desc cull;
    ink_cull_desc_init(&cull, sizeof cull);
    cull.all_backends = 1;
    uint32_t draws = 1;
    assert_ok(ink_clusters_cull(world, &cull, NULL, 0, 0, &draws, NULL));
    assert_int_equal(draws, 0);
    assert_int_equal(count_grown(world, NULL), all.count);
    assert_ok(ink_viewer_remove(world, 1, NULL));
    settle(world);
    assert_int_equal(stats_of(world).instances, 0);
    free(held);
    free(all.items);
    ink_world_destroy(world);
}

TEST(a_tile_that_shaders_place_costs_the_cpu_less_than_half_an_instance) {
    ink_tile_layer_desc forest = plain_forest();
    forest.range = 60;
    forest.backend = INK_BACKEND_GPU;
    ink_world *worlds[] = {make_flat_woods(&forest, 1), make_flat_woods(&forest, 1)};
    uint64_t bytes[2];
    serve(worlds[1]);
    for (int which = 0; which < 2; which++) {
        const uint64_t before = stats_of(worlds[which]).bytes;
        look_from(worlds[which], 1, ORIGIN);
        (void)requests_of(worlds[which], INK_GPU_BUILD);
        bytes[which] = stats_of(worlds[which]).bytes - before;
    }
    const uint64_t hexes = 1 + 3 * forest.range * (forest.range + 1);
    assert_int_equal(stats_of(worlds[0]).instances, hexes);
    assert_int_equal(stats_of(worlds[1]).instances, 0);
    assert_true(bytes[0] > hexes * sizeof(ink_instance));
    assert_true(bytes[1] < hexes * sizeof(ink_instance) / 2);
    assert_instances_are(worlds[1], instances_of(worlds[0]));
    ink_world_destroy(worlds[0]);
    ink_world_destroy(worlds[1]);
}

TEST(painting_works_out_no_tile_and_sends_no_chunk_yet_look_ups_see_it) {
    ink_world *worlds[] = {make_orchard(ORIGIN), make_orchard(ORIGIN)};
    serve(worlds[1]);
    (void)requests_of(worlds[1], INK_GPU_BUILD);
    const uint64_t evaluated = stats_of(worlds[1]).tiles_evaluated;
    uint64_t counts[2];
    for (int which = 0; which < 2; which++) {
        paint_orchard(worlds[which], ORIGIN, &(dice){1});
        assert_int_equal(requests_of(worlds[which], INK_GPU_BUILD), 0);
        assert_ok(
            ink_find_sphere(worlds[which], NULL, &ORIGIN, 2, NULL, 0, 0, &counts[which], NULL));
    }
    assert_int_equal(stats_of(worlds[1]).tiles_evaluated, evaluated);
    assert_true(counts[0] > 500);
    assert_int_equal(counts[1], counts[0]);
    assert_instances_are(worlds[1], instances_of(worlds[0]));
    ink_world_destroy(worlds[0]);
    ink_world_destroy(worlds[1]);
}

TEST(a_tile_that_paint_has_raised_is_harvested_and_restored_with_one_chunk_each) {
    ink_world *world = make_orchard(ORIGIN);
    serve(world);
    (void)requests_of(world, INK_GPU_BUILD);
    assert_int_equal(tile_info(world, REQUIRING, 9, 0).verdict, INK_TILE_PAINT);
    assert_ok(ink_fill(world, NULL, STAIN, INK_NONE, NULL));
    const ink_instance_id id = tile_info(world, REQUIRING, 9, 0).instance.id;
    const instance_list before = instances_of(world);
    assert_ok(ink_harvest(world, &id, 1, 0, NULL));
    assert_int_equal(requests_of(world, INK_GPU_BUILD), 1);
    assert_int_equal(tile_info(world, REQUIRING, 9, 0).verdict, INK_TILE_HARVESTED);
    assert_int_equal(count_grown(world, NULL), before.count - 1);
    assert_ok(ink_restore(world, &id, 1, NULL));
    assert_int_equal(requests_of(world, INK_GPU_BUILD), 1);
    assert_instances_are(world, before);
    ink_world_destroy(world);
}

/* What the CPU holds is given as it is stored, so a stale one would differ. */
TEST(the_ghosts_and_stand_ins_of_gated_tiles_follow_paint) {
    ink_world *worlds[] = {make_orchard(ORIGIN), make_orchard(ORIGIN)};
    const ink_ban_desc ban = circle_ban(&V(2, 0, 0), 1);
    serve(worlds[1]);
    for (int which = 0; which < 2; which++) {
        show_ghosts(worlds[which], true);
        assert_ok(ink_ban_set(worlds[which], 1, &ban, NULL));
    }
    for (uint32_t round = 0; round < 4; round++) {
        const bool near = round == 1 || round == 2;
        for (int which = 0; which < 2; which++) {
            look_from(worlds[which], 1, V(0, near ? 0 : 500, 0));
            (void)requests_of(worlds[which], INK_GPU_BUILD);
            paint_orchard(worlds[which], ORIGIN, &(dice){round});
            assert_int_equal(requests_of(worlds[which], INK_GPU_BUILD), 0);
        }
        assert_in_range(stats_of(worlds[1]).instances, near ? 2000 : 100, near ? 3000 : 500);
        assert_instances_are(worlds[1], instances_of(worlds[0]));
    }
    assert_ok(ink_gpu_serve(worlds[1], INK_GPU_UNSERVED, NULL));
    settle(worlds[1]);
    for (int which = 0; which < 2; which++) {
        assert_ok(ink_clear(worlds[which], NULL, NULL));
    }
    assert_instances_are(worlds[1], instances_of(worlds[0]));
    ink_world_destroy(worlds[0]);
    ink_world_destroy(worlds[1]);
}

TEST(what_shaders_cannot_decide_has_a_reason_that_is_logged_once) {
    log_book book = {0};
    ink_world *world = make_pasture(ORIGIN, &book);
    book.lines = 0;
    serve(world);
    water_at(world, ORIGIN, 1, 1);
    settle(world);
    assert_int_equal(book.lines, 1);
    assert_non_null(strstr(book.last, "\"reeds\""));
    assert_non_null(strstr(book.last, "spacing"));
    for (int32_t number = 0; (uint32_t)number < ink_variety_count(world); number++) {
        ink_variety variety;
        assert_ok(ink_variety_get(world, number, &variety, sizeof variety, NULL));
        assert_int_equal(ink_placement_fallback(world, number) != NULL,
                         variety.style == REEDS || variety.tile_layer != INK_NONE);
    }
    ink_world_destroy(world);
}

TEST(auto_hands_a_tier_to_shaders_once_it_is_dense_and_leaves_it_there) {
    const ink_tier_mesh grass = plain_mesh("grass", 1);
    const ink_tier_desc tier = plain_tier(0.2F, 50, &grass, 1);
    ink_world *world = make_nursery_floor(&tier, 1);
    water_at(world, ORIGIN, 1, 1);
    serve(world);
    assert_false(first_variety(world).by_shaders);
    soak(world, 1);
    for (int update = 0; update < 3; update++) {
        settle(world);
        assert_true(first_variety(world).by_shaders);
        assert_int_equal(first_variety(world).backend, INK_BACKEND_GPU);
        assert_int_equal(stats_of(world).instances, 0);
    }
    ink_world_destroy(world);
}

TEST(when_serving_stops_the_cpu_has_them_all_again) {
    ink_world *world = make_pasture(ORIGIN, NULL);
    const instance_list stored = instances_of(world);
    serve(world);
    const uint32_t cells = requests_of(world, INK_GPU_BUILD);
    ink_backends_resend(world);
    assert_int_equal(requests_of(world, INK_GPU_BUILD), cells);
    assert_ok(ink_gpu_serve(world, INK_GPU_UNSERVED, NULL));
    assert_int_equal(requests_of(world, INK_GPU_CLEANUP_ALL), 1);
    assert_int_equal(stats_of(world).instances, stored.count);
    assert_instances_are(world, stored);
    assert_int_equal(ink_gpu_serve(world, 3, NULL), INK_ERROR_ARGUMENT);
    ink_world_destroy(world);
}

TEST(updates_that_run_out_of_memory_lose_no_cell) {
    ledger book = {0, 0, -1};
    const ink_world_desc desc = desc_with(&book);
    ink_world *worlds[] = {make_world_from(&desc), make_world()};
    ink_settings settings;
    ink_settings_init(&settings, sizeof settings);
    settings.preview_backend = INK_PREVIEW_GPU;
    for (int which = 0; which < 2; which++) {
        add_floor(worlds[which], -5, -5, 5, 5, 0, NULL);
        assert_ok(ink_fill(worlds[which], NULL, add_garden(worlds[which]), INK_NONE, NULL));
        assert_ok(ink_settings_set(worlds[which], &settings, NULL));
        assert_ok(ink_gpu_serve(worlds[which], INK_GPU_BY_SHADERS, NULL));
    }
    int failures = 0;
    for (book.allowance = 0; ink_world_update(worlds[0], 0, NULL, NULL) != INK_OK;) {
        book.allowance = ++failures;
    }
    book.allowance = -1;
    assert_true(failures > 10);
    assert_int_equal(requests_of(worlds[0], INK_GPU_BUILD), requests_of(worlds[1], INK_GPU_BUILD));
    assert_instances_are(worlds[0], instances_of(worlds[1]));
    ink_world_destroy(worlds[0]);
    ink_world_destroy(worlds[1]);
    assert_int_equal(book.bytes, 0);
}

TEST(a_resend_sends_every_cell_again_and_takes_no_instance_from_gameplay) {
    ink_world *world = make_pasture(ORIGIN, NULL);
    serve(world);
    const uint32_t cells = requests_of(world, INK_GPU_BUILD);
    const instance_list before = instances_of(world);
    for (int round = 0; round < 2; round++) {
        ink_backends_resend(world);
        assert_int_equal(ink_instances_get(world, NULL, 0, 0), before.count);
        assert_ok(ink_world_update(world, 20, NULL, NULL));
    }
    ink_placement_request request;
    assert_int_equal(ink_placement_poll(world, &request, 1, sizeof request), 1);
    assert_int_equal(request.type, INK_GPU_CLEANUP_ALL);
    assert_int_equal(requests_of(world, INK_GPU_BUILD), cells);
    ink_backends_resend(world);
    assert_ok(ink_harvest(world, &before.items[before.count / 2].id, 1, 0, NULL));
    assert_int_equal(count_grown(world, NULL), before.count - 1);
    free(before.items);
    ink_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cpu_holds_none_and_works_out_the_same_instances_on_demand),
        cmocka_unit_test(a_cell_of_thousands_is_worked_out_whole),
        cmocka_unit_test(finding_gives_what_it_gives_of_stored_instances),
        cmocka_unit_test(a_harvest_and_its_undoing_each_send_one_cell),
        cmocka_unit_test(
            paint_that_changes_no_tier_sends_nothing_and_clearing_cleans_up_every_cell),
        cmocka_unit_test(memory_does_not_follow_density),
        cmocka_unit_test(stand_ins_follow_the_viewer_with_events_and_are_not_drawn_twice),
        cmocka_unit_test(a_tile_that_shaders_place_costs_the_cpu_less_than_half_an_instance),
        cmocka_unit_test(painting_works_out_no_tile_and_sends_no_chunk_yet_look_ups_see_it),
        cmocka_unit_test(
            a_tile_that_paint_has_raised_is_harvested_and_restored_with_one_chunk_each),
        cmocka_unit_test(the_ghosts_and_stand_ins_of_gated_tiles_follow_paint),
        cmocka_unit_test(what_shaders_cannot_decide_has_a_reason_that_is_logged_once),
        cmocka_unit_test(auto_hands_a_tier_to_shaders_once_it_is_dense_and_leaves_it_there),
        cmocka_unit_test(when_serving_stops_the_cpu_has_them_all_again),
        cmocka_unit_test(updates_that_run_out_of_memory_lose_no_cell),
        cmocka_unit_test(a_resend_sends_every_cell_again_and_takes_no_instance_from_gameplay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
