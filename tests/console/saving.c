/* World files, paging and recordings, as a script sees them. */
#include "console/dialogue.h"

#include <stdlib.h>
#include <string.h>

#define TIER(name, least, density)                                                                 \
    "{name: " name ", min_intensity: " least ", density: " density ", meshes: [builtin:grass]}"
#define MOSS(tiers)                                                                                \
    "{name: moss, blend: add, default_style: soft, styles: {soft: {tiers: [" tiers "]}}}"
#define TREES "tiles: [{name: trees, tile_size: 1, range: 3, meshes: [builtin:pine]}]\n"
#define USUAL "layers: [{name: ink}, " MOSS(TIER("tufts", "0.5", "6")) "]\n" TREES

static void begin_level(void **state, const char *config) {
    dialogue_restart(state);
    scratch_write("level.yaml", config);
    ask(state, "config level.yaml");
    ask(state, FLOOR);
    ask(state, "box crate 3,0,3 4,1,4 movable");
    ask(state, "viewer me 0,0,0");
}

static json_t *instances(void **state) {
    return at(ask(state, "instances"), "instances");
}

static json_t *find_by(json_t *list, const char *key, const char *value) {
    for (size_t index = 0; index < json_array_size(list); index++) {
        if (strcmp(text_at(json_array_get(list, index), key), value) == 0) {
            return json_array_get(list, index);
        }
    }
    return NULL;
}

static const char *harvest_one(void **state, const char *layer) {
    const char *id = text_at(find_by(instances(state), "layer", layer), "id");
    char line[BUFSIZ];
    snprintf(line, sizeof line, "harvest %s", id);
    ask(state, line);
    return id;
}

static void a_loaded_world_has_the_same_samples_picture_tiers_and_instances(void **state) {
    static const char *const questions[] = {"hash",
                                            "coverage",
                                            "instances",
                                            "sample -2,0,0 0,1,0",
                                            "sample -0.3,0,0.4 0,1,0",
                                            "sample 3.5,1,3.5 0,1,0"};
    enum { QUESTIONS = sizeof questions / sizeof *questions };
    json_t *answers[QUESTIONS];
    begin_level(state, USUAL);
    ask(state, "paint moss -2,0,0 0,1,0 2.5");
    ask(state, "paint ink 1,0,0 0,1,0 1.5 roughness=0.6");
    ask(state, "shoot ink 3.5,5,3.5 0,-1,0 0.3");
    ask(state, "ban camp 0,0,2 1");
    for (size_t index = 0; index < QUESTIONS; index++) {
        answers[index] = ask(state, questions[index]);
    }
    assert_near(number_at(answers[3], "tier.moss"), 0, 0);
    assert_string_equal(text_at(answers[5], "owner"), "ink");
    ask(state, "screenshot saved.png from=0,12,6 at=0,0,0 size=64x64");
    ask(state, "save world.ink");

    begin_level(state, USUAL);
    ask(state, "paint moss 3,0,-3 0,1,0 1");
    assert_true(json_is_null(at(ask(state, "open world.ink"), "warning")));
    for (size_t index = 0; index < QUESTIONS; index++) {
        assert_true(json_equal(ask(state, questions[index]), answers[index]));
    }
    ask(state, "screenshot loaded.png from=0,12,6 at=0,0,0 size=64x64");
    size_t sizes[2];
    char *saved = scratch_read("saved.png", &sizes[0]);
    char *loaded = scratch_read("loaded.png", &sizes[1]);
    assert_true(sizes[0] == sizes[1] && memcmp(saved, loaded, sizes[0]) == 0);
    free(saved);
    free(loaded);
}

static void a_harvest_outlasts_leaving_returning_saving_and_loading(void **state) {
    begin_level(state, USUAL);
    ask(state, "paint moss 0,0,0 0,1,0 3");
    json_t *all = instances(state);
    harvest_one(state, "moss");
    harvest_one(state, "trees");
    json_t *left = instances(state);
    assert_int_equal(json_array_size(left), json_array_size(all) - 2);
    ask(state, "viewer me 900,0,0");
    ask(state, "viewer me 0,0,0");
    ask(state, "save world.ink");

    begin_level(state, USUAL);
    ask(state, "open world.ink");
    assert_true(json_equal(instances(state), left));
    ask(state, "restore all");
    assert_true(json_equal(instances(state), all));
    ask(state, "harvest at=0,0,0 radius=100 value=60");
    assert_near(number_at(ask(state, "restore due=59"), "restored"), 0, 0);
    ask(state, "restore due=60");
    assert_true(json_equal(instances(state), all));
}

