/* The list of all commands, and `help`, which describes them. */
#include "console/answer.h"
#include "console/arguments.h"

#include <string.h>

static bool run_help(console_call *call);

static const console_command help_commands[] = {
    {"help", "[COMMAND]", "Lists the commands, or describes one", run_help}, {0}};

static const console_command *command_at(uint32_t index) {
    static const console_command *const groups[] = {console_scene_commands,
                                                    console_movable_commands,
                                                    console_ground_commands,
                                                    console_hit_commands,
                                                    console_area_commands,
                                                    console_query_commands,
                                                    console_instance_commands,
                                                    console_tile_commands,
                                                    console_ban_commands,
                                                    console_zone_commands,
                                                    console_event_commands,
                                                    console_backend_commands,
                                                    console_state_commands,
                                                    console_file_commands,
                                                    console_replay_commands,
                                                    console_net_commands,
                                                    console_setting_commands,
                                                    console_picture_commands,
                                                    help_commands,
                                                    NULL};
    for (const console_command *const *group = groups; *group != NULL; group++) {
        for (const console_command *command = *group; command->name != NULL; command++) {
            if (index-- == 0) {
                return command;
            }
        }
    }
    return NULL;
}

const char *console_command_name(uint32_t index) {
    const console_command *command = command_at(index);
    return command != NULL ? command->name : NULL;
}

static const char *name_at(const void *context, uint32_t index) {
    (void)context;
    return console_command_name(index);
}

const console_command *console_find_command(console_call *call, const char *name) {
    const console_command *command = NULL;
    for (uint32_t index = 0; (command = command_at(index)) != NULL; index++) {
        if (strcmp(command->name, name) == 0) {
            return command;
        }
    }
    console_fail_unknown(call, "command", name, name_at, NULL);
    console_fail(call, " (\"help\" lists them)");
    return NULL;
}

static bool run_help(console_call *call) {
    const console_command *command = NULL;
    if (!console_has(call, "COMMAND")) {
        json_t *names = json_array();
        for (uint32_t index = 0; (command = command_at(index)) != NULL; index++) {
            json_array_append_new(names, json_string(command->name));
        }
        console_put(call, "commands", names);
        return true;
    }
    command = console_find_command(call, console_text(call, "COMMAND"));
    if (command == NULL) {
        return false;
    }
    const char *gap = command->usage[0] != '\0' ? " " : "";
    console_put(call, "usage", json_sprintf("%s%s%s", command->name, gap, command->usage));
    console_put(call, "summary", json_string(command->summary));
    return true;
}

void console_print_commands(FILE *stream) {
    const console_command *command = NULL;
    for (uint32_t index = 0; (command = command_at(index)) != NULL; index++) {
        fprintf(stream, "  %-11s %s\n", command->name, command->summary);
    }
}
