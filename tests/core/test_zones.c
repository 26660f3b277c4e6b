/* Zone listeners: their events, their rhythm, and that they never chatter. */
#include "props.h"

/* A floor, and an `add` layer whose tiers start at 0.2 and 0.7. */
enum { MOSS = STAIN + 1, MOST_HEARD = 64 };

static ink_world *add_mossy_floor(ink_world *world, const char *default_style) {
    ink_tier_mesh mesh;
    ink_tier_mesh_init(&mesh, sizeof mesh);
    mesh.mesh = "moss";
    ink_tier_desc tiers[2];
    for (int index = 0; index < 2; index++) {
        ink_tier_desc_init(&tiers[index], sizeof tiers[0]);
        tiers[index].min_intensity = index == 0 ? 0.2F : 0.7F;
        tiers[index].quality = INK_QUALITY_EPIC;
        tiers[index].density = 1;
        tiers[index].meshes = &mesh;
        tiers[index].mesh_count = 1;
    }
    ink_style_desc style;
    ink_style_desc_init(&style, sizeof style);
    style.name = "soft";
    style.tiers = tiers;
    style.tier_count = 2;
    ink_layer_desc layer;
    ink_layer_desc_init(&layer, sizeof layer);
    layer.name = "moss";
    layer.blend = INK_BLEND_ADD;
    layer.styles = &style;
    layer.style_count = 1;
    layer.default_style = default_style;
    assert_ok(ink_layer_add(world, &layer, NULL, NULL));
    add_floor(world, -4, -4, 4, 4, 0, NULL);
    return world;
}

static ink_world *make_yard(void) {
    return add_mossy_floor(make_world(), "soft");
}

/* Adds this much, evenly, to the middle of the floor. */
static void soak(ink_world *world, int32_t layer, float intensity) {
    ink_hit hit = hit_at(layer, ORIGIN, UP, 3.9);
    hit.intensity = intensity;
    fire(world, hit);
}

static void fade(ink_world *world, int32_t layer, float amount) {
    assert_ok(ink_fade(world, NULL, layer, amount, NULL));
}

static ink_listener_desc desc_at(int32_t layer, ink_vec3 feet, float minimum) {
    ink_listener_desc desc;
    ink_listener_desc_init(&desc, sizeof desc);
    desc.layer = layer;
    desc.position = feet;
    desc.min_intensity = minimum;
    return desc;
}

static ink_listener add_listener(ink_world *world, ink_listener_desc desc) {
    ink_listener listener = 0;
    assert_ok(ink_listener_add(world, &desc, &listener, NULL));
    return listener;
}

static ink_listener_info state_of(const ink_world *world, ink_listener listener) {
    ink_listener_info found;
    assert_ok(ink_listener_get(world, listener, &found, sizeof found, NULL));
    return found;
}

/* The zone events that were waiting, and a letter for each: "i" in, "o" out, "t" tier. */
typedef struct heard {
    char letters[MOST_HEARD + 1];
    ink_event last;
} heard;

static heard drain(ink_world *world) {
    heard result = {0};
    size_t count = 0;
    for (ink_event event; ink_events_poll(world, &event, 1, sizeof event) > 0;) {
        if (event.type >= INK_EVENT_ZONE_ENTER && event.type <= INK_EVENT_ZONE_TIER) {
            assert_true(count < MOST_HEARD);
            result.letters[count++] = "iot"[event.type - INK_EVENT_ZONE_ENTER];
            result.last = event;
        }
    }
    return result;
}

static ink_event expect(ink_world *world, const char *letters) {
    assert_ok(ink_zones_poll(world, NULL));
    const heard result = drain(world);
    assert_string_equal(result.letters, letters);
    return result.last;
}

static void step_to(ink_world *world, ink_listener listener, ink_vec3 feet) {
    assert_ok(ink_listeners_move(world, &listener, &feet, 1, NULL));
    assert_ok(ink_zones_poll(world, NULL));
}

