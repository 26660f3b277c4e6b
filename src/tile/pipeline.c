/* Works out a batch of one layer's tiles, step by step. Each step goes on with those that are left.
 */
#include "instance/harvests.h"
#include "tile/land.h"

typedef struct pipeline {
    const ink_land *land;
    const ink_tile_layer *layer;
    ink_tile_batch *batch;
    double units;   /* to a metre */
    uint32_t count; /* that have a mesh; the arrays below are of those alone */
    uint8_t tiles[INK_TILES_AT_ONCE];
    const ink_tile_choice *choices[INK_TILES_AT_ONCE];
    ink_relief_points points;
    ink_footing footings[INK_TILES_AT_ONCE];
    double lowest[INK_TILES_AT_ONCE];
    bool painted[INK_TILES_AT_ONCE];
} pipeline;

/* The first that fits. There is no early way out, since a draw cannot be foreseen. */
static const ink_tile_choice *choose_mesh(const ink_tile_layer *layer, float draw) {
    const ink_tile_choice *chosen = NULL;
    for (size_t index = layer->choices.count; index-- > 0;) {
        const ink_tile_choice *choice = &layer->choices.items[index];
        const bool fits = (draw >= choice->chance[0]) & (draw < choice->chance[1]);
        chosen = fits ? choice : chosen;
    }
    return chosen;
}

static void draw(pipeline *work) {
    ink_tile_batch *batch = work->batch;
    ink_tile_draws *draws = &batch->draws;
    const ink_tile_layer_desc *desc = &work->layer->desc;
    for (uint32_t tile = batch->count; tile % INK_BLOCK; tile++) {
        draws->q[tile] = draws->r[tile] = 0;
    }
    work->land->kernels->draw_tiles(&work->layer->tiling, batch->count, draws);
    uint32_t count = 0;
    for (uint32_t tile = 0; tile < batch->count; tile++) {
        const bool in_biome =
            (draws->biome[tile] >= desc->biome[0]) & (draws->biome[tile] <= desc->biome[1]);
        const ink_tile_choice *choice = choose_mesh(work->layer, draws->chance[tile]);
        batch->verdicts[tile] = in_biome ? INK_TILE_CHANCE : INK_TILE_BIOME;
        work->tiles[count] = (uint8_t)tile;
        work->choices[count] = choice;
        count += in_biome & (choice != NULL);
    }
    work->count = desc->enabled ? count : 0;
    if (!desc->enabled) {
        memset(batch->verdicts, INK_TILE_DISABLED, sizeof batch->verdicts);
    }
}

/* `offset` is in footprint radii. */
static void find_ground(pipeline *work, const double offset[2], ink_footing *footings) {
    const ink_tile_draws *draws = &work->batch->draws;
    const double radius = work->layer->desc.footprint_radius * work->units;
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

static ink_gate gate_of(const ink_tile_layer *layer, const ink_tile_choice *choice,
                        ink_query query) {
    const int32_t rule = layer->desc.paint_rule;
    return (ink_gate){query,
                      layer->least_paint,
                      {rule == INK_PAINT_REQUIRE ? INK_NONE : choice->varieties[0],
                       rule == INK_PAINT_AVOID ? INK_NONE : choice->varieties[1]}};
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
        if (shows && footing->body && footing->body->berth) {
            queries[index] =
                ink_query_in_grid(ink_berth_from_rest(footing->body->berth, ink_vec3_from(root)),
                                  queries[index].facing, queries[index].layers);
        }
    }
    memset(levels, 0, (size_t)work->count * width * sizeof *levels);
    work->land->kernels->sample(work->land->canvas, queries, work->count, width, levels);
    for (uint32_t index = 0; index < work->count; index++) {
        work->painted[index] = levels[index * width + (uint32_t)layer] >= work->layer->least_paint;
        work->batch->gates[work->tiles[index]] =
            gate_of(work->layer, work->choices[index], queries[index]);
    }
}

/* What all of a layer's instances have in common. */
static ink_instance blank_instance(const ink_tile_layer *layer, int up_axis) {
    ink_instance blank = {.sink = layer->desc.sink,
                          .layer = INK_NONE,
                          .style = INK_NONE,
                          .tier = INK_NONE,
                          .tile_layer = layer->number};
    blank.up[up_axis] = 1;
    return blank;
}

static void describe(const pipeline *work, const uint8_t *indices, uint32_t count) {
    const ink_tile_layer *layer = work->layer;
    const ink_tile_draws *draws = &work->batch->draws;
    const ink_variety_entry *varieties = work->land->catalog->varieties.items;
    ink_instance *restrict instances = work->batch->instances;
    const int up_axis = work->land->surfaces->space->up_axis;
    const ink_instance blank = blank_instance(layer, up_axis);
    for (const uint8_t *index = indices; index < indices + count; index++) {
        const ink_footing *footing = &work->footings[*index];
        const uint32_t tile = work->tiles[*index];
        const ink_vector normal = ink_from_plan(footing->normal, up_axis);
        ink_instance *instance = &instances[tile];
        *instance = blank;
        instance->id = ink_tile_id(layer, (ink_tile){draws->q[tile], draws->r[tile]});
        instance->position =
            ink_vec3_from(ink_from_plan(root_of(work, *index, work->lowest[*index]), up_axis));
        instance->surface = ink_body_handle(footing->body);
        for (int axis = 0; axis < 3; axis++) {
            instance->normal[axis] = (float)normal.at[axis];
        }
        if (layer->desc.align == INK_ALIGN_NORMAL) {
            memcpy(instance->up, instance->normal, sizeof instance->up);
        }
        instance->yaw = draws->yaw[tile];
        instance->scale = draws->scale[tile];
        instance->variety = work->choices[*index]->varieties[work->painted[*index]];
        instance->mesh = varieties[instance->variety].mesh;
    }
}

