/* Small glTF files, each a change to one triangle that faces +Z. */
#include "model/suites.h"

#include <math.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct triangle_buffer {
    float positions[9];
    float normals[9];
    float uvs[6];
    uint32_t indices[3];
} triangle_buffer;

static const triangle_buffer triangle = {
    {0, 0, 0, 1, 0, 0, 0, 1, 0}, {0, 0, 1, 0, 0, 1, 0, 0, 1}, {0, 0.25F, 1, 0, 0, 1}, {0, 1, 2}};

static const char plain[] =
    "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1}, 'indices': 3}]}],"
    "'buffers': [{'uri': 'my%20shape.bin', 'byteLength': 108}],"
    "'bufferViews': [{'buffer': 0, 'byteLength': 108}], 'accessors': ["
    "{'bufferView': 0, 'byteOffset': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
    "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
    "{'bufferView': 0, 'byteOffset': 72, 'componentType': 5126, 'count': 3, 'type': 'VEC2'},"
    "{'bufferView': 0, 'byteOffset': 96, 'componentType': 5125, 'count': 3, 'type': 'SCALAR'}]}";

static const char *write_gltf(const char *changes) {
    char *text = describe_gltf(plain, changes);
    scratch_write("shape.gltf", text);
    scratch_write_bytes("my shape.bin", &triangle, sizeof triangle);
    free(text);
    return "shape.gltf";
}

