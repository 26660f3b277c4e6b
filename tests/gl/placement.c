/* The placer against the CPU. */
#include <epoxy/gl.h>

#include "gl/harrow.h"

enum { ROOMY = 1 << 17 };

TEST(shaders_place_what_the_cpu_stores_near_the_origin_and_far_from_it) {
    const ink_vec3 centers[] = {ORIGIN, V(-31000.3, 250.1, 52000.7)};
    for (size_t index = 0; index < COUNT(centers); index++) {
        ink_world *world = make_pasture(centers[index], NULL);
        const instance_list stored = instances_of(world);
        harrow rig = harrow_open(world, ROOMY);
        rig.view.origin = rig.view.eye = centers[index];
        const sprout_list sprouts = harrow_run(&rig);
        assert_sprouts_are_true(&rig, sprouts, stored);
        assert_int_equal(sprouts.count, stored.count);
        assert_int_equal(stats_of(world).instances, 0);
        assert_int_equal(harrow_stats(&rig).drawn, stored.count);
        for (int32_t mesh = 0; ink_mesh_name(world, mesh); mesh++) {
            assert_true(count_grown(world, ink_mesh_name(world, mesh)) > 20);
        }
        free(sprouts.items);
        free(stored.items);
        harrow_close(&rig);
    }
}

TEST(shaders_keep_up_with_every_kind_of_edit) {
    ink_world *world = NULL;
    assert_ok(ink_world_create(NULL, &world, NULL));
    for (int step = 0; step < MATCH_SET_UP_STEPS; step++) {
        assert_ok(match_set_up(world, step, 0));
    }
    ink_settings settings;
    ink_settings_init(&settings, sizeof settings);
    settings.preview_backend = INK_PREVIEW_GPU;
    assert_ok(ink_settings_set(world, &settings, NULL));
    harrow rig = harrow_open(world, ROOMY);
    size_t total = 0;
    for (int step = 1; step <= 240; step++) {
        assert_ok(match_edit(world, 11, step));
        if (step % 20 == 0) {
            const sprout_list sprouts = harrow_run(&rig);
            const instance_list all = instances_of(world);
            assert_sprouts_are_true(&rig, sprouts, all);
            assert_int_equal(sprouts.count + stats_of(world).instances, all.count);
            total += sprouts.count;
            free(sprouts.items);
            free(all.items);
        }
    }
    assert_true(total > 2000);
    harrow_close(&rig);
}

TEST(only_changed_cells_are_uploaded) {
    harrow rig = harrow_open(make_grass(40, NULL), ROOMY);
    const size_t count = assert_gpu_has_all(&rig);
    const ink_gl_placer_stats before = harrow_stats(&rig);
    assert_ok(ink_fade(rig.world, NULL, MOSS, 0.3F, NULL));
    assert_true(assert_gpu_has_all(&rig) < count);
    assert_int_equal(harrow_stats(&rig).uploaded_bytes, before.uploaded_bytes);
    const instance_list all = instances_of(rig.world);
    assert_ok(ink_harvest(rig.world, &all.items[all.count / 2].id, 1, 0, NULL));
    assert_int_equal(assert_gpu_has_all(&rig), all.count - 1);
    assert_int_equal(harrow_stats(&rig).uploaded_cells, before.uploaded_cells + 1);
    assert_ok(ink_clear(rig.world, NULL, NULL));
    assert_int_equal(assert_gpu_has_all(&rig), 0);
    assert_int_equal(harrow_stats(&rig).cells, 0);
    free(all.items);
    harrow_close(&rig);
}

TEST(shaders_gate_tiles_by_paint_as_the_cpu_does_and_painting_uploads_no_chunk) {
    const ink_vec3 centers[] = {ORIGIN, V(-31000.3, 0.1, 52000.7)};
    for (size_t index = 0; index < COUNT(centers); index++) {
        ink_world *storing = make_orchard(centers[index]);
        harrow rig = harrow_open(make_orchard(centers[index]), ROOMY);
        rig.view.origin = rig.view.eye = centers[index];
        (void)assert_gpu_has_all(&rig);
        const uint64_t uploaded = harrow_stats(&rig).uploaded_bytes;
        for (uint32_t round = 1; round <= 3; round++) {
            paint_orchard(storing, centers[index], &(dice){round});
            paint_orchard(rig.world, centers[index], &(dice){round});
            const instance_list stored = instances_of(storing);
            const sprout_list sprouts = harrow_run(&rig);
            assert_sprouts_are_true(&rig, sprouts, stored);
            assert_int_equal(sprouts.count, stored.count);
            free(sprouts.items);
            free(stored.items);
        }
        assert_int_equal(harrow_stats(&rig).uploaded_bytes, uploaded);
        assert_int_equal(stats_of(rig.world).instances, 0);
        for (const char *const *mesh =
                 (const char *const[]){"cherry", "tuft", "pine", "stump", "wisp", NULL};
             *mesh; mesh++) {
            assert_true(count_grown(storing, *mesh) > 50);
        }
        harrow_close(&rig);
        ink_world_destroy(storing);
    }
}

