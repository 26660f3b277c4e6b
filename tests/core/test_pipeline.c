/* Each step that decides a tile. */
#include "woods.h"

/* 4,921 tiles round the origin. */
static ink_tile_layer_desc wide_forest(void) {
    ink_tile_layer_desc forest = plain_forest();
    forest.range = 40;
    return forest;
}

static instance_list grow(ink_world *world) {
    look_from(world, 1, ORIGIN);
    return instances_of(world);
}

TEST(draws_are_even_and_keep_to_their_ranges) {
    ink_tile_layer_desc forest = wide_forest();
    ink_tile_mesh meshes[] = {*forest.meshes, *forest.meshes};
    meshes[0].chance[1] = 0.5F;
    meshes[1].mesh = "rock";
    memcpy(meshes[1].chance, (float[]){0.3F, 0.7F}, sizeof meshes[1].chance);
    forest.meshes = meshes;
    forest.mesh_count = 2;
    forest.rotate = 1;
    memcpy(forest.scale, (float[]){0.8F, 1.2F}, sizeof forest.scale);
    memcpy(forest.jitter, (float[]){0.2F, 0.4F}, sizeof forest.jitter);
    ink_world *world = make_flat_woods(&forest, 1);
    const instance_list all = grow(world);
    assert_near((double)count_grown(world, "pine"), 0.5 * 4921, 110);
    assert_near((double)count_grown(world, "rock"), 0.2 * 4921, 90);
    double sectors[2][8] = {{0}};
    for (const ink_instance *one = all.items; one < all.items + all.count; one++) {
        const ink_tile tile = tile_of(world, one);
        const ink_vec3 center = hex_center(tile.q, tile.r);
        assert_near(distance_between(one->position, center), 0.3 * 1.5, 0.1 * 1.5 + 1e-6);
        assert_near(one->scale, 1, 0.2 + 1e-6);
        sectors[0][(int)(one->yaw / 45)]++;
        sectors[1][(int)(4 + atan2(one->position.z - center.z, one->position.x - center.x) *
                                 3.9999 / PI)]++;
    }
    for (int sector = 0; sector < 16; sector++) {
        assert_near(sectors[sector / 8][sector % 8], (double)all.count / 8, 70);
    }
    free(all.items);
    ink_world_destroy(world);
}

TEST(biomes_are_smooth_and_shared_by_layers_of_any_tile_size) {
    ink_tile_layer_desc layers[] = {wide_forest(), wide_forest()};
    layers[0].biome[1] = 0.5F;
    layers[1].name = "meadow";
    layers[1].tile_size = 0.5;
    layers[0].biome_wavelength = layers[1].biome_wavelength = 30;
    ink_world *world = make_flat_woods(layers, 2);
    int grown = 0;
    for (int32_t q = -200; q < 200; q++) {
        const ink_tile_info info = tile_info(world, 0, q, q / 3);
        assert_int_equal(info.verdict, info.biome <= 0.5 ? INK_TILE_GROWS : INK_TILE_BIOME);
        assert_near(tile_info(world, 0, q, q / 3 + 1).biome, info.biome, 0.3);
        assert_near(tile_info(world, 1, 3 * q * 9999, 3 * q).biome,
                    tile_info(world, 0, q * 9999, q).biome, 1e-3);
        grown += info.verdict == INK_TILE_GROWS;
    }
    assert_in_range(grown, 130, 270);
    ink_world_destroy(world);
}

TEST(ground_is_the_highest_surface_that_passes_and_comes_and_goes_with_it) {
    ink_tile_layer_desc forest = plain_forest();
    forest.deny_tags = (ink_names){(const char *[]){"water"}, 1};
    ink_world *world = make_woods(&forest, 1);
    look_from(world, 1, ORIGIN);
    assert_int_equal(count_grown(world, NULL), 0);
    assert_int_equal(tile_info(world, 0, 0, 0).verdict, INK_TILE_NO_GROUND);
    add_floor(world, -50, -50, 50, 50, -2, NULL);
    add_floor(world, -50, -50, 50, 50, 9, "Water.Deep");
    const instance_list low = instances_of(world);
    assert_int_equal(low.count, 331);
    const ink_surface roof = add_box(world, V(-5, 0, -5), V(5, 3, 5), 0);
    const instance_list all = instances_of(world);
    for (const ink_instance *one = all.items; one < all.items + all.count; one++) {
        const bool above = fabs(one->position.x) <= 5 && fabs(one->position.z) <= 5;
        assert_near(one->position.y, above ? 3 : -2, 1e-6);
        assert_int_equal(one->surface == roof, above);
    }
    assert_true(stats_of(world).tiles_evaluated < 2 * 331 + 25);
    assert_ok(ink_surface_remove(world, roof, NULL));
    assert_instances_are(world, low);
    free(all.items);
    ink_world_destroy(world);
}

