/* The one place that includes xxHash. */
#include "base/hash.h"

#include <string.h>

#define XXH_INLINE_ALL
#define XXH_NO_STDLIB
#include <xxhash.h>

uint64_t ink_hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

uint64_t ink_hash_text(const char *text, uint64_t seed) {
    return ink_hash_bytes(text, strlen(text), seed);
}
