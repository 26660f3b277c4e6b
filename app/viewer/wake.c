/* Leaves a tread behind at even times, and lets each fade by the time that it is dropped. */
#include "viewer/wake.h"

#include <string.h>

#define STEP_SECONDS 0.16

void wake_follow(player_wake *wake, ink_vec3 feet, double seconds) {
    render_tread *treads = wake->treads;
    const ink_vec3 last = treads[0].weight > 0 ? treads[0].position : feet;
    for (int index = 1; treads[0].weight == 0 && index < MAX_TREADS; index++) {
        treads[index].position = feet;
    }
    for (wake->since_step += seconds; wake->since_step >= STEP_SECONDS;) {
        wake->since_step -= STEP_SECONDS;
        memmove(&treads[2], &treads[1], (MAX_TREADS - 2) * sizeof *treads);
        treads[1].position = vec3_mix(feet, last, wake->since_step / seconds);
    }
    treads[0] = (render_tread){feet, 1};
    for (int index = 1; index < MAX_TREADS; index++) {
        /* The newest fades in, or the grass would jump as it joins the one under the feet. */
        const double steps = index - 1 + wake->since_step / STEP_SECONDS;
        treads[index].weight = (float)(fmin(steps, 1) * (1 - steps / (MAX_TREADS - 1)));
    }
}