static void a_patch_that_adds_a_tier_and_raises_a_density_keeps_harvests_and_ids(void **state) {
    begin_level(state, USUAL);
    ask(state, "paint moss 0,0,0 0,1,0 3");
    const char *harvested = harvest_one(state, "moss");
    json_t *before = instances(state);
    ask(state, "save world.ink");

    begin_level(state, "layers: [{name: lava}, " MOSS(TIER("sprouts", "0.2", "3") ", " TIER(
                           "tufts", "0.5", "12")) ", {name: ink}]\n" TREES);
    assert_true(json_is_null(at(ask(state, "open world.ink"), "warning")));
    json_t *after = instances(state);
    assert_null(find_by(after, "id", harvested));
    assert_true(json_array_size(after) > json_array_size(before) * 3 / 2);
    for (size_t index = 0; index < json_array_size(before); index++) {
        json_t *old = json_array_get(before, index);
        json_t *kept = find_by(after, "id", text_at(old, "id"));
        assert_non_null(kept);
        assert_true(json_equal(at(kept, "position"), at(old, "position")));
    }
    ask(state, "restore all");
    assert_non_null(find_by(instances(state), "id", harvested));
}

static void opening_says_what_no_longer_fits_and_keeps_the_rest(void **state) {
    begin_level(state, USUAL);
    ask(state, "paint moss -3,0,0 0,1,0 1");
    ask(state, "paint ink 3,0,0 0,1,0 1");
    ask(state, "save world.ink");
    assert_near(number_at(ask(state, "save world.ink"), "written"), 0, 0);
    assert_fails(state, "save level.yaml", "not a world file");
    assert_fails(state, "open level.yaml", "not a world file");
    assert_fails(state, "open lost.ink", "No such file");

    begin_level(state, "layers: [{name: ink}]");
    json_t *report = ask(state, "open world.ink");
    assert_true(number_at(report, "cells_of_lost_layers") > 0);
    assert_true(json_is_string(at(report, "warning")));
    assert_string_equal(owner_at(state, "3,0,0"), "ink");
    assert_string_equal(owner_at(state, "-3,0,0"), "nobody");
    ask(state, "reset");
    assert_string_equal(owner_at(state, "3,0,0"), "nobody");
}

static void a_region_that_is_paged_out_refuses_hits_until_it_is_back(void **state) {
    ask(state, "quad floor 1,8,1 1,8,9 9,8,9 9,8,1");
    ask(state, "paint red 5,8,5 0,1,0 1");
    json_t *regions = ask(state, "regions");
    assert_true(json_equal(at(regions, "regions.0.hash"), at(ask(state, "hash"), "hash")));
    scratch_write("notes.txt", "Not to be lost");
    assert_fails(state, "page-out 5,8,5 notes.txt", "another kind");
    assert_fails(state, "page-out 5,8,5 no/region.bin", "No such");
    assert_fails(state, "page-in notes.txt", "notes.txt");

    ask(state, "page-out 5,8,5 region.bin");
    assert_true(json_is_true(at(ask(state, "regions"), "regions.0.paged_out")));
    assert_string_equal(text_at(ask(state, "paint blue 5,8,5 0,1,0 1"), "reason"), "paged_out");
    assert_fails(state, "page-out 5,8,5 region.bin", "paged out");
    ask(state, "page-in region.bin");
    assert_true(json_equal(ask(state, "regions"), regions));
    assert_string_equal(owner_at(state, "5,8,5"), "red");
}

static void a_recording_can_be_sought_both_ways_in_another_world(void **state) {
    begin_level(state, "{}");
    assert_fails(state, "frame", "record FILE");
    assert_fails(state, "record level.yaml", "another kind");
    ask(state, "paint red 0,0,0 0,1,0 1");
    ask(state, "record match.rec tick=10");
    assert_fails(state, "record other.rec", "stop it");
    ask(state, "paint blue 0,0,0 0,1,0 1");
    ask(state, "frame");
    ask(state, "paint green 0,0,0 0,1,0 1");
    ask(state, "frame tick=20 key");
    assert_fails(state, "frame tick=19", "fall");
    ask(state, "paint yellow 0,0,0 0,1,0 1");
    ask(state, "frame tick=30 last");
    assert_fails(state, "frame", "record FILE");
    json_t *hash = ask(state, "hash");

    begin_level(state, "{}");
    json_t *recording = ask(state, "seek match.rec");
    assert_near(number_at(recording, "edits"), 3, 0);
    assert_near(number_at(recording, "last_tick"), 30, 0);
    assert_near(number_at(recording, "keyframes"), 2, 0);
    assert_true(json_equal(ask(state, "hash"), hash));
    ask(state, "seek match.rec 29");
    assert_string_equal(owner_at(state, "0,0,0"), "green");
    ask(state, "seek match.rec 10");
    assert_string_equal(owner_at(state, "0,0,0"), "red");
    assert_null(find_by(at(ask(state, "events"), "events"), "type", "splat"));
    ask(state, "seek match.rec 11 effects");
    assert_string_equal(owner_at(state, "0,0,0"), "blue");
    assert_non_null(find_by(at(ask(state, "events"), "events"), "type", "splat"));
    assert_fails(state, "seek match.rec 9", "keyframe");
    assert_fails(state, "seek level.yaml", "level.yaml");
}

