/* Fill, fade, convert and clear, over each kind of scope. */
#include <time.h>

#include "props.h"

TEST(a_fill_owns_every_side_and_a_clear_leaves_no_trace) {
    ink_world *world = make_world();
    const int32_t garden = add_garden(world);
    const uint64_t bare = ink_world_hash(world);
    add_box(world, V(-1.3, 0.2, -2), V(2, 1.7, 0.1), 31);
    add_quad(world, V(4, 0, 0), V(7, 1, 1), V(7, 3, 3), V(4, 2, 2), NULL, INK_SURFACE_TWO_SIDED);
    paint(world, BLUE, V(0, 1.7, -1), UP, 1);
    assert_ok(ink_fill(world, NULL, garden, INK_NONE, NULL));
    const ink_coverage coverage = coverage_of(world, NULL);
    assert_near(coverage.owned[garden], coverage.area, 1e-3);
    assert_near(coverage.owned[BLUE], 0, 0);
    settle(world);
    assert_near((double)stats_of(world).instances, 24 * coverage.area, 2 * coverage.area);
    assert_ok(ink_clear(world, NULL, NULL));
    settle(world);
    assert_int_equal(ink_world_hash(world), bare);
    assert_int_equal(stats_of(world).cells + stats_of(world).instances, 0);
    ink_world_destroy(world);
}

TEST(a_filled_floor_stays_small_as_it_dries_and_takes_hits_as_usual) {
    ink_world *world = make_world();
    add_floor(world, -50, -50, 50, 50, 0, NULL);
    assert_ok(ink_fill(world, NULL, RED, INK_NONE, NULL));
    assert_ok(ink_fade(world, NULL, RED, 0.2F, NULL));
    assert_ok(ink_convert(world, NULL, RED, GREEN, NULL));
    settle(world);
    assert_true(stats_of(world).canvas_bytes < 100 * 100 * 100);
    assert_paint(world, GREEN, V(31, 0, -7), UP, 0.8);
    const ink_hit_result result = paint(world, BLUE, V(3.3, 0, 1), UP, 1);
    assert_near(result.gained[BLUE], PI, 0.1);
    assert_near(result.taken[GREEN], PI, 0.1);
    assert_near(coverage_of(world, NULL).owned[GREEN], 10000 - PI, 0.1);
    assert_ok(ink_fade(world, NULL, INK_ALL_LAYERS, 0.4F, NULL));
    assert_near(coverage_of(world, NULL).owned[GREEN], 0, 0);
    assert_paint(world, BLUE, V(3.3, 0, 1), UP, 0.6);
    ink_world_destroy(world);
}

/* Before an update and after, from the totals and cell by cell. */
static void assert_red_area(ink_world *world, double expected) {
    const ink_box everywhere = {V(-99, -99, -99), V(99, 99, 99)};
    ink_scope all = whole_scope();
    all.box = &everywhere;
    const double before = coverage_of(world, NULL).owned[RED];
    assert_near(before, expected, 0.01);
    settle(world);
    assert_near(coverage_of(world, NULL).owned[RED], before, 0);
    assert_near(coverage_of(world, &all).owned[RED], before, 1e-6);
}

TEST(a_fill_keeps_its_score_as_surfaces_and_filters_change_under_it) {
    static const float level[11 * 11];
    ink_world *world = make_world();
    const ink_heightfield field = {.size = sizeof field,
                                   .format = INK_FLOAT32,
                                   .samples = level,
                                   .columns = 11,
                                   .rows = 11,
                                   .spacing = 2,
                                   .height_scale = 1};
    ink_surface_desc desc;
    ink_surface_desc_init(&desc, sizeof desc);
    desc.heightfield = &field;
    ink_surface ground = 0;
    assert_ok(ink_surface_add(world, &desc, &ground, NULL));
    add_floor(world, 50, 0, 60, 10, 0, NULL);
    assert_ok(ink_fill(world, NULL, RED, INK_NONE, NULL));
    assert_red_area(world, 500);
    const ink_surface rug = add_floor(world, 2, 2, 5, 5, 0.01, "Rug");
    add_floor(world, 70, 0, 80, 10, 0, NULL);
    assert_red_area(world, 509);
    assert_ok(ink_heightfield_set_holes(world, ground, &(ink_heightfield_block){7, 7, 1, 1},
                                        (uint8_t[]){1}, NULL));
    assert_red_area(world, 505);
    ink_filter filter;
    ink_filter_init(&filter, sizeof filter);
    filter.deny_tags = (ink_names){(const char *[]){"Rug"}, 1};
    assert_ok(ink_layer_set_filter(world, RED, &filter, NULL));
    assert_red_area(world, 496);
    assert_ok(ink_layer_set_filter(world, RED, NULL, NULL));
    assert_red_area(world, 505);
    assert_ok(ink_surface_unload(world, rug, NULL));
    assert_red_area(world, 496);
    assert_ok(ink_fade(world, NULL, RED, 0.3F, NULL));
    assert_red_area(world, 496);
    assert_ok(ink_fade(world, NULL, RED, 0.3F, NULL));
    assert_red_area(world, 0);
    ink_world_destroy(world);
}

