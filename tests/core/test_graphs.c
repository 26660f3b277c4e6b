/* Point graphs, built through the API. */
#include "nursery.h"

#define INPUT(...)                                                                                 \
    ((ink_names){(const char *const[]){__VA_ARGS__}, COUNT(((const char *const[]){__VA_ARGS__}))})

static ink_world *make_graphed(const ink_node_desc *nodes, uint32_t count, float density) {
    const ink_tier_mesh mesh = plain_mesh("fern", 1);
    const ink_graph_desc graph = plain_graph(nodes, count);
    ink_tier_desc tiers[] = {plain_tier(0.1F, density, &mesh, 1), plain_tier(0.8F, 0, NULL, 0)};
    tiers[0].graph = &graph;
    return make_nursery_floor(tiers, 2);
}

TEST(a_curve_turns_paint_into_density_and_more_paint_only_adds) {
    static const float rising[] = {0.2F, 0, 0.6F, 0.2F, 1, 1};
    ink_node_desc nodes[] = {plain_node(INK_NODE_POINTS), plain_node(INK_NODE_SAMPLE),
                             plain_node(INK_NODE_CURVE), plain_node(INK_NODE_SPAWN)};
    nodes[2].attribute = "paint";
    nodes[2].curve = (ink_curve){rising, 3};
    ink_world *world = make_graphed(nodes, 4, 30);
    static const float expected[][2] = {{0.15F, 0}, {0.4F, 300}, {0.8F, 1800}, {1, 3000}};
    instance_list before = instances_of(world);
    for (size_t step = 0; step < COUNT(expected); step++) {
        soak(world, expected[step][0]);
        const instance_list after = instances_of(world);
        assert_near((double)after.count, expected[step][1], 0.04 * expected[step][1]);
        assert_all_kept(before, after);
        free(before.items);
        before = after;
    }
    free(before.items);
    ink_world_destroy(world);
}

TEST(a_branch_routes_by_owner_and_a_merge_joins_without_doubling) {
    const ink_tier_mesh rose = plain_mesh("rose", 1);
    ink_node_desc nodes[] = {plain_node(INK_NODE_POINTS), plain_node(INK_NODE_BRANCH),
                             plain_node(INK_NODE_SPAWN),  plain_node(INK_NODE_SAMPLE_ALL),
                             plain_node(INK_NODE_FILTER), plain_node(INK_NODE_MERGE),
                             plain_node(INK_NODE_SPAWN)};
    nodes[1].name = "mine";
    nodes[1].layer = "red";
    nodes[2].meshes = &rose;
    nodes[2].mesh_count = 1;
    nodes[3].input = INPUT("mine.else");
    nodes[4].name = "mossy";
    nodes[4].attribute = "paint.moss";
    nodes[4].min = 0.9F;
    nodes[5].input = INPUT("mossy", "mine.else");
    ink_world *world = make_graphed(nodes, 7, 20);
    ink_hit hit = hit_at(RED, ORIGIN, UP, 3);
    hit.intensity = 0.7F;
    soak(world, 1);
    fire(world, hit);
    const instance_list grown = instances_of(world);
    assert_near((double)grown.count, 2000, 40);
    const double owned = 3 - (0.5 / 0.7 - 0.5) * 3 * 0.125; /* the edge is a ramp of three voxels */
    assert_near((double)count_grown(world, "rose"), 20 * PI * owned * owned, 15);
    for (const ink_instance *next = grown.items; next < grown.items + grown.count; next++) {
        assert_int_equal(strcmp(ink_mesh_name(world, next->mesh), "rose") == 0,
                         owner_at(world, next->position, UP) == RED);
    }
    free(grown.items);
    ink_world_destroy(world);
}

TEST(filters_read_slope_height_and_tier) {
    ink_node_desc nodes[] = {plain_node(INK_NODE_POINTS), plain_node(INK_NODE_FILTER),
                             plain_node(INK_NODE_FILTER), plain_node(INK_NODE_FILTER),
                             plain_node(INK_NODE_SPAWN)};
    nodes[1].attribute = "slope";
    nodes[1].min = 80;
    nodes[2].attribute = "height";
    nodes[2].min = 1;
    nodes[2].max = 2;
    nodes[3].attribute = "tier";
    nodes[3].min = 1;
    ink_world *world = make_graphed(nodes, 5, 50);
    add_box(world, V(-1, 0, -1), V(1, 3, 1), 0);
    soak(world, 0.5F);
    assert_int_equal(count_grown(world, NULL), 0);
    soak(world, 1);
    const instance_list grown = instances_of(world);
    assert_near((double)grown.count, 8 * 50, 20);
    for (size_t index = 0; index < grown.count; index++) {
        assert_near(grown.items[index].position.y, 1.5, 0.5);
    }
    free(grown.items);
    ink_world_destroy(world);
}

