/* Owned area, what a hit gains and takes, and the patches that remain. */
#include "twins.h"

TEST(a_hit_reports_what_it_gained_and_took) {
    ink_world *world = make_world();
    add_floor(world, -5, -5, 5, 5, 0, NULL);
    ink_hit unmeasured = hit_at(RED, ORIGIN, UP, 1);
    unmeasured.flags = INK_HIT_NO_AREA;
    assert_near(fire(world, unmeasured).gained[RED], 0, 0);
    const double lens = 2 * acos(0.5) - sqrt(3) / 2;
    const ink_hit_result result = paint(world, BLUE, V(1, 0, 0), UP, 1);
    assert_near(result.gained[BLUE], PI, 0.1);
    assert_near(result.taken[RED], lens, 0.05);
    assert_near(result.gained[RED] + result.taken[BLUE], 0, 0);
    assert_near(coverage_of(world, NULL).owned[RED], PI - lens, 0.1);
    assert_near(paint(world, BLUE, V(1, 0, 0), UP, 1).gained[BLUE], 0, 0);
    ink_world_destroy(world);
}

TEST(a_burst_scores_the_disc_that_it_cuts_from_a_floor_at_any_height) {
    for (int step = 0; step < 50; step++) {
        const double y = 0.02 * step;
        ink_world *world = make_world();
        add_floor(world, -3, -3, 3, 3, y, NULL);
        ink_hit hit = hit_at(RED, V(0.03, y + 0.6, 0.01), UP, 1);
        hit.kind = INK_HIT_BURST;
        assert_near(fire(world, hit).gained[RED], PI * (1 - 0.6 * 0.6), 0.08);
        ink_world_destroy(world);
    }
}

TEST(scopes_split_the_score_by_box_tag_surface_and_slope) {
    ink_world *world = make_world();
    add_floor(world, 0, -5, 5, 5, 0, "Floor.Stone");
    const ink_surface wall =
        add_quad(world, V(0, 0, 5), V(0, 0, -5), V(0, 3, -5), V(0, 3, 5), "Wall", 0);
    paint(world, RED, V(0.001, 0, 0), UP, 2);
    const ink_box box = {V(0.001, -1, 0), V(9, 0, 9)};
    for (int updated = 0; updated < 2; updated++) {
        ink_scope scopes[5] = {whole_scope(), whole_scope(), whole_scope(), whole_scope(),
                               whole_scope()};
        scopes[0].tag = "Floor";
        scopes[1].surfaces = &wall;
        scopes[1].surface_count = 1;
        scopes[2].max_slope = 45;
        scopes[3].box = &box;
        scopes[4].tag = "Wall";
        scopes[4].max_slope = 89;
        const double areas[] = {50, 30, 50, 25, 0};
        const double owned[] = {2 * PI, 2 * PI, 2 * PI, PI, 0};
        for (size_t index = 0; index < COUNT(scopes); index++) {
            assert_near(coverage_of(world, &scopes[index]).area, areas[index], 0.01);
            assert_near(coverage_of(world, &scopes[index]).owned[RED], owned[index], 0.06);
        }
        settle(world);
    }
    ink_world_destroy(world);
}

TEST(a_surface_that_does_not_score_takes_paint_but_is_left_out) {
    ink_world *world = make_world();
    add_floor(world, -5, -5, 0, 5, 0, NULL);
    add_quad(world, V(0, 0, -5), V(0, 0, 5), V(5, 0, 5), V(5, 0, -5), NULL,
             INK_SURFACE_NOT_SCORING);
    assert_near(paint(world, RED, ORIGIN, UP, 1).gained[RED], PI / 2, 0.05);
    assert_paint(world, RED, V(0.5, 0, 0), UP, 1);
    assert_near(coverage_of(world, NULL).area, 50, 1e-6);
    assert_near(coverage_of(world, NULL).owned[RED], PI / 2, 0.05);
    ink_scope scope = whole_scope();
    scope.flags = INK_SCOPE_NOT_SCORING;
    assert_near(coverage_of(world, &scope).owned[RED], PI, 0.1);
    ink_world_destroy(world);
}