TEST(gated_tiles_follow_harvests_bans_and_a_viewer_who_moves) {
    harrow rig = harrow_open(make_orchard(ORIGIN), ROOMY);
    paint_orchard(rig.world, ORIGIN, &(dice){1});
    const size_t count = assert_gpu_has_all(&rig);
    uint32_t removed = 0;
    assert_ok(
        ink_tiles_harvest_at(rig.world, &ORIGIN, INK_ALL_LAYERS, INK_NONE, 0, &removed, NULL));
    assert_true(removed > 0);
    assert_int_equal(assert_gpu_has_all(&rig), count - removed);
    const ink_ban_desc ban = circle_ban(&V(2, 0, 0), 1);
    assert_ok(ink_ban_set(rig.world, 1, &ban, NULL));
    assert_true(assert_gpu_has_all(&rig) < count - 100);
    look_from(rig.world, 1, V(1, 0.5, 2));
    assert_ok(ink_fill(rig.world, NULL, RED, INK_NONE, NULL));
    (void)assert_gpu_has_all(&rig);
    assert_true(stats_of(rig.world).instances > 100); /* stand-ins, which shaders draw too */
    harrow_close(&rig);
}

/* Five meshes with four levels each are more than one work group counts for itself. */
static ink_world *make_layered_lawn(void) {
    static const char *const names[] = {"a", "b", "c", "d", "e", "near", "middle", "far"};
    ink_tier_mesh meshes[5];
    for (size_t index = 0; index < COUNT(meshes); index++) {
        meshes[index] = plain_mesh(names[index], 1);
        meshes[index].lods = (ink_names){names + COUNT(meshes), 3};
        meshes[index].lod_distance = 1;
    }
    ink_tier_desc tier = plain_tier(0.2F, 200, meshes, COUNT(meshes));
    tier.cull_distance = 5;
    tier.shadow = 0;
    return make_lawn(tier, NULL);
}

TEST(each_instance_is_culled_and_given_its_level_by_its_own_place) {
    const double slack = 0.001;
    harrow rig = harrow_open(make_layered_lawn(), ROOMY);
    /* From the origin along -Z, 90 degrees wide. */
    rig.view.view_projection[0] = rig.view.view_projection[5] = 1;
    rig.view.view_projection[11] = -1;
    sprout_list sprouts = harrow_run(&rig);
    const instance_list all = instances_of(rig.world);
    assert_sprouts_are_true(&rig, sprouts, all);
    for (const ink_instance *one = all.items; one < all.items + all.count; one++) {
        const double distance = distance_between(one->position, ORIGIN);
        const double outside = (fabs(one->position.x) + one->position.z) / sqrt(2);
        const sprout *drawn = find_sprout(sprouts, one->id);
        assert_true(drawn ? distance < 5 + slack && outside < 0.6
                          : distance > 5 - slack || outside > 0.3);
        if (drawn && distance > 0.5 && fabs(log2(distance) - round(log2(distance))) > slack) {
            assert_int_equal(drawn->draw.lod, (int)floor(log2(distance)) + 1);
        }
    }
    assert_true(sprouts.count > 3000);
    free(sprouts.items);
    rig.view.shadow_pass = 1;
    sprouts = harrow_run(&rig);
    assert_int_equal(sprouts.count, 0);
    free(sprouts.items);
    free(all.items);
    harrow_close(&rig);
}

static double density_between(sprout_list sprouts, double near, double far) {
    double count = 0;
    for (const sprout *one = sprouts.items; one < sprouts.items + sprouts.count; one++) {
        const double distance = hypotf(one->instance.root[0], one->instance.root[2]);
        count += distance >= near && distance < far;
    }
    return count / (PI * (far * far - near * near));
}

/* The mean of (from / distance)² over a ring. */
static double share_between(double from, double near, double far) {
    return 2 * from * from * log(far / near) / (far * far - near * near);
}

