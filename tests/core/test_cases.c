/* Faults that users have met in other paint tools, each over a range of sizes and angles. */
#include "fixture.h"

static const double ANGLES[] = {0, 37, 45, 90, 135, 200, 315};
/* Places that fall differently on the voxel grid. */
static const double SHIFTS[] = {0, 0.03, 0.0625, 0.11, 0.625, -0.375};

/* Its front, at z = shift before it is turned, looks along +Z. */
static ink_world *make_walled_world(double thickness, double shift, double angle) {
    ink_world *world = make_world();
    add_floor(world, -9, -9, 9, 9, 0, NULL);
    if (thickness > 0) {
        add_box(world, V(-4, 0, shift - thickness), V(4, 4, shift), angle);
    } else {
        add_quad(world, turned(V(-4, 0, shift), angle), turned(V(4, 0, shift), angle),
                 turned(V(4, 4, shift), angle), turned(V(-4, 4, shift), angle), NULL,
                 INK_SURFACE_TWO_SIDED);
    }
    return world;
}

static void for_each_wall(void (*check)(ink_world *, double thickness, double shift,
                                        double angle)) {
    for (int thick = 0; thick < 2; thick++) {
        for (size_t shift = 0; shift < COUNT(SHIFTS); shift++) {
            for (size_t angle = 0; angle < COUNT(ANGLES); angle++) {
                ink_world *world = make_walled_world(0.02 * thick, SHIFTS[shift], ANGLES[angle]);
                check(world, 0.02 * thick, SHIFTS[shift], ANGLES[angle]);
                ink_world_destroy(world);
            }
        }
    }
}

static void check_two_sides(ink_world *world, double thickness, double shift, double angle) {
    const ink_vec3 front = turned(V(0.3, 2, shift), angle);
    const ink_vec3 back = turned(V(0.3, 2, shift - thickness), angle);
    const ink_vec3 forward = turned(V(0, 0, 1), angle);
    const ink_vec3 backward = V(-forward.x, 0, -forward.z);
    paint(world, RED, front, forward, 0.5);
    assert_paint(world, RED, front, forward, 1);
    assert_paint(world, RED, back, backward, 0);
    paint(world, BLUE, back, backward, 0.5);
    assert_paint(world, BLUE, back, backward, 1);
    assert_paint(world, RED, front, forward, 1);
    assert_paint(world, BLUE, front, forward, 0);
}

TEST(two_teams_own_the_two_sides_of_a_thin_wall) {
    for_each_wall(check_two_sides);
}

static void check_floor_by_wall(ink_world *world, double thickness, double shift, double angle) {
    const ink_vec3 forward = turned(V(0, 0, 1), angle);
    const ink_vec3 backward = V(-forward.x, 0, -forward.z);
    paint(world, RED, turned(V(0, 0, shift + 0.2), angle), UP, 1);
    assert_paint(world, RED, turned(V(0, 0.3, shift), angle), forward, 1);
    for (int step = -8; step <= 8; step++) {
        const double x = 0.1 * step;
        assert_int_equal(owner_at(world, turned(V(x, 0.1, shift), angle), forward), RED);
        for (int away = 0; away < 8; away++) {
            const double behind = shift - thickness;
            assert_int_equal(
                owner_at(world, turned(V(x, 0.1 * away + 0.01, behind), angle), backward),
                INK_NONE);
            assert_int_equal(
                owner_at(world, turned(V(x, 0, behind - 0.125 - 0.1 * away), angle), UP), INK_NONE);
        }
    }
}

TEST(paint_on_a_floor_climbs_a_wall_and_stays_out_of_the_next_room) {
    for_each_wall(check_floor_by_wall);
}

