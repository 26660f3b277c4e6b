/* The public calls: opens a socket, starts its thread, and passes messages to and from that. */
#include "address.h"
#include "failure.h"
#include "pump.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    HANDSHAKE_SLOTS = 64, /* beyond the connections, so that a full server can say that it is */
    SOCKET_BUFFER_BYTES = 2 << 20,
    MOST_SECONDS = 3600
};

/* The caller's struct may be of another release. */
static void hand_over(void *room, size_t room_size, const void *result, size_t size) {
    memcpy(room, result, room_size < size ? room_size : size);
}

void ink_transport_desc_init(ink_transport_desc *desc, size_t size) {
    const ink_transport_desc defaults = {.size = (uint32_t)size,
                                         .max_connections = 64,
                                         .handshake_seconds = 5,
                                         .silence_seconds = 10};
    if (desc != NULL) {
        memset(desc, 0, size);
        hand_over(desc, size, &defaults, sizeof defaults);
    }
}

static ink_status resolve(const ink_transport_desc *desc, ENetAddress *address, ink_error *error) {
    if (desc == NULL || desc->size != sizeof *desc) {
        return ink_transport_fail(error, INK_ERROR_ARGUMENT,
                                  "the description has not been through ink_transport_desc_init, "
                                  "or is from a newer Inkfield");
    }
    if (desc->max_connections < 1 || desc->max_connections > INK_MAX_CONNECTIONS) {
        return ink_transport_fail(error, INK_ERROR_ARGUMENT, "connections must number from 1 to %d",
                                  INK_MAX_CONNECTIONS);
    }
    if (!(desc->handshake_seconds > 0 && desc->handshake_seconds <= MOST_SECONDS &&
          desc->silence_seconds > 0 && desc->silence_seconds <= MOST_SECONDS)) {
        return ink_transport_fail(error, INK_ERROR_ARGUMENT,
                                  "timeouts must be above 0 and at most %d seconds", MOST_SECONDS);
    }
    return ink_address_resolve(desc, address, error);
}

static ink_status open_socket(ink_transport *transport, const ENetAddress *address,
                              ink_error *error) {
    ENetHost *host = transport->host =
        enet_host_create(transport->listening ? address : NULL, transport->slot_count, 1, 0, 0);
    if (host == NULL) {
        return ink_transport_fail(error, INK_ERROR_FILE, "cannot %s port %d: %s",
                                  transport->listening ? "listen on" : "open a socket to",
                                  address->port, strerror(errno));
    }
    fcntl(host->socket, F_SETFD, FD_CLOEXEC);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    host->maximumPacketSize = LINK_PACKET_BYTES;
    host->maximumWaitingData = 2 * LINK_WINDOW_BYTES;
    if (transport->listening) {
        return INK_OK;
    }
#ifdef __linux__
    /* A connected socket hears when the port is shut. Elsewhere it could not send as ENet does. */
    if (enet_socket_connect(host->socket, address) != 0) {
        return ink_transport_fail(error, INK_ERROR_FILE, "%s", strerror(errno));
    }
#endif
    ENetPeer *peer = enet_host_connect(host, address, 1, 0);
    return peer != NULL && ink_pump_adopt(transport, peer) != NULL
               ? INK_OK
               : ink_transport_fail(error, INK_ERROR_MEMORY, "out of memory");
}

/* Signals are the program's business, so the thread takes none. */
static ink_status start_thread(ink_transport *transport, ink_error *error) {
    if (!ink_bell_create(&transport->work) || !ink_bell_create(&transport->events)) {
        return ink_transport_fail(error, INK_ERROR_FILE, "cannot make a pipe: %s", strerror(errno));
    }
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const int failure = pthread_create(&transport->thread, NULL, ink_pump_run, transport);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    transport->started = failure == 0;
    return transport->started ? INK_OK
                              : ink_transport_fail(error, INK_ERROR_MEMORY,
                                                   "cannot start a thread: %s", strerror(failure));
}

