/* Which differences between two configurations keep a client out, and which do not. */
#include "lobby.h"
#include "woods.h"

typedef struct setup {
    ink_tier_mesh meshes[2];
    ink_node_desc nodes[4];
    float curve[4];
    ink_tile_layer_desc forest;
    ink_tile_mesh tree;
    ink_terrain_desc terrain;
    ink_filter world_filter, layer_filter;
} setup;

static setup plain_setup(void) {
    static const int32_t types[] = {INK_NODE_POINTS, INK_NODE_FILTER, INK_NODE_CURVE,
                                    INK_NODE_SPAWN};
    setup made = {.meshes = {plain_mesh("fern", 1), plain_mesh("moss", 1)},
                  .curve = {0, 1, 90, 0},
                  .forest = plain_forest()};
    for (size_t index = 0; index < 4; index++) {
        ink_node_desc_init(&made.nodes[index], sizeof(ink_node_desc));
        made.nodes[index].type = types[index];
    }
    made.nodes[1].attribute = made.nodes[2].attribute = "slope";
    made.nodes[1].max = 30;
    made.forest.ground = INK_GROUND_NOISE;
    made.tree = *made.forest.meshes;
    ink_terrain_desc_init(&made.terrain, sizeof made.terrain);
    ink_filter_init(&made.world_filter, sizeof made.world_filter);
    made.layer_filter = made.world_filter;
    return made;
}

static ink_world *world_of(setup given) {
    given.nodes[2].curve = (ink_curve){given.curve, 2};
    ink_graph_desc graph;
    ink_graph_desc_init(&graph, sizeof graph);
    graph.nodes = given.nodes;
    graph.node_count = 4;
    ink_tier_desc tier = plain_tier(0.2F, 5, given.meshes, 2);
    tier.graph = &graph;
    ink_world *world = make_nursery(&tier, 1);
    given.forest.meshes = &given.tree;
    assert_ok(ink_tile_layers_define(world, &given.forest, 1, NULL, NULL));
    assert_ok(ink_terrain_set(world, &given.terrain, NULL));
    assert_ok(ink_world_set_filter(world, &given.world_filter, NULL));
    assert_ok(ink_layer_set_filter(world, 0, &given.layer_filter, NULL));
    return world;
}

/* With no reason, the client must get in. */
static void assert_answer(setup clients, const char *reason) {
    lobby *match = open_lobby(world_of(plain_setup()), NULL);
    const player *who = join(match, world_of(clients), NULL, NULL);
    run(match, 2);
    const ink_client_status status = status_of(who);
    assert_int_equal(status.link, reason ? INK_LINK_REFUSED : INK_LINK_JOINED);
    assert_non_null(strstr(status.reason, reason ? reason : ""));
    close_lobby(match);
}

#define assert_change(field, value, reason)                                                        \
    do {                                                                                           \
        setup changed = plain_setup();                                                             \
        changed.field = (value);                                                                   \
        assert_answer(changed, reason);                                                            \
    } while (0)

TEST(a_client_that_would_grow_other_instances_is_refused) {
    assert_change(meshes[1].weight, 2, "styles");
    assert_change(meshes[0].scale[1], 3, "styles");
    assert_change(nodes[1].max, 31, "styles");
    assert_change(nodes[1].attribute, "height", "styles");
    assert_change(curve[3], 0.5F, "styles");
}

TEST(a_client_that_would_stream_other_tiles_is_refused) {
    static const char *const rock[] = {"rock"};
    assert_change(tree.chance[1], 0.5F, "tile layers");
    assert_change(forest.biome_seed, 7, "tile layers");
    assert_change(forest.deny_tags, ((ink_names){rock, 1}), "tile layers");
    assert_change(forest.rooms, 1, "tile layers");
    assert_change(forest.paint, "moss", "tile layers");
    assert_change(terrain.height, 77, "terrain");
}

TEST(a_client_that_would_mask_other_surfaces_is_refused) {
    static const char *const water[] = {"water"};
    assert_change(world_filter.deny_tags, ((ink_names){water, 1}), "filters");
    assert_change(layer_filter.allow_tags, ((ink_names){water, 1}), "filters");
    assert_change(layer_filter.classes, 2, "filters");
    assert_change(world_filter.min_slope, 5, "filters");
    assert_change(layer_filter.max_slope, 50, "filters");
    assert_change(layer_filter.teams, 2, NULL);
}