/* The steps that need the ground alone. */
static int judge_ground(const pipeline *work, uint32_t index) {
    const ink_tile_layer *layer = work->layer;
    const double height = work->lowest[index];
    const double uprightness = work->footings[index].normal.at[2];
    const bool off_altitude = (height < layer->desc.altitude[0] * work->units) |
                              (height > layer->desc.altitude[1] * work->units);
    const bool off_slope =
        (uprightness < layer->uprightness[0]) | (uprightness > layer->uprightness[1]);
    const int verdict = off_altitude ? INK_TILE_ALTITUDE : off_slope * INK_TILE_SLOPE;
    return has_ground(&work->footings[index]) ? verdict : INK_TILE_NO_GROUND;
}

/* All but the paint. */
static int judge_place(const pipeline *work, uint32_t index, const ink_instance_id *id) {
    const ink_tile_layer *layer = work->layer;
    if (layer->minds_rooms &&
        !ink_rooms_admit(work->land->rooms, layer, work->units, root_of(work, index, 0))) {
        return INK_TILE_ROOM;
    }
    const ink_table *harvests = work->land->harvests;
    return harvests->count > 0 && ink_harvests_find(harvests, *id) ? INK_TILE_HARVESTED
                                                                   : INK_TILE_GROWS;
}

/* A ban comes before altitude and slope, and its ghost must pass every step after it too. */
static void judge(const pipeline *work, uint32_t index) {
    const ink_land *land = work->land;
    const ink_tile_layer *layer = work->layer;
    ink_tile_batch *batch = work->batch;
    const uint32_t tile = work->tiles[index];
    ink_instance *instance = &batch->instances[tile];
    const int ban = land->bans->keys.count > 0
                        ? ink_bans_judge(land->bans, instance, layer->group_hash,
                                         land->surfaces->space->up_axis)
                        : INK_FREE_TO_GROW;
    const int but_for_paint = batch->verdicts[tile] == INK_TILE_GROWS
                                  ? judge_place(work, index, &instance->id)
                                  : batch->verdicts[tile];
    const bool refused = layer->paint != INK_NONE &&
                         (but_for_paint == INK_TILE_GROWS || but_for_paint == INK_TILE_HARVESTED) &&
                         batch->gates[tile].varieties[work->painted[index]] == INK_NONE;
    const int verdict = refused ? INK_TILE_PAINT : but_for_paint;
    const bool shown = ban == INK_FREE_TO_GROW ||
                       (ban == INK_BANNED_TO_GHOST && (land->ghosts || layer->group_ghosts) &&
                        ink_make_ghost(land->catalog, instance));
    batch->verdicts[tile] = (uint8_t)(ban == INK_FREE_TO_GROW ? verdict : INK_TILE_BANNED);
    batch->standing |= (uint64_t)(shown && verdict == INK_TILE_GROWS) << tile;
    batch->hopeful |= (uint64_t)(shown && but_for_paint == INK_TILE_GROWS) << tile;
}

static void judge_all(const pipeline *work) {
    const ink_land *land = work->land;
    const bool has_bans = land->bans->keys.count > 0;
    uint8_t *verdicts = work->batch->verdicts;
    uint8_t left[INK_TILES_AT_ONCE];
    uint32_t count = 0;
    uint64_t passed = 0;
    for (uint32_t index = 0; index < work->count; index++) {
        const int verdict = judge_ground(work, index);
        verdicts[work->tiles[index]] = (uint8_t)verdict;
        passed |= (uint64_t)(verdict == INK_TILE_GROWS) << work->tiles[index];
        left[count] = (uint8_t)index;
        count += has_bans ? verdict != INK_TILE_NO_GROUND : verdict == INK_TILE_GROWS;
    }
    describe(work, left, count);
    const bool goes_on = has_bans || work->layer->minds_rooms || work->layer->paint != INK_NONE ||
                         land->harvests->count > 0;
    work->batch->standing = goes_on ? 0 : passed;
    for (uint32_t index = 0; goes_on && index < count; index++) {
        judge(work, left[index]);
    }
}

void ink_tiles_evaluate(const ink_land *land, const ink_tile_layer *layer, ink_tile_batch *batch) {
    pipeline work;
    work.land = land;
    work.layer = layer;
    work.batch = batch;
    work.units = ink_units_per_meter(land->surfaces->space);
    batch->standing = batch->hopeful = 0;
    draw(&work);
    if (work.count == 0) {
        return;
    }
    stand(&work);
    memset(work.painted, 0, sizeof work.painted);
    if (layer->paint != INK_NONE) {
        read_paint(&work);
    }
    judge_all(&work);
}

bool ink_tile_find_root(const ink_land *land, const ink_tile_layer *layer, ink_tile tile,
                        ink_vec3 *root) {
    const ink_space *space = land->surfaces->space;
    ink_tile_batch batch;
    batch.count = 1;
    batch.draws.q[0] = tile.q;
    batch.draws.r[0] = tile.r;
    pipeline work;
    work.land = land;
    work.layer = layer;
    work.batch = &batch;
    work.units = ink_units_per_meter(space);
    draw(&work);
    work.count = 1;
    work.tiles[0] = 0;
    stand(&work);
    *root = ink_vec3_from(ink_from_plan(root_of(&work, 0, work.lowest[0]), space->up_axis));
    return has_ground(work.footings);
}