TEST(spacing_holds_between_merged_sources_and_a_transform_stays_in_its_ranges) {
    ink_node_desc nodes[] = {plain_node(INK_NODE_POINTS),    plain_node(INK_NODE_POINTS),
                             plain_node(INK_NODE_MERGE),     plain_node(INK_NODE_SPACING),
                             plain_node(INK_NODE_TRANSFORM), plain_node(INK_NODE_SPAWN)};
    nodes[0].name = "few";
    nodes[0].density = 2;
    nodes[1].name = "many";
    nodes[2].input = INPUT("few", "many");
    nodes[4].scale[0] = 2;
    nodes[4].scale[1] = 3;
    nodes[4].tilt[0] = 10;
    nodes[4].tilt[1] = 20;
    nodes[4].sink[1] = 0.5F;
    ink_world *world = make_graphed(nodes, 6, 30);
    soak(world, 1);
    const instance_list grown = instances_of(world);
    assert_true(grown.count > 100 && least_gap(grown) >= 0.5);
    for (const ink_instance *next = grown.items; next < grown.items + grown.count; next++) {
        assert_near(next->scale, 2.5, 0.5);
        assert_near(next->sink, 0.25, 0.25);
        assert_near(acos((double)next->up[1]) * 180 / PI, 15, 5.01);
        assert_near(next->normal[1], 1, 0);
    }
    free(grown.items);
    ink_world_destroy(world);
}

TEST(noise_makes_patches_of_its_wavelength) {
    ink_node_desc nodes[] = {plain_node(INK_NODE_POINTS), plain_node(INK_NODE_NOISE),
                             plain_node(INK_NODE_FILTER), plain_node(INK_NODE_SPAWN)};
    nodes[1].wavelength = 2;
    nodes[2].attribute = "noise";
    nodes[2].min = 0.5F;
    ink_world *world = make_graphed(nodes, 4, 100);
    soak(world, 1);
    const instance_list grown = instances_of(world);
    int squares[20][20] = {{0}};
    for (size_t index = 0; index < grown.count; index++) {
        squares[(int)(2 * grown.items[index].position.x + 10)]
               [(int)(2 * grown.items[index].position.z + 10)]++;
    }
    int empty = 0;
    int full = 0;
    for (int square = 0; square < 400; square++) {
        empty += squares[square / 20][square % 20] == 0;
        full += squares[square / 20][square % 20] >= 22;
    }
    assert_near((double)grown.count, 5000, 1500);
    assert_true(empty > 50 && full > 50);
    free(grown.items);
    ink_world_destroy(world);
}

TEST(a_graph_reads_recent_splats_and_runs_again_only_where_paint_changed) {
    ink_node_desc nodes[] = {plain_node(INK_NODE_POINTS), plain_node(INK_NODE_SPLATS),
                             plain_node(INK_NODE_FILTER), plain_node(INK_NODE_SPAWN)};
    nodes[2].attribute = "splat.distance";
    nodes[2].min = 0.5F;
    nodes[2].max = 0.75F;
    ink_world *world = make_graphed(nodes, 4, 100);
    soak(world, 1);
    assert_int_equal(count_grown(world, NULL), 0);
    assert_int_equal(stats_of(world).graph_runs, 11 * 11);
    water_at(world, V(1, 0, 1), 1, 1);
    const instance_list ring = instances_of(world);
    assert_near((double)ring.count, 100 * PI * (0.75 * 0.75 - 0.25), 15);
    for (size_t index = 0; index < ring.count; index++) {
        assert_near(distance_between(ring.items[index].position, V(1, 0, 1)), 0.625, 0.126);
    }
    settle(world);
    assert_in_range(stats_of(world).graph_runs, 11 * 11 + 4, 11 * 11 + 9);
    free(ring.items);
    ink_world_destroy(world);
}

static void keep_east(void *user, const ink_node_call *call) {
    for (ink_node_point *point = call->points; point < call->points + call->point_count; point++) {
        point->keep = point->position.x > *(double *)user && call->splat_count == 1 &&
                      call->splats[0].radius == 4;
        point->output = 1 + point->input;
    }
}

