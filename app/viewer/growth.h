/* How the player meets what has grown: harvesting it, and bumping into it. */
#ifndef APP_VIEWER_GROWTH_H
#define APP_VIEWER_GROWTH_H

#include "scene/scene.h"
#include "viewer/player.h"

enum { REGROW_SECONDS = 10 };

/* Harvests the instance under the crosshair, unless a surface hides it. The harvest's value is the
 * second of the match at which it regrows. `*mesh` is INK_NONE if there was none. */
ink_status growth_harvest(ink_world *world, const render_camera *camera, double now, int32_t *mesh,
                          ink_error *error);

/* Restores the harvests whose second has come. One with a value of 0 stays. */
ink_status growth_regrow(ink_world *world, double now, ink_error *error);

/* Gives the player the solid instances within `reach` of its body, the nearest if they are many. */
ink_status growth_find_posts(const scene *stage, game_player *player, double reach,
                             ink_error *error);

#endif
