/* The tile kernels: plain loops over blocks, which compilers turn into vectors. Noise has 32-bit
 * coordinates in fixed point, which wrap round seamlessly. See bodies.h. */
#include "base/hash.h"

enum { BIOME_BITS = 16, BIOME_OCTAVES = 3, BITS_OF_ONE = 0x3F800000 };

/* Adding this leaves a double's nearest whole number in its lowest bits. */
static const double ROUNDER = 0x1.8p52;

KERNEL uint32_t low_bits(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (uint32_t)bits;
}

/* From 0 up to 1. Vectors convert only signed numbers. */
KERNEL float share_of(uint32_t hash) {
    return (float)(int32_t)(hash >> 8) * 0x1p-24F;
}

KERNEL float corner_noise(uint32_t hash, float x, float y) {
    hash = (hash ^ hash >> 15) * 0x2C1B3C6DU;
    hash = (hash ^ hash >> 13) * 0x297A2D39U;
    return (float)(int32_t)hash * x + (float)(int32_t)(hash << 10) * y;
}

/* Gradient noise, from about -0.6 to 0.6. */
KERNEL float flat_noise(uint32_t seed, uint32_t bits, uint32_t x, uint32_t y) {
    const uint32_t one = 1U << bits;
    const float unit = 1 / (float)(int32_t)one;
    const uint32_t left = (x >> bits) * 0x9E3779B1U + seed;
    const uint32_t right = ((x + one) >> bits) * 0x9E3779B1U + seed;
    const uint32_t low = (y >> bits) * 0x85EBCA77U;
    const uint32_t high = ((y + one) >> bits) * 0x85EBCA77U;
    const float u = (float)(int32_t)(x & (one - 1)) * unit;
    const float v = (float)(int32_t)(y & (one - 1)) * unit;
    const float across = u * u * u * (u * (6 * u - 15) + 10);
    const float along = v * v * v * (v * (6 * v - 15) + 10);
    const float first = corner_noise(left ^ low, u, v);
    const float third = corner_noise(left ^ high, u, v - 1);
    const float near = first + (corner_noise(right ^ low, u - 1, v) - first) * across;
    const float far = third + (corner_noise(right ^ high, u - 1, v - 1) - third) * across;
    return (near + (far - near) * along) * 0x1p-31F;
}

/* Adds to `sums`, and uses up the coordinates. Each octave is turned, and 2.24 times as fine. */
KERNEL void add_octaves(uint32_t seed, uint32_t bits, uint32_t octaves, float height,
                        float roughness, uint32_t *restrict x, uint32_t *restrict y,
                        float *restrict sums) {
    for (uint32_t octave = 0; octave < octaves; octave++) {
        seed = ink_mix32(seed, octave);
        for (int lane = 0; lane < INK_BLOCK; lane++) {
            const uint32_t shifted[2] = {x[lane] + seed, y[lane] + (seed >> 8)};
            sums[lane] += height * flat_noise(seed, bits, shifted[0], shifted[1]);
            x[lane] = 2 * shifted[0] + shifted[1];
            y[lane] = 2 * shifted[1] - shifted[0];
        }
        height *= roughness;
    }
}

KERNEL void draw_tile_block(const ink_tiling rule, uint32_t first, ink_tile_draws *restrict draws) {
    uint32_t x[INK_BLOCK];
    uint32_t y[INK_BLOCK];
    float biome[INK_BLOCK];
    for (size_t lane = 0; lane < INK_BLOCK; lane++) {
        const size_t index = first + lane;
        const double center[2] = {draws->q[index] * rule.by_q[0],
                                  draws->q[index] * rule.by_q[1] + draws->r[index] * rule.by_r};
        x[lane] = low_bits(center[0] * rule.biome_scale * 0x1p16 + ROUNDER);
        y[lane] = low_bits(center[1] * rule.biome_scale * 0x1p16 + ROUNDER);
        biome[lane] = 0.5F;
        const uint32_t hash =
            ink_mix32(ink_mix32(rule.seed, (uint32_t)draws->q[index]), (uint32_t)draws->r[index]);
        draws->chance[index] = share_of(hash);
        draws->yaw[index] = rule.turn * share_of(ink_mix32(hash, 1));
        draws->scale[index] =
            rule.scale[0] + (rule.scale[1] - rule.scale[0]) * share_of(ink_mix32(hash, 2));
        /* The tangent of a quarter of the jitter's angle gives its direction with no sine. */
        const float turn = 2 * share_of(ink_mix32(hash, 3)) - 1;
        const float tangent = turn * (0.7712F + 0.2288F * turn * turn);
        const float cosine = (1 - tangent * tangent) / (1 + tangent * tangent);
        const float sine = 2 * tangent / (1 + tangent * tangent);
        const float reach =
            rule.jitter[0] + (rule.jitter[1] - rule.jitter[0]) * share_of(ink_mix32(hash, 4));
        draws->at[0][index] = center[0] + reach * (cosine * cosine - sine * sine);
        draws->at[1][index] = center[1] + reach * 2 * sine * cosine;
    }
    add_octaves(rule.biome_seed, BIOME_BITS, rule.has_biome ? BIOME_OCTAVES : 0, 0.9F, 0.35F, x, y,
                biome);
    for (size_t lane = 0; lane < INK_BLOCK; lane++) {
        /* As whole numbers, floats keep their order where it matters here, and need no branch. */
        int32_t bits = 0;
        memcpy(&bits, &biome[lane], sizeof bits);
        bits = bits > 0 ? bits : 0;
        bits = bits < BITS_OF_ONE ? bits : BITS_OF_ONE;
        memcpy(&draws->biome[first + lane], &bits, sizeof bits);
    }
}

