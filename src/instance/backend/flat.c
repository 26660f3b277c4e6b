/* Compares each changed cell with its ledger, removes by swapping, and appends. */
#include "instance/backend/flat.h"

typedef struct place {
    uint64_t id_low;
    int32_t variety;
    uint32_t index;
} place;

static const uint32_t NOWHERE = UINT32_MAX;

typedef struct ledger {
    ink_key key;
    INK_ARRAY(place) places; /* in order of id */
} ledger;

void ink_flat_init(ink_flat *flat, ink_memory *memory) {
    *flat = (ink_flat){.memory = memory, .ledgers = INK_TABLE(ledger)};
}

static void empty_array(ink_flat *flat, ink_flat_array *array) {
    const bool cleared = array->cleared || array->mirrored > 0 || array->removals.count > 0;
    INK_FREE(flat->memory, &array->instances);
    INK_FREE(flat->memory, &array->marks);
    INK_FREE(flat->memory, &array->removals);
    *array = (ink_flat_array){.cleared = cleared};
}

void ink_flat_free(ink_flat *flat) {
    size_t cursor = 0;
    for (ledger *book; (book = ink_table_next(&flat->ledgers, &cursor));) {
        INK_FREE(flat->memory, &book->places);
    }
    ink_table_free(&flat->ledgers, flat->memory);
    for (size_t variety = 0; variety < flat->arrays.count; variety++) {
        empty_array(flat, &flat->arrays.items[variety]);
    }
    INK_FREE(flat->memory, &flat->arrays);
}

static place *find_place(const ink_flat *flat, ink_instance_id id) {
    ink_key key;
    const ledger *book =
        ink_instance_id_cell(id, &key) ? ink_table_find(&flat->ledgers, key) : NULL;
    for (size_t low = 0, high = book ? book->places.count : 0; low < high;) {
        const size_t middle = (low + high) / 2;
        place *found = &book->places.items[middle];
        if (found->id_low == id.low) {
            return found;
        }
        low = found->id_low < id.low ? middle + 1 : low;
        high = found->id_low < id.low ? high : middle;
    }
    return NULL;
}

int64_t ink_flat_find(const ink_flat *flat, int32_t variety, ink_instance_id id) {
    const place *found = find_place(flat, id);
    return found && found->variety == variety ? (int64_t)found->index : INK_NONE;
}

static void put(ink_flat_array *array, uint32_t index, const ink_instance *instance, bool marked) {
    array->instances.items[index] = *instance;
    array->marks.items[index] = marked;
    array->first_marked = marked && index < array->first_marked ? index : array->first_marked;
}

/* While the host lacks the last element, moving it is one more change and no removal. */
static void remove_element(ink_flat *flat, place *gone) {
    ink_flat_array *array = &flat->arrays.items[gone->variety];
    const uint32_t last = (uint32_t)--array->instances.count;
    array->marks.count--;
    if (last < array->mirrored) {
        array->removals.items[array->removals.count++] = gone->index;
        array->mirrored--;
    }
    if (gone->index != last) {
        put(array, gone->index, &array->instances.items[last], array->marks.items[last]);
        find_place(flat, array->instances.items[last].id)->index = gone->index;
    }
    gone->index = NOWHERE;
    if (last == 0) {
        empty_array(flat, array);
    }
}

static void remove_stale(ink_flat *flat, ledger *book, const ink_plot *plot,
                         const ink_variety_state *varieties) {
    place *places = book->places.items;
    size_t next = 0;
    for (size_t index = 0; index < book->places.count; index++) {
        while (next < plot->count && plot->instances[next].id.low < places[index].id_low) {
            next++;
        }
        const ink_instance *held =
            &flat->arrays.items[places[index].variety].instances.items[places[index].index];
        if (next == plot->count || varieties[held->variety].backend != INK_BACKEND_FLAT ||
            ink_instances_compare(held, &plot->instances[next]) != 0) {
            remove_element(flat, &places[index]);
        }
    }
    size_t kept = 0;
    for (size_t index = 0; index < book->places.count; index++) {
        places[kept] = places[index];
        kept += places[index].index != NOWHERE;
    }
    book->places.count = kept;
}

static bool reserve_element(ink_flat *flat, int32_t variety) {
    while (flat->arrays.count <= (size_t)variety) {
        if (!INK_RESERVE(flat->memory, &flat->arrays, 1)) {
            return false;
        }
        flat->arrays.items[flat->arrays.count++] = (ink_flat_array){0};
    }
    ink_flat_array *array = &flat->arrays.items[variety];
    const size_t extra = ++array->arrivals;
    return INK_RESERVE(flat->memory, &array->instances, extra) &&
           INK_RESERVE(flat->memory, &array->marks, extra) &&
           INK_RESERVE(flat->memory, &array->removals, array->instances.count + extra);
}