/* A valley along Z, with no ground past x = 40, whose sides steepen. */
static void find_valley(void *user, int32_t layer, ink_ground_point *points, uint32_t count) {
    (void)layer;
    for (ink_ground_point *point = points; point < points + count; point++) {
        point->position.y = *(const double *)user + point->position.x * point->position.x / 100;
        point->normal = V(-point->position.x / 50, 1, 0);
        point->found = point->position.x < 40;
    }
}

TEST(altitude_slope_and_footprints_follow_the_hosts_ground) {
    ink_tile_layer_desc forest = wide_forest();
    forest.ground = INK_GROUND_CALLBACK;
    forest.altitude[0] = 1;
    forest.max_slope = 45;
    forest.align = INK_ALIGN_NORMAL;
    forest.footprint = INK_FOOTPRINT_EIGHT;
    forest.footprint_radius = 2;
    forest.sink = 0.1F;
    ink_world *world = make_woods(&forest, 1);
    double floor = 0;
    assert_ok(ink_ground_set_function(world, find_valley, &floor, NULL));
    for (int32_t q = -40; q <= 40; q++) {
        const double x = hex_center(q, 0).x;
        const ink_tile_info info = tile_info(world, 0, q, 0);
        assert_int_equal(info.verdict, x >= 40        ? INK_TILE_NO_GROUND
                                       : fabs(x) < 12 ? INK_TILE_ALTITUDE
                                       : x < -50      ? INK_TILE_SLOPE
                                                      : INK_TILE_GROWS);
        if (info.verdict == INK_TILE_GROWS) {
            assert_near(info.instance.position.y, pow(fabs(x) - 2, 2) / 100, 1e-9);
            assert_near(info.instance.up[0] / info.instance.up[1], -x / 50, 1e-6);
            assert_near(info.instance.sink, 0.1, 1e-6);
        }
    }
    const instance_list before = grow(world);
    floor = 5;
    assert_ok(ink_ground_changed(world, NULL, NULL));
    assert_true(count_grown(world, NULL) > before.count);
    free(before.items);
    ink_world_destroy(world);
}

TEST(tiles_on_noise_stand_on_the_triangles_of_its_samples_in_any_frame) {
    enum { SIDE = 101, FIRST = 400000 };
    static float heights[SIDE * SIDE];
    for (int32_t up = INK_AXIS_X; up <= INK_AXIS_Z; up++) {
        ink_world_desc desc;
        ink_world_desc_init(&desc, sizeof desc);
        desc.up_axis = up;
        desc.units_per_meter = up == INK_AXIS_Z ? 100 : 1;
        ink_world *world = make_world_from(&desc);
        ink_tile_layer_desc layers[] = {plain_forest(), plain_forest()};
        layers[0].ground = INK_GROUND_NOISE;
        layers[0].jitter[1] = layers[1].jitter[1] = 0.5F;
        assert_ok(ink_tile_layers_define(world, &layers[0], 1, NULL, NULL));
        const double corner = 2.0 * FIRST * desc.units_per_meter;
        const double middle = 100 * desc.units_per_meter;
        const ink_vec3 origins[] = {V(0, corner, -corner), V(corner, 0, -corner),
                                    V(corner, -corner, 0)};
        look_from(world, 1,
                  V(origins[up].x + middle, origins[up].y + middle, origins[up].z + middle));
        const instance_list on_noise = instances_of(world);
        assert_ok(ink_terrain_heights(world, FIRST, -FIRST, SIDE, SIDE, heights, NULL));
        const ink_heightfield field = {
            sizeof field,        INK_FLOAT32, heights, SIDE, SIDE, 2 * desc.units_per_meter,
            desc.units_per_meter};
        ink_surface_desc surface;
        ink_surface_desc_init(&surface, sizeof surface);
        surface.heightfield = &field;
        surface.origin = origins[up];
        assert_ok(ink_surface_add(world, &surface, NULL, NULL));
        assert_ok(ink_tile_layers_define(world, &layers[1], 1, NULL, NULL));
        const instance_list on_surface = instances_of(world);
        assert_true(on_noise.count == 331 && on_surface.count == 331);
        for (size_t index = 0; index < on_noise.count; index++) {
            assert_near(
                distance_between(on_noise.items[index].position, on_surface.items[index].position),
                0, 1e-4 * desc.units_per_meter);
            assert_near(on_noise.items[index].normal[(up + 1) % 3],
                        on_surface.items[index].normal[(up + 1) % 3], 1e-4);
        }
        assert_true(fabsf(heights[0] - heights[SIDE - 1]) +
                        fabsf(heights[0] - heights[SIDE * SIDE - 1]) >
                    1);
        free(on_noise.items);
        free(on_surface.items);
        ink_world_destroy(world);
    }
}

