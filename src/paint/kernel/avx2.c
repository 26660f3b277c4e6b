/* The kernels for AVX2. */
#include "paint/kernel/kernels.h"

#ifdef INK_X86_KERNELS

#include <immintrin.h>

#define FEATURES target("avx2,bmi,bmi2,popcnt")
#define KERNEL static inline __attribute__((always_inline, FEATURES))
#define KERNEL_PASS static __attribute__((noinline, FEATURES))
#define KERNEL_SIMD INK_SIMD_AVX2

enum { LANES = 8, BYTE_LANES = 32 };
typedef __m256 floats;
typedef __m256i words;
typedef __m256i bytes;
typedef struct halves {
    __m256i low, high; /* in the order that packing leaves */
} halves;

KERNEL floats floats_all(float value) {
    return _mm256_set1_ps(value);
}

KERNEL floats floats_load(const float *from) {
    return _mm256_loadu_ps(from);
}

KERNEL void floats_store(float *to, floats value) {
    _mm256_storeu_ps(to, value);
}

KERNEL floats floats_min(floats a, floats b) {
    return _mm256_min_ps(a, b);
}

KERNEL floats floats_max(floats a, floats b) {
    return _mm256_max_ps(a, b);
}

KERNEL floats floats_abs(floats a) {
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), a);
}

KERNEL floats floats_sqrt(floats a) {
    return _mm256_sqrt_ps(a);
}

KERNEL uint32_t floats_at_least(floats a, floats b) {
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_GE_OQ));
}

KERNEL floats floats_where_at_least(floats a, floats b, floats value) {
    return _mm256_and_ps(_mm256_cmp_ps(a, b, _CMP_GE_OQ), value);
}

KERNEL words words_all(uint32_t value) {
    return _mm256_set1_epi32((int)value);
}

KERNEL uint32_t words_signs(words a) {
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(a));
}

KERNEL words words_load(const uint32_t *from) {
    return _mm256_loadu_si256((const void *)from);
}

KERNEL void words_store(uint32_t *to, words value) {
    _mm256_storeu_si256((void *)to, value);
}

KERNEL words words_add(words a, words b) {
    return _mm256_add_epi32(a, b);
}

KERNEL words words_multiply(words a, words b) {
    return _mm256_mullo_epi32(a, b);
}

KERNEL words words_byte(words a, int index) {
    return _mm256_and_si256(_mm256_srli_epi32(a, 8 * index), _mm256_set1_epi32(0xFF));
}

KERNEL halves halves_from(const floats *values) {
    return (halves){
        _mm256_packus_epi32(_mm256_cvttps_epi32(values[0]), _mm256_cvttps_epi32(values[1])),
        _mm256_packus_epi32(_mm256_cvttps_epi32(values[2]), _mm256_cvttps_epi32(values[3]))};
}

KERNEL halves halves_subtract(halves a, uint16_t b) {
    const words all = _mm256_set1_epi16((short)b);
    return (halves){_mm256_subs_epu16(a.low, all), _mm256_subs_epu16(a.high, all)};
}

KERNEL halves halves_square(halves a) {
    return (halves){_mm256_mulhi_epu16(a.low, a.low), _mm256_mulhi_epu16(a.high, a.high)};
}

KERNEL bytes bytes_from(halves a) {
    const words order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    return _mm256_permutevar8x32_epi32(_mm256_packus_epi16(a.low, a.high), order);
}

KERNEL bytes bytes_all(uint8_t value) {
    return _mm256_set1_epi8((char)value);
}

KERNEL bytes bytes_load(const uint8_t *from) {
    return _mm256_loadu_si256((const void *)from);
}

KERNEL void bytes_store(uint8_t *to, bytes value) {
    _mm256_storeu_si256((void *)to, value);
}

KERNEL bytes bytes_min(bytes a, bytes b) {
    return _mm256_min_epu8(a, b);
}

KERNEL bytes bytes_max(bytes a, bytes b) {
    return _mm256_max_epu8(a, b);
}

KERNEL bytes bytes_add(bytes a, bytes b) {
    return _mm256_adds_epu8(a, b);
}

KERNEL bytes bytes_subtract(bytes a, bytes b) {
    return _mm256_subs_epu8(a, b);
}

KERNEL bytes bytes_scale(bytes a, uint32_t rate) {
    const bytes zero = _mm256_setzero_si256();
    const bytes factor = _mm256_set1_epi16((short)rate);
    const bytes half = _mm256_set1_epi16(128);
    const bytes low = _mm256_mullo_epi16(_mm256_unpacklo_epi8(a, zero), factor);
    const bytes high = _mm256_mullo_epi16(_mm256_unpackhi_epi8(a, zero), factor);
    return _mm256_packus_epi16(_mm256_srli_epi16(_mm256_add_epi16(low, half), 8),
                               _mm256_srli_epi16(_mm256_add_epi16(high, half), 8));
}

KERNEL bytes bytes_average(bytes a, bytes b) {
    return _mm256_avg_epu8(a, b);
}

KERNEL bytes bytes_where_greater(bytes a, bytes b, bytes then, bytes otherwise) {
    return _mm256_blendv_epi8(then, otherwise, _mm256_cmpeq_epi8(_mm256_max_epu8(a, b), b));
}

KERNEL uint32_t bytes_any(bytes a) {
    return !_mm256_testz_si256(a, a);
}

KERNEL uint8_t bytes_greatest(bytes a) {
    const __m128i sixteen = _mm_max_epu8(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    const __m128i pairs = _mm_max_epu8(sixteen, _mm_srli_epi16(sixteen, 8));
    const __m128i turned = _mm_andnot_si128(pairs, _mm_set1_epi16(0xFF));
    return (uint8_t)~_mm_cvtsi128_si32(_mm_minpos_epu16(turned));
}

#include "paint/kernel/bodies.h"

const ink_kernels *ink_avx2_kernels(void) {
    return &KERNELS;
}

#endif