/* Twice the area of the first triangle as seen from +Z: negative if it faces away. */
static double facing_z(const ink_model_part *part) {
    const double *a = &part->positions[3 * part->indices[0]];
    const double *b = &part->positions[3 * part->indices[1]];
    const double *c = &part->positions[3 * part->indices[2]];
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

static void nested_nodes_stay_exact_a_thousand_kilometres_out(void **state) {
    (void)state;
    ink_model model = load_model(write_gltf(
        "{'nodes': [{'translation': [1000000.0001, 0, 0], 'children': [1]}, {'mesh': 0, 'name': "
        "'Floor.Stone', 'rotation': [0, 0, 0.70710678118, 0.70710678118], 'scale': [2, 3, 1]}]}"));
    ink_box box = ink_model_bounds(&model);
    assert_near(box.min.x, 1000000.0001 - 3, 1e-7);
    assert_near(box.max.x, 1000000.0001, 1e-7);
    assert_near(box.max.y, 2, 1e-7);
    assert_string_equal(model.parts[0].node, "Floor.Stone");
    assert_string_equal(model.parts[0].material, "");
    ink_model_free(&model);
}

static void a_mirrored_node_keeps_its_front(void **state) {
    (void)state;
    ink_model model = load_model(
        write_gltf("{'scenes': [{'nodes': [0, 1]}], 'nodes': [{'mesh': 0, 'scale': [-1, 1, 1]},"
                   "{'mesh': 0, 'matrix': [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]}]}"));
    assert_int_equal(model.part_count, 2);
    assert_near(facing_z(&model.parts[0]), 1, 0);
    assert_near(model.parts[0].normals[2], 1, 0);
    assert_near(facing_z(&model.parts[1]), -1, 0);
    assert_near(model.parts[1].normals[2], -1, 0);
    ink_model_free(&model);
}

static void only_the_default_scene_is_loaded(void **state) {
    (void)state;
    ink_model model =
        load_model(write_gltf("{'scene': 1, 'scenes': [{'nodes': [0]}, {'nodes': [1]}],"
                              "'nodes': [{'mesh': 0}, {'mesh': 0, 'translation': [0, 0, 7]}]}"));
    assert_int_equal(model.part_count, 1);
    assert_near(ink_model_bounds(&model).min.z, 7, 0);
    ink_model_free(&model);
}

static void a_triangle_with_no_area_still_counts(void **state) {
    (void)state;
    triangle_buffer flat = triangle;
    flat.indices[2] = 1;
    const char *path = write_gltf("{}");
    scratch_write_bytes("my shape.bin", &flat, sizeof flat);
    ink_model model = load_model(path);
    assert_int_equal(model.parts[0].triangle_count, 1);
    ink_model_free(&model);
}

static void default_morph_weights_shape_the_mesh(void **state) {
    (void)state;
    ink_model model = load_model(
        write_gltf("{'meshes': [{'weights': [0.5], 'primitives': [{'attributes': {'POSITION': 0},"
                   "'targets': [{'POSITION': 1}]}]}]}"));
    assert_near(ink_model_bounds(&model).max.z, 0.5, 1e-6);
    ink_model_free(&model);
}

static void a_node_has_its_own_morph_weights_and_a_target_may_be_empty(void **state) {
    (void)state;
    ink_model model = load_model(write_gltf(
        "{'nodes': [{'mesh': 0, 'weights': [2, 1]}], 'meshes': [{'weights': [0.5, 0], 'primitives':"
        "[{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 1}, {'POSITION': 2}]}]}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "{'componentType': 5126, 'count': 3, 'type': 'VEC3'}]}"));
    assert_near(ink_model_bounds(&model).max.z, 2, 0);
    ink_model_free(&model);
}

static void an_animated_colour_and_a_long_id_do_no_harm(void **state) {
    (void)state;
    char *text = describe_gltf(
        plain,
        "{'nodes': [{'mesh': 0, 'name': '12345678901234567890', 'extras': [1234567890123456789]}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "{'bufferView': 0, 'componentType': 5126, 'count': 1, 'type': 'SCALAR'},"
        "{'bufferView': 0, 'componentType': 5126, 'count': 1, 'type': 'VEC4'}],"
        "'animations': [{'samplers': [{'input': 1, 'output': 2}],"
        "'channels': [{'sampler': 0, 'target': {'path': 'pointer'}}]}]}");
    memset(strstr(text, "[123") + 1, '9', 3);
    const char *path = write_gltf("{}");
    scratch_write(path, text);
    free(text);
    ink_model model = load_model(path);
    assert_string_equal(model.parts[0].node, "12345678901234567890");
    ink_model_free(&model);
}

static ink_model load_squashed(double width, double height, double turn) {
    char changes[INK_MESSAGE_SIZE * 2];
    snprintf(changes, sizeof changes,
             "{'nodes': [{'children': [1], 'scale': [%g, %g, 1], 'rotation': [%g, 0, 0.1, 1]},"
             "{'mesh': 0, 'rotation': [0.5, 0.2, 0.1, 1]}], 'animations': [{}]}",
             width, height, turn);
    return load_model(write_gltf(changes));
}

static void the_child_of_a_flat_node_is_as_that_of_a_thin_one(void **state) {
    (void)state;
    for (int trial = 0; trial < 16; trial++) {
        ink_model flat = load_squashed(trial % 2 ? -1 : 1, 0, 0.1 * trial);
        ink_model thin = load_squashed(trial % 2 ? -1 : 1, 1e-6, 0.1 * trial);
        assert_memory_equal(flat.parts[0].indices, thin.parts[0].indices, sizeof(uint32_t[3]));
        for (int axis = 0; axis < 3; axis++) {
            assert_near(flat.parts[0].normals[axis], thin.parts[0].normals[axis], 1e-3);
        }
        ink_model whole = load_squashed(trial % 2 ? -1 : 1, 1, 0.1 * trial);
        flat.nodes[0].local = whole.nodes[0].local;
        const double *grown = &whole.parts[0].positions[3];
        assert_at(posed_vertex(&flat, INK_NONE, 0, 0, 1), grown[0], grown[1], grown[2], 1e-9);
        ink_model_free(&whole);
        ink_model_free(&flat);
        ink_model_free(&thin);
    }
}

static const char textured[] =
    "{'meshes': [{'primitives': [{'material': 0, 'attributes': "
    "{'POSITION': 0, 'TEXCOORD_0': 2, 'COLOR_0': 1}}]}],"
    "'images': [{'uri': 'my%20bricks.png'}], 'textures': [{'source': 0}],"
    "'materials': [{'name': 'Brick', 'doubleSided': true, 'alphaMode': 'MASK',"
    "'pbrMetallicRoughness': {'baseColorFactor': [0.5, 0.25, 1, 0.75], 'baseColorTexture': "
    "{'index': 0, 'extensions': {'KHR_texture_transform': {'scale': [1, 2]}}}}}]}";

static void a_material_brings_its_name_colour_and_texture(void **state) {
    (void)state;
    static const uint8_t pixels[] = {255, 0, 0, 255, 0, 0, 255, 255};
    assert_true(stbi_write_png("my bricks.png", 1, 2, 4, pixels, 0));
    ink_model model = load_model(write_gltf(textured));
    const ink_model_part *part = &model.parts[0];
    assert_string_equal(part->material, "Brick");
    assert_memory_equal(part->color, ((float[]){0.5F, 0.25F, 1, 0.75F}), sizeof part->color);
    assert_memory_equal(part->colors, ((float[]){0, 0, 1, 1}), sizeof(float[4]));
    assert_true(part->double_sided && part->alpha_mode == INK_ALPHA_MASK);
    assert_near(part->uvs[1], 0.5, 1e-6);
    assert_int_equal(part->texture, 0);
    assert_memory_equal(model.textures[0].pixels, pixels, sizeof pixels);
    ink_model_free(&model);
}

static void a_broken_texture_is_a_warning(void **state) {
    (void)state;
    scratch_write("my bricks.png", "not a picture");
    ink_model model = load_model(write_gltf(textured));
    assert_int_equal(model.parts[0].texture, INK_NONE);
    assert_contains(model.warning, "my bricks.png");
    ink_model_free(&model);
}

static void a_webp_texture_is_a_warning_and_a_transform_picks_its_uvs(void **state) {
    (void)state;
    ink_model model = load_model(write_gltf(
        "{'meshes': [{'primitives': [{'material': 0, 'attributes': "
        "{'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 2}}]}], 'images': [{'uri': 'a.webp'}],"
        "'textures': [{'extensions': {'EXT_texture_webp': {'source': 0}}}],"
        "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': "
        "{'index': 0, 'extensions': {'KHR_texture_transform': {'texCoord': 1}}}}}]}"));
    assert_near(model.parts[0].uvs[1], 0.25, 1e-6);
    assert_contains(model.warning, "WebP");
    ink_model_free(&model);
}

static void extensions_that_change_shape_are_refused_by_name(void **state) {
    (void)state;
    static const char *const names[] = {"KHR_draco_mesh_compression", "EXT_meshopt_compression",
                                        "KHR_mesh_quantization", "VENDOR_unheard_of"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        char changes[INK_MESSAGE_SIZE];
        snprintf(changes, sizeof changes, "{'extensionsRequired': ['%s']}", names[index]);
        assert_model_refused(write_gltf(changes), names[index]);
    }
    assert_model_refused(
        write_gltf("{'nodes': [{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {}}}]}"),
        "EXT_mesh_gpu_instancing");
    ink_model model = load_model(write_gltf("{'extensionsRequired': ['KHR_materials_unlit']}"));
    ink_model_free(&model);
}

static void corrupt_geometry_is_refused_with_its_cause(void **state) {
    (void)state;
    const char *path = write_gltf("{}");
    triangle_buffer broken = triangle;
    broken.indices[1] = 3;
    scratch_write_bytes("my shape.bin", &broken, sizeof broken);
    assert_model_refused(path, "out of range");
    broken = triangle;
    broken.positions[4] = NAN;
    scratch_write_bytes("my shape.bin", &broken, sizeof broken);
    assert_model_refused(path, "not finite");
    scratch_write_bytes("my shape.bin", &triangle, sizeof triangle / 2);
    assert_model_refused(path, "my shape.bin: the file is truncated");
    assert_int_equal(remove("my shape.bin"), 0);
    assert_model_refused(path, "shape.bin");
}

static void one_bad_index_among_good_triangles_is_refused(void **state) {
    (void)state;
    const char *path =
        write_gltf("{'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}], "
                   "'accessors': ["
                   "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
                   "{'bufferView': 0, 'byteOffset': 96, 'componentType': 5121, 'count': 6, 'type': "
                   "'SCALAR'}]}");
    triangle_buffer broken = triangle;
    memcpy(broken.indices, (uint8_t[]){0, 1, 2, 0, 1, 3}, 6);
    scratch_write_bytes("my shape.bin", &broken, sizeof broken);
    assert_model_refused(path, "out of range of its 3 vertices");
}

static void data_that_does_not_add_up_is_refused(void **state) {
    (void)state;
    assert_model_refused(write_gltf("{'bufferViews': [{'buffer': 0, 'byteLength': 109}]}"),
                         "bufferViews[0] lies outside");
    assert_model_refused(write_gltf("{'bufferViews': [{'buffer': 0, 'byteLength': 107}]}"),
                         "accessors[3] lies outside");
    assert_model_refused(
        write_gltf("{'meshes': [{'primitives': [{'attributes': {'POSITION': -1}}]}]}"),
        "meshes[0] has no valid positions");
    assert_model_refused(write_gltf("{'images': [{'bufferView': 0, 'mimeType': 'png'}]}"),
                         "images[0]");
}

static void nodes_that_are_no_tree_are_refused(void **state) {
    (void)state;
    assert_model_refused(write_gltf("{'nodes': [{'children': [1]}, {'children': [0]}]}"), "loop");
    assert_model_refused(write_gltf("{'nodes': [{'children': [1, 1]}, {}]}"), "two parents");
    assert_model_refused(write_gltf("{'nodes': [{'children': [5]}]}"), "does not exist");
    assert_model_refused(write_gltf("{'nodes': [{}]}"), "no triangles");
    assert_model_refused(write_gltf("{'scene': 3}"), "default scene");
}

static void every_truncation_of_a_binary_file_is_refused(void **state) {
    (void)state;
    char *json = describe_gltf(plain, "{'buffers': [{'byteLength': 108}]}");
    struct {
        uint32_t header[5];
        char json[1024];
        uint32_t buffer_header[2];
        triangle_buffer buffer;
    } file = {{0x46546C67, 2, sizeof file, sizeof file.json, 0x4E4F534A},
              "",
              {sizeof triangle, 0x004E4942},
              triangle};
    memset(file.json, ' ', sizeof file.json);
    for (size_t index = 0; json[index] != '\0'; index++) {
        file.json[index] = json[index];
    }
    free(json);
    scratch_write_bytes("SHAPE.GLB", &file, sizeof file);
    ink_model model = load_model("SHAPE.GLB");
    assert_int_equal(model.parts[0].triangle_count, 1);
    ink_model_free(&model);
    for (size_t size = 0; size < sizeof file; size++) {
        scratch_write_bytes("cut.glb", &file, size);
        assert_model_refused("cut.glb", size > 0 ? "truncated" : "empty");
    }
}

int run_gltf_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_nodes_stay_exact_a_thousand_kilometres_out),
        cmocka_unit_test(a_mirrored_node_keeps_its_front),
        cmocka_unit_test(only_the_default_scene_is_loaded),
        cmocka_unit_test(a_triangle_with_no_area_still_counts),
        cmocka_unit_test(default_morph_weights_shape_the_mesh),
        cmocka_unit_test(a_node_has_its_own_morph_weights_and_a_target_may_be_empty),
        cmocka_unit_test(an_animated_colour_and_a_long_id_do_no_harm),
        cmocka_unit_test(the_child_of_a_flat_node_is_as_that_of_a_thin_one),
        cmocka_unit_test(a_webp_texture_is_a_warning_and_a_transform_picks_its_uvs),
        cmocka_unit_test(a_material_brings_its_name_colour_and_texture),
        cmocka_unit_test(a_broken_texture_is_a_warning),
        cmocka_unit_test(extensions_that_change_shape_are_refused_by_name),
        cmocka_unit_test(corrupt_geometry_is_refused_with_its_cause),
        cmocka_unit_test(one_bad_index_among_good_triangles_is_refused),
        cmocka_unit_test(data_that_does_not_add_up_is_refused),
        cmocka_unit_test(nodes_that_are_no_tree_are_refused),
        cmocka_unit_test(every_truncation_of_a_binary_file_is_refused)};
    return cmocka_run_group_tests_name("gltf", tests, scratch_enter, scratch_leave);
}
