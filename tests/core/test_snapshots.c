/* Snapshots: what they keep, what they survive, and what they refuse. */
#include "ledger.h"
#include "props.h"
#include "seal.h"
#include "twins.h"

enum { GARDEN = STAIN + 1 };

static ink_world *played_arena(uint64_t seed, int edits) {
    ink_world *world = make_arena(NULL, 0);
    assert_ok(ink_viewer_set(world, 1, &ORIGIN, NULL));
    for (int step = 0; step < edits; step++) {
        edit_arena(world, seed, step);
    }
    return world;
}

TEST(a_fresh_world_gets_all_of_the_state_and_carries_on_alike) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        ink_world *saved = played_arena(seed, 200);
        ink_world *fresh = make_arena(NULL, (int)seed);
        assert_ok(ink_viewer_set(fresh, 1, &ORIGIN, NULL));
        const ink_bytes snapshot = snapshot_of(saved);
        assert_string_equal(load(fresh, snapshot).message, "");
        const event_tally raised = tally_events(fresh);
        assert_true(raised.counts[INK_EVENT_INSTANCE_ADDED] > 100);
        assert_int_equal(raised.counts[INK_EVENT_SPLAT] + raised.counts[INK_EVENT_PROMOTE_EFFECT],
                         0);
        assert_true(ink_harvests_get(fresh, NULL, 0, 0) > 5);
        assert_twins(saved, fresh);
        for (int step = 4; step < 200; step += 12) { /* where movables stand is the host's */
            edit_arena(fresh, seed, step);
        }
        for (int step = 200; step < 260; step++) {
            edit_arena(saved, seed, step);
            edit_arena(fresh, seed, step);
        }
        assert_twins(saved, fresh);
        load(saved, snapshot);
        load(fresh, snapshot);
        assert_twins(saved, fresh);
        free_bytes(snapshot);
        ink_world_destroy(saved);
        ink_world_destroy(fresh);
    }
}

TEST(size_follows_the_painted_area_and_not_the_history) {
    ink_world *worn = make_yard();
    ink_world *fresh = make_yard();
    dice random = {3};
    for (int shot = 0; shot < 2000; shot++) {
        paint(worn, shot % 3, roll_within(&random, V(-5, 0, -5), V(5, 0, 5)), UP, 1);
    }
    assert_ok(ink_clear(worn, NULL, NULL));
    paint(worn, RED, ORIGIN, UP, 2);
    paint(fresh, RED, ORIGIN, UP, 2);
    assert_twins(worn, fresh);
    ink_world_destroy(worn);
    ink_world_destroy(fresh);
}

static void assert_refused(ink_world *world, ink_bytes bytes, const ink_read_desc *desc,
                           ink_status status, const char *cause) {
    const uint64_t hash = ink_world_hash(world);
    ink_error error;
    assert_int_equal(ink_snapshot_read(world, &bytes, 1, desc, NULL, 0, &error), status);
    assert_non_null(strstr(error.message, cause));
    assert_int_equal(ink_world_hash(world), hash);
}

TEST(bad_data_is_refused_with_the_cause_and_changes_nothing) {
    ink_world *world = make_yard();
    paint(world, GARDEN, V(1, 0, 1), UP, 0.7);
    const ink_bytes good = snapshot_of(world);
    uint8_t *data = (uint8_t *)good.data;
    paint(world, BLUE, ORIGIN, UP, 2);
    for (uint64_t size = 0; size < good.size; size++) {
        const ink_bytes cut = copy_bytes((ink_bytes){data, size});
        assert_refused(world, cut, NULL, INK_ERROR_FORMAT, "cut short");
        free_bytes(cut);
        data[size] ^= 0x10;
        assert_refused(world, good, NULL, size / 2 == 2 ? INK_ERROR_UNSUPPORTED : INK_ERROR_FORMAT,
                       size < 4    ? "not an Inkfield"
                       : size < 6  ? "newer"
                       : size < 32 ? "the data is"
                                   : "damaged");
        data[size] ^= 0x10;
    }
    assert_refused(world, good, &(ink_read_desc){sizeof(ink_read_desc), 0, 100}, INK_ERROR_LIMIT,
                   "max_bytes");
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.voxel_size = 0.2;
    ink_world *coarse = make_world_from(&desc);
    assert_refused(coarse, good, NULL, INK_ERROR_ARGUMENT, "voxel_size");
    ink_world_desc_init(&desc, sizeof desc);
    desc.handedness = INK_LEFT_HANDED;
    ink_world *mirrored = make_world_from(&desc);
    assert_refused(mirrored, good, NULL, INK_ERROR_ARGUMENT, "of a right-handed world");
    ink_world_destroy(mirrored);
    assert_int_equal(ink_snapshot_read(world, (ink_bytes[]){good, good}, 2, NULL, NULL, 0, NULL),
                     INK_ERROR_FORMAT);
    free_bytes(good);
    ink_world_destroy(coarse);
    ink_world_destroy(world);
}

