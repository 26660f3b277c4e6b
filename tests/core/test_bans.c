/* Bans and ghosts, and reshaping the ground. */
#include "twins.h"
#include "woods.h"

/* Pines, and ferns within 12 m of the origin. */
static ink_world *make_clearing(const ink_tile_layer_desc *layers, uint32_t count) {
    ink_world *world = make_flat_woods(layers, count);
    look_from(world, 1, ORIGIN);
    water_at(world, ORIGIN, 1, 12);
    settle(world);
    return world;
}

static bool is_in_the_el(ink_vec3 at) {
    return at.x >= -6 && at.z >= -6 && at.x <= 6 && at.z <= 6 && (at.x <= -1 || at.z <= -1);
}

TEST(a_concave_ban_hides_exactly_what_is_in_it_and_ghosts_show_exactly_that) {
    ink_tile_layer_desc forest = plain_forest();
    forest.jitter[1] = 0.8F;
    forest.collision = 1;
    ink_world *world = make_clearing(&forest, 1);
    const instance_list all = instances_of(world);
    const uint64_t hash = ink_world_hash(world);
    ink_ban_desc ban = circle_ban(NULL, 0);
    ban.outline = (ink_outline){(ink_vec3[]){V(-6, 0, -6), V(6, 0, -6), V(6, 0, -1), V(-1, 0, -1),
                                             V(-1, 0, 6), V(-6, 0, 6)},
                                6, 0};
    assert_ok(ink_ban_set(world, 9, &ban, NULL));
    const instance_list left = instances_of(world);
    const uint64_t banned = ink_world_hash(world);
    show_ghosts(world, true);
    const instance_list haunted = instances_of(world);
    assert_true(haunted.count == all.count && left.count < all.count - 200);
    assert_true(banned != hash && banned == ink_world_hash(world));
    for (size_t index = 0; index < all.count; index++) {
        const ink_instance *one = &haunted.items[index];
        ink_variety variety;
        assert_ok(ink_variety_get(world, one->variety, &variety, sizeof variety, NULL));
        assert_memory_equal(one, &all.items[index], offsetof(ink_instance, variety));
        assert_int_equal(one->ghost, is_in_the_el(one->position));
        assert_int_equal(one->ghost, find_instance(left, one->id) == NULL);
        assert_true(variety.ghost == one->ghost && !(variety.ghost && variety.collision));
        assert_true(!one->ghost || ink_harvest(world, &one->id, 1, 0, NULL) == INK_ERROR_UNKNOWN);
    }
    ban.flags = INK_BAN_NO_GHOSTS | INK_BAN_LOCAL;
    assert_ok(ink_ban_set(world, 9, &ban, NULL));
    assert_instances_are(world, left);
    assert_int_equal(ink_world_hash(world), hash);
    assert_ok(ink_ban_remove(world, 9, NULL));
    assert_instances_are(world, all);
    free(haunted.items);
    ink_world_destroy(world);
}

TEST(a_ban_that_moves_works_only_on_what_it_touches) {
    const ink_tile_layer_desc forest = plain_forest();
    ink_world *world = make_clearing(&forest, 1);
    const ink_vec3 spots[] = {hex_center(0, 0), hex_center(8, 0)};
    ink_ban_desc ban = circle_ban(&spots[0], 1);
    assert_ok(ink_ban_set(world, 1, &ban, NULL));
    settle(world);
    const ink_stats before = stats_of(world);
    ban.outline.corners = &spots[1];
    assert_ok(ink_ban_set(world, 1, &ban, NULL));
    const event_tally events = tally_events(world);
    assert_true(events.last[INK_EVENT_TILES_ADDED].count == 1 &&
                events.last[INK_EVENT_TILES_REMOVED].count == 1);
    assert_int_equal(stats_of(world).tiles_evaluated - before.tiles_evaluated, 2);
    assert_in_range(stats_of(world).cells_grown - before.cells_grown, 4, 16);
    ink_world_destroy(world);
}

