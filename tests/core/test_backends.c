/* Which backend a tier gets, and that a host who follows flat and gpu holds what the world does. */
#include "nursery.h"

enum { MOST = 20000, VARIETIES = 32 };

static ink_settings settings_of(const ink_world *world) {
    ink_settings settings;
    ink_settings_init(&settings, sizeof settings);
    assert_ok(ink_settings_get(world, &settings, NULL));
    return settings;
}

static ink_variety variety_of(const ink_world *world, int32_t number) {
    ink_variety variety;
    assert_ok(ink_variety_get(world, number, &variety, sizeof variety, NULL));
    return variety;
}

/* The tier has two meshes, and grows its density times 100 instances. */
static int32_t backend_for(ink_tier_desc tier, const ink_settings *settings, bool serving) {
    const ink_tier_mesh meshes[] = {plain_mesh("grass", 1), plain_mesh("fern", 1)};
    tier.meshes = meshes;
    tier.mesh_count = 2;
    ink_world *world = make_nursery_floor(&tier, 1);
    assert_ok(ink_gpu_serve(world, serving, NULL));
    assert_ok(settings ? ink_settings_set(world, settings, NULL) : INK_OK);
    soak(world, 1);
    settle(world);
    const int32_t backend = variety_of(world, 0).backend;
    const ink_stats stats = stats_of(world);
    const uint64_t counts[] = {0, stats.flat_instances, stats.clustered_instances,
                               stats.gpu_instances};
    assert_int_equal(variety_of(world, 1).backend, backend);
    assert_int_equal(counts[backend], stats.instances);
    assert_near((double)stats.instances, 100 * tier.density, 25 * tier.density);
    ink_world_destroy(world);
    return backend;
}

TEST(auto_follows_its_four_rules) {
    ink_tier_desc tier = plain_tier(0.2F, 30, NULL, 0);
    assert_int_equal(backend_for(tier, NULL, true), INK_BACKEND_GPU);
    assert_int_equal(backend_for(tier, NULL, false), INK_BACKEND_CLUSTERED);
    tier.vertex_animation = 1;
    assert_int_equal(backend_for(tier, NULL, true), INK_BACKEND_CLUSTERED);
    tier.vertex_animation = 0;
    tier.collision = 1;
    assert_int_equal(backend_for(tier, NULL, true), INK_BACKEND_CLUSTERED);
    tier.stand_ins = 1;
    assert_int_equal(backend_for(tier, NULL, true), INK_BACKEND_GPU);
    tier.density = 3;
    assert_int_equal(backend_for(tier, NULL, true), INK_BACKEND_CLUSTERED);
    tier.shadow = 0;
    assert_int_equal(backend_for(tier, NULL, true), INK_BACKEND_FLAT);
    tier.density = 8;
    assert_int_equal(backend_for(tier, NULL, true), INK_BACKEND_CLUSTERED);
    tier.shadow = 1;
    tier.density = 0.6F;
    assert_int_equal(backend_for(tier, NULL, true), INK_BACKEND_FLAT);
}

TEST(settings_override_the_rules) {
    ink_tier_desc tier = plain_tier(0.2F, 0.6F, NULL, 0);
    ink_settings settings;
    ink_settings_init(&settings, sizeof settings);
    settings.gpu_min_count = 10;
    assert_int_equal(backend_for(tier, &settings, true), INK_BACKEND_GPU);
    settings.gpu_enabled = 0;
    assert_int_equal(backend_for(tier, &settings, true), INK_BACKEND_FLAT);
    settings.preview_backend = INK_PREVIEW_CLUSTERED;
    assert_int_equal(backend_for(tier, &settings, true), INK_BACKEND_CLUSTERED);
    ink_settings_init(&settings, sizeof settings);
    settings.preview_backend = INK_PREVIEW_GPU;
    assert_int_equal(backend_for(tier, &settings, true), INK_BACKEND_GPU);
    tier.backend = INK_BACKEND_FLAT;
    assert_int_equal(backend_for(tier, &settings, true), INK_BACKEND_FLAT);
    settings.force_clustered = 1;
    assert_int_equal(backend_for(tier, &settings, true), INK_BACKEND_CLUSTERED);
}

