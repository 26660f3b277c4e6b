/* The same edits give the same bits, however they are computed. */
#include "fixture.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct way {
    int32_t simd;
    int load_order;
    uint32_t budget; /* of an update after each edit, or 0 for no updates */
    bool threaded;
} way;

typedef struct shared_loop {
    ink_job_function job;
    void *context;
    atomic_int left;
} shared_loop;

static void *work(void *argument) {
    shared_loop *loop = argument;
    for (int index; (index = atomic_fetch_sub(&loop->left, 1) - 1) >= 0;) {
        loop->job(loop->context, (uint32_t)index);
    }
    return NULL;
}

static void run_on_two_threads(void *user, ink_job_function job, void *context, uint32_t count) {
    shared_loop loop = {job, context, (int)count};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, work, &loop), 0);
    work(&loop);
    assert_int_equal(pthread_join(thread, NULL), 0);
    ++*(int *)user;
}

/* Zero if this processor lacks the path. */
static uint64_t play(uint64_t seed, int edits, way how) {
    int loops = 0;
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.parallel_for = how.threaded ? run_on_two_threads : NULL;
    desc.parallel_user = &loops;
    ink_world *world = NULL;
    assert_ok(ink_world_create(&desc, &world, NULL));
    uint64_t fingerprint = 0;
    if (ink_world_set_simd(world, how.simd, NULL) == INK_OK) {
        for (int step = 0; step < MATCH_SET_UP_STEPS; step++) {
            assert_ok(match_set_up(world, step, how.load_order));
        }
        for (int step = 0; step < edits; step++) {
            assert_ok(match_edit(world, seed, step));
            assert_ok(how.budget ? ink_world_update(world, how.budget, NULL, NULL) : INK_OK);
        }
        fingerprint = match_fingerprint(world);
        assert_true(stats_of(world).instances > 0);
        assert_int_equal(loops > 0, how.threaded);
    }
    ink_world_destroy(world);
    return fingerprint;
}

TEST(every_vector_path_agrees_with_the_plain_one) {
    for (uint64_t seed = 2; seed < 6; seed++) {
        const uint64_t plain = play(seed, 120, (way){.simd = INK_SIMD_SCALAR});
        assert_int_equal(play(seed, 120, (way){.simd = INK_SIMD_AUTO}), plain);
        for (int32_t simd = INK_SIMD_AVX2; ink_simd_name(simd); simd++) {
            const uint64_t vector = play(seed, 120, (way){.simd = simd});
            assert_true(vector == plain || vector == 0);
        }
    }
}

TEST(threads_budgets_and_the_order_of_loading_change_nothing) {
    static const way ways[] = {{.load_order = 2},
                               {.budget = 1},
                               {.budget = 1000},
                               {.budget = 60, .threaded = true},
                               {.threaded = true}};
    for (uint64_t seed = 6; seed < 9; seed++) {
        const uint64_t expected = play(seed, 120, (way){0});
        for (size_t index = 0; index < COUNT(ways); index++) {
            assert_int_equal(play(seed, 120, ways[index]), expected);
        }
    }
}

/* It changes only when a change to the brushes, fitting or scatter is meant to change results. */
TEST(the_match_has_its_pinned_fingerprint) {
    assert_int_equal(play(1, MATCH_PINNED_EDITS, (way){0}), 0xa215e4777641fa49);
}

/* An argument is a pattern for the tests to run. */
int main(int count, char **arguments) {
    cmocka_set_test_filter(count > 1 ? arguments[1] : "*");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_vector_path_agrees_with_the_plain_one),
        cmocka_unit_test(threads_budgets_and_the_order_of_loading_change_nothing),
        cmocka_unit_test(the_match_has_its_pinned_fingerprint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
