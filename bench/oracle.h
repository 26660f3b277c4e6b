/* Says where a shot's paint belongs, from the level's triangles alone. */
#ifndef BENCH_ORACLE_H
#define BENCH_ORACLE_H

#include "cloud.h"
#include "peers/embree.h"

enum { ORACLE_EYES = 2048 };

typedef struct bench_oracle {
    embree_scene embree;
    bench_cloud cloud;
    ink_vec3 eyes[ORACLE_EYES]; /* where players have been during the match */
    uint8_t *seen;              /* remembers oracle_player_sees for each point */
} bench_oracle;

bench_oracle *oracle_create(const bench_level *level);
void oracle_destroy(bench_oracle *oracle);

/* The hit, lifted by half the radius or half the free distance, whichever is less. */
ink_vec3 oracle_source(const bench_oracle *oracle, const ink_hit *hit);

/* These three take the index of a point of the cloud. */
bool oracle_in_sight(const bench_oracle *oracle, ink_vec3 source, uint32_t point);

/* Whether two free segments, together under twice the radius, lead to a point out of sight. It is a
 * search, so it can overlook a narrow way, but never finds one that is not there. */
bool oracle_reaches(const bench_oracle *oracle, ink_vec3 source, double radius, uint32_t point);

bool oracle_player_sees(bench_oracle *oracle, uint32_t point);

#endif
