/* Surfaces that move: their canvases, transforms, scores and refusals. */
#include "nursery.h"
#include "props.h"

#define FRONT V(0, 0, 1)

TEST(a_mark_is_round_in_the_world_when_it_lands_and_then_stays_put) {
    const double radius = 0.3;
    dice random = {1};
    for (int round = 0; round < 20; round++) {
        ink_world *world = make_world();
        const ink_surface cube = add_cube(world, NULL);
        const ink_transform first = random_placement(&random, round % 4 ? 4 : 1);
        const ink_vec3 center = carried(&first, V(0, 0, 0.5));
        const ink_vec3 normal = carried_normal(&first, FRONT);
        move_to(world, cube, first);
        ink_hit shot = hit_at(RED, along(center, normal, 3), normal, radius);
        shot.kind = INK_HIT_RAY;
        shot.direction = along(ORIGIN, normal, -1);
        const ink_hit_result result = fire(world, shot);
        assert_true(result.surface == cube);
        assert_near(distance_between(result.position, center), 0, 1e-5);
        assert_near(distance_between(result.normal, normal), 0, 1e-6);
        assert_near(result.gained[RED], PI * radius * radius, 0.012);
        assert_near(owned_on(world, cube, RED), PI * radius * radius, 0.012);
        const ink_transform second = random_placement(&random, 2);
        move_to(world, cube, second);
        for (int probe = 0; probe < 300; probe++) {
            const ink_vec3 rest = roll_within(&random, V(-0.4, -0.4, 0.5), V(0.4, 0.4, 0.5));
            const double distance = distance_between(carried(&first, rest), center);
            const int32_t owner =
                owner_at(world, carried(&second, rest), carried_normal(&second, FRONT));
            assert_true(fabs(distance - radius) < 0.01 || (owner == RED) == (distance < radius));
        }
        ink_world_destroy(world);
    }
}

TEST(a_stamp_lands_upright_and_unmirrored_on_a_tumbled_mirror_image) {
    static const uint8_t top_left[4] = {255, 0, 0, 0};
    ink_world *world = make_world();
    ink_brush brush;
    ink_brush_init(&brush, sizeof brush);
    assert_ok(ink_stamp_add(world, top_left, 2, 2, &brush.stamp, NULL));
    move_to(world, add_cube(world, NULL), placement(V(-2, 1, 1), FRONT, 90, ORIGIN));
    ink_hit hit = hit_at(RED, V(0, 0, 0.5), FRONT, 0.4);
    hit.brush = &brush;
    fire(world, hit);
    assert_int_equal(owner_at(world, V(-0.2, 0.2, 0.5), FRONT), RED);
    assert_int_equal(owner_at(world, V(0.2, 0.2, 0.5), FRONT), INK_NONE);
    assert_int_equal(owner_at(world, V(-0.2, -0.2, 0.5), FRONT), INK_NONE);
    assert_int_equal(owner_at(world, V(0.2, -0.2, 0.5), FRONT), INK_NONE);
    ink_world_destroy(world);
}

TEST(a_crate_keeps_every_one_of_many_marks) {
    ink_world *world = make_world();
    add_cube(world, NULL);
    for (int pass = 0; pass < 2; pass++) {
        for (int row = 0; row < 10; row++) {
            for (int column = 0; column < 10; column++) {
                const ink_vec3 point = {0.1 * column - 0.45, 0.1 * row - 0.45, 0.5};
                if (pass == 0) {
                    paint(world, (row + column) % 3, point, FRONT, 0.035);
                } else {
                    assert_int_equal(owner_at(world, point, FRONT), (row + column) % 3);
                }
            }
        }
    }
    ink_world_destroy(world);
}

