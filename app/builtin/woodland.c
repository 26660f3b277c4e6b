/* Builds trees and bushes from tapering limbs and lumps of leaves. */
#include "builtin/flora.h"

#include "builtin/turning.h"

typedef struct leaf_colors {
    uint32_t under;
    uint32_t side;
    uint32_t top;
} leaf_colors;

static const leaf_colors oak_leaves = {0x2a5e2a, 0x4f9636, 0x93c94e};
static const leaf_colors birch_leaves = {0xb0561c, 0xe8992a, 0xffd454};
static const leaf_colors cherry_leaves = {0xc25a8c, 0xf593bb, 0xffdbe8};
static const uint32_t oak_bark = 0x654630;
static const uint32_t birch_bark = 0xe6e0d2;

/* It ends in a point if `taper` is 0. */
static void add_limb(mesh_sketch *sketch, vec3s from, vec3s to, float radius, float taper,
                     uint32_t sides, uint32_t color) {
    const vec3s axis = glms_vec3_sub(to, from);
    const ring profile[] = {{radius, 0, color}, {radius * taper, glms_vec3_norm(axis), color}};
    add_turning(sketch, (turning){profile, COUNT(profile), sides, from, axis, 1, 0, 0});
}

static void add_lump(mesh_sketch *sketch, vec3s center, float radius, float half_height,
                     uint32_t sides, leaf_colors colors) {
    const ring profile[] = {{0, -0.8F * half_height, colors.under},
                            {radius, -0.36F * half_height, colors.side},
                            {0.78F * radius, 0.55F * half_height, colors.top},
                            {0, half_height, colors.top}};
    const vec3s axis = xyz(0.12F * center.x, 1, 0.12F * center.z);
    add_turning(sketch, (turning){profile, COUNT(profile), sides, center, axis, 1, 0, 0.14F});
}

static void add_spreading_tree(mesh_sketch *sketch, leaf_colors colors) {
    enum { SIDE_LUMPS = 3 };
    add_limb(sketch, xyz(0, -0.2F, 0), xyz(0, 3.4F, 0), 0.3F, 0.5F, 6, oak_bark);
    add_lump(sketch, xyz(0, 4.5F, 0), 1.9F, 1.5F, 7, colors);
    for (uint32_t index = 0; index < SIDE_LUMPS; index++) {
        vec3s center = glms_vec3_scale(heading(GOLDEN_ANGLE * index), 1.45F);
        center.y = 3.1F + 0.3F * index;
        add_limb(sketch, xyz(0, 1.5F + 0.3F * index, 0), center, 0.14F, 0, 3, oak_bark);
        add_lump(sketch, center, 1.35F - 0.1F * index, 1, 6, colors);
    }
    sketch_facet(sketch);
}

void flora_oak(mesh_sketch *sketch) {
    add_spreading_tree(sketch, oak_leaves);
}

void flora_cherry(mesh_sketch *sketch) {
    add_spreading_tree(sketch, cherry_leaves);
}

/* A loose ball of leaves. Their normals point out of it, so that it is lit as one soft mass. */
static void add_foliage(mesh_sketch *sketch, vec3s center, float radius, leaf_colors colors) {
    enum { LEAVES = 150 };
    const float leaf_size = 0.2F;
    for (uint32_t index = 0; index < LEAVES; index++) {
        const uint32_t seed = 4 * sketch->vertex_count;
        const float rise = 1 - 1.8F * ((float)index + 0.5F) / LEAVES;
        vec3s out = glms_vec3_scale(heading(GOLDEN_ANGLE * index), sqrtf(1 - rise * rise));
        out.y = 0.75F * rise;
        const float depth = sketch_random(seed);
        const vec3s middle = glms_vec3_muladds(out, radius * (1.1F - 0.5F * depth), center);
        const vec3s axis = glms_vec3_normalize(
            glms_vec3_muladds(heading(FULL_TURN * sketch_random(seed + 1)), 0.7F, out));
        const vec3s side = glms_vec3_normalize(glms_vec3_ortho(axis));
        const vec3s lit =
            glms_vec3_lerp(sketch_color(colors.side), sketch_color(colors.top), 0.5F + 0.5F * rise);
        sketch_vertex vertex = {.normal = glms_vec3_normalize(glms_vec3_muladds(axis, 0.5F, out)),
                                .color =
                                    glms_vec3_lerp(lit, sketch_color(colors.under), 0.8F * depth)};
        const uint32_t first = sketch->vertex_count;
        for (int corner = 0; corner < 4; corner++) {
            const float angle = FULL_TURN * (sketch_random(seed + 2) + 0.25F * corner);
            vertex.position = glms_vec3_muladds(glms_vec3_rotate(side, angle, axis),
                                                leaf_size * (corner % 2 ? 0.7F : 1.2F), middle);
            sketch_add_vertex(sketch, vertex);
        }
        sketch_add_triangle(sketch, first, first + 1, first + 2);
        sketch_add_triangle(sketch, first, first + 2, first + 3);
    }
}

