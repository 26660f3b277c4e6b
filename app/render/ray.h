/* Casts one ray. */
#ifndef APP_RENDER_RAY_H
#define APP_RENDER_RAY_H

#include <inkfield/surface.h>

#define ANY_DISTANCE 1e9

/* The first face along the ray, or all zero. `flags` are INK_RAY_ flags. */
static inline ink_contact cast_ray(const ink_world *world, ink_vec3 origin, ink_vec3 direction,
                                   double distance, uint32_t flags) {
    ink_ray ray;
    ink_ray_init(&ray, sizeof ray);
    ray.origin = origin;
    ray.direction = direction;
    ray.max_distance = distance;
    ray.flags = flags;
    ink_contact contact = {0};
    ink_ray_cast(world, &ray, 1, &contact, sizeof contact, NULL);
    return contact;
}

#endif
