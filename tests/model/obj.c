/* OBJ files as tools and people save them. */
#include "model/suites.h"

#include <math.h>
#include <stb_image_write.h>
#include <stdio.h>

static void assert_is_unit_square(const char *path, const char *text) {
    scratch_write(path, text);
    ink_model model = load_model(path);
    assert_int_equal(model.parts[0].triangle_count, 2);
    ink_box box = ink_model_bounds(&model);
    assert_memory_equal(&box, (&(ink_box){{0, 0, 0}, {1, 0, 1}}), sizeof box);
    ink_model_free(&model);
}

static void marks_line_ends_and_capitals_change_nothing(void **state) {
    (void)state;
    assert_is_unit_square("a.obj", "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3 4\n");
    assert_is_unit_square("b.obj", "\xEF\xBB\xBFv 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3 4\n");
    assert_is_unit_square("É c.OBJ", "v 0 0 0\r\nv 0 0 1\r\nv 1 0 1\r\nv 1 0 0\r\nf 1 2 3 4\r\n");
    assert_is_unit_square("d.obj", "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3 4");
    assert_is_unit_square("e.obj", "  v 0 0 0\nv\t0 0 1 \nv 1 0 1\nv 1 0 0\n  f -4 -3 -2 -1\n");
}

static void bare_points_comments_and_alphas_shift_no_corner(void **state) {
    (void)state;
#define REST "v 1 0 1\nv 1 0 0\nv 9 9 9\nf 1 2 3 4\n"
    assert_is_unit_square("a.obj", "v .0 0 0\nvt .5 .5\nv 0 0 1\n" REST);
    assert_is_unit_square("b.obj", "# from C:\\art\\\nv 0 0 0\nv 0 0 1\n" REST);
    assert_is_unit_square("c.obj", "v 0 0 0 # corner 1\nv 0 0 1#corner 2\n" REST);
    assert_is_unit_square("d.obj", "v 0 0 0 1 0 0 1\nv 0 \\\r\n0 1\n" REST);
    assert_is_unit_square("g.obj", "v 0 0 0.# corner 1\nv 0 0 1\nvn -1.#IND 1.#QNAN 0\n" REST);
    scratch_write("e.obj", "v 0 \\\n0 0\nv 0 1\n" REST);
    assert_model_refused("e.obj", "line 3 has a vertex that is not three numbers");
    scratch_write("f.obj", "v 0 0 0\nv 0 O 1\n" REST);
    assert_model_refused("f.obj", "line 2 has a vertex with a word that is not a number");
}

static void a_vertex_that_is_not_finite_is_refused_only_if_it_is_used(void **state) {
    (void)state;
#define STRAYS "v NaN NaN NaN\nv inf 0 0\nv 0 Infinity 0\nv 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\n"
    assert_is_unit_square("unused.obj", STRAYS "f 4 5 6 7\n");
    scratch_write("used.obj", STRAYS "f 3 5 6 7\n");
    assert_model_refused("used.obj", "not finite");
}

/* Of triangles that lie flat, whichever way they face. */
static double floor_area(const ink_model_part *part) {
    double area = 0;
    for (size_t corner = 0; corner < 3 * part->triangle_count; corner += 3) {
        const double *a = &part->positions[3 * part->indices[corner]];
        const double *b = &part->positions[3 * part->indices[corner + 1]];
        const double *c = &part->positions[3 * part->indices[corner + 2]];
        area += fabs((b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0])) / 2;
    }
    return area;
}

/* Columns of 1 to 3 m side by side, with a corner at each end of each, as objects of one file. */
static void stepped_faces_keep_their_area_however_they_are_turned(void **state) {
    (void)state;
    enum { COLUMNS = 5, CORNERS = 3 * COLUMNS + 1, SHAPES = 2 * 243 };
    int areas[SHAPES] = {0};
    FILE *file = fopen("steps.obj", "w");
    for (int shape = 0; shape < SHAPES; shape++) {
        const double angle = shape % 2 * shape;
        int corners[CORNERS][2] = {{0, 0}};
        for (int column = 0, digits = shape / 2; column < COLUMNS; column++, digits /= 3) {
            corners[column + 1][0] = column + 1;
            for (int side = 0; side < 2; side++) {
                corners[CORNERS - 1 - 2 * column - side][0] = column + side;
                corners[CORNERS - 1 - 2 * column - side][1] = 1 + digits % 3;
            }
            areas[shape] += 1 + digits % 3;
        }
        for (int index = 0; index < CORNERS; index++) {
            const int *corner = corners[(index + shape) % CORNERS];
            fprintf(file, "v %f 0 %f\n", corner[0] * cos(angle) - corner[1] * sin(angle),
                    corner[0] * sin(angle) + corner[1] * cos(angle));
        }
        fprintf(file, "o steps%d\nf", shape);
        for (int index = -CORNERS; index < 0; index++) {
            fprintf(file, " %d%s", index, index == -1 ? "\n" : "");
        }
    }
    fclose(file);
    ink_model model = load_model("steps.obj");
    assert_int_equal(model.part_count, SHAPES);
    for (int shape = 0; shape < SHAPES; shape++) {
        assert_near(floor_area(&model.parts[shape]), areas[shape], 1e-4);
    }
    assert_null(model.warning);
    ink_model_free(&model);
}