static void check_burst_by_wall(ink_world *world, double thickness, double shift, double angle) {
    const ink_vec3 forward = turned(V(0, 0, 1), angle);
    for (int height = 0; height < 2; height++) {
        ink_hit hit = hit_at(height, turned(V(0, 0.5 * height, shift + 0.4), angle), ORIGIN, 1.5);
        hit.kind = INK_HIT_BURST;
        fire(world, hit);
        assert_paint(world, height, turned(V(0, 0.5, shift), angle), forward, 1);
        assert_paint(world, height, turned(V(0, 0, shift + 0.5), angle), UP, 1);
        assert_int_equal(owner_at(world, turned(V(0, 0.5, shift - thickness), angle),
                                  V(-forward.x, 0, -forward.z)),
                         INK_NONE);
        assert_int_equal(owner_at(world, turned(V(0, 0, shift - 0.3), angle), UP), INK_NONE);
    }
}

TEST(a_burst_on_the_floor_or_above_it_stays_in_its_room) {
    for_each_wall(check_burst_by_wall);
}

/* Fires from where a collider might have it, by a wall 15 cm thick whose front is at z = 0. */
static void check_sunken_hit(ink_hit hit, bool skirted, double angle) {
    const double thickness = 0.15;
    const ink_vec3 forward = turned(V(0, 0, 1), angle);
    ink_world *world = make_world();
    add_floor(world, -9, -9, 9, 9, 0, NULL);
    add_box(world, V(-4, -0.5, -thickness), V(4, 4, 0), angle);
    if (skirted) {
        add_box(world, V(-4, 0, 0), V(4, 0.1, 0.03), angle);
    }
    hit.position = turned(hit.position, angle);
    hit.end = turned(hit.end, angle);
    hit.normal = turned(hit.normal, angle);
    fire(world, hit);
    for (int step = 0; step <= 3 * (hit.kind == INK_HIT_STROKE); step++) {
        assert_int_equal(owner_at(world, turned(V(step, 0, 0.5), angle), UP), RED);
        assert_int_equal(owner_at(world, turned(V(step, 0.5, 0), angle), forward), RED);
        assert_int_equal(owner_at(world, turned(V(step, 0, -0.4), angle), UP), INK_NONE);
        assert_int_equal(
            owner_at(world, turned(V(step, 0.5, -thickness), angle), V(-forward.x, 0, -forward.z)),
            INK_NONE);
    }
    ink_world_destroy(world);
}

TEST(a_hit_a_little_inside_a_second_solid_paints_its_room_and_no_other) {
    const double offsets[] = {0.025, 0.005, 0, -0.001, -0.04};
    const int32_t kinds[] = {INK_HIT_SURFACE, INK_HIT_STROKE};
    for (size_t index = 0; index < 2 * COUNT(offsets); index++) {
        const double offset = offsets[index / 2];
        for (size_t angle = 0; angle < 3; angle++) {
            for (size_t kind = 0; kind < COUNT(kinds); kind++) {
                ink_hit on_floor = hit_at(RED, V(0, 0, offset), UP, 1);
                ink_hit on_wall = hit_at(RED, V(0, offset, 0), V(0, 0, 1), 1);
                on_floor.kind = on_wall.kind = kinds[kind];
                on_floor.end = V(3, 0, offset);
                on_wall.end = V(3, offset, 0);
                check_sunken_hit(on_floor, index % 2, ANGLES[angle]);
                /* From under both floor and skirting, no straight way out is short enough. */
                check_sunken_hit(on_wall, index % 2 && offset >= 0, ANGLES[angle]);
            }
        }
    }
}

TEST(a_hit_or_a_burst_under_a_pebble_paints_the_floor_round_it) {
    for (int burst = 0; burst < 2; burst++) {
        ink_world *world = make_world();
        add_floor(world, -9, -9, 9, 9, 0, NULL);
        add_box(world, V(-0.06, -0.02, -0.06), V(0.06, 0.05, 0.06), 0);
        ink_hit hit = hit_at(RED, ORIGIN, UP, 1.5);
        hit.kind = burst ? INK_HIT_BURST : INK_HIT_SURFACE;
        assert_near(fire(world, hit).gained[RED], PI * 1.5 * 1.5, 0.15);
        ink_world_destroy(world);
    }
}

