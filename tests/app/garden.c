/* Which plants are growing in, and which are wilting. */
#include "render/garden.h"

#include "app/suites.h"
#include "model/scratch.h"

static void hear(render_garden *garden, int32_t type, uint64_t number, float now) {
    ink_event event = {.type = type, .id = {0, number}, .variety = (int32_t)(number % 2)};
    garden_hear(garden, &event, now);
}

static float planted(const render_garden *garden, uint64_t number) {
    return garden_planted(garden, &(ink_instance_id){0, number});
}

static void a_plant_is_remembered_until_it_has_grown(void **state) {
    (void)state;
    render_garden garden = {0};
    hear(&garden, INK_EVENT_INSTANCE_ADDED, 9, 5);
    hear(&garden, INK_EVENT_INSTANCE_ADDED, 3, 5.5F);
    garden_settle(&garden, 5.5F);
    assert_near(planted(&garden, 9), 5, 0);
    assert_near(planted(&garden, 4), GARDEN_LONG_AGO, 0);
    garden_settle(&garden, 5 + GARDEN_GROW_SECONDS);
    assert_near(planted(&garden, 9), GARDEN_LONG_AGO, 0);
    assert_near(planted(&garden, 3), 5.5, 0);
    garden_free(&garden);
}

static void removed_plants_wilt_by_variety_from_the_size_that_they_had(void **state) {
    (void)state;
    render_garden garden = {0};
    hear(&garden, INK_EVENT_INSTANCE_ADDED, 1, 5);
    hear(&garden, INK_EVENT_INSTANCE_REMOVED, 1, 5.25F);
    hear(&garden, INK_EVENT_INSTANCE_REMOVED, 2, 5.25F);
    garden_settle(&garden, 5.25F);
    assert_int_equal(garden.wilting_count, 2);
    assert_int_equal(garden.wilting[0].instance.id.low, 2);
    assert_near(garden.wilting[0].planted, GARDEN_LONG_AGO, 0);
    assert_near(garden.wilting[1].planted, 5, 0);
    garden_settle(&garden, 5.25F + GARDEN_WILT_SECONDS);
    assert_int_equal(garden.wilting_count, 0);
    garden_free(&garden);
}

static void a_plant_that_goes_and_comes_at_once_neither_wilts_nor_grows(void **state) {
    (void)state;
    render_garden garden = {0};
    hear(&garden, INK_EVENT_INSTANCE_REMOVED, 1, 5);
    hear(&garden, INK_EVENT_INSTANCE_ADDED, 1, 5);
    garden_settle(&garden, 5);
    assert_int_equal(garden.wilting_count, 0);
    assert_near(planted(&garden, 1), GARDEN_LONG_AGO, 0);
    garden_free(&garden);
}

static void a_plant_that_returns_later_grows_afresh(void **state) {
    (void)state;
    render_garden garden = {0};
    hear(&garden, INK_EVENT_INSTANCE_ADDED, 1, 5);
    hear(&garden, INK_EVENT_INSTANCE_REMOVED, 1, 5.25F);
    garden_settle(&garden, 5.25F);
    hear(&garden, INK_EVENT_INSTANCE_ADDED, 1, 5.5F);
    garden_settle(&garden, 5.5F);
    assert_near(planted(&garden, 1), 5.5, 0);
    assert_int_equal(garden.wilting_count, 1);
    assert_near(garden.wilting[0].planted, 5, 0);
    garden_free(&garden);
}

static void both_lists_are_bounded(void **state) {
    (void)state;
    render_garden garden = {0};
    for (uint64_t number = 0; number <= GARDEN_MAX_SPROUTS; number++) {
        hear(&garden, INK_EVENT_INSTANCE_ADDED, number, 5);
        hear(&garden, INK_EVENT_INSTANCE_REMOVED, ~number, 5);
    }
    garden_settle(&garden, 5);
    assert_int_equal(garden.wilting_count, GARDEN_MAX_WILTING);
    assert_near(planted(&garden, GARDEN_MAX_SPROUTS - 1), 5, 0);
    assert_near(planted(&garden, GARDEN_MAX_SPROUTS), GARDEN_LONG_AGO, 0);
    garden_free(&garden);
}

int run_garden_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plant_is_remembered_until_it_has_grown),
        cmocka_unit_test(removed_plants_wilt_by_variety_from_the_size_that_they_had),
        cmocka_unit_test(a_plant_that_goes_and_comes_at_once_neither_wilts_nor_grows),
        cmocka_unit_test(a_plant_that_returns_later_grows_afresh),
        cmocka_unit_test(both_lists_are_bounded),
    };
    return cmocka_run_group_tests_name("garden", tests, NULL, NULL);
}
