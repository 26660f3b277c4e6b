/* How ink and plants bear on the player, and how a saved file is noticed. */
#include "viewer/game.h"

#include <stdlib.h>

#include "app/grown.h"
#include "app/suites.h"
#include "viewer/growth.h"
#include "viewer/watch.h"

#define GAME_TEST(test) cmocka_unit_test_setup_teardown(test, start_game, end_game)

static game_state game;

/* One shot of `solid` or `soft` grows one tree. */
static int start_game(void **state) {
    dialogue_begin(state);
    scratch_write("layers.yaml",
                  "layers: [{name: own}, {name: rival}, {name: stain, blend: add},"
                  " {name: solid, blend: add, tiers: [{density: 0, instant: 1, collision: true,"
                  "  meshes: [{mesh: 'builtin:pine'}]}]},"
                  " {name: soft, blend: add, tiers: [{density: 0, instant: 1,"
                  "  meshes: [{mesh: 'builtin:pine'}]}]}]");
    ask(state, "config layers.yaml");
    ask(state, "quad floor -3,0,-12 -3,0,12 3,0,12 3,0,-12");
    game_start(&game, dialogue_scene(state), 0, false);
    return 0;
}

static int end_game(void **state) {
    game_end(&game);
    return dialogue_end(state);
}

static void play(player_controls controls, int tenths) {
    for (int step = 0; step < tenths; step++) {
        assert_int_equal(game_step(&game, &controls, 0.1, NULL), INK_OK);
        assert_int_equal(scene_update(game.stage, 0, NULL, NULL), INK_OK);
    }
}

static void stand_facing_north(double x, double z) {
    bot_pose pose = {.feet = {x, 0, z}, .heading = {0, 0, -1}, .height = 1.8, .grounded = true};
    game.player = player_create(&pose, &game.bounds);
}

/* Metres a second, once under way. */
static double walking_speed(void) {
    stand_facing_north(0, 11);
    play((player_controls){.forward = 1}, 10);
    double start = game.player.feet.z;
    play((player_controls){.forward = 1}, 10);
    return start - game.player.feet.z;
}

static void own_ink_is_fast_and_rival_ink_is_slow(void **state) {
    double bare = walking_speed();
    assert_near(bare, 5.5, 0.01);
    ask(state, "fill own");
    assert_near(walking_speed(), 1.5 * bare, 0.01);
    ask(state, "fill rival");
    assert_near(walking_speed(), 0.5 * bare, 0.01);
    game_choose_layer(&game, 1);
    assert_near(walking_speed(), 1.5 * bare, 0.01);
    ask(state, "clear");
    ask(state, "fill stain");
    assert_near(walking_speed(), bare, 0.01);
}

static ink_instance only_plant(void **state) {
    grown_list grown = grown_get(state);
    ink_instance plant = grown.items[0];
    free(grown.items);
    assert_int_equal(grown.count, 1);
    return plant;
}

static uint64_t plant_count(void) {
    return ink_instances_get(game.stage->world, NULL, 0, sizeof(ink_instance));
}

static void a_solid_tree_stops_the_player_at_its_trunk(void **state) {
    ask(state, "paint solid 0,0,0 0,1,0 0.5");
    ink_vec3 root = only_plant(state).position;
    stand_facing_north(root.x, root.z + 3);
    double nearest = INFINITY;
    for (int step = 0; step < 10; step++) {
        play((player_controls){.forward = 1, .hurry = true}, 1);
        nearest = fmin(nearest, vec3_distance(game.player.feet, root));
    }
    /* The radii of a body and of the trunk. */
    assert_near(nearest, 0.3 + 0.17, 0.03);
}

static void a_tree_without_collision_is_walked_through(void **state) {
    ask(state, "paint soft 0,0,0 0,1,0 0.5");
    ink_vec3 root = only_plant(state).position;
    stand_facing_north(root.x, root.z + 3);
    play((player_controls){.forward = 1}, 10);
    assert_true(game.player.feet.z < root.z - 1);
    assert_near(game.player.feet.x, root.x, 1e-6);
}

