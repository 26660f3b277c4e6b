/* Builds and plays the match. */
#include "match.h"

#include <stdlib.h>
#include <string.h>

static uint64_t stir(uint64_t value) {
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

double roll(dice *random, double low, double high) {
    random->state += 0x9E3779B97F4A7C15U;
    return low + (high - low) * (double)(stir(random->state) >> 11) / 9007199254740992.0;
}

/* One statement a roll, since C leaves the order of a function's arguments open. */
ink_vec3 roll_within(dice *random, ink_vec3 min, ink_vec3 max) {
    const double x = roll(random, min.x, max.x);
    const double y = roll(random, min.y, max.y);
    return V(x, y, roll(random, min.z, max.z));
}

void box_corners(ink_vec3 min, ink_vec3 max, ink_vec3 corners[BOX_CORNERS]) {
    static const int sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    for (int index = 0; index < BOX_CORNERS; index++) {
        const int corner = sides[index / 6][order[index % 6]];
        corners[index] =
            V(corner & 1 ? max.x : min.x, corner & 2 ? max.y : min.y, corner & 4 ? max.z : min.z);
    }
}

ink_mesh mesh_of(const ink_vec3 *corners, uint32_t triangle_count) {
    ink_mesh mesh;
    ink_mesh_init(&mesh, sizeof mesh);
    mesh.positions = corners;
    mesh.position_format = INK_FLOAT64;
    mesh.vertex_count = 3 * triangle_count;
    mesh.triangle_count = triangle_count;
    return mesh;
}

ink_status add_triangles(ink_world *world, const ink_vec3 *corners, uint32_t triangle_count,
                         const char *tag, uint32_t flags, ink_surface *surface) {
    const ink_mesh mesh = mesh_of(corners, triangle_count);
    ink_surface_desc desc;
    ink_surface_desc_init(&desc, sizeof desc);
    desc.mesh = &mesh;
    desc.flags = flags;
    desc.tags = (ink_names){&tag, tag != NULL};
    return ink_surface_add(world, &desc, surface, NULL);
}

static ink_status add_ground(ink_world *world) {
    enum { SIDE = 21 };
    float heights[SIDE * SIDE];
    dice random = {1};
    for (int index = 0; index < SIDE * SIDE; index++) {
        heights[index] = (float)roll(&random, -0.3, 0.2);
    }
    ink_heightfield heightfield = {sizeof heightfield, INK_FLOAT32, heights, SIDE, SIDE, 0.6, 1};
    ink_surface_desc desc;
    ink_surface_desc_init(&desc, sizeof desc);
    desc.heightfield = &heightfield;
    desc.origin = V(-6, 0, -6);
    return ink_surface_add(world, &desc, NULL, NULL);
}

static ink_status add_level_part(ink_world *world, int part) {
    const ink_box boxes[] = {{{-3, -1, 1}, {2, 2.5, 1.05}},
                             {{1, 1.2, -4}, {4.5, 1.4, -1}},
                             {{-4.3, -1, -3.3}, {-3.1, 0.9, -2.2}}};
    const ink_vec3 sail[] = {{2, 0, 2}, {5, 0, 4.5}, {3, 3, 4}};
    if (part == 0) {
        return add_ground(world);
    }
    if (part >= 5) {
        return match_add_movable(world, part - 5);
    }
    if (part == 1) {
        return add_triangles(world, sail, 1, "Sail", INK_SURFACE_TWO_SIDED, NULL);
    }
    ink_vec3 corners[BOX_CORNERS];
    box_corners(boxes[part - 2].min, boxes[part - 2].max, corners);
    return add_triangles(world, corners, BOX_CORNERS / 3, "Block.Stone", 0, NULL);
}

ink_status match_set_up(ink_world *world, int step, int shift) {
    static const uint8_t cross[9] = {0, 255, 0, 255, 200, 255, 0, 255, 0};
    static const char *const names[] = {"red", "blue", "soot"};
    if (step == 0) {
        return ink_stamp_add(world, cross, 3, 3, NULL, NULL);
    }
    if (step == MATCH_SET_UP_STEPS - 1) {
        return match_define_tiles(world);
    }
    if (step > MATCH_LAYERS) {
        return add_level_part(world, (step + shift) % MATCH_SURFACES);
    }
    if (step - 1 == MATCH_GARDEN) {
        return add_garden_layer(world);
    }
    ink_layer_desc layer;
    ink_layer_desc_init(&layer, sizeof layer);
    layer.name = names[step - 1];
    layer.blend = step == 3 ? INK_BLEND_ADD : INK_BLEND_COVER;
    layer.subtract_rate = 0.3F;
    return ink_layer_add(world, &layer, NULL, NULL);
}

static ink_status edit_area(ink_world *world, dice *random, int32_t layer) {
    const ink_vec3 min = roll_within(random, V(-7, -2, -7), V(3, 0, 3));
    const ink_box box = {min, V(min.x + 4, min.y + 4, min.z + 4)};
    ink_scope scope;
    ink_scope_init(&scope, sizeof scope);
    scope.box = &box;
    scope.tag = roll(random, 0, 1) < 0.3 ? "Block" : NULL;
    switch ((int)roll(random, 0, 4)) {
    case 0:
        return ink_fill(world, &scope, layer, INK_NONE, NULL);
    case 1:
        return ink_fade(world, &scope, layer, 0.3F, NULL);
    case 2:
        return ink_convert(world, &scope, layer, (layer + 1) % MATCH_LAYERS, NULL);
    default:
        return ink_clear(world, &scope, NULL);
    }
}

ink_status match_edit(ink_world *world, uint64_t seed, int step) {
    dice random = {stir(seed + stir((uint64_t)step))};
    if (step % 6 == 1) {
        return match_edit_tiles(world, &random, step / 6);
    }
    if (step % 12 == 4) {
        return match_edit_movable(world, &random, step / 12 % 2);
    }
    ink_hit hit;
    ink_hit_init(&hit, sizeof hit);
    hit.layer = (int32_t)roll(&random, 0, MATCH_LAYERS);
    if (roll(&random, 0, 1) < 0.1) {
        return edit_area(world, &random, hit.layer);
    }
    ink_brush brush;
    ink_brush_init(&brush, sizeof brush);
    brush.shape = (int32_t)roll(&random, 0, 3);
    brush.hardness = roll(&random, 0, 1) < 0.5 ? INK_HARDNESS_AUTO : (float)roll(&random, 0, 1);
    brush.roughness = roll(&random, 0, 1) < 0.5 ? 0 : (float)roll(&random, 0, 1);
    brush.rotation = (float)roll(&random, -180, 180);
    brush.stamp = roll(&random, 0, 1) < 0.1 ? 0 : INK_NONE;
    hit.brush = &brush;
    hit.kind = (int32_t)roll(&random, 0, 4);
    hit.position = roll_within(&random, V(-6, 0, -6), V(6, hit.kind == INK_HIT_RAY ? 3 : 0.3, 6));
    hit.end = roll_within(&random, hit.position, V(hit.position.x + 2, 0, hit.position.z - 2));
    hit.normal = roll_within(&random, V(-0.3, 1, -0.3), V(0.3, 1, 0.3));
    hit.direction = roll_within(&random, V(-1, -1, -1), V(1, 0.2, 1));
    hit.radius = roll(&random, 0.2, 1.6);
    hit.intensity = roll(&random, 0, 1) < 0.6 ? 1 : (float)roll(&random, 0, 1);
    hit.blend = roll(&random, 0, 1) < 0.1 ? INK_BLEND_ERASE : INK_NONE;
    hit.style = hit.layer == MATCH_GARDEN ? (int32_t)roll(&random, 0, THICKET + 1) : INK_NONE;
    hit.flags = step % 2 ? INK_HIT_NO_AREA : 0;
    ink_hit_result result;
    return ink_paint(world, &hit, &result, sizeof result, NULL);
}

static uint64_t fold(uint64_t hash, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return stir(hash + bits);
}

static uint64_t fold_instances(const ink_world *world, uint64_t hash) {
    const uint64_t count = ink_instances_get(world, NULL, 0, 0);
    ink_instance *instances = calloc(count + 1, sizeof(ink_instance));
    if (!instances) {
        abort();
    }
    (void)ink_instances_get(world, instances, count, sizeof(ink_instance));
    for (const ink_instance *next = instances; next < instances + count; next++) {
        const uint64_t place =
            fold(fold(fold(next->id.high, next->position.x), next->position.y), next->position.z);
        hash += fold(fold(fold(fold(place ^ next->id.low, next->yaw), next->scale), next->mesh),
                     next->up[0]);
    }
    free(instances);
    return hash;
}

uint64_t match_fingerprint(ink_world *world) {
    enum { POINTS = 500 };
    ink_point points[POINTS];
    float values[POINTS * INK_MAX_LAYERS];
    ink_coverage coverage;
    ink_bytes snapshot;
    dice random = {2};
    for (int index = 0; index < POINTS; index++) {
        points[index].position = roll_within(&random, V(-6, -0.3, -6), V(6, 0.3, 6));
        points[index].normal = roll_within(&random, V(-1, 0.5, -1), V(1, 1.5, 1));
        points[index].surface = 0;
    }
    if (ink_world_update(world, 0, NULL, NULL) != INK_OK ||
        ink_snapshot_write(world, NULL, 0, &snapshot, NULL) != INK_OK ||
        ink_coverage_get(world, NULL, &coverage, sizeof coverage, NULL) != INK_OK ||
        ink_sample_batch(world, points, POINTS, 0, INK_ALL_LAYERS, values, NULL, NULL) != INK_OK) {
        abort();
    }
    uint64_t hash = ink_world_hash(world);
    for (uint64_t index = 0; index < snapshot.size; index++) {
        hash = stir(hash + ((const uint8_t *)snapshot.data)[index]);
    }
    for (int index = 0; index < POINTS * MATCH_LAYERS; index++) {
        hash = fold(hash, values[index]);
    }
    for (int layer = 0; layer < MATCH_LAYERS; layer++) {
        hash = fold(hash, coverage.owned[layer]);
    }
    return fold_instances(world, fold(hash, (double)ink_decals_get(world, NULL, 0, 0)));
}
