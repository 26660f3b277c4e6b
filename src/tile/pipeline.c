/* Works out a batch of one layer's tiles, step by step. Each step goes on with those that are left.
 */
#include "instance/harvests.h"
#include "tile/land.h"

typedef struct pipeline {
    const ink_land *land;
    const ink_tile_layer *layer;
    ink_tile_batch *batch;
    uint32_t count; /* that have a mesh; the arrays below are of those alone */
    uint8_t tiles[INK_TILES_AT_ONCE];
    const ink_tile_choice *choices[INK_TILES_AT_ONCE];
    ink_relief_points points;
    ink_footing footings[INK_TILES_AT_ONCE];
    double lowest[INK_TILES_AT_ONCE];
    bool painted[INK_TILES_AT_ONCE];
} pipeline;

static const ink_tile_choice *choose_mesh(const ink_tile_layer *layer, float draw) {
    for (size_t index = 0; index < layer->choices.count; index++) {
        const ink_tile_choice *choice = &layer->choices.items[index];
        if (draw >= choice->chance[0] && draw < choice->chance[1]) {
            return choice;
        }
    }
    return NULL;
}

static void draw(pipeline *work) {
    ink_tile_batch *batch = work->batch;
    ink_tile_draws *draws = &batch->draws;
    const ink_tile_layer_desc *desc = &work->layer->desc;
    for (uint32_t tile = batch->count; tile % INK_BLOCK; tile++) {
        draws->q[tile] = draws->r[tile] = 0;
    }
    work->land->kernels->draw_tiles(&work->layer->tiling, batch->count, draws);
    work->count = 0;
    for (uint32_t tile = 0; tile < batch->count; tile++) {
        const bool in_biome =
            draws->biome[tile] >= desc->biome[0] && draws->biome[tile] <= desc->biome[1];
        const ink_tile_choice *choice =
            desc->enabled && in_biome ? choose_mesh(work->layer, draws->chance[tile]) : NULL;
        batch->verdicts[tile] = !desc->enabled ? INK_TILE_DISABLED
                                : in_biome     ? INK_TILE_CHANCE
                                               : INK_TILE_BIOME;
        work->tiles[work->count] = (uint8_t)tile;
        work->choices[work->count] = choice;
        work->count += choice != NULL;
    }
}

/* `offset` is in footprint radii. */
static void find_ground(pipeline *work, const double offset[2], ink_footing *footings) {
    const ink_tile_draws *draws = &work->batch->draws;
    const double radius =
        work->layer->desc.footprint_radius * ink_units_per_meter(work->land->surfaces->space);
    for (uint32_t index = 0; index < work->count; index++) {
        const uint32_t tile = work->tiles[index];
        for (int axis = 0; axis < 2; axis++) {
            work->points.at[axis][index] =
                draws->at[axis][tile] + offset[axis] * radius * draws->scale[tile];
        }
    }
    ink_ground_find(work->land, work->layer, work->count, &work->points, footings);
}

static bool has_ground(const ink_footing *footing) {
    return footing->normal.at[2] > 0;
}

/* A footprint point with no ground under it is passed over. */
static void stand(pipeline *work) {
    static const double slant = 0.7071067811865476;
    const double around[8][2] = {{1, 0},           {0, 1},         {-1, 0},
                                 {0, -1},          {slant, slant}, {-slant, slant},
                                 {-slant, -slant}, {slant, -slant}};
    find_ground(work, (double[2]){0, 0}, work->footings);
    for (uint32_t index = 0; index < work->count; index++) {
        work->lowest[index] = work->footings[index].height;
    }
    for (int point = 0; point < 4 * work->layer->desc.footprint; point++) {
        ink_footing footings[INK_TILES_AT_ONCE];
        find_ground(work, around[point], footings);
        for (uint32_t index = 0; index < work->count; index++) {
            work->lowest[index] = has_ground(&footings[index])
                                      ? ink_min(work->lowest[index], footings[index].height)
                                      : work->lowest[index];
        }
    }
}

/* Seen from above. */
static ink_vector root_of(const pipeline *work, uint32_t index, double height) {
    const ink_tile_draws *draws = &work->batch->draws;
    return (ink_vector){
        {draws->at[0][work->tiles[index]], draws->at[1][work->tiles[index]], height}};
}

static void read_paint(pipeline *work) {
    const ink_space *space = work->land->surfaces->space;
    const int32_t layer = work->layer->paint;
    ink_query queries[INK_TILES_AT_ONCE];
    uint32_t levels[INK_TILES_AT_ONCE * INK_MAX_LAYERS];
    const uint32_t width = (uint32_t)layer + 1;
    for (uint32_t index = 0; index < work->count; index++) {
        const ink_footing *footing = &work->footings[index];
        const ink_vector root =
            ink_from_plan(root_of(work, index, footing->height), space->up_axis);
        const bool shows =
            has_ground(footing) && ink_largest_part(root) * space->voxels_per_unit < INK_GRID_LIMIT;
        queries[index] = ink_query_at(space, ink_vec3_from(shows ? root : (ink_vector){{0, 0, 0}}),
                                      ink_from_plan(footing->normal, space->up_axis),
                                      (uint32_t)shows << layer &
                                          (footing->body ? footing->body->layer_mask : UINT32_MAX));
    }
    memset(levels, 0, (size_t)work->count * width * sizeof *levels);
    work->land->kernels->sample(work->land->canvas, queries, work->count, width, levels);
    for (uint32_t index = 0; index < work->count; index++) {
        work->painted[index] = levels[index * width + (uint32_t)layer] >=
                               (double)work->layer->desc.paint_min * INK_LEVEL_FULL;
    }
}