TEST(masks_groups_and_heights_narrow_a_ban) {
    ink_tile_layer_desc layers[] = {plain_forest(), plain_forest(), plain_forest()};
    layers[1].name = "bushes";
    layers[2].name = "rocks";
    layers[0].group = layers[1].group = "green";
    ink_world *world = make_clearing(layers, 3);
    const size_t ferns = count_grown(world, "fern");
    ink_ban_desc ban = circle_ban(&ORIGIN, 500);
    ban.min_height = 0.5;
    assert_ok(ink_ban_set(world, 1, &ban, NULL));
    assert_int_equal(count_grown(world, NULL), 3 * 331 + ferns);
    ban.min_height = -0.5;
    ban.tile_layers = 1 << 2;
    assert_ok(ink_ban_set(world, 1, &ban, NULL));
    assert_int_equal(count_grown(world, NULL), 2 * 331);
    ban.tile_layers = UINT64_MAX;
    ban.layers = 0;
    ban.group = "green";
    assert_ok(ink_ban_set(world, 1, &ban, NULL));
    assert_int_equal(count_grown(world, NULL), 331 + ferns);
    ban.group = NULL;
    assert_ok(ink_ban_set(world, 1, &ban, NULL));
    assert_ok(ink_group_show_ghosts(world, "green", 1, NULL));
    assert_int_equal(count_grown(world, "pine"), 2 * 331);
    assert_true(tile_info(world, 1, 0, 0).instance.ghost &&
                tile_info(world, 2, 0, 0).verdict == INK_TILE_BANNED);
    ban.outline.radius = NAN;
    assert_int_equal(ink_ban_set(world, 1, &ban, NULL), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_ban_remove(world, 2, NULL), INK_ERROR_UNKNOWN);
    ink_world_destroy(world);
}

TEST(hundreds_of_bans_that_come_move_and_go_equal_the_same_bans_set_once) {
    enum { BANS = 300 };
    ink_tile_layer_desc forest = plain_forest();
    forest.jitter[1] = 1;
    ink_world *world = make_clearing(&forest, 1);
    ink_world *fresh = make_clearing(&forest, 1);
    ink_vec3 centers[BANS];
    bool present[BANS] = {false};
    dice random = {3};
    for (int step = 0; step < 1500; step++) {
        const int key = (int)roll(&random, 0, BANS);
        centers[key].x = roll(&random, -25, 25);
        centers[key].y = 0;
        centers[key].z = roll(&random, -25, 25);
        const ink_ban_desc ban = circle_ban(&centers[key], 1);
        assert_ok(ink_ban_set(world, (uint64_t)key, &ban, NULL));
        present[key] = roll(&random, 0, 1) < 0.7;
        assert_ok(present[key] ? INK_OK : ink_ban_remove(world, (uint64_t)key, NULL));
        assert_ok(ink_world_update(world, 4, NULL, NULL));
    }
    const instance_list all = instances_of(fresh);
    const instance_list left = instances_of(world);
    for (const ink_instance *one = all.items; one < all.items + all.count; one++) {
        bool banned = false;
        for (int key = 0; key < BANS; key++) {
            banned = banned || (present[key] && distance_between(one->position, centers[key]) <= 1);
        }
        assert_int_equal(find_instance(left, one->id) == NULL, banned);
    }
    for (int key = BANS; key-- > 0;) {
        const ink_ban_desc ban = circle_ban(&centers[key], 1);
        assert_ok(present[key] ? ink_ban_set(fresh, (uint64_t)key, &ban, NULL) : INK_OK);
    }
    assert_int_equal(ink_world_hash(world), ink_world_hash(fresh));
    assert_instances_are(fresh, left);
    free(all.items);
    ink_world_destroy(world);
    ink_world_destroy(fresh);
}

enum { SIDE = 61 };

static ink_surface add_field(ink_world *world, const float *heights) {
    const ink_heightfield field = {sizeof field, INK_FLOAT32, heights, SIDE, SIDE, 1, 1};
    ink_surface_desc desc;
    ink_surface_desc_init(&desc, sizeof desc);
    desc.heightfield = &field;
    desc.origin = V(-30, 0, -30);
    desc.key = 5;
    ink_surface surface = 0;
    assert_ok(ink_surface_add(world, &desc, &surface, NULL));
    return surface;
}

static double height_under(const ink_world *world, double x, double z) {
    const ink_ray ray = {sizeof ray, 0, V(x, 500, z), V(0, -1, 0), INFINITY};
    ink_contact contact;
    assert_ok(ink_trace(world, &ray, 1, &contact, sizeof contact, NULL));
    return contact.surface ? contact.position.y : NAN;
}

