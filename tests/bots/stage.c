/* Builds the levels, and fails the test on any error. */
#include "stage.h"

#include <stdio.h>

stage stage_open(int layers) {
    stage made = {.bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
    assert_int_equal(ink_world_create(NULL, &made.world, NULL), INK_OK);
    for (int layer = 0; layer < layers; layer++) {
        char name[32];
        snprintf(name, sizeof name, "team%d", layer);
        ink_layer_desc desc;
        ink_layer_desc_init(&desc, sizeof desc);
        desc.name = name;
        desc.blend = INK_BLEND_COVER;
        assert_int_equal(ink_layer_add(made.world, &desc, NULL, NULL), INK_OK);
    }
    return made;
}

void stage_close(stage *self) {
    bot_match_destroy(self->match);
    ink_world_destroy(self->world);
}

ink_surface stage_add(stage *self, const ink_surface_desc *desc) {
    ink_surface surface = 0;
    assert_int_equal(ink_surface_add(self->world, desc, &surface, NULL), INK_OK);
    ink_surface_info info;
    assert_int_equal(ink_surface_get(self->world, surface, &info, sizeof info, NULL), INK_OK);
    const ink_box old = self->bounds;
    const ink_box added = info.bounds;
    self->bounds = (ink_box){
        {fmin(old.min.x, added.min.x), fmin(old.min.y, added.min.y), fmin(old.min.z, added.min.z)},
        {fmax(old.max.x, added.max.x), fmax(old.max.y, added.max.y), fmax(old.max.z, added.max.z)}};
    return surface;
}

ink_surface stage_quad(stage *self, ink_vec3 corner, ink_vec3 across, ink_vec3 along) {
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const ink_vec3 next = vec3_along(corner, across, 1);
    const ink_vec3 corners[] = {corner, next, vec3_along(next, along, 1),
                                vec3_along(corner, along, 1)};
    ink_mesh mesh;
    ink_mesh_init(&mesh, sizeof mesh);
    mesh.position_format = INK_FLOAT64;
    mesh.positions = corners;
    mesh.vertex_count = 4;
    mesh.indices = indices;
    mesh.triangle_count = 2;
    ink_surface_desc desc;
    ink_surface_desc_init(&desc, sizeof desc);
    desc.mesh = &mesh;
    return stage_add(self, &desc);
}

ink_surface stage_floor(stage *self, ink_vec3 corner, double width, double depth) {
    return stage_quad(self, corner, (ink_vec3){0, 0, depth}, (ink_vec3){width, 0, 0});
}

/* Swapping the corners turns the box inside out. */
void stage_solid(stage *self, ink_vec3 min, ink_vec3 max) {
    const ink_vec3 size = vec3_between(min, max);
    const ink_vec3 edges[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
    for (int axis = 0; axis < 3; axis++) {
        const ink_vec3 first = edges[(axis + 1) % 3];
        const ink_vec3 second = edges[(axis + 2) % 3];
        stage_quad(self, min, second, first);
        stage_quad(self, vec3_along(min, edges[axis], 1), first, second);
    }
}

void stage_room(stage *self, ink_vec3 min, ink_vec3 max) {
    stage_solid(self, max, min);
}

void stage_start(stage *self, uint64_t seed) {
    bot_match_destroy(self->match);
    const bot_settings settings = {.bounds = self->bounds, .seed = seed};
    assert_int_equal(bot_match_create(self->world, &settings, &self->match, NULL), INK_OK);
}

bot_shot stage_shot(stage *self) {
    bot_shot shot;
    assert_int_equal(bot_match_next(self->match, &shot, NULL), INK_OK);
    return shot;
}

double stage_paint(stage *self, uint64_t shots) {
    uint64_t accepted = 0;
    assert_int_equal(bot_match_paint(self->match, self->world, shots, &accepted, NULL), INK_OK);
    assert_int_equal(accepted, shots);
    ink_coverage coverage;
    assert_int_equal(ink_coverage_get(self->world, NULL, &coverage, sizeof coverage, NULL), INK_OK);
    double owned = 0;
    for (int32_t layer = 0; layer < ink_layer_count(self->world); layer++) {
        owned += coverage.owned[layer];
    }
    return owned / coverage.area;
}
