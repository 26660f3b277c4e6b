/* Builds what people have left in the wilds: a pillar, a lantern and a cabin. */
#include "builtin/flora.h"

#include "builtin/turning.h"

void masonry_pillar(mesh_sketch *sketch) {
    static const ring profile[] = {{0.62F, -0.3F, 0x7d8a68}, {0.6F, 0.35F, 0xb3ae9c},
                                   {0.42F, 0.5F, 0xc4bfae},  {0.36F, 3.1F, 0xe4dfd0},
                                   {0.56F, 3.3F, 0xd6d0c0},  {0.56F, 3.55F, 0xe4dfd0},
                                   {0, 3.6F, 0x9fae78}};
    add_turning(sketch,
                (turning){profile, COUNT(profile), 8, xyz(0, 0, 0), GLMS_YUP, 1, 0, 0.015F});
    sketch_facet(sketch);
}

void masonry_lantern(mesh_sketch *sketch) {
    static const ring profile[] = {{0.11F, -0.2F, 0x4a3526}, {0.07F, 1.5F, 0x654630},
                                   {0.17F, 1.55F, 0x3a3030}, {0.16F, 1.58F, 0xffb830},
                                   {0.2F, 1.9F, 0xfff0a0},   {0.32F, 1.88F, 0x3a3030},
                                   {0, 2.15F, 0x5a4a44}};
    add_turning(sketch, (turning){profile, COUNT(profile), 4, xyz(0, 0, 0), GLMS_YUP, 1, 0, 0});
    sketch_facet(sketch);
}

/* Joins a convex outline in X and Y, counter-clockwise, from one Z to a greater. */
static void add_prism(mesh_sketch *sketch, const vec2s *outline, uint32_t count, float back,
                      float front, uint32_t color) {
    const uint32_t first = sketch->vertex_count;
    for (uint32_t index = 0; index < 2 * count; index++) {
        const vec2s corner = outline[index % count];
        sketch_add_vertex(sketch, (sketch_vertex){.position = xyz(corner.x, corner.y,
                                                                  index < count ? back : front),
                                                  .color = sketch_color(color)});
    }
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t here = first + index;
        const uint32_t next = first + (index + 1) % count;
        sketch_add_triangle(sketch, here, next, next + count);
        sketch_add_triangle(sketch, here, next + count, here + count);
        if (index > 0 && index + 1 < count) {
            sketch_add_triangle(sketch, first, next, here);
            sketch_add_triangle(sketch, first + count, here + count, next + count);
        }
    }
}

static void add_block(mesh_sketch *sketch, vec3s low, vec3s high, uint32_t color) {
    const vec2s outline[] = {
        {{low.x, low.y}}, {{high.x, low.y}}, {{high.x, high.y}}, {{low.x, high.y}}};
    add_prism(sketch, outline, COUNT(outline), low.z, high.z, color);
}

void masonry_cabin(mesh_sketch *sketch) {
    static const vec2s walls[] = {
        {{-2.6F, 0.3F}}, {{2.6F, 0.3F}}, {{2.6F, 3}}, {{0, 5.1F}}, {{-2.6F, 3}}};
    static const vec2s roofs[2][4] = {
        {{{0, 5.05F}}, {{3.2F, 2.45F}}, {{3.3F, 2.7F}}, {{0, 5.4F}}},
        {{{0, 5.05F}}, {{0, 5.4F}}, {{-3.3F, 2.7F}}, {{-3.2F, 2.45F}}}};
    const uint32_t stone = 0x8e8c88;
    const uint32_t tiles = 0xb4452f;
    const uint32_t lamplight = 0xffd873;
    add_block(sketch, xyz(-2.9F, -3, -3.3F), xyz(2.9F, 0.3F, 3.9F), stone);
    add_prism(sketch, walls, COUNT(walls), -3, 3, 0xe8d6b0);
    add_prism(sketch, roofs[0], COUNT(roofs[0]), -3.5F, 3.6F, tiles);
    add_prism(sketch, roofs[1], COUNT(roofs[1]), -3.5F, 3.6F, tiles);
    add_block(sketch, xyz(1, 3.5F, -1.9F), xyz(1.8F, 5.8F, -1.1F), stone);
    add_block(sketch, xyz(-1.6F, 0.3F, 2.9F), xyz(-0.4F, 2.4F, 3.08F), 0x5e3d28);
    add_block(sketch, xyz(-2.66F, 2.7F, -3.06F), xyz(2.66F, 2.92F, 3.06F), 0x5e3d28);
    /* Each goes right through, and is a window on both sides. */
    add_block(sketch, xyz(0.6F, 1.3F, -3.05F), xyz(1.7F, 2.3F, 3.05F), lamplight);
    add_block(sketch, xyz(-0.35F, 3.4F, -3.05F), xyz(0.35F, 4.1F, 3.05F), lamplight);
    add_block(sketch, xyz(-2.65F, 1.3F, -0.8F), xyz(2.65F, 2.2F, 0.8F), lamplight);
    sketch_facet(sketch);
}
