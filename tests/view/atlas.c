/* The brick atlas, as seen by a host that has only its uploads. */
#include "view/host.h"

enum { ROOMY = 16 << 20, MANY_PAINTED = 300 };

static const ink_vec3 up = {0, 1, 0};

static ink_atlas_stats stats_of(const ink_world *world) {
    ink_atlas_stats stats;
    ink_atlas_stats_get(world, &stats, sizeof stats);
    return stats;
}

static uint64_t bytes_of(const ink_world *world) {
    ink_stats stats;
    ink_world_stats_get(world, &stats, sizeof stats);
    return stats.bytes;
}

static void finish(host *renderer, ink_world *world) {
    host_free(renderer);
    ink_world_destroy(world);
}

/* With the least budget that there is, which must still come to an end. */
static void creep(host *renderer, ink_world *world) {
    enum { MOST_UPDATES = 100000 };
    int32_t caught_up = 0;
    for (int updates = 0; !caught_up; updates++) {
        assert_true(updates < MOST_UPDATES);
        EXPECT_OK(ink_world_update(world, 1, &caught_up, &error));
        host_upload(renderer, world);
    }
}

static void follow(host *renderer, ink_world *world, ink_vec3 viewer) {
    EXPECT_OK(ink_atlas_follow(world, &viewer, 1, &error));
    creep(renderer, world);
}

static void a_host_that_copies_uploads_stays_exact_through_every_edit(void **state) {
    (void)state;
    ink_world *world = stage_world(NULL, INK_MAX_LAYERS - 2);
    stage_layer(world, INK_BLEND_ADD, NULL);
    stage_layer(world, INK_BLEND_ADD, NULL);
    const panel slope = stage_panel(world, (ink_vec3){-1, 2, 3}, (ink_vec3){2, 3, -1}, 3, NULL);
    stage_atlas(world, ROOMY);
    host renderer = {0};
    uint64_t seed = 1;
    ink_scope part;
    ink_scope_init(&part, sizeof part);
    part.box = &(ink_box){{-1.375, -5, 0}, {0.7, 5, 3.625}};
    for (int round = 0; round < 5; round++) {
        stage_shoot(world, &slope, 60, &seed);
        if (round == 1) {
            EXPECT_OK(ink_fill(world, &part, 7, INK_NONE, &error));
        } else if (round == 2) {
            EXPECT_OK(ink_convert(world, NULL, 7, 20, &error));
        } else if (round == 3) {
            EXPECT_OK(ink_fade(world, NULL, INK_ALL_LAYERS, 0.3F, &error));
        } else if (round == 4) {
            EXPECT_OK(ink_clear(world, &part, &error));
        }
        creep(&renderer, world);
        assert_true(host_expect_exact(&renderer, world, &slope, 1) > MANY_PAINTED);
    }
    EXPECT_OK(ink_clear(world, NULL, &error));
    host_catch_up(&renderer, world);
    assert_int_equal(host_expect_exact(&renderer, world, &slope, 1), 0);
    assert_int_equal(stats_of(world).exact_cells + stats_of(world).tile_bytes, 0);
    finish(&renderer, world);
}

static void paint_that_ends_at_a_cell_border_fades_into_the_empty_cell(void **state) {
    (void)state;
    ink_world *world = stage_world(NULL, 1);
    const panel ground = stage_floor(world, 0, 2);
    stage_atlas(world, ROOMY);
    ink_scope cell;
    ink_scope_init(&cell, sizeof cell);
    cell.box = &(ink_box){{-0.375, -1, -0.375}, {0.625, 1, 0.625}};
    EXPECT_OK(ink_fill(world, &cell, 0, INK_NONE, &error));
    host renderer = {0};
    host_catch_up(&renderer, world);
    assert_true(host_expect_exact(&renderer, world, &ground, 0.4) > MANY_PAINTED);
    EXPECT_OK(ink_clear(world, NULL, &error));
    host_catch_up(&renderer, world);
    assert_int_equal(host_expect_exact(&renderer, world, &ground, 0.4), 0);
    finish(&renderer, world);
}

static void paint_that_changes_and_changes_back_between_updates_leaves_no_trace(void **state) {
    (void)state;
    ink_scope cell;
    ink_scope_init(&cell, sizeof cell);
    cell.box = &(ink_box){{-0.375, -1, -0.375}, {0.625, 1, 0.625}};
    for (uint32_t budget = 1; budget < 8; budget++) {
        ink_world *world = stage_world(NULL, 2);
        const panel ground = stage_floor(world, 0, 2);
        stage_atlas(world, ROOMY);
        for (int32_t layer = 0; layer < 2; layer++) {
            EXPECT_OK(ink_fill(world, &cell, layer, INK_NONE, &error));
            EXPECT_OK(ink_world_update(world, budget, NULL, &error));
        }
        EXPECT_OK(ink_fill(world, &cell, 0, INK_NONE, &error));
        host renderer = {0};
        host_catch_up(&renderer, world);
        assert_true(host_expect_exact(&renderer, world, &ground, 0.4) > MANY_PAINTED);
        finish(&renderer, world);
    }
}

