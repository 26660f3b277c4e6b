/* The player's wake: where the meadow's plants are pressed aside, and rise again behind. */
#ifndef APP_VIEWER_WAKE_H
#define APP_VIEWER_WAKE_H

#include "render/renderer.h"

/* Start from zero. The first tread is under the feet, and the rest are ever older. */
typedef struct player_wake {
    render_tread treads[MAX_TREADS];
    double since_step; /* seconds since a tread was left behind */
} player_wake;

void wake_follow(player_wake *wake, ink_vec3 feet, double seconds);

#endif
