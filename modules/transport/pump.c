/* The thread that moves packets between ENet and the links, and ends connections. */
#include "pump.h"

#include <enet/utility.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <time.h>
#include <unistd.h>

static const double linger_seconds = 1;

/* A server that is starting has this long to open its port, after the system has said it is shut.
 */
static const double absent_seconds = 0.75;

enum {
    BUSY_MILLISECONDS = 10,
    IDLE_MILLISECONDS = 100,
    EVENTS_PER_TURN = 1024,
    RESENDS_IN_SILENCE = 20,
    MOST_PACKETS_OUT_OF_ORDER = 2 * LINK_WINDOW_BYTES / LINK_PIECE_COST
};

static double now_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

bool ink_bell_create(pump_bell *bell) {
    if (pipe(bell->ends) != 0) {
        return false;
    }
    fcntl(bell->ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(bell->ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

void ink_bell_destroy(pump_bell *bell) {
    if (bell->ends[0] != bell->ends[1]) {
        close(bell->ends[0]);
        close(bell->ends[1]);
    }
}

void ink_bell_ring(pump_bell *bell) {
    bell->rung = bell->rung || write(bell->ends[1], "", 1) == 1;
}

void ink_bell_hush(pump_bell *bell) {
    char byte = 0;
    bell->rung = bell->rung && read(bell->ends[0], &byte, 1) != 1;
}

/* ENet gives up at the first resend after that long. It takes zero for its own 5 to 30 seconds. */
static void set_timeout(ENetPeer *peer, double seconds) {
    const enet_uint32 milliseconds = 1 + (enet_uint32)(1000 * seconds);
    enet_peer_timeout(peer, 0, milliseconds, milliseconds);
}

pump_slot *ink_pump_adopt(ink_transport *transport, ENetPeer *peer) {
    for (uint32_t index = 0; index < transport->slot_count; index++) {
        pump_slot *slot = &transport->slots[index];
        if (!slot->used) {
            *slot = (pump_slot){.generation = slot->generation + 1,
                                .used = true,
                                .peer = peer,
                                .deadline = now_seconds() + transport->desc.handshake_seconds};
            ink_link_begin(&slot->link, transport->listening, transport->desc.key);
            peer->data = slot;
            set_timeout(peer, transport->desc.silence_seconds);
            return slot;
        }
    }
    return NULL;
}

void ink_pump_release(pump_slot *slot) {
    ink_link_free(&slot->link);
    slot->used = false;
}

static void end(pump_slot *slot, link_ending ending) {
    const bool both_left = ending == LINK_HUNG_UP || ending == LINK_STOPPED;
    const bool unsent = slot->link.outbox.first != NULL;
    if (slot->flushing && slot->ending == LINK_HUNG_UP && (unsent || !both_left)) {
        slot->ending = LINK_CUT_SHORT;
    }
    if (slot->ending == LINK_ALIVE) {
        slot->ending = ending;
        slot->deadline = now_seconds() + linger_seconds;
    }
    slot->flushing = false;
}

static void hasten(pump_slot *slot, double seconds) {
    const double soon = now_seconds() + seconds;
    slot->deadline = soon < slot->deadline ? soon : slot->deadline;
}

void ink_pump_close(const ink_transport *transport, pump_slot *slot, link_ending ending) {
    if (slot->ending == LINK_ALIVE) {
        slot->ending = ending;
        slot->deadline = now_seconds() + transport->desc.silence_seconds;
        slot->flushing = slot->admitted;
    }
}

static void let_go(ink_transport *transport, pump_slot *slot, link_ending ending) {
    end(slot, ending);
    enet_peer_disconnect_now(slot->peer, slot->ending);
    slot->peer->data = NULL;
    slot->peer = NULL;
    if (transport->listening && !slot->admitted) {
        transport->totals.turned_away++;
        ink_pump_release(slot);
    }
}

bool ink_pump_has_event(const ink_transport *transport, const pump_slot *slot) {
    return slot->used && (slot->admitted || !transport->listening) &&
           (slot->admitted != slot->announced || slot->link.inbox.first != NULL ||
            slot->peer == NULL);
}

static void admit(ink_transport *transport, pump_slot *slot) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < transport->slot_count; index++) {
        const pump_slot *other = &transport->slots[index];
        count += other->used && other->admitted && other->ending == LINK_ALIVE;
    }
    slot->admitted = count < transport->desc.max_connections;
    if (!slot->admitted) {
        end(slot, LINK_FULL);
    }
}

static void on_packet(ink_transport *transport, pump_slot *slot, const ENetPacket *packet) {
    if (slot->ending != LINK_ALIVE && !slot->flushing) {
        return;
    }
    const link_ending ending = ink_link_receive(&slot->link, packet->data, packet->dataLength);
    if (ending != LINK_ALIVE) {
        end(slot, ending);
    } else if (slot->link.stage == LINK_OPEN && !slot->admitted) {
        admit(transport, slot);
    }
}

static void on_event(ink_transport *transport, const ENetEvent *event) {
    pump_slot *slot = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        slot = slot != NULL ? slot : ink_pump_adopt(transport, event->peer);
        if (slot != NULL) {
            slot->connected = true;
        } else {
            enet_peer_disconnect_now(event->peer, LINK_FULL);
        }
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (slot != NULL) {
            on_packet(transport, slot, event->packet);
        }
        enet_packet_destroy(event->packet);
    } else if (slot != NULL) {
        const link_ending unspoken = slot->connected ? LINK_SILENT : LINK_ABSENT;
        const link_ending spoken = event->data < LINK_ENDING_COUNT ? event->data : LINK_HUNG_UP;
        let_go(transport, slot, event->data == 0 ? unspoken : spoken);
    }
}