TEST(a_count_that_hovers_at_a_threshold_does_not_flip_the_backend) {
    const ink_tier_mesh grass = plain_mesh("grass", 1);
    const ink_tier_desc tier = plain_tier(0.1F, 5, &grass, 1);
    ink_world *world = make_nursery_floor(&tier, 1);
    soak(world, 1);
    ink_settings settings = settings_of(world);
    settings.shadow_min_count = (uint32_t)count_grown(world, NULL) - 1;
    settings.clustered_min_count = UINT32_MAX;
    settings.color_by_backend = 1;
    assert_ok(ink_settings_set(world, &settings, NULL));
    settle(world);
    soak(world, 0.9F);
    assert_true(count_grown(world, NULL) < settings.shadow_min_count);
    assert_int_equal(variety_of(world, 0).backend, INK_BACKEND_CLUSTERED);
    assert_near(variety_of(world, 0).debug_value, 0.5, 0);
    soak(world, 0.6F);
    settle(world);
    assert_int_equal(variety_of(world, 0).backend, INK_BACKEND_FLAT);
    ink_world_destroy(world);
}

static void count_line(void *user, int32_t level, const char *message) {
    (void)level;
    *(int *)user += strstr(message, "gpu") != NULL;
}

TEST(gpu_that_nobody_serves_falls_back_with_one_log_line) {
    int lines = 0;
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.log = count_line;
    desc.log_user = &lines;
    ink_world *world = make_world_from(&desc);
    const ink_tier_mesh meshes[] = {plain_mesh("grass", 1), plain_mesh("fern", 1)};
    ink_tier_desc tier = plain_tier(0.2F, 10, meshes, 2);
    tier.backend = INK_BACKEND_GPU;
    const ink_style_desc style = plain_style("wild", &tier, 1);
    const ink_layer_desc layer = styled_layer("moss", &style, 1);
    assert_ok(ink_layer_add(world, &layer, NULL, NULL));
    add_floor(world, -5, -5, 5, 5, 0, NULL);
    for (int hit = -2; hit <= 2; hit++) {
        water_at(world, V(hit, 0, 0), 1, 1);
        settle(world);
    }
    assert_int_equal(lines, 1);
    assert_int_equal(stats_of(world).clustered_instances, count_grown(world, NULL));
    ink_gpu_request request;
    assert_int_equal(ink_gpu_poll(world, &request, 1, sizeof request), 0);
    ink_world_destroy(world);
}

typedef struct mirror {
    ink_instance arrays[VARIETIES][MOST / 4];
    uint32_t lengths[VARIETIES];
    ink_gpu_request builds[MOST];
    size_t build_count;
    size_t notices[3], requests[3];
} mirror;

static void follow_flat(mirror *host, ink_world *world, uint32_t most) {
    for (ink_flat_notice notice; most > 0 && ink_flat_poll(world, &notice, 1, sizeof notice);
         most--) {
        ink_instance *array = host->arrays[notice.variety];
        uint32_t *length = &host->lengths[notice.variety];
        host->notices[notice.type]++;
        if (notice.type == INK_FLAT_REMOVE) {
            assert_int_equal(notice.last, --*length);
            array[notice.first] = array[notice.last];
        } else if (notice.type == INK_FLAT_CHANGE) {
            assert_true(notice.first <= *length && notice.first + notice.count <= MOST / 4);
            ink_flat_get(world, notice.variety, notice.first, array + notice.first, notice.count,
                         sizeof *array);
            *length = notice.first + notice.count > *length ? notice.first + notice.count : *length;
        } else {
            *length = 0;
        }
    }
}

static void follow_gpu(mirror *host, ink_world *world, uint32_t most) {
    for (ink_gpu_request request; most > 0 && ink_gpu_poll(world, &request, 1, sizeof request);
         most--) {
        size_t place = 0;
        while (place < host->build_count && host->builds[place].handle != request.handle) {
            place++;
        }
        host->requests[request.type]++;
        assert_int_equal(place < host->build_count, request.type == INK_GPU_CLEANUP);
        if (request.type == INK_GPU_BUILD) {
            host->builds[host->build_count++] = request;
        } else if (request.type == INK_GPU_CLEANUP) {
            host->builds[place] = host->builds[--host->build_count];
        } else {
            host->build_count = 0;
        }
    }
}

static void tick_off(instance_list all, bool *seen, const ink_instance *held, size_t count) {
    for (size_t index = 0; index < count; index++) {
        const ink_instance *real = find_instance(all, held[index].id);
        assert_non_null(real);
        assert_memory_equal(real, &held[index], sizeof *real);
        assert_false(seen[real - all.items]);
        seen[real - all.items] = true;
    }
}

