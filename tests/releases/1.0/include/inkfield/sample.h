/* Whose paint is here? Values run from 0 to 1. A point's owner is its strongest layer, if that is
 * at least a half; a tie goes to the first. */
#ifndef INKFIELD_SAMPLE_H
#define INKFIELD_SAMPLE_H

#include "base.h"
#include "surface.h"

/* A point on a surface, as a physics engine reports it. This struct never grows. */
typedef struct ink_point {
    ink_vec3 position;
    ink_vec3 normal;     /* of any length */
    ink_surface surface; /* picks the canvas and hides denied layers; 0 reads the shared canvas */
} ink_point;

typedef struct ink_sample {
    ink_point point; /* where it was read; all zero if no surface was found */
    int32_t owner;   /* or INK_NONE */
    float paint[INK_MAX_LAYERS];
    int8_t tier[INK_MAX_LAYERS]; /* the highest that grows here, or INK_NONE */
    uint32_t reserved;
} ink_sample;

/* Reads the canvas at each point, with no search for a surface but on one that has its own.
 * `values` gets a float per point for one layer, or ink_layer_count floats per point for
 * INK_ALL_LAYERS. `values` or `owners` may be NULL. A `stride` of 0 means packed points. This is
 * the quickest way to ask. */
INK_API ink_status ink_sample_batch(const ink_world *world, const ink_point *points, uint32_t count,
                                    size_t stride, int32_t layer, float *values, int32_t *owners,
                                    ink_error *error);

/* Reads every layer and its tier at one point. */
INK_API ink_status ink_sample_at(const ink_world *world, const ink_point *point, ink_sample *sample,
                                 size_t size, ink_error *error);

/* Reads the nearest surface that faces `normal`, within the world's surface margin. */
INK_API ink_status ink_sample_near(const ink_world *world, const ink_vec3 *position,
                                   const ink_vec3 *normal, ink_sample *sample, size_t size,
                                   ink_error *error);

/* Reads the ground under each pair of feet: from a little above them to `max_drop` below. Skins,
 * and other surfaces with INK_SURFACE_NOT_UNDERFOOT, are no ground. */
INK_API ink_status ink_sample_underfoot(const ink_world *world, const ink_vec3 *feet,
                                        uint32_t count, double max_drop, ink_sample *samples,
                                        size_t stride, ink_error *error);

#endif