TEST(voxels_suit_the_size_and_can_be_as_fine_as_two_millimetres) {
    ink_world *world = make_world();
    assert_near(info_of(world, add_cube(world, NULL)).voxel_size, 1.0 / 64, 0);
    assert_near(info_of(world, add_crate(world, V(0, 9, 0), V(40, 10, 1), NULL)).voxel_size, 0.125,
                0);
    ink_surface_desc desc = movable_desc();
    desc.scale = 0.01;
    const ink_surface small = add_crate(world, V(300, 0, 0), V(500, 100, 100), &desc);
    assert_near(info_of(world, small).voxel_size, 1.0 / 32, 0);
    assert_near(info_of(world, small).area, 10, 1e-6);

    const ink_vec3 far = {1e6, 0, -1e6};
    desc = movable_desc();
    desc.flags = INK_SURFACE_OWN_CANVAS;
    desc.voxel_size = 0.002;
    const ink_surface plaque = add_crate(world, far, along(far, V(1, 1, 1), 0.5), &desc);
    assert_near(info_of(world, plaque).voxel_size, 0.125 / 64, 0);
    const ink_vec3 dot = along(far, V(0.2, 0.3, 0.5), 1);
    paint(world, RED, dot, FRONT, 0.006);
    assert_int_equal(owner_at(world, along(dot, UP, 0.005), FRONT), RED);
    assert_int_equal(owner_at(world, along(dot, UP, 0.007), FRONT), INK_NONE);
    ink_world_destroy(world);
}

TEST(copies_share_a_mesh_and_not_their_paint) {
    enum { COPIES = 500, TRIANGLES = 1200 };
    static ink_vec3 corners[3 * TRIANGLES];
    for (int box = 0; box < 3 * TRIANGLES / BOX_CORNERS; box++) {
        box_corners(V(0.01 * box, 0, 0), V(0.01 * box + 0.01, 1, 1),
                    corners + (size_t)box * BOX_CORNERS);
    }
    const ink_mesh mesh = mesh_of(corners, TRIANGLES);
    ink_surface_desc desc = movable_desc();
    desc.mesh = &mesh;
    ink_world *world = make_world();
    ink_surface copies[COPIES];
    assert_ok(ink_surface_add(world, &desc, copies, NULL));
    const uint64_t with_one = stats_of(world).bytes;
    for (int index = 1; index < COPIES; index++) {
        assert_ok(ink_surface_add(world, &desc, &copies[index], NULL));
        move_to(world, copies[index], shifted_by(V(3 * index, 0, 0)));
    }
    assert_in_range((stats_of(world).bytes - with_one) / COPIES, 1, 1600);
    assert_true(paint(world, RED, V(21.5, 0.5, 1), FRONT, 0.2).surface == copies[7]);
    assert_ok(ink_surface_remove(world, copies[0], NULL));
    assert_int_equal(owner_at(world, V(21.5, 0.5, 1), FRONT), RED);
    assert_int_equal(owner_at(world, V(24.5, 0.5, 1), FRONT), INK_NONE);
    ink_world_destroy(world);
}

TEST(rays_meet_the_nearest_of_many_that_come_go_and_move) {
    enum { CUBES = 60 };
    ink_world *world = make_world();
    ink_surface cubes[CUBES] = {0};
    ink_vec3 places[CUBES];
    dice random = {5};
    for (int step = 0; step < 3000; step++) {
        const int chosen = (int)roll(&random, 0, CUBES);
        if (cubes[chosen] && step % 7 == 0) {
            assert_ok(ink_surface_remove(world, cubes[chosen], NULL));
            cubes[chosen] = 0;
            continue;
        }
        cubes[chosen] = cubes[chosen] ? cubes[chosen] : add_cube(world, NULL);
        places[chosen] = roll_within(&random, V(-4, -20, -4), V(4, 20, 4));
        move_to(world, cubes[chosen], shifted_by(places[chosen]));
        const ink_ray ray = {
            sizeof ray, 0, roll_within(&random, V(-4, 30, -4), V(4, 30, 4)), {0, -1, 0}, INFINITY};
        int top = INK_NONE;
        for (int index = 0; index < CUBES; index++) {
            if (cubes[index] && fabs(places[index].x - ray.origin.x) < 0.5 &&
                fabs(places[index].z - ray.origin.z) < 0.5 &&
                (top == INK_NONE || places[index].y > places[top].y)) {
                top = index;
            }
        }
        ink_contact contact;
        assert_ok(ink_trace(world, &ray, 1, &contact, sizeof contact, NULL));
        assert_true(contact.surface == (top == INK_NONE ? 0 : cubes[top]));
    }
    ink_world_destroy(world);
}

