/* What each row must reach, and where it is heading. */
#ifndef BENCH_TARGETS_H
#define BENCH_TARGETS_H

#include <stdbool.h>

/* Less is better if the aim is below the must. */
typedef struct bench_target {
    const char *row;
    double must;
    double aim;
} bench_target;

/* Ends with a NULL row. */
extern const bench_target TARGETS[];

typedef enum bench_standing {
    STANDING_MISSED,
    STANDING_MUST,
    STANDING_AIM,
    STANDINGS
} bench_standing;

static inline bool target_wants_less(const bench_target *goal) {
    return goal->aim < goal->must;
}

bench_standing target_standing(const bench_target *goal, double value);

#endif