TEST(a_custom_node_drops_points_and_writes_an_attribute) {
    double line = 0;
    ink_node_desc nodes[] = {plain_node(INK_NODE_POINTS), plain_node(INK_NODE_SAMPLE),
                             plain_node(INK_NODE_CUSTOM), plain_node(INK_NODE_SPAWN)};
    nodes[2].function = keep_east;
    nodes[2].user = &line;
    nodes[2].attribute = "paint";
    nodes[2].into = "scale";
    ink_world *world = make_graphed(nodes, 4, 10);
    water_at(world, ORIGIN, 1, 4);
    const instance_list grown = instances_of(world);
    assert_true(grown.count > 150);
    for (const ink_instance *next = grown.items; next < grown.items + grown.count; next++) {
        assert_true(next->position.x > 0);
        assert_near(next->scale, 1 + paint_at(world, MOSS, next->position, UP), 0.01);
    }
    line = -9;
    assert_ok(ink_scatter_rebuild(world, NULL));
    assert_near((double)count_grown(world, NULL), 2.0 * (double)grown.count, 20);
    free(grown.items);
    ink_world_destroy(world);
}

static void assert_refused(const ink_node_desc *nodes, uint32_t count, const char *words) {
    const ink_tier_mesh mesh = plain_mesh("fern", 1);
    const ink_graph_desc graph = plain_graph(nodes, count);
    ink_tier_desc tier = plain_tier(0.1F, 1, &mesh, 1);
    tier.graph = &graph;
    const ink_style_desc style = plain_style("wild", &tier, 1);
    const ink_layer_desc layer = styled_layer("moss", &style, 1);
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.voxel_size = 1;
    ink_world *world = make_world_from(&desc);
    ink_error error;
    assert_int_not_equal(ink_layers_define(world, &layer, 1, NULL, NULL, &error), INK_OK);
    if (!strstr(error.message, "graph \"test\"") || !strstr(error.message, words)) {
        fail_msg("\"%s\" does not say \"%s\"", error.message, words);
    }
    assert_int_equal(ink_layer_count(world), MOSS);
    ink_world_destroy(world);
}

TEST(a_graph_that_cannot_run_is_refused_by_name) {
    ink_node_desc nodes[] = {plain_node(INK_NODE_POINTS), plain_node(INK_NODE_MERGE),
                             plain_node(INK_NODE_FILTER), plain_node(INK_NODE_SPAWN)};
    nodes[0].name = "start";
    nodes[1].name = "join";
    nodes[2].name = "test";
    assert_refused(nodes, 4, "node \"test\": it needs either an attribute or a layer");
    nodes[2].attribute = "paint";
    assert_refused(nodes, 4, "writes the attribute \"paint\"");
    nodes[2].attribute = "paint.mos";
    assert_refused(nodes, 4, "there is no layer \"mos\"");
    nodes[2].attribute = "rank";
    assert_refused(nodes, 3, "no spawn node");
    assert_refused(nodes + 1, 3, "it has no input");
    nodes[1].input = INPUT("start", "test.else");
    assert_refused(nodes, 4, "its input \"test.else\"");
    nodes[1].input = INPUT("start", "test");
    assert_refused(nodes, 4, "node \"join\": it is part of a cycle");
    const ink_graph_desc graph = plain_graph(nodes, 4);
    int32_t node = 0;
    assert_int_equal(ink_graph_check(&graph, &node, NULL), INK_ERROR_ARGUMENT);
    assert_int_equal(node, 1);
    nodes[1].input = INPUT("start");
    assert_ok(ink_graph_check(&graph, &node, NULL));
    nodes[0].density = 600;
    assert_refused(nodes, 4, "node \"start\": density can be at most 512");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_curve_turns_paint_into_density_and_more_paint_only_adds),
        cmocka_unit_test(a_branch_routes_by_owner_and_a_merge_joins_without_doubling),
        cmocka_unit_test(filters_read_slope_height_and_tier),
        cmocka_unit_test(spacing_holds_between_merged_sources_and_a_transform_stays_in_its_ranges),
        cmocka_unit_test(noise_makes_patches_of_its_wavelength),
        cmocka_unit_test(a_graph_reads_recent_splats_and_runs_again_only_where_paint_changed),
        cmocka_unit_test(a_custom_node_drops_points_and_writes_an_attribute),
        cmocka_unit_test(a_graph_that_cannot_run_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
