/* The coder keeps an interval of 32 bits, and moves a byte once both ends agree on it. */
#include "base/coder.h"

#include <string.h>

ink_coder ink_coder_writing(ink_buffer *out, ink_memory *memory) {
    return (ink_coder){.out = out, .memory = memory, .high = UINT32_MAX};
}

/* A writer leaves out up to three zeros at the end. */
static uint32_t next_byte(ink_coder *coder) {
    (void)ink_code_check(coder, coder->place < coder->size + 3);
    const size_t place = coder->place++;
    return place < coder->size ? coder->data[place] : 0;
}

ink_coder ink_coder_reading(const void *data, size_t size, ink_memory *memory) {
    ink_coder coder = {.memory = memory, .data = data, .size = size, .high = UINT32_MAX};
    for (int index = 0; index < 4; index++) {
        coder.window = coder.window << 8 | next_byte(&coder);
    }
    return coder;
}

static void put_byte(ink_coder *coder, uint32_t byte) {
    if (!coder->failed && ink_code_room(coder, INK_RESERVE(coder->memory, coder->out, 1))) {
        coder->out->items[coder->out->count++] = (uint8_t)byte;
    }
}

void ink_coder_shift(ink_coder *coder) {
    while ((coder->low ^ coder->high) >> 24 == 0) {
        if (coder->out) {
            put_byte(coder, coder->low >> 24);
        } else {
            coder->window = coder->window << 8 | next_byte(coder);
        }
        coder->low <<= 8;
        coder->high = coder->high << 8 | 0xFF;
    }
}

void ink_coder_finish(ink_coder *coder) {
    put_byte(coder, coder->high >> 24);
}

uint64_t ink_code_bits(ink_coder *coder, uint64_t value, int count) {
    uint64_t coded = 0;
    while (count-- > 0) {
        coded = coded << 1 | ink_code_flag(coder, value >> count & 1);
    }
    return coded;
}

uint64_t ink_code_number(ink_coder *coder, uint64_t value, int order, uint64_t most) {
    uint64_t base = 0;
    while (order < 64 && ink_code_flag(coder, (value - base) >> order != 0)) {
        base += (uint64_t)1 << order++;
    }
    value = base + ink_code_bits(coder, value - base, order);
    return ink_code_check(coder, value <= most) ? value : 0;
}

int64_t ink_code_signed(ink_coder *coder, int64_t value, int order, uint64_t most) {
    const int64_t size = (int64_t)ink_code_number(
        coder, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, order, most);
    return size != 0 && ink_code_flag(coder, value < 0) ? -size : size;
}

double ink_code_real(ink_coder *coder, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = ink_code_flag(coder, bits != 0) ? ink_code_bits(coder, bits, 64) : 0;
    memcpy(&value, &bits, sizeof bits);
    return ink_code_check(coder, !isnan(value)) ? value : 0;
}

ink_vector ink_code_vector(ink_coder *coder, ink_vector value) {
    for (int axis = 0; axis < 3; axis++) {
        value.at[axis] = ink_code_real(coder, value.at[axis]);
    }
    return value;
}

void ink_code_text(ink_coder *coder, const char *text, char *copy, size_t most) {
    const bool given = coder->out && text;
    const size_t length = (size_t)ink_code_number(coder, given ? strlen(text) : 0, 3, most);
    for (size_t index = 0; index < length; index++) {
        copy[index] = (char)ink_code_bits(coder, given ? (uint8_t)text[index] : 0, 8);
    }
    copy[length] = 0;
}

void ink_put_number(uint8_t *bytes, uint64_t value, int size) {
    for (int index = 0; index < size; index++) {
        bytes[index] = (uint8_t)(value >> 8 * index);
    }
}

uint64_t ink_get_number(const uint8_t *bytes, int size) {
    uint64_t value = 0;
    while (size-- > 0) {
        value = value << 8 | bytes[size];
    }
    return value;
}

bool ink_buffer_append(ink_buffer *buffer, ink_memory *memory, const void *bytes, size_t size) {
    if (size == 0) {
        return true;
    }
    if (!INK_RESERVE(memory, buffer, size)) {
        return false;
    }
    memcpy(buffer->items + buffer->count, bytes, size);
    buffer->count += size;
    return true;
}
