/* A parcel holds some state outside the world: what has been read and is about to be installed, or
 * the confirmed copies of the cells that a client has predicted in. */
#ifndef INK_STATE_PARCEL_H
#define INK_STATE_PARCEL_H

#include "instance/harvests.h"
#include "instance/outlines.h"
#include "paint/canvas.h"
#include "scatter/recent.h"
#include "surface/form.h"

/* What scatter keeps of one layer in one cell. */
typedef struct ink_growth {
    int32_t style; /* or INK_NONE */
    uint32_t reached;
    uint32_t record_count;
    const ink_record *records;
} ink_growth;

/* All the state of one cell, wherever it is kept. Only its layers' entries are set. */
typedef struct ink_cell_view {
    ink_key key;
    uint32_t layers, depths; /* that hold any paint */
    bool uniform;            /* it has one layer, with one value */
    uint32_t stored_depths;
    size_t stride; /* from one of those to the next */
    const uint8_t *voxels[INK_MAX_LAYERS];
    ink_growth growth[INK_MAX_LAYERS];
} ink_cell_view;

static inline const uint8_t *ink_cell_view_slice(const ink_cell_view *view, int layer, int depth) {
    return view->voxels[layer] + (size_t)ink_bit_rank(view->stored_depths, depth) * view->stride;
}

static inline bool ink_slice_is_even(const uint8_t *slice) {
    const uint64_t even = slice[0] * 0x0101010101010101U;
    uint64_t differences = 0;
    for (size_t place = 0; place < INK_SLICE; place += sizeof even) {
        uint64_t row;
        memcpy(&row, slice + place, sizeof row);
        differences |= row ^ even;
    }
    return differences == 0;
}

/* Given the voxels of these layers, finds which of them and which depths hold any paint. */
void ink_cell_view_survey(ink_cell_view *view, uint32_t layers);

typedef struct ink_parcel_cell {
    ink_key key;
    uint32_t layers;
    uint8_t depths;
    bool uniform;
    size_t first_voxel, first_growth, first_record;
} ink_parcel_cell;

typedef struct ink_grid_entry {
    ink_key key; /* of a canvas's region */
    ink_own_grid grid;
} ink_grid_entry;

typedef struct ink_parcel {
    ink_memory *memory;
    ink_table cells;
    INK_ARRAY(uint8_t) voxels;
    INK_ARRAY(ink_growth) growths; /* without their `records` */
    INK_ARRAY(ink_record) records;
    ink_table harvests;
    ink_table grids; /* that its cells were painted on */
    INK_ARRAY(ink_outline_entry) bans;
} ink_parcel;

ink_parcel ink_parcel_make(ink_memory *memory);

/* Leaves it empty, and fit for use. */
void ink_parcel_free(ink_parcel *parcel);

/* The cell, which may be bare, must not be there yet. */
bool ink_parcel_add(ink_parcel *parcel, const ink_cell_view *view);
void ink_parcel_view(const ink_parcel *parcel, const ink_parcel_cell *cell, ink_cell_view *view);

/* What installing a parcel replaces, besides the parcel's own cells. */
typedef struct ink_extent {
    bool whole;
    const ink_key *regions; /* in order */
    size_t region_count;
    /* Of a single region's cells, those past the first and up to the second. A key of zeros is no
     * limit. Harvests and bans go with the last of them. */
    ink_key after, until;
} ink_extent;

#endif