static void a_hole_stays_open_and_crossed_edges_are_a_warning(void **state) {
    (void)state;
#define TWO_SQUARES "v 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\nv 1 0 1\nv 1 0 3\nv 3 0 3\nv 3 0 1\n"
    scratch_write("frame.obj", TWO_SQUARES "f 1 2 3 4 1 5 6 7 8 5\n");
    ink_model model = load_model("frame.obj");
    assert_near(floor_area(&model.parts[0]), 16 - 4, 0);
    assert_null(model.warning);
    ink_model_free(&model);
    scratch_write("bow.obj", TWO_SQUARES "o Bow\nf 1 2 6 7\n");
    model = load_model("bow.obj");
    assert_contains(model.warning, "\"Bow\" crosses itself");
    ink_model_free(&model);
}

static void faces_stay_with_their_object_and_material(void **state) {
    (void)state;
    static const char *const names[][2] = {{"Wall North", ""},
                                           {"Wall North", "Material #2"},
                                           {"Wall South", "Material #2"},
                                           {"Wall North", "Material #2"}};
    scratch_write("walls.mtl", "newmtl Material #2\nnewmtl Glass\nd 0\n");
    scratch_write("walls.obj", "mtllib walls.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                               "o Wall North\nf 1 2 3\nusemtl Material #2\nf 1 2 3\n"
                               "o Wall South \nf 1 2 3\no Wall North\nf 1 2 3\n");
    ink_model model = load_model("walls.obj");
    assert_int_equal(model.part_count, 4);
    for (uint32_t index = 0; index < model.part_count; index++) {
        assert_string_equal(model.parts[index].node, names[index][0]);
        assert_string_equal(model.parts[index].material, names[index][1]);
    }
    ink_model_free(&model);
}

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n"

static void assert_last_part_is(const char *text, const char *node, const char *material) {
    scratch_write("named.obj", text);
    ink_model model = load_model("named.obj");
    assert_string_equal(model.parts[model.part_count - 1].node, node);
    assert_string_equal(model.parts[model.part_count - 1].material, material);
    ink_model_free(&model);
}

static void leaving_a_group_returns_to_the_object(void **state) {
    (void)state;
    assert_last_part_is("o Crate\ng\n" TRIANGLE, "Crate", "");
    assert_last_part_is("o Crate\ng Lid\n" TRIANGLE "g default \n" TRIANGLE, "Crate", "");
    assert_last_part_is("o Crate\ng default lid\n" TRIANGLE, "default lid", "");
}

static void a_library_counts_wherever_it_stands_and_its_only_material_needs_no_name(void **state) {
    (void)state;
    scratch_write("one.mtl", "newmtl Scan\n");
    scratch_write("two.mtl", "newmtl Red\nnewmtl Blue\n");
    assert_last_part_is("mtllib one.mtl\no A\n" TRIANGLE, "A", "Scan");
    assert_last_part_is("mtllib two.mtl\no A\n" TRIANGLE, "A", "");
    assert_last_part_is("mtllib one.mtl\no A\n" TRIANGLE "usemtl Scan\n", "A", "");
    assert_last_part_is("o A\nusemtl Red\n" TRIANGLE "mtllib two.mtl", "A", "Red");
}

static void assert_first_red_is(const char *text, double displayed) {
    scratch_write("range.obj", text);
    ink_model model = load_model("range.obj");
    assert_near(model.parts[0].colors[0], pow(displayed, 2.2), 1e-6);
    ink_model_free(&model);
}

static void colours_have_one_range_in_a_file(void **state) {
    (void)state;
#define TWO_PARTS "v 0 1 0\nv 0 0 1\no A\nf 1 3 4\no B\nf 2 3 4\n"
    assert_first_red_is("v 0 0 0 1 1 1\nv 1 0 0 200 200 200\n" TWO_PARTS, 1.0 / 255);
    assert_first_red_is("v 0 0 0 127.5 9 0.5\nv 1 0 0 0 0 0\n" TWO_PARTS, 0.5);
    assert_first_red_is("v 0 0 0 .5 .5 2.5\nv 1 0 0 1 1 1\n" TWO_PARTS, 0.5);
}

