/* Calls that configure: stamps, layers, styles, graphs, filters, tiles, ground and settings. */
#include "calls.h"

enum { NODES = 13, TIERS = 3, TILE_LAYERS = 3 };

static ink_status add_stamp(turn *now) {
    uint8_t pixels[4] = {255, 0, pick(now, 256), 255};
    const uint32_t width = draw_size(now, 2);
    return ink_stamp_add(now->world, draw_pointer(now, pixels), width, 2, NULL, &now->error);
}

static void keep_even(void *user, const ink_node_call *batch) {
    (void)user;
    for (uint32_t index = 0; index < batch->point_count; index++) {
        batch->points[index].keep = batch->points[index].random % 2 == 0;
    }
}

/* A node of each type, of which the last three need the CPU. */
static ink_graph_desc draw_graph(turn *now, ink_node_desc nodes[NODES]) {
    static const char *const sides[] = {"near", "near.else"};
    static const int32_t types[NODES] = {
        INK_NODE_POINTS, INK_NODE_SAMPLE, INK_NODE_NOISE,      INK_NODE_CURVE,     INK_NODE_BRANCH,
        INK_NODE_MERGE,  INK_NODE_FILTER, INK_NODE_SAMPLE_ALL, INK_NODE_TRANSFORM, INK_NODE_SPACING,
        INK_NODE_SPLATS, INK_NODE_CUSTOM, INK_NODE_SPAWN};
    static float curve[4] = {0, 0.5F, 1, 1};
    for (int index = 0; index < NODES; index++) {
        nodes[index] = plain_node(types[index]);
    }
    curve[2] = (float)draw_number(now, 1, 1);
    nodes[3].attribute = draw_name(now, "noise");
    nodes[3].curve = (ink_curve){curve, 2};
    nodes[4].name = "near";
    nodes[4].attribute = draw_name(now, "paint");
    nodes[4].min = 0.5F;
    nodes[5].input = (ink_names){sides, 2};
    nodes[6].attribute = "slope";
    nodes[6].max = 100;
    nodes[9].distance = 0.2F;
    nodes[11].function = is_odd(now) ? NULL : keep_even;
    const uint32_t count = NODES - pick(now, 2) * 3;
    nodes[count - 1] = nodes[NODES - 1];
    draw_fields(now, INK_SECTION_NODE, &nodes[pick(now, count)]);
    return plain_graph(draw_pointer(now, nodes), draw_size(now, count));
}

static ink_status check_graph(turn *now) {
    ink_node_desc nodes[NODES];
    ink_graph_desc graph = draw_graph(now, nodes);
    ink_node_reads(draw_whole(now, NODES), "density");
    return ink_graph_check(draw_pointer(now, &graph), NULL, &now->error);
}

/* A layer with all that it points to. */
typedef struct layer_parts {
    ink_node_desc nodes[NODES];
    ink_graph_desc graph;
    ink_tier_mesh meshes[2];
    ink_tier_desc tiers[TIERS];
    ink_style_desc style;
    ink_spread_desc spread;
} layer_parts;

static ink_layer_desc draw_styled_layer(turn *now, const char *name, layer_parts *parts) {
    static const char *const lods[] = {"far"};
    parts->meshes[0] = plain_mesh(draw_name(now, "fern"), 1);
    parts->meshes[1] = plain_mesh("reed", 2);
    parts->meshes[1].lods = (ink_names){lods, 1};
    draw_fields(now, INK_SECTION_TIER_MESH, &parts->meshes[1]);
    for (int index = 0; index < TIERS; index++) {
        ink_tier_desc *tier = &parts->tiers[index];
        *tier = plain_tier(0.1F + 0.2F * index, 2 + pick(now, 3), parts->meshes, 2);
        tier->backend = INK_BACKEND_FLAT + (index + pick(now, 2)) % 3;
        tier->collision = tier->stand_ins = (int32_t)pick(now, 2);
        draw_fields(now, INK_SECTION_TIER, tier);
    }
    parts->graph = draw_graph(now, parts->nodes);
    parts->tiers[1].graph = &parts->graph;
    parts->tiers[0].instant = 2;
    parts->tiers[0].decal = "ring";
    parts->tiers[2].cell_events = 1;
    parts->tiers[2].promote_effect = "sparkle";
    parts->style = plain_style(draw_name(now, "thicket"), draw_pointer(now, parts->tiers), TIERS);
    draw_fields(now, INK_SECTION_STYLE, &parts->style);
    parts->spread = (ink_spread_desc){sizeof parts->spread, 2, {0.2F, 0.4F}, 1};
    draw_fields(now, INK_SECTION_SPREAD, &parts->spread);
    ink_layer_desc layer = styled_layer(draw_name(now, name), &parts->style, 1);
    layer.spread = &parts->spread;
    draw_fields(now, INK_SECTION_LAYER, &layer);
    return layer;
}

