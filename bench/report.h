/* The rows that have targets, and the figures measured so far. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include <jansson.h>

typedef struct bench_report {
    json_t *figures; /* from row name to number */
} bench_report;

/* Prints the table's heading. */
bench_report report_begin(void);

/* Prints a row, with its targets if it has any, and a remark. A value that is not finite had
 * nothing to measure, and counts as skipped. */
void report_row(bench_report *report, const char *name, double value, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

void report_skipped(const char *name, const char *reason);

/* A line of detail under the last row. */
void report_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* `json` may be NULL. */
void report_end(bench_report *report, FILE *json);

#endif
