/* Clients that join, follow, fall behind and repair themselves. */
#include "lobby.h"
#include "props.h"
#include "woods.h"

enum { GARDEN = STAIN + 1 };

static void spray(ink_world *world, dice *random, int count) {
    for (int shot = 0; shot < count; shot++) {
        ink_hit hit = hit_at(shot % 3, roll_within(random, V(-5, 0, -5), V(5, 0, 5)), UP, 0.4);
        hit.flags = INK_HIT_NO_AREA;
        fire(world, hit);
    }
}

TEST(every_kind_of_edit_reaches_a_client_with_no_need_of_repair) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        lobby *match = open_lobby(make_arena(NULL, 0), NULL);
        const player *who = join(match, make_arena(NULL, 2), NULL, NULL);
        run_until_synced(match);
        size_t splats[2] = {0};
        for (int step = 0; step < 300; step++) {
            edit_arena(match->world, seed, step);
            run(match, step % 2);
            splats[0] += tally_events(match->world).counts[INK_EVENT_SPLAT];
            splats[1] += tally_events(who->world).counts[INK_EVENT_SPLAT];
        }
        run_until_synced(match);
        assert_int_equal(status_of(who).repairs + status_of(who).gaps, 0);
        assert_int_equal(splats[1] + tally_events(who->world).counts[INK_EVENT_SPLAT], splats[0]);
        assert_twins(match->world, who->world);
        close_lobby(match);
    }
}

TEST(a_late_join_costs_what_the_area_does_while_painting_goes_on) {
    ink_server_desc desc = plain_server();
    desc.catch_up_bytes = 1000;
    lobby *match = open_lobby(make_yard(), &desc);
    dice random = {1};
    spray(match->world, &random, 100000);
    ink_hit thicket = hit_at(GARDEN, ORIGIN, UP, 2);
    thicket.style = THICKET;
    fire(match->world, thicket);
    const ink_bytes snapshot = snapshot_of(match->world);
    const player *who = join(match, make_yard(), NULL, NULL);
    int ticks = 0;
    do {
        const uint64_t before = status_of(who).received_bytes;
        paint(match->world, ticks++ % 3, V(roll(&random, -5, 5), 0, 4), UP, 0.4);
        run(match, 1);
        assert_in_range(status_of(who).received_bytes - before, 0, 1600);
    } while (peer_status_of(match, who).regions_waiting > 0);
    run_until_synced(match);
    const event_tally raised = tally_events(who->world);
    assert_in_range(ticks, 5, 60);
    assert_in_range(raised.counts[INK_EVENT_SPLAT], 1, ticks);
    assert_int_equal(raised.counts[INK_EVENT_PROMOTE_EFFECT], 0);
    assert_in_range(status_of(who).received_bytes, snapshot.size, 2 * snapshot.size);
    assert_in_range(snapshot.size, 1000, 100 * 1200);
    assert_int_equal(status_of(who).repairs, 0);
    assert_twins(match->world, who->world);
    free_bytes(snapshot);
    close_lobby(match);
}

TEST(a_dropped_a_repeated_and_two_swapped_messages_are_repaired) {
    lobby *match = open_lobby(make_yard(), NULL);
    player *who = join(match, make_yard(), NULL, NULL);
    paint(match->world, GREEN, V(-3, 0, -3), UP, 1);
    run_until_synced(match);
    for (int turn = 0; who->down.count < 8; turn++) {
        ink_hit hit = hit_at(RED, V(1.5 + 0.2 * turn, 0, 3), UP, 0.6);
        hit.blend = turn % 3 == 1 ? INK_BLEND_ERASE : INK_NONE;
        fire(match->world, hit);
        server_works(match);
    }
    letter *letters = who->down.letters;
    const letter fifth = letters[4];
    letters[4] = letters[5];
    letters[5] = fifth;
    assert_ok(ink_client_receive(who->client, &letters[0].bytes, NULL));
    take_letter(&who->down, 2);
    clients_listen(match);
    assert_int_not_equal(ink_world_hash(who->world), ink_world_hash(match->world));
    assert_true(status_of(who).gaps >= 3);
    run(match, 4);
    assert_twins(match->world, who->world);
    assert_in_range(peer_status_of(match, who).repairs, 1, 2); /* above and below the floor */
    close_lobby(match);
}

