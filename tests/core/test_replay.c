/* Compares the canvas with an exact replay of the hits, at points that know nothing of voxels. */
#include "nursery.h"

enum { POINTS = 4000, HITS = 150, LAYERS = STAIN + 1 };
static const double RAMP = 3 * 0.125;

typedef struct plane {
    ink_vec3 origin, right, up, normal;
} plane;

static ink_vec3 on_plane(const plane *sheet, double u, double v) {
    return V(sheet->origin.x + u * sheet->right.x + v * sheet->up.x,
             sheet->origin.y + u * sheet->right.y + v * sheet->up.y,
             sheet->origin.z + u * sheet->right.z + v * sheet->up.z);
}

static plane add_random_plane(ink_world *world, dice *random) {
    const double tilt = roll(random, 0, PI);
    const double yaw = roll(random, 0, 360);
    const plane sheet = {V(roll(random, -99, 99), roll(random, -99, 99), roll(random, -99, 99)),
                         turned(V(1, 0, 0), yaw), turned(V(0, sin(tilt), -cos(tilt)), yaw),
                         turned(V(0, cos(tilt), sin(tilt)), yaw)};
    add_quad(world, on_plane(&sheet, -5, -5), on_plane(&sheet, 5, -5), on_plane(&sheet, 5, 5),
             on_plane(&sheet, -5, 5), NULL, 0);
    return sheet;
}

static double saturate(double value) {
    return fmin(fmax(value, 0), 1);
}

static void replay(const ink_hit *hit, ink_vec3 point, double values[LAYERS]) {
    const double inside = hit->radius - distance_between(point, hit->position);
    const double hard = saturate(0.5 + inside / RAMP);
    const double linear = saturate(2 * inside / hit->radius);
    const double soft = linear * linear * (3 - 2 * linear) * hit->intensity;
    for (int layer = 0; layer < LAYERS; layer++) {
        const bool own = layer == hit->layer;
        if (hit->blend == INK_BLEND_ERASE) {
            values[layer] = saturate(values[layer] - (own ? soft : 0));
        } else if (hit->layer == STAIN) {
            values[layer] = saturate(values[layer] + (own ? soft : -soft / 2));
        } else {
            values[layer] = own ? fmax(values[layer], hard) : fmin(values[layer], 1 - hard);
        }
    }
}

typedef struct trial {
    ink_hit hits[HITS];
    ink_point points[POINTS];
    float values[POINTS][LAYERS];
    int32_t owners[POINTS];
} trial;

static void run_trial(trial *run, uint64_t seed, bool cover_only) {
    dice random = {seed};
    ink_world *world = make_world();
    const plane sheet = add_random_plane(world, &random);
    for (int index = 0; index < HITS; index++) {
        ink_hit *hit = &run->hits[index];
        *hit = hit_at((int32_t)roll(&random, 0, cover_only ? STAIN : LAYERS),
                      on_plane(&sheet, roll(&random, -5, 5), roll(&random, -5, 5)), sheet.normal,
                      roll(&random, 0.5, 1.5));
        hit->blend = !cover_only && index % 9 == 0 ? INK_BLEND_ERASE : INK_NONE;
        hit->intensity =
            hit->layer == STAIN || hit->blend == INK_BLEND_ERASE ? (float)roll(&random, 0.1, 1) : 1;
    }
    for (int index = 0; index < POINTS; index++) {
        run->points[index] = (ink_point){
            on_plane(&sheet, roll(&random, -5, 5), roll(&random, -5, 5)), sheet.normal, 0};
    }
    assert_ok(ink_paint_batch(world, run->hits, HITS, NULL, 0, NULL, NULL));
    assert_ok(ink_sample_batch(world, run->points, POINTS, 0, INK_ALL_LAYERS, run->values[0],
                               run->owners, NULL));
    ink_world_destroy(world);
}

TEST(the_last_disc_over_a_point_owns_it_except_at_its_very_edge) {
    static trial run;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        run_trial(&run, seed, true);
        int wrong = 0;
        for (int index = 0; index < POINTS; index++) {
            int32_t owner = INK_NONE;
            double nearest_edge = INFINITY;
            for (const ink_hit *hit = run.hits; hit < run.hits + HITS; hit++) {
                const double inside =
                    hit->radius - distance_between(run.points[index].position, hit->position);
                owner = inside > 0 ? hit->layer : owner;
                nearest_edge = inside > RAMP ? INFINITY : fmin(nearest_edge, fabs(inside));
            }
            assert_true(run.owners[index] == owner || nearest_edge < 0.08);
            wrong += run.owners[index] != owner;
        }
        assert_in_range(wrong, 0, POINTS * 2 / 100);
    }
}

TEST(values_follow_the_blend_rules_through_any_mix_of_hits) {
    static trial run;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        run_trial(&run, seed, false);
        double total_error = 0;
        for (int index = 0; index < POINTS; index++) {
            double exact[LAYERS] = {0};
            for (const ink_hit *hit = run.hits; hit < run.hits + HITS; hit++) {
                replay(hit, run.points[index].position, exact);
            }
            for (int layer = 0; layer < LAYERS; layer++) {
                /* Interpolation rounds off a crease in the field by up to a voxel's slope. */
                assert_near(run.values[index][layer], exact[layer], 1.0 / 3);
                total_error += fabs(run.values[index][layer] - exact[layer]);
            }
        }
        assert_near(total_error / (POINTS * LAYERS), 0, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_disc_over_a_point_owns_it_except_at_its_very_edge),
        cmocka_unit_test(values_follow_the_blend_rules_through_any_mix_of_hits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
