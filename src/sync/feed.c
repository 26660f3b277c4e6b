/* Keeps each client's regions in step with its viewers. A region goes a chunk at a time, as its
 * cells then are, while its edits go on: each chunk puts right whatever came before it. */
#include "sync/server.h"

static double distance_to(const ink_server *server, const ink_peer_state *peer, ink_key region) {
    const ink_bounds bounds = ink_region_bounds(server->stage->state->surfaces, region);
    double least = region.kind == INK_REGION_COMMON + 1 ? 0 : INFINITY;
    for (uint32_t index = 0; index < peer->interest.count && !ink_bounds_is_empty(&bounds);
         index++) {
        least = ink_min(least, ink_bounds_distance_squared(&bounds, peer->interest.viewers[index]));
    }
    return sqrt(least);
}

bool ink_peer_wants(const ink_server *server, const ink_peer_state *peer, ink_key region,
                    double reach) {
    return peer->interest.everything ||
           distance_to(server, peer, region) * server->stage->state->surfaces->space->voxel_size <=
               reach * server->desc.range;
}

ink_listing ink_server_list(const ink_server *server, ink_follow *follow, bool hashed) {
    ink_state *state = server->stage->state;
    ink_region_entry *entry = ink_table_find(&state->ledger.regions, follow->key);
    if (entry && entry->signed_version != state->surfaces->version + 1) {
        entry->signed_version = state->surfaces->version + 1;
        entry->signature = ink_region_signature(state->surfaces, follow->key);
    }
    /* One that has left the ledger is spent, and is followed only until the next review. */
    follow->signature =
        (uint32_t)(entry ? entry->signature : ink_region_signature(state->surfaces, follow->key));
    hashed = hashed && follow->complete && !follow->pending;
    return (ink_listing){follow->key, follow->signature, hashed,
                         hashed ? ink_state_region_hash(state, follow->key) : 0};
}

static bool is_spent(void *context, const void *entry) {
    ink_state *state = context;
    const ink_key region = ((const ink_region_entry *)entry)->key;
    return ink_region_is_vacant(state->surfaces, region) &&
           ink_state_region_hash(state, region) == 0;
}

void ink_forget_spent_regions(ink_state *state) {
    if (state->ledger.may_be_spent) {
        ink_table_remove_if(&state->ledger.regions, is_spent, state);
        state->ledger.may_be_spent = false;
    }
}

/* A region is kept a little farther out than it is fetched, so that none comes and goes at a
 * border. */
static void drop_unwanted(const ink_server *server, ink_peer_state *peer) {
    const double kept_reach = 1.25;
    const ink_ledger *ledger = &server->stage->state->ledger;
    size_t cursor = 0;
    for (ink_follow *follow; (follow = ink_table_next(&peer->follows, &cursor));) {
        const ink_key region = follow->key;
        if (ink_table_find(&ledger->regions, region) &&
            ink_peer_wants(server, peer, region, kept_reach)) {
            continue;
        }
        if (follow->told) {
            (void)ink_code_region(ink_peer_say(server, peer, INK_WORD_DROP, 0), region);
        }
        peer->sending = ink_key_equal(&region, &peer->sending) ? (ink_key){0} : peer->sending;
        ink_table_remove(&peer->follows, follow);
        cursor--; /* another may have moved into its slot */
    }
}

static void review_interest(const ink_server *server, ink_peer_state *peer) {
    const ink_ledger *ledger = &server->stage->state->ledger;
    drop_unwanted(server, peer);
    size_t cursor = 0;
    for (const ink_key *region; (region = ink_table_next(&ledger->regions, &cursor));) {
        if (!ink_table_find(&peer->follows, *region) && ink_peer_wants(server, peer, *region, 1) &&
            ink_table_reserve(&peer->follows, ledger->memory, 1)) {
            ((ink_follow *)ink_table_insert(&peer->follows, *region))->pending = true;
        }
    }
}

static bool begin_nearest(const ink_server *server, ink_peer_state *peer) {
    ink_follow *nearest = NULL;
    double least = INFINITY;
    size_t cursor = 0;
    for (ink_follow *follow; (follow = ink_table_next(&peer->follows, &cursor));) {
        const double distance = follow->pending ? distance_to(server, peer, follow->key) : INFINITY;
        if (follow->pending && (!nearest || distance < least)) {
            nearest = follow;
            least = distance;
        }
    }
    if (nearest) {
        *nearest = (ink_follow){.key = nearest->key, .told = true};
        peer->sending = nearest->key;
        peer->sent_up_to = (ink_key){0};
        peer->harvests_sent = (ink_harvest_limit){0};
        (void)ink_code_listing(ink_peer_say(server, peer, INK_WORD_FOLLOW, 0),
                               ink_server_list(server, nearest, false));
    }
    return nearest != NULL;
}

/* Each chunk of harvests costs a pass over all of them, so these are large. At under 72 bytes a
 * harvest, one still takes less than a third of a message. */
enum { MOST_CHUNK_HARVESTS = 1 << 18 };

