/* The meadow's blades and wild flowers, which are drawn by the million and so are very simple. */
#include "builtin/flora.h"

#include "builtin/turning.h"

#define BLADE_HEIGHT 0.6F
#define BLADE_HALF_WIDTH 0.008F
#define BLADE_REACH 0.2F
#define TUFT_RADIUS 0.25F

enum { NEAR_JOINTS = 5, MIDDLE_JOINTS = 2, FAR_JOINTS = 1 };

static const uint32_t root_green = 0x2c5e1e;
static const uint32_t tip_green = 0x8fbf44;
static const uint32_t stem_green = 0x9cc450;

/* A strip that ends in a point. For blade.vert, u is 4 times the blade's number, plus 2, plus how
 * far the vertex is from the midrib in half widths; and v is how far it is along. */
static void add_strip(mesh_sketch *sketch, uint32_t number, uint32_t joints) {
    const vec3s out = heading(GOLDEN_ANGLE * number);
    const vec3s across = heading(GOLDEN_ANGLE * number + GLM_PI_2f);
    /* Every level of detail has the area of the parabola that it stands for. */
    const float plumpness = 1 / (1 - 0.25F / (float)(joints * joints));
    const uint32_t first = sketch->vertex_count;
    for (uint32_t index = 0; index <= 2 * joints; index++) {
        const uint32_t joint = index / 2;
        const float along = (float)joint / (float)joints;
        const float side = (index % 2 ? plumpness : -plumpness) * (1 - along * along);
        const float reach =
            TUFT_RADIUS * sqrtf((float)number / FLORA_TUFT_BLADES) + BLADE_REACH * along * along;
        sketch_vertex vertex = {
            .position =
                glms_vec3_muladds(across, BLADE_HALF_WIDTH * side, glms_vec3_scale(out, reach)),
            .normal = GLMS_YUP,
            .color = glms_vec3_lerp(sketch_color(root_green), sketch_color(tip_green), along),
            .uv = {{4 * (float)number + 2 + side, along}}};
        vertex.position.y = BLADE_HEIGHT * along;
        const uint32_t last = sketch_add_vertex(sketch, vertex);
        if (last >= first + 2) {
            sketch_add_triangle(sketch, last - 2 + index % 2, last - 1 - index % 2, last);
        }
    }
}

static void add_tuft(mesh_sketch *sketch, uint32_t joints) {
    for (uint32_t number = 0; number < FLORA_TUFT_BLADES; number++) {
        add_strip(sketch, number, joints);
    }
}

void flora_blade(mesh_sketch *sketch) {
    add_strip(sketch, 0, NEAR_JOINTS);
}

void flora_middle_blade(mesh_sketch *sketch) {
    add_strip(sketch, 0, MIDDLE_JOINTS);
}

void flora_far_blade(mesh_sketch *sketch) {
    add_strip(sketch, 0, FAR_JOINTS);
}

void flora_tuft(mesh_sketch *sketch) {
    add_tuft(sketch, NEAR_JOINTS);
}

void flora_middle_tuft(mesh_sketch *sketch) {
    add_tuft(sketch, MIDDLE_JOINTS);
}

void flora_far_tuft(mesh_sketch *sketch) {
    add_tuft(sketch, FAR_JOINTS);
}

static void add_stem(mesh_sketch *sketch, vec3s top) {
    const ring profile[] = {{0.005F, 0, root_green}, {0.0025F, glms_vec3_norm(top), stem_green}};
    add_turning(sketch, (turning){profile, COUNT(profile), 3, xyz(0, 0, 0), top, 1, 0, 0});
}

/* Normals that point up light a flower as softly as the grass round it. */
static void soften(mesh_sketch *sketch) {
    for (uint32_t index = 0; index < sketch->vertex_count; index++) {
        vec3s *normal = &sketch->vertices[index].normal;
        *normal = glms_vec3_normalize(glms_vec3_muladds(*normal, 0.5F, GLMS_YUP));
    }
}

void flora_poppy(mesh_sketch *sketch) {
    static const ring petals[] = {{0, 0, 0x1c0a10},
                                  {0.014F, 0.002F, 0x700c10},
                                  {0.04F, 0.014F, 0xe8200f},
                                  {0.056F, 0.046F, 0xff4a22}};
    const vec3s top = xyz(0.06F, 0.68F, 0);
    add_stem(sketch, top);
    add_turning(sketch, (turning){petals, COUNT(petals), 8, top, xyz(0.45F, 1, 0), 1, 0.12F, 0.1F});
    soften(sketch);
}

void flora_daisy(mesh_sketch *sketch) {
    static const ring rays[] = {{0, 0, 0xf0ecd0}, {0.046F, 0.008F, 0xffffff}};
    static const ring heart[] = {{0.014F, 0.004F, 0xe8a00c}, {0, 0.013F, 0xffd23a}};
    const vec3s top = xyz(0.05F, 0.6F, 0);
    const vec3s axis = xyz(0.6F, 1, 0);
    add_stem(sketch, top);
    add_turning(sketch, (turning){rays, COUNT(rays), 20, top, axis, 1, 0.3F, 0});
    add_turning(sketch, (turning){heart, COUNT(heart), 5, top, axis, 1, 0, 0});
    soften(sketch);
}

void flora_lupin(mesh_sketch *sketch) {
    enum { WHORLS = 6 };
    static const ring whorl[] = {{0.042F, 0, 0x9a78f0}, {0, 0.085F, 0x4a2cb0}};
    const vec3s top = xyz(0.04F, 0.58F, 0);
    add_stem(sketch, top);
    for (uint32_t index = 0; index < WHORLS; index++) {
        const float risen = (float)index / WHORLS;
        add_turning(sketch,
                    (turning){whorl, COUNT(whorl), 6, glms_vec3_scale(top, 1 + 0.5F * risen), top,
                              1 - 0.65F * risen, 0.3F, 0.15F});
    }
    soften(sketch);
}
