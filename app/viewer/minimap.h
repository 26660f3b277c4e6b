/* The level from above: the world's zone maps over a plan, with the player and the bots. */
#ifndef APP_VIEWER_MINIMAP_H
#define APP_VIEWER_MINIMAP_H

#include "render/renderer.h"
#include "viewer/game.h"
#include "viewer/overlay.h"

typedef struct level_minimap {
    GLuint program;
    GLuint plan;
    ink_box box; /* square, seen from above */
    bool following;
} level_minimap;

ink_status minimap_create(level_minimap *map, ink_error *error);
void minimap_free(level_minimap *map);

/* Draws the plan anew, and aims the world's zone maps at the level. */
ink_status minimap_survey(level_minimap *map, ink_world *world, const ink_box *bounds,
                          ink_error *error);

/* `frame` is a square in a window of this height. */
void minimap_draw(const level_minimap *map, const game_state *game, const scene_renderer *renderer,
                  screen_overlay *overlay, overlay_box frame, int window_height);

/* In the wilds, in place of a survey: keeps the paths and clearings round the player on the map. */
ink_status minimap_follow(level_minimap *map, const scene *stage, ink_vec3 player,
                          ink_error *error);

#endif