static void describe(const pipeline *work, uint32_t index, bool painted, ink_instance *instance) {
    const ink_tile_layer *layer = work->layer;
    const ink_tile_draws *draws = &work->batch->draws;
    const ink_footing *footing = &work->footings[index];
    const int up_axis = work->land->surfaces->space->up_axis;
    const uint32_t tile = work->tiles[index];
    const ink_vec3 normal = ink_vec3_from(ink_from_plan(footing->normal, up_axis));
    const ink_vec3 up = layer->desc.align == INK_ALIGN_NORMAL
                            ? normal
                            : ink_vec3_from(ink_from_plan((ink_vector){{0, 0, 1}}, up_axis));
    const int32_t variety = work->choices[index]->varieties[painted];
    *instance = (ink_instance){.id = ink_tile_id(layer, (ink_tile){draws->q[tile], draws->r[tile]}),
                               .position = ink_vec3_from(ink_from_plan(
                                   root_of(work, index, work->lowest[index]), up_axis)),
                               .surface = ink_body_handle(footing->body),
                               .normal = {(float)normal.x, (float)normal.y, (float)normal.z},
                               .up = {(float)up.x, (float)up.y, (float)up.z},
                               .yaw = draws->yaw[tile],
                               .scale = draws->scale[tile],
                               .sink = layer->desc.sink,
                               .mesh = work->land->catalog->varieties.items[variety].mesh,
                               .variety = variety,
                               .layer = INK_NONE,
                               .style = INK_NONE,
                               .tier = INK_NONE,
                               .tile_layer = layer->number,
                               .ghost = 0};
}

/* The steps that follow the bans, which a ghost must pass too. */
static int judge_place(const pipeline *work, uint32_t index, bool painted,
                       const ink_instance_id *id) {
    const ink_tile_layer *layer = work->layer;
    const double units = ink_units_per_meter(work->land->surfaces->space);
    const double uprightness = work->footings[index].normal.at[2];
    if (work->lowest[index] < layer->desc.altitude[0] * units ||
        work->lowest[index] > layer->desc.altitude[1] * units) {
        return INK_TILE_ALTITUDE;
    }
    if (uprightness < layer->uprightness[0] || uprightness > layer->uprightness[1]) {
        return INK_TILE_SLOPE;
    }
    if (layer->minds_rooms &&
        !ink_rooms_admit(work->land->rooms, layer, units, root_of(work, index, 0))) {
        return INK_TILE_ROOM;
    }
    if (layer->paint != INK_NONE &&
        layer->desc.paint_rule == (painted ? INK_PAINT_AVOID : INK_PAINT_REQUIRE)) {
        return INK_TILE_PAINT;
    }
    const ink_table *harvests = work->land->harvests;
    return harvests->count > 0 && ink_harvests_find(harvests, *id) ? INK_TILE_REMOVED
                                                                   : INK_TILE_GROWS;
}

static void judge(const pipeline *work, uint32_t index) {
    const ink_land *land = work->land;
    const ink_tile_layer *layer = work->layer;
    ink_tile_batch *batch = work->batch;
    const uint32_t tile = work->tiles[index];
    if (!has_ground(&work->footings[index])) {
        batch->verdicts[tile] = INK_TILE_NO_GROUND;
        return;
    }
    const bool painted = layer->paint != INK_NONE && work->painted[index];
    ink_instance *instance = &batch->instances[tile];
    describe(work, index, painted, instance);
    const int ban = land->bans->keys.count > 0
                        ? ink_bans_judge(land->bans, instance, layer->group_hash,
                                         land->surfaces->space->up_axis)
                        : INK_FREE_TO_GROW;
    const int verdict = judge_place(work, index, painted, &instance->id);
    const bool shown = ban == INK_FREE_TO_GROW ||
                       (ban == INK_BANNED_TO_GHOST && (land->ghosts || layer->group_ghosts) &&
                        ink_make_ghost(land->catalog, instance));
    batch->verdicts[tile] = (uint8_t)(ban == INK_FREE_TO_GROW ? verdict : INK_TILE_BANNED);
    batch->standing |= (uint64_t)(shown && verdict == INK_TILE_GROWS) << tile;
}

void ink_tiles_evaluate(const ink_land *land, const ink_tile_layer *layer, ink_tile_batch *batch) {
    pipeline work;
    work.land = land;
    work.layer = layer;
    work.batch = batch;
    batch->standing = 0;
    draw(&work);
    if (work.count == 0) {
        return;
    }
    stand(&work);
    if (layer->paint != INK_NONE) {
        read_paint(&work);
    }
    for (uint32_t index = 0; index < work.count; index++) {
        judge(&work, index);
    }
}
