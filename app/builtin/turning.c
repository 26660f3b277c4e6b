/* Turns a profile into rings of vertices, and joins them. */
#include "builtin/turning.h"

static void add_ring(mesh_sketch *sketch, const turning *shape, uint32_t level) {
    const ring *here = &shape->rings[level];
    const ring *below = level > 0 ? here - 1 : here;
    const ring *above = level + 1 < shape->ring_count ? here + 1 : here;
    vec3s up = glms_vec3_normalize(shape->axis);
    vec3s side = glms_vec3_normalize(glms_vec3_cross(up, GLMS_ZUP));
    for (uint32_t corner = 0; corner < (here->radius > 0 ? shape->sides : 1); corner++) {
        vec3s out = glms_vec3_rotate(side, FULL_TURN * corner / shape->sides, up);
        float stray = 1 + shape->jitter * (2 * sketch_random(sketch->vertex_count) - 1);
        float radius = here->radius * stray * (corner % 2 ? 1 - shape->star : 1);
        vec3s local = glms_vec3_muladds(out, radius, glms_vec3_scale(up, here->height * stray));
        vec3s normal = glms_vec3_scale(up, below->radius - above->radius);
        if (here->radius > 0) {
            normal = glms_vec3_muladds(out, above->height - below->height, normal);
        }
        sketch_add_vertex(sketch,
                          (sketch_vertex){
                              .position = glms_vec3_muladds(local, shape->scale, shape->base),
                              .normal = glms_vec3_normalize(normal),
                              .color = sketch_color(here->color),
                          });
    }
}

void add_turning(mesh_sketch *sketch, turning shape) {
    uint32_t lower = sketch->vertex_count;
    add_ring(sketch, &shape, 0);
    for (uint32_t level = 1; level < shape.ring_count; level++) {
        uint32_t upper = sketch->vertex_count;
        add_ring(sketch, &shape, level);
        uint32_t lower_count = upper - lower;
        uint32_t upper_count = sketch->vertex_count - upper;
        for (uint32_t side = 0; side < shape.sides; side++) {
            uint32_t start = lower + side % lower_count;
            uint32_t opposite = upper + (side + 1) % upper_count;
            if (lower_count > 1) {
                sketch_add_triangle(sketch, start, lower + (side + 1) % lower_count, opposite);
            }
            if (upper_count > 1) {
                sketch_add_triangle(sketch, start, opposite, upper + side);
            }
        }
        lower = upper;
    }
}
