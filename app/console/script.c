/* Runs a script line by line, printing each answer as soon as it is ready. */
#include "console/console.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_LINE = 65536 };

typedef struct script {
    FILE *stream;
    const char *name;
    size_t line_number;
    bool after_return; /* the last line ended in CR, so an LF now is part of that ending */
    const char *fault; /* why the line cannot be run, or NULL */
    char line[LONGEST_LINE + 1];
} script;

/* Never reads past the line's end, so a program can wait for each answer before it writes more. */
static bool read_line(script *source, bool keep_going) {
    size_t length = 0;
    source->fault = NULL;
    int letter = getc(source->stream);
    if (letter == '\n' && source->after_return) {
        letter = getc(source->stream);
    }
    if (letter == EOF) {
        return false;
    }
    for (; letter != EOF && letter != '\n' && letter != '\r'; letter = getc(source->stream)) {
        if (letter == '\0') {
            source->fault = "the line holds a zero byte, as UTF-16 does: save the script as UTF-8";
        } else if (length < LONGEST_LINE) {
            source->line[length++] = (char)letter;
        } else if (source->fault == NULL) {
            source->fault = "the line is past the limit of 65536 bytes";
        }
        if (source->fault != NULL && !keep_going) {
            break;
        }
    }
    source->line[length] = '\0';
    source->after_return = letter == '\r';
    source->line_number++;
    return true;
}

static bool print_answer(const char *json) {
    if (puts(json) == EOF || fflush(stdout) != 0) {
        fprintf(stderr, "inkfield: cannot write the answer: %s\n", strerror(errno));
        return false;
    }
    return true;
}

static bool run_lines(console *runner, script *source, bool keep_going) {
    bool running = true;
    while (running && read_line(source, keep_going)) {
        console_reply reply = source->fault != NULL ? console_reply_failure(source->fault)
                                                    : console_execute(runner, source->line);
        if (reply.cause != NULL) {
            fprintf(stderr, "%s:%zu: %s\n", source->name, source->line_number, reply.cause);
            running = keep_going;
        }
        running = running && (reply.json == NULL || print_answer(reply.json));
        console_reply_free(&reply);
    }
    if (ferror(source->stream)) {
        fprintf(stderr, "%s: %s\n", source->name, strerror(errno));
        return false;
    }
    return running;
}

int console_run_script(scene *stage, const char *path, bool keep_going) {
    bool from_input = strcmp(path, "-") == 0;
    script source = {.stream = from_input ? stdin : fopen(path, "rb"),
                     .name = from_input ? "<stdin>" : path};
    if (source.stream == NULL) {
        fprintf(stderr, "%s: %s\n", path, strerror(errno));
        return EXIT_FAILURE;
    }
    char folder[PATH_MAX] = "";
    const char *slash = strrchr(path, '/');
    if (slash != NULL) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
    }
    console runner = {stage, slash != NULL ? folder : NULL, isatty(STDERR_FILENO)};
    bool succeeded = run_lines(&runner, &source, keep_going);
    if (!from_input) {
        fclose(source.stream);
    }
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