/* Returns its size. While harvests remain, the last range of cells goes again with each chunk. */
static size_t send_chunk(const ink_server *server, ink_peer_state *peer, size_t budget) {
    ink_coder *coder = ink_peer_say(server, peer, INK_WORD_CHUNK, 0);
    ink_contents_coder contents = {.coder = coder,
                                   .state = server->stage->state,
                                   .harvests.after = peer->harvests_sent,
                                   .most_harvests = MOST_CHUNK_HARVESTS};
    const size_t start = coder->out->count;
    (void)ink_code_region(coder, peer->sending);
    if (ink_code_flag(coder, peer->sent_up_to.kind != 0)) {
        (void)ink_code_cell(coder, peer->sending, (ink_key){0}, peer->sent_up_to);
    }
    const ink_key last =
        ink_write_contents(&contents, peer->sending, peer->sent_up_to, start + budget);
    if (last.kind != 0) {
        peer->sent_up_to = last;
    } else {
        (void)ink_code_harvest_limit(coder, contents.harvests.after);
        peer->harvests_sent = ink_code_harvest_limit(coder, contents.harvests.until);
    }
    if (last.kind == 0 && !peer->harvests_sent.set) {
        ((ink_follow *)ink_table_find(&peer->follows, peer->sending))->complete = true;
        peer->sending = (ink_key){0};
    }
    const size_t size = coder->out->count - start;
    ink_peer_flush_chunk(server, peer);
    return size;
}

static void send_regions(const ink_server *server, ink_peer_state *peer) {
    enum { LEAST_COST = 64, LARGEST_CHUNK = 1 << 16 };
    size_t budget = server->desc.catch_up_bytes;
    const bool keeps_up =
        ink_outbox_size(&peer->outbox) - ink_outbox_open_size(&peer->outbox) <= budget;
    while (keeps_up && budget > 0 &&
           ink_outbox_size(&peer->outbox) <= server->desc.max_queue_bytes / 2 &&
           (peer->sending.kind != 0 || begin_nearest(server, peer))) {
        const size_t cost =
            LEAST_COST + send_chunk(server, peer, budget < LARGEST_CHUNK ? budget : LARGEST_CHUNK);
        budget -= cost < budget ? cost : budget;
    }
    peer->status.regions_waiting = peer->sending.kind != 0;
    size_t cursor = 0;
    for (const ink_follow *follow; (follow = ink_table_next(&peer->follows, &cursor));) {
        peer->status.regions_waiting += follow->pending;
    }
}

/* The score is worked out when the first client needs it. */
typedef struct scoring {
    ink_coverage score;
    bool known;
} scoring;

static void send_status(const ink_server *server, ink_peer_state *peer, scoring *tally,
                        bool in_full) {
    const ink_state *state = server->stage->state;
    if (!tally->known) {
        ink_selection all = ink_selection_of_all(state->surfaces->space);
        all.scoring_only = true;
        all.showing_any = ink_layers_owning(state->layers);
        *tally = (scoring){ink_score_coverage(&state->score, &all), true};
    }
    bool changed = tally->score.area != peer->score.area;
    for (int layer = 0; layer < state->layers->count; layer++) {
        changed = changed || tally->score.owned[layer] != peer->score.owned[layer];
    }
    const uint64_t answered = ink_peer_requests(peer) > 0
                                  ? peer->requests.items[peer->first_request].id - 1
                                  : peer->heard;
    ink_bulletin bulletin = {answered, peer->status.regions_waiting, changed || in_full,
                             tally->score};
    ink_code_bulletin(ink_peer_say(server, peer, INK_WORD_STATUS, 0), state, &bulletin);
    peer->score = tally->score;
    peer->since_beat = 0;
}

static void send_audit(const ink_server *server, ink_peer_state *peer, uint64_t token) {
    ink_coder *coder = ink_peer_say(server, peer, INK_WORD_AUDIT, 0);
    (void)ink_code_number(coder, token, 4, UINT64_MAX);
    size_t cursor = 0;
    for (ink_follow *follow; (follow = ink_table_next(&peer->follows, &cursor));) {
        if (follow->told && ink_code_flag(coder, true)) {
            (void)ink_code_listing(coder, ink_server_list(server, follow, true));
        }
    }
    (void)ink_code_flag(coder, false);
    peer->wants_audit = false;
}

static void send_check(const ink_server *server, ink_peer_state *peer) {
    ink_follow *follow = ink_table_next(&peer->follows, &peer->check_cursor);
    if (!follow) {
        peer->check_cursor = 0;
        follow = ink_table_next(&peer->follows, &peer->check_cursor);
    }
    if (follow && follow->told) {
        (void)ink_code_listing(ink_peer_say(server, peer, INK_WORD_CHECK, 0),
                               ink_server_list(server, follow, true));
    }
}

static void feed_peer(const ink_server *server, ink_peer_state *peer, scoring *tally) {
    const double rounding = 1e-9;
    review_interest(server, peer);
    send_regions(server, peer);
    const bool syncs =
        peer->sync_token != 0 && peer->status.regions_waiting == 0 && ink_peer_requests(peer) == 0;
    if (syncs || peer->wants_audit) {
        send_status(server, peer, tally, true);
        send_audit(server, peer, syncs ? peer->sync_token : 0);
        peer->sync_token = syncs ? 0 : peer->sync_token;
    } else if (peer->since_beat + rounding >= INK_HEARTBEAT_SECONDS) {
        send_status(server, peer, tally, false);
        send_check(server, peer);
    }
    if (peer->since_sent + rounding >= peer->period) {
        ink_peer_flush(server, peer);
    }
}

void ink_server_feed(ink_server *server, double seconds) {
    scoring tally = {.known = false};
    ink_server_follow_surfaces(server);
    ink_forget_spent_regions(server->stage->state);
    for (size_t slot = 0; slot < server->slots.count; slot++) {
        ink_peer_state *peer = server->slots.items[slot].peer;
        if (peer && peer->status.link == INK_LINK_JOINED) {
            peer->since_sent += seconds;
            peer->since_beat += seconds;
            feed_peer(server, peer, &tally);
        }
    }
}
