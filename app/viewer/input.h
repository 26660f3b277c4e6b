/* Turns the keyboard and the mouse into play. */
#ifndef APP_VIEWER_INPUT_H
#define APP_VIEWER_INPUT_H

#include "viewer/window.h"

/* Acts on the waiting events, up to the end of a console line, and returns what is held down. */
player_controls input_poll(viewer_window *window, double seconds);

#endif
