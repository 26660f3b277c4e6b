/* three.js, run in Node. */
#ifndef BENCH_PEERS_THREE_H
#define BENCH_PEERS_THREE_H

#include "level.h"

/* Of MeshSurfaceSampler on the level's triangles, with no paint to look at. */
double three_samples_a_second(const bench_level *level);

/* Microseconds a hit: in the web package with its atlas and without, as a decal, and as one with
 * three-mesh-bvh's help. */
typedef struct three_hit_times {
    double web, web_undrawn, decal, helped_decal;
} three_hit_times;

three_hit_times three_time_hits(const bench_level *level, uint32_t shots);

#endif
