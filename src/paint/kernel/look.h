/* The sight kernel: many lines from one origin, against a triangle in each lane. See bodies.h. */
#include "paint/kernel/triple.h"

/* What a triangle hides: the lines that pass inside all three planes through its edges. Two
 * triangles get exactly opposite planes from an edge that they share, so none slips between. */
typedef struct shadow {
    triple sides[3];
    floats volume;
} shadow;

KERNEL shadow cast_shadow(const ink_blockers *block, int first, triple origin) {
    triple corners[3];
    for (int corner = 0; corner < 3; corner++) {
        const triple stored = {floats_load(block->corners[corner][0] + first),
                               floats_load(block->corners[corner][1] + first),
                               floats_load(block->corners[corner][2] + first)};
        corners[corner] = triple_subtract(stored, origin);
    }
    shadow cast = {{triple_cross(corners[1], corners[2]), triple_cross(corners[2], corners[0]),
                    triple_cross(corners[0], corners[1])},
                   floats_all(0)};
    const floats volume = triple_dot(corners[0], cast.sides[0]);
    const floats sign = floats_where_at_least(volume, floats_all(0), floats_all(2)) - floats_all(1);
    for (int side = 0; side < 3; side++) {
        cast.sides[side] = triple_scale(cast.sides[side], sign);
    }
    cast.volume = floats_abs(volume);
    return cast;
}

KERNEL void shorten(ink_sight_line *line, const shadow *cast, int32_t first_triangle) {
    const float least_volume = 1e-9F;
    const triple path = triple_all(line->path);
    const floats first = triple_dot(path, cast->sides[0]);
    const floats second = triple_dot(path, cast->sides[1]);
    const floats third = triple_dot(path, cast->sides[2]);
    const floats sum = first + second + third;
    const floats slack =
        floats_min(floats_min(first, second), floats_min(third, sum - cast->volume));
    uint32_t met = floats_at_least(slack, floats_all(0)) &
                   floats_at_least(cast->volume, floats_all(least_volume));
    if (met == 0) {
        return;
    }
    float shares[LANES];
    floats_store(shares, cast->volume / floats_max(sum, floats_all(least_volume)));
    while (met) {
        const int lane = ink_take_bit(&met);
        if (shares[lane] < line->share) {
            line->share = shares[lane];
            line->blocker = first_triangle + lane;
        }
    }
}

KERNEL void look(const ink_blockers *blocks, size_t block_count, const float origin[3],
                 ink_sight_line *lines, uint32_t line_count) {
    const triple from = triple_all(origin);
    for (size_t block = 0; block < block_count; block++) {
        for (int first = 0; first < INK_BLOCK; first += LANES) {
            const shadow cast = cast_shadow(&blocks[block], first, from);
            for (uint32_t line = 0; line < line_count; line++) {
                shorten(&lines[line], &cast, (int32_t)block * INK_BLOCK + first);
            }
        }
    }
}