TEST(enter_carries_the_tier_and_tier_changes_come_only_inside) {
    ink_world *world = make_yard();
    ink_listener_desc desc = desc_at(MOSS, V(0.5, 0, 0.5), 0.1F);
    desc.owner = 42;
    const ink_listener listener = add_listener(world, desc);
    expect(world, "");
    soak(world, MOSS, 0.13F); /* above the minimum, but no tier is met */
    expect(world, "");
    soak(world, MOSS, 0.67F);
    ink_event event = expect(world, "i");
    assert_int_equal(event.listener, listener);
    assert_int_equal(event.instigator, 42);
    assert_int_equal(event.layer, MOSS);
    assert_int_equal(event.tier, 1);
    assert_near(event.intensity, 0.8, PAINT_TOLERANCE);

    fade(world, MOSS, 0.4F);
    event = expect(world, "t");
    assert_int_equal(event.previous_tier, 1);
    assert_int_equal(event.tier, 0);
    assert_int_equal(state_of(world, listener).tier, 0);
    fade(world, MOSS, 0.28F);
    event = expect(world, "o");
    assert_int_equal(event.previous_tier, 0);
    assert_false(state_of(world, listener).inside);
    assert_near(state_of(world, listener).intensity, 0.12, PAINT_TOLERANCE);
    ink_world_destroy(world);
}

TEST(without_tiers_each_listeners_own_minimum_decides) {
    ink_world *world = make_yard();
    const ink_listener keen = add_listener(world, desc_at(STAIN, ORIGIN, 0));
    const ink_listener exact = add_listener(world, desc_at(STAIN, ORIGIN, 0.3F));
    const ink_listener dull = add_listener(world, desc_at(STAIN, ORIGIN, 1));
    add_listener(world, desc_at(RED, ORIGIN, 0));
    expect(world, "");
    soak(world, STAIN, 0.3F);
    assert_int_equal(expect(world, "ii").tier, INK_NONE);
    soak(world, STAIN, 1);
    assert_int_equal(expect(world, "i").listener, dull);
    fade(world, STAIN, 0.5F);
    assert_int_equal(expect(world, "o").listener, dull);
    fade(world, STAIN, 0.48F);
    assert_int_equal(expect(world, "o").listener, exact);
    fade(world, STAIN, 1);
    assert_int_equal(expect(world, "o").listener, keen);
    ink_world_destroy(world);
}

TEST(paint_with_no_style_meets_no_tier) {
    ink_world *world = add_mossy_floor(make_world(), NULL);
    ink_listener_desc desc = desc_at(MOSS, ORIGIN, 0.1F);
    const ink_listener strict = add_listener(world, desc);
    desc.needs_tier = 0;
    const ink_listener easy = add_listener(world, desc);
    soak(world, MOSS, 1);
    assert_int_equal(expect(world, "i").listener, easy);
    assert_ok(ink_fill(world, NULL, MOSS, 0, NULL));
    expect(world, "it");
    assert_int_equal(state_of(world, strict).tier, 1);
    ink_world_destroy(world);
}

TEST(quality_changes_nothing_that_a_listener_hears) {
    ink_world *world = make_yard();
    ink_settings settings;
    ink_settings_init(&settings, sizeof settings);
    settings.quality = INK_QUALITY_LOW;
    assert_ok(ink_settings_set(world, &settings, NULL));
    soak(world, MOSS, 1);
    settle(world);
    assert_int_equal(stats_of(world).instances, 0);
    add_listener(world, desc_at(MOSS, ORIGIN, 0.1F));
    assert_int_equal(expect(world, "i").tier, 1);
    ink_world_destroy(world);
}

TEST(paint_that_wavers_at_the_minimum_does_not_chatter) {
    ink_world *world = make_yard();
    add_listener(world, desc_at(STAIN, ORIGIN, 0.5F));
    soak(world, STAIN, 0.52F);
    expect(world, "i");
    for (int round = 0; round < 5; round++) {
        fade(world, STAIN, 0.04F);
        expect(world, "");
        soak(world, STAIN, 0.04F);
        expect(world, "");
    }
    ink_world_destroy(world);
}

