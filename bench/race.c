/* The clock and the medians. */
#include "race.h"

#include "require.h"

#include <math.h>
#include <time.h>

enum { SHOTS_A_ROUND = 2000 };

static double seconds_on(clockid_t clock) {
    struct timespec now;
    require(clock_gettime(clock, &now) == 0, "there is no clock");
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double race_thread_seconds(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

static double seconds_for(const contestant *runner) {
    return runner->by_wall_clock ? seconds_on(CLOCK_MONOTONIC) : race_thread_seconds();
}

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double race_percentile(double *times, size_t count, double share) {
    qsort(times, count, sizeof *times, ascending);
    const double place = share * (double)(count - 1);
    return (times[(size_t)floor(place)] + times[(size_t)ceil(place)]) / 2;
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
        contestants[index].seconds = race_percentile(&times[(size_t)index * rounds], rounds, 0.5);
    }
    free(times);
}

uint32_t race_shots_a_round(uint32_t shots) {
    return shots < SHOTS_A_ROUND ? shots : SHOTS_A_ROUND;
}
