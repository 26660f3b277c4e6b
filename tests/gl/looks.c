/* The ready look: colours, finishes, textures, edges and rims. */
#include "gl/camera.h"

#include <epoxy/gl.h>

enum { CENTRE = PICTURE_PIXELS / 2 + PICTURE_SIDE / 2, RED = 0, GREEN = 1, BLUE = 2, ALPHA = 3 };

static const ink_vec3 up = {0, 1, 0};

/* Three layers, each of which is one channel of the picture. */
static ink_world *watch_primaries(camera *lens) {
    ink_world *world = camera_watch(lens, stage_world(NULL, 3));
    for (int layer = 0; layer < 3; layer++) {
        stage_color(world, layer, (ink_color){layer == RED, layer == GREEN, layer == BLUE});
    }
    return world;
}

static void expect_pixel(const camera *lens, int pixel, const double expected[4]) {
    for (int channel = 0; channel < 4; channel++) {
        assert_float_equal(lens->picture[pixel][channel] / 255.0, expected[channel], 0.01);
    }
}

static void a_new_colour_changes_the_picture_and_not_the_hash(void **state) {
    ink_world *world = watch_primaries(*state);
    const panel ground = stage_floor(world, 0, 2);
    stage_paint(world, RED, ground.centre, up, 1);
    camera_draw(*state, &ground, SHOW_ALBEDO);
    expect_pixel(*state, CENTRE, (double[]){1, 0, 0, 1});
    const uint64_t hash = ink_world_hash(world);
    stage_color(world, RED, (ink_color){0.2F, 0.4F, 0.8F});
    camera_draw(*state, &ground, SHOW_ALBEDO);
    expect_pixel(*state, CENTRE, (double[]){0.2, 0.4, 0.8, 1});
    expect_pixel(*state, 0, (double[]){0, 0, 0, 0});
    assert_int_equal(ink_world_hash(world), hash);
}

static void expect_owners_colours(camera *lens, show what) {
    ink_world *world = watch_primaries(lens);
    const panel slope = stage_panel(world, (ink_vec3){1, 2, 3}, (ink_vec3){-2, 3, 1}, 2, NULL);
    stage_shoot(world, &slope, 25, &(uint64_t){7});
    camera_draw(lens, &slope, what);
    int different = 0;
    for (int pixel = 0; pixel < PICTURE_PIXELS; pixel++) {
        const ink_point point = camera_point(&slope, pixel);
        int32_t owner = INK_NONE;
        EXPECT_OK(ink_sample_batch(world, &point, 1, 0, INK_ALL_LAYERS, NULL, &owner, &error));
        const uint8_t *color = lens->picture[pixel];
        int drawn = color[GREEN] > color[RED] ? GREEN : RED;
        drawn = color[BLUE] > color[drawn] ? BLUE : drawn;
        different += (color[ALPHA] > 127 ? drawn : INK_NONE) != owner;
    }
    assert_in_range(different, 0, PICTURE_PIXELS / 200);
}

static void ink_is_drawn_in_its_owners_colour_and_nowhere_else(void **state) {
    expect_owners_colours(*state, SHOW_ALBEDO);
    expect_owners_colours(*state, SHOW_COLOR);
}

static void rivals_leave_no_bare_gap_where_two_or_three_meet(void **state) {
    camera *lens = *state;
    ink_world *world = watch_primaries(lens);
    const panel ground = stage_floor(world, 0, 1.5);
    EXPECT_OK(ink_fill(world, NULL, RED, INK_NONE, &error));
    stage_shoot(world, &ground, 9, &(uint64_t){8});
    camera_draw(lens, &ground, SHOW_ALBEDO);
    for (int pixel = 0; pixel < PICTURE_PIXELS; pixel++) {
        assert_in_range(lens->picture[pixel][ALPHA], 250, 255);
    }
}

static void layers_shot_at_one_spot_cover_only_that_disc_with_a_soft_edge(void **state) {
    camera *lens = *state;
    ink_world *world = watch_primaries(lens);
    const panel ground = stage_floor(world, 0, 2);
    for (int layer = 0; layer < 3; layer++) {
        stage_paint(world, layer, ground.centre, up, 1);
    }
    camera_draw(lens, &ground, SHOW_ALBEDO);
    double area = 0;
    int partial = 0;
    for (int pixel = 0; pixel < PICTURE_PIXELS; pixel++) {
        area += lens->picture[pixel][ALPHA] / 255.0 * 16 / PICTURE_PIXELS;
        partial += lens->picture[pixel][ALPHA] > 0 && lens->picture[pixel][ALPHA] < 255;
    }
    assert_float_equal(area, acos(-1), 0.06);
    const int edge_pixels = 201; /* round a radius of 32 */
    assert_in_range(partial, edge_pixels / 2, edge_pixels * 2);
}

