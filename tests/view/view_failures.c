/* Views under bad arguments, and under an allocator that refuses. */
#include "view/host.h"

static const ink_box box = {{-4, -1, -4}, {4, 1, 4}};

typedef struct allocator {
    long grants_left; /* negative for no limit */
    size_t held;
    size_t refused_size;
} allocator;

static void *allocate(void *user, size_t size) {
    allocator *heap = user;
    if (heap->grants_left == 0 || size == heap->refused_size) {
        return NULL;
    }
    heap->grants_left--;
    heap->held += size;
    return malloc(size);
}

static void release(void *user, void *block, size_t size) {
    ((allocator *)user)->held -= size;
    free(block);
}

static ink_status enable_and_update(ink_world *world) {
    const ink_atlas_desc atlas = {.size = sizeof atlas, .max_bytes = 4 << 20};
    const ink_zone_maps_desc maps = {sizeof maps, 16, 16, {0, 1, 2, 3, INK_NONE}, box};
    const ink_cell_strip_desc strip = {
        .size = sizeof strip, .resolution = 4, .slots = 4, .box = box};
    ink_status status = ink_atlas_set(world, &atlas, NULL);
    status = status != INK_OK ? status : ink_zone_maps_set(world, &maps, NULL);
    status = status != INK_OK ? status : ink_cell_strip_set(world, &strip, NULL);
    return status != INK_OK ? status : ink_world_update(world, 0, NULL, NULL);
}

static ink_world *world_on(allocator *heap) {
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.allocate = allocate;
    desc.release = release;
    desc.allocator_user = heap;
    return stage_world(&desc, 4);
}

/* Returns the status of the attempt, after checking that the atlas recovers and nothing leaks. */
static ink_status attempt_with(long grants, bool replacing) {
    allocator heap = {.grants_left = -1};
    ink_world *world = world_on(&heap);
    const panel ground = stage_floor(world, 0, 4);
    host renderer = {0};
    if (replacing) {
        stage_atlas(world, INK_MIN_ATLAS_BYTES);
    }
    stage_shoot(world, &ground, 30, &(uint64_t){1});
    host_catch_up(&renderer, world);
    heap.grants_left = grants;
    const ink_status status = enable_and_update(world);
    heap.grants_left = -1;
    stage_shoot(world, &ground, 5, &(uint64_t){2});
    host_catch_up(&renderer, world);
    if (replacing || renderer.shapes[INK_TEXTURE_INDEX].width != 0) {
        assert_true(host_expect_exact(&renderer, world, &ground, 1) > 0);
    }
    host_free(&renderer);
    ink_world_destroy(world);
    assert_int_equal(heap.held, 0);
    return status;
}

static void whichever_allocation_fails_nothing_is_lost_or_leaked(void **state) {
    (void)state;
    for (int replacing = 0; replacing < 2; replacing++) {
        long grants = 0;
        for (ink_status status; (status = attempt_with(grants, replacing)) != INK_OK; grants++) {
            assert_int_equal(status, INK_ERROR_MEMORY);
        }
        assert_true(grants > 20);
    }
}

static void with_no_memory_for_tiles_far_paint_turns_coarse_and_other_views_go_on(void **state) {
    (void)state;
    allocator heap = {.grants_left = -1};
    ink_world *world = world_on(&heap);
    const panel ground = stage_floor(world, 0, 18);
    stage_atlas(world, 16 << 20);
    stage_zone_maps(world, box, 16, 16);
    stage_paint(world, 0, ground.centre, ground.normal, 0.5);
    host renderer = {0};
    host_catch_up(&renderer, world);
    heap.refused_size =
        host_texture_bytes(&renderer, INK_TEXTURE_TILES) / renderer.shapes[INK_TEXTURE_TILES].pages;
    stage_shoot(world, &ground, 2500, &(uint64_t){4});
    const ink_point far_corner = {{-15, 0, 15}, ground.normal, 0};
    stage_paint(world, 2, far_corner.position, ground.normal, 2);
    stage_paint(world, 1, ground.centre, ground.normal, 1);
    assert_int_equal(ink_world_update(world, 0, NULL, NULL), INK_ERROR_MEMORY);
    host_upload(&renderer, world);
    assert_int_equal(((const uint8_t *)host_texel(&renderer, INK_TEXTURE_ZONES, 0, 8, 8))[1], 255);
    assert_true(host_expect_exact(&renderer, world, &ground, 0.2) > 0);
    assert_float_equal(host_weight(&renderer, world, far_corner, 2), 1, 0.01);
    heap.refused_size = 0;
    host_catch_up(&renderer, world);
    assert_true(host_expect_exact(&renderer, world, &ground, 1) > 0);
    host_free(&renderer);
    ink_world_destroy(world);
}