static void on_shut_port(ink_transport *transport) {
    pump_slot *slot = &transport->slots[0];
    if (slot->peer != NULL && slot->connected) {
        let_go(transport, slot, LINK_GONE);
    } else {
        hasten(slot, absent_seconds);
    }
}

/* Returns whether there may be more. */
static bool service(ink_transport *transport) {
    for (int count = 0; count < EVENTS_PER_TURN; count++) {
        ENetEvent event;
        errno = 0;
        const int result = enet_host_service(transport->host, &event, 0);
        if (result < 0 && errno == ECONNREFUSED && !transport->listening) {
            on_shut_port(transport);
        }
        if (result <= 0) {
            return false;
        }
        on_event(transport, &event);
    }
    return true;
}

static void feed(pump_slot *slot) {
    uint8_t bytes[LINK_PACKET_BYTES];
    size_t size = 0;
    while ((size = ink_link_next_packet(&slot->link, bytes)) > 0) {
        ENetPacket *packet = enet_packet_create(bytes, size, ENET_PACKET_FLAG_RELIABLE);
        if (packet == NULL || enet_peer_send(slot->peer, 0, packet) != 0) {
            enet_packet_destroy(packet);
            end(slot, LINK_NO_MEMORY);
            return;
        }
    }
}

/* ENet limits the bytes that wait for an earlier packet, but not how many packets do. */
static bool hoards(const ENetPeer *peer) {
    ENetChannel *channel = peer->channels;
    return channel != NULL &&
           (!enet_list_empty(&channel->incomingUnreliableCommands) ||
            enet_list_size(&channel->incomingReliableCommands) > MOST_PACKETS_OUT_OF_ORDER);
}

/* ENet doubles its wait after each resend and has no setting for a cap, so it would sleep through
 * the end of an outage and then give up. `earliestTimeout` is set until an answer comes. */
static void keep_resending(ENetPeer *peer) {
    if (peer->earliestTimeout == 0) {
        return;
    }
    const enet_uint32 longest = ENET_MAX(peer->timeoutMaximum / RESENDS_IN_SILENCE,
                                         peer->roundTripTime + 4 * peer->roundTripTimeVariance);
    for (ENetListIterator entry = enet_list_begin(&peer->sentReliableCommands);
         entry != enet_list_end(&peer->sentReliableCommands); entry = enet_list_next(entry)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)entry;
        command->roundTripTimeout = ENET_MIN(command->roundTripTimeout, longest);
    }
    peer->nextTimeout = peer->host->serviceTime;
}