/* It arrives from deep inside and rocks by 12 cm, at places that take in zone edges, tier edges,
 * the borders of cells and the floor's own edge. */
TEST(rocking_anywhere_does_not_chatter) {
    ink_world *world = make_yard();
    paint(world, MOSS, V(0.3, 0, 0.2), UP, 2.2);
    paint(world, RED, V(-2, 0, -2), UP, 1.5);
    const ink_box half = {V(2, -1, -4), V(4, 1, 4)};
    ink_scope scope = whole_scope();
    scope.box = &half;
    assert_ok(ink_fill(world, &scope, MOSS, INK_NONE, NULL));
    int edges = 0;
    for (int place = 0; place < 2 * 170; place++) {
        const int32_t layer = place % 2 ? RED : MOSS;
        const int pace = place / 2;
        const ink_vec3 left = V(-4.25 + 0.05 * pace, 0, layer == RED ? -2 : 1.3);
        const ink_vec3 right = V(left.x + 0.12, 0, left.z);
        const ink_listener listener = add_listener(world, desc_at(layer, ORIGIN, 0.1F));
        step_to(world, listener, layer == RED ? V(-2, 0, -2) : V(3, 0, 0));
        step_to(world, listener, left);
        drain(world);
        const ink_vec3 feet[] = {left, right};
        ink_sample sides[2];
        assert_ok(ink_sample_underfoot(world, feet, 2, 0.5, sides, sizeof sides[0], NULL));
        edges += sides[0].tier[layer] != sides[1].tier[layer] || sides[0].owner != sides[1].owner;
        for (int round = 0; round < 3; round++) {
            step_to(world, listener, right);
            step_to(world, listener, left);
        }
        assert_true(strlen(drain(world).letters) <= 1);
        assert_ok(ink_listener_remove(world, listener, NULL));
    }
    assert_true(edges >= 10);
    ink_world_destroy(world);
}

TEST(a_walk_through_a_splat_hears_each_edge_once_and_near_it) {
    ink_world *world = make_yard();
    paint(world, MOSS, ORIGIN, UP, 3);
    const ink_listener listener = add_listener(world, desc_at(MOSS, V(-4, 0, 0.4), 0.1F));
    for (int pace = 0; pace < 780; pace++) {
        const ink_vec3 feet = V(-3.9 + 0.01 * pace + (pace % 2 ? 0.04 : -0.04), 0, 0.4);
        step_to(world, listener, feet);
        const int32_t tier = state_of(world, listener).tier;
        const int8_t ahead = sample_at(world, V(feet.x + 0.05, 0, 0.4), UP).tier[MOSS];
        const int8_t behind = sample_at(world, V(fmax(feet.x - 0.3, -4), 0, 0.4), UP).tier[MOSS];
        assert_true(ahead != behind || tier == ahead || feet.x < 0);
        assert_true(tier >= sample_at(world, feet, UP).tier[MOSS] || feet.x > 0);
    }
    assert_string_equal(drain(world).letters, "itto");
    ink_world_destroy(world);
}

TEST(a_hop_stays_inside_and_a_flight_does_not) {
    ink_world *world = make_yard();
    soak(world, RED, 1);
    const ink_listener listener = add_listener(world, desc_at(RED, V(0, 1.2, 0), 0.1F));
    expect(world, "");
    step_to(world, listener, V(0, 0.05, 0));
    expect(world, "i");
    step_to(world, listener, V(0.5, 1.2, 0));
    step_to(world, listener, V(1, 0, 0));
    expect(world, "");
    step_to(world, listener, V(1, 2, 0));
    expect(world, "o");
    step_to(world, listener, V(1, 0, 0));
    expect(world, "i");
    add_floor(world, 0, -1, 2, 1, 0.9, NULL); /* a bare table over the paint */
    step_to(world, listener, V(1, 0.9, 0));
    expect(world, "o");
    ink_world_destroy(world);
}

