/* What the window shows over the picture. */
#ifndef APP_VIEWER_HUD_H
#define APP_VIEWER_HUD_H

#include "viewer/window.h"

void hud_draw(const viewer_window *window);

#endif
