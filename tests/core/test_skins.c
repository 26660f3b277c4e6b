/* Skinned meshes, beside a plain skinning of every vertex. */
#include "lobby.h"
#include "props.h"

enum {
    RINGS = 21,
    SIDES = 16,
    TUBE_VERTICES = RINGS * SIDES,
    TUBE_TRIANGLES = 2 * (RINGS - 1) * SIDES
};
enum { MOST_TUBES = 2, MOST_JOINTS = 100 };

/* Tubes of 1 m along X, round the origin, with two joints to a vertex. */
typedef struct figure {
    ink_vec3 positions[MOST_TUBES * TUBE_VERTICES];
    uint16_t joints[MOST_TUBES * TUBE_VERTICES][2];
    float weights[MOST_TUBES * TUBE_VERTICES][2];
    uint32_t indices[MOST_TUBES * TUBE_TRIANGLES][3];
    uint32_t vertex_count, triangle_count, joint_count;
    ink_transform pose[MOST_JOINTS];
    ink_surface surface;
} figure;

/* The second joint takes over across the middle. The weights sum to 3. */
static void add_tube(figure *body, ink_vec3 center, double radius, int first_joint,
                     int second_joint) {
    const uint32_t first = body->vertex_count;
    for (uint32_t index = 0; index < TUBE_VERTICES; index++) {
        const uint32_t ring = index / SIDES;
        const double x = (double)ring / (RINGS - 1) - 0.5;
        const double angle = 2 * PI * (index % SIDES) / SIDES;
        const float share = (float)fmin(fmax(0.5 + x / 0.3, 0), 1);
        const uint32_t vertex = body->vertex_count++;
        body->positions[vertex] = along(center, V(x, radius * cos(angle), radius * sin(angle)), 1);
        body->joints[vertex][0] = (uint16_t)first_joint;
        body->joints[vertex][1] = (uint16_t)second_joint;
        body->weights[vertex][0] = 3 * (1 - share);
        body->weights[vertex][1] = 3 * share;
        const uint32_t next = first + ring * SIDES + (index + 1) % SIDES;
        if (ring + 1 < RINGS) {
            const uint32_t quad[2][3] = {{vertex, next, next + SIDES},
                                         {vertex, next + SIDES, vertex + SIDES}};
            memcpy(body->indices[body->triangle_count], quad, sizeof quad);
            body->triangle_count += 2;
        }
    }
}

static ink_status try_figure(ink_world *world, figure *body, uint32_t flags, ink_error *error) {
    const ink_mesh mesh = {sizeof mesh,   INK_FLOAT64, body->positions,     0, body->vertex_count,
                           body->indices, INK_UINT32,  body->triangle_count};
    const ink_skin skin = {sizeof skin, body->joint_count, 2, body->joints[0], body->weights[0]};
    ink_surface_desc desc = movable_desc();
    desc.mesh = &mesh;
    desc.skin = &skin;
    desc.flags |= flags;
    for (int joint = 0; joint < MOST_JOINTS; joint++) {
        body->pose[joint] = shifted_by(ORIGIN);
    }
    return ink_surface_add(world, &desc, &body->surface, error);
}

static void add_arm(ink_world *world, figure *body, uint32_t flags) {
    *body = (figure){.joint_count = 2};
    add_tube(body, ORIGIN, 0.1, 0, 1);
    assert_ok(try_figure(world, body, flags, NULL));
}

static void pose(ink_world *world, figure *body, int joint, ink_transform transform) {
    body->pose[joint] = transform;
    assert_ok(ink_surface_pose(world, body->surface, body->pose, body->joint_count, NULL));
}

static void bend(ink_world *world, figure *body, double degrees) {
    pose(world, body, 1, placement(V(1, 1, 1), V(0, 0, 1), degrees, ORIGIN));
}

static ink_vec3 skinned(const figure *body, uint32_t vertex) {
    ink_vec3 sum = ORIGIN;
    for (int index = 0; index < 2; index++) {
        sum = along(sum, carried(&body->pose[body->joints[vertex][index]], body->positions[vertex]),
                    body->weights[vertex][index] / 3.0);
    }
    return sum;
}

/* The middle of a triangle as it is posed. */
static ink_point middle_of(const figure *body, uint32_t triangle) {
    const ink_vec3 first = skinned(body, body->indices[triangle][0]);
    const ink_vec3 one = along(skinned(body, body->indices[triangle][1]), first, -1);
    const ink_vec3 other = along(skinned(body, body->indices[triangle][2]), first, -1);
    return (ink_point){along(along(first, one, 1.0 / 3), other, 1.0 / 3), unit(cross(one, other)),
                       body->surface};
}