/* The three backends together hold each instance once. */
static void assert_exact(mirror *host, ink_world *world) {
    static ink_instance held[MOST];
    static ink_draw draws[MOST];
    const instance_list all = instances_of(world);
    bool *seen = calloc(all.count + 1, sizeof *seen);
    follow_flat(host, world, UINT32_MAX);
    follow_gpu(host, world, UINT32_MAX);
    for (int32_t variety = 0; variety < VARIETIES; variety++) {
        tick_off(all, seen, host->arrays[variety], host->lengths[variety]);
        for (uint32_t index = 0; index < host->lengths[variety]; index++) {
            assert_int_equal(ink_flat_index(world, variety, &host->arrays[variety][index].id),
                             index);
        }
    }
    for (const ink_gpu_request *build = host->builds; build < host->builds + host->build_count;
         build++) {
        assert_int_equal(ink_gpu_instances(world, build->handle, held, MOST, sizeof *held),
                         build->count);
        tick_off(all, seen, held, build->count);
    }
    ink_cull_desc everything;
    ink_cull_desc_init(&everything, sizeof everything);
    uint32_t count = 0;
    assert_ok(ink_clusters_cull(world, &everything, draws, MOST, sizeof *draws, &count, NULL));
    for (const ink_draw *draw = draws; draw < draws + count; draw++) {
        assert_int_equal(ink_cluster_instances(world, draw->cluster, held, MOST, sizeof *held),
                         draw->count);
        tick_off(all, seen, held, draw->count);
    }
    assert_null(memchr(seen, 0, all.count));
    free(seen);
    free(all.items);
}

static ink_world *set_up_match(void) {
    ink_world *world = NULL;
    assert_ok(ink_world_create(NULL, &world, NULL));
    for (int step = 0; step < MATCH_SET_UP_STEPS; step++) {
        assert_ok(match_set_up(world, step, 0));
    }
    return world;
}

static void shuffle_backends(ink_world *world, dice *random) {
    ink_settings settings = settings_of(world);
    settings.gpu_min_count = (uint32_t)roll(random, 0, 400);
    settings.shadow_min_count = (uint32_t)roll(random, 0, 1500);
    settings.clustered_min_count = 1500;
    settings.max_handles_per_cell = (uint32_t)roll(random, 1, 5);
    assert_ok(ink_settings_set(world, &settings, NULL));
    assert_ok(ink_gpu_serve(world, roll(random, 0, 1) < 0.6, NULL));
}

TEST(a_host_that_polls_late_and_in_part_stays_exact_and_no_backend_changes_what_exists) {
    static mirror host;
    for (uint64_t seed = 31; seed < 34; seed++) {
        dice random = {seed};
        ink_world *world = set_up_match();
        ink_world *plain = set_up_match();
        memset(host.lengths, 0, sizeof host.lengths);
        host.build_count = 0;
        for (int step = 0; step < 250; step++) {
            assert_ok(match_edit(world, seed, step));
            assert_ok(match_edit(plain, seed, step));
            if (step % 20 == 0) {
                shuffle_backends(world, &random);
            }
            if (step == 177) {
                ink_backends_resend(world);
            }
            assert_ok(ink_world_update(world, (uint32_t)roll(&random, 1, 300), NULL, NULL));
            follow_flat(&host, world, (uint32_t)roll(&random, 0, 40));
            follow_gpu(&host, world, (uint32_t)roll(&random, 0, 40));
            if (step % 25 == 24) {
                assert_exact(&host, world);
            }
        }
        const instance_list grown = instances_of(world);
        const instance_list expected = instances_of(plain);
        assert_int_equal(grown.count, expected.count);
        assert_memory_equal(grown.items, expected.items, grown.count * sizeof(ink_instance));
        free(grown.items);
        free(expected.items);
        ink_world_destroy(world);
        ink_world_destroy(plain);
    }
    for (int type = 0; type < 3; type++) {
        assert_true(host.notices[type] > 0 && host.requests[type] > 0);
    }
}

