/* Works the checksums out with no help from the library. */
#include "seal.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static void put(uint8_t *bytes, uint64_t value, size_t size) {
    for (size_t index = 0; index < size; index++) {
        bytes[index] = (uint8_t)(value >> 8 * index);
    }
}

void seal_message(uint8_t *bytes, size_t size) {
    if (size > 4) {
        put(bytes + size - 4, XXH3_64bits(bytes, size - 4), 4);
    }
}

void seal_frame(uint8_t *bytes, size_t size) {
    put(bytes + 24, size - 40, 8);
    put(bytes + size - 8, XXH3_64bits(bytes, size - 8), 8);
}
