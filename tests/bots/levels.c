/* Bots spawn, walk and land their shots in every kind of level. */
#include "stage.h"
#include "suites.h"

static const ink_vec3 ORIGIN = {0, 0, 0};

static void paints_a_lone_floor_near_and_far_from_the_origin(void **state) {
    (void)state;
    const ink_vec3 corners[] = {ORIGIN, {1e6, -3e5, -1e6}};
    for (int index = 0; index < 2; index++) {
        stage level = stage_open(4);
        stage_floor(&level, corners[index], 10, 10);
        stage_start(&level, 1);
        assert_true(stage_paint(&level, 1000) > 0.9);
        stage_close(&level);
    }
}

static void paints_all_round_a_lone_box_of_any_size(void **state) {
    (void)state;
    const ink_vec3 sizes[] = {{4, 4, 4}, {0.5, 0.5, 0.5}, {10, 3, 0.02}};
    for (int index = 0; index < 3; index++) {
        stage level = stage_open(4);
        stage_solid(&level, ORIGIN, sizes[index]);
        stage_start(&level, 1);
        assert_true(stage_paint(&level, 1500) > 0.7);
        stage_close(&level);
    }
}

static void hovers_before_a_wall_or_under_a_ceiling_with_no_floor(void **state) {
    (void)state;
    const ink_vec3 second_edges[] = {{0, 6, 0}, {0, 0, 6}};
    for (int index = 0; index < 2; index++) {
        stage level = stage_open(4);
        stage_quad(&level, ORIGIN, (ink_vec3){10, 0, 0}, second_edges[index]);
        stage_start(&level, 1);
        assert_false(bot_match_pose(level.match, 0).grounded);
        assert_true(stage_paint(&level, 1000) > 0.9);
        stage_close(&level);
    }
}

static void finds_small_floors_that_lie_far_apart(void **state) {
    (void)state;
    stage level = stage_open(4);
    stage_floor(&level, ORIGIN, 6, 6);
    stage_floor(&level, (ink_vec3){5e4, 0, 5e4}, 6, 6);
    stage_start(&level, 1);
    assert_true(stage_paint(&level, 1000) > 0.9);
    stage_close(&level);
}

static void walks_ten_kilometres_of_hills(void **state) {
    (void)state;
    enum { SIDE = 101 };
    static float heights[SIDE * SIDE];
    for (int index = 0; index < SIDE * SIDE; index++) {
        heights[index] = (float)(index * 7 % 11);
    }
    ink_heightfield field;
    ink_heightfield_init(&field, sizeof field);
    field.samples = heights;
    field.columns = SIDE;
    field.rows = SIDE;
    field.spacing = 100;
    field.height_scale = 4;
    ink_surface_desc desc;
    ink_surface_desc_init(&desc, sizeof desc);
    desc.heightfield = &field;
    stage level = stage_open(4);
    stage_add(&level, &desc);
    stage_start(&level, 1);
    assert_true(stage_paint(&level, 320) * 1e8 > 100); /* square metres */
    for (int bot = 0; bot < BOT_COUNT; bot++) {
        assert_true(bot_match_pose(level.match, bot).grounded);
    }
    stage_close(&level);
}

/* Three sealed storeys, with a roof on top and a tall cupboard in each. */
static stage open_tower(void) {
    stage level = stage_open(4);
    for (int storey = 0; storey < 3; storey++) {
        stage_room(&level, (ink_vec3){0, 3 * storey, 0}, (ink_vec3){12, 3 * storey + 2.8, 12});
        stage_solid(&level, (ink_vec3){4, 3 * storey, 4}, (ink_vec3){8, 3 * storey + 2.4, 8});
    }
    stage_floor(&level, (ink_vec3){0, 9, 0}, 12, 12);
    return level;
}

static bool is_in_cupboard(ink_vec3 point) {
    return point.y < 9 && fabs(point.x - 6) < 2 && fabs(point.z - 6) < 2;
}

static void visits_every_storey_and_keeps_out_of_solids_and_mostly_off_the_roof(void **state) {
    (void)state;
    enum { SHOTS = 12000 };
    stage level = open_tower();
    stage_start(&level, 1);
    int from_storey[4] = {0};
    for (int count = 0; count < SHOTS; count++) {
        const ink_vec3 muzzle = stage_shot(&level).muzzle;
        assert_false(is_in_cupboard(muzzle));
        assert_true(fabs(muzzle.x - 6) <= 6 && fabs(muzzle.z - 6) <= 6);
        from_storey[(int)(muzzle.y / 3)]++;
    }
    for (int storey = 0; storey < 3; storey++) {
        assert_true(from_storey[storey] > SHOTS / 6);
    }
    assert_true(from_storey[3] < SHOTS / 20);
    stage_close(&level);
}

