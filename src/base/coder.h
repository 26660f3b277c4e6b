/* A binary range coder that either writes or reads, so that each format is spelled out once: every
 * call takes the value to write, and returns that or what it has read. A failure sticks. */
#ifndef INK_BASE_CODER_H
#define INK_BASE_CODER_H

#include "base/array.h"
#include "base/vector.h"

typedef INK_ARRAY(uint8_t) ink_buffer;

typedef struct ink_coder {
    ink_buffer *out; /* NULL when it reads */
    ink_memory *memory;
    const uint8_t *data;
    size_t size, place;
    uint32_t low, high, window;
    bool failed;  /* the data is bad, or memory ran out */
    bool starved; /* it was memory */
} ink_coder;

/* The chance of a 1, in 65,536ths, less a half: so zero is even odds. */
typedef int16_t ink_odds;

/* Writing appends to the buffer, and must be finished. */
ink_coder ink_coder_writing(ink_buffer *out, ink_memory *memory);
ink_coder ink_coder_reading(const void *data, size_t size, ink_memory *memory);
void ink_coder_finish(ink_coder *coder);

/* Fails the coder unless this holds. Returns whether all is well. */
static inline bool ink_code_check(ink_coder *coder, bool holds) {
    coder->failed = coder->failed || !holds;
    return !coder->failed;
}

static inline bool ink_code_room(ink_coder *coder, bool roomy) {
    coder->starved = coder->starved || !roomy;
    return ink_code_check(coder, roomy);
}

void ink_coder_shift(ink_coder *coder);

static inline bool ink_code_at_odds(ink_coder *coder, ink_odds odds, bool bit) {
    const uint32_t middle =
        coder->low +
        (uint32_t)((uint64_t)(coder->high - coder->low) * (uint32_t)(odds + 32768) >> 16);
    bit = coder->out ? bit : coder->window <= middle;
    coder->high = bit ? middle : coder->high;
    coder->low = bit ? coder->low : middle + 1;
    if ((coder->low ^ coder->high) >> 24 == 0) {
        ink_coder_shift(coder);
    }
    return bit;
}

/* The odds learn from each bit. */
static inline bool ink_code_learning(ink_coder *coder, ink_odds *odds, bool bit) {
    enum { SUREST = 32700, PATIENCE = 32 };
    bit = ink_code_at_odds(coder, *odds, bit);
    *odds = (ink_odds)(*odds + ((bit ? SUREST : -SUREST) - *odds) / PATIENCE);
    return bit;
}

static inline bool ink_code_flag(ink_coder *coder, bool flag) {
    return ink_code_at_odds(coder, 0, flag);
}

/* For one that is set once in 32 times. */
static inline bool ink_code_rare(ink_coder *coder, bool flag) {
    return ink_code_at_odds(coder, 2048 - 32768, flag);
}

uint64_t ink_code_bits(ink_coder *coder, uint64_t value, int count);

/* Exp-Golomb codes, which suit values of about `order` bits. They fail beyond `most`. */
uint64_t ink_code_number(ink_coder *coder, uint64_t value, int order, uint64_t most);
int64_t ink_code_signed(ink_coder *coder, int64_t value, int order, uint64_t most);

/* For one that is nearly always `usual`. */
static inline uint64_t ink_code_unusual(ink_coder *coder, uint64_t value, uint64_t usual,
                                        int count) {
    return ink_code_rare(coder, value != usual) ? ink_code_bits(coder, value, count) : usual;
}

/* These fail on a NaN. */
double ink_code_real(ink_coder *coder, double value);
ink_vector ink_code_vector(ink_coder *coder, ink_vector value);

/* `copy` gets it either way, and has room for `most` bytes and a zero. */
void ink_code_text(ink_coder *coder, const char *text, char *copy, size_t most);

/* Plain little-endian numbers, outside any coder. */
void ink_put_number(uint8_t *bytes, uint64_t value, int size);
uint64_t ink_get_number(const uint8_t *bytes, int size);
bool ink_buffer_append(ink_buffer *buffer, ink_memory *memory, const void *bytes, size_t size);

#endif
