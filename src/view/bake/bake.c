/* Pairs each triangle with its UVs, in one pass for the islands and one for their padding. */
#include "view/bake/bake.h"

#include "base/error.h"
#include "view/bake/raster.h"

typedef struct baker {
    ink_shader *shader;
    const ink_geometry *geometry;
    const ink_mesh *mesh;
    ink_bake_report *report;
    bool padding;
} baker;

static void read_uv(const ink_bake_desc *desc, uint32_t vertex, double uv[2]) {
    float given[2];
    const size_t stride = desc->uv_stride ? desc->uv_stride : sizeof given;
    memcpy(given, (const uint8_t *)desc->uvs + vertex * stride, sizeof given);
    uv[0] = given[0];
    uv[1] = given[1];
}

static ink_vector mesh_vertex(const baker *job, uint32_t vertex) {
    const ink_vector origin = ink_vector_from(job->shader->desc->origin);
    const ink_vector given = ink_add(ink_mesh_position(job->mesh, vertex), origin);
    const ink_berth *berth = job->shader->berth;
    return berth ? ink_affine_apply(&berth->form->from_rest, given)
                 : ink_to_grid(job->shader->space, ink_vec3_from(given));
}

static ink_status check_mesh(const baker *job, ink_error *error) {
    const ink_mesh *mesh = job->mesh;
    INK_TRY(ink_mesh_check_layout(mesh, error));
    for (size_t place = 0; place < 3 * (size_t)mesh->triangle_count; place++) {
        const uint32_t vertex = ink_mesh_index(mesh, place);
        INK_TRY(ink_mesh_check_index(mesh, place, error));
        const ink_vector position = mesh_vertex(job, vertex);
        if (!isfinite(ink_dot(position, position)) || ink_largest_part(position) > INK_GRID_LIMIT) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT,
                            "vertex %u is not finite, or is past the world's limit", vertex);
        }
    }
    return INK_OK;
}

static ink_status check_uvs(const baker *job, ink_error *error) {
    const double farthest = 65536;
    const ink_bake_desc *desc = job->shader->desc;
    const ink_terrain *terrain = &job->geometry->terrain;
    const bool is_terrain = !job->mesh && terrain->samples;
    if (is_terrain && !desc->uvs) {
        return INK_OK;
    }
    INK_REQUIRE(desc->uvs, error);
    const size_t vertex_count = job->mesh    ? job->mesh->vertex_count
                                : is_terrain ? (size_t)terrain->columns * terrain->rows
                                             : job->geometry->vertices.count;
    if (desc->uv_count != vertex_count) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "uv_count is %u, but there are %zu vertices",
                        desc->uv_count, vertex_count);
    }
    if (desc->uv_stride != 0 && desc->uv_stride < sizeof(float[2])) {
        return INK_FAIL(error, INK_ERROR_ARGUMENT, "uv_stride is less than two floats");
    }
    for (uint32_t vertex = 0; vertex < desc->uv_count; vertex++) {
        double uv[2];
        read_uv(desc, vertex, uv);
        if (!(fabs(uv[0]) <= farthest && fabs(uv[1]) <= farthest)) {
            return INK_FAIL(error, INK_ERROR_ARGUMENT, "UV %u is not finite, or is beyond %.0f",
                            vertex, farthest);
        }
    }
    return INK_OK;
}

/* The corner to take for each place, so that the side to bake comes out as the front. */
static int corner_for(const baker *job, int place) {
    const bool back = job->shader->desc->flags & INK_BAKE_BACK;
    const bool reversed = job->mesh && job->shader->space->reversed;
    return back != reversed ? 2 - place : place;
}

static void bake_triangle(const baker *job, const ink_mapped_triangle *mapped) {
    if (job->padding) {
        ink_raster_pad(job->shader, mapped);
    } else {
        ink_raster_fill(job->shader, mapped, job->report);
    }
}

