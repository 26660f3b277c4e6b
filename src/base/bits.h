/* Counting and finding bits. */
#ifndef INK_BASE_BITS_H
#define INK_BASE_BITS_H

#include <stdint.h>

static inline int ink_count_bits(uint32_t bits) {
    bits -= (bits >> 1) & 0x55555555U;
    bits = (bits & 0x33333333U) + ((bits >> 2) & 0x33333333U);
    return (int)((((bits + (bits >> 4)) & 0x0F0F0F0FU) * 0x01010101U) >> 24);
}

static inline int ink_count_wide_bits(uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    return (int)((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56);
}

/* How many bits are set below bit `index`: its place in an array packed by the mask. */
static inline int ink_bit_rank(uint32_t bits, int index) {
    return ink_count_bits(bits & ((1U << index) - 1));
}

/* `bits` must not be zero. */
static inline int ink_lowest_bit(uint32_t bits) {
#ifdef __GNUC__
    return __builtin_ctz(bits);
#else
    return ink_count_bits(~bits & (bits - 1));
#endif
}

/* `bits` must not be zero. */
static inline int ink_highest_bit(uint32_t bits) {
#ifdef __GNUC__
    return 31 - __builtin_clz(bits);
#else
    for (int shift = 1; shift < 32; shift *= 2) {
        bits |= bits >> shift;
    }
    return ink_count_bits(bits) - 1;
#endif
}

/* Clears the lowest set bit and returns its index. */
static inline int ink_take_bit(uint32_t *bits) {
    const int index = ink_lowest_bit(*bits);
    *bits &= *bits - 1;
    return index;
}

static inline int ink_take_wide_bit(uint64_t *bits) {
#ifdef __GNUC__
    const int index = __builtin_ctzll(*bits);
#else
    const int index = ink_count_wide_bits(~*bits & (*bits - 1));
#endif
    *bits &= *bits - 1;
    return index;
}

#endif
