/* The kernels for WebAssembly's 128-bit SIMD. */
#include "paint/kernel/kernels.h"

#ifdef INK_WASM_KERNELS

#include <wasm_simd128.h>

#define KERNEL static inline __attribute__((always_inline))
#define KERNEL_SIMD INK_SIMD_WASM

enum { LANES = 4, BYTE_LANES = 16 };
typedef float floats __attribute__((vector_size(16)));
typedef uint32_t words __attribute__((vector_size(16)));
typedef v128_t bytes;
typedef struct halves {
    v128_t low, high;
} halves;

KERNEL floats floats_all(float value) {
    return (floats)wasm_f32x4_splat(value);
}

KERNEL floats floats_load(const float *from) {
    return (floats)wasm_v128_load(from);
}

KERNEL void floats_store(float *to, floats value) {
    wasm_v128_store(to, (v128_t)value);
}

KERNEL floats floats_min(floats a, floats b) {
    return (floats)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}

KERNEL floats floats_max(floats a, floats b) {
    return (floats)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}

KERNEL floats floats_abs(floats a) {
    return (floats)wasm_f32x4_abs((v128_t)a);
}

KERNEL floats floats_sqrt(floats a) {
    return (floats)wasm_f32x4_sqrt((v128_t)a);
}

KERNEL uint32_t floats_at_least(floats a, floats b) {
    return wasm_i32x4_bitmask(a >= b);
}

KERNEL floats floats_where_at_least(floats a, floats b, floats value) {
    return (floats)wasm_v128_and(a >= b, (v128_t)value);
}

KERNEL words words_all(uint32_t value) {
    return (words){value, value, value, value};
}

KERNEL uint32_t words_signs(words a) {
    return wasm_i32x4_bitmask((v128_t)a);
}

KERNEL words words_load(const uint32_t *from) {
    return (words)wasm_v128_load(from);
}

KERNEL void words_store(uint32_t *to, words value) {
    wasm_v128_store(to, (v128_t)value);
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

KERNEL v128_t narrow(floats first, floats second) {
    return wasm_u16x8_narrow_i32x4(wasm_i32x4_trunc_sat_f32x4((v128_t)first),
                                   wasm_i32x4_trunc_sat_f32x4((v128_t)second));
}

KERNEL halves halves_from(const floats *values) {
    return (halves){narrow(values[0], values[1]), narrow(values[2], values[3])};
}

KERNEL halves halves_subtract(halves a, uint16_t b) {
    const v128_t all = wasm_u16x8_splat(b);
    return (halves){wasm_u16x8_sub_sat(a.low, all), wasm_u16x8_sub_sat(a.high, all)};
}

KERNEL v128_t square(v128_t a) {
    return wasm_u16x8_narrow_i32x4(wasm_u32x4_shr(wasm_u32x4_extmul_low_u16x8(a, a), 16),
                                   wasm_u32x4_shr(wasm_u32x4_extmul_high_u16x8(a, a), 16));
}

KERNEL halves halves_square(halves a) {
    return (halves){square(a.low), square(a.high)};
}

KERNEL bytes bytes_from(halves a) {
    return wasm_u8x16_narrow_i16x8(a.low, a.high);
}

KERNEL bytes bytes_all(uint8_t value) {
    return wasm_u8x16_splat(value);
}

KERNEL bytes bytes_load(const uint8_t *from) {
    return wasm_v128_load(from);
}

KERNEL void bytes_store(uint8_t *to, bytes value) {
    wasm_v128_store(to, value);
}

KERNEL bytes bytes_min(bytes a, bytes b) {
    return wasm_u8x16_min(a, b);
}

KERNEL bytes bytes_max(bytes a, bytes b) {
    return wasm_u8x16_max(a, b);
}

KERNEL bytes bytes_add(bytes a, bytes b) {
    return wasm_u8x16_add_sat(a, b);
}

KERNEL bytes bytes_subtract(bytes a, bytes b) {
    return wasm_u8x16_sub_sat(a, b);
}

KERNEL v128_t scale_halves(v128_t a, uint32_t rate) {
    const v128_t product = wasm_i16x8_mul(a, wasm_u16x8_splat((uint16_t)rate));
    return wasm_u16x8_shr(wasm_i16x8_add(product, wasm_u16x8_splat(128)), 8);
}

KERNEL bytes bytes_scale(bytes a, uint32_t rate) {
    return wasm_u8x16_narrow_i16x8(scale_halves(wasm_u16x8_extend_low_u8x16(a), rate),
                                   scale_halves(wasm_u16x8_extend_high_u8x16(a), rate));
}

KERNEL bytes bytes_average(bytes a, bytes b) {
    return wasm_u8x16_avgr(a, b);
}

KERNEL bytes bytes_where_greater(bytes a, bytes b, bytes then, bytes otherwise) {
    return wasm_v128_bitselect(then, otherwise, wasm_u8x16_gt(a, b));
}

KERNEL uint32_t bytes_any(bytes a) {
    return wasm_v128_any_true(a);
}

KERNEL uint8_t bytes_greatest(bytes a) {
    a = bytes_max(a, wasm_i64x2_shuffle(a, a, 1, 0));
    a = bytes_max(a, wasm_u64x2_shr(a, 32));
    a = bytes_max(a, wasm_u64x2_shr(a, 16));
    return wasm_u8x16_extract_lane(bytes_max(a, wasm_u64x2_shr(a, 8)), 0);
}

#include "paint/kernel/bodies.h"

const ink_kernels *ink_wasm_kernels(void) {
    return &KERNELS;
}

#endif
