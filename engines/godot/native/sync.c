/* Saves, and the two ends of a match. A peer of 0 stands for the server. */
#include "call.h"

static ink_status run_hash(gd_call *call) {
    return gd_answer(call, gd_int((int64_t)ink_world_hash(call->world)));
}

static ink_status run_save(gd_call *call) {
    ink_bytes snapshot;
    GD_TRY(ink_snapshot_write(call->world, NULL, 0, &snapshot, &call->error));
    return gd_answer(call, gd_bytes(snapshot));
}

/* Answers with what no longer fits, in words. */
/* With its second argument set, it answers false and reports nothing if the voxels differ. */
static ink_status run_load(gd_call *call) {
    const ink_bytes snapshot = gd_to_bytes(call->arguments[0]);
    ink_read_report report;
    const ink_status status =
        ink_snapshot_read(call->world, &snapshot, 1, NULL, &report, sizeof report, &call->error);
    if (status == INK_ERROR_ARGUMENT && gd_to_int(call->arguments[1])) {
        return gd_answer(call, gd_bool(false));
    }
    GD_TRY(status);
    return gd_answer(call, gd_text(report.message));
}

static ink_status run_reset(gd_call *call) {
    return ink_world_reset(call->world, &call->error);
}

static ink_status run_leave(gd_call *call) {
    ink_server_destroy(call->core->server);
    ink_client_destroy(call->core->client);
    call->core->server = NULL;
    call->core->client = NULL;
    return INK_OK;
}

static ink_status run_serve(gd_call *call) {
    static const gd_member members[] = {GD_MEMBER(ink_server_desc, level, NAME),
                                        GD_MEMBER(ink_server_desc, range, DOUBLE),
                                        GD_MEMBER(ink_server_desc, max_radius, DOUBLE),
                                        GD_MEMBER(ink_server_desc, max_rate, DOUBLE),
                                        {0}};
    ink_server_desc desc;
    ink_server_desc_init(&desc, sizeof desc);
    GD_TRY(gd_read(call, call->arguments[0], members, &desc));
    GD_TRY(run_leave(call));
    return ink_server_create(call->world, &desc, &call->core->server, &call->error);
}

static ink_status run_join(gd_call *call) {
    static const gd_member members[] = {
        GD_MEMBER(ink_client_desc, level, NAME), GD_MEMBER(ink_client_desc, everything, FLAG), {0}};
    ink_client_desc desc;
    ink_client_desc_init(&desc, sizeof desc);
    GD_TRY(gd_read(call, call->arguments[0], members, &desc));
    GD_TRY(run_leave(call));
    return ink_client_create(call->world, &desc, &call->core->client, &call->error);
}

static ink_peer peer_of(const gd_call *call) {
    return (ink_peer)gd_to_int(call->arguments[0]);
}

/* Adds one if the handle is 0, and answers with the handle. */
static ink_status run_set_peer(gd_call *call) {
    static const gd_member members[] = {GD_MEMBER(ink_peer_desc, team, INT32),
                                        GD_MEMBER(ink_peer_desc, layers, UINT32),
                                        GD_MEMBER(ink_peer_desc, permissions, UINT32),
                                        GD_MEMBER(ink_peer_desc, instigator, UINT64),
                                        {0}};
    ink_peer peer = peer_of(call);
    ink_peer_desc desc;
    ink_peer_desc_init(&desc, sizeof desc);
    GD_TRY(gd_read(call, call->arguments[1], members, &desc));
    GD_TRY(peer ? ink_peer_set(call->core->server, peer, &desc, &call->error)
                : ink_peer_add(call->core->server, &desc, &peer, &call->error));
    return gd_answer(call, gd_int((int64_t)peer));
}

static ink_status run_remove_peer(gd_call *call) {
    return ink_peer_remove(call->core->server, peer_of(call), &call->error);
}

static ink_status run_receive(gd_call *call) {
    const ink_bytes message = gd_to_bytes(call->arguments[1]);
    return peer_of(call)
               ? ink_server_receive(call->core->server, peer_of(call), &message, &call->error)
               : ink_client_receive(call->core->client, &message, &call->error);
}

static ink_status run_advance_link(gd_call *call) {
    const double seconds = gd_to_float(call->arguments[0]);
    return call->core->server ? ink_server_advance(call->core->server, seconds, &call->error)
                              : ink_client_advance(call->core->client, seconds, &call->error);
}

static ink_status run_messages(gd_call *call) {
    gd_value list = gd_empty(GD_TYPE(ARRAY));
    ink_bytes message;
    while (peer_of(call) ? ink_server_poll(call->core->server, peer_of(call), &message)
                         : ink_client_poll(call->core->client, &message)) {
        gd_append(&list, gd_bytes(message));
    }
    return gd_answer(call, list);
}

static ink_status run_sync(gd_call *call) {
    ink_client_sync(call->core->client);
    return INK_OK;
}

static ink_status run_client_status(gd_call *call) {
    static const gd_member members[] = {GD_MEMBER(ink_client_status, link, INT32),
                                        GD_MEMBER(ink_client_status, synced, FLAG),
                                        GD_MEMBER(ink_client_status, regions_mismatched, UINT32),
                                        GD_MEMBER(ink_client_status, predictions, UINT32),
                                        GD_MEMBER(ink_client_status, received_bytes, UINT64),
                                        GD_MEMBER(ink_client_status, reason, MESSAGE),
                                        {0}};
    ink_client_status status = {0};
    ink_client_status_get(call->core->client, &status, sizeof status);
    return gd_answer(call, gd_record(members, &status));
}

const gd_method gd_sync_methods[] = {{"hash", "", run_hash, false},
                                     {"save", "", run_save, false},
                                     {"load", "Bb", run_load, false},
                                     {"reset", "", run_reset, false},
                                     {"leave", "", run_leave, true},
                                     {"serve", "d", run_serve, false},
                                     {"join", "d", run_join, false},
                                     {"set_peer", "id", run_set_peer, false},
                                     {"remove_peer", "i", run_remove_peer, false},
                                     {"receive", "iB", run_receive, false},
                                     {"advance_link", "f", run_advance_link, false},
                                     {"messages", "i", run_messages, false},
                                     {"sync", "", run_sync, false},
                                     {"client_status", "", run_client_status, false},
                                     {0}};
