/* The wilds: streaming, paths, paint and building. */
#include "wilds/wilds.h"

#include <stdlib.h>
#include <unistd.h>

#include "app/grown.h"
#include "app/suites.h"
#include "viewer/game.h"
#include "viewer/options.h"

/* Coarse ground, a pine every 4 m outside the rooms, and a rock every 4 m on the paths. */
static scene *begin_plainly(void **state) {
    scratch_write("plain.yaml",
                  "{voxel_size: 1, terrain: {spacing: 16, height: 5}, layers: [{name: ink}], tiles:"
                  " [&wood {name: wood, pattern: square, tile_size: 2.828427, range: 12, rooms:"
                  " [wall], deny_tags: [Building], meshes: ['builtin:pine']},"
                  " {<<: *wood, name: path, rooms: [corridor], meshes: ['builtin:rock']}]}");
    ask(state, "config plain.yaml");
    ask(state, "wilds");
    return dialogue_scene(state);
}

static void go_to(scene *stage, ink_vec3 place) {
    assert_int_equal(wilds_follow(stage, place, NULL), INK_OK);
    assert_int_equal(scene_update(stage, 0, NULL, NULL), INK_OK);
}

static void ground_streams_in_flat_memory_and_keeps_its_paint(void **state) {
    scene *stage = begin_plainly(state);
    const double painted = number_at(ask(state, "coverage"), "owned.ink");
    const uint64_t level = scene_level_revision(stage);
    json_t *before = ask(state, "instances");
    assert_true(painted > 500);
    double bytes[2];
    for (int step = 1; step <= 12; step++) {
        const ink_vec3 place = {-384.0 * step, 0, 384.0 * step};
        go_to(stage, place);
        for (int turn = 0; turn < 16; turn++) {
            ink_vec3 edge = vec3_along(place, (ink_vec3){cos(turn), 0, sin(turn)}, WILDS_REACH);
            assert_true(wilds_find_ground(stage, &edge));
        }
        assert_in_range(stage->object_count, 36, 72);
        if (step % 6 == 0) {
            bytes[step / 6 - 1] = number_at(ask(state, "stats"), "bytes");
        }
    }
    assert_near(bytes[1], bytes[0], 0.05 * bytes[0]);
    assert_near(number_at(ask(state, "coverage"), "owned.ink"), 0, 0);
    ask(state, "wilds");
    assert_near(number_at(ask(state, "coverage"), "owned.ink"), painted, 1e-3);
    assert_true(json_equal(ask(state, "instances"), before));
    assert_int_equal(scene_level_revision(stage), level);
}

static void a_sculpted_block_outlasts_a_journey(void **state) {
    begin_plainly(state);
    ask(state, "sculpt 64,30,64 40");
    ask(state, "wilds at=5000,0,0");
    assert_near(number_at(ask(state, "wilds at=64,0,64"), "ground.1"), 30, 0.01);
}

static void the_map_shows_paths_where_the_world_has_corridors(void **state) {
    scene *stage = begin_plainly(state);
    double on_paths = 0;
    for (int step = 0; step < 12; step++) {
        go_to(stage, (ink_vec3){100 - 64.0 * step, 0, 100 - 48.0 * step});
        grown_list grown = grown_get(state);
        for (const ink_instance *item = grown.items; item < grown.items + grown.count; item++) {
            /* A texel's centre is up to 1.5 m from a point in it. */
            const double slack = 1.5 * UINT8_MAX / WILDS_EDGE_METRES;
            const wilds_texel *texel =
                wilds_texel_at(stage->wilds, item->position.x, item->position.z);
            const bool rock = grown_is(&grown, item, "rock");
            assert_true(rock ? texel->path < WILDS_EDGE + slack : texel->path > WILDS_EDGE - slack);
            assert_true(texel->clearing > WILDS_EDGE - slack);
            on_paths += rock;
        }
        free(grown.items);
    }
    assert_true(on_paths > 50);
}

