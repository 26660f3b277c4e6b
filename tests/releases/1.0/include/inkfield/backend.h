/* Backends hand instances to a renderer. Each instance is in one of three:
 *
 *   flat       a dense array for each variety, which you mirror from notices
 *   clustered  clusters a few metres wide, which Inkfield culls for you
 *   gpu        requests to build and clean up the instances of a cell
 *
 * Once a frame: call ink_world_update, poll or cull, and draw. The backend never changes which
 * instances exist, and a move from one to another raises no event. A renderer that wants only one
 * path can draw everything through ink_clusters_cull, with `all_backends`. */
#ifndef INKFIELD_BACKEND_H
#define INKFIELD_BACKEND_H

#include "base.h"
#include "instance.h"
#include "scatter.h"

/* Varieties and transforms */

/* One mesh of one tier or tile layer, with all that says how to draw it. Only the fields from
 * `backend` on ever change: a new configuration makes new varieties. Distances are in the world's
 * units. */
typedef struct ink_variety {
    int32_t layer;
    int32_t style;
    int32_t tier;
    int32_t tile_layer; /* as in ink_instance */
    int32_t ghost;
    int32_t rides;    /* its instances are on movables, and always in the clustered backend */
    int32_t instant;  /* hits spawn it, and not promotion */
    int32_t mesh;     /* see ink_mesh_name */
    int32_t material; /* see ink_asset_name; INK_NONE for the mesh's own */
    int32_t pivot;
    int32_t shadow;
    int32_t collision;
    int32_t stand_ins;
    int32_t vertex_animation;
    uint32_t lod_count;                     /* at least 1: level 0 is `mesh`, from distance 0 */
    int32_t lod_meshes[INK_MAX_LODS + 1];   /* all are drawn with the transforms of `mesh` */
    double lod_distances[INK_MAX_LODS + 1]; /* from which each takes over */
    double cull_distance;                   /* 0 for no limit */
    double thin_distance;                   /* 0 for no thinning */

    /* As of the last update */
    int32_t backend;   /* where its instances are, or are moving to; never INK_BACKEND_AUTO */
    float debug_value; /* with color_by_backend: flat 0, clustered 0.5, gpu 0.75. Otherwise -1 */
    uint64_t instance_count; /* that the CPU holds */
    int32_t by_shaders;      /* it is in gpu, and placed there: see placement.h */
    uint32_t reserved;
} ink_variety;

/* Varieties are numbered from 0, for good. */
INK_API uint32_t ink_variety_count(const ink_world *world);
INK_API ink_status ink_variety_get(const ink_world *world, int32_t variety, ink_variety *result,
                                   size_t size, ink_error *error);

/* "auto", "flat", "clustered" or "gpu"; NULL past the last. */
INK_API const char *ink_backend_name(int32_t backend);

/* A mesh's box in model space, which has the world's axes and units. Pivots, sinking, culling and
 * finding use it. Until it is set, it is a cube of half a metre that stands on the origin. Set it
 * before you make transforms: a change raises no notice, request or version. */
INK_API ink_status ink_mesh_set_bounds(ink_world *world, int32_t mesh, const ink_box *box,
                                       ink_error *error);
INK_API ink_status ink_mesh_get_bounds(const ink_world *world, int32_t mesh, ink_box *box,
                                       ink_error *error);

/* Takes a model's point p to rows[i][0..2] . p + rows[i][3]. This struct never grows. */
typedef struct ink_instance_transform {
    float rows[3][4];
} ink_instance_transform;

/* Makes a transform for each instance, relative to `origin`, or to zero if that is NULL. The model
 * is moved onto its pivot, sunk, scaled, turned by the yaw about the world's up axis (a positive
 * yaw takes X to Y, Y to Z or Z to X), and tilted the shortest way onto `up`. It is never mirrored.
 * Only position, up, yaw, scale, sink and variety are read, and a rider's normal, surface,
 * `rides` and triangle, so an event's fields will do. */