/* Whole cells, so that paint ends at borders and shows in neighbours that have no brick. */
static void fill_or_clear_a_cell(ink_world *world, uint64_t *seed) {
    const double x = floor(stage_random(seed, -1, 2)) - 0.375;
    const double z = floor(stage_random(seed, 0, 2)) - 0.375;
    ink_scope cell;
    ink_scope_init(&cell, sizeof cell);
    cell.box = &(ink_box){{x, -1, z}, {x + 1, 1, z + 1}};
    EXPECT_OK(stage_random(seed, 0, 1) < 0.4 ? ink_fill(world, &cell, 0, INK_NONE, &error)
                                             : ink_clear(world, &cell, &error));
}

static void edits_between_small_updates_leave_no_stale_border(void **state) {
    (void)state;
    ink_world *world = stage_world(NULL, 1);
    const panel ground = stage_floor(world, 0, 2);
    stage_atlas(world, ROOMY);
    host renderer = {0};
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        for (int edit = 0; edit < 12; edit++) {
            fill_or_clear_a_cell(world, &seed);
            EXPECT_OK(ink_world_update(world, (uint32_t)stage_random(&seed, 1, 5), NULL, &error));
        }
        host_catch_up(&renderer, world);
        (void)host_expect_exact(&renderer, world, &ground, 1);
    }
    finish(&renderer, world);
}

static void an_atlas_enabled_late_or_restarted_shows_earlier_paint(void **state) {
    (void)state;
    ink_world *world = stage_world(NULL, 4);
    const panel ground = stage_floor(world, 0.6, 4);
    stage_shoot(world, &ground, 100, &(uint64_t){2});
    stage_update(world);
    stage_atlas(world, ROOMY);
    host renderer = {0};
    host_catch_up(&renderer, world);
    assert_true(host_expect_exact(&renderer, world, &ground, 1) > MANY_PAINTED);
    host_free(&renderer);
    ink_uploads_restart(world);
    host_upload(&renderer, world);
    assert_true(host_expect_exact(&renderer, world, &ground, 1) > MANY_PAINTED);
    finish(&renderer, world);
}

static void a_small_hit_uploads_little_and_no_change_uploads_nothing(void **state) {
    (void)state;
    ink_world *world = stage_world(NULL, 4);
    const panel ground = stage_floor(world, 0, 20);
    stage_atlas(world, ROOMY);
    stage_shoot(world, &ground, 2000, &(uint64_t){3});
    host renderer = {0};
    assert_true(host_catch_up(&renderer, world) > 1000000);
    assert_int_equal(host_catch_up(&renderer, world), 0);
    stage_paint(world, 1, (ink_vec3){0.6, 0, 0.6}, up, 0.3);
    /* At most four cells, of ten 400-byte tiles and one 256-byte block of the index each. */
    assert_in_range(host_catch_up(&renderer, world), 1, 4 * (10 * 400 + 256));
    stage_color(world, 1, (ink_color){0.1F, 0.2F, 0.3F});
    assert_in_range(host_upload(&renderer, world), 1, 64);
    finish(&renderer, world);
}

static void the_inside_of_a_fill_needs_no_tiles(void **state) {
    (void)state;
    ink_world *world = stage_world(NULL, 2);
    const panel ground = stage_floor(world, 0, 30);
    stage_atlas(world, ROOMY);
    EXPECT_OK(ink_fill(world, NULL, 1, INK_NONE, &error));
    host renderer = {0};
    host_catch_up(&renderer, world);
    assert_true(host_expect_exact(&renderer, world, &ground, 1) > MANY_PAINTED);
    assert_true(stats_of(world).tile_bytes < stats_of(world).exact_cells * 400);
    finish(&renderer, world);
}

