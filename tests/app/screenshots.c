/* What `screenshot` shows, and what it refuses. */
#include <stdio.h>
#include <unistd.h>

#include "app/photo.h"
#include "app/suites.h"
#include "console/dialogue.h"

/* Shows 10 x 10 metres of the plane y = 0, with +X to the right and -Z at the top. */
#define FROM_ABOVE "from=0,5,0 at=0,0,0 fov=90"

static ink_image shoot(void **state, const char *view) {
    char line[256];
    snprintf(line, sizeof line, "screenshot view.png size=96x96 %s", view);
    ask(state, line);
    return photo_load("view.png");
}

static photo_hue central_hue(void **state, const char *view) {
    ink_image photo = shoot(state, view);
    photo_hue hue = photo_hue_at(&photo, 0.5, 0.5);
    ink_image_free(&photo);
    return hue;
}

static void assert_red_north_east_and_blue_south_west(void **state, const char *view) {
    ink_image photo = shoot(state, view);
    assert_int_equal(photo_hue_at(&photo, 0.75, 0.25), HUE_RED);
    assert_int_equal(photo_hue_at(&photo, 0.25, 0.75), HUE_BLUE);
    assert_int_equal(photo_hue_at(&photo, 0.25, 0.25), HUE_GREY);
    /* A disc of radius 2 in half of 100 square metres. */
    assert_near(photo_share(&photo, HUE_RED, 0.5, 1), 3.1416 * 4 / 50, 0.02);
    ink_image_free(&photo);
}

static void paint_shows_where_it_is_in_both_views(void **state) {
    ask(state, FLOOR);
    ask(state, "paint red 2.5,0,-2.5 0,1,0 2");
    ask(state, "paint blue -2.5,0,2.5 0,1,0 2");
    assert_red_north_east_and_blue_south_west(state, FROM_ABOVE);
    ink_image strip = shoot(state, FROM_ABOVE " view=cell-strip");
    assert_int_equal(photo_hue_at(&strip, 0.75, 0.25), HUE_RED);
    assert_int_equal(photo_hue_at(&strip, 0.25, 0.25), HUE_GREY);
    ink_image_free(&strip);
}

static void a_heightmap_a_thousand_kilometres_out_shows_its_paint(void **state) {
    enum { SIDE = 200 };
    static const uint16_t samples[SIDE * SIDE];
    scratch_write_bytes("flat.r16", samples, sizeof samples);
    ask(state, "heightmap flat.r16 cell=50 height=100 at=995000,0,995000");
    ask(state, "paint red 1000002.5,0,999997.5 0,1,0 2");
    ask(state, "paint blue 999997.5,0,1000002.5 0,1,0 2");
    assert_red_north_east_and_blue_south_west(state, "from=1e6,5,1e6 at=1e6,0,1e6 fov=90");
}

static void each_side_of_a_sheet_shows_its_own_paint(void **state) {
    ask(state, FLOOR " two-sided");
    ask(state, "paint red 0,0,0 0,1,0 2");
    ask(state, "paint blue 0,0,0 0,-1,0 2");
    assert_int_equal(central_hue(state, FROM_ABOVE), HUE_RED);
    assert_int_equal(central_hue(state, "from=0,-5,0 at=0,0,0"), HUE_BLUE);
}

static void a_denied_surface_is_drawn_bare(void **state) {
    scratch_write("dry.yaml",
                  "layers: [{name: red, color: '#e02020', filter: {deny_tags: [water]}}]");
    ask(state, "config dry.yaml");
    ask(state, "quad shore -5,0,-5 -5,0,5 0,0,5 0,0,-5");
    ask(state, "quad pond 0,0,-5 0,0,5 5,0,5 5,0,-5 tag=water");
    ask(state, "paint red -0.5,0,0 0,1,0 4");
    ink_image photo = shoot(state, FROM_ABOVE);
    assert_true(photo_share(&photo, HUE_RED, 0, 0.5) > 0.4);
    assert_near(photo_share(&photo, HUE_RED, 0.52, 1), 0, 0);
    ink_image_free(&photo);
}

