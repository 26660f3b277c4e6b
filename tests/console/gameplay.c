/* Harvesting, zones, spreading, backends and reloading, as a script sees them. */
#include "console/dialogue.h"

#include <string.h>

static json_t *ask_about(void **state, const char *command, const char *id) {
    char line[BUFSIZ];
    snprintf(line, sizeof line, "%s %s", command, id);
    return ask(state, line);
}

static size_t count_of(json_t *answer, const char *key) {
    return json_array_size(at(answer, key));
}

static size_t count_type(json_t *events, const char *type) {
    size_t count = 0;
    for (size_t index = 0; index < json_array_size(events); index++) {
        count += strcmp(text_at(json_array_get(events, index), "type"), type) == 0;
    }
    return count;
}

static void configure(void **state, const char *text) {
    scratch_write("play.yaml", text);
    ask(state, "config play.yaml");
    ask(state, FLOOR);
}

static void a_harvest_changes_the_hash_and_a_restore_brings_all_back(void **state) {
    configure_garden(state);
    ask(state, FLOOR);
    ask(state, "fill moss");
    json_t *before = ask(state, "instances");
    json_t *hash = ask(state, "hash");
    const char *id = text_at(before, "instances.3.id");
    ask_about(state, "harvest value=90", id);
    assert_string_equal(text_at(ask(state, "harvests"), "harvests.0.value"), "90");
    assert_false(json_equal(ask(state, "hash"), hash));
    const size_t near = count_of(ask(state, "find at=3,0,3 radius=1 roots"), "instances");
    assert_near((double)near, 31, 6);
    ask_about(state, "restore", id);
    assert_near(number_at(ask(state, "harvest at=3,0,3 radius=1 roots"), "harvested"), (double)near,
                0);
    assert_int_equal(count_of(ask(state, "instances"), "instances"),
                     count_of(before, "instances") - near);
    ask(state, "restore min=1,-1,1 max=5,1,5");
    assert_true(json_equal(ask(state, "instances"), before));
    assert_true(json_equal(ask(state, "hash"), hash));
    assert_fails(state, "harvest 00000000000000000000000000000000", "no instance");
    assert_fails(state, "restore fern", "fern");
}

static void a_listener_enters_climbs_and_leaves(void **state) {
    configure(
        state,
        "layers: [{name: moss, blend: add, tiers: [{min_intensity: 0.2, meshes: [builtin:grass]},"
        " {min_intensity: 0.7, meshes: [builtin:rock]}]}]");
    static const char *const steps[][2] = {{"paint moss 0,0,0 0,1,0 2 intensity=0.4", "zone_enter"},
                                           {"paint moss 0,0,0 0,1,0 2 intensity=0.4", "zone_tier"},
                                           {"listen hero moss 4,0,4", "zone_exit"}};
    assert_true(json_is_false(at(ask(state, "listen hero moss 0,0,0 owner=7"), "inside")));
    for (int step = 0; step < 3; step++) {
        ask(state, steps[step][0]);
        json_t *events = at(ask(state, "events"), "events");
        for (int type = 0; type < 3; type++) {
            assert_int_equal(count_type(events, steps[type][1]), type == step);
        }
    }
    assert_near(number_at(ask(state, "unlisten owner=7"), "removed"), 1, 0);
    assert_int_equal(count_of(ask(state, "listeners"), "listeners"), 0);
}

static void paint_spreads_at_its_rate_and_hits_leave_decals_and_effects(void **state) {
    configure(state, "layers: [{name: rot, spread: {rate: 5}, tiers: [{decal: builtin:crack,"
                     " promote_effect: builtin:puff, cell_events: true}]}]");
    ask(state, "paint rot 0,0,0 0,1,0 1");
    json_t *events = at(ask(state, "events"), "events");
    assert_int_equal(count_type(events, "decal_added"), 1);
    assert_true(count_type(events, "promote_effect") > 0);
    assert_int_equal(count_type(events, "promote_effect"), count_type(events, "cell_build"));
    assert_near(number_at(ask(state, "advance 4"), "splats"), 20, 0);
    assert_true(number_at(ask(state, "coverage"), "owned.rot") > 6);
}

