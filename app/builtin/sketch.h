/* A sketch collects vertices and triangles, and becomes one part of a model. */
#ifndef APP_BUILTIN_SKETCH_H
#define APP_BUILTIN_SKETCH_H

#include <stdbool.h>

#include <cglm/struct/vec3.h>
#include <inkfield/model.h>

enum { SKETCH_MAX_VERTICES = 1 << 14, SKETCH_MAX_TRIANGLES = 1 << 14 };

typedef struct sketch_vertex {
    vec3s position;
    vec3s normal;
    vec3s color; /* linear */
    vec2s uv;
} sketch_vertex;

typedef struct mesh_sketch {
    sketch_vertex vertices[SKETCH_MAX_VERTICES];
    uint32_t triangles[SKETCH_MAX_TRIANGLES][3];
    uint32_t vertex_count;
    uint32_t triangle_count;
} mesh_sketch;

static inline vec3s xyz(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}

/* From sRGB written as 0xRRGGBB. */
vec3s sketch_color(uint32_t hex);

/* A number from 0 to 1 that depends only on the seed. */
float sketch_random(uint32_t seed);

/* Returns the vertex's index. */
uint32_t sketch_add_vertex(mesh_sketch *sketch, sketch_vertex vertex);
void sketch_add_triangle(mesh_sketch *sketch, uint32_t first, uint32_t second, uint32_t third);

/* Gives every triangle vertices of its own, with its normal. */
void sketch_facet(mesh_sketch *sketch);

/* Moves the sketch into a new part with normals and the other INK_PART_ `attributes`, and leaves
 * it empty. NULL if memory runs out. */
ink_model_part *sketch_finish(mesh_sketch *sketch, ink_model *model, const char *node,
                              const char *material, uint32_t attributes);

#endif