static void paint_on_a_surface_that_came_and_went_is_in_the_recording(void **state) {
    ask(state, "record passing.rec");
    ask(state, "box crate 0,0,0 1,1,1 movable");
    ask(state, "shoot red 0.5,5,0.5 0,-1,0 0.3");
    ask(state, "frame");
    json_t *hash = ask(state, "hash");
    ask(state, "frame");
    ask(state, "unload crate");
    ask(state, "frame last");
    assert_near(number_at(ask(state, "seek passing.rec 1"), "keyframes"), 3, 0);
    assert_true(json_equal(ask(state, "hash"), hash));
    ask(state, "box crate 0,0,0 1,1,1 movable");
    assert_string_equal(owner_at(state, "0.5,1,0.5"), "red");
}

static void a_movable_that_is_loaded_has_its_paint_and_no_marks(void **state) {
    ask(state, "box crate 0,0,0 1,1,1 movable");
    ask(state, "shoot red 0.5,5,0.5 0,-1,0 0.3");
    ask(state, "save crate.save");
    dialogue_restart(state);
    ask(state, "box crate 0,0,0 1,1,1 movable");
    ask(state, "move crate at=7,0,0");
    ask(state, "open crate.save");
    assert_string_equal(owner_at(state, "7.5,1,0.5"), "red");
    assert_int_equal(json_array_size(at(ask(state, "marks crate"), "parts.0.marks")), 0);
}

static void paging_out_spares_a_recording_and_a_region_that_is_out(void **state) {
    ask(state, "box floor 1,7,1 99,8,9");
    ask(state, "paint red 5,8,5 0,1,0 1");
    ask(state, "paint blue 90,8,5 0,1,0 1");
    json_t *hash = ask(state, "hash");
    ask(state, "record kept");
    ask(state, "frame last");
    assert_fails(state, "page-out 5,8,5 kept", "another kind");
    ask(state, "page-out 5,8,5 page");
    assert_fails(state, "page-out 90,8,5 ./page", "is paged out");
    ask(state, "page-in page");
    assert_fails(state, "record page", "another kind");
    ask(state, "page-out 90,8,5 page");
    ask(state, "page-in page");
    assert_true(json_equal(ask(state, "hash"), hash));
}

static void pictures_and_exports_replace_only_their_own_kind_whatever_its_name(void **state) {
    ask(state, FLOOR);
    ask(state, "save world.png");
    ask(state, "save world.glb");
    assert_fails(state, "zonemap world.png size=8x8", "another kind");
    assert_fails(state, "screenshot world.png from=0,9,6 at=0,0,0 size=8x8", "another kind");
    assert_fails(state, "export world.glb", "another kind");
    ask(state, "open world.png");
    ask(state, "open world.glb");
    scratch_write("picture", "");
    ask(state, "zonemap picture size=8x8");
    ask(state, "zonemap picture size=8x8");
    scratch_write("photo.jpg", "\xff\xd8\xff\xe0 and so on");
    ask(state, "zonemap photo.jpg size=8x8");
}

int run_saving_tests(void) {
    const struct CMUnitTest tests[] = {
        CONSOLE_TEST(paging_out_spares_a_recording_and_a_region_that_is_out),
        CONSOLE_TEST(pictures_and_exports_replace_only_their_own_kind_whatever_its_name),
        CONSOLE_TEST(paint_on_a_surface_that_came_and_went_is_in_the_recording),
        CONSOLE_TEST(a_movable_that_is_loaded_has_its_paint_and_no_marks),
        CONSOLE_TEST(a_loaded_world_has_the_same_samples_picture_tiers_and_instances),
        CONSOLE_TEST(a_harvest_outlasts_leaving_returning_saving_and_loading),
        CONSOLE_TEST(a_patch_that_adds_a_tier_and_raises_a_density_keeps_harvests_and_ids),
        CONSOLE_TEST(opening_says_what_no_longer_fits_and_keeps_the_rest),
        CONSOLE_TEST(a_region_that_is_paged_out_refuses_hits_until_it_is_back),
        CONSOLE_TEST(a_recording_can_be_sought_both_ways_in_another_world)};
    return cmocka_run_group_tests_name("saving", tests, scratch_enter, scratch_leave);
}