static ink_status add_layer(turn *now) {
    const char name[] = {'a', (char)('A' + ink_layer_count(now->world)), '\0'};
    layer_parts parts;
    ink_layer_desc layer = draw_styled_layer(now, name, &parts);
    layer.local = ink_layer_count(now->world) == MATCH_LAYERS + 1;
    layer.size = draw_size(now, sizeof layer);
    return ink_layer_add(now->world, draw_pointer(now, &layer), NULL, &now->error);
}

static int32_t refuse_the_edge(void *user, const struct ink_hit *hit) {
    (void)user;
    return hit->position.x < 2.4;
}

static ink_filter draw_filter(turn *now) {
    static const char *const water = "Water";
    ink_filter filter;
    ink_filter_init(&filter, sizeof filter);
    filter.deny_tags = (ink_names){&water, pick(now, 2)};
    filter.max_slope = (float)draw_number(now, 80, 180);
    filter.predicate = refuse_the_edge;
    draw_fields(now, INK_SECTION_FILTER, &filter);
    return filter;
}

static ink_status define_layers(turn *now) {
    layer_parts parts[2];
    ink_layer_desc layers[2];
    layers[0] = draw_styled_layer(now, "garden", &parts[0]);
    layers[1] = draw_styled_layer(now, "soot", &parts[1]);
    const ink_filter filter = draw_filter(now);
    return ink_layers_define(now->world, draw_pointer(now, layers), 2, &filter, NULL, &now->error);
}

static ink_status set_world_filter(turn *now) {
    ink_filter filter = draw_filter(now);
    return ink_world_set_filter(now->world, draw_pointer(now, &filter), &now->error);
}

static ink_status set_layer_filter(turn *now) {
    const ink_filter filter = draw_filter(now);
    return ink_layer_set_filter(now->world, draw_layer(now), &filter, &now->error);
}

static ink_status set_look(turn *now) {
    const int32_t layer = draw_layer(now);
    ink_look look;
    ink_look_init(&look, sizeof look);
    ink_layer_get_look(now->world, layer, draw_pointer(now, &look), NULL);
    draw_fields(now, INK_SECTION_LOOK, &look);
    return ink_layer_set_look(now->world, layer, draw_pointer(now, &look), &now->error);
}

static ink_status set_brush(turn *now) {
    const int32_t layer = draw_layer(now);
    ink_brush brush;
    ink_brush_init(&brush, sizeof brush);
    ink_layer_get_brush(now->world, layer, draw_pointer(now, &brush), NULL);
    brush.roughness = (float)draw_number(now, 0, 1);
    draw_fields(now, INK_SECTION_BRUSH, &brush);
    return ink_layer_set_brush(now->world, layer, draw_pointer(now, &brush), &now->error);
}

static ink_status define_tiles(turn *now) {
    static const char *const names[TILE_LAYERS] = {"pines", "hills", "reeds"};
    ink_tile_mesh meshes[2];
    ink_tile_mesh_init(meshes, sizeof *meshes);
    meshes[0].mesh = draw_name(now, "pine");
    draw_fields(now, INK_SECTION_TILE_MESH, meshes);
    meshes[1] = meshes[0];
    meshes[1].swap = "stump";
    ink_tile_layer_desc layers[TILE_LAYERS];
    for (int index = 0; index < TILE_LAYERS; index++) {
        ink_tile_layer_desc *layer = &layers[index];
        ink_tile_layer_desc_init(layer, sizeof *layer);
        layer->name = draw_name(now, names[index]);
        layer->group = "wood";
        layer->meshes = draw_pointer(now, &meshes[index == 0]);
        layer->mesh_count = 1;
        layer->tile_size = draw_number(now, 0.6, 1);
        layer->range = 2 + pick(now, 2);
        layer->pattern = (int32_t)pick(now, 2);
        layer->ground = index;
        layer->backend = (int32_t)pick(now, 4);
        layer->collision = layer->stand_ins = (int32_t)pick(now, 2);
        layer->paint = index == 0 ? "red" : NULL;
        layer->paint_rule = index == 0 ? INK_PAINT_SWAP : layer->paint_rule;
        draw_fields(now, INK_SECTION_TILE_LAYER, layer);
    }
    if (pick(now, 2) == 0) {
        return ink_tile_layers_define(now->world, draw_pointer(now, layers), TILE_LAYERS, NULL,
                                      &now->error);
    }
    layer_parts parts;
    ink_layer_desc garden = draw_styled_layer(now, "garden", &parts);
    return ink_layers_define_with_tiles(now->world, draw_pointer(now, &garden), 1, NULL,
                                        draw_pointer(now, layers), TILE_LAYERS, NULL, &now->error);
}

