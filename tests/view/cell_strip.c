/* The cell strip's layout, its closest-N eviction, and its refill from the canvas. */
#include "view/host.h"

static const ink_vec3 up = {0, 1, 0};
static const ink_box box = {{-8, -8, -8}, {8, 8, 8}};

static int set_up(void **state) {
    *state = stage_world(NULL, 4);
    stage_floor(*state, 0, 8);
    return 0;
}

static int tear_down(void **state) {
    ink_world_destroy(*state);
    return 0;
}

static int32_t shown_at(const ink_world *world, double x, double z) {
    const ink_point point = {{x, 0, z}, up, 0};
    int32_t layer = 0;
    float value = 0;
    EXPECT_OK(ink_cell_strip_sample(world, &point, 1, 0, &value, &layer, &error));
    assert_true((value > 0) == (layer != INK_NONE));
    return layer;
}

static void the_default_strip_is_16_megabytes_and_a_hit_uploads_its_cells(void **state) {
    ink_cell_strip_desc desc;
    ink_cell_strip_desc_init(&desc, sizeof desc);
    desc.box = box;
    EXPECT_OK(ink_cell_strip_set(*state, &desc, &error));
    host renderer = {0};
    assert_int_equal(host_catch_up(&renderer, *state), 16 << 20);
    assert_int_equal(host_texture_bytes(&renderer, INK_TEXTURE_CELL_STRIP), 16 << 20);
    assert_int_equal(renderer.shapes[INK_TEXTURE_CELL_STRIP].format, INK_TEXEL_RGBA32_FLOAT);
    stage_paint(*state, 0, (ink_vec3){0, 0, 0}, up, 0.4);
    assert_int_equal(host_catch_up(&renderer, *state), 8 * 16 * 32);
    host_free(&renderer);
}

static void a_slot_holds_position_radius_colour_and_intensity(void **state) {
    stage_cell_strip(*state, box, 1, 2);
    stage_paint(*state, 2, (ink_vec3){1, 0, -3}, up, 0.5);
    stage_color(*state, 2, (ink_color){0.25F, 0.5F, 0.75F});
    host renderer = {0};
    host_catch_up(&renderer, *state);
    const float expected[16] = {9, 8, 5, 0.5F, 0.25F, 0.5F, 0.75F, 1};
    const float *texels = host_texel(&renderer, INK_TEXTURE_CELL_STRIP, 0, 0, 0);
    for (int part = 0; part < 16; part++) {
        assert_float_equal(texels[part], expected[part], 0.01);
    }
    host_free(&renderer);
}

static void a_full_cell_keeps_the_splats_nearest_its_centre(void **state) {
    stage_cell_strip(*state, box, 1, 2);
    stage_paint(*state, 0, (ink_vec3){4, 0, 0}, up, 0.5);
    stage_paint(*state, 1, (ink_vec3){2, 0, 0}, up, 0.5);
    stage_paint(*state, 2, (ink_vec3){6, 0, 0}, up, 0.5);
    assert_int_equal(shown_at(*state, 4, 0), 0);
    assert_int_equal(shown_at(*state, 6, 0), INK_NONE);
    stage_paint(*state, 3, (ink_vec3){0, 0, 3}, up, 0.5);
    assert_int_equal(shown_at(*state, 4, 0), INK_NONE);
    assert_int_equal(shown_at(*state, 2, 0), 1);
    assert_int_equal(shown_at(*state, 0, 3.45), 3);
    assert_int_equal(shown_at(*state, 0, 3.55), INK_NONE);
    assert_int_equal(shown_at(*state, 100, 0), INK_NONE);
}

static void the_newest_splat_shows_and_erasing_bares(void **state) {
    stage_cell_strip(*state, box, 8, 16);
    for (int shot = 0; shot < 34; shot++) {
        stage_paint(*state, shot == 33, (ink_vec3){0, 0, 0}, up, 1);
    }
    assert_int_equal(shown_at(*state, 0.5, -0.5), 1);
    ink_hit hit;
    ink_hit_init(&hit, sizeof hit);
    hit.layer = INK_ALL_LAYERS;
    hit.blend = INK_BLEND_ERASE;
    hit.normal = up;
    hit.radius = 0.5;
    EXPECT_OK(ink_paint(*state, &hit, NULL, 0, &error));
    assert_int_equal(shown_at(*state, 0.1, 0.1), INK_NONE);
    assert_int_equal(shown_at(*state, 0.5, -0.5), 1);
}

