/* Keeps the chunks, and their errands in order of distance. */
#include "tile/tiles.h"

void ink_tiles_free(ink_tiles *tiles) {
    ink_tile_layers_free(&tiles->layers, tiles->memory);
    ink_outlines_free(&tiles->rooms);
    ink_table_free(&tiles->viewer_keys, tiles->memory);
    ink_table_free(&tiles->chunks, tiles->memory);
    INK_FREE(tiles->memory, &tiles->viewers);
    INK_FREE(tiles->memory, &tiles->coming);
    INK_FREE(tiles->memory, &tiles->leaving);
}

void ink_tiles_init(ink_tiles *tiles, ink_store *store, ink_lots *lots) {
    *tiles = (ink_tiles){.memory = store->memory,
                         .store = store,
                         .lots = lots,
                         .viewer_keys = INK_TABLE(ink_keyed_slot),
                         .chunks = INK_TABLE(ink_chunk)};
    ink_outlines_init(&tiles->rooms, store->memory);
}

void ink_tiles_queue(ink_tiles *tiles, ink_chunk *chunk) {
    if (!chunk->queued) {
        chunk->queued = true;
        tiles->coming.items[tiles->coming.count++] = (ink_errand){chunk->key, 0};
    }
    chunk->ranked = false;
    tiles->disordered = true;
}

ink_chunk *ink_tiles_ensure(ink_tiles *tiles, const ink_tile_layer *layer, ink_key key) {
    ink_chunk *chunk = ink_table_find(&tiles->chunks, key);
    const size_t count = tiles->chunks.count + 1;
    if (!chunk && !(ink_table_reserve(&tiles->chunks, tiles->memory, 1) &&
                    INK_RESERVE(tiles->memory, &tiles->coming, count - tiles->coming.count) &&
                    INK_RESERVE(tiles->memory, &tiles->leaving, count - tiles->leaving.count))) {
        return NULL;
    }
    chunk = chunk ? chunk : ink_table_insert(&tiles->chunks, key);
    chunk->layer = (uint8_t)layer->number;
    ink_tiles_queue(tiles, chunk);
    return chunk;
}

void ink_tiles_release(ink_tiles *tiles, ink_chunk *chunk) {
    chunk->queued = false;
    if (!chunk->wanted && !chunk->loaded) {
        ink_table_remove(&tiles->chunks, chunk);
    }
}

static double distance_to(const ink_viewer *viewer, ink_vector point) {
    const ink_vector gap = ink_subtract(point, viewer->position);
    return viewer->live ? ink_dot(gap, gap) : INFINITY;
}

/* Only a chunk that viewers have shared needs them all tried, and only once for each change. */
static double rank(const ink_tiles *tiles, ink_chunk *chunk) {
    const double middle = (INK_CHUNK_SIDE - 1) / 2.0;
    const ink_tile first = ink_chunk_tile(chunk->key, 0);
    const ink_vector center = ink_tile_center(&tiles->layers.list.items[chunk->layer].pattern,
                                              first.q + middle, first.r + middle);
    const size_t rivals = chunk->shared && !chunk->ranked ? tiles->viewers.count : 0;
    double least = distance_to(&tiles->viewers.items[chunk->viewer], center);
    for (size_t slot = 0; slot < rivals; slot++) {
        const double distance = distance_to(&tiles->viewers.items[slot], center);
        if (distance < least) {
            least = distance;
            chunk->viewer = (uint16_t)slot;
        }
    }
    chunk->ranked = true;
    return least;
}

static void sift_down(ink_errand *heap, size_t count, size_t place) {
    const ink_errand held = heap[place];
    for (size_t child = 2 * place + 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && heap[child + 1].distance < heap[child].distance;
        if (held.distance <= heap[child].distance) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = held;
}

void ink_tiles_order(ink_tiles *tiles) {
    ink_errand *coming = tiles->coming.items;
    while (tiles->leaving.count > 0) {
        coming[tiles->coming.count++] = tiles->leaving.items[--tiles->leaving.count];
    }
    size_t kept = 0;
    for (size_t index = 0; index < tiles->coming.count; index++) {
        ink_chunk *chunk = ink_table_find(&tiles->chunks, coming[index].key);
        if (chunk->wanted && (chunk->wanted != chunk->loaded || chunk->stale)) {
            coming[kept++] = (ink_errand){chunk->key, rank(tiles, chunk)};
        } else if (chunk->loaded && !chunk->wanted) {
            tiles->leaving.items[tiles->leaving.count++] = coming[index];
        } else {
            ink_tiles_release(tiles, chunk);
        }
    }
    tiles->coming.count = kept;
    for (size_t place = kept / 2; place-- > 0;) {
        sift_down(coming, kept, place);
    }
    tiles->ordered_count = (size_t)ink_tiles_pending(tiles);
    tiles->disordered = false;
}

ink_errand ink_tiles_take_nearest(ink_tiles *tiles) {
    ink_errand *heap = tiles->coming.items;
    const ink_errand nearest = heap[0];
    heap[0] = heap[--tiles->coming.count];
    sift_down(heap, tiles->coming.count, 0);
    return nearest;
}