TEST(ids_of_a_newer_placement_are_refused_with_both_numbers) {
    enum { PLACEMENT_AT = 7 };
    ink_world *world = make_yard();
    const ink_bytes snapshot = snapshot_of(world);
    uint8_t *data = (uint8_t *)snapshot.data;
    assert_int_equal(data[PLACEMENT_AT]++, INK_PLACEMENT_VERSION);
    seal_frame(data, snapshot.size);
    paint(world, BLUE, ORIGIN, UP, 2);
    assert_refused(world, snapshot, NULL, INK_ERROR_UNSUPPORTED,
                   "placement version 2, which is newer than this library's 1");
    free_bytes(snapshot);
    ink_world_destroy(world);
}

TEST(a_load_that_runs_out_of_memory_changes_nothing) {
    ink_world *saved = played_arena(4, 60);
    const ink_bytes snapshot = snapshot_of(saved);
    ledger book = {0, 0, -1};
    const ink_world_desc desc = desc_with(&book);
    ink_world *world = make_arena(&desc, 0);
    assert_ok(ink_viewer_set(world, 1, &ORIGIN, NULL));
    for (int step = 0; step < 40; step++) {
        edit_arena(world, 5, step);
    }
    const uint64_t hash = ink_world_hash(world);
    long allowance = 0;
    for (;; allowance += 1 + allowance / 16) {
        book.allowance = allowance;
        const ink_status status = ink_snapshot_read(world, &snapshot, 1, NULL, NULL, 0, NULL);
        if (status == INK_OK) {
            break;
        }
        assert_int_equal(status, INK_ERROR_MEMORY);
        assert_int_equal(ink_world_hash(world), hash);
    }
    assert_true(allowance > 10);
    book.allowance = -1;
    assert_twins(saved, world);
    free_bytes(snapshot);
    ink_world_destroy(saved);
    ink_world_destroy(world);
    assert_int_equal(book.bytes, 0);
}

static void add_plain_layer(ink_world *world, const char *name) {
    ink_layer_desc layer;
    ink_layer_desc_init(&layer, sizeof layer);
    layer.name = name;
    assert_ok(ink_layer_add(world, &layer, NULL, NULL));
}

TEST(a_save_survives_a_reordered_and_extended_configuration) {
    ink_world *saved = make_yard();
    paint(saved, GARDEN, ORIGIN, UP, 3);
    paint(saved, RED, V(2, 0, 0), UP, 1.5);
    paint(saved, BLUE, V(3, 0, 0), UP, 1);
    ink_world *world = NULL;
    assert_ok(ink_world_create(NULL, &world, NULL));
    add_plain_layer(world, "gold");
    add_garden(world);
    add_plain_layer(world, "blue");
    add_plain_layer(world, "red");
    add_floor(world, -5, -5, 5, 5, 0, NULL);
    const ink_bytes snapshot = snapshot_of(saved);
    assert_string_equal(load(world, snapshot).message, "");
    assert_int_equal(owner_at(world, V(3, 0, 0), UP), 2);
    assert_twins(saved, world);
    free_bytes(snapshot);
    ink_world_destroy(saved);
    ink_world_destroy(world);
}