static bool bake_terrain_triangle(void *context, const ink_triangle *triangle, uint32_t number) {
    const baker *job = context;
    const ink_terrain *terrain = &job->geometry->terrain;
    ink_mapped_triangle mapped = {.number = number};
    for (int place = 0; place < 3; place++) {
        mapped.triangle.corners[place] = triangle->corners[corner_for(job, place)];
        const ink_vector offset = ink_subtract(mapped.triangle.corners[place], terrain->origin);
        const uint32_t column = (uint32_t)ink_round(offset.at[terrain->axes[0]] / terrain->spacing);
        const uint32_t row = (uint32_t)ink_round(offset.at[terrain->axes[1]] / terrain->spacing);
        mapped.uvs[place][0] = column / (terrain->columns - 1.0);
        mapped.uvs[place][1] = row / (terrain->rows - 1.0);
        if (job->shader->desc->uvs) {
            read_uv(job->shader->desc, row * terrain->columns + column, mapped.uvs[place]);
        }
    }
    bake_triangle(job, &mapped);
    return true;
}

static void bake_pass(baker *job) {
    const ink_geometry *geometry = job->geometry;
    if (!job->mesh && geometry->terrain.samples) {
        (void)ink_geometry_visit(geometry, &geometry->bounds, bake_terrain_triangle, job);
        return;
    }
    const uint64_t count = job->mesh ? job->mesh->triangle_count : geometry->triangle_count;
    for (uint32_t number = 0; number < count; number++) {
        ink_mapped_triangle mapped = {.number = number};
        for (int place = 0; place < 3; place++) {
            const size_t entry = 3 * (size_t)number + corner_for(job, place);
            const uint32_t vertex =
                job->mesh ? ink_mesh_index(job->mesh, entry) : geometry->indices.items[entry];
            const ink_vector corner =
                job->mesh ? mesh_vertex(job, vertex) : geometry->vertices.items[vertex];
            mapped.triangle.corners[place] =
                job->shader->berth ? ink_add(corner, job->shader->berth->center) : corner;
            read_uv(job->shader->desc, vertex, mapped.uvs[place]);
        }
        bake_triangle(job, &mapped);
    }
}

ink_status ink_bake_triangles(ink_shader *shader, const ink_geometry *geometry,
                              const ink_mesh *mesh, ink_bake_report *report, ink_error *error) {
    baker job = {shader, geometry, mesh, report, false};
    INK_TRY(mesh ? check_mesh(&job, error) : INK_OK);
    INK_TRY(check_uvs(&job, error));
    shader->emission_scale = 1;
    for (int layer = 0; layer < shader->layers->count; layer++) {
        shader->emission_scale =
            fmaxf(shader->emission_scale, shader->layers->looks[layer].emission);
    }
    *report =
        (ink_bake_report){.first_overlap = INK_NONE, .emission_scale = shader->emission_scale};
    bake_pass(&job);
    job.padding = shader->desc->padding > 0;
    if (job.padding) {
        bake_pass(&job);
    }
    report->layers = shader->layers_seen;
    return INK_OK;
}

bool ink_brick_painted_bounds(const ink_brick *brick, ink_bounds *bounds) {
    uint32_t used[3] = {0, 0, 0}; /* a bit for each u, v and depth that has paint */
    for (int depth = 0; depth < INK_CELL_SIDE && brick->layers; depth++) {
        if (!(brick->depths >> depth & 1)) {
            continue;
        }
        const int voxel_count = brick->layer_count * INK_SLICE;
        const uint8_t *voxels = ink_brick_slices(brick, depth);
        for (int voxel = 0; voxel < voxel_count; voxel++) {
            const uint32_t painted = voxels[voxel] != 0;
            used[0] |= painted << (voxel % INK_CELL_SIDE);
            used[1] |= painted << (voxel % INK_SLICE / INK_CELL_SIDE);
            used[2] |= painted << depth;
        }
    }
    ink_bounds within = ink_bounds_empty();
    for (int axis = 0; axis < 3; axis++) {
        for (int voxel = 0; voxel < INK_CELL_SIDE; voxel++) {
            if (used[axis] >> voxel & 1) {
                within.min.at[axis] = ink_min(within.min.at[axis], voxel - 0.5);
                within.max.at[axis] = voxel + 1.5;
            }
        }
    }
    const int facing = ink_key_facing(brick->key);
    const ink_vector corner = ink_cube_corner(brick->key.cube);
    *bounds = (ink_bounds){ink_add(corner, ink_from_facing(within.min, facing)),
                           ink_add(corner, ink_from_facing(within.max, facing))};
    return used[0] != 0;
}
