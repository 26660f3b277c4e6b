// The example's match in Unreal's and Unity's units and axes, against the same match in glTF's.
#include "host/match.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

extern "C" {
#include <cmocka.h>
}

static void play_out(Match &match) {
    for (int frame = 0; frame < 200; frame++) {
        match.play();
    }
    match.present(0);
}

static ink_vec3 minus(ink_vec3 first, ink_vec3 second) {
    return {first.x - second.x, first.y - second.y, first.z - second.z};
}

// Points on all six sides of a box, about 6 cm apart and off the voxels' grid, in glTF's axes.
static void add_points(const Box &box, std::vector<ink_point> &points) {
    const double spacing = 0.0611;
    const double halves[3] = {box.half.x, box.half.y, box.half.z};
    for (int side = 0; side < 6; side++) {
        const int axis = side / 2;
        const int columns = 1 + static_cast<int>(2 * halves[(axis + 1) % 3] / spacing);
        const int rows = 1 + static_cast<int>(2 * halves[(axis + 2) % 3] / spacing);
        double at[3] = {0, 0, 0};
        at[axis] = side % 2 ? -1 : 1;
        const ink_vec3 normal = minus(box.point(at[0], at[1], at[2]), box.center);
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                at[(axis + 1) % 3] = (2 * column + 0.93) / columns - 1;
                at[(axis + 2) % 3] = (2 * row + 1.09) / rows - 1;
                points.push_back({box.point(at[0], at[1], at[2]), normal, 0});
            }
        }
    }
}

struct Paint {
    std::vector<float> values;
    std::vector<int32_t> owners;
    ink_coverage score;
};

static Paint paint_of(Match &match) {
    const ink_transform at_rest = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    checked(ink_surfaces_move, match.world(), &match.crate, &at_rest, 1);
    std::vector<ink_point> points;
    add_points(CRATE, points);
    for (ink_point &point : points) {
        point.surface = match.crate;
    }
    for (const Box &box : YARD) {
        add_points(box, points);
    }
    for (ink_point &point : points) {
        point.position = match.engine.position(point.position);
        point.normal = match.engine.direction(point.normal);
    }
    Paint paint = {
        std::vector<float>(points.size() * Match::TEAMS), std::vector<int32_t>(points.size()), {}};
    checked(ink_sample_batch, match.world(), points.data(), points.size(), 0, INK_ALL_LAYERS,
            paint.values.data(), paint.owners.data());
    checked(ink_coverage_get, match.world(), nullptr, &paint.score, sizeof paint.score);
    return paint;
}

static void expect_same_paint(Match &match, const Paint &expected) {
    const Paint paint = paint_of(match);
    assert_memory_equal(paint.values.data(), expected.values.data(),
                        expected.values.size() * sizeof(float));
    assert_memory_equal(paint.owners.data(), expected.owners.data(),
                        expected.owners.size() * sizeof(int32_t));
    assert_float_equal(paint.score.area, expected.score.area, 0.01);
    for (int team = 0; team < Match::TEAMS; team++) {
        // A cell is scored from its own voxels, and a mirror moves the borders between cells.
        assert_true(expected.score.owned[team] > 50);
        assert_float_equal(paint.score.owned[team] / expected.score.owned[team], 1, 0.005);
    }
}

static void expect_same_paint_in_each_engine(void (*play)(Match &)) {
    Match reference(GLTF);
    play(reference);
    const Paint expected = paint_of(reference);
    for (const Engine &engine : {UNREAL, UNITY}) {
        Match match(engine);
        play(match);
        expect_same_paint(match, expected);
    }
}

static void the_match_leaves_the_same_paint_in_each_engine(void **) {
    expect_same_paint_in_each_engine(play_out);
}

