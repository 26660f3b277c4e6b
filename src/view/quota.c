/* Rings round the viewers, and the border that a supply reaches. */
#include "view/quota.h"

#include <string.h>

/* Per doubling of the squared distance. */
enum { RINGS_PER_OCTAVE = 8 };

int ink_ring_of(const ink_viewers *viewers, ink_vector centre) {
    double nearest = INFINITY;
    for (uint32_t viewer = 0; viewer < viewers->count; viewer++) {
        const ink_vector away = ink_subtract(centre, viewers->positions[viewer]);
        nearest = ink_min(nearest, ink_dot(away, away));
    }
    int octave = 0;
    const double part = 2 * frexp(nearest + 1, &octave) - 1;
    return (int)ink_min((octave - 1 + part) * RINGS_PER_OCTAVE, INK_RINGS - 1);
}

double ink_ring_radius(int ring) {
    const double part = (double)(ring % RINGS_PER_OCTAVE) / RINGS_PER_OCTAVE;
    return sqrt(ldexp(1 + part, ring / RINGS_PER_OCTAVE) - 1);
}

double ink_viewers_travel(const ink_viewers *before, const ink_viewers *after) {
    if (before->count != after->count) {
        return INFINITY;
    }
    double travel = 0;
    for (uint32_t viewer = 0; viewer < after->count; viewer++) {
        const ink_vector step = ink_subtract(after->positions[viewer], before->positions[viewer]);
        travel = ink_max(travel, ink_length(step));
    }
    return travel;
}

void ink_quota_settle(ink_quota *quota, uint64_t supply) {
    quota->border = 0;
    quota->allowance = supply;
    while (quota->border < INK_RINGS && quota->demand[quota->border] <= quota->allowance) {
        quota->allowance -= quota->demand[quota->border++];
    }
    memset(quota->demand, 0, sizeof quota->demand);
}