static ink_world *make_road(void) {
    ink_world *world = make_world();
    add_floor(world, 0, 0, 640, 10, 3, NULL);
    return world;
}

TEST(a_client_has_what_is_near_it_nearest_first_and_the_whole_score) {
    ink_server_desc desc = plain_server();
    desc.catch_up_bytes = 64;
    lobby *match = open_lobby(make_road(), &desc);
    for (int stop = 0; stop < 20; stop++) {
        paint(match->world, stop % 2, V(16 + 32 * stop, 3, 5), UP, 2);
    }
    ink_client_desc greedy;
    ink_client_desc_init(&greedy, sizeof greedy);
    greedy.everything = 1;
    const player *who = join(match, make_road(), NULL, NULL);
    const player *spectator = join(match, make_road(), &greedy, NULL);
    assert_ok(ink_viewer_set(who->world, 1, &V(112, 3, 5), NULL));
    assert_ok(ink_viewer_set(spectator->world, 1, &V(112, 3, 5), NULL));
    while (owner_at(who->world, V(112, 3, 5), UP) != BLUE) {
        assert_true(match->tick < 100);
        assert_int_equal(owner_at(who->world, V(48, 3, 5), UP), INK_NONE);
        run(match, 1);
    }
    run_until_synced(match);
    assert_twins(match->world, spectator->world);
    assert_int_equal(owner_at(who->world, V(48, 3, 5), UP), BLUE);
    assert_int_equal(owner_at(who->world, V(592, 3, 5), UP), INK_NONE);
    paint(match->world, GREEN, V(592, 3, 5), UP, 3);
    run(match, 20);
    assert_near(status_of(who).score.owned[GREEN], coverage_of(match->world, NULL).owned[GREEN], 0);
    assert_near(coverage_of(who->world, NULL).owned[GREEN], 0, 0);
    assert_ok(ink_viewer_set(who->world, 1, &V(600, 3, 5), NULL));
    run(match, 90);
    assert_int_equal(owner_at(who->world, V(592, 3, 5), UP), GREEN);
    assert_int_equal(owner_at(who->world, V(48, 3, 5), UP), INK_NONE);
    close_lobby(match);
}

static ink_world *yard_with_crate(double scale, double x) {
    ink_world *world = make_yard();
    ink_surface_desc desc = movable_desc();
    desc.key = 77;
    desc.voxel_size = 0.05;
    desc.scale = scale;
    desc.origin.x = x;
    add_cube(world, &desc);
    return world;
}

TEST(a_movable_of_another_usual_scale_or_rest_space_is_not_followed) {
    lobby *match = open_lobby(yard_with_crate(1, 0), NULL);
    const player *alike = join(match, yard_with_crate(0.999999, 0), NULL, NULL);
    const player *other = join(match, yard_with_crate(0.5, 0), NULL, NULL);
    const player *moved = join(match, yard_with_crate(1, 40), NULL, NULL);
    assert_ok(ink_fill(match->world, NULL, RED, INK_NONE, NULL));
    run_until_synced(match);
    assert_int_equal(status_of(alike).regions_mismatched, 0);
    assert_int_equal(status_of(other).regions_mismatched, 1);
    assert_int_equal(status_of(moved).regions_mismatched, 1);
    close_lobby(match);
}

TEST(a_client_catches_up_when_it_loads_more_of_the_level) {
    lobby *match = open_lobby(make_yard(), NULL);
    const player *who = join(match, make_yard(), NULL, NULL);
    add_floor(match->world, 40, 5, 50, 15, 3, NULL);
    run_until_synced(match);
    paint(match->world, GARDEN, V(45, 3, 10), UP, 2);
    assert_ok(ink_fill(match->world, NULL, RED, INK_NONE, NULL));
    run_until_synced(match);
    assert_int_equal(status_of(who).regions_mismatched, 1);
    assert_int_equal(owner_at(who->world, ORIGIN, UP), RED);
    add_floor(who->world, 40, 5, 50, 15, 3, NULL);
    run(match, 4);
    assert_int_equal(status_of(who).regions_mismatched, 0);
    assert_twins(match->world, who->world);
    close_lobby(match);
}

