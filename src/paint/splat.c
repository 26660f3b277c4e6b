/* Rounds a splat to what is worth sending. Every world does, so that a served one equals a lone
 * one. */
#include "paint/footprint.h"

int ink_direction_bits(const ink_splat *splat) {
    enum { FEWEST = 6, MOST = 12, STEPS_TO_A_VOXEL = 8 };
    const double reach = ink_splat_outline(splat) + ink_length(ink_splat_sweep(splat));
    int bits = FEWEST;
    while (bits < MOST && (1 << bits) < STEPS_TO_A_VOXEL * reach) {
        bits++;
    }
    return bits;
}

ink_bearing ink_bearing_of(const int16_t packed[3], int bits) {
    const ink_vector direction = ink_direction_unpack(packed);
    const double largest = ink_largest_part(direction);
    if (largest == 0) {
        return (ink_bearing){INK_FACINGS, {0, 0}};
    }
    const int facing = ink_dominant_facing(direction);
    const ink_vector local = ink_scale(ink_to_facing(direction, facing), (1 << bits) / largest);
    return (ink_bearing){facing,
                         {(int32_t)ink_round(local.at[0]), (int32_t)ink_round(local.at[1])}};
}

void ink_bearing_pack(ink_bearing bearing, int bits, int16_t packed[3]) {
    const ink_vector local = {
        {bearing.aside[0], bearing.aside[1], (bearing.facing & 1 ? -1 : 1) * (1 << bits)}};
    ink_direction_pack(bearing.facing < INK_FACINGS
                           ? ink_unit(ink_from_facing(local, bearing.facing))
                           : (ink_vector){{0, 0, 0}},
                       packed);
}

/* A tie between two facings could round differently once the other has won, so it settles twice. */
static void round_direction(int16_t packed[3], int bits) {
    for (int turn = 0; turn < 2; turn++) {
        ink_bearing_pack(ink_bearing_of(packed, bits), bits, packed);
    }
}

void ink_splat_round(ink_splat *splat) {
    const int bits = ink_direction_bits(splat);
    round_direction(splat->normal, bits);
    round_direction(splat->direction, bits);
    for (ink_plane *plane = splat->planes; plane < splat->planes + splat->plane_count; plane++) {
        round_direction(plane->normal, bits);
        plane->offset = (int32_t)ink_length_steps((double)plane->offset / INK_LENGTH_ONE);
    }
}
