/* Meshes, heightfields, rays, coordinate systems, and surfaces that come and go. */
#include "ledger.h"
#include "nursery.h"
#include "props.h"

#include <time.h>

static ink_contact cast(const ink_world *world, ink_vec3 origin, ink_vec3 direction,
                        uint32_t flags) {
    const ink_ray ray = {sizeof ray, flags, origin, direction, INFINITY};
    ink_contact contact;
    assert_ok(ink_trace(world, &ray, 1, &contact, sizeof contact, NULL));
    return contact;
}

static ink_surface add_heightfield(ink_world *world, const ink_heightfield *heightfield,
                                   ink_vec3 origin) {
    ink_surface_desc desc;
    ink_surface_desc_init(&desc, sizeof desc);
    desc.heightfield = heightfield;
    desc.origin = origin;
    ink_surface surface = 0;
    assert_ok(ink_surface_add(world, &desc, &surface, NULL));
    return surface;
}

TEST(rays_pass_through_back_faces_unless_asked) {
    ink_world *world = make_world();
    const ink_surface box = add_box(world, V(-1, -1, -1), V(1, 1, 1), 0);
    const ink_surface floor = add_floor(world, -5, -5, 5, 5, -3, NULL);
    assert_int_equal(cast(world, ORIGIN, V(0, -1, 0), 0).surface, floor);
    const ink_contact inside = cast(world, ORIGIN, V(0, -1, 0), INK_RAY_BACK_FACES);
    assert_int_equal(inside.surface, box);
    assert_true(inside.back_face);
    assert_near(inside.distance, 1, 1e-9);
    assert_near(inside.normal.y, 1, 1e-9);
    assert_int_equal(cast(world, ORIGIN, UP, 0).surface, 0);
    ink_world_destroy(world);
}

TEST(rays_find_each_of_many_surfaces_as_they_come_and_go) {
    enum { TILES = 300 };
    ink_world *world = make_world();
    ink_surface tiles[TILES];
    dice random = {6};
    for (int tile = 0; tile < TILES; tile++) {
        tiles[tile] = add_floor(world, tile, 0, tile + 1, 1, tile % 7, NULL);
    }
    for (int round = 0; round < 2000; round++) {
        const int tile = (int)roll(&random, 0, TILES);
        assert_int_equal(cast(world, V(tile + 0.5, 9, 0.5), V(0, -1, 0), 0).surface, tiles[tile]);
        if (tiles[tile]) {
            assert_ok(ink_surface_unload(world, tiles[tile], NULL));
        }
        tiles[tile] = tiles[tile] ? 0 : add_floor(world, tile, 0, tile + 1, 1, tile % 7, NULL);
    }
    ink_world_destroy(world);
}

TEST(a_heightfield_behaves_like_its_triangles) {
    enum { COLUMNS = 37, ROWS = 20 };
    uint16_t samples[COLUMNS * ROWS];
    ink_vec3 corners[6 * COLUMNS * ROWS];
    dice random = {7};
    for (int index = 0; index < COLUMNS * ROWS; index++) {
        samples[index] = (uint16_t)roll(&random, 0, 1000);
    }
    uint32_t count = 0;
    for (int square = 0; square < (COLUMNS - 1) * (ROWS - 1); square++) {
        static const int steps[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {1, 0}, {0, 1}};
        for (int corner = 0; corner < 6; corner++) {
            const int column = square % (COLUMNS - 1) + steps[corner][0];
            const int row = square / (COLUMNS - 1) + steps[corner][1];
            corners[count++] =
                V(-9 + 0.5 * column, 1 + samples[row * COLUMNS + column] / 1024.0, -4 + 0.5 * row);
        }
    }
    ink_world *terrain = make_world();
    ink_world *mesh = make_world();
    add_heightfield(terrain,
                    &(ink_heightfield){sizeof(ink_heightfield), INK_UINT16, samples, COLUMNS, ROWS,
                                       0.5, 1 / 1024.0},
                    V(-9, 1, -4));
    assert_ok(add_triangles(mesh, corners, count / 3, NULL, 0, NULL));
    int hits = 0;
    for (int round = 0; round < 500; round++) {
        ink_hit hit =
            hit_at(round % 3, V(roll(&random, -11, 11), 3, roll(&random, -6, 7)), UP, 0.6);
        hit.kind = INK_HIT_RAY;
        hit.flags = INK_HIT_NO_FIT;
        hit.direction = V(roll(&random, -4, 4), -1, round % 5 ? roll(&random, -4, 4) : 0);
        assert_near(cast(terrain, hit.position, hit.direction, 0).distance,
                    cast(mesh, hit.position, hit.direction, 0).distance, 1e-9);
        hits += fire(terrain, hit).accepted & fire(mesh, hit).accepted;
    }
    assert_true(hits > 150);
    assert_int_equal(ink_world_hash(terrain), ink_world_hash(mesh));
    assert_near(coverage_of(terrain, NULL).area, coverage_of(mesh, NULL).area, 1e-6);
    assert_near(coverage_of(terrain, NULL).owned[RED], coverage_of(mesh, NULL).owned[RED], 0.01);
    ink_world_destroy(terrain);
    ink_world_destroy(mesh);
}

