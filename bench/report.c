/* Prints each row as soon as it is measured, beside its targets. */
#include "report.h"

#include "require.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

enum { NAME_WIDTH = 26, SIGNIFICANT_DIGITS = 5 };

/* Less is better if the aim is below the must. */
typedef struct target {
    const char *row;
    double must;
    double aim;
} target;

static const target TARGETS[] = {
    {"gpu_place_ms", 2, 0.5},
    {"gpu_shade_over_cell_strip", 1, 0.3},
    {"wrong_owner", 1.2, 0.5},
    {"leak", 0.4, 0.05},
    {"missing", 0.5, 0.1},
    {"leak_apartment", 1.5, 0.3},
    {"missing_apartment", 2.5, 1},
    {"apply_vs_openvdb", 3, 6},
    {"apply_over_memset", 4, 1.5},
    {"apply_vs_scalar", 4, 10},
    {"fit_over_apply", 8, 1},
    {"query_vs_openvdb", 6, 20},
    {"query_over_cell_strip", 2.5, 1},
    {"register_over_embree", 15, 2},
    {"scatter_vs_three", 3, 10},
    {"threads_gain", 1.6, 1.9},
    {"tiles_vs_scalar", 4, 10},
    {"update_spike", 2, 1.2},
    {"movables_growth", 2, 1.1},
    {"large_hit_growth", 1.5, 0.3},
    {"shots_growth", 1.2, 1},
    {"area_growth", 1.5, 1.1},
    {"bytes_per_m2", 4000, 1000},
    {"wire_bytes_per_splat", 12, 5},
    {"save_bytes_per_m2", 1200, 200},
    {"filled_bytes_per_m2", 100, 1},
};

static void print_targets(const char *name, double value) {
    for (size_t index = 0; index < sizeof TARGETS / sizeof *TARGETS; index++) {
        const target *goal = &TARGETS[index];
        if (strcmp(goal->row, name) == 0) {
            const bool less = goal->aim < goal->must;
            const bool met = less ? value <= goal->must : value >= goal->must;
            printf("  %s %-5g %-5g %-6s ", less ? "<=" : ">=", goal->must, goal->aim,
                   met ? "ok" : "MISSED");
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
