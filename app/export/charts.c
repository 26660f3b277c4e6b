/* Groups pieces into charts, and packs those on shelves, tallest first. */
#include "export/film.h"

#include <stdlib.h>
#include <string.h>

static int order_pieces(const void *first, const void *second) {
    return memcmp(((const film_piece *)first)->key, ((const film_piece *)second)->key,
                  sizeof((film_piece){0}).key);
}

static film_chart chart_round(const film_piece *first, const film_piece *end) {
    film_chart chart = {.face = first->face};
    for (int axis = 0; axis < 2; axis++) {
        int64_t min = INT64_MAX;
        int64_t max = INT64_MIN;
        for (const film_piece *piece = first; piece < end; piece++) {
            min = piece->min[axis] < min ? piece->min[axis] : min;
            max = piece->max[axis] > max ? piece->max[axis] : max;
        }
        chart.min[axis] = min - FILM_PADDING;
        chart.size[axis] = (uint32_t)(max - min) + 2 * FILM_PADDING;
    }
    return chart;
}

static void shelve(paint_film *film) {
    uint32_t place[2] = {FILM_PAGE_SIDE, FILM_PAGE_SIDE};
    uint32_t shelf_height = 0;
    for (uint32_t height = FILM_SQUARE_TEXELS + 2 * FILM_PADDING; height > 0; height--) {
        for (film_chart *chart = film->charts; chart < film->charts + film->chart_count; chart++) {
            if (chart->size[1] != height) {
                continue;
            }
            if (place[0] + chart->size[0] > FILM_PAGE_SIDE) {
                place[0] = 0;
                place[1] += shelf_height;
                shelf_height = height;
            }
            if (place[1] + height > FILM_PAGE_SIDE) {
                place[1] = 0;
                film->page_count++;
            }
            chart->page = film->page_count - 1;
            memcpy(chart->place, place, sizeof place);
            place[0] += chart->size[0];
        }
    }
    for (film->last_page_height = 1; film->last_page_height < place[1] + shelf_height;) {
        film->last_page_height *= 2;
    }
}

bool film_pack(paint_film *film) {
    film->charts = calloc(film->piece_count + 1, sizeof *film->charts);
    if (film->charts == NULL || film->piece_count == 0) {
        return film->charts != NULL;
    }
    qsort(film->pieces, film->piece_count, sizeof *film->pieces, order_pieces);
    for (size_t first = 0, end = 0; first < film->piece_count; first = end) {
        while (end < film->piece_count &&
               order_pieces(&film->pieces[first], &film->pieces[end]) == 0) {
            film->pieces[end++].chart = (uint32_t)film->chart_count;
        }
        film->charts[film->chart_count++] = chart_round(film->pieces + first, film->pieces + end);
    }
    shelve(film);
    return true;
}
