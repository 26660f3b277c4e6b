/* Finds the ground under points: on surfaces, from the host, or in the noise. */
#include "tile/land.h"

ink_relief ink_relief_make(const ink_terrain_desc *desc, uint32_t world_seed,
                           double units_per_meter) {
    /* A step is whole, so that slopes are even, and long enough that rounding it errs by under 1%.
     * Every bit of fraction halves the cells after which the noise repeats, so none is spare. */
    enum { LEAST_FRACTION_BITS = 16, LEAST_STEP = 64 };
    const double cells = desc->spacing / desc->wavelength;
    uint32_t bits = LEAST_FRACTION_BITS;
    while (cells * (1U << bits) < LEAST_STEP) {
        bits++;
    }
    return (ink_relief){.samples_per_unit = 1 / (desc->spacing * units_per_meter),
                        .step = (uint32_t)ink_round(cells * (1U << bits)),
                        .fraction_bits = bits,
                        .seed = ink_mix32(~world_seed, desc->seed),
                        .octaves = desc->octaves,
                        .base = desc->base,
                        .height = desc->height,
                        .roughness = desc->roughness};
}

/* A vertical line, in grid space. */
typedef struct plumb {
    const ink_tile_layer *layer;
    int up_axis;
    ink_bounds line;
    ink_vector point; /* seen from above, as is the best footing */
    ink_footing best;
    uint32_t number;
} plumb;

/* Both triangles at an edge get the same value with opposite signs, so none slips between. */
static double side_of(ink_vector from, ink_vector to) {
    return from.at[0] * to.at[1] - from.at[1] * to.at[0];
}

static bool try_face(void *context, const ink_face *face) {
    const double steepest = 1e-3;
    plumb *line = context;
    const ink_vector normal = ink_to_plan(face->normal, line->up_axis);
    if (normal.at[2] < steepest) {
        return true;
    }
    ink_vector corners[3];
    for (int corner = 0; corner < 3; corner++) {
        corners[corner] =
            ink_subtract(ink_to_plan(face->triangle.corners[corner], line->up_axis), line->point);
    }
    const double sides[] = {side_of(corners[1], corners[2]), side_of(corners[2], corners[0]),
                            side_of(corners[0], corners[1])};
    const double total = sides[0] + sides[1] + sides[2];
    if (total == 0 || sides[0] * total < 0 || sides[1] * total < 0 || sides[2] * total < 0) {
        return true;
    }
    const double height = corners[0].at[2] + (sides[1] * (corners[1].at[2] - corners[0].at[2]) +
                                              sides[2] * (corners[2].at[2] - corners[0].at[2])) /
                                                 total;
    const ink_footing *best = &line->best;
    const bool wins_ties =
        best->body && (face->body != best->body ? face->body->key < best->body->key
                                                : face->number < line->number);
    if (!best->body || height > best->height || (height == best->height && wins_ties)) {
        line->best = (ink_footing){height, normal, face->body};
        line->number = face->number;
    }
    return true;
}

static bool try_body(void *context, const ink_body *body) {
    plumb *line = context;
    const ink_tile_layer *layer = line->layer;
    const bool passes =
        (layer->allow_tags.count == 0 || ink_tags_have_any(&body->tags, &layer->allow_tags)) &&
        !ink_tags_have_any(&body->tags, &layer->deny_tags);
    return !passes || (body->flags & INK_SURFACE_MOVABLE) ||
           ink_body_visit_posed(body, &line->line, try_face, line);
}

static ink_footing find_on_surfaces(const ink_surfaces *surfaces, const ink_tile_layer *layer,
                                    ink_vector point) {
    const ink_space *space = surfaces->space;
    plumb line = {.layer = layer,
                  .up_axis = space->up_axis,
                  .point = ink_to_grid(space, ink_vec3_from(point))};
    line.point.at[2] = 0;
    line.line = ink_bounds_from_plan(ink_bounds_tall(ink_bounds_at(line.point)), space->up_axis);
    (void)ink_surfaces_visit(surfaces, &line.line, try_body, &line);
    (void)ink_surfaces_visit_posed(surfaces, &line.line, try_body, &line);
    line.best.height = (line.best.height - INK_GRID_ORIGIN) * space->units_per_voxel;
    return line.best;
}

static void ask_host(const ink_land *land, const ink_tile_layer *layer, uint32_t count,
                     const ink_relief_points *points, ink_footing *footings) {
    const ink_space *space = land->surfaces->space;
    ink_ground_point asked[INK_TILES_AT_ONCE];
    for (uint32_t index = 0; index < count; index++) {
        const ink_vector point = {{points->at[0][index], points->at[1][index], 0}};
        asked[index] = (ink_ground_point){
            .position = ink_vec3_from(ink_from_plan(point, space->up_axis)),
            .normal = ink_vec3_from(ink_from_plan((ink_vector){{0, 0, 1}}, space->up_axis)),
            .found = land->ground->function != NULL};
    }
    if (land->ground->function && count > 0) {
        land->ground->function(land->ground->user, layer->number, asked, count);
    }
    for (uint32_t index = 0; index < count; index++) {
        const double height = ink_vector_from(asked[index].position).at[space->up_axis];
        const ink_vector normal = ink_to_plan(ink_vector_from(asked[index].normal), space->up_axis);
        const bool found = asked[index].found &&
                           fabs(height) * space->voxels_per_unit < INK_GRID_LIMIT &&
                           isfinite(ink_dot(normal, normal));
        footings[index] = found ? (ink_footing){height, ink_unit(normal), NULL} : (ink_footing){0};
    }
}

static void read_noise(const ink_land *land, uint32_t count, ink_relief_points *points,
                       ink_footing *footings) {
    const double units = ink_units_per_meter(land->surfaces->space);
    const double run = land->ground->relief.samples_per_unit * units;
    for (uint32_t index = count; index % INK_BLOCK; index++) {
        points->at[0][index] = points->at[1][index] = 0;
    }
    land->kernels->find_relief(&land->ground->relief, count, points);
    for (uint32_t index = 0; index < count; index++) {
        const ink_vector normal = {
            {-points->rises[0][index] * run, -points->rises[1][index] * run, 1}};
        footings[index] = (ink_footing){points->heights[index] * units,
                                        ink_scale(normal, 1 / ink_length(normal)), NULL};
    }
}

void ink_ground_find(const ink_land *land, const ink_tile_layer *layer, uint32_t count,
                     ink_relief_points *points, ink_footing *footings) {
    if (layer->desc.ground == INK_GROUND_NOISE) {
        read_noise(land, count, points, footings);
    } else if (layer->desc.ground == INK_GROUND_CALLBACK) {
        ask_host(land, layer, count, points, footings);
    } else {
        for (uint32_t index = 0; index < count; index++) {
            footings[index] =
                find_on_surfaces(land->surfaces, layer,
                                 (ink_vector){{points->at[0][index], points->at[1][index], 0}});
        }
    }
}