TEST(a_hit_just_behind_a_one_sided_sheet_still_paints_its_own_side) {
    ink_world *world = make_world();
    add_floor(world, -9, -9, 9, 9, 0, NULL);
    add_quad(world, V(-4, 0, 0), V(4, 0, 0), V(4, 4, 0), V(-4, 4, 0), NULL, 0);
    paint(world, RED, V(0, 0, -0.05), UP, 1);
    assert_paint(world, RED, V(0, 0, -0.6), UP, 1);
    ink_world_destroy(world);
}

static void check_hit_by_poster(ink_world *world, double thickness, double shift, double angle) {
    const double z = shift - thickness - 0.01;
    add_quad(world, turned(V(1, 0, z), angle), turned(V(-1, 0, z), angle),
             turned(V(-1, 1, z), angle), turned(V(1, 1, z), angle), NULL, 0);
    paint(world, RED, turned(V(0, 0, shift + 0.01), angle), UP, 1);
    assert_int_equal(owner_at(world, turned(V(0, 0, shift + 0.5), angle), UP), RED);
    assert_int_equal(owner_at(world, turned(V(0, 0, shift - 0.5), angle), UP), INK_NONE);
}

TEST(a_hit_beside_a_thin_wall_does_not_come_out_of_a_poster_on_its_far_side) {
    for_each_wall(check_hit_by_poster);
}

TEST(a_hit_that_opts_out_of_fitting_goes_through_the_wall) {
    ink_world *world = make_walled_world(0.02, 0, 0);
    ink_hit hit = hit_at(RED, V(0, 0, 0.2), UP, 1);
    hit.flags = INK_HIT_NO_FIT;
    fire(world, hit);
    assert_paint(world, RED, V(0, 0, -0.4), UP, 1);
    ink_world_destroy(world);
}

TEST(paint_on_one_floor_leaves_the_floor_above_bare) {
    for (int slab = 0; slab < 2; slab++) {
        for (size_t shift = 0; shift < COUNT(SHIFTS); shift++) {
            const double y = SHIFTS[shift];
            ink_world *world = make_world();
            add_floor(world, -5, -5, 5, 5, y, NULL);
            if (slab) {
                add_box(world, V(-5, y + 0.55, -5), V(5, y + 0.6, 5), 0);
            } else {
                add_floor(world, -5, -5, 5, 5, y + 0.6, NULL);
            }
            paint(world, RED, V(0, y, 0), UP, 1);
            assert_paint(world, RED, V(0.7, y, 0), UP, 1);
            assert_paint(world, RED, V(0, y + 0.6, 0), UP, 0);
            paint(world, BLUE, V(0, y + 0.6, 0), UP, 1);
            assert_paint(world, BLUE, V(0, y + 0.6, 0), UP, 1);
            assert_paint(world, RED, V(0, y, 0), UP, 1);
            ink_world_destroy(world);
        }
    }
}

TEST(a_join_between_two_quads_does_not_show) {
    ink_world *whole = make_world();
    ink_world *joined = make_world();
    add_floor(whole, -2, -2, 2, 2, 0, NULL);
    add_floor(joined, -2, -2, 0.03, 2, 0, NULL);
    add_floor(joined, 0.03, -2, 2, 2, 0, NULL);
    paint(whole, RED, V(0.03, 0, 0), UP, 0.5);
    paint(joined, RED, V(0.03, 0, 0), UP, 0.5);
    for (int step = -40; step <= 40; step++) {
        const ink_vec3 point = V(0.02 * step, 0, 0.1);
        assert_near(paint_at(joined, RED, point, UP), paint_at(whole, RED, point, UP), 0);
    }
    assert_paint(joined, RED, V(0.03, 0, 0), UP, 1);
    assert_int_equal(ink_world_hash(whole), ink_world_hash(joined));
    ink_world_destroy(whole);
    ink_world_destroy(joined);
}

