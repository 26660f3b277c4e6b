/* GPU placement in OpenGL 4.3: serves a world's gpu backend. Each pass gates, places and culls the
 * instances anew, from the level's triangles and the atlas, into one buffer and indirect draws.
 *
 * Once a frame: ink_world_update, ink_gl_upload, ink_gl_placer_update. Then for each camera or
 * shadow map: ink_gl_placer_run, and for each of ink_gl_placer_draws, bind that mesh and call
 * ink_gl_placer_bind and glDrawElementsIndirect. The context must be current. */
#ifndef INKFIELD_PLACER_H
#define INKFIELD_PLACER_H

#include "inkfield/backend.h"
#include "inkfield/gl.h"

typedef struct ink_gl_placer ink_gl_placer;

enum {
    INK_GL_INSTANCE_ATTRIBUTES = 4, /* that ink_gl_placer_bind takes */
    INK_GL_MAX_PLACED_LODS = 2048   /* of all the varieties that shaders place, together */
};

typedef struct ink_gl_placer_desc {
    uint32_t size;
    uint32_t max_instances; /* in one pass, at 32 bytes each; 2,097,152 by default */
    int32_t ids;            /* also write each instance's id, at 16 bytes more */
} ink_gl_placer_desc;

/* An element of the instance buffer. This struct never grows. */
typedef struct ink_gl_instance {
    float root[3]; /* from the pass's origin */
    float scale;
    int16_t turn[4]; /* a unit quaternion, x, y, z and w, times 32,767 */
    uint16_t rank; /* times 65,535. It is thinned out where (thin distance / distance)² is less */
    uint16_t random; /* its own for good, for a tint or a phase */
    float sink;
} ink_gl_instance;

/* A range of your index buffer that one call draws. This struct never grows. */
typedef struct ink_gl_mesh_part {
    uint32_t index_count;
    uint32_t first_index;
    int32_t base_vertex;
} ink_gl_mesh_part;

/* One part of one variety's mesh, at one level of detail. */
typedef struct ink_gl_draw {
    int32_t variety;
    int32_t lod;
    int32_t mesh;
    uint32_t part;
    uint32_t command; /* the offset in bytes for glDrawElementsIndirect */
    float anchor[3];  /* these two are for ink_instance_offset */
    float height[3];
} ink_gl_draw;

typedef struct ink_gl_placer_stats {
    uint64_t cells;          /* whose orders the GPU holds */
    uint64_t uploaded_cells; /* these two are totals since it was made */
    uint64_t uploaded_bytes;
    uint64_t buffer_bytes;
    /* Of the latest pass, other than a shadow pass, that the GPU has finished */
    uint64_t wanted;      /* instances in view */
    uint64_t drawn;       /* fewer if the buffer was full */
    double thin_distance; /* from which they were then thinned to fit; otherwise 0 */
} ink_gl_placer_stats;

/* shaders/ink_instance.glsl, for a vertex shader: put it after the #version line. */
INK_API const char *ink_gl_instance_shader(void);

INK_API void ink_gl_placer_desc_init(ink_gl_placer_desc *desc, size_t size);

/* Starts to serve the world that feeds `gl`, and enables its atlas if that is off. `desc` may be
 * NULL. Without OpenGL 4.3 this succeeds too, but the placer is not active and has no draws: the
 * world then uses `clustered`, and logs that once. It takes over from an earlier placer of `gl`,
 * which is no longer active. Destroy it before `gl` and the world. */
INK_API ink_status ink_gl_placer_create(ink_gl *gl, const ink_gl_placer_desc *desc,
                                        ink_gl_placer **placer, ink_error *error);
INK_API void ink_gl_placer_destroy(ink_gl_placer *placer);
INK_API int32_t ink_gl_placer_active(const ink_gl_placer *placer);

/* Says how to draw a mesh, numbered as by ink_mesh_name. One with no parts has no draws. */
INK_API ink_status ink_gl_placer_set_mesh(ink_gl_placer *placer, int32_t mesh,
                                          const ink_gl_mesh_part *parts, uint32_t count,
                                          ink_error *error);

/* Carries out the world's requests, and lists the draws afresh. */
INK_API ink_status ink_gl_placer_update(ink_gl_placer *placer, ink_error *error);

/* Fills the instance buffer and the commands for one view, in place of the last. Each instance is
 * culled, thinned and given its level of detail by its own distance. If they do not fit, the
 * farthest are thinned until they do, and the world's log says so once. It never waits for the GPU.
 * It overwrites the first INK_GL_UNITS texture units, storage buffer bindings 0 to 7 and the
 * dispatch buffer. Any call here may overwrite the two copy buffer bindings. */
INK_API ink_status ink_gl_placer_run(ink_gl_placer *placer, const ink_cull_desc *view,
                                     ink_error *error);

/* Copies up to `capacity` draws, by variety, and returns how many there are. */
INK_API uint32_t ink_gl_placer_draws(const ink_gl_placer *placer, ink_gl_draw *draws,
                                     uint32_t capacity, size_t stride);

/* Binds the commands, and points INK_GL_INSTANCE_ATTRIBUTES attributes of the bound vertex array,
 * from `first_attribute`, at the instances: see ink_instance.glsl. */
INK_API void ink_gl_placer_bind(const ink_gl_placer *placer, uint32_t first_attribute);

enum { INK_GL_BUFFER_INSTANCES = 0, INK_GL_BUFFER_COMMANDS = 1, INK_GL_BUFFER_IDS = 2 };

/* The name of a buffer, or 0. Ids are ink_instance_id, in the order of the instances. */
INK_API uint32_t ink_gl_placer_buffer(const ink_gl_placer *placer, int32_t buffer);

/* It never waits either: after glFinish, it tells of the last pass. */
INK_API void ink_gl_placer_stats_get(ink_gl_placer *placer, ink_gl_placer_stats *stats,
                                     size_t size);

#endif