static void give_slope(void *user, int32_t layer, ink_ground_point *points, uint32_t count) {
    (void)layer;
    for (uint32_t index = 0; index < count; index++) {
        points[index].position.y = *(const double *)user * points[index].position.x;
    }
}

static ink_status set_ground(turn *now) {
    static const double slopes[] = {0.1, NAN, 1e300, -1e12, 1e6};
    const double *slope = &slopes[is_odd(now) ? now->oddity % COUNT(slopes) : 0];
    return ink_ground_set_function(now->world, is_odd(now) ? NULL : give_slope, (void *)slope,
                                   &now->error);
}

static ink_status change_ground(turn *now) {
    ink_box box = draw_box(now);
    return ink_ground_changed(now->world, draw_pointer(now, &box), &now->error);
}

static ink_status set_terrain(turn *now) {
    ink_terrain_desc terrain;
    ink_terrain_desc_init(&terrain, sizeof terrain);
    terrain.height = (float)draw_number(now, 1, 3);
    draw_fields(now, INK_SECTION_TERRAIN, &terrain);
    return ink_terrain_set(now->world, draw_pointer(now, &terrain), &now->error);
}

static ink_status read_terrain(turn *now) {
    const int64_t column = (int64_t)draw_whole(now, 9) * (is_odd(now) ? 1LL << 32 : 1);
    const int64_t row = is_odd(now) ? INT64_MAX - now->oddity : draw_whole(now, 9);
    float heights[3 * 3];
    return ink_terrain_heights(now->world, column, row, 3, 3, draw_pointer(now, heights),
                               &now->error);
}

static ink_status set_settings(turn *now) {
    ink_settings settings;
    ink_settings_init(&settings, sizeof settings);
    ink_settings_get(now->world, draw_pointer(now, &settings), NULL);
    settings.ghosts = (int32_t)pick(now, 2);
    settings.clustered_min_count = pick(now, 50);
    settings.gpu_min_count = 50 + pick(now, 100);
    draw_fields(now, INK_SECTION_SETTINGS, &settings);
    ink_world_set_simd(now->world, draw_whole(now, INK_SIMD_WASM + 1), NULL);
    return ink_settings_set(now->world, draw_pointer(now, &settings), &now->error);
}

static ink_status look_names_up(turn *now) {
    const ink_world *world = now->world;
    const int32_t number = draw_whole(now, 4);
    const char *name = draw_name(now, "garden");
    const char *const found[] = {ink_layer_name(world, number),
                                 ink_style_name(world, MATCH_GARDEN, number),
                                 ink_style_name(world, number, 0),
                                 ink_mesh_name(world, number),
                                 ink_asset_name(world, number),
                                 ink_tile_layer_name(world, number),
                                 ink_tile_layer_group(world, number),
                                 ink_placement_fallback(world, number),
                                 ink_simd_name(number),
                                 ink_backend_name(number),
                                 ink_refusal_name(number),
                                 ink_tile_verdict_name(number)};
    for (size_t index = 0; index < COUNT(found); index++) {
        assert_true(found[index] == NULL || strlen(found[index]) <= INK_MAX_NAME);
    }
    assert_true(found[0] == NULL || ink_layer_find(world, found[0]) == number);
    assert_true(ink_tile_layer_find(world, name) < ink_tile_layer_count(world));
    assert_true(ink_team_layer(world, number) < ink_layer_count(world));
    assert_true(ink_style_find(world, number, name) < INK_MAX_STYLES);
    assert_true(ink_style_default(world, number) < INK_MAX_STYLES);
    assert_true(ink_layer_blend(world, number) <= INK_BLEND_ADD);
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    return ink_world_get_desc(world, draw_pointer(now, &desc), &now->error);
}

const call rule_calls[] = {CALL(add_stamp, CALL_LEVEL),
                           CALL(check_graph, 0),
                           CALL(define_layers, CALL_LEVEL),
                           CALL(add_layer, CALL_LEVEL),
                           CALL(set_world_filter, CALL_LEVEL),
                           CALL(set_layer_filter, CALL_LEVEL),
                           CALL(set_look, 0),
                           CALL(set_brush, CALL_LEVEL),
                           CALL(define_tiles, CALL_LEVEL),
                           CALL(set_ground, CALL_LEVEL),
                           CALL(change_ground, 0),
                           CALL(set_terrain, CALL_LEVEL),
                           CALL(read_terrain, 0),
                           CALL(set_settings, 0),
                           CALL(look_names_up, 0),
                           {0}};
