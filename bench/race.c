/* The clock and the medians. */
#include "race.h"

#include "require.h"

#include <time.h>

enum { SHOTS_A_ROUND = 2000 };

static double seconds_for(const contestant *runner) {
    struct timespec now;
    require(
        clock_gettime(runner->by_wall_clock ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &now) == 0,
        "there is no clock");
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

void race(contestant *contestants, uint32_t count, uint32_t rounds) {
    double *times = require_array((size_t)count * rounds, sizeof *times);
    for (uint32_t round = 0; round < rounds; round++) {
        for (uint32_t index = 0; index < count; index++) {
            const contestant *runner = &contestants[index];
            if (runner->prepare) {
                runner->prepare(runner->context, round);
            }
            const double start = seconds_for(runner);
            runner->run(runner->context, round);
            times[(size_t)index * rounds + round] = seconds_for(runner) - start;
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        double *own = &times[(size_t)index * rounds];
        qsort(own, rounds, sizeof *own, ascending);
        contestants[index].seconds = (own[(rounds - 1) / 2] + own[rounds / 2]) / 2;
    }
    free(times);
}

uint32_t race_shots_a_round(uint32_t shots) {
    return shots < SHOTS_A_ROUND ? shots : SHOTS_A_ROUND;
}