static void vertex_colours_stay_on_their_vertices(void **state) {
    (void)state;
    scratch_write("tinted.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1 0 255 0\nv 0 0 2 255 0 0\n"
                                "o Plain\nf 1 2 3\no Green\nf 4 1 2\no Red\nf 5 1 2\n");
    ink_model model = load_model("tinted.obj");
    assert_null(model.parts[0].colors);
    assert_memory_equal(model.parts[1].colors, ((float[]){0, 1, 0, 1, 1, 1, 1, 1}),
                        sizeof(float[8]));
    assert_memory_equal(model.parts[2].colors, ((float[]){1, 0, 0, 1}), sizeof(float[4]));
    ink_model_free(&model);
}

static void objects_and_materials_keep_their_names_and_looks(void **state) {
    (void)state;
    static const uint8_t pixel[] = {10, 20, 30, 255};
    scratch_folder("level");
    scratch_folder("level/maps");
    assert_true(stbi_write_png("level/maps/wood.png", 1, 1, 4, pixel, 0));
    scratch_write("level/room.mtl",
                  "newmtl Paint\nKd 0.5 0.25 0\nnewmtl Wood\nmap_Kd maps\\wood.png\n");
    scratch_write("level/room.obj", "mtllib room.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 1\n"
                                    "o Wall\nusemtl Paint\nf 1 2 3\n"
                                    "o Door\nusemtl Wood\nf 1/1 3/1 2/1\n");
    ink_model model = load_model("level/room.obj");
    assert_int_equal(model.part_count, 2);
    assert_null(model.warning);
    assert_string_equal(model.parts[0].node, "Wall");
    assert_string_equal(model.parts[0].material, "Paint");
    assert_near(model.parts[0].color[1], 0.25, 0);
    assert_string_equal(model.parts[1].material, "Wood");
    assert_near(model.parts[1].uvs[1], 0, 0);
    assert_memory_equal(model.textures[model.parts[1].texture].pixels, pixel, sizeof pixel);
    ink_model_free(&model);
}

static void a_missing_material_library_is_a_warning(void **state) {
    (void)state;
    scratch_write("bare.obj", "mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl A\nf 1 2 3\n");
    ink_model model = load_model("bare.obj");
    assert_contains(model.warning, "lost.mtl");
    ink_model_free(&model);
}

static void coordinates_too_large_for_floats_are_a_warning(void **state) {
    (void)state;
    scratch_write("survey.obj", "v 500000.01 0 0\nv 500001 0 0\nv 500000 1 0\nf 1 2 3\n");
    ink_model model = load_model("survey.obj");
    assert_contains(model.warning, "nearer to the origin");
    ink_model_free(&model);
}

static void a_polygon_of_another_format_is_checked_before_it_is_cut_up(void **state) {
    (void)state;
#define PLY_SQUARE                                                                                 \
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"                \
    "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"       \
    "0 0 0\n0 0 1\n1 0 1\n1 0 0\n4 0 1 2 "
    assert_is_unit_square("near.ply", PLY_SQUARE "3\n");
    scratch_write("far.ply", PLY_SQUARE "900000000\n");
    assert_model_refused("far.ply", "out of range");
}

static void files_that_are_no_model_say_why(void **state) {
    (void)state;
    scratch_write("far.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n");
    assert_model_refused("far.obj", "out of range");
    scratch_write("lines.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n");
    assert_model_refused("lines.obj", "no triangles");
    assert_model_refused("absent.obj", "absent.obj: No such file");
    assert_model_refused(".", "folder");
}

int run_obj_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_line_ends_and_capitals_change_nothing),
        cmocka_unit_test(bare_points_comments_and_alphas_shift_no_corner),
        cmocka_unit_test(stepped_faces_keep_their_area_however_they_are_turned),
        cmocka_unit_test(a_hole_stays_open_and_crossed_edges_are_a_warning),
        cmocka_unit_test(faces_stay_with_their_object_and_material),
        cmocka_unit_test(a_vertex_that_is_not_finite_is_refused_only_if_it_is_used),
        cmocka_unit_test(leaving_a_group_returns_to_the_object),
        cmocka_unit_test(a_library_counts_wherever_it_stands_and_its_only_material_needs_no_name),
        cmocka_unit_test(colours_have_one_range_in_a_file),
        cmocka_unit_test(vertex_colours_stay_on_their_vertices),
        cmocka_unit_test(objects_and_materials_keep_their_names_and_looks),
        cmocka_unit_test(a_missing_material_library_is_a_warning),
        cmocka_unit_test(coordinates_too_large_for_floats_are_a_warning),
        cmocka_unit_test(a_polygon_of_another_format_is_checked_before_it_is_cut_up),
        cmocka_unit_test(files_that_are_no_model_say_why)};
    return cmocka_run_group_tests_name("obj", tests, scratch_enter, scratch_leave);
}
