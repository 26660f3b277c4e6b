/* Counting and finding bits, in portable C that compilers turn into single instructions. */
#ifndef INK_BASE_BITS_H
#define INK_BASE_BITS_H

#include <stdint.h>

static inline int ink_count_bits(uint32_t bits) {
    bits -= (bits >> 1) & 0x55555555U;
    bits = (bits & 0x33333333U) + ((bits >> 2) & 0x33333333U);
    return (int)((((bits + (bits >> 4)) & 0x0F0F0F0FU) * 0x01010101U) >> 24);
}

/* How many bits are set below bit `index`: its place in an array packed by the mask. */
static inline int ink_bit_rank(uint32_t bits, int index) {
    return ink_count_bits(bits & ((1U << index) - 1));
}

/* `bits` must not be zero. */
static inline int ink_lowest_bit(uint32_t bits) {
    static const uint8_t de_bruijn_places[32] = {0,  1,  28, 2,  29, 14, 24, 3,  30, 22, 20,
                                                 15, 25, 17, 4,  8,  31, 27, 13, 23, 21, 19,
                                                 16, 7,  26, 12, 18, 6,  11, 5,  10, 9};
    return de_bruijn_places[((bits & (0U - bits)) * 0x077CB531U) >> 27];
}

/* Of the eight lowest bits, which must not all be zero. */
static inline int ink_highest_bit(uint32_t bits) {
    bits |= bits >> 1;
    bits |= bits >> 2;
    return ink_count_bits(bits | bits >> 4) - 1;
}

/* Clears the lowest set bit and returns its index. */
static inline int ink_take_bit(uint32_t *bits) {
    const int index = ink_lowest_bit(*bits);
    *bits &= *bits - 1;
    return index;
}

#endif
