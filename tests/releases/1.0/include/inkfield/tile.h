/* Tile layers scatter one instance to a tile, round any number of viewers. A tile is a pure
 * function of the world's seed, the layer's name and its coordinates, given the same ground, rooms,
 * bans and paint. Its instance has the same events and backends as those that grow from paint.
 *
 * Tiles lie on the two axes that are not up, in order: X and Z, if Y is up. Tile 0, 0 is centred on
 * the origin. Hexes are flat-top and axial: a centre is at (1.5 q, sqrt(3) (r + q / 2)) times the
 * tile size. A square's centre is at (q, r) times sqrt(2) times the tile size. */
#ifndef INKFIELD_TILE_H
#define INKFIELD_TILE_H

#include "backend.h"
#include "base.h"
#include "instance.h"
#include "layer.h"

enum {
    INK_MAX_TILE_LAYERS = 64,
    INK_MAX_TILE_RANGE = 256,
    INK_MAX_TILE_COORDINATE = 1 << 25, /* there are no tiles beyond */
    INK_MAX_VIEWERS = 65535
};

enum { INK_PATTERN_HEX = 0, INK_PATTERN_SQUARE = 1 };
enum { INK_GROUND_SURFACES = 0, INK_GROUND_CALLBACK = 1, INK_GROUND_NOISE = 2 }; /* see ground.h */
enum { INK_FOOTPRINT_CENTER = 0, INK_FOOTPRINT_FOUR = 1, INK_FOOTPRINT_EIGHT = 2 };
enum { INK_PAINT_REQUIRE = 0, INK_PAINT_AVOID = 1, INK_PAINT_SWAP = 2 };

/* This struct never grows. */
typedef struct ink_tile {
    int32_t q, r;
} ink_tile;

/* The fields of these two structs are explained in the field table: see field.h. */
typedef struct ink_tile_mesh {
    uint32_t size;
    float chance[2];
    const char *mesh;
    const char *material;
    int32_t pivot;
    float lod_distance;
    ink_names lods;
    const char *swap;
    const char *swap_material;
} ink_tile_mesh;

typedef struct ink_tile_layer_desc {
    uint32_t size;
    int32_t enabled;
    const char *name;
    const char *group;
    int32_t pattern;
    uint32_t range;
    double tile_size;
    float hysteresis;

    float biome[2];
    float biome_wavelength;
    uint32_t biome_seed;
    uint32_t mesh_count;
    const ink_tile_mesh *meshes;
    int32_t rotate;
    float scale[2];
    float jitter[2];

    int32_t ground;
    ink_names allow_tags;
    ink_names deny_tags;
    int32_t footprint;
    float footprint_radius;
    float sink;
    float altitude[2];
    float min_slope;
    float max_slope;
    int32_t align;

    uint32_t rooms; /* a bit for each INK_ROOM_ type: see room.h */
    float center_distance[2];
    float edge_distance[2];
    ink_names room_tags;

    int32_t backend;
    int32_t shadow;
    int32_t collision;
    int32_t stand_ins;
    int32_t vertex_animation;
    float cull_distance;
    float thin_distance;

    int32_t paint_rule;
    float min_intensity;
    const char *paint;
} ink_tile_layer_desc;

INK_API void ink_tile_mesh_init(ink_tile_mesh *mesh, size_t size);
INK_API void ink_tile_layer_desc_init(ink_tile_layer_desc *desc, size_t size);

/* Gives the world these tile layers. They are numbered from 0, apart from paint layers, and matched
 * by name: one that the world has keeps its number, and one that is left out is disabled. Paint
 * layers that they name must exist. `culprit`, which may be NULL, gets the index of a layer that is
 * refused, or INK_NONE. */
INK_API ink_status ink_tile_layers_define(ink_world *world, const ink_tile_layer_desc *layers,
                                          uint32_t count, int32_t *culprit, ink_error *error);

/* Does ink_layers_define and then ink_tile_layers_define, or else neither. `culprit` counts on from
 * the paint layers through the tile layers. */
