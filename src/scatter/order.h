/* Writes a tier in a cell as jobs for a shader, in place of growing it. */
#ifndef INK_SCATTER_ORDER_H
#define INK_SCATTER_ORDER_H

#include "instance/order.h"
#include "scatter/sowing.h"

/* NULL if shaders can decide where the tier grows, or else why not. */
const char *ink_tier_fallback(const ink_tier *tier);

/* The bed must hold all of the cell's faces. */
void ink_order_tier(const ink_sowing *sow, ink_order *order);

/* graph/program.c */
const char *ink_graph_fallback(const ink_graph *graph);

/* The most by which the paths of a program scale a mesh, and sink it. */
typedef struct ink_stretch_limits {
    double scale, sink;
} ink_stretch_limits;

/* Writes every path from a points node to a spawn node. */
ink_stretch_limits ink_graph_compile(const ink_sowing *sow, const ink_node *source,
                                     const ink_node *spawn, ink_order *order);

#endif
