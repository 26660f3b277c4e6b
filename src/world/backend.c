/* The public calls of the three backends. */
#include "world/argument.h"

const char *ink_backend_name(int32_t backend) {
    static const char *const names[] = {"auto", "flat", "clustered", "gpu"};
    return backend >= 0 && (size_t)backend < INK_COUNT_OF(names) ? names[backend] : NULL;
}

static void copy_instances(const ink_instance *from, size_t first, size_t end,
                           ink_instance *instances, uint32_t capacity, size_t stride) {
    capacity = ink_room_for(instances, capacity, stride);
    for (size_t index = 0; index < capacity && first + index < end; index++) {
        ink_result_write(instances, index, stride, &from[first + index], sizeof *from);
    }
}

uint32_t ink_flat_poll(ink_world *world, ink_flat_notice *notices, uint32_t capacity,
                       size_t stride) {
    capacity = ink_room_for(notices, capacity, stride);
    uint32_t count = 0;
    for (size_t variety = 0; world && variety < world->backends.flat.arrays.count; variety++) {
        ink_flat_notice notice;
        while (count < capacity &&
               ink_flat_take_notice(&world->backends.flat, (int32_t)variety, &notice)) {
            ink_result_write(notices, count++, stride, &notice, sizeof notice);
        }
    }
    return count;
}

uint32_t ink_flat_get(const ink_world *world, int32_t variety, uint32_t first,
                      ink_instance *instances, uint32_t capacity, size_t stride) {
    if (!world || (uint32_t)variety >= world->backends.flat.arrays.count) {
        return 0;
    }
    const ink_flat_array *array = &world->backends.flat.arrays.items[variety];
    copy_instances(array->instances.items, first, array->instances.count, instances, capacity,
                   stride);
    return (uint32_t)array->instances.count;
}

int64_t ink_flat_index(const ink_world *world, int32_t variety, const ink_instance_id *id) {
    return world && id ? ink_flat_find(&world->backends.flat, variety, *id) : INK_NONE;
}

static ink_status check_cull(const ink_world *world, const ink_cull_desc *desc, ink_error *error) {
    ink_vector grid;
    double voxels = 0;
    INK_TRY(ink_check_position(world, desc->eye, "eye", &grid, error));
    INK_TRY(ink_check_position(world, desc->origin, "origin", &grid, error));
    INK_TRY(ink_check_distance(world, desc->max_distance, "max_distance", &voxels, error));
    INK_TRY(ink_check_distance(world, desc->margin, "margin", &voxels, error));
    for (size_t index = 0; index < INK_COUNT_OF(desc->view_projection); index++) {
        if (!isfinite(desc->view_projection[index])) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT, "view_projection is not finite");
        }
    }
    if (!(desc->lod_fade >= 0 && desc->lod_fade <= 1)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "lod_fade must be from 0 to 1");
    }
    return desc->distance_scale > 0
               ? INK_OK
               : INK_FAIL(error, INK_ERROR_ARGUMENT, "distance_scale must be above zero");
}

ink_status ink_clusters_cull(const ink_world *world, const ink_cull_desc *desc, ink_draw *draws,
                             uint32_t capacity, size_t stride, uint32_t *count, ink_error *error) {
    INK_REQUIRE(world, error);
    INK_REQUIRE(count, error);
    ink_cull_desc given;
    INK_TRY(INK_DESC_READ(ink_cull_desc, &given, desc, 0, error));
    INK_TRY(check_cull(world, &given, error));
    INK_TRY(capacity > 0 ? ink_check_results(draws, stride, error) : INK_OK);
    *count = ink_clusters_select(&world->backends.clusters, &given, draws, capacity, stride);
    return INK_OK;
}

ink_status ink_placement_view_get(const ink_world *world, const ink_cull_desc *desc,
                                  ink_placement_view *view, size_t size, ink_error *error) {
    INK_REQUIRE(world, error);
    ink_cull_desc given;
    INK_TRY(INK_DESC_READ(ink_cull_desc, &given, desc, 0, error));
    INK_TRY(check_cull(world, &given, error));
    INK_TRY(ink_check_results(view, size, error));
    const ink_frustum frustum = ink_frustum_of(&given);
    const ink_vector eye = ink_subtract(ink_vector_from(given.eye), ink_vector_from(given.origin));
    ink_placement_view found = {.eye = {(float)eye.at[0], (float)eye.at[1], (float)eye.at[2]},
                                .max_distance = (float)ink_min(given.max_distance, INK_ENDLESS),
                                .distance_scale = (float)given.distance_scale,
                                .shadow_pass = given.shadow_pass != 0,
                                .up_axis = world->space.up_axis};
    for (int plane = 0; plane < INK_VIEW_PLANES; plane++) {
        const double length = ink_length(frustum.normals[plane]);
        for (int part = 0; length > 0 && part < 4; part++) {
            const double value =
                part < 3 ? frustum.normals[plane].at[part] : frustum.offsets[plane];
            found.planes[plane][part] = (float)(ink_min(value / length, INK_ENDLESS));
        }
    }
    ink_result_write(view, 0, size, &found, sizeof found);
    return INK_OK;
}

