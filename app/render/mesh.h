/* A model on the graphics card, cut into chunks that can be culled. */
#ifndef APP_RENDER_MESH_H
#define APP_RENDER_MESH_H

#include <inkfield/model.h>

#include "render/pass.h"

/* Attribute locations below this are the mesh's own. */
enum { MESH_ATTRIBUTE_COUNT = 4 };

typedef struct mesh_chunk {
    ink_box bounds;
    uint32_t first_index;
    uint32_t index_count;
} mesh_chunk;

typedef struct mesh_part {
    mesh_chunk whole;
    uint32_t first_chunk;
    uint32_t chunk_count;
    float color[4];
    float material[4]; /* roughness, metalness, alpha cut-off, and 1 for glass */
    GLuint texture;
    uint32_t features;
    bool double_sided;
    bool glass;
} mesh_part;

typedef struct render_mesh {
    GLuint vertex_array;
    GLuint buffers[2];
    GLuint *textures;
    uint32_t texture_count;
    mesh_part *parts; /* as in the model */
    uint32_t part_count;
    mesh_chunk *chunks;
    uint32_t chunk_count;
    ink_vec3 origin;
} render_mesh;

/* Vertices are stored relative to `origin`. Free the mesh also if this fails. */
ink_status mesh_create(render_mesh *mesh, const ink_model *model, ink_vec3 origin,
                       ink_error *error);
void mesh_free(render_mesh *mesh);

/* Binds the mesh, and the shader and material of one part. NULL if the shader cannot be built. */
const render_shader *mesh_use_part(const render_mesh *mesh, const mesh_part *part,
                                   const render_pass *pass, shader_kind kind, uint32_t features);

void mesh_draw_chunk(const mesh_chunk *chunk, uint32_t instances);

#endif