static void settings_move_instances_between_backends_and_change_none(void **state) {
    configure_garden(state);
    ask(state, FLOOR);
    ask(state, "set gpu_min_count 500");
    ask(state, "fill moss");
    const double count = number_at(ask(state, "stats"), "instances.clustered");
    assert_near(count, 1000, 100);
    assert_near(number_at(ask(state, "cull from=0,2,0"), "drawn"), count, 0);
    assert_near(number_at(ask(state, "cull from=0,2,20 at=0,2,30"), "drawn"), 0, 0);
    ask(state, "serve-gpu");
    assert_near(number_at(ask(state, "stats"), "instances.gpu"), count, 0);
    assert_string_equal(text_at(ask(state, "requests"), "requests.0.type"), "build");
    ask(state, "set shadow_min_count 5000");
    ask(state, "set clustered_min_count 5000");
    ask(state, "set gpu_enabled false");
    assert_near(number_at(ask(state, "notices"), "notices.0.count"), count, 0);
    assert_string_equal(text_at(ask(state, "varieties"), "varieties.0.backend"), "flat");
}

static void what_shaders_place_is_counted_as_candidates_and_not_held(void **state) {
    configure(state,
              "graphs: {rows: [points, {type: custom, function: builtin:stripes}, spawn]}\n"
              "layers: [{name: crop, tiers: [{backend: gpu, density: 20, meshes: [builtin:grass]},"
              " {backend: gpu, density: 0.1, graph: rows, meshes: [builtin:rock]}]}]");
    assert_fails(state, "serve-gpu off shaders", "either");
    ask(state, "serve-gpu shaders");
    ask(state, "fill crop");
    json_t *varieties = at(ask(state, "varieties"), "varieties");
    assert_true(json_is_true(at(varieties, "0.by_shaders")));
    assert_true(json_is_null(at(varieties, "0.fallback")));
    assert_near(number_at(varieties, "0.count"), 0, 0);
    assert_contains(text_at(varieties, "1.fallback"), "custom");
    const size_t listed = json_array_size(at(ask(state, "instances"), "instances"));
    assert_near(listed, 2000, 100);
    assert_true(number_at(ask(state, "stats"), "gpu_candidates") >= (double)listed);

    ask(state, "serve-gpu off");
    assert_true(json_is_false(at(ask(state, "varieties"), "varieties.0.by_shaders")));
    json_t *stats = ask(state, "stats");
    assert_near(number_at(stats, "gpu_candidates"), 0, 0);
    assert_near(number_at(stats, "instances.clustered"), listed, 0);
}

static void only_changed_cells_run_their_graph_again(void **state) {
    configure(
        state,
        "graphs: {rows: [points, {type: custom, function: builtin:stripes}, spawn]}\n"
        "layers: [{name: crop, tiers: [{graph: rows, density: 10, meshes: [builtin:grass]}]}]");
    ask(state, "fill crop");
    json_t *stats = ask(state, "stats");
    assert_near(number_at(stats, "instances.clustered"), 500, 40);
    assert_near(number_at(stats, "graph_runs"), 11 * 11, 0);
    ask(state, "erase 0,0,0 0,1,0 0.3");
    assert_near(number_at(ask(state, "stats"), "graph_runs"), 11 * 11 + 5, 4);
}

static void a_reload_keeps_the_paint_and_a_failed_one_keeps_the_configuration(void **state) {
    configure(state, "layers: [{name: moss, tiers: [{density: 2, meshes: [builtin:grass]}]}]");
    ask(state, "paint moss 0,0,0 0,1,0 3");
    json_t *coverage = ask(state, "coverage");
    const size_t sparse = count_of(ask(state, "instances"), "instances");
    scratch_write("play.yaml",
                  "layers: [{name: moss, tiers: [{density: 8, meshes: [builtin:rock]}]}]");
    ask(state, "reload");
    json_t *dense = ask(state, "instances");
    assert_near((double)count_of(dense, "instances"), 4.0 * (double)sparse, 30);
    assert_true(json_equal(ask(state, "coverage"), coverage));
    scratch_write(
        "play.yaml",
        "voxel_size: 4\nlayers: [{name: moss, tiers: [{density: 800, meshes: [builtin:rock]}]}]");
    assert_fails(state, "reload", "play.yaml:2: density: can be at most 32");
    assert_true(json_equal(ask(state, "instances"), dense));
}

int run_gameplay_tests(void) {
    const struct CMUnitTest tests[] = {
        CONSOLE_TEST(a_harvest_changes_the_hash_and_a_restore_brings_all_back),
        CONSOLE_TEST(a_listener_enters_climbs_and_leaves),
        CONSOLE_TEST(paint_spreads_at_its_rate_and_hits_leave_decals_and_effects),
        CONSOLE_TEST(settings_move_instances_between_backends_and_change_none),
        CONSOLE_TEST(what_shaders_place_is_counted_as_candidates_and_not_held),
        CONSOLE_TEST(only_changed_cells_run_their_graph_again),
        CONSOLE_TEST(a_reload_keeps_the_paint_and_a_failed_one_keeps_the_configuration)};
    return cmocka_run_group_tests_name("gameplay", tests, scratch_enter, scratch_leave);
}