TEST(a_patched_heightfield_equals_one_made_so_and_leaves_the_rest_alone) {
    static float heights[SIDE * SIDE];
    const ink_tile_layer_desc forest = plain_forest();
    ink_world *world = make_woods(&forest, 1);
    ink_world *fresh = make_woods(&forest, 1);
    const ink_surface field = add_field(world, heights);
    look_from(world, 1, ORIGIN);
    look_from(fresh, 1, ORIGIN);
    water_at(world, V(-15, 0, 0), 1, 4);
    const instance_list before = instances_of(world);
    const uint64_t evaluated = stats_of(world).tiles_evaluated;
    float mound[6 * 5];
    for (int index = 0; index < 6 * 5; index++) {
        heights[(29 + index / 6) * SIDE + 30 + index % 6] = mound[index] = 40 + 0.1F * (float)index;
    }
    assert_ok(ink_heightfield_set_samples(world, field, &(ink_heightfield_block){30, 29, 6, 5},
                                          mound, NULL));
    const instance_list after = instances_of(world);
    assert_int_equal(after.count, before.count);
    assert_in_range(stats_of(world).tiles_evaluated - evaluated, 5, 16);
    assert_near(height_under(world, 1, 0), 40.7, 1e-4);
    add_field(fresh, heights);
    water_at(fresh, V(-15, 0, 0), 1, 4);
    paint(world, RED, V(2, 41.4, 1), UP, 1);
    paint(fresh, RED, V(2, 41.4, 1), UP, 1);
    assert_instances_are(fresh, after);
    assert_int_equal(ink_world_hash(world), ink_world_hash(fresh));
    assert_near(coverage_of(world, NULL).area, coverage_of(fresh, NULL).area, 1e-6);
    mound[3] = NAN;
    assert_int_equal(ink_heightfield_set_samples(world, field, &(ink_heightfield_block){0, 0, 6, 5},
                                                 mound, NULL),
                     INK_ERROR_ARGUMENT);
    assert_int_equal(ink_heightfield_set_samples(
                         world, field, &(ink_heightfield_block){60, 0, 2, 1}, mound, NULL),
                     INK_ERROR_ARGUMENT);
    free(before.items);
    ink_world_destroy(world);
    ink_world_destroy(fresh);
}

TEST(a_hole_takes_its_instances_and_its_score_and_gives_them_back_when_filled) {
    static const float heights[SIDE * SIDE];
    const ink_heightfield_block patch = {28, 28, 4, 4};
    const ink_tile_layer_desc forest = plain_forest();
    ink_world *world = make_woods(&forest, 1);
    const ink_surface field = add_field(world, heights);
    look_from(world, 1, ORIGIN);
    water_at(world, ORIGIN, 1, 10);
    const instance_list all = instances_of(world);
    const ink_coverage whole = coverage_of(world, NULL);
    uint8_t holes[16];
    memset(holes, 1, sizeof holes);
    assert_ok(ink_heightfield_set_holes(world, field, &patch, holes, NULL));
    assert_true(isnan(height_under(world, 1.9, -1.9)) && height_under(world, 2.1, 0) == 0);
    assert_near(coverage_of(world, NULL).area, whole.area - 16, 1e-6);
    assert_near(coverage_of(world, NULL).owned[MOSS], whole.owned[MOSS] - 16, 0.05);
    const instance_list left = instances_of(world);
    for (const ink_instance *one = all.items; one < all.items + all.count; one++) {
        assert_int_equal(find_instance(left, one->id) == NULL,
                         fabs(one->position.x) < 2 && fabs(one->position.z) < 2);
    }
    memset(holes, 0, sizeof holes);
    assert_ok(ink_heightfield_set_holes(world, field, &patch, holes, NULL));
    assert_instances_are(world, all);
    assert_near(coverage_of(world, NULL).owned[MOSS], whole.owned[MOSS], 0.01);
    free(left.items);
    ink_world_destroy(world);
}