/* So many cells at once get a table of just their size, from which some then go. */
TEST(a_wide_fill_takes_under_sixty_bytes_a_square_metre_and_can_be_partly_cleared) {
    ink_world *world = make_world();
    add_floor(world, 0, 0, 300, 300, 0, NULL);
    assert_ok(ink_fill(world, NULL, RED, INK_NONE, NULL));
    assert_true(stats_of(world).canvas_bytes < 60 * 300 * 300);
    const ink_box box = {V(-1, -1, -1), V(100, 1, 301)};
    ink_scope scope = whole_scope();
    scope.box = &box;
    assert_ok(ink_clear(world, &scope, NULL));
    settle(world);
    for (int index = 0; index < 300 * 300; index++) {
        const int row = index / 300;
        const ink_point point = {V(index % 300 + 0.5, 0, row + 0.5), UP, 0};
        int32_t owner = INK_NONE;
        assert_ok(ink_sample_batch(world, &point, 1, 0, INK_ALL_LAYERS, NULL, &owner, NULL));
        assert_int_equal(owner, point.position.x < 100 ? INK_NONE : RED);
    }
    ink_world_destroy(world);
}

TEST(a_box_fills_the_floor_that_it_stands_on_up_to_its_sides) {
    ink_world *world = make_world();
    add_floor(world, -5, -5, 5, 5, 0, NULL);
    add_floor(world, -5, -5, 5, 5, 1.5, NULL);
    const ink_box box = {V(-1, 0, -2), V(2, 1, 2)};
    ink_scope scope = whole_scope();
    scope.box = &box;
    assert_ok(ink_fill(world, &scope, RED, INK_NONE, NULL));
    assert_near(coverage_of(world, NULL).owned[RED], 12, 0.05);
    assert_paint(world, RED, V(1.9, 0, 1.9), UP, 1);
    assert_paint(world, RED, V(2.1, 0, 0), UP, 0);
    assert_paint(world, RED, V(0, 1.5, 0), UP, 0);
    assert_ok(ink_fill(world, NULL, BLUE, INK_NONE, NULL));
    assert_ok(ink_convert(world, &scope, BLUE, GREEN, NULL));
    assert_near(coverage_of(world, NULL).owned[GREEN], 12, 0.05);
    assert_ok(ink_clear(world, &scope, NULL));
    assert_near(coverage_of(world, NULL).owned[GREEN], 0, 0);
    assert_near(coverage_of(world, NULL).owned[BLUE], 188, 0.05);
    ink_world_destroy(world);
}

