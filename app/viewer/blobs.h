/* Ink in flight. A blob arcs to a target that was chosen when it was fired, and paints on landing.
 */
#ifndef APP_VIEWER_BLOBS_H
#define APP_VIEWER_BLOBS_H

#include <inkfield/paint.h>

#include "render/props.h"
#include "render/tint.h"

enum { MAX_BLOBS = 192 };

typedef struct ink_blob {
    ink_hit hit;
    ink_vec3 start;
    double age; /* seconds */
    double flight;
    bool misses;
    bool landed;
} ink_blob;

/* Start from zero. */
typedef struct blob_swarm {
    ink_blob blobs[MAX_BLOBS];
    uint32_t count;
} blob_swarm;

/* A blob that `misses` flies to the hit's position and paints nothing. A full swarm takes none. */
void blobs_fire(blob_swarm *swarm, const ink_hit *hit, ink_vec3 muzzle, bool misses);

ink_status blobs_step(blob_swarm *swarm, ink_world *world, double seconds, ink_error *error);

/* Adds the blobs, and the droplets of those that have just landed. */
void blobs_show(const blob_swarm *swarm, const ink_world *world, prop_list *list);

#endif
