/* Prints each row as soon as it is measured, beside its targets. */
#include "report.h"

#include "require.h"
#include "targets.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

enum { NAME_WIDTH = 26, SIGNIFICANT_DIGITS = 5 };

static void print_targets(const char *name, double value) {
    static const char *const WORDS[STANDINGS] = {"MISSED", "ok", "aim"};
    for (const bench_target *goal = TARGETS; goal->row; goal++) {
        if (strcmp(goal->row, name) == 0) {
            printf("  %s %-5g %-5g %-6s ", target_wants_less(goal) ? "<=" : ">=", goal->must,
                   goal->aim, WORDS[target_standing(goal, value)]);
            return;
        }
    }
    printf("  %-8s %-5s %-6s ", "", "", "");
}

static void finish_line(void) {
    putchar('\n');
    fflush(stdout);
}

bench_report report_begin(void) {
    printf("%-*s %9s  %-8s %-5s\n", NAME_WIDTH, "Row", "Figure", "Must", "Aim");
    const bench_report report = {json_object()};
    require(report.figures != NULL, "out of memory");
    return report;
}

void report_row(bench_report *report, const char *name, double value, const char *format, ...) {
    if (!isfinite(value)) {
        report_skipped(name, "there was nothing to measure");
        return;
    }
    require(json_object_set_new(report->figures, name, json_real(value)) == 0, "out of memory");
    printf("%-*s %9.*f", NAME_WIDTH, name, value < 100 ? 3 : 0, value);
    print_targets(name, value);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    finish_line();
}

void report_skipped(const char *name, const char *reason) {
    printf("%-*s %9s  %s\n", NAME_WIDTH, name, "skipped", reason);
}

void report_note(const char *format, ...) {
    printf("    ");
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    finish_line();
}

void report_end(bench_report *report, FILE *json) {
    if (json) {
        const size_t style = JSON_INDENT(2) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS);
        require(json_dumpf(report->figures, json, style) == 0 && fputc('\n', json) != EOF &&
                    fclose(json) == 0,
                "cannot write the JSON file");
    }
    json_decref(report->figures);
}
