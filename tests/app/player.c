/* Walking and flying. */
#include "viewer/player.h"

#include "app/suites.h"
#include "console/dialogue.h"

static game_player facing_north(ink_vec3 feet) {
    bot_pose pose = {.feet = feet, .heading = {0, 0, -1}, .height = 1.8, .grounded = true};
    return player_create(&pose, &(ink_box){0});
}

/* In frames as slow as a software renderer's. */
static void hold(void **state, game_player *player, player_controls controls, int tenths) {
    for (int frame = 0; frame < tenths; frame++) {
        player_step(player, dialogue_scene(state)->world, &controls, 0.1);
    }
}

static void a_wall_of_no_thickness_stops_a_run_from_either_side(void **state) {
    ask(state, FLOOR);
    ask(state, "quad wall -5,0,0 5,0,0 5,3,0 -5,3,0");
    for (int side = -1; side <= 1; side += 2) {
        game_player player = facing_north((ink_vec3){0, 0, 4 * side});
        hold(state, &player, (player_controls){.forward = side, .hurry = true}, 20);
        assert_near(player.feet.z, 0.3 * side, 0.05);
    }
}

static void flying_passes_through_walls_and_does_not_fall(void **state) {
    ask(state, "box wall -5,0,-1 5,9,0");
    game_player player = facing_north((ink_vec3){0, 3, 4});
    player.flying = true;
    player.camera.pitch = 0;
    hold(state, &player, (player_controls){.forward = 1}, 10);
    assert_true(player.feet.z < -1);
    assert_near(player.feet.y, 3, 1e-9);
}

static void stairs_and_ramps_lead_to_the_upper_storey(void **state) {
    ask(state, "load builtin:arena");
    for (int side = -1; side <= 1; side += 2) {
        game_player player = facing_north((ink_vec3){14.2 * side, 0, -2});
        hold(state, &player, (player_controls){.forward = 1}, 28);
        assert_true(player.grounded);
        assert_near(player.feet.y, 4, 1e-3);
    }
}

static void a_waist_high_box_takes_a_jump(void **state) {
    ask(state, FLOOR);
    ask(state, "box crate -2,0,-5 2,1,0");
    game_player player = facing_north((ink_vec3){0, 0, 2});
    hold(state, &player, (player_controls){.forward = 1}, 10);
    assert_near(player.feet.y, 0, 1e-3);
    hold(state, &player, (player_controls){.forward = 1, .up = 1}, 4);
    hold(state, &player, (player_controls){0}, 10);
    assert_near(player.feet.y, 1, 1e-3);
}

static void a_long_fall_ends_on_the_floor(void **state) {
    ask(state, FLOOR);
    game_player player = facing_north((ink_vec3){0, 300, 0});
    hold(state, &player, (player_controls){0}, 100);
    assert_near(player.feet.y, 0, 1e-3);
}

int run_player_tests(void) {
    const struct CMUnitTest tests[] = {
        CONSOLE_TEST(a_wall_of_no_thickness_stops_a_run_from_either_side),
        CONSOLE_TEST(flying_passes_through_walls_and_does_not_fall),
        CONSOLE_TEST(stairs_and_ramps_lead_to_the_upper_storey),
        CONSOLE_TEST(a_waist_high_box_takes_a_jump),
        CONSOLE_TEST(a_long_fall_ends_on_the_floor),
    };
    return cmocka_run_group_tests_name("player", tests, NULL, NULL);
}
