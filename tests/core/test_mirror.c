/* Whatever the budget, updates end where a rebuild does, and events tell a host all of it. */
#include "nursery.h"

enum { INSTANCES, DECALS, BUILDS, EFFECTS, KINDS, MOST = 20000 };

typedef struct mirror {
    ink_event held[KINDS][MOST];
    size_t counts[KINDS];
    size_t removals[KINDS];
} mirror;

static size_t place_of(const mirror *host, int kind, ink_instance_id id) {
    size_t place = 0;
    while (place < host->counts[kind] && (host->held[kind][place].id.low != id.low ||
                                          host->held[kind][place].id.high != id.high)) {
        place++;
    }
    return place;
}

static void follow(mirror *host, ink_world *world) {
    static const int32_t types[KINDS][2] = {{INK_EVENT_INSTANCE_ADDED, INK_EVENT_INSTANCE_REMOVED},
                                            {INK_EVENT_DECAL_ADDED, INK_EVENT_DECAL_REMOVED},
                                            {INK_EVENT_CELL_BUILD, INK_EVENT_CELL_CLEANUP},
                                            {INK_EVENT_PROMOTE_EFFECT, INK_EVENT_DEMOTE_EFFECT}};
    for (ink_event event; ink_events_poll(world, &event, 1, sizeof event);) {
        assert_int_not_equal(event.type, INK_EVENT_OVERFLOW);
        host->counts[BUILDS] = event.type == INK_EVENT_CLEANUP_ALL ? 0 : host->counts[BUILDS];
        assert_true(event.type != INK_EVENT_CELL_CHANGE ||
                    place_of(host, BUILDS, event.id) < host->counts[BUILDS]);
        for (int kind = 0; kind < KINDS; kind++) {
            if (event.type == types[kind][0]) {
                assert_int_equal(place_of(host, kind, event.id), host->counts[kind]);
                host->held[kind][host->counts[kind]++] = event;
            } else if (event.type == types[kind][1]) {
                const size_t place = place_of(host, kind, event.id);
                assert_true(place < host->counts[kind]);
                host->held[kind][place] = host->held[kind][--host->counts[kind]];
                host->removals[kind]++;
            }
        }
    }
}

static ink_world *set_up(void) {
    ink_world *world = NULL;
    assert_ok(ink_world_create(NULL, &world, NULL));
    for (int step = 0; step < MATCH_SET_UP_STEPS; step++) {
        assert_ok(match_set_up(world, step, 0));
    }
    return world;
}

/* Local changes, and harvests that are undone in the end, so that the state is the match's alone.
 */
static void meddle(ink_world *world, const mirror *host, dice *random) {
    const double choice = roll(random, 0, 1);
    if (choice < 0.3 && host->counts[INSTANCES] > 0) {
        const size_t picked = (size_t)roll(random, 0, (double)host->counts[INSTANCES]);
        assert_ok(ink_harvest(world, &host->held[INSTANCES][picked].id, 1, 0, NULL));
    } else if (choice < 0.33) {
        assert_ok(ink_scatter_rebuild(world, NULL));
    }
    assert_ok(ink_world_update(world, (uint32_t)roll(random, 1, 120), NULL, NULL));
}

TEST(budgeted_updates_equal_a_rebuild_and_a_host_that_mirrors_only_events_stays_exact) {
    static mirror host;
    static mirror fresh;
    for (uint64_t seed = 21; seed < 26; seed++) {
        dice random = {seed};
        ink_world *world = set_up();
        ink_world *rebuilt = set_up();
        memset(host.counts, 0, sizeof host.counts);
        memset(fresh.counts, 0, sizeof fresh.counts);
        for (int step = 0; step < 250; step++) {
            assert_ok(match_edit(world, seed, step));
            assert_ok(match_edit(rebuilt, seed, step));
            follow(&host, world);
            follow(&fresh, rebuilt);
            meddle(world, &host, &random);
            follow(&host, world);
        }
        assert_ok(ink_restore_box(world, NULL, NULL, NULL));
        const instance_list grown = instances_of(world);
        const instance_list expected = instances_of(rebuilt);
        follow(&host, world);
        follow(&fresh, rebuilt);
        assert_int_equal(ink_world_hash(world), ink_world_hash(rebuilt));
        assert_int_equal(grown.count, expected.count);
        assert_memory_equal(grown.items, expected.items, grown.count * sizeof(ink_instance));
        assert_int_equal(host.counts[INSTANCES], grown.count);
        assert_int_equal(host.counts[DECALS], stats_of(world).decals);
        for (int kind = 0; kind < KINDS; kind++) {
            assert_int_equal(host.counts[kind], fresh.counts[kind]);
            for (size_t index = 0; index < host.counts[kind]; index++) {
                assert_true(place_of(&fresh, kind, host.held[kind][index].id) < fresh.counts[kind]);
            }
        }
        for (const ink_event *held = host.held[INSTANCES];
             held < host.held[INSTANCES] + grown.count; held++) {
            const ink_instance *instance = find_instance(grown, held->id);
            assert_non_null(instance);
            assert_memory_equal(&held->position, &instance->position, sizeof(ink_vec3));
            assert_memory_equal(held->up, instance->up, sizeof held->up);
            assert_true(held->scale == instance->scale && held->yaw == instance->yaw &&
                        held->variety == instance->variety);
        }
        free(grown.items);
        free(expected.items);
        ink_world_destroy(world);
        ink_world_destroy(rebuilt);
    }
    for (int kind = 0; kind < KINDS; kind++) {
        assert_true(host.removals[kind] > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            budgeted_updates_equal_a_rebuild_and_a_host_that_mirrors_only_events_stays_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