TEST(a_surface_or_a_tag_is_edited_without_its_neighbours) {
    for (int by_tag = 0; by_tag < 2; by_tag++) {
        ink_world *world = make_world();
        const ink_surface west = add_floor(world, -4, -2, 0, 2, 0, "Floor.Wood");
        add_floor(world, 0, -2, 4, 2, 0, "Water");
        add_floor(world, -4, -2, 0, 2, 0.4, "Shelf");
        ink_scope scope = whole_scope();
        scope.tag = by_tag ? "Floor" : NULL;
        scope.surfaces = by_tag ? NULL : &west;
        scope.surface_count = by_tag ? INK_ALL_SURFACES : 1;
        assert_ok(ink_fill(world, &scope, RED, INK_NONE, NULL));
        assert_near(coverage_of(world, &scope).owned[RED], 16, 1e-3);
        assert_near(coverage_of(world, NULL).owned[RED], 16, 1e-3);
        assert_paint(world, RED, V(-4, 0, 2), UP, 1);
        assert_paint(world, RED, V(0.1, 0, 0), UP, 0);
        assert_ok(ink_fill(world, NULL, BLUE, INK_NONE, NULL));
        assert_ok(ink_fade(world, &scope, BLUE, 0.75F, NULL));
        assert_paint(world, BLUE, V(-0.1, 0, 0), UP, 0.25);
        assert_ok(ink_clear(world, &scope, NULL));
        assert_paint(world, BLUE, V(-0.1, 0, 0), UP, 0);
        assert_near(coverage_of(world, NULL).owned[BLUE], 32, 1e-3);
        ink_world_destroy(world);
    }
}

TEST(a_slope_range_fills_only_the_top_of_a_box) {
    ink_world *world = make_world();
    add_box(world, V(0, 0, 0), V(2, 1, 3), 0);
    ink_scope scope = whole_scope();
    scope.max_slope = 30;
    assert_ok(ink_fill(world, &scope, RED, INK_NONE, NULL));
    assert_near(coverage_of(world, NULL).owned[RED], 6, 1e-3);
    ink_world_destroy(world);
}

TEST(equal_states_hash_alike_whatever_their_history) {
    ink_world *direct = make_world();
    ink_world *winding = make_world();
    add_floor(direct, -3, -3, 3, 3, 0, NULL);
    add_floor(winding, -3, -3, 3, 3, 0, NULL);
    assert_ok(ink_fill(direct, NULL, RED, INK_NONE, NULL));
    assert_ok(ink_fill(winding, NULL, BLUE, INK_NONE, NULL));
    assert_int_not_equal(ink_world_hash(direct), ink_world_hash(winding));
    paint(winding, STAIN, ORIGIN, UP, 1);
    paint(winding, GREEN, ORIGIN, UP, 20);
    assert_ok(ink_convert(winding, NULL, GREEN, RED, NULL));
    assert_int_equal(ink_world_hash(direct), ink_world_hash(winding));
    ink_world_destroy(direct);
    ink_world_destroy(winding);
}

TEST(an_empty_list_of_surfaces_holds_nothing) {
    ink_world *world = make_world();
    const ink_surface floor = add_floor(world, -2, -2, 2, 2, 0, NULL);
    add_quad(world, V(0, 1, 0), V(0, 1, 1), V(1, 1, 1), V(1, 1, 0), NULL, INK_SURFACE_MOVABLE);
    assert_ok(ink_fill(world, NULL, RED, INK_NONE, NULL));
    const uint64_t hash = ink_world_hash(world);
    ink_scope scope = whole_scope();
    scope.surfaces = &floor;
    assert_int_equal(ink_clear(world, &scope, NULL), INK_ERROR_ARGUMENT);
    scope.surface_count = 0;
    for (int round = 0; round < 2; round++, scope.surfaces = NULL) {
        assert_ok(ink_clear(world, &scope, NULL));
        assert_ok(ink_fill(world, &scope, BLUE, INK_NONE, NULL));
        assert_ok(ink_convert(world, &scope, RED, GREEN, NULL));
        assert_int_equal(ink_world_hash(world), hash);
        assert_near(coverage_of(world, &scope).area, 0, 0);
        ink_patch patch;
        uint32_t count = 1;
        assert_ok(
            ink_patches_find(world, &scope, BLUE, &UP, &patch, 1, sizeof patch, &count, NULL));
        assert_int_equal(count, 0);
    }
    assert_near(coverage_of(world, NULL).owned[RED], 17, 0.01);
    ink_world_destroy(world);
}

static ink_scope boxed(const ink_box *box) {
    ink_scope scope = whole_scope();
    scope.box = box;
    return scope;
}

