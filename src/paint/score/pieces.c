/* Clips faces to a cell, and then slices them by row and column. */
#include "paint/score/pieces.h"

#include "base/angle.h"
#include "paint/bins.h"
#include "paint/kernel/kernels.h"

typedef struct cutter {
    const ink_cutting *cutting;
    ink_bounds local; /* what to keep, in the cell's axes */
    ink_piece_visitor visitor;
    void *context;
    ink_vector normal;
    ink_piece piece;
    double swept;         /* square voxels of the face so far */
    int64_t given, total; /* quarter areas */
} cutter;

static int64_t quarter_of(double area) {
    return ink_round(area * INK_AREA_ONE / INK_QUARTERS);
}

/* The piece takes what is missing from this much of the face. */
static bool give_up_to(cutter *cut, int64_t quarter_area) {
    cut->piece.quarter_area = (quarter_area < cut->total ? quarter_area : cut->total) - cut->given;
    cut->given += cut->piece.quarter_area;
    return cut->piece.quarter_area == 0 || cut->visitor(cut->context, &cut->piece);
}

static bool emit(cutter *cut, ink_vector center, double area) {
    cut->piece.center = center;
    cut->swept += area;
    return give_up_to(cut, quarter_of(cut->swept));
}

/* Slices across v and then across u. */
static bool slice(cutter *cut, const ink_polygon *whole, int axis) {
    if (axis < 0) {
        ink_vector center;
        const double area = ink_polygon_measure(whole, cut->normal, &center);
        return area == 0 || emit(cut, center, area);
    }
    double low = INK_CELL_SIDE;
    double high = 0;
    for (int corner = 0; corner < whole->count; corner++) {
        low = ink_min(low, whole->corners[corner].at[axis]);
        high = ink_max(high, whole->corners[corner].at[axis]);
    }
    ink_polygon strip;
    ink_polygon rests[2];
    for (int line = (int)low + 1; line < high; line++) {
        ink_polygon_split(whole, axis, line, &strip, &rests[line & 1]);
        whole = &rests[line & 1];
        if (!slice(cut, &strip, axis - 1)) {
            return false;
        }
    }
    return slice(cut, whole, axis - 1);
}

/* Most of a large face's cells need no slicing. False unless the part spans the whole cell. */
static bool fills_cell(const ink_polygon *part) {
    uint32_t corners = 0;
    for (int index = 0; index < part->count; index++) {
        const double *at = part->corners[index].at;
        const bool on_corner =
            (at[0] == 0 || at[0] == INK_CELL_SIDE) && (at[1] == 0 || at[1] == INK_CELL_SIDE);
        corners |= (uint32_t)on_corner << ((at[0] > 0) + 2 * (at[1] > 0));
    }
    return corners == 0xF;
}

static bool emit_every_voxel(cutter *cut, ink_vector corner) {
    const double *normal = cut->normal.at;
    const double rises[2] = {-normal[0] / normal[2], -normal[1] / normal[2]};
    const double area = 1 / fabs(normal[2]);
    for (int v = 0; v < INK_CELL_SIDE; v++) {
        for (int u = 0; u < INK_CELL_SIDE; u++) {
            const double depth = corner.at[2] + rises[0] * (u + 0.5 - corner.at[0]) +
                                 rises[1] * (v + 0.5 - corner.at[1]);
            if (!emit(cut, (ink_vector){{u + 0.5, v + 0.5, depth}}, area)) {
                return false;
            }
        }
    }
    return true;
}

/* Whether a part reads some of these depths and some others. */
static bool straddles(const ink_polygon *part, uint32_t depths) {
    const ink_bounds extent = ink_polygon_bounds(part);
    const uint32_t read = ink_depths_between(extent.min.at[2] - 1, extent.max.at[2] + 1);
    return (read & depths) != 0 && (read & ~depths) != 0;
}

static bool cut_part(cutter *cut, const ink_polygon *part) {
    cut->swept = 0;
    cut->given = 0;
    cut->total = quarter_of(ink_polygon_measure(part, cut->normal, &cut->piece.center));
    cut->piece.fine = cut->cutting->fine || straddles(part, cut->cutting->depths);
    if (cut->piece.fine &&
        !(fills_cell(part) ? emit_every_voxel(cut, part->corners[0]) : slice(cut, part, 1))) {
        return false;
    }
    /* All of a coarse piece, or what rounding has left over after the fine ones. */
    return give_up_to(cut, cut->total);
}

static bool cut_face(void *context, const ink_face *face) {
    cutter *cut = context;
    const ink_key key = cut->cutting->key;
    if (ink_dominant_facing(face->normal) != ink_key_facing(key)) {
        return true;
    }
    const ink_triangle local = ink_triangle_in_cell(&face->triangle, key);
    ink_polygon part;
    /* A face that lies on the cell's far side belongs to the next cell. */
    if (ink_triangle_bounds(&local).min.at[2] >= INK_CELL_SIDE ||
        !ink_triangle_clip(&local, &cut->local, &part)) {
        return true;
    }
    if (cut->cutting->slant) {
        const ink_slant slant = ink_slant_in_cell(cut->cutting->slant, key);
        if (!ink_slant_clip(&slant, &part)) {
            return true;
        }
    }
    cut->normal = ink_to_facing(face->normal, ink_key_facing(key));
    cut->piece.level = (fabs(cut->normal.at[0]) + fabs(cut->normal.at[1])) * INK_CELL_SIDE < 0.5;
    cut->piece.body = face->body;
    cut->piece.slope = ink_whole_slope(face->normal, cut->cutting->surfaces->space->up_axis);
    return cut_part(cut, &part);
}

bool ink_pieces_visit(const ink_cutting *cutting, ink_piece_visitor visitor, void *context) {
    const ink_bounds cube = ink_cube_bounds(cutting->key.cube);
    const ink_bounds kept = cutting->box ? ink_bounds_meet(cube, *cutting->box) : cube;
    if (ink_bounds_is_empty(&kept)) {
        return true;
    }
    const int facing = ink_key_facing(cutting->key);
    cutter cut = {.cutting = cutting, .visitor = visitor, .context = context};
    cut.local.min = ink_to_facing(ink_subtract(kept.min, cube.min), facing);
    cut.local.max = ink_to_facing(ink_subtract(kept.max, cube.min), facing);
    return cutting->only ? ink_body_visit_faces(cutting->only, &kept, cut_face, &cut)
                         : ink_surfaces_visit_faces(cutting->surfaces, &kept, cut_face, &cut);
}