static void spawns_the_player_indoors_with_room_to_move(void **state) {
    (void)state;
    stage level = open_tower();
    for (uint64_t seed = 0; seed < 3; seed++) {
        bot_pose pose;
        assert_int_equal(bot_find_spawn(level.world, &level.bounds, seed, &pose, NULL), INK_OK);
        assert_true(pose.grounded && pose.feet.y < 7);
        assert_true(fabs(remainder(pose.feet.y, 3)) < 0.01);
        assert_true(fmax(fabs(pose.feet.x - 6), fabs(pose.feet.z - 6)) < 5);
        assert_false(is_in_cupboard(pose.feet));
        assert_true(fabs(vec3_length(pose.heading) - 1) < 1e-9 && pose.heading.y == 0);
    }
    stage_close(&level);
}

static void spawns_the_player_on_the_floor_and_not_on_a_bed(void **state) {
    (void)state;
    stage level = stage_open(4);
    stage_room(&level, ORIGIN, (ink_vec3){6, 2.8, 6});
    stage_solid(&level, (ink_vec3){2, 0, 2}, (ink_vec3){4, 0.6, 4});
    for (uint64_t seed = 0; seed < 4; seed++) {
        bot_pose pose;
        assert_int_equal(bot_find_spawn(level.world, &level.bounds, seed, &pose, NULL), INK_OK);
        assert_true(fabs(pose.feet.y) < 0.01);
    }
    stage_close(&level);
}

static void climbs_a_flight_of_stairs_on_foot(void **state) {
    (void)state;
    enum { STEPS = 12 };
    const double rise = 0.18;
    const double run = 0.26;
    stage level = stage_open(4);
    stage_room(&level, ORIGIN, (ink_vec3){12, 6, 4});
    for (int step = 0; step < STEPS; step++) {
        stage_solid(&level, (ink_vec3){4 + run * step, rise * step, 0},
                    (ink_vec3){12, rise * (step + 1), 4});
    }
    stage_start(&level, 1);
    ink_vec3 last[BOT_COUNT] = {0};
    bool from_below[BOT_COUNT] = {false};
    int climbs = 0;
    for (int count = 0; count < 4000; count++) {
        const bot_shot shot = stage_shot(&level);
        const bool respawned = vec3_distance(last[shot.bot], shot.muzzle) > 1.2;
        const bool on_top = shot.muzzle.x > 4 + run * STEPS;
        climbs += on_top && from_below[shot.bot] && !respawned;
        from_below[shot.bot] = shot.muzzle.x < 4 || (from_below[shot.bot] && !respawned && !on_top);
        last[shot.bot] = shot.muzzle;
    }
    assert_true(climbs >= 10);
    stage_close(&level);
}

static void does_not_walk_or_shoot_through_the_back_of_a_wall(void **state) {
    (void)state;
    stage level = stage_open(4);
    stage_floor(&level, (ink_vec3){-10, 0, 0}, 20, 10);
    stage_quad(&level, ORIGIN, (ink_vec3){0, 3, 0}, (ink_vec3){0, 0, 10});
    stage_start(&level, 1);
    ink_vec3 last[BOT_COUNT] = {0};
    int crossings = 0;
    for (int count = 0; count < 4000; count++) {
        const bot_shot shot = stage_shot(&level);
        assert_true(shot.muzzle.x * shot.hit.position.x > -0.01);
        crossings +=
            shot.muzzle.x * last[shot.bot].x < 0 && vec3_distance(last[shot.bot], shot.muzzle) < 1;
        last[shot.bot] = shot.muzzle;
    }
    assert_int_equal(crossings, 0);
    stage_close(&level);
}

int run_level_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paints_a_lone_floor_near_and_far_from_the_origin),
        cmocka_unit_test(paints_all_round_a_lone_box_of_any_size),
        cmocka_unit_test(hovers_before_a_wall_or_under_a_ceiling_with_no_floor),
        cmocka_unit_test(finds_small_floors_that_lie_far_apart),
        cmocka_unit_test(walks_ten_kilometres_of_hills),
        cmocka_unit_test(visits_every_storey_and_keeps_out_of_solids_and_mostly_off_the_roof),
        cmocka_unit_test(spawns_the_player_indoors_with_room_to_move),
        cmocka_unit_test(spawns_the_player_on_the_floor_and_not_on_a_bed),
        cmocka_unit_test(climbs_a_flight_of_stairs_on_foot),
        cmocka_unit_test(does_not_walk_or_shoot_through_the_back_of_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
