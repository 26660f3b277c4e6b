/* Most voxels are bare, or have all that the cell's earlier layers leave. The rest lie on ramps,
 * and are much like their neighbours in the slice and in the one before. */
#include "sync/codec.h"

enum { BARE, PARTIAL, FULL, UNKNOWN };

typedef struct slicing {
    ink_coder *coder;
    ink_voxel_odds *odds;
    uint8_t *values;
    const uint8_t *before; /* the layer's last slice, or NULL */
    uint8_t *kinds;        /* that slice's, each until this one's takes its place */
    uint8_t *left;         /* by the earlier layers at this depth */
    int last_size;
} slicing;

static int kind_of(int value, int left) {
    return value <= 0 ? BARE : value >= left ? FULL : PARTIAL;
}

static int guess(const slicing *work, int u, int v) {
    const int place = v * INK_CELL_SIDE + u;
    const int west = u > 0 ? place - 1 : place - INK_CELL_SIDE;
    const int north = v > 0 ? place - INK_CELL_SIDE : west;
    const uint8_t *values = work->values;
    const uint8_t *before = work->before;
    if (before && (place == 0 || (before[place] > 0 && before[place] < INK_FULL))) {
        return before[place] +
               (place == 0 ? 0 : (values[west] - before[west] + values[north] - before[north]) / 2);
    }
    if (u > 0 && v > 0) {
        return values[west] + values[north] - values[north - 1];
    }
    return place == 0 ? 0 : u + v == 1 ? values[west] : 2 * values[west] - values[2 * west - place];
}

/* How many bits the error has, one by one, and then those. */
static int code_error(slicing *work, bool in_depth, int error) {
    const uint32_t folded = error < 0 ? (uint32_t)(-2 * error - 1) : (uint32_t)(2 * error);
    ink_odds *odds = work->odds->sizes[in_depth][work->last_size];
    int size = 0;
    while (size < INK_ERROR_SIZES - 1 &&
           ink_code_learning(work->coder, &odds[size], folded >> size != 0)) {
        size++;
    }
    work->last_size = size;
    const int coded =
        size == 0 ? 0 : 1 << (size - 1) | (int)ink_code_bits(work->coder, folded, size - 1);
    return coded & 1 ? -(coded + 1) / 2 : coded / 2;
}

static int code_voxel(slicing *work, int u, int v) {
    const int place = v * INK_CELL_SIDE + u;
    const int value = work->values[place];
    const int left = work->left[place];
    const int guessed = guess(work, u, v);
    const int earlier = work->kinds[place];
    const int west =
        place > 0 ? work->kinds[u > 0 ? place - 1 : place - INK_CELL_SIDE] : earlier % 3;
    const int north = v > 0 ? work->kinds[place - INK_CELL_SIDE] : west;
    const int context =
        west +
        3 * (north + 3 * (kind_of(left, INK_FULL) + 3 * (kind_of(guessed, left) + 3 * earlier)));
    if (ink_code_learning(work->coder, &work->odds->bare[context], value == 0)) {
        return 0;
    }
    if (ink_code_learning(work->coder, &work->odds->full[context], value == left)) {
        return left;
    }
    const int start = guessed < 0 ? 0 : guessed > INK_FULL ? INK_FULL : guessed;
    return (start + code_error(work, earlier == PARTIAL, value - start)) & INK_FULL;
}

static void code_slice(slicing *work) {
    const int context = !work->before ? 0 : ink_slice_is_even(work->before) ? 1 : 2;
    const bool even =
        ink_code_learning(work->coder, &work->odds->even[context], ink_slice_is_even(work->values));
    if (even) {
        const int usual = work->before ? work->before[0] : work->left[0];
        const int value = work->values[0];
        memset(work->values,
               ink_code_flag(work->coder, value == usual) ? usual
               : ink_code_flag(work->coder, value == 0)
                   ? 0
                   : (int)ink_code_bits(work->coder, (uint64_t)value, 8),
               INK_SLICE);
    }
    for (int place = 0; place < INK_SLICE; place++) {
        const int value = even ? work->values[place]
                               : code_voxel(work, place % INK_CELL_SIDE, place / INK_CELL_SIDE);
        const int left = work->left[place];
        work->values[place] = (uint8_t)value;
        work->kinds[place] = (uint8_t)kind_of(value, left);
        work->left[place] = (uint8_t)(left > value ? left - value : 0);
    }
}

void ink_code_voxels(ink_coder *coder, ink_voxel_odds *odds, int layer_count, int depth_count,
                     ink_cell_voxels voxels) {
    uint8_t kinds[INK_MAX_LAYERS][INK_SLICE];
    memset(kinds, UNKNOWN, (size_t)layer_count * INK_SLICE);
    for (int depth = 0; depth < depth_count; depth++) {
        uint8_t left[INK_SLICE];
        memset(left, INK_FULL, sizeof left);
        for (int layer = 0; layer < layer_count && !coder->failed; layer++) {
            if (!coder->out) {
                memset(voxels[layer][depth], 0, INK_SLICE);
            }
            code_slice(&(slicing){coder, odds, voxels[layer][depth],
                                  depth > 0 ? voxels[layer][depth - 1] : NULL, kinds[layer], left,
                                  0});
        }
    }
}
