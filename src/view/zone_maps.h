/* Zone maps: the paint as seen from above, a channel per chosen layer. */
#ifndef INK_VIEW_ZONE_MAPS_H
#define INK_VIEW_ZONE_MAPS_H

#include "view/mirror.h"
#include "view/views.h"

/* Finds the first front face at most `drop` below `*position`, moves the position onto it, and
 * reads every layer there. Both are in the host's units. False if there is none. */
typedef bool (*ink_underfoot_function)(const void *context, ink_vec3 *position, double drop,
                                       float paint[INK_MAX_LAYERS]);

typedef struct ink_zone_maps {
    const ink_view_sources *sources;
    ink_zone_maps_desc desc;
    ink_underfoot_function ground;
    const void *ground_context;
    ink_mirror first_four;
    ink_mirror fifth;
    ink_marks stale; /* pixels */
    size_t cursor;   /* goes round them, so that none waits for ever */
} ink_zone_maps;

/* NULL if memory ran out. */
ink_zone_maps *ink_zone_maps_create(const ink_view_sources *sources, const ink_zone_maps_desc *desc,
                                    ink_underfoot_function ground, const void *ground_context);
void ink_zone_maps_destroy(ink_zone_maps *maps);

void ink_zone_maps_update(ink_zone_maps *maps, uint32_t *budget);
size_t ink_zone_maps_pending(const ink_zone_maps *maps);

#endif