TEST(a_client_that_stops_reading_has_a_bounded_queue_and_holds_up_no_other) {
    ink_server_desc desc = plain_server();
    desc.max_queue_bytes = 1 << 14;
    lobby *match = open_lobby(make_yard(), &desc);
    player *slow = join(match, make_yard(), NULL, NULL);
    const player *quick = join(match, make_yard(), NULL, NULL);
    run_until_synced(match);
    slow->down.stalled_until = match->tick + 200;
    dice random = {2};
    for (int tick = 0; tick < 200; tick += 2) {
        spray(match->world, &random, 60);
        run(match, 2);
        assert_in_range(peer_status_of(match, slow).queued_bytes, 0, desc.max_queue_bytes + 2000);
        assert_int_equal(ink_world_hash(quick->world), ink_world_hash(match->world));
    }
    assert_true(peer_status_of(match, slow).overflows > 0);
    run(match, 30);
    assert_twins(match->world, slow->world);
    close_lobby(match);
}

static void assert_turned_away(lobby *match, ink_world *world, const char *level,
                               const char *reason) {
    ink_client_desc desc;
    ink_client_desc_init(&desc, sizeof desc);
    desc.level = level;
    paint(world, RED, ORIGIN, UP, 1);
    const uint64_t hash = ink_world_hash(world);
    player *who = join(match, world, &desc, NULL);
    run(match, 2);
    const ink_client_status status = status_of(who);
    const ink_peer_status seen = peer_status_of(match, who);
    assert_int_equal(status.link, INK_LINK_REFUSED);
    assert_non_null(strstr(status.reason, reason));
    assert_string_equal(status.reason, seen.reason);
    assert_int_equal(ink_world_hash(world), hash);
    leave(match, who);
}

TEST(another_level_or_configuration_is_refused_with_the_reason) {
    ink_server_desc desc = plain_server();
    desc.level = "yard";
    lobby *match = open_lobby(make_yard(), &desc);
    assert_turned_away(match, make_yard(), "dock", "level");
    assert_turned_away(match, make_world(), "yard", "layers");
    ink_world_desc other;
    ink_world_desc_init(&other, sizeof other);
    other.voxel_size = 0.2;
    assert_turned_away(match, make_world_from(&other), "yard", "voxel_size");
    ink_world *replanted = make_yard();
    const ink_tier_mesh mesh = plain_mesh("fern", 1);
    const ink_tier_desc tier = plain_tier(0.3F, 5, &mesh, 1);
    const ink_style_desc style = plain_style("meadow", &tier, 1);
    const ink_layer_desc garden = styled_layer("garden", &style, 1);
    assert_ok(ink_layers_define(replanted, &garden, 1, NULL, NULL, NULL));
    assert_turned_away(match, replanted, "yard", "styles");
    close_lobby(match);
}

static int32_t add_layer(ink_world *world, const char *name, bool local, float flush_rate) {
    ink_layer_desc layer;
    ink_layer_desc_init(&layer, sizeof layer);
    layer.name = name;
    layer.local = local;
    layer.flush_rate = flush_rate;
    int32_t number = 0;
    assert_ok(ink_layer_add(world, &layer, &number, NULL));
    return number;
}

TEST(a_local_layer_stays_on_its_machine_and_apart_from_the_others) {
    lobby *match = open_lobby(make_yard(), NULL);
    ink_world *world = make_yard();
    const int32_t steps = add_layer(world, "steps", true, 30);
    paint(world, steps, V(1, 0, 0), UP, 1);
    const player *who = join(match, world, NULL, NULL);
    paint(match->world, RED, ORIGIN, UP, 3);
    run_until_synced(match);
    paint(world, steps, V(-1, 0, 0), UP, 1);
    paint(match->world, BLUE, V(1, 0, 0), UP, 0.5);
    run_until_synced(match);
    assert_twins(match->world, world);
    assert_paint(world, steps, V(1, 0, 0), UP, 1);
    assert_paint(world, steps, V(-1, 0, 0), UP, 1);
    assert_paint(world, RED, V(-1, 0, 0), UP, 1);
    assert_int_equal(status_of(who).repairs, 0);
    close_lobby(match);
}

