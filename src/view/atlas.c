/* Keeps the atlas's entries and tiles in step with the canvas, one changed cell at a time. */
#include "view/atlas.h"

#include "base/hash.h"
#include "view/distant.h"
#include "view/looks.h"

/* The index takes at most this part of the cap. */
enum { INDEX_SHARE = 8 };

static bool queue_canvas(const ink_view_sources *sources) {
    size_t cursor = 0;
    for (const ink_brick *brick; (brick = ink_table_next(&sources->canvas->bricks, &cursor));) {
        if (!ink_changes_reserve_known(sources->changes, 1)) {
            return false;
        }
        ink_changes_mark(sources->changes, brick->key, 1U << INK_FOR_ATLAS);
    }
    return true;
}

static bool make_mirrors(ink_atlas *atlas, uint64_t max_bytes) {
    ink_memory *memory = atlas->sources->memory;
    if (!ink_index_init(&atlas->index, memory, max_bytes / INDEX_SHARE)) {
        return false;
    }
    const uint64_t tile_bytes = max_bytes - (uint64_t)atlas->index.slots * sizeof(ink_index_entry);
    const uint32_t pages = (uint32_t)(tile_bytes / INK_TILE_BYTES / INK_TILES_PER_PAGE);
    return ink_atlas_tiles_init(&atlas->tiles, memory, pages) &&
           ink_looks_init(&atlas->looks, memory);
}

ink_atlas *ink_atlas_create(const ink_view_sources *sources, const ink_bins *bins,
                            uint64_t max_bytes) {
    ink_atlas *atlas = ink_allocate_zeroed(sources->memory, 1, sizeof *atlas);
    if (!atlas) {
        return NULL;
    }
    atlas->sources = sources;
    atlas->bins = bins;
    atlas->cells = INK_TABLE(ink_atlas_cell);
    atlas->cameras.count = 1;
    atlas->plan.cameras = atlas->cameras;
    atlas->plan.sweep = INK_ATLAS_IDLE;
    atlas->plan.entries.border = INK_RINGS;
    atlas->plan.tiles.border = INK_RINGS;
    if (!make_mirrors(atlas, max_bytes) || !queue_canvas(sources)) {
        ink_atlas_destroy(atlas);
        return NULL;
    }
    return atlas;
}

void ink_atlas_destroy(ink_atlas *atlas) {
    if (!atlas) {
        return;
    }
    ink_memory *memory = atlas->sources->memory;
    ink_index_free(&atlas->index, memory);
    ink_atlas_tiles_free(&atlas->tiles, memory);
    ink_mirror_free(&atlas->looks, memory);
    ink_table_free(&atlas->cells, memory);
    ink_release(memory, atlas, sizeof *atlas);
}

static void give_back_tiles(ink_atlas *atlas, ink_atlas_cell *cell) {
    if (cell->tiled) {
        ink_atlas_tiles_give_back(&atlas->tiles, cell->first_tile, cell->tile_count);
        cell->tiled = false;
    }
}

void ink_atlas_coarsen(ink_atlas *atlas, ink_atlas_cell *cell) {
    atlas->exact_cells--;
    give_back_tiles(atlas, cell);
    ink_index_entry entry = ink_index_get(&atlas->index, cell->key);
    entry.place &= ~(INK_PLACE_HAS_TILES | cell->first_tile);
    ink_index_put(&atlas->index, &entry);
}

static void leave_block(ink_atlas *atlas, ink_atlas_cell *cell) {
    if (cell->distant) {
        ink_distant_show(&atlas->index, cell->key, NULL);
        cell->distant = false;
        atlas->distant_cells--;
    }
}

static void join_block(ink_atlas *atlas, ink_atlas_cell *cell) {
    const ink_brick *brick = ink_canvas_find(atlas->sources->canvas, cell->key);
    atlas->distant_cells -= cell->distant;
    cell->distant = ink_distant_show(&atlas->index, cell->key, brick);
    atlas->distant_cells += cell->distant;
}

