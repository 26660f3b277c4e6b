/* The host's allocator and cap, and calls that run out of memory at every possible point. */
#include "ledger.h"
#include "woods.h"

static ink_status remove_what_is_below(ink_world *world, ink_vec3 from, bool destroy) {
    ink_contact contact;
    assert_ok(ink_nearest(world, &from, &UP, 9, &contact, sizeof contact, NULL));
    return (destroy ? ink_surface_remove : ink_surface_unload)(world, contact.surface, NULL);
}

static ink_status harvest_some(ink_world *world) {
    enum { SOME = 40 };
    const instance_list grown = instances_of(world);
    ink_instance_id ids[SOME];
    assert_true(grown.count >= SOME);
    for (size_t index = 0; index < SOME; index++) {
        ids[index] = grown.items[index * grown.count / SOME].id;
    }
    free(grown.items);
    return ink_harvest(world, ids, SOME, 7, NULL);
}

static ink_status replant(ink_world *world) {
    const ink_tier_mesh mesh = plain_mesh("fern", 1);
    const ink_tier_desc tier = plain_tier(0.3F, 5, &mesh, 1);
    const ink_style_desc style = plain_style("thicket", &tier, 1);
    const ink_layer_desc layers[] = {styled_layer("garden", &style, 1),
                                     styled_layer("soot", &style, 1)};
    return ink_layers_define(world, layers, 2, NULL, NULL, NULL);
}

static ink_status add_a_layer_with_its_grove(ink_world *world) {
    ink_layer_desc moss;
    ink_layer_desc_init(&moss, sizeof moss);
    moss.name = "moss";
    ink_tile_layer_desc grove = plain_forest();
    grove.paint = moss.name;
    grove.range = 9;
    const ink_status status =
        ink_layers_define_with_tiles(world, &moss, 1, NULL, &grove, 1, NULL, NULL);
    assert_int_equal(ink_layer_find(world, moss.name) != INK_NONE, status == INK_OK);
    assert_int_equal(ink_tile_layer_find(world, grove.name) != INK_NONE, status == INK_OK);
    return status;
}

enum { EDITS = 60, STEPS = MATCH_SET_UP_STEPS + EDITS + 7 };

static ink_status take_step(ink_world *world, int step) {
    if (step < MATCH_SET_UP_STEPS) {
        return match_set_up(world, step, 0);
    }
    switch (STEPS - step) {
    case 7:
        return ink_world_update(world, 0, NULL, NULL);
    case 6:
        return harvest_some(world);
    case 5:
        return ink_restore_box(world, &(ink_box){{-9, -9, -9}, {0, 9, 9}}, NULL, NULL);
    case 4:
        return replant(world);
    case 3:
        return remove_what_is_below(world, V(5, 0, -5), false);
    case 2:
        return match_set_up(world, MATCH_SURFACES, 0);
    case 1:
        return remove_what_is_below(world, V(3, 1.4, -2), true);
    default:
        return step % 10 == 0 ? ink_world_update(world, 0, NULL, NULL)
                              : match_edit(world, 31, step);
    }
}

static void take_step_grudgingly(ink_world *world, ledger *book, int step, int *failures) {
    for (long allowance = 0;; allowance += 1 + allowance / 8) {
        const uint64_t hash = ink_world_hash(world);
        const ink_stats before = stats_of(world);
        const ink_coverage coverage = coverage_of(world, NULL);
        book->allowance = allowance;
        const ink_status status = take_step(world, step);
        assert_int_equal(stats_of(world).bytes, book->bytes);
        if (status == INK_OK) {
            return;
        }
        assert_int_equal(status, INK_ERROR_MEMORY);
        assert_int_equal(ink_world_hash(world), hash);
        assert_int_equal(stats_of(world).cells, before.cells);
        assert_int_equal(stats_of(world).surfaces, before.surfaces);
        assert_near(coverage_of(world, NULL).owned[0], coverage.owned[0], 0.02);
        ++*failures;
    }
}