TEST(sixty_kilometres_of_terrain_cost_little_more_than_their_samples) {
    enum { SIDE = 601 };
    uint16_t *samples = calloc((size_t)SIDE * SIDE, sizeof(uint16_t));
    ink_world *world = make_world();
    const uint64_t empty = stats_of(world).bytes;
    add_heightfield(
        world, &(ink_heightfield){sizeof(ink_heightfield), INK_UINT16, samples, SIDE, SIDE, 100, 1},
        ORIGIN);
    free(samples);
    assert_true(stats_of(world).bytes - empty < 1.3 * SIDE * SIDE * sizeof(uint16_t));
    assert_near(paint(world, RED, V(51234.5, 0, 777), UP, 1).gained[RED], PI, 0.1);
    ink_error error;
    assert_int_equal(ink_fill(world, NULL, RED, INK_NONE, &error), INK_ERROR_LIMIT);
    assert_non_null(strstr(error.message, "cells"));
    ink_world_destroy(world);
}

static ink_contact nearest_to(const ink_world *world, ink_vec3 point) {
    ink_contact contact;
    assert_ok(ink_nearest(world, &point, NULL, INFINITY, &contact, sizeof contact, NULL));
    return contact;
}

TEST(the_nearest_point_of_a_terrain_is_found_from_afar_without_reading_all_of_it) {
    enum { SIDE = 1025 };
    ink_heightfield field;
    ink_heightfield_init(&field, sizeof field);
    float *heights = calloc((size_t)SIDE * SIDE, sizeof *heights);
    field.samples = heights;
    field.columns = field.rows = SIDE;
    field.spacing = field.height_scale = 1;
    ink_world *world = make_world();
    const clock_t start = clock();
    add_heightfield(world, &field, ORIGIN);
    const clock_t added = clock();
    assert_near(nearest_to(world, V(500.3, 35, 400.2)).distance, 35, 1e-4);
    assert_near(nearest_to(world, V(500.3, 600, 400.2)).distance, 600, 1e-4);
    assert_near(nearest_to(world, V(-3000, 4000, 400.2)).distance, 5000, 1e-4);
    assert_true(clock() - added <= added - start); /* adding it read every sample */
    free(heights);
    ink_world_destroy(world);
}

TEST(the_nearest_of_many_far_boxes_is_found_whether_they_move_or_not) {
    enum { BOXES = 60 };
    ink_world *world = make_world();
    dice random = {8};
    ink_vec3 centers[BOXES];
    for (int index = 0; index < BOXES; index++) {
        const ink_vec3 at = centers[index] = roll_within(&random, V(-90, -9, -90), V(90, 9, 90));
        if (index % 2) {
            move_to(world, add_cube(world, NULL), shifted_by(at));
        } else {
            add_box(world, along(at, V(1, 1, 1), -0.5), along(at, V(1, 1, 1), 0.5), 0);
        }
        if (index == BOXES - 10) {
            settle(world);
        }
    }
    for (int round = 0; round < 200; round++) {
        const ink_vec3 point = roll_within(&random, V(-150, 10, -150), V(150, 60, 150));
        double least = INFINITY;
        for (int index = 0; index < BOXES; index++) {
            const ink_vec3 away = along(point, centers[index], -1);
            const ink_vec3 gap = {fmax(fabs(away.x) - 0.5, 0), away.y - 0.5,
                                  fmax(fabs(away.z) - 0.5, 0)};
            least = fmin(least, distance_between(gap, ORIGIN));
        }
        assert_near(nearest_to(world, point).distance, least, 2e-3);
    }
    ink_world_destroy(world);
}

