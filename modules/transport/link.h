/* One end of a connection, as packets in and packets out: its handshake, its frames and its flow
 * control. It knows nothing of sockets, threads or time. docs/formats.md gives the format. */
#ifndef MODULES_TRANSPORT_LINK_H
#define MODULES_TRANSPORT_LINK_H

#include "cipher.h"

enum {
    LINK_PIECE_BYTES = 16 << 10,
    LINK_PACKET_BYTES = 1 + LINK_PIECE_BYTES + CIPHER_TAG_BYTES,
    LINK_WINDOW_BYTES = 256 << 10, /* that may be sent beyond what the other end has taken */
    LINK_QUEUE_BYTES = 256 << 10,  /* that may wait for the window before the link is full */
    LINK_PIECE_COST = 64           /* counted on top of its bytes, so that empty ones count too */
};

/* Why a connection ends. The values travel, and are permanent. */
typedef enum link_ending {
    LINK_ALIVE = 0,
    LINK_HUNG_UP = 1,
    LINK_STOPPED = 2,
    LINK_OTHER_VERSION = 3,
    LINK_KEY_NEEDED = 4,
    LINK_KEY_UNWANTED = 5,
    LINK_WRONG_KEY = 6,
    LINK_FULL = 7,
    LINK_SLOW_HANDSHAKE = 8,
    LINK_BAD_DATA = 9,
    LINK_TOO_MUCH = 10,
    LINK_NO_MEMORY = 11,
    LINK_SILENT = 12,
    LINK_ABSENT = 13,
    LINK_GONE = 14,
    LINK_CUT_SHORT = 15,
    LINK_ENDING_COUNT
} link_ending;

typedef enum link_stage { LINK_AWAITS_HELLO, LINK_AWAITS_PROOF, LINK_OPEN } link_stage;

typedef struct link_message {
    struct link_message *next;
    int32_t channel;
    size_t size;
    size_t capacity;
    size_t cost;
    uint8_t bytes[];
} link_message;

typedef struct link_queue {
    link_message *first;
    link_message *last;
    size_t cost;
} link_queue;

typedef struct link_end {
    const ink_transport_key *key; /* or NULL */
    bool listening;
    link_stage stage;
    bool owes_hello;
    bool owes_proof;
    link_cipher cipher;

    link_queue outbox;
    size_t sent_of_first;
    uint32_t sent; /* these four are costs since the start, and wrap round */
    uint32_t credit_received;
    uint32_t received;
    uint32_t credit_sent;
    link_message *partial;
    link_queue inbox;
} link_end;

/* The key must outlive it. */
void ink_link_begin(link_end *end, bool listening, const ink_transport_key *key);
void ink_link_free(link_end *end);

/* After anything but LINK_ALIVE, pass no more packets in or out. */
link_ending ink_link_receive(link_end *end, const uint8_t *packet, size_t size);

/* Writes the next packet that may be sent, and returns its size, or 0. */
size_t ink_link_next_packet(link_end *end, uint8_t packet[LINK_PACKET_BYTES]);

static inline size_t link_largest_message(bool from_listener) {
    return from_listener ? INK_MAX_MESSAGE_BYTES : INK_MAX_REQUEST_BYTES;
}

/* False if memory has run out. */
bool ink_link_send(link_end *end, int32_t channel, const ink_bytes *message);

/* The next message that has arrived, for the caller to free, or NULL. */
link_message *ink_link_take(link_end *end);

/* Whether enough has been taken to tell the other end. */
bool ink_link_owes_credit(const link_end *end);

/* In words, for this end. */
const char *ink_link_ending_text(link_ending ending, bool listening);

#endif
