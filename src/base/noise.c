/* Two octaves of gradient noise, on a lattice that is tilted so that no wall runs along it. */
#include "base/noise.h"

#include "base/hash.h"

static double ease(double share) {
    return share * share * (3 - 2 * share);
}

static double octave(uint32_t seed, ink_vector point) {
    int64_t first[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = ink_floor(point.at[axis]);
    }
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        uint32_t hash = seed;
        double weight = 1;
        ink_vector offset;
        for (int axis = 0; axis < 3; axis++) {
            const int64_t place = first[axis] + (corner >> axis & 1);
            hash = ink_mix32(hash, (uint32_t)place);
            offset.at[axis] = point.at[axis] - (double)place;
            weight *= ease(1 - fabs(offset.at[axis]));
        }
        const ink_vector gradient = {
            {(hash & 0xFF) - 127.5, (hash >> 8 & 0xFF) - 127.5, (hash >> 16 & 0xFF) - 127.5}};
        sum += weight * ink_dot(gradient, offset) / 127.5;
    }
    return sum;
}

static ink_vector tilted(ink_vector point) {
    static const ink_vector rows[3] = {{{2, -1, 2}}, {{2, 2, -1}}, {{-1, 2, 2}}};
    const ink_vector turned = {
        {ink_dot(rows[0], point), ink_dot(rows[1], point), ink_dot(rows[2], point)}};
    return ink_scale(turned, 1.0 / 3);
}

double ink_noise(uint32_t seed, ink_vector point) {
    const ink_vector coarse = tilted(point);
    const ink_vector fine = ink_scale(tilted(coarse), 2.1);
    return ink_clamp(0.5 + octave(seed, coarse) + 0.35 * octave(~seed, fine), 0, 1);
}
