/* Configuring, adding, unloading and removing. */
#include "console/dialogue.h"

#include <math.h>

/* Two unit squares that face up, at x 0 to 1 and 2 to 3. */
static const char two_rooms[] = "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\n"
                                "v 2 0 0\nv 2 0 1\nv 3 0 1\nv 3 0 0\n"
                                "o Hall.East\nusemtl Oak\nf 1 2 3 4\n"
                                "o Cellar\nusemtl Stone\nf 5 6 7 8\n";

static void write_rooms(void) {
    scratch_write("rooms.mtl", "newmtl Oak\nnewmtl Stone\n");
    char text[BUFSIZ];
    snprintf(text, sizeof text, "mtllib rooms.mtl\n%s", two_rooms);
    scratch_write("rooms.obj", text);
}

static void a_model_is_scaled_then_moved_and_its_parts_are_tagged(void **state) {
    write_rooms();
    json_t *answer = ask(state, "load rooms.obj scale=2 at=10,1,0 tag=indoor");
    assert_near(number_at(answer, "triangles"), 4, 0);
    assert_near(number_at(answer, "area"), 8, 1e-3);
    assert_near(number_at(answer, "min.0"), 10, 0);
    assert_near(number_at(answer, "max.0"), 16, 0);
    assert_near(number_at(ask(state, "coverage surface=rooms"), "area"), 8, 1e-3);
    assert_near(number_at(ask(state, "coverage tag=indoor"), "area"), 8, 1e-3);
    assert_near(number_at(ask(state, "coverage tag=Hall"), "area"), 4, 1e-3);
    assert_near(number_at(ask(state, "coverage tag=Stone"), "area"), 4, 1e-3);
    assert_string_equal(text_at(ask(state, "trace 15,2,1 0,-1,0"), "node"), "Cellar");
    assert_fails(state, "load rooms.obj", "already loaded");
    assert_fails(state, "load rooms.obj name=b scale=0", "scale");
}

static void a_box_faces_outward_and_a_quad_has_one_side_unless_asked(void **state) {
    ask(state, "box crate -1,-2,-3 1,2,3");
    assert_near(number_at(ask(state, "coverage"), "area"), 2 * (8 + 12 + 24), 1e-3);
    assert_near(number_at(ask(state, "trace 9,0,0 -1,0,0"), "position.0"), 1, 1e-4);
    assert_near(number_at(ask(state, "trace 0,-9,0 0,1,0"), "normal.1"), -1, 0);
    assert_true(json_is_false(at(ask(state, "trace 0,0,0 1,2,3"), "hit")));
    ask(state, "quad one 10,0,0 11,0,0 11,1,0 10,1,0");
    ask(state, "quad two 20,0,0 21,0,0 21,1,0 20,1,0 two-sided not-scoring");
    assert_true(json_is_true(at(ask(state, "trace 10.5,0.4,1 0,0,-1"), "hit")));
    assert_true(json_is_false(at(ask(state, "trace 10.5,0.4,-1 0,0,1"), "hit")));
    assert_near(number_at(ask(state, "trace 20.5,0.4,-1 0,0,1"), "normal.2"), -1, 0);
    assert_near(number_at(ask(state, "coverage surface=two"), "area"), 0, 0);
    assert_near(number_at(ask(state, "coverage surface=two not-scoring"), "area"), 2, 1e-3);
    ask(state, "box shoe 0,2,0 0.2,2.1,0.2 not-underfoot");
    assert_near(number_at(ask(state, "underfoot 0.1,2,0.1"), "position.1"), 2, 1e-4);
    assert_fails(state, "box bad 1,0,0 0,1,1", "MIN is above MAX in x");
}

static void a_concave_quad_keeps_its_outline_and_a_crossed_one_is_refused(void **state) {
    ask(state, "quad dart 0,0,0 2,1,0 4,0,0 2,3,0");
    assert_near(number_at(ask(state, "coverage"), "area"), 6 - 2, 1e-3);
    assert_fails(state, "quad bow 0,0,0 1,0,0 0,1,0 1,1,0", "crosses");
}

static void a_heightmaps_columns_run_along_x_and_its_rows_along_z(void **state) {
    static const uint8_t ramp[] = {0, 51, 102, 0, 51, 102};
    scratch_write_bytes("ramp.r8", ramp, sizeof ramp);
    json_t *answer = ask(state, "heightmap ramp.r8 cell=2 height=10 size=3x2 at=100,5,0");
    assert_near(number_at(answer, "triangles"), 4, 0);
    assert_near(number_at(answer, "area"), 8 * sqrt(2), 1e-2);
    assert_near(number_at(answer, "max.0"), 104, 1e-4);
    assert_near(number_at(answer, "max.2"), 2, 1e-4);
    assert_near(number_at(ask(state, "trace 103,50,0.7 0,-1,0"), "position.1"), 8, 1e-4);
}