static uint64_t count_ghosts(void **state, uint64_t *solid) {
    grown_list grown = grown_get(state);
    uint64_t ghosts = 0;
    for (size_t index = 0; index < grown.count; index++) {
        ghosts += grown.items[index].ghost != 0;
    }
    *solid = grown.count - ghosts;
    free(grown.items);
    return ghosts;
}

static void play(game_state *game, player_controls controls) {
    assert_int_equal(game_step(game, &controls, 0.1, NULL), INK_OK);
    assert_int_equal(scene_update(game->stage, 0, NULL, NULL), INK_OK);
}

static void a_cabin_fells_just_what_its_ghost_showed(void **state) {
    scene *stage = begin_plainly(state);
    static game_state game;
    game_start(&game, stage, 0, true);
    json_t *hash = ask(state, "hash");
    game_toggle_building(&game);
    play(&game, (player_controls){0});
    const ink_vec3 first = stage->wilds->plot.center;
    player_turn(&game.player, GLM_PI_2, 0);
    play(&game, (player_controls){0});
    const ink_vec3 plot = stage->wilds->plot.center;
    assert_true(vec3_distance(first, plot) > 10);
    uint64_t spared = 0;
    assert_true(count_ghosts(state, &spared) >= 4);
    assert_true(json_equal(ask(state, "hash"), hash));

    play(&game, (player_controls){.fire = true});
    uint64_t left = 0;
    assert_int_equal(count_ghosts(state, &left), 0);
    assert_int_equal(left, spared);
    assert_false(json_equal(ask(state, "hash"), hash));
    char line[96];
    snprintf(line, sizeof line, "cabin.%ld.%ld", lround(plot.x), lround(plot.z));
    assert_non_null(scene_find(stage, line));
    snprintf(line, sizeof line, "build %f,0,%f", plot.x + 3, plot.z);
    assert_fails(state, line, "in the way");
    assert_fails(state, "build 9000,0,0", "no ground");
    game_end(&game);
}

static void on_a_level_they_add_no_ground_and_paint_changes_the_forest(void **state) {
    assert_fails(state, "build 0,0,0", "wilds");
    ask(state, "config builtin:wilds");
    ask(state, "quad land -30,0,-30 -30,0,30 30,0,30 30,0,-30");
    ask(state, "wilds");
    ask(state, "clear");
    assert_int_equal(dialogue_scene(state)->object_count, 1);
    static const char *const paints[] = {"clear", "fill corruption max=30,1,0 min=-30,-1,-30",
                                         "convert corruption bloom"};
    for (int index = 0; index < 3; index++) {
        ask(state, paints[index]);
        grown_list grown = grown_get(state);
        assert_int_equal(grown_count_near(&grown, "dead_tree", 0, 0, 50) > 0, index == 1);
        assert_int_equal(grown_count_near(&grown, "cherry", 0, 0, 50) > 0, index == 2);
        free(grown.items);
    }
    assert_fails(state, "wilds seed=2", "begun");
    assert_fails(state, "wilds at=1e12,0,0", "origin");
}

static void ground_that_is_too_fine_to_stream_is_refused(void **state) {
    scratch_write("fine.yaml", "terrain: {spacing: 0.05}");
    ask(state, "config fine.yaml");
    assert_fails(state, "wilds", "spacing");
    assert_null(dialogue_scene(state)->wilds);
}

static void a_heightmap_needs_its_measures(void **state) {
    (void)state;
    char *words[] = {"--scene=wilds", "--cell=30", "hills.png", "--height=900", "--cell=-1"};
    play_options options;
    assert_int_equal(play_options_parse(4, words, &options, NULL), INK_OK);
    assert_true(options.scene == PLAY_WILDS && options.cell == 30 && options.relief == 900);
    assert_int_equal(play_options_parse(3, words, &options, NULL), INK_ERROR_ARGUMENT);
    assert_int_equal(play_options_parse(5, words, &options, NULL), INK_ERROR_ARGUMENT);
    assert_int_equal(play_options_parse(1, (char *[]){"--scene=moon"}, &options, NULL),
                     INK_ERROR_ARGUMENT);
}

