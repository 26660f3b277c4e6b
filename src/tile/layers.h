/* The world's own copy of its tile layers, with lengths in the world's units. */
#ifndef INK_TILE_LAYERS_H
#define INK_TILE_LAYERS_H

#include "instance/catalog.h"
#include "paint/kernel/kernels.h"
#include "paint/layers.h"
#include "surface/tags.h"
#include "tile/pattern.h"

typedef struct ink_tile_choice {
    float chance[2];
    int32_t varieties[2]; /* off the layer's paint, and on it */
} ink_tile_choice;

typedef struct ink_tile_layer {
    char *name, *group;
    uint64_t seed, group_hash;
    int32_t number;
    int32_t code;             /* from its name, for its chunks' keys */
    ink_tile_layer_desc desc; /* for its numbers alone */
    ink_pattern pattern;
    ink_tiling tiling;
    INK_ARRAY(ink_tile_choice) choices;
    ink_tags allow_tags, deny_tags, room_tags;
    double uprightness[2]; /* the least and most that the normal's height may be */
    double edge_reach;     /* how far from a room's edge it matters */
    bool minds_rooms;
    bool group_ghosts;
    bool dropped;         /* the last definition left it out */
    int32_t paint;        /* a layer, or INK_NONE */
    uint32_t least_paint; /* the level that counts */
} ink_tile_layer;

typedef struct ink_tile_layers {
    INK_ARRAY(ink_tile_layer) list;
    uint64_t name_hashes[INK_MAX_TILE_LAYERS];
} ink_tile_layers;

typedef struct ink_tile_scope {
    ink_catalog *catalog;
    const ink_layers *paint_layers;
    uint32_t seed;
} ink_tile_scope;

/* Makes the layers that are to follow `old`. The caller frees them also after a failure, and
 * reverts the catalogue. */
ink_status ink_tile_layers_make(ink_tile_layers *layers, const ink_tile_layers *old,
                                const ink_tile_scope *scope, const ink_tile_layer_desc *descs,
                                uint32_t count, int32_t *culprit, ink_error *error);
void ink_tile_layers_free(ink_tile_layers *layers, ink_memory *memory);

/* NULL if there is none. */
const ink_tile_layer *ink_tile_layers_named(const ink_tile_layers *layers, const char *name);
const ink_tile_layer *ink_tile_layers_coded(const ink_tile_layers *layers, int32_t code);

static inline ink_instance_id ink_tile_id(const ink_tile_layer *layer, ink_tile tile) {
    ink_instance_id id = ink_instance_id_make(
        ink_chunk_key(layer->code, tile),
        ink_mix(layer->seed, (uint32_t)tile.q | (uint64_t)(uint32_t)tile.r << 32));
    id.low = id.low - id.low % INK_CHUNK_TILES + (uint64_t)ink_chunk_bit(tile);
    return id;
}

#endif
