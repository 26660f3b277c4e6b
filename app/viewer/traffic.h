/* What moves in the arena: three crates, a lift and a walker. */
#ifndef APP_VIEWER_TRAFFIC_H
#define APP_VIEWER_TRAFFIC_H

#include "scene/scene.h"

#define TRAFFIC_WALKER "walker" /* one of its objects */

ink_status traffic_add(scene *stage, ink_error *error);

/* Puts the crates and the walker where they are at this time, if they are still in the scene. */
void traffic_move(scene *stage, double seconds);

#endif