static void the_rim_leans_straight_outward_all_round(void **state) {
    camera *lens = *state;
    ink_world *world = watch_primaries(lens);
    const panel ground = stage_floor(world, 0, 1);
    stage_paint(world, RED, ground.centre, up, 0.8);
    camera_draw(lens, &ground, SHOW_NORMAL);
    for (int pixel = 0; pixel < PICTURE_PIXELS; pixel++) {
        const ink_vec3 at = camera_point(&ground, pixel).position;
        const double radius = hypot(at.x, at.z);
        const double x = lens->picture[pixel][0] / 127.5 - 1;
        const double z = lens->picture[pixel][2] / 127.5 - 1;
        if (radius > 0.77 && radius < 0.785) {
            assert_true((x * at.x + z * at.z) / radius > 0.3);
            assert_true(fabs(x * at.z - z * at.x) / radius < 0.1);
        } else if (radius < 0.55 || radius > 0.83) {
            assert_true(hypot(x, z) < 0.15);
        }
    }
}

static void a_stain_is_soft_and_flat(void **state) {
    camera *lens = *state;
    ink_world *world = camera_watch(lens, stage_world(NULL, 0));
    const panel ground = stage_floor(world, 0, 2);
    stage_paint(world, stage_layer(world, INK_BLEND_ADD, NULL), ground.centre, up, 1.8);
    camera_draw(lens, &ground, SHOW_ALBEDO);
    assert_int_equal(lens->picture[CENTRE][ALPHA], 255);
    for (int pixel = CENTRE + 1; pixel < CENTRE + PICTURE_SIDE / 2; pixel++) {
        assert_in_range(lens->picture[pixel - 1][ALPHA] - lens->picture[pixel][ALPHA] + 1, 0, 24);
    }
    camera_draw(lens, &ground, SHOW_NORMAL);
    for (int pixel = 0; pixel < PICTURE_PIXELS; pixel++) {
        expect_pixel(lens, pixel, (double[]){0.5, 1, 0.5, 1});
    }
}

static void finish_emission_and_opacity_blend_over_the_bare_surface(void **state) {
    ink_world *world = watch_primaries(*state);
    const panel ground = stage_floor(world, 0, 1);
    stage_paint(world, RED, ground.centre, up, 0.8);
    const ink_look look = {sizeof look, {1, 0.5F, 0}, 0.4F, 1, 0.8F, 0.5F, 0, INK_NONE, 1};
    EXPECT_OK(ink_layer_set_look(world, RED, &look, &error));
    camera_draw(*state, &ground, SHOW_FINISH);
    expect_pixel(*state, CENTRE, (double[]){0.7, 0.5, 0.4, 0.2});
}

/* Its second slice is red on the left and green on the right. */
static void give_stripes(const camera *lens) {
    static const uint8_t texels[] = {0, 0, 0, 255, 0, 0, 0, 255, 255, 0, 0, 255, 0, 255, 0, 255};
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 2, 1, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    ink_gl_set_look_textures(lens->gl, texture);
}

static void a_texture_repeats_at_its_size_and_ignores_the_render_origin(void **state) {
    camera *lens = *state;
    ink_world *world = watch_primaries(lens);
    const panel ground = stage_panel(world, (ink_vec3){-1e6, 0, 1e6}, up, 4, NULL);
    EXPECT_OK(ink_fill(world, NULL, RED, INK_NONE, &error));
    const ink_look look = {sizeof look, {1, 1, 1}, 0.5F, 0, 0, 1, 0, 1, 0.75F};
    EXPECT_OK(ink_layer_set_look(world, RED, &look, &error));
    give_stripes(lens);
    lens->origin = ground.centre;
    camera_draw(lens, &ground, SHOW_ALBEDO);
    uint8_t row[PICTURE_SIDE][4];
    memcpy(row, lens->picture[PICTURE_PIXELS / 2], sizeof row);
    const int stripe = 6; /* pixels in 0.375 m */
    for (int column = stripe; column < PICTURE_SIDE; column++) {
        assert_int_equal(row[column][RED], row[column - stripe][GREEN]);
        assert_int_equal(row[column][RED] + row[column][GREEN], 255);
    }
    lens->origin = stage_along(ground.centre, (ink_vec3){1, 1, 1}, 33.3);
    camera_draw(lens, &ground, SHOW_ALBEDO);
    assert_memory_equal(row, lens->picture[PICTURE_PIXELS / 2], sizeof row);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_colour_changes_the_picture_and_not_the_hash),
        cmocka_unit_test(ink_is_drawn_in_its_owners_colour_and_nowhere_else),
        cmocka_unit_test(rivals_leave_no_bare_gap_where_two_or_three_meet),
        cmocka_unit_test(layers_shot_at_one_spot_cover_only_that_disc_with_a_soft_edge),
        cmocka_unit_test(the_rim_leans_straight_outward_all_round),
        cmocka_unit_test(a_stain_is_soft_and_flat),
        cmocka_unit_test(finish_emission_and_opacity_blend_over_the_bare_surface),
        cmocka_unit_test(a_texture_repeats_at_its_size_and_ignores_the_render_origin)};
    return cmocka_run_group_tests(tests, camera_open_es, camera_close);
}
