/* The commands that join and leave a server, and what the network asks of every other command. */
#include "console/answer.h"
#include "console/arguments.h"
#include "net/net.h"

#include <string.h>

/* A server that cannot commit changes and tells nothing more, but it can be rescued or stopped. */
static bool may_go_unsaved(const console_command *command) {
    return strcmp(command->name, "save") == 0 || strcmp(command->name, "quit") == 0 ||
           strcmp(command->name, "help") == 0;
}

bool console_step_network(console_call *call, const console_command *command) {
    const ink_status status = net_step(call->scene, &call->error);
    return !net_is_host(call->scene) || may_go_unsaved(command) || console_check(call, status);
}

void console_put_network(console_call *call) {
    if (call->scene->net == NULL) {
        return;
    }
    const net_figures figures = net_figures_get(call->scene);
    const bool host = net_is_host(call->scene);
    json_t *own =
        host ? json_pack("{ss si si sI sI}", "role", "server", "port", figures.port, "clients",
                         figures.clients, "overflows", (json_int_t)figures.overflows, "turned_away",
                         (json_int_t)figures.transport.turned_away)
             : json_pack("{ss sb si si}", "role", "client", "connected", !figures.lost,
                         "predictions", figures.predictions, "regions_mismatched",
                         figures.regions_mismatched);
    const struct {
        const char *name;
        uint64_t count;
    } counts[] = {{"sent_bytes", figures.transport.sent_bytes},
                  {"received_bytes", figures.transport.received_bytes},
                  {"held_bytes", figures.transport.held_bytes},
                  {"regions", figures.regions},
                  {"regions_waiting", figures.regions_waiting},
                  {"requests_waiting", figures.requests_waiting},
                  {"refused_requests", figures.refused_requests},
                  {"repairs", figures.repairs}};
    for (size_t index = 0; index < sizeof counts / sizeof *counts; index++) {
        json_object_set_new(own, counts[index].name, json_integer((json_int_t)counts[index].count));
    }
    json_object_set_new(own, "round_trip",
                        console_json_number(figures.transport.round_trip_seconds));
    console_put(call, "network", own);
}

static bool catch_up(console_call *call, double patience) {
    console_progress(call, "syncing", -1);
    if (!console_check(call, net_sync(call->scene, patience, &call->error))) {
        return false;
    }
    const uint32_t mismatched = net_figures_get(call->scene).regions_mismatched;
    if (mismatched > 0) {
        console_put_count(call, "regions_mismatched", mismatched);
    }
    return true;
}

static bool run_join(console_call *call) {
    char key_path[PATH_MAX];
    const bool keyed = console_has(call, "key-file");
    if ((keyed && !console_path(call, "key-file", key_path)) ||
        !console_check(call, net_join(call->scene, console_text(call, "HOST:PORT"),
                                      keyed ? key_path : NULL, &call->error))) {
        return false;
    }
    if (catch_up(call, NET_PATIENCE)) {
        return true;
    }
    net_end(call->scene, NULL);
    return false;
}

static bool check_guest(console_call *call) {
    return net_is_guest(call->scene) ||
           console_fail(call, net_is_host(call->scene) ? "this is the server"
                                                       : "there is no server: \"join\" one first");
}

static bool run_sync(console_call *call) {
    double patience = NET_PATIENCE;
    return console_positive(call, "patience", &patience) &&
           (net_is_host(call->scene) || (check_guest(call) && catch_up(call, patience)));
}

static bool run_leave(console_call *call) {
    if (!check_guest(call)) {
        return false;
    }
    if (net_settle(call->scene, NET_PATIENCE, &call->error) != INK_OK) {
        fprintf(stderr, "warning: the last requests got no answer: %s\n", call->error.message);
    }
    return console_check(call, net_end(call->scene, &call->error));
}

static bool run_quit(console_call *call) {
    call->console->quit = true;
    return true;
}

const console_command console_net_commands[] = {
    {"join", "HOST:PORT [key-file=F]", "Becomes a server's client, and catches up with it",
     run_join},
    {"sync", "[patience=30]", "Waits for the server's answers, and for all that it had by then",
     run_sync},
    {"leave", "", "Hangs up on the server, and keeps what it confirmed", run_leave},
    {"quit", "", "Ends the script, the server or the viewer", run_quit},
    {0}};