TEST(the_hash_follows_the_paint_and_not_where_it_stands) {
    ink_world *worlds[2] = {make_world(), make_world()};
    ink_surface_desc desc = movable_desc();
    desc.key = 77;
    add_crate(worlds[1], V(9, 9, 9), V(10, 10, 10), NULL);
    const uint64_t bare = ink_world_hash(worlds[0]);
    ink_surface cubes[2];
    for (int index = 0; index < 2; index++) {
        cubes[index] = add_cube(worlds[index], &desc);
        move_to(worlds[index], cubes[index], shifted_by(V(32 * index, 0, 0)));
        paint(worlds[index], RED, V(32 * index + 0.25, 0, 0.5), FRONT, 0.4);
    }
    const uint64_t painted = ink_world_hash(worlds[0]);
    move_to(worlds[1], cubes[1], placement(V(2, 1, 1), UP, 30, V(1, 2, 3)));
    assert_true(painted != bare && ink_world_hash(worlds[1]) == painted);

    assert_ok(ink_surface_unload(worlds[1], cubes[1], NULL));
    assert_true(ink_world_hash(worlds[1]) == painted);
    cubes[1] = add_cube(worlds[1], &desc);
    assert_near(owned_on(worlds[1], cubes[1], RED), owned_on(worlds[0], cubes[0], RED), 0);
    assert_ok(ink_surface_remove(worlds[1], cubes[1], NULL));
    assert_ok(ink_surface_unload(worlds[0], cubes[0], NULL));
    assert_ok(ink_clear(worlds[0], NULL, NULL));
    for (int index = 0; index < 2; index++) {
        assert_true(ink_world_hash(worlds[index]) == bare);
        ink_world_destroy(worlds[index]);
    }
}

TEST(scopes_and_scores_meet_a_movable_where_it_is_and_at_its_size) {
    ink_world *world = make_world();
    add_floor(world, -2, -2, 2, 2, -5, NULL);
    const ink_surface cube = add_cube(world, NULL);
    move_to(world, cube, placement(V(2, 1, 3), UP, 90, V(10, 0, 0)));
    assert_near(coverage_of(world, NULL).area, 16 + 22, 1e-6);
    ink_scope scope = whole_scope();
    scope.box = &(ink_box){{10, -9, -9}, {99, 9, 9}};
    assert_ok(ink_fill(world, &scope, RED, INK_NONE, NULL));
    assert_near(coverage_of(world, &scope).area, 11, 0.01);
    assert_near(coverage_of(world, NULL).owned[RED], 11, 0.25);
    assert_int_equal(owner_at(world, V(10.3, 0.5, 0), UP), RED);
    assert_int_equal(owner_at(world, V(9.7, 0.5, 0), UP), INK_NONE);

    ink_patch patch;
    uint32_t count = 0;
    assert_ok(
        ink_patches_find(world, NULL, RED, &V(5, 0, 0), &patch, 1, sizeof patch, &count, NULL));
    assert_true(count == 1 && patch.surface == cube);
    assert_near(patch.distance, 3.5, 0.05);

    assert_ok(ink_fill(world, NULL, BLUE, INK_NONE, NULL));
    assert_near(coverage_of(world, NULL).owned[BLUE], 38, 0.01);
    scope = whole_scope();
    scope.max_slope = 10;
    assert_near(coverage_of(world, &scope).owned[BLUE], 16 + 6, 0.01);
    assert_ok(ink_convert(world, NULL, BLUE, GREEN, NULL));
    settle(world);
    move_to(world, cube, placement(V(2, 2, 2), FRONT, 20, ORIGIN));
    assert_near(owned_on(world, cube, GREEN), 24, 0.01);
    ink_world_destroy(world);
}

