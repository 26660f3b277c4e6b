/* Open addressing with linear probing. */
#include "base/table.h"

enum { LEAST_CAPACITY = 16 };

static bool fits(size_t count, size_t capacity) {
    return count <= capacity / 8 * 5;
}

static size_t lines_for(const ink_table *table) {
    return (table->capacity * table->entry_size + INK_LINE - 1) / INK_LINE;
}

static bool resize(ink_table *table, ink_memory *memory, size_t count) {
    ink_table resized = {NULL, table->entry_size, LEAST_CAPACITY, 0};
    while (!fits(count, resized.capacity)) {
        if (resized.capacity > SIZE_MAX / 4 / table->entry_size) {
            return false;
        }
        resized.capacity *= 2;
    }
    resized.slots = ink_allocate_lines(memory, lines_for(&resized));
    if (!resized.slots) {
        return false;
    }
    memset(resized.slots, 0, resized.capacity * resized.entry_size);
    size_t cursor = 0;
    for (const ink_key *entry; (entry = ink_table_next(table, &cursor));) {
        memcpy(ink_table_insert(&resized, *entry), entry, table->entry_size);
    }
    ink_table_free(table, memory);
    *table = resized;
    return true;
}

bool ink_table_reserve(ink_table *table, ink_memory *memory, size_t extra) {
    const size_t count = table->count + extra;
    return fits(count, table->capacity) || resize(table, memory, count);
}

/* Later entries of the run move back into the hole, so that no tombstones build up. */
void ink_table_remove(ink_table *table, void *entry) {
    const size_t mask = table->capacity - 1;
    size_t hole = (size_t)((uint8_t *)entry - table->slots) / table->entry_size;
    for (size_t index = hole + 1; ink_table_slot(table, index)->kind != 0; index++) {
        const ink_key *slot = ink_table_slot(table, index);
        if (((index - ink_key_hash(*slot)) & mask) >= ((index - hole) & mask)) {
            memcpy(ink_table_slot(table, hole), slot, table->entry_size);
            hole = index;
        }
    }
    memset(ink_table_slot(table, hole), 0, table->entry_size);
    table->count--;
}

void ink_table_remove_if(ink_table *table, bool (*test)(void *context, const void *entry),
                         void *context) {
    size_t cursor = 0;
    for (void *entry; (entry = ink_table_next(table, &cursor));) {
        if (test(context, entry)) {
            ink_table_remove(table, entry);
            cursor--; /* another may have moved into its slot */
        }
    }
}

void ink_table_shrink(ink_table *table, ink_memory *memory) {
    enum { KEPT_CAPACITY = 512, SPARSENESS = 8 };
    if (table->capacity <= KEPT_CAPACITY || table->count > table->capacity / SPARSENESS) {
        return;
    }
    if (table->count == 0) {
        ink_table_free(table, memory);
    } else {
        (void)resize(table, memory, 2 * table->count);
    }
}

void ink_table_free(ink_table *table, ink_memory *memory) {
    ink_release_lines(memory, table->slots, lines_for(table));
    *table = (ink_table){NULL, table->entry_size, 0, 0};
}

void *ink_table_next(const ink_table *table, size_t *cursor) {
    while (*cursor < table->capacity) {
        ink_key *slot = ink_table_slot(table, (*cursor)++);
        if (slot->kind != 0) {
            return slot;
        }
    }
    return NULL;
}

static bool within(const ink_cubes *cubes, const ink_key *key) {
    for (int axis = 0; axis < 3; axis++) {
        if (key->cube[axis] < cubes->min[axis] || key->cube[axis] > cubes->max[axis]) {
            return false;
        }
    }
    return true;
}

bool ink_table_visit(const ink_table *table, const ink_cubes *cubes, ink_entry_visitor visitor,
                     void *context) {
    const double look_ups = ink_cubes_count(cubes) * INK_FACINGS;
    if (look_ups == 0 || table->count == 0) {
        return true;
    }
    if (look_ups > (double)table->capacity) {
        size_t cursor = 0;
        for (ink_key *entry; (entry = ink_table_next(table, &cursor));) {
            if (within(cubes, entry) && !visitor(context, entry)) {
                return false;
            }
        }
        return true;
    }
    int32_t cube[3] = {cubes->min[0], cubes->min[1], cubes->min[2]};
    do {
        for (int facing = 0; facing < INK_FACINGS; facing++) {
            void *entry = ink_table_find(table, ink_key_make(cube, facing));
            if (entry && !visitor(context, entry)) {
                return false;
            }
        }
    } while (ink_cubes_next(cubes, cube));
    return true;
}
