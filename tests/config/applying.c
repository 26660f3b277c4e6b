/* Giving a configuration to a world that is running. */
#include "config/suites.h"

#include <stdio.h>

static ink_status apply(ink_world *world, const char *text, ink_error *error) {
    ink_config config = parse_config(text);
    const ink_status status = ink_config_apply(&config, NULL, NULL, world, error);
    ink_config_free(&config);
    return status;
}

static void tiles_that_name_no_layer_leave_the_styles_alone(void **state) {
    (void)state;
    ink_world *world = world_of("layers: [{name: a, tiers: [{meshes: [builtin:grass]}]}]");
    ink_error error;
    assert_int_equal(apply(world, "tiles: [{name: t, paint: b, meshes: [builtin:pine]}]", &error),
                     INK_ERROR_UNKNOWN);
    assert_contains(error.message, "paint.yaml:1: tile layer \"t\": paint \"b\"");
    assert_int_equal(ink_style_find(world, 0, "default"), 0);
    assert_int_equal(apply(world, "tiles: [{name: t, paint: a, meshes: [builtin:pine]}]", NULL),
                     INK_OK);
    ink_world_destroy(world);
}

/* One paint layer, and just over half the most tile layers, named after it. */
static void write_forests(char text[BUFSIZ], const char *name) {
    int length = snprintf(text, BUFSIZ, "layers: [{name: %s}]\ntiles:\n", name);
    for (int index = 0; index <= INK_MAX_TILE_LAYERS / 2; index++) {
        length += snprintf(text + length, BUFSIZ - length,
                           "- {name: %s%d, meshes: [builtin:pine]}\n", name, index);
    }
}

static void too_many_tile_layers_in_all_add_no_paint_layer(void **state) {
    (void)state;
    char text[BUFSIZ];
    write_forests(text, "a");
    ink_world *world = world_of(text);
    assert_int_equal(apply(world, text, NULL), INK_OK);
    write_forests(text, "b");
    assert_int_equal(apply(world, text, NULL), INK_ERROR_LIMIT);
    assert_int_equal(ink_layer_count(world), 1);
    ink_world_destroy(world);
}

static void a_layer_that_is_left_out_does_not_take_anothers_texture(void **state) {
    (void)state;
    scratch_write("a.png", "");
    scratch_write("b.png", "");
    ink_world *world = world_of("layers: [{name: a, texture: a.png}]");
    assert_int_equal(apply(world, "layers: [{name: b, texture: b.png}]", NULL), INK_OK);
    const int32_t textures[] = {INK_NONE, 0};
    for (int32_t layer = 0; layer < 2; layer++) {
        ink_look look;
        ink_look_init(&look, sizeof look);
        assert_int_equal(ink_layer_get_look(world, layer, &look, NULL), INK_OK);
        assert_int_equal(look.texture, textures[layer]);
    }
    ink_world_destroy(world);
}

int run_applying_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_that_name_no_layer_leave_the_styles_alone),
        cmocka_unit_test(too_many_tile_layers_in_all_add_no_paint_layer),
        cmocka_unit_test(a_layer_that_is_left_out_does_not_take_anothers_texture)};
    return cmocka_run_group_tests_name("applying", tests, scratch_enter, scratch_leave);
}