TEST(more_paint_appends_gpu_handles_up_to_the_cap) {
    static mirror host;
    const ink_tier_mesh grass = plain_mesh("grass", 1);
    ink_tier_desc tier = plain_tier(0.1F, 400, &grass, 1);
    tier.backend = INK_BACKEND_GPU;
    ink_world *world = make_nursery(&tier, 1);
    add_floor(world, -0.3, -0.3, 0.5, 0.5, 0, NULL); /* within one cell */
    assert_ok(ink_gpu_serve(world, 1, NULL));
    for (size_t hits = 1; hits <= 6; hits++) {
        water_at(world, ORIGIN, 0.15F, 3);
        assert_exact(&host, world);
        assert_int_equal(host.requests[INK_GPU_BUILD], hits);
        assert_int_equal(host.build_count, hits < 4 ? hits : 4);
    }
    const ink_gpu_request build = host.builds[0];
    assert_true(build.layer == MOSS && build.tier == 0 && build.facing == 2 * INK_AXIS_Y);
    assert_true(build.cell.min.x < -0.3 && build.cell.max.x > 0.5);
    assert_ok(ink_clear(world, NULL, NULL));
    assert_exact(&host, world);
    assert_int_equal(host.build_count, 0);
    assert_int_equal(ink_gpu_instances(world, build.handle, NULL, 0, 0), 0);
    ink_world_destroy(world);
}

TEST(notices_and_requests_that_nobody_polls_take_bounded_memory) {
    const ink_tier_mesh grass = plain_mesh("grass", 1);
    ink_tier_desc tiers[] = {plain_tier(0.1F, 5, &grass, 1), plain_tier(0.1F, 5, &grass, 1)};
    tiers[0].backend = INK_BACKEND_FLAT;
    tiers[1].backend = INK_BACKEND_GPU;
    ink_world *world = make_nursery_floor(tiers, 2);
    assert_ok(ink_gpu_serve(world, 1, NULL));
    uint64_t early = 0;
    for (int round = 0; round < 60; round++) {
        soak(world, round % 2 ? 1 : 0.4F);
        settle(world);
        early = round == 9 ? stats_of(world).bytes : early;
    }
    assert_int_equal(stats_of(world).bytes, early);
    ink_world_destroy(world);
}

TEST(settings_start_at_their_documented_values_and_handles_are_from_1_to_32) {
    ink_world *world = make_world();
    ink_settings settings = settings_of(world);
    assert_true(settings.gpu_enabled && !settings.force_clustered && !settings.color_by_backend);
    assert_int_equal(settings.preview_backend, INK_PREVIEW_AUTO);
    assert_int_equal(settings.quality, INK_QUALITY_CINEMATIC);
    assert_int_equal(settings.gpu_min_count, 2000);
    assert_int_equal(settings.max_handles_per_cell, 4);
    assert_near(settings.zone_poll_rate, 10, 0);
    for (uint32_t handles = 0; handles <= 33; handles++) {
        settings.max_handles_per_cell = handles;
        assert_int_equal(ink_settings_set(world, &settings, NULL) == INK_OK,
                         handles >= 1 && handles <= 32);
    }
    ink_world_destroy(world);
}

TEST(every_backend_hands_over_the_material_shadow_collision_and_its_debug_value) {
    static const double debug_values[] = {
        [INK_BACKEND_FLAT] = 0, [INK_BACKEND_CLUSTERED] = 0.5, [INK_BACKEND_GPU] = 0.75};
    for (int32_t backend = INK_BACKEND_FLAT; backend <= INK_BACKEND_GPU; backend++) {
        ink_tier_mesh rock = plain_mesh("rock", 1);
        rock.material = "gold";
        ink_tier_desc tier = plain_tier(0.2F, 1, &rock, 1);
        tier.backend = backend;
        tier.shadow = backend != INK_BACKEND_FLAT;
        tier.collision = tier.stand_ins = backend != INK_BACKEND_CLUSTERED;
        ink_world *world = make_nursery_floor(&tier, 1);
        assert_ok(ink_gpu_serve(world, INK_GPU_BY_INSTANCES, NULL));
        soak(world, 1);
        settle(world);
        const ink_variety variety = variety_of(world, 0);
        assert_int_equal(variety.backend, backend);
        assert_string_equal(ink_asset_name(world, variety.material), "gold");
        assert_true(variety.shadow == tier.shadow && variety.collision == tier.collision);
        assert_near(variety.debug_value, -1, 0);
        ink_gpu_request build;
        assert_int_equal(ink_gpu_poll(world, &build, 1, sizeof build), backend == INK_BACKEND_GPU);
        assert_true(backend != INK_BACKEND_GPU || (build.mesh == variety.mesh && !build.variety));

        ink_settings settings = settings_of(world);
        settings.color_by_backend = 1;
        assert_ok(ink_settings_set(world, &settings, NULL));
        settle(world);
        assert_near(variety_of(world, 0).debug_value, debug_values[backend], 0);
        ink_world_destroy(world);
    }
}

