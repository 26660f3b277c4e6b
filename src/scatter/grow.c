/* Projects a cell's candidates onto its faces, and keeps those that the paint allows. */
#include "scatter/grow.h"

#include "instance/store.h"
#include "paint/apron.h"
#include "scatter/lattice.h"

enum {
    CANDIDATES_AT_ONCE = 256,
    STEPS = 1 << (INK_LATTICE_BITS - INK_CELL_SHIFT), /* in a voxel */
    CELL_STEPS = 1 << INK_LATTICE_BITS,
    RANK_ONE = 1 << 12
};

/* What each draw from a candidate's seed decides. */
enum { DRAW_RANK = 2, DRAW_STYLE, DRAW_MESH, DRAW_YAW, DRAW_SCALE };

typedef struct candidate {
    uint32_t index;
    uint32_t seed;
    uint32_t point[2];
} candidate;

/* One tier of one style of one layer, being grown in one cell. */
typedef struct sowing {
    const ink_soil *soil;
    ink_key key;
    const ink_apron *apron;
    const ink_cell *around[3][3]; /* whose style a candidate may read, by v and u */
    int layer, style, tier_index;
    const ink_tier *tier;
    uint32_t candidate_count;
    candidate candidates[CANDIDATES_AT_ONCE];
    ink_instance *instances;
    size_t capacity, count;
} sowing;

/* Whether a point is on the inner side of an edge. Both triangles at an edge compute the same
 * number, from its ends in the same order, so exactly one of them takes a point that is on it. */
static bool is_inside_edge(ink_vector from, ink_vector to, double u, double v) {
    const bool turned = from.at[0] != to.at[0] ? from.at[0] > to.at[0] : from.at[1] > to.at[1];
    const ink_vector start = turned ? to : from;
    const ink_vector edge = ink_subtract(turned ? from : to, start);
    return (edge.at[0] * (v - start.at[1]) >= edge.at[1] * (u - start.at[0])) != turned;
}

static bool is_inside(const ink_triangle *local, bool clockwise, double u, double v) {
    const ink_vector *corners = local->corners;
    const int second = clockwise ? 2 : 1;
    return is_inside_edge(corners[0], corners[second], u, v) &&
           is_inside_edge(corners[second], corners[3 - second], u, v) &&
           is_inside_edge(corners[3 - second], corners[0], u, v);
}

static void plant(sowing *sow, const candidate *chosen, const ink_face *face, ink_vector local) {
    if (sow->count++ >= sow->capacity) {
        return;
    }
    const ink_choice *choice = sow->tier->choices.items;
    for (const uint32_t draw = ink_mix32(chosen->seed, DRAW_MESH); draw > choice->last_draw;) {
        choice++;
    }
    /* The depth tells apart two sheets of one surface in one cell, like shelves. */
    const uint64_t place = (uint64_t)chosen->index << INK_CELL_SHIFT | (uint64_t)local.at[2];
    const uint64_t hash =
        ink_mix_cell(ink_mix(ink_mix(sow->tier->seed, face->body->key), place), sow->key);
    const ink_vector root =
        ink_add(ink_cube_corner(sow->key.cube), ink_from_facing(local, ink_key_facing(sow->key)));
    const ink_vec3 normal = ink_vec3_from(face->normal);
    const float size = ink_hash_share(ink_mix32(chosen->seed, DRAW_SCALE));
    sow->instances[sow->count - 1] = (ink_instance){
        .id = ink_instance_id_make(sow->key, hash),
        .position = ink_from_grid(sow->soil->surfaces->space, root),
        .surface = ink_body_handle(face->body),
        .normal = {(float)normal.x, (float)normal.y, (float)normal.z},
        .yaw = 360 * ink_hash_share(ink_mix32(chosen->seed, DRAW_YAW)),
        .scale = choice->scale[0] + (choice->scale[1] - choice->scale[0]) * size,
        .mesh = choice->mesh,
        .layer = sow->layer,
        .style = sow->style,
        .tier = sow->tier_index,
    };
}

/* `quota` is how many candidates the face would take across a whole cell, in RANK_ONE. */
static bool paint_allows(const sowing *sow, const candidate *chosen, double depth, uint64_t quota) {
    const int32_t point[3] = {(int32_t)chosen->point[0] / (STEPS / INK_FRACTION_ONE),
                              (int32_t)chosen->point[1] / (STEPS / INK_FRACTION_ONE),
                              (int32_t)(depth * INK_FRACTION_ONE)};
    const uint32_t value = ink_apron_level(sow->apron, sow->layer, point) >> INK_LEVEL_SHIFT;
    const uint64_t rank =
        (uint64_t)chosen->index * RANK_ONE + ink_mix32(chosen->seed, DRAW_RANK) % RANK_ONE;
    return value >= sow->tier->exit && rank * INK_FULL < quota * value;
}

/* Paint may spill onto a slope that its filters refuse, but nothing grows there. */
static bool filters_allow(const sowing *sow, const ink_face *face) {
    const ink_layers *layers = sow->soil->layers;
    const int up_axis = sow->soil->surfaces->space->up_axis;
    return (face->body->layer_mask >> sow->layer & 1) &&
           ink_rule_admits_slope(&layers->world_rule, face->normal, up_axis) &&
           ink_rule_admits_slope(&layers->rules[sow->layer], face->normal, up_axis);
}

