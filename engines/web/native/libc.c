/* Takes the place of the few parts of wasi-libc that would be most of a hit's time. */
#include <stdint.h>
#include <string.h>
#include <unistd.h>
#include <wasm_simd128.h>

enum { PAGE = 1 << 16, GROWTH_SHARE = 4, VECTOR = sizeof(v128_t) };

/* Each growth of the memory can set off JavaScript's collector, so it grows in long strides. */
void *sbrk(intptr_t increment) {
    static uint64_t end;
    const size_t pages = __builtin_wasm_memory_size(0);
    const uint64_t start = end ? end : (uint64_t)pages * PAGE;
    const size_t needed = (size_t)((start + (uintptr_t)increment + PAGE - 1) / PAGE);
    if (needed > pages &&
        __builtin_wasm_memory_grow(0, needed - pages + pages / GROWTH_SHARE) == SIZE_MAX &&
        __builtin_wasm_memory_grow(0, needed - pages) == SIZE_MAX) {
        return (void *)-1; /* NOLINT(performance-no-int-to-ptr): sbrk's contract */
    }
    end = start + (uintptr_t)increment;
    return (void *)(uintptr_t)start; /* NOLINT(performance-no-int-to-ptr) */
}

/* wasi-libc's reads a byte at a time. */
int memcmp(const void *first, const void *second, size_t size) {
    const uint8_t *left = first;
    const uint8_t *right = second;
    size_t at = 0;
    while (size - at >= VECTOR &&
           !wasm_v128_any_true(wasm_v128_load(left + at) ^ wasm_v128_load(right + at))) {
        at += VECTOR;
    }
    while (at < size && left[at] == right[at]) {
        at++;
    }
    return at < size ? left[at] - right[at] : 0;
}