TEST(a_hole_frees_the_room_that_its_instances_kept_round_them) {
    static const float heights[SIDE * SIDE];
    const ink_tier_mesh mesh = plain_mesh("tree", 1);
    ink_tier_desc tier = plain_tier(0.2F, 2, &mesh, 1);
    tier.spacing = 3;
    ink_world *world = make_nursery(&tier, 1);
    const ink_surface field = add_field(world, heights);
    soak(world, 1);
    settle(world);
    uint8_t holes[2 * 50];
    memset(holes, 1, sizeof holes);
    for (uint32_t column = 8; column < 56; column += 12) {
        assert_ok(ink_heightfield_set_holes(
            world, field, &(ink_heightfield_block){column, 5, 2, 50}, holes, NULL));
    }
    const instance_list live = instances_of(world);
    assert_ok(ink_scatter_rebuild(world, NULL));
    assert_instances_are(world, live);
    ink_world_destroy(world);
}

TEST(a_narrowed_mask_holds_for_no_later_layer_in_a_world_or_its_save) {
    ink_tile_layer_desc layers[] = {plain_forest(), plain_forest()};
    layers[1].name = "rocks";
    ink_world *worlds[] = {make_flat_woods(layers, 1), make_flat_woods(layers, 1)};
    ink_ban_desc ban = circle_ban(&ORIGIN, 5);
    ban.layers = ~1U;
    ban.tile_layers = ~(uint64_t)1;
    assert_ok(ink_ban_set(worlds[0], 1, &ban, NULL));
    ban = circle_ban(&V(45, 0, 0), 5);
    assert_ok(ink_ban_set(worlds[0], 2, &ban, NULL));
    const ink_bytes save = snapshot_of(worlds[0]);
    load(worlds[1], save);
    for (int index = 0; index < 2; index++) {
        add_garden(worlds[index]);
        assert_ok(ink_tile_layers_define(worlds[index], layers, 2, NULL, NULL));
        assert_int_equal(tile_info(worlds[index], 1, 0, 0).verdict, INK_TILE_GROWS);
        assert_int_equal(tile_info(worlds[index], 1, 20, -10).verdict, INK_TILE_BANNED);
    }
    assert_twins(worlds[0], worlds[1]);
    free_bytes(save);
    ink_world_destroy(worlds[0]);
    ink_world_destroy(worlds[1]);
}

TEST(a_tile_is_harvested_at_its_root_whatever_hides_it_here) {
    const ink_tile_layer_desc forest = plain_forest();
    uint64_t hashes[3];
    for (int way = 0; way < 3; way++) {
        ink_world *world = make_woods(&forest, 1);
        add_floor(world, -10, -10, 10, 10, 200, NULL);
        ink_ban_desc preview = circle_ban(&ORIGIN, 5);
        preview.flags = INK_BAN_LOCAL;
        assert_ok(way > 0 ? ink_ban_set(world, 1, &preview, NULL) : INK_OK);
        assert_ok(way < 2 ? ink_tiles_harvest(world, 0, &(ink_tile){0, 0}, 1, 0, NULL)
                          : ink_tiles_harvest_at(world, &ORIGIN, 0, INK_NONE, 0, NULL, NULL));
        hashes[way] = ink_world_hash(world);
        assert_int_equal(hashes[way], hashes[0]);
        uint64_t restored = 0;
        assert_ok(ink_restore_box(world, &(ink_box){{-1, 199, -1}, {1, 201, 1}}, &restored, NULL));
        assert_int_equal(restored, 1);
        ink_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_concave_ban_hides_exactly_what_is_in_it_and_ghosts_show_exactly_that),
        cmocka_unit_test(a_ban_that_moves_works_only_on_what_it_touches),
        cmocka_unit_test(masks_groups_and_heights_narrow_a_ban),
        cmocka_unit_test(hundreds_of_bans_that_come_move_and_go_equal_the_same_bans_set_once),
        cmocka_unit_test(a_patched_heightfield_equals_one_made_so_and_leaves_the_rest_alone),
        cmocka_unit_test(a_hole_frees_the_room_that_its_instances_kept_round_them),
        cmocka_unit_test(a_hole_takes_its_instances_and_its_score_and_gives_them_back_when_filled),
        cmocka_unit_test(a_narrowed_mask_holds_for_no_later_layer_in_a_world_or_its_save),
        cmocka_unit_test(a_tile_is_harvested_at_its_root_whatever_hides_it_here),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