static void give_back_entry(ink_atlas *atlas, ink_atlas_cell *cell) {
    atlas->exact_cells -= ink_atlas_is_exact(cell);
    give_back_tiles(atlas, cell);
    if (cell->indexed) {
        ink_index_remove(&atlas->index, cell->key);
        cell->indexed = false;
    }
}

void ink_atlas_drop(ink_atlas *atlas, ink_atlas_cell *cell) {
    give_back_entry(atlas, cell);
    join_block(atlas, cell);
}

/* Removing an entry moves later ones of its run back, perhaps to where the sweep has been. */
static bool may_slip_past_sweep(const ink_atlas *atlas, const ink_atlas_cell *cell) {
    const ink_table *cells = &atlas->cells;
    size_t slot = (size_t)((const uint8_t *)cell - cells->slots) / cells->entry_size;
    do {
        slot = slot + 1 < cells->capacity ? slot + 1 : 0;
    } while (slot != atlas->plan.cursor && ink_table_slot(cells, slot)->kind != 0);
    return atlas->plan.cursor != 0 && ink_table_slot(cells, slot)->kind != 0;
}

static void forget(ink_atlas *atlas, ink_atlas_cell *cell) {
    atlas->plan.drift += 1U + cell->tile_count;
    atlas->plan.missed |= atlas->plan.sweep != INK_ATLAS_IDLE && may_slip_past_sweep(atlas, cell);
    give_back_entry(atlas, cell);
    leave_block(atlas, cell);
    ink_table_remove(&atlas->cells, cell);
}

static ink_atlas_cell *remember(ink_atlas *atlas, ink_key key) {
    const size_t capacity = atlas->cells.capacity;
    if (!ink_table_reserve(&atlas->cells, atlas->sources->memory, 1)) {
        return NULL;
    }
    atlas->plan.drift++;
    atlas->plan.missed |= atlas->plan.sweep != INK_ATLAS_IDLE && atlas->cells.capacity != capacity;
    return ink_table_insert(&atlas->cells, key);
}

static bool claim_entry(ink_atlas *atlas, int ring) {
    if (!ink_quota_grant(&atlas->plan.entries, ring, 1)) {
        return false;
    }
    const bool has_room = atlas->index.cells < ink_index_capacity(&atlas->index);
    atlas->plan.crowded |= !has_room;
    return has_room;
}

/* Gives an indexed cell `count` tiles if it had some or has a right to them, and there is room. */
static void claim_tiles(ink_atlas *atlas, ink_atlas_cell *cell, int ring, uint32_t count) {
    if (cell->tiled && count == cell->tile_count) {
        return;
    }
    const bool had_tiles = cell->tiled;
    give_back_tiles(atlas, cell);
    if (count != 0 && (had_tiles || ink_quota_grant(&atlas->plan.tiles, ring, count))) {
        cell->tiled =
            ink_atlas_tiles_take(&atlas->tiles, atlas->sources->memory, count, &cell->first_tile);
        atlas->plan.crowded |= !cell->tiled;
    }
}

static void write_cell(ink_atlas *atlas, const ink_atlas_cell *cell, const ink_packing *packing) {
    ink_index_entry entry = ink_packing_entry(packing, cell->key);
    if (cell->tiled) {
        ink_packing_write(packing, &atlas->apron, &atlas->tiles, cell->first_tile);
        entry.place |= INK_PLACE_HAS_TILES | cell->first_tile;
    }
    ink_index_put(&atlas->index, &entry);
}

static void set_tile_count(ink_atlas *atlas, ink_atlas_cell *cell, uint32_t count) {
    const uint32_t before = cell->tile_count;
    atlas->plan.drift += count > before ? count - before : before - count;
    cell->tile_count = (uint8_t)count;
}

/* Edits queue only cells that hold a brick, but its paint also shows in the edge of those that
 * hold none. Most of these are thin air, and are only noted as that. */
