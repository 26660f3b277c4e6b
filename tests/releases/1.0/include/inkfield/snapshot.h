/* Snapshots hold the state as bytes, for your own save system. Equal states on equal canvases give
 * equal bytes. Local layers, local bans and a client's predictions are left out. */
#ifndef INKFIELD_SNAPSHOT_H
#define INKFIELD_SNAPSHOT_H

#include "base.h"

enum { INK_SAVE_VERSION = 1, INK_REGION_CELLS = 32 };

enum {
    INK_REGION_COMMON = 0, /* there is one, at 0, 0, 0: bans, and the harvests of tiles */
    INK_REGION_SPACE = 1,  /* a cube of the shared canvas, INK_REGION_CELLS a side */
    INK_REGION_CANVAS = 2  /* all of one surface's own canvas */
};

/* The unit of hashing, saving and relevance. This struct never grows. */
typedef struct ink_region {
    int32_t kind;
    int32_t x, y, z;
} ink_region;

typedef struct ink_region_info {
    ink_region region;
    uint64_t hash; /* 0 if it holds nothing. Those of all regions sum to ink_world_hash */
    ink_box box;   /* of a space region, or round a canvas's surface if that is loaded */
    int32_t paged_out;
    uint32_t grid; /* a hash of where a canvas's voxels lie, or 0. Its snapshot holds that too */
} ink_region_info;

/* This struct never grows. */
typedef struct ink_bytes {
    const void *data;
    uint64_t size;
} ink_bytes;

enum { INK_READ_WHOLE = 1 }; /* empty all regions that none of the snapshots holds */

typedef struct ink_read_desc {
    uint32_t size;
    uint32_t flags;
    uint64_t max_bytes; /* that the paint may unpack to; 2 GiB by default */
} ink_read_desc;

/* What no longer fits a changed configuration or level. All else has been kept. */
typedef struct ink_read_report {
    uint64_t regions;
    uint64_t cells;
    uint64_t cells_of_lost_layers;  /* that layer's paint is dropped */
    uint64_t cells_of_lost_styles;  /* they take their layer's default style */
    uint64_t stranded_cells;        /* near no surface that is loaded: kept, for when one is */
    uint64_t lost_harvests;         /* of paint layers that are gone: dropped */
    int32_t other_seed;             /* instances stand elsewhere than they did, so harvests miss */
    char message[INK_MESSAGE_SIZE]; /* all that in words, or empty if everything fits */
} ink_read_report;

INK_API void ink_read_desc_init(ink_read_desc *desc, size_t size);

/* The space region that holds a position. */
INK_API ink_status ink_region_at(const ink_world *world, const ink_vec3 *position,
                                 ink_region *region, ink_error *error);

/* Copies up to `capacity` of the regions that hold something or are paged out, in a fixed order,
 * and sets `*count` to how many there are. It reads all the paint. */
INK_API ink_status ink_regions_get(ink_world *world, ink_region_info *regions, uint32_t capacity,
                                   size_t stride, uint32_t *count, ink_error *error);

/* Of the whole world if `regions` is NULL, which fails while any is paged out. The bytes last until
 * the next snapshot or update of this world. */
INK_API ink_status ink_snapshot_write(ink_world *world, const ink_region *regions, uint32_t count,
                                      ink_bytes *snapshot, ink_error *error);

/* Replaces the regions that these snapshots hold, and pages them in: all of them or none. One of
 * the whole world replaces everything. No region may be in two. No old effects are raised. `desc`
 * and `report` may be NULL. Bad data fails with INK_ERROR_FORMAT, and a newer version with
 * INK_ERROR_UNSUPPORTED. Paint that was made with another voxel size, of the world or of a loaded
 * surface's own canvas, or with another scale of such a surface, fails with INK_ERROR_ARGUMENT. */
INK_API ink_status ink_snapshot_read(ink_world *world, const ink_bytes *snapshots, uint32_t count,
                                     const ink_read_desc *desc, ink_read_report *report,
                                     size_t size, ink_error *error);

/* Gives a snapshot of one region and frees it. Until that is read again, hits that reach the region
 * are refused as "paged_out", and area edits pass it by. Not for the common region, nor for a world
 * that has a server, a client or a recorder. */
INK_API ink_status ink_region_page_out(ink_world *world, const ink_region *region,
                                       ink_bytes *snapshot, ink_error *error);

/* Starts a new round: no paint, harvests or bans but local ones, and nothing paged out. Clients
 * drop their predictions. */
INK_API ink_status ink_world_reset(ink_world *world, ink_error *error);

#endif
