/* Candidate positions. Each column of cells has an endless sequence of points, of which every
 * prefix is evenly spread, so a higher density or stronger paint only adds points. It is the first
 * two dimensions of Sobol's sequence, scrambled by the column's seed, in 32-bit integers. */
#ifndef INK_SCATTER_LATTICE_H
#define INK_SCATTER_LATTICE_H

#include "base/hash.h"

enum { INK_LATTICE_BITS = 13 }; /* across a cell: 1024 steps a voxel */

static inline uint32_t ink_reverse_bits(uint32_t bits) {
    bits = (bits >> 1 & 0x55555555U) | (bits & 0x55555555U) << 1;
    bits = (bits >> 2 & 0x33333333U) | (bits & 0x33333333U) << 2;
    bits = (bits >> 4 & 0x0F0F0F0FU) | (bits & 0x0F0F0F0FU) << 4;
    bits = (bits >> 8 & 0x00FF00FFU) | (bits & 0x00FF00FFU) << 8;
    return bits >> 16 | bits << 16;
}

/* Takes a coordinate's digits, coarsest in bit 0. Each step changes a bit by those below it only,
 * which jitters the points and keeps them one to a stratum. */
static inline uint32_t ink_scramble(uint32_t digits, uint32_t seed) {
    digits += seed;
    digits ^= digits * 0x9E3779B2U;
    digits = digits * (seed >> 15 | 1) + (seed >> 7);
    digits ^= digits * 0x7F4A7C16U;
    digits ^= digits * 0x21F0AAACU;
    return ink_reverse_bits(digits) >> (32 - INK_LATTICE_BITS);
}

static inline void ink_lattice_point(uint32_t seed, uint32_t index, uint32_t point[2]) {
    /* The second dimension multiplies the index by Pascal's triangle, modulo 2. */
    uint32_t second = index;
    second ^= second >> 1 & 0x55555555U;
    second ^= second >> 2 & 0x33333333U;
    second ^= second >> 4 & 0x0F0F0F0FU;
    second ^= second >> 8 & 0x00FF00FFU;
    second ^= second >> 16;
    point[0] = ink_scramble(index, ink_mix32(seed, 0));
    point[1] = ink_scramble(second, ink_mix32(seed, 1));
}

#endif
