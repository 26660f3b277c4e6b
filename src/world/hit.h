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
} ink_shot;

ink_status ink_hit_check(const ink_world *world, const ink_hit *hits, uint32_t index,
                         ink_shot *shot, ink_error *error);

/* Fills in the result but for its areas and, if the hit is accepted, the splat. It changes no
 * state. False if memory ran out. */
bool ink_hit_resolve(ink_world *world, ink_shot *shot, ink_hit_result *result, ink_splat *splat);

/* Resolves the shot and, if it is accepted, paints. `measured` fills in the result's areas too. */
bool ink_hit_fire(ink_world *world, ink_shot *shot, bool measured, ink_hit_result *result);

#endif
