/* Fits the camera's depth range and exposure to its surroundings. */
#ifndef APP_RENDER_LENS_H
#define APP_RENDER_LENS_H

#include <inkfield/world.h>

#include "render/camera.h"

typedef struct render_lens {
    render_camera camera;
    ink_box bounds;    /* of all that can be drawn */
    double half_width; /* of the view, one metre ahead */
    double half_height;
    double clearance; /* roughly how far away the nearest visible surface is */
    double near;
    double far;
    double enclosure; /* 0 under open sky, 1 in a closed room */
    mat4s view_projection;
} render_lens;

/* With `close_props`, the near plane stays close enough for what the player holds. */
render_lens lens_fit(const render_camera *camera, double aspect, const ink_world *world,
                     const ink_box *bounds, bool close_props);

#endif