TEST(edits_wait_for_the_most_urgent_layer_among_them) {
    ink_world *worlds[] = {make_yard(), make_yard()};
    const int32_t lazy = add_layer(worlds[0], "lazy", false, 3);
    add_layer(worlds[1], "lazy", false, 3);
    lobby *match = open_lobby(worlds[0], NULL);
    join(match, worlds[1], NULL, NULL);
    run_until_synced(match);
    paint(worlds[0], lazy, V(2, 0, 2), UP, 1);
    run(match, 8);
    assert_int_equal(ink_world_hash(worlds[1]), 0);
    run(match, 2);
    assert_int_equal(owner_at(worlds[1], V(2, 0, 2), UP), lazy);
    paint(worlds[0], lazy, V(-2, 0, 2), UP, 1);
    paint(worlds[0], RED, V(-2, 0, 2), UP, 0.5);
    run(match, 2);
    assert_twins(worlds[0], worlds[1]);
    close_lobby(match);
}

TEST(a_listener_on_a_client_hears_what_one_on_the_server_does) {
    static const struct {
        float added;
        int32_t type, tier, previous_tier;
    } steps[] = {{0.3F, INK_EVENT_ZONE_ENTER, 0, INK_NONE},
                 {0.5F, INK_EVENT_ZONE_TIER, 1, 0},
                 {0, INK_EVENT_ZONE_EXIT, INK_NONE, 1}};
    lobby *match = open_lobby(make_yard(), NULL);
    ink_world *worlds[] = {match->world, join(match, make_yard(), NULL, NULL)->world};
    ink_listener_desc desc;
    ink_listener_desc_init(&desc, sizeof desc);
    desc.layer = GARDEN;
    desc.owner = 7;
    for (size_t machine = 0; machine < COUNT(worlds); machine++) {
        ink_listener listener = 0;
        assert_ok(ink_listener_add(worlds[machine], &desc, &listener, NULL));
    }
    for (size_t step = 0; step < COUNT(steps); step++) {
        if (steps[step].added > 0) {
            water_at(match->world, ORIGIN, steps[step].added, 2);
        } else {
            assert_ok(ink_clear(match->world, NULL, NULL));
        }
        run_until_synced(match);
        for (size_t machine = 0; machine < COUNT(worlds); machine++) {
            assert_ok(ink_zones_poll(worlds[machine], NULL));
            const event_tally tally = tally_events(worlds[machine]);
            const ink_event *heard = &tally.last[steps[step].type];
            assert_int_equal(tally.counts[steps[step].type], 1);
            assert_true(heard->instigator == 7 && heard->layer == GARDEN);
            assert_int_equal(heard->tier, steps[step].tier);
            assert_int_equal(heard->previous_tier, steps[step].previous_tier);
            assert_paint(match->world, GARDEN, ORIGIN, UP, heard->intensity);
        }
    }
    close_lobby(match);
}

TEST(a_client_packs_the_same_six_marks_wherever_it_has_the_movable) {
    ink_world *worlds[] = {make_world(), make_world()};
    ink_surface cubes[2];
    ink_primitive_data_desc desc;
    ink_primitive_data_desc_init(&desc, sizeof desc);
    for (size_t machine = 0; machine < COUNT(worlds); machine++) {
        ink_surface_desc movable = movable_desc();
        movable.key = 5;
        cubes[machine] = add_cube(worlds[machine], &movable);
        assert_ok(ink_primitive_data_set(worlds[machine], &desc, NULL));
    }
    move_to(worlds[1], cubes[1], placement(V(1, 1, 1), UP, 70, V(3, 0, 0)));
    lobby *match = open_lobby(worlds[0], NULL);
    join(match, worlds[1], NULL, NULL);
    run_until_synced(match);
    for (int shot = 0; shot < 8; shot++) {
        paint(worlds[0], shot % 3, V(0.1 * shot - 0.35, 0.5, 0), UP, 0.04);
    }
    run_until_synced(match);
    float floats[2][INK_PRIMITIVE_FLOATS] = {{0}};
    for (size_t machine = 0; machine < COUNT(worlds); machine++) {
        assert_ok(ink_primitive_data_get(worlds[machine], cubes[machine], floats[machine], NULL));
    }
    assert_memory_equal(floats[0], floats[1], sizeof floats[0]);
    for (size_t mark = 0; mark < INK_MAX_MARKS; mark++) {
        assert_near(floats[1][5 * mark + 3], mark < 6 ? 0.04 : 0, 0.002);
    }
    close_lobby(match);
}

