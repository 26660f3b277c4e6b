/* From a hit to a splat: check, land, filter, quantise and fit. */
#ifndef INK_WORLD_HIT_H
#define INK_WORLD_HIT_H

#include "world/world.h"

/* A hit that has passed its checks. Its blend and style are settled. */
typedef struct ink_shot {
    ink_hit hit;
    ink_brush brush;
    ink_vector position; /* these two in grid space */
    ink_vector end;
    ink_vector normal; /* unit vectors, or zero */
    ink_vector direction;
    double range;
    const struct ink_foresight *foreseen; /* or NULL */
} ink_shot;

typedef struct ink_fitted {
    ink_splat splat;
    bool reached; /* whether any paint reaches its canvas */
} ink_fitted;

/* What has been worked out for a hit before its turn. */
typedef struct ink_foresight {
    ink_shot shot; /* once it has landed */
    ink_spot spot;
    const ink_brush *of_tier; /* as the cell then stood */
    ink_fitted fitted;        /* on the shared canvas, if the hit may paint that */
    bool overflowed;          /* the fitter had too little room */
} ink_foresight;

/* Fills in the rest from a shot that has been checked. It only reads the world. */
void ink_hit_foresee(const ink_world *world, ink_fitter *fitter, ink_foresight *ahead);

ink_status ink_hit_check(const ink_world *world, const ink_hit *hits, uint32_t index,
                         ink_shot *shot, ink_error *error);

/* Fills in the result but for its areas and, if the hit is accepted, the world's `splats`. It
 * changes no state. False if memory ran out. */
bool ink_hit_resolve(ink_world *world, ink_shot *shot, ink_hit_result *result);

/* For the shared canvas, or one that the shot has been carried to. The radius is in its voxels. */
ink_splat ink_shot_quantize(const ink_shot *shot, double radius);

/* Finishes it, and puts it first if the hit `landed` on its canvas. */
bool ink_hit_add_splat(ink_world *world, ink_splat splat, bool landed);

/* spill.c: whether a shot that has landed may paint a body, or for NULL the shared canvas. */
bool ink_hit_spills(const ink_world *world, const ink_shot *shot, const ink_body *landing,
                    const ink_body *onto);

/* Adds a splat for each other canvas that the shared one's reaches. */
bool ink_hit_spill(ink_world *world, const ink_shot *shot, const ink_spot *landing,
                   const ink_splat *shared);

/* Resolves the shot and, if it is accepted, paints or, on a client, predicts and asks.
 * `measured` fills in the result's areas too. */
bool ink_hit_fire(ink_world *world, ink_shot *shot, bool measured, ink_hit_result *result);

#endif