TEST(degenerate_and_repeated_triangles_change_nothing) {
    const ink_vec3 a = V(-2, 0, -2);
    const ink_vec3 b = V(-2, 0, 2);
    const ink_vec3 c = V(2, 0, 2);
    const ink_vec3 d = V(2, 0, -2);
    const ink_vec3 corners[] = {a, b, c, a, c, d, a, a, a, a, ORIGIN, c, b, c, a, a, b, b};
    ink_world *worlds[2];
    instance_list grown[2];
    for (int messy = 0; messy < 2; messy++) {
        worlds[messy] = make_world();
        assert_ok(add_triangles(worlds[messy], corners, messy ? 6 : 2, NULL, 0, NULL));
        paint(worlds[messy], add_garden(worlds[messy]), ORIGIN, UP, 1.5);
        assert_near(coverage_of(worlds[messy], NULL).area, 16, 1e-9);
        grown[messy] = instances_of(worlds[messy]);
    }
    assert_int_equal(stats_of(worlds[1]).triangles, 6);
    assert_int_equal(ink_world_hash(worlds[0]), ink_world_hash(worlds[1]));
    assert_int_equal(grown[0].count, grown[1].count);
    assert_ok(add_triangles(worlds[0], corners + 6, 2, NULL, 0, NULL));
    assert_near(coverage_of(worlds[0], NULL).area, 16, 1e-9);
    for (int messy = 0; messy < 2; messy++) {
        free(grown[messy].items);
        ink_world_destroy(worlds[messy]);
    }
}

TEST(an_unloaded_surface_finds_its_paint_and_its_plants_again) {
    ink_world *world = make_world();
    const int32_t garden = add_garden(world);
    const ink_surface floor = add_floor(world, -3, -3, 3, 3, 0, NULL);
    paint(world, garden, ORIGIN, UP, 2);
    const uint64_t hash = ink_world_hash(world);
    const double owned = coverage_of(world, NULL).owned[garden];
    const instance_list before = instances_of(world);
    assert_ok(ink_surface_unload(world, floor, NULL));
    assert_near(coverage_of(world, NULL).owned[garden], 0, 0);
    settle(world);
    assert_int_equal(stats_of(world).instances, 0);
    assert_int_equal(ink_world_hash(world), hash);
    assert_int_not_equal(add_floor(world, -3, -3, 3, 3, 0, NULL), floor);
    assert_near(coverage_of(world, NULL).owned[garden], owned, 0);
    const instance_list after = instances_of(world);
    assert_int_equal(after.count, before.count);
    for (size_t index = 0; index < before.count; index++) {
        assert_non_null(find_instance(after, before.items[index].id));
    }
    free(before.items);
    free(after.items);
    ink_world_destroy(world);
}

TEST(destroying_a_surface_frees_its_paint_and_spares_its_neighbours) {
    ink_world *world = make_world();
    const uint64_t bare = ink_world_hash(world);
    const ink_surface west = add_floor(world, -3, -3, 0, 3, 0, NULL);
    const ink_surface east = add_floor(world, 0, -3, 3, 3, 0, NULL);
    ink_surface north = add_floor(world, -3, 3, 3, 6, 0, NULL);
    paint(world, RED, V(0, 0, 2.5), UP, 2);
    assert_ok(ink_surface_unload(world, north, NULL));
    assert_ok(ink_surface_remove(world, west, NULL));
    assert_paint(world, RED, V(0.001, 0, 2), UP, 1);
    north = add_floor(world, -3, 3, 3, 6, 0, NULL);
    assert_paint(world, RED, V(-1, 0, 3.3), UP, 1);
    const ink_surface rebuilt = add_floor(world, -3, -3, 0, 3, 0, NULL);
    assert_paint(world, RED, V(-1, 0, 2), UP, 0);
    assert_ok(ink_surface_remove(world, rebuilt, NULL));
    assert_ok(ink_surface_remove(world, east, NULL));
    assert_ok(ink_surface_remove(world, north, NULL));
    assert_int_equal(ink_world_hash(world), bare);
    assert_int_equal(stats_of(world).cells, 0);
    ink_world_destroy(world);
}

