/* Creates, updates and destroys worlds. */

#include "world/argument.h"

const char *ink_version(void) {
    return INK_VERSION;
}

static ink_space space_of(const ink_world_desc *desc) {
    const double widest_margin = 4; /* voxels */
    const double units_per_voxel = desc->voxel_size * desc->units_per_meter;
    return (ink_space){
        .voxels_per_unit = 1 / units_per_voxel,
        .units_per_voxel = units_per_voxel,
        .voxel_size = desc->voxel_size,
        .search_margin = desc->surface_margin / desc->voxel_size,
        .margin = ink_min(desc->surface_margin / desc->voxel_size, widest_margin),
        .up_axis = desc->up_axis,
        .left_handed = desc->handedness == INK_LEFT_HANDED,
        .reversed = (desc->handedness == INK_LEFT_HANDED) != (desc->winding == INK_CLOCKWISE),
    };
}

static void connect_parts(ink_world *world, const ink_world_desc *desc) {
    ink_memory *memory = &world->memory;

    world->space = space_of(desc);
    world->jobs = (ink_jobs){desc->parallel_for, desc->parallel_user};
    world->desc = *desc;
    world->desc.filter = NULL;
    world->styles = (ink_styles){
        .catalog = &world->catalog, .seed = desc->seed, .voxel_size = desc->voxel_size};
    world->fitter.memory = memory;
    world->listeners.memory = memory;
    world->catalog = (ink_catalog){.memory = memory, .space = &world->space};
    ink_settings_init(&world->settings, sizeof world->settings);
    world->events = (ink_events){.memory = memory, .limit = desc->max_events};
    ink_surfaces_init(&world->surfaces, memory, &world->space);
    ink_state_init(&world->state, memory, &world->surfaces, &world->layers, &world->styles,
                   &world->stamps);
    world->scatter =
        (ink_scatter){.memory = memory,
                      .stores = {&world->store, &world->decals, &world->effects, &world->builds}};
    for (int kind = 0; kind < INK_STORES; kind++) {
        ink_store_init(world->scatter.stores[kind], kind, memory, &world->events);
    }
    ink_backends_init(&world->backends, &world->store, &world->catalog, &world->settings);
    const ink_view_sources sources = {memory,
                                      &world->space,
                                      &world->state.canvas,
                                      &world->state.changes,
                                      world->layers.looks,
                                      world->layers.blends,
                                      &world->layers.count};
    ink_views_init(&world->views, &sources);
}

ink_status ink_world_create(const ink_world_desc *desc, ink_world **world, ink_error *error) {
    INK_REQUIRE(world, error);
    *world = NULL;
    ink_world_desc given;
    ink_world_desc_init(&given, sizeof given);
    if (desc) {
        INK_TRY(ink_section_read(INK_SECTION_WORLD, &given, desc, 0, error));
    }
    if (!given.allocate != !given.release) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "allocate and release must be given together");
    }
    ink_memory memory = ink_memory_root(&given);
    ink_world *made = ink_allocate_zeroed(&memory, 1, sizeof(ink_world));
    if (!made) {
        return INK_FAIL_MEMORY(error);
    }
    made->memory = memory;
    connect_parts(made, &given);
    const ink_status status = ink_world_set_filter(made, given.filter, error);
    if (status != INK_OK) {
        ink_world_destroy(made);
        return status;
    }
    *world = made;
    return INK_OK;
}

void ink_world_destroy(ink_world *world) {
    if (!world) {
        return;
    }
    ink_views_free(&world->views);
    ink_backends_free(&world->backends);
    for (int kind = 0; kind < INK_STORES; kind++) {
        ink_store_free(world->scatter.stores[kind]);
    }
    for (int layer = 0; layer < INK_MAX_LAYERS; layer++) {
        ink_release(&world->memory, world->fronts[layer], sizeof(ink_front));
    }
    ink_events_free(&world->events);
    ink_state_free(&world->state);
    ink_fitter_free(&world->fitter);
    ink_listeners_free(&world->listeners);
    ink_styles_free(&world->styles);
    ink_catalog_free(&world->catalog);
    ink_stamps_free(&world->stamps, &world->memory);
    ink_layers_free(&world->layers, &world->memory);
    ink_surfaces_free(&world->surfaces);
    ink_memory memory = world->memory;
    ink_release(&memory, world, sizeof(ink_world));
}

ink_status ink_world_get_desc(const ink_world *world, ink_world_desc *desc, ink_error *error) {
    INK_REQUIRE(world, error);
    return ink_desc_write(desc, &world->desc, sizeof world->desc, error);
}

const char *ink_simd_name(int32_t simd) {
    static const char *const names[] = {"auto", "scalar", "avx2", "avx512", "neon"};
    return simd >= 0 && (size_t)simd < INK_COUNT_OF(names) ? names[simd] : NULL;
}

