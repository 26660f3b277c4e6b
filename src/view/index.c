/* Linear probing with no tombstones, written straight into the texture's copy. */
#include "view/index.h"

#include "base/table.h"

enum {
    SLOTS_PER_ROW = 1024,
    TEXELS_PER_SLOT = 2,
    SLOTS_PER_BLOCK = 8,
    MOST_ROWS = 2048 /* the largest side that OpenGL ES 3.0 promises */
};

bool ink_index_init(ink_index *index, ink_memory *memory, uint64_t bytes) {
    uint32_t rows = 1;
    while (rows < MOST_ROWS && sizeof(ink_index_entry) * SLOTS_PER_ROW * rows * 2 <= bytes) {
        rows *= 2;
    }
    *index = (ink_index){.slots = rows * SLOTS_PER_ROW};
    const ink_mirror_shape shape = {.format = INK_TEXEL_RGBA32_UINT,
                                    .width = SLOTS_PER_ROW * TEXELS_PER_SLOT,
                                    .height = rows,
                                    .block_width = SLOTS_PER_BLOCK * TEXELS_PER_SLOT,
                                    .block_height = 1};
    return ink_mirror_init(&index->mirror, memory, shape);
}

void ink_index_free(ink_index *index, ink_memory *memory) {
    ink_mirror_free(&index->mirror, memory);
}

/* The same as ink_hash in the shader, which has no 64-bit integers. */
static uint32_t home_slot(const ink_index *index, ink_key key) {
    uint32_t sum = (uint32_t)key.cube[0] * 0x9E3779B1U + (uint32_t)key.cube[1] * 0x85EBCA77U +
                   (uint32_t)key.cube[2] * 0xC2B2AE3DU + key.kind * 0x27D4EB2FU;
    sum = (sum ^ sum >> 15) * 0x2C1B3C6DU;
    return (sum ^ sum >> 15) & (index->slots - 1);
}

static ink_index_entry *entry_at(const ink_index *index, uint32_t slot) {
    return (ink_index_entry *)(void *)index->mirror.pages[0] + slot;
}

void ink_index_prefetch(const ink_index *index, ink_key key) {
    INK_PREFETCH(entry_at(index, home_slot(index, key)));
}

static uint32_t probe(const ink_index *index, ink_key key) {
    uint32_t slot = home_slot(index, key);
    while (entry_at(index, slot)->key.kind != 0 &&
           !ink_key_equal(&entry_at(index, slot)->key, &key)) {
        slot = (slot + 1) & (index->slots - 1);
    }
    return slot;
}

static void write_slot(ink_index *index, uint32_t slot, const ink_index_entry *entry) {
    ink_mirror_write(&index->mirror, slot / SLOTS_PER_BLOCK, entry_at(index, slot), entry,
                     sizeof *entry);
}

static uint32_t *count_for(ink_index *index, ink_key key) {
    return ink_key_number(key) == 0 ? &index->cells : &index->blocks;
}

void ink_index_put(ink_index *index, const ink_index_entry *entry) {
    const uint32_t slot = probe(index, entry->key);
    *count_for(index, entry->key) += entry_at(index, slot)->key.kind == 0;
    write_slot(index, slot, entry);
}

ink_index_entry ink_index_get(const ink_index *index, ink_key key) {
    return *entry_at(index, probe(index, key));
}

void ink_index_remove(ink_index *index, ink_key key) {
    const uint32_t mask = index->slots - 1;
    uint32_t hole = probe(index, key);
    for (uint32_t slot = (hole + 1) & mask; entry_at(index, slot)->key.kind != 0;
         slot = (slot + 1) & mask) {
        const uint32_t from_home = (slot - home_slot(index, entry_at(index, slot)->key)) & mask;
        if (from_home >= ((slot - hole) & mask)) {
            write_slot(index, hole, entry_at(index, slot));
            hole = slot;
        }
    }
    write_slot(index, hole, &(ink_index_entry){0});
    --*count_for(index, key);
}