TEST(what_no_longer_fits_is_reported_and_the_rest_is_kept) {
    ink_world *saved = make_yard();
    add_floor(saved, 20, 0, 25, 5, 0, NULL);
    paint(saved, RED, V(-3, 0, 0), UP, 1);
    paint(saved, RED, V(22, 0, 2), UP, 1);
    paint(saved, BLUE, ORIGIN, UP, 1);
    paint(saved, GARDEN, V(3, 0, 0), UP, 1);
    ink_world *world = NULL;
    assert_ok(ink_world_create(NULL, &world, NULL));
    add_plain_layer(world, "red");
    add_plain_layer(world, "garden");
    add_floor(world, -5, -5, 5, 5, 0, NULL);
    const ink_bytes snapshot = snapshot_of(saved);
    const ink_read_report report = load(world, snapshot);
    assert_true(report.cells_of_lost_layers && report.cells_of_lost_styles &&
                report.stranded_cells);
    assert_non_null(strstr(report.message, "\"blue\""));
    assert_paint(world, 0, V(-3, 0, 0), UP, 1);
    assert_paint(world, 1, V(3, 0, 0), UP, 1);
    assert_int_equal(owner_at(world, ORIGIN, UP), INK_NONE);
    add_floor(world, 20, 0, 25, 5, 0, NULL);
    assert_paint(world, 0, V(22, 0, 2), UP, 1);
    free_bytes(snapshot);
    ink_world_destroy(saved);
    ink_world_destroy(world);
}

TEST(another_seed_is_reported_and_the_paint_is_kept) {
    ink_world_desc desc;
    ink_world_desc_init(&desc, sizeof desc);
    desc.seed = 7;
    ink_world *seeded = make_world_from(&desc);
    ink_world *usual = make_world();
    add_floor(seeded, -5, -5, 5, 5, 0, NULL);
    add_floor(usual, -5, -5, 5, 5, 0, NULL);
    paint(seeded, RED, ORIGIN, UP, 1);
    const ink_bytes snapshot = snapshot_of(seeded);
    assert_false(load(seeded, snapshot).other_seed);
    const ink_read_report report = load(usual, snapshot);
    assert_true(report.other_seed);
    assert_non_null(strstr(report.message, "seed"));
    assert_paint(usual, RED, ORIGIN, UP, 1);
    free_bytes(snapshot);
    ink_world_destroy(seeded);
    ink_world_destroy(usual);
}

TEST(regions_page_out_and_back_in) {
    ink_world *world = make_yard();
    ink_world *twin = make_yard();
    paint(world, GARDEN, ORIGIN, UP, 4);
    paint(twin, GARDEN, ORIGIN, UP, 4);
    ink_region region;
    ink_bytes page;
    assert_ok(ink_region_at(world, &V(2, 0, 2), &region, NULL));
    const instance_list grown = instances_of(world);
    size_t outside = 0;
    for (const ink_instance *next = grown.items; next < grown.items + grown.count; next++) {
        ink_region own;
        assert_ok(ink_region_at(world, &next->position, &own, NULL));
        outside += memcmp(&own, &region, sizeof own) != 0;
    }
    free(grown.items);
    assert_in_range(outside, 100, grown.count - 100);
    assert_ok(ink_region_page_out(world, &region, &page, NULL));
    page = copy_bytes(page);
    /* Those on the border read paint from across it. */
    assert_in_range(count_grown(world, NULL), outside - 5, outside);
    const ink_hit_result refused = paint(world, RED, V(-1, 0, 2), UP, 1);
    assert_false(refused.accepted);
    assert_string_equal(ink_refusal_name(refused.reason), "paged_out");
    assert_int_not_equal(ink_snapshot_write(world, NULL, 0, &(ink_bytes){0}, NULL), INK_OK);
    assert_true(paint(world, RED, V(-3, 0, -3), UP, 1).accepted);
    paint(twin, RED, V(-3, 0, -3), UP, 1);
    load(world, page);
    assert_twins(world, twin);
    ink_region_info regions[16];
    uint32_t count = 0;
    assert_ok(ink_regions_get(world, regions, COUNT(regions), sizeof *regions, &count, NULL));
    uint64_t sum = 0;
    for (uint32_t index = 0; index < count; index++) {
        sum += regions[index].hash;
    }
    assert_int_equal(sum, ink_world_hash(world));
    free_bytes(page);
    ink_world_destroy(world);
    ink_world_destroy(twin);
}