/* Makes room for the flat ones, and counts them. */
static bool reserve_elements(ink_flat *flat, const ink_plot *plot,
                             const ink_variety_state *varieties, size_t *count) {
    bool roomy = true;
    for (size_t index = 0; roomy && index < plot->count; index++) {
        const int32_t variety = plot->instances[index].variety;
        if (varieties[variety].backend == INK_BACKEND_FLAT) {
            roomy = reserve_element(flat, variety);
            ++*count;
        }
    }
    for (size_t index = 0; index < plot->count; index++) {
        if ((size_t)plot->instances[index].variety < flat->arrays.count) {
            flat->arrays.items[plot->instances[index].variety].arrivals = 0;
        }
    }
    return roomy;
}

/* Fills the ledger from its end, so that the places that it has are read before they are written.
 */
static void append_missing(ink_flat *flat, ledger *book, const ink_plot *plot,
                           const ink_variety_state *varieties, size_t count) {
    place *places = book->places.items;
    size_t known = book->places.count;
    book->places.count = count;
    for (const ink_instance *one = plot->instances + plot->count; count > known;) {
        one--;
        if (known > 0 && places[known - 1].id_low == one->id.low) {
            places[--count] = places[--known];
        } else if (varieties[one->variety].backend == INK_BACKEND_FLAT) {
            ink_flat_array *array = &flat->arrays.items[one->variety];
            const uint32_t index = (uint32_t)array->instances.count++;
            array->marks.count++;
            put(array, index, one, true);
            places[--count] = (place){one->id.low, one->variety, index};
        }
    }
}

bool ink_flat_follow(ink_flat *flat, const ink_plot *plot, const ink_variety_state *varieties) {
    ledger *book = ink_table_find(&flat->ledgers, plot->key);
    if (book) {
        remove_stale(flat, book, plot, varieties);
    }
    size_t count = 0;
    if (!reserve_elements(flat, plot, varieties, &count) ||
        (count > 0 && !book && !ink_table_reserve(&flat->ledgers, flat->memory, 1))) {
        return false;
    }
    if (count == 0) {
        if (book) {
            INK_FREE(flat->memory, &book->places);
            ink_table_remove(&flat->ledgers, book);
        }
        return true;
    }
    book = book ? book : ink_table_insert(&flat->ledgers, plot->key);
    if (!INK_RESERVE(flat->memory, &book->places, count - book->places.count)) {
        return false;
    }
    append_missing(flat, book, plot, varieties, count);
    return true;
}

static bool take_change(ink_flat_array *array, ink_flat_notice *notice) {
    const uint32_t count = (uint32_t)array->marks.count;
    uint8_t *marks = array->marks.items;
    const uint8_t *first = array->first_marked < count
                               ? memchr(marks + array->first_marked, 1, count - array->first_marked)
                               : NULL;
    array->first_marked = first ? (uint32_t)(first - marks) : count;
    notice->type = INK_FLAT_CHANGE;
    notice->first = array->first_marked;
    for (; array->first_marked < count && marks[array->first_marked]; notice->count++) {
        marks[array->first_marked++] = 0;
    }
    array->mirrored = array->first_marked > array->mirrored ? array->first_marked : array->mirrored;
    return first != NULL;
}

bool ink_flat_take_notice(ink_flat *flat, int32_t variety, ink_flat_notice *notice) {
    ink_flat_array *array = &flat->arrays.items[variety];
    *notice = (ink_flat_notice){.type = INK_FLAT_CLEAR, .variety = variety};
    if (array->cleared) {
        array->cleared = false;
        return true;
    }
    if (array->removals.count == 0) {
        return take_change(array, notice);
    }
    notice->type = INK_FLAT_REMOVE;
    notice->count = 1;
    notice->first = array->removals.items[array->removals_sent++];
    notice->last = array->mirrored + (uint32_t)(array->removals.count - array->removals_sent);
    if (array->removals_sent == array->removals.count) {
        array->removals_sent = array->removals.count = 0;
    }
    return true;
}

void ink_flat_resend(ink_flat *flat) {
    for (size_t variety = 0; variety < flat->arrays.count; variety++) {
        ink_flat_array *array = &flat->arrays.items[variety];
        for (size_t index = 0; index < array->marks.count; index++) {
            array->marks.items[index] = 1;
        }
        array->removals_sent = array->removals.count = 0;
        array->mirrored = array->first_marked = 0;
        array->cleared = true;
    }
}
