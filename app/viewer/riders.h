/* Moves the scene on, and takes along the player who stands on a movable and the ink that flies at
 * one. */
#ifndef APP_VIEWER_RIDERS_H
#define APP_VIEWER_RIDERS_H

#include "viewer/game.h"

/* `seconds` have just been added to the game's clock. */
void riders_step(game_state *game, double seconds);

#endif