TEST(one_hit_grows_a_gpu_tier_and_its_instant_instances_stay_off_the_gpu) {
    const ink_tier_mesh grass = plain_mesh("grass", 1);
    ink_tier_desc tier = plain_tier(0.2F, 10, &grass, 1);
    tier.backend = INK_BACKEND_GPU;
    tier.instant = 5;
    ink_world *world = make_nursery_floor(&tier, 1);
    assert_ok(ink_gpu_serve(world, INK_GPU_BY_INSTANCES, NULL));
    water_at(world, ORIGIN, 1, 2);
    settle(world);
    const ink_stats stats = stats_of(world);
    assert_int_equal(stats.flat_instances + stats.clustered_instances, 5);
    assert_true(stats.gpu_instances > 40);
    assert_int_equal(stats.splats, 1);
    ink_world_destroy(world);
}

static uint64_t count_handed_over(mirror *host, ink_world *world) {
    static ink_draw draws[MOST];
    follow_flat(host, world, UINT32_MAX);
    follow_gpu(host, world, UINT32_MAX);
    ink_cull_desc everything;
    ink_cull_desc_init(&everything, sizeof everything);
    uint32_t count = 0;
    assert_ok(ink_clusters_cull(world, &everything, draws, MOST, sizeof *draws, &count, NULL));
    uint64_t total = host->lengths[0];
    for (uint32_t index = 0; index < count; index++) {
        total += draws[index].count;
    }
    for (size_t index = 0; index < host->build_count; index++) {
        total += host->builds[index].count;
    }
    return total;
}

TEST(each_instance_is_in_one_backend_after_every_update_of_a_move) {
    static mirror host;
    static const int32_t route[] = {INK_BACKEND_CLUSTERED, INK_BACKEND_GPU,       INK_BACKEND_FLAT,
                                    INK_BACKEND_GPU,       INK_BACKEND_CLUSTERED, INK_BACKEND_FLAT};
    const ink_tier_mesh mesh = plain_mesh("grass", 1);
    const ink_tier_desc tier = plain_tier(0.2F, 5, &mesh, 1);
    ink_world *world = make_nursery_floor(&tier, 1);
    assert_ok(ink_gpu_serve(world, INK_GPU_BY_INSTANCES, NULL));
    soak(world, 0.5F);
    settle(world);
    for (size_t leg = 0; leg < COUNT(route); leg++) {
        ink_settings settings = settings_of(world);
        settings.gpu_min_count = route[leg] == INK_BACKEND_GPU ? 1 : MOST;
        settings.shadow_min_count = settings.clustered_min_count =
            route[leg] == INK_BACKEND_FLAT ? MOST : 1;
        assert_ok(ink_settings_set(world, &settings, NULL));
        water_at(world, V(1.5 * (double)leg - 4, 0, 0), 1, 1.5);
        int updates = 0;
        for (int32_t caught_up = 0; !caught_up; updates++) {
            assert_ok(ink_world_update(world, 6, &caught_up, NULL));
            assert_int_equal(count_handed_over(&host, world), stats_of(world).instances);
        }
        assert_true(updates > 3);
        assert_int_equal(variety_of(world, 0).backend, route[leg]);
        assert_exact(&host, world);
    }
    ink_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_follows_its_four_rules),
        cmocka_unit_test(settings_override_the_rules),
        cmocka_unit_test(a_count_that_hovers_at_a_threshold_does_not_flip_the_backend),
        cmocka_unit_test(gpu_that_nobody_serves_falls_back_with_one_log_line),
        cmocka_unit_test(
            a_host_that_polls_late_and_in_part_stays_exact_and_no_backend_changes_what_exists),
        cmocka_unit_test(more_paint_appends_gpu_handles_up_to_the_cap),
        cmocka_unit_test(notices_and_requests_that_nobody_polls_take_bounded_memory),
        cmocka_unit_test(settings_start_at_their_documented_values_and_handles_are_from_1_to_32),
        cmocka_unit_test(
            every_backend_hands_over_the_material_shadow_collision_and_its_debug_value),
        cmocka_unit_test(one_hit_grows_a_gpu_tier_and_its_instant_instances_stay_off_the_gpu),
        cmocka_unit_test(each_instance_is_in_one_backend_after_every_update_of_a_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