static void check_corner(ink_world *world, double thickness, double shift, double angle) {
    (void)thickness;
    paint(world, RED, turned(V(0, 0, shift + 0.1), angle), UP, 0.5);
    for (int step = 0; step <= 10; step++) {
        const double gap = 0.02 * step;
        assert_int_equal(owner_at(world, turned(V(0, 0, shift + gap), angle), UP), RED);
        assert_true(
            paint_at(world, RED, turned(V(0, gap, shift), angle), turned(V(0, 0, 1), angle)) > 0.9);
    }
}

TEST(paint_fills_the_corner_between_floor_and_wall) {
    for_each_wall(check_corner);
}

TEST(paint_on_stairs_reaches_treads_and_risers) {
    const double rise = 0.18;
    const double run = 0.28;
    for (size_t angle = 0; angle < COUNT(ANGLES); angle++) {
        ink_world *world = make_world();
        for (int stair = 0; stair < 11; stair++) {
            add_box(world, V(-2, 0, stair * run), V(2, (stair + 1) * rise, (stair + 1) * run),
                    ANGLES[angle]);
        }
        paint(world, RED, turned(V(0, 6 * rise, 5.5 * run), ANGLES[angle]), UP, 1);
        for (int stair = 3; stair <= 7; stair++) {
            const ink_vec3 tread =
                turned(V(0.1, (stair + 1) * rise, (stair + 0.5) * run), ANGLES[angle]);
            const ink_vec3 riser = turned(V(0.1, (stair + 0.5) * rise, stair * run), ANGLES[angle]);
            assert_paint(world, RED, tread, UP, 1);
            if (stair > 5) {
                assert_int_equal(owner_at(world, riser, turned(V(0, 0, -1), ANGLES[angle])), RED);
            }
        }
        ink_world_destroy(world);
    }
}

TEST(a_mark_outlasts_a_hundred_thousand_hits_nearby_and_memory_levels_off) {
    ink_world *world = make_world();
    add_floor(world, -5, -5, 5, 5, 0, NULL);
    paint(world, RED, ORIGIN, UP, 0.5);
    const double marked = coverage_of(world, NULL).owned[RED];
    dice random = {5};
    uint64_t bytes = 0;
    for (int shot = 0; shot < 100000; shot++) {
        const double distance = roll(&random, 1.5, 3);
        const ink_hit hit =
            hit_at(BLUE + shot % 2, turned(V(distance, 0, 0), roll(&random, 0, 360)), UP, 0.5);
        assert_ok(ink_paint(world, &hit, NULL, 0, NULL));
        bytes = shot == 20000 ? stats_of(world).bytes : bytes;
    }
    assert_paint(world, RED, ORIGIN, UP, 1);
    assert_near(coverage_of(world, NULL).owned[RED], marked, 0);
    assert_near((double)stats_of(world).bytes, (double)bytes, 0.01 * (double)bytes);
    ink_world_destroy(world);
}

TEST(the_newest_hit_wins_however_many_came_before) {
    ink_world *world = make_world();
    add_floor(world, -5, -5, 5, 5, 0, NULL);
    for (int shot = 0; shot < 33; shot++) {
        paint(world, RED, ORIGIN, UP, 0.5);
    }
    paint(world, BLUE, ORIGIN, UP, 0.5);
    assert_paint(world, BLUE, ORIGIN, UP, 1);
    assert_paint(world, RED, ORIGIN, UP, 0);
    assert_near(coverage_of(world, NULL).owned[RED], 0, 0.01);
    ink_world_destroy(world);
}

TEST(a_new_colour_leaves_the_hash_alone) {
    ink_world *world = make_world();
    add_floor(world, -5, -5, 5, 5, 0, NULL);
    paint(world, RED, ORIGIN, UP, 1);
    const uint64_t hash = ink_world_hash(world);
    ink_look look;
    ink_look_init(&look, sizeof look);
    look.color = (ink_color){0.1F, 0.2F, 0.3F};
    assert_ok(ink_layer_set_look(world, RED, &look, NULL));
    ink_look_init(&look, sizeof look);
    assert_ok(ink_layer_get_look(world, RED, &look, NULL));
    assert_near(look.color.g, 0.2F, 0);
    assert_int_equal(ink_world_hash(world), hash);
    ink_world_destroy(world);
}