/* 12 m above the yard's floor and 20 m above a cellar's, which lies in a region of its own. */
static ink_surface add_lawn_and_cellar(ink_world *world) {
    static const float heights[] = {12, 12, 12, 12};
    ink_heightfield lawn;
    ink_heightfield_init(&lawn, sizeof lawn);
    lawn.samples = heights;
    lawn.columns = lawn.rows = 2;
    ink_surface_desc desc;
    ink_surface_desc_init(&desc, sizeof desc);
    desc.heightfield = &lawn;
    ink_surface surface = 0;
    assert_ok(ink_surface_add(world, &desc, &surface, NULL));
    add_floor(world, 2, 2, 8, 8, -8, NULL);
    return surface;
}

TEST(a_client_goes_on_following_a_region_that_both_machines_dig_a_heightfield_into) {
    lobby *match = open_lobby(make_yard(), NULL);
    const player *who = join(match, make_yard(), NULL, NULL);
    ink_world *worlds[] = {match->world, who->world};
    const ink_surface lawns[] = {add_lawn_and_cellar(worlds[0]), add_lawn_and_cellar(worlds[1])};
    paint(match->world, RED, V(5, -8, 5), UP, 1);
    run_until_synced(match);
    for (size_t index = 0; index < COUNT(worlds); index++) {
        assert_ok(ink_heightfield_set_samples(
            worlds[index], lawns[index], &(ink_heightfield_block){0, 0, 1, 1}, &(float){-6}, NULL));
    }
    run(match, 90);
    paint(match->world, BLUE, V(5, -8, 5), UP, 1);
    run(match, 4);
    assert_int_equal(status_of(who).regions_mismatched, 0);
    assert_int_equal(owner_at(who->world, V(5, -8, 5), UP), BLUE);
    close_lobby(match);
}

static ink_surface add_painted_cube(ink_world *world, uint64_t key) {
    ink_surface_desc desc = movable_desc();
    desc.key = key;
    const ink_surface cube = add_cube(world, &desc);
    move_to(world, cube, shifted_by(V(0, 3, 0)));
    paint(world, RED, V(0, 3.5, 0), UP, 0.2);
    return cube;
}

TEST(a_removed_movable_leaves_no_region_behind) {
    lobby *match = open_lobby(make_yard(), NULL);
    const player *who = join(match, make_yard(), NULL, NULL);
    run_until_synced(match);
    const uint32_t regions = status_of(who).regions;
    for (uint64_t cycle = 0; cycle < 20; cycle++) {
        const uint64_t key = 100 + cycle / 2; /* so each comes back once */
        const ink_surface cubes[] = {add_painted_cube(match->world, key),
                                     add_painted_cube(who->world, key)};
        run(match, 3);
        assert_int_not_equal(ink_world_hash(who->world), 0);
        assert_int_equal(ink_world_hash(who->world), ink_world_hash(match->world));
        assert_ok(ink_surface_remove(match->world, cubes[0], NULL));
        run(match, 2);
        assert_ok(ink_surface_unload(who->world, cubes[1], NULL));
        assert_int_equal(status_of(who).regions, regions);
    }
    const player *late = join(match, make_yard(), NULL, NULL);
    run_until_synced(match);
    assert_int_equal(status_of(late).regions, regions);
    assert_twins(match->world, who->world);
    close_lobby(match);
}

TEST(an_unloaded_movables_region_is_followed_until_it_is_empty) {
    lobby *match = open_lobby(make_yard(), NULL);
    const player *who = join(match, make_yard(), NULL, NULL);
    run_until_synced(match);
    const uint32_t regions = status_of(who).regions;
    assert_ok(ink_surface_unload(match->world, add_painted_cube(match->world, 7), NULL));
    run_until_synced(match);
    assert_int_equal(status_of(who).regions, regions + 1);
    assert_int_equal(ink_world_hash(who->world), ink_world_hash(match->world));
    assert_twins(match->world, who->world);
    assert_ok(ink_clear(match->world, NULL, NULL));
    run_until_synced(match);
    assert_int_equal(status_of(who).regions, regions);
    assert_ok(ink_surface_unload(match->world, add_painted_cube(match->world, 7), NULL));
    run_until_synced(match);
    assert_ok(ink_world_reset(match->world, NULL));
    run_until_synced(match);
    assert_int_equal(status_of(who).regions, regions);
    close_lobby(match);
}

