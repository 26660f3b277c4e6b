/* The viewer's window: its state, and one frame of play. */
#ifndef APP_VIEWER_WINDOW_H
#define APP_VIEWER_WINDOW_H

#include "viewer/minimap.h"
#include "viewer/options.h"
#include "viewer/terminal.h"
#include "viewer/watch.h"

enum { TIMING_PAINT, TIMING_UPDATE, TIMING_UPLOAD, TIMING_DRAW, TIMING_FRAME, TIMING_COUNT };

/* What is held down. A tap is remembered until a frame has seen it, however slow frames are. */
typedef struct viewer_input {
    bool held[SDL_NUM_SCANCODES];
    bool tapped[SDL_NUM_SCANCODES];
    uint32_t buttons_held;
    uint32_t buttons_tapped;
} viewer_input;

typedef struct viewer_window {
    SDL_Window *handle;
    SDL_GLContext context;
    int width;
    int height;
    game_state *game;
    scene_renderer *renderer;
    screen_overlay *overlay;
    level_minimap minimap;
    viewer_terminal terminal;
    viewer_input input;
    prop_list props;
    uint64_t revision; /* of the scene that the views were set up for */
    uint64_t world_revision;
    uint64_t config_revision; /* that the watch began with */
    file_watch watch;
    ink_error reload_failure;     /* shown until a configuration loads */
    double timings[TIMING_COUNT]; /* seconds, smoothed */
    double resolution;            /* of the picture, as a share of the window's */
    double draw_target;           /* seconds that the resolution aims for, or 0 to leave it */
    uint64_t frames;
    bool cell_strip;
    bool hide_help;
    bool hide_minimap;
    bool quit;
} viewer_window;

/* Fails with INK_ERROR_UNSUPPORTED if there is no display, or no OpenGL 3.3 on it. */
ink_status window_open(game_state *game, const play_options *options, viewer_window **window,
                       ink_error *error);
void window_close(viewer_window *window);

/* Handles input, plays for `seconds`, and draws. Nothing shows until the buffers are swapped. */
ink_status window_frame(viewer_window *window, double seconds, ink_error *error);

/* Plays until the user quits or the frames are done. */
ink_status window_run(viewer_window *window, const play_options *options, ink_error *error);

#endif