TEST(a_disc_scores_its_area_once_at_any_tilt_and_place) {
    static const double tilts[] = {0, 20, 45, 70, 90, 135, 180};
    dice random = {3};
    for (size_t round = 0; round < 10 * COUNT(tilts); round++) {
        const double c = cos(tilts[round % COUNT(tilts)] * PI / 180);
        const double s = sin(tilts[round % COUNT(tilts)] * PI / 180);
        const double yaw = round < 2 * COUNT(tilts) ? 0 : roll(&random, 0, 360);
        const double spread = round < COUNT(tilts) ? 0 : 1;
        const double along = roll(&random, -spread, spread);
        ink_world *world = make_world();
        add_quad(world, turned(V(-5 * c, -5 * s, -5), yaw), turned(V(-5 * c, -5 * s, 5), yaw),
                 turned(V(5 * c, 5 * s, 5), yaw), turned(V(5 * c, 5 * s, -5), yaw), NULL, 0);
        const ink_vec3 point = turned(V(along * c, along * s, roll(&random, -spread, spread)), yaw);
        for (int again = 0; again < 2; again++) {
            paint(world, RED, point, turned(V(-s, c, 0), yaw), 1);
            assert_near(coverage_of(world, NULL).owned[RED], PI, 0.1);
            assert_near(coverage_of(world, NULL).area, 100, 1e-3);
        }
        ink_world_destroy(world);
    }
}

TEST(hits_in_the_four_quadrants_are_mirror_images) {
    ink_world *world = make_world();
    add_floor(world, -5, -5, 5, 5, 0, NULL);
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        paint(world, RED, V(quadrant & 1 ? -0.5 : 0.5, 0, quadrant & 2 ? -0.5 : 0.5), UP, 0.4);
    }
    assert_paint(world, RED, V(0.5, 0, 0.5), UP, 1);
    dice random = {4};
    for (int round = 0; round < 500; round++) {
        const double x = roll(&random, 0, 1.2);
        const double z = roll(&random, 0, 1.2);
        const double value = paint_at(world, RED, V(x, 0, z), UP);
        assert_near(paint_at(world, RED, V(-x, 0, z), UP), value, 1e-6);
        assert_near(paint_at(world, RED, V(x, 0, -z), UP), value, 1e-6);
        assert_near(paint_at(world, RED, V(-x, 0, -z), UP), value, 1e-6);
    }
    ink_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_teams_own_the_two_sides_of_a_thin_wall),
        cmocka_unit_test(paint_on_a_floor_climbs_a_wall_and_stays_out_of_the_next_room),
        cmocka_unit_test(a_burst_on_the_floor_or_above_it_stays_in_its_room),
        cmocka_unit_test(a_hit_a_little_inside_a_second_solid_paints_its_room_and_no_other),
        cmocka_unit_test(a_hit_or_a_burst_under_a_pebble_paints_the_floor_round_it),
        cmocka_unit_test(a_hit_just_behind_a_one_sided_sheet_still_paints_its_own_side),
        cmocka_unit_test(a_hit_beside_a_thin_wall_does_not_come_out_of_a_poster_on_its_far_side),
        cmocka_unit_test(a_hit_that_opts_out_of_fitting_goes_through_the_wall),
        cmocka_unit_test(paint_on_one_floor_leaves_the_floor_above_bare),
        cmocka_unit_test(a_join_between_two_quads_does_not_show),
        cmocka_unit_test(paint_fills_the_corner_between_floor_and_wall),
        cmocka_unit_test(paint_on_stairs_reaches_treads_and_risers),
        cmocka_unit_test(a_mark_outlasts_a_hundred_thousand_hits_nearby_and_memory_levels_off),
        cmocka_unit_test(the_newest_hit_wins_however_many_came_before),
        cmocka_unit_test(a_new_colour_leaves_the_hash_alone),
        cmocka_unit_test(a_disc_scores_its_area_once_at_any_tilt_and_place),
        cmocka_unit_test(hits_in_the_four_quadrants_are_mirror_images),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