static lobby *open_felled_woods(uint32_t count, const ink_server_desc *desc) {
    enum { ROW = 500 };
    const ink_tile_layer_desc forest = plain_forest();
    ink_world *world = make_woods(&forest, 1);
    ink_tile *tiles = calloc(count, sizeof *tiles);
    if (!tiles) {
        abort();
    }
    for (uint32_t index = 0; index < count; index++) {
        tiles[index] = (ink_tile){(int32_t)(index % ROW), (int32_t)(index / ROW)};
    }
    assert_ok(ink_tiles_harvest(world, 0, tiles, count, 9, NULL));
    free(tiles);
    lobby *match = open_lobby(world, desc);
    join(match, make_woods(&forest, 1), NULL, NULL);
    return match;
}

TEST(a_chunk_larger_than_the_queue_reaches_a_joiner_that_syncs) {
    ink_server_desc desc = plain_server();
    desc.max_queue_bytes = 1 << 14;
    lobby *match = open_felled_woods(1000, &desc);
    const player *who = match->players;
    ink_client_sync(who->client);
    run(match, 5);
    assert_true(status_of(who).synced);
    assert_int_equal(peer_status_of(match, who).overflows, 0);
    assert_int_equal(ink_world_hash(who->world), ink_world_hash(match->world));
    close_lobby(match);
}

TEST(many_harvests_go_in_several_chunks_while_they_change) {
    enum { IN_A_CHUNK = 1 << 18, MORE = 1000, CHANGED = 2000 };
    lobby *match = open_felled_woods(IN_A_CHUNK + MORE, NULL);
    const player *who = match->players;
    run(match, 1);
    assert_int_equal(ink_harvests_get(who->world, NULL, 0, 0), IN_A_CHUNK);
    static ink_harvested some[CHANGED];
    (void)ink_harvests_get(match->world, some, CHANGED, sizeof *some);
    for (int32_t index = 0; index < CHANGED; index++) {
        assert_ok(ink_restore(match->world, &some[index].id, 1, NULL));
        assert_ok(ink_tiles_harvest(match->world, 0, &(ink_tile){index, -1}, 1, 0, NULL));
    }
    run_until_synced(match);
    assert_int_equal(status_of(who).repairs + status_of(who).gaps, 0);
    assert_int_equal(ink_world_hash(who->world), ink_world_hash(match->world));
    close_lobby(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_edit_reaches_a_client_with_no_need_of_repair),
        cmocka_unit_test(a_late_join_costs_what_the_area_does_while_painting_goes_on),
        cmocka_unit_test(a_dropped_a_repeated_and_two_swapped_messages_are_repaired),
        cmocka_unit_test(a_client_has_what_is_near_it_nearest_first_and_the_whole_score),
        cmocka_unit_test(a_movable_of_another_usual_scale_or_rest_space_is_not_followed),
        cmocka_unit_test(a_client_catches_up_when_it_loads_more_of_the_level),
        cmocka_unit_test(a_client_that_stops_reading_has_a_bounded_queue_and_holds_up_no_other),
        cmocka_unit_test(another_level_or_configuration_is_refused_with_the_reason),
        cmocka_unit_test(a_local_layer_stays_on_its_machine_and_apart_from_the_others),
        cmocka_unit_test(edits_wait_for_the_most_urgent_layer_among_them),
        cmocka_unit_test(a_listener_on_a_client_hears_what_one_on_the_server_does),
        cmocka_unit_test(a_client_packs_the_same_six_marks_wherever_it_has_the_movable),
        cmocka_unit_test(
            a_client_goes_on_following_a_region_that_both_machines_dig_a_heightfield_into),
        cmocka_unit_test(a_removed_movable_leaves_no_region_behind),
        cmocka_unit_test(an_unloaded_movables_region_is_followed_until_it_is_empty),
        cmocka_unit_test(a_chunk_larger_than_the_queue_reaches_a_joiner_that_syncs),
        cmocka_unit_test(many_harvests_go_in_several_chunks_while_they_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
