/* Shakes hands, cuts messages into frames and joins them again. */
#include "link.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t magic[] = {'I', 'N', 'K', 'T'};

enum { HELLO_VERSION = sizeof magic, HELLO_KEYED, HELLO_BYTES };

/* A frame's first byte. A message's last piece has its channel added to FRAME_LAST_PIECE. */
enum { FRAME_PROOF = 1, FRAME_CREDIT = 2, FRAME_PIECE = 3, FRAME_LAST_PIECE = 4 };
enum { CREDIT_BYTES = 4, CREDIT_STEP = LINK_WINDOW_BYTES / 4 };

static void queue_push(link_queue *queue, link_message *message) {
    message->next = NULL;
    *(queue->first != NULL ? &queue->last->next : &queue->first) = message;
    queue->last = message;
    queue->cost += message->cost;
}

static link_message *queue_pop(link_queue *queue) {
    link_message *message = queue->first;
    if (message != NULL) {
        queue->first = message->next;
        queue->cost -= message->cost;
    }
    return message;
}

void ink_link_begin(link_end *end, bool listening, const ink_transport_key *key) {
    *end = (link_end){.key = key, .listening = listening, .owes_hello = !listening};
    if (key != NULL) {
        ink_cipher_begin(&end->cipher);
    }
}

void ink_link_free(link_end *end) {
    while (end->outbox.first != NULL) {
        free(queue_pop(&end->outbox));
    }
    while (end->inbox.first != NULL) {
        free(queue_pop(&end->inbox));
    }
    free(end->partial);
    sodium_memzero(end, sizeof *end);
}

static link_ending receive_hello(link_end *end, const uint8_t *packet, size_t size) {
    if (size < HELLO_BYTES || memcmp(packet, magic, sizeof magic) != 0) {
        return LINK_BAD_DATA;
    }
    if (packet[HELLO_VERSION] != INK_TRANSPORT_VERSION) {
        return LINK_OTHER_VERSION;
    }
    const bool keyed = end->key != NULL;
    if (packet[HELLO_KEYED] != keyed) {
        return keyed == end->listening ? LINK_KEY_NEEDED : LINK_KEY_UNWANTED;
    }
    if (size != HELLO_BYTES + (keyed ? CIPHER_PUBLIC_BYTES : 0U) ||
        (keyed &&
         !ink_cipher_agree(&end->cipher, end->listening, end->key, packet + HELLO_BYTES))) {
        return LINK_BAD_DATA;
    }
    /* The client proves itself first, so a stranger gets nothing to try guesses against. */
    end->owes_hello = end->listening;
    end->owes_proof = !end->listening;
    end->stage = LINK_AWAITS_PROOF;
    return LINK_ALIVE;
}

static link_ending receive_proof(link_end *end, const uint8_t *packet, size_t size) {
    const bool keyed = end->key != NULL;
    if (size != 1 + (keyed ? CIPHER_HEADER_BYTES + CIPHER_TAG_BYTES : 0U)) {
        return LINK_BAD_DATA;
    }
    uint8_t frame = packet[0];
    if (keyed && !(ink_cipher_follow(&end->cipher, packet) &&
                   ink_cipher_open(&end->cipher, packet + CIPHER_HEADER_BYTES,
                                   size - CIPHER_HEADER_BYTES, &frame))) {
        return LINK_WRONG_KEY;
    }
    if (frame != FRAME_PROOF) {
        return LINK_BAD_DATA;
    }
    end->owes_proof |= end->listening;
    end->stage = LINK_OPEN;
    return LINK_ALIVE;
}

static link_ending receive_credit(link_end *end, const uint8_t *bytes, size_t size) {
    if (size != CREDIT_BYTES) {
        return LINK_BAD_DATA;
    }
    uint32_t credit = 0;
    for (int index = 0; index < CREDIT_BYTES; index++) {
        credit |= (uint32_t)bytes[index] << (8 * index);
    }
    if (credit > end->sent - end->credit_received) {
        return LINK_BAD_DATA;
    }
    end->credit_received += credit;
    return LINK_ALIVE;
}

