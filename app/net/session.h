/* The state behind net.h. */
#ifndef APP_NET_SESSION_H
#define APP_NET_SESSION_H

#include "common/failure.h"
#include "net/level.h"
#include "net/net.h"

#include <inkfield/client.h>
#include <inkfield/store.h>

#define NET_REPORT_SECONDS 0.05 /* between reports of where players are */

enum { NET_EVENTS_PER_STEP = 4096 };

/* A host's place for a client, whose id is one more than its index. */
typedef struct net_seat {
    ink_connection connection; /* 0 while it is free */
    ink_peer peer;
    bool welcomed;
    bool knows_trouble;
    bool dismissed;
    bool has_player;
    net_player player;
} net_seat;

typedef struct net_session {
    scene *stage;
    ink_transport *transport;
    net_level level;       /* the host's, also on a guest */
    uint32_t max_requests; /* likewise */
    double stepped_at;
    double busy_at; /* when something last came, went or waited */
    double reported_at;
    bool has_player;
    net_player player;
    net_company company;
    char trouble[INK_MESSAGE_SIZE]; /* why the host cannot commit, or empty */

    ink_server *server; /* a host's */
    ink_file *file;
    const volatile sig_atomic_t *stop;
    net_seat seats[NET_MAX_CLIENTS];

    ink_client *client; /* a guest's */
    ink_connection connection;
    char address[INK_MESSAGE_SIZE];
    ink_error loss;
} net_session;

/* Gives the scene a session. The rest is the caller's to fill in, or to undo with net_end. */
ink_status net_begin(scene *stage, ink_error *error);

/* Listens or connects. `key_path` may be NULL. */
ink_status net_open(net_session *net, ink_transport_desc desc, const char *key_path, bool listening,
                    ink_error *error);

/* False if the connection has no room for it now. */
bool net_tell(net_session *net, ink_connection connection, const net_message *message);

/* Whether it is time to say where players are, which it then is not for a while. */
bool net_report_due(net_session *net);

ink_status host_step(net_session *net, double seconds, ink_error *error);
void host_add_figures(const net_session *net, net_figures *figures);

ink_status guest_step(net_session *net, double seconds, ink_error *error);
ink_status guest_make_room(net_session *net, uint32_t requests, ink_error *error);
ink_client_status guest_status(const net_session *net);

#endif