static void plants_stand_where_they_grew_and_pictures_repeat(void **state) {
    scratch_write("lawn.yaml", "layers: [{name: seed, opacity: 0, blend: add, default_style: lawn,"
                               " styles: {lawn: {tiers: [{min_intensity: 0.2, density: 60,"
                               " meshes: [{mesh: 'builtin:grass'}]}]}}}]");
    ask(state, "config lawn.yaml");
    ask(state, FLOOR);
    ask(state, "fill seed min=1,-1,-5 max=5,1,5");
    ink_image photos[] = {shoot(state, FROM_ABOVE), shoot(state, FROM_ABOVE)};
    assert_true(photo_share(&photos[0], HUE_GREEN, 0.65, 1) > 0.15);
    assert_near(photo_share(&photos[0], HUE_GREEN, 0, 0.5), 0, 0);
    assert_memory_equal(photos[0].pixels, photos[1].pixels, (size_t)4 * 96 * 96);
    ink_image_free(&photos[0]);
    ink_image_free(&photos[1]);
}

/* The sun stands in the south-west, nearly 40 degrees high. */
static void a_block_casts_a_shadow(void **state) {
    ask(state, FLOOR);
    ask(state, "box block -1,0,-1 1,2.5,1");
    ink_image photo = shoot(state, FROM_ABOVE);
    assert_true(photo_brightness_at(&photo, 0.79, 0.34) <
                0.85 * photo_brightness_at(&photo, 0.21, 0.66));
    ink_image_free(&photo);
}

static void a_flat_floor_is_not_shaded_at_the_edge_of_the_picture(void **state) {
    ask(state, "quad floor -50,0,-50 -50,0,50 50,0,50 50,0,-50");
    ink_image photo = shoot(state, "from=0,8,12 at=0,0,0 fov=24");
    assert_near(photo_brightness_at(&photo, 0.5, 0), photo_brightness_at(&photo, 0.5, 0.5), 0.02);
    ink_image_free(&photo);
}

static void paint_shows_through_glass(void **state) {
    scratch_write("pane.mtl", "newmtl glass\nKd 0.5 0.5 0.5\nd 0.2\n");
    scratch_write("pane.obj", "mtllib pane.mtl\nusemtl glass\n"
                              "v -5 3 -5\nv -5 3 5\nv 5 3 5\nv 5 3 -5\nf 1 2 3 4\n");
    ask(state, FLOOR);
    ask(state, "load pane.obj");
    ask(state, "paint red 0,0,0 0,1,0 1");
    assert_int_equal(central_hue(state, FROM_ABOVE), HUE_RED);
}

static void an_empty_scene_is_sky(void **state) {
    ink_image photo = shoot(state, "from=0,0,0 at=0,1,-1");
    assert_true(photo_share(&photo, HUE_BLUE, 0, 1) > 0.2);
    ink_image_free(&photo);
}

static void bad_requests_name_their_cause(void **state) {
    assert_fails(state, "screenshot a.png from=1,1,1 at=1,1,1", "same point");
    assert_fails(state, "screenshot a.png size=8192x8192 from=0,5,0 at=0,0,0", "8192x8192");
    assert_fails(state, "screenshot a.png from=0,5,0 at=0,0,0 fov=179", "fov");
    assert_fails(state, "screenshot absent/a.png size=8x8 from=0,5,0 at=0,0,0", "absent/a.png");
    assert_int_not_equal(access("a.png", F_OK), 0);
}

int run_screenshot_tests(void) {
    const struct CMUnitTest tests[] = {
        CONSOLE_TEST(paint_shows_where_it_is_in_both_views),
        CONSOLE_TEST(a_heightmap_a_thousand_kilometres_out_shows_its_paint),
        CONSOLE_TEST(each_side_of_a_sheet_shows_its_own_paint),
        CONSOLE_TEST(a_denied_surface_is_drawn_bare),
        CONSOLE_TEST(plants_stand_where_they_grew_and_pictures_repeat),
        CONSOLE_TEST(a_block_casts_a_shadow),
        CONSOLE_TEST(a_flat_floor_is_not_shaded_at_the_edge_of_the_picture),
        CONSOLE_TEST(paint_shows_through_glass),
        CONSOLE_TEST(an_empty_scene_is_sky),
        CONSOLE_TEST(bad_requests_name_their_cause),
    };
    return cmocka_run_group_tests_name("screenshots", tests, scratch_enter, scratch_leave);
}
