/* An index over the store. A grove is a block of cells, and a cluster is one variety in a grove.
 * Every instance is in a cluster, whatever its backend, so that finding needs nothing else. */
#ifndef INK_INSTANCE_BACKEND_CLUSTERS_H
#define INK_INSTANCE_BACKEND_CLUSTERS_H

#include "base/bits.h"
#include "base/jobs.h"
#include "instance/backend/tree.h"
#include "instance/shape.h"
#include "instance/store.h"

/* Thinning goes in steps, four to each halving, down to 1/256. */
enum { INK_THINNING_STEPS = 33, INK_GROVE_FACINGS = INK_TILE_FACING + 1 };

/* Of some instances of one variety. */
typedef struct ink_census {
    int32_t variety;
    float most_scale, most_sink;
    float most_rest_scale; /* of riders, before their surface scales them */
    ink_bounds roots;
    uint32_t kept[INK_THINNING_STEPS]; /* at each step, so the first is how many there are */
} ink_census;

typedef struct ink_cluster_entry {
    ink_census census; /* of none in a free slot */
    ink_bounds bounds;
    ink_vec3 origin;
    ink_key grove;
    uint64_t version;
    int32_t backend; /* its variety's, once its grove has been handed over */
    uint32_t generation;
    uint32_t next; /* in its grove or among the free: a slot plus one, or zero */
} ink_cluster_entry;

typedef struct ink_grove {
    ink_key key;
    uint64_t cells[INK_GROVE_FACINGS]; /* that have a plot */
    uint32_t first;                    /* as a cluster's `next` */
    bool stale;
    bool moving; /* it waits to be handed to other backends */
} ink_grove;

typedef struct ink_variety_state {
    uint64_t count;
    uint64_t tier_count; /* kept by the tier's leader */
    int32_t leader;      /* the first variety of its tier */
    int32_t backend;
    bool moved;
    bool placed; /* by shaders. Then `backend` is that of its stand-ins */
    bool dense;  /* kept by the leader: the tier has had enough for shaders, which count nothing */
} ink_variety_state;

static inline int32_t ink_shown_backend(const ink_variety_state *state) {
    return state->placed ? INK_BACKEND_GPU : state->backend;
}

typedef struct ink_clusters {
    ink_memory *memory;
    const ink_store *store;
    const ink_catalog *catalog;
    ink_table groves;
    ink_tree tree; /* whose leaves are the groves, in the world's units */
    INK_ARRAY(ink_cluster_entry) slots;
    INK_ARRAY(ink_key) stale;
    INK_ARRAY(ink_variety_state) varieties;
    uint32_t first_free;
    uint32_t count;
    uint64_t last_version;
    double rider_reach; /* the most that one has had from its root, in its rest space */
} ink_clusters;

void ink_clusters_init(ink_clusters *clusters, const ink_store *store, const ink_catalog *catalog);
void ink_clusters_free(ink_clusters *clusters);

/* Takes in the store's changed cells. Each of their varieties must have a state. If memory runs
 * out, it can be called again. */
bool ink_clusters_follow(ink_clusters *clusters, const ink_jobs *jobs);

/* Visits the groves in a body's berth. */
bool ink_clusters_visit_berth(const ink_clusters *clusters, const ink_body *body,
                              ink_entry_visitor visitor, void *context);

/* Has the next call of ink_clusters_follow measure the riders of a body that has moved. */
bool ink_clusters_note_move(ink_clusters *clusters, const ink_body *body);

/* After a mesh's box has changed. */
void ink_clusters_refit(ink_clusters *clusters);

static inline ink_cluster_entry *ink_cluster_at(const ink_clusters *clusters, uint32_t link) {
    return link ? &clusters->slots.items[link - 1] : NULL;
}

static inline ink_cluster ink_cluster_handle(const ink_clusters *clusters,
                                             const ink_cluster_entry *cluster) {
    return (uint64_t)cluster->generation << 32 | (uint64_t)(cluster - clusters->slots.items + 1);
}

/* NULL if it is gone. */
const ink_cluster_entry *ink_clusters_find(const ink_clusters *clusters, ink_cluster cluster);

/* Steps through a grove's plots, from a cursor that is zero. NULL after the last. */
typedef struct ink_grove_cursor {
    int facings_begun;
    uint64_t cells;
} ink_grove_cursor;
const ink_plot *ink_grove_next(const ink_store *store, const ink_grove *grove,
                               ink_grove_cursor *cursor);

/* The last step that keeps this share of the ranks, from 0 to 1. */
static inline int ink_thinning_step(float share) {
    enum { EXPONENT_OF_ONE = 127, STEP_SHIFT = 21 };
    uint32_t bits = 0;
    memcpy(&bits, &share, sizeof bits);
    const int step = 4 * EXPONENT_OF_ONE - 1 - (int)(bits >> STEP_SHIFT);
    return step < 0 ? 0 : step < INK_THINNING_STEPS ? step : INK_THINNING_STEPS - 1;
}

/* cull.c. The four sides, and the plane through the eye: hosts differ on what depth means. */
enum { INK_VIEW_PLANES = 5 };

typedef struct ink_frustum {
    ink_vector normals[INK_VIEW_PLANES];
    double offsets[INK_VIEW_PLANES];
} ink_frustum;

ink_frustum ink_frustum_of(const ink_cull_desc *desc);

/* Gives the cluster of an instance of the store, or 0, and its index there. */
ink_cluster ink_clusters_locate(const ink_clusters *clusters, const ink_instance *instance,
                                int64_t *index);
uint32_t ink_clusters_select(const ink_clusters *clusters, const ink_cull_desc *desc, void *draws,
                             uint32_t capacity, size_t stride);
uint32_t ink_cluster_copy(const ink_clusters *clusters, const ink_cluster_entry *cluster,
                          void *instances, uint32_t capacity, size_t stride);

#endif
