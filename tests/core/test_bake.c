/* Baked textures, against samples of the same points and against geometry. */
#include "fixture.h"

enum { SIDE = 128, TEXELS = SIDE * SIDE, RGBA = 4, ALPHA = 3, UNTOUCHED = 77 };

/* A sheet of 4 x 4 that faces up, perhaps tilted, and the textures that it is baked into. */
typedef struct easel {
    ink_world *world;
    ink_vec3 origin;
    double tilt;
    ink_bake_desc desc;
    float uvs[4][2];
    uint8_t marks[TEXELS];
    uint8_t color[TEXELS][RGBA], finish[TEXELS][RGBA], emission[TEXELS][RGBA];
    uint8_t weights[TEXELS][RGBA];
} easel;

static const uint32_t quad_indices[] = {0, 1, 2, 0, 2, 3};
static const float whole_uvs[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};

static ink_vec3 point_at(const easel *sheet, double u, double v) {
    return V(sheet->origin.x + 4 * u, sheet->origin.y + 4 * u * sheet->tilt,
             sheet->origin.z + 4 * v);
}

static ink_vec3 normal_of(const easel *sheet) {
    return V(-sheet->tilt, 1, 0);
}

static ink_mesh sheet_mesh(const easel *sheet, ink_vec3 corners[4]) {
    for (int corner = 0; corner < 4; corner++) {
        corners[corner] = point_at(sheet, whole_uvs[corner][0], whole_uvs[corner][1]);
    }
    ink_mesh mesh;
    ink_mesh_init(&mesh, sizeof mesh);
    mesh.position_format = INK_FLOAT64;
    mesh.positions = corners;
    mesh.vertex_count = 4;
    mesh.indices = quad_indices;
    mesh.triangle_count = 2;
    return mesh;
}

static easel *make_easel(ink_vec3 origin, double tilt, uint32_t flags) {
    static const char *const tags[] = {"glass"};
    easel *sheet = calloc(1, sizeof *sheet);
    assert_non_null(sheet);
    sheet->world = make_world();
    sheet->origin = origin;
    sheet->tilt = tilt;
    ink_vec3 corners[4];
    const ink_mesh mesh = sheet_mesh(sheet, corners);
    ink_surface_desc surface;
    ink_surface_desc_init(&surface, sizeof surface);
    surface.mesh = &mesh;
    surface.flags = flags;
    surface.tags = (ink_names){tags, 1};
    ink_bake_desc *desc = &sheet->desc;
    ink_bake_desc_init(desc, sizeof *desc);
    assert_ok(ink_surface_add(sheet->world, &surface, &desc->surface, NULL));
    memcpy(sheet->uvs, whole_uvs, sizeof whole_uvs);
    desc->uvs = sheet->uvs[0];
    desc->uv_count = 4;
    desc->width = desc->height = SIDE;
    desc->marks = sheet->marks;
    desc->color = sheet->color[0];
    desc->finish = sheet->finish[0];
    desc->emission = sheet->emission[0];
    desc->weights = sheet->weights[0];
    return sheet;
}

static void free_easel(easel *sheet) {
    ink_world_destroy(sheet->world);
    free(sheet);
}

static ink_bake_report bake_more(easel *sheet) {
    ink_bake_report report;
    assert_ok(ink_bake(sheet->world, &sheet->desc, &report, sizeof report, NULL));
    return report;
}

static ink_bake_report bake(easel *sheet) {
    memset(sheet->marks, 0, sizeof sheet->marks);
    memset(sheet->weights, UNTOUCHED, sizeof sheet->weights);
    return bake_more(sheet);
}

static int texel_at(double u, double v) {
    return (int)(v * SIDE) * SIDE + (int)(u * SIDE);
}

static ink_vec3 texel_point(const easel *sheet, int texel) {
    const int row = texel / SIDE;
    return point_at(sheet, (texel % SIDE + 0.5) / SIDE, (row + 0.5) / SIDE);
}

static void dab(easel *sheet, int32_t layer, double u, double v, double radius) {
    paint(sheet->world, layer, point_at(sheet, u, v), normal_of(sheet), radius);
}