static void tend(ink_transport *transport, pump_slot *slot, double now) {
    const bool overdue = now > slot->deadline && (!slot->admitted || slot->ending != LINK_ALIVE);
    if (overdue || (slot->ending != LINK_ALIVE && !slot->connected)) {
        let_go(transport, slot, slot->connected ? LINK_SLOW_HANDSHAKE : LINK_ABSENT);
        return;
    }
    if (hoards(slot->peer)) {
        let_go(transport, slot, LINK_TOO_MUCH);
        return;
    }
    if (slot->peer->state != ENET_PEER_STATE_CONNECTED || !slot->connected) {
        return;
    }
    keep_resending(slot->peer);
    if (slot->flushing && slot->link.outbox.first == NULL &&
        slot->peer->reliableDataInTransit == 0) {
        slot->flushing = false;
        hasten(slot, linger_seconds);
    }
    const uint32_t sent_before = slot->link.sent;
    if (slot->ending == LINK_ALIVE || slot->flushing) {
        feed(slot);
    }
    if (slot->flushing && slot->link.sent != sent_before && !transport->stopping) {
        slot->deadline = now + transport->desc.silence_seconds;
    }
    if (slot->ending != LINK_ALIVE && !slot->flushing) {
        enet_peer_disconnect_later(slot->peer, slot->ending);
    }
}

/* A peer takes a place with its first packet, and ENet raises no event until its second. */
static void hurry_newcomers(ink_transport *transport) {
    const ENetHost *host = transport->host;
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            set_timeout(peer, transport->desc.handshake_seconds);
        }
    }
}

/* ENet resends and pings only while it is called. With no peer, only a packet can bring work. */
static int patience(const ENetHost *host) {
    int milliseconds = -1;
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            continue;
        }
        if (!enet_list_empty(&peer->sentReliableCommands) ||
            !enet_list_empty(&peer->outgoingCommands) || peer->state != ENET_PEER_STATE_CONNECTED) {
            return BUSY_MILLISECONDS;
        }
        milliseconds = IDLE_MILLISECONDS;
    }
    return milliseconds;
}

/* Returns how many slots have a peer. */
static uint32_t tend_all(ink_transport *transport) {
    const double now = now_seconds();
    uint32_t peers = 0;
    for (uint32_t index = 0; index < transport->slot_count; index++) {
        pump_slot *slot = &transport->slots[index];
        if (slot->peer != NULL && transport->stopping) {
            ink_pump_close(transport, slot, transport->listening ? LINK_STOPPED : LINK_HUNG_UP);
            hasten(slot, linger_seconds);
        }
        if (slot->peer != NULL) {
            tend(transport, slot, now);
        }
        if (ink_pump_has_event(transport, slot)) {
            ink_bell_ring(&transport->events);
        }
        peers += slot->peer != NULL;
    }
    return peers;
}

void *ink_pump_run(void *argument) {
    ink_transport *transport = argument;
    ENetHost *host = transport->host;
    for (bool running = true; running;) {
        pthread_mutex_lock(&transport->lock);
        ink_bell_hush(&transport->work);
        const bool more = service(transport);
        hurry_newcomers(transport);
        running = tend_all(transport) > 0 || !transport->stopping;
        enet_host_flush(host);
        transport->totals.sent_bytes += host->totalSentData;
        transport->totals.received_bytes += host->totalReceivedData;
        host->totalSentData = host->totalReceivedData = 0;
        const int milliseconds = more || !running ? 0 : patience(host);
        pthread_mutex_unlock(&transport->lock);

        struct pollfd sources[] = {{host->socket, POLLIN, 0}, {transport->work.ends[0], POLLIN, 0}};
        poll(sources, 2, milliseconds);
    }
    return NULL;
}
