/* Reads commands from a file, a pipe or a terminal, one line at a time. */
#ifndef APP_CONSOLE_SCRIPT_H
#define APP_CONSOLE_SCRIPT_H

#include "console/console.h"

enum { CONSOLE_LONGEST_LINE = 65536, CONSOLE_READ_BYTES = 4096 };

/* Set the first few fields, and leave the rest zero. */
typedef struct console_script {
    int descriptor;
    const char *name;
    bool keep_going;
    bool quiet; /* print no answers */
    /* Does other work until the descriptor is readable. If it returns false, the script ends. */
    bool (*wait)(void *user, int descriptor);
    void *wait_user;

    bool ended;
    bool failed; /* reading did, or was called off */
    size_t line_number;
    bool after_return; /* the last line ended in CR, so an LF now is part of that ending */
    const char *fault; /* why the line cannot be run, or NULL */
    size_t used;
    size_t buffered;
    unsigned char buffer[CONSOLE_READ_BYTES];
    char line[CONSOLE_LONGEST_LINE + 1];
} console_script;

/* False at the end. It never waits past a line's end, so a program can read each answer before it
 * writes more. */
bool console_script_read(console_script *source);

/* Runs the line that was read, and prints its answer. False if the script must stop there. */
bool console_script_run_line(const console_script *source, console *runner);

/* As console_run_script, with no answers, and not for standard input. */
int console_run_quietly(scene *stage, const char *path);

#endif
