/* Movables for tests, and the transforms that move them. */
#ifndef TESTS_CORE_PROPS_H
#define TESTS_CORE_PROPS_H

#include "fixture.h"

ink_surface_desc movable_desc(void);

/* A box that faces outward. `desc` may be NULL for a plain movable. */
ink_status try_crate(ink_world *world, ink_vec3 min, ink_vec3 max, const ink_surface_desc *desc,
                     ink_surface *surface, ink_error *error);
ink_surface add_crate(ink_world *world, ink_vec3 min, ink_vec3 max, const ink_surface_desc *desc);

/* A cube of 1 m round the origin. */
ink_surface add_cube(ink_world *world, const ink_surface_desc *desc);

/* Scales, turns about an axis by the right hand, and moves. */
ink_transform placement(ink_vec3 scale, ink_vec3 axis, double degrees, ink_vec3 at);
ink_transform shifted_by(ink_vec3 at);
ink_transform random_placement(dice *random, double most_stretch);
ink_vec3 carried(const ink_transform *transform, ink_vec3 point);
ink_vec3 carried_normal(const ink_transform *transform, ink_vec3 normal);
void move_to(ink_world *world, ink_surface surface, ink_transform transform);

ink_vec3 along(ink_vec3 from, ink_vec3 direction, double distance);
ink_vec3 cross(ink_vec3 a, ink_vec3 b);
ink_vec3 unit(ink_vec3 value);

ink_surface_info info_of(const ink_world *world, ink_surface surface);
double owned_on(const ink_world *world, ink_surface surface, int32_t layer);

#endif
