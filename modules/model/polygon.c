/* Cuts a polygon into triangles, one ear at a time. */
#include "polygon.h"

#include <math.h>
#include <string.h>

/* A triangle that faces backwards with less than this share of the area is rounding's. */
static const double negligible_share = 1e-4;

/* The corners that are left, seen along the axis from which they turn counter-clockwise most. */
typedef struct outline {
    const struct aiVector3D *vertices;
    uint32_t *corners;
    uint32_t count;
    int across;
    int up;
} outline;

static double coordinate(const outline *shape, uint32_t vertex, int axis) {
    const struct aiVector3D *point = &shape->vertices[vertex];
    return axis == 0 ? point->x : axis == 1 ? point->y : point->z;
}

static double step(const outline *shape, uint32_t from, uint32_t to, int axis) {
    return coordinate(shape, to, axis) - coordinate(shape, from, axis);
}

/* Twice the signed area. */
static double turn(const outline *shape, uint32_t first, uint32_t second, uint32_t third) {
    return step(shape, first, second, shape->across) * step(shape, first, third, shape->up) -
           step(shape, first, second, shape->up) * step(shape, first, third, shape->across);
}

static bool coincide(const outline *shape, uint32_t first, uint32_t second) {
    return step(shape, first, second, shape->across) == 0 &&
           step(shape, first, second, shape->up) == 0;
}

/* Returns twice the area that is seen. */
static double choose_view(outline *shape) {
    double largest = 0;
    for (int axis = 0; axis < 3; axis++) {
        outline view = *shape;
        view.across = axis;
        view.up = (axis + 1) % 3;
        double area = 0;
        for (uint32_t index = 2; index < view.count; index++) {
            area += turn(&view, view.corners[0], view.corners[index - 1], view.corners[index]);
        }
        if (fabs(area) > largest) {
            largest = fabs(area);
            shape->across = area > 0 ? view.across : view.up;
            shape->up = area > 0 ? view.up : view.across;
        }
    }
    return largest;
}

/* A corner on an ear's edge blocks it. One on its corners does not, since a hole is joined to the
 * outline by an edge that is walked both ways. A repeated corner goes at once. */
static bool is_ear(const outline *shape, const uint32_t ear[3]) {
    if (turn(shape, ear[0], ear[1], ear[2]) <= 0) {
        return coincide(shape, ear[0], ear[1]) || coincide(shape, ear[1], ear[2]) ||
               coincide(shape, ear[2], ear[0]);
    }
    for (uint32_t index = 0; index < shape->count; index++) {
        const uint32_t other = shape->corners[index];
        bool blocks = true;
        for (int side = 2; side >= 0 && blocks; side--) {
            blocks = turn(shape, ear[side], ear[(side + 1) % 3], other) >= 0 &&
                     !coincide(shape, ear[side], other);
        }
        if (blocks) {
            return false;
        }
    }
    return true;
}

bool ink_model_polygon_cut(const struct aiVector3D *vertices, const struct aiFace *face,
                           uint32_t *indices) {
    /* The corners wait at the end of the triangles' room, where the last three are the last one. */
    const uint32_t count = face->mNumIndices;
    outline shape = {vertices, indices + 3 * ((size_t)count - 2) - count, count, 0, 1};
    memcpy(shape.corners, face->mIndices, count * sizeof *indices);
    if (count == 3) {
        return true;
    }
    const double least = -negligible_share * choose_view(&shape);
    bool exact = true;
    bool stuck = false; /* there is no ear, so the rest is cut anyhow */
    for (uint32_t tip = 1, tried = 0; shape.count > 3; tip %= shape.count) {
        const uint32_t ear[3] = {shape.corners[(tip + shape.count - 1) % shape.count],
                                 shape.corners[tip], shape.corners[(tip + 1) % shape.count]};
        stuck = stuck || tried++ == shape.count;
        if (!stuck && !is_ear(&shape, ear)) {
            tip++;
            continue;
        }
        exact = exact && turn(&shape, ear[0], ear[1], ear[2]) >= least;
        memmove(shape.corners + 1, shape.corners, tip * sizeof *indices);
        shape.corners++;
        shape.count--;
        memcpy(indices, ear, sizeof ear);
        indices += 3;
        tip += shape.count - 1; /* only its neighbours can have become ears */
        tried = 0;
    }
    return exact && turn(&shape, indices[0], indices[1], indices[2]) >= least;
}
