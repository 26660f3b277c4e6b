/* Finds instances by ray, sphere or box, in the world's units. */
#ifndef INK_INSTANCE_SEARCH_H
#define INK_INSTANCE_SEARCH_H

#include "inkfield/find.h"
#include "instance/backend/lots.h"

/* Hands over those of a lot's instances that the store does not hold. */
typedef void (*ink_lot_evaluator)(const void *user, ink_key key, ink_instance_visitor visitor,
                                  void *context);

typedef struct ink_search_ground {
    const ink_lots *lots; /* and their clusters */
    ink_lot_evaluator evaluate;
    const void *user;
} ink_search_ground;

/* False if the ray meets none within `*distance`, which gets the distance if it does. */
bool ink_search_ray(const ink_search_ground *ground, const ink_find_desc *desc, ink_vector origin,
                    ink_vector direction, double *distance, ink_instance *nearest);

/* All that is within `radius` of a box. One of the two has no size. */
typedef struct ink_search_zone {
    ink_bounds box;
    double radius;
} ink_search_zone;

/* Copies up to `capacity`, and returns how many there are. */
uint64_t ink_search_within(const ink_search_ground *ground, const ink_find_desc *desc,
                           const ink_search_zone *zone, void *instances, uint64_t capacity,
                           size_t stride);

#endif