TEST(a_call_that_runs_out_of_memory_changes_nothing_and_can_be_repeated) {
    ledger book = {0, 0, 0};
    const ink_world_desc desc = desc_with(&book);
    ink_world *starved = NULL;
    ink_world *fed = NULL;
    assert_int_equal(ink_world_create(&desc, &starved, NULL), INK_ERROR_MEMORY);
    book.allowance = -1;
    assert_ok(ink_world_create(&desc, &starved, NULL));
    assert_ok(ink_world_create(NULL, &fed, NULL));
    int failures = 0;
    for (int step = 0; step < STEPS; step++) {
        take_step_grudgingly(starved, &book, step, &failures);
        assert_ok(take_step(fed, step));
    }
    assert_true(failures > 300);
    book.allowance = -1;
    assert_int_equal(match_fingerprint(starved), match_fingerprint(fed));
    ink_status status = INK_ERROR_MEMORY;
    for (long allowance = 0; status == INK_ERROR_MEMORY; allowance++) {
        book.allowance = allowance;
        status = add_a_layer_with_its_grove(starved);
    }
    assert_ok(status);
    ink_world_destroy(starved);
    ink_world_destroy(fed);
    assert_int_equal(book.bytes, 0);
}

TEST(a_batch_that_meets_the_cap_keeps_whole_hits_and_says_how_many) {
    enum { HITS = 400 };
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.memory_cap = 1 << 20;
    ink_world *worlds[2] = {make_world_from(&desc), make_world()};
    ink_hit hits[HITS];
    for (int index = 0; index < HITS; index++) {
        hits[index] = hit_at(index % 3, V(2.0 * index, 0, 0), UP, 1.5);
    }
    add_floor(worlds[0], -5, -5, 900, 5, 0, NULL);
    add_floor(worlds[1], -5, -5, 900, 5, 0, NULL);
    uint32_t done = 0;
    assert_int_equal(ink_paint_batch(worlds[0], hits, HITS, NULL, 0, &done, NULL),
                     INK_ERROR_MEMORY);
    assert_in_range(done, 10, HITS - 1);
    assert_true(stats_of(worlds[0]).bytes <= desc.memory_cap);
    assert_ok(ink_paint_batch(worlds[1], hits, done, NULL, 0, NULL, NULL));
    assert_int_equal(ink_world_hash(worlds[0]), ink_world_hash(worlds[1]));
    /* A full world can still be emptied. */
    assert_ok(ink_clear(worlds[0], NULL, NULL));
    assert_true(paint(worlds[0], RED, ORIGIN, UP, 1).accepted);
    ink_world_destroy(worlds[0]);
    ink_world_destroy(worlds[1]);
}

TEST(queries_and_refusals_allocate_nothing) {
    ledger book = {0, 0, -1};
    const ink_world_desc desc = desc_with(&book);
    ink_world *world = make_world_from(&desc);
    add_floor(world, -5, -5, 5, 5, 0, "Water");
    const char *const water = "Water";
    ink_filter filter;
    ink_filter_init(&filter, sizeof filter);
    filter.deny_tags = (ink_names){&water, 1};
    assert_ok(ink_layer_set_filter(world, BLUE, &filter, NULL));
    paint(world, RED, ORIGIN, UP, 1);
    book.calls = 0;
    assert_false(paint(world, BLUE, ORIGIN, UP, 1).accepted);
    assert_int_equal(owner_at(world, ORIGIN, UP), RED);
    assert_near(coverage_of(world, NULL).owned[RED], PI, 0.1);
    assert_int_equal(book.calls, 0);
    ink_world_destroy(world);
}

TEST(clearing_gives_the_memory_back) {
    ink_world *world = make_world();
    const int32_t garden = add_garden(world);
    add_floor(world, -50, -50, 50, 50, 0, NULL);
    const uint64_t bare = stats_of(world).bytes;
    paint(world, garden, ORIGIN, UP, 30);
    settle(world);
    const uint64_t painted = stats_of(world).bytes;
    assert_ok(ink_clear(world, NULL, NULL));
    settle(world);
    assert_true(stats_of(world).bytes - bare < (painted - bare) / 50);
    ink_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_that_runs_out_of_memory_changes_nothing_and_can_be_repeated),
        cmocka_unit_test(a_batch_that_meets_the_cap_keeps_whole_hits_and_says_how_many),
        cmocka_unit_test(queries_and_refusals_allocate_nothing),
        cmocka_unit_test(clearing_gives_the_memory_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