static void cabins_come_and_go_with_a_save_and_keep_their_bans(void **state) {
    begin_plainly(state);
    ask(state, "save bare.save");
    assert_int_not_equal(access("bare.save.cabins", F_OK), 0);
    assert_string_equal(text_at(ask(state, "build 50,0,-84 yaw=30"), "name"), "cabin.50.-84");
    ask(state, "shoot ink 51,99,-84 0,-1,0 1");
    json_t *roof = ask(state, "trace 51,99,-84 0,-1,0");
    assert_string_equal(text_at(roof, "owner"), "ink");
    json_t *hash = ask(state, "hash");
    ask(state, "save built.save");

    dialogue_restart(state);
    scene *stage = begin_plainly(state);
    ask(state, "build 90,0,20");
    assert_fails(state, "open lost.save", "No such file");
    scratch_write("lost.save.cabins", "{\"cabins\": [[1, 2, 1e30, 0]]}");
    assert_fails(state, "open lost.save", "not a list of cabins");
    assert_non_null(scene_find(stage, "cabin.90.20"));
    assert_near(number_at(ask(state, "open built.save"), "stranded_cells"), 0, 0);
    assert_null(scene_find(stage, "cabin.90.20"));
    assert_true(json_equal(ask(state, "hash"), hash));
    assert_true(json_equal(ask(state, "trace 51,99,-84 0,-1,0"), roof));
    ask(state, "build 90,0,20");
    assert_near(number_at(ask(state, "stats"), "bans"), 2, 0);
    ask(state, "reset");
    assert_near(number_at(ask(state, "stats"), "bans"), 2, 0);

    ask(state, "open bare.save");
    assert_null(scene_find(stage, "cabin.50.-84"));
    assert_near(number_at(ask(state, "stats"), "bans"), 0, 0);
    ask(state, "save built.save");
    assert_int_not_equal(access("built.save.cabins", F_OK), 0);
}

static void cabins_that_are_opened_before_the_wilds_wait_for_them(void **state) {
    ask(state, "box ground -60,-1,-60 60,0,60");
    ask(state, "wilds");
    ask(state, "build 20,0,20");
    ask(state, "reset");
    ask(state, "save early.save");

    dialogue_restart(state);
    ask(state, "box ground -60,-1,-60 60,0,60");
    assert_contains(text_at(ask(state, "open early.save"), "warning"), "1 cabin");
    ask(state, "reset");
    assert_near(number_at(ask(state, "stats"), "bans"), 1, 0);
    ask(state, "save early.save");
    ask(state, "open early.save");
    ask(state, "wilds");
    assert_string_equal(text_at(ask(state, "trace 20,99,20 0,-1,0"), "surface"), "cabin.20.20");
    ask(state, "remove cabin.20.20");
    ask(state, "save early.save");
    assert_int_not_equal(access("early.save.cabins", F_OK), 0);
}

int run_wilds_tests(void) {
    const struct CMUnitTest tests[] = {
        CONSOLE_TEST(cabins_that_are_opened_before_the_wilds_wait_for_them),
        CONSOLE_TEST(cabins_come_and_go_with_a_save_and_keep_their_bans),
        CONSOLE_TEST(ground_streams_in_flat_memory_and_keeps_its_paint),
        CONSOLE_TEST(a_sculpted_block_outlasts_a_journey),
        CONSOLE_TEST(the_map_shows_paths_where_the_world_has_corridors),
        CONSOLE_TEST(a_cabin_fells_just_what_its_ghost_showed),
        CONSOLE_TEST(on_a_level_they_add_no_ground_and_paint_changes_the_forest),
        CONSOLE_TEST(ground_that_is_too_fine_to_stream_is_refused),
        cmocka_unit_test(a_heightmap_needs_its_measures),
    };
    return cmocka_run_group_tests_name("wilds", tests, scratch_enter, scratch_leave);
}
