/* All that decides a tile. Working one out only reads it, so any number of threads may. */
#ifndef INK_TILE_LAND_H
#define INK_TILE_LAND_H

#include "inkfield/ground.h"
#include "instance/bans.h"
#include "instance/order.h"
#include "tile/layers.h"

typedef struct ink_ground {
    ink_ground_function function;
    void *user;
    ink_relief relief;
} ink_ground;

typedef struct ink_land {
    const ink_surfaces *surfaces;
    const ink_canvas *canvas;
    const ink_kernels *kernels;
    const ink_catalog *catalog;
    const ink_table *harvests;
    const ink_outlines *bans, *rooms;
    const ink_ground *ground;
    bool ghosts;
} ink_land;

/* The ground under a point, seen from above and in the world's units. */
typedef struct ink_footing {
    double height;
    ink_vector normal;    /* a unit vector, or zero where there is no ground */
    const ink_body *body; /* NULL for other ground */
} ink_footing;

/* ground.c */
ink_relief ink_relief_make(const ink_terrain_desc *desc, uint32_t world_seed,
                           double units_per_meter);

/* Reads the `at` of the points, and may write the rest. */
void ink_ground_find(const ink_land *land, const ink_tile_layer *layer, uint32_t count,
                     ink_relief_points *points, ink_footing *footings);

/* rooms.c */
bool ink_rooms_admit(const ink_outlines *rooms, const ink_tile_layer *layer, double units_per_meter,
                     ink_vector point);

/* pipeline.c: give a batch its tiles in `draws`, and their `count`. */
typedef struct ink_tile_batch {
    uint32_t count;
    ink_tile_draws draws;
    uint8_t verdicts[INK_TILES_AT_ONCE];
    uint64_t standing; /* those that grow, or are ghosts */
    ink_instance instances[INK_TILES_AT_ONCE];
    /* In a layer that reads paint: those that would stand if it let them, and how it decides. */
    uint64_t hopeful;
    ink_gate gates[INK_TILES_AT_ONCE];
} ink_tile_batch;

void ink_tiles_evaluate(const ink_land *land, const ink_tile_layer *layer, ink_tile_batch *batch);

/* Where a tile's instance would stand, whether or not it has one. False if it has no ground. */
bool ink_tile_find_root(const ink_land *land, const ink_tile_layer *layer, ink_tile tile,
                        ink_vec3 *root);

#endif