static ink_surface add_west(ink_world *world) {
    return add_floor(world, -5, -5, 0.2, 5, 0, NULL);
}

/* One neighbour runs on from the floor, and the other is a shelf in the floor's own cells. */
static void add_neighbours(ink_world *world, ink_surface neighbours[2]) {
    neighbours[0] = add_floor(world, 0.2, -5, 5, 5, 0, NULL);
    neighbours[1] = add_floor(world, -2, -0.3, -1.5, 0.3, 0.5, NULL);
}

TEST(a_world_and_its_save_spare_the_paint_of_unloaded_neighbours_alike) {
    for (int removes = 0; removes < 2; removes++) {
        ink_world *worlds[] = {make_world(), make_world()};
        const ink_surface floors[] = {add_west(worlds[0]), add_west(worlds[1])};
        ink_surface neighbours[2];
        add_neighbours(worlds[0], neighbours);
        paint(worlds[0], RED, ORIGIN, UP, 3);
        const double owned = owned_on(worlds[0], neighbours[0], RED);
        assert_ok(ink_surface_unload(worlds[0], neighbours[0], NULL));
        assert_ok(ink_surface_unload(worlds[0], neighbours[1], NULL));
        const ink_bytes save = snapshot_of(worlds[0]);
        load(worlds[1], save);
        free_bytes(save);
        for (int index = 0; index < 2; index++) {
            ink_scope scope = whole_scope();
            scope.surfaces = &floors[index];
            scope.surface_count = 1;
            assert_ok(removes ? ink_surface_remove(worlds[index], floors[index], NULL)
                              : ink_clear(worlds[index], &scope, NULL));
        }
        assert_int_equal(ink_world_hash(worlds[0]), ink_world_hash(worlds[1]));
        const ink_surface floor = removes ? add_west(worlds[1]) : floors[1];
        add_neighbours(worlds[1], neighbours);
        assert_paint(worlds[1], RED, V(-1, 0, 0), UP, 0);
        assert_paint(worlds[1], RED, V(0.55, 0, 0), UP, 1);
        assert_paint(worlds[1], RED, V(-1.75, 0.5, 0), UP, 1);
        assert_near(owned_on(worlds[1], neighbours[0], RED), owned, 6 * 0.25);
        assert_ok(ink_surface_remove(worlds[1], neighbours[0], NULL));
        assert_ok(ink_surface_remove(worlds[1], floor, NULL));
        assert_ok(ink_surface_remove(worlds[1], neighbours[1], NULL));
        assert_int_equal(ink_world_hash(worlds[1]), 0);
        ink_world_destroy(worlds[0]);
        ink_world_destroy(worlds[1]);
    }
}

static ink_surface add_quarter(ink_world *world, int quarter) {
    const double x = quarter & 1 ? 0.55 : -3;
    const double z = quarter & 2 ? 0.55 : -3;
    return add_floor(world, x, z, x + 3.55, z + 3.55, 0.5, NULL);
}

TEST(the_corner_of_an_unloaded_floor_is_spared_where_four_meet) {
    for (int way = 0; way < 4 * 4; way++) {
        const int away = way / 4;
        const int removed = way % 4;
        ink_world *world = make_world();
        ink_surface floors[4];
        for (int quarter = 0; quarter < 4; quarter++) {
            floors[quarter] = add_quarter(world, quarter);
        }
        assert_ok(ink_fill(world, NULL, RED, INK_NONE, NULL));
        assert_ok(ink_surface_unload(world, floors[away], NULL));
        ink_scope level = whole_scope();
        level.max_slope = 30;
        assert_ok(removed == away ? ink_clear(world, &level, NULL)
                                  : ink_surface_remove(world, floors[removed], NULL));
        add_quarter(world, away);
        assert_paint(world, RED, V(away & 1 ? 0.9 : 0.15, 0.5, away & 2 ? 0.9 : 0.15), UP, 1);
        ink_world_destroy(world);
    }
}