static double paint_on(const ink_world *world, ink_point point, int32_t layer) {
    float value = 0;
    assert_ok(ink_sample_batch(world, &point, 1, 0, layer, &value, NULL, NULL));
    return value;
}

TEST(a_vertex_painted_while_its_joint_is_bent_is_still_painted_when_it_is_straight) {
    const uint32_t elbow = RINGS / 2 * SIDES + SIDES / 2; /* half and half, on the outside */
    static figure body;
    ink_world *world = make_world();
    add_arm(world, &body, 0);
    bend(world, &body, 90);
    assert_true(paint(world, RED, skinned(&body, elbow), V(1, -1, 0), 0.04).surface ==
                body.surface);
    bend(world, &body, 0);
    dice random = {1};
    for (int hit = 0; hit < 100; hit++) {
        const ink_point point = middle_of(&body, (uint32_t)roll(&random, 0, 12 * SIDES));
        paint(world, BLUE, point.position, point.normal, 0.08);
    }
    assert_paint(world, RED, body.positions[elbow], V(0, -1, 0), 1);
    assert_paint(world, RED, along(body.positions[elbow], V(1, 0, 0), 0.08), V(0, -1, 0), 0);
    ink_world_destroy(world);
}

TEST(rays_meet_the_posed_triangles_and_paint_stays_on_them_in_every_pose) {
    static figure body = {.joint_count = MOST_JOINTS};
    add_tube(&body, V(0, 2, 0), 0.1, 3, 67);
    add_tube(&body, V(0, -2, 0), 0.1, 99, 35);
    ink_world *world = make_world();
    assert_ok(try_figure(world, &body, 0, NULL));
    dice random = {2};
    for (int round = 0; round < 150; round++) {
        const uint32_t triangle = (uint32_t)roll(&random, 0, body.triangle_count);
        double landed = 0;
        for (int turn = 0; turn < 2; turn++) {
            for (int tube = 0; tube < 2; tube++) {
                const ink_vec3 axis = roll_within(&random, V(-1, -1, -1), V(1, 1, 1));
                ink_transform swing = placement(V(1, 1, 1), axis, roll(&random, 0, 45), ORIGIN);
                const ink_vec3 pivot = {0, tube ? -2 : 2, 0};
                const ink_vec3 shift = along(pivot, carried(&swing, pivot), -1);
                swing.rows[0][3] = shift.x;
                swing.rows[1][3] = shift.y;
                swing.rows[2][3] = shift.z;
                pose(world, &body, tube ? 35 : 67, swing);
            }
            const ink_point point = middle_of(&body, triangle);
            ink_hit shot = hit_at(round % 3, along(point.position, point.normal, 0.004), UP, 0.05);
            shot.kind = INK_HIT_RAY;
            shot.direction = along(ORIGIN, point.normal, -1);
            if (turn == 0) {
                assert_near(distance_between(fire(world, shot).position, point.position), 0, 1e-5);
            }
            const double value = paint_on(world, point, round % 3);
            landed = turn == 0 ? value : landed;
            assert_true(value > 0.5);
            assert_near(value, landed, 0.005);
        }
    }
    ink_world_destroy(world);
}

/* A hand hangs beside a thigh at rest, and has been lifted away or not. */
static double paint_on_thigh(double gap, double radius, bool lifted, int side) {
    static figure body;
    body = (figure){.joint_count = 2};
    add_tube(&body, ORIGIN, 0.1, 0, 0);
    add_tube(&body, V(0, 0.14 + gap, 0), 0.04, 1, 1);
    ink_world *world = make_world();
    assert_ok(try_figure(world, &body, 0, NULL));
    pose(world, &body, 1, lifted ? placement(V(1, 1, 1), UP, 70, V(0, 1, 0)) : shifted_by(ORIGIN));
    const ink_point hit = middle_of(&body, TUBE_TRIANGLES + TUBE_TRIANGLES / 2 + 2 * side);
    paint(world, RED, hit.position, hit.normal, radius);
    assert_true(paint_on(world, hit, RED) > 0.5);
    double most = 0;
    for (uint32_t triangle = 0; triangle < TUBE_TRIANGLES; triangle++) {
        most = fmax(most, paint_on(world, middle_of(&body, triangle), RED));
    }
    ink_world_destroy(world);
    return most;
}