static void write_info(const ink_clusters *clusters, const ink_cluster_entry *cluster,
                       ink_cluster_info *infos, size_t index, size_t stride) {
    const ink_cluster_info info = {.cluster = ink_cluster_handle(clusters, cluster),
                                   .version = cluster->version,
                                   .slot = (uint32_t)(cluster - clusters->slots.items),
                                   .variety = cluster->census.variety,
                                   .backend = cluster->backend,
                                   .count = cluster->census.kept[0],
                                   .origin = cluster->origin,
                                   .bounds = ink_box_from(cluster->bounds)};
    ink_result_write(infos, index, stride, &info, sizeof info);
}

uint32_t ink_clusters_get(const ink_world *world, ink_cluster_info *clusters, uint32_t capacity,
                          size_t stride) {
    if (!world) {
        return 0;
    }
    const ink_clusters *all = &world->backends.clusters;
    capacity = ink_room_for(clusters, capacity, stride);
    for (size_t slot = 0, count = 0; slot < all->slots.count && count < capacity; slot++) {
        if (all->slots.items[slot].census.kept[0] > 0) {
            write_info(all, &all->slots.items[slot], clusters, count++, stride);
        }
    }
    return all->count;
}

ink_status ink_cluster_get(const ink_world *world, ink_cluster cluster, ink_cluster_info *info,
                           size_t size, ink_error *error) {
    INK_REQUIRE(world, error);
    INK_TRY(ink_check_results(info, size, error));
    const ink_cluster_entry *found = ink_clusters_find(&world->backends.clusters, cluster);
    if (!found) {
        return INK_FAIL(error, INK_ERROR_STALE, "the cluster is gone");
    }
    write_info(&world->backends.clusters, found, info, 0, size);
    return INK_OK;
}

uint32_t ink_cluster_instances(const ink_world *world, ink_cluster cluster, ink_instance *instances,
                               uint32_t capacity, size_t stride) {
    const ink_cluster_entry *found =
        world ? ink_clusters_find(&world->backends.clusters, cluster) : NULL;
    return found ? ink_cluster_copy(&world->backends.clusters, found, instances,
                                    ink_room_for(instances, capacity, stride), stride)
                 : 0;
}

ink_status ink_gpu_serve(ink_world *world, int32_t serving, ink_error *error) {
    INK_REQUIRE(world, error);
    if (serving < INK_GPU_UNSERVED || serving > INK_GPU_BY_SHADERS) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "there is no way %d of serving", serving);
    }
    if (serving != world->backends.serving) {
        ink_lots_restart(&world->backends.lots);
    }
    world->backends.serving = serving;
    return INK_OK;
}

static void describe_build(const ink_world *world, const ink_build *build,
                           ink_gpu_request *request) {
    const ink_variety_entry *variety = &world->catalog.varieties.items[build->variety];
    request->variety = build->variety;
    request->layer = variety->layer;
    request->style = variety->style;
    request->tier = variety->tier;
    request->mesh = variety->mesh;
    request->count = build->count;
    request->tile_layer = variety->tile_layer;
    request->facing =
        variety->tile_layer == INK_NONE ? ink_key_facing(build->cell) : 2 * world->space.up_axis;
    request->cell = ink_world_cell_box(world, build->cell);
}

uint32_t ink_gpu_poll(ink_world *world, ink_gpu_request *requests, uint32_t capacity,
                      size_t stride) {
    capacity = world ? ink_room_for(requests, capacity, stride) : 0;
    uint32_t count = 0;
    ink_gpu_request request;
    const ink_build *build = NULL;
    while (count < capacity && ink_gpu_take_request(&world->backends.gpu, &request, &build)) {
        if (build) {
            describe_build(world, build, &request);
        }
        ink_result_write(requests, count++, stride, &request, sizeof request);
    }
    return count;
}

uint32_t ink_gpu_instances(const ink_world *world, ink_gpu_handle handle, ink_instance *instances,
                           uint32_t capacity, size_t stride) {
    const ink_build *build = world ? ink_gpu_find(&world->backends.gpu, handle) : NULL;
    if (!build) {
        return 0;
    }
    copy_instances(build->instances, 0, build->count, instances, capacity, stride);
    return build->count;
}

void ink_backends_resend(ink_world *world) {
    if (world) {
        ink_flat_resend(&world->backends.flat);
        ink_gpu_resend(&world->backends.gpu);
        ink_lots_resend(&world->backends.lots);
    }
}
