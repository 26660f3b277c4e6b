/* The world's own copy of every layer's styles, with thresholds as voxel values. */
#ifndef INK_SCATTER_STYLES_H
#define INK_SCATTER_STYLES_H

#include "inkfield/layer.h"
#include "paint/stamp.h"
#include "scatter/choices.h"
#include "scatter/graph/graph.h"

typedef struct ink_tier {
    ink_source source; /* its seed is from the names of layer, style and tier */

    uint8_t enter;
    uint8_t exit;
    bool replaces;
    bool cell_events;
    bool has_brush;
    int32_t quality;
    double spacing; /* voxels */
    uint32_t instant, instant_limit;
    int32_t promote_effect, demote_effect, decal; /* assets, or INK_NONE */
    float decal_scale[2];
    ink_brush brush;
    ink_choices choices;
    ink_choices instant_choices;
    ink_graph graph;      /* with no nodes if it has none */
    int32_t variety;      /* one that promotion grows, or INK_NONE */
    const char *fallback; /* why shaders cannot decide where it grows, or NULL */
    bool fallback_logged;
} ink_tier;

typedef struct ink_style {
    char *name;
    uint64_t name_hash;
    bool remembers; /* a tier needs its cells' recent splats */
    INK_ARRAY(ink_tier) tiers;
} ink_style;

typedef struct ink_styles {
    ink_catalog *catalog;
    uint32_t seed;
    double voxel_size;
    uint32_t styled;  /* the layers that have any */
    uint32_t graphed; /* and those that have a graph, which may read any layer */
    INK_ARRAY(ink_style) of_layer[INK_MAX_LAYERS];
    int32_t defaults[INK_MAX_LAYERS];
} ink_styles;

/* What a layer's styles may refer to. */
typedef struct ink_style_scope {
    ink_names layers; /* with none, a graph may name a layer that is yet to come */
    const ink_stamps *stamps;
} ink_style_scope;

/* Checks a layer's styles and copies them, or changes nothing. */
ink_status ink_styles_add(ink_styles *styles, int layer, const ink_layer_desc *desc,
                          const ink_style_scope *scope, ink_error *error);
void ink_styles_free(ink_styles *styles);

int32_t ink_styles_find(const ink_styles *styles, int layer, const char *name);

/* In voxels: how far from a face an instance can depend on it. */
double ink_styles_widest_spacing(const ink_styles *styles);

/* A hash of the name of the highest tier reached, or 0. */
uint32_t ink_style_top_name(const ink_style *style, uint32_t reached);

/* A count of tiers reached in a style, for its new definition: up to the tier of the same name, or
 * one fewer if that has gone. */
uint32_t ink_style_carry_over(const ink_style *fresh, uint32_t top_name, uint32_t reached);

/* NULL if there is none. */
const ink_tier *ink_styles_tier(const ink_styles *styles, int layer, int style, int tier);

/* How many tiers a cell has at this intensity, given how many it had. */
int ink_style_climb(const ink_style *style, int reached, uint8_t intensity);

/* The highest of the tiers that have been reached which grows at this value, or INK_NONE. */
static inline int ink_style_tier(const ink_style *style, int reached, uint32_t value) {
    while (reached > 0 && value < style->tiers.items[reached - 1].exit) {
        reached--;
    }
    return reached - 1;
}

#endif