static ink_status create(const ink_transport_desc *desc, bool listening, ink_transport **transport,
                         ink_error *error) {
    *transport = NULL;
    if (sodium_init() < 0 || enet_initialize() != 0) {
        return ink_transport_fail(error, INK_ERROR_UNSUPPORTED, "libsodium or ENet cannot start");
    }
    ENetAddress address = {0};
    ink_status status = resolve(desc, &address, error);
    if (status != INK_OK) {
        enet_deinitialize();
        return status;
    }
    const uint32_t slot_count = listening ? desc->max_connections + HANDSHAKE_SLOTS : 1;
    ink_transport *made = calloc(1, sizeof *made);
    pump_slot *slots = calloc(slot_count, sizeof *slots);
    if (made == NULL || slots == NULL || pthread_mutex_init(&made->lock, NULL) != 0) {
        free(made);
        free(slots);
        enet_deinitialize();
        return ink_transport_fail(error, INK_ERROR_MEMORY, "out of memory");
    }
    made->slots = slots;
    made->slot_count = slot_count;
    made->listening = listening;
    made->desc = *desc;
    made->desc.address = NULL;
    if (desc->key != NULL) {
        made->key = *desc->key;
        made->desc.key = &made->key;
    }
    status = open_socket(made, &address, error);
    status = status == INK_OK ? start_thread(made, error) : status;
    if (status == INK_OK) {
        *transport = made;
    } else {
        ink_transport_destroy(made);
    }
    return status;
}

ink_status ink_transport_listen(const ink_transport_desc *desc, ink_transport **transport,
                                ink_error *error) {
    return create(desc, true, transport, error);
}

ink_status ink_transport_connect(const ink_transport_desc *desc, ink_transport **transport,
                                 ink_error *error) {
    return create(desc, false, transport, error);
}

void ink_transport_destroy(ink_transport *transport) {
    if (transport == NULL) {
        return;
    }
    if (transport->started) {
        pthread_mutex_lock(&transport->lock);
        transport->stopping = true;
        ink_bell_ring(&transport->work);
        pthread_mutex_unlock(&transport->lock);
        pthread_join(transport->thread, NULL);
    }
    for (uint32_t index = 0; index < transport->slot_count; index++) {
        ink_pump_release(&transport->slots[index]);
    }
    enet_host_destroy(transport->host);
    enet_deinitialize(); /* Windows counts these against the calls that start it */
    ink_bell_destroy(&transport->work);
    ink_bell_destroy(&transport->events);
    pthread_mutex_destroy(&transport->lock);
    sodium_memzero(&transport->key, sizeof transport->key);
    free(transport->taken);
    free(transport->slots);
    free(transport);
}

uint16_t ink_transport_port(const ink_transport *transport) {
    return transport->host->address.port;
}

int32_t ink_transport_descriptor(const ink_transport *transport) {
    return transport->events.ends[0];
}

static void take_event(ink_transport *transport, uint32_t index, ink_transport_event *event) {
    pump_slot *slot = &transport->slots[index];
    *event = (ink_transport_event){.connection = (uint64_t)slot->generation << 32 | index};
    if (slot->admitted && !slot->announced) {
        slot->announced = true;
        event->type = INK_TRANSPORT_OPENED;
    } else if ((transport->taken = ink_link_take(&slot->link)) != NULL) {
        event->type = INK_TRANSPORT_MESSAGE;
        event->channel = transport->taken->channel;
        event->message = (ink_bytes){transport->taken->bytes, transport->taken->size};
        if (ink_link_owes_credit(&slot->link)) {
            ink_bell_ring(&transport->work);
        }
    } else {
        event->type = INK_TRANSPORT_CLOSED;
        event->reason = ink_link_ending_text(slot->ending, transport->listening);
        ink_pump_release(slot);
    }
}

