/* The public calls that read paint. */
#include "world/argument.h"

static const ink_point *point_at(const ink_point *points, size_t stride, uint32_t index) {
    return (const ink_point *)(const void *)((const char *)points + index * stride);
}

static ink_status check_point(const ink_world *world, const ink_point *point, ink_error *error) {
    ink_vector unused;
    ink_body *body = NULL;
    INK_TRY(ink_check_position(world, point->position, "position", &unused, error));
    INK_TRY(ink_check_direction(point->normal, "normal", &unused, error));
    return point->surface ? ink_check_surface(world, point->surface, &body, error) : INK_OK;
}

/* True for all but odd points, which check_point then looks at closely. */
static bool is_plainly_valid(const ink_world *world, const ink_point *point, double limit) {
    const double distance =
        fabs(point->position.x) + fabs(point->position.y) + fabs(point->position.z);
    const double length = fabs(point->normal.x) + fabs(point->normal.y) + fabs(point->normal.z);
    return distance < limit && length > 0 && length < INFINITY &&
           (point->surface == 0 || ink_surfaces_find(&world->surfaces, point->surface));
}

ink_spot ink_point_in_canvas(const ink_world *world, const ink_point *point) {
    const ink_spot given = {.body = ink_surfaces_find(&world->surfaces, point->surface),
                            .position = ink_to_grid(&world->space, point->position),
                            .normal = ink_unit(ink_vector_from(point->normal))};
    return given.body && given.body->berth
               ? ink_spot_to_canvas(ink_surfaces_nearest(&world->surfaces, given.body,
                                                         given.position, given.normal,
                                                         world->space.search_margin))
               : given;
}

static ink_query query_on(const ink_spot *spot) {
    return ink_query_in_grid(spot->position, ink_dominant_facing(spot->normal),
                             spot->body ? spot->body->layer_mask : 0);
}

static ink_query query_in_berth(const ink_world *world, const ink_point *point) {
    const ink_spot spot = ink_point_in_canvas(world, point);
    return query_on(&spot);
}

static inline void make_query(const ink_world *world, const ink_point *point, ink_query *query) {
    const ink_body *body =
        point->surface ? &world->surfaces.bodies.items[(uint32_t)point->surface] : NULL;
    if (body && body->berth) {
        *query = query_in_berth(world, point);
    } else {
        *query = ink_query_at(&world->space, point->position, ink_vector_from(point->normal),
                              body ? body->layer_mask : UINT32_MAX);
    }
}

static float value_of(uint32_t level) {
    return (float)(int32_t)level / (float)INK_LEVEL_FULL;
}

static int32_t owner_of(const uint32_t *levels, const ink_layers *layers) {
    /* The layer rides in the low bits, counted down so that a tie goes to the first. */
    const uint64_t last = INK_MAX_LAYERS - 1;
    uint64_t strongest = 0;
    for (uint32_t layer = 0; layer < (uint32_t)layers->count; layer++) {
        const uint64_t level = layers->local >> layer & 1 ? 0 : levels[layer];
        const uint64_t claim = level * INK_MAX_LAYERS + (last - layer);
        strongest = claim > strongest ? claim : strongest;
    }
    const int32_t unowned = -(int32_t)(strongest / INK_MAX_LAYERS < INK_LEVEL_OWNED);
    return (int32_t)(last - strongest % INK_MAX_LAYERS) | unowned;
}

static void sample_some(const ink_world *world, const ink_point *points, uint32_t count,
                        size_t stride, int32_t layer, float *values, int32_t *owners) {
    const uint32_t layer_count = (uint32_t)world->layers.count;
    const uint32_t wanted = owners || layer == INK_ALL_LAYERS ? UINT32_MAX : 1U << layer;
    ink_query queries[INK_QUERIES_AT_ONCE];
    uint32_t levels[INK_QUERIES_AT_ONCE * INK_MAX_LAYERS];
    memset(levels, 0, (size_t)count * layer_count * sizeof levels[0]);
    for (uint32_t index = 0; index < count; index++) {
        make_query(world, point_at(points, stride, index), &queries[index]);
        queries[index].layers &= wanted;
    }
    world->state.kernels->sample(&world->state.canvas, queries, count, layer_count, levels);
    for (uint32_t index = 0; values && layer == INK_ALL_LAYERS && index < count * layer_count;
         index++) {
        values[index] = value_of(levels[index]);
    }
    for (uint32_t index = 0; values && layer != INK_ALL_LAYERS && index < count; index++) {
        values[index] = value_of(levels[index * layer_count + (uint32_t)layer]);
    }
    for (uint32_t index = 0; owners && index < count; index++) {
        owners[index] = owner_of(levels + index * layer_count, &world->layers);
    }
}

