/* Heightmaps and stamps. */
#include "model/suites.h"

#include <inkfield/inkfield.h>
#include <stb_image_write.h>
#include <stdlib.h>

static void assert_heights(const char *path, uint32_t columns, uint32_t rows,
                           const uint16_t *expected, size_t count) {
    ink_heightmap heightmap;
    assert_int_equal(ink_heightmap_load(path, columns, rows, &heightmap, NULL), INK_OK);
    assert_int_equal(heightmap.columns * heightmap.rows, count);
    assert_memory_equal(heightmap.samples, expected, count * sizeof *expected);
    ink_heightmap_free(&heightmap);
}

static void assert_refused(const char *path, uint32_t columns, uint32_t rows, const char *cause) {
    ink_heightmap heightmap;
    ink_error error = {0};
    assert_int_not_equal(ink_heightmap_load(path, columns, rows, &heightmap, &error), INK_OK);
    assert_contains(error.message, cause);
    assert_null(heightmap.samples);
}

static void eight_bits_span_the_whole_height(void **state) {
    (void)state;
    static const uint8_t grey[] = {0, 51, 255, 1};
    static const uint8_t color[] = {0, 0, 0, 51, 51, 51, 255, 255, 255, 1, 1, 1};
    static const uint16_t expected[] = {0, 65535 / 5, 65535, 65535 / 255};
    assert_true(stbi_write_png("grey.png", 2, 2, 1, grey, 0));
    assert_true(stbi_write_png("color.PNG", 2, 2, 3, color, 0));
    scratch_write_bytes("bytes.r8", grey, sizeof grey);
    assert_heights("grey.png", 0, 0, expected, 4);
    assert_heights("color.PNG", 2, 2, expected, 4);
    assert_heights("bytes.r8", 0, 0, expected, 4);
}

static void raw_samples_are_little_endian_and_must_fit_their_size(void **state) {
    (void)state;
    static const uint8_t bytes[] = {1, 0, 0, 1, 255, 255, 2, 0, 3, 0, 4, 0};
    scratch_write_bytes("hill.RAW", bytes, sizeof bytes);
    assert_heights("hill.RAW", 3, 2, (uint16_t[]){1, 256, 65535, 2, 3, 4}, 6);
    assert_refused("hill.RAW", 0, 0, "give the size");
    assert_refused("hill.RAW", 3, 3, "take 18 bytes, not 12");
    assert_refused("hill.RAW", 6, 1, "2 to 16385");
}

static void pictures_that_are_no_heightmap_say_why(void **state) {
    (void)state;
    static const uint8_t color[] = {9, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3};
    assert_true(stbi_write_png("photo.png", 2, 2, 3, color, 0));
    assert_refused("photo.png", 0, 0, "grey");
    assert_refused("photo.png", 4, 4, "2 x 2");
    size_t size = 0;
    char *bytes = scratch_read("photo.png", &size);
    scratch_write_bytes("cut.png", bytes, size * 2 / 3);
    free(bytes);
    assert_refused("cut.png", 0, 0, "truncated");
    scratch_write("hill.tif", "II*");
    assert_refused("hill.tif", 0, 0, "PNG");
}

static void stamps_are_numbered_in_order_once_each_and_bad_ones_are_refused(void **state) {
    (void)state;
    static const uint8_t pixels[] = {255, 0, 0, 255};
    assert_true(stbi_write_png("stamp.png", 2, 2, 1, pixels, 0));
    scratch_write("words.png", "not a picture");
    ink_world *world = NULL;
    assert_int_equal(ink_world_create(NULL, &world, NULL), INK_OK);
    int32_t stamp = INK_NONE;
    ink_error error;
    assert_int_equal(ink_stamp_load(world, "stamp.png", NULL, NULL), INK_OK);
    assert_int_equal(ink_stamp_load(world, "words.png", &stamp, &error), INK_ERROR_FILE);
    assert_contains(error.message, "words.png");
    assert_int_equal(ink_stamp_load(world, "stamp.png", &stamp, NULL), INK_OK);
    assert_int_equal(stamp, 0);
    assert_true(stbi_write_png("other.png", 4, 1, 1, pixels, 0));
    assert_int_equal(ink_stamp_load(world, "other.png", &stamp, NULL), INK_OK);
    assert_int_equal(stamp, 1);
    ink_world_destroy(world);
}

int run_image_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_bits_span_the_whole_height),
        cmocka_unit_test(raw_samples_are_little_endian_and_must_fit_their_size),
        cmocka_unit_test(pictures_that_are_no_heightmap_say_why),
        cmocka_unit_test(stamps_are_numbered_in_order_once_each_and_bad_ones_are_refused)};
    return cmocka_run_group_tests_name("images", tests, scratch_enter, scratch_leave);
}