static void deny(ink_world *world, int32_t layer, const char *tag) {
    ink_filter filter;
    ink_filter_init(&filter, sizeof filter);
    filter.deny_tags = (ink_names){&tag, 1};
    assert_ok(layer == INK_ALL_LAYERS ? ink_world_set_filter(world, &filter, NULL)
                                      : ink_layer_set_filter(world, layer, &filter, NULL));
}

TEST(fills_and_converts_keep_off_a_surface_that_hides_their_layer) {
    for (int own = 0; own < 2; own++) {
        ink_world *world = make_world();
        const ink_surface yard = add_floor(world, -6, 0, 0, 4, 0, NULL);
        const ink_surface base = add_quad(world, V(0, 0, 0), V(0, 0, 4), V(4, 0, 4), V(4, 0, 0),
                                          "Base", own ? INK_SURFACE_MOVABLE : 0);
        deny(world, RED, "Base");
        const ink_scope part = boxed(&(ink_box){V(-9, 0, -9), V(2, 1, 9)});
        for (int way = 0; way < 4; way++) {
            const ink_scope *scope = way & 1 ? &part : NULL;
            assert_ok(ink_fill(world, NULL, BLUE, INK_NONE, NULL));
            assert_ok(way & 2 ? ink_convert(world, scope, BLUE, RED, NULL)
                              : ink_fill(world, scope, RED, INK_NONE, NULL));
            assert_near(owned_on(world, base, BLUE), 16, 1e-3);
            assert_near(owned_on(world, yard, RED), 24, 1e-3);
        }
        ink_world_destroy(world);
    }
}

TEST(an_unpaintable_sea_costs_a_fill_nothing) {
    ink_world *world = make_world();
    add_floor(world, -2000, -2000, 2000, 2000, 0, "Water");
    add_floor(world, -1904, -1904, -1900, -1900, 1, NULL);
    add_floor(world, 1900, 1900, 1904, 1904, 1, NULL);
    deny(world, INK_ALL_LAYERS, "Water");
    assert_ok(ink_fill(world, NULL, RED, INK_NONE, NULL));
    assert_near(coverage_of(world, NULL).owned[RED], 32, 1e-3);
    assert_true(stats_of(world).cells <= 2 * 2 * 6 * 6);
    ink_world_destroy(world);
}

static uint32_t patches_for(const ink_world *world, int32_t layer, ink_patch *patch) {
    uint32_t count = 0;
    assert_ok(
        ink_patches_find(world, NULL, layer, &V(1, 0, 1), patch, 1, sizeof *patch, &count, NULL));
    return count;
}

TEST(patches_and_area_leave_out_what_cannot_be_painted) {
    ink_world *world = make_world();
    add_floor(world, 0, 0, 4, 4, 0, "Water");
    const ink_surface base = add_floor(world, 4, 0, 8, 4, 0, "Base");
    const ink_surface yard = add_floor(world, 8, 0, 12, 4, 0, NULL);
    add_quad(world, V(0, 0, 6), V(0, 1, 6), V(1, 1, 6), V(1, 0, 6), NULL, 0);
    paint(world, GREEN, V(2, 0, 2), UP, 1);
    settle(world);
    deny(world, RED, "Base");
    ink_filter filter;
    ink_filter_init(&filter, sizeof filter);
    filter.deny_tags = (ink_names){(const char *[]){"Water"}, 1};
    filter.max_slope = 45;
    assert_ok(ink_world_set_filter(world, &filter, NULL));
    assert_near(coverage_of(world, NULL).area, 33, 1e-6);
    assert_near(coverage_of(world, NULL).owned[GREEN], 0, 0);
    ink_patch patch;
    assert_true(patches_for(world, INK_NONE, &patch) == 1 && patch.surface == base);
    assert_true(patches_for(world, RED, &patch) == 1 && patch.surface == yard);
    assert_ok(ink_fill(world, NULL, RED, INK_NONE, NULL));
    assert_int_equal(patches_for(world, RED, &patch), 0);
    ink_world_destroy(world);
}