static void dab_everything(easel *sheet) {
    dab(sheet, RED, 0.3, 0.3, 1);
    dab(sheet, BLUE, 0.55, 0.35, 0.8);
    dab(sheet, GREEN, 0.45, 0.55, 0.6);
    dab(sheet, STAIN, 0.9, 0.9, 0.9);
}

static void set_look(easel *sheet, int32_t layer, ink_look look) {
    look.size = sizeof look;
    look.texture_size = 2;
    assert_ok(ink_layer_set_look(sheet->world, layer, &look, NULL));
}

static void set_primary_looks(easel *sheet) {
    for (int32_t layer = RED; layer <= STAIN; layer++) {
        const ink_color color = {layer == RED, layer == BLUE, layer == GREEN};
        set_look(sheet, layer, (ink_look){.color = color, .opacity = 1, .texture = INK_NONE});
    }
}

static void assert_weights_are_samples(const easel *sheet, ink_vec3 normal) {
    for (int texel = 0; texel < TEXELS; texel++) {
        const ink_point point = {texel_point(sheet, texel), normal, sheet->desc.surface};
        float values[RGBA];
        assert_ok(ink_sample_batch(sheet->world, &point, 1, 0, INK_ALL_LAYERS, values, NULL, NULL));
        for (int layer = 0; layer < RGBA; layer++) {
            assert_near(sheet->weights[texel][layer] / 255.0, values[layer], 0.006);
        }
    }
}

TEST(weights_are_the_samples_at_texel_centres_also_on_a_far_slope) {
    for (int far = 0; far < 2; far++) {
        easel *sheet = make_easel(V(1e6 * far, 0, -1e6 * far), 0.6 * far, 0);
        dab_everything(sheet);
        const ink_bake_report report = bake(sheet);
        assert_weights_are_samples(sheet, normal_of(sheet));
        assert_int_equal(report.texels, TEXELS);
        assert_int_equal(report.overlapping_texels, 0);
        assert_true(report.first_overlap == INK_NONE);
        assert_int_equal(report.layers, 0xF);
        free_easel(sheet);
    }
}

TEST(ink_shows_its_owner_with_an_edge_one_texel_soft) {
    easel *sheet = make_easel(ORIGIN, 0, 0);
    set_primary_looks(sheet);
    dab(sheet, RED, 0.5, 0.5, 1.5);
    bake(sheet);
    double area = 0;
    int soft = 0;
    for (int texel = 0; texel < TEXELS; texel++) {
        const int alpha = sheet->color[texel][ALPHA];
        area += alpha / 255.0 * 16 / TEXELS;
        soft += alpha > 0 && alpha < 255;
        if (sheet->weights[texel][RED] > 0) {
            assert_int_equal(sheet->color[texel][0], 255);
        }
    }
    const double outline = 2 * PI * 1.5 * SIDE / 4;
    assert_near(area, PI * 1.5 * 1.5, 0.15);
    assert_in_range(soft, outline, 2 * outline);

    dab(sheet, BLUE, 0.6, 0.45, 0.6);
    dab(sheet, GREEN, 0.5, 0.6, 0.6);
    bake(sheet);
    for (int texel = 0; texel < TEXELS; texel++) {
        const ink_vec3 point = texel_point(sheet, texel);
        const ink_sample sample = sample_at(sheet->world, point, UP);
        if (sample.owner != INK_NONE && sample.paint[sample.owner] > 0.6) {
            assert_int_equal(sheet->color[texel][sample.owner], 255);
        }
        if (hypot(point.x - 2, point.z - 2) < 1.3) {
            assert_int_equal(sheet->color[texel][ALPHA], 255); /* no seam between inks */
        }
    }
    free_easel(sheet);
}

TEST(a_stain_fades_with_its_weight) {
    easel *sheet = make_easel(ORIGIN, 0, 0);
    set_look(sheet, STAIN, (ink_look){.opacity = 0.8F, .texture = INK_NONE});
    dab(sheet, STAIN, 0.5, 0.5, 1.8);
    bake(sheet);
    for (int texel = 0; texel < TEXELS; texel++) {
        const double weight = paint_at(sheet->world, STAIN, texel_point(sheet, texel), UP);
        assert_near(sheet->color[texel][ALPHA] / 255.0, 0.8 * weight * weight * (3 - 2 * weight),
                    0.006);
    }
    free_easel(sheet);
}

