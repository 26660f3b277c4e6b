/* Paint is exported as a film: a mesh just above the painted parts of the level, with textures of
 * its own. So the level needs no UVs, and keeps its materials.
 *
 * A piece is the part of one triangle in one square of a grid along its facing. Pieces in one
 * square and one plane share a chart, and charts are packed into pages. */
#ifndef APP_EXPORT_FILM_H
#define APP_EXPORT_FILM_H

#include "export/glb.h"
#include "scene/scene.h"

enum { FILM_SQUARE_TEXELS = 128, FILM_PAGE_SIDE = 2048, FILM_PADDING = 4, FILM_MOST_CORNERS = 8 };

/* Along a facing's own axes: u, v and depth. */
static inline int film_axis(int facing, int own_axis) {
    return (facing / 2 + 1 + own_axis) % 3;
}

typedef struct film_vertex {
    ink_vec3 position;
    ink_vec3 normal; /* for shading */
    ink_vec3 lift;   /* takes it one unit clear of every face that meets there */
} film_vertex;

typedef struct film_face {
    film_vertex corners[3];
    ink_vec3 normal;
    ink_surface surface;
    int32_t facing;
} film_face;

typedef struct film_piece {
    uint32_t face;
    uint32_t chart;
    int64_t key[7];         /* equal for those that share a chart */
    int64_t min[2], max[2]; /* texels from the world's origin */
} film_piece;

typedef struct film_chart {
    uint32_t face; /* whose plane it is in */
    int64_t min[2];
    uint32_t size[2]; /* with its padding */
    uint32_t page;
    uint32_t place[2];
} film_chart;

/* Start from zero, but for the texel. */
typedef struct paint_film {
    double texel; /* metres */
    film_face *faces;
    film_piece *pieces;
    film_chart *charts;
    size_t face_count, piece_count, chart_count;
    size_t face_capacity, piece_capacity;
    uint32_t page_count;
    uint32_t last_page_height;
} paint_film;

/* pieces.c: `models` has one for each of the scene's objects. These return false if memory runs
 * out. */
bool film_cut(paint_film *film, const scene *stage, const ink_model *models);
void film_discard(paint_film *film);

/* Returns the number of corners. */
int film_outline(const paint_film *film, const film_piece *piece,
                 film_vertex corners[FILM_MOST_CORNERS]);

/* lift.c */
bool film_find_lifts(paint_film *film);

/* charts.c */
bool film_pack(paint_film *film);

/* pages.c: bakes them, and appends a node for each to `nodes`. */
void film_write(const paint_film *film, scene *stage, double lift, glb_file *file, json_t *nodes);

#endif
