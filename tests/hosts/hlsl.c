/* The HLSL samplers, by way of SPIR-V, against queries and against the GLSL's pictures. */
#include "gl/movable.h"

#include <epoxy/gl.h>

extern const char hlsl_camera[];
extern const char hlsl_movable[];
extern const char hlsl_node[];

enum { MANY_PIXELS = PICTURE_PIXELS / 10, INKS = 5, IMAGE_SIDE = 4 };

static uint32_t glsl_program;
static uint32_t hlsl_program;

/* One slice of seeded colours. It goes with the context. */
static GLuint make_look_textures(void) {
    uint8_t texels[IMAGE_SIDE * IMAGE_SIDE * 4];
    uint64_t seed = 6;
    for (size_t index = 0; index < sizeof texels; index++) {
        texels[index] = (uint8_t)stage_random(&seed, 100, 256);
    }
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, IMAGE_SIDE, IMAGE_SIDE, 1, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texels);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    return texture;
}

static int open_with_both(void **state) {
    camera_open_desktop(state);
    camera *lens = *state;
    glsl_program = lens->program;
    hlsl_program = camera_program(lens, (const char *[]){hlsl_camera, NULL});
    lens->program = hlsl_program;
    return 0;
}

/* A layer's red is its number plus one, so that a picture of colours names it. */
static void give_looks(camera *lens, bool textured) {
    uint64_t seed = 5;
    for (int layer = 0; layer < ink_layer_count(lens->world); layer++) {
        ink_look look;
        ink_look_init(&look, sizeof look);
        look.color = (ink_color){(float)(layer + 1) / 255, (float)stage_random(&seed, 0, 1),
                                 (float)stage_random(&seed, 0, 1)};
        look.roughness = (float)stage_random(&seed, 0, 1);
        look.metalness = (float)stage_random(&seed, 0, 1);
        look.emission = (float)stage_random(&seed, 0, 1);
        look.texture = textured && layer % 2 ? 0 : INK_NONE;
        look.texture_size = 0.7F;
        EXPECT_OK(ink_layer_set_look(lens->world, layer, &look, &error));
    }
    ink_gl_set_look_textures(lens->gl, make_look_textures());
}

/* Inks and a stain, on a slope. `desc` may be NULL. */
static panel watch_match(camera *lens, const ink_world_desc *desc, ink_vec3 centre, ink_vec3 normal,
                         uint64_t seed) {
    const double units = desc ? desc->units_per_meter : 1;
    ink_world *world = camera_watch(lens, stage_world(desc, INKS));
    stage_layer(world, INK_BLEND_ADD, NULL);
    give_looks(lens, true);
    lens->origin = stage_along(centre, (ink_vec3){1, -2, 3}, 3.3 * units);
    const panel slope = stage_panel(world, centre, normal, 3 * units, NULL);
    for (int shot = 0; shot < 40; shot++) {
        const double across = stage_random(&seed, -1, 1);
        const ink_point point = panel_point(&slope, across, stage_random(&seed, -1, 1));
        stage_paint(world, shot % (INKS + 1), point.position, point.normal,
                    stage_random(&seed, 0.25, 0.9) * units);
    }
    return slope;
}

static void expect_glsls_picture(camera *lens, uint32_t program, const panel *square, show what) {
    static uint8_t expected[PICTURE_PIXELS][4];
    lens->program = glsl_program;
    camera_draw(lens, square, what);
    memcpy(expected, lens->picture, sizeof expected);
    lens->program = program;
    camera_draw(lens, square, what);
    lens->program = hlsl_program;
    camera_expect_picture(lens, expected, 1);
}

static void expect_glsls_pictures(camera *lens, const panel *square) {
    for (show what = SHOW_WEIGHTS; what <= SHOW_COLOR; what++) {
        expect_glsls_picture(lens, hlsl_program, square, what);
    }
}

static void every_facing_shows_what_queries_answer_and_what_glsl_draws(void **state) {
    const ink_vec3 normals[] = {{3, 1, -2}, {-3, 2, 1}, {1, 3, 2},
                                {0, -1, 0}, {1, 1, 4},  {0, 1, -1}};
    for (size_t index = 0; index < sizeof normals / sizeof normals[0]; index++) {
        const panel slope = watch_match(*state, NULL, (ink_vec3){-7, 2, 11}, normals[index], index);
        assert_true(camera_expect_agreement(*state, &slope) > MANY_PIXELS);
        expect_glsls_pictures(*state, &slope);
    }
}

