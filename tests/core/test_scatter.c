/* What grows from paint. */
#include "nursery.h"

enum { GARDEN = MOSS };

static ink_world *make_garden(double half_side) {
    ink_world *world = make_world();
    add_garden(world);
    add_floor(world, -half_side, -half_side, half_side, half_side, 0, NULL);
    return world;
}

TEST(nothing_floats_beside_a_small_platform) {
    ink_world *world = make_garden(0.5);
    water_at(world, ORIGIN, 1, 2);
    const instance_list grown = instances_of(world);
    assert_in_range(grown.count, 16, 32);
    for (size_t index = 0; index < grown.count; index++) {
        assert_near(grown.items[index].position.x, 0, 0.5);
        assert_near(grown.items[index].position.y, 0, 1e-3);
        assert_near(grown.items[index].position.z, 0, 0.5);
    }
    free(grown.items);
    ink_world_destroy(world);
}

TEST(more_paint_only_adds_instances) {
    static const float doses[] = {0.3F, 0.3F, 0.4F};
    ink_world *world = make_garden(5);
    instance_list before = instances_of(world);
    for (size_t dose = 0; dose < COUNT(doses); dose++) {
        water_at(world, ORIGIN, doses[dose], 3);
        const instance_list after = instances_of(world);
        assert_true(after.count > before.count + 50);
        for (size_t index = 0; index < before.count; index++) {
            const ink_instance *kept = find_instance(after, before.items[index].id);
            assert_non_null(kept);
            assert_memory_equal(kept, &before.items[index], offsetof(ink_instance, tier));
        }
        free(before.items);
        before = after;
    }
    free(before.items);
    ink_world_destroy(world);
}

TEST(density_weights_and_scales_are_as_configured_and_follow_the_strength) {
    ink_world *world = make_garden(10);
    assert_ok(ink_fill(world, NULL, GARDEN, INK_NONE, NULL));
    assert_near((double)count_grown(world, "grass"), 8000, 80);
    assert_near((double)count_grown(world, "flower"), 1200, 80);
    assert_near((double)count_grown(world, "mushroom"), 400, 60);
    const instance_list grown = instances_of(world);
    for (size_t index = 0; index < grown.count; index++) {
        assert_near(grown.items[index].scale, 1, grown.items[index].tier == 0 ? 0.2001 : 0);
    }
    free(grown.items);
    assert_ok(ink_fade(world, NULL, GARDEN, 0.5F, NULL));
    assert_near((double)count_grown(world, "grass"), 4000, 80);
    assert_int_equal(count_grown(world, "flower"), 0);
    ink_world_destroy(world);
}

TEST(density_holds_on_slopes_walls_and_ceilings) {
    ink_world *world = make_world();
    add_garden(world);
    add_box(world, V(-4, 0, -3), V(4, 5, 3), 40);
    add_quad(world, V(10, 0, 0), V(18, 8, 0), V(26, 8, -8), V(18, 0, -8), NULL, 0);
    assert_ok(ink_fill(world, NULL, GARDEN, CRYSTALS, NULL));
    const double expected = 10 * coverage_of(world, NULL).area;
    assert_near((double)count_grown(world, "crystal"), expected, 0.02 * expected);
    const instance_list grown = instances_of(world);
    for (const ink_instance *next = grown.items; next < grown.items + grown.count; next++) {
        ink_contact contact;
        const ink_vec3 normal = V(next->normal[0], next->normal[1], next->normal[2]);
        assert_ok(
            ink_nearest(world, &next->position, &normal, 1e-4, &contact, sizeof contact, NULL));
        assert_int_equal(contact.surface, next->surface);
    }
    free(grown.items);
    ink_world_destroy(world);
}

TEST(a_tier_is_left_only_below_its_exit_margin) {
    ink_world *world = make_garden(2);
    water_at(world, ORIGIN, 0.68F, 8);
    assert_int_equal(sample_at(world, ORIGIN, UP).tier[GARDEN], 0);
    water_at(world, ORIGIN, 0.04F, 8);
    assert_int_equal(sample_at(world, ORIGIN, UP).tier[GARDEN], 1);
    assert_ok(ink_fade(world, NULL, GARDEN, 0.04F, NULL));
    assert_int_equal(sample_at(world, ORIGIN, UP).tier[GARDEN], 1);
    assert_true(count_grown(world, "flower") > 10);
    assert_ok(ink_fade(world, NULL, GARDEN, 0.05F, NULL));
    assert_int_equal(sample_at(world, ORIGIN, UP).tier[GARDEN], 0);
    assert_int_equal(count_grown(world, "flower"), 0);
    assert_int_equal(sample_at(world, ORIGIN, UP).tier[RED], INK_NONE);
    ink_world_destroy(world);
}

TEST(growth_follows_the_outline_of_the_paint_and_recedes_under_a_rival) {
    ink_world *world = make_garden(5);
    water_at(world, ORIGIN, 1, 3);
    settle(world);
    paint(world, RED, ORIGIN, UP, 1);
    const instance_list grown = instances_of(world);
    assert_true(grown.count > 200);
    for (size_t index = 0; index < grown.count; index++) {
        assert_near(hypot(grown.items[index].position.x, grown.items[index].position.z), 1.9, 1.1);
    }
    free(grown.items);
    ink_world_destroy(world);
}

