/* Keeps each cell's short list of splats. */
#include "scatter/recent.h"

#include "base/hash.h"

enum { LIST_BYTES = INK_MAX_CELL_SPLATS * sizeof(ink_record) };

bool ink_recent_prepare(ink_recent *recent, ink_key key, int layer) {
    if (!INK_RESERVE(recent->memory, &recent->touched, 1) ||
        !ink_table_reserve(&recent->table, recent->memory, 1)) {
        return false;
    }
    recent->touched.items[recent->touched.count++] = key;
    ink_history *history = ink_table_insert(&recent->table, ink_key_with(key, layer));
    history->records =
        history->records ? history->records : ink_allocate(recent->memory, LIST_BYTES);
    return history->records != NULL;
}

static void remove_history(ink_recent *recent, ink_history *history) {
    ink_release(recent->memory, history->records, LIST_BYTES);
    ink_table_remove(&recent->table, history);
}

void ink_recent_settle(ink_recent *recent, int layer) {
    for (size_t index = 0; index < recent->touched.count; index++) {
        ink_history *history =
            ink_table_find(&recent->table, ink_key_with(recent->touched.items[index], layer));
        if (history && history->count == 0) {
            remove_history(recent, history);
        }
    }
}

uint32_t ink_recent_seed(const ink_recent *recent, const ink_splat *splat, int up_axis) {
    const int facing = ink_dominant_facing(ink_landing_normal(splat->normal, up_axis));
    const ink_history *history =
        ink_recent_find(recent, ink_key_at(ink_splat_center(splat), facing), splat->layer);
    return ink_mix32(splat->seed, history ? history->records[history->count - 1].seed : 0);
}

void ink_recent_add(ink_recent *recent, ink_key key, const ink_splat *splat, int reached) {
    ink_history *history = ink_table_find(&recent->table, ink_key_with(key, splat->layer));
    if (history->count == INK_MAX_CELL_SPLATS) {
        memmove(history->records, history->records + 1, --history->count * sizeof(ink_record));
    }
    ink_record *record = &history->records[history->count++];
    *record = (ink_record){.radius = splat->radius,
                           .seed = splat->echo,
                           .style = (uint8_t)splat->style,
                           .intensity = splat->intensity,
                           .reached = (uint8_t)reached};
    for (int axis = 0; axis < 3; axis++) {
        record->center[axis] = (int32_t)(splat->center[axis] -
                                         (int64_t)key.cube[axis] * INK_CELL_SIDE * INK_LENGTH_ONE);
        record->sweep[axis] = splat->sweep[axis];
        record->normal[axis] = splat->normal[axis];
    }
}

void ink_recent_forget(ink_recent *recent, ink_key key, int layer) {
    ink_history *history = ink_table_find(&recent->table, ink_key_with(key, layer));
    if (history) {
        remove_history(recent, history);
    }
}

static bool release_if_empty(void *memory, const void *entry) {
    const ink_history *history = entry;
    if (history->count == 0) {
        ink_release(memory, history->records, LIST_BYTES);
    }
    return history->count == 0;
}

void ink_recent_restyle(ink_recent *recent, const ink_styles *old, const ink_styles *fresh) {
    size_t cursor = 0;
    for (ink_history *history; (history = ink_table_next(&recent->table, &cursor));) {
        const int layer = ink_key_number(history->key);
        uint32_t kept = 0;
        for (uint32_t index = 0; index < history->count; index++) {
            ink_record record = history->records[index];
            const ink_style *before = &old->of_layer[layer].items[record.style];
            const int32_t style = ink_styles_find(fresh, layer, before->name);
            const ink_style *after =
                style != INK_NONE ? &fresh->of_layer[layer].items[style] : NULL;
            if (after && after->remembers) {
                record.style = (uint8_t)style;
                record.reached = (uint8_t)ink_style_carry_over(
                    after, ink_style_top_name(before, record.reached), record.reached);
                history->records[kept++] = record;
            }
        }
        history->count = kept;
    }
    ink_table_remove_if(&recent->table, release_if_empty, recent->memory);
}

uint64_t ink_record_hash(uint64_t hash, const ink_record *record) {
    for (int axis = 0; axis < 3; axis++) {
        hash = ink_mix(hash, (uint32_t)record->center[axis] |
                                 (uint64_t)(uint32_t)record->sweep[axis] << 32);
        hash = ink_mix(hash, (uint16_t)record->normal[axis]);
    }
    hash = ink_mix(hash, (uint32_t)record->radius | (uint64_t)record->seed << 32);
    return ink_mix(hash, record->intensity | (uint64_t)record->reached << 8);
}

void ink_recent_free(ink_recent *recent) {
    size_t cursor = 0;
    for (const ink_history *history; (history = ink_table_next(&recent->table, &cursor));) {
        ink_release(recent->memory, history->records, LIST_BYTES);
    }
    ink_table_free(&recent->table, recent->memory);
    INK_FREE(recent->memory, &recent->touched);
}
