/* Carries messages between a server and its clients. */
#include "lobby.h"

ink_server_desc plain_server(void) {
    ink_server_desc desc;
    ink_server_desc_init(&desc, sizeof desc);
    return desc;
}

lobby *open_lobby(ink_world *world, const ink_server_desc *desc) {
    lobby *match = calloc(1, sizeof *match);
    if (!match) {
        abort();
    }
    match->world = world;
    assert_ok(ink_server_create(world, desc, &match->server, NULL));
    return match;
}

player *join(lobby *match, ink_world *world, const ink_client_desc *desc,
             const ink_peer_desc *peer) {
    player *who = match->players;
    while (who->client) {
        who++;
    }
    who->world = world;
    assert_ok(ink_client_create(world, desc, &who->client, NULL));
    assert_ok(ink_peer_add(match->server, peer, &who->peer, NULL));
    return who;
}

void take_letter(channel *way, size_t index) {
    free_bytes(way->letters[index].bytes);
    memmove(way->letters + index, way->letters + index + 1,
            (--way->count - index) * sizeof(letter));
}

static void close_channel(channel *way) {
    for (size_t index = 0; index < way->count; index++) {
        free_bytes(way->letters[index].bytes);
    }
    free(way->letters);
}

void leave(lobby *match, player *who) {
    assert_ok(ink_peer_remove(match->server, who->peer, NULL));
    ink_client_destroy(who->client);
    ink_world_destroy(who->world);
    close_channel(&who->up);
    close_channel(&who->down);
    *who = (player){0};
}

static player *next_player(lobby *match, int *seat) {
    while (*seat < SEATS && !match->players[*seat].client) {
        ++*seat;
    }
    return *seat < SEATS ? &match->players[(*seat)++] : NULL;
}

void close_lobby(lobby *match) {
    int seat = 0;
    for (player *who; (who = next_player(match, &seat));) {
        leave(match, who);
    }
    ink_server_destroy(match->server);
    ink_world_destroy(match->world);
    free(match);
}

static void post(lobby *match, channel *way, ink_bytes bytes) {
    const weather *odds = &match->weather;
    dice *random = &match->random;
    int copies = roll(random, 0, 1) < odds->drop ? 0 : roll(random, 0, 1) < odds->repeat ? 2 : 1;
    for (; copies > 0; copies--) {
        letter *letters = realloc(way->letters, (way->count + 1) * sizeof(letter));
        if (!letters) {
            abort();
        }
        way->letters = letters;
        letters[way->count++] =
            (letter){copy_bytes(bytes), match->tick + (int)roll(random, 0, odds->latency)};
    }
    if (roll(random, 0, 1) < odds->stall) {
        way->stalled_until = match->tick + (int)roll(random, 5, 60);
    }
}

static bool is_open(const lobby *match, const channel *way) {
    return match->tick >= way->stalled_until;
}

static bool has_arrived(const lobby *match, const channel *way) {
    return is_open(match, way) && way->count > 0 && way->letters->due <= match->tick;
}

static void expect(const lobby *match, ink_status status) {
    assert_ok(status == INK_ERROR_MEMORY && match->short_of_memory ? INK_OK : status);
}

void clients_speak(lobby *match) {
    int seat = 0;
    for (player *who; (who = next_player(match, &seat));) {
        expect(match, ink_client_advance(who->client, TICK, NULL));
        for (ink_bytes bytes; is_open(match, &who->up) && ink_client_poll(who->client, &bytes);) {
            post(match, &who->up, bytes);
        }
    }
}

void server_works(lobby *match) {
    int seat = 0;
    for (player *who; (who = next_player(match, &seat));) {
        for (; has_arrived(match, &who->up); take_letter(&who->up, 0)) {
            expect(match,
                   ink_server_receive(match->server, who->peer, &who->up.letters->bytes, NULL));
        }
    }
    expect(match, ink_server_advance(match->server, TICK, NULL));
    seat = 0;
    for (player *who; (who = next_player(match, &seat));) {
        for (ink_bytes bytes;
             is_open(match, &who->down) && ink_server_poll(match->server, who->peer, &bytes);) {
            post(match, &who->down, bytes);
        }
    }
}

void clients_listen(lobby *match) {
    int seat = 0;
    for (player *who; (who = next_player(match, &seat));) {
        for (; has_arrived(match, &who->down); take_letter(&who->down, 0)) {
            const ink_status status =
                ink_client_receive(who->client, &who->down.letters->bytes, NULL);
            if (status_of(who).link == INK_LINK_REFUSED) {
                assert_int_equal(status, INK_ERROR_AUTHORITY);
            } else {
                expect(match, status);
            }
        }
    }
    match->tick++;
}

void run(lobby *match, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        clients_speak(match);
        server_works(match);
        clients_listen(match);
    }
}

/* The first time round, one client may be done before another's last request is heard. */
int run_until_synced(lobby *match) {
    const int start = match->tick;
    for (int turn = 0; turn < 2; turn++) {
        int seat = 0;
        for (player *who; (who = next_player(match, &seat));) {
            ink_client_sync(who->client);
        }
        seat = 0;
        for (const player *who; (who = next_player(match, &seat));) {
            while (!status_of(who).synced) {
                assert_in_range(match->tick - start, 0, 3000);
                run(match, 1);
            }
        }
    }
    return match->tick - start;
}

ink_client_status status_of(const player *who) {
    ink_client_status status;
    ink_client_status_get(who->client, &status, sizeof status);
    return status;
}

ink_peer_status peer_status_of(const lobby *match, const player *who) {
    ink_peer_status status;
    assert_ok(ink_peer_status_get(match->server, who->peer, &status, sizeof status, NULL));
    return status;
}
