/* A hint that memory will soon be needed. It changes no result. */
#ifndef INK_BASE_PREFETCH_H
#define INK_BASE_PREFETCH_H

#ifdef __GNUC__
#define INK_PREFETCH(address) __builtin_prefetch(address)
#else
#define INK_PREFETCH(address) ((void)(address))
#endif

#endif
