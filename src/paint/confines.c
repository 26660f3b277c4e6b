/* Gives each voxel of a cell to the face nearest it, and asks whether the edit holds that point. */
#include "paint/confines.h"

/* A column is looked at from just off its centre, so that where the side of a box passes through
 * centres, they all fall to one of the boxes that touch there. */
static const ink_vector OFF_CENTER = {{0.5001, 0.50017, 0}};

/* These beat any distance: a face passes within a voxel of the centre, in its own column. */
static const float UNDER_HELD = -2;
static const float UNDER_OTHER = -1;

typedef struct survey {
    const ink_selection *selection;
    ink_key key;
    double reach;
    bool cut;        /* a side of the box is near */
    ink_bounds box;  /* in the cell's axes */
    ink_slant slant; /* likewise, if the selection is turned */
    /* The slices that faces read: those that are held all across the cell, and the rest. */
    uint32_t plain_depths, mixed_depths;
    ink_voxel_set held;
    ink_voxel_set read;
    float gaps[INK_CELL_SIDE][INK_SLICE]; /* squared, to the nearest face, of those that are read */
} survey;

/* A face in the cell's axes. */
typedef struct sheet {
    ink_triangle flat; /* seen along depth */
    ink_bounds extent;
    ink_vector corner, middle;
    double rises[2];
    double steepness; /* the sum of their sizes */
    bool spared;
} sheet;

static double depth_at(const sheet *face, double u, double v) {
    return face->corner.at[2] + face->rises[0] * (u - face->corner.at[0]) +
           face->rises[1] * (v - face->corner.at[1]);
}

/* Its point that is nearest a column. On an edge it is moved a hair inward, so that a face that
 * only borders the box is outside it. */
static ink_vector point_by(const sheet *face, ink_vector column) {
    const double hair = 1e-5;
    ink_vector point = ink_triangle_closest(&face->flat, column);
    const ink_vector inward = ink_subtract(face->middle, point);
    point = ink_along(point, inward, hair / ink_max(ink_length(inward), hair));
    point.at[2] = depth_at(face, point.at[0], point.at[1]);
    for (int axis = 0; axis < 3; axis++) {
        point.at[axis] =
            ink_clamp(point.at[axis], face->extent.min.at[axis], face->extent.max.at[axis]);
    }
    return point;
}

static bool holds(const survey *cell, ink_vector point) {
    const ink_bounds place = ink_bounds_at(point);
    return !cell->cut || (ink_bounds_contain(&cell->box, &place) &&
                          (!cell->selection->to_world || ink_slant_holds(&cell->slant, point)));
}

/* A tie goes to what is held, so the order of the faces does not matter. */
static void offer(survey *cell, int depth, int place, float gap, bool held) {
    const uint64_t bit = (uint64_t)1 << place;
    const float least = cell->read.slices[depth] & bit ? cell->gaps[depth][place] : INFINITY;
    if (gap < least || (gap == least && held)) {
        cell->gaps[depth][place] = gap;
        cell->read.slices[depth] |= bit;
        cell->held.slices[depth] = (cell->held.slices[depth] & ~bit) | (held ? bit : 0);
    }
}

/* Those that read a face where its depth is between these. */
static uint32_t depths_reading(const survey *cell, const sheet *face, double low, double high) {
    const double deep = cell->reach * (1 + face->steepness);
    return ink_depths_between(ink_max(low - deep, face->extent.min.at[2] - cell->reach),
                              ink_min(high + deep, face->extent.max.at[2] + cell->reach));
}

static void claim_column(survey *cell, const sheet *face, int u, int v) {
    const double touching = 1e-3;
    const ink_vector column = ink_add((ink_vector){{u, v, 0}}, OFF_CENTER);
    const ink_vector point = point_by(face, column);
    const double along_u = fabs(point.at[0] - column.at[0]);
    const double along_v = fabs(point.at[1] - column.at[1]);
    const double across = ink_max(along_u, along_v);
    if (across >= cell->reach) {
        return;
    }
    const bool held = !face->spared && holds(cell, point);
    uint32_t depths = depths_reading(cell, face, point.at[2], point.at[2]) & cell->mixed_depths;
    while (depths) {
        const int depth = ink_take_bit(&depths);
        const double below = fabs(depth + 0.5 - point.at[2]);
        const float gap = (float)(along_u * along_u + along_v * along_v + below * below);
        const float under = held ? UNDER_HELD : UNDER_OTHER;
        offer(cell, depth, v * INK_CELL_SIDE + u, across < touching && below < 1 ? under : gap,
              held);
    }
}

static sheet sheet_of(const survey *cell, const ink_face *face) {
    const ink_triangle local = ink_triangle_in_cell(&face->triangle, cell->key);
    const ink_vector normal = ink_to_facing(face->normal, ink_key_facing(cell->key));
    sheet made = {.flat = local,
                  .extent = ink_triangle_bounds(&local),
                  .corner = local.corners[0],
                  .rises = {-normal.at[0] / normal.at[2], -normal.at[1] / normal.at[2]},
                  .spared = ink_selection_spares(cell->selection, face->body)};
    made.steepness = fabs(made.rises[0]) + fabs(made.rises[1]);
    for (int corner = 0; corner < 3; corner++) {
        made.flat.corners[corner].at[2] = 0;
        made.middle = ink_along(made.middle, made.flat.corners[corner], 1.0 / 3);
    }
    return made;
}

