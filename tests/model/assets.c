/* Third-party models against the triangle counts and boxes that other tools measure. */
#include "model/suites.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *path;
    uint32_t triangles;
    double box[6]; /* to two decimals */
} measured[] = {
    {"levels/zdm2.glb", 58772, {-33.88, -11.97, -29.29, 43.32, 23.98, 30.31}},
    {"levels/dream_apartment.glb", 177934, {0.44, -0.1, -11.43, 12.81, 2.68, -0.13}},
    {"levels/dungeon.glb", 10133, {-25.02, 0, -90.04, 49.31, 40.18, 8.89}},
    {"levels/terrain_lowpoly.glb", 3868, {-8.51, -1.09, -8.22, 8.17, 9.06, 8.51}},
    {"characters/CesiumMan.glb", 4672, {-0.57, 0, -0.13, 0.57, 1.51, 0.18}},
    {"characters/Fox.glb", 576, {-12.59, -0.12, -88.1, 12.59, 78.91, 66.62}},
    {"characters/robot.glb", 3238, {-3.31, -0.02, -1.31, 3.31, 4.54, 1.31}},
    {"scatter/grass.glb", 132, {-0.2, -0.05, -0.24, 0.18, 0.2, 0.15}},
    {"scatter/flower_redA.glb", 76, {-0.1, -0.05, -0.09, 0.05, 0.24, 0.09}},
    {"scatter/flower_purpleA.glb", 76, {-0.1, -0.05, -0.09, 0.05, 0.19, 0.09}},
    {"scatter/plant_bushLarge.glb", 60, {-0.19, -0.05, -0.17, 0.19, 0.19, 0.17}},
    {"scatter/tree_pineRoundA.glb", 204, {-0.31, -0.05, -0.36, 0.31, 1.32, 0.36}},
    {"scatter/tree_oak_fall.glb", 196, {-0.32, -0.05, -0.37, 0.32, 1.18, 0.37}},
    {"scatter/mushrooms.glb", 144, {0.24, 0, -0.76, 0.76, 0.29, -0.24}},
    {"scatter/rocks.glb", 104, {0.2, 0, -0.82, 0.85, 0.4, -0.16}},
    {"scatter/crate.glb", 204, {0.25, 0, -0.75, 0.75, 0.5, -0.25}},
    {"scatter/crystal.glb", 16, {-0.11, 0, -0.11, 0.11, 0.74, 0.11}},
    {"formats/NegativeScaleTest.glb", 7724, {-5.16, -4.45, -0.5, 5.16, 4.45, 0.5}},
    {"formats/InterpolationTest.glb", 110, {-4.39, -2.16, -1, 4.35, 7.96, 1.01}},
    {"formats/BoxAnimated.glb", 254, {-0.5, -0.5, -0.5, 0.5, 0.5, 0.5}},
    {"formats/MeshPrimitiveModes.gltf", 16, {-2.87, -4, 0, 2.87, -2, 0}},
    {"formats/TriangleWithoutIndices.gltf", 1, {0, 0, 0, 1, 1, 0}},
    {"formats/BoxInterleaved.glb", 12, {-0.5, -0.5, -0.5, 0.5, 0.5, 0.5}},
    {"formats/SimpleSparseAccessor.gltf", 12, {0, 0, 0, 6, 4, 0}},
    {"formats/unicode/Unicode❤♻Test.gltf", 2, {0, 0, 0, 1, 1, 0}},
    {"formats/tree_small_fall.glb", 62, {-0.18, -0.05, -0.2, 0.18, 1.06, 0.2}},
};

static void real_models_have_their_measured_triangles_and_boxes(void **state) {
    (void)state;
    require_assets();
    for (size_t index = 0; index < sizeof measured / sizeof *measured; index++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", INK_ASSETS, measured[index].path);
        ink_model model = load_model(path);
        uint32_t triangles = 0;
        for (uint32_t part = 0; part < model.part_count; part++) {
            triangles += model.parts[part].triangle_count;
        }
        assert_int_equal(triangles, measured[index].triangles);
        assert_null(model.warning);
        ink_box box = ink_model_bounds(&model);
        double found[] = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
        for (size_t side = 0; side < sizeof found / sizeof *found; side++) {
            assert_near(found[side], measured[index].box[side], 0.00501);
        }
        ink_model_free(&model);
    }
}

