/* Packs cells into a parcel's arrays, by layer and then by depth. */
#include "state/parcel.h"

void ink_cell_view_survey(ink_cell_view *view, uint32_t layers) {
    view->layers = view->depths = 0;
    int value = INK_NONE;
    bool even = true;
    while (layers) {
        const int layer = ink_take_bit(&layers);
        for (uint32_t depths = view->stored_depths; depths;) {
            const int depth = ink_take_bit(&depths);
            const uint8_t *slice = ink_cell_view_slice(view, layer, depth);
            const bool level = ink_slice_is_even(slice);
            if (!level || slice[0] != 0) {
                view->layers |= 1U << layer;
                view->depths |= 1U << depth;
                even = even && level && (value == INK_NONE || value == slice[0]);
                value = slice[0];
            }
        }
    }
    view->uniform = even && ink_count_bits(view->layers) == 1;
}

ink_parcel ink_parcel_make(ink_memory *memory) {
    return (ink_parcel){.memory = memory,
                        .cells = INK_TABLE(ink_parcel_cell),
                        .harvests = INK_TABLE(ink_harvest_entry),
                        .grids = INK_TABLE(ink_grid_entry)};
}

void ink_parcel_free(ink_parcel *parcel) {
    ink_memory *memory = parcel->memory;
    for (size_t index = 0; index < parcel->bans.count; index++) {
        ink_outline_free(&parcel->bans.items[index], memory);
    }
    ink_table_free(&parcel->cells, memory);
    ink_table_free(&parcel->harvests, memory);
    ink_table_free(&parcel->grids, memory);
    INK_FREE(memory, &parcel->voxels);
    INK_FREE(memory, &parcel->growths);
    INK_FREE(memory, &parcel->records);
    INK_FREE(memory, &parcel->bans);
}

/* A uniform cell keeps one slice. */
static uint32_t kept_depths(uint32_t depths, bool uniform) {
    return uniform ? depths & (0 - depths) : depths;
}

bool ink_parcel_add(ink_parcel *parcel, const ink_cell_view *view) {
    const uint32_t depths = kept_depths(view->depths, view->uniform);
    const size_t layer_count = (size_t)ink_count_bits(view->layers);
    if (!ink_table_reserve(&parcel->cells, parcel->memory, 1) ||
        !INK_RESERVE(parcel->memory, &parcel->voxels,
                     layer_count * ink_count_bits(depths) * INK_SLICE) ||
        !INK_RESERVE(parcel->memory, &parcel->growths, layer_count) ||
        !INK_RESERVE(parcel->memory, &parcel->records, layer_count * INK_MAX_CELL_SPLATS)) {
        return false;
    }
    *(ink_parcel_cell *)ink_table_insert(&parcel->cells, view->key) =
        (ink_parcel_cell){view->key,
                          view->layers,
                          (uint8_t)view->depths,
                          view->uniform,
                          parcel->voxels.count,
                          parcel->growths.count,
                          parcel->records.count};
    for (uint32_t layers = view->layers; layers;) {
        const int layer = ink_take_bit(&layers);
        for (uint32_t left = depths; left; parcel->voxels.count += INK_SLICE) {
            memcpy(parcel->voxels.items + parcel->voxels.count,
                   ink_cell_view_slice(view, layer, ink_take_bit(&left)), INK_SLICE);
        }
        const ink_growth *growth = &view->growth[layer];
        parcel->growths.items[parcel->growths.count++] = *growth;
        for (uint32_t index = 0; index < growth->record_count; index++) {
            parcel->records.items[parcel->records.count++] = growth->records[index];
        }
    }
    return true;
}

void ink_parcel_view(const ink_parcel *parcel, const ink_parcel_cell *cell, ink_cell_view *view) {
    view->key = cell->key;
    view->layers = cell->layers;
    view->depths = view->stored_depths = cell->depths;
    view->uniform = cell->uniform;
    view->stride = cell->uniform ? 0 : INK_SLICE;
    const size_t size =
        (size_t)ink_count_bits(kept_depths(cell->depths, cell->uniform)) * INK_SLICE;
    size_t record = cell->first_record;
    size_t rank = 0;
    for (uint32_t layers = cell->layers; layers; rank++) {
        const int layer = ink_take_bit(&layers);
        view->voxels[layer] = parcel->voxels.items + cell->first_voxel + rank * size;
        view->growth[layer] = parcel->growths.items[cell->first_growth + rank];
        view->growth[layer].records = parcel->records.items + record;
        record += view->growth[layer].record_count;
    }
}
