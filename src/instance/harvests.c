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

void ink_harvests_count(ink_table *counts, ink_instance_id id, int change) {
    ink_key cell;
    (void)ink_instance_id_cell(id, &cell);
    ink_harvest_count *entry =
        change > 0 ? ink_table_insert(counts, cell) : ink_table_find(counts, cell);
    entry->count += (uint32_t)change;
    if (entry->count == 0) {
        ink_table_remove(counts, entry);
    }
}

uint64_t ink_harvest_hash(const ink_harvest_entry *entry) {
    const ink_harvested *harvested = &entry->harvested;
    return ink_hash_bytes(
        &harvested->position, sizeof harvested->position,
        ink_mix(ink_mix(ink_mix(0, harvested->id.high), harvested->id.low), harvested->value));
}
