/* How a decal lies on the level, for the renderer and the export alike. */
#ifndef APP_SCENE_DECAL_FIT_H
#define APP_SCENE_DECAL_FIT_H

#include <inkfield/inkfield.h>

enum { DECAL_SPOKES = 32 }; /* as in decals.glsl */

/* Unit vectors. With no yaw, the picture's top is uphill, or toward -Z on a floor. */
typedef struct decal_axes {
    ink_vec3 right, top, normal;
} decal_axes;

/* In metres. */
typedef struct decal_room {
    float depth[2];            /* behind and in front of its plane */
    float reach[DECAL_SPOKES]; /* to the walls that stop it, from its right round toward its top */
} decal_room;

decal_axes decal_axes_of(const ink_decal *decal);
ink_box decal_bounds(const ink_decal *decal);

/* Feels along the surface for walls, and along the normal for the surfaces behind and before.
 * Movables do not stop a decal, and nothing stops one that rides: it shows on its carrier alone. */
decal_room decal_measure(const ink_decal *decal, const ink_world *world);

#endif