TEST(a_listener_that_needs_to_touch_the_floor_enters_again_when_it_lands) {
    ink_world *world = make_yard();
    soak(world, RED, 1);
    ink_listener_desc desc = desc_at(RED, ORIGIN, 0.1F);
    desc.max_drop = 0.05F;
    desc.hop = 0;
    const ink_listener listener = add_listener(world, desc);
    expect(world, "i");
    step_to(world, listener, V(0.3, 0.1, 0));
    expect(world, "o");
    step_to(world, listener, V(0.35, 0, 0));
    expect(world, "i");
    ink_world_destroy(world);
}

TEST(rocking_on_a_lift_that_rises_and_turns_does_not_chatter) {
    ink_world *world = make_world();
    const ink_surface lift = add_crate(world, V(-1, -0.2, -1), V(1, 0, 1), NULL);
    paint(world, RED, ORIGIN, UP, 0.5);
    assert_paint(world, RED, V(0.44, 0, 0), UP, 1);
    assert_paint(world, RED, V(0.56, 0, 0), UP, 0);
    const ink_listener listener = add_listener(world, desc_at(RED, ORIGIN, 0.1F));
    ink_transform now;
    for (int poll = 0; poll < 20; poll++) {
        now = placement(V(1, 1, 1), UP, 25.0 * poll, V(0.1 * poll, 0.2 * poll, 0));
        move_to(world, lift, now);
        step_to(world, listener, carried(&now, V(poll % 2 ? 0.56 : 0.44, 0, 0)));
    }
    expect(world, "i");
    step_to(world, listener, carried(&now, V(0.7, 0, 0)));
    expect(world, "o");
    step_to(world, listener, carried(&now, ORIGIN));
    assert_ok(ink_surface_unload(world, lift, NULL));
    expect(world, "io");
    ink_world_destroy(world);
}

TEST(what_is_not_underfoot_hides_no_ground_and_still_takes_paint) {
    const uint32_t kinds[] = {0, INK_SURFACE_MOVABLE, INK_SURFACE_MOVABLE | INK_SURFACE_TWO_SIDED};
    for (size_t kind = 0; kind < COUNT(kinds); kind++) {
        ink_world *world = make_yard();
        soak(world, RED, 1);
        add_listener(world, desc_at(RED, ORIGIN, 0.1F));
        ink_surface_desc desc = movable_desc();
        desc.flags = kinds[kind] | INK_SURFACE_NOT_UNDERFOOT;
        const ink_surface shoe = add_crate(world, V(-0.1, 0.02, -0.1), V(0.1, 0.2, 0.1), &desc);
        assert_int_not_equal(expect(world, "i").surface, shoe);
        assert_int_equal(paint(world, BLUE, V(0, 0.2, 0), UP, 0.05).surface, shoe);
        desc.flags = kinds[kind];
        add_crate(world, V(-0.3, 0, -0.3), V(0.3, 0.24, 0.3), &desc);
        ink_sample ground;
        assert_ok(ink_sample_underfoot(world, &ORIGIN, 1, 0.5, &ground, sizeof ground, NULL));
        assert_near(ground.point.position.y, 0.24, 1e-4);
        ink_world_destroy(world);
    }
}

TEST(ground_that_goes_takes_the_zone_along) {
    ink_world *world = make_world();
    const ink_surface floor = add_floor(world, -2, -2, 2, 2, 0, NULL);
    paint(world, RED, ORIGIN, UP, 1);
    add_listener(world, desc_at(RED, ORIGIN, 0.1F));
    assert_int_equal(expect(world, "i").surface, floor);
    assert_ok(ink_surface_unload(world, floor, NULL));
    expect(world, "o");
    add_floor(world, -2, -2, 2, 2, 0, NULL);
    expect(world, "i");
    ink_world_destroy(world);
}