enum { MEADOW_SIDE = 49 };

static ink_surface add_painted_meadow(ink_world *world) {
    static const float flat[MEADOW_SIDE * MEADOW_SIDE] = {0};
    const ink_heightfield field = {sizeof field, INK_FLOAT32, flat, MEADOW_SIDE, MEADOW_SIDE, 1, 1};
    const ink_surface meadow = add_heightfield(world, &field, ORIGIN);
    paint(world, RED, V(12, 0, 12), UP, 8);
    return meadow;
}

TEST(destroying_a_heightfield_frees_the_paint_that_it_has_moved_away_from) {
    const ink_heightfield_block block = {8, 8, 10, 10};
    float heights[10 * 10];
    uint8_t holes[10 * 10];
    for (size_t index = 0; index < COUNT(heights); index++) {
        heights[index] = -3;
        holes[index] = 1;
    }
    for (int cuts = 0; cuts < 2; cuts++) {
        ink_world *world = make_world();
        const ink_surface meadow = add_painted_meadow(world);
        const ink_surface bridge = add_floor(world, 11, 11, 14, 14, 0, NULL);
        ink_surface cellar = add_floor(world, 30, 30, 34, 34, -2, NULL);
        paint(world, BLUE, V(32, -2, 32), UP, 1);
        assert_ok(ink_surface_unload(world, cellar, NULL));
        assert_ok(cuts ? ink_heightfield_set_holes(world, meadow, &block, holes, NULL)
                       : ink_heightfield_set_samples(world, meadow, &block, heights, NULL));
        assert_ok(ink_surface_remove(world, meadow, NULL));
        cellar = add_floor(world, 30, 30, 34, 34, -2, NULL);
        assert_paint(world, RED, V(12, 0, 12), UP, 1);
        assert_paint(world, BLUE, V(32, -2, 32), UP, 1);
        assert_ok(ink_surface_remove(world, bridge, NULL));
        assert_ok(ink_surface_remove(world, cellar, NULL));
        assert_int_equal(ink_world_hash(world), 0);
        ink_world_destroy(world);
    }
}

TEST(a_sculpt_that_runs_out_of_memory_leaves_the_bounds_alone) {
    const float peak[4] = {100, 100, 100, 100};
    ink_status status = INK_ERROR_MEMORY;
    for (long allowance = 0; status != INK_OK; allowance++) {
        ledger book = {.allowance = -1};
        const ink_world_desc desc = desc_with(&book);
        ink_world *world = make_world_from(&desc);
        const ink_surface meadow = add_painted_meadow(world);
        settle(world);
        book.allowance = allowance;
        status = ink_heightfield_set_samples(world, meadow, &(ink_heightfield_block){12, 12, 2, 2},
                                             peak, NULL);
        ink_surface_info info;
        assert_ok(ink_surface_get(world, meadow, &info, sizeof info, NULL));
        assert_near(info.bounds.max.y, status == INK_OK ? 100 : 0, 1e-6);
        ink_world_destroy(world);
    }
}

