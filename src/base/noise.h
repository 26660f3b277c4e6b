/* Smooth noise that is the same on every machine, and in a shader: it only adds and multiplies
 * floats, which all round alike. */
#ifndef INK_BASE_NOISE_H
#define INK_BASE_NOISE_H

#include "base/vector.h"

enum { INK_OCTAVES = 2 };

/* The noise round a corner, from which points are a small whole number of steps. */
typedef struct ink_noise_patch {
    uint32_t seed;
    uint32_t corners[INK_OCTAVES][3]; /* on each octave's lattice */
    float fractions[INK_OCTAVES][3];
    float steps[INK_OCTAVES];
} ink_noise_patch;

/* Its features are about 1 across. */
ink_noise_patch ink_noise_patch_at(uint32_t seed, ink_vector corner, double step);

/* From 0 to 1, and about a half on average. */
float ink_noise(const ink_noise_patch *patch, const int32_t steps[3]);

#endif