// The stamp is an F, which shows any turn or mirroring.
static void play_every_kind_of_hit(Match &match) {
    const uint8_t letter[] = {255, 255, 255, 255, 0, 0, 255, 255, 0, 255, 0, 0};
    int32_t stamp = INK_NONE;
    checked(ink_stamp_add, match.world(), letter, 3, 4, &stamp);
    for (int shot = 0; shot < 240; shot++) {
        ink_brush brush;
        ink_brush_init(&brush, sizeof brush);
        brush.shape = shot % 3;
        brush.stamp = shot % 7 == 0 ? stamp : INK_NONE;
        brush.rotation = static_cast<float>(17 * shot);
        ink_hit hit = match.aim(shot % Match::TEAMS);
        hit.brush = &brush;
        hit.blend = shot % 11 == 0 ? INK_BLEND_ERASE : shot % 11 == 1 ? INK_BLEND_ADD : INK_NONE;
        hit.kind = shot % 5 == 0 ? INK_HIT_BURST : INK_HIT_RAY;
        ink_hit_result landed;
        checked(ink_paint, match.world(), &hit, &landed, sizeof landed);
        if (landed.accepted && shot % 5 == 1) {
            hit.kind = INK_HIT_STROKE;
            hit.position = landed.position;
            hit.normal = landed.normal;
            hit.end = minus(landed.position, match.engine.position({1.3, 0, -0.7}));
            checked(ink_paint, match.world(), &hit, nullptr, 0);
        }
    }
}

static void so_do_bursts_strokes_erasing_and_every_brush(void **) {
    expect_same_paint_in_each_engine(play_every_kind_of_hit);
}

static std::vector<ink_instance> instances_of(const Match &match) {
    std::vector<ink_instance> instances(ink_instances_get(match.world(), nullptr, 0, 0));
    ink_instances_get(match.world(), instances.data(), instances.size(), sizeof(ink_instance));
    return instances;
}

static void expect_near(ink_vec3 found, ink_vec3 expected, double tolerance) {
    const ink_vec3 gap = minus(found, expected);
    assert_true(hypot(hypot(gap.x, gap.y), gap.z) <= tolerance);
}

static void units_alone_change_neither_the_hash_nor_any_instance(void **) {
    Engine in_centimetres = GLTF;
    in_centimetres.units_per_meter = 100;
    Match reference(GLTF);
    Match match(in_centimetres);
    play_out(reference);
    play_out(match);
    assert_int_equal(ink_world_hash(match.world()), ink_world_hash(reference.world()));
    const std::vector<ink_instance> expected = instances_of(reference);
    assert_int_equal(instances_of(match).size(), expected.size());
    for (const ink_instance &plant : expected) {
        ink_instance twin;
        checked(ink_instance_get, match.world(), &plant.id, &twin, sizeof twin);
        expect_near(twin.position, match.engine.position(plant.position), 0.01);
        assert_true(twin.mesh == plant.mesh && twin.scale == plant.scale && twin.yaw == plant.yaw);
    }
    expect_same_paint(match, paint_of(reference));
}

static ink_vec3 in_gltf(const Engine &engine, ink_vec3 value, double units) {
    const ink_vec3 *axes = engine.axes;
    return {(axes[0].x * value.x + axes[1].x * value.y + axes[2].x * value.z) / units,
            (axes[0].y * value.x + axes[1].y * value.y + axes[2].y * value.z) / units,
            (axes[0].z * value.x + axes[1].z * value.y + axes[2].z * value.z) / units};
}

// Its model's up runs along the surface's normal, and it is sunk by a share of half a metre.
static void expect_standing(const Match &match, const ink_instance &plant, const Match &reference) {
    const Engine &engine = match.engine;
    const ink_vec3 root = in_gltf(engine, plant.position, engine.units_per_meter);
    const ink_vec3 normal = in_gltf(engine, {plant.normal[0], plant.normal[1], plant.normal[2]}, 1);
    ink_sample ground;
    checked(ink_sample_near, reference.world(), &root, &normal, &ground, sizeof ground);
    expect_near(ground.point.position, root, 0.001);
    assert_true(ground.paint[plant.layer] > 0.4 && normal.y > cos(0.8));

    ink_instance_transform transform;
    checked(ink_instance_transforms, match.world(), &plant, 1, sizeof plant, nullptr, &transform);
    const auto column = [&](int index, double units) {
        const auto &rows = transform.rows;
        return in_gltf(engine, {rows[0][index], rows[1][index], rows[2][index]}, units);
    };
    expect_near(column(engine.up_axis, plant.scale), normal, 1e-5);
    const double depth = 0.5 * plant.sink * plant.scale;
    expect_near(minus(root, column(3, engine.units_per_meter)),
                {normal.x * depth, normal.y * depth, normal.z * depth}, 1e-5);
}

