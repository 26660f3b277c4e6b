/* What shaders place looks as it does when the CPU places it. */
#include <math.h>

#include "app/photo.h"
#include "app/suites.h"
#include "console/dialogue.h"

#define VIEW " from=7,5,7 at=0,0,0 size=96x64 frames=1"

/* The share of the pixels whose brightness clearly differs. */
static double difference(const char *first, const char *second) {
    ink_image one = photo_load(first);
    ink_image other = photo_load(second);
    double differing = 0;
    for (uint32_t row = 0; row < one.height; row++) {
        for (uint32_t column = 0; column < one.width; column++) {
            const double x = (column + 0.5) / one.width;
            const double y = (row + 0.5) / one.height;
            differing +=
                fabs(photo_brightness_at(&one, x, y) - photo_brightness_at(&other, x, y)) > 0.1;
        }
    }
    differing /= one.width * one.height;
    ink_image_free(&one);
    ink_image_free(&other);
    return differing;
}

static void tiers_and_tiles_stand_and_cast_shadows_alike_on_either_path(void **state) {
    scratch_write("layers.yaml",
                  "layers: [{name: seed, opacity: 0, tiers: [{backend: gpu, density: 0.5, meshes:"
                  " [{mesh: 'builtin:crystal', scale: [1, 3], sink: 0.2, pivot: base}]}]}]\n"
                  "tiles: [{name: trees, backend: gpu, tile_size: 3, range: 1, rotate: true,"
                  " scale: 0.6, meshes: ['builtin:pine']}]");
    ask(state, "config layers.yaml");
    ask(state, FLOOR);
    ask(state, "screenshot bare.png" VIEW);
    ask(state, "viewer player 0,0,0");
    ask(state, "fill seed");
    assert_near(number_at(ask(state, "screenshot cpu.png" VIEW), "placed"), 0, 0);
    const size_t count = json_array_size(at(ask(state, "instances"), "instances"));

    ask(state, "serve-gpu shaders");
    json_t *answer = ask(state, "screenshot gpu.png" VIEW);
    assert_in_range(number_at(answer, "placed"), 0.8 * count, count);
    assert_near(number_at(answer, "drawn"), number_at(answer, "placed"), 0);
    assert_true(number_at(answer, "frame_ms") > 0);
    assert_true(difference("bare.png", "cpu.png") > 0.15);
    assert_true(difference("cpu.png", "gpu.png") < 0.01);

    /* The first picture's placer took the world's requests, and the second needs them again. */
    ask(state, "screenshot again.png" VIEW);
    assert_true(difference("gpu.png", "again.png") < 0.001);
    assert_near(number_at(ask(state, "stats"), "instances.clustered"), 0, 0);
}

static void a_tier_that_shaders_place_still_plays_its_effects(void **state) {
    scratch_write(
        "layers.yaml",
        "layers: [{name: seed, color: '#f00000', opacity: 0, tiers: [{backend: gpu,"
        " density: 0.01, promote_effect: 'builtin:leaves', meshes: ['builtin:blade']}]}]");
    ask(state, "config layers.yaml");
    ask(state, "serve-gpu shaders");
    ask(state, FLOOR);
    ask(state, "fill seed");
    ask(state, "screenshot view.png from=0,10,0 at=0,0,0 size=128x128 effects");
    ink_image photo = photo_load("view.png");
    assert_true(photo_share(&photo, HUE_RED, 0, 1) > 0.002);
    ink_image_free(&photo);
}

int run_placed_tests(void) {
    const struct CMUnitTest tests[] = {
        CONSOLE_TEST(tiers_and_tiles_stand_and_cast_shadows_alike_on_either_path),
        CONSOLE_TEST(a_tier_that_shaders_place_still_plays_its_effects),
    };
    return cmocka_run_group_tests_name("placed", tests, scratch_enter, scratch_leave);
}