static void set_room(ink_world *world, uint64_t key, int32_t type, ink_outline outline,
                     const char *tag) {
    const ink_room_desc room = {sizeof room, type, outline, {&tag, tag != NULL}};
    assert_ok(ink_room_set(world, key, &room, NULL));
}

TEST(rooms_corridors_and_wall_each_get_their_own) {
    enum { ALTAR, TORCHES, PATH, HEDGE, LAYERS };
    static const char *const names[] = {"altar", "torches", "path", "hedge"};
    ink_tile_layer_desc layers[LAYERS];
    for (int index = 0; index < LAYERS; index++) {
        layers[index] = wide_forest();
        layers[index].name = names[index];
        layers[index].tile_size = 0.7;
    }
    layers[ALTAR].room_tags = (ink_names){(const char *[]){"holy"}, 1};
    layers[ALTAR].center_distance[1] = 3;
    layers[TORCHES].rooms = 1 << INK_ROOM_ROOM;
    layers[TORCHES].edge_distance[1] = 1;
    layers[PATH].rooms = 1 << INK_ROOM_CORRIDOR;
    layers[PATH].center_distance[1] = 1;
    layers[HEDGE].rooms = 1 << INK_ROOM_WALL;
    memcpy(layers[HEDGE].edge_distance, (float[]){1, 3}, sizeof layers->edge_distance);
    ink_world *world = make_flat_woods(layers, LAYERS);
    look_from(world, 1, ORIGIN);
    assert_int_equal(count_grown(world, NULL), 0);
    set_room(world, 1, INK_ROOM_ROOM, (ink_outline){&V(-15, 0, 0), 1, 8}, "Holy.Shrine");
    set_room(world, 2, INK_ROOM_CORRIDOR,
             (ink_outline){(ink_vec3[]){V(-15, 0, 0), V(15, 0, 0)}, 2, 2}, NULL);
    set_room(
        world, 3, INK_ROOM_ROOM,
        (ink_outline){(ink_vec3[]){V(10, 0, -5), V(20, 0, -5), V(20, 0, 5), V(10, 0, 5)}, 4, 0},
        NULL);
    size_t expected = 0;
    for (int index = 0; index < 81 * 81 * LAYERS; index++) {
        const int layer = index % LAYERS;
        const ink_tile_info info =
            tile_info(world, layer, index / LAYERS % 81 - 40, index / LAYERS / 81 - 40);
        const double x = info.center.x;
        const double z = fabs(info.center.z);
        const double shrine = hypot(x + 15, z) - 8;
        const double hall = fmax(fabs(x - 15), z) <= 5
                                ? fmax(fabs(x - 15), z) - 5
                                : hypot(fmax(fabs(x - 15) - 5, 0), fmax(z - 5, 0));
        const double room = fmin(shrine, hall);
        const double nearest = fmin(room, hypot(fmax(fabs(x) - 15, 0), z) - 2);
        const bool grows[] = {shrine <= -5, room <= 0 && room >= -1,
                              room > 0 && z <= 1 && fabs(x) < 15, nearest >= 1 && nearest <= 3};
        assert_int_equal(info.verdict, grows[layer] ? INK_TILE_GROWS : INK_TILE_ROOM);
        expected += grows[layer];
    }
    assert_true(expected > 200 && count_grown(world, NULL) == expected);
    for (uint64_t key = 1; key <= 3; key++) {
        assert_ok(ink_room_remove(world, key, NULL));
    }
    assert_int_equal(count_grown(world, NULL), 0);
    ink_world_destroy(world);
}

