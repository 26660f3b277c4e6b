/* The public calls about varieties, their meshes' boxes, and transforms. */
#include "world/argument.h"

uint32_t ink_variety_count(const ink_world *world) {
    return world ? (uint32_t)world->catalog.varieties.count : 0;
}

static ink_status check_variety(const ink_world *world, int32_t variety, ink_error *error) {
    INK_REQUIRE(world, error);
    return (uint32_t)variety < ink_variety_count(world)
               ? INK_OK
               : INK_FAIL(error, INK_ERROR_UNKNOWN, "there is no variety %d", variety);
}

ink_status ink_variety_get(const ink_world *world, int32_t variety, ink_variety *result,
                           size_t size, ink_error *error) {
    static const float debug_values[] = {
        [INK_BACKEND_FLAT] = 0, [INK_BACKEND_CLUSTERED] = 0.5F, [INK_BACKEND_GPU] = 0.75F};
    INK_TRY(check_variety(world, variety, error));
    INK_TRY(ink_check_results(result, size, error));
    const ink_variety_entry *entry = &world->catalog.varieties.items[variety];
    const ink_variety_state state = ink_backends_variety(&world->backends, variety);
    const double units = ink_units_per_meter(&world->space);
    ink_variety found = {
        .layer = entry->layer,
        .style = entry->style,
        .tier = entry->tier,
        .tile_layer = entry->tile_layer,
        .ghost = entry->ghost,
        .rides = entry->rides,
        .instant = entry->instant,
        .mesh = entry->mesh,
        .material = entry->material,
        .pivot = entry->pivot,
        .shadow = entry->shadow,
        .collision = entry->collision,
        .stand_ins = entry->stand_ins,
        .vertex_animation = entry->vertex_animation,
        .lod_count = (uint32_t)entry->lod_count + 1,
        .lod_meshes = {entry->mesh},
        .cull_distance = entry->cull_distance * units,
        .thin_distance = entry->thin_distance * units,
        .backend = ink_shown_backend(&state),
        .debug_value =
            world->settings.color_by_backend ? debug_values[ink_shown_backend(&state)] : -1,
        .instance_count = state.count,
        .by_shaders = state.placed,
    };
    for (int lod = 1; lod <= entry->lod_count; lod++) {
        found.lod_meshes[lod] = entry->lods[lod - 1];
        found.lod_distances[lod] = ink_lod_distance(entry, lod) * units;
    }
    ink_result_write(result, 0, size, &found, sizeof found);
    return INK_OK;
}

static ink_status check_mesh(const ink_world *world, int32_t mesh, ink_error *error) {
    INK_REQUIRE(world, error);
    return ink_mesh_name(world, mesh)
               ? INK_OK
               : INK_FAIL(error, INK_ERROR_UNKNOWN, "there is no mesh %d", mesh);
}

ink_status ink_mesh_set_bounds(ink_world *world, int32_t mesh, const ink_box *box,
                               ink_error *error) {
    ink_bounds bounds;
    ink_vector grid;
    INK_TRY(check_mesh(world, mesh, error));
    INK_TRY(ink_check_box(box, &bounds, error));
    INK_TRY(ink_check_position(world, box->min, "the box's min", &grid, error));
    INK_TRY(ink_check_position(world, box->max, "the box's max", &grid, error));
    const ink_bounds before = ink_catalog_box(&world->catalog, mesh);
    if (ink_bounds_contain(&before, &bounds) && ink_bounds_contain(&bounds, &before)) {
        return INK_OK;
    }
    if (!ink_catalog_set_box(&world->catalog, mesh, &bounds)) {
        return INK_FAIL_MEMORY(error);
    }
    ink_clusters_refit(&world->backends.clusters);
    world->backends.lots.outdated |= world->backends.lots.table.count > 0;
    return INK_OK;
}

ink_status ink_mesh_get_bounds(const ink_world *world, int32_t mesh, ink_box *box,
                               ink_error *error) {
    INK_TRY(check_mesh(world, mesh, error));
    INK_REQUIRE(box, error);
    *box = ink_box_from(ink_catalog_box(&world->catalog, mesh));
    return INK_OK;
}

static ink_status read_instance(const ink_world *world, const char *given, size_t stride,
                                ink_instance *instance, ink_error *error) {
    *instance = (ink_instance){0};
    memcpy(instance, given, stride < sizeof *instance ? stride : sizeof *instance);
    INK_TRY(check_variety(world, instance->variety, error));
    return isfinite(instance->yaw) ? INK_OK
                                   : INK_FAIL(error, INK_ERROR_ARGUMENT, "yaw is not finite");
}

ink_status ink_instance_transforms(const ink_world *world, const ink_instance *instances,
                                   uint64_t count, size_t stride, const ink_vec3 *origin,
                                   ink_instance_transform *transforms, ink_error *error) {
    INK_REQUIRE(world, error);
    if (count == 0) {
        return INK_OK;
    }
    INK_REQUIRE(transforms, error);
    INK_TRY(ink_check_results(instances, stride, error));
    const ink_vec3 from = origin ? *origin : (ink_vec3){0, 0, 0};
    ink_vector grid;
    INK_TRY(ink_check_position(world, from, "origin", &grid, error));
    for (size_t index = 0; index < count; index++) {
        ink_instance instance;
        INK_TRY(read_instance(world, (const char *)instances + index * stride, stride, &instance,
                              error));
        const ink_shape shape = ink_shape_of(&world->catalog, &instance);
        transforms[index] = ink_shape_transform(&shape, ink_vector_from(from));
    }
    return INK_OK;
}

float ink_instance_rank(const ink_instance_id *id) {
    return id ? ink_id_rank(*id) : 0;
}
