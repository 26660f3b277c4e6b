/* The bots' bodies and the player's gun, made of props. */
#ifndef APP_VIEWER_FIGURES_H
#define APP_VIEWER_FIGURES_H

#include "render/props.h"
#include "viewer/player.h"

/* `phase` is in radians of its stride. */
void figure_show_bot(const bot_pose *pose, ink_color color, double phase, prop_list *list);

/* `recoil` runs from 0 to 1. */
void figure_show_gun(const game_player *player, ink_color color, double recoil, prop_list *list);

ink_vec3 figure_muzzle(const game_player *player);

#endif