TEST(looks_give_the_finish_the_glow_and_the_texture) {
    static const uint8_t stripes[4][RGBA] = {
        {255, 255, 255, 255}, {255, 255, 255, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}};
    const ink_bake_image image = {stripes[0], 4, 1};
    easel *sheet = make_easel(ORIGIN, 0, 0);
    const ink_color grey = {0.2159F, 0.2159F, 0.2159F}; /* 128 in sRGB */
    set_look(
        sheet, RED,
        (ink_look){.color = grey, .roughness = 0.2F, .metalness = 1, .emission = 3, .opacity = 1});
    sheet->desc.textures = &image;
    sheet->desc.texture_count = 1;
    assert_ok(ink_fill(sheet->world, NULL, RED, INK_NONE, NULL));
    assert_near(bake(sheet).emission_scale, 3, 0);
    /* The image repeats every 2 m, from the grid's corner at -0.375. */
    const int light = texel_at(2.125 / 4, 0.5);
    const int dark = texel_at(3.125 / 4, 0.5);
    assert_memory_equal(sheet->color[light], ((uint8_t[]){128, 128, 128, 255}), RGBA);
    assert_memory_equal(sheet->color[dark], ((uint8_t[]){0, 0, 0, 255}), RGBA);
    assert_memory_equal(sheet->finish[light], ((uint8_t[]){255, 51, 255, 255}), RGBA);
    assert_memory_equal(sheet->emission[light], sheet->color[light], RGBA);
    free_easel(sheet);
}

TEST(a_layer_that_the_surface_denies_is_hidden) {
    static const char *const tags[] = {"glass"};
    easel *sheet = make_easel(ORIGIN, 0, 0);
    dab_everything(sheet);
    ink_filter filter;
    ink_filter_init(&filter, sizeof filter);
    filter.deny_tags = (ink_names){tags, 1};
    assert_ok(ink_layer_set_filter(sheet->world, RED, &filter, NULL));
    assert_int_equal(bake(sheet).layers, 0xF & ~(1 << RED));
    assert_int_equal(sheet->color[texel_at(0.2, 0.2)][ALPHA], 0);
    assert_weights_are_samples(sheet, UP);
    free_easel(sheet);
}

TEST(each_side_of_a_sheet_has_its_own_bake) {
    easel *sheet = make_easel(ORIGIN, 0, INK_SURFACE_TWO_SIDED);
    dab(sheet, RED, 0.3, 0.3, 1);
    paint(sheet->world, BLUE, V(1, 0, 3), V(0, -1, 0), 1);
    assert_int_equal(bake(sheet).layers, 1 << RED);
    sheet->desc.flags = INK_BAKE_BACK;
    assert_int_equal(bake(sheet).layers, 1 << BLUE);
    assert_weights_are_samples(sheet, V(0, -1, 0));
    free_easel(sheet);
}

TEST(a_render_mesh_is_baked_in_place_of_the_surface) {
    easel *sheet = make_easel(ORIGIN, 0, 0);
    dab_everything(sheet);
    ink_vec3 corners[4];
    const ink_mesh mesh = sheet_mesh(sheet, corners);
    sheet->desc.mesh = &mesh;
    sheet->desc.origin = sheet->origin = V(0.5, 0.05, 0);
    bake(sheet);
    assert_weights_are_samples(sheet, UP);
    free_easel(sheet);
}