ink_status ink_sample_batch(const ink_world *world, const ink_point *points, uint32_t count,
                            size_t stride, int32_t layer, float *values, int32_t *owners,
                            ink_error *error) {
    INK_REQUIRE(world, error);
    INK_TRY(layer == INK_ALL_LAYERS ? INK_OK : ink_check_layer(world, layer, error));
    stride = stride ? stride : sizeof(ink_point);
    if ((count > 0 && !points) || stride < sizeof(ink_point) || stride % _Alignof(ink_point) != 0) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "points is NULL, or its stride does not fit an ink_point");
    }
    const double limit = (INK_GRID_LIMIT - INK_CELL_SIDE) * world->space.units_per_voxel;
    for (uint32_t index = 0; index < count; index++) {
        const ink_point *point = point_at(points, stride, index);
        if (!is_plainly_valid(world, point, limit)) {
            INK_TRY(ink_in_batch(check_point(world, point, error), "point", index, count, error));
        }
    }
    const size_t width = layer == INK_ALL_LAYERS ? (size_t)world->layers.count : 1;
    for (uint32_t first = 0; first < count;) {
        const uint32_t some =
            count - first < INK_QUERIES_AT_ONCE ? count - first : INK_QUERIES_AT_ONCE;
        sample_some(world, point_at(points, stride, first), some, stride, layer,
                    values ? values + first * width : NULL, owners ? owners + first : NULL);
        first += some;
    }
    return INK_OK;
}

/* With no point, nothing is found. The spot is the point in its canvas. */
static ink_sample sample_of(const ink_world *world, const ink_point *point, ink_spot spot) {
    ink_sample sample = {.owner = INK_NONE};
    memset(sample.tier, INK_NONE, sizeof sample.tier);
    if (!point) {
        return sample;
    }
    ink_query query = query_on(&spot);
    if (!spot.body || !spot.body->berth) {
        make_query(world, point, &query);
    }
    const ink_key key = ink_key_at(spot.position, query.facing);
    uint32_t levels[INK_MAX_LAYERS] = {0};
    world->state.kernels->sample(&world->state.canvas, &query, 1, INK_MAX_LAYERS, levels);
    sample.point = *point;
    sample.owner = owner_of(levels, &world->layers);
    for (int layer = 0; layer < world->layers.count; layer++) {
        sample.paint[layer] = value_of(levels[layer]);
        sample.tier[layer] = (int8_t)ink_cells_tier(&world->state.cells, key, layer, levels[layer]);
    }
    return sample;
}

static ink_sample sample_on(const ink_world *world, const ink_spot *spot) {
    const ink_point point = {ink_from_grid(&world->space, spot->position),
                             ink_vec3_from(spot->normal), ink_body_handle(spot->body)};
    return sample_of(world, spot->body ? &point : NULL, ink_spot_to_canvas(*spot));
}

ink_status ink_sample_at(const ink_world *world, const ink_point *point, ink_sample *sample,
                         size_t size, ink_error *error) {
    INK_REQUIRE(world, error);
    INK_REQUIRE(point, error);
    INK_TRY(ink_check_results(sample, size, error));
    INK_TRY(check_point(world, point, error));
    const ink_sample found = sample_of(world, point, ink_point_in_canvas(world, point));
    ink_result_write(sample, 0, size, &found, sizeof found);
    return INK_OK;
}

ink_status ink_sample_near(const ink_world *world, const ink_vec3 *position, const ink_vec3 *normal,
                           ink_sample *sample, size_t size, ink_error *error) {
    INK_REQUIRE(world, error);
    INK_REQUIRE(position, error);
    INK_REQUIRE(normal, error);
    INK_TRY(ink_check_results(sample, size, error));
    ink_vector point;
    ink_vector unit;
    INK_TRY(ink_check_position(world, *position, "position", &point, error));
    INK_TRY(ink_check_direction(*normal, "normal", &unit, error));
    const ink_spot spot =
        ink_surfaces_nearest(&world->surfaces, NULL, point, unit, world->space.search_margin);
    const ink_sample found = sample_on(world, &spot);
    ink_result_write(sample, 0, size, &found, sizeof found);
    return INK_OK;
}

ink_status ink_sample_underfoot(const ink_world *world, const ink_vec3 *feet, uint32_t count,
                                double max_drop, ink_sample *samples, size_t stride,
                                ink_error *error) {
    const double shin_meters = 0.25; /* feet may have sunk this far into a step or a slope */
    INK_REQUIRE(world, error);
    ink_line line = {{{0, 0, 0}}, {{0, 0, 0}}, 0};
    INK_TRY(ink_check_distance(world, max_drop, "max_drop", &line.limit, error));
    for (uint32_t index = 0; index < count; index++) {
        INK_REQUIRE(feet, error);
        INK_TRY(ink_check_results(samples, stride, error));
        INK_TRY(
            ink_in_batch(ink_check_position(world, feet[index], "position", &line.origin, error),
                         "feet", index, count, error));
    }
    const double shin = shin_meters / world->space.voxel_size;
    line.direction.at[world->space.up_axis] = -1;
    line.limit += shin;
    for (uint32_t index = 0; index < count; index++) {
        line.origin = ink_along(ink_to_grid(&world->space, feet[index]), line.direction, -shin);
        const ink_spot spot = ink_surfaces_cast(&world->surfaces, line, INK_CAST_UNDERFOOT);
        const ink_sample found = sample_on(world, &spot);
        ink_result_write(samples, index, stride, &found, sizeof found);
    }
    return INK_OK;
}