TEST(the_score_agrees_with_samples_after_any_edits) {
    enum { POINTS = 300000 };
    ink_world *world = NULL;
    assert_ok(ink_world_create(NULL, &world, NULL));
    for (int step = 0; step <= MATCH_LAYERS; step++) {
        assert_ok(match_set_up(world, step, 0));
    }
    add_quad(world, V(-6, -0.4, -6), V(-6, -0.4, 6), V(6, 0.4, 6), V(6, 0.4, -6), NULL, 0);
    for (int step = 0; step < 200; step++) {
        assert_ok(match_edit(world, 11, step));
        assert_ok(step % 7 ? INK_OK : ink_world_update(world, 30, NULL, NULL));
    }
    const ink_coverage coverage = coverage_of(world, NULL);
    double sampled[MATCH_LAYERS + 1] = {0};
    dice random = {12};
    for (int index = 0; index < POINTS; index++) {
        const double x = roll(&random, -6, 6);
        const ink_point point = {V(x, x / 15, roll(&random, -6, 6)), UP, 0};
        int32_t owner = INK_NONE;
        assert_ok(ink_sample_batch(world, &point, 1, 0, INK_ALL_LAYERS, NULL, &owner, NULL));
        sampled[owner + 1] += coverage.area / POINTS;
    }
    settle(world);
    const ink_box everywhere = {V(-99, -99, -99), V(99, 99, 99)};
    ink_scope summed = whole_scope();
    summed.box = &everywhere;
    for (int layer = 0; layer < MATCH_LAYERS; layer++) {
        assert_true(coverage.owned[layer] > 3);
        assert_near(coverage.owned[layer], sampled[layer + 1], 0.4);
        assert_near(coverage_of(world, NULL).owned[layer], coverage.owned[layer], 0);
        assert_near(coverage_of(world, &summed).owned[layer], coverage.owned[layer], 0);
    }
    ink_world_destroy(world);
}

static ink_world *make_ramp(double rise) {
    ink_world *world = make_world();
    add_quad(world, V(0, 0.03, 0), V(0, 0.03, 6), V(6, rise, 6), V(6, rise, 0), NULL, 0);
    return world;
}

static void fill_box(ink_world *world, ink_box box) {
    ink_scope scope = whole_scope();
    scope.box = &box;
    assert_ok(ink_fill(world, &scope, RED, INK_NONE, NULL));
}

static void assert_score_survives_saving(ink_world *world, double rise) {
    ink_world *loaded = make_ramp(rise);
    const ink_bytes snapshot = snapshot_of(world);
    load(loaded, snapshot);
    for (int updated = 0; updated < 2; updated++) {
        assert_near(coverage_of(loaded, NULL).owned[RED], coverage_of(world, NULL).owned[RED], 0);
        settle(loaded);
        settle(world);
    }
    free_bytes(snapshot);
    ink_world_destroy(loaded);
}

/* A fill leaves cells uniform, and one of a strip gives them voxels of their own. */
TEST(the_score_of_a_ramp_filled_part_way_does_not_depend_on_how_it_is_stored) {
    const double rises[] = {0.3, 1.3, 4.2};
    for (size_t index = 0; index < 3 * COUNT(rises); index++) {
        const double rise = rises[index / 3];
        const double top = rise * 0.19 * (double)(1 + index % 3);
        ink_world *world = make_ramp(rise);
        fill_box(world, (ink_box){V(-9, -9, -9), V(9, top, 9)});
        settle(world);
        const ink_coverage filled = coverage_of(world, NULL);
        const uint64_t hash = ink_world_hash(world);
        fill_box(world, (ink_box){V(-9, -9, 2.3), V(9, top, 3.6)});
        assert_int_equal(ink_world_hash(world), hash);
        assert_near(coverage_of(world, NULL).owned[RED], filled.owned[RED], 0);
        assert_score_survives_saving(world, rise);
        assert_ok(ink_fade(world, NULL, RED, 0.4F, NULL));
        assert_score_survives_saving(world, rise);
        const double before = coverage_of(world, NULL).owned[RED];
        const ink_hit_result result = paint(world, RED, V(6 * top / rise, top, 4.5), UP, 1);
        assert_near(coverage_of(world, NULL).owned[RED] - before, result.gained[RED], 1e-5);
        assert_ok(ink_clear(world, NULL, NULL));
        settle(world);
        assert_near(coverage_of(world, NULL).owned[RED], 0, 0);
        ink_world_destroy(world);
    }
}

