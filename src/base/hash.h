/* Hashes that are the same on every machine. */
#ifndef INK_BASE_HASH_H
#define INK_BASE_HASH_H

#include "base/grid.h"

uint64_t ink_hash_bytes(const void *bytes, size_t size, uint64_t seed);
uint64_t ink_hash_text(const char *text, uint64_t seed);

/* Folds one more number into a hash. */
static inline uint64_t ink_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ hash >> 31) * 0x9E3779B97F4A7C15U + value + 0x632BE59BD9B4E019U;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93U;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93U;
    return hash ^ hash >> 32;
}

/* The same in 32 bits, for what a shader must be able to repeat. */
static inline uint32_t ink_mix32(uint32_t hash, uint32_t value) {
    hash = (hash ^ hash >> 15) * 0x9E3779B1U + value + 0x7F4A7C15U;
    hash = (hash ^ hash >> 16) * 0x21F0AAADU;
    hash = (hash ^ hash >> 15) * 0x735A2D97U;
    return hash ^ hash >> 15;
}

static inline uint64_t ink_mix_cell(uint64_t hash, ink_key key) {
    hash = ink_mix(hash, (uint32_t)key.cube[0] | (uint64_t)(uint32_t)key.cube[1] << 32);
    return ink_mix(hash, (uint32_t)key.cube[2] | (uint64_t)ink_key_facing(key) << 32);
}

/* From 0 up to, but not including, 1. */
static inline float ink_hash_share(uint32_t hash) {
    return (float)(hash >> 8) / (float)(1 << 24);
}

#endif
