/* The kernels for NEON on ARM64. */
#include "paint/kernel/kernels.h"

#ifdef INK_NEON_KERNELS

#include <arm_neon.h>

#define KERNEL static inline __attribute__((always_inline))
#define KERNEL_SIMD INK_SIMD_NEON

enum { LANES = 4, BYTE_LANES = 16 };
typedef float32x4_t floats;
typedef uint32x4_t words;
typedef uint8x16_t bytes;
typedef struct halves {
    uint16x8_t low, high;
} halves;

KERNEL floats floats_all(float value) {
    return vdupq_n_f32(value);
}

KERNEL floats floats_load(const float *from) {
    return vld1q_f32(from);
}

KERNEL void floats_store(float *to, floats value) {
    vst1q_f32(to, value);
}

KERNEL floats floats_min(floats a, floats b) {
    return vminq_f32(a, b);
}

KERNEL floats floats_max(floats a, floats b) {
    return vmaxq_f32(a, b);
}

KERNEL floats floats_abs(floats a) {
    return vabsq_f32(a);
}

KERNEL floats floats_sqrt(floats a) {
    return vsqrtq_f32(a);
}

KERNEL uint32_t floats_at_least(floats a, floats b) {
    static const uint32_t bits[LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcgeq_f32(a, b), vld1q_u32(bits)));
}

KERNEL floats floats_where_at_least(floats a, floats b, floats value) {
    return vbslq_f32(vcgeq_f32(a, b), value, vdupq_n_f32(0));
}

KERNEL words words_all(uint32_t value) {
    return vdupq_n_u32(value);
}

KERNEL uint32_t words_signs(words a) {
    return vaddvq_u32(vshlq_u32(vshrq_n_u32(a, 31), (int32x4_t){0, 1, 2, 3}));
}

KERNEL words words_load(const uint32_t *from) {
    return vld1q_u32(from);
}

KERNEL void words_store(uint32_t *to, words value) {
    vst1q_u32(to, value);
}

KERNEL words words_add(words a, words b) {
    return vaddq_u32(a, b);
}

KERNEL words words_multiply(words a, words b) {
    return vmulq_u32(a, b);
}

KERNEL words words_byte(words a, int index) {
    return vandq_u32(vshlq_u32(a, vdupq_n_s32(-8 * index)), vdupq_n_u32(0xFF));
}

KERNEL uint16x8_t narrow(floats first, floats second) {
    return vqmovn_high_u32(vqmovn_u32(vcvtq_u32_f32(first)), vcvtq_u32_f32(second));
}

KERNEL halves halves_from(const floats *values) {
    return (halves){narrow(values[0], values[1]), narrow(values[2], values[3])};
}

KERNEL halves halves_subtract(halves a, uint16_t b) {
    return (halves){vqsubq_u16(a.low, vdupq_n_u16(b)), vqsubq_u16(a.high, vdupq_n_u16(b))};
}

KERNEL uint16x8_t square(uint16x8_t a) {
    const uint32x4_t low = vmull_u16(vget_low_u16(a), vget_low_u16(a));
    return vshrn_high_n_u32(vshrn_n_u32(low, 16), vmull_high_u16(a, a), 16);
}

KERNEL halves halves_square(halves a) {
    return (halves){square(a.low), square(a.high)};
}

KERNEL bytes bytes_from(halves a) {
    return vqmovn_high_u16(vqmovn_u16(a.low), a.high);
}

KERNEL bytes bytes_all(uint8_t value) {
    return vdupq_n_u8(value);
}

KERNEL bytes bytes_load(const uint8_t *from) {
    return vld1q_u8(from);
}

KERNEL void bytes_store(uint8_t *to, bytes value) {
    vst1q_u8(to, value);
}

KERNEL bytes bytes_min(bytes a, bytes b) {
    return vminq_u8(a, b);
}

KERNEL bytes bytes_max(bytes a, bytes b) {
    return vmaxq_u8(a, b);
}

KERNEL bytes bytes_add(bytes a, bytes b) {
    return vqaddq_u8(a, b);
}

KERNEL bytes bytes_subtract(bytes a, bytes b) {
    return vqsubq_u8(a, b);
}

KERNEL bytes bytes_scale(bytes a, uint32_t rate) {
    const uint16x8_t low = vmulq_n_u16(vmovl_u8(vget_low_u8(a)), (uint16_t)rate);
    const uint16x8_t high = vmulq_n_u16(vmovl_high_u8(a), (uint16_t)rate);
    return vcombine_u8(vrshrn_n_u16(low, 8), vrshrn_n_u16(high, 8));
}

KERNEL bytes bytes_average(bytes a, bytes b) {
    return vrhaddq_u8(a, b);
}

KERNEL bytes bytes_where_greater(bytes a, bytes b, bytes then, bytes otherwise) {
    return vbslq_u8(vcgtq_u8(a, b), then, otherwise);
}

KERNEL uint32_t bytes_any(bytes a) {
    return vmaxvq_u8(a) != 0;
}

KERNEL uint8_t bytes_greatest(bytes a) {
    return vmaxvq_u8(a);
}

#include "paint/kernel/bodies.h"

const ink_kernels *ink_neon_kernels(void) {
    return &KERNELS;
}

#endif
