/* Which tiles the viewers want, which are loaded, and the work that lies between. */
#ifndef INK_TILE_TILES_H
#define INK_TILE_TILES_H

#include "base/jobs.h"
#include "instance/backend/lots.h"
#include "paint/changes.h"
#include "tile/land.h"

/* It exists while it is wanted, loaded or queued. The masks have a bit for each tile. */
typedef struct ink_chunk {
    ink_key key;
    uint16_t viewers[INK_CHUNK_TILES]; /* how many have each tile in range */
    uint16_t wanted, loaded;
    uint16_t stale;  /* loaded, but what decides them may have changed */
    uint16_t gated;  /* shaders read their paint, and the CPU holds nothing that it decides */
    uint16_t viewer; /* the slot of the one whose distance is its errand's */
    uint8_t layer;
    bool queued;
    bool shared; /* a second viewer has asked for it */
    bool ranked; /* its nearest viewer has been chosen since it was last queued */
} ink_chunk;

typedef struct ink_errand {
    ink_key key;
    double distance; /* squared, from its viewer */
} ink_errand;

typedef struct ink_viewer {
    ink_vector position; /* seen from above, at a height of 0 */
    double height;
    ink_tile tiles[INK_MAX_TILE_LAYERS];
    bool live;
} ink_viewer;

static inline ink_vector ink_viewer_in_grid(const ink_viewer *viewer, const ink_space *space) {
    const ink_vector plan = {{viewer->position.at[0], viewer->position.at[1], viewer->height}};
    return ink_to_grid(space, ink_vec3_from(ink_from_plan(plan, space->up_axis)));
}

typedef struct ink_tiles {
    ink_memory *memory;
    ink_store *store;
    ink_lots *lots;
    ink_tile_layers layers;
    ink_ground ground;
    ink_outlines rooms;
    ink_table viewer_keys;
    INK_ARRAY(ink_viewer) viewers;
    ink_table chunks;
    /* Both have room for every chunk, so that queueing cannot fail. */
    INK_ARRAY(ink_errand) coming;  /* a heap, unless `disordered` */
    INK_ARRAY(ink_errand) leaving; /* chunks that nobody wants any of */
    bool disordered;
    bool leavers_turn;
    size_t ordered_count; /* of errands, when they were last put in order */
    uint64_t loaded, evaluated;
} ink_tiles;

/* chunks.c */
void ink_tiles_init(ink_tiles *tiles, ink_store *store, ink_lots *lots);
void ink_tiles_free(ink_tiles *tiles);

/* Finds or adds a chunk, and queues it. NULL if memory ran out. */
ink_chunk *ink_tiles_ensure(ink_tiles *tiles, const ink_tile_layer *layer, ink_key key);
void ink_tiles_queue(ink_tiles *tiles, ink_chunk *chunk);

/* Drops the errands that are not needed any more, and puts the rest in order. */
void ink_tiles_order(ink_tiles *tiles);
ink_errand ink_tiles_take_nearest(ink_tiles *tiles);

/* Takes a chunk off the queue, and removes it if it is empty. */
void ink_tiles_release(ink_tiles *tiles, ink_chunk *chunk);

static inline uint64_t ink_tiles_pending(const ink_tiles *tiles) {
    return tiles->coming.count + tiles->leaving.count;
}

/* touch.c: has the loaded tiles worked out again that a change within some bounds could affect.
 * Those are seen from above. This cannot fail. */
enum {
    INK_TOUCH_ALL,
    INK_TOUCH_SURFACES,
    INK_TOUCH_CALLBACK,
    INK_TOUCH_NOISE,
    INK_TOUCH_ROOMS,
    INK_TOUCH_PAINT
};
void ink_tiles_touch(ink_tiles *tiles, int cause, const ink_bounds *bounds);
void ink_tiles_touch_everywhere(ink_tiles *tiles, int cause);
void ink_tiles_touch_chunk(ink_tiles *tiles, ink_key key);
void ink_tiles_touch_id(ink_tiles *tiles, ink_instance_id id);

/* Takes in cells whose paint has changed, and spends from the budget. */
void ink_tiles_follow_paint(ink_tiles *tiles, const ink_surfaces *surfaces, ink_changes *changes,
                            uint32_t *budget);

/* viewers.c: these change nothing if memory runs out. */
ink_viewer *ink_viewers_find(const ink_tiles *tiles, uint64_t key);
bool ink_viewers_set(ink_tiles *tiles, uint64_t key, ink_vector position);
void ink_viewers_remove(ink_tiles *tiles, uint64_t key);

/* Makes the chunks that these layers would want. If they are not then defined, ink_tiles_order
 * drops them. */
bool ink_tiles_reserve_layers(ink_tiles *tiles, const ink_tile_layers *layers);

/* Swaps the layers, which have been reserved, for the tiles' own. */
void ink_tiles_redefine(ink_tiles *tiles, ink_tile_layers *layers);

/* stream.c: spends chunks from the budget. False if memory ran out; the rest then waits. */
bool ink_tiles_update(ink_tiles *tiles, const ink_land *land, const ink_jobs *jobs,
                      uint32_t *budget);

/* Works out a chunk's loaded tiles as they are now. */
void ink_tiles_evaluate_chunk(const ink_tiles *tiles, const ink_land *land, ink_key key,
                              ink_instance_visitor visitor, void *context);

#endif