static void updates_refill_it_from_the_canvas(void **state) {
    stage_paint(*state, 1, (ink_vec3){3, 0, 3}, up, 2);
    stage_cell_strip(*state, box, 16, 16);
    stage_update(*state);
    assert_int_equal(shown_at(*state, 3.4, 2.7), 1);
    assert_int_equal(shown_at(*state, 0, 0), INK_NONE);
    EXPECT_OK(ink_convert(*state, NULL, 1, 3, &error));
    stage_update(*state);
    assert_int_equal(shown_at(*state, 3.4, 2.7), 3);
    EXPECT_OK(ink_clear(*state, NULL, &error));
    stage_update(*state);
    assert_int_equal(shown_at(*state, 3.4, 2.7), INK_NONE);
}

static void paint_goes_on_showing_through_a_refill(void **state) {
    stage_cell_strip(*state, box, 16, 16);
    stage_paint(*state, 1, (ink_vec3){0, 0, 0}, up, 6);
    for (int frame = 0; frame < 40; frame++) {
        EXPECT_OK(ink_fade(*state, NULL, INK_ALL_LAYERS, 0.004F, &error));
        EXPECT_OK(ink_world_update(*state, 30, NULL, &error));
        for (int x = -4; x <= 4; x++) {
            assert_int_equal(shown_at(*state, x, 0.1), 1);
        }
    }
}

static void edits_elsewhere_leave_its_exact_splats(void **state) {
    stage_cell_strip(*state, box, 16, 16);
    const panel outside = stage_panel(*state, (ink_vec3){200, 0, 0}, up, 2, NULL);
    const panel unpainted = stage_panel(*state, (ink_vec3){-6, 4, -6}, up, 1, NULL);
    stage_paint(*state, 1, (ink_vec3){-4, 0, -4}, up, 2);
    stage_paint(*state, 2, (ink_vec3){5, 0, 5}, up, 1);
    stage_paint(*state, 2, outside.centre, up, 1);
    ink_region_info regions[16];
    uint32_t count = 0;
    EXPECT_OK(ink_regions_get(*state, regions, 16, sizeof *regions, &count, &error));
    for (uint32_t index = 0; index < count; index++) {
        ink_bytes bytes;
        EXPECT_OK(ink_snapshot_write(*state, &regions[index].region, 1, &bytes, &error));
        EXPECT_OK(ink_snapshot_read(*state, &bytes, 1, 0, NULL, 0, &error));
    }
    EXPECT_OK(ink_surface_remove(*state, outside.surface, &error));
    EXPECT_OK(ink_surface_remove(*state, unpainted.surface, &error));
    EXPECT_OK(ink_fade(*state, NULL, 3, 0.5F, &error));
    EXPECT_OK(ink_convert(*state, NULL, 2, 0, &error));
    stage_update(*state);
    assert_int_equal(shown_at(*state, 5, 5), 0);
    /* Only the splat itself reaches so far above the floor. */
    const ink_point above = {{-4, 1.9, -4}, up, 0};
    int32_t layer = INK_NONE;
    EXPECT_OK(ink_cell_strip_sample(*state, &above, 1, 0, NULL, &layer, &error));
    assert_int_equal(layer, 1);
    EXPECT_OK(ink_clear(*state, NULL, &error));
    stage_update(*state);
    EXPECT_OK(ink_cell_strip_sample(*state, &above, 1, 0, NULL, &layer, &error));
    assert_int_equal(layer, INK_NONE);
}

static void a_splat_goes_with_its_paint_even_where_it_left_none(void **state) {
    stage_cell_strip(*state, box, 32, 16);
    stage_paint(*state, 1, (ink_vec3){0, 0, 0}, up, 2);
    const ink_point below = {{0, -1.7, 0}, up, 0};
    int32_t layer = INK_NONE;
    EXPECT_OK(ink_cell_strip_sample(*state, &below, 1, 0, NULL, &layer, &error));
    assert_int_equal(layer, 1);
    EXPECT_OK(ink_fade(*state, NULL, 1, 1, &error));
    stage_update(*state);
    EXPECT_OK(ink_cell_strip_sample(*state, &below, 1, 0, NULL, &layer, &error));
    assert_int_equal(layer, INK_NONE);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_default_strip_is_16_megabytes_and_a_hit_uploads_its_cells),
        TEST(a_slot_holds_position_radius_colour_and_intensity),
        TEST(a_full_cell_keeps_the_splats_nearest_its_centre),
        TEST(the_newest_splat_shows_and_erasing_bares),
        TEST(updates_refill_it_from_the_canvas),
        TEST(paint_goes_on_showing_through_a_refill),
        TEST(a_splat_goes_with_its_paint_even_where_it_left_none),
        TEST(edits_elsewhere_leave_its_exact_splats)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