TEST(a_heightfield_fills_the_texture_or_follows_its_uvs) {
    const float heights[2][3] = {{0, 0.5F, 1}, {0, 0.5F, 1}};
    const float uvs[6][2] = {{0, 0}, {0.5F, 0}, {1, 0}, {0, 0.5F}, {0.5F, 0.5F}, {1, 0.5F}};
    easel *sheet = make_easel(V(0, 0, 0), 0.25, 0);
    ink_heightfield field;
    ink_heightfield_init(&field, sizeof field);
    field.samples = heights;
    field.columns = 3;
    field.rows = 2;
    field.spacing = 2;
    ink_surface_desc surface;
    ink_surface_desc_init(&surface, sizeof surface);
    surface.heightfield = &field;
    assert_ok(ink_surface_add(sheet->world, &surface, &sheet->desc.surface, NULL));
    dab_everything(sheet);
    sheet->desc.uvs = uvs[0];
    sheet->desc.uv_count = 6;
    assert_int_equal(bake(sheet).texels, TEXELS / 2);
    uint8_t by_uvs[TEXELS / 2][RGBA];
    memcpy(by_uvs, sheet->weights, sizeof by_uvs);
    sheet->desc.uvs = NULL;
    sheet->desc.height = SIDE / 2;
    bake(sheet);
    assert_memory_equal(sheet->weights, by_uvs, sizeof by_uvs);
    for (int texel = 0; texel < TEXELS / 2; texel++) {
        const double red = paint_at(sheet->world, RED, texel_point(sheet, texel), normal_of(sheet));
        assert_near(sheet->weights[texel][RED] / 255.0, red, 0.006);
    }
    free_easel(sheet);
}

/* Gives the sheet a square of texels. */
static void place_island(easel *sheet, int left, int top, int side) {
    for (int corner = 0; corner < 4; corner++) {
        sheet->uvs[corner][0] = ((float)left + whole_uvs[corner][0] * (float)side) / SIDE;
        sheet->uvs[corner][1] = ((float)top + whole_uvs[corner][1] * (float)side) / SIDE;
    }
}

TEST(padding_carries_an_island_on_and_never_covers_another) {
    easel *sheet = make_easel(ORIGIN, 0, 0);
    assert_ok(ink_fill(sheet->world, NULL, RED, INK_NONE, NULL));
    place_island(sheet, 20, 20, 10);
    bake(sheet);
    for (int texel = 0; texel < TEXELS; texel++) {
        const int row = texel / SIDE;
        const double gap =
            hypot(fmax(fabs(texel % SIDE + 0.5 - 25) - 5, 0), fmax(fabs(row + 0.5 - 25) - 5, 0));
        assert_int_equal(sheet->weights[texel][RED], gap <= 4 ? 255 : UNTOUCHED);
    }
    assert_ok(ink_fill(sheet->world, NULL, BLUE, INK_NONE, NULL));
    place_island(sheet, 32, 20, 10);
    assert_int_equal(bake_more(sheet).overlapping_texels, 0);
    for (int column = 16; column < 46; column++) {
        assert_int_equal(sheet->weights[25 * SIDE + column][column <= 30 ? RED : BLUE], 255);
    }
    free_easel(sheet);
}

TEST(overlapping_stray_and_collapsed_uvs_are_reported) {
    easel *sheet = make_easel(ORIGIN, 0, 0);
    place_island(sheet, 20, 20, 10);
    bake(sheet);
    place_island(sheet, 27, 26, 10);
    ink_bake_report report = bake_more(sheet);
    assert_int_equal(report.overlapping_texels, 3 * 4);
    assert_int_equal(report.texels, 100 - 3 * 4);
    assert_int_equal(sheet->marks[27 * SIDE + 28], INK_BAKE_OVERLAPPED);

    place_island(sheet, 20, 20, 10);
    memcpy(sheet->uvs[3], sheet->uvs[1], sizeof sheet->uvs[3]); /* folded along its diagonal */
    report = bake(sheet);
    assert_int_equal(report.overlapping_texels, report.texels);
    assert_int_equal(report.first_overlap, 1);

    place_island(sheet, -5, SIDE - 5, 10);
    report = bake(sheet);
    assert_int_equal(report.outside_triangles, 2);
    assert_int_equal(report.texels, 25);

    place_island(sheet, 20, 20, 0);
    assert_int_equal(bake(sheet).collapsed_triangles, 2);
    free_easel(sheet);
}