static bool queue_spill(const ink_atlas *atlas, ink_atlas_cell *cell, uint32_t spill) {
    const ink_key key = cell->key;
    const ink_view_sources *sources = atlas->sources;
    for (uint32_t left = spill; left != 0;) {
        ink_table_prefetch(&atlas->cells, ink_key_neighbor(key, ink_take_bit(&left)));
    }
    while (spill != 0) {
        const int number = ink_take_bit(&spill);
        const ink_key neighbor = ink_key_neighbor(key, number);
        if (ink_bins_peek(atlas->bins, neighbor) == 0 && !ink_table_find(&atlas->cells, neighbor)) {
            cell->air |= 1U << number;
            continue;
        }
        if (ink_canvas_find(sources->canvas, neighbor)) {
            continue;
        }
        if (!ink_changes_reserve(sources->changes, 1)) {
            return false;
        }
        ink_changes_mark(sources->changes, neighbor, 1U << INK_FOR_ATLAS);
    }
    return true;
}

/* A cell with no entry is not worth reading its neighbours for, so its need is an estimate. */
static void place_distant(ink_atlas *atlas, ink_atlas_cell *cell) {
    const ink_brick *brick = ink_canvas_find(atlas->sources->canvas, cell->key);
    const int tiles = brick && brick->capacity != 0
                          ? ink_count_bits(brick->depths) * ink_tile_groups(brick->layers)
                          : 0;
    set_tile_count(atlas, cell, (uint32_t)tiles);
    join_block(atlas, cell);
}

/* Reads all that the cell shows, and returns a hash of it: zero only if nothing is stored. */
static uint64_t read_apron(ink_apron *apron, const ink_canvas *canvas, ink_key key) {
    ink_apron_begin(apron, canvas, key);
    ink_apron_find(apron, INK_APRON_DEPTHS);
    if (apron->layers == 0) {
        return 0;
    }
    const int first = ink_lowest_bit(apron->depths);
    const int count = ink_highest_bit(apron->depths) + 1 - first;
    for (uint32_t layers = apron->layers; layers != 0;) {
        ink_apron_read(apron, ink_take_bit(&layers), ((1U << count) - 1) << first);
    }
    uint64_t digest = apron->layers | (uint64_t)first << INK_MAX_LAYERS;
    for (uint32_t layers = apron->layers; layers != 0;) {
        const void *planes = apron->voxels[ink_take_bit(&layers)] + first;
        digest = ink_mix(digest, ink_hash_bytes(planes, count * sizeof apron->voxels[0][0], 0));
    }
    return digest | 1;
}

/* About half of the cells that a hit queues read as they did, and those are left as they are. */
bool ink_atlas_place(ink_atlas *atlas, ink_atlas_cell *cell) {
    const int ring = ink_atlas_ring(atlas, cell->key);
    if (!cell->indexed && !claim_entry(atlas, ring)) {
        place_distant(atlas, cell);
        ink_atlas_watch(atlas, cell, ring);
        const bool queued = queue_spill(atlas, cell, cell->spill);
        cell->spill = queued ? 0 : cell->spill;
        return queued;
    }
    const uint64_t digest = read_apron(&atlas->apron, atlas->sources->canvas, cell->key);
    cell->air &= ~atlas->apron.painted;
    if (ink_atlas_is_exact(cell) && digest == cell->digest && digest != 0) {
        /* Its paint may have changed and changed back, and a neighbour have been read between. */
        return queue_spill(atlas, cell, cell->spill & ~cell->air & ~atlas->apron.painted);
    }
    cell->digest = 0;
    cell->air = 0;
    ink_index_prefetch(&atlas->index, cell->key);
    if (cell->tiled) {
        ink_atlas_tiles_prefetch(&atlas->tiles, cell->first_tile, cell->tile_count);
    }
    const ink_packing packing = ink_packing_of(&atlas->apron);
    leave_block(atlas, cell);
    atlas->exact_cells -= ink_atlas_is_exact(cell);
    claim_tiles(atlas, cell, ring, packing.tile_count);
    set_tile_count(atlas, cell, packing.tile_count);
    cell->indexed = true;
    cell->spill |= packing.spill;
    write_cell(atlas, cell, &packing);
    atlas->exact_cells += ink_atlas_is_exact(cell);
    ink_atlas_watch(atlas, cell, ring);
    if (!queue_spill(atlas, cell, cell->spill & ~atlas->apron.painted)) {
        return false;
    }
    cell->spill = packing.spill;
    cell->digest = packing.layers != 0 ? digest : 0;
    return true;
}