TEST(paint_brings_one_layer_drives_off_another_and_withers_a_third) {
    ink_tile_layer_desc layers[] = {plain_forest(), plain_forest(), plain_forest()};
    ink_tile_mesh pine = *layers->meshes;
    pine.swap = "stump";
    for (int32_t rule = INK_PAINT_REQUIRE; rule <= INK_PAINT_SWAP; rule++) {
        layers[rule].name = (const char *[]){"thorns", "flowers", "forest"}[rule];
        layers[rule].paint = "red";
        layers[rule].paint_rule = rule;
        layers[rule].jitter[1] = 0.8F;
    }
    layers[INK_PAINT_SWAP].meshes = &pine;
    ink_world *world = make_flat_woods(layers, 3);
    const instance_list healthy = grow(world);
    assert_int_equal(healthy.count, 2 * 331);
    paint(world, RED, V(3, 0, 1), UP, 8);
    const instance_list all = instances_of(world);
    for (const ink_instance *one = all.items; one < all.items + all.count; one++) {
        const bool withered = strcmp(ink_mesh_name(world, one->mesh), "stump") == 0;
        assert_int_equal(owner_at(world, one->position, UP) == RED,
                         withered || one->tile_layer == INK_PAINT_REQUIRE);
        assert_int_equal(find_instance(healthy, one->id) != NULL,
                         one->tile_layer != INK_PAINT_REQUIRE);
    }
    assert_near((double)count_grown(world, "stump"), PI * 64 / (1.5 * 1.5 * 1.5 * sqrt(3)), 5);
    assert_near((double)all.count, 2 * 331, 8);
    assert_ok(ink_clear(world, NULL, NULL));
    assert_instances_are(world, healthy);
    free(all.items);
    ink_world_destroy(world);
}

TEST(a_disabled_layer_has_no_tiles_and_gets_the_same_ones_back) {
    ink_tile_layer_desc forest = plain_forest();
    forest.group = "trees";
    ink_world *world = make_flat_woods(&forest, 1);
    const instance_list before = grow(world);
    assert_int_equal(before.count, 331);
    forest.enabled = 0;
    assert_ok(ink_tile_layers_define(world, &forest, 1, NULL, NULL));
    assert_int_equal(tally_events(world).counts[INK_EVENT_INSTANCE_REMOVED], 331);
    assert_int_equal(count_grown(world, NULL), 0);
    assert_string_equal(ink_tile_verdict_name(tile_info(world, 0, 0, 0).verdict), "disabled");
    assert_int_equal(ink_tile_layer_count(world), 1);
    assert_int_equal(ink_tile_layer_find(world, ink_tile_layer_name(world, 0)), 0);
    assert_string_equal(ink_tile_layer_group(world, 0), "trees");
    forest.enabled = 1;
    assert_ok(ink_tile_layers_define(world, &forest, 1, NULL, NULL));
    const instance_list after = instances_of(world);
    assert_int_equal(after.count, before.count);
    assert_all_kept(before, after);
    free(before.items);
    free(after.items);
    ink_world_destroy(world);
}