INK_API ink_status ink_instance_transforms(const ink_world *world, const ink_instance *instances,
                                           uint64_t count, size_t stride, const ink_vec3 *origin,
                                           ink_instance_transform *transforms, ink_error *error);

/* flat */

enum {
    /* Move your last element, which is number `last`, to `first`, and shorten the array by one. */
    INK_FLAT_REMOVE = 0,
    /* Read `count` elements from `first` with ink_flat_get. This may lengthen the array. */
    INK_FLAT_CHANGE = 1,
    /* Empty the array. */
    INK_FLAT_CLEAR = 2
};

typedef struct ink_flat_notice {
    int32_t type;
    int32_t variety;
    uint32_t first;
    uint32_t count;
    uint32_t last;
} ink_flat_notice;

/* Moves up to `capacity` notices into `notices`, and returns how many. Carry them out in order,
 * before the next update. Once none is left, your arrays equal Inkfield's. Notices that wait are
 * merged, so none is ever lost, and they take bounded memory if you never poll. */
INK_API uint32_t ink_flat_poll(ink_world *world, ink_flat_notice *notices, uint32_t capacity,
                               size_t stride);

/* Copies up to `capacity` elements from `first` on, and returns the length of the whole array. */
INK_API uint32_t ink_flat_get(const ink_world *world, int32_t variety, uint32_t first,
                              ink_instance *instances, uint32_t capacity, size_t stride);

/* Where an instance is in its variety's array, or INK_NONE. */
INK_API int64_t ink_flat_index(const ink_world *world, int32_t variety, const ink_instance_id *id);

/* clustered */

/* The instances of one variety in a cube of 4 cells a side, or in 16 x 16 tiles. Zero is no
 * cluster. */
typedef uint64_t ink_cluster;

typedef struct ink_cluster_info {
    ink_cluster cluster;
    uint64_t version; /* differs whenever its instances or their places may; never 0, and never used
                         twice */
    uint32_t slot;    /* a small number, for your own array; reused once the cluster is gone */
    int32_t variety;
    int32_t backend; /* that holds it now, also while its variety is moving to another */
    uint32_t count;
    ink_vec3 origin; /* near its instances, and fixed unless they ride: one for their transforms */
    ink_box bounds;  /* of its meshes */
} ink_cluster_info;

typedef struct ink_cull_desc {
    uint32_t size;
    int32_t shadow_pass;  /* only varieties that cast shadows */
    int32_t all_backends; /* also those in flat and gpu, unless shaders place them */
    uint32_t reserved;
    ink_vec3 eye;    /* distances are from here: in a shadow pass too, give the camera's */
    ink_vec3 origin; /* the render origin */
    /* From positions less `origin` to clip space, column by column, with any depth convention:
     * near and far planes are not used. All zero, as by default, sees every way. */
    float view_projection[16];
    double max_distance;   /* for every variety; infinite by default */
    double distance_scale; /* multiplies LOD, thin and cull distances; 1 by default */
    double margin;         /* by which your shaders may move a vertex */
    /* From 0, as by default, to 1. Above 0, each LOD lasts this share past the next one's distance,
     * and a cluster has a draw for every LOD that its instances may need: your shader shows each
     * instance by its own distance. Placement in shaders ignores it. */
    double lod_fade;
} ink_cull_desc;

/* Draw the cluster's first `count` instances with `mesh`. */
typedef struct ink_draw {
    ink_cluster cluster;
    uint64_t version; /* read its instances again if this is not the version that you hold */
    uint32_t slot;
    int32_t variety;
    int32_t backend;
    int32_t lod;
    int32_t mesh;
    uint32_t count; /* at least 1 */
    uint32_t total; /* before thinning */
    float distance; /* from the eye to the box round its roots, in the world's units */
    ink_vec3 origin;
} ink_draw;

INK_API void ink_cull_desc_init(ink_cull_desc *desc, size_t size);

