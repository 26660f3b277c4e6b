/* Smooth noise that is the same on every machine. */
#ifndef INK_BASE_NOISE_H
#define INK_BASE_NOISE_H

#include "base/vector.h"

/* From 0 to 1, about a half on average, with features about 1 across. */
double ink_noise(uint32_t seed, ink_vector point);

#endif