/* Faces that the scope does not pick are left to ink_voxels_of_faces. */
static bool counts(const survey *cell, const ink_face *face) {
    return (ink_near_facings(face->normal) >> ink_key_facing(cell->key) & 1) &&
           (!ink_selection_picks_faces(cell->selection) ||
            ink_selection_has_face(cell->selection, face));
}

static bool sort_depths(void *context, const ink_face *face) {
    survey *cell = context;
    if (!counts(cell, face)) {
        return true;
    }
    const sheet local = sheet_of(cell, face);
    const double half = INK_CELL_SIDE / 2.0;
    const double middle = depth_at(&local, half, half);
    const double swing = (half + cell->reach) * local.steepness;
    const double least = local.extent.min.at[2];
    const double most = local.extent.max.at[2];
    const ink_bounds span = {
        {{-cell->reach, -cell->reach, ink_clamp(middle - swing, least, most)}},
        {{2 * half + cell->reach, 2 * half + cell->reach, ink_clamp(middle + swing, least, most)}}};
    const bool plain =
        !local.spared &&
        (!cell->cut || (!cell->selection->to_world && ink_bounds_contain(&cell->box, &span)));
    *(plain ? &cell->plain_depths : &cell->mixed_depths) |=
        depths_reading(cell, &local, span.min.at[2], span.max.at[2]);
    return true;
}

static bool claim_for_face(void *context, const ink_face *face) {
    survey *cell = context;
    if (!counts(cell, face)) {
        return true;
    }
    const sheet local = sheet_of(cell, face);
    const ink_bounds near = ink_bounds_grow(local.extent, cell->reach);
    const uint32_t all_columns = ink_depths_between(near.min.at[0], near.max.at[0]);
    for (uint32_t rows = ink_depths_between(near.min.at[1], near.max.at[1]); rows;) {
        const int row = ink_take_bit(&rows);
        for (uint32_t columns = all_columns; columns;) {
            claim_column(cell, &local, ink_take_bit(&columns), row);
        }
    }
    return true;
}

static bool is_not_spared(void *context, const ink_body *body) {
    return !ink_selection_spares(((const survey *)context)->selection, body);
}

static void keep_within_slant(survey *cell) {
    for (int voxel = 0; voxel < INK_CELL_SIDE * INK_SLICE; voxel++) {
        const int steps[3] = {voxel % INK_CELL_SIDE, voxel / INK_CELL_SIDE % INK_CELL_SIDE,
                              voxel / INK_SLICE};
        const ink_vector center =
            ink_add((ink_vector){{steps[0], steps[1], steps[2] + 0.5}}, OFF_CENTER);
        cell->held.slices[steps[2]] &=
            ~((uint64_t)!ink_slant_holds(&cell->slant, center) << voxel % INK_SLICE);
    }
}

/* Most slices need no look at their columns. */
static void hold_plain_slices(survey *cell) {
    uint32_t depths =
        cell->plain_depths & ~cell->mixed_depths &
        ink_depths_between(cell->box.min.at[2] - cell->reach, cell->box.max.at[2] + cell->reach);
    while (depths) {
        cell->held.slices[ink_take_bit(&depths)] = UINT64_MAX;
    }
}

ink_voxel_set ink_voxels_in_confines(const ink_surfaces *surfaces, const ink_selection *selection,
                                     ink_key key, uint32_t depths) {
    survey cell; /* its gaps are written before they are read */
    cell.selection = selection;
    cell.key = key;
    cell.reach = ink_bin_reach(surfaces->space);
    cell.held = ink_voxels_in_box(key, &selection->box);
    const ink_bounds around = ink_bounds_grow(ink_cube_bounds(key.cube), cell.reach);
    cell.cut = selection->boxed && !ink_selection_contains(selection, &around);
    if (!cell.cut && (selection->spared_count == 0 ||
                      ink_surfaces_visit(surfaces, &around, is_not_spared, &cell))) {
        return cell.held;
    }
    const ink_bounds box =
        ink_bounds_shift(selection->box, ink_scale(ink_cube_corner(key.cube), -1));
    cell.box = (ink_bounds){ink_to_facing(box.min, ink_key_facing(key)),
                            ink_to_facing(box.max, ink_key_facing(key))};
    cell.read = (ink_voxel_set){{0}};
    if (selection->to_world) {
        const ink_slant slant = ink_selection_slant(selection);
        cell.slant = ink_slant_in_cell(&slant, key);
        keep_within_slant(&cell);
    }
    cell.plain_depths = cell.mixed_depths = 0;
    (void)ink_surfaces_visit_faces(surfaces, &around, sort_depths, &cell);
    hold_plain_slices(&cell);
    cell.mixed_depths &= depths;
    if (cell.mixed_depths != 0) {
        (void)ink_surfaces_visit_faces(surfaces, &around, claim_for_face, &cell);
    }
    return cell.held;
}