TEST(a_biome_is_a_band_of_the_noise_that_its_seed_picks) {
    ink_tile_layer_desc layers[] = {plain_forest(), plain_forest()};
    memcpy(layers[0].biome, (float[]){0.4F, 0.6F}, sizeof layers->biome);
    layers[1].name = "elsewhere";
    layers[1].biome_seed = 7;
    ink_world *world = make_woods(layers, 2);
    int below = 0;
    int above = 0;
    int unlike = 0;
    for (int32_t q = 0; q < 40000; q += 100) {
        const ink_tile_info info = tile_info(world, 0, q, 0);
        assert_int_equal(info.verdict == INK_TILE_BIOME, info.biome < 0.4F || info.biome > 0.6F);
        below += info.biome < 0.4F;
        above += info.biome > 0.6F;
        unlike += fabsf(tile_info(world, 1, q, 0).biome - info.biome) > 0.05F;
    }
    assert_true(below > 40 && above > 40 && below + above < 360 && unlike > 200);
    ink_world_destroy(world);
}

/* The valley's slope is 20 degrees at x = 18.2, and its height 9 at x = 30. */
TEST(a_tile_is_refused_by_the_first_of_ban_altitude_slope_and_room) {
    ink_tile_layer_desc forest = plain_forest();
    forest.ground = INK_GROUND_CALLBACK;
    forest.altitude[1] = 9;
    forest.min_slope = 20;
    forest.max_slope = 35;
    forest.rooms = 1 << INK_ROOM_ROOM;
    ink_world *world = make_woods(&forest, 1);
    double floor = 0;
    assert_ok(ink_ground_set_function(world, find_valley, &floor, NULL));
    set_room(world, 1, INK_ROOM_ROOM, (ink_outline){&V(25, 0, 15), 1, 20}, NULL);
    const ink_vec3 banned = hex_center(-20, 0);
    const ink_ban_desc ban = circle_ban(&banned, 1);
    assert_ok(ink_ban_set(world, 1, &ban, NULL));
    for (int32_t q = -22; q <= 17; q++) {
        const double x = hex_center(q, 0).x;
        const ink_tile_info info = tile_info(world, 0, q, 0);
        assert_int_equal(info.verdict, q == -20         ? INK_TILE_BANNED
                                       : fabs(x) > 30   ? INK_TILE_ALTITUDE
                                       : fabs(x) < 18.2 ? INK_TILE_SLOPE
                                       : x < 0          ? INK_TILE_ROOM
                                                        : INK_TILE_GROWS);
    }
    ink_world_destroy(world);
}

TEST(a_tile_stands_upright_and_unturned_on_its_centre_unless_asked) {
    ink_tile_layer_desc forest = plain_forest();
    forest.ground = INK_GROUND_CALLBACK;
    forest.rotate = 0;
    forest.align = INK_ALIGN_UPRIGHT;
    ink_world *world = make_woods(&forest, 1);
    double floor = 0;
    assert_ok(ink_ground_set_function(world, find_valley, &floor, NULL));
    for (int32_t q = 1; q <= 10; q++) {
        const ink_instance pine = tile_info(world, 0, q, 2).instance;
        ink_vec3 center = hex_center(q, 2);
        center.y = center.x * center.x / 100;
        assert_near(distance_between(pine.position, center), 0, 1e-9);
        assert_true(pine.yaw == 0 && pine.scale == 1 && pine.up[1] == 1 && pine.normal[0] < 0);
    }
    ink_world_destroy(world);
}

static ink_variety variety_at(const ink_world *world, int32_t q) {
    ink_variety variety;
    const int32_t number = tile_info(world, 0, q, 0).instance.variety;
    assert_ok(ink_variety_get(world, number, &variety, sizeof variety, NULL));
    return variety;
}

TEST(a_tiles_variety_has_its_materials_shadow_collision_and_cull_distance) {
    ink_tile_layer_desc forest = plain_forest();
    ink_tile_mesh pine = *forest.meshes;
    pine.material = "needles";
    pine.swap = "stump";
    pine.swap_material = "ash";
    forest.meshes = &pine;
    forest.paint = "red";
    forest.paint_rule = INK_PAINT_SWAP;
    for (int32_t solid = 0; solid < 2; solid++) {
        forest.shadow = !solid;
        forest.collision = solid;
        forest.cull_distance = solid ? 80 : 25;
        ink_world *world = make_flat_woods(&forest, 1);
        paint(world, RED, ORIGIN, UP, 1);
        for (int32_t q = 0; q < 2; q++) {
            const ink_variety variety = variety_at(world, q);
            assert_string_equal(ink_mesh_name(world, variety.mesh), q == 0 ? "stump" : "pine");
            assert_string_equal(ink_asset_name(world, variety.material),
                                q == 0 ? "ash" : "needles");
            assert_true(variety.shadow == !solid && variety.collision == solid);
            assert_near(variety.cull_distance, forest.cull_distance, 0);
        }
        ink_world_destroy(world);
    }
}

