/* Rendered weights and owners against queries, in OpenGL ES 3.0 and again in desktop OpenGL. */
#include "gl/camera.h"

#include <epoxy/gl.h>
#include <stdio.h>

static const int many_pixels = PICTURE_PIXELS / 10;

static void pixels_agree_with_queries_at_any_tilt(void **state) {
    uint64_t seed = 1;
    for (int round = 0; round < 12; round++) {
        ink_world *world = camera_watch(*state, stage_world(NULL, 5));
        stage_layer(world, INK_BLEND_ADD, NULL);
        double numbers[6];
        for (int index = 0; index < 6; index++) {
            numbers[index] = stage_random(&seed, -20, 20);
        }
        const panel slope = stage_panel(world, (ink_vec3){numbers[0], numbers[1], numbers[2]},
                                        (ink_vec3){numbers[3], numbers[4], numbers[5]}, 3, NULL);
        for (int volley = 0; volley < 2; volley++) {
            stage_shoot(world, &slope, 30, &seed);
            assert_true(camera_expect_agreement(*state, &slope) > many_pixels);
        }
    }
}

static void each_side_of_a_wall_of_no_thickness_shows_its_own_paint(void **state) {
    const ink_vec3 normals[] = {{0, 0, 1}, {1, 0, 1}, {1, 0, -1}, {0, 1, 1}, {1, -1, 1}, {3, 0, 4}};
    for (size_t index = 0; index < sizeof normals / sizeof normals[0]; index++) {
        camera *lens = *state;
        ink_world *world = camera_watch(lens, stage_world(NULL, 2));
        const panel front = stage_panel(world, (ink_vec3){0.3, 1, 0}, normals[index], 1, NULL);
        const panel sides[] = {front, panel_back(front)};
        stage_paint(world, 0, front.centre, front.normal, 0.7);
        assert_int_equal(camera_expect_agreement(lens, &sides[1]), 0);
        stage_paint(world, 1, front.centre, sides[1].normal, 0.5);
        for (int side = 0; side < 2; side++) {
            assert_true(camera_expect_agreement(lens, &sides[side]) > many_pixels);
            const uint8_t *centre = lens->picture[PICTURE_PIXELS / 2 + PICTURE_SIDE / 2];
            assert_int_equal(centre[side], 255);
            assert_int_equal(centre[1 - side], 0);
        }
    }
}

static void all_32_layers_can_share_a_cell(void **state) {
    ink_world *world = camera_watch(*state, stage_world(NULL, INK_MAX_LAYERS));
    const panel slope = stage_panel(world, (ink_vec3){0}, (ink_vec3){0.7, 1, 0.6}, 1, NULL);
    for (int layer = 0; layer < INK_MAX_LAYERS; layer++) {
        const int row = layer / 6;
        const ink_point point = panel_point(&slope, layer % 6 * 0.2 - 0.4, row * 0.2 - 0.4);
        stage_paint(world, layer, point.position, point.normal, 0.25);
    }
    assert_true(camera_expect_agreement(*state, &slope) > many_pixels);
}

static void paint_a_thousand_kilometres_out_is_as_exact(void **state) {
    camera *lens = *state;
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.voxel_size = 0.1;
    ink_world *world = camera_watch(lens, stage_world(&desc, 4));
    const ink_vec3 far = {1e6 + 0.123, -2500.7, -1e6 - 0.456};
    const panel slope = stage_panel(world, far, (ink_vec3){1, 3, -2}, 3, NULL);
    stage_shoot(world, &slope, 60, &(uint64_t){2});
    for (int move = 0; move < 2; move++) {
        lens->origin = stage_along(far, (ink_vec3){1, -2, 3}, 17.3 * move);
        assert_true(camera_expect_agreement(lens, &slope) > many_pixels);
    }
}

static void a_surface_hides_the_layers_that_deny_it(void **state) {
    ink_world *world = camera_watch(*state, stage_world(NULL, 0));
    ink_filter filter;
    ink_filter_init(&filter, sizeof filter);
    filter.deny_tags = (ink_names){(const char *[]){"Glass"}, 1};
    stage_layer(world, INK_BLEND_COVER, &filter);
    const ink_vec3 up = {0, 1, 0};
    const panel stone = stage_panel(world, (ink_vec3){-1, 0, 0}, up, 1, "Stone");
    const panel glass = stage_panel(world, (ink_vec3){1, 0, 0}, up, 1, "Glass");
    stage_paint(world, 0, (ink_vec3){-0.3, 0, 0}, up, 1.2);
    assert_true(camera_expect_agreement(*state, &stone) > many_pixels);
    assert_int_equal(camera_expect_agreement(*state, &glass), 0);
}