/* Writes up to `capacity` draws, in no set order, and sets `*count` to how many there are. Its cost
 * follows the clusters in view, not their instances. A cluster takes the LOD and the thinning of
 * its `distance`. Beyond the thin distance, it draws those whose rank is below (thin distance /
 * distance) squared, rounded up by at most a quarter, and to at least 1/256. So the far set is a
 * subset of the near one, and a shader can fade each instance out by its own distance and rank. */
INK_API ink_status ink_clusters_cull(const ink_world *world, const ink_cull_desc *desc,
                                     ink_draw *draws, uint32_t capacity, size_t stride,
                                     uint32_t *count, ink_error *error);

/* Copies up to `capacity` clusters, of every backend, and returns how many there are. */
INK_API uint32_t ink_clusters_get(const ink_world *world, ink_cluster_info *clusters,
                                  uint32_t capacity, size_t stride);

/* Fails with INK_ERROR_STALE once the cluster is gone: then free what you keep for it. */
INK_API ink_status ink_cluster_get(const ink_world *world, ink_cluster cluster,
                                   ink_cluster_info *info, size_t size, ink_error *error);

/* Copies up to `capacity` of a cluster's instances in order of rank, and returns how many it
 * copied. They are read as they are now. So after a hit or a harvest, there may be more or fewer
 * than the cluster's count: draw no more than you hold, and a new version will follow. */
INK_API uint32_t ink_cluster_instances(const ink_world *world, ink_cluster cluster,
                                       ink_instance *instances, uint32_t capacity, size_t stride);

/* From 0 up to, but not including, 1; evenly spread, and the same on every machine. */
INK_API float ink_instance_rank(const ink_instance_id *id);

/* gpu */

/* Some instances of one variety in one cell. They never change. Zero is no handle. */
typedef uint64_t ink_gpu_handle;

enum {
    INK_GPU_BUILD = 0,
    INK_GPU_CLEANUP = 1,
    INK_GPU_CLEANUP_ALL = 2 /* in place of a clean-up for each handle; it has no other field */
};

typedef struct ink_gpu_request {
    int32_t type;
    int32_t variety;
    ink_gpu_handle handle;
    int32_t layer;
    int32_t style;
    int32_t tier;
    int32_t mesh;
    uint32_t count; /* of instances */
    int32_t facing; /* the cell's: 2 * axis, plus 1 if it faces down that axis */
    ink_box cell;   /* see ink_cell_box */
    int32_t tile_layer;
    uint32_t reserved;
} ink_gpu_request;

enum {
    INK_GPU_UNSERVED = 0,
    INK_GPU_BY_INSTANCES = 1, /* the CPU places them, and you poll ink_gpu_poll */
    INK_GPU_BY_SHADERS = 2    /* see placement.h */
};

/* Says how you serve gpu requests. While nobody does, as at first, tiers that ask for gpu use
 * clustered, and the log says so once. Updates carry a change out. */
INK_API ink_status ink_gpu_serve(ink_world *world, int32_t serving, ink_error *error);

/* Moves up to `capacity` requests into `requests`, and returns how many. Carry them out in order,
 * before the next update. More paint adds a handle to a cell; at `max_handles_per_cell` the oldest
 * is cleaned up, and its instances join the new one. A handle that loses an instance is replaced.
 * Requests that wait are merged, as flat's notices are. */
INK_API uint32_t ink_gpu_poll(ink_world *world, ink_gpu_request *requests, uint32_t capacity,
                              size_t stride);

/* Copies up to `capacity` of a handle's instances in order of rank, and returns how many it has: 0
 * once it is gone. */
INK_API uint32_t ink_gpu_instances(const ink_world *world, ink_gpu_handle handle,
                                   ink_instance *instances, uint32_t capacity, size_t stride);

/* For a renderer that has lost its buffers: the next polls clear every flat array and clean up all
 * gpu handles, and then give everything again. */
INK_API void ink_backends_resend(ink_world *world);

#endif
