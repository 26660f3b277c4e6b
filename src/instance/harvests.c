/* Keeps harvests in a table by id. */
#include "instance/harvests.h"

#include "base/hash.h"
#include "instance/store.h"

/* Counting the id's facing from 1 keeps the key's kind from being zero. It wraps only for the last
 * cell of a berth, which no surface reaches. */
ink_key ink_harvest_key(ink_instance_id id) {
    const uint32_t kind = (uint32_t)(id.low >> 32) + (1U << (INK_ID_HASH_BITS - 32));
    return (ink_key){
        {(int32_t)(uint32_t)(id.high >> 32), (int32_t)(uint32_t)id.high, (int32_t)(uint32_t)id.low},
        kind};
}

uint64_t ink_harvest_hash(const ink_harvest_entry *entry) {
    const ink_harvested *harvested = &entry->harvested;
    return ink_hash_bytes(
        &harvested->position, sizeof harvested->position,
        ink_mix(ink_mix(ink_mix(0, harvested->id.high), harvested->id.low), harvested->value));
}