TEST(a_filter_that_changes_during_a_match_drops_nobody) {
    lobby *match = open_lobby(world_of(plain_setup()), NULL);
    const player *who = join(match, world_of(plain_setup()), NULL, NULL);
    run(match, 2);
    ink_filter level = plain_setup().world_filter;
    level.max_slope = 50;
    assert_ok(ink_world_set_filter(match->world, &level, NULL));
    run(match, 2);
    assert_ok(ink_world_set_filter(who->world, &level, NULL));
    run_until_synced(match);
    assert_int_equal(status_of(who).link, INK_LINK_JOINED);
    close_lobby(match);
}

TEST(a_client_that_only_draws_them_otherwise_gets_in) {
    assert_change(meshes[0].mesh, "cheap_fern", NULL);
    assert_change(tree.material, "autumn", NULL);
    assert_change(forest.range, 3, NULL);
    assert_change(forest.backend, INK_BACKEND_FLAT, NULL);
    assert_change(curve[0], -0.0F, NULL);
}

TEST(a_tile_layer_that_was_left_out_keeps_nobody_out_and_loses_nothing) {
    ink_tile_layer_desc layers[] = {plain_forest(), plain_forest()};
    layers[1].name = "bushes";
    ink_world *world = make_flat_woods(layers, 2);
    ink_ban_desc ban = circle_ban(&ORIGIN, 1);
    ban.tile_layers = 3;
    assert_ok(ink_ban_set(world, 1, &ban, NULL));
    assert_ok(ink_tiles_harvest(world, 1, &(ink_tile){5, 0}, 1, 0, NULL));
    const uint64_t hash = ink_world_hash(world);
    assert_ok(ink_tile_layers_define(world, layers, 1, NULL, NULL));
    lobby *match = open_lobby(world, NULL);
    const player *who = join(match, make_flat_woods(layers, 1), NULL, NULL);
    run(match, 2);
    assert_int_equal(status_of(who).link, INK_LINK_JOINED);
    run_until_synced(match);
    assert_int_equal(ink_world_hash(who->world), ink_world_hash(world));
    const ink_bytes save = snapshot_of(world);
    const ink_bytes copy = snapshot_of(who->world);
    assert_int_equal(copy.size, save.size);
    assert_memory_equal(copy.data, save.data, save.size);
    free_bytes(copy);

    ink_world *loaded = make_flat_woods(layers, 1);
    assert_int_equal(load(loaded, save).lost_harvests, 0);
    assert_int_equal(ink_world_hash(loaded), ink_world_hash(world));
    assert_ok(ink_tile_layers_define(loaded, layers, 2, NULL, NULL));
    assert_int_equal(ink_world_hash(loaded), hash);
    assert_int_equal(tile_info(loaded, 1, 0, 0).verdict, INK_TILE_BANNED);
    assert_int_equal(tile_info(loaded, 1, 5, 0).verdict, INK_TILE_HARVESTED);
    ink_harvested harvest;
    assert_int_equal(ink_harvests_get(loaded, &harvest, 1, sizeof harvest), 1);
    assert_int_equal(harvest.tile_layer, 1);
    load(loaded, save);
    assert_int_equal(ink_world_hash(loaded), hash);
    assert_ok(ink_tile_layers_define(world, layers, 2, NULL, NULL));
    assert_int_equal(ink_world_hash(world), hash);
    free_bytes(save);
    ink_world_destroy(loaded);
    close_lobby(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_that_would_grow_other_instances_is_refused),
        cmocka_unit_test(a_client_that_would_stream_other_tiles_is_refused),
        cmocka_unit_test(a_client_that_would_mask_other_surfaces_is_refused),
        cmocka_unit_test(a_filter_that_changes_during_a_match_drops_nobody),
        cmocka_unit_test(a_client_that_only_draws_them_otherwise_gets_in),
        cmocka_unit_test(a_tile_layer_that_was_left_out_keeps_nobody_out_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
