/* Finding instances by ray, sphere or box, whatever their backend. The cost follows what is near.
 *
 * An instance's body is its mesh's box (see ink_mesh_set_bounds) under its transform: turned,
 * scaled and sunk. One that is gone is never found. A new one is found after the next update, if
 * not before. A rider is found where its surface is now, with no update. */
#ifndef INKFIELD_FIND_H
#define INKFIELD_FIND_H

#include "base.h"
#include "instance.h"

/* NULL, in place of one, gives the defaults. */
typedef struct ink_find_desc {
    uint32_t size;
    int32_t layer;      /* of paint; INK_ALL_LAYERS by default, or INK_NONE */
    int32_t solid_only; /* only those of tiers with collision */
    int32_t by_root;    /* spheres and boxes test the instance's position, and not its body */
    int32_t tile_layer; /* INK_ALL_LAYERS by default, or INK_NONE */
    int32_t ghosts;     /* finds those too */
} ink_find_desc;

typedef struct ink_instance_contact {
    int32_t found; /* if 0, so is the rest */
    uint32_t reserved;
    double distance;
    ink_vec3 position;     /* where the ray enters the body; its origin, if that is inside */
    ink_instance instance; /* last, so that it can grow */
} ink_instance_contact;

INK_API void ink_find_desc_init(ink_find_desc *desc, size_t size);

/* The nearest body along a ray, within `max_distance`, which may be infinite. A tie goes to the
 * lower id. Surfaces do not stop the ray: cast it at them first, and pass that distance. */
INK_API ink_status ink_find_ray(const ink_world *world, const ink_find_desc *desc,
                                const ink_vec3 *origin, const ink_vec3 *direction,
                                double max_distance, ink_instance_contact *contact, size_t size,
                                ink_error *error);

/* These find every instance whose body overlaps or touches the shape, exactly. They copy up to
 * `capacity`, in no set order, and set `*count` to how many there are. */
INK_API ink_status ink_find_sphere(const ink_world *world, const ink_find_desc *desc,
                                   const ink_vec3 *center, double radius, ink_instance *instances,
                                   uint64_t capacity, size_t stride, uint64_t *count,
                                   ink_error *error);
INK_API ink_status ink_find_box(const ink_world *world, const ink_find_desc *desc,
                                const ink_box *box, ink_instance *instances, uint64_t capacity,
                                size_t stride, uint64_t *count, ink_error *error);

#endif
