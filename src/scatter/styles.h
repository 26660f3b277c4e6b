/* The world's own copy of every layer's styles, with thresholds as voxel values. */
#ifndef INK_SCATTER_STYLES_H
#define INK_SCATTER_STYLES_H

#include "base/array.h"
#include "inkfield/layer.h"

typedef struct ink_choice {
    int32_t mesh;
    uint32_t last_draw; /* it is chosen by draws up to this, that no earlier one takes */
    float scale[2];
} ink_choice;

typedef struct ink_tier {
    uint64_t seed;   /* from the names of layer, style and tier */
    double per_cell; /* candidates on a flat cell at full strength */
    uint8_t enter;
    uint8_t exit;
    INK_ARRAY(ink_choice) choices;
} ink_tier;

typedef struct ink_style {
    char *name;
    uint64_t name_hash;
    INK_ARRAY(ink_tier) tiers;
} ink_style;

typedef struct ink_mesh_entry {
    char *name;
} ink_mesh_entry;

typedef struct ink_styles {
    ink_memory *memory;
    uint32_t seed;
    double cell_area; /* square metres */
    uint32_t styled;  /* the layers that have any */
    INK_ARRAY(ink_style) of_layer[INK_MAX_LAYERS];
    int32_t defaults[INK_MAX_LAYERS];
    INK_ARRAY(ink_mesh_entry) meshes;
} ink_styles;

/* Checks a layer's styles and copies them, or changes nothing. */
ink_status ink_styles_add(ink_styles *styles, int layer, const ink_layer_desc *desc,
                          ink_error *error);
void ink_styles_free(ink_styles *styles);

int32_t ink_styles_find(const ink_styles *styles, int layer, const char *name);

/* How many tiers a cell has at this intensity, given how many it had. */
int ink_style_climb(const ink_style *style, int reached, uint8_t intensity);

#endif