INK_API ink_status ink_layers_define_with_tiles(ink_world *world, const ink_layer_desc *layers,
                                                uint32_t count, const ink_filter *filter,
                                                const ink_tile_layer_desc *tile_layers,
                                                uint32_t tile_count, int32_t *culprit,
                                                ink_error *error);

/* INK_NONE and NULL mean that there is no such layer, or that it has no group. */
INK_API int32_t ink_tile_layer_count(const ink_world *world);
INK_API int32_t ink_tile_layer_find(const ink_world *world, const char *name);
INK_API const char *ink_tile_layer_name(const ink_world *world, int32_t layer);
INK_API const char *ink_tile_layer_group(const ink_world *world, int32_t layer);

/* Adds the viewer with this key of yours, or moves it. Updates then bring the tiles in its range,
 * nearest first, and take away those in nobody's. Viewers are no part of the state. The call's cost
 * follows the number of tiles that enter and leave its range. */
INK_API ink_status ink_viewer_set(ink_world *world, uint64_t key, const ink_vec3 *position,
                                  ink_error *error);
INK_API ink_status ink_viewer_remove(ink_world *world, uint64_t key, ink_error *error);

/* Look-ups */

/* Why a tile has an instance or not: the first step of the pipeline that refuses it. */
enum {
    INK_TILE_GROWS = 0,
    INK_TILE_DISABLED = 1,
    INK_TILE_BIOME = 2,
    INK_TILE_CHANCE = 3,
    INK_TILE_NO_GROUND = 4,
    INK_TILE_BANNED = 5,
    INK_TILE_ALTITUDE = 6,
    INK_TILE_SLOPE = 7,
    INK_TILE_ROOM = 8,
    INK_TILE_PAINT = 9,
    INK_TILE_HARVESTED = 10
};

typedef struct ink_tile_info {
    ink_vec3 center; /* at a height of 0 */
    float biome;     /* the noise there */
    int32_t verdict;
    int32_t loaded; /* an update has brought it in */
    uint32_t reserved;

    /* Its slot, if it is loaded and has an instance. */
    int64_t flat_index;    /* in its variety's flat array, or INK_NONE */
    ink_cluster cluster;   /* or 0 */
    int64_t cluster_index; /* among ink_cluster_instances, or INK_NONE */

    /* Worked out now, loaded or not. Its id is always set, and the rest if it grows or is a ghost.
     * It comes last, so that it can grow. */
    ink_instance instance;
} ink_tile_info;

/* "grows", "disabled", "biome" and so on; NULL past the last. */
INK_API const char *ink_tile_verdict_name(int32_t verdict);

/* The tile that holds a position, seen from above. */
INK_API ink_status ink_tile_at(const ink_world *world, int32_t layer, const ink_vec3 *position,
                               ink_tile *tile, ink_error *error);
INK_API ink_status ink_tile_get(const ink_world *world, int32_t layer, const ink_tile *tile,
                                ink_tile_info *info, size_t size, ink_error *error);

/* From an instance back to its tile. Fails with INK_ERROR_UNKNOWN if the id is no tile's. */
INK_API ink_status ink_tile_of(const ink_world *world, const ink_instance_id *id, int32_t *layer,
                               ink_tile *tile, ink_error *error);

/* Harvests. They last until ink_restore, as those of ink_harvest do. */

/* Keeps instances out of these tiles, which need not be loaded. */
INK_API ink_status ink_tiles_harvest(ink_world *world, int32_t layer, const ink_tile *tiles,
                                     uint32_t count, uint64_t value, ink_error *error);

/* Harvests what grows in the tile that holds a position, loaded or not: in one layer or
 * INK_ALL_LAYERS, and of one mesh or, for INK_NONE, any. Local bans are left aside. `count` may
 * be NULL. */
INK_API ink_status ink_tiles_harvest_at(ink_world *world, const ink_vec3 *position, int32_t layer,
                                        int32_t mesh, uint64_t value, uint32_t *count,
                                        ink_error *error);

#endif