TEST(a_thousand_kilometres_out_is_as_exact_as_the_origin) {
    ink_world *worlds[2];
    for (int far = 0; far < 2; far++) {
        const double at = far ? -1e6 : 0;
        worlds[far] = make_world();
        add_floor(worlds[far], at - 3, at - 3, at + 3, at + 3, at + 0.3, NULL);
        add_box(worlds[far], V(at + 0.4, at, at - 3), V(at + 0.45, at + 3, at + 3), 0);
        paint(worlds[far], RED, V(at + 0.1, at + 0.3, at + 0.2), UP, 1);
    }
    for (int step = -30; step <= 30; step++) {
        const double x = 0.0417 * step;
        assert_near(paint_at(worlds[1], RED, V(x - 1e6, 0.3 - 1e6, -1e6), UP),
                    paint_at(worlds[0], RED, V(x, 0.3, 0), UP), 1e-6);
    }
    assert_near(cast(worlds[1], V(-1e6, 5 - 1e6, -1e6), V(0, -1, 0), 0).distance, 4.7, 1e-5);
    assert_near(coverage_of(worlds[1], NULL).owned[RED], coverage_of(worlds[0], NULL).owned[RED],
                1e-6);
    ink_world_destroy(worlds[0]);
    ink_world_destroy(worlds[1]);
}

TEST(a_left_handed_world_in_centimetres_with_z_up_works_in_its_own_terms) {
    static const float flat[4] = {0};
    ink_filter filter;
    ink_filter_init(&filter, sizeof filter);
    filter.max_slope = 10;
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.units_per_meter = 100;
    desc.up_axis = INK_AXIS_Z;
    desc.handedness = INK_LEFT_HANDED;
    desc.filter = &filter;
    ink_world *world = make_world_from(&desc);
    /* Seen from above in left-handed axes, these corners run counter-clockwise. */
    add_quad(world, V(-500, -500, 0), V(-500, 500, 0), V(500, 500, 0), V(500, -500, 0), NULL, 0);
    add_heightfield(world,
                    &(ink_heightfield){sizeof(ink_heightfield), INK_FLOAT32, flat, 2, 2, 1000, 1},
                    V(1000, -500, 0));
    const ink_vec3 feet[] = {V(50, 0, 8), V(1550, 0, -8), V(50, 0, 60)};
    assert_near(paint(world, RED, ORIGIN, V(0, 0, 1), 100).gained[RED], PI, 0.1);
    assert_near(paint(world, BLUE, V(1500, 0, 0), V(0, 0, 1), 100).gained[BLUE], PI, 0.1);
    assert_near(coverage_of(world, NULL).area, 200, 1e-6);
    ink_sample samples[3];
    assert_ok(ink_sample_underfoot(world, feet, 3, 20, samples, sizeof samples[0], NULL));
    assert_int_equal(samples[0].owner, RED);
    assert_int_equal(samples[1].owner, BLUE);
    assert_int_equal(samples[2].point.surface, 0);
    assert_int_equal(samples[2].owner, INK_NONE);
    ink_world_destroy(world);
}

TEST(clockwise_winding_turns_triangles_over) {
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.winding = INK_CLOCKWISE;
    ink_world *world = make_world_from(&desc);
    add_floor(world, -1, -1, 1, 1, 0, NULL);
    assert_int_equal(cast(world, UP, V(0, -1, 0), 0).surface, 0);
    assert_near(cast(world, V(0, -1, 0), UP, 0).normal.y, -1, 0);
    ink_world_destroy(world);
}

TEST(a_heightfield_tells_its_format_and_size) {
    ink_world *world = make_world();
    const uint16_t samples[3 * 2] = {0};
    const ink_heightfield heightfield = {sizeof heightfield, INK_UINT16, samples, 3, 2, 1, 1};
    ink_surface_info info;
    assert_ok(ink_surface_get(world, add_heightfield(world, &heightfield, ORIGIN), &info,
                              sizeof info, NULL));
    assert_true(info.sample_format == INK_UINT16 && info.columns == 3 && info.rows == 2);
    assert_ok(
        ink_surface_get(world, add_floor(world, 0, 0, 1, 1, 2, NULL), &info, sizeof info, NULL));
    assert_true(info.columns == 0 && info.rows == 0);
    ink_world_destroy(world);
}

enum { STREAMED = 600 };

/* They overlap, and many lie in one plane. */
static ink_surface add_streamed(ink_world *world, int number) {
    const int x = number * 7 % 31;
    const int z = number * 3 % 23;
    return add_floor(world, x, z, x + 2, z + 2, number % 3, NULL);
}

