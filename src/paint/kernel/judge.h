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

/* A layer that may own some of a slice. */
typedef struct claimant {
    padded_slice slice;
    padded_slice shifted[2];
    uint8_t layer;
} claimant;

/* A slice that is not stored must count exactly as one of zeros does: a snapshot keeps neither. */
KERNEL const uint8_t *slice_or_zeros(const ink_brick *brick, int depth, size_t offset) {
    static const uint8_t zeros[INK_SLICE] = {0};
    return brick->depths >> depth & 1 ? ink_brick_slices(brick, depth) + offset : zeros;
}

KERNEL bool holds_paint(const uint8_t *slice) {
    bytes peak = bytes_all(0);
    for (size_t place = 0; place < INK_SLICE; place += BYTE_LANES) {
        peak = bytes_max(peak, bytes_load(slice + place));
    }
    return bytes_any(peak) != 0;
}

/* Lists the layers that are strong enough anywhere, with their values so many eighths of a voxel
 * deeper than a slice. Past the cell's side, the trend from within is carried on, if the layer has
 * any paint there. */
KERNEL int find_claimants(const ink_brick *brick, int depth, int lean, uint32_t layers,
                          claimant *claimants) {
    const int toward = lean < 0 ? -1 : 1;
    const bool between = depth + toward >= 0 && depth + toward < INK_CELL_SIDE;
    const int other_depth = between ? depth + toward : depth - toward;
    const uint32_t rate = (uint32_t)(lean * toward) * 256 / INK_LEANS;
    const uint32_t held = brick->layers;
    int count = 0;
    while (layers) {
        const int layer = ink_take_bit(&layers);
        const size_t offset = (size_t)ink_bit_rank(held, layer) * INK_SLICE;
        const uint8_t *own = slice_or_zeros(brick, depth, offset);
        const uint8_t *other = slice_or_zeros(brick, other_depth, offset);
        const uint8_t *from = between || !holds_paint(other) ? own : other;
        const uint8_t *to = between ? other : own;
        bytes peak = bytes_all(0);
        for (size_t place = 0; place < INK_SLICE; place += BYTE_LANES) {
            const bytes start = bytes_load(from + place);
            const bytes end = bytes_load(to + place);
            const bytes risen =
                bytes_add(bytes_load(own + place), bytes_scale(bytes_subtract(end, start), rate));
            const bytes value =
                bytes_subtract(risen, bytes_scale(bytes_subtract(start, end), rate));
            bytes_store(claimants[count].slice.voxels + INK_CELL_SIDE + place, value);
            peak = bytes_max(peak, value);
        }
        claimants[count].layer = (uint8_t)layer;
        count += (int)bytes_any(bytes_subtract(peak, bytes_all(INK_LEAST_OWNING - 1)));
    }
    return count;
}

KERNEL void contest(const claimant *claimants, int count, int place,
                    uint8_t owners[INK_QUARTERS][INK_SLICE]) {
    bytes strongest[INK_QUARTERS];
    bytes leaders[INK_QUARTERS];
    for (int quarter = 0; quarter < INK_QUARTERS; quarter++) {
        strongest[quarter] = bytes_all(INK_LEAST_OWNING - 1);
        leaders[quarter] = bytes_all(INK_NOBODY);
    }
    for (const claimant *next = claimants; next < claimants + count; next++) {
        for (int quarter = 0; quarter < INK_QUARTERS; quarter++) {
            const uint8_t *from = next->shifted[quarter & 1].voxels + INK_CELL_SIDE + place;
            const int aside = quarter >> 1 ? INK_CELL_SIDE : -INK_CELL_SIDE;
            const bytes value = quarter_way(bytes_load(from), bytes_load(from + aside));
            leaders[quarter] = bytes_where_greater(value, strongest[quarter],
                                                   bytes_all(next->layer), leaders[quarter]);
            strongest[quarter] = bytes_max(value, strongest[quarter]);
        }
    }
    for (int quarter = 0; quarter < INK_QUARTERS; quarter++) {
        bytes_store(owners[quarter] + place, leaders[quarter]);
    }
}

/* In stages over all layers, since reading across a recent write is slow. */
KERNEL void judge(const ink_brick *brick, int depth, int lean, uint32_t layer_mask,
                  uint32_t owners[INK_SLICE]) {
    claimant claimants[INK_MAX_LAYERS];
    const int count = find_claimants(brick, depth, lean, brick->layers & layer_mask, claimants);
    for (claimant *next = claimants; next < claimants + count; next++) {
        repeat_end_rows(&next->slice);
        shift_along_u(&next->slice, 0, &next->shifted[0]);
        shift_along_u(&next->slice, 1, &next->shifted[1]);
    }
    uint8_t quarters[INK_QUARTERS][INK_SLICE];
    for (int place = 0; place < INK_SLICE; place += BYTE_LANES) {
        contest(claimants, count, place, quarters);
    }
    for (int place = 0; place < INK_SLICE; place++) {
        uint32_t packed = 0;
        for (int quarter = 0; quarter < INK_QUARTERS; quarter++) {
            packed |= (uint32_t)quarters[quarter][place] << INK_OWNER_BITS * quarter;
        }
        owners[place] = packed;
    }
}