TEST(the_score_of_a_ramp_filled_part_way_agrees_with_samples) {
    enum { POINTS = 600 };
    const double rise = 4.2;
    ink_world *world = make_ramp(rise);
    fill_box(world, (ink_box){V(-9, -9, -9), V(9, 0.75, 9)});
    const ink_coverage coverage = coverage_of(world, NULL);
    double sampled = 0;
    for (int index = 0; index < POINTS; index++) {
        const double share = (index + 0.5) / POINTS;
        const ink_vec3 position = V(6 * share, 0.03 + (rise - 0.03) * share, 3);
        sampled += (owner_at(world, position, V(-rise, 6, 0)) == RED) * coverage.area / POINTS;
    }
    /* Half a voxel along the paint's edge. */
    assert_near(coverage.owned[RED], sampled, 0.46);
    ink_world_destroy(world);
}

TEST(the_patches_that_remain_are_found_nearest_first) {
    ink_world *world = make_world();
    const ink_surface floor = add_floor(world, -20, -20, 20, 20, 0, NULL);
    ink_patch patches[16];
    uint32_t count = 0;
    assert_ok(
        ink_patches_find(world, NULL, INK_NONE, &UP, patches, 16, sizeof patches[0], &count, NULL));
    assert_int_equal(count, 16);
    assert_ok(ink_fill(world, NULL, RED, INK_NONE, NULL));
    paint(world, BLUE, V(15, 0, -12), UP, 0.5);
    paint(world, GREEN, V(-4, 0, 3), UP, 0.4);
    assert_ok(
        ink_patches_find(world, NULL, RED, &UP, patches, 16, sizeof patches[0], &count, NULL));
    double area = 0;
    for (uint32_t index = 0; index < count; index++) {
        assert_int_equal(patches[index].surface, floor);
        assert_int_equal(owner_at(world, patches[index].position, patches[index].normal),
                         patches[index].distance < 10 ? GREEN : BLUE);
        assert_true(index == 0 || patches[index].distance >= patches[index - 1].distance);
        area += patches[index].area;
    }
    assert_near(area, PI * (0.25 + 0.16), 0.08);
    assert_ok(
        ink_patches_find(world, NULL, INK_NONE, &UP, patches, 16, sizeof patches[0], &count, NULL));
    assert_int_equal(count, 0);
    ink_world_destroy(world);
}

TEST(owned_patches_are_found_across_any_width_of_bare_ground) {
    ink_world *world = make_world();
    add_floor(world, -20000, -20000, 20000, 20000, 0, NULL);
    paint(world, BLUE, V(15000, 0, 0), UP, 0.5);
    paint(world, GREEN, V(-4, 0, 0), UP, 0.4);
    ink_patch patches[16];
    uint32_t count = 0;
    const struct {
        int32_t layer;
        double nearest, area;
    } cases[] = {{BLUE, 14999.5, PI * 0.25}, {INK_ALL_LAYERS, 3.6, PI * (0.25 + 0.16)}};
    for (size_t index = 0; index < COUNT(cases); index++) {
        assert_ok(ink_patches_find_owned(world, NULL, cases[index].layer, &ORIGIN, patches, 16,
                                         sizeof *patches, &count, NULL));
        double area = 0;
        for (uint32_t patch = 0; patch < count; patch++) {
            area += patches[patch].area;
        }
        assert_near(area, cases[index].area, 0.08);
        assert_near(patches[0].distance, cases[index].nearest, 0.2);
    }
    assert_ok(ink_patches_find_owned(world, NULL, RED, &ORIGIN, patches, 16, sizeof *patches,
                                     &count, NULL));
    assert_int_equal(count, 0);
    assert_int_equal(ink_patches_find_owned(world, NULL, INK_NONE, &ORIGIN, patches, 16,
                                            sizeof *patches, &count, NULL),
                     INK_ERROR_UNKNOWN);
    ink_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_reports_what_it_gained_and_took),
        cmocka_unit_test(a_burst_scores_the_disc_that_it_cuts_from_a_floor_at_any_height),
        cmocka_unit_test(scopes_split_the_score_by_box_tag_surface_and_slope),
        cmocka_unit_test(a_surface_that_does_not_score_takes_paint_but_is_left_out),
        cmocka_unit_test(the_score_agrees_with_samples_after_any_edits),
        cmocka_unit_test(the_score_of_a_ramp_filled_part_way_does_not_depend_on_how_it_is_stored),
        cmocka_unit_test(the_score_of_a_ramp_filled_part_way_agrees_with_samples),
        cmocka_unit_test(the_patches_that_remain_are_found_nearest_first),
        cmocka_unit_test(owned_patches_are_found_across_any_width_of_bare_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
