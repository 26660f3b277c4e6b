/* Builds plants and stones from two shapes: a bent blade, and a profile turned about an axis. */
#include "builtin/flora.h"

#include "builtin/turning.h"

typedef struct leaf_blade {
    vec3s root;
    float angle; /* of the direction that it bends in */
    float height;
    float reach; /* of the tip, sideways */
    float width;
    uint32_t root_color;
    uint32_t tip_color;
} leaf_blade;

static vec3s blade_point(const leaf_blade *blade, float along) {
    vec3s point =
        glms_vec3_muladds(heading(blade->angle), blade->reach * along * along, blade->root);
    point.y += blade->height * along * (1.35F - 0.35F * along);
    return point;
}

static void add_blade(mesh_sketch *sketch, leaf_blade blade) {
    static const float joints[] = {0, 0.42F, 0.76F, 1};
    vec3s across = heading(blade.angle + GLM_PI_2f);
    /* Normals that point mostly up light a meadow as one soft surface. */
    vec3s normal = glms_vec3_normalize(glms_vec3_muladds(heading(blade.angle), 0.45F, GLMS_YUP));
    uint32_t first = sketch->vertex_count;
    for (uint32_t index = 0; index < 2 * COUNT(joints) - 1; index++) {
        float along = joints[index / 2];
        float offset = (index % 2 ? 0.5F : -0.5F) * blade.width * (1 - along * along);
        sketch_vertex vertex = {.position =
                                    glms_vec3_muladds(across, offset, blade_point(&blade, along)),
                                .normal = normal,
                                .color = glms_vec3_lerp(sketch_color(blade.root_color),
                                                        sketch_color(blade.tip_color), along)};
        uint32_t last = sketch_add_vertex(sketch, vertex);
        if (last >= first + 2) {
            sketch_add_triangle(sketch, last - 2 + index % 2, last - 1 - index % 2, last);
        }
    }
}

void flora_grass(mesh_sketch *sketch) {
    enum { BLADES = 8 };
    for (uint32_t index = 0; index < BLADES; index++) {
        float angle = GOLDEN_ANGLE * index;
        float outer = (float)index / BLADES;
        add_blade(sketch,
                  (leaf_blade){.root = glms_vec3_scale(heading(angle), 0.02F + 0.1F * outer),
                               .angle = angle + sketch_random(index) - 0.5F,
                               .height = 0.42F - 0.2F * outer,
                               .reach = 0.07F + 0.17F * sketch_random(index + BLADES),
                               .width = 0.036F,
                               .root_color = 0x2c6e26,
                               .tip_color = index % 3 ? 0x8fd044 : 0xbfe262});
    }
}

static void add_blossom(mesh_sketch *sketch, vec3s center, vec3s axis, uint32_t color) {
    enum { PETALS = 6 };
    static const ring heart[] = {{0.019F, 0.006F, 0xe8930c}, {0, 0.019F, 0xffd23a}};
    static const struct {
        float turn, radius, lift;
    } outline[] = {{-0.42F, 0.05F, 0.012F}, {0, 0.074F, 0.014F}, {0.42F, 0.05F, 0.012F}};
    vec3s side = glms_vec3_normalize(glms_vec3_cross(axis, GLMS_ZUP));
    sketch_vertex vertex = {.position = center, .normal = axis, .color = sketch_color(0xfff3d0)};
    uint32_t middle = sketch_add_vertex(sketch, vertex);
    vertex.color = sketch_color(color);
    for (uint32_t petal = 0; petal < PETALS; petal++) {
        for (uint32_t point = 0; point < COUNT(outline); point++) {
            vec3s out =
                glms_vec3_rotate(side, FULL_TURN * petal / PETALS + outline[point].turn, axis);
            vertex.position = glms_vec3_muladds(
                out, outline[point].radius, glms_vec3_muladds(axis, outline[point].lift, center));
            uint32_t last = sketch_add_vertex(sketch, vertex);
            if (point > 0) {
                sketch_add_triangle(sketch, middle, last - 1, last);
            }
        }
    }
    add_turning(sketch, (turning){heart, COUNT(heart), 5, center, axis, 1, 0, 0});
}

