/* A server and its clients in one process, with channels between them that misbehave on demand. */
#ifndef TESTS_CORE_LOBBY_H
#define TESTS_CORE_LOBBY_H

#include "twins.h"

#define TICK (1.0 / 30)

typedef struct letter {
    ink_bytes bytes;
    int due;
} letter;

/* Nothing is delivered before the tick `stalled_until`, and nothing is polled into it. */
typedef struct channel {
    letter *letters;
    size_t count;
    int stalled_until;
} channel;

/* The most ticks on the way, and chances for each message. */
typedef struct weather {
    double latency, stall, drop, repeat;
} weather;

/* With no client, the seat is free. */
typedef struct player {
    ink_world *world;
    ink_client *client;
    ink_peer peer;
    channel up, down;
} player;

enum { SEATS = 64 };

typedef struct lobby {
    ink_world *world;
    ink_server *server;
    player players[SEATS];
    weather weather;
    dice random;
    int tick;
    bool short_of_memory; /* so calls may fail for that */
} lobby;

/* These take the worlds over. Any description may be NULL. */
lobby *open_lobby(ink_world *world, const ink_server_desc *desc);
player *join(lobby *match, ink_world *world, const ink_client_desc *desc,
             const ink_peer_desc *peer);
void leave(lobby *match, player *who);
void close_lobby(lobby *match);

/* A tick is these three: each client sends, the server receives and sends, and each receives. */
void clients_speak(lobby *match);
void server_works(lobby *match);
void clients_listen(lobby *match);
void run(lobby *match, int ticks);

/* Runs until every client is in step, and returns the ticks that it took. */
int run_until_synced(lobby *match);

void take_letter(channel *way, size_t index);
ink_client_status status_of(const player *who);
ink_peer_status peer_status_of(const lobby *match, const player *who);
ink_server_desc plain_server(void);

#endif
