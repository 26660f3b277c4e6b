/* Plays the match on the best vector path, and prints that path and the fingerprint. */
#include <inttypes.h>
#include <stdio.h>

#include "match.h"

int main(void) {
    ink_world *world = NULL;
    ink_status status = ink_world_create(NULL, &world, NULL);
    for (int step = 0; status == INK_OK && step < MATCH_SET_UP_STEPS; step++) {
        status = match_set_up(world, step, 0);
    }
    for (int step = 0; status == INK_OK && step < MATCH_PINNED_EDITS; step++) {
        status = match_edit(world, 1, step);
    }
    if (status == INK_OK) {
        ink_stats stats;
        ink_world_stats(world, &stats, sizeof stats);
        printf("%s %016" PRIx64 "\n", ink_simd_name(stats.simd), match_fingerprint(world));
    }
    ink_world_destroy(world);
    return status;
}