static panel watch_far_match_in_centimetres(camera *lens) {
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.units_per_meter = 100;
    desc.up_axis = INK_AXIS_Z;
    desc.handedness = INK_LEFT_HANDED;
    return watch_match(lens, &desc, (ink_vec3){1e8 + 12.3, -1e8 - 45.6, -25070},
                       (ink_vec3){1, -2, 3}, 7);
}

static void so_does_a_left_handed_world_in_centimetres_with_z_up(void **state) {
    const panel slope = watch_far_match_in_centimetres(*state);
    assert_true(camera_expect_agreement(*state, &slope) > MANY_PIXELS);
    expect_glsls_pictures(*state, &slope);
    const panel back = panel_back(slope);
    assert_int_equal(camera_expect_agreement(*state, &back), 0);
}

/* Direct3D's rows run down the screen and OpenGL's up, which gives ddy the other sign. */
static void shading_is_the_same_whichever_way_the_rows_run(void **state) {
    static uint8_t turned_over[PICTURE_SIDE][PICTURE_SIDE][4];
    camera *lens = *state;
    panel slope = watch_match(lens, NULL, (ink_vec3){0}, (ink_vec3){1, 3, 2}, 8);
    camera_draw(lens, &slope, SHOW_NORMAL);
    for (int row = 0; row < PICTURE_SIDE; row++) {
        memcpy(turned_over[PICTURE_SIDE - 1 - row], lens->picture[row * PICTURE_SIDE],
               sizeof turned_over[0]);
    }
    slope.up = stage_along((ink_vec3){0}, slope.up, -1);
    camera_draw(lens, &slope, SHOW_NORMAL);
    camera_expect_picture(lens, turned_over[0], 2);
}

static void all_32_layers_can_share_a_cell_and_a_mask_hides_some(void **state) {
    ink_world *world = camera_watch(*state, stage_world(NULL, INK_MAX_LAYERS));
    give_looks(*state, true);
    const panel slope = stage_panel(world, (ink_vec3){0}, (ink_vec3){0.7, 1, 0.6}, 1, "Glass");
    for (int layer = 0; layer < INK_MAX_LAYERS; layer++) {
        const int row = layer / 6;
        const ink_point point = panel_point(&slope, layer % 6 * 0.2 - 0.4, row * 0.2 - 0.4);
        stage_paint(world, layer, point.position, point.normal, 0.25);
    }
    ink_filter filter;
    ink_filter_init(&filter, sizeof filter);
    filter.deny_tags = (ink_names){(const char *[]){"Glass"}, 1};
    EXPECT_OK(ink_layer_set_filter(world, 5, &filter, &error));
    assert_true(camera_expect_agreement(*state, &slope) > MANY_PIXELS);
    expect_glsls_pictures(*state, &slope);
}

static void coarse_and_distant_cells_show_what_glsl_draws(void **state) {
    ink_world *world = camera_watch(*state, stage_world(NULL, 8));
    give_looks(*state, false);
    const panel slope = stage_panel(world, (ink_vec3){-9, 0, 7}, (ink_vec3){1, 8, 0}, 36, NULL);
    stage_atlas(world, INK_MIN_ATLAS_BYTES);
    uint64_t seed = 9;
    for (int shot = 0; shot < 16; shot++) {
        const ink_point point = panel_point(&slope, shot / 8.0 - 1, stage_random(&seed, -1, 1));
        stage_paint(world, shot % 8, point.position, point.normal, 12);
    }
    expect_glsls_pictures(*state, &slope);
    ink_atlas_stats stats;
    ink_atlas_stats_get(world, &stats, sizeof stats);
    assert_true(stats.exact_cells > 0 && stats.coarse_cells > 0 && stats.distant_cells > 0);
}

/* Counts the pixels whose red does not name the layer that the CPU gives. */
static int count_misnamed(camera *lens, const panel *square, show what) {
    int painted = 0;
    int different = 0;
    camera_draw(lens, square, what);
    for (int pixel = 0; pixel < PICTURE_PIXELS; pixel++) {
        const ink_point point = camera_point(square, pixel);
        int32_t layer = INK_NONE;
        EXPECT_OK(what == SHOW_STRIP
                      ? ink_cell_strip_sample(lens->world, &point, 1, 0, NULL, &layer, &error)
                      : ink_sample_batch(lens->world, &point, 1, 0, 0, NULL, &layer, &error));
        const uint8_t *color = lens->picture[pixel];
        painted += layer != INK_NONE;
        different += (what == SHOW_STRIP || color[3] > 127 ? color[0] : 0) != layer + 1;
    }
    assert_true(painted > MANY_PIXELS);
    return different;
}

