/* A summed-area table. */
#include "paint/stamp.h"

#include "base/desc.h"
#include "base/hash.h"

static size_t corner_count(const ink_stamp *stamp) {
    return ((size_t)stamp->width + 1) * (stamp->height + 1);
}

static size_t find_stamp(const ink_stamps *stamps, uint64_t hash) {
    size_t index = 0;
    while (index < stamps->count && stamps->items[index].hash != hash) {
        index++;
    }
    return index;
}

int32_t ink_stamps_add(ink_stamps *stamps, ink_memory *memory, const uint8_t *pixels,
                       uint32_t width, uint32_t height) {
    ink_stamp stamp = {width, height, NULL, ink_hash_bytes(pixels, (size_t)width * height, width)};
    const size_t number = find_stamp(stamps, stamp.hash);
    if (number < stamps->count) {
        return (int32_t)number;
    }
    if (!INK_RESERVE(memory, stamps, 1)) {
        return INK_NONE;
    }
    stamp.sums = ink_allocate_zeroed(memory, corner_count(&stamp), sizeof(uint32_t));
    if (!stamp.sums) {
        return INK_NONE;
    }
    for (size_t row = 0; row < height; row++) {
        const uint32_t *above = stamp.sums + row * (width + 1);
        uint32_t *below = stamp.sums + (row + 1) * (width + 1);
        uint32_t along_row = 0;
        for (size_t column = 0; column < width; column++) {
            along_row += pixels[row * width + column];
            below[column + 1] = above[column + 1] + along_row;
        }
    }
    stamps->items[stamps->count++] = stamp;
    return (int32_t)number;
}

void ink_stamps_free(ink_stamps *stamps, ink_memory *memory) {
    for (size_t index = 0; index < stamps->count; index++) {
        const ink_stamp *stamp = &stamps->items[index];
        ink_release(memory, stamp->sums, corner_count(stamp) * sizeof(uint32_t));
    }
    INK_FREE(memory, stamps);
}

static double sum_up_to(const ink_stamp *stamp, double right, double up) {
    const double x = ink_clamp((1 + right) / 2, 0, 1) * stamp->width;
    const double y = ink_clamp((1 - up) / 2, 0, 1) * stamp->height;
    const uint32_t column = (uint32_t)ink_min(x, stamp->width - 1);
    const uint32_t row = (uint32_t)ink_min(y, stamp->height - 1);
    const uint32_t *above = stamp->sums + (size_t)row * (stamp->width + 1) + column;
    const uint32_t *below = above + stamp->width + 1;
    const double top = above[0] + (above[1] - above[0]) * (x - column);
    const double bottom = below[0] + (below[1] - below[0]) * (x - column);
    return top + (bottom - top) * (y - row);
}

double ink_stamp_mean(const ink_stamp *stamp, double right, double up, double half_side) {
    const double sum = sum_up_to(stamp, right + half_side, up - half_side) -
                       sum_up_to(stamp, right - half_side, up - half_side) -
                       sum_up_to(stamp, right + half_side, up + half_side) +
                       sum_up_to(stamp, right - half_side, up + half_side);
    const double pixels = half_side * half_side * stamp->width * stamp->height;
    return ink_clamp(sum / (UINT8_MAX * pixels), 0, 1);
}

ink_status ink_brush_read(const ink_stamps *stamps, const ink_brush *given, ink_brush *brush,
                          ink_error *error) {
    INK_TRY(ink_section_read(INK_SECTION_BRUSH, brush, given, 0, error));
    if (brush->stamp != INK_NONE && (size_t)brush->stamp >= stamps->count) {
        return INK_FAIL(error, INK_ERROR_UNKNOWN, "there is no stamp %d", brush->stamp);
    }
    return INK_OK;
}
