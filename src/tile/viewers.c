/* Counts the viewers of each tile. A move visits only the tiles that enter or leave the range, as
 * runs along r. */
#include "tile/tiles.h"

/* A viewer's range in one layer. It is empty if `rings` is negative. */
typedef struct disc {
    ink_tile center;
    int32_t rings;
    bool hex;
} disc;

typedef enum step { ENSURE, ENTER, LEAVE } step;

typedef struct sweep {
    ink_tiles *tiles;
    const ink_tile_layer *layer;
    size_t viewer;
    step what;
} sweep;

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static disc disc_of(const ink_tile_layer *layer, const ink_tile *center) {
    return center && layer->desc.enabled
               ? (disc){*center, (int32_t)layer->desc.range, layer->pattern.hex}
               : (disc){.rings = -1};
}

/* The first and last r at this q. False if there are none. */
static bool run_of(const disc *range, int32_t q, int32_t ends[2]) {
    const int32_t aside = q - range->center.q;
    ends[0] = most(range->center.r - range->rings + (range->hex ? most(-aside, 0) : 0),
                   -INK_MAX_TILE_COORDINATE);
    ends[1] = least(range->center.r + range->rings - (range->hex ? most(aside, 0) : 0),
                    INK_MAX_TILE_COORDINATE);
    return most(aside, -aside) <= range->rings && ends[0] <= ends[1];
}

static void count_viewer(const sweep *work, ink_chunk *chunk, int bit) {
    chunk->viewers[bit] = (uint16_t)(chunk->viewers[bit] + (work->what == ENTER ? 1 : -1));
    chunk->wanted =
        (uint16_t)((chunk->wanted & ~(1U << bit)) | (uint32_t)(chunk->viewers[bit] > 0) << bit);
}

static bool sweep_run(const sweep *work, int32_t q, int32_t first, int32_t last) {
    ink_tiles *tiles = work->tiles;
    for (ink_tile tile = {q, first}; tile.r <= last;) {
        const ink_key key = ink_chunk_key(work->layer->code, tile);
        ink_chunk *chunk = work->what == ENSURE ? ink_tiles_ensure(tiles, work->layer, key)
                                                : ink_table_find(&tiles->chunks, key);
        if (!chunk) {
            return false;
        }
        if (work->what == ENTER) {
            chunk->shared = chunk->wanted && (chunk->shared || chunk->viewer != work->viewer);
            chunk->viewer = (uint16_t)work->viewer;
        }
        const int32_t end = least(last, ink_chunk_tile(key, INK_CHUNK_TILES - 1).r);
        for (; work->what != ENSURE && tile.r <= end; tile.r++) {
            count_viewer(work, chunk, ink_chunk_bit(tile));
        }
        ink_tiles_queue(tiles, chunk);
        tile.r = end + 1;
    }
    return true;
}

/* The tiles of one disc that are not in the other. */
static bool sweep_difference(const sweep *work, const disc *range, const disc *other) {
    bool roomy = true;
    const int32_t last = least(range->center.q + range->rings, INK_MAX_TILE_COORDINATE);
    for (int32_t q = most(range->center.q - range->rings, -INK_MAX_TILE_COORDINATE);
         roomy && q <= last; q++) {
        int32_t own[2];
        int32_t shared[2];
        if (!run_of(range, q, own)) {
            continue;
        }
        roomy = run_of(other, q, shared)
                    ? sweep_run(work, q, own[0], least(own[1], shared[0] - 1)) &&
                          sweep_run(work, q, most(own[0], shared[1] + 1), own[1])
                    : sweep_run(work, q, own[0], own[1]);
    }
    return roomy;
}

/* Either viewer may be NULL. Only ENSURE can fail, and the chunks that it leaves are harmless. */
static bool sweep_layers(ink_tiles *tiles, const ink_tile_layers *layers, size_t slot, step what,
                         const ink_viewer *viewer, const ink_viewer *other) {
    bool roomy = true;
    for (size_t index = 0; roomy && index < layers->list.count; index++) {
        const ink_tile_layer *layer = &layers->list.items[index];
        const disc range = disc_of(layer, viewer ? &viewer->tiles[index] : NULL);
        const disc shared = disc_of(layer, other ? &other->tiles[index] : NULL);
        const bool stays = viewer && other && range.center.q == shared.center.q &&
                           range.center.r == shared.center.r;
        roomy = stays || sweep_difference(&(sweep){tiles, layer, slot, what}, &range, &shared);
    }
    return roomy;
}

/* It stays in its tile while a step of the hysteresis toward the centre would bring it back. */
static ink_tile tile_for(const ink_tile_layer *layer, ink_vector position, const ink_tile *before) {
    if (before) {
        const ink_vector inward =
            ink_subtract(ink_tile_center(&layer->pattern, before->q, before->r), position);
        const double back =
            ink_min(layer->desc.hysteresis * layer->pattern.size, ink_length(inward));
        const ink_tile held =
            ink_tile_under(&layer->pattern, ink_along(position, ink_unit(inward), back));
        if (held.q == before->q && held.r == before->r) {
            return held;
        }
    }
    return ink_tile_under(&layer->pattern, position);
}

