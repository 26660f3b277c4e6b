/* The world's decals, as pictures that are projected the way that the renderer does it. */
#ifndef APP_EXPORT_DECALS_H
#define APP_EXPORT_DECALS_H

#include "scene/decal_fit.h"
#include "scene/scene.h"

typedef struct export_decal {
    ink_instance_id id;
    ink_surface carrier; /* or 0. The rest is in its rest space */
    ink_box bounds;
    ink_vec3 position;
    decal_axes axes;
    double width;
    decal_room room;
    const ink_image *image;
    ink_color tint;
} export_decal;

typedef struct decal_list {
    export_decal *items; /* from malloc, in order of bounds.min.x */
    size_t count;
    double widest;     /* of their bounds, along x */
    float linear[256]; /* for each sRGB byte */
} decal_list;

/* False if memory runs out. */
bool decal_list_gather(decal_list *list, const scene *stage);

/* The first whose bounds may reach this far along x. */
const export_decal *decal_list_from(const decal_list *list, double x);

/* Returns how much it hides of a texel, `size` metres wide, and gives its linear colour there. */
float decal_list_read(const decal_list *list, const export_decal *decal, ink_vec3 point,
                      ink_vec3 normal, double size, float color[3]);

#endif
