/* Picks the kernels that this processor can run. */
#include "paint/kernel/kernels.h"

const ink_kernels *ink_kernels_for(int32_t simd) {
    const bool any = simd == INK_SIMD_AUTO;
#ifdef INK_X86_KERNELS
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    const bool avx512 =
        avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
    if (avx512 && (any || simd == INK_SIMD_AVX512)) {
        return ink_avx512_kernels();
    }
    if (avx2 && (any || simd == INK_SIMD_AVX2)) {
        return ink_avx2_kernels();
    }
#endif
#ifdef INK_NEON_KERNELS
    if (any || simd == INK_SIMD_NEON) {
        return ink_neon_kernels();
    }
#endif
#ifdef INK_WASM_KERNELS
    if (any || simd == INK_SIMD_WASM) {
        return ink_wasm_kernels();
    }
#endif
    return any || simd == INK_SIMD_SCALAR ? ink_scalar_kernels() : NULL;
}
