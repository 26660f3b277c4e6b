/* Two octaves of gradient noise, on a lattice that is tilted so that no wall runs along it. */
#include "base/noise.h"

#include "base/hash.h"

/* Each row is 3 long. */
static const int32_t TILT[3][3] = {{2, -1, 2}, {2, 2, -1}, {-1, 2, 2}};

ink_noise_patch ink_noise_patch_at(uint32_t seed, ink_vector corner, double step) {
    static const double scales[INK_OCTAVES] = {1.0 / 3, 2.1 / 3};
    ink_noise_patch patch = {.seed = seed};
    for (int octave = 0; octave < INK_OCTAVES; octave++) {
        const ink_vector before = corner;
        step *= scales[octave];
        patch.steps[octave] = (float)step;
        for (int axis = 0; axis < 3; axis++) {
            const ink_vector row = {{TILT[axis][0], TILT[axis][1], TILT[axis][2]}};
            corner.at[axis] = ink_dot(row, before) * scales[octave];
            const int64_t whole = ink_floor(corner.at[axis]);
            patch.corners[octave][axis] = (uint32_t)whole;
            patch.fractions[octave][axis] = (float)(corner.at[axis] - (double)whole);
        }
    }
    return patch;
}

static float ease(float share) {
    return share * share * (3 - 2 * share);
}

static float sum_corners(uint32_t seed, const uint32_t first[3], const float within[3]) {
    const float middle = 127.5F;
    float sum = 0;
    for (uint32_t corner = 0; corner < 8; corner++) {
        uint32_t hash = seed;
        for (int axis = 0; axis < 3; axis++) {
            hash = ink_mix32(hash, first[axis] + (corner >> axis & 1));
        }
        float weight = 1;
        float rise = 0;
        for (int axis = 0; axis < 3; axis++) {
            const float offset = within[axis] - (float)(corner >> axis & 1);
            weight *= ease(1 - fabsf(offset));
            rise += ((float)(hash >> 8 * axis & 0xFF) - middle) * offset;
        }
        sum += weight * rise;
    }
    return sum;
}

float ink_noise(const ink_noise_patch *patch, const int32_t steps[3]) {
    static const float strengths[INK_OCTAVES] = {0.007843F, 0.002745F};
    int32_t tilted[3] = {steps[0], steps[1], steps[2]};
    float sum = 0.5F;
    for (int octave = 0; octave < INK_OCTAVES; octave++) {
        const int32_t before[3] = {tilted[0], tilted[1], tilted[2]};
        uint32_t first[3];
        float within[3];
        for (int axis = 0; axis < 3; axis++) {
            const int32_t *row = TILT[axis];
            tilted[axis] = row[0] * before[0] + row[1] * before[1] + row[2] * before[2];
            const float at =
                patch->fractions[octave][axis] + (float)tilted[axis] * patch->steps[octave];
            const int64_t whole = ink_floor(at);
            first[axis] = patch->corners[octave][axis] + (uint32_t)whole;
            within[axis] = at - (float)whole;
        }
        sum += strengths[octave] * sum_corners(octave ? ~patch->seed : patch->seed, first, within);
    }
    return (float)ink_clamp(sum, 0, 1);
}
