/* The meadow's blades, which are drawn by the million and so are very simple. */
#include "builtin/flora.h"

#include "builtin/turning.h"

#define BLADE_HEIGHT 0.6F
#define BLADE_HALF_WIDTH 0.008F
#define BLADE_REACH 0.2F
#define TUFT_RADIUS 0.25F

enum { NEAR_JOINTS = 5, MIDDLE_JOINTS = 2, FAR_JOINTS = 1 };

static const uint32_t root_green = 0x2c5e1e;
static const uint32_t tip_green = 0x8fbf44;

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