TEST(paint_along_a_seam_with_a_region_that_is_paged_out_is_spared) {
    ink_world *world = make_world();
    const ink_surface east = add_floor(world, 0.2, 2, 5, 8, 0, NULL);
    const ink_surface west = add_west(world);
    paint(world, RED, V(0, 0, 4), UP, 1.5);
    ink_region region;
    ink_bytes page;
    assert_ok(ink_surface_unload(world, west, NULL));
    assert_ok(ink_region_at(world, &V(-1, 0, 4), &region, NULL));
    assert_ok(ink_region_page_out(world, &region, &page, NULL));
    assert_ok(ink_surface_remove(world, east, NULL));
    add_west(world);
    assert_paint(world, RED, V(-0.1, 0, 4), UP, 1);
    ink_world_destroy(world);
}

typedef struct crate_way {
    double voxel_size, scale, side, x;
    const char *complaint;
} crate_way;

static ink_status add_crate_so(ink_world *world, crate_way way, ink_surface *crate,
                               ink_error *error) {
    ink_surface_desc desc = movable_desc();
    desc.key = 77;
    desc.voxel_size = way.voxel_size;
    desc.scale = way.scale;
    return try_crate(world, V(way.x, 0, 0), V(way.x + way.side, 1, 1), &desc, crate, error);
}

static const crate_way FIRST_WAY = {0, 1, 1, 0, NULL};
static const crate_way OTHER_WAYS[] = {
    {0.04, 1, 1, 0, "key 77 was made with a voxel_size of 0.015625 and a scale of 1, and"},
    {0, 1.1, 1, 0, "the surface has 0.015625 and 1.1"},
    {0, 1, 2, 0, "the surface has 0.03125 and 1"},
    {0, 1, 1, 20, "elsewhere in rest space"}};

static ink_bytes save_of_crate(ink_bytes *recording) {
    ink_world *world = make_world();
    ink_recorder *recorder = NULL;
    ink_bytes frame;
    assert_ok(add_crate_so(world, FIRST_WAY, NULL, NULL));
    assert_ok(ink_recorder_create(world, &recorder, NULL));
    paint(world, RED, V(0.7, 1, 0.7), UP, 0.1);
    assert_ok(ink_recorder_frame(recorder, 0, INK_FRAME_EDITS, &frame, NULL));
    *recording = copy_bytes(frame);
    const ink_bytes save = snapshot_of(world);
    ink_recorder_destroy(recorder);
    ink_world_destroy(world);
    return save;
}

static void assert_misfit(ink_status status, const ink_error *error, crate_way way) {
    assert_int_equal(status, INK_ERROR_ARGUMENT);
    assert_non_null(strstr(error->message, way.complaint));
}

TEST(paint_is_not_read_onto_a_canvas_of_another_grid) {
    ink_bytes recording;
    const ink_bytes save = save_of_crate(&recording);
    ink_error error;
    for (size_t way = 0; way < COUNT(OTHER_WAYS); way++) {
        ink_world *world = make_world();
        assert_ok(add_crate_so(world, OTHER_WAYS[way], NULL, NULL));
        assert_ok(ink_fill(world, NULL, BLUE, INK_NONE, NULL));
        const uint64_t hash = ink_world_hash(world);
        uint64_t cursor = 0;
        assert_misfit(ink_snapshot_read(world, &save, 1, NULL, NULL, 0, &error), &error,
                      OTHER_WAYS[way]);
        assert_misfit(ink_replay_advance(world, &recording, 0, 0, &cursor, &error), &error,
                      OTHER_WAYS[way]);
        assert_int_equal(ink_world_hash(world), hash);
        ink_world_destroy(world);
    }
    ink_world *world = make_world();
    assert_ok(add_crate_so(world, (crate_way){0.02, 1 + 1e-6, 1.1, 0, NULL}, NULL, NULL));
    assert_string_equal(load(world, save).message, "");
    assert_paint(world, RED, V(0.7, 1, 0.7), UP, 1);
    ink_world_destroy(world);
    free_bytes(save);
    free_bytes(recording);
}