TEST(more_octaves_roughen_the_terrain_within_its_height) {
    enum { SAMPLES = 400 };
    ink_world *world = make_world();
    double bends[2] = {0};
    for (int fine = 0; fine < 2; fine++) {
        ink_terrain_desc terrain;
        ink_terrain_desc_init(&terrain, sizeof terrain);
        terrain.base = 100;
        terrain.height = 10;
        terrain.octaves = fine ? 6 : 1;
        assert_ok(ink_terrain_set(world, &terrain, NULL));
        float heights[SAMPLES];
        assert_ok(ink_terrain_heights(world, 0, 0, SAMPLES, 1, heights, NULL));
        for (int index = 1; index < SAMPLES - 1; index++) {
            assert_near(heights[index], 100, 10);
            bends[fine] += fabsf(heights[index - 1] - 2 * heights[index] + heights[index + 1]);
        }
    }
    assert_true(bends[0] > 0 && bends[1] > 3 * bends[0]);
    ink_world_destroy(world);
}

/* How often the ground crosses its mean along lines of 20 wavelengths. */
static int count_crossings(ink_world *world, double spacing, float wavelength) {
    enum { LINES = 20, PLACES = 200 };
    ink_terrain_desc terrain;
    ink_terrain_desc_init(&terrain, sizeof terrain);
    terrain.spacing = spacing;
    terrain.wavelength = wavelength;
    terrain.octaves = 1;
    assert_ok(ink_terrain_set(world, &terrain, NULL));
    const int64_t stride = llround(wavelength / spacing / 10);
    int crossings = 0;
    for (int line = 0; line < LINES; line++) {
        float before = 0;
        for (int place = 0; place < PLACES; place++) {
            float height = 0;
            assert_ok(ink_terrain_heights(world, place * stride, 13 * stride * line, 1, 1, &height,
                                          NULL));
            crossings += height * before < 0;
            before = height;
        }
    }
    return crossings;
}

TEST(hills_are_as_wide_as_their_wavelength_however_fine_the_samples) {
    static const float wavelengths[] = {300, 2300, 4500, 10000, 100000};
    ink_world *world = make_world();
    const double expected = count_crossings(world, 2, 320);
    assert_true(expected > 200);
    for (size_t index = 0; index < COUNT(wavelengths); index++) {
        assert_near(count_crossings(world, 0.05, wavelengths[index]), expected, expected / 6);
    }
    ink_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draws_are_even_and_keep_to_their_ranges),
        cmocka_unit_test(biomes_are_smooth_and_shared_by_layers_of_any_tile_size),
        cmocka_unit_test(ground_is_the_highest_surface_that_passes_and_comes_and_goes_with_it),
        cmocka_unit_test(altitude_slope_and_footprints_follow_the_hosts_ground),
        cmocka_unit_test(tiles_on_noise_stand_on_the_triangles_of_its_samples_in_any_frame),
        cmocka_unit_test(rooms_corridors_and_wall_each_get_their_own),
        cmocka_unit_test(paint_brings_one_layer_drives_off_another_and_withers_a_third),
        cmocka_unit_test(a_disabled_layer_has_no_tiles_and_gets_the_same_ones_back),
        cmocka_unit_test(a_biome_is_a_band_of_the_noise_that_its_seed_picks),
        cmocka_unit_test(a_tile_is_refused_by_the_first_of_ban_altitude_slope_and_room),
        cmocka_unit_test(a_tile_stands_upright_and_unturned_on_its_centre_unless_asked),
        cmocka_unit_test(a_tiles_variety_has_its_materials_shadow_collision_and_cull_distance),
        cmocka_unit_test(more_octaves_roughen_the_terrain_within_its_height),
        cmocka_unit_test(hills_are_as_wide_as_their_wavelength_however_fine_the_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