int32_t ink_transport_poll(ink_transport *transport, ink_transport_event *event, size_t size) {
    free(transport->taken);
    transport->taken = NULL;
    bool found = false;
    pthread_mutex_lock(&transport->lock);
    for (uint32_t tried = 0; tried < transport->slot_count && !found; tried++) {
        const uint32_t index = transport->next_slot;
        transport->next_slot = (index + 1) % transport->slot_count;
        found = ink_pump_has_event(transport, &transport->slots[index]);
        if (found) {
            ink_transport_event taken;
            take_event(transport, index, &taken);
            hand_over(event, size, &taken, sizeof taken);
        }
    }
    if (!found) {
        ink_bell_hush(&transport->events);
    }
    pthread_mutex_unlock(&transport->lock);
    return found;
}

/* NULL unless it is open. */
static pump_slot *find_slot(ink_transport *transport, ink_connection connection) {
    const uint32_t index = (uint32_t)connection;
    pump_slot *slot = index < transport->slot_count ? &transport->slots[index] : NULL;
    return slot != NULL && slot->used && slot->generation == connection >> 32 && slot->admitted &&
                   slot->ending == LINK_ALIVE
               ? slot
               : NULL;
}

int32_t ink_transport_ready(ink_transport *transport, ink_connection connection) {
    pthread_mutex_lock(&transport->lock);
    const pump_slot *slot = find_slot(transport, connection);
    const bool ready = slot != NULL && slot->link.outbox.cost < LINK_QUEUE_BYTES;
    pthread_mutex_unlock(&transport->lock);
    return ready;
}

ink_status ink_transport_send(ink_transport *transport, ink_connection connection, int32_t channel,
                              const ink_bytes *message, ink_error *error) {
    if (channel < 0 || channel >= INK_CHANNEL_COUNT) {
        return ink_transport_fail(error, INK_ERROR_ARGUMENT, "there is no channel %d", channel);
    }
    const size_t largest = link_largest_message(transport->listening);
    if (message->size > largest) {
        return ink_transport_fail(error, INK_ERROR_LIMIT,
                                  "the message is past the limit of %zu bytes", largest);
    }
    ink_status status = INK_OK;
    pthread_mutex_lock(&transport->lock);
    pump_slot *slot = find_slot(transport, connection);
    if (slot == NULL) {
        status = ink_transport_fail(error, INK_ERROR_STALE, "the connection is closed");
    } else if (slot->link.outbox.cost >= LINK_QUEUE_BYTES) {
        status = ink_transport_fail(error, INK_ERROR_LIMIT, "the connection's queue is full");
    } else if (!ink_link_send(&slot->link, channel, message)) {
        status = ink_transport_fail(error, INK_ERROR_MEMORY, "out of memory");
    } else {
        ink_bell_ring(&transport->work);
    }
    pthread_mutex_unlock(&transport->lock);
    return status;
}

void ink_transport_close(ink_transport *transport, ink_connection connection) {
    pthread_mutex_lock(&transport->lock);
    pump_slot *slot = find_slot(transport, connection);
    if (slot != NULL) {
        ink_pump_close(transport, slot, LINK_HUNG_UP);
        ink_bell_ring(&transport->work);
    }
    pthread_mutex_unlock(&transport->lock);
}

void ink_transport_stats_get(ink_transport *transport, ink_transport_stats *stats, size_t size) {
    pthread_mutex_lock(&transport->lock);
    ink_transport_stats sums = transport->totals;
    for (uint32_t index = 0; index < transport->slot_count; index++) {
        const pump_slot *slot = &transport->slots[index];
        const link_end *link = &slot->link;
        sums.held_bytes += link->outbox.cost + link->inbox.cost +
                           (link->partial != NULL ? link->partial->cost : 0);
        if (slot->peer != NULL && slot->admitted) {
            const double seconds = slot->peer->roundTripTime / 1000.0;
            sums.connections++;
            sums.round_trip_seconds =
                seconds > sums.round_trip_seconds ? seconds : sums.round_trip_seconds;
        }
    }
    pthread_mutex_unlock(&transport->lock);
    hand_over(stats, size, &sums, sizeof sums);
}
