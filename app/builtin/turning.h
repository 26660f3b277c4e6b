/* A turning is a profile turned about an axis: a trunk, a crown or a stone. */
#ifndef APP_BUILTIN_TURNING_H
#define APP_BUILTIN_TURNING_H

#include "builtin/sketch.h"

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
#define FULL_TURN (2 * GLM_PIf)
#define GOLDEN_ANGLE 2.39996F

static inline vec3s heading(float angle) {
    return xyz(cosf(angle), 0, sinf(angle));
}

/* A radius of zero closes the shape with a point. */
typedef struct ring {
    float radius;
    float height;
    uint32_t color;
} ring;

typedef struct turning {
    const ring *rings; /* from the bottom */
    uint32_t ring_count;
    uint32_t sides;
    vec3s base;
    vec3s axis;
    float scale;
    float star;   /* the share of the radius by which every second corner is drawn in */
    float jitter; /* the share by which each corner strays */
} turning;

void add_turning(mesh_sketch *sketch, turning shape);

#endif