ink_status ink_world_set_simd(ink_world *world, int32_t simd, ink_error *error) {
    INK_REQUIRE(world, error);
    if (!ink_simd_name(simd)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "there is no vector path %d", simd);
    }
    if (!ink_kernels_for(simd)) {
        return INK_FAIL(error, INK_ERROR_UNSUPPORTED, "this processor lacks %s",
                        ink_simd_name(simd));
    }
    world->state.kernels = ink_kernels_for(simd);
    return INK_OK;
}

static uint64_t pending_work(const ink_world *world) {
    return ink_changes_count(&world->state.changes, INK_FOR_SCORE) +
           ink_changes_count(&world->state.changes, INK_FOR_SCATTER) +
           ink_backends_pending(&world->backends) + ink_views_pending(&world->views);
}

enum { UPDATE_VIEWS, UPDATE_SCATTER, UPDATE_BACKENDS, UPDATE_SCORE, UPDATE_PARTS };

static bool follow_instances(ink_world *world) {
    const bool had_fallen_back = world->backends.fell_back;
    const bool roomy = ink_backends_follow(&world->backends, &world->jobs);
    if (world->backends.fell_back && !had_fallen_back) {
        ink_world_log(world, INK_LOG_INFO,
                      "nobody serves the gpu backend, so tiers that ask for it use clustered");
    }
    return roomy;
}

static bool update_part(ink_world *world, uint32_t part, uint32_t *budget) {
    if (part == UPDATE_VIEWS) {
        return ink_views_update(&world->views, budget);
    }
    if (part == UPDATE_SCATTER) {
        const ink_soil soil = ink_world_soil(world);
        const bool roomy =
            ink_scatter_update(&world->scatter, &soil, &world->state.changes, &world->jobs, budget);
        return follow_instances(world) && roomy;
    }
    if (part == UPDATE_BACKENDS) {
        return ink_backends_move(&world->backends, budget);
    }
    ink_score_update(&world->state.score, budget);
    return true;
}

/* Each part is first offered an equal share, so that none starves, and then whatever is left. */
static bool update_parts(ink_world *world, uint32_t budget) {
    bool roomy = true;
    const uint32_t share = (budget - 1) / UPDATE_PARTS + 1;
    world->update_turn = (world->update_turn + 1) % UPDATE_PARTS;
    for (uint32_t turn = 0; turn < 2 * UPDATE_PARTS && budget > 0; turn++) {
        const bool sharing = turn < UPDATE_PARTS;
        const uint32_t offered = sharing && share < budget ? share : budget;
        uint32_t left = offered;
        if (!update_part(world, (turn + (sharing ? world->update_turn : 0)) % UPDATE_PARTS,
                         &left)) {
            roomy = false;
        }
        budget -= offered - left;
    }
    return roomy;
}

ink_status ink_world_update(ink_world *world, uint32_t budget, int32_t *caught_up,
                            ink_error *error) {
    INK_REQUIRE(world, error);
    ink_world_bound_events(world);
    bool roomy = update_parts(world, budget == 0 ? UINT32_MAX : budget);
    roomy = follow_instances(world) && roomy; /* a small budget may not have reached scatter */
    ink_surfaces_tidy(&world->surfaces);
    ink_state_tidy(&world->state);
    for (int kind = 0; kind < INK_STORES; kind++) {
        ink_table_shrink(&world->scatter.stores[kind]->plots, &world->memory);
    }
    if (caught_up) {
        *caught_up = pending_work(world) == 0;
    }
    return roomy ? INK_OK : INK_FAIL_MEMORY(error);
}

uint64_t ink_world_hash(const ink_world *world) {
    return world ? ink_state_hash(&world->state) : 0;
}

void ink_world_stats(const ink_world *world, ink_stats *stats, size_t size) {
    if (!world || !stats) {
        return;
    }
    ink_stats found = {
        .splats = world->state.splats,
        .cells = world->state.canvas.painted,
        .bytes = world->memory.used,
        .canvas_bytes = world->state.canvas_memory.used,
        .surfaces = world->surfaces.keys.count,
        .instances = world->store.count,
        .pending_work = pending_work(world),
        .cells_grown = world->scatter.cells_grown,
        .graph_runs = world->scatter.graph_runs,
        .candidates = world->scatter.candidates,
        .decals = world->decals.count,
        .harvests = world->state.harvests.count,
        .simd = world->state.kernels->simd,
    };
    for (size_t slot = 0; slot < world->surfaces.bodies.count; slot++) {
        const ink_body *body = &world->surfaces.bodies.items[slot];
        found.triangles += body->live ? body->geometry.triangle_count : 0;
    }
    uint64_t *const by_backend[] = {[INK_BACKEND_FLAT] = &found.flat_instances,
                                    [INK_BACKEND_CLUSTERED] = &found.clustered_instances,
                                    [INK_BACKEND_GPU] = &found.gpu_instances};
    for (size_t index = 0; index < world->backends.clusters.varieties.count; index++) {
        const ink_variety_state *variety = &world->backends.clusters.varieties.items[index];
        *by_backend[variety->backend] += variety->count;
    }
    ink_result_write(stats, 0, size, &found, sizeof found);
}
