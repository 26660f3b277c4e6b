/* The world's layers: how each blends, looks and filters. */
#ifndef INK_PAINT_LAYERS_H
#define INK_PAINT_LAYERS_H

#include "inkfield/layer.h"
#include "paint/rule.h"

typedef struct ink_layers {
    int32_t count;
    ink_rule world_rule;
    char *names[INK_MAX_LAYERS];
    uint64_t name_hashes[INK_MAX_LAYERS];
    uint64_t shared_hashes[INK_MAX_LAYERS]; /* the same, but 0 for a local one */
    uint32_t local;
    float flush_rates[INK_MAX_LAYERS];
    int32_t blends[INK_MAX_LAYERS];
    int32_t teams[INK_MAX_LAYERS];
    int32_t rival_groups[INK_MAX_LAYERS];
    uint32_t rivals[INK_MAX_LAYERS];
    uint16_t subtract_rates[INK_MAX_LAYERS]; /* in 256ths */
    ink_look looks[INK_MAX_LAYERS];
    ink_brush brushes[INK_MAX_LAYERS];
    ink_spread_desc spreads[INK_MAX_LAYERS];
    ink_rule rules[INK_MAX_LAYERS];
} ink_layers;

/* Any other number than a layer's gives false. */
static inline bool ink_layer_is_local(const ink_layers *layers, int layer) {
    return layer >= 0 && (layers->local >> layer & 1);
}

/* Those that can own area. */
static inline uint32_t ink_layers_owning(const ink_layers *layers) {
    return (uint32_t)(((uint64_t)1 << layers->count) - 1) & ~layers->local;
}

/* The description is checked, and none of its parts is NULL. */
bool ink_layers_add(ink_layers *layers, ink_memory *memory, const ink_layer_desc *desc);
void ink_layers_remove_last(ink_layers *layers, ink_memory *memory);
void ink_layers_free(ink_layers *layers, ink_memory *memory);

/* The layers that the filters let a body show. */
uint32_t ink_layers_mask(const ink_layers *layers, const ink_body *body);

#endif