static link_ending grow_partial(link_end *end, size_t more) {
    const link_message before = end->partial != NULL ? *end->partial : (link_message){0};
    const size_t largest = link_largest_message(!end->listening);
    const size_t needed = before.size + more;
    if (needed > largest) {
        return LINK_TOO_MUCH;
    }
    if (end->partial != NULL && needed <= before.capacity) {
        return LINK_ALIVE;
    }
    const size_t doubled = 2 * before.capacity < largest ? 2 * before.capacity : largest;
    const size_t capacity = needed > doubled ? needed : doubled;
    link_message *grown = realloc(end->partial, sizeof *grown + capacity);
    if (grown == NULL) {
        return LINK_NO_MEMORY;
    }
    *grown = before;
    grown->capacity = capacity;
    end->partial = grown;
    return LINK_ALIVE;
}

static link_ending receive_piece(link_end *end, int kind, const uint8_t *bytes, size_t size) {
    if (kind == FRAME_PIECE && size != LINK_PIECE_BYTES) {
        return LINK_BAD_DATA;
    }
    const bool in_window = end->received - end->credit_sent < LINK_WINDOW_BYTES;
    const link_ending ending = in_window ? grow_partial(end, size) : LINK_TOO_MUCH;
    if (ending != LINK_ALIVE) {
        return ending;
    }
    link_message *message = end->partial;
    memcpy(message->bytes + message->size, bytes, size);
    message->size += size;
    message->cost += size + LINK_PIECE_COST;
    end->received += size + LINK_PIECE_COST;
    if (kind != FRAME_PIECE) {
        message->channel = kind - FRAME_LAST_PIECE;
        queue_push(&end->inbox, message);
        end->partial = NULL;
    }
    return LINK_ALIVE;
}

static link_ending receive_frame(link_end *end, const uint8_t *frame, size_t size) {
    if (frame[0] == FRAME_CREDIT) {
        return receive_credit(end, frame + 1, size - 1);
    }
    return frame[0] >= FRAME_PIECE && frame[0] < FRAME_LAST_PIECE + INK_CHANNEL_COUNT
               ? receive_piece(end, frame[0], frame + 1, size - 1)
               : LINK_BAD_DATA;
}

link_ending ink_link_receive(link_end *end, const uint8_t *packet, size_t size) {
    if (end->stage != LINK_OPEN) {
        return (end->stage == LINK_AWAITS_HELLO ? receive_hello : receive_proof)(end, packet, size);
    }
    const size_t tag = end->key != NULL ? CIPHER_TAG_BYTES : 0;
    if (size <= tag || size - tag > 1 + LINK_PIECE_BYTES) {
        return LINK_BAD_DATA;
    }
    if (end->key == NULL) {
        return receive_frame(end, packet, size);
    }
    uint8_t frame[1 + LINK_PIECE_BYTES];
    return ink_cipher_open(&end->cipher, packet, size, frame)
               ? receive_frame(end, frame, size - tag)
               : LINK_BAD_DATA;
}

static size_t write_hello(link_end *end, uint8_t *packet) {
    end->owes_hello = false;
    memcpy(packet, magic, sizeof magic);
    packet[HELLO_VERSION] = INK_TRANSPORT_VERSION;
    packet[HELLO_KEYED] = end->key != NULL;
    memcpy(packet + HELLO_BYTES, end->cipher.public_key, CIPHER_PUBLIC_BYTES);
    return HELLO_BYTES + (end->key != NULL ? CIPHER_PUBLIC_BYTES : 0);
}

static size_t write_frame(link_end *end, int kind, const void *bytes, size_t size,
                          uint8_t *packet) {
    uint8_t plain[1 + LINK_PIECE_BYTES];
    uint8_t *frame = end->key != NULL ? plain : packet;
    frame[0] = (uint8_t)kind;
    memcpy(frame + 1, bytes, size);
    if (end->key == NULL) {
        return 1 + size;
    }
    ink_cipher_seal(&end->cipher, frame, 1 + size, packet);
    return 1 + size + CIPHER_TAG_BYTES;
}