TEST(a_listener_hears_the_paint_that_a_lift_brings) {
    ink_world *world = make_world();
    const ink_surface lift = add_cube(world, NULL);
    paint(world, RED, V(0, 0.5, 0), UP, 0.3);
    ink_listener_desc desc;
    ink_listener_desc_init(&desc, sizeof desc);
    desc.position = V(5, 8.5, 0);
    ink_listener listener = 0;
    assert_ok(ink_listener_add(world, &desc, &listener, NULL));
    for (int arrived = 0; arrived < 2; arrived++) {
        move_to(world, lift, shifted_by(V(5, 8 * arrived, 0)));
        assert_ok(ink_zones_advance(world, 1, NULL));
        assert_int_equal(tally_events(world).counts[INK_EVENT_ZONE_ENTER], arrived);
    }
    ink_world_destroy(world);
}

static void assert_names(ink_status status, const ink_error *error, const char *cause) {
    if (status == INK_OK || !strstr(error->message, cause)) {
        fail_msg("expected \"%s\", but got \"%s\"", cause, status == INK_OK ? "" : error->message);
    }
}

TEST(bad_transforms_and_descriptions_are_refused_by_name_and_move_nothing) {
    ink_world *world = make_world();
    ink_error error;
    ink_surface surfaces[2] = {add_cube(world, NULL), add_cube(world, NULL)};
    const struct {
        ink_transform transform;
        const char *cause;
    } cases[] = {{placement(V(1, 0, 1), UP, 10, ORIGIN), "surface 1: the transform is singular"},
                 {placement(ORIGIN, UP, 0, ORIGIN), "singular"},
                 {{{{1, 2, 3, 0}, {2, 4, 6, 0}, {0, 0, 1, 0}}}, "singular"},
                 {shifted_by(V(0, NAN, 0)), "not finite"},
                 {placement(V(INFINITY, 1, 1), UP, 0, ORIGIN), "not finite"},
                 {placement(V(1e9, 1e9, 1e9), UP, 0, ORIGIN), "limit"},
                 {shifted_by(V(1e9, 0, 0)), "limit"}};
    ink_transform both[2] = {shifted_by(V(5, 0, 0))};
    for (size_t index = 0; index < COUNT(cases); index++) {
        both[1] = cases[index].transform;
        assert_names(ink_surfaces_move(world, surfaces, both, 2, &error), &error,
                     cases[index].cause);
    }
    both[1] = both[0];
    assert_ok(ink_surface_remove(world, surfaces[1], NULL));
    assert_names(ink_surfaces_move(world, surfaces, both, 2, &error), &error, "stale");
    surfaces[1] = add_floor(world, 0, 0, 1, 1, 0, NULL);
    assert_names(ink_surfaces_move(world, surfaces, both, 2, &error), &error, "movable");
    assert_names(ink_surface_pose(world, surfaces[0], both, 2, &error), &error, "no skin");
    assert_near(info_of(world, surfaces[0]).bounds.max.x, 0.5, 1e-9);

    ink_surface_desc desc = movable_desc();
    desc.voxel_size = 0.001;
    assert_names(try_crate(world, ORIGIN, V(1, 1, 1), &desc, NULL, &error), &error, "voxel_size");
    desc.voxel_size = 0.002;
    assert_names(try_crate(world, ORIGIN, V(20, 1, 1), &desc, NULL, &error), &error, "7000 voxels");
    assert_names(try_crate(world, ORIGIN, V(1, NAN, 1), &desc, NULL, &error), &error, "not finite");
    desc.key = info_of(world, surfaces[0]).key;
    assert_names(try_crate(world, ORIGIN, V(1, 1, 1), &desc, NULL, &error), &error,
                 "another surface");
    assert_int_equal(stats_of(world).surfaces, 2);
    ink_world_destroy(world);
}

