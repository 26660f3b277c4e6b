/* The meadow's wild flowers: petal by petal for near, and as turnings for far. */
#include "builtin/flora.h"

#include "builtin/turning.h"

/* Where a flower's head is, and the way that it faces. */
typedef struct flower_head {
    vec3s center;
    vec3s axis;
} flower_head;

static const flower_head poppy = {{{0.06F, 0.68F, 0}}, {{0.45F, 1, 0}}};
static const flower_head daisy = {{{0.05F, 0.6F, 0}}, {{0.6F, 1, 0}}};
static const flower_head lupin = {{{0.04F, 0.58F, 0}}, {{0.04F, 0.58F, 0}}};

typedef struct petal_shape {
    float length;
    float half_width;
    float cup; /* how far its tip rises, as a share of its length */
    uint32_t base_color;
    uint32_t middle_color;
    uint32_t rim_color;
    uint32_t rim_points;
} petal_shape;

static void add_stem(mesh_sketch *sketch, flower_head head) {
    const ring profile[] = {{0.004F, 0, 0x24481a}, {0.002F, glms_vec3_norm(head.center), 0x78a040}};
    add_turning(sketch, (turning){profile, COUNT(profile), 3, xyz(0, 0, 0), head.center, 1, 0, 0});
}

/* An oval that is joined to the head at one end: a fan round its middle. */
static void add_petal(mesh_sketch *sketch, flower_head head, float angle, petal_shape shape) {
    const vec3s axis = glms_vec3_normalize(head.axis);
    const vec3s out = glms_vec3_rotate(glms_vec3_normalize(glms_vec3_ortho(axis)), angle, axis);
    const vec3s side = glms_vec3_cross(axis, out);
    const uint32_t middle = sketch->vertex_count;
    const float shade = 0.8F + 0.2F * sketch_random(middle);
    for (uint32_t index = 0; index <= shape.rim_points; index++) {
        const float round = FULL_TURN * ((float)index - 1) / (float)shape.rim_points;
        const float along = index == 0 ? 0.4F : 0.5F - 0.5F * cosf(round);
        const float across =
            index == 0 ? 0 : shape.half_width * sinf(round) * (0.7F + 0.5F * along);
        const vec3s flat =
            glms_vec3_muladds(side, across, glms_vec3_scale(out, shape.length * along));
        const float reach = glms_vec3_norm(flat) / shape.length;
        const float rise = shape.cup * shape.length * reach * reach *
                           (0.85F + 0.3F * sketch_random(middle + index));
        const uint32_t color = index == 0   ? shape.middle_color
                               : index == 1 ? shape.base_color
                                            : shape.rim_color;
        sketch_add_vertex(
            sketch,
            (sketch_vertex){
                .position = glms_vec3_add(head.center, glms_vec3_muladds(axis, rise, flat)),
                .normal = glms_vec3_normalize(glms_vec3_muladds(out, -shape.cup * reach, axis)),
                .color = glms_vec3_scale(sketch_color(color), shade)});
    }
    for (uint32_t index = 0; index < shape.rim_points; index++) {
        sketch_add_triangle(sketch, middle, middle + 1 + index,
                            middle + 1 + (index + 1) % shape.rim_points);
    }
}

static void add_rings(mesh_sketch *sketch, flower_head head, const ring *rings, uint32_t count,
                      uint32_t sides) {
    add_turning(sketch, (turning){rings, count, sides, head.center, head.axis, 1, 0, 0});
}

/* Normals that point up light a flower as softly as the grass round it. */
static void soften(mesh_sketch *sketch) {
    for (uint32_t index = 0; index < sketch->vertex_count; index++) {
        vec3s *normal = &sketch->vertices[index].normal;
        *normal = glms_vec3_normalize(glms_vec3_muladds(*normal, 0.7F, GLMS_YUP));
    }
}

void flora_poppy(mesh_sketch *sketch) {
    enum { PETALS = 5 };
    static const ring heart[] = {
        {0.011F, 0.002F, 0x140810}, {0.007F, 0.013F, 0x241820}, {0, 0.016F, 0x7c8c48}};
    add_stem(sketch, poppy);
    for (uint32_t index = 0; index < PETALS; index++) {
        const float cup = index % 2 ? 0.85F : 0.55F;
        add_petal(sketch, poppy, FULL_TURN * index / PETALS,
                  (petal_shape){0.05F, 0.029F, cup, 0x30060c, 0xc8140c, 0xff4a20, 10});
    }
    add_rings(sketch, poppy, heart, COUNT(heart), 6);
    soften(sketch);
}

void flora_far_poppy(mesh_sketch *sketch) {
    static const ring petals[] = {{0, 0, 0xa00c0c}, {0.05F, 0.036F, 0xf83a1a}};
    add_stem(sketch, poppy);
    add_rings(sketch, poppy, petals, COUNT(petals), 6);
    soften(sketch);
}

void flora_daisy(mesh_sketch *sketch) {
    enum { PETALS = 15 };
    static const ring heart[] = {{0.012F, 0.002F, 0xe8a00c}, {0, 0.01F, 0xffd23a}};
    add_stem(sketch, daisy);
    for (uint32_t index = 0; index < PETALS; index++) {
        add_petal(sketch, daisy, FULL_TURN * index / PETALS,
                  (petal_shape){0.042F, 0.0052F, 0.2F, 0xe0e0b8, 0xffffff, 0xffffff, 5});
    }
    add_rings(sketch, daisy, heart, COUNT(heart), 8);
    soften(sketch);
}

void flora_far_daisy(mesh_sketch *sketch) {
    static const ring rays[] = {{0, 0, 0xffe890}, {0.038F, 0.008F, 0xffffff}};
    add_stem(sketch, daisy);
    add_rings(sketch, daisy, rays, COUNT(rays), 6);
    soften(sketch);
}

void flora_lupin(mesh_sketch *sketch) {
    enum { FLORETS = 56 };
    static const ring spike[] = {{0.012F, 0, 0x38287c}, {0, 0.3F, 0x9c94c8}};
    add_stem(sketch, lupin);
    add_rings(sketch, lupin, spike, COUNT(spike), 4);
    for (uint32_t index = 0; index < FLORETS; index++) {
        const float risen = (float)index / FLORETS;
        const float size = 1 - 0.7F * risen;
        const flower_head floret = {glms_vec3_scale(lupin.center, 1 + 0.48F * risen), lupin.axis};
        add_petal(sketch, floret, GOLDEN_ANGLE * index,
                  (petal_shape){0.042F * size, 0.015F * size, -0.8F, 0x382090, 0xb8a0f8,
                                index % 3 ? 0x6c4cdc : 0x9468e8, 4});
    }
    soften(sketch);
}

void flora_far_lupin(mesh_sketch *sketch) {
    static const ring spike[] = {
        {0, -0.03F, 0x4a2cb0}, {0.038F, 0.02F, 0x6c4cdc}, {0, 0.3F, 0xa488f0}};
    add_stem(sketch, lupin);
    add_rings(sketch, lupin, spike, COUNT(spike), 4);
    soften(sketch);
}