KERNEL void draw_tiles(const ink_tiling *tiling, uint32_t count, ink_tile_draws *draws) {
    for (uint32_t first = 0; first < count; first += INK_BLOCK) {
        draw_tile_block(*tiling, first, draws);
    }
}

KERNEL void relief_block(const ink_relief relief, const uint32_t *restrict columns,
                         const uint32_t *restrict rows, float *restrict heights) {
    uint32_t x[INK_BLOCK];
    uint32_t y[INK_BLOCK];
    for (int lane = 0; lane < INK_BLOCK; lane++) {
        x[lane] = columns[lane] * relief.step;
        y[lane] = rows[lane] * relief.step;
        heights[lane] = relief.base;
    }
    add_octaves(relief.seed, relief.fraction_bits, relief.octaves, 2 * relief.height,
                relief.roughness, x, y, heights);
}

KERNEL void relief_row(const ink_relief *relief, uint32_t column, uint32_t row, uint32_t count,
                       float heights[INK_TILES_AT_ONCE]) {
    for (uint32_t first = 0; first < count; first += INK_BLOCK) {
        uint32_t columns[INK_BLOCK];
        uint32_t rows[INK_BLOCK];
        for (uint32_t lane = 0; lane < INK_BLOCK; lane++) {
            columns[lane] = column + first + lane;
            rows[lane] = row;
        }
        relief_block(*relief, columns, rows, heights + first);
    }
}

/* A point's triangle has a right angle at one corner of its square, and is split as a
 * heightfield's. */
KERNEL void find_relief_block(const ink_relief relief, uint32_t first,
                              ink_relief_points *restrict points) {
    enum { RIGHT_ANGLE, ALONG_FIRST, ALONG_SECOND, CORNERS };
    uint32_t samples[2][2][INK_BLOCK]; /* by axis: the right angle's, and the square's other */
    float within[2][INK_BLOCK];
    float heights[CORNERS][INK_BLOCK];
    int32_t beyond[INK_BLOCK];
    for (size_t lane = 0; lane < INK_BLOCK; lane++) {
        const double places[2] = {points->at[0][first + lane] * relief.samples_per_unit,
                                  points->at[1][first + lane] * relief.samples_per_unit};
        const double rounded[2] = {places[0] - 0.5 + ROUNDER, places[1] - 0.5 + ROUNDER};
        within[0][lane] = (float)(places[0] - (rounded[0] - ROUNDER));
        within[1][lane] = (float)(places[1] - (rounded[1] - ROUNDER));
        beyond[lane] = within[0][lane] + within[1][lane] > 1;
        samples[0][0][lane] = low_bits(rounded[0]) + (uint32_t)beyond[lane];
        samples[1][0][lane] = low_bits(rounded[1]) + (uint32_t)beyond[lane];
        samples[0][1][lane] = low_bits(rounded[0]) + 1 - (uint32_t)beyond[lane];
        samples[1][1][lane] = low_bits(rounded[1]) + 1 - (uint32_t)beyond[lane];
    }
    for (int corner = 0; corner < CORNERS; corner++) {
        relief_block(relief, samples[0][corner == ALONG_FIRST], samples[1][corner == ALONG_SECOND],
                     heights[corner]);
    }
    for (size_t lane = 0; lane < INK_BLOCK; lane++) {
        const float far = (float)beyond[lane];
        const float first_rise =
            (heights[ALONG_FIRST][lane] - heights[RIGHT_ANGLE][lane]) * (1 - 2 * far);
        const float second_rise =
            (heights[ALONG_SECOND][lane] - heights[RIGHT_ANGLE][lane]) * (1 - 2 * far);
        points->rises[0][first + lane] = first_rise;
        points->rises[1][first + lane] = second_rise;
        points->heights[first + lane] =
            heights[RIGHT_ANGLE][lane] +
            (first_rise * (within[0][lane] - far) + second_rise * (within[1][lane] - far));
    }
}

KERNEL void find_relief(const ink_relief *relief, uint32_t count, ink_relief_points *points) {
    for (uint32_t first = 0; first < count; first += INK_BLOCK) {
        find_relief_block(*relief, first, points);
    }
}