TEST(loading_a_canvas_forgets_its_marks_and_no_others) {
    ink_world *world = make_world();
    const ink_surface cubes[] = {add_cube(world, NULL), add_cube(world, NULL)};
    assert_ok(ink_primitive_data_set(
        world, &(ink_primitive_data_desc){sizeof(ink_primitive_data_desc), 2, 0}, NULL));
    move_to(world, cubes[1], placement(V(1, 1, 1), UP, 0, V(10, 0, 0)));
    paint(world, GREEN, V(0.5, 0.25, 0), V(1, 0, 0), 0.1);
    ink_region_info regions[2];
    uint32_t count = 0;
    assert_ok(ink_regions_get(world, regions, COUNT(regions), sizeof *regions, &count, NULL));
    assert_int_equal(regions[count - 1].region.kind, INK_REGION_CANVAS);
    paint(world, RED, V(10.5, 0.25, 0), V(1, 0, 0), 0.1);
    ink_bytes bytes;
    assert_ok(ink_snapshot_write(world, &regions[count - 1].region, 1, &bytes, NULL));
    assert_ok(ink_snapshot_read(world, &bytes, 1, 0, NULL, 0, NULL));
    for (size_t cube = 0; cube < COUNT(cubes); cube++) {
        float floats[INK_PRIMITIVE_FLOATS];
        assert_ok(ink_primitive_data_get(world, cubes[cube], floats, NULL));
        assert_near(floats[3], cube == 0 ? 0 : 0.1, 0.01);
    }
    ink_world_destroy(world);
}

TEST(primitive_data_packs_the_marks_nearest_the_centre) {
    ink_world *world = make_world();
    const ink_surface cube = add_cube(world, NULL);
    ink_primitive_data_desc desc = {sizeof desc, INK_MAX_MARKS, 2};
    assert_int_not_equal(ink_primitive_data_set(world, &desc, NULL), INK_OK);
    desc.marks = 2;
    assert_ok(ink_primitive_data_set(world, &desc, NULL));
    move_to(world, cube, placement(V(2, 2, 2), UP, 90, V(10, 0, 0)));
    paint(world, GREEN, V(11, 0.25, 0), V(1, 0, 0), 0.25);
    paint(world, RED, V(11, 0.8, 0), V(1, 0, 0), 0.25);
    ink_hit faint = hit_at(STAIN, V(11, -0.5, 0), V(1, 0, 0), 0.5);
    faint.intensity = 0.4F;
    fire(world, faint);
    float floats[INK_PRIMITIVE_FLOATS] = {-1, -1, [12] = -1};
    const float expected[] = {-1, -1,     0,    0.125F, 0.5F, 0.125F, 2.9999F,
                              0,  -0.25F, 0.5F, 0.25F,  3.4F, -1};
    assert_ok(ink_primitive_data_get(world, cube, floats, NULL));
    for (size_t index = 0; index < COUNT(expected); index++) {
        assert_near(floats[index], expected[index], 1e-4);
    }
    assert_ok(ink_fade(world, NULL, GREEN, 1, NULL));
    assert_ok(ink_primitive_data_get(world, cube, floats, NULL));
    assert_near(floats[6], 3.4, 1e-4);
    assert_near(floats[10], 0, 0);
    assert_ok(ink_fill(world, NULL, BLUE, INK_NONE, NULL));
    assert_ok(ink_primitive_data_get(world, cube, floats, NULL));
    assert_true(floats[5] > sqrt(0.75) && (int)floats[6] == BLUE && floats[10] == 0);
    ink_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mark_is_round_in_the_world_when_it_lands_and_then_stays_put),
        cmocka_unit_test(a_stamp_lands_upright_and_unmirrored_on_a_tumbled_mirror_image),
        cmocka_unit_test(a_crate_keeps_every_one_of_many_marks),
        cmocka_unit_test(voxels_suit_the_size_and_can_be_as_fine_as_two_millimetres),
        cmocka_unit_test(copies_share_a_mesh_and_not_their_paint),
        cmocka_unit_test(rays_meet_the_nearest_of_many_that_come_go_and_move),
        cmocka_unit_test(the_hash_follows_the_paint_and_not_where_it_stands),
        cmocka_unit_test(scopes_and_scores_meet_a_movable_where_it_is_and_at_its_size),
        cmocka_unit_test(a_listener_hears_the_paint_that_a_lift_brings),
        cmocka_unit_test(bad_transforms_and_descriptions_are_refused_by_name_and_move_nothing),
        cmocka_unit_test(primitive_data_packs_the_marks_nearest_the_centre),
        cmocka_unit_test(loading_a_canvas_forgets_its_marks_and_no_others)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
