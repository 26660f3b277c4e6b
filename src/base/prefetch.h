/* A hint that memory will soon be needed. It changes no result. */
#ifndef INK_BASE_PREFETCH_H
#define INK_BASE_PREFETCH_H

#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

#ifdef __GNUC__
/* Without the empty statement, GCC drops calls to a function that only prefetches. */
#define INK_PREFETCH(address)                                                                      \
    do {                                                                                           \
        __builtin_prefetch(address);                                                               \
        __asm__ volatile("");                                                                      \
    } while (0)
#else
#define INK_PREFETCH(address) ((void)(address))
#endif

static inline void ink_prefetch_bytes(const void *first, size_t size) {
    for (size_t offset = 0; offset < size; offset += INK_LINE) {
        INK_PREFETCH((const uint8_t *)first + offset);
    }
}

#endif
