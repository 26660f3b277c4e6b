/* inkfield-chart: draws where each row stands between its must and its aim, as SVG. */
#include "targets.h"

#include <jansson.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 880,
    TOP = 48,
    BOTTOM = 44,
    ROW_HEIGHT = 22,
    BAR_HEIGHT = 14,
    TEXT_DROP = 4,
    GAP = 8
};
enum { NAME_END = 210, BAR_START = 220, MUST_X = 370, AIM_X = 600, BAR_END = 690 };
enum { FIGURE_END = 750, MUST_END = 815, AIM_END = 868, LEGEND_STEP = 150 };

static const char *const COLORS[STANDINGS] = {"#d55e00", "#56b4e9", "#00795a"};
static const char *const MEANINGS[STANDINGS] = {"Short of its must", "Meets its must",
                                                "At its aim"};

static void write_text(FILE *svg, int x, int y, const char *anchor, const char *text) {
    fprintf(svg, "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\">%s</text>\n", x, y + TEXT_DROP, anchor,
            text);
}

static void write_number(FILE *svg, int x, int y, const char *before, double value) {
    const double whole_from = 100;
    char text[32];
    snprintf(text, sizeof text, value < whole_from ? "%s%.3g" : "%s%.0f", before, value);
    write_text(svg, x, y, "end", text);
}

static void write_bar(FILE *svg, int x, int y, double width, bench_standing standing) {
    fprintf(svg, "<rect x=\"%d\" y=\"%d\" width=\"%.0f\" height=\"%d\" fill=\"%s\"/>\n", x,
            y - BAR_HEIGHT / 2, width, BAR_HEIGHT, COLORS[standing]);
}

/* The scale is logarithmic, and each row has its own. */
static void write_row(FILE *svg, int y, const bench_target *goal, double value) {
    const double share = log(value / goal->must) / log(goal->aim / goal->must);
    const double end = fmin(fmax(MUST_X + share * (AIM_X - MUST_X), BAR_START + 2), BAR_END);
    write_text(svg, NAME_END, y, "end", goal->row);
    write_bar(svg, BAR_START, y, end - BAR_START, target_standing(goal, value));
    write_number(svg, FIGURE_END, y, "", value);
    write_number(svg, MUST_END, y, target_wants_less(goal) ? "&#8804; " : "&#8805; ", goal->must);
    write_number(svg, AIM_END, y, "", goal->aim);
}

static void write_frame(FILE *svg, int bottom) {
    const int heading = TOP - ROW_HEIGHT;
    fprintf(svg, "<path d=\"M%d %dV%dM%d %dV%d\" stroke=\"#222\" stroke-dasharray=\"3 3\"/>\n",
            MUST_X, heading + GAP, bottom, AIM_X, heading + GAP, bottom);
    write_text(svg, MUST_X, heading, "middle", "Must");
    write_text(svg, AIM_X, heading, "middle", "Aim");
    write_text(svg, FIGURE_END, heading, "end", "Figure");
    write_text(svg, MUST_END, heading, "end", "Must");
    write_text(svg, AIM_END, heading, "end", "Aim");
    for (int standing = 0; standing < STANDINGS; standing++) {
        const int x = BAR_START + standing * LEGEND_STEP;
        write_bar(svg, x, bottom + BOTTOM / 2, BAR_HEIGHT, (bench_standing)standing);
        write_text(svg, x + BAR_HEIGHT + GAP, bottom + BOTTOM / 2, "start", MEANINGS[standing]);
    }
}

static void write_chart(FILE *svg, const json_t *figures, int rows) {
    const int bottom = TOP + rows * ROW_HEIGHT - ROW_HEIGHT / 2;
    fprintf(svg,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
            "font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">\n"
            "<title>Each benchmark against its targets. Longer is better.</title>\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            WIDTH, bottom + BOTTOM, WIDTH);
    int y = TOP;
    for (const bench_target *goal = TARGETS; goal->row; goal++) {
        const json_t *figure = json_object_get(figures, goal->row);
        if (json_is_number(figure)) {
            write_row(svg, y, goal, json_number_value(figure));
            y += ROW_HEIGHT;
        }
    }
    write_frame(svg, bottom);
    fputs("</svg>\n", svg);
}

static int fail(const char *subject, const char *cause) {
    fprintf(stderr, "inkfield-chart: %s: %s\n", subject, cause);
    return EXIT_FAILURE;
}

static int draw(const char *path, const json_t *figures) {
    int rows = 0;
    for (const bench_target *goal = TARGETS; goal->row; goal++) {
        rows += json_is_number(json_object_get(figures, goal->row));
    }
    if (rows == 0) {
        return fail(path, "no row with a target has a figure");
    }
    FILE *svg = fopen(path, "w");
    if (!svg) {
        return fail(path, "it cannot be written");
    }
    write_chart(svg, figures, rows);
    return fclose(svg) == 0 ? EXIT_SUCCESS : fail(path, "it cannot be written");
}

int main(int count, char **arguments) {
    if (count < 3) {
        return fail("usage", "inkfield-chart CHART.svg FIGURES.json... (later figures win)");
    }
    json_t *figures = json_object();
    int status = EXIT_SUCCESS;
    for (int index = 2; index < count && status == EXIT_SUCCESS; index++) {
        json_error_t error;
        json_t *more = json_load_file(arguments[index], 0, &error);
        if (json_object_update(figures, more) != 0) {
            status = fail(arguments[index], more ? "it is not an object" : error.text);
        }
        json_decref(more);
    }
    status = status == EXIT_SUCCESS ? draw(arguments[1], figures) : status;
    json_decref(figures);
    return status;
}
