/* Runs one line: splits it, finds its command, runs that, updates the world and polls listeners. */
#include "console/answer.h"

#include <stdlib.h>
#include <string.h>

console_reply console_reply_failure(const char *cause) {
    json_t *answer = json_pack("{so}", "error", json_text(cause));
    console_reply reply = {json_dumps(answer, 0), strdup(cause)};
    json_decref(answer);
    if (reply.json == NULL || reply.cause == NULL) {
        abort(); /* No memory is left to say so with, and silence would pass for success. */
    }
    return reply;
}

void console_reply_free(console_reply *reply) {
    free(reply->json);
    free(reply->cause);
    *reply = (console_reply){0};
}

static bool run_words(console_call *call, const console_words *words, const char *line) {
    const console_command *command = console_find_command(call, words->words[0].text);
    if (command == NULL || !console_bind(call, command, words) ||
        !console_step_network(call, command)) {
        return false;
    }
    bool succeeded = command->run(call);
    console_progress_end(call);
    if (succeeded) {
        console_note_fixture(call, command, line);
    }
    succeeded = succeeded && console_step_network(call, command);

    /* The command has had its effect by now, so a failed update or poll cannot fail it. */
    if (console_update(call) != INK_OK && succeeded) {
        fprintf(stderr, "warning: instances are behind the paint: %s\n", call->error.message);
    }
    if (ink_zones_poll(call->scene->world, &call->error) != INK_OK && succeeded) {
        fprintf(stderr, "warning: listeners are behind the paint: %s\n", call->error.message);
    }
    scene_drain_events(call->scene);
    return succeeded;
}

static console_reply execute(console_call *call, const char *line, char *copy) {
    console_words words;
    if (!console_split(call, copy, &words)) {
        return console_reply_failure(call->cause);
    }
    if (words.count == 0) {
        return (console_reply){0};
    }
    bool succeeded = run_words(call, &words, line);
    char *json = console_answer_finish(call);
    if (succeeded && json != NULL) {
        return (console_reply){.json = json};
    }
    free(json);
    return console_reply_failure(succeeded ? "out of memory for the answer" : call->cause);
}

console_reply console_execute(console *runner, const char *line) {
    console_call call = {.console = runner,
                         .scene = runner->scene,
                         .world = runner->scene->world,
                         .answer = json_object()};
    char *copy = strdup(line);
    console_reply reply = copy != NULL && call.answer != NULL
                              ? execute(&call, line, copy)
                              : console_reply_failure("out of memory");
    json_decref(call.answer);
    free(copy);
    return reply;
}
