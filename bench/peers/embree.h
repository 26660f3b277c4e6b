/* A level's triangles in Embree, on one thread. Both sides of a triangle stop a ray. */
#ifndef BENCH_PEERS_EMBREE_H
#define BENCH_PEERS_EMBREE_H

#include "level.h"

#include <embree3/rtcore.h>

typedef struct embree_scene {
    RTCDevice device;
    RTCScene scene;
    ink_vec3 origin; /* the level's centre, since Embree works in floats */
} embree_scene;

/* Hands over the triangles. A `watertight` scene lets no ray slip between them, and is slower. */
void embree_prepare(embree_scene *embree, const bench_level *level, bool watertight);

/* Builds the tree, which rays need. */
void embree_build(const embree_scene *embree);
void embree_free(embree_scene *embree);

/* How far a ray of unit direction gets, up to `reach`. */
double embree_free_distance(const embree_scene *embree, ink_vec3 from, ink_vec3 direction,
                            double reach);

bool embree_is_free(const embree_scene *embree, ink_vec3 from, ink_vec3 to);

#endif
