/* three.js, run in Node. */
#ifndef BENCH_PEERS_THREE_H
#define BENCH_PEERS_THREE_H

#include "level.h"

/* Of MeshSurfaceSampler on the level's triangles, with no paint to look at. */
double three_samples_a_second(const bench_level *level);

#endif
