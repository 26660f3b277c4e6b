/* The walker's shape: smooth tubes round a skeleton, each held by two of its joints. */
#include "builtin/walker.h"

#include "builtin/turning.h"

#define BLEND 0.07F /* metres on either side of a joint over which the skin changes hands */

enum { SIDES = 20, STEPS = 4, INFLUENCES = 2, MOST_TUBES = 16 };
enum { SHELL = 0xf2f0ea, SLATE = 0x5d7088, VISOR = 0x1c2433 };

/* A level ellipse, for the left side. */
typedef struct section {
    float x, y, z;
    float width, depth; /* radii */
} section;

typedef struct tube {
    const section *sections; /* from the bottom; the first and the last are points */
    uint32_t count;
    uint32_t color;
    int joints[2];  /* the lower and the upper */
    float handover; /* the height at which one gives way to the other */
    bool paired;
} tube;

static const section trunk[] = {{0, 0.87F, 0, 0, 0},
                                {0, 0.9F, 0, 0.13F, 0.095F},
                                {0, 1, 0, 0.195F, 0.135F},
                                {0, 1.16F, 0, 0.17F, 0.125F},
                                {0, 1.36F, 0.01F, 0.225F, 0.16F},
                                {0, 1.5F, 0, 0.22F, 0.135F},
                                {0, 1.57F, 0, 0.11F, 0.08F},
                                {0, 1.58F, 0, 0, 0}};
static const section neck[] = {{0, 1.53F, 0, 0, 0},
                               {0, 1.56F, 0, 0.075F, 0.07F},
                               {0, 1.66F, 0, 0.06F, 0.06F},
                               {0, 1.7F, 0, 0, 0}};
static const section head[] = {{0, 1.62F, 0.02F, 0, 0},           {0, 1.645F, 0.02F, 0.1F, 0.1F},
                               {0, 1.73F, 0.01F, 0.16F, 0.16F},   {0, 1.85F, 0.01F, 0.168F, 0.168F},
                               {0, 1.94F, 0.01F, 0.105F, 0.105F}, {0, 1.965F, 0.01F, 0, 0}};
static const section visor[] = {{0, 1.735F, 0.08F, 0, 0},
                                {0, 1.75F, 0.08F, 0.11F, 0.095F},
                                {0, 1.8F, 0.08F, 0.138F, 0.118F},
                                {0, 1.85F, 0.08F, 0.11F, 0.095F},
                                {0, 1.865F, 0.08F, 0, 0}};
static const section leg[] = {{0.11F, 0.07F, 0, 0, 0},
                              {0.11F, 0.12F, 0, 0.055F, 0.058F},
                              {0.11F, 0.36F, -0.01F, 0.078F, 0.085F},
                              {0.11F, 0.54F, 0.005F, 0.072F, 0.076F},
                              {0.11F, 0.8F, 0, 0.098F, 0.108F},
                              {0.105F, 0.98F, 0, 0.09F, 0.1F},
                              {0.1F, 1.05F, 0, 0, 0}};
static const section boot[] = {
    {0.11F, 0.005F, 0.05F, 0, 0},          {0.11F, 0.01F, 0.05F, 0.07F, 0.14F},
    {0.11F, 0.06F, 0.05F, 0.078F, 0.148F}, {0.11F, 0.12F, 0.01F, 0.068F, 0.085F},
    {0.11F, 0.19F, 0, 0.07F, 0.074F},      {0.11F, 0.2F, 0, 0, 0}};
static const section arm[] = {{0.335F, 0.88F, 0, 0, 0},
                              {0.335F, 0.92F, 0, 0.045F, 0.048F},
                              {0.325F, 1.07F, 0, 0.06F, 0.064F},
                              {0.315F, 1.18F, 0, 0.055F, 0.058F},
                              {0.295F, 1.36F, 0, 0.072F, 0.076F},
                              {0.27F, 1.5F, 0, 0.078F, 0.082F},
                              {0.25F, 1.55F, 0, 0, 0}};
static const section mitten[] = {{0.335F, 0.77F, 0.01F, 0, 0},
                                 {0.335F, 0.795F, 0.01F, 0.042F, 0.055F},
                                 {0.338F, 0.87F, 0.005F, 0.056F, 0.07F},
                                 {0.335F, 0.94F, 0, 0.054F, 0.058F},
                                 {0.335F, 0.95F, 0, 0, 0}};

static const tube tubes[] = {
    {trunk, COUNT(trunk), SHELL, {JOINT_HIPS, JOINT_CHEST}, WALKER_WAIST, false},
    {neck, COUNT(neck), SLATE, {JOINT_CHEST, JOINT_HEAD}, WALKER_NECK, false},
    {head, COUNT(head), SHELL, {JOINT_HEAD, JOINT_HEAD}, 0, false},
    {visor, COUNT(visor), VISOR, {JOINT_HEAD, JOINT_HEAD}, 0, false},
    {leg, COUNT(leg), SHELL, {JOINT_SHIN, JOINT_THIGH}, WALKER_KNEE, true},
    {boot, COUNT(boot), SLATE, {JOINT_FOOT, JOINT_SHIN}, WALKER_ANKLE, true},
    {arm, COUNT(arm), SHELL, {JOINT_FOREARM, JOINT_ARM}, WALKER_ELBOW, true},
    {mitten, COUNT(mitten), SLATE, {JOINT_FOREARM, JOINT_FOREARM}, 0, true},
};

