/* Writes and reads the program's messages. */
#include "net/messages.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MARK_BYTES = 16, PLAYER_BYTES = 42, WELCOME_BYTES = 6, PLAYERS_BYTES = 9 };

static const double farthest = 1e9; /* metres, and seconds */
static const double tallest = 100;

static uint8_t *put(uint8_t *cursor, uint64_t number, int size) {
    for (int index = 0; index < size; index++) {
        cursor[index] = (uint8_t)(number >> (8 * index));
    }
    return cursor + size;
}

static uint8_t *put_real(uint8_t *cursor, double real) {
    uint64_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return put(cursor, bits, sizeof bits);
}

static uint64_t take(const uint8_t **cursor, int size) {
    uint64_t number = 0;
    for (int index = 0; index < size; index++) {
        number |= (uint64_t)(*cursor)[index] << (8 * index);
    }
    *cursor += size;
    return number;
}

static bool take_real(const uint8_t **cursor, double least, double most, double *real) {
    const uint64_t bits = take(cursor, sizeof bits);
    memcpy(real, &bits, sizeof bits);
    return *real >= least && *real <= most;
}

static size_t size_of(const net_message *message) {
    switch (message->kind) {
    case NET_WELCOME:
        return WELCOME_BYTES + (size_t)MARK_BYTES * message->mark_count;
    case NET_PLAYERS:
        return PLAYERS_BYTES + (size_t)PLAYER_BYTES * message->player_count;
    default:
        return 1 + strlen(message->trouble);
    }
}

static uint8_t *put_player(uint8_t *cursor, const net_player *player) {
    const double reals[] = {player->feet.x, player->feet.y, player->feet.z, player->yaw,
                            player->height};
    cursor = put(put(cursor, player->id, 1), (uint64_t)player->layer, 1);
    for (size_t index = 0; index < sizeof reals / sizeof *reals; index++) {
        cursor = put_real(cursor, reals[index]);
    }
    return cursor;
}

ink_bytes net_message_write(const net_message *message) {
    const size_t size = size_of(message);
    uint8_t *bytes = malloc(size);
    if (bytes == NULL) {
        return (ink_bytes){0};
    }
    uint8_t *cursor = put(bytes, (uint64_t)message->kind, 1);
    if (message->kind == NET_WELCOME) {
        cursor = put(put(cursor, message->id, 1), message->max_requests, 4);
        for (uint32_t index = 0; index < message->mark_count; index++) {
            cursor =
                put(put(cursor, message->marks[index].name, 8), message->marks[index].shape, 8);
        }
    } else if (message->kind == NET_PLAYERS) {
        cursor = put_real(cursor, message->seconds);
        for (uint32_t index = 0; index < message->player_count; index++) {
            cursor = put_player(cursor, &message->players[index]);
        }
    } else {
        memcpy(cursor, message->trouble, size - 1);
    }
    return (ink_bytes){bytes, size};
}

static bool read_welcome(const uint8_t *cursor, size_t size, net_message *message) {
    if (size < WELCOME_BYTES || (size - WELCOME_BYTES) % MARK_BYTES != 0) {
        return false;
    }
    message->id = take(&cursor, 1);
    message->max_requests = take(&cursor, 4);
    message->mark_count = (size - WELCOME_BYTES) / MARK_BYTES;
    message->marks = calloc(message->mark_count + 1, sizeof *message->marks);
    for (uint32_t index = 0; message->marks != NULL && index < message->mark_count; index++) {
        message->marks[index].name = take(&cursor, 8);
        message->marks[index].shape = take(&cursor, 8);
    }
    return message->marks != NULL;
}

static bool take_player(const uint8_t **cursor, net_player *player) {
    player->id = take(cursor, 1);
    player->layer = (int32_t)take(cursor, 1);
    return player->layer < INK_MAX_LAYERS &&
           take_real(cursor, -farthest, farthest, &player->feet.x) &&
           take_real(cursor, -farthest, farthest, &player->feet.y) &&
           take_real(cursor, -farthest, farthest, &player->feet.z) &&
           take_real(cursor, -2 * M_PI, 2 * M_PI, &player->yaw) &&
           take_real(cursor, 0, tallest, &player->height);
}

static bool read_players(const uint8_t *cursor, size_t size, net_message *message) {
    if (size < PLAYERS_BYTES || (size - PLAYERS_BYTES) % PLAYER_BYTES != 0 ||
        (size - PLAYERS_BYTES) / PLAYER_BYTES > NET_MAX_PLAYERS) {
        return false;
    }
    message->player_count = (size - PLAYERS_BYTES) / PLAYER_BYTES;
    bool valid = take_real(&cursor, 0, farthest, &message->seconds);
    for (uint32_t index = 0; valid && index < message->player_count; index++) {
        valid = take_player(&cursor, &message->players[index]);
    }
    return valid;
}

/* It is shown on a terminal, so it keeps only what prints. */
static bool read_trouble(const uint8_t *text, size_t length, net_message *message) {
    if (length >= sizeof message->trouble) {
        return false;
    }
    for (size_t index = 0; index < length; index++) {
        message->trouble[index] =
            (char)(text[index] >= ' ' && text[index] <= '~' ? text[index] : '?');
    }
    return true;
}

bool net_message_read(const ink_bytes *bytes, net_message *message) {
    const uint8_t *data = bytes->data;
    *message = (net_message){.kind = bytes->size > 0 ? data[0] : 0};
    switch (message->kind) {
    case NET_WELCOME:
        return read_welcome(data + 1, bytes->size, message);
    case NET_PLAYERS:
        return read_players(data + 1, bytes->size, message);
    case NET_TROUBLE:
        return read_trouble(data + 1, bytes->size - 1, message);
    default:
        return false;
    }
}
