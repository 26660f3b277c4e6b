/* The renderer's copy of the instances. */
#include "render/garden.h"

#include "app/suites.h"
#include "console/dialogue.h"

static void hear(void *garden, const ink_event *events, uint32_t count) {
    garden_apply(garden, events, count, 0);
}

static uint64_t count_after_weeding(render_garden *garden, float now) {
    uint64_t count = 0;
    for (uint32_t index = 0; index < garden->count; index++) {
        garden_weed(&garden->beds[index], now);
        count += garden->beds[index].count;
    }
    return count;
}

static uint64_t world_count(void **state) {
    return ink_instances_get(dialogue_scene(state)->world, NULL, 0, sizeof(ink_instance));
}

static void grow_moss(void **state, render_garden *garden) {
    configure_garden(state);
    dialogue_scene(state)->listener = (scene_listener){.events = hear, .user = garden};
    ask(state, FLOOR);
    ask(state, "fill moss");
}

static void removed_plants_stay_until_they_have_shrunk(void **state) {
    render_garden garden = {0};
    grow_moss(state, &garden);
    uint64_t before = world_count(state);
    ask(state, "erase 0,0,0 0,1,0 3");
    assert_in_range(world_count(state), 1, before - 1);
    assert_int_equal(count_after_weeding(&garden, GARDEN_WILT_SECONDS / 2), before);
    assert_int_equal(count_after_weeding(&garden, GARDEN_WILT_SECONDS), world_count(state));
    garden_free(&garden);
}

static void a_plant_that_returns_while_shrinking_lives_on_once(void **state) {
    render_garden garden = {0};
    grow_moss(state, &garden);
    ask(state, "clear");
    ask(state, "fill moss");
    assert_true(world_count(state) > 0);
    assert_int_equal(count_after_weeding(&garden, 10), world_count(state));
    garden_free(&garden);
}

static void an_overflow_asks_for_a_reload(void **state) {
    render_garden garden = {0};
    grow_moss(state, &garden);
    garden_apply(&garden, &(ink_event){.type = INK_EVENT_OVERFLOW}, 1, 0);
    ask(state, "erase 0,0,0 0,1,0 3");
    assert_true(garden.stale);
    assert_true(garden_reload(&garden, dialogue_scene(state)->world));
    assert_int_equal(count_after_weeding(&garden, 0), world_count(state));
    garden_free(&garden);
}

int run_garden_tests(void) {
    const struct CMUnitTest tests[] = {
        CONSOLE_TEST(removed_plants_stay_until_they_have_shrunk),
        CONSOLE_TEST(a_plant_that_returns_while_shrinking_lives_on_once),
        CONSOLE_TEST(an_overflow_asks_for_a_reload),
    };
    return cmocka_run_group_tests_name("garden", tests, scratch_enter, scratch_leave);
}