TEST(painted_boxes_hold_all_paint_and_little_else) {
    easel *sheet = make_easel(ORIGIN, 0, 0);
    assert_int_equal(ink_painted_boxes_get(sheet->world, NULL, 0, 0), 0);
    dab(sheet, RED, 0.3, 0.6, 0.7);
    ink_painted_box boxes[32];
    const uint64_t count = ink_painted_boxes_get(sheet->world, boxes, COUNT(boxes), sizeof *boxes);
    assert_in_range(count, 1, stats_of(sheet->world).cells);
    for (int texel = 0; texel < TEXELS; texel++) {
        const ink_vec3 point = texel_point(sheet, texel);
        bool held = false;
        for (uint64_t index = 0; index < count; index++) {
            const ink_box *box = &boxes[index].box;
            held |= boxes[index].facing == 2 * INK_AXIS_Y && box->min.y <= 0 && box->max.y >= 0 &&
                    point.x >= box->min.x && point.x <= box->max.x && point.z >= box->min.z &&
                    point.z <= box->max.z;
        }
        assert_true(held || paint_at(sheet->world, RED, point, UP) == 0);
        assert_true(!held || fmax(fabs(point.x - 1.2), fabs(point.z - 2.4)) < 0.7 + 3 * 0.125);
    }
    free_easel(sheet);
}

static void assert_refused(const easel *sheet, const ink_bake_desc *desc, const char *cause) {
    static const uint8_t clean[TEXELS];
    ink_error error;
    assert_int_not_equal(ink_bake(sheet->world, desc, NULL, 0, &error), INK_OK);
    assert_non_null(strstr(error.message, cause));
    assert_memory_equal(sheet->marks, clean, TEXELS);
}

#define assert_refused_with(field, value, cause)                                                   \
    desc = sheet->desc;                                                                            \
    desc.field = (value);                                                                          \
    assert_refused(sheet, &desc, cause)

TEST(bad_descriptions_are_refused_before_anything_is_written) {
    easel *sheet = make_easel(ORIGIN, 0, 0);
    ink_vec3 corners[4];
    ink_mesh mesh = sheet_mesh(sheet, corners);
    ink_bake_desc desc;
    assert_refused(sheet, NULL, "desc");
    assert_refused_with(surface, 0, "surface");
    assert_refused_with(uvs, NULL, "uvs");
    assert_refused_with(uv_count, 3, "there are 4 vertices");
    assert_refused_with(uv_stride, 4, "uv_stride");
    assert_refused_with(marks, NULL, "marks");
    assert_refused_with(width, 0, "width");
    assert_refused_with(height, INK_MAX_BAKE_SIDE + 1, "16384");
    assert_refused_with(padding, INK_MAX_BAKE_PADDING + 1, "padding");
    assert_refused_with(layers[2], INK_MAX_LAYERS, "layers[2]");
    assert_refused_with(flags, INK_BAKE_BACK, "two-sided");
    assert_refused_with(texture_count, 1, "textures");
    corners[3].y = NAN;
    assert_refused_with(mesh, &mesh, "vertex 3");
    mesh.vertex_count = 3;
    assert_refused_with(mesh, &mesh, "triangle 1");
    sheet->uvs[3][1] = NAN;
    assert_refused(sheet, &sheet->desc, "UV 3");
    free_easel(sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_are_the_samples_at_texel_centres_also_on_a_far_slope),
        cmocka_unit_test(ink_shows_its_owner_with_an_edge_one_texel_soft),
        cmocka_unit_test(a_stain_fades_with_its_weight),
        cmocka_unit_test(looks_give_the_finish_the_glow_and_the_texture),
        cmocka_unit_test(a_layer_that_the_surface_denies_is_hidden),
        cmocka_unit_test(each_side_of_a_sheet_has_its_own_bake),
        cmocka_unit_test(a_render_mesh_is_baked_in_place_of_the_surface),
        cmocka_unit_test(a_heightfield_fills_the_texture_or_follows_its_uvs),
        cmocka_unit_test(padding_carries_an_island_on_and_never_covers_another),
        cmocka_unit_test(overlapping_stray_and_collapsed_uvs_are_reported),
        cmocka_unit_test(painted_boxes_hold_all_paint_and_little_else),
        cmocka_unit_test(bad_descriptions_are_refused_before_anything_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
