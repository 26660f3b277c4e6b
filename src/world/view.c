/* The public calls that hand views to a renderer. */
#include "view/atlas.h"
#include "view/cell_strip.h"
#include "world/argument.h"

void ink_atlas_stats_get(const ink_world *world, ink_atlas_stats *stats, size_t size) {
    if (!world || !stats) {
        return;
    }
    const ink_atlas *atlas = world->views.atlas;
    ink_atlas_stats found = {0};
    if (atlas) {
        found = (ink_atlas_stats){.exact_cells = atlas->exact_cells,
                                  .coarse_cells = atlas->index.cells - atlas->exact_cells,
                                  .distant_cells = atlas->distant_cells,
                                  .dropped_cells = atlas->cells.count - atlas->index.cells -
                                                   atlas->distant_cells,
                                  .tile_bytes = (uint64_t)atlas->tiles.used * INK_TILE_BYTES};
    }
    ink_result_write(stats, 0, size, &found, sizeof found);
}

ink_status ink_texture_get(const ink_world *world, int32_t texture, ink_texture_info *info,
                           size_t size, ink_error *error) {
    INK_REQUIRE(world, error);
    INK_TRY(ink_check_results(info, size, error));
    if (texture < 0 || texture >= INK_TEXTURE_COUNT) {
        return INK_FAIL(error, INK_ERROR_UNKNOWN, "there is no texture %d", texture);
    }
    const ink_mirror *mirror = ink_views_mirror(&world->views, texture);
    const ink_texture_info found = mirror ? mirror->info : (ink_texture_info){0};
    ink_result_write(info, 0, size, &found, sizeof found);
    return INK_OK;
}

uint32_t ink_uploads_poll(ink_world *world, ink_upload *uploads, uint32_t capacity, size_t stride) {
    if (!world || ink_room_for(uploads, capacity, stride) == 0) {
        return 0;
    }
    ink_views_refresh_looks(&world->views);
    uint32_t count = 0;
    ink_upload upload;
    while (count < capacity && ink_views_next_upload(&world->views, &upload)) {
        ink_result_write(uploads, count++, stride, &upload, sizeof upload);
    }
    return count;
}

void ink_uploads_restart(ink_world *world) {
    for (int texture = 0; world && texture < INK_TEXTURE_COUNT; texture++) {
        ink_mirror *mirror = ink_views_mirror(&world->views, texture);
        if (mirror) {
            ink_mirror_mark_all(mirror);
        }
    }
}

static void write_origin(ink_vector grid, int32_t cell[3], float offset[3]) {
    const ink_key key = ink_key_at(grid, 0);
    const ink_vector within = ink_subtract(grid, ink_cube_corner(key.cube));
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = key.cube[axis];
        offset[axis] = (float)within.at[axis];
    }
}

static void write_atlas_uniforms(const ink_world *world, ink_vector grid, ink_uniforms *uniforms) {
    write_origin(grid, uniforms->grid_cell, uniforms->grid_offset);
    const ink_atlas *atlas = world->views.atlas;
    uniforms->grid_cell[3] = atlas ? (int32_t)atlas->index.slots - 1 : 0;
    uniforms->distant_blocks = atlas ? atlas->index.blocks : 0;
    uniforms->local_layers = world->layers.local;
    uniforms->grid_offset[3] = (float)world->space.voxels_per_unit;
    for (int layer = 0; layer < world->layers.count; layer++) {
        uniforms->add_layers |= (uint32_t)(world->layers.blends[layer] == INK_BLEND_ADD) << layer;
    }
}

static void write_strip_uniforms(const ink_cell_strip *strip, ink_vec3 origin,
                                 ink_uniforms *uniforms) {
    const ink_vector offset =
        ink_subtract(ink_vector_from(origin), ink_vector_from(strip->desc.box.min));
    for (int axis = 0; axis < 3; axis++) {
        uniforms->strip_offset[axis] = (float)offset.at[axis];
        uniforms->strip_scale[axis] = strip->cells_per_unit[axis];
    }
    uniforms->strip_shape[0] = (int32_t)strip->desc.resolution;
    uniforms->strip_shape[1] = (int32_t)strip->desc.slots;
    uniforms->strip_shape[2] = (int32_t)strip->mirror.columns;
}

ink_status ink_uniforms_get(const ink_world *world, const ink_vec3 *origin, ink_uniforms *uniforms,
                            size_t size, ink_error *error) {
    INK_REQUIRE(world, error);
    INK_TRY(ink_check_results(uniforms, size, error));
    const ink_vec3 position = origin ? *origin : (ink_vec3){0, 0, 0};
    ink_vector grid;
    INK_TRY(ink_check_position(world, position, "the render origin", &grid, error));
    ink_uniforms found = {0};
    write_atlas_uniforms(world, grid, &found);
    if (world->views.cell_strip) {
        write_strip_uniforms(world->views.cell_strip, position, &found);
    }
    ink_result_write(uniforms, 0, size, &found, sizeof found);
    return INK_OK;
}

ink_status ink_canvas_uniforms_get(const ink_world *world, ink_surface surface,
                                   const ink_vec3 *origin, ink_canvas_uniforms *uniforms,
                                   size_t size, ink_error *error) {
    const double farthest = 8.0 * INK_GRID_LIMIT;
    ink_body *body = NULL;
    INK_TRY(ink_check_surface(world, surface, &body, error));
    INK_TRY(ink_check_results(uniforms, size, error));
    const ink_vec3 position = origin ? *origin : (ink_vec3){0, 0, 0};
    const ink_berth *berth = body->berth;
    const ink_vector grid =
        berth ? ink_berth_from_rest(berth, position) : ink_to_grid(&world->space, position);
    if (!(ink_length(grid) < farthest)) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "origin is not finite, or is far from the mesh");
    }
    ink_canvas_uniforms found;
    write_origin(grid, found.cell, found.offset);
    found.cell[3] = (int32_t)ink_body_detail(body) * (berth && berth->mirrored ? -1 : 1);
    found.offset[3] =
        (float)(berth ? berth->form->from_rest.rows[0].at[0] : world->space.voxels_per_unit);
    ink_result_write(uniforms, 0, size, &found, sizeof found);
    return INK_OK;
}

ink_status ink_primitive_data_get(const ink_world *world, ink_surface surface,
                                  float floats[INK_PRIMITIVE_FLOATS], ink_error *error) {
    ink_body *body = NULL;
    INK_TRY(ink_check_surface(world, surface, &body, error));
    INK_REQUIRE(floats, error);
    if (world->views.primitive_data.desc.marks == 0) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "primitive data is off: call ink_primitive_data_set first");
    }
    ink_primitive_data_write(&world->views.primitive_data, body, floats);
    return INK_OK;
}

ink_status ink_cell_strip_sample(const ink_world *world, const ink_point *points, uint32_t count,
                                 size_t stride, float *values, int32_t *layers, ink_error *error) {
    INK_REQUIRE(world, error);
    const ink_cell_strip *strip = world->views.cell_strip;
    if (!strip) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT,
                        "the cell strip is off: call ink_cell_strip_set first");
    }
    if ((count > 0 && !points) || (stride != 0 && stride < sizeof(ink_point))) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "points is NULL, or its stride is too small");
    }
    const uint32_t read = ink_cell_strip_read(
        strip, points, count, stride != 0 ? stride : sizeof *points, values, layers);
    if (read < count) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "point %u: position is not finite", read);
    }
    return INK_OK;
}
