/* The brick atlas: an index with an entry per cell that reads any paint, and tiles for as many of
 * those cells as its cap allows. */
#ifndef INK_VIEW_ATLAS_H
#define INK_VIEW_ATLAS_H

#include "paint/bins.h"
#include "view/packing.h"
#include "view/quota.h"
#include "view/views.h"

typedef struct ink_atlas_cell {
    ink_key key;
    uint64_t digest; /* of its apron when it was last placed; zero if that was bare, or failed */
    uint32_t first_tile;
    uint32_t spill;     /* the neighbours that may show its paint: see ink_packing */
    uint32_t air;       /* those of them that were found to lie near no surface */
    uint8_t tile_count; /* that it needs to be exact, whether or not it has them */
    bool indexed;
    bool tiled;
    bool distant; /* it has no entry, and shows in its block's */
} ink_atlas_cell;

static inline bool ink_atlas_is_exact(const ink_atlas_cell *cell) {
    return cell->indexed && (cell->tiled || cell->tile_count == 0);
}

/* While some cells go short, three sweeps over all of them share the atlas out afresh. */
typedef enum {
    INK_ATLAS_MEASURE,
    INK_ATLAS_EVICT,
    INK_ATLAS_ADMIT,
    INK_ATLAS_IDLE
} ink_atlas_sweep;

typedef struct ink_atlas_plan {
    ink_cameras cameras; /* as of its start */
    uint64_t strays;     /* likewise */
    ink_quota entries;
    ink_quota tiles;
    ink_atlas_sweep sweep;
    size_t cursor;
    uint64_t drift;   /* tiles and entries by which demand has changed since */
    bool outdated;    /* it is to be made again */
    bool crowded;     /* a cell within the border found no room */
    bool missed;      /* the table has moved under a sweep */
    uint32_t repeats; /* plans in a row that ended with either of those */
    uint32_t retries; /* those of them that were crowded after evicting */
} ink_atlas_plan;

typedef struct ink_atlas {
    const ink_view_sources *sources;
    const ink_bins *bins;
    ink_index index;
    ink_atlas_tiles tiles;
    ink_mirror looks;
    ink_table cells;
    size_t exact_cells;
    size_t distant_cells;
    uint64_t bins_version;
    size_t doubted; /* cells at the queue's head whose `air` may be older than that */
    ink_cameras cameras;
    ink_atlas_plan plan;
    ink_apron apron; /* scratch */
} ink_atlas;

/* Queues all painted cells; the atlas's reader must be active. NULL if memory ran out. */
ink_atlas *ink_atlas_create(const ink_view_sources *sources, const ink_bins *bins,
                            uint64_t max_bytes);
void ink_atlas_destroy(ink_atlas *atlas);

/* False if memory ran out, or cells are coarse for want of it. */
bool ink_atlas_update(ink_atlas *atlas, uint32_t *budget);
size_t ink_atlas_pending(const ink_atlas *atlas);

/* A cell in a berth is as far away as its surface is now. */
static inline int ink_atlas_ring(const ink_atlas *atlas, ink_key key) {
    const ink_bounds bounds = ink_cell_in_world(atlas->bins->surfaces, key);
    return ink_ring_of(&atlas->plan.cameras,
                       ink_scale(ink_bounds_center(&bounds), 1.0 / INK_CELL_SIDE));
}

/* For the plan. The first gives a cell what the quotas allow and writes its paint there, and is
 * false if memory ran out; the others take its tiles, or its entry too. */
bool ink_atlas_place(ink_atlas *atlas, ink_atlas_cell *cell);
void ink_atlas_coarsen(ink_atlas *atlas, ink_atlas_cell *cell);
void ink_atlas_drop(ink_atlas *atlas, ink_atlas_cell *cell);

/* If a movable's cell has gone short, plans again once it can have come within the border. */
void ink_atlas_watch(const ink_atlas *atlas, const ink_atlas_cell *cell, int ring);

bool ink_atlas_plan_update(ink_atlas *atlas, uint32_t *budget);
size_t ink_atlas_plan_pending(const ink_atlas *atlas);

#endif