#define EXPECT_REFUSAL(call, expected, cause)                                                      \
    do {                                                                                           \
        ink_error error = {0};                                                                     \
        assert_int_equal(call, expected);                                                          \
        assert_non_null(strstr(error.message, cause));                                             \
    } while (0)

static void bad_settings_are_refused_by_name(void **state) {
    (void)state;
    ink_world *world = stage_world(NULL, 1);
    const ink_atlas_desc atlas = {.size = sizeof atlas, .max_bytes = 1000};
    EXPECT_REFUSAL(ink_atlas_set(world, &atlas, &error), INK_ERROR_LIMIT, "max_bytes");
    ink_zone_maps_desc maps = {sizeof maps, 0, 16, {0}, box};
    EXPECT_REFUSAL(ink_zone_maps_set(world, &maps, &error), INK_ERROR_LIMIT, "width");
    maps.width = 16;
    maps.layers[3] = INK_MAX_LAYERS;
    EXPECT_REFUSAL(ink_zone_maps_set(world, &maps, &error), INK_ERROR_UNKNOWN, "layers[3]");
    ink_cell_strip_desc strip = {.size = sizeof strip, .resolution = 128, .slots = 64, .box = box};
    EXPECT_REFUSAL(ink_cell_strip_set(world, &strip, &error), INK_ERROR_LIMIT, "bytes");
    strip.resolution = 4;
    strip.box.max.y = strip.box.min.y;
    EXPECT_REFUSAL(ink_cell_strip_set(world, &strip, &error), INK_ERROR_ARGUMENT, "box");
    strip.box.max.y = NAN;
    EXPECT_REFUSAL(ink_cell_strip_set(world, &strip, &error), INK_ERROR_ARGUMENT, "box");
    host renderer = {0};
    assert_int_equal(host_catch_up(&renderer, world), 0);
    ink_world_destroy(world);
}

static void bad_positions_and_views_that_are_off_are_refused_by_name(void **state) {
    (void)state;
    ink_world *world = stage_world(NULL, 1);
    const ink_point nowhere = {{0, NAN, 0}, {0, 1, 0}, 0};
    float value = 0;
    EXPECT_REFUSAL(ink_atlas_follow(world, NULL, 0, &error), INK_ERROR_ARGUMENT, "ink_atlas_set");
    EXPECT_REFUSAL(ink_cell_strip_sample(world, &nowhere, 1, 0, &value, NULL, &error),
                   INK_ERROR_ARGUMENT, "ink_cell_strip_set");
    stage_atlas(world, INK_MIN_ATLAS_BYTES);
    stage_cell_strip(world, box, 4, 4);
    EXPECT_REFUSAL(ink_atlas_follow(world, &nowhere.position, 1, &error), INK_ERROR_ARGUMENT,
                   "camera");
    EXPECT_REFUSAL(ink_cell_strip_sample(world, &nowhere, 1, 0, &value, NULL, &error),
                   INK_ERROR_ARGUMENT, "point 0");
    ink_uniforms uniforms;
    EXPECT_REFUSAL(ink_uniforms_get(world, &nowhere.position, &uniforms, sizeof uniforms, &error),
                   INK_ERROR_ARGUMENT, "origin");
    ink_texture_info info;
    EXPECT_REFUSAL(ink_texture_get(world, INK_TEXTURE_COUNT, &info, sizeof info, &error),
                   INK_ERROR_UNKNOWN, "texture");
    ink_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whichever_allocation_fails_nothing_is_lost_or_leaked),
        cmocka_unit_test(bad_settings_are_refused_by_name),
        cmocka_unit_test(bad_positions_and_views_that_are_off_are_refused_by_name),
        cmocka_unit_test(with_no_memory_for_tiles_far_paint_turns_coarse_and_other_views_go_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