static void positions_keep_a_tenth_of_a_millimetre_far_away(void **state) {
    ask(state, "box far 1000000,0,-1000001 1000001.0003,1,-1000000");
    json_t *answer = ask(state, "shoot red 1000005,0.5,-1000000.5001 -1,0,0 0.3");
    assert_near(number_at(answer, "position.0"), 1000001.0003, 5e-5);
    assert_near(number_at(answer, "position.2"), -1000000.5001, 5e-5);
}

static void unloading_keeps_paint_and_removing_frees_it(void **state) {
    json_t *empty = ask(state, "hash");
    ask(state, FLOOR);
    ask(state, "paint red 0,0,0 0,1,0 1");
    ask(state, "unload floor");
    assert_string_equal(owner_at(state, "0,0,0"), "nobody");
    assert_fails(state, "fill blue surface=floor", "unloaded");
    ask(state, FLOOR);
    assert_string_equal(owner_at(state, "0,0,0"), "red");
    ask(state, "unload floor");
    ask(state, "remove floor");
    assert_true(json_equal(ask(state, "hash"), empty));
    assert_fails(state, "remove floor", "unknown surface");
    ask(state, FLOOR);
    assert_string_equal(owner_at(state, "0,0,0"), "nobody");
}

static void a_model_that_fails_halfway_leaves_kept_paint_alone(void **state) {
    write_rooms();
    ask(state, "load rooms.obj");
    ask(state, "fill blue");
    ask(state, "unload rooms");
    char text[BUFSIZ];
    snprintf(text, sizeof text, "%sv 1e30 0 0\no Beyond\nf 1 2 9\n", two_rooms);
    scratch_write("bad.obj", text);
    assert_fails(state, "load bad.obj name=rooms", "vertex");
    ask(state, "load rooms.obj");
    assert_string_equal(owner_at(state, "0.5,0,0.5"), "blue");
}

static void a_memory_cap_fails_the_command_and_not_the_session(void **state) {
    scratch_write("small.yaml", "memory_cap: 400000");
    ask(state, "config small.yaml");
    assert_fails(state, "load builtin:arena", "memory");
    ask(state, "quad field -200,0,-200 -200,0,200 200,0,200 200,0,-200");
    assert_fails(state, "paint red 0,0,0 0,1,0 100", "memory");
    ask(state, "paint red 0,0,0 0,1,0 1");
    assert_string_equal(owner_at(state, "0,0,0"), "red");
}

static void a_configuration_comes_first_and_a_bad_one_changes_nothing(void **state) {
    scratch_write("fern.obj", "not a model");
    scratch_write("bad.yaml", "layers:\n- {name: a, styles: {s: {tiers: [{meshes: [fern.obj]}]}}}");
    assert_fails(state, "config bad.yaml", "bad.yaml:2: meshes: fern.obj");
    scratch_write("fine.yaml", "voxel_size: 0.0625");
    ask(state, "config fine.yaml");
    assert_near(number_at(ask(state, "get voxel_size"), "value"), 0.0625, 0);
    assert_string_equal(text_at(ask(state, "get layers"), "value.3"), "yellow");
    ask(state, FLOOR);
    assert_fails(state, "config fine.yaml", "before any surface");
}

static void bots_paint_a_real_level_with_every_layer(void **state) {
    require_assets();
    json_t *level = ask(state, "load \"" INK_ASSETS "/levels/zdm2.glb\"");
    assert_near(number_at(level, "triangles"), 58772, 0);
    assert_near(number_at(ask(state, "bots 1000"), "accepted"), 1000, 0);
    json_t *coverage = ask(state, "coverage surface=zdm2");
    assert_near(number_at(coverage, "area") / number_at(level, "area"), 1, 1e-3);
    const char *layer = NULL;
    json_t *owned = NULL;
    json_object_foreach(at(coverage, "owned"), layer, owned) {
        assert_in_range((int)json_number_value(owned), 10, 2000);
    }
}

static void removing_a_name_frees_the_paint_of_all_that_were_unloaded_under_it(void **state) {
    static const char *const shapes[] = {"box a 0,0,0 4,1,4", "box a 0,0,0 1,1,1 movable",
                                         "box a 50,0,0 54,1,4"};
    for (int round = 0; round < 6; round++) {
        ask(state, shapes[round % 3]);
        ask(state, "fill red");
        ask(state, "unload a");
    }
    assert_int_equal(scene_find(dialogue_scene(state), "a")->former_count, 2);
    ask(state, FLOOR);
    ask(state, "remove a");
    assert_non_null(scene_find(dialogue_scene(state), "floor"));
    ask(state, "remove floor");
    assert_near(number_at(ask(state, "stats"), "cells"), 0, 0);
}