static void a_full_atlas_is_exact_near_its_viewer_and_coarse_beyond(void **state) {
    (void)state;
    ink_world *world = stage_world(NULL, 4);
    panel ground = stage_floor(world, 0, 18);
    const uint64_t cap = 2 << 20;
    stage_atlas(world, cap);
    stage_shoot(world, &ground, 2500, &(uint64_t){4});
    const ink_point far_corner = {{-15, 0, 15}, up, 0};
    stage_paint(world, 2, far_corner.position, up, 2);
    host renderer = {0};
    const ink_vec3 stops[] = {{14, 0, 14}, {-13, 0, -12}, {0, 0, 0}, {14, 0, -14}};
    for (size_t stop = 0; stop < sizeof stops / sizeof stops[0]; stop++) {
        ground.centre = stops[stop];
        follow(&renderer, world, stops[stop]);
        assert_true(host_expect_exact(&renderer, world, &ground, 0.2) > MANY_PAINTED);
        assert_true(stats_of(world).coarse_cells > 0);
        assert_int_equal(stats_of(world).dropped_cells, 0);
        assert_float_equal(host_weight(&renderer, world, far_corner, 2), 1, 0.01);
    }
    assert_true(host_texture_bytes(&renderer, INK_TEXTURE_INDEX) +
                    host_texture_bytes(&renderer, INK_TEXTURE_TILES) <=
                cap);
    follow(&renderer, world, stage_along(ground.centre, up, 0.01));
    assert_int_equal(host_catch_up(&renderer, world), 0);
    finish(&renderer, world);
}

static void a_full_index_keeps_the_cells_round_every_viewer(void **state) {
    (void)state;
    ink_world *world = stage_world(NULL, 2);
    panel ground = stage_floor(world, 0, 50);
    stage_atlas(world, INK_MIN_ATLAS_BYTES);
    EXPECT_OK(ink_fill(world, NULL, 1, INK_NONE, &error));
    host renderer = {0};
    follow(&renderer, world, (ink_vec3){0, 0, 0});
    const ink_vec3 viewers[] = {{40, 0, 40}, {-40, 0, -30}};
    EXPECT_OK(ink_atlas_follow(world, viewers, 2, &error));
    host_catch_up(&renderer, world);
    assert_true(stats_of(world).distant_cells > 0);
    assert_int_equal(stats_of(world).dropped_cells, 0);
    for (int viewer = 0; viewer < 2; viewer++) {
        ground.centre = viewers[viewer];
        assert_true(host_expect_exact(&renderer, world, &ground, 0.1) > MANY_PAINTED);
    }
    ground.centre = (ink_vec3){0, 0, 0};
    EXPECT_OK(ink_clear(world, NULL, &error));
    host_catch_up(&renderer, world);
    assert_int_equal(host_expect_exact(&renderer, world, &ground, 1), 0);
    ink_uniforms uniforms;
    EXPECT_OK(ink_uniforms_get(world, NULL, &uniforms, sizeof uniforms, &error));
    assert_int_equal(uniforms.distant_blocks + stats_of(world).distant_cells, 0);
    finish(&renderer, world);
}

static void views_cost_nothing_once_disabled(void **state) {
    (void)state;
    uint64_t bytes[2];
    for (int viewed = 0; viewed < 2; viewed++) {
        ink_world *world = stage_world(NULL, 2);
        const panel ground = stage_floor(world, 0, 4);
        if (viewed) {
            const ink_box box = {{-4, -1, -4}, {4, 1, 4}};
            stage_atlas(world, ROOMY);
            stage_zone_maps(world, box, 64, 64);
            stage_cell_strip(world, box, 8, 4);
            EXPECT_OK(ink_atlas_set(world, NULL, &error));
            EXPECT_OK(ink_zone_maps_set(world, NULL, &error));
            EXPECT_OK(ink_cell_strip_set(world, NULL, &error));
        }
        stage_shoot(world, &ground, 50, &(uint64_t){6});
        host renderer = {0};
        assert_int_equal(host_catch_up(&renderer, world), 0);
        bytes[viewed] = bytes_of(world);
        finish(&renderer, world);
    }
    assert_int_equal(bytes[0], bytes[1]);
}

static void paint_loaded_before_its_surface_keeps_its_fringe(void **state) {
    (void)state;
    ink_world *saved = stage_world(NULL, 1);
    stage_floor(saved, 0, 2);
    ink_scope cell;
    ink_scope_init(&cell, sizeof cell);
    cell.box = &(ink_box){{-0.375, -1, -0.375}, {0.625, 1, 0.625}};
    EXPECT_OK(ink_fill(saved, &cell, 0, INK_NONE, &error));
    ink_bytes snapshot;
    EXPECT_OK(ink_snapshot_write(saved, NULL, 0, &snapshot, &error));
    ink_world *world = stage_world(NULL, 1);
    stage_atlas(world, ROOMY);
    EXPECT_OK(ink_snapshot_read(world, &snapshot, 1, 0, NULL, 0, &error));
    ink_world_destroy(saved);
    host renderer = {0};
    host_catch_up(&renderer, world);
    const panel ground = stage_floor(world, 0, 2);
    creep(&renderer, world);
    assert_true(host_expect_exact(&renderer, world, &ground, 0.4) > MANY_PAINTED);
    finish(&renderer, world);
}

