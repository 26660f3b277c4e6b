/* A hint that memory will soon be needed. It changes no result. */
#ifndef INK_BASE_PREFETCH_H
#define INK_BASE_PREFETCH_H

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

#endif
