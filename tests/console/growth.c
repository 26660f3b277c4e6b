/* Instances and events. */
#include "console/dialogue.h"

#include <string.h>

/* Plays the waiting events onto a set of ids. */
static void follow_events(void **state, json_t *ids) {
    size_t index = 0;
    json_t *event = NULL;
    json_t *events = at(ask(state, "events"), "events");
    json_array_foreach(events, index, event) {
        const char *type = text_at(event, "type");
        if (strcmp(type, "instance_added") == 0) {
            assert_null(json_object_get(ids, text_at(event, "id")));
            json_object_set_new(ids, text_at(event, "id"), json_true());
        } else if (strcmp(type, "splat") != 0) {
            assert_string_equal(type, "instance_removed");
            assert_int_equal(json_object_del(ids, text_at(event, "id")), 0);
        }
    }
}

static double instance_count(void **state) {
    json_t *counts = at(ask(state, "stats"), "instances");
    return number_at(counts, "flat") + number_at(counts, "clustered") + number_at(counts, "gpu");
}

static void events_add_up_to_the_instances(void **state) {
    configure_garden(state);
    ask(state, FLOOR);
    json_t *ids = json_object();
    ask(state, "fill moss");
    follow_events(state, ids);
    assert_near((double)json_object_size(ids), 1000, 100);
    ask(state, "erase 0,0,0 0,1,0 3");
    ask(state, "paint moss 0,0,0 0,1,0 1 style=hard");
    follow_events(state, ids);

    json_t *instances = at(ask(state, "instances"), "instances");
    assert_int_equal(json_array_size(instances), json_object_size(ids));
    assert_near(instance_count(state), (double)json_object_size(ids), 0);
    size_t index = 0;
    json_t *instance = NULL;
    json_array_foreach(instances, index, instance) {
        assert_non_null(json_object_get(ids, text_at(instance, "id")));
        assert_string_equal(text_at(instance, "layer"), "moss");
        assert_near(number_at(instance, "position.1"), 0, 1e-3);
        assert_true(json_is_false(at(instance, "ghost")));
    }
    assert_near(number_at(ask(state, "sample 4,0,4 0,1,0"), "tier.moss"), 0, 0);
    ask(state, "remove floor");
    follow_events(state, ids);
    assert_int_equal(json_object_size(ids), 0);
    json_decref(ids);
}

static void instances_come_back_the_same_whatever_was_loaded_meanwhile(void **state) {
    configure_garden(state);
    ask(state, FLOOR);
    ask(state, "paint moss 0,0,0 0,1,0 2");
    json_t *before = ask(state, "instances");
    assert_string_equal(text_at(before, "instances.0.mesh"), "builtin:grass");
    ask(state, "unload floor");
    assert_int_equal(json_array_size(at(ask(state, "instances"), "instances")), 0);
    ask(state, "box other 50,0,0 51,1,1");
    ask(state, FLOOR);
    assert_true(json_equal(ask(state, "instances"), before));
}

static void a_splat_event_carries_its_hits_values_once(void **state) {
    ask(state, FLOOR);
    ask(state, "paint green 1,0,2 0,1,0 0.5 instigator=18446744073709551615 user=7");
    json_t *event = at(ask(state, "events"), "events.0");
    assert_string_equal(text_at(event, "layer"), "green");
    assert_string_equal(text_at(event, "instigator"), "18446744073709551615");
    assert_string_equal(text_at(event, "user"), "7");
    assert_near(number_at(event, "position.2"), 2, 0.01);
    assert_int_equal(json_array_size(at(ask(state, "events"), "events")), 0);
}

static void a_full_log_drops_old_splats_and_says_so_but_keeps_instances(void **state) {
    configure_garden(state);
    dialogue_scene(state)->log.splats.limit = 4;
    ask(state, FLOOR);
    for (int hit = 0; hit < 5; hit++) {
        ask(state, "paint moss 0,0,0 0,1,0 1");
    }
    json_t *answer = ask(state, "events");
    assert_near(number_at(answer, "dropped.splats"), 2, 0);
    assert_near(number_at(answer, "dropped.instances"), 0, 0);
    assert_near((double)json_array_size(at(answer, "events")), 3 + instance_count(state), 0);
}

static void memory_does_not_follow_the_number_of_hits(void **state) {
    ask(state, "quad tile 0,0,0 0,0,2 2,0,2 2,0,0");
    ask(state, "bots 2000");
    double bytes = number_at(ask(state, "stats"), "bytes");
    ask(state, "bots 8000 seed=1");
    assert_true(number_at(ask(state, "stats"), "bytes") < 1.2 * bytes);
}

int run_growth_tests(void) {
    const struct CMUnitTest tests[] = {
        CONSOLE_TEST(events_add_up_to_the_instances),
        CONSOLE_TEST(instances_come_back_the_same_whatever_was_loaded_meanwhile),
        CONSOLE_TEST(a_splat_event_carries_its_hits_values_once),
        CONSOLE_TEST(a_full_log_drops_old_splats_and_says_so_but_keeps_instances),
        CONSOLE_TEST(memory_does_not_follow_the_number_of_hits)};
    return cmocka_run_group_tests_name("growth", tests, scratch_enter, scratch_leave);
}