TEST(a_hit_on_a_hand_does_not_mark_the_thigh_that_it_hangs_beside_at_rest) {
    assert_true(paint_on_thigh(0.05, 0.25, false, SIDES / 4) > 0.9);
    for (int round = 0; round < 36; round++) {
        const double gap = 0.05 + 0.03 * (round % 3);
        const double radius = 0.15 + 0.1 * (round / 3 % 3);
        const int side = round / 9 * SIDES / 4;
        const double most = paint_on_thigh(gap, radius, true, side);
        if (most > 0.1) {
            fail_msg("gap %g, radius %g, side %d: the thigh reads %g", gap, radius, side, most);
        }
    }
}

/* Two tubes, each with a joint of its own, under a root that moves no vertex. */
TEST(fronts_stay_fronts_whichever_joints_mirror) {
    static figure body;
    for (int mirrors = 0; mirrors < 8; mirrors++) {
        body = (figure){.joint_count = 3};
        add_tube(&body, V(0, 0, 1), 0.1, 1, 1);
        add_tube(&body, V(0, 0, 2), 0.1, 2, 2);
        ink_world *world = make_world();
        assert_ok(try_figure(world, &body, 0, NULL));
        for (int joint = 0; joint < 3; joint++) {
            pose(world, &body, joint,
                 placement(V(mirrors >> joint & 1 ? -1 : 1, 1, 1), UP, 0, ORIGIN));
        }
        ink_canvas_uniforms canvas;
        assert_ok(ink_canvas_uniforms_get(world, body.surface, NULL, &canvas, sizeof canvas, NULL));
        assert_int_equal(canvas.cell[3] < 0, mirrors >> 1 & 1);
        for (int joint = 1; joint < 3; joint++) {
            ink_hit shot = hit_at(RED, V(0.3, 1, joint + 0.01), UP, joint == 1 ? 0.04 : 0.15);
            shot.kind = INK_HIT_RAY;
            shot.direction = V(0, -1, 0);
            assert_near(fire(world, shot).position.y, 0.1, 0.005);
        }
        for (int joint = 1; joint < 3; joint++) {
            pose(world, &body, joint, shifted_by(ORIGIN));
            const double x = mirrors >> joint & 1 ? -0.3 : 0.3;
            assert_int_equal(owner_at(world, V(x, 0.1, joint + 0.01), UP), RED);
            assert_int_equal(owner_at(world, V(-x, 0.1, joint + 0.01), UP), INK_NONE);
        }
        ink_world_destroy(world);
    }
}

TEST(a_skin_is_never_underfoot) {
    static figure body;
    ink_world *world = make_world();
    const ink_surface floor = add_floor(world, -1, -1, 1, 1, -0.1, NULL);
    add_arm(world, &body, 0);
    ink_sample ground;
    assert_ok(ink_sample_underfoot(world, &V(0, -0.1, 0), 1, 0.5, &ground, sizeof ground, NULL));
    assert_int_equal(ground.point.surface, floor);
    assert_true(info_of(world, body.surface).flags & INK_SURFACE_NOT_UNDERFOOT);
    ink_world_destroy(world);
}

TEST(instances_ride_on_skin) {
    static figure body;
    const ink_tier_mesh mesh = plain_mesh("hair", 1);
    const ink_tier_desc tier = plain_tier(0.2F, 300, &mesh, 1);
    ink_world *world = make_nursery(&tier, 1);
    add_arm(world, &body, INK_SURFACE_SCATTER);
    soak(world, 1);
    const instance_list before = instances_of(world);
    assert_near((double)before.count, 300 * 2 * PI * 0.1, 30);
    bend(world, &body, 70);
    const instance_list after = instances_of(world);
    assert_all_kept(before, after);
    assert_ok(ink_instances_place(world, after.items, after.count, sizeof *after.items, NULL));
    for (size_t index = 0; index < after.count; index++) {
        const ink_instance *now = &after.items[index];
        const ink_vec3 rest = before.items[index].position;
        ink_contact contact;
        assert_ok(ink_nearest(world, &now->position,
                              &V(now->normal[0], now->normal[1], now->normal[2]), 1, &contact,
                              sizeof contact, NULL));
        assert_near(contact.distance, 0, 1e-5);
        if (rest.x > 0.15) {
            assert_near(distance_between(now->position, carried(&body.pose[1], rest)), 0, 1e-5);
        }
    }
    free(before.items);
    free(after.items);
    ink_world_destroy(world);
}

