/* Each function here measures a group of rows that share their work. */
#ifndef BENCH_ROWS_ROWS_H
#define BENCH_ROWS_ROWS_H

#include "level.h"
#include "report.h"

typedef struct bench_run {
    bench_report *report;
    const bench_level *level;
    const char *const *rows; /* the group's names, in the order of reporting */
    uint32_t shots;          /* of the match */
    uint32_t worst;          /* how many of the worst shots to list */
} bench_run;

void measure_owners(const bench_run *run);
void measure_fitting(const bench_run *run);
void measure_large_fitting(const bench_run *run);
void measure_applying(const bench_run *run);
void measure_queries(const bench_run *run);
void measure_registering(const bench_run *run);
void measure_scattering(const bench_run *run);
void measure_tiling(const bench_run *run);
void measure_moving(const bench_run *run);
void measure_large_hits(const bench_run *run);
void measure_more_shots(const bench_run *run);
void measure_more_area(const bench_run *run);
void measure_filling(const bench_run *run);
void measure_playing(const bench_run *run);
void measure_batches(const bench_run *run);
void measure_sending(const bench_run *run);
void measure_saving(const bench_run *run);
void measure_whole_hits(const bench_run *run);
void measure_web_hits(const bench_run *run);

/* gpu/ */
void measure_placing(const bench_run *run);
void measure_shading(const bench_run *run);

#endif
