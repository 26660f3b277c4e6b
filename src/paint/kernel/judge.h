/* The score kernel: who owns each quarter of each voxel of a slice. See bodies.h. */

#define FIRST_COLUMN 1, 0, 0, 0, 0, 0, 0, 0
#define LAST_COLUMN 0, 0, 0, 0, 0, 0, 0, 1
static const uint8_t BORDERS[2][INK_SLICE] = {{EIGHT_OF(FIRST_COLUMN)}, {EIGHT_OF(LAST_COLUMN)}};

/* A slice with its first and last rows repeated, so that any voxel's neighbours can be loaded. */
typedef struct padded_slice {
    uint8_t voxels[INK_CELL_SIDE + INK_SLICE + INK_CELL_SIDE];
} padded_slice;

KERNEL void repeat_end_rows(padded_slice *slice) {
    memcpy(slice->voxels, slice->voxels + INK_CELL_SIDE, INK_CELL_SIDE);
    memcpy(slice->voxels + INK_CELL_SIDE + INK_SLICE, slice->voxels + INK_SLICE, INK_CELL_SIDE);
}

KERNEL bytes quarter_way(bytes from, bytes to) {
    return bytes_average(from, bytes_average(from, to));
}

/* The values a quarter of a voxel along u, down it if `side` is 0. The border's stay as they are.
 */
KERNEL void shift_along_u(const padded_slice *slice, int side, padded_slice *shifted) {
    for (int place = 0; place < INK_SLICE; place += BYTE_LANES) {
        const uint8_t *from = slice->voxels + INK_CELL_SIDE + place;
        const bytes own = bytes_load(from);
        const bytes next = bytes_where_greater(bytes_load(BORDERS[side] + place), bytes_all(0), own,
                                               bytes_load(from + 2 * side - 1));
        bytes_store(shifted->voxels + INK_CELL_SIDE + place, quarter_way(own, next));
    }
    repeat_end_rows(shifted);
}

KERNEL void contest(const padded_slice *shifted, int side, uint8_t layer, uint8_t *strongest,
                    uint8_t *owners) {
    for (int place = 0; place < INK_SLICE; place += BYTE_LANES) {
        const uint8_t *from = shifted->voxels + INK_CELL_SIDE + place;
        const bytes value =
            quarter_way(bytes_load(from), bytes_load(from + (2 * side - 1) * INK_CELL_SIDE));
        const bytes best = bytes_load(strongest + place);
        bytes_store(owners + place,
                    bytes_where_greater(value, best, bytes_all(layer), bytes_load(owners + place)));
        bytes_store(strongest + place, bytes_max(value, best));
    }
}

/* A layer's values so many eighths of a voxel deeper than a slice. With no slice on that side, the
 * trend from the other side is carried on. */
KERNEL void lean_slice(const ink_brick *brick, int layer, int depth, int lean,
                       padded_slice *slice) {
    const size_t offset = (size_t)ink_bit_rank(brick->layers, layer) * INK_SLICE;
    const uint32_t around = (uint32_t)brick->depths << 1 >> depth; /* before, own and after */
    const int toward = lean < 0 ? -1 : 1;
    const bool between = around >> (1 + toward) & 1;
    const int step = between ? toward : -toward * (int)(around >> (1 - toward) & 1);
    const uint8_t *own = ink_brick_slices(brick, depth) + offset;
    const uint8_t *other = ink_brick_slices(brick, depth + step) + offset;
    const uint32_t rate = (uint32_t)(lean * toward) * 256 / INK_LEANS;
    for (int place = 0; place < INK_SLICE; place += BYTE_LANES) {
        const bytes value = bytes_load(own + place);
        const bytes from = between ? value : bytes_load(other + place);
        const bytes to = between ? bytes_load(other + place) : value;
        const bytes risen = bytes_add(value, bytes_scale(bytes_subtract(to, from), rate));
        bytes_store(slice->voxels + INK_CELL_SIDE + place,
                    bytes_subtract(risen, bytes_scale(bytes_subtract(from, to), rate)));
    }
}

KERNEL void judge(const ink_brick *brick, int depth, int lean, uint32_t layer_mask,
                  uint8_t owners[INK_QUARTERS][INK_SLICE]) {
    uint8_t strongest[INK_QUARTERS][INK_SLICE];
    memset(strongest, INK_LEAST_OWNING - 1, sizeof strongest);
    memset(owners, INK_NOBODY, sizeof strongest);
    for (uint32_t layers = brick->depths >> depth & 1 ? brick->layers & layer_mask : 0; layers;) {
        const int layer = ink_take_bit(&layers);
        padded_slice slice;
        padded_slice shifted[2];
        lean_slice(brick, layer, depth, lean, &slice);
        repeat_end_rows(&slice);
        shift_along_u(&slice, 0, &shifted[0]);
        shift_along_u(&slice, 1, &shifted[1]);
        for (int quarter = 0; quarter < INK_QUARTERS; quarter++) {
            contest(&shifted[quarter & 1], quarter >> 1, (uint8_t)layer, strongest[quarter],
                    owners[quarter]);
        }
    }
}
