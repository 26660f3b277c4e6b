/* Keeps listeners in slots that are used again, each time with a new generation. */
#include "zone/listeners.h"

enum { GENERATION_SHIFT = 32 };

void ink_listeners_free(ink_listeners *listeners) {
    INK_FREE(listeners->memory, &listeners->slots);
}

ink_listener ink_listeners_add(ink_listeners *listeners, const ink_listener_desc *desc) {
    if (listeners->first_free == 0) {
        if (!INK_RESERVE(listeners->memory, &listeners->slots, 1)) {
            return 0;
        }
        listeners->slots.items[listeners->slots.count++] = (ink_listener_slot){0};
        listeners->first_free = (uint32_t)listeners->slots.count;
    }
    ink_listener_slot *slot = &listeners->slots.items[listeners->first_free - 1];
    listeners->first_free = slot->next_free;
    *slot = (ink_listener_slot){.desc = *desc,
                                .standing = ink_standing_outside(),
                                .generation = slot->generation % UINT32_MAX + 1,
                                .live = true};
    return ink_listeners_handle(listeners, slot);
}

void ink_listeners_remove(ink_listeners *listeners, ink_listener_slot *slot) {
    slot->live = false;
    slot->next_free = listeners->first_free;
    listeners->first_free = (uint32_t)(slot - listeners->slots.items) + 1;
}

ink_listener_slot *ink_listeners_find(const ink_listeners *listeners, ink_listener listener) {
    if ((uint32_t)listener >= listeners->slots.count) {
        return NULL;
    }
    ink_listener_slot *slot = &listeners->slots.items[(uint32_t)listener];
    return slot->live && slot->generation == listener >> GENERATION_SHIFT ? slot : NULL;
}

ink_listener ink_listeners_handle(const ink_listeners *listeners, const ink_listener_slot *slot) {
    return (uint64_t)slot->generation << GENERATION_SHIFT |
           (uint64_t)(slot - listeners->slots.items);
}
