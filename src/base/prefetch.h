/* A hint that memory will soon be needed. It changes no result. */
#ifndef INK_BASE_PREFETCH_H
#define INK_BASE_PREFETCH_H

#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

#ifdef __GNUC__
/* Without the empty statement, GCC drops calls to a function that only prefetches. */
#define INK_PREFETCH_FOR(address, writing)                                                         \
    do {                                                                                           \
        __builtin_prefetch(address, writing);                                                      \
        __asm__ volatile("");                                                                      \
    } while (0)
#else
#define INK_PREFETCH_FOR(address, writing) ((void)(address))
#endif

#define INK_PREFETCH(address) INK_PREFETCH_FOR(address, 0)
#define INK_PREFETCH_TO_WRITE(address) INK_PREFETCH_FOR(address, 1)

static inline void ink_prefetch_bytes(const void *first, size_t size) {
    for (size_t offset = 0; offset < size; offset += INK_LINE) {
        INK_PREFETCH((const uint8_t *)first + offset);
    }
}

#endif