static void the_colour_is_the_owners_and_the_strip_shows_what_its_query_answers(void **state) {
    camera *lens = *state;
    ink_world *world = camera_watch(lens, stage_world(NULL, 4));
    give_looks(lens, false);
    lens->origin = (ink_vec3){5000, 10, -7000};
    const panel slope = stage_panel(world, lens->origin, (ink_vec3){1, 2, 3}, 4, NULL);
    stage_cell_strip(world, (ink_box){{4997, 5, -7005}, {5006, 14, -6995}}, 7, 5);
    stage_shoot(world, &slope, 100, &(uint64_t){4});
    /* The bounds are those of the GLSL's tests. */
    assert_in_range(count_misnamed(lens, &slope, SHOW_COLOR), 0, PICTURE_PIXELS / 200);
    assert_in_range(count_misnamed(lens, &slope, SHOW_STRIP), 0, 3);
    expect_glsls_picture(lens, hlsl_program, &slope, SHOW_STRIP);
}

static void a_movable_and_its_primitive_data_agree_with_queries_and_with_glsl(void **state) {
    movable_expect_agreement(*state, hlsl_movable);
}

static void set_halves(GLuint program, const char *upper, const char *lower,
                       const uint32_t words[4]) {
    float halves[2][4];
    for (int index = 0; index < 4; index++) {
        halves[0][index] = (float)(words[index] >> 16);
        halves[1][index] = (float)(words[index] & 0xFFFF);
    }
    glUniform4fv(glGetUniformLocation(program, upper), 1, halves[0]);
    glUniform4fv(glGetUniformLocation(program, lower), 1, halves[1]);
}

/* Leaves it on texture unit 0, which the camera does not use. */
static void copy_index_as_bytes(camera *lens) {
    ink_texture_info index;
    stage_update(lens->world);
    EXPECT_OK(ink_gl_upload(lens->gl, NULL, &error));
    EXPECT_OK(ink_texture_get(lens->world, INK_TEXTURE_INDEX, &index, sizeof index, &error));
    void *bytes = calloc((size_t)index.width * index.height, index.texel_bytes);
    glBindTexture(GL_TEXTURE_2D, ink_gl_texture(lens->gl, INK_TEXTURE_INDEX));
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT, bytes);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4 * index.width, index.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, bytes);
    free(bytes);
}

static void a_node_that_is_handed_only_floats_and_bytes_draws_the_same(void **state) {
    camera *lens = *state;
    const panel slope = watch_far_match_in_centimetres(lens);
    const GLuint program = camera_program(lens, (const char *[]){hlsl_node, NULL});
    copy_index_as_bytes(lens);
    ink_uniforms uniforms;
    EXPECT_OK(ink_uniforms_get(lens->world, &lens->origin, &uniforms, sizeof uniforms, &error));
    glUseProgram(program);
    set_halves(program, "cell_upper", "cell_lower", (const uint32_t *)uniforms.grid_cell);
    set_halves(program, "bits_upper", "bits_lower",
               (uint32_t[4]){uniforms.add_layers, uniforms.distant_blocks, UINT32_MAX,
                             uniforms.local_layers});
    glUniform4fv(glGetUniformLocation(program, "grid_offset"), 1, uniforms.grid_offset);
    expect_glsls_picture(lens, program, &slope, SHOW_ALBEDO);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_facing_shows_what_queries_answer_and_what_glsl_draws),
        cmocka_unit_test(so_does_a_left_handed_world_in_centimetres_with_z_up),
        cmocka_unit_test(shading_is_the_same_whichever_way_the_rows_run),
        cmocka_unit_test(all_32_layers_can_share_a_cell_and_a_mask_hides_some),
        cmocka_unit_test(coarse_and_distant_cells_show_what_glsl_draws),
        cmocka_unit_test(the_colour_is_the_owners_and_the_strip_shows_what_its_query_answers),
        cmocka_unit_test(a_movable_and_its_primitive_data_agree_with_queries_and_with_glsl),
        cmocka_unit_test(a_node_that_is_handed_only_floats_and_bytes_draws_the_same)};
    return cmocka_run_group_tests(tests, open_with_both, camera_close);
}
