/* Reliable, ordered messages between a listener and its connections, over UDP and IPv4. A transport
 * has a thread that keeps its connections alive while you are busy. Call it from one of yours. */
#ifndef INKFIELD_TRANSPORT_H
#define INKFIELD_TRANSPORT_H

#include <inkfield/server.h>

enum {
    INK_TRANSPORT_VERSION = 1,
    INK_MIN_KEY_BYTES = 16,
    INK_MAX_KEY_BYTES = 4096,
    INK_MAX_CONNECTIONS = 1024
};

/* This struct never grows. */
typedef struct ink_transport_key {
    uint8_t bytes[32];
} ink_transport_key;

/* Stretches a secret, which takes some tens of milliseconds. A byte order mark, carriage returns
 * and white space at either end do not count, so that it is the same however it was saved. */
INK_API ink_status ink_transport_key_derive(const void *secret, size_t size, ink_transport_key *key,
                                            ink_error *error);
INK_API ink_status ink_transport_key_load(const char *path, ink_transport_key *key,
                                          ink_error *error);

typedef struct ink_transport ink_transport;

/* An index and a generation. Zero is none. */
typedef uint64_t ink_connection;

typedef struct ink_transport_desc {
    uint32_t size;
    uint32_t max_connections;     /* of a listener; 64 by default */
    uint16_t port;                /* 0 lets a listener pick one */
    const char *address;          /* a name or a number; NULL is 127.0.0.1 */
    const ink_transport_key *key; /* or NULL, which only a loopback address allows */
    double handshake_seconds;     /* 5 by default */
    double silence_seconds;       /* after which the other end counts as gone; 10 by default */
} ink_transport_desc;

INK_API void ink_transport_desc_init(ink_transport_desc *desc, size_t size);

/* Opens the port, and lets connections in. The description and its key are copied. */
INK_API ink_status ink_transport_listen(const ink_transport_desc *desc, ink_transport **transport,
                                        ink_error *error);

/* Does not wait: the first event says that the connection has opened, or why it has not. */
INK_API ink_status ink_transport_connect(const ink_transport_desc *desc, ink_transport **transport,
                                         ink_error *error);

/* Closes every connection, and gives what was sent a second to arrive. NULL is fine. */
INK_API void ink_transport_destroy(ink_transport *transport);

/* The one that it listens on. */
INK_API uint16_t ink_transport_port(const ink_transport *transport);

/* Both channels share one order. */
enum { INK_CHANNEL_WORLD = 0, INK_CHANNEL_PROGRAM = 1, INK_CHANNEL_COUNT = 2 };

enum { INK_TRANSPORT_OPENED = 1, INK_TRANSPORT_MESSAGE = 2, INK_TRANSPORT_CLOSED = 3 };

typedef struct ink_transport_event {
    int32_t type;
    int32_t channel;
    ink_connection connection;
    ink_bytes message;  /* lasts until the next poll */
    const char *reason; /* why it has closed; lasts for ever */
} ink_transport_event;

/* Takes the next event, from each connection in turn, and returns nonzero if there was one. A
 * listener has none for those who fail the handshake. Messages that wait make their sender full. */
INK_API int32_t ink_transport_poll(ink_transport *transport, ink_transport_event *event,
                                   size_t size);

/* For poll(2): readable from when an event comes until ink_transport_poll has returned zero. */
INK_API int32_t ink_transport_descriptor(const ink_transport *transport);

/* Nonzero if the connection is open, and its queue has room for a message of any size. */
INK_API int32_t ink_transport_ready(ink_transport *transport, ink_connection connection);

/* Copies a message: of up to INK_MAX_MESSAGE_BYTES from a listener, and INK_MAX_REQUEST_BYTES to
 * one. A full queue fails with INK_ERROR_LIMIT, and a closed connection with INK_ERROR_STALE. */
INK_API ink_status ink_transport_send(ink_transport *transport, ink_connection connection,
                                      int32_t channel, const ink_bytes *message, ink_error *error);

/* Hangs up once what was sent has arrived. Its INK_TRANSPORT_CLOSED event still comes. If the other
 * end takes nothing for `silence_seconds`, or leaves while some wait their turn, the reason says
 * that messages may be lost. An end that leaves may also miss those on their way to it. */
INK_API void ink_transport_close(ink_transport *transport, ink_connection connection);

typedef struct ink_transport_stats {
    uint64_t sent_bytes; /* in UDP payloads, with all overhead */
    uint64_t received_bytes;
    uint64_t held_bytes;  /* of messages that wait to be sent or polled */
    uint64_t turned_away; /* connections that ended in their handshake */
    uint32_t connections;
    double round_trip_seconds; /* the longest of them */
} ink_transport_stats;

/* Of all its connections together. Bytes and `turned_away` count from its creation. */
INK_API void ink_transport_stats_get(ink_transport *transport, ink_transport_stats *stats,
                                     size_t size);

#endif
