/* The command language of scripts and of the viewer: a line in, one JSON object out. */
#ifndef APP_CONSOLE_CONSOLE_H
#define APP_CONSOLE_CONSOLE_H

#include <stdbool.h>
#include <stdio.h>

#include "scene/scene.h"

/* `console runner = {.scene = stage};` is ready for use. */
typedef struct console {
    scene *scene;
    const char *folder; /* that paths are relative to; NULL for the working folder */
    bool progress;      /* draw a progress line on standard error during long work */
    bool quit;          /* set by the command of that name */
} console;

typedef struct console_reply {
    char *json;  /* one line, with no line end; {"error": cause} on failure; NULL if no command */
    char *cause; /* NULL unless the command failed */
} console_reply;

/* Runs one line, then a complete update and a poll of zone listeners. Free the reply. */
console_reply console_execute(console *runner, const char *line);

/* The reply to a line that could not be run. */
console_reply console_reply_failure(const char *cause);
void console_reply_free(console_reply *reply);

/* Runs a script, or standard input for "-", printing the answers. Returns the exit code. */
int console_run_script(scene *stage, const char *path, bool keep_going);

/* The commands' names, for completion. NULL past the last. */
const char *console_command_name(uint32_t index);

/* A line for each command, with its summary. */
void console_print_commands(FILE *stream);

#endif