TEST(bad_skins_and_poses_are_refused_by_name) {
    static figure body;
    ink_error error;
    ink_world *world = make_world();
    add_arm(world, &body, 0);
    const ink_box before = info_of(world, body.surface).bounds;
    assert_int_not_equal(ink_surface_pose(world, body.surface, body.pose, 3, &error), INK_OK);
    assert_non_null(strstr(error.message, "has 2 joints"));
    body.pose[0] = shifted_by(V(5, 0, 0));
    body.pose[1] = placement(V(1, 1, 0), UP, 0, ORIGIN);
    assert_int_not_equal(ink_surface_pose(world, body.surface, body.pose, 2, &error), INK_OK);
    assert_non_null(strstr(error.message, "joint 1: the transform is singular"));
    assert_near(distance_between(info_of(world, body.surface).bounds.max, before.max), 0, 0);
    body.weights[5][0] = NAN;
    assert_int_not_equal(try_figure(world, &body, 0, &error), INK_OK);
    assert_non_null(strstr(error.message, "vertex 5 has a weight"));
    body.joints[4][1] = 2;
    assert_int_not_equal(try_figure(world, &body, 0, &error), INK_OK);
    assert_non_null(strstr(error.message, "vertex 4 has joint index 2, out of range"));
    assert_int_equal(stats_of(world).surfaces, 1);
    ink_world_destroy(world);
}

TEST(a_mark_on_a_bent_limb_is_packed_in_the_bind_pose) {
    const uint32_t wrist = (RINGS - 3) * SIDES + SIDES / 2;
    static figure body;
    ink_world *world = make_world();
    add_arm(world, &body, 0);
    ink_primitive_data_desc desc;
    ink_primitive_data_desc_init(&desc, sizeof desc);
    assert_ok(ink_primitive_data_set(world, &desc, NULL));
    bend(world, &body, 90);
    paint(world, BLUE, skinned(&body, wrist), V(1, 0, 0), 0.05);
    float floats[INK_PRIMITIVE_FLOATS] = {0};
    assert_ok(ink_primitive_data_get(world, body.surface, floats, NULL));
    assert_near(distance_between(V(floats[0], floats[1], floats[2]), body.positions[wrist]), 0,
                0.005);
    assert_near(floats[3], 0.05, 0.002);
    assert_int_equal((int)floats[4], BLUE);
    ink_world_destroy(world);
}

TEST(a_clients_hit_lands_on_the_same_spot_of_a_skin_in_another_pose) {
    static figure served;
    static figure seen;
    lobby *match = open_lobby(make_world(), NULL);
    const player *who = join(match, make_world(), NULL, NULL);
    add_arm(match->world, &served, 0);
    add_arm(who->world, &seen, 0);
    bend(match->world, &served, 70);
    bend(who->world, &seen, -50);
    run_until_synced(match);
    const uint32_t forearm = TUBE_TRIANGLES - 6 * SIDES;
    const ink_point aim = middle_of(&seen, forearm);
    const ink_point expected = middle_of(&served, forearm);
    paint(who->world, RED, aim.position, aim.normal, 0.08);
    run(match, 3);
    const ink_event splat = tally_events(match->world).last[INK_EVENT_SPLAT];
    assert_near(distance_between(splat.position, expected.position), 0, 1e-3);
    assert_int_equal(owner_at(who->world, aim.position, aim.normal), RED);
    close_lobby(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_vertex_painted_while_its_joint_is_bent_is_still_painted_when_it_is_straight),
        cmocka_unit_test(rays_meet_the_posed_triangles_and_paint_stays_on_them_in_every_pose),
        cmocka_unit_test(a_hit_on_a_hand_does_not_mark_the_thigh_that_it_hangs_beside_at_rest),
        cmocka_unit_test(fronts_stay_fronts_whichever_joints_mirror),
        cmocka_unit_test(a_skin_is_never_underfoot),
        cmocka_unit_test(instances_ride_on_skin),
        cmocka_unit_test(bad_skins_and_poses_are_refused_by_name),
        cmocka_unit_test(a_mark_on_a_bent_limb_is_packed_in_the_bind_pose),
        cmocka_unit_test(a_clients_hit_lands_on_the_same_spot_of_a_skin_in_another_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
