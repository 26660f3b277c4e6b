/* The geometry of hexes and squares, and the chunks of 4 x 4 in which tiles are kept. Points are
 * seen from above, in the world's units. */
#ifndef INK_TILE_PATTERN_H
#define INK_TILE_PATTERN_H

#include "inkfield/tile.h"
#include "instance/backend/tree.h"
#include "instance/store.h"

enum { INK_CHUNK_SIDE = INK_BLOCK_SIDE, INK_CHUNK_TILES = INK_CHUNK_SIDE * INK_CHUNK_SIDE };

typedef struct ink_pattern {
    bool hex;
    double size;
    double by_q[2], by_r;
} ink_pattern;

static inline ink_pattern ink_pattern_make(int32_t pattern, double size) {
    return pattern == INK_PATTERN_HEX
               ? (ink_pattern){true, size, {1.5 * size, sqrt(3) / 2 * size}, sqrt(3) * size}
               : (ink_pattern){false, size, {sqrt(2) * size, 0}, sqrt(2) * size};
}

static inline ink_vector ink_tile_center(const ink_pattern *pattern, double q, double r) {
    return (ink_vector){{q * pattern->by_q[0], q * pattern->by_q[1] + r * pattern->by_r, 0}};
}

/* Far beyond the last tile, the answer is only some place where there is none. */
static inline int32_t ink_tile_coordinate(double value) {
    return (int32_t)ink_round(
        ink_clamp(value, -2.0 * INK_MAX_TILE_COORDINATE, 2.0 * INK_MAX_TILE_COORDINATE));
}

/* Of a hex's three cube coordinates, the one that rounding moved most follows from the others. */
static inline ink_tile ink_tile_under(const ink_pattern *pattern, ink_vector point) {
    const double q = point.at[0] / pattern->by_q[0];
    const double r = (point.at[1] - q * pattern->by_q[1]) / pattern->by_r;
    ink_tile tile = {ink_tile_coordinate(q), ink_tile_coordinate(r)};
    const int32_t s = ink_tile_coordinate(-q - r);
    const double moved[] = {fabs(tile.q - q), fabs(tile.r - r), fabs(s + q + r)};
    if (pattern->hex && moved[0] > moved[1] && moved[0] > moved[2]) {
        tile.q = fabs(q) < 2.0 * INK_MAX_TILE_COORDINATE ? -tile.r - s : tile.q;
    } else if (pattern->hex && moved[1] > moved[2]) {
        tile.r = fabs(r) < 2.0 * INK_MAX_TILE_COORDINATE ? -tile.q - s : tile.r;
    }
    return tile;
}

static inline bool ink_tile_exists(ink_tile tile) {
    return tile.q >= -INK_MAX_TILE_COORDINATE && tile.q <= INK_MAX_TILE_COORDINATE &&
           tile.r >= -INK_MAX_TILE_COORDINATE && tile.r <= INK_MAX_TILE_COORDINATE;
}

/* A chunk is a cell of the instance store, whose third coordinate stands for its layer. */
static inline ink_key ink_chunk_key(int32_t layer_code, ink_tile tile) {
    return (ink_key){{ink_block_along(tile.q), ink_block_along(tile.r), layer_code},
                     INK_TILE_FACING + 1};
}

static inline int ink_chunk_bit(ink_tile tile) {
    return ink_block_bit((ink_key){{tile.q, tile.r, 0}, 0});
}

static inline ink_tile ink_chunk_tile(ink_key key, int bit) {
    return (ink_tile){key.cube[0] * INK_CHUNK_SIDE + bit % INK_CHUNK_SIDE,
                      key.cube[1] * INK_CHUNK_SIDE + bit / INK_CHUNK_SIDE};
}

/* A tile's id ends in its bit. */
static inline int ink_id_chunk_bit(ink_instance_id id) {
    return (int)(id.low % INK_CHUNK_TILES);
}

/* Round the centres of a chunk's tiles, with no limits of height. */
static inline ink_bounds ink_chunk_bounds(const ink_pattern *pattern, ink_key key) {
    const ink_tile first = ink_chunk_tile(key, 0);
    const ink_tile last = ink_chunk_tile(key, INK_CHUNK_TILES - 1);
    return ink_bounds_tall((ink_bounds){ink_tile_center(pattern, first.q, first.r),
                                        ink_tile_center(pattern, last.q, last.r)});
}

#endif