/* The vertex that each clip moves furthest, as three.js 0.188 has it at rest and posed. */
static const struct {
    const char *path;
    int32_t clip;
    double seconds;
    uint32_t part;
    double rest[3];
    double posed[3];
} animated[] = {
    {"characters/CesiumMan.glb", 0, 0.7, 0, {0.5691, 0.7771, 0.1721}, {0.0446, 0.485, -0.224}},
    {"characters/Fox.glb", 2, 0.4, 0, {7.0952, 0.2254, 25.2093}, {8.1697, 26.2017, 69.6845}},
    {"characters/robot.glb", 12, 0.9, 5, {3.2407, 2.6794, 0.3425}, {0.9836, 0.8319, 1.2238}},
    {"formats/BoxAnimated.glb", 0, 1.7, 1, {-0.332, -0.497, -0.335}, {-0.332, 2.6115, -0.5924}},
    {"formats/InterpolationTest.glb", 4, 0.6, 4, {2.3485, 4.3697, 1}, {3.6927, 4.7247, 1}},
};

static size_t find_vertex(const ink_model_part *part, const double point[3]) {
    for (size_t vertex = 0; vertex < part->vertex_count; vertex++) {
        const double *position = &part->positions[3 * vertex];
        if (hypot(hypot(position[0] - point[0], position[1] - point[1]), position[2] - point[2]) <
            1e-4) {
            return vertex;
        }
    }
    fail_msg("no vertex at %g, %g, %g", point[0], point[1], point[2]);
    return 0;
}

static void real_clips_move_vertices_as_three_js_does(void **state) {
    (void)state;
    require_assets();
    for (size_t index = 0; index < sizeof animated / sizeof *animated; index++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", INK_ASSETS, animated[index].path);
        ink_model model = load_model(path);
        uint32_t part = animated[index].part;
        size_t vertex = find_vertex(&model.parts[part], animated[index].rest);
        const double *posed = animated[index].posed;
        assert_at(posed_vertex(&model, animated[index].clip, animated[index].seconds, part, vertex),
                  posed[0], posed[1], posed[2], 2e-4);
        ink_model_free(&model);
    }
}

static void real_models_that_would_be_misread_name_their_extension(void **state) {
    (void)state;
    require_assets();
    assert_model_refused(INK_ASSETS "/formats/SimpleInstancing.glb", "EXT_mesh_gpu_instancing");
    assert_model_refused(INK_ASSETS "/formats/quantized/AnimatedMorphCube.gltf",
                         "KHR_mesh_quantization");
}

static void an_embedded_texture_is_decoded(void **state) {
    (void)state;
    require_assets();
    ink_model model = load_model(INK_ASSETS "/characters/Fox.glb");
    assert_int_equal(model.texture_count, 1);
    assert_int_equal(model.parts[0].texture, 0);
    assert_true(model.textures[0].width > 1 && model.parts[0].uvs != NULL);
    ink_model_free(&model);
}

static void a_16_bit_png_and_its_raw_twin_hold_the_same_heights(void **state) {
    (void)state;
    require_assets();
    ink_heightmap png;
    ink_heightmap raw;
    assert_int_equal(
        ink_heightmap_load(INK_ASSETS "/heightmaps/mount_st_helens.png", 0, 0, &png, NULL), INK_OK);
    assert_int_equal(ink_heightmap_load(INK_ASSETS "/heightmaps/mount_st_helens_317x460.r16", 317,
                                        460, &raw, NULL),
                     INK_OK);
    assert_int_equal(png.columns, 317);
    assert_int_equal(png.rows, 460);
    assert_memory_equal(png.samples, raw.samples, sizeof(uint16_t[460][317]));
    ink_heightmap_free(&png);
    ink_heightmap_free(&raw);
}

int run_asset_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_models_have_their_measured_triangles_and_boxes),
        cmocka_unit_test(real_clips_move_vertices_as_three_js_does),
        cmocka_unit_test(real_models_that_would_be_misread_name_their_extension),
        cmocka_unit_test(an_embedded_texture_is_decoded),
        cmocka_unit_test(a_16_bit_png_and_its_raw_twin_hold_the_same_heights)};
    return cmocka_run_group_tests_name("assets", tests, NULL, NULL);
}