TEST(a_canvas_of_another_grid_is_not_added_under_paint_that_waits) {
    ink_bytes recording;
    const ink_bytes save = save_of_crate(&recording);
    ink_world *world = make_world();
    load(world, save);
    const ink_bytes again = snapshot_of(world);
    assert_int_equal(again.size, save.size);
    assert_memory_equal(again.data, save.data, save.size);
    ink_error error;
    ink_surface crate = 0;
    for (int round = 0; round < 2; round++) {
        for (size_t way = 0; way < COUNT(OTHER_WAYS); way++) {
            assert_misfit(add_crate_so(world, OTHER_WAYS[way], NULL, &error), &error,
                          OTHER_WAYS[way]);
        }
        assert_int_equal(stats_of(world).surfaces, 0);
        assert_ok(add_crate_so(world, FIRST_WAY, &crate, NULL));
        assert_paint(world, RED, V(0.7, 1, 0.7), UP, 1);
        assert_ok(ink_world_reset(world, NULL));
        paint(world, RED, V(0.7, 1, 0.7), UP, 0.1);
        assert_ok(ink_surface_unload(world, crate, NULL));
    }
    assert_ok(ink_clear(world, NULL, NULL));
    assert_ok(add_crate_so(world, OTHER_WAYS[0], NULL, NULL));
    ink_world_destroy(world);
    free_bytes(save);
    free_bytes(again);
    free_bytes(recording);
}

static ink_world *world_with_unloaded_crate(const ink_world_desc *desc, crate_way way) {
    ink_world *world = desc ? make_world_from(desc) : make_world();
    ink_surface crate = 0;
    assert_ok(add_crate_so(world, way, &crate, NULL));
    assert_ok(ink_fill(world, NULL, RED, INK_NONE, NULL));
    assert_ok(ink_surface_unload(world, crate, NULL));
    return world;
}

TEST(a_scale_may_differ_by_noise_but_not_by_what_would_move_paint) {
    static const struct {
        double center, scale;
        ink_status status;
    } cases[] = {{8, 0.99999994, INK_OK},
                 {-8, 0.99999994, INK_OK},
                 {0, 1.00005, INK_OK},
                 {1600, 1.00005, INK_ERROR_ARGUMENT},
                 {1600, 1.0000002, INK_OK}};
    for (size_t index = 0; index < COUNT(cases); index++) {
        crate_way way = {0, 1, 1, cases[index].center - 0.5, NULL};
        ink_world *world = world_with_unloaded_crate(NULL, way);
        way.scale = cases[index].scale;
        assert_int_equal(add_crate_so(world, way, NULL, NULL), cases[index].status);
        assert_near(coverage_of(world, NULL).owned[RED], cases[index].status == INK_OK ? 6 : 0,
                    0.01);
        ink_world_destroy(world);
    }
}

TEST(removing_an_own_canvas_frees_the_paint_of_a_larger_mesh_that_it_had) {
    ink_world *world = world_with_unloaded_crate(NULL, (crate_way){0.02, 1, 2, 0, NULL});
    ink_surface crate = 0;
    assert_ok(add_crate_so(world, (crate_way){0.02, 1, 1, 0, NULL}, &crate, NULL));
    assert_ok(ink_surface_remove(world, crate, NULL));
    assert_int_equal(ink_world_hash(world), 0);
    ink_world_destroy(world);
}

static void count_bare_starts(void *count, int32_t level, const char *message) {
    *(int *)count += level == INK_LOG_WARNING && strstr(message, "key 77 starts bare");
}

