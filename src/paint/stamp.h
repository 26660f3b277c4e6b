/* Stamp images, kept as running sums so that any patch of one can be averaged at once. */
#ifndef INK_PAINT_STAMP_H
#define INK_PAINT_STAMP_H

#include "base/array.h"
#include "inkfield/brush.h"

typedef struct ink_stamp {
    uint32_t width, height;
    uint32_t *sums; /* of all pixels above and to the left, at each pixel corner */
    uint64_t hash;  /* of its pixels */
} ink_stamp;

typedef INK_ARRAY(ink_stamp) ink_stamps;

/* Finds or adds it. INK_NONE if memory ran out. */
int32_t ink_stamps_add(ink_stamps *stamps, ink_memory *memory, const uint8_t *pixels,
                       uint32_t width, uint32_t height);
void ink_stamps_free(ink_stamps *stamps, ink_memory *memory);

/* The mean, from 0 to 1, of a square round a point. The image spans -1 to 1, and is bare beyond. */
double ink_stamp_mean(const ink_stamp *stamp, double right, double up, double half_side);

/* Checks and copies a brush, whose stamp must be one of these. */
ink_status ink_brush_read(const ink_stamps *stamps, const ink_brush *given, ink_brush *brush,
                          ink_error *error);

#endif
