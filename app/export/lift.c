/* Lifting each face along its own normal would open a bare seam at every edge. So the corners that
 * meet in one point are lifted together. */
#include "export/film.h"

#include <stdlib.h>

#include "common/vec3.h"

typedef struct corner {
    film_vertex *vertex;
    const film_face *face;
} corner;

static int order_corners(const void *first, const void *second) {
    const ink_vec3 gap = vec3_between(((const corner *)second)->vertex->place,
                                      ((const corner *)first)->vertex->place);
    const double lead = gap.x != 0 ? gap.x : gap.y != 0 ? gap.y : gap.z;
    return (lead > 0) - (lead < 0);
}

/* Faces that turn their backs on each other have no common lift. */
static void lift_together(const corner *first, const corner *end) {
    enum { ROUNDS = 8 };
    const double longest = 3;
    const double least_clearance = 0.7;
    ink_vec3 lift = {0, 0, 0};
    for (int round = 0; round < ROUNDS; round++) {
        for (const corner *next = first; next < end; next++) {
            lift = vec3_along(lift, next->face->world_normal,
                              fmax(1 - vec3_dot(lift, next->face->world_normal), 0));
        }
    }
    for (const corner *next = first; next < end; next++) {
        const bool serves = vec3_length(lift) < longest &&
                            vec3_dot(lift, next->face->world_normal) > least_clearance;
        next->vertex->lift = serves ? lift : next->face->world_normal;
    }
}

bool film_find_lifts(paint_film *film) {
    const size_t count = 3 * film->face_count;
    corner *corners = calloc(count + 1, sizeof *corners);
    if (corners == NULL) {
        return false;
    }
    for (size_t index = 0; index < count; index++) {
        corners[index] =
            (corner){&film->faces[index / 3].corners[index % 3], &film->faces[index / 3]};
    }
    qsort(corners, count, sizeof *corners, order_corners);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && order_corners(&corners[first], &corners[end]) == 0) {
            end++;
        }
        lift_together(corners + first, corners + end);
    }
    free(corners);
    return true;
}
