/* What the match costs on the wire, with a client that follows all of it. */
#include "rows.h"

#include "require.h"

enum { SPLATS_A_MESSAGE = 16, TICKS_A_SECOND = 30 };

typedef struct pairing {
    ink_server *server;
    ink_client *client;
    ink_peer peer;
    uint64_t messages;
} pairing;

static ink_client_status exchange(pairing *pair) {
    ink_error error;
    ink_bytes message;
    require_ok(ink_client_advance(pair->client, 1.0 / TICKS_A_SECOND, &error), &error);
    while (ink_client_poll(pair->client, &message)) {
        require_ok(ink_server_receive(pair->server, pair->peer, &message, &error), &error);
    }
    require_ok(ink_server_advance(pair->server, 1.0 / TICKS_A_SECOND, &error), &error);
    for (; ink_server_poll(pair->server, pair->peer, &message); pair->messages++) {
        require_ok(ink_client_receive(pair->client, &message, &error), &error);
    }
    ink_client_status status;
    ink_client_status_get(pair->client, &status, sizeof status);
    return status;
}

void measure_sending(const bench_run *run) {
    ink_world *served = level_world(run->level);
    ink_world *follower = level_world(run->level);
    pairing pair = {0};
    ink_error error;
    require_ok(ink_server_create(served, NULL, &pair.server, &error), &error);
    require_ok(ink_peer_add(pair.server, NULL, &pair.peer, &error), &error);
    require_ok(ink_client_create(follower, NULL, &pair.client, &error), &error);
    ink_client_status status = exchange(&pair);
    uint32_t sent = 0;
    for (; sent + SPLATS_A_MESSAGE <= run->shots; sent += SPLATS_A_MESSAGE) {
        level_paint(run->level, served, sent, SPLATS_A_MESSAGE, INK_HIT_NO_AREA);
        status = exchange(&pair);
        level_settle(served);
        level_settle(follower);
    }
    require(ink_world_hash(follower) == ink_world_hash(served) && status.repairs == 0,
            "the client differs from the server");
    report_row(run->report, run->rows[0], (double)status.received_bytes / sent,
               "%.1f splats a message, with headings, checksums, scores and region hashes",
               (double)sent / (double)pair.messages);
    ink_client_destroy(pair.client);
    ink_server_destroy(pair.server);
    ink_world_destroy(follower);
    ink_world_destroy(served);
}
