/* The room that an instance takes up: its mesh's box under its transform, in the world's units. */
#ifndef INK_INSTANCE_SHAPE_H
#define INK_INSTANCE_SHAPE_H

#include "inkfield/backend.h"
#include "instance/catalog.h"

typedef struct ink_shape {
    ink_vector root;
    ink_vector axes[3]; /* of the model, as unit vectors */
    ink_vector anchor;  /* the model's point that lies on the root */
    double scale;
    ink_bounds box; /* along the axes, from the root */
} ink_shape;

/* Of a model that stands along a unit vector. */
void ink_shape_axes(int up_axis, ink_vector up, double yaw, ink_vector axes[3]);

ink_shape ink_shape_of(const ink_catalog *catalog, const ink_instance *instance);
ink_instance_transform ink_shape_transform(const ink_shape *shape, ink_vector origin);

/* No point is farther from the root, at a scale of 1 and sunk or raised by at most `sink`. */
double ink_variety_reach(const ink_catalog *catalog, int32_t variety, double sink);

/* As ink_ray_enters. */
double ink_shape_cast(const ink_shape *shape, ink_vector origin, ink_vector direction);

bool ink_shape_meets_sphere(const ink_shape *shape, ink_vector center, double radius);
bool ink_shape_meets_box(const ink_shape *shape, const ink_bounds *box);

#endif