TEST(its_distances_are_metres_in_any_units_and_axes) {
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.units_per_meter = 100;
    desc.up_axis = INK_AXIS_Z;
    ink_world *world = make_world_from(&desc);
    add_quad(world, V(-200, -200, 0), V(200, -200, 0), V(200, 200, 0), V(-200, 200, 0), NULL, 0);
    paint(world, RED, ORIGIN, V(0, 0, 1), 100);
    const ink_listener listener = add_listener(world, desc_at(RED, V(0, 0, 60), 0.1F));
    expect(world, "");
    step_to(world, listener, V(0, 0, 40));
    expect(world, "i");
    ink_world_destroy(world);
}

/* A listener that is put in and out of paint in turn raises one event for each poll. */
static int polls_in(ink_world *world, int frames, double seconds) {
    const ink_listener listener = add_listener(world, desc_at(RED, ORIGIN, 0.1F));
    int polls = 0;
    for (int frame = 0; frame < frames; frame++) {
        const ink_vec3 feet = V(0, polls % 2 ? 9 : 0, 0);
        assert_ok(ink_listeners_move(world, &listener, &feet, 1, NULL));
        assert_ok(ink_zones_advance(world, seconds, NULL));
        polls += (int)strlen(drain(world).letters);
    }
    assert_ok(ink_listener_remove(world, listener, NULL));
    return polls;
}

TEST(polls_keep_the_rate_of_the_settings) {
    ink_world *world = make_yard();
    soak(world, RED, 1);
    assert_int_equal(polls_in(world, 600, 1.0 / 60), 100);
    assert_int_equal(polls_in(world, 1440, 1.0F / 144), 100);
    assert_int_equal(polls_in(world, 3, 1000), 3);
    assert_int_equal(polls_in(world, 50, 0), 0);
    ink_settings settings;
    ink_settings_init(&settings, sizeof settings);
    settings.zone_poll_rate = 2;
    assert_ok(ink_settings_set(world, &settings, NULL));
    assert_int_equal(polls_in(world, 600, 1.0 / 60), 20);
    ink_world_destroy(world);
}

TEST(removal_is_silent_and_handles_go_stale) {
    ink_world *world = make_yard();
    soak(world, RED, 1);
    const uint64_t hash = ink_world_hash(world);
    ink_listener listeners[4];
    for (size_t index = 0; index < COUNT(listeners); index++) {
        ink_listener_desc desc = desc_at(RED, ORIGIN, 0.1F);
        desc.owner = index % 2;
        listeners[index] = add_listener(world, desc);
    }
    expect(world, "iiii");
    assert_int_equal(ink_world_hash(world), hash);
    uint32_t count = 0;
    assert_ok(ink_listeners_remove_owner(world, 1, &count, NULL));
    assert_int_equal(count, 2);
    assert_ok(ink_listener_remove(world, listeners[0], NULL));
    add_listener(world, desc_at(BLUE, ORIGIN, 0.1F));
    assert_int_equal(ink_listener_remove(world, listeners[0], NULL), INK_ERROR_STALE);
    assert_int_equal(ink_listener_remove(world, listeners[1], NULL), INK_ERROR_STALE);
    assert_int_equal(ink_listener_remove(world, 0, NULL), INK_ERROR_STALE);
    expect(world, "");
    fade(world, RED, 1);
    assert_int_equal(expect(world, "o").listener, listeners[2]);
    ink_world_destroy(world);
}

TEST(a_change_of_layer_leaves_the_old_zone) {
    ink_world *world = make_yard();
    paint(world, RED, V(-2, 0, 0), UP, 1);
    paint(world, BLUE, V(2, 0, 0), UP, 1);
    const ink_listener listener = add_listener(world, desc_at(RED, V(-2, 0, 0), 0.1F));
    expect(world, "i");
    const ink_listener_desc desc = desc_at(BLUE, V(2, 0, 0), 0.1F);
    assert_ok(ink_listener_set(world, listener, &desc, NULL));
    const heard result = drain(world);
    assert_string_equal(result.letters, "o");
    assert_int_equal(result.last.layer, RED);
    assert_int_equal(expect(world, "i").layer, BLUE);
    ink_world_destroy(world);
}