// Candidates are drawn cell by cell along the host's axes, so the plants are not the same ones.
static void in_other_axes_as_many_plants_stand_on_the_same_paint(void **) {
    Match reference(GLTF);
    play_out(reference);
    const double expected = static_cast<double>(instances_of(reference).size());
    assert_true(expected > 5000);
    for (const Engine &engine : {UNREAL, UNITY}) {
        Match match(engine);
        play_out(match);
        const std::vector<ink_instance> plants = instances_of(match);
        assert_float_equal(static_cast<double>(plants.size()) / expected, 1, 0.01);
        for (const ink_instance &plant : plants) {
            expect_standing(match, plant, reference);
        }
    }
}

static void expect_mirrored(const Match &match) {
    const std::vector<ink_instance> plants = instances_of(match);
    size_t held = 0;
    for (const Planting &planting : match.foliage.plantings) {
        held += planting.ids.size();
        assert_int_equal(planting.component.transforms.size(), planting.ids.size());
        assert_int_equal(planting.indices.size(), planting.ids.size());
    }
    assert_int_equal(held, plants.size());
    for (const ink_instance &plant : plants) {
        const Planting &planting = match.foliage.plantings.at(plant.variety);
        const size_t index = planting.indices.at(plant.id);
        ink_instance_transform expected;
        checked(ink_instance_transforms, match.world(), &plant, 1, sizeof plant, nullptr,
                &expected);
        assert_true(planting.ids.at(index) == plant.id);
        assert_memory_equal(&planting.component.transforms.at(index), &expected, sizeof expected);
    }
}

static void play_and_mirror(Match &match, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        match.play();
        match.present(25);
        if (frame % 20 == 19) {
            expect_mirrored(match);
        }
    }
    match.present(0);
    expect_mirrored(match);
}

static void harvest_first_middle_and_last(Match &match) {
    const std::vector<ink_instance_id> &ids = match.foliage.plantings.at(0).ids;
    const size_t count = ids.size();
    const ink_instance_id picked[] = {ids.at(0), ids.at(count / 2), ids.at(count - 1)};
    checked(ink_harvest, match.world(), picked, 3, 0);
    match.present(0);
    assert_int_equal(ids.size(), count - 3);
    expect_mirrored(match);
    checked(ink_restore, match.world(), picked, 1);
    match.present(0);
    assert_true(ids.back() == picked[0]);
    expect_mirrored(match);
}

static void components_follow_growth_rival_paint_harvests_and_an_overflow(void **) {
    for (const Engine &engine : {UNREAL, UNITY}) {
        Match match(engine);
        play_and_mirror(match, 80);
        assert_true(match.foliage.removals > 500);
        harvest_first_middle_and_last(match);
        assert_int_equal(match.foliage.overflows, 0);

        // A fill's events go unpolled, and more follow the overflow.
        checked(ink_fill, match.world(), nullptr, 1, INK_NONE);
        checked(ink_world_update, match.world(), 0, nullptr);
        play_and_mirror(match, 10);
        assert_int_equal(match.foliage.overflows, 1);
    }
}

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(the_match_leaves_the_same_paint_in_each_engine),
        cmocka_unit_test(so_do_bursts_strokes_erasing_and_every_brush),
        cmocka_unit_test(units_alone_change_neither_the_hash_nor_any_instance),
        cmocka_unit_test(in_other_axes_as_many_plants_stand_on_the_same_paint),
        cmocka_unit_test(components_follow_growth_rival_paint_harvests_and_an_overflow)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
