/* Paint grows into instances: a layer has styles, a style has tiers, and a tier has meshes. */
#ifndef INKFIELD_SCATTER_H
#define INKFIELD_SCATTER_H

#include "base.h"

enum { INK_BACKEND_AUTO = 0, INK_BACKEND_FLAT = 1, INK_BACKEND_CLUSTERED = 2, INK_BACKEND_GPU = 3 };

typedef struct ink_tier_mesh {
    uint32_t size;
    float weight;
    const char *mesh; /* any name that the host can draw */
    float scale[2];   /* the least and the most */
} ink_tier_mesh;

typedef struct ink_tier_desc {
    uint32_t size;
    float min_intensity;
    const char *name; /* optional; keeps ids stable when tiers are added */
    float density;    /* instances per square metre at full strength */
    int32_t backend;  /* never changes which instances exist */
    const ink_tier_mesh *meshes;
    uint32_t mesh_count;
} ink_tier_desc;

typedef struct ink_style_desc {
    uint32_t size;
    float exit_margin; /* a tier is left this far below its threshold */
    const char *name;
    const ink_tier_desc *tiers; /* ascending; each adds to those below it */
    uint32_t tier_count;
} ink_style_desc;

typedef struct ink_instance_id {
    uint64_t high, low;
} ink_instance_id;

/* An instance never moves or changes id. */
typedef struct ink_instance {
    ink_instance_id id;
    ink_vec3 position; /* its root, on a triangle */
    ink_surface surface;
    float normal[3];
    float yaw; /* degrees about the normal */
    float scale;
    int32_t mesh; /* see ink_mesh_name */
    int32_t layer;
    int32_t style;
    int32_t tier;
} ink_instance;

INK_API void ink_tier_mesh_init(ink_tier_mesh *mesh, size_t size);
INK_API void ink_tier_desc_init(ink_tier_desc *desc, size_t size);
INK_API void ink_style_desc_init(ink_style_desc *desc, size_t size);

/* Styles are numbered from 0 within their layer. INK_NONE and NULL mean that there is no such. */
INK_API int32_t ink_style_find(const ink_world *world, int32_t layer, const char *name);
INK_API int32_t ink_style_default(const ink_world *world, int32_t layer);
INK_API const char *ink_style_name(const ink_world *world, int32_t layer, int32_t style);

/* Each mesh name that a tier uses has one number in the world, from 0. NULL past the last. */
INK_API const char *ink_mesh_name(const ink_world *world, int32_t mesh);

/* Copies up to `capacity` instances as of the last update, in no set order, and returns how many
 * the world has. To follow changes, poll events instead. */
INK_API uint64_t ink_instances_get(const ink_world *world, ink_instance *instances,
                                   uint64_t capacity, size_t stride);

#endif
