/* Floats are kept round an origin for each block of the world, within which they resolve 0.25 mm.
 * One block is centred on the world's origin, so that most levels lie in it alone. */
#ifndef APP_EXPORT_BLOCKS_H
#define APP_EXPORT_BLOCKS_H

#include <math.h>

#include "common/vec3.h"

#define EXPORT_BLOCK_METRES 4096.0

/* As for qsort, and 0 for points in one block. */
static inline int order_blocks(ink_vec3 one, ink_vec3 other) {
    for (int axis = 0; axis < 3; axis++) {
        const double first = round(vec3_part(one, axis) / EXPORT_BLOCK_METRES);
        const double second = round(vec3_part(other, axis) / EXPORT_BLOCK_METRES);
        if (first != second) {
            return first < second ? -1 : 1;
        }
    }
    return 0;
}

#endif
