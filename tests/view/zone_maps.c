/* Zone maps against queries on the surfaces that they look down on. */
#include "view/host.h"

enum { WIDTH = 75, HEIGHT = 50 };

static const ink_vec3 up = {0, 1, 0};
static const ink_box room = {{-3, -4, -2.5}, {3, 4, 2.5}};

static int channel_at(const host *renderer, int channel, uint32_t x, uint32_t y) {
    const int texture = channel < 4 ? INK_TEXTURE_ZONES : INK_TEXTURE_ZONES_FIFTH;
    return ((const uint8_t *)host_texel(renderer, texture, 0, x, y))[channel % 4];
}

/* For a panel through the origin that spans the room. Returns how many values were over a half. */
static int expect_map_of(const host *renderer, const ink_world *world, const panel *slope) {
    int painted = 0;
    for (uint32_t pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        const uint32_t column = pixel % WIDTH;
        const uint32_t row = pixel / WIDTH;
        const double x = room.min.x + (column + 0.5) / WIDTH * (room.max.x - room.min.x);
        const double z = room.min.z + (row + 0.5) / HEIGHT * (room.max.z - room.min.z);
        const double y = -(slope->normal.x * x + slope->normal.z * z) / slope->normal.y;
        const ink_point point = {{x, y, z}, slope->normal, 0};
        float values[INK_MAX_LAYERS];
        EXPECT_OK(ink_sample_batch(world, &point, 1, 0, INK_ALL_LAYERS, values, NULL, &error));
        for (int channel = 0; channel < INK_ZONE_CHANNELS; channel++) {
            const double expected = fabs(y) <= room.max.y ? values[channel] : 0;
            assert_float_equal(channel_at(renderer, channel, column, row) / 255.0, expected, 0.015);
            painted += expected > 0.5;
        }
    }
    return painted;
}

static void every_pixel_matches_a_query_on_flat_and_steep_ground(void **state) {
    (void)state;
    const ink_vec3 normals[] = {{0, 1, 0}, {0.4, 1, -0.3}, {1.2, 1, 0}};
    for (size_t index = 0; index < sizeof normals / sizeof normals[0]; index++) {
        ink_world *world = stage_world(NULL, 6);
        const panel slope = stage_panel(world, (ink_vec3){0}, normals[index], 6, NULL);
        uint64_t seed = index;
        stage_shoot(world, &slope, 100, &seed);
        stage_zone_maps(world, room, WIDTH, HEIGHT);
        host renderer = {0};
        for (int round = 0; round < 3; round++) {
            host_catch_up(&renderer, world);
            assert_true(expect_map_of(&renderer, world, &slope) > WIDTH * HEIGHT / 10);
            stage_shoot(world, &slope, 60, &seed);
        }
        EXPECT_OK(ink_clear(world, NULL, &error));
        host_catch_up(&renderer, world);
        assert_int_equal(expect_map_of(&renderer, world, &slope), 0);
        host_free(&renderer);
        ink_world_destroy(world);
    }
}

static void the_topmost_paint_within_the_box_shows(void **state) {
    (void)state;
    ink_world *world = stage_world(NULL, 4);
    for (int storey = 0; storey < 3; storey++) {
        stage_floor(world, 3.0 * storey, 3);
    }
    stage_zone_maps(world, room, 60, 50);
    stage_paint(world, 0, (ink_vec3){0, 0, 0}, up, 2);
    stage_paint(world, 1, (ink_vec3){1, 3, 0}, up, 0.5);
    stage_paint(world, 2, (ink_vec3){0, 6, 0}, up, 2);
    stage_paint(world, 3, (ink_vec3){-1, 3, 0}, (ink_vec3){0, -1, 0}, 0.5);
    host renderer = {0};
    host_catch_up(&renderer, world);
    for (int channel = 0; channel < 4; channel++) {
        assert_int_equal(channel_at(&renderer, channel, 40, 25), channel == 1 ? 255 : 0);
        assert_int_equal(channel_at(&renderer, channel, 20, 25), channel == 0 ? 255 : 0);
    }
    host_free(&renderer);
    ink_world_destroy(world);
}

static void a_map_follows_the_up_axis_the_units_and_the_chosen_layers(void **state) {
    (void)state;
    ink_world_desc settings;
    ink_world_desc_init(&settings, sizeof settings);
    settings.up_axis = INK_AXIS_Z;
    settings.units_per_meter = 100;
    ink_world *world = stage_world(&settings, 20);
    const panel ground = stage_panel(world, (ink_vec3){0}, (ink_vec3){0, 0, 1}, 1000, NULL);
    ink_zone_maps_desc desc;
    ink_zone_maps_desc_init(&desc, sizeof desc);
    desc.box = (ink_box){{-1280, -1280, 0}, {1280, 1280, 300}};
    desc.layers[0] = INK_NONE;
    desc.layers[4] = 17;
    EXPECT_OK(ink_zone_maps_set(world, &desc, &error));
    host renderer = {0};
    assert_int_equal(host_catch_up(&renderer, world), 256 * 256 * 5);
    stage_paint(world, 17, (ink_vec3){500, -200, 0}, ground.normal, 50);
    stage_paint(world, 0, (ink_vec3){0, 0, 0}, ground.normal, 50);
    assert_in_range(host_catch_up(&renderer, world), 1, 24 * 24);
    assert_int_equal(channel_at(&renderer, 4, 178, 108), 255);
    assert_int_equal(channel_at(&renderer, 4, 108, 178), 0);
    assert_int_equal(channel_at(&renderer, 0, 128, 128), 0);
    host_free(&renderer);
    ink_world_destroy(world);
}

static void a_map_that_cannot_keep_up_still_comes_to_every_row(void **state) {
    (void)state;
    enum { BUDGET = 40 };
    ink_world *world = stage_world(NULL, 3);
    stage_floor(world, 0, 3);
    stage_zone_maps(world, room, 60, 50);
    stage_paint(world, 2, (ink_vec3){0, 0, 2}, up, 0.4);
    for (int frame = 0; frame < 60; frame++) {
        stage_paint(world, frame % 2, (ink_vec3){0, 0, -2}, up, 1);
        int32_t caught_up = 0;
        EXPECT_OK(ink_world_update(world, BUDGET, &caught_up, &error));
        assert_false(caught_up);
    }
    host renderer = {0};
    host_upload(&renderer, world);
    assert_int_equal(channel_at(&renderer, 2, 30, 45), 255);
    host_free(&renderer);
    ink_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_matches_a_query_on_flat_and_steep_ground),
        cmocka_unit_test(the_topmost_paint_within_the_box_shows),
        cmocka_unit_test(a_map_follows_the_up_axis_the_units_and_the_chosen_layers),
        cmocka_unit_test(a_map_that_cannot_keep_up_still_comes_to_every_row)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
