/* A rider is an instance or a decal on a movable. It is kept in that surface's rest space. */
#ifndef INK_INSTANCE_RIDERS_H
#define INK_INSTANCE_RIDERS_H

#include "inkfield/instance.h"
#include "surface/surfaces.h"

/* Makes a rider one that stands in the world. With no such surface or triangle, its scale is 0. */
void ink_rider_place(const ink_surfaces *surfaces, ink_instance *rider);

/* Round all that rides a berth as it stands now, and reaches so far from its root in rest space. */
ink_bounds ink_riders_bounds(const ink_space *space, const ink_berth *berth, double reach);

/* The instance itself, unless it rides: then `copy`, placed. */
static inline const ink_instance *ink_placed(const ink_surfaces *surfaces,
                                             const ink_instance *instance, ink_instance *copy) {
    if (!instance->rides) {
        return instance;
    }
    *copy = *instance;
    ink_rider_place(surfaces, copy);
    return copy;
}

#endif