TEST(a_surface_may_take_the_grid_of_its_paint_and_starts_bare_if_that_is_no_use) {
    for (int fits = 0; fits < 2; fits++) {
        int warnings = 0;
        ledger book = {.allowance = -1};
        ink_world_desc world_desc = desc_with(&book);
        world_desc.log = count_bare_starts;
        world_desc.log_user = &warnings;
        ink_world *world = world_with_unloaded_crate(&world_desc, (crate_way){0.1, 1, 1, 0, NULL});
        const uint64_t hash = ink_world_hash(world);
        ink_surface_desc desc = movable_desc();
        desc.key = 77;
        desc.voxel_size = 0.2;
        desc.scale = 1.5;
        desc.origin.x = fits ? 0 : 200;
        desc.flags |= INK_SURFACE_MATCH_PAINT;
        ink_status status = INK_ERROR_MEMORY;
        for (long allowance = 0; status == INK_ERROR_MEMORY; allowance++) {
            assert_int_equal(ink_world_hash(world), hash);
            assert_int_equal(stats_of(world).surfaces, 0);
            book.allowance = allowance;
            status = try_crate(world, ORIGIN, V(1, 1, 1), &desc, NULL, NULL);
            book.allowance = -1;
        }
        assert_ok(status);
        assert_int_equal(ink_world_hash(world), fits ? hash : 0);
        assert_near(coverage_of(world, NULL).owned[RED], fits ? 6 : 0, 0.01);
        assert_int_equal(warnings, !fits);
        ink_world_destroy(world);
    }
}

TEST(edits_on_two_grids_of_one_canvas_are_recorded_as_a_keyframe) {
    ink_world *worlds[] = {make_world(), make_world()};
    ink_recorder *recorder = NULL;
    ink_surface crate = 0;
    assert_ok(add_crate_so(worlds[0], FIRST_WAY, &crate, NULL));
    assert_ok(ink_recorder_create(worlds[0], &recorder, NULL));
    paint(worlds[0], RED, V(0.7, 1, 0.7), UP, 0.1);
    assert_ok(ink_surface_remove(worlds[0], crate, NULL));
    assert_ok(add_crate_so(worlds[0], OTHER_WAYS[0], NULL, NULL));
    assert_ok(add_crate_so(worlds[1], OTHER_WAYS[0], NULL, NULL));
    paint(worlds[0], BLUE, V(0.3, 1, 0.3), UP, 0.1);
    ink_bytes frame;
    uint64_t cursor = 0;
    assert_ok(ink_recorder_frame(recorder, 0, INK_FRAME_EDITS, &frame, NULL));
    assert_ok(ink_replay_advance(worlds[1], &frame, 0, 0, &cursor, NULL));
    assert_int_equal(ink_world_hash(worlds[1]), ink_world_hash(worlds[0]));
    ink_recorder_destroy(recorder);
    ink_world_destroy(worlds[0]);
    ink_world_destroy(worlds[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fresh_world_gets_all_of_the_state_and_carries_on_alike),
        cmocka_unit_test(size_follows_the_painted_area_and_not_the_history),
        cmocka_unit_test(bad_data_is_refused_with_the_cause_and_changes_nothing),
        cmocka_unit_test(ids_of_a_newer_placement_are_refused_with_both_numbers),
        cmocka_unit_test(a_load_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(a_save_survives_a_reordered_and_extended_configuration),
        cmocka_unit_test(what_no_longer_fits_is_reported_and_the_rest_is_kept),
        cmocka_unit_test(another_seed_is_reported_and_the_paint_is_kept),
        cmocka_unit_test(regions_page_out_and_back_in),
        cmocka_unit_test(a_world_and_its_save_spare_the_paint_of_unloaded_neighbours_alike),
        cmocka_unit_test(paint_along_a_seam_with_a_region_that_is_paged_out_is_spared),
        cmocka_unit_test(paint_is_not_read_onto_a_canvas_of_another_grid),
        cmocka_unit_test(a_canvas_of_another_grid_is_not_added_under_paint_that_waits),
        cmocka_unit_test(the_corner_of_an_unloaded_floor_is_spared_where_four_meet),
        cmocka_unit_test(a_scale_may_differ_by_noise_but_not_by_what_would_move_paint),
        cmocka_unit_test(removing_an_own_canvas_frees_the_paint_of_a_larger_mesh_that_it_had),
        cmocka_unit_test(
            a_surface_may_take_the_grid_of_its_paint_and_starts_bare_if_that_is_no_use),
        cmocka_unit_test(edits_on_two_grids_of_one_canvas_are_recorded_as_a_keyframe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
