/* The drop-down console: a line to edit, its history, and the answers so far. */
#ifndef APP_VIEWER_TERMINAL_H
#define APP_VIEWER_TERMINAL_H

#include <SDL.h>

#include "scene/scene.h"
#include "viewer/overlay.h"

enum { TERMINAL_LINE_BYTES = 1024, TERMINAL_ENTRIES = 64 };

typedef struct terminal_entry {
    char command[TERMINAL_LINE_BYTES];
    char answer[TERMINAL_LINE_BYTES]; /* its start, if it is long */
    bool failed;
} terminal_entry;

/* Start from zero. */
typedef struct viewer_terminal {
    bool open;
    bool entered;    /* the line waits for terminal_run */
    bool overflowed; /* some of the line did not fit, so it will be refused */
    char line[TERMINAL_LINE_BYTES];
    size_t cursor;                            /* in bytes */
    terminal_entry entries[TERMINAL_ENTRIES]; /* the newest first */
    uint32_t entry_count;
    uint32_t recalled; /* how many entries back the line came from */
} viewer_terminal;

void terminal_type(viewer_terminal *terminal, const char *text);
void terminal_press(viewer_terminal *terminal, const SDL_Keysym *key);

/* Runs the line, and also prints the whole answer to standard output. True for "quit". */
bool terminal_run(viewer_terminal *terminal, scene *stage);

void terminal_draw(const viewer_terminal *terminal, screen_overlay *overlay, int width, int height);

#endif