static uint64_t key_of(const ink_world *world, ink_surface surface) {
    ink_surface_info info = {0};
    (void)ink_surface_get(world, surface, &info, sizeof info, NULL);
    return info.key;
}

TEST(surfaces_that_stream_in_and_out_are_found_like_those_added_at_once) {
    ink_world *worlds[] = {make_world(), make_world()};
    ink_surface streamed[STREAMED] = {0};
    dice random = {9};
    for (int round = 0; round < 3 * STREAMED; round++) {
        const int number = round < STREAMED ? round : (int)roll(&random, 0, STREAMED);
        if (streamed[number]) {
            assert_ok(ink_surface_unload(worlds[0], streamed[number], NULL));
        }
        streamed[number] = add_streamed(worlds[0], number);
        settle(worlds[0]);
    }
    for (int number = STREAMED - 1; number >= 0; number--) {
        add_streamed(worlds[1], number);
    }
    for (int round = 0; round < 500; round++) {
        const ink_vec3 point = roll_within(&random, V(-5, 0, -5), V(38, 6, 30));
        const ink_vec3 direction = roll_within(&random, V(-1, -1, -1), V(1, -0.2, 1));
        assert_int_equal(key_of(worlds[0], cast(worlds[0], point, direction, 0).surface),
                         key_of(worlds[1], cast(worlds[1], point, direction, 0).surface));
        assert_int_equal(key_of(worlds[0], nearest_to(worlds[0], point).surface),
                         key_of(worlds[1], nearest_to(worlds[1], point).surface));
    }
    ink_world_destroy(worlds[0]);
    ink_world_destroy(worlds[1]);
}

static clock_t time_to_add_a_row(int count) {
    ink_world *world = make_world();
    const clock_t start = clock();
    for (int tile = 0; tile < count; tile++) {
        add_floor(world, tile, 0, tile + 1, 1, 0, NULL);
        assert_ok(ink_world_update(world, 0, NULL, NULL));
    }
    const clock_t spent = clock() - start;
    ink_world_destroy(world);
    return spent;
}

TEST(a_surface_costs_as_much_to_stream_into_a_large_level_as_into_a_small_one) {
    enum { FEW = 400, TIMES = 16, LEEWAY = 4 };
    const clock_t few = time_to_add_a_row(FEW) + CLOCKS_PER_SEC / 1000;
    assert_true(time_to_add_a_row(TIMES * FEW) < few * LEEWAY * TIMES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_pass_through_back_faces_unless_asked),
        cmocka_unit_test(rays_find_each_of_many_surfaces_as_they_come_and_go),
        cmocka_unit_test(surfaces_that_stream_in_and_out_are_found_like_those_added_at_once),
        cmocka_unit_test(a_surface_costs_as_much_to_stream_into_a_large_level_as_into_a_small_one),
        cmocka_unit_test(a_heightfield_behaves_like_its_triangles),
        cmocka_unit_test(sixty_kilometres_of_terrain_cost_little_more_than_their_samples),
        cmocka_unit_test(
            the_nearest_point_of_a_terrain_is_found_from_afar_without_reading_all_of_it),
        cmocka_unit_test(the_nearest_of_many_far_boxes_is_found_whether_they_move_or_not),
        cmocka_unit_test(degenerate_and_repeated_triangles_change_nothing),
        cmocka_unit_test(an_unloaded_surface_finds_its_paint_and_its_plants_again),
        cmocka_unit_test(destroying_a_surface_frees_its_paint_and_spares_its_neighbours),
        cmocka_unit_test(destroying_a_heightfield_frees_the_paint_that_it_has_moved_away_from),
        cmocka_unit_test(a_sculpt_that_runs_out_of_memory_leaves_the_bounds_alone),
        cmocka_unit_test(a_thousand_kilometres_out_is_as_exact_as_the_origin),
        cmocka_unit_test(a_left_handed_world_in_centimetres_with_z_up_works_in_its_own_terms),
        cmocka_unit_test(clockwise_winding_turns_triangles_over),
        cmocka_unit_test(a_heightfield_tells_its_format_and_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