static size_t write_proof(link_end *end, uint8_t *packet) {
    const size_t header = end->key != NULL ? CIPHER_HEADER_BYTES : 0;
    end->owes_proof = false;
    memcpy(packet, end->cipher.header, header);
    return header + write_frame(end, FRAME_PROOF, "", 0, packet + header);
}

/* The pieces of an unfinished message are credited, or one beyond the window could never arrive. */
static uint32_t credit_due(const link_end *end) {
    const uint32_t uncredited = end->received - end->credit_sent;
    return uncredited > end->inbox.cost ? uncredited - end->inbox.cost : 0;
}

bool ink_link_owes_credit(const link_end *end) {
    return credit_due(end) >= CREDIT_STEP;
}

static size_t write_credit(link_end *end, uint8_t *packet) {
    const uint32_t credit = credit_due(end);
    const uint8_t bytes[CREDIT_BYTES] = {credit, credit >> 8, credit >> 16, credit >> 24};
    end->credit_sent += credit;
    return write_frame(end, FRAME_CREDIT, bytes, sizeof bytes, packet);
}

static size_t write_piece(link_end *end, uint8_t *packet) {
    const link_message *message = end->outbox.first;
    const size_t left = message->size - end->sent_of_first;
    const bool last = left <= LINK_PIECE_BYTES;
    const size_t size = last ? left : LINK_PIECE_BYTES;
    const size_t written =
        write_frame(end, last ? FRAME_LAST_PIECE + message->channel : FRAME_PIECE,
                    message->bytes + end->sent_of_first, size, packet);
    end->sent += size + LINK_PIECE_COST;
    end->sent_of_first = last ? 0 : end->sent_of_first + size;
    if (last) {
        free(queue_pop(&end->outbox));
    }
    return written;
}

size_t ink_link_next_packet(link_end *end, uint8_t packet[LINK_PACKET_BYTES]) {
    if (end->owes_hello) {
        return write_hello(end, packet);
    }
    if (end->owes_proof) {
        return write_proof(end, packet);
    }
    if (ink_link_owes_credit(end)) {
        return write_credit(end, packet);
    }
    const bool in_window = end->sent - end->credit_received < LINK_WINDOW_BYTES;
    return end->stage == LINK_OPEN && end->outbox.first != NULL && in_window
               ? write_piece(end, packet)
               : 0;
}

bool ink_link_send(link_end *end, int32_t channel, const ink_bytes *message) {
    link_message *copy = malloc(sizeof *copy + message->size);
    if (copy == NULL) {
        return false;
    }
    *copy = (link_message){
        .channel = channel, .size = message->size, .cost = message->size + LINK_PIECE_COST};
    if (message->size > 0) {
        memcpy(copy->bytes, message->data, message->size);
    }
    queue_push(&end->outbox, copy);
    return true;
}

link_message *ink_link_take(link_end *end) {
    return queue_pop(&end->inbox);
}

const char *ink_link_ending_text(link_ending ending, bool listening) {
    static const char *const texts[LINK_ENDING_COUNT] = {
        [LINK_HUNG_UP] = "the connection was closed",
        [LINK_STOPPED] = "the server has shut down",
        [LINK_OTHER_VERSION] = "the server speaks another version of the transport",
        [LINK_KEY_NEEDED] = "the server needs a key, and none was given",
        [LINK_KEY_UNWANTED] = "a key was given, and the server has none",
        [LINK_WRONG_KEY] = "the key is not the server's",
        [LINK_FULL] = "the server is full",
        [LINK_SLOW_HANDSHAKE] = "the handshake took too long",
        [LINK_BAD_DATA] = "a packet was damaged, forged or out of turn",
        [LINK_TOO_MUCH] = "more was sent than the limits allow",
        [LINK_NO_MEMORY] = "one end ran out of memory",
        [LINK_SILENT] = "the server has stopped answering",
        [LINK_ABSENT] = "no server answers there",
        [LINK_GONE] = "the server has gone away",
        [LINK_CUT_SHORT] = "the connection was closed, and the last messages may be lost"};
    return listening && ending == LINK_SILENT ? "the client has stopped answering" : texts[ending];
}
