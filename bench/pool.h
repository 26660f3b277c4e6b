/* Lends a world threads, as a host would. */
#ifndef BENCH_POOL_H
#define BENCH_POOL_H

#include <inkfield/world.h>

/* The calling thread counts as one. */
ink_world_desc pool_open(uint32_t threads);
void pool_close(const ink_world_desc *desc);

#endif
