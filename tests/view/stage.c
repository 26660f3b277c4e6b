/* Builds and paints the worlds that the tests of views use. */
#include "view/stage.h"

#include <stdio.h>

double stage_random(uint64_t *seed, double low, double high) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * ldexp((double)(*seed >> 11), -53);
}

ink_vec3 stage_along(ink_vec3 from, ink_vec3 direction, double distance) {
    return (ink_vec3){from.x + direction.x * distance, from.y + direction.y * distance,
                      from.z + direction.z * distance};
}

static ink_vec3 with_length(ink_vec3 a, double length) {
    return stage_along((ink_vec3){0}, a, length / sqrt(a.x * a.x + a.y * a.y + a.z * a.z));
}

static ink_vec3 cross(ink_vec3 a, ink_vec3 b) {
    return (ink_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

int32_t stage_layer(ink_world *world, int32_t blend, const ink_filter *filter) {
    char name[32];
    snprintf(name, sizeof name, "layer%d", ink_layer_count(world));
    ink_layer_desc desc;
    ink_layer_desc_init(&desc, sizeof desc);
    desc.name = name;
    desc.blend = blend;
    desc.filter = filter;
    int32_t layer = INK_NONE;
    EXPECT_OK(ink_layer_add(world, &desc, &layer, &error));
    return layer;
}

ink_world *stage_world(const ink_world_desc *desc, int layers) {
    ink_world *world = NULL;
    EXPECT_OK(ink_world_create(desc, &world, &error));
    for (int layer = 0; layer < layers; layer++) {
        stage_layer(world, INK_BLEND_COVER, NULL);
    }
    return world;
}

panel stage_panel(ink_world *world, ink_vec3 centre, ink_vec3 normal, double half,
                  const char *tag) {
    panel square = {.normal = with_length(normal, 1)};
    const ink_vec3 upright =
        fabs(square.normal.y) < 0.99 ? (ink_vec3){0, 1, 0} : (ink_vec3){0, 0, -1};
    square.right = with_length(cross(upright, normal), half);
    square.up = cross(square.normal, square.right);
    const ink_vec3 corners[] = {
        panel_point(&square, -1, -1).position, panel_point(&square, 1, -1).position,
        panel_point(&square, 1, 1).position, panel_point(&square, -1, 1).position};
    ink_mesh mesh;
    ink_mesh_init(&mesh, sizeof mesh);
    mesh.position_format = INK_FLOAT64;
    mesh.positions = corners;
    mesh.vertex_count = 4;
    mesh.indices = (const uint32_t[]){0, 1, 2, 0, 2, 3};
    mesh.triangle_count = 2;
    ink_surface_desc desc;
    ink_surface_desc_init(&desc, sizeof desc);
    desc.mesh = &mesh;
    desc.origin = centre;
    desc.flags = INK_SURFACE_TWO_SIDED;
    desc.tags = (ink_names){&tag, tag != NULL};
    EXPECT_OK(ink_surface_add(world, &desc, &square.surface, &error));
    square.centre = centre;
    return square;
}

panel stage_floor(ink_world *world, double height, double half) {
    return stage_panel(world, (ink_vec3){0, height, 0}, (ink_vec3){0, 1, 0}, half, NULL);
}

panel panel_back(panel front) {
    front.normal = stage_along((ink_vec3){0}, front.normal, -1);
    front.right = stage_along((ink_vec3){0}, front.right, -1);
    return front;
}

ink_point panel_point(const panel *square, double x, double y) {
    const ink_vec3 position =
        stage_along(stage_along(square->centre, square->right, x), square->up, y);
    return (ink_point){position, square->normal, square->surface};
}

static void apply(ink_world *world, int32_t layer, int32_t blend, ink_point point, double radius) {
    ink_hit hit;
    ink_hit_init(&hit, sizeof hit);
    hit.layer = layer;
    hit.blend = blend;
    hit.position = point.position;
    hit.normal = point.normal;
    hit.radius = radius;
    hit.flags = INK_HIT_NO_FIT | INK_HIT_NO_AREA;
    EXPECT_OK(ink_paint(world, &hit, NULL, 0, &error));
}

void stage_paint(ink_world *world, int32_t layer, ink_vec3 position, ink_vec3 normal,
                 double radius) {
    apply(world, layer, INK_NONE, (ink_point){position, normal, 0}, radius);
}

void stage_shoot(ink_world *world, const panel *square, int shots, uint64_t *seed) {
    for (int shot = 0; shot < shots; shot++) {
        const double x = stage_random(seed, -1, 1);
        const ink_point point = panel_point(square, x, stage_random(seed, -1, 1));
        const double radius = stage_random(seed, 0.25, 0.9);
        const int32_t layer = (int32_t)stage_random(seed, 0, ink_layer_count(world));
        const bool erases = shot % 10 == 9;
        apply(world, erases ? INK_ALL_LAYERS : layer, erases ? INK_BLEND_ERASE : INK_NONE, point,
              radius);
    }
}

void stage_update(ink_world *world) {
    int32_t caught_up = 0;
    EXPECT_OK(ink_world_update(world, 0, &caught_up, &error));
    assert_true(caught_up);
}

void stage_atlas(ink_world *world, uint64_t max_bytes) {
    ink_atlas_desc desc;
    ink_atlas_desc_init(&desc, sizeof desc);
    desc.max_bytes = max_bytes;
    EXPECT_OK(ink_atlas_set(world, &desc, &error));
}

void stage_zone_maps(ink_world *world, ink_box box, uint32_t width, uint32_t height) {
    ink_zone_maps_desc desc;
    ink_zone_maps_desc_init(&desc, sizeof desc);
    desc.box = box;
    desc.width = width;
    desc.height = height;
    EXPECT_OK(ink_zone_maps_set(world, &desc, &error));
}

void stage_cell_strip(ink_world *world, ink_box box, uint32_t resolution, uint32_t slots) {
    ink_cell_strip_desc desc;
    ink_cell_strip_desc_init(&desc, sizeof desc);
    desc.box = box;
    desc.resolution = resolution;
    desc.slots = slots;
    EXPECT_OK(ink_cell_strip_set(world, &desc, &error));
}

void stage_color(ink_world *world, int32_t layer, ink_color color) {
    ink_look look;
    ink_look_init(&look, sizeof look);
    EXPECT_OK(ink_layer_get_look(world, layer, &look, &error));
    look.color = color;
    EXPECT_OK(ink_layer_set_look(world, layer, &look, &error));
}