TEST(bad_arguments_are_named_and_change_nothing) {
    ink_world *world = make_yard();
    const ink_listener listener = add_listener(world, desc_at(RED, ORIGIN, 0.1F));
    ink_error error;
    ink_listener_desc desc = desc_at(RED, ORIGIN, 1.5F);
    assert_int_equal(ink_listener_set(world, listener, &desc, &error), INK_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "min_intensity"));
    desc = desc_at(MOSS + 1, ORIGIN, 0.1F);
    assert_int_equal(ink_listener_set(world, listener, &desc, NULL), INK_ERROR_UNKNOWN);
    assert_int_equal(ink_listener_add(world, NULL, &(ink_listener){0}, NULL), INK_ERROR_ARGUMENT);

    const ink_listener both[] = {listener, listener};
    const ink_vec3 feet[] = {V(1, 0, 0), V(NAN, 0, 0)};
    assert_int_equal(ink_listeners_move(world, both, feet, 2, &error), INK_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "listener 1"));
    assert_near(state_of(world, listener).position.x, 0, 0);
    assert_int_equal(ink_zones_advance(world, -1, NULL), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_zones_advance(world, INFINITY, NULL), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_zones_poll(NULL, NULL), INK_ERROR_ARGUMENT);
    ink_world_destroy(world);
}

static void *allocate_unless(void *refusing, size_t size) {
    return *(const bool *)refusing ? NULL : malloc(size);
}

static void release(void *user, void *block, size_t size) {
    (void)user;
    (void)size;
    free(block);
}

TEST(a_poll_that_runs_out_of_memory_loses_no_event) {
    enum { LISTENERS = 2000 };
    bool refusing = false;
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.allocate = allocate_unless;
    desc.release = release;
    desc.allocator_user = &refusing;
    ink_world *world = add_mossy_floor(make_world_from(&desc), "soft");
    soak(world, RED, 1);
    drain(world);
    ink_listener listener = 0;
    for (int index = 0; index < LISTENERS; index++) {
        listener = add_listener(world, desc_at(RED, ORIGIN, 0.1F));
    }
    refusing = true;
    assert_int_equal(ink_zones_advance(world, 0.1, NULL), INK_ERROR_MEMORY);
    assert_false(state_of(world, listener).inside);
    refusing = false;
    assert_ok(ink_zones_advance(world, 0.1, NULL));
    int count = 0;
    for (ink_event event; ink_events_poll(world, &event, 1, sizeof event) > 0;) {
        count += event.type == INK_EVENT_ZONE_ENTER;
    }
    assert_int_equal(count, LISTENERS);
    ink_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enter_carries_the_tier_and_tier_changes_come_only_inside),
        cmocka_unit_test(without_tiers_each_listeners_own_minimum_decides),
        cmocka_unit_test(paint_with_no_style_meets_no_tier),
        cmocka_unit_test(quality_changes_nothing_that_a_listener_hears),
        cmocka_unit_test(paint_that_wavers_at_the_minimum_does_not_chatter),
        cmocka_unit_test(rocking_anywhere_does_not_chatter),
        cmocka_unit_test(a_walk_through_a_splat_hears_each_edge_once_and_near_it),
        cmocka_unit_test(a_hop_stays_inside_and_a_flight_does_not),
        cmocka_unit_test(a_listener_that_needs_to_touch_the_floor_enters_again_when_it_lands),
        cmocka_unit_test(rocking_on_a_lift_that_rises_and_turns_does_not_chatter),
        cmocka_unit_test(what_is_not_underfoot_hides_no_ground_and_still_takes_paint),
        cmocka_unit_test(ground_that_goes_takes_the_zone_along),
        cmocka_unit_test(its_distances_are_metres_in_any_units_and_axes),
        cmocka_unit_test(polls_keep_the_rate_of_the_settings),
        cmocka_unit_test(removal_is_silent_and_handles_go_stale),
        cmocka_unit_test(a_change_of_layer_leaves_the_old_zone),
        cmocka_unit_test(bad_arguments_are_named_and_change_nothing),
        cmocka_unit_test(a_poll_that_runs_out_of_memory_loses_no_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