TEST(a_box_that_ends_at_a_wall_leaves_its_far_side_alone) {
    for (int step = 0; step < 12; step++) {
        const double near = 4 + 0.011 * step;
        const double far = near + (step % 2 ? 0.1 : 0.02);
        ink_world *world = make_world();
        const ink_surface inner =
            add_quad(world, V(near, 0, 0), V(near, 0, 4), V(near, 3, 4), V(near, 3, 0), NULL, 0);
        const ink_surface outer =
            add_quad(world, V(far, 0, 0), V(far, 3, 0), V(far, 3, 4), V(far, 0, 4), NULL, 0);
        const ink_scope room = boxed(&(ink_box){V(0, -1, -1), V(near, 4, 5)});
        assert_ok(ink_fill(world, NULL, BLUE, INK_NONE, NULL));
        assert_ok(ink_fill(world, &room, RED, INK_NONE, NULL));
        assert_near(owned_on(world, inner, RED), 12, 1e-3);
        assert_paint(world, BLUE, V(far, 1, 1), V(1, 0, 0), 1);
        assert_near(owned_on(world, outer, BLUE), 12, 1e-3);
        ink_world_destroy(world);
    }
}

TEST(boxes_that_touch_fade_each_place_once) {
    for (int step = 0; step < 10; step++) {
        const double join = 3.875 + 0.03125 * step + (step == 4 ? 0.01 : 0);
        ink_world *world = make_world();
        add_quad(world, V(4, 0, 0), V(4, 0, 2), V(4, 2, 2), V(4, 2, 0), NULL, 0);
        add_quad(world, V(3, 3, 0), V(3, 3, 2), V(5, 4.4, 2), V(5, 4.4, 0), NULL, 0);
        assert_ok(ink_fill(world, NULL, RED, INK_NONE, NULL));
        const ink_scope west = boxed(&(ink_box){V(0, -9, -9), V(join, 9, 9)});
        const ink_scope east = boxed(&(ink_box){V(join, -9, -9), V(9, 9, 9)});
        assert_ok(ink_fade(world, &west, RED, 0.3F, NULL));
        assert_ok(ink_fade(world, &east, RED, 0.3F, NULL));
        assert_paint(world, RED, V(4, 1, 1), V(-1, 0, 0), 0.7);
        for (int place = 0; place <= 40; place++) {
            const ink_vec3 point = V(3 + 0.05 * place, 3 + 0.035 * place, 0.05 * place);
            assert_paint(world, RED, point, unit(V(-0.7, 1, 0)), 0.7);
        }
        ink_world_destroy(world);
    }
}

TEST(the_box_round_a_surface_holds_all_of_it) {
    dice random = {7};
    for (int round = 0; round < 20; round++) {
        ink_world *world = make_world();
        const ink_vec3 low = roll_within(&random, V(0, 0, 0), V(1, 1, 1));
        const ink_vec3 high = roll_within(&random, V(2, 1, 2), V(3, 3, 3));
        const double top = round % 2 ? high.y : low.y;
        const ink_surface sheet = add_quad(world, low, V(low.x, low.y, high.z),
                                           V(high.x, top, high.z), V(high.x, top, low.z), NULL, 0);
        const ink_surface_info info = info_of(world, sheet);
        const ink_scope scope = boxed(&info.bounds);
        assert_ok(ink_fill(world, &scope, RED, INK_NONE, NULL));
        assert_near(owned_on(world, sheet, RED), coverage_of(world, NULL).area, 1e-3);
        assert_ok(ink_fill(world, NULL, BLUE, INK_NONE, NULL));
        assert_ok(ink_clear(world, &scope, NULL));
        assert_near(owned_on(world, sheet, BLUE), 0, 0);
        ink_world_destroy(world);
    }
}

static ink_surface add_platform(ink_world *world) {
    return add_quad(world, V(-2, 0, -2), V(-2, 0, 2), V(2, 0, 2), V(2, 0, -2), NULL,
                    INK_SURFACE_MOVABLE);
}