static void cells_with_no_tiles_show_their_paint_and_no_atlas_shows_none(void **state) {
    camera *lens = *state;
    ink_world *world = camera_watch(lens, stage_world(NULL, 8));
    panel ground = stage_floor(world, 0, 14);
    stage_shoot(world, &ground, 2000, &(uint64_t){3});
    stage_paint(world, 6, ground.centre, ground.normal, 4);
    ground.right.x = 2;
    ground.up.z = -2;
    stage_atlas(world, INK_MIN_ATLAS_BYTES);
    EXPECT_OK(ink_atlas_follow(world, &(ink_vec3){14, 0, 14}, 1, &error));
    assert_int_equal(camera_expect_agreement(lens, &ground), PICTURE_PIXELS);
    EXPECT_OK(ink_atlas_set(world, NULL, &error));
    camera_draw(lens, &ground, SHOW_OWNER);
    static const uint8_t bare[sizeof lens->picture];
    assert_memory_equal(lens->picture, bare, sizeof bare);
}

static void paint_far_beyond_a_full_atlas_keeps_its_owners(void **state) {
    camera *lens = *state;
    ink_world *world = camera_watch(lens, stage_world(NULL, INK_MAX_LAYERS));
    const panel slope = stage_panel(world, (ink_vec3){-9, 0, 7}, (ink_vec3){1, 8, 0}, 48, NULL);
    stage_atlas(world, INK_MIN_ATLAS_BYTES);
    uint64_t seed = 9;
    for (int shot = 0; shot < 30; shot++) {
        const ink_point point = panel_point(&slope, shot / 15.0 - 1, stage_random(&seed, -1, 1));
        stage_paint(world, shot * 7 % INK_MAX_LAYERS, point.position, point.normal, 12);
        EXPECT_OK(ink_atlas_follow(world, &point.position, 1, &error));
        stage_update(world);
    }
    ink_atlas_stats stats;
    ink_atlas_stats_get(world, &stats, sizeof stats);
    assert_true(stats.distant_cells > stats.exact_cells + stats.coarse_cells);
    camera_draw(lens, &slope, SHOW_OWNER);
    int different = 0;
    for (int pixel = 0; pixel < PICTURE_PIXELS; pixel++) {
        const ink_point point = camera_point(&slope, pixel);
        int32_t owner = INK_NONE;
        EXPECT_OK(ink_sample_batch(world, &point, 1, 0, INK_ALL_LAYERS, NULL, &owner, &error));
        different += lens->picture[pixel][0] - 1 != owner;
    }
    /* Whole cells are a quarter of a metre off on average, along at most 30 circles of 75 m. */
    assert_in_range(different, 0, PICTURE_PIXELS * 0.25 * 30 * 75 / (96 * 96));
}

static void the_cell_strips_shader_shows_what_its_query_answers(void **state) {
    camera *lens = *state;
    ink_world *world = camera_watch(lens, stage_world(NULL, 4));
    lens->origin = (ink_vec3){5000, 10, -7000};
    const panel slope = stage_panel(world, lens->origin, (ink_vec3){1, 2, 3}, 4, NULL);
    stage_cell_strip(world, (ink_box){{4997, 5, -7005}, {5006, 14, -6995}}, 7, 5);
    for (int layer = 0; layer < 4; layer++) {
        stage_color(world, layer, (ink_color){(float)(layer + 1) / 255, 0, 0});
    }
    stage_shoot(world, &slope, 200, &(uint64_t){4});
    camera_draw(lens, &slope, SHOW_STRIP);
    int painted = 0;
    int different = 0;
    for (int pixel = 0; pixel < PICTURE_PIXELS; pixel++) {
        const ink_point point = camera_point(&slope, pixel);
        int32_t layer = INK_NONE;
        EXPECT_OK(ink_cell_strip_sample(world, &point, 1, 0, NULL, &layer, &error));
        painted += layer != INK_NONE;
        different += lens->picture[pixel][0] != layer + 1;
    }
    assert_true(painted > many_pixels);
    assert_in_range(different, 0, 3); /* a centre can lie within rounding of an edge */
}

static void uploading_ignores_and_restores_the_hosts_pixel_settings(void **state) {
    ink_world *world = camera_watch(*state, stage_world(NULL, 4));
    const panel ground = stage_floor(world, 0, 3);
    stage_zone_maps(world, (ink_box){{-3, -1, -3}, {3, 1, 3}}, 33, 21);
    stage_shoot(world, &ground, 40, &(uint64_t){5});
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 3);
    if (epoxy_is_desktop_gl()) {
        glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
    }
    assert_true(camera_expect_agreement(*state, &ground) > many_pixels);
    GLint skipped = 0;
    glGetIntegerv(GL_UNPACK_SKIP_ROWS, &skipped);
    assert_int_equal(skipped, 3);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
    if (epoxy_is_desktop_gl()) {
        GLint swapped = GL_FALSE;
        glGetIntegerv(GL_UNPACK_SWAP_BYTES, &swapped);
        assert_true(swapped);
        glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_FALSE);
    }
    assert_true(glIsTexture(ink_gl_texture(((camera *)*state)->gl, INK_TEXTURE_ZONES_FIFTH)));
}

