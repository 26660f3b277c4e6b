/* Viewers, rooms, bans and listeners may come before `config`, which replaces the world. The last
 * line that set each is kept, to be run again in the new one. */
#include "console/answer.h"
#include "console/arguments.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const kinds[] = {"viewer", "room", "ban", "local ban", "listen", NULL};

/* These replace the state, and with it all bans but local ones. */
static const char *const replacing[] = {"reset", "open", "seek", NULL};

static bool is_among(const char *word, const char *const *words) {
    while (*words != NULL && strcmp(*words, word) != 0) {
        words++;
    }
    return *words != NULL;
}

static json_t *lines_of(scene *stage, const char *kind) {
    stage->fixtures = stage->fixtures != NULL ? stage->fixtures : json_object();
    if (json_object_get(stage->fixtures, kind) == NULL) {
        json_object_set_new(stage->fixtures, kind, json_object());
    }
    return json_object_get(stage->fixtures, kind);
}

void console_note_fixture(console_call *call, const console_command *command, const char *line) {
    if (is_among(command->name, replacing)) {
        json_object_del(call->scene->fixtures, "ban");
    }
    const bool undoes = strncmp(command->name, "un", 2) == 0;
    const char *kind = command->name + (undoes ? 2 : 0);
    const char *name = is_among(kind, kinds) ? console_text(call, "NAME") : NULL;
    if (name == NULL) {
        return;
    }
    if (strcmp(kind, "ban") == 0) {
        json_object_del(lines_of(call->scene, "ban"), name);
        json_object_del(lines_of(call->scene, "local ban"), name);
        kind = !undoes && console_has(call, "local") ? "local ban" : kind;
    }
    if (undoes) {
        json_object_del(lines_of(call->scene, kind), name);
    } else {
        json_object_set_new_nocheck(lines_of(call->scene, kind), name, json_string_nocheck(line));
    }
}

/* A listener keeps its owner as it moves, and may have gone with all of that owner's. */
static json_t *list_owners(const scene *stage) {
    json_t *lines = json_object_get(stage->fixtures, "listen");
    json_t *owners = json_object();
    const char *name = NULL;
    json_t *line = NULL;
    void *next = NULL;
    json_object_foreach_safe(lines, next, name, line) {
        const scene_sentry *sentry = scene_find_sentry(stage, name);
        if (sentry != NULL) {
            json_object_set_new_nocheck(owners, name, console_json_whole(sentry->desc.owner));
        } else {
            json_object_del(lines, name);
        }
    }
    return owners;
}

static void restore_owners(scene *stage, json_t *owners) {
    const char *name = NULL;
    json_t *owner = NULL;
    json_object_foreach(owners, name, owner) {
        const scene_sentry *sentry = scene_find_sentry(stage, name);
        if (sentry != NULL) {
            ink_listener_desc desc = sentry->desc;
            desc.owner = strtoull(json_string_value(owner), NULL, 10);
            scene_listen(stage, name, &desc, NULL);
        }
    }
}

static void run_again(console_call *call, const char *kind, json_t *lines) {
    const char *name = NULL;
    json_t *line = NULL;
    json_object_foreach(lines, name, line) {
        console_reply reply = console_execute(call->console, json_string_value(line));
        if (reply.cause != NULL) {
            fprintf(stderr, "warning: \"%s %s\" does not fit this configuration: %s\n", kind, name,
                    reply.cause);
        }
        console_reply_free(&reply);
    }
}

static uint64_t count_bans_and_harvests(const scene *stage) {
    ink_stats stats;
    ink_world_stats_get(stage->world, &stats, sizeof stats);
    return stats.bans + stats.harvests;
}

bool console_configure(console_call *call, const char *path) {
    scene *stage = call->scene;
    const uint64_t before = count_bans_and_harvests(stage);
    json_t *owners = list_owners(stage);
    const bool configured = console_check(call, scene_configure(stage, path, &call->error));
    if (configured) {
        json_t *fixtures = stage->fixtures;
        stage->fixtures = NULL;
        for (const char *const *kind = kinds; *kind != NULL; kind++) {
            run_again(call, *kind, json_object_get(fixtures, *kind));
        }
        json_decref(fixtures);
        restore_owners(stage, owners);
    }
    json_decref(owners);
    const uint64_t after = count_bans_and_harvests(stage);
    if (after < before) {
        fprintf(stderr, "warning: bans and harvests that this configuration loses: %" PRIu64 "\n",
                before - after);
    }
    return configured;
}