TEST(a_box_takes_what_it_holds_of_a_turned_movable) {
    for (int degrees = 0; degrees <= 90; degrees += 15) {
        const double stretch = degrees % 30 ? 1 : 1.5;
        ink_world *world = make_world();
        const ink_surface platform = add_platform(world);
        move_to(world, platform, placement(V(stretch, 1, 1), UP, degrees, V(20, 3, 0)));
        const ink_scope left = boxed(&(ink_box){V(0, 3, -9), V(20, 4, 9)});
        const ink_scope right = boxed(&(ink_box){V(20, 3, -9), V(30, 4, 9)});
        const ink_scope middle = boxed(&(ink_box){V(19.5, 2, -1), V(20.5, 3, 1)});
        assert_near(coverage_of(world, &left).area, 8 * stretch, 0.01);
        assert_near(coverage_of(world, &middle).area, 2, 0.01);
        assert_ok(ink_fill(world, &right, RED, INK_NONE, NULL));
        assert_near(owned_on(world, platform, RED), 8 * stretch, 0.4);
        assert_near(coverage_of(world, &left).owned[RED], 0, 0.4);
        assert_near(coverage_of(world, &middle).owned[RED], 1, 0.15);
        assert_int_equal(owner_at(world, V(20.2, 3, 1.5), UP), RED);
        assert_int_equal(owner_at(world, V(19.8, 3, 1.5), UP), INK_NONE);
        ink_patch patch;
        uint32_t count = 0;
        assert_ok(ink_patches_find(world, &left, BLUE, &V(25, 3, 0), &patch, 1, sizeof patch,
                                   &count, NULL));
        assert_true(count == 1 && patch.position.x < 20.15);
        assert_ok(ink_fill(world, NULL, BLUE, INK_NONE, NULL));
        assert_near(coverage_of(world, &middle).owned[BLUE], 2, 0.01);
        assert_ok(ink_fade(world, &left, BLUE, 0.3F, NULL));
        assert_ok(ink_fade(world, &right, BLUE, 0.3F, NULL));
        assert_paint(world, BLUE, V(20, 3, 0.7), UP, 0.7);
        ink_world_destroy(world);
    }
}

static int marked_layer(const ink_world *world, ink_surface surface) {
    float floats[INK_PRIMITIVE_FLOATS] = {0};
    assert_ok(ink_primitive_data_get(world, surface, floats, NULL));
    return floats[3] > 0 ? (int)floats[4] : INK_NONE;
}

TEST(the_marks_of_a_movable_follow_its_paint_through_area_edits) {
    ink_world *world = make_world();
    const ink_surface platform = add_quad(world, V(-2, 0, -2), V(-2, 0, 2), V(2, 0, 2), V(2, 0, -2),
                                          "Base", INK_SURFACE_MOVABLE);
    ink_primitive_data_desc desc;
    ink_primitive_data_desc_init(&desc, sizeof desc);
    assert_ok(ink_primitive_data_set(world, &desc, NULL));
    deny(world, RED, "Base");
    move_to(world, platform, placement(V(1, 1, 1), UP, 45, ORIGIN));
    paint(world, BLUE, V(-1, 0, 0), UP, 0.3);
    const ink_scope left = boxed(&(ink_box){V(-9, -1, -9), V(0, 1, 9)});
    const ink_scope right = boxed(&(ink_box){V(0, -1, -9), V(9, 1, 9)});
    assert_ok(ink_clear(world, &right, NULL));
    assert_ok(ink_convert(world, NULL, BLUE, RED, NULL));
    assert_int_equal(marked_layer(world, platform), BLUE);
    assert_ok(ink_clear(world, &left, NULL));
    assert_int_equal(marked_layer(world, platform), INK_NONE);
    ink_world_destroy(world);
}

