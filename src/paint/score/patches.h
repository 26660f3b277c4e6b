/* Finds the nearest patches that a layer has yet to own. */
#ifndef INK_PAINT_SCORE_PATCHES_H
#define INK_PAINT_SCORE_PATCHES_H

#include "paint/score/score.h"

typedef struct ink_bare_patch {
    ink_vector position; /* grid space; within a voxel of the surface */
    double distance;
    int64_t area; /* in INK_AREA_ONE */
    uint32_t slot;
    int facing;
} ink_bare_patch;

/* `layer` may be INK_NONE for nobody's. Returns how many it found, nearest first. */
uint32_t ink_find_patches(const ink_score *score, const ink_selection *selection, int layer,
                          ink_vector from, ink_bare_patch *patches, uint32_t capacity);

#endif