TEST(beyond_the_thin_distance_density_falls_with_its_square) {
    const ink_tier_mesh grass = plain_mesh("grass", 1);
    ink_tier_desc tier = plain_tier(0.2F, 2000, &grass, 1);
    tier.thin_distance = 1;
    harrow rig = harrow_open(make_lawn(tier, NULL), ROOMY);
    const sprout_list sprouts = harrow_run(&rig);
    assert_near(density_between(sprouts, 0, 1), 2000, 40);
    assert_near(density_between(sprouts, 3, 5), 2000 * share_between(1, 3, 5), 4);
    free(sprouts.items);
    harrow_close(&rig);
}

TEST(a_full_buffer_thins_the_farthest_and_says_so_once) {
    enum { ROOM = 6000 };
    log_book book = {0};
    harrow rig = harrow_open(make_grass(300, &book), ROOM);
    free(harrow_run(&rig).items);
    const sprout_list sprouts = harrow_run(&rig);
    const instance_list all = instances_of(rig.world);
    const ink_gl_placer_stats stats = harrow_stats(&rig);
    assert_sprouts_are_true(&rig, sprouts, all);
    assert_in_range(sprouts.count, ROOM * 0.85, ROOM);
    assert_int_equal(stats.drawn, sprouts.count);
    assert_int_equal(stats.wanted, all.count);
    for (const ink_instance *one = all.items; one < all.items + all.count; one++) {
        assert_true(distance_between(one->position, ORIGIN) > stats.thin_distance ||
                    find_sprout(sprouts, one->id));
    }
    assert_near(density_between(sprouts, 3, 5), 300 * share_between(stats.thin_distance, 3, 5), 3);
    assert_int_equal(book.lines, 1);
    assert_non_null(strstr(book.last, "thinned"));
    free(sprouts.items);
    free(all.items);
    harrow_close(&rig);
}

static GLuint make_point_program(void) {
    const char *const vertex[] = {
        "#version 330 core\n", ink_gl_instance_shader(),
        "layout(location = 1) in vec4 root; layout(location = 2) in vec4 turn;\n"
        "layout(location = 3) in vec2 draws; layout(location = 4) in float sink;\n"
        "void main() {\n"
        "    vec3 tip = ink_instance_offset(root, turn, sink, vec3(0), vec3(0), vec3(0, 1, 0));\n"
        "    bool seen = root.x > 0.0 && draws.x <= 1.0 && distance(tip, vec3(0, 1, 0)) < 0.001;\n"
        "    gl_Position = vec4(seen ? 0.0 : 9.0, 0.0, 0.0, 1.0);\n"
        "}\n",
        NULL};
    const char *const fragment[] = {
        "#version 330 core\nout vec4 color; void main() { color = vec4(1.0); }\n", NULL};
    GLuint program = 0;
    assert_ok(ink_gl_program_create(vertex, fragment, &program, NULL));
    return program;
}

/* Each instance right of the origin puts the three points of its mesh on one pixel. */
TEST(an_indirect_draw_hands_each_instance_to_the_vertex_shader) {
    harrow rig = harrow_open(make_grass(20, NULL), ROOMY);
    const sprout_list sprouts = harrow_run(&rig);
    GLuint expected = 0;
    for (size_t index = 0; index < sprouts.count; index++) {
        expected += sprouts.items[index].instance.root[0] > 0 ? 3 : 0;
    }
    GLuint name = 0; /* these go with the context */
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH, 1);
    glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_HEIGHT, 1);
    glViewport(0, 0, 1, 1);
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    glGenBuffers(1, &name);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, name);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, 3, (uint8_t[]){0, 1, 2}, GL_STATIC_DRAW);
    glUseProgram(make_point_program());
    ink_gl_placer_bind(rig.placer, 1);
    glGenQueries(1, &name);
    glBeginQuery(GL_SAMPLES_PASSED, name);
    glDrawElementsIndirect(GL_POINTS, GL_UNSIGNED_BYTE, NULL);
    glEndQuery(GL_SAMPLES_PASSED);
    GLuint samples = 0;
    glGetQueryObjectuiv(name, GL_QUERY_RESULT, &samples);
    assert_true(expected > 2000);
    assert_int_equal(samples, expected);
    free(sprouts.items);
    harrow_close(&rig);
}

static int count_objects(void) {
    int count = 0;
    for (GLuint name = 1; name < 1000; name++) {
        count += glIsBuffer(name) + glIsProgram(name) + glIsShader(name) + glIsTexture(name) +
                 glIsVertexArray(name) + glIsQuery(name);
    }
    return count;
}