TEST(a_replay_needs_neither_the_poses_nor_the_filters_of_an_area_edit) {
    ink_world *worlds[2];
    ink_surface platforms[2];
    for (int index = 0; index < 2; index++) {
        worlds[index] = make_world();
        add_floor(worlds[index], -4, 0, 0, 4, 0, "Base");
        add_floor(worlds[index], 0, 0, 4, 4, 0, NULL);
        add_floor(worlds[index], 4, 0, 8, 4, 0, "Base");
        platforms[index] = add_platform(worlds[index]);
    }
    deny(worlds[0], RED, "Base");
    move_to(worlds[0], platforms[0], placement(V(1, 2, 1), V(1, 3, 1), 40, UP));
    ink_recorder *recorder = NULL;
    assert_ok(ink_recorder_create(worlds[0], &recorder, NULL));
    const ink_scope scope = boxed(&(ink_box){V(-1, -9, -9), V(9, 9, 1)});
    for (int tick = 0; tick < 4; tick++) {
        assert_ok(tick < 2    ? ink_fill(worlds[0], NULL, tick ? BLUE : GREEN, INK_NONE, NULL)
                  : tick == 2 ? ink_fill(worlds[0], &scope, RED, INK_NONE, NULL)
                              : ink_convert(worlds[0], NULL, BLUE, RED, NULL));
        ink_bytes frame;
        uint64_t cursor = 0;
        assert_ok(ink_recorder_frame(recorder, (uint64_t)tick, INK_FRAME_EDITS, &frame, NULL));
        assert_ok(ink_replay_advance(worlds[1], &frame, (uint64_t)tick, 0, &cursor, NULL));
        assert_int_equal(ink_world_hash(worlds[1]), ink_world_hash(worlds[0]));
    }
    ink_recorder_destroy(recorder);
    ink_world_destroy(worlds[0]);
    ink_world_destroy(worlds[1]);
}

static clock_t quickest_coverage(const ink_world *world, const ink_scope *scope) {
    clock_t least = 0;
    for (int round = 0; round < 5; round++) {
        const clock_t start = clock();
        (void)coverage_of(world, scope);
        const clock_t spent = clock() - start;
        least = round == 0 || spent < least ? spent : least;
    }
    return least;
}

TEST(a_long_list_of_surfaces_costs_about_as_much_as_a_tag) {
    enum { TILES = 6000, ROW = 100 };
    static ink_surface listed[TILES / 2];
    ink_world *world = make_world();
    for (int index = 0; index < TILES; index++) {
        const int row = index / ROW;
        listed[(TILES - 1 - index) / 2] = add_floor(world, index % ROW, row, index % ROW + 1,
                                                    row + 1, 0, index % 2 ? "Odd" : NULL);
    }
    ink_scope by_list = whole_scope();
    by_list.surfaces = listed;
    by_list.surface_count = TILES / 2;
    ink_scope by_tag = whole_scope();
    by_tag.tag = "Odd";
    assert_near(coverage_of(world, &by_list).area, TILES / 2.0, 1e-6);
    assert_true(quickest_coverage(world, &by_list) <=
                5 * quickest_coverage(world, &by_tag) + CLOCKS_PER_SEC / 1000);
    ink_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fill_owns_every_side_and_a_clear_leaves_no_trace),
        cmocka_unit_test(a_filled_floor_stays_small_as_it_dries_and_takes_hits_as_usual),
        cmocka_unit_test(a_fill_keeps_its_score_as_surfaces_and_filters_change_under_it),
        cmocka_unit_test(
            a_wide_fill_takes_under_sixty_bytes_a_square_metre_and_can_be_partly_cleared),
        cmocka_unit_test(a_box_fills_the_floor_that_it_stands_on_up_to_its_sides),
        cmocka_unit_test(a_surface_or_a_tag_is_edited_without_its_neighbours),
        cmocka_unit_test(a_slope_range_fills_only_the_top_of_a_box),
        cmocka_unit_test(equal_states_hash_alike_whatever_their_history),
        cmocka_unit_test(an_empty_list_of_surfaces_holds_nothing),
        cmocka_unit_test(fills_and_converts_keep_off_a_surface_that_hides_their_layer),
        cmocka_unit_test(an_unpaintable_sea_costs_a_fill_nothing),
        cmocka_unit_test(patches_and_area_leave_out_what_cannot_be_painted),
        cmocka_unit_test(a_box_that_ends_at_a_wall_leaves_its_far_side_alone),
        cmocka_unit_test(boxes_that_touch_fade_each_place_once),
        cmocka_unit_test(the_box_round_a_surface_holds_all_of_it),
        cmocka_unit_test(a_box_takes_what_it_holds_of_a_turned_movable),
        cmocka_unit_test(the_marks_of_a_movable_follow_its_paint_through_area_edits),
        cmocka_unit_test(a_replay_needs_neither_the_poses_nor_the_filters_of_an_area_edit),
        cmocka_unit_test(a_long_list_of_surfaces_costs_about_as_much_as_a_tag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
