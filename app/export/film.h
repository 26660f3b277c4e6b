/* Paint is exported as a film: a mesh just above the painted parts of the level, with textures of
 * its own. So the level needs no UVs, and keeps its materials.
 *
 * A piece is the part of one triangle in one square of a grid along its facing. Pieces in one
 * square that do not hide each other share a chart, and charts are packed into pages. Decals are
 * printed on the film, because two transparent meshes are drawn in no set order.
 *
 * A surface with its own canvas is cut in its rest space, enlarged until its voxels are the
 * world's, so that one size of texel serves all. That is the film's space. */
#ifndef APP_EXPORT_FILM_H
#define APP_EXPORT_FILM_H

#include "export/decals.h"
#include "export/glb.h"
#include "scene/scene.h"

enum { FILM_SQUARE_TEXELS = 128, FILM_PAGE_SIDE = 2048, FILM_PADDING = 4, FILM_MOST_CORNERS = 8 };
enum { FILM_CHART_SIDE = FILM_SQUARE_TEXELS + 2 * FILM_PADDING };

/* A page's textures, each of four bytes a texel. */
enum { FILM_COLOR, FILM_FINISH, FILM_EMISSION, FILM_MAPS };

/* Along a facing's own axes: u, v and depth. */
static inline int film_axis(int facing, int own_axis) {
    return (facing / 2 + 1 + own_axis) % 3;
}

typedef struct film_vertex {
    ink_vec3 position; /* in the film's space; the others are in the world */
    ink_vec3 place;
    ink_vec3 normal; /* for shading */
    ink_vec3 lift;   /* takes it one unit clear of every face that meets there */
} film_vertex;

typedef struct film_face {
    film_vertex corners[3];
    ink_vec3 normal; /* in the film's space */
    ink_vec3 world_normal;
    ink_surface surface;
    ink_surface carrier; /* the same if it is movable, or else 0 */
    double detail;       /* by which it is enlarged */
    bool mirrored;       /* in the world, its corners run clockwise */
    int32_t facing;
} film_face;

typedef struct film_piece {
    uint32_t face;
    uint32_t chart;
    int64_t key[4];         /* its surface, its facing, and its square's u and v */
    int64_t min[2], max[2]; /* texels from the world's origin */
} film_piece;

typedef struct film_chart {
    size_t first_piece, piece_count;
    int64_t min[2];
    uint32_t size[2]; /* with its padding */
    uint32_t page;
    uint32_t place[2];
} film_chart;

typedef struct film_page {
    uint8_t *maps[FILM_MAPS]; /* NULL where one is not wanted */
    uint8_t *marks;           /* as ink_bake leaves them */
    uint32_t height;
} film_page;

/* Start from zero, but for the first three. */
typedef struct paint_film {
    double texel, voxel; /* metres */
    const decal_list *decals;
    film_face *faces;
    film_piece *pieces;
    film_chart *charts;
    size_t face_count, piece_count, chart_count;
    size_t face_capacity, piece_capacity;
    uint32_t page_count;
    uint32_t last_page_height;
} paint_film;

/* pieces.c: `models` has one for each of the scene's objects, as it stands now. These return false
 * if memory runs out. */
bool film_cut(paint_film *film, const scene *stage, const ink_model *models);
void film_discard(paint_film *film);

/* faces.c: takes the face's detail and mirroring as given. False if the triangle has no area. */
bool film_read_face(const ink_model_part *rest, const ink_model_part *posed, size_t triangle,
                    bool back, film_face *face);

/* These two return the number of corners. `min` and `max` are a u and a v, in metres. */
int film_clip_face(const film_face *face, const double *min, const double *max,
                   film_vertex *corners);
int film_outline(const paint_film *film, const film_piece *piece,
                 film_vertex corners[FILM_MOST_CORNERS]);

/* The point of a face's plane at the centre of a texel, which counts from the world's origin. */
ink_vec3 film_point(const paint_film *film, const film_face *face, int64_t u, int64_t v);

/* lift.c */
bool film_find_lifts(paint_film *film);

/* charts.c: what plainly needs more pages is not packed, and `page_count` is the least that it
 * needs. */
bool film_pack(paint_film *film, uint32_t most_pages);

/* print.c: lays the decals over a baked chart. */
void film_print_decals(const paint_film *film, const film_chart *chart, const film_page *page);

/* bleed.c */
bool film_bleed(const film_page *page);

/* pages.c: bakes them, and appends to `nodes` one for each block of each. */
void film_write(const paint_film *film, scene *stage, double lift, glb_file *file, json_t *nodes);

#endif
