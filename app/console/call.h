/* One command being run: its arguments, and the answer that it builds. A function that returns
 * false has written the cause. */
#ifndef APP_CONSOLE_CALL_H
#define APP_CONSOLE_CALL_H

#include "console/console.h"

#include <jansson.h>
#include <limits.h>
#include <stdio.h>

enum { CONSOLE_MAX_WORDS = 128, CONSOLE_CAUSE_SIZE = 1024 };

typedef struct console_call console_call;

/* The usage is also the grammar. In it, WORD is a positional argument, key=VALUE an option and a
 * lower-case word a flag. Brackets mark what may be left out, and "..." what may be repeated. */
typedef struct console_command {
    const char *name;
    const char *usage;
    const char *summary;
    bool (*run)(console_call *call);
} console_command;

/* Each ends with a NULL name. */
extern const console_command console_scene_commands[];
extern const console_command console_movable_commands[];
extern const console_command console_ground_commands[];
extern const console_command console_hit_commands[];
extern const console_command console_area_commands[];
extern const console_command console_query_commands[];
extern const console_command console_state_commands[];
extern const console_command console_instance_commands[];
extern const console_command console_tile_commands[];
extern const console_command console_ban_commands[];
extern const console_command console_zone_commands[];
extern const console_command console_event_commands[];
extern const console_command console_backend_commands[];
extern const console_command console_file_commands[];
extern const console_command console_replay_commands[];
extern const console_command console_net_commands[];
extern const console_command console_setting_commands[];
extern const console_command console_picture_commands[];

/* Named as in the usage. A flag's value is empty. */
typedef struct console_argument {
    char name[24];
    const char *value;
} console_argument;

struct console_call {
    console *console;
    scene *scene;
    ink_world *world;
    console_argument arguments[CONSOLE_MAX_WORDS];
    uint32_t argument_count;
    json_t *answer;
    FILE *list; /* see console_list_begin */
    char *list_text;
    size_t list_size;
    bool progress_shown;
    ink_error error; /* for calls into the library: see console_check */
    char cause[CONSOLE_CAUSE_SIZE];
};

/* words.c */

typedef struct console_word {
    char *text;
    char *equals; /* the first "=" that comes before any quote, or NULL */
} console_word;

typedef struct console_words {
    console_word words[CONSOLE_MAX_WORDS];
    uint32_t count;
    bool has_comment;
} console_words;

/* Cuts the line up in place. */
bool console_split(console_call *call, char *line, console_words *words);

/* usage.c: matches the words after the first with the command's usage. */
bool console_bind(console_call *call, const console_command *command, const console_words *words);

/* commands.c */
const console_command *console_find_command(console_call *call, const char *name);

/* instance_commands.c: updates the world, and fails if shaders place too many instances to list. */
bool console_prepare_listing(console_call *call);

/* fixtures.c: the first follows each command that succeeds. The second is scene_configure, but it
 * keeps viewers, rooms, bans and listeners. */
void console_note_fixture(console_call *call, const console_command *command, const char *line);
bool console_configure(console_call *call, const char *path);

/* net_commands.c */

/* Before and after each command. It fails on a server that cannot commit. */
bool console_step_network(console_call *call, const console_command *command);

/* Adds "network", if there is one. */
void console_put_network(console_call *call);

/* cause.c */

/* Adds to the cause, so that a caller can go on where its callee left off. */
bool console_fail(console_call *call, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Turns a status, described in call->error, into the command's failure. */
bool console_check(console_call *call, ink_status status);

/* Fails with the nearest of the names, or else lists them. `name_at` gives NULL past the last. */
typedef const char *(*console_name_source)(const void *context, uint32_t index);
bool console_fail_unknown(console_call *call, const char *kind, const char *typed,
                          console_name_source name_at, const void *context);

/* progress.c: `done` runs from 0 to 1, or is negative if it is not known. */
void console_progress(console_call *call, const char *activity, double done);
void console_progress_end(console_call *call);
ink_status console_update(console_call *call);

#endif