TEST(tearing_one_world_down_leaves_the_other_whole_and_no_object_behind) {
    const int before = count_objects();
    harrow first = harrow_open(make_grass(20, NULL), ROOMY);
    const size_t count = assert_gpu_has_all(&first);
    const int with_one = count_objects();
    harrow second = harrow_open(make_grass(50, NULL), ROOMY);
    assert_true(assert_gpu_has_all(&second) > 2 * count);
    assert_true(count_objects() > with_one);
    harrow_close(&second);
    assert_int_equal(count_objects(), with_one);
    assert_int_equal(assert_gpu_has_all(&first), count);
    harrow_close(&first);
    assert_int_equal(count_objects(), before);
}

TEST(a_new_placer_takes_over_and_outlives_the_old_one) {
    const int before = count_objects();
    harrow old = harrow_open(make_grass(20, NULL), ROOMY);
    const size_t count = assert_gpu_has_all(&old);
    harrow rig = harrow_with_placer(old, ROOMY);
    assert_false(ink_gl_placer_active(old.placer));
    assert_int_equal(ink_gl_placer_draws(old.placer, NULL, 0, 0), 0);
    assert_ok(ink_gl_placer_run(old.placer, &old.view, NULL));
    ink_gl_placer_destroy(old.placer);
    assert_true(ink_gl_placer_active(rig.placer));
    assert_int_equal(assert_gpu_has_all(&rig), count);
    harrow_close(&rig);
    assert_int_equal(count_objects(), before);
}

TEST(a_buffer_past_the_drivers_limit_is_refused_and_the_world_is_left_unserved) {
    ink_world *world = make_grass(1, NULL);
    ink_gl *gl = NULL;
    ink_gl_placer *placer = NULL;
    ink_gl_placer_desc desc;
    ink_gl_placer_desc_init(&desc, sizeof desc);
    desc.max_instances = UINT32_MAX;
    assert_ok(ink_gl_create(world, &gl, NULL));
    const int before = count_objects();
    assert_int_equal(ink_gl_placer_create(gl, &desc, &placer, NULL), INK_ERROR_LIMIT);
    assert_int_equal(count_objects(), before);
    settle(world);
    assert_true(stats_of(world).clustered_instances > 0);
    ink_gl_destroy(gl);
    ink_world_destroy(world);
}

TEST(without_compute_shaders_tiers_use_clustered_with_one_log_line) {
    log_book book = {0};
    harrow rig = harrow_open(make_grass(20, &book), ROOMY);
    assert_false(ink_gl_placer_active(rig.placer));
    for (int frame = 0; frame < 3; frame++) {
        const sprout_list sprouts = harrow_run(&rig);
        assert_int_equal(sprouts.count, 0);
        free(sprouts.items);
    }
    assert_near((double)stats_of(rig.world).clustered_instances, 2000, 40);
    assert_int_equal(book.lines, 1);
    assert_non_null(strstr(book.last, "clustered"));
    harrow_close(&rig);
}

static int open_desktop(void **state) {
    return ink_gl_context_create(INK_GL_DESKTOP, (ink_gl_context **)state, NULL);
}

static int open_es(void **state) {
    return ink_gl_context_create(INK_GL_ES, (ink_gl_context **)state, NULL);
}

static int close_context(void **state) {
    ink_gl_context_destroy(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest desktop[] = {
        cmocka_unit_test(shaders_place_what_the_cpu_stores_near_the_origin_and_far_from_it),
        cmocka_unit_test(shaders_keep_up_with_every_kind_of_edit),
        cmocka_unit_test(only_changed_cells_are_uploaded),
        cmocka_unit_test(shaders_gate_tiles_by_paint_as_the_cpu_does_and_painting_uploads_no_chunk),
        cmocka_unit_test(gated_tiles_follow_harvests_bans_and_a_viewer_who_moves),
        cmocka_unit_test(each_instance_is_culled_and_given_its_level_by_its_own_place),
        cmocka_unit_test(beyond_the_thin_distance_density_falls_with_its_square),
        cmocka_unit_test(a_full_buffer_thins_the_farthest_and_says_so_once),
        cmocka_unit_test(an_indirect_draw_hands_each_instance_to_the_vertex_shader),
        cmocka_unit_test(tearing_one_world_down_leaves_the_other_whole_and_no_object_behind),
        cmocka_unit_test(a_buffer_past_the_drivers_limit_is_refused_and_the_world_is_left_unserved),
        cmocka_unit_test(a_new_placer_takes_over_and_outlives_the_old_one)};
    const struct CMUnitTest embedded[] = {
        cmocka_unit_test(without_compute_shaders_tiers_use_clustered_with_one_log_line)};
    const int failures = cmocka_run_group_tests(desktop, open_desktop, close_context);
    return failures + cmocka_run_group_tests(embedded, open_es, close_context);
}