static void a_harvested_plant_regrows_when_its_time_has_come(void **state) {
    ask(state, "paint soft 0,0,0 0,1,0 0.5");
    ink_instance before = only_plant(state);
    stand_facing_north(before.position.x, 5);
    play((player_controls){.harvest = true}, 1);
    assert_contains(game.news, "builtin:pine");
    play((player_controls){0}, 10 * REGROW_SECONDS - 1);
    assert_int_equal(plant_count(), 0);
    play((player_controls){0}, 12);
    ink_instance after = only_plant(state);
    assert_memory_equal(&after.id, &before.id, sizeof after.id);
}

static void nothing_is_harvested_through_a_wall(void **state) {
    ask(state, "paint soft 0,0,0 0,1,0 0.5");
    ask(state, "box wall -3,0,3 3,4,3.2");
    stand_facing_north(only_plant(state).position.x, 5);
    play((player_controls){.harvest = true}, 1);
    assert_int_equal(plant_count(), 1);
    assert_contains(game.news, "Nothing");
}

/* One solid pine, in the middle of the square of 20 m that the player is in. */
static void plant_tiles(void **state) {
    scratch_write("tiles.yaml", "tiles: [{name: wood, pattern: square, tile_size: 14.142136,"
                                " range: 0, collision: true, meshes: ['builtin:pine']}]");
    ask(state, "reload tiles.yaml");
}

static void tiles_stream_round_the_player_in_any_level(void **state) {
    plant_tiles(state);
    ask(state, "quad island 97,0,-3 97,0,3 103,0,3 103,0,-3");
    stand_facing_north(0, 2);
    play((player_controls){0}, 1);
    assert_near(only_plant(state).position.x, 0, 1e-3);
    stand_facing_north(100, 2);
    play((player_controls){0}, 1);
    assert_near(only_plant(state).position.x, 100, 1e-3);
}

static void a_tiles_tree_stops_the_player_until_it_is_harvested(void **state) {
    plant_tiles(state);
    stand_facing_north(0, 3);
    play((player_controls){.forward = 1}, 8);
    assert_near(game.player.feet.z, 0.3 + 0.17, 0.03);
    play((player_controls){.harvest = true}, 1);
    assert_int_equal(plant_count(), 0);
    play((player_controls){.forward = 1}, 8);
    assert_true(game.player.feet.z < -1);
}

static void a_ghost_is_walked_through_and_cannot_be_harvested(void **state) {
    plant_tiles(state);
    ask(state, "set ghosts true");
    ask(state, "ban plot 0,0,0 2");
    stand_facing_north(0, 3);
    play((player_controls){.forward = 1, .harvest = true}, 10);
    assert_true(only_plant(state).ghost);
    assert_true(game.player.feet.z < -1);
}

static int saves_seen(file_watch *watch, int looks) {
    int saves = 0;
    for (int look = 0; look < looks; look++) {
        saves += watch_saved(watch, "watched", WATCH_INTERVAL);
    }
    return saves;
}

static void a_save_is_noticed_once_it_is_whole(void **state) {
    (void)state;
    file_watch watch;
    scratch_write("watched", "old");
    watch_start(&watch, "watched");
    assert_int_equal(saves_seen(&watch, 3), 0);
    scratch_write("watched", "");
    assert_int_equal(saves_seen(&watch, 3), 0);
    scratch_write("watched", "half");
    assert_int_equal(saves_seen(&watch, 1), 0);
    scratch_write("watched", "half and half");
    assert_int_equal(saves_seen(&watch, 4), 1);
    scratch_write("swapped", "same size too");
    assert_int_equal(rename("swapped", "watched"), 0);
    assert_int_equal(saves_seen(&watch, 4), 1);
}

int run_game_tests(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(own_ink_is_fast_and_rival_ink_is_slow),
        GAME_TEST(a_solid_tree_stops_the_player_at_its_trunk),
        GAME_TEST(a_tree_without_collision_is_walked_through),
        GAME_TEST(a_harvested_plant_regrows_when_its_time_has_come),
        GAME_TEST(nothing_is_harvested_through_a_wall),
        GAME_TEST(tiles_stream_round_the_player_in_any_level),
        GAME_TEST(a_tiles_tree_stops_the_player_until_it_is_harvested),
        GAME_TEST(a_ghost_is_walked_through_and_cannot_be_harvested),
        cmocka_unit_test(a_save_is_noticed_once_it_is_whole),
    };
    return cmocka_run_group_tests_name("game", tests, scratch_enter, scratch_leave);
}