/* A tube as it was put into the sketch. */
typedef struct placed_tube {
    const tube *shape;
    int side;
    uint32_t end; /* of its vertices */
} placed_tube;

static vec3s section_point(const tube *shape, int index, int spoke) {
    const section *at = &shape->sections[(int)glm_clamp((float)index, 0, (float)shape->count - 1)];
    vec3s way = heading(FULL_TURN * (float)spoke / SIDES);
    return xyz(at->x + way.x * at->width, at->y, at->z + way.z * at->depth);
}

/* On a Catmull-Rom curve through the sections. */
static vec3s tube_point(const tube *shape, int level, int spoke) {
    float part = (float)(level % STEPS) / STEPS;
    float rest = 1 - part;
    float shares[4] = {-part * rest * rest / 2, 0, 0, -part * part * rest / 2};
    shares[1] = 1 + part * part * (1.5F * part - 2.5F);
    shares[2] = 1 - shares[0] - shares[1] - shares[3];
    vec3s point = GLMS_VEC3_ZERO;
    for (int index = 0; index < 4; index++) {
        point = glms_vec3_muladds(section_point(shape, level / STEPS + index - 1, spoke),
                                  shares[index], point);
    }
    return point;
}

static vec3s tube_normal(const tube *shape, int level, int last_level, int spoke) {
    if (level == 0 || level == last_level) {
        return xyz(0, level == 0 ? -1 : 1, 0);
    }
    return glms_vec3_normalize(glms_vec3_cross(
        glms_vec3_sub(tube_point(shape, level + 1, spoke), tube_point(shape, level - 1, spoke)),
        glms_vec3_sub(tube_point(shape, level, spoke + 1), tube_point(shape, level, spoke - 1))));
}

static void add_tube(mesh_sketch *sketch, const tube *shape, int side) {
    const vec3s mirror = xyz(side ? -1 : 1, 1, 1);
    const int last_level = STEPS * ((int)shape->count - 1);
    for (int level = 0; level <= last_level; level++) {
        uint32_t first = sketch->vertex_count;
        for (int spoke = 0; spoke < SIDES; spoke++) {
            /* The other side runs the other way round, and so faces outward too. */
            int turn = side ? -spoke : spoke;
            sketch_add_vertex(
                sketch,
                (sketch_vertex){
                    .position = glms_vec3_mul(tube_point(shape, level, turn), mirror),
                    .normal = glms_vec3_mul(tube_normal(shape, level, last_level, turn), mirror),
                    .color = sketch_color(shape->color)});
            uint32_t here = first + spoke;
            uint32_t next = first + (spoke + 1) % SIDES;
            if (level > 1) {
                sketch_add_triangle(sketch, here - SIDES, here, next - SIDES);
            }
            if (level > 0 && level < last_level) {
                sketch_add_triangle(sketch, next - SIDES, here, next);
            }
        }
    }
}

static void weigh(const placed_tube *placed, ink_model_part *part) {
    for (size_t vertex = 0; vertex < part->vertex_count; vertex++) {
        placed += vertex == placed->end;
        const tube *shape = placed->shape;
        float upper = glm_smoothstep(shape->handover - BLEND, shape->handover + BLEND,
                                     (float)part->positions[3 * vertex + 1]);
        for (size_t index = 0; index < INFLUENCES; index++) {
            part->binding.vertex_joints[INFLUENCES * vertex + index] =
                (uint16_t)(shape->joints[index] + placed->side * JOINTS_A_SIDE);
            part->binding.vertex_weights[INFLUENCES * vertex + index] = index ? upper : 1 - upper;
        }
    }
}

bool walker_build(mesh_sketch *sketch, ink_model *model) {
    placed_tube placed[MOST_TUBES] = {0};
    uint32_t count = 0;
    for (const tube *shape = tubes; shape < tubes + COUNT(tubes); shape++) {
        for (int side = 0; side <= shape->paired; side++) {
            add_tube(sketch, shape, side);
            placed[count++] = (placed_tube){shape, side, sketch->vertex_count};
        }
    }
    ink_model_part *part = sketch_finish(sketch, model, "Walker", "Plastic", INK_PART_COLORS);
    if (!part || !ink_model_bind(part, JOINT_COUNT, INFLUENCES)) {
        return false;
    }
    part->roughness = 0.55F;
    weigh(placed, part);
    return walker_add_skeleton(model, &part->binding) && walker_add_walk(model);
}