static void painting_while_the_atlas_is_shared_out_costs_it_no_tiles(void **state) {
    (void)state;
    ink_world *world = stage_world(NULL, 4);
    const panel ground = stage_floor(world, 0, 18);
    const panel aside = stage_panel(world, (ink_vec3){100, 0, 0}, up, 2, NULL);
    stage_atlas(world, 2 << 20);
    stage_shoot(world, &ground, 2500, &(uint64_t){4});
    stage_update(world);
    const uint64_t settled = stats_of(world).tile_bytes;
    ink_scope scope;
    ink_scope_init(&scope, sizeof scope);
    scope.box = &(ink_box){{95, -1, -5}, {105, 1, 5}};
    for (int frame = 0; frame < 100; frame++) {
        EXPECT_OK(ink_atlas_follow(world, &(ink_vec3){frame / 10.0, 0, 0}, 1, &error));
        stage_paint(world, 0, aside.centre, up, 0.3);
        EXPECT_OK(ink_world_update(world, 30, NULL, &error));
        EXPECT_OK(ink_clear(world, &scope, &error));
        EXPECT_OK(ink_world_update(world, 30, NULL, &error));
        assert_true(stats_of(world).tile_bytes > settled / 4 * 3);
    }
    ink_world_destroy(world);
}

static ink_surface add_painted_movable(ink_world *world) {
    ink_mesh mesh;
    ink_mesh_init(&mesh, sizeof mesh);
    mesh.positions = (const float[]){-2, 2, -2, 0, 2, 2, 2, 2, -2};
    mesh.vertex_count = 3;
    mesh.triangle_count = 1;
    ink_surface_desc desc;
    ink_surface_desc_init(&desc, sizeof desc);
    desc.mesh = &mesh;
    desc.flags = INK_SURFACE_MOVABLE;
    ink_hit hit;
    ink_hit_init(&hit, sizeof hit);
    EXPECT_OK(ink_surface_add(world, &desc, &hit.surface, &error));
    hit.position = (ink_vec3){0, 2, 0};
    hit.normal = up;
    hit.radius = 0.6;
    EXPECT_OK(ink_paint(world, &hit, NULL, 0, &error));
    return hit.surface;
}

static void move_along_x(ink_world *world, ink_surface movable, double x) {
    const ink_transform there = {{{1, 0, 0, x}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    EXPECT_OK(ink_surfaces_move(world, &movable, &there, 1, &error));
}

static void a_movable_that_comes_to_a_still_camera_turns_exact(void **state) {
    (void)state;
    ink_world *world = stage_world(NULL, 4);
    const panel ground = stage_floor(world, 0, 18);
    stage_atlas(world, 2 << 20);
    stage_shoot(world, &ground, 2500, &(uint64_t){4});
    const ink_surface movable = add_painted_movable(world);
    move_along_x(world, movable, 300);
    stage_update(world);
    move_along_x(world, movable, 250);
    int32_t caught_up = 0;
    EXPECT_OK(ink_world_update(world, 1, &caught_up, &error));
    assert_true(caught_up);
    for (int x = 250; x >= 0; x--) {
        move_along_x(world, movable, x);
        stage_update(world);
    }
    host renderer = {0};
    host_upload(&renderer, world);
    const panel patch = {{0, 2, 0}, {0.7, 0, 0}, {0, 0, 0.7}, up, movable};
    assert_true(host_expect_exact(&renderer, world, &patch, 1) > MANY_PAINTED);
    finish(&renderer, world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_that_copies_uploads_stays_exact_through_every_edit),
        cmocka_unit_test(paint_that_ends_at_a_cell_border_fades_into_the_empty_cell),
        cmocka_unit_test(paint_that_changes_and_changes_back_between_updates_leaves_no_trace),
        cmocka_unit_test(edits_between_small_updates_leave_no_stale_border),
        cmocka_unit_test(an_atlas_enabled_late_or_restarted_shows_earlier_paint),
        cmocka_unit_test(a_small_hit_uploads_little_and_no_change_uploads_nothing),
        cmocka_unit_test(the_inside_of_a_fill_needs_no_tiles),
        cmocka_unit_test(a_full_atlas_is_exact_near_its_viewer_and_coarse_beyond),
        cmocka_unit_test(a_full_index_keeps_the_cells_round_every_viewer),
        cmocka_unit_test(views_cost_nothing_once_disabled),
        cmocka_unit_test(paint_loaded_before_its_surface_keeps_its_fringe),
        cmocka_unit_test(painting_while_the_atlas_is_shared_out_costs_it_no_tiles),
        cmocka_unit_test(a_movable_that_comes_to_a_still_camera_turns_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
