/* The plain kernels: one lane, in portable C. */
#include "paint/kernel/kernels.h"

#define KERNEL static inline
#define KERNEL_SIMD INK_SIMD_SCALAR

enum { LANES = 1, BYTE_LANES = 1 };
typedef float floats;
typedef uint32_t words;
typedef uint8_t bytes;
typedef uint16_t halves;

KERNEL floats floats_all(float value) {
    return value;
}

KERNEL floats floats_load(const float *from) {
    return *from;
}

KERNEL void floats_store(float *to, floats value) {
    *to = value;
}

KERNEL floats floats_min(floats a, floats b) {
    return a < b ? a : b;
}

KERNEL floats floats_max(floats a, floats b) {
    return a > b ? a : b;
}

KERNEL floats floats_abs(floats a) {
    return fabsf(a);
}

KERNEL floats floats_sqrt(floats a) {
    return sqrtf(a);
}

/* A bit per lane. */
KERNEL uint32_t floats_at_least(floats a, floats b) {
    return a >= b;
}

/* Zero elsewhere. */
KERNEL floats floats_where_at_least(floats a, floats b, floats value) {
    return a >= b ? value : 0;
}

KERNEL words words_all(uint32_t value) {
    return value;
}

/* The top bit of each lane. */
KERNEL uint32_t words_signs(words a) {
    return a >> 31;
}

KERNEL words words_load(const uint32_t *from) {
    return *from;
}

KERNEL void words_store(uint32_t *to, words value) {
    *to = value;
}

KERNEL words words_add(words a, words b) {
    return a + b;
}

KERNEL words words_multiply(words a, words b) {
    return a * b;
}

KERNEL words words_byte(words a, int index) {
    return a >> 8 * index & 0xFF;
}

/* Takes BYTE_LANES values, drops their fractions, and stops at 0 and at 65535. */
KERNEL halves halves_from(const floats *values) {
    return (halves)floats_min(floats_max(*values, 0), UINT16_MAX);
}

/* Stops at 0. */
KERNEL halves halves_subtract(halves a, uint16_t b) {
    return (halves)(a > b ? a - b : 0);
}

/* Over 65536. */
KERNEL halves halves_square(halves a) {
    return (halves)((uint32_t)a * a >> 16);
}

/* From halves that are below 32768. Stops at 255. */
KERNEL bytes bytes_from(halves a) {
    return (bytes)(a < INK_FULL ? a : INK_FULL);
}

KERNEL bytes bytes_all(uint8_t value) {
    return value;
}

KERNEL bytes bytes_load(const uint8_t *from) {
    return *from;
}

KERNEL void bytes_store(uint8_t *to, bytes value) {
    *to = value;
}

KERNEL bytes bytes_min(bytes a, bytes b) {
    return a < b ? a : b;
}

KERNEL bytes bytes_max(bytes a, bytes b) {
    return a > b ? a : b;
}

/* Sums and differences stop at 255 and 0. */
KERNEL bytes bytes_add(bytes a, bytes b) {
    return (bytes)(a + b < INK_FULL ? a + b : INK_FULL);
}

KERNEL bytes bytes_subtract(bytes a, bytes b) {
    return (bytes)(a > b ? a - b : 0);
}

/* By rate / 256, rounded. */
KERNEL bytes bytes_scale(bytes a, uint32_t rate) {
    return (bytes)((a * rate + 128) >> 8);
}

/* Rounded up. */
KERNEL bytes bytes_average(bytes a, bytes b) {
    return (bytes)((a + b + 1) >> 1);
}

KERNEL bytes bytes_where_greater(bytes a, bytes b, bytes then, bytes otherwise) {
    return a > b ? then : otherwise;
}

KERNEL uint32_t bytes_any(bytes a) {
    return a != 0;
}

KERNEL uint8_t bytes_greatest(bytes a) {
    return a;
}

#include "paint/kernel/bodies.h"

const ink_kernels *ink_scalar_kernels(void) {
    return &KERNELS;
}