/* Only the first `known` layers of `before` count. */
static ink_viewer placed(const ink_tile_layers *layers, ink_vector position,
                         const ink_viewer *before, size_t known) {
    ink_viewer viewer = {.position = position, .live = true};
    viewer.height = position.at[2];
    viewer.position.at[2] = 0;
    for (size_t index = 0; index < layers->list.count; index++) {
        viewer.tiles[index] = tile_for(&layers->list.items[index], viewer.position,
                                       before && index < known ? &before->tiles[index] : NULL);
    }
    return viewer;
}

ink_viewer *ink_viewers_find(const ink_tiles *tiles, uint64_t key) {
    const ink_keyed_slot *found = ink_table_find(&tiles->viewer_keys, ink_key_of_number(key));
    return found ? &tiles->viewers.items[found->slot] : NULL;
}

/* Without updates, the errands that a viewer has left behind must not pile up. */
static void bound_errands(ink_tiles *tiles) {
    enum { FEW = 256 };
    if (ink_tiles_pending(tiles) > 2 * tiles->ordered_count + FEW) {
        ink_tiles_order(tiles);
    }
}

static size_t free_slot(const ink_tiles *tiles) {
    const bool all_live = tiles->viewer_keys.count == tiles->viewers.count;
    size_t slot = all_live ? tiles->viewers.count : 0;
    while (slot < tiles->viewers.count && tiles->viewers.items[slot].live) {
        slot++;
    }
    return slot;
}

bool ink_viewers_set(ink_tiles *tiles, uint64_t key, ink_vector position) {
    const ink_keyed_slot *known = ink_table_find(&tiles->viewer_keys, ink_key_of_number(key));
    if (!known && !(INK_RESERVE(tiles->memory, &tiles->viewers, 1) &&
                    ink_table_reserve(&tiles->viewer_keys, tiles->memory, 1))) {
        return false;
    }
    const size_t slot = known ? known->slot : free_slot(tiles);
    const ink_viewer old = known ? tiles->viewers.items[slot] : (ink_viewer){0};
    const ink_viewer *before = known ? &old : NULL;
    const ink_viewer now = placed(&tiles->layers, position, before, tiles->layers.list.count);
    const bool roomy = sweep_layers(tiles, &tiles->layers, slot, ENSURE, &now, before);
    if (roomy) {
        tiles->viewers.count += slot == tiles->viewers.count;
        tiles->viewers.items[slot] = now;
        ink_table_put_slot(&tiles->viewer_keys, ink_key_of_number(key), (uint32_t)slot);
        (void)sweep_layers(tiles, &tiles->layers, slot, ENTER, &now, before);
        (void)sweep_layers(tiles, &tiles->layers, slot, LEAVE, before, &now);
    }
    bound_errands(tiles);
    return roomy;
}

void ink_viewers_remove(ink_tiles *tiles, uint64_t key) {
    ink_viewer *viewer = ink_viewers_find(tiles, key);
    viewer->live = false;
    (void)sweep_layers(tiles, &tiles->layers, 0, LEAVE, viewer, NULL);
    ink_table_discard(&tiles->viewer_keys, ink_key_of_number(key));
}

static bool sweep_all(ink_tiles *tiles, const ink_tile_layers *layers, size_t known, step what) {
    bool roomy = true;
    for (size_t slot = 0; roomy && slot < tiles->viewers.count; slot++) {
        ink_viewer *viewer = &tiles->viewers.items[slot];
        if (viewer->live) {
            ink_viewer now = placed(layers, viewer->position, viewer, known);
            now.height = viewer->height;
            *viewer = what == ENTER ? now : *viewer;
            roomy = sweep_layers(tiles, layers, slot, what, &now, NULL);
        }
    }
    return roomy;
}

bool ink_tiles_reserve_layers(ink_tiles *tiles, const ink_tile_layers *layers) {
    return sweep_all(tiles, layers, tiles->layers.list.count, ENSURE);
}

void ink_tiles_redefine(ink_tiles *tiles, ink_tile_layers *layers) {
    const ink_tile_layers old = tiles->layers;
    tiles->layers = *layers;
    *layers = old;
    size_t cursor = 0;
    for (ink_chunk *chunk; (chunk = ink_table_next(&tiles->chunks, &cursor));) {
        memset(chunk->viewers, 0, sizeof chunk->viewers);
        chunk->wanted = 0;
        chunk->stale = chunk->loaded;
        ink_tiles_queue(tiles, chunk);
    }
    (void)sweep_all(tiles, &tiles->layers, old.list.count, ENTER);
}