void flora_flower(mesh_sketch *sketch) {
    static const uint32_t colors[] = {0xffffff, 0xff7fb0, 0xffd83d};
    for (uint32_t index = 0; index < COUNT(colors); index++) {
        leaf_blade stem = {.angle = GOLDEN_ANGLE * index,
                           .height = 0.52F - 0.07F * index,
                           .reach = 0.08F + 0.05F * index,
                           .width = 0.02F,
                           .root_color = 0x2c6e26,
                           .tip_color = 0x6cb83c};
        add_blade(sketch, stem);
        vec3s axis = glms_vec3_normalize(glms_vec3_muladds(heading(stem.angle), 0.6F, GLMS_YUP));
        add_blossom(sketch, blade_point(&stem, 1), axis, colors[index]);
    }
}

void flora_mushroom(mesh_sketch *sketch) {
    static const ring profile[] = {{0.036F, -0.01F, 0xcdbf9f}, {0.024F, 0.16F, 0xfff6e0},
                                   {0.115F, 0.15F, 0xf5dfb8},  {0.12F, 0.165F, 0xf0512c},
                                   {0.08F, 0.225F, 0xe02f22},  {0, 0.25F, 0xc9201c}};
    add_turning(sketch, (turning){profile, COUNT(profile), 8, xyz(-0.03F, 0, 0), xyz(-0.12F, 1, 0),
                                  1, 0, 0});
    add_turning(sketch, (turning){profile, COUNT(profile), 6, xyz(0.09F, 0, 0.05F),
                                  xyz(0.4F, 1, 0.2F), 0.55F, 0, 0});
}

void flora_crystal(mesh_sketch *sketch) {
    enum { SHARDS = 4 };
    static const ring profile[] = {
        {0.055F, -0.04F, 0x4a2bc4}, {0.085F, 0.44F, 0xa98cff}, {0, 0.62F, 0xd8f6ff}};
    for (uint32_t index = 0; index < SHARDS; index++) {
        vec3s out = heading(GOLDEN_ANGLE * index);
        vec3s axis = glms_vec3_muladds(out, index ? 0.35F + 0.15F * index : 0.1F, GLMS_YUP);
        add_turning(sketch,
                    (turning){profile, COUNT(profile), 5, glms_vec3_scale(out, index ? 0.07F : 0),
                              axis, 1 - 0.19F * index, 0, 0.05F});
    }
    sketch_facet(sketch);
}

void flora_rock(mesh_sketch *sketch) {
    static const ring profile[] = {{0.3F, -0.05F, 0x7c7d85},
                                   {0.38F, 0.14F, 0x9c9ca0},
                                   {0.24F, 0.33F, 0xb8b6b2},
                                   {0, 0.39F, 0xc4c2bc}};
    add_turning(sketch, (turning){profile, COUNT(profile), 7, xyz(0, 0, 0), GLMS_YUP, 1, 0, 0.2F});
    sketch_facet(sketch);
}

void flora_pine(mesh_sketch *sketch) {
    enum { WHORLS = 4 };
    static const ring trunk[] = {{0.17F, -0.1F, 0x54382a}, {0.11F, 1.2F, 0x74503a}};
    static const ring boughs[] = {{0, 0.25F, 0x1c4d30}, {1.25F, 0, 0x35854a}, {0, 1.6F, 0x74c060}};
    add_turning(sketch, (turning){trunk, COUNT(trunk), 6, xyz(0, 0, 0), GLMS_YUP, 1, 0, 0});
    for (uint32_t index = 0; index < WHORLS; index++) {
        add_turning(sketch, (turning){boughs, COUNT(boughs), 12, xyz(0, 0.75F + 0.75F * index, 0),
                                      GLMS_YUP, 1 - 0.17F * index, 0.22F, 0.06F});
    }
    sketch_facet(sketch);
}
