/* The meadow's spruce: a spiral of drooping boughs round a dark core, at three levels of detail. */
#include "builtin/flora.h"

#include "builtin/turning.h"

#define HEIGHT 5.2F
#define LOWEST_BOUGH 1.25F /* clear of the part of a tree that the player bumps into */
#define LONGEST_BOUGH 1.3F

static const uint32_t bark = 0x4c3828;
static const uint32_t inner_green = 0x16321e;
static const uint32_t outer_green = 0x55843c;

typedef struct spruce_bough {
    vec3s root;
    vec3s out;
    float length;
    float droop; /* metres for each metre of length */
    float lightness;
} spruce_bough;

/* `along` and `aside` are shares of its length. The normal is the crown's, which lights it softly.
 */
static uint32_t add_point(mesh_sketch *sketch, const spruce_bough *bough, float along,
                          float aside) {
    vec3s offset = glms_vec3_muladds(glms_vec3_cross(GLMS_YUP, bough->out), aside,
                                     glms_vec3_scale(bough->out, along));
    offset.y = -bough->droop * along * (1.5F - 0.7F * along) - 0.8F * fabsf(aside);
    const vec3s color = glms_vec3_lerp(sketch_color(inner_green), sketch_color(outer_green),
                                       along * bough->lightness);
    return sketch_add_vertex(
        sketch, (sketch_vertex){
                    .position = glms_vec3_muladds(offset, bough->length, bough->root),
                    .normal = glms_vec3_normalize(glms_vec3_muladds(GLMS_YUP, 0.8F, bough->out)),
                    .color = color});
}

/* Pairs of pointed sprays overlap along the bough, each pair narrower than the one before. */
static void add_bough(mesh_sketch *sketch, const spruce_bough *bough, uint32_t pairs, float width) {
    for (uint32_t pair = 0; pair < pairs; pair++) {
        const float from = (float)pair / (float)(pairs + 1);
        const float to = (float)(pair + 2) / (float)(pairs + 1);
        const float aside = width * (1 - 0.8F * from);
        const float point = from + 0.7F * (to - from);
        const uint32_t first = add_point(sketch, bough, from, 0);
        const uint32_t last = add_point(sketch, bough, to, 0);
        sketch_add_triangle(sketch, first, last, add_point(sketch, bough, point, aside));
        sketch_add_triangle(sketch, first, add_point(sketch, bough, point, -aside), last);
    }
}

static void add_spruce(mesh_sketch *sketch, uint32_t boughs, uint32_t pairs, float width) {
    const uint32_t sides = pairs > 1 ? 7 : 3;
    const ring trunk[] = {{0.12F, -0.1F, bark}, {0, HEIGHT / 2, bark}};
    const ring core[] = {{0.55F, LOWEST_BOUGH, inner_green}, {0, HEIGHT, 0x36602e}};
    add_turning(sketch, (turning){trunk, COUNT(trunk), sides, xyz(0, 0, 0), GLMS_YUP, 1, 0, 0});
    add_turning(sketch, (turning){core, COUNT(core), sides, xyz(0, 0, 0), GLMS_YUP, 1, 0, 0});
    for (uint32_t index = 0; index < boughs; index++) {
        const float risen = (float)index / (float)boughs;
        const spruce_bough bough = {
            .root = xyz(0, LOWEST_BOUGH + 0.3F + (HEIGHT - LOWEST_BOUGH - 0.45F) * risen, 0),
            .out = heading(GOLDEN_ANGLE * index),
            .length = LONGEST_BOUGH * (1 - 0.86F * risen) * (0.75F + 0.4F * sketch_random(index)),
            .droop = 0.55F - 0.2F * risen,
            .lightness = 0.6F + 0.4F * sketch_random(boughs + index)};
        add_bough(sketch, &bough, pairs, width);
    }
}

void flora_spruce(mesh_sketch *sketch) {
    add_spruce(sketch, 130, 4, 0.24F);
}

void flora_middle_spruce(mesh_sketch *sketch) {
    add_spruce(sketch, 70, 1, 0.27F);
}

void flora_far_spruce(mesh_sketch *sketch) {
    add_spruce(sketch, 20, 1, 0.5F);
}
