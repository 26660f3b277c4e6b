/* Times contestants in turns, so that a busy or throttled machine slows all alike. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct contestant {
    void (*run)(void *context, uint32_t round);
    void (*prepare)(void *context, uint32_t round); /* untimed, before each run; may be NULL */
    void *context;
    bool by_wall_clock; /* in place of this thread's processor time */
    double seconds;     /* the result: its median round */
} contestant;

void race(contestant *contestants, uint32_t count, uint32_t rounds);

double race_thread_seconds(void);

/* It sorts the times. */
double race_percentile(double *times, size_t count, double share);

/* Cuts a match into equal rounds; the last few shots may be left over. */
uint32_t race_shots_a_round(uint32_t shots);

#endif
