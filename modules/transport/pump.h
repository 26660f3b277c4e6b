/* A transport's state, which its thread and its caller share under one lock. */
#ifndef MODULES_TRANSPORT_PUMP_H
#define MODULES_TRANSPORT_PUMP_H

#include "link.h"

#include <enet/enet.h>
#include <pthread.h>

/* A pipe that one thread makes readable, to wake another. */
typedef struct pump_bell {
    int ends[2];
    bool rung;
} pump_bell;

/* It is free once its peer has gone, and the caller has had its last event. */
typedef struct pump_slot {
    uint32_t generation;
    bool used;
    ENetPeer *peer; /* or NULL */
    link_end link;
    bool connected; /* as far as ENet goes */
    bool admitted;  /* its handshake has succeeded */
    bool announced; /* the caller knows that */
    link_ending ending;
    bool flushing;   /* it has ended, and what was sent before has yet to arrive */
    double deadline; /* of its handshake or its ending */
} pump_slot;

struct ink_transport {
    pthread_mutex_t lock;
    pthread_t thread;
    bool started;
    bool stopping;
    bool listening;
    ink_transport_desc desc; /* with its own copy of the key, and no address */
    ink_transport_key key;
    ENetHost *host;
    pump_bell work;   /* for the thread */
    pump_bell events; /* for the caller */
    pump_slot *slots;
    uint32_t slot_count;
    uint32_t next_slot;  /* to poll */
    link_message *taken; /* by the last poll */
    ink_transport_stats totals;
};

bool ink_bell_create(pump_bell *bell);
void ink_bell_destroy(pump_bell *bell);
void ink_bell_ring(pump_bell *bell);
void ink_bell_hush(pump_bell *bell);

/* Gives a peer a slot, and starts the handshake's clock. NULL if there is none. */
pump_slot *ink_pump_adopt(ink_transport *transport, ENetPeer *peer);
void ink_pump_release(pump_slot *slot);

/* Ends it once what was sent has arrived, or has stood still for `silence_seconds`. */
void ink_pump_close(const ink_transport *transport, pump_slot *slot, link_ending ending);

bool ink_pump_has_event(const ink_transport *transport, const pump_slot *slot);

/* The thread, whose argument is the transport. */
void *ink_pump_run(void *argument);

#endif