static void add_leafy_tree(mesh_sketch *sketch, leaf_colors colors) {
    enum { BOUGHS = 11 };
    add_limb(sketch, xyz(0, -0.2F, 0), xyz(0.1F, 4.2F, 0), 0.27F, 0.25F, 8, oak_bark);
    for (uint32_t index = 0; index < BOUGHS; index++) {
        const float risen = (float)index / (BOUGHS - 1);
        vec3s center = glms_vec3_scale(heading(GOLDEN_ANGLE * index), 2 * sqrtf(1 - 0.95F * risen));
        center.y = 2.8F + 2.4F * risen;
        add_limb(sketch, xyz(0.05F, 1.5F + 2 * risen, 0), center, 0.11F, 0, 4, oak_bark);
        add_foliage(sketch, center, 1 + 0.25F * sketch_random(index), colors);
    }
}

void flora_leafy_oak(mesh_sketch *sketch) {
    add_leafy_tree(sketch, oak_leaves);
}

void flora_leafy_cherry(mesh_sketch *sketch) {
    add_leafy_tree(sketch, cherry_leaves);
}

void flora_far_oak(mesh_sketch *sketch) {
    add_limb(sketch, xyz(0, -0.2F, 0), xyz(0, 4.5F, 0), 0.4F, 0, 3, oak_bark);
    add_lump(sketch, xyz(0, 4, 0), 2.5F, 1.9F, 5, oak_leaves);
    sketch_facet(sketch);
}

void flora_birch(mesh_sketch *sketch) {
    add_limb(sketch, xyz(0, -0.2F, 0), xyz(0, 4, 0), 0.17F, 0.5F, 5, birch_bark);
    add_lump(sketch, xyz(0, 5, 0), 1.15F, 1.7F, 6, birch_leaves);
    add_lump(sketch, xyz(0.65F, 3.7F, 0.2F), 1, 1.2F, 6, birch_leaves);
    add_lump(sketch, xyz(-0.55F, 3.3F, -0.3F), 0.9F, 1.1F, 5, birch_leaves);
    sketch_facet(sketch);
}

void flora_far_birch(mesh_sketch *sketch) {
    add_limb(sketch, xyz(0, -0.2F, 0), xyz(0, 4.5F, 0), 0.24F, 0, 3, birch_bark);
    add_lump(sketch, xyz(0, 4.4F, 0), 1.45F, 2.3F, 4, birch_leaves);
    sketch_facet(sketch);
}

void flora_far_pine(mesh_sketch *sketch) {
    static const ring boughs[] = {{0, 0.2F, 0x1c4d30}, {1.15F, 0, 0x2f7a44}, {0, 2.2F, 0x64b058}};
    add_limb(sketch, xyz(0, -0.1F, 0), xyz(0, 2, 0), 0.22F, 0, 3, 0x54382a);
    add_turning(sketch, (turning){boughs, COUNT(boughs), 5, xyz(0, 0.75F, 0), GLMS_YUP, 1, 0, 0});
    add_turning(sketch, (turning){boughs + 1, 2, 5, xyz(0, 2.1F, 0), GLMS_YUP, 0.75F, 0, 0});
    sketch_facet(sketch);
}

void flora_dead_tree(mesh_sketch *sketch) {
    enum { BRANCHES = 6 };
    const uint32_t bark = 0x463a4c;
    const uint32_t twig = 0x74627e;
    const vec3s fork = xyz(0.12F, 2.3F, 0);
    add_limb(sketch, xyz(0, -0.2F, 0), fork, 0.28F, 0.55F, 5, bark);
    add_limb(sketch, xyz(0.12F, 2.2F, 0), xyz(-0.3F, 4.8F, 0.15F), 0.16F, 0, 5, bark);
    for (uint32_t index = 0; index < BRANCHES; index++) {
        const vec3s out = heading(GOLDEN_ANGLE * index);
        const vec3s root = xyz(0.06F, 1.3F + 0.33F * index, 0);
        vec3s elbow = glms_vec3_muladds(out, 1.1F - 0.1F * index, root);
        elbow.y += 0.5F;
        add_limb(sketch, root, elbow, 0.11F, 0.6F, 3, bark);
        for (int side = -1; side <= 1; side += 2) {
            vec3s tip = glms_vec3_muladds(heading(GOLDEN_ANGLE * index + side), 0.55F, elbow);
            tip.y += 0.7F + 0.4F * side;
            add_limb(sketch, elbow, tip, 0.065F, 0, 3, twig);
        }
    }
    sketch_facet(sketch);
}

void flora_bush(mesh_sketch *sketch) {
    const leaf_colors colors = {0x23522a, 0x3c7f35, 0x74b348};
    add_lump(sketch, xyz(0, 0.35F, 0), 0.65F, 0.55F, 6, colors);
    add_lump(sketch, xyz(0.55F, 0.2F, 0.2F), 0.45F, 0.4F, 5, colors);
    add_lump(sketch, xyz(-0.35F, 0.2F, 0.45F), 0.4F, 0.35F, 5, colors);
    sketch_facet(sketch);
}
