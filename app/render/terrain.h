/* Draws a heightfield as a quadtree of equal patches, coarser with distance. */
#ifndef APP_RENDER_TERRAIN_H
#define APP_RENDER_TERRAIN_H

#include "render/pass.h"
#include "scene/scene.h"

typedef struct terrain_node terrain_node;

typedef struct render_terrain {
    GLuint heights;
    GLuint holes; /* or 0 */
    GLint rim;    /* samples of `heights` on each side that belong to its neighbours: 0 or 1 */
    GLuint vertex_array;
    GLuint indices;
    terrain_node *nodes; /* the root first */
    uint32_t node_count;
    ink_vec3 origin;
    double spacing;
    float shape[4]; /* spacing, the height of a sample of 1, and the lowest and highest height */
} render_terrain;

/* Free the terrain also if this fails. */
ink_status terrain_create(render_terrain *terrain, const scene_object *object, ink_error *error);
void terrain_free(render_terrain *terrain);

/* `shader` is the current SHADER_TERRAIN. */
void terrain_draw(const render_terrain *terrain, render_pass *pass, const render_shader *shader);

#endif