static void what_comes_before_the_configuration_outlasts_it(void **state) {
    scratch_write("late.yaml",
                  "voxel_size: 0.0625\nlayers: [{name: ink}, {name: red}]\n"
                  "tiles: [{name: trees, tile_size: 1, range: 5, meshes: [builtin:pine]}]");
    static const char *const early[] = {"viewer me 0,0,0",       "viewer gone 4,0,0",
                                        "unviewer gone",         "ban yard 0,0,0 2",
                                        "ban own 3,0,0 1 local", "listen ear red 1,0,0 owner=7",
                                        "listen ear red 0,0,0"};
    json_t *answers[2][3];
    for (int late = 0; late < 2; late++) {
        dialogue_restart(state);
        ask(state, late ? "listen lost blue 0,0,0" : "config late.yaml");
        for (size_t index = 0; index < sizeof early / sizeof *early; index++) {
            ask(state, early[index]);
        }
        ask(state, late ? "config late.yaml" : "stats");
        ask(state, FLOOR);
        answers[late][0] = ask(state, "instances");
        answers[late][1] = ask(state, "listeners");
        answers[late][2] = ask(state, "hash");
    }
    assert_true(json_array_size(at(answers[0][0], "instances")) > 0);
    for (int index = 0; index < 3; index++) {
        assert_true(json_equal(answers[0][index], answers[1][index]));
    }
    dialogue_restart(state);
    ask(state, "record early.rec");
    assert_fails(state, "config late.yaml", "before recording");
}

static void the_events_of_riders_are_where_they_stood_when_their_movable_went(void **state) {
    static const char *const endings[] = {"unload cart", "remove cart"};
    static const char *const keys[] = {"id", "position", "normal", "yaw", "scale", "rides"};
    configure_garden(state);
    for (int ending = 0; ending < 2; ending++) {
        ask(state, "box cart 0,0,0 1,1,1 movable scatter");
        ask(state, "move cart at=50,0,0 yaw=30");
        ask(state, "fill moss");
        json_t *riders = at(ask(state, "instances"), "instances");
        ask(state, endings[ending]);
        json_t *events = at(ask(state, "events"), "events");
        size_t matches = 0;
        for (size_t index = 0; index < json_array_size(events); index++) {
            json_t *event = json_array_get(events, index);
            for (size_t place = 0; place < json_array_size(riders); place++) {
                json_t *rider = json_array_get(riders, place);
                bool same = true;
                for (size_t key = 0; key < sizeof keys / sizeof *keys; key++) {
                    same =
                        same && json_equal(json_object_get(event, keys[key]), at(rider, keys[key]));
                }
                matches += same;
            }
        }
        assert_true(matches > 0);
        assert_int_equal(matches, 2 * json_array_size(riders));
    }
}

int run_surface_tests(void) {
    const struct CMUnitTest tests[] = {
        CONSOLE_TEST(removing_a_name_frees_the_paint_of_all_that_were_unloaded_under_it),
        CONSOLE_TEST(what_comes_before_the_configuration_outlasts_it),
        CONSOLE_TEST(the_events_of_riders_are_where_they_stood_when_their_movable_went),
        CONSOLE_TEST(a_model_is_scaled_then_moved_and_its_parts_are_tagged),
        CONSOLE_TEST(a_box_faces_outward_and_a_quad_has_one_side_unless_asked),
        CONSOLE_TEST(a_concave_quad_keeps_its_outline_and_a_crossed_one_is_refused),
        CONSOLE_TEST(a_heightmaps_columns_run_along_x_and_its_rows_along_z),
        CONSOLE_TEST(positions_keep_a_tenth_of_a_millimetre_far_away),
        CONSOLE_TEST(unloading_keeps_paint_and_removing_frees_it),
        CONSOLE_TEST(a_model_that_fails_halfway_leaves_kept_paint_alone),
        CONSOLE_TEST(a_memory_cap_fails_the_command_and_not_the_session),
        CONSOLE_TEST(a_configuration_comes_first_and_a_bad_one_changes_nothing),
        CONSOLE_TEST(bots_paint_a_real_level_with_every_layer)};
    return cmocka_run_group_tests_name("surfaces", tests, scratch_enter, scratch_leave);
}