static bool reads_paint(const ink_atlas *atlas, const ink_atlas_cell *cell) {
    return cell->indexed ? cell->digest != 0
                         : ink_canvas_find(atlas->sources->canvas, cell->key) != NULL;
}

/* Only its neighbours' spill queues a cell that has no brick. Paint that is still waiting has none
 * yet, and may be undone before it does. The cell must just have been placed. */
static bool has_read_too_early(const ink_atlas *atlas, const ink_atlas_cell *cell) {
    const uint32_t painted = atlas->apron.painted;
    bool early = false;
    for (uint32_t left = cell->indexed && !(painted >> INK_OWN_CELL & 1) ? painted : 0;
         left && !early;) {
        early = ink_changes_has(atlas->sources->changes, INK_FOR_ATLAS,
                                ink_key_neighbor(cell->key, ink_take_bit(&left)));
    }
    return early;
}

/* Takes the oldest cell off the queue, unless memory runs out. */
static bool follow_change(ink_atlas *atlas) {
    ink_changes *changes = atlas->sources->changes;
    const ink_key key = ink_changes_peek(changes, INK_FOR_ATLAS, 0);
    ink_atlas_cell *cell = ink_table_find(&atlas->cells, key);
    cell = cell ? cell : remember(atlas, key);
    if (!cell) {
        return false;
    }
    cell->air = atlas->doubted > 0 ? 0 : cell->air;
    if (!ink_atlas_place(atlas, cell)) {
        return false;
    }
    const bool stays = reads_paint(atlas, cell);
    const bool again = stays && has_read_too_early(atlas, cell);
    if (again && !ink_changes_reserve(changes, 1)) {
        return false;
    }
    if (!stays) {
        forget(atlas, cell);
    }
    ink_changes_drop(changes, INK_FOR_ATLAS, 1);
    atlas->doubted -= atlas->doubted > 0;
    if (again) {
        ink_changes_mark(changes, key, 1U << INK_FOR_ATLAS);
    }
    return true;
}

static bool follow_changes(ink_atlas *atlas, uint32_t *budget) {
    const ink_changes *changes = atlas->sources->changes;
    if (atlas->bins_version != atlas->bins->version) {
        atlas->bins_version = atlas->bins->version;
        atlas->doubted = ink_changes_count(changes, INK_FOR_ATLAS);
    }
    bool had_memory = true;
    while (had_memory && *budget > 0 && ink_changes_count(changes, INK_FOR_ATLAS) > 0) {
        if (ink_changes_count(changes, INK_FOR_ATLAS) > 1) {
            ink_table_prefetch(&atlas->cells, ink_changes_peek(changes, INK_FOR_ATLAS, 1));
        }
        had_memory = follow_change(atlas);
        *budget -= had_memory;
    }
    if (atlas->plan.sweep == INK_ATLAS_IDLE) {
        ink_table_shrink(&atlas->cells, atlas->sources->memory);
    }
    return had_memory;
}

/* Asks again for the page that was refused, unless it is no longer needed. */
static void recover(ink_atlas *atlas) {
    if (atlas->exact_cells == atlas->cells.count ||
        ink_mirror_add_page(&atlas->tiles.mirror, atlas->sources->memory)) {
        atlas->tiles.refused = false;
        atlas->plan.outdated = true;
    }
}

bool ink_atlas_update(ink_atlas *atlas, uint32_t *budget) {
    if (atlas->tiles.refused) {
        recover(atlas);
    }
    do {
        if (!follow_changes(atlas, budget) || !ink_atlas_plan_update(atlas, budget)) {
            return false;
        }
    } while (*budget > 0 && ink_atlas_pending(atlas) > 0);
    return !atlas->tiles.refused || atlas->exact_cells == atlas->cells.count;
}

size_t ink_atlas_pending(const ink_atlas *atlas) {
    return ink_changes_count(atlas->sources->changes, INK_FOR_ATLAS) +
           ink_atlas_plan_pending(atlas);
}