static bool sow_face(void *context, const ink_face *face) {
    sowing *sow = context;
    const int facing = ink_key_facing(sow->key);
    if (ink_dominant_facing(face->normal) != facing || !filters_allow(sow, face)) {
        return true;
    }
    const ink_triangle local = ink_triangle_in_cell(&face->triangle, sow->key);
    const ink_bounds extent = ink_triangle_bounds(&local);
    const ink_vector normal = ink_to_facing(face->normal, facing);
    const uint64_t quota = (uint64_t)ink_round(sow->tier->per_cell * RANK_ONE / fabs(normal.at[2]));
    for (uint32_t index = 0; index < sow->candidate_count; index++) {
        const candidate *chosen = &sow->candidates[index];
        const double u = (chosen->point[0] + 0.5) / STEPS;
        const double v = (chosen->point[1] + 0.5) / STEPS;
        if (u < extent.min.at[0] || u > extent.max.at[0] || v < extent.min.at[1] ||
            v > extent.max.at[1] || !is_inside(&local, normal.at[2] < 0, u, v)) {
            continue;
        }
        const ink_vector corner = local.corners[0];
        const double rise = normal.at[0] * (corner.at[0] - u) + normal.at[1] * (corner.at[1] - v);
        const double depth = corner.at[2] + rise / normal.at[2];
        if (depth >= 0 && depth < INK_CELL_SIDE && paint_allows(sow, chosen, depth, quota)) {
            plant(sow, chosen, face, (ink_vector){{u, v, depth}});
        }
    }
    return true;
}

/* A candidate reads the style up to half a cell away, so that no border shows the grid. */
static bool has_reached_tier(const sowing *sow, const candidate *chosen) {
    const uint32_t jitter = ink_mix32(chosen->seed, DRAW_STYLE);
    const uint32_t u = (chosen->point[0] + CELL_STEPS / 2 + jitter % CELL_STEPS) / CELL_STEPS;
    const uint32_t v =
        (chosen->point[1] + CELL_STEPS / 2 + (jitter >> 16) % CELL_STEPS) / CELL_STEPS;
    const ink_cell *cell = sow->around[v][u];
    return cell->style == sow->style && cell->reached > sow->tier_index;
}

static void sow_tier(sowing *sow) {
    const double steepest = 1.7321; /* the most that a face's area exceeds its shadow's */
    const int facing = ink_key_facing(sow->key);
    const ink_bounds cube = ink_cube_bounds(sow->key.cube);
    uint32_t column = ink_mix32((uint32_t)sow->tier->seed, (uint32_t)facing);
    column = ink_mix32(column, (uint32_t)sow->key.cube[ink_u_axis(facing)]);
    column = ink_mix32(column, (uint32_t)sow->key.cube[ink_v_axis(facing)]);
    const uint32_t total = (uint32_t)(sow->tier->per_cell * steepest) + 1;
    for (uint32_t index = 0; index < total;) {
        sow->candidate_count = 0;
        for (; index < total && sow->candidate_count < CANDIDATES_AT_ONCE; index++) {
            candidate *next = &sow->candidates[sow->candidate_count];
            next->index = index;
            next->seed = ink_mix32(~column, index);
            ink_lattice_point(column, index, next->point);
            sow->candidate_count += has_reached_tier(sow, next);
        }
        if (sow->candidate_count > 0) {
            (void)ink_surfaces_visit_faces(sow->soil->surfaces, &cube, sow_face, sow);
        }
    }
}

static void sow_layer(sowing *sow, const ink_cell *own) {
    const ink_cells *cells = sow->soil->cells;
    const size_t style_count = cells->styles->of_layer[sow->layer].count;
    uint8_t reached[INK_MAX_STYLES] = {0};
    for (int v = 0; v < 3; v++) {
        for (int u = 0; u < 3; u++) {
            const ink_key key = ink_key_step(sow->key, u - 1, v - 1, 0);
            const ink_cell *cell = style_count > 1 ? ink_cells_find(cells, key, sow->layer) : NULL;
            cell = cell && cell->style != own->style && cell->reached > 0 ? cell : own;
            sow->around[v][u] = cell;
            reached[cell->style] =
                cell->reached > reached[cell->style] ? cell->reached : reached[cell->style];
        }
    }
    for (sow->style = 0; (size_t)sow->style < style_count; sow->style++) {
        const ink_style *style = &cells->styles->of_layer[sow->layer].items[sow->style];
        for (sow->tier_index = 0; sow->tier_index < reached[sow->style]; sow->tier_index++) {
            sow->tier = &style->tiers.items[sow->tier_index];
            if (sow->tier->choices.count > 0) {
                sow_tier(sow);
            }
        }
    }
}

size_t ink_grow_cell(const ink_soil *soil, ink_key key, ink_instance *instances, size_t capacity) {
    const ink_brick *brick = ink_canvas_find(soil->canvas, key);
    uint32_t layers = brick ? brick->layers & soil->cells->styles->styled : 0;
    if (layers == 0) {
        return 0;
    }
    ink_apron apron;
    ink_apron_read(soil->canvas, key, layers, &apron);
    sowing sow = {
        .soil = soil, .key = key, .apron = &apron, .instances = instances, .capacity = capacity};
    while (layers) {
        sow.layer = ink_take_bit(&layers);
        const ink_cell *own = ink_cells_find(soil->cells, key, sow.layer);
        if (own) {
            sow_layer(&sow, own);
        }
    }
    return sow.count <= capacity ? ink_instances_order(instances, sow.count) : sow.count;
}
