/* A point graph, checked and wired. Sets of nodes and of attributes are masks. */
#ifndef INK_SCATTER_GRAPH_GRAPH_H
#define INK_SCATTER_GRAPH_GRAPH_H

#include "inkfield/graph.h"
#include "scatter/choices.h"
#include "scatter/source.h"

/* The attributes that every graph has room for. Those that nodes name come after them. */
enum {
    INK_AT_RANK,
    INK_AT_SLOPE,
    INK_AT_HEIGHT,
    INK_AT_TIER,
    INK_AT_DENSITY,
    INK_AT_SCALE, /* a transform writes these five */
    INK_AT_YAW,
    INK_AT_SINK,
    INK_AT_LEAN,
    INK_AT_LEAN_ASIDE,
    INK_AT_OWNER, /* from here on, a node has to write them */
    INK_AT_SPLAT_DISTANCE,
    INK_AT_SPLAT_INTENSITY,
    INK_AT_SPLAT_COUNT,
    INK_AT_NAMED,
    INK_ATTRIBUTES = INK_AT_NAMED + INK_MAX_ATTRIBUTES,
    INK_MOST_WRITTEN = INK_AT_OWNER - INK_AT_SCALE
};

typedef struct ink_node {
    ink_node_desc desc;  /* whose names and meshes are the host's: read them only while wiring */
    uint64_t outputs[2]; /* the nodes that it feeds; and those that a branch's "else" does */
    uint64_t sources;    /* the points nodes that feed it */
    uint64_t layer_hash; /* of the name of its layer, or 0 */
    uint64_t seed;
    int read, write; /* attributes, or INK_NONE */
    ink_source source;
    double distance; /* voxels */
    float curve[INK_MAX_CURVE_POINTS][2];
    ink_choices choices;
} ink_node;

/* From a point of a curve to the next. */
static inline float ink_curve_slope(const ink_node *node, uint32_t index) {
    const double run = (double)node->curve[index + 1][0] - node->curve[index][0];
    const double rise = (double)node->curve[index + 1][1] - node->curve[index][1];
    return run > 0 ? (float)ink_clamp(rise / run, -1e30, 1e30) : 0;
}

typedef struct ink_graph {
    INK_ARRAY(ink_node) nodes;
    uint64_t attribute_layers[INK_ATTRIBUTES]; /* for "paint.LAYER", the hash of the name; or 0 */
    uint64_t sources;                          /* its points nodes */
    bool reads_splats;
} ink_graph;

/* Checks a graph and wires it into `graph`, which has room for its nodes. It allocates nothing.
 * `layers` may be empty, and then any name of a layer passes. */
ink_status ink_graph_wire(ink_graph *graph, const ink_graph_desc *desc, ink_names layers,
                          int32_t *culprit, ink_error *error);

/* What a graph takes from its tier. */
typedef struct ink_graph_host {
    ink_catalog *catalog;
    const ink_variety_entry *variety;
    const ink_source *source;
    ink_names layers;
    double voxel_size;
    bool has_meshes;
} ink_graph_host;

/* The caller frees the graph, also after a failure. */
ink_status ink_graph_make(ink_graph *graph, const ink_graph_desc *desc, const ink_graph_host *host,
                          ink_error *error);
void ink_graph_free(ink_graph *graph, ink_memory *memory);

#endif