TEST(instances_do_not_depend_on_tessellation) {
    enum { SIDE = 16 };
    static ink_vec3 corners[6 * SIDE * SIDE];
    for (int index = 0; index < 6 * SIDE * SIDE; index++) {
        static const int steps[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {1, 0}, {0, 1}};
        const int row = index / 6 / SIDE;
        corners[index] = V(-2 + 0.25 * (index / 6 % SIDE + steps[index % 6][0]), 0,
                           -2 + 0.25 * (row + steps[index % 6][1]));
    }
    ink_world *worlds[2] = {make_garden(2), make_world()};
    add_garden(worlds[1]);
    assert_ok(add_triangles(worlds[1], corners, 2 * SIDE * SIDE, NULL, 0, NULL));
    double sums[2] = {0, 0};
    for (int fine = 0; fine < 2; fine++) {
        water_at(worlds[fine], ORIGIN, 1, 3);
        const instance_list grown = instances_of(worlds[fine]);
        assert_true(grown.count > 200);
        for (size_t index = 0; index < grown.count; index++) {
            sums[fine] += 100 + grown.items[index].position.x + 3 * grown.items[index].position.z;
        }
        free(grown.items);
        ink_world_destroy(worlds[fine]);
    }
    assert_near(sums[0], sums[1], 1e-9);
}

TEST(an_update_keeps_to_its_budget_and_says_when_it_has_caught_up) {
    ink_world *world = make_garden(5);
    ink_settings settings;
    ink_settings_init(&settings, sizeof settings);
    settings.force_clustered = 1; /* a change of backend would add work on the way */
    assert_ok(ink_settings_set(world, &settings, NULL));
    assert_ok(ink_fill(world, NULL, GARDEN, INK_NONE, NULL));
    assert_true(stats_of(world).pending_work > 200);
    for (int32_t caught_up = 0; !caught_up;) {
        const uint64_t pending = stats_of(world).pending_work;
        assert_ok(ink_world_update(world, 7, &caught_up, NULL));
        assert_int_equal(stats_of(world).pending_work, pending > 7 ? pending - 7 : 0);
        assert_int_equal(caught_up, pending <= 7);
    }
    ink_world_destroy(world);
}

static void count_warnings(void *user, int32_t level, const char *message) {
    *(int *)user += level == INK_LOG_WARNING && strstr(message, "max_events");
}

TEST(events_that_nobody_polls_give_way_to_one_overflow) {
    int warnings = 0;
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.max_events = 10;
    desc.log = count_warnings;
    desc.log_user = &warnings;
    ink_world *world = make_world_from(&desc);
    for (int shot = 0; shot < 100; shot++) {
        paint(world, RED, ORIGIN, UP, 1);
    }
    ink_event events[20];
    assert_in_range(ink_events_poll(world, events, 20, sizeof events[0]), 2, 11);
    assert_int_equal(events[0].type, INK_EVENT_OVERFLOW);
    assert_int_equal(warnings, 1);
    ink_world_destroy(world);
}

/* Empties the queue. It must hold an overflow just if that is expected. */
static int count_splats(ink_world *world, bool overflowed) {
    int count = 0;
    int overflows = 0;
    for (ink_event event; ink_events_poll(world, &event, 1, sizeof event);) {
        count += event.type == INK_EVENT_SPLAT;
        overflows += event.type == INK_EVENT_OVERFLOW;
    }
    assert_int_equal(overflows, overflowed);
    return count;
}

static void shoot(ink_world *world, int shots, int updates) {
    for (int shot = 0; shot < shots; shot++) {
        paint(world, RED, ORIGIN, UP, 1);
    }
    for (int update = 0; update < updates; update++) {
        assert_ok(ink_world_update(world, 0, NULL, NULL));
    }
}

TEST(a_host_that_polls_between_updates_loses_none_until_it_stops) {
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.max_events = 10;
    ink_world *world = make_world_from(&desc);
    settle(world);
    for (int frame = 0; frame < 3; frame++) {
        shoot(world, 100, 1);
        shoot(world, frame, 0);
        assert_int_equal(count_splats(world, false), 100 + frame);
    }
    shoot(world, 100, 2);
    assert_int_equal(count_splats(world, true), 0);
    shoot(world, 64 * 10 + 100, 0);
    assert_in_range(count_splats(world, true), 1, 11);
    ink_event event;
    for (int frame = 0; frame < 100; frame++) {
        shoot(world, 5, 1);
        assert_int_equal(ink_events_poll(world, &event, 1, sizeof event), 1);
    }
    assert_in_range(count_splats(world, false), 0, 11);
    ink_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_floats_beside_a_small_platform),
        cmocka_unit_test(more_paint_only_adds_instances),
        cmocka_unit_test(density_weights_and_scales_are_as_configured_and_follow_the_strength),
        cmocka_unit_test(density_holds_on_slopes_walls_and_ceilings),
        cmocka_unit_test(a_tier_is_left_only_below_its_exit_margin),
        cmocka_unit_test(growth_follows_the_outline_of_the_paint_and_recedes_under_a_rival),
        cmocka_unit_test(instances_do_not_depend_on_tessellation),
        cmocka_unit_test(an_update_keeps_to_its_budget_and_says_when_it_has_caught_up),
        cmocka_unit_test(events_that_nobody_polls_give_way_to_one_overflow),
        cmocka_unit_test(a_host_that_polls_between_updates_loses_none_until_it_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