static void the_shaders_carry_the_librarys_version(void **state) {
    (void)state;
    char line[64];
    snprintf(line, sizeof line, "#define INK_SHADER_VERSION %d\n", INK_SHADER_VERSION);
    assert_non_null(strstr(ink_gl_paint_shader(), line));
    assert_non_null(strstr(ink_gl_cell_strip_shader(), line));
}

static void a_shader_that_does_not_compile_is_named(void **state) {
    (void)state;
    const char *const broken[] = {"#version 300 es\nvoid main() { nonsense; }\n", NULL};
    uint32_t program = 0;
    ink_error error = {0};
    assert_int_equal(ink_gl_program_create(broken, broken, &program, &error), INK_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "vertex shader"));
}

static void a_local_layer_is_drawn_but_owns_nothing(void **state) {
    camera *lens = *state;
    ink_world *world = camera_watch(lens, stage_world(NULL, 0));
    ink_layer_desc desc;
    ink_layer_desc_init(&desc, sizeof desc);
    desc.name = "footprints";
    desc.local = 1;
    desc.rival_group = 5;
    int32_t footprints = INK_NONE;
    EXPECT_OK(ink_layer_add(world, &desc, &footprints, &error));
    const int32_t team = stage_layer(world, INK_BLEND_COVER, NULL);
    const panel ground = stage_floor(world, 0, 2);
    stage_paint(world, footprints, ground.centre, ground.normal, 1.8);
    assert_int_equal(camera_expect_agreement(lens, &ground), 0);
    camera_draw(lens, &ground, SHOW_COLOR);
    assert_int_equal(lens->picture[PICTURE_PIXELS / 2 + PICTURE_SIDE / 2][3], 255);
    stage_paint(world, team, ground.centre, ground.normal, 1);
    assert_true(camera_expect_agreement(lens, &ground) > many_pixels);
}

static PFNGLGETINTEGERVPROC drivers_get_integer;

static void get_integer_with_few_pages(GLenum name, GLint *value) {
    drivers_get_integer(name, value);
    *value = name == GL_MAX_ARRAY_TEXTURE_LAYERS ? 12 : *value;
}

static void an_atlas_past_the_drivers_limit_changes_no_texture_and_shows_no_paint(void **state) {
    camera *lens = *state;
    ink_world *world = camera_watch(lens, stage_world(NULL, 4));
    const panel ground = stage_floor(world, 0, 3);
    stage_shoot(world, &ground, 40, &(uint64_t){5});
    assert_true(camera_expect_agreement(lens, &ground) > many_pixels);
    stage_atlas(world, 32 << 20);
    stage_update(world);
    const GLuint index = ink_gl_texture(lens->gl, INK_TEXTURE_INDEX);
    glBindTexture(GL_TEXTURE_2D, index);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0); /* a mark that a new one would lack */
    drivers_get_integer = epoxy_glGetIntegerv;
    epoxy_glGetIntegerv = get_integer_with_few_pages;
    const ink_status status = ink_gl_upload(lens->gl, NULL, NULL);
    epoxy_glGetIntegerv = drivers_get_integer;
    assert_int_equal(status, INK_ERROR_LIMIT);
    GLint mark = 1;
    glBindTexture(GL_TEXTURE_2D, ink_gl_texture(lens->gl, INK_TEXTURE_INDEX));
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, &mark);
    assert_int_equal(mark, 0);
    EXPECT_OK(ink_gl_bind(lens->gl, lens->program, 2, NULL, &error));
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glReadPixels(0, 0, PICTURE_SIDE, PICTURE_SIDE, GL_RGBA, GL_UNSIGNED_BYTE, lens->picture);
    static const uint8_t bare[sizeof lens->picture];
    assert_memory_equal(lens->picture, bare, sizeof bare);
    assert_true(camera_expect_agreement(lens, &ground) > many_pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_agree_with_queries_at_any_tilt),
        cmocka_unit_test(each_side_of_a_wall_of_no_thickness_shows_its_own_paint),
        cmocka_unit_test(all_32_layers_can_share_a_cell),
        cmocka_unit_test(paint_a_thousand_kilometres_out_is_as_exact),
        cmocka_unit_test(a_surface_hides_the_layers_that_deny_it),
        cmocka_unit_test(cells_with_no_tiles_show_their_paint_and_no_atlas_shows_none),
        cmocka_unit_test(paint_far_beyond_a_full_atlas_keeps_its_owners),
        cmocka_unit_test(the_cell_strips_shader_shows_what_its_query_answers),
        cmocka_unit_test(uploading_ignores_and_restores_the_hosts_pixel_settings),
        cmocka_unit_test(the_shaders_carry_the_librarys_version),
        cmocka_unit_test(a_shader_that_does_not_compile_is_named),
        cmocka_unit_test(a_local_layer_is_drawn_but_owns_nothing),
        cmocka_unit_test(an_atlas_past_the_drivers_limit_changes_no_texture_and_shows_no_paint)};
    return cmocka_run_group_tests_name("es", tests, camera_open_es, camera_close) +
           cmocka_run_group_tests_name("desktop", tests, camera_open_desktop, camera_close);
}
